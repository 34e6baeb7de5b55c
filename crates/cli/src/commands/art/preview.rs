//! `clutch preview`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::bail;
use clutch_assets::{extension, preview, Error};
use clutch_files::write_all;

use super::output::{counter, progress, show_notes};
use super::source::{Source, Wanted};

const EXAMPLES: &str = "With no --variant, it shows the six channel orders.

Examples:
  clutch preview hero.png
  clutch preview hero.png -o looks.png --variant grey --variant hue:120 --scale 4
  clutch preview falls.png -o falls.gif --variant cycle:4-9:loop=800ms";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// An image or a palette
    input: PathBuf,
    /// The .png or .gif to write [default: NAME-preview.png, or .gif if an effect moves]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    /// Pixels to a texel, 1 to 16
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = 1..=16)]
    scale: i64,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let mut specs = self.source.variants.clone();
        let output = self.output.unwrap_or_else(|| {
            let moves = specs.iter().any(|spec| spec.period().is_some());
            let mut name = self.input.file_stem().unwrap_or_default().to_owned();
            name.push(if moves { "-preview.gif" } else { "-preview.png" });
            name.into()
        });
        let is_gif = extension(&output) == "gif";
        if !is_gif && extension(&output) != "png" {
            let error = Error::new("a preview is a PNG or a GIF").in_file(&output);
            bail!(error.help("end the name in .png or .gif"));
        }
        if specs.is_empty() {
            specs.push("permute".parse()?);
        }
        let bar = progress("drawing");
        let wanted = if is_gif { Wanted::Animation } else { Wanted::Still };
        let (art, scale) = (self.source.convert(&self.input, true, wanted)?, self.scale as usize);
        let bytes = match is_gif {
            true => preview::animation(&art, &specs, scale, counter(&bar)),
            false => preview::contact_sheet(&art, &specs, scale),
        };
        write_all(&[(&output, bytes.map_err(|error| error.in_file(&self.input))?)])?;
        drop(bar);
        show_notes(&art.image.notes)?;
        Ok(writeln!(io::stdout(), "{}", output.display())?)
    }
}

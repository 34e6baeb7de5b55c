//! `clutch preview`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use clutch_assets::map::{is_map, Map, Settings};
use clutch_assets::{extension, preview, Error};
use clutch_files::write_all;

use super::output::{counter, progress, show_notes};
use super::source::{Source, Wanted};

const EXAMPLES: &str = "With no --variant, it shows the six channel orders, or with --normals four directions of light.
Of a map it shows one whole level.

Examples:
  clutch preview hero.png
  clutch preview hero.png -o looks.png --variant grey --variant hue:120 --scale 4
  clutch preview falls.png -o falls.gif --variant cycle:4-9:loop=800ms
  clutch preview robot.png --normals robot-normal.png --variant turning-light:1,0,1:loop=2s
  clutch preview town.tmx -o town.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// An image, a palette, or a map from Tiled or LDtk
    input: PathBuf,
    /// The .png or .gif to write [default: NAME-preview.png, or .gif if an effect moves]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    /// Pixels to a texel, 1 to 16
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = 1..=16)]
    scale: i64,
    /// Which level of a map to draw, counted from 0 [default: 0]
    #[arg(long, value_name = "N")]
    level: Option<usize>,
}

impl Arguments {
    pub fn run(mut self) -> anyhow::Result<()> {
        let output = self.output.clone().unwrap_or_else(|| {
            let moves = self.source.variants.iter().any(|spec| spec.period().is_some());
            let mut name = self.input.file_stem().unwrap_or_default().to_owned();
            name.push(if moves { "-preview.gif" } else { "-preview.png" });
            name.into()
        });
        let is_gif = extension(&output) == "gif";
        if !is_gif && extension(&output) != "png" {
            let error = Error::new("a preview is a PNG or a GIF").in_file(&output);
            bail!(error.help("end the name in .png or .gif"));
        }
        if is_map(&self.input) {
            return self.draw_map(&output);
        }
        if self.level.is_some() {
            bail!(Error::new("only a map has levels")
                .in_file(&self.input)
                .help("leave out --level"));
        }
        if is_gif && self.source.coloring.cells().is_some() {
            let error = Error::new("a GIF has too few colours for a picture with many CLUTs");
            bail!(error.in_file(&output).help("give -o a name that ends in .png"));
        }
        if self.source.variants.is_empty() {
            let is_lit = self.source.coloring.normals.is_some();
            self.source
                .variants
                .push(if is_lit { "turning-light:1,0,1:rows=4" } else { "permute" }.parse()?);
        }
        let (bar, scale) = (progress("drawing"), self.scale as usize);
        let (bytes, art) = if let Some(picture) = self.source.convert_cells(&self.input)? {
            (preview::cell_sheet(&picture, &self.source.variants, scale), picture.art)
        } else if is_gif {
            let art = self.source.convert(&self.input, true, Wanted::Animation)?;
            (preview::animation(&art, &self.source.variants, scale, counter(&bar)), art)
        } else {
            let art = self.source.convert(&self.input, true, Wanted::Still)?;
            (preview::contact_sheet(&art, &self.source.variants, scale), art)
        };
        write_all(&[(&output, bytes.map_err(|error| error.in_file(&self.input))?)])?;
        drop(bar);
        show_notes(&art.image.notes)?;
        Ok(writeln!(io::stdout(), "{}", output.display())?)
    }

    fn draw_map(&self, output: &Path) -> anyhow::Result<()> {
        if self.source.is_used() || self.scale != 1 || extension(output) != "png" {
            let error = Error::new("a map's preview is a PNG of one level as it is");
            bail!(error.in_file(&self.input).help("give it only --level, and -o with a .png"));
        }
        let bar = progress("drawing");
        let map = Map::open(&Settings::new(&self.input))?;
        let bytes =
            map.to_png(self.level.unwrap_or(0)).map_err(|error| error.in_file(&self.input))?;
        write_all(&[(output, bytes)])?;
        drop(bar);
        show_notes(&map.notes)?;
        Ok(writeln!(io::stdout(), "{}", output.display())?)
    }
}

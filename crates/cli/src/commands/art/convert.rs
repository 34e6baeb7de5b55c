//! `clutch convert`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{bail, Context};
use clutch_assets::{extension, model, write, Converted, Error};
use clutch_files::write_all;

use super::output::{progress, show_notes};
use super::source::Source;

const EXAMPLES: &str = "Examples:
  clutch convert hero.png -o hero.tim --variant permute --variant fade:50
  clutch convert photo.jpg -o photo.tim --depth 4 --dither
  clutch convert hero.png -o teams.tim --recolor red.png --recolor blue.png
  clutch convert pixels.tim -o whole.png --palette cluts.tim --row 2
  clutch convert hero.aseprite -o hero.gpl
  clutch convert robot.glb -o robot.tmd";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// An image (TIM, PNG, BMP, GIF, JPEG, Aseprite), a palette or a glTF
    input: PathBuf,
    /// The file to write: .tim, .png, .pal (JASC-PAL) or .gpl (GIMP); from glTF, .tmd or .tod
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    source: Source,
    /// Keep only this palette row, counted from 0 with the variants
    #[arg(long, value_name = "N")]
    row: Option<usize>,
    /// The VRAM cell that a TIM asks for its pixels [default: a TIM's own, or 320,0]
    #[arg(long, value_name = "X,Y", value_parser = cell)]
    position: Option<(u16, u16)>,
    /// The VRAM cell that a TIM asks for its CLUT [default: a TIM's own, or 0,480]
    #[arg(long, value_name = "X,Y", value_parser = clut_cell)]
    clut_position: Option<(u16, u16)>,
    /// Model units to a glTF metre [default: chosen to fit]
    #[arg(long, value_name = "UNITS")]
    scale: Option<f64>,
}

fn cell(text: &str) -> Result<(u16, u16), &'static str> {
    let numbers = text.split_once(',').map(|(x, y)| (x.trim().parse(), y.trim().parse()));
    match numbers {
        Some((Ok(x @ ..1024), Ok(y @ ..512))) => Ok((x, y)),
        _ => Err("give X from 0 to 1023 and Y from 0 to 511, as in 640,256"),
    }
}

fn clut_cell(text: &str) -> Result<(u16, u16), &'static str> {
    Some(cell(text)?).filter(|(x, _)| x % 16 == 0).ok_or("a CLUT's X must be a multiple of 16")
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let format = extension(&self.output);
        if model::Kind::of_file(&self.input).is_some() || matches!(&*format, "tmd" | "tod") {
            return self.convert_model();
        }
        if !matches!(&*format, "tim" | "png" | "pal" | "gpl") {
            let error = Error::new("no format that can be written has this extension");
            bail!(error.in_file(&self.output).help("end the name in .tim, .png, .pal or .gpl"));
        }
        if self.scale.is_some() {
            bail!("--scale is for models; leave it out");
        }
        let spinner = progress("converting");
        let is_palette = matches!(&*format, "pal" | "gpl");
        let mut art = self.source.convert(&self.input, is_palette, !is_palette)?;
        art.add_variants(&self.source.variants).map_err(|error| error.in_file(&self.input))?;
        self.choose_row(&mut art, format == "png")?;
        let bytes = self.encode(&art, &format).map_err(|error| error.in_file(&self.input))?;
        write_all(&[(&self.output, bytes)])?;
        drop(spinner);
        for spec in self.source.variants.iter().filter(|spec| spec.period().is_some()) {
            art.image.notes.push(format!("{spec} moves, and its row holds only how it starts"));
        }
        if format == "tim" {
            art.image.notes.extend(art.tim_notes());
        }
        if format == "png" && art.image.palettes.len() > 1 {
            art.image.notes.push("the PNG shows the first palette; --row N shows another".into());
        }
        Ok(show_notes(&art.image.notes)?)
    }

    /// A PNG shows one palette, so a lone variant is the one that was meant.
    fn choose_row(&self, art: &mut Converted, is_png: bool) -> anyhow::Result<()> {
        let rows = art.image.palettes.len();
        let lone_variant = is_png && rows == 2 && !self.source.variants.is_empty();
        if let Some(row) = self.row.or(lone_variant.then_some(1)) {
            let missing = || format!("there is no row {row} among {rows}; rows count from 0");
            art.image.palettes = vec![art.image.palettes.get(row).with_context(missing)?.clone()];
        }
        Ok(())
    }

    fn encode(&self, art: &Converted, format: &str) -> Result<Vec<u8>, Error> {
        let name = self.output.file_stem().unwrap_or_default().to_string_lossy();
        match format {
            "tim" => art.to_tim_at(self.position, self.clut_position),
            "png" => art.to_png(),
            "gpl" => Ok(write::gimp(&name, &art.image.as_palettes(256)?.concat()).into()),
            _ => Ok(write::jasc(&art.image.as_palettes(256)?.concat()).into()),
        }
    }

    fn convert_model(&self) -> anyhow::Result<()> {
        let is_placed = self.position.or(self.clut_position).is_some();
        if self.source.is_used() || self.row.is_some() || is_placed {
            bail!("a model takes no option but --scale; leave the others out");
        }
        let spinner = progress("converting");
        let conversion = model::convert(&self.input, &self.output, self.scale)?;
        write_all(&conversion.files)?;
        drop(spinner);
        show_notes(&conversion.notes)?;
        for (path, _) in &conversion.files {
            writeln!(io::stdout(), "{}", path.display())?;
        }
        Ok(())
    }
}

//! `clutch convert`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{bail, Context};
use clutch_assets::spec::Spec;
use clutch_assets::{extension, model, sound, write, Converted, Error};
use clutch_files::write_all;

use super::output::{progress, show_notes};
use super::source::{Source, Wanted};

const EXAMPLES: &str = "Examples:
  clutch convert hero.png -o hero.tim --variant permute --variant fade:50
  clutch convert photo.jpg -o photo.tim --depth 4 --dither
  clutch convert photo.jpg -o shown.png --cell 16 --cluts 16
  clutch convert hero.png -o teams.tim --recolor red.png --recolor blue.png
  clutch convert pixels.tim -o whole.png --palette cluts.tim --row 2
  clutch convert sheet.bmp -o cell.tim --color-key magenta --grid 16,16 --spacing 1 --frame 3
  clutch convert hero.aseprite -o hero.gpl
  clutch convert robot.glb -o robot.tmd
  clutch convert jump.wav -o jump.vag --rate 22050";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// An image (TIM, PNG, BMP, GIF, JPEG, TGA, Aseprite), a palette, a memory card, a glTF or a sound
    input: PathBuf,
    /// The file to write: .tim, .png, .pal (JASC-PAL) or .gpl (GIMP); from glTF, .tmd or .tod;
    /// from a memory card, .mcr; from a sound, .vag, or .wav as the console decodes it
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
    #[command(flatten)]
    sound: super::sound::Options,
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
    pub fn run(mut self) -> anyhow::Result<()> {
        let format = extension(&self.output);
        if matches!(&*format, "mcr" | "mcd") {
            if self.has_art_options() || self.scale.is_some() || self.sound.is_used() {
                bail!("a memory card takes no option; leave them out");
            }
            let card = clutch_assets::card::convert(&self.input, &self.output)?;
            return Ok(write_all(&[(&self.output, &card[..])])?);
        }
        if sound::Format::of_file(&self.input).is_some() || matches!(&*format, "vag" | "wav") {
            if self.has_art_options() || self.scale.is_some() {
                bail!(
                    "a sound takes no option but --rate, --volume and --loop; leave the others out"
                );
            }
            return self.sound.convert(&self.input, &self.output);
        }
        if self.sound.is_used() {
            bail!("--rate, --volume and --loop are for sounds; leave them out");
        }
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
        if self.source.coloring.cells().is_some() && format != "png" {
            let error =
                Error::new("only a PNG can show which CLUT each cell takes").in_file(&self.output);
            bail!(error.help("end the name in .png; for a game, put `cell` in its manifest"));
        }
        let spinner = progress("converting");
        if let Some(mut picture) = self.source.convert_cells(&self.input)? {
            let specs = &self.source.variants;
            let row = self.row.unwrap_or(matches!(&specs[..], [lone] if lone.rows() == 1).into());
            let bytes = picture.to_png(specs, row).map_err(|error| error.in_file(&self.input))?;
            write_all(&[(&self.output, bytes)])?;
            drop(spinner);
            picture
                .art
                .image
                .notes
                .push(format!("it takes {} bytes of VRAM", picture.vram_bytes()));
            return Ok(show_notes(&picture.art.image.notes)?);
        }
        let is_palette = matches!(&*format, "pal" | "gpl");
        let wanted = if is_palette { Wanted::Colors } else { Wanted::Still };
        let mut art = self.source.convert(&self.input, is_palette, wanted)?;
        self.make_rows(&mut art, &format)?;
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

    fn has_art_options(&self) -> bool {
        self.source.is_used()
            || self.row.is_some()
            || self.position.or(self.clut_position).is_some()
    }

    /// Adds the variants, and keeps only the row that was asked for, if one was.
    fn make_rows(&self, art: &mut Converted, format: &str) -> anyhow::Result<()> {
        let specs = &self.source.variants;
        let rows = art.image.palettes.len() * (1 + specs.iter().map(Spec::rows).sum::<usize>());
        // A PNG shows one palette, so a lone variant is the one that was meant.
        let lone_variant = format == "png" && rows == 2 && !specs.is_empty();
        let row = self.row.or(lone_variant.then_some(1));
        // A PNG of several rows shows only the original, and carries the others as a TIM's words.
        let added = match format == "tim" || (format == "png" && row.is_none()) {
            true => art.add_variants(specs),
            false => art.add_variants_as_seen(specs),
        };
        added.map_err(|error| error.in_file(&self.input))?;
        if let Some(row) = row {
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
            _ if art.image.palettes.is_empty() => {
                Err(Error::new("a TIM with no CLUT has no palette to give"))
            }
            "gpl" => Ok(write::gimp(&name, &art.image.palettes.concat()).into()),
            _ => Ok(write::jasc(&art.image.palettes.concat()).into()),
        }
    }

    fn convert_model(&self) -> anyhow::Result<()> {
        if self.has_art_options() {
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

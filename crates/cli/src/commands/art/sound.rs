//! What `convert` and `pack` do with sounds.

use std::io::{self, Write};
use std::path::Path;

use anyhow::bail;
use clutch_assets::sound::{Repeat, Settings, SoundFile};
use clutch_assets::{extension, Error, Pack};
use clutch_files::write_all;

use super::output::progress;

#[derive(clap::Args)]
#[command(next_help_heading = "Sounds")]
pub struct Options {
    /// Samples a second [default: the file's own, up to 48000]
    #[arg(long, value_name = "HZ")]
    rate: Option<u32>,
    /// Multiply the samples by this
    #[arg(long, value_name = "FACTOR")]
    volume: Option<f64>,
    /// true, false, or the first sample of the loop and the one after it [default: the file's own]
    #[arg(long = "loop", value_name = "true|false|FIRST,END", value_parser = repeat)]
    repeat: Option<Repeat>,
}

fn repeat(text: &str) -> Result<Repeat, &'static str> {
    match text.split_once(',').map(|(start, end)| (start.trim().parse(), end.trim().parse())) {
        Some((Ok(start), Ok(end))) if start < end => Ok(Repeat::Between(start..end)),
        None if text == "true" => Ok(Repeat::Always),
        None if text == "false" => Ok(Repeat::Never),
        _ => Err("give true, false, or two samples as in 2000,9000"),
    }
}

impl Options {
    pub fn is_used(&self) -> bool {
        self.rate.is_some() || self.volume.is_some() || self.repeat.is_some()
    }

    pub fn convert(&self, input: &Path, output: &Path) -> anyhow::Result<()> {
        let repeat = self.repeat.clone().unwrap_or_default();
        let settings =
            Settings { rate: self.rate, volume: self.volume, repeat, ..Default::default() };
        settings.check()?;
        let format = extension(output);
        if !matches!(&*format, "vag" | "wav") {
            let error = Error::new("a sound cannot be written in this format").in_file(output);
            bail!(error.help("end the name in .vag or .wav"));
        }
        let _spinner = progress("converting");
        let (file, name) = (SoundFile::open(input)?, output.file_stem().unwrap_or_default());
        let bytes = match &*format {
            "vag" => file.to_vag(&settings, &name.to_string_lossy()),
            _ => file.to_wav(&settings),
        };
        Ok(write_all(&[(output, bytes.map_err(|error| error.in_file(input))?)])?)
    }
}

/// Lists the use of sound RAM, if the manifest has any sound.
pub fn write_table(out: &mut impl Write, pack: &Pack) -> io::Result<()> {
    let sounds: Vec<_> = pack.units.iter().filter_map(|unit| Some((unit, unit.audio()?))).collect();
    let Some(width) = sounds.iter().map(|(unit, _)| unit.name.len().max(5)).max() else {
        return Ok(());
    };
    writeln!(out, "\n      {:width$} {:>6} {:>9} {:>10}", "name", "kind", "sound RAM", "data")?;
    for (unit, audio) in sounds {
        let (name, kind, ram, data) =
            (&unit.name, audio.kind(), audio.ram_bytes(), unit.data_bytes());
        writeln!(out, "      {name:width$} {kind:>6} {ram:>9} {data:>10}")?;
    }
    let (used, free) = (pack.sound.bytes(), pack.sound.free_bytes());
    writeln!(out, "\n{used} bytes of sound RAM are used, and {free} are left free.")
}

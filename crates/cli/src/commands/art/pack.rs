//! `clutch pack`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use clutch_assets::{extension, preview, Art, Error, Pack, Unit};
use clutch_files::write_all;

use super::output::{counter, progress, show_notes};

const EXAMPLES: &str = "Sizes are in bytes. `saved` is the VRAM that a copy of the texture for
every further palette and spare row would take, less those rows. For a map it is
what the tiles that differ from others only in colour would take.

Examples:
  clutch pack
  clutch pack assets/level2.toml -o level2-vram.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The manifest [default: assets/assets.toml, or assets.toml]
    manifest: Option<PathBuf>,
    /// The picture of VRAM to write
    #[arg(short, long, value_name = "FILE.png", default_value = "vram.png")]
    output: PathBuf,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        if extension(&self.output) != "png" {
            let error = Error::new("the picture of VRAM is a PNG").in_file(&self.output);
            bail!(error.help("end the name in .png"));
        }
        let usual = ["assets/assets.toml", "assets.toml"].map(Path::new);
        let found = usual.into_iter().find(|path| path.exists()).unwrap_or(usual[0]);
        let bar = progress("packing");
        let pack = Pack::new(self.manifest.as_deref().unwrap_or(found), None, counter(&bar))?;
        write_all(&[(&self.output, preview::vram_map(&pack)?)])?;
        drop(bar);
        show_notes(pack.notes.iter().chain(pack.units.iter().flat_map(|unit| &unit.notes)))?;
        let mut out = io::stdout().lock();
        write_table(&mut out, &pack)?;
        super::sound::write_table(&mut out, &pack)?;
        Ok(writeln!(out, "The map is in {}.", self.output.display())?)
    }
}

fn write_table(out: &mut impl Write, pack: &Pack) -> io::Result<()> {
    const BYTES: [fn(&Unit) -> usize; 3] =
        [Unit::vram_bytes, Unit::data_bytes, |unit| unit.art().map_or(0, Art::saved_bytes)];
    let width = pack.units.iter().map(|unit| unit.name.len()).max().unwrap_or(0).max(5);
    let mut line = |[number, name, bits, size, rows]: [&str; 5],
                    [vram, exe, saved]: [String; 3]| {
        write!(out, "{number:>4}  {name:width$} {bits:>4} {size:>13} {rows:>9}")?;
        writeln!(out, " {vram:>8} {exe:>10} {saved:>9}")
    };
    line(
        ["#", "name", "bits", "textures", "CLUT rows"],
        ["VRAM", if pack.level.is_some() { "data" } else { "executable" }, "saved"].map(Into::into),
    )?;
    for (unit, number) in pack.units.iter().zip(1_usize..) {
        let [bits, size, rows] = unit.art().map_or(["-", "-", "0"].map(Into::into), describe);
        let bytes = BYTES.map(|of| of(unit).to_string());
        line([&number.to_string(), &unit.name, &bits, &size, &rows], bytes)?;
    }
    let totals = BYTES.map(|of| pack.units.iter().map(of).sum::<usize>());
    line(["", "total", "", "", ""], totals.map(|total| total.to_string()))?;
    for unit in &pack.units {
        unit.map_summary()
            .iter()
            .try_for_each(|summary| writeln!(out, "\n{}: {summary}", unit.name))?;
    }
    writeln!(out, "\n{} bytes of VRAM are left free.", pack.free_bytes)?;
    pack.level.iter().try_for_each(|level| {
        writeln!(out, "On the disc it is {}, of {} bytes.", level.name, level.bytes.len())
    })
}

/// Its bits, its textures and its CLUT rows.
fn describe(art: &Art) -> [String; 3] {
    let size = match (art.sizes().next(), art.sizes().count()) {
        (None, _) => "-".into(),
        (Some((width, height)), 1) => format!("{width}x{height}"),
        (Some((width, height)), count) => format!("{width}x{height} +{}", count - 1),
    };
    [art.bits.to_string(), size, art.clut_rows().to_string()]
}

//! The options that give a picture many CLUTs, or a normal map.

use std::path::PathBuf;

use clutch_assets::{CellOptions, Green};

#[derive(clap::Args)]
pub struct Coloring {
    /// Make it 4-bit, with a CLUT for each square of this many pixels (4 to 256)
    #[arg(long, value_name = "SIDE", conflicts_with = "normals")]
    cell: Option<u16>,
    /// Let the cells share this many CLUTs (1 to 1024)
    #[arg(long, value_name = "N", requires = "cell")]
    cluts: Option<u16>,
    /// The art's normal map, for lighting it by palette
    #[arg(long, value_name = "FILE", conflicts_with = "dither")]
    pub normals: Option<PathBuf>,
    /// The way that the normal map's green points [default: as its shapes tell]
    #[arg(long, value_name = "up|down", value_parser = green, requires = "normals")]
    pub green: Option<Green>,
    /// Dither where colours are lost
    #[arg(long)]
    pub dither: bool,
}

fn green(text: &str) -> Result<Green, &'static str> {
    match text {
        "up" => Ok(Green::Up),
        "down" => Ok(Green::Down),
        _ => Err("give up or down"),
    }
}

impl Coloring {
    /// Whether any of these options was given.
    pub fn is_used(&self) -> bool {
        self.dither || self.cell.is_some() || self.normals.is_some()
    }

    pub fn cells(&self) -> Option<CellOptions> {
        self.cell.map(|side| CellOptions { side, cluts: self.cluts, dither: self.dither })
    }
}

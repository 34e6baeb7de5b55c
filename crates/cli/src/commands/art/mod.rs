//! The commands that read and write art.

mod coloring;
mod convert;
mod inspect;
mod output;
mod pack;
mod preview;
mod sound;
mod source;

pub use coloring::Coloring;
pub use output::show_notes;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Say what an image, palette, map, font, model, sound or memory card holds
    Inspect(inspect::Arguments),
    /// Convert an image, palette, model or sound to the format that the output's extension names
    Convert(convert::Arguments),
    /// Draw an image's variants or a map as a PNG, or a moving effect as a GIF
    Preview(preview::Arguments),
    /// Pack a manifest's art into VRAM, and show the use of it and of sound RAM
    Pack(pack::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Inspect(arguments) => arguments.run(),
            Self::Convert(arguments) => arguments.run(),
            Self::Preview(arguments) => arguments.run(),
            Self::Pack(arguments) => arguments.run(),
        }
    }
}

//! The file system and the save format, judged by a reader and a card written from the specification.

mod files;
mod images;
mod power;
mod saves;

use clutch_core::card::{block_on, CardError, Image, Label, Name, Sectors, Volume};
use clutch_core::color::Color;

const NAME: &str = "BASLUS-00000CLUTCH";

fn name(text: &str) -> Name {
    Name::new(text.as_bytes()).unwrap()
}

fn label(blocks: u8) -> Label<'static> {
    let (palette, title) = ([Color(0x7C1F); 16], b"\x82\x60\x82\x61");
    Label { name: name(NAME), blocks, title, palette, icon: &[0x21; 256] }
}

/// The card as a console that has just been switched on sees it.
fn volume(card: &mut [u8]) -> Volume<Image<'_>> {
    Volume::of_image(card.try_into().unwrap())
}

fn load(volume: &mut Volume<impl Sectors>) -> Result<Vec<u8>, CardError> {
    let mut buffer = vec![0; 64 << 10];
    let stored = block_on(volume.load(name(NAME), &mut buffer))?;
    buffer.truncate(stored.length);
    Ok(buffer)
}

fn store(volume: &mut Volume<impl Sectors>, blocks: u8, data: &[u8]) -> Result<(), CardError> {
    block_on(volume.store(&label(blocks), 1, data))
}

//! Loads and frees models that have one texture, and says how much VRAM is then in use.

#![no_std]
#![no_main]

use clutch::art::Home;
use clutch::model::{MeshBuilder, ModelArt, ObjectList};
use clutch::{println, Art, Console, Depth, Error};

clutch::entry!(main);

static CELLS: [u16; 64 * 64] = [0x1234; 64 * 64];

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let art =
        Art { home: Home { x: 640, y: 0 }, ..Art::new((64, 64), Depth::Sixteen, &CELLS, &[]) };
    let mut storage = [[0; 8]; 2];
    let [first, second] = storage.each_mut().map(|words| ModelArt {
        meshes: MeshBuilder::new(words).finish().unwrap(),
        objects: ObjectList::InOrder,
        textures: [art],
    });
    let before = console.vram().used_bytes();
    let report = |console: &mut Console| println!("{}", console.vram().used_bytes() - before);
    let (one, other) = (console.load(&first)?, console.load(&second)?);
    report(&mut console);
    console.free(one);
    report(&mut console);
    console.free(other);
    report(&mut console);
    let _twice = (console.load(&first)?, console.load(&first)?);
    report(&mut console);
    Ok(())
}

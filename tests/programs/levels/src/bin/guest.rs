//! Loads a level with no `Console`, as a game written on `psx` does.

#![no_std]
#![no_main]

use clutch::{Error, Gpu, Static, Vram};
use level_programs::{stored, RAM_WORDS};

clutch::entry!(main);

fn main() -> Result<(), Error> {
    static RAM: Static<[u32; RAM_WORDS]> = Static::new([0; RAM_WORDS]);
    let (mut gpu, mut vram) = (Gpu::new(), Vram::new());
    stored::Level::start(&mut vram, RAM.take().unwrap())?.finish_with(&mut gpu, &mut vram)?;
    gpu.wait();
    clutch::println!("clutch: done");
    Ok(())
}

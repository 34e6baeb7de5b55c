//! Downloaded characters and a level kit, as their files are.

#![no_std]
#![no_main]

#[cfg(has_imports)]
mod foxes;
#[cfg(has_imports)]
mod walk;

#[cfg(has_imports)]
mod assets {
    include!(concat!(env!("OUT_DIR"), "/imports.rs"));
}

clutch::entry!(main);

#[cfg(has_imports)]
fn main() -> Result<(), clutch::Error> {
    let mut console = clutch::Console::take();
    console.set_frame_interval(2);
    foxes::measure(&mut console)?;
    walk::measure(&mut console)
}

#[cfg(not(has_imports))]
fn main() {
    clutch::println!("note: kit_frame, foxes_30fps and pose_bone need CLUTCH_IMPORTS");
}

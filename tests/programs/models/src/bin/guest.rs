//! Poses with no `Console`, as a game written on `psx` does, and compares that with plain arithmetic.

#![no_std]
#![no_main]

use clutch::model::Pose;
use clutch::{Error, Time};
use showcase_crowd::assets::BOTTOM_RUN;

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let (mut pose, mut plain) = (Pose::<16>::new(), clutch_core::model::Pose::<16>::new());
    pose.play(&BOTTOM_RUN, Time::millis(200))?;
    plain.play(&BOTTOM_RUN, Time::millis(200))?;
    assert!(pose.parts().count() > 3 && pose.parts().eq(plain.parts()));
    clutch::println!("clutch: done");
    Ok(())
}

//! A TOD that parses plays without error, and ends the same whether or not it stops on the way.

#![no_main]

use clutch_core::model::{Action, Pose, Repeat, Tod};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(tod) = Tod::parse(bytes) else { return };
    let action = Action::new("", tod, Repeat::Once);
    let (mut stepped, mut direct) = (Pose::<255>::new(), Pose::<255>::new());
    for frame in [1, 0, action.length() / 2, u32::MAX] {
        stepped.seek(&action, frame).unwrap();
    }
    direct.seek(&action, u32::MAX).unwrap();
    assert!(stepped.parts().eq(direct.parts()));
});

//! Effects without the engine: on a slice, and as a family written once.

#![no_std]
#![no_main]

use core::hint::black_box;

use bench_support::{cold_cycles, report};
use clutch::math::Fixed;
use clutch::palette::apply;
use clutch::{Color, Console, Depth, Effect, Error, Family, Time};
use test_support::effects::original;

clutch::entry!(main);

const FADE: Effect = Effect::fade(Color::BLACK).amount(Fixed::percent(40));
const FOG: &[Effect] = &[Effect::saturation(-60), Effect::fade(Color::hex(0x8090A8))];

fn main() -> Result<(), Error> {
    let console = &mut Console::take();
    for depth in [Depth::Four, Depth::Eight] {
        let width = depth.entries().into();
        for (name, effect) in black_box([("fade", FADE), ("hue", Effect::hue(70))]) {
            let (mut first, mut second) = (original(1), original(1));
            let cycles =
                cold_cycles(console, |_| apply(&[effect], Time::ZERO, &mut first[..width]));
            report(format_args!("apply_{name}_{width}"), cycles, "cycles");
            let cycles = cold_cycles(console, |_| effect.apply(&mut second[..width]));
            // Only a colour matrix has a second loop, for the GTE.
            if name == "hue" {
                report(format_args!("apply_hue_{width}_portable"), cycles, "cycles");
            }
            assert!(first == second && first != original(1));
        }

        let (clut, fog) =
            (console.vram().allocate_clut(depth, 7)?, black_box(Family::ramp(FOG, 7)));
        let (shown, expected) = (&mut [Color(0); 256][..width], &mut original(1)[..width]);
        console.gpu().load_image(clut.rect(), expected)?;
        let cycles = cold_cycles(console, |console| assert!(fog.write(console, clut).is_ok()));
        console.gpu().store_image(clut.row(3).rect(), shown)?;
        fog.apply(3, Time::ZERO, expected);
        assert!(shown == expected);
        report(format_args!("family_7_fogs_1x{width}"), cycles, "cycles");
    }
    Ok(())
}

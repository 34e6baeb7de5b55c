//! One still picture. The water, the fire and the time of day are all in its 256 colours.

use core::ops::Range;

use clutch::math::Fixed;
use clutch::palette::{Effect, Palettes, Tween};
use clutch::{Buttons, Color, Console, Error, Time};

use crate::shell::Shell;
use crate::{assets, ui};

/// The picture's file holds a palette for each of day, dusk, night and dawn.
const fn palette(index: usize) -> &'static [Color] {
    assets::LANDSCAPE.pieces[0].colors().row(index)
}

/// What follows the original, which is day. A palette that comes twice lingers.
const HOURS: &[&[Color]] =
    &[palette(0), palette(1), palette(1), palette(2), palette(2), palette(3)];
const DAY: Effect = Effect::sequence(HOURS, Tween::looped(Time::seconds(13))).smooth();

const fn flow(entries: Range<usize>, millis: u32) -> Effect<'static> {
    Effect::cycle(entries, Tween::looped(Time::millis(millis))).smooth()
}

static CYCLES: [Effect; 8] = [
    // The waterfall, and its foam.
    flow(176..192, 700),
    flow(192..200, 600),
    // The lake, from its darkest reflections to its lightest.
    flow(200..208, 1700),
    flow(208..216, 1600),
    flow(216..224, 1500),
    flow(224..232, 1300),
    // The fire's edge and heart.
    flow(240..248, 450),
    flow(248..256, 550),
];

/// Where the palette shows, just above the caption.
const STRIP: (i32, i32) = (32, ui::BOTTOM - 18);

pub fn run(console: &mut Console, shell: &mut Shell) -> Result<(), Error> {
    let picture = console.load(&assets::LANDSCAPE)?;
    let mut palettes = Palettes::<1, 256, 9>::new();
    let colors = palettes.add(console, picture.clut())?;
    palettes.set(colors, 0, DAY);
    for (index, &cycle) in CYCLES.iter().enumerate() {
        palettes.set(colors, 1 + index, cycle);
    }

    console.set_background(None);
    while let Some(pad) = shell.next_frame(console) {
        let speed = if pad.held(Buttons::CROSS) { 5 } else { 1 };
        palettes.update(Time::from_ticks(console.delta().ticks() * speed));

        let mut frame = console.frame();
        frame.sprite(&picture, (0, 0), colors.clut());
        ui::caption(&mut frame, "Only these 256 colours change", "X: hurry");
        ui::outline(&mut frame, STRIP, (256, 4), ui::SLATE);
        ui::vram(&mut frame, STRIP, colors.clut().rect(), (Fixed::ONE, Fixed::int(4)));
        shell.draw(&mut frame);
        frame.present_after(|gpu| palettes.upload(gpu));
    }
    console.free(picture);
    Ok(())
}

//! One picture three ways: 4-bit, 4-bit with a CLUT for each cell, and 8-bit.

use clutch::math::Fixed;
use clutch::palette::{Ease, Effect, Palette, Tween};
use clutch::{Art, Buttons, Console, Error, Frame, Rgb, Time};

use crate::shell::Shell;
use crate::{assets, ui};

const SIZE: (i32, i32) =
    (assets::MARBLES.picture.width as i32, assets::MARBLES.picture.height as i32);
const TOP: i32 = 28;
const LEFTS: [i32; 3] = [12, 112, 212];

/// How long each effect shows, and how it comes and goes.
const TURN: Time = Time::seconds(3);
const SWELL: Tween = Tween::to_and_fro(TURN.half()).ease(Ease::Out);
const EFFECTS: [(&str, Effect); 4] = [
    ("As drawn", Effect::NONE),
    ("Night", Effect::multiply(40, 55, 100).animate(SWELL)),
    ("Hue", Effect::hue(360).animate(Tween::looped(TURN))),
    ("Sepia", Effect::matrix([[39, 77, 19, 0], [35, 69, 17, 0], [27, 53, 13, 0]]).animate(SWELL)),
];

pub fn run(console: &mut Console, shell: &mut Shell) -> Result<(), Error> {
    let plain = console.load(&assets::MARBLES_4_BIT)?;
    let cells = console.load(&assets::MARBLES)?;
    let deep = console.load(&assets::MARBLES_8_BIT)?;
    let mut palettes = clutch::palettes![assets::MARBLES_4_BIT, assets::MARBLES, assets::MARBLES_8_BIT; layers = 1];
    for cluts in [plain.cluts(), cells.cluts(), deep.cluts()] {
        palettes.add_all(console, cluts)?;
    }

    console.set_background(ui::NIGHT);
    let (mut shown, mut shown_for, mut is_automatic) = (0, Time::ZERO, true);
    while let Some(pad) = shell.next_frame(console) {
        palettes.update(console.delta());
        shown_for += console.delta();
        is_automatic &= !pad.pressed(Buttons::LEFT | Buttons::RIGHT);
        let due = usize::from(is_automatic && shown_for >= TURN);
        let next = ui::step(shown + due, EFFECTS.len(), &pad, Buttons::LEFT, Buttons::RIGHT);
        if next != shown {
            (shown, shown_for) = (next, Time::ZERO);
            palettes.set(Palette::ALL, 0, EFFECTS[shown].1);
        }

        let mut frame = console.frame();
        frame.sprite(&plain, (LEFTS[0], TOP), plain.clut());
        frame.sprite(&cells, (LEFTS[1], TOP), cells.clut());
        frame.sprite(&deep, (LEFTS[2], TOP), deep.clut());
        if pad.held(Buttons::CROSS) {
            draw_grid(&mut frame, LEFTS[1], assets::MARBLES.cells.side.into());
        }
        let count = cells.cluts().palette_count();
        draw_cost(&mut frame, LEFTS[0], format_args!("4-bit"), &assets::MARBLES_4_BIT, ui::GREY);
        draw_cost(
            &mut frame,
            LEFTS[1],
            format_args!("4-bit, {count} CLUTs"),
            &assets::MARBLES.picture.pieces[0],
            ui::GREEN,
        );
        draw_cost(&mut frame, LEFTS[2], format_args!("8-bit"), &assets::MARBLES_8_BIT, ui::RED);
        ui::caption(&mut frame, EFFECTS[shown].0, "< >: effect  X: cells");
        shell.draw(&mut frame);
        frame.present_after(|gpu| palettes.upload(gpu));
    }

    console.free(plain);
    console.free(cells);
    console.free(deep);
    Ok(())
}

fn draw_grid(frame: &mut Frame, left: i32, side: usize) {
    (0..SIZE.0).step_by(side).for_each(|x| frame.rect((left + x, TOP), (1, SIZE.1), ui::NIGHT));
    (0..SIZE.1).step_by(side).for_each(|y| frame.rect((left, TOP + y), (SIZE.0, 1), ui::NIGHT));
}

/// The name of one version, and its bytes of VRAM as a number and as a bar.
fn draw_cost(frame: &mut Frame, left: i32, name: core::fmt::Arguments, art: &Art, color: Rgb) {
    let bytes = |art: &Art| (size_of_val(art.cells) + size_of_val(art.palettes)) as i32;
    let (middle, top) = (left + SIZE.0 / 2, TOP + SIZE.1 + 2);
    ui::bar(
        frame,
        (left, top),
        (SIZE.0, 2),
        Fixed::ratio(bytes(art), bytes(&assets::MARBLES_8_BIT)),
        color,
    );
    ui::centered(frame, (middle, top + 5), ui::WHITE, name);
    ui::centered(frame, (middle, top + 5 + ui::LINE), color, format_args!("{} bytes", bytes(art)));
}

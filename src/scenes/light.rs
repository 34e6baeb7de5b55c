//! A sun on a wall, lit by two lamps. All of it is flat sprites, and no texel ever changes.
//!
//! The sun's palette is lit anew in each frame. The bricks cost nothing: each picks the row of a
//! family that is lit from the lamp's side.

use clutch::art::Textures;
use clutch::math::{Angle, Fixed};
use clutch::palette::{Effect, Family, Light, Lighting, Tween};
use clutch::{Blend, Buttons, Clut, Console, Error, Frame, Rect, Rgb, Time};

use crate::shell::Shell;
use crate::{assets, ui};

const CENTER: (i32, i32) = (160, 120);
const ORBIT: (i32, i32) = (112, 76);
/// How far in front of the wall the lamps hang.
const HEIGHT: i32 = 70;
const WARM: Rgb = Rgb::hex(0xFFF0D0);
const COOL: Rgb = Rgb::hex(0x3068FF);
const WARM_LAP: Tween = Tween::looped(Time::seconds(7));
const COOL_LAP: Tween = Tween::looped(Time::seconds(11)).reversed();

const FROM_THE_RIGHT: Lighting =
    Lighting::ambient(Rgb::hex(0x383848)).with(Light::new((3, 0, 2), Rgb::WHITE));
const SIDES: Family =
    Family::ramp(&[Effect::turning_light(assets::BRICKS_NORMALS, FROM_THE_RIGHT)], 32);

pub fn run(console: &mut Console, shell: &mut Shell) -> Result<(), Error> {
    let sun = console.load(&assets::SUN)?;
    let bricks = console.load(&assets::BRICKS)?;
    SIDES.write(console, bricks.clut())?;
    // The engine has only the top row, so the one beneath keeps the unlit colours.
    let mut palettes = clutch::palettes![assets::SUN; layers = 1];
    let lit = palettes.add(console, sun.clut().row(0))?;

    console.set_background(None);
    let (mut time, mut warm, mut is_automatic) = (Time::ZERO, (0, 0), true);
    while let Some(pad) = shell.next_frame(console) {
        time += console.delta();
        let (right, down) = pad.direction();
        is_automatic &= (right, down) == (0, 0);
        warm = match is_automatic {
            true => on_orbit(WARM_LAP.at(time) + Fixed::HALF),
            false => ((warm.0 + 3 * right).clamp(-150, 150), (warm.1 + 3 * down).clamp(-90, 90)),
        };
        let cool = on_orbit(COOL_LAP.at(time) + Fixed::ratio(1, 4));
        let lighting = Lighting::ambient(Rgb::hex(0x302030))
            .with(Light::new((warm.0, warm.1, HEIGHT), WARM))
            .with(Light::new((cool.0, cool.1, HEIGHT / 4), COOL));
        palettes.set(lit, 0, Effect::light(assets::SUN_NORMALS, lighting));
        let sun_clut = sun.clut().row(pad.held(Buttons::CROSS).into());

        let mut frame = console.frame();
        draw_wall(&mut frame, &bricks, warm, cool);
        frame.sprite(&sun.centered(), CENTER, sun_clut);
        draw_lamp(&mut frame, cool, COOL);
        draw_lamp(&mut frame, warm, Rgb::hex(0xFFB860));
        draw_palette(&mut frame, sun_clut);
        ui::caption(&mut frame, "Only CLUTs change", "Pad: lamp  X: unlit");
        shell.draw(&mut frame);
        frame.present_after(|gpu| palettes.upload(gpu));
    }

    console.free(sun);
    console.free(bricks);
    Ok(())
}

/// The place, from the centre, that is `turns` round the lamps' orbit.
fn on_orbit(turns: Fixed) -> (i32, i32) {
    let angle = Angle::turns(turns);
    ((angle.cos() * ORBIT.0).round(), (angle.sin() * ORBIT.1).round())
}

/// Each brick is lit from the warm lamp's side, and tinted by how near each lamp is.
fn draw_wall(frame: &mut Frame, bricks: &Textures<4>, warm: (i32, i32), cool: (i32, i32)) {
    for row in 0..ui::HEIGHT / 16 {
        for column in 0..ui::WIDTH / 32 + row % 2 {
            let (x, y) = (32 * column - 16 * (row % 2), 16 * row);
            let toward = |lamp: (i32, i32)| (CENTER.0 + lamp.0 - x - 16, CENTER.1 + lamp.1 - y - 8);
            let glow =
                |(across, down): (i32, i32)| (160 << 12) / (4096 + across * across + down * down);
            let (near_warm, near_cool) = (glow(toward(warm)), glow(toward(cool)));
            let [red, green, blue] = [
                14 + near_warm * 5 / 4,
                10 + near_warm * 7 / 8 + near_cool / 4,
                20 + near_warm / 2 + near_cool * 7 / 8,
            ];
            let brick = bricks[((column * 7 + row * row) % 4) as usize].tint(Rgb::new(
                red as u8,
                green as u8,
                blue as u8,
            ));
            let side = SIDES.row_at(Angle::atan2(toward(warm).1, toward(warm).0));
            frame.sprite(&brick, (x, y), bricks.clut().row(side));
        }
    }
}

/// A bright core in a halo, which is a fan of triangles that fade to black and are added.
fn draw_lamp(frame: &mut Frame, (x, y): (i32, i32), color: Rgb) {
    let middle = (CENTER.0 + x, CENTER.1 + y);
    for (radius, color) in [(20, color), (6, Rgb::WHITE)] {
        let rim = |step: i32| {
            let angle = Angle::degrees(30 * step);
            (middle.0 + (angle.cos() * radius).round(), middle.1 + (angle.sin() * radius).round())
        };
        for step in 0..12 {
            let corners = [(middle, color), (rim(step), Rgb::BLACK), (rim(step + 1), Rgb::BLACK)];
            frame.shaded_polygon(&corners, Some(Blend::Add));
        }
    }
}

/// The sun's 256 entries, as VRAM holds them in this frame.
fn draw_palette(frame: &mut Frame, clut: Clut) {
    const CORNER: (i32, i32) = (ui::LEFT, 176);
    ui::outline(frame, CORNER, (32, 32), ui::GREY);
    for line in 0..16 {
        let entries = Rect::new(clut.x() + 16 * line, clut.y(), 16, 1);
        ui::vram(
            frame,
            (CORNER.0, CORNER.1 + 2 * i32::from(line)),
            entries,
            (Fixed::int(2), Fixed::int(2)),
        );
    }
}

//! The model that `ART` names, or our own: scaled to fit, turning, and in six tints.

use clutch::math::{Angle, Fixed};
use clutch::model::{Camera, ClutChoice, Lights, Matrix, Pose, Style, Transform, Vec3, View};
use clutch::palette::{Effect, Family};
use clutch::{Buttons, Color, Console, Error, Rgb, Time};

use crate::shell::Shell;
use crate::ui;
use showpiece::*;

mod showpiece {
    include!(concat!(env!("OUT_DIR"), "/showpiece.rs"));
}

/// The tints after the model's own.
const TINTS: [u32; 5] = [0x3890F8, 0x40C860, 0xF8C028, 0xB068F0, 0xF87890];
/// What each of them does to a texture's CLUT.
const TEXTURE_TINTS: Family = {
    const fn stops(tint: usize) -> [Color; 3] {
        [Color::BLACK, Color::hex(TINTS[tint]), Color::WHITE]
    }
    const STOPS: [[Color; 3]; 5] = [stops(0), stops(1), stops(2), stops(3), stops(4)];
    const fn row(tint: usize) -> [Effect<'static>; 1] {
        [Effect::gradient_map(&STOPS[tint]).amount(Fixed::percent(80))]
    }
    Family::new(&[&row(0), &row(1), &row(2), &row(3), &row(4)])
};

/// The part of the screen between the title and the caption.
const TOP: i32 = ui::TOP + 12;
const HEIGHT: i32 = ui::BOTTOM - 12 - TOP;
/// The columns and rows of copies: as many as have room in a frame's packets.
const GRID: (i32, i32) = match SHOWPIECE_FACES {
    ..=1200 => (3, 2),
    1201..=4400 => (2, 1),
    _ => (1, 1),
};
/// The scale that brings the model near a radius of 4,096, where rounding and depth both suit.
const SCALE: Fixed =
    Fixed::ratio(4096, if SHOWPIECE_RADIUS < 2048 { 2048 } else { SHOWPIECE_RADIUS });
const LIGHTS: Lights = Lights::sun(Vec3::new(2, 3, 4), Rgb::hex(0xB0B0B0), Rgb::hex(0x787878));
const TURN: Time = Time::seconds(8);
/// How long a tint stays, when there is not room for them all.
const TINT_TIME: Time = Time::seconds(2);

pub fn run(console: &mut Console, shell: &mut Shell) -> Result<(), Error> {
    console.set_frame_interval(if SHOWPIECE_FACES > 300 { 2 } else { 1 });
    let model = console.load(&SHOWPIECE)?;
    for clut in model.textures().iter().flat_map(|texture| texture.cluts().palettes()) {
        TEXTURE_TINTS.write(console, clut)?;
    }
    let mut pose = Pose::<SHOWPIECE_PARTS>::new();
    let (mut time, mut action_time, mut action, mut is_alone) = (Time::ZERO, Time::ZERO, 0, false);
    let mut tilt = Angle::ZERO;

    while let Some(pad) = shell.next_frame(console) {
        time += console.delta();
        action_time += console.delta();
        tilt += Angle::from_raw(pad.direction().1 * console.delta().ticks() as i32 / 5);
        is_alone ^= pad.pressed(Buttons::CROSS);
        let playing = SHOWPIECE_ACTIONS.get(action);
        if let Some(playing) = playing {
            pose.seek(playing, playing.frame_at(action_time))?;
            if action_time >= playing.duration()
                && action_time >= TINT_TIME
                && SHOWPIECE_ACTIONS.len() > 1
            {
                (action, action_time) = ((action + 1) % SHOWPIECE_ACTIONS.len(), Time::ZERO);
            }
        }
        let turns = Fixed::ratio((time.ticks() % TURN.ticks()) as i32, TURN.ticks() as i32);
        let matrix = Matrix::rotation(tilt, Angle::turns(turns), Angle::ZERO).scaled(SCALE);
        let place = Transform::new(matrix, -(matrix * Vec3::from(SHOWPIECE_CENTER)));
        let (columns, rows) = if is_alone { (1, 1) } else { GRID };
        let size = ((ui::RIGHT - ui::LEFT) / columns, HEIGHT / rows);
        let view = view(size.0.min(size.1));
        let passed = if rows == 1 { time.ticks() / TINT_TIME.ticks() } else { 0 };

        let mut frame = console.frame();
        frame.gradient((0, 0), (ui::WIDTH, ui::HEIGHT), Rgb::hex(0x283868), Rgb::hex(0x8898B8));
        for copy in 0..columns * rows {
            let style = style((passed as usize + copy as usize) % (TINTS.len() + 1));
            let at = (ui::LEFT + copy % columns * size.0, TOP + copy / columns * size.1);
            frame.viewport(at, size, |frame| match playing {
                Some(_) => frame.scene(&view).draw_posed(&model, &pose, &place, &style),
                None => frame.scene(&view).draw_all(&model, &place, &style),
            });
        }
        let doing = playing.map_or("", |action| action.name);
        ui::caption(
            &mut frame,
            format_args!("{SHOWPIECE_NAME:.20} {doing:.9}"),
            "Pad: tilt X: zoom",
        );
        shell.draw(&mut frame);
    }
    console.free(model);
    Ok(())
}

/// Look 0 is the model as it was made.
fn style(look: usize) -> Style {
    let tint = look.checked_sub(1).map_or(SHOWPIECE_TINT, |tint| Rgb::hex(TINTS[tint]));
    Style { clut: ClutChoice::Row(look as u8), ..Style::tinted(tint) }
}

/// A view from a little above, in which the model's sphere is `side` pixels across.
fn view(side: i32) -> View {
    let radius = (SCALE * SHOWPIECE_RADIUS).round().max(16);
    // From four radii away, a sphere's outline spans 2 / √15 of the projection distance.
    let camera = Camera::looking_at(Vec3::new(0, -radius * 3 / 2, -radius * 15 / 4), Vec3::ZERO);
    let (projection, far) = ((side * 31 / 16) as u16, (radius * 6) as u16);
    View { camera: Camera { projection, far, ..camera }, lights: LIGHTS, ..View::DEFAULT }
}

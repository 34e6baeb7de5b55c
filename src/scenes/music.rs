//! The music drives the palettes: each planet is lit by one part of the tune, and the sky takes a
//! new colour with each chord.

use clutch::math::{Fixed, Rng};
use clutch::palette::{Ease, Effect, Tween};
use clutch::sound::{Beat, Reverb};
use clutch::{Art, Blend, Buttons, Color, Console, Error, Frame, Order, Rgb, Sound, Texture, Time};

use crate::shell::Shell;
use crate::{assets, ui};

/// The rows of a bar. A pattern of the tune has four bars.
const BAR: u16 = 16;
/// Each planet, the part that it follows, and a bit for each row of a bar on which that plays.
static BAND: [(&Art, &str, u16); 5] = [
    (&assets::PLANET_OCEAN, "bass", 0b0100_1001_0100_1001),
    (&assets::PLANET_ROCKY, "snare", 0b0001_0000_0001_0000),
    (&assets::PLANET_MOLTEN, "kick", 0b0001_0001_0001_0001),
    (&assets::PLANET_BANDED, "hat", 0b0100_0100_0100_0100),
    (&assets::PLANET_RINGED, "chord", 1),
];
const PLACES: [(i32, i32); 5] = [(44, 136), (96, 84), (160, 128), (224, 84), (272, 136)];
/// The notes of the tune's key that suit all its chords, in semitones from the chime's own.
const NOTES: [i32; 8] = [-12, -9, -7, -5, -2, 0, 3, 7];

const GLOW: Time = Time::millis(330);
const FALL: Tween = Tween::once(GLOW).ease(Ease::Out).reversed();

pub fn run(console: &mut Console, shell: &mut Shell) -> Result<(), Error> {
    let (sky, chime, sound) =
        (console.load(&assets::SKY)?, console.load(&assets::CHIME)?, Sound::new());
    let [a, b, c, d, e] = BAND.map(|(art, ..)| console.load(art));
    let planets = [a?, b?, c?, d?, e?];
    let mut palettes = clutch::palettes![assets::SKY, BAND[0].0, BAND[1].0, BAND[2].0, BAND[3].0, BAND[4].0; layers = 2];
    let sky_palette = palettes.add(console, sky.clut())?;
    let [a, b, c, d, e] = planets.each_ref().map(|planet| palettes.add(console, planet.clut()));
    let lights = [a?, b?, c?, d?, e?];
    sound.set_reverb(Reverb::Hall, Fixed::HALF)?;

    console.set_background(None);
    let (mut last, mut since_played, mut rng) = (None, [GLOW; 5], Rng::new(6));
    while let Some(pad) = shell.next_frame(console) {
        let beat = sound.beat().unwrap_or_default();
        let (position, count) = (beat.position.into(), shell.theme().positions());
        let next = ui::step(position, count, &pad, Buttons::LEFT, Buttons::RIGHT);
        if next != position {
            sound.jump_to(next);
        }
        if pad.pressed(Buttons::CROSS) {
            let note = chime.semitones(*rng.pick(&NOTES)).pan(rng.fixed() - Fixed::HALF);
            sound.play(note.varied(&mut rng, Fixed::ZERO, Fixed::percent(30)));
            palettes.set(sky_palette, 1, Effect::flash(Color::WHITE, GLOW).amount(Fixed::HALF));
        }

        since_played.iter_mut().for_each(|time| *time += console.delta());
        let (bar, step) = (i32::from(beat.row / BAR), beat.row % BAR);
        if last.replace(beat) != Some(beat) {
            palettes.set(sky_palette, 0, Effect::hue(50 * bar + 70 * i32::from(beat.position)));
            for at in (0..BAND.len()).filter(|&at| plays(at, beat.position, step)) {
                since_played[at] = Time::ZERO;
                palettes.set(
                    lights[at],
                    0,
                    Effect::permute(Order::ALL[(bar as usize + position) % 6]),
                );
            }
        }
        let glows = since_played.map(|time| FALL.at(time));
        for (&light, glow) in lights.iter().zip(glows) {
            let percent = 50 + (glow * 80).round();
            palettes.set(light, 1, Effect::multiply(percent, percent, percent));
        }
        palettes.update(console.delta());

        let mut frame = console.frame();
        frame.sprite(&sky, (0, 0), sky.clut());
        draw_band(&mut frame, &planets, glows, beat);
        ui::caption(
            &mut frame,
            format_args!("Position {}, row {:2}", beat.position, beat.row),
            "< >: jump  X: chime",
        );
        shell.draw(&mut frame);
        frame.present_after(|gpu| palettes.upload(gpu));
    }

    sound.end_reverb();
    console.free(chime);
    console.free(sky);
    planets.into_iter().for_each(|texture| console.free(texture));
    Ok(())
}

/// Whether a part plays on a row of a bar. The bass and the snare rest in the first pattern.
fn plays(part: usize, position: u8, step: u16) -> bool {
    (BAND[part].2 >> step) & 1 != 0 && (position > 0 || part > 1)
}

/// The planets, which swell as they glow, and beneath them the rows of this bar.
fn draw_band(frame: &mut Frame, planets: &[Texture; 5], glows: [Fixed; 5], beat: Beat) {
    const CELL: (i32, i32) = (12, 5);
    let (left, top) = ((ui::WIDTH - CELL.0 * i32::from(BAR)) / 2, 186);
    ui::panel(frame, (left - 3, top - 3), (CELL.0 * i32::from(BAR) + 5, 5 * CELL.1 + 5));
    for (at, planet) in planets.iter().enumerate() {
        let (size, (x, y)) = (Fixed::percent(85) + glows[at] / 5, PLACES[at]);
        frame.sprite(&planet.blend(Blend::Add).scale(size).centered(), (x, y), planet.clut());
        ui::centered(frame, (x, y + 32), ui::WHITE, BAND[at].1);
        for step in 0..BAR {
            let color = match (plays(at, beat.position, step), step == beat.row % BAR) {
                (true, true) => ui::WHITE,
                (true, false) => ui::GOLD,
                (false, true) => ui::GREY,
                (false, false) => Rgb::hex(0x282850),
            };
            frame.rect(
                (left + CELL.0 * i32::from(step), top + CELL.1 * at as i32),
                (CELL.0 - 1, CELL.1 - 1),
                color,
            );
        }
    }
}

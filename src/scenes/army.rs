//! An army from one sheet: a palette for each team, and a row of it for each distance.

use core::ops::Range;

use clutch::math::{Fixed, Rng};
use clutch::palette::{Effect, Family, Palette, Palettes, Tween};
use clutch::{Buttons, Clut, Color, Console, Error, Frame, Rgb, Sprite, Texture, Time};

use crate::shell::Shell;
use crate::{assets, ui};

/// The entries of the helmet, tabard, shield and banner, darkest first.
const CLOTH: Range<usize> = 2..6;

const fn cloth(dark: u32, middle: u32, light: u32) -> [Color; 3] {
    [Color::hex(dark), Color::hex(middle), Color::hex(light)]
}

static TEAMS: [[Color; 3]; 8] = [
    cloth(0x601028, 0xD83030, 0xF89070),
    cloth(0x182070, 0x2868E8, 0x90D0F8),
    cloth(0x885010, 0xF0C020, 0xF8F8A0),
    cloth(0x381060, 0x9838D8, 0xE8A0F8),
    cloth(0x084848, 0x10B8A8, 0xA0F8E0),
    cloth(0x782808, 0xF87818, 0xF8C878),
    cloth(0x101020, 0x303048, 0x707090),
    cloth(0x801858, 0xF860A8, 0xF8D0E8),
];

const RANKS: u16 = 5;
const HAZE: u32 = 0xA8C8D8;
const INTO_HAZE: Family =
    Family::ramp(&[Effect::fade(Color::hex(HAZE)).amount(Fixed::percent(36))], RANKS - 1);
const HORIZON: i32 = 84;
const RANK_HEIGHT: i32 = 27;

/// A company is a banner and four spears, and a column has one company of each team.
const COMPANY: i32 = 5;
const PACE: i32 = 20;
const COMPANY_LENGTH: i32 = COMPANY * PACE + 34;
const COLUMN_LENGTH: i32 = TEAMS.len() as i32 * COMPANY_LENGTH;

pub fn run(console: &mut Console, shell: &mut Shell) -> Result<(), Error> {
    let soldier = console.load(&assets::SOLDIER)?;
    let hills = console.load(&assets::HILLS)?;
    let turf = console.load(&assets::TURF)?;
    INTO_HAZE.write(console, turf.clut())?;

    let mut palettes = Palettes::<8, { 8 * 16 * RANKS as usize }, 3>::new();
    let mut teams = [Palette::ALL; TEAMS.len()];
    for (team, colors) in teams.iter_mut().zip(&TEAMS) {
        *team = palettes.create(console.vram(), assets::SOLDIER.palette(0), RANKS - 1)?;
        palettes.set(*team, 0, Effect::ramp(colors).on(CLOTH));
        palettes.set_family(*team, INTO_HAZE)?;
    }

    let (mut time, mut rng) = (Time::ZERO, Rng::new(1));
    while let Some(pad) = shell.next_frame(console) {
        time += console.delta();
        if pad.pressed(Buttons::CROSS) {
            for team in teams {
                palettes.set(team, 1, Effect::variant(rng.bits()).on(CLOTH));
                palettes.set(team, 2, Effect::flash(Color::WHITE, Time::millis(400)).on(CLOTH));
            }
        }
        palettes.update(console.delta());

        let mut frame = console.frame();
        frame.gradient((0, 0), (ui::WIDTH, HORIZON), Rgb::hex(0x4080E0), Rgb::hex(0xC0E0F0));
        draw_across(&mut frame, &hills, (0, HORIZON - 60), hills.clut());
        for rank in 0..=RANKS {
            let (stagger, y) = (-23 * i32::from(rank), HORIZON + RANK_HEIGHT * i32::from(rank));
            let distance = (RANKS - 1).saturating_sub(rank);
            draw_across(&mut frame, &turf, (stagger, y - 3), turf.clut().row(distance));
            if rank < RANKS {
                let colors = teams.map(|team| team.row(distance));
                draw_column(&mut frame, &*soldier, &colors, rank.into(), y - 20, time);
            }
        }
        ui::caption(&mut frame, "1 sheet, 8 teams, 5 distances", "X: new colours");
        shell.draw(&mut frame);
        frame.present_after(|gpu| palettes.upload(gpu));
    }

    for team in teams {
        palettes.destroy(console.vram(), team);
    }
    console.free(soldier);
    console.free(hills);
    console.free(turf);
    Ok(())
}

/// Repeats `sprite` from `left` to the right edge of the screen.
fn draw_across(frame: &mut Frame, sprite: &Sprite, (left, y): (i32, i32), clut: Clut) {
    frame.sprites(sprite, (left..ui::WIDTH).step_by(sprite.width().into()).map(|x| ((x, y), clut)));
}

/// One marching column. Odd ranks go left, and near ones go faster.
fn draw_column(
    frame: &mut Frame,
    sheet: &[Texture],
    teams: &[Clut],
    rank: i32,
    y: i32,
    time: Time,
) {
    let lap = Tween::looped(Time::seconds(50 - 4 * rank as u32));
    let marched = (lap.at(time) * COLUMN_LENGTH).floor() + rank * (3 * COMPANY_LENGTH + 41);
    let stride = ((time.as_millis() / 140 + rank as u32) % 4) as usize;
    let goes_left = rank % 2 == 1;
    let [spear, banner] = [stride, 4 + stride].map(|cell| sheet[cell].flip(goes_left, false));
    for (company, &clut) in teams.iter().enumerate() {
        let rear =
            (marched + company as i32 * COMPANY_LENGTH) % COLUMN_LENGTH - COMPANY_LENGTH - 16;
        for (place, x) in (0..COMPANY).map(|place| (place, rear + place * PACE)) {
            if (-32..ui::WIDTH).contains(&x) {
                let x = if goes_left { ui::WIDTH - 32 - x } else { x };
                frame.sprite(if place == COMPANY - 1 { &banner } else { &spear }, (x, y), clut);
            }
        }
    }
}

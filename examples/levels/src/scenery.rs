//! What each place looks like.

use clutch::art::Textures;
use clutch::math::{Angle, Fixed, Rng};
use clutch::model::{Camera, Matrix, Pose, Style, Transform, Vec3, View};
use clutch::{Blend, Console, Error, Frame, Rgb, Texture, Time};

use crate::{common, lake, reef};

/// The art that every level shares.
pub struct Submarine {
    hull: Textures<2>,
    bubble: Texture,
}

impl Submarine {
    pub fn load(console: &mut Console) -> Result<Self, Error> {
        Ok(Self { hull: console.load(&common::SUB)?, bubble: console.load(&common::BUBBLE)? })
    }

    fn draw(&self, frame: &mut Frame, (x, y): (i32, i32), time: Time, scale: i32, pitch: i32) {
        let hull = self.hull[common::SUB_FRAMES.at(time)].centered();
        let hull = hull.scale(Fixed::ratio(scale, 1)).rotate(Angle::degrees(pitch));
        frame.sprite(&hull, (x, y + wave(time, 0, 2)), self.hull.clut());
    }

    /// The same bubbles in every frame, each further on by its own share of `rise` pixels.
    fn bubbles(&self, frame: &mut Frame, count: i32, time: Time, rise: i32) {
        let mut rng = Rng::new(7);
        for number in 0..count {
            let (x, y, speed) = (rng.below(320) as i32, rng.below(256) as i32, 2 + number % 4);
            let at = (x + wave(time, number, 3), (y - rise * speed / 4).rem_euclid(256) - 8);
            frame.sprite(&self.bubble, at, self.bubble.clut());
        }
    }
}

fn millis(time: Time) -> i32 {
    time.as_millis() as i32
}

/// Sways by `reach` pixels each way. Each `phase` is out of step with the next.
fn wave(time: Time, phase: i32, reach: i32) -> i32 {
    (Angle::from_raw(millis(time) * 2 + phase * 700).sin() * reach).round()
}

pub fn open_water(frame: &mut Frame, sub: &Submarine, time: Time, downward: i32) {
    frame.gradient((0, 0), (320, 240), Rgb::hex(0x2890C8), Rgb::hex(0x081848));
    for ray in 0..5 {
        let x = 20 + ray * 76 + wave(time, ray, 8);
        let (light, none) = (Rgb::hex(0x284848), Rgb::BLACK);
        let corners =
            [((x, 0), light), ((x + 22, 0), light), ((x - 10, 220), none), ((x - 70, 220), none)];
        frame.shaded_polygon(&corners, Some(Blend::Add));
    }
    sub.bubbles(frame, 60, time, downward * millis(time) / 4);
    sub.draw(frame, (160, 110), time, 3, downward * 20);
}

pub fn lake(
    frame: &mut Frame,
    level: &lake::Level,
    sub: &Submarine,
    time: Time,
) -> Result<(), Error> {
    let landscape = &level[lake::LANDSCAPE];
    frame.sprite(landscape, (0, 0), landscape.clut());
    sub.draw(frame, (170, 178), time, 1, 0);

    let (fly, mut pose) = (&level[lake::AEROPLANE_FLY], Pose::<8>::new());
    pose.seek(fly, fly.frame_at(time))?;
    let lap = Angle::from_raw(millis(time) / 2);
    let (sin, cos) = lap.sin_cos();
    let position = Vec3::new((sin * 1500).round(), -1000, (cos * -1200).round());
    let place = Transform::new(Matrix::heading(-lap - Angle::degrees(90)), position);
    let camera = Camera::looking_at(Vec3::new(0, -1400, -4400), Vec3::ZERO);
    let view = View { camera, ..View::DEFAULT };
    frame.scene(&view).draw_posed(&level[lake::AEROPLANE], &pose, &place, &Style::DEFAULT);
    Ok(())
}

pub fn reef(
    frame: &mut Frame,
    level: &reef::Level,
    sub: &Submarine,
    time: Time,
) -> Result<(), Error> {
    let (deep, drift) = (&level[reef::DEEP], millis(time) / 16);
    for tile in 0..3 {
        frame.sprite(deep, (tile * 256 - drift / 3 % 256, 0), deep.clut());
    }
    let (fish, jelly, angler) = (&level[reef::FISH], &level[reef::JELLY], &level[reef::ANGLER]);
    for number in 0..12 {
        let x = (number * 97 - drift * (3 + number % 3) / 3).rem_euclid(380) - 30;
        let at = (x, 24 + number * 53 % 110 + wave(time, number, 4));
        frame.sprite(&fish[reef::FISH_FRAMES.at(time)], at, fish.clut().row(number as u16 % 4));
    }
    for number in 0..4 {
        let at = (20 + number * 44, 190 + wave(time, 2 * number, 10));
        frame.sprite(&jelly[reef::JELLY_FRAMES.at(time)], at, jelly.clut());
    }
    let at = (210 + wave(time, 3, 6), 136 + wave(time, 1, 4));
    frame.sprite(&angler[reef::ANGLER_FRAMES.at(time)], at, angler.clut());
    sub.bubbles(frame, 12, time, drift / 2);
    sub.draw(frame, (90, 150), time, 2, 0);
    Ok(())
}

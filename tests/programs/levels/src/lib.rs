//! One picture of everything in the manifest, whichever way it was loaded.

#![no_std]
#![allow(missing_docs)]

use clutch::art::{Cluts, Mosaic};
use clutch::model::{Action, Camera, Collision, Matrix, Model, Pose, Style, Transform, Vec3, View};
use clutch::{Clut, Console, Error, Font, Rgb, Texture};

pub mod embedded {
    include!(concat!(env!("OUT_DIR"), "/embedded.rs"));
}
pub mod stored {
    include!(concat!(env!("OUT_DIR"), "/stored.rs"));
}
pub mod crumbs {
    include!(concat!(env!("OUT_DIR"), "/crumbs.rs"));
}
pub mod empty {
    include!(concat!(env!("OUT_DIR"), "/empty.rs"));
}

pub const RAM_WORDS: usize = stored::Level::RAM_WORDS;

const _: () = assert!(stored::WALK.palette_room() == embedded::WALK.palette_room());

pub struct Everything<'a, const PLANE: usize, const TOP: usize> {
    pub landscape: &'a Mosaic,
    pub marbles: &'a Mosaic,
    pub photo: &'a Texture,
    pub logo: &'a Texture,
    pub walk: &'a [Texture],
    pub scraps: &'a [Texture],
    pub reversed: &'a Cluts,
    pub aeroplane: &'a Model<'a, [Texture; PLANE]>,
    pub surfaces: &'a Collision<'a>,
    pub fly: &'a Action<'a>,
    pub top: &'a Model<'a, [Texture; TOP]>,
    pub top_actions: &'a [Action<'a>],
    pub speech: &'a Font<'a>,
}

impl<const PLANE: usize, const TOP: usize> Everything<'_, PLANE, TOP> {
    /// Shows it, and never returns but with an error.
    pub fn show(&self, console: &mut Console) -> Result<(), Error> {
        let above = Vec3::new(3, -5000, 5);
        clutch::println!("{:?}", self.surfaces.floor_below(above).map(|hit| hit.point.to_array()));
        for count in 0.. {
            self.draw(console)?;
            if count == 3 {
                clutch::println!("clutch: done");
            }
        }
        Ok(())
    }

    fn draw(&self, console: &mut Console) -> Result<(), Error> {
        let mut frame = console.frame();
        frame.sprite(self.landscape, (0, 0), self.landscape.clut());
        frame.sprite(self.photo, (190, 0), Clut::NONE);
        frame.sprite(self.marbles, (220, 70), self.marbles.clut().row(2));
        for row in 0..9 {
            frame.sprite(self.logo, (0, 18 * i32::from(row)), self.logo.clut().row(row));
        }
        for (x, texture) in (0..).step_by(24).zip(self.walk.iter().chain(self.scraps)) {
            let cluts = [texture.clut(), texture.palette(1).row(1), self.reversed.clut()];
            for (y, clut) in (170..).step_by(20).zip(cluts) {
                frame.sprite(texture, (x, y), clut);
            }
        }
        let font = self.speech.wrapped(100).color_codes();
        frame.text_in(&font, (200, 140), Rgb::NEUTRAL, "Très ^1bien^0, mon cœur…");
        let camera = Camera::looking_at(Vec3::new(0, -400, -2000), Vec3::ZERO);
        let (view, mut pose) = (View { camera, ..View::DEFAULT }, Pose::<32>::new());
        let place = |x| Transform::new(Matrix::IDENTITY, Vec3::new(x, 0, 0));
        let mut scene = frame.scene(&view);
        pose.seek(self.fly, 20)?;
        scene.draw_posed(self.aeroplane, &pose, &place(-200), &Style::DEFAULT);
        let (mut pose, last) = (Pose::<32>::new(), &self.top_actions[self.top_actions.len() - 1]);
        pose.seek(last, last.length() / 2)?;
        scene.draw_posed(self.top, &pose, &place(500), &Style::DEFAULT);
        Ok(())
    }
}

pub fn show_level(console: &mut Console, level: &stored::Level) -> Result<(), Error> {
    let everything = Everything {
        landscape: &level[stored::LANDSCAPE],
        marbles: &level[stored::MARBLES],
        photo: &level[stored::PHOTO],
        logo: &level[stored::LOGO],
        walk: &level[stored::WALK][..],
        scraps: &level[stored::SCRAPS][..],
        reversed: &level[stored::REVERSED],
        aeroplane: &level[stored::AEROPLANE],
        surfaces: &level[stored::AEROPLANE_COLLISION],
        fly: &level[stored::AEROPLANE_FLY],
        top: &level[stored::TOP],
        top_actions: &level[stored::TOP_ACTIONS],
        speech: &level[stored::SPEECH],
    };
    everything.show(console)
}

//! Draws the square and its people.

use clutch::model::{
    ClutChoice, Instance, Matrix, Model, Pose, Scene, Sort, Style, Transform, Vec3,
};
use clutch::{Art, Color, Console, Error, Frame, Gpu, Release, Texture, Time, Vram};

use crate::acts::{BOTTOM_REELS, TOP_REELS};
use crate::assets::{
    BOTTOM, BOTTOM_JOINTS, BOTTOM_PART_WAIST, SQUARE, SQUARE_TEXTURE_0, TOP, TOP_JOINTS,
    TOP_TEXTURE_0,
};
use crate::colors::{self, Coloring, Rows};
use crate::{Half, Person, Shot, World};

/// How each object of the square is sorted, in the file's order.
const SCENERY: [Sort; 6] = [
    Sort::Behind(3),   // floor
    Sort::Biased(400), // walls, which nobody is ever behind
    Sort::ByDepth,     // fountain
    Sort::Behind(2),   // lawns and canal
    Sort::Behind(1),   // skyline
    Sort::Behind(0),   // sky
];
/// How many people are worked out before they are drawn.
const BATCH: usize = 32;
/// The square's last object.
const SHADOW: usize = SCENERY.len();
const ON_THE_FLOOR: Style = Style { sort: Sort::Behind(4), ..Style::DEFAULT };
/// The highest that the waist gets in a walk, and the height of the half above it.
const STANDING_WAIST: i32 = -212;
const TOP_HEIGHT: i32 = 260;

/// Room for [`Stage::draw_live`] to pose several people in.
#[derive(Default)]
pub struct Poses([(Pose<'static, BOTTOM_JOINTS>, Pose<'static, TOP_JOINTS>); 8]);

/// The models, in VRAM.
pub struct Stage {
    square: Model<'static, [Texture; 1]>,
    top: Model<'static, [Texture; 1]>,
    bottom: Model<'static, [Texture; 0]>,
    /// For each mesh of the bottom half, the Y of its waist, where the top half rides.
    waists: [i16; BOTTOM.meshes.count()],
    /// The square's CLUTs without debug colours, and with them.
    materials: [Rows; 2],
}

impl Stage {
    /// Loads the models, and generates the CLUTs beneath their textures.
    pub fn load(console: &mut Console) -> Result<Self, Error> {
        let mut waists = [0; BOTTOM.meshes.count()];
        let mut pose = Pose::<BOTTOM_JOINTS>::new();
        for reel in &BOTTOM_REELS {
            for frame in 0..reel.action.length() {
                pose.seek(&reel.action, frame)?;
                let waist = pose.part(BOTTOM_PART_WAIST).ok_or(Error::Other("no waist"))?;
                waists[reel.first_mesh + frame as usize] = waist.transform.position.y as i16;
            }
        }
        let stage = Self {
            square: console.load(&SQUARE)?,
            top: console.load(&TOP)?,
            bottom: console.load(&BOTTOM)?,
            waists,
            materials: [false, true]
                .map(|debug| colors::materials(original(&SQUARE_TEXTURE_0), debug)),
        };
        write(console.gpu(), stage.skin(), &colors::complexions(original(&TOP_TEXTURE_0)))?;
        stage.color(console.gpu(), Coloring::default())?;
        Ok(stage)
    }

    /// The square's one texture.
    pub fn sheet(&self) -> &Texture {
        &self.square.textures()[0]
    }

    /// The people's one texture.
    pub fn skin(&self) -> &Texture {
        &self.top.textures()[0]
    }

    /// Rewrites the square's CLUTs. Call it between frames.
    pub fn color(&self, gpu: &mut Gpu, coloring: Coloring) -> Result<(), Error> {
        let rows = &self.materials[usize::from(coloring.debug)];
        write(gpu, self.sheet(), &if coloring.original { [rows[0]; 16] } else { *rows })
    }

    /// Draws the square and everyone in it. More can be added to the scene that is returned.
    pub fn draw<'f>(&self, frame: &'f mut Frame, world: &World, shot: Shot) -> Scene<'f> {
        let (mut scene, now) = (self.draw_square(frame, shot), world.clock());
        let mut batch = [[Instance::default(); 2]; BATCH];
        for people in world.people().chunks(BATCH) {
            for (halves, person) in batch.iter_mut().zip(people) {
                *halves = self.halves(person, now);
            }
            scene.draw_instances(batch[..people.len()].as_flattened());
        }
        scene
    }

    /// As [`Self::draw`], with everyone posed afresh and no baked frames.
    pub fn draw_live<'f>(
        &self,
        frame: &'f mut Frame,
        world: &World,
        shot: Shot,
        poses: &mut Poses,
    ) -> Result<Scene<'f>, Error> {
        let (mut scene, now) = (self.draw_square(frame, shot), world.clock());
        // Posing several and then drawing them lets each job stay in the instruction cache.
        for people in world.people().chunks(poses.0.len()) {
            for ((legs, body), Person { top, bottom, .. }) in poses.0.iter_mut().zip(people) {
                legs.play(&BOTTOM_REELS[bottom.act as usize].action, now - bottom.since)?;
                body.play(&TOP_REELS[top.act as usize].action, now - top.since)?;
            }
            for ((legs, body), person) in poses.0.iter().zip(people) {
                let (spot, heading) = (person.spot(), Matrix::heading(person.heading));
                let at = |y: i32| Transform::new(heading, Vec3::new(spot.x, y, spot.z));
                let waist =
                    legs.part(BOTTOM_PART_WAIST).map_or(0, |part| part.transform.position.y);
                let clut = ClutChoice::Row(person.complexion);
                scene.draw_posed(&self.bottom, legs, &at(0), &Style::tinted(person.bottom.tint));
                scene.draw_posed(
                    &self.top,
                    body,
                    &at(waist),
                    &Style { clut, ..Style::tinted(person.top.tint) },
                );
            }
        }
        Ok(scene)
    }

    fn draw_square<'f>(&self, frame: &'f mut Frame, shot: Shot) -> Scene<'f> {
        let mut scene = frame.scene(&shot.view());
        for (object, &sort) in SCENERY.iter().enumerate() {
            let style = Style { sort, ..Style::DEFAULT };
            scene.draw(self.square.mesh(object), &Transform::IDENTITY, &style);
        }
        scene
    }

    /// A person's legs and body.
    #[inline(always)]
    fn halves(&self, person: &Person, now: Time) -> [Instance<'_>; 2] {
        let (top, bottom, spot) = (&person.top, &person.bottom, person.spot());
        let legs = BOTTOM_REELS[bottom.act as usize].mesh_at(now - bottom.since);
        let body = TOP_REELS[top.act as usize].mesh_at(now - top.since);
        let heading = Matrix::heading(person.heading);
        let at = |y: i32| Transform::new(heading, Vec3::new(spot.x, y, spot.z));
        let clut = ClutChoice::Row(person.complexion);
        [
            Instance {
                mesh: self.bottom.mesh(legs),
                transform: at(0),
                style: Style::tinted(bottom.tint),
            },
            Instance {
                mesh: self.top.mesh(body),
                transform: at(self.waists[legs].into()),
                style: Style { clut, ..Style::tinted(top.tint) },
            },
        ]
    }

    /// Adds a shadow beneath each person.
    pub fn draw_shadows(&self, scene: &mut Scene, world: &World) {
        let mut places = [Transform::IDENTITY; 32];
        for people in world.people().chunks(places.len()) {
            for (place, spot) in places.iter_mut().zip(people.iter().map(Person::spot)) {
                place.position = Vec3::new(spot.x, 0, spot.z);
            }
            scene.draw_many(self.square.mesh(SHADOW), &places[..people.len()], &ON_THE_FLOOR);
        }
    }

    /// A point just over the head of `person`, which rises when they jump.
    pub fn overhead(&self, person: &Person, world: &World) -> Vec3 {
        let Half { act, since, .. } = person.bottom;
        let waist = self.waists[BOTTOM_REELS[act as usize].mesh_at(world.clock() - since)];
        Vec3::new(person.spot().x, STANDING_WAIST.min(waist.into()) - TOP_HEIGHT, person.spot().z)
    }
}

impl Release for Stage {
    fn release(self, vram: &mut Vram) {
        self.square.release(vram);
        self.top.release(vram);
        self.bottom.release(vram);
    }
}

fn original(art: &Art) -> [Color; 16] {
    core::array::from_fn(|entry| art.palettes[entry])
}

fn write(gpu: &mut Gpu, texture: &Texture, rows: &Rows) -> Result<(), Error> {
    gpu.load_image(texture.clut().family_rect(), rows.as_flattened())
}

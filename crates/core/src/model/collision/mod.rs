//! A level's surfaces, for a game to stand on, look through and walk along.

mod build;
mod disc;
mod grid;
mod ray;
mod sphere;
mod triangle;

pub use ray::Hit;
pub use sphere::Slide;

use super::{ModelError, Vec3};
use grid::Grid;
use triangle::Triangle;

/// The triangles of a level, filed by where they lie. The manifest gives one for each model that has
/// no animation, as `NAME_COLLISION`, and a game that never names it does not carry it.
///
/// Points are in the model's own units, and within ±524,288 of its origin. Both sides of a triangle
/// are solid.
///
/// ```
/// use clutch_core::model::{Collision, Vec3};
///
/// let ground = [[[-900, 0, -900], [900, 0, -900], [0, 0, 900]]];
/// let mut storage = [0; 32];
/// let level = Collision::build(ground, &mut storage)?;
///
/// // Y points down, so this ball starts 100 units up, and falls.
/// let ball = level.slide(Vec3::new(0, -100, 0), 30, Vec3::new(10, 200, 0));
/// assert_eq!(ball.center, Vec3::new(10, -30, 0));
/// assert!(ball.floor.is_some());
/// # Ok::<(), clutch_core::model::ModelError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Collision<'a>(&'a [u32]);

impl<'a> Collision<'a> {
    /// The most triangles that it holds.
    pub const MOST_TRIANGLES: usize = build::MOST_TRIANGLES;

    /// Takes words that [`Self::build`] has written.
    #[doc(hidden)]
    pub const fn embedded(words: &'a [u32]) -> Self {
        Self(words)
    }

    /// Files `triangles` in `storage`, which takes at most [`Self::words_for`] that many.
    pub fn build(
        triangles: impl IntoIterator<Item = [[i16; 3]; 3]>,
        storage: &'a mut [u32],
    ) -> Result<Self, ModelError> {
        build::write(triangles.into_iter().filter_map(Triangle::new), storage).map(Self)
    }

    /// Enough words of storage for any `triangles`.
    pub const fn words_for(triangles: usize) -> usize {
        build::most_words(triangles)
    }

    /// Its data.
    pub const fn words(&self) -> &'a [u32] {
        self.0
    }

    /// The first surface straight beneath `point`, or at it.
    #[track_caller]
    pub fn floor_below(&self, point: Vec3) -> Option<Hit> {
        ray::straight_down(&Grid::new(self.0), in_range(point))
    }

    /// Cuts a disc about `floor` into up to 32 `rows` that follow each other towards `ahead`, and gives
    /// `take` the part of each that lies on the floor. `radius` is at most 2,000.
    #[doc(hidden)]
    pub fn slice_disc(
        &self,
        floor: Hit,
        radius: i32,
        ahead: Vec3,
        rows: usize,
        take: disc::RowReceiver,
    ) {
        disc::slice(&Grid::new(self.0), floor, radius, ahead, rows, take);
    }

    /// The first surface on the way from one point to another.
    #[track_caller]
    pub fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        ray::cast(&Grid::new(self.0), in_range(from), in_range(to))
    }

    /// Moves a sphere by `motion` as far as it can go, sliding along whatever it meets. It passes through
    /// nothing at any speed, and stands still on a slope of up to 50 degrees.
    ///
    /// `radius` is from 2 to 2,000. Each half radius of motion takes one more step to work out.
    #[track_caller]
    pub fn slide(&self, center: Vec3, radius: i32, motion: Vec3) -> Slide {
        assert!((2..=2000).contains(&radius), "a sphere's radius must be from 2 to 2,000");
        sphere::slide(&Grid::new(self.0), in_range(center), radius, in_range(motion))
    }
}

/// Within this range, a product of three lengths fits 64 bits.
#[inline]
#[track_caller]
fn in_range(point: Vec3) -> Vec3 {
    let Vec3 { x, y, z } = point;
    let furthest = x.unsigned_abs().max(y.unsigned_abs()).max(z.unsigned_abs());
    assert!(furthest <= 1 << 19, "a point is more than 524,288 units from the level's origin");
    point
}

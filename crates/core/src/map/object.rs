//! The types of a map's generated constants.

use core::ops::Index;

use super::format::Cell;
use crate::math::Angle;
use crate::position::Position;

/// An object from Tiled, or an entity from LDtk. Places are in pixels of its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Object<K> {
    /// Its class and properties, as a variant of the manifest's `map::Kind`.
    pub kind: K,
    /// The name that it has in Tiled, or nothing.
    pub name: &'static str,
    /// The top left corner of its box.
    pub at: (i32, i32),
    /// The width and height of its box.
    pub size: (i32, i32),
    /// How far the box is turned, clockwise about its centre.
    pub angle: Angle,
    /// What it is within the box.
    pub shape: Shape,
    /// The number of its layer.
    pub layer: usize,
    /// What a tile object shows, to be drawn at `at`. Any other has [`Cell::EMPTY`].
    pub cell: Cell,
    /// Which of its level's cells shows it.
    #[doc(hidden)]
    pub slot: u32,
}

/// The outline of an [`Object`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The whole box. Tile objects and entities have this.
    Rectangle,
    /// The ellipse that fills the box.
    Ellipse,
    /// The box's corner alone.
    Point,
    /// A closed outline through these pixels of the level.
    Polygon(&'static [(i32, i32)]),
    /// An open path through these pixels of the level.
    Polyline(&'static [(i32, i32)]),
    /// Words in the box, which the game may draw.
    Text(&'static str),
}

impl<K> Object<K> {
    /// The middle of its box.
    #[inline]
    pub const fn center(&self) -> (i32, i32) {
        (self.at.0 + self.size.0 / 2, self.at.1 + self.size.1 / 2)
    }

    /// Whether a pixel of the level is inside it. None is inside a point or a polyline.
    pub fn contains(&self, pixel: impl Position) -> bool {
        // In half pixels, both the pixel's centre and the box's are whole.
        let half_pixels = |pixel: i32, start: i32, length: i32| {
            2 * (pixel.clamp(-1 << 17, 1 << 17) - start) + 1 - length
        };
        let ((left, top), (width, height), pixel) = (self.at, self.size, pixel.pixels());
        let x = i64::from(half_pixels(pixel.0, left, width));
        let y = i64::from(half_pixels(pixel.1, top, height));
        let (sin, cos) = self.angle.sin_cos();
        let (sin, cos) = (i64::from(sin.raw()), i64::from(cos.raw()));
        let (x, y) = (((x * cos + y * sin) >> 12).abs(), ((y * cos - x * sin) >> 12).abs());
        let (width, height) = (i64::from(width), i64::from(height));
        x < width
            && y < height
            && match self.shape {
                Shape::Rectangle | Shape::Text(_) => true,
                Shape::Ellipse => {
                    (x * height).pow(2) + (y * width).pow(2) <= (width * height).pow(2)
                }
                Shape::Polygon(corners) => encloses(corners, pixel),
                Shape::Point | Shape::Polyline(_) => false,
            }
    }
}

/// Whether a line to the right from the centre of a pixel crosses the outline an odd number of times.
fn encloses(corners: &[(i32, i32)], (x, y): (i32, i32)) -> bool {
    let from_pixel =
        |&(cx, cy): &(i32, i32)| (i64::from(2 * (cx - x) - 1), i64::from(2 * (cy - y) - 1));
    let (starts, ends) =
        (corners.iter().map(from_pixel), corners.iter().cycle().skip(1).map(from_pixel));
    let crosses = |&((x0, y0), (x1, y1)): &((i64, i64), (i64, i64))| {
        (y0 < 0) != (y1 < 0) && (x0 * y1 > x1 * y0) == (y1 > y0)
    };
    starts.zip(ends).filter(crosses).count() % 2 == 1
}

/// The number, class and properties of the tile in each [`Cell`] of a map: `CAVE_TILES[cell]`.
#[derive(Clone, Copy, Debug)]
pub struct TileTable<T: 'static> {
    #[doc(hidden)]
    pub of_cell: &'static [u16],
    #[doc(hidden)]
    pub tiles: &'static [T],
}

impl<T> Index<Cell> for TileTable<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.tiles[usize::from(self.of_cell[usize::from(cell.0)])]
    }
}

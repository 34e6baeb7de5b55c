//! A level's map as it scrolls by. Places are in pixels of the screen.

use clutch::map::{Map, MapLevel};
use clutch::math::{Fixed, Vec2};
use clutch::{Frame, Time};

use crate::graphics::Graphics;
use crate::layout::{HEIGHT, WIDTH};
use crate::levels::Level;
use crate::map::Kind;
use crate::water;

/// The box of the submarine that rock stops, which is a little smaller than its picture.
const HULL: (i32, i32) = (24, 12);
const HALF_HULL: Vec2 = Vec2::int(HULL.0 / 2, HULL.1 / 2);

pub struct Cave<'a> {
    level: &'static Level,
    map: MapLevel<'a>,
    scroll: Fixed,
}

impl<'a> Cave<'a> {
    pub fn new(level: &'static Level, map: &Map<'a>) -> Self {
        Self { level, map: map.level(0), scroll: Fixed::ZERO }
    }

    /// How fast the rock moves across the screen, in pixels a second.
    pub fn current(&self) -> Vec2 {
        Vec2::int(-self.level.properties.speed, 0)
    }

    pub fn is_at_end(&self) -> bool {
        self.scroll == self.end()
    }

    /// Scrolls on, and returns by how many pixels. `enter` is given each object of the map that has
    /// just reached the right edge of the screen.
    pub fn update(&mut self, delta: Time, mut enter: impl FnMut(Kind, Vec2)) -> Fixed {
        let before = self.scroll;
        self.scroll = (before - self.current().x * delta.as_seconds()).min(self.end());
        let new_columns = before.floor() + WIDTH..self.scroll.floor() + WIDTH;
        for object in self.level.objects.iter().filter(|object| new_columns.contains(&object.at.0))
        {
            enter(object.kind, Vec2::from(object.center()) - self.camera());
        }
        self.scroll - before
    }

    pub fn is_solid(&self, at: Vec2) -> bool {
        self.map.is_solid(self.level.rock_layer, at + self.camera())
    }

    /// Moves a submarine whose middle is `at` by `step`, or until it meets rock.
    pub fn slide(&self, at: Vec2, step: Vec2) -> Vec2 {
        let to_corner = self.camera() - HALF_HULL;
        self.map.slide(self.level.rock_layer, at + to_corner, HULL, step).at - to_corner
    }

    /// The nearest place above or below `at` where a submarine fits.
    pub fn open_water_near(&self, at: Vec2) -> Vec2 {
        let fits = |&at: &Vec2| {
            let is_open = |x, y| !self.is_solid(at + Vec2::int(x * HULL.0 / 2, y * HULL.1 / 2));
            (-1..=1).all(|x| is_open(x, -1) && is_open(x, 1))
        };
        let places = (HULL.1..HEIGHT - HULL.1).step_by(8).map(|y| Vec2::new(at.x, Fixed::int(y)));
        places.filter(fits).min_by_key(|place| (place.y - at.y).abs()).unwrap_or(at)
    }

    pub fn draw(&self, frame: &mut Frame, art: &Graphics, clock: Time) {
        water::draw(frame, art, self.scroll.floor(), clock);
        frame.map(&self.map, self.camera());
    }

    fn camera(&self) -> Vec2 {
        Vec2::new(self.scroll, Fixed::ZERO)
    }

    fn end(&self) -> Fixed {
        Fixed::int(self.map.size().0 - WIDTH)
    }
}

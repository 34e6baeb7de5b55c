//! The scenery: water, bubbles, and rock that scrolls.

use clutch::math::{Angle, Fixed, Rng, Vec2};
use clutch::{Blend, Effect, Frame, Rgb, Sprite, Tile, TileLayer, Time};

use crate::assets;
use crate::graphics::Graphics;
use crate::levels::Level;
use crate::screen::{Engine, HEIGHT, WIDTH};

const COLUMNS: usize = 64;
const ROWS: usize = 15;
const TILE: u16 = 16;
/// The scroll starts again here, after a whole number of caves, so that it always fits a `Fixed`.
const LONGEST_SCROLL: Fixed = Fixed::int(256 * COLUMNS as i32 * TILE as i32);

// Places in tiles.png. An edge is flat, open to the left, open to the right, or open to both.
const ROCK: u16 = 0;
const FLOOR_EDGES: u16 = 1;
const CEILING_EDGES: u16 = 5;
const PLANTS: u16 = 9;

pub struct Cave {
    tiles: Sprite,
    cells: [Tile; COLUMNS * ROWS],
    speed: i32,
    scroll: Fixed,
}

impl Cave {
    /// Carves a level's cave, and gives the scenery its colours.
    pub fn new(level: &Level, art: &Graphics, palettes: &mut Engine) -> Self {
        palettes.set(art.water_colors, 0, level.water);
        palettes.set(art.water_colors, 1, Effect::pulse(5, Time::seconds(3)).on(10..16));
        palettes.set(art.rock_colors, 0, level.rock);

        let mut rng = Rng::new(level.number);
        let mut cells = [Tile::EMPTY; COLUMNS * ROWS];
        for edges in [FLOOR_EDGES, CEILING_EDGES] {
            let heights = heights(&mut rng, level.ruggedness);
            for (column, &height) in heights.iter().enumerate() {
                let mut put = |depth: usize, index| {
                    let row = if edges == FLOOR_EDGES { ROWS - 1 - depth } else { depth };
                    cells[row * COLUMNS + column] = Tile::new(index, 0);
                };
                let is_open = |step: usize| u16::from(heights[(column + step) % COLUMNS] < height);
                (0..height).for_each(|depth| put(depth, ROCK));
                put(height - 1, edges + is_open(COLUMNS - 1) + 2 * is_open(1));
                if edges == FLOOR_EDGES && rng.one_in(2) {
                    put(height, PLANTS + rng.below(3) as u16);
                }
            }
        }
        Self { tiles: *art.tiles, cells, speed: level.speed, scroll: Fixed::ZERO }
    }

    pub fn update(&mut self, delta: Time) {
        self.scroll = (self.scroll + delta.as_seconds() * self.speed) % LONGEST_SCROLL;
    }

    /// Whether there is rock at a point of the screen.
    pub fn is_solid(&self, at: Vec2) -> bool {
        self.rock().tile_at(((at.x + self.scroll).floor(), at.y.floor())).index() < PLANTS
    }

    fn rock(&self) -> TileLayer<'_> {
        TileLayer::new(&self.tiles, (TILE, TILE), &self.cells, COLUMNS).repeat(true, false)
    }

    pub fn draw(&self, frame: &mut Frame, art: &Graphics) {
        let scroll = self.scroll.floor();
        let backdrop = [Tile::new(0, 0)];
        let water =
            TileLayer::new(&art.water, (art.water.width(), art.water.height()), &backdrop, 1);
        frame.tiles(&water.repeat(true, false), (scroll / 4, 0), art.water_colors.clut());

        // The same seed each frame gives each bubble the same start and speed.
        let mut rng = Rng::new(0);
        let bubbles = (0..14).map(|_| {
            let rise = scroll * rng.range(4..12) / 16 + rng.range(0..HEIGHT);
            let x = rng.range(0..WIDTH) - scroll / 2 + (Angle::degrees(rise * 6).sin() * 3).round();
            let at = (x.rem_euclid(WIDTH + 8) - 8, HEIGHT - rise % HEIGHT);
            (at, art.bubble.clut().row(assets::BUBBLE_GHOST))
        });
        frame.sprites(&art.bubble.tint(Rgb::hex(0x505050)).blend(Blend::Add), bubbles);

        frame.tiles(&self.rock(), (scroll, 0), art.rock_colors.clut());
    }
}

/// A walk of one tile up or down at a time, which ends where it began, so that the map repeats.
fn heights(rng: &mut Rng, most: usize) -> [usize; COLUMNS] {
    let mut height: usize = 2;
    core::array::from_fn(|column| {
        if column % 2 == 1 {
            let limit = most.min(2 + (COLUMNS - 1 - column) / 2);
            height = height.saturating_add_signed(rng.range(-1..2) as isize).clamp(1, limit);
        }
        height
    })
}

//! The levels, and the tile map that each one's seed makes.

use clutch::math::Rng;
use clutch::palette::Effect;
use clutch::{Frame, Tile, TileLayer};

use crate::art::Art;

pub struct Level {
    pub name: &'static str,
    pub seed: u32,
    /// How fast it scrolls, in pixels a second.
    pub speed: i32,
    /// What turns the one set of tiles and water into this place.
    pub colors: Effect<'static>,
}

pub static LEVELS: [Level; 3] = [
    Level { name: "BLUE GROTTO", seed: 1, speed: 64, colors: Effect::hue(0) },
    Level { name: "KELP HOLLOW", seed: 2, speed: 76, colors: Effect::hue(-75) },
    Level { name: "EMBER VENTS", seed: 3, speed: 88, colors: Effect::hue(135) },
];

const TILE: i32 = 16;
const COLUMNS: usize = 112;
const ROWS: usize = 15;
/// A cave's length in pixels.
pub const LENGTH: i32 = COLUMNS as i32 * TILE;
/// The thickest that the floor or the ceiling gets, in tiles.
const THICKEST: usize = 4;

// Places in tiles.png. A floor or a ceiling is followed by its left, right and both corners.
const ROCK: u16 = 0;
const FLOOR: u16 = 1;
const CEILING: u16 = 5;
const PLANTS: [u16; 3] = [9, 10, 11];

pub struct Cave {
    cells: [[Tile; COLUMNS]; ROWS],
}

impl Cave {
    pub fn new(level: &Level) -> Self {
        let mut rng = Rng::new(level.seed);
        let mut cells = [[Tile::EMPTY; COLUMNS]; ROWS];
        for edge in [CEILING, FLOOR] {
            let row = |depth| if edge == FLOOR { ROWS - 1 - depth } else { depth };
            let profile = profile(&mut rng);
            for (column, &thickness) in profile.iter().enumerate() {
                let drops = |step| u16::from(profile[(column + step) % COLUMNS] < thickness);
                let corners = drops(COLUMNS - 1) + 2 * drops(1);
                (0..thickness).for_each(|depth| cells[row(depth)][column] = Tile::new(ROCK, 0));
                cells[row(thickness - 1)][column] = Tile::new(edge + corners, 0);
                if edge == FLOOR && corners == 0 && !rng.one_in(3) {
                    let look = rng.below(6) as u16;
                    cells[row(thickness)][column] = Tile::new(*rng.pick(&PLANTS), look);
                }
            }
        }
        Self { cells }
    }

    /// Whether there is rock at a pixel of the cave.
    pub fn is_solid(&self, (x, y): (i32, i32)) -> bool {
        let row = self.cells.get(y.div_euclid(TILE) as usize);
        row.is_none_or(|row| row[(x.rem_euclid(LENGTH) / TILE) as usize].index() < PLANTS[0])
    }

    pub fn draw(&self, frame: &mut Frame, art: &Art, scroll: i32) {
        let width = i32::from(art.water.width());
        for x in (-(scroll / 3 % width)..320).step_by(width as usize) {
            frame.sprite(&art.water, (x, 0), art.water.clut());
        }
        let tile = (TILE as u16, TILE as u16);
        let layer = TileLayer::new(&art.tiles, tile, self.cells.as_flattened(), COLUMNS);
        frame.tiles(&layer.repeat(true, false), (scroll, 0), art.tiles.clut());
    }
}

/// A thickness for each column, from 2 to [`THICKEST`], that changes by a tile at most.
fn profile(rng: &mut Rng) -> [usize; COLUMNS] {
    let mut thickness = 2;
    core::array::from_fn(|column| {
        if column % 2 == 0 {
            // It thins at the end, to meet the start.
            let most = THICKEST.min(1 + (COLUMNS - column) / 2);
            thickness = (thickness + rng.below(3) as usize - 1).clamp(2, most);
        }
        thickness
    })
}

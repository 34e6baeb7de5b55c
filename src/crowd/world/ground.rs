//! Where a person may stand: on the floor, and clear of walls and of everyone else.

use clutch::math::Fixed;

/// The floor reaches this far from its centre, across and away. A metre is 256 units.
pub const FLOOR: Spot = Spot { x: 9 * 256, z: 7 * 256 };
/// The fountain, in the middle of the floor, reaches this far.
const FOUNTAIN: i32 = 256;
/// Each person keeps a square of this side to themselves.
pub const ROOM: i32 = 128;
/// Swinging arms and legs stay this far from walls.
const CLEARANCE: i32 = 96;

// Cells are as large as a person's room, so none holds two. A border spares the edge cases.
const COLUMNS: usize = (2 * FLOOR.x / ROOM) as usize + 2;
const ROWS: usize = (2 * FLOOR.z / ROOM) as usize + 2;
const NOBODY: u8 = 0;

/// A point on the ground, in model units from the fountain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    /// Rightwards.
    pub x: i32,
    /// Toward the houses.
    pub z: i32,
}

impl Spot {
    #[inline(always)]
    pub(super) fn at([x, z]: [Fixed; 2]) -> Self {
        Self { x: x.floor(), z: z.floor() }
    }
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// A house, a garden wall or the fountain is in the way.
    Wall,
    /// The floor ends at the canal.
    Edge,
    /// The person with this index is in the way.
    Person(u8),
}

/// Who stands where. A check reads nine cells, however many people there are.
#[derive(Clone)]
pub(super) struct Ground {
    /// A person's index plus one, or [`NOBODY`].
    cells: [u8; COLUMNS * ROWS],
    /// By the number in a cell.
    spots: [Spot; 256],
}

impl Ground {
    pub const fn new() -> Self {
        Self { cells: [NOBODY; COLUMNS * ROWS], spots: [Spot { x: 0, z: 0 }; 256] }
    }

    /// Whether someone who is not on the ground could stand at `spot`.
    #[inline(always)]
    pub fn check(&self, spot: Spot) -> Result<(), Refusal> {
        let within = |value: i32, reach: i32| (value + reach) as u32 <= 2 * reach as u32;
        if !within(spot.x, FLOOR.x - CLEARANCE) || !within(spot.z, FLOOR.z - CLEARANCE) {
            return Err(if spot.z < CLEARANCE - FLOOR.z { Refusal::Edge } else { Refusal::Wall });
        }
        if within(spot.x, FOUNTAIN + CLEARANCE) && within(spot.z, FOUNTAIN + CLEARANCE) {
            return Err(Refusal::Wall);
        }
        let near = &self.cells[cell(spot) - COLUMNS - 1..][..2 * COLUMNS + 3];
        for row in [0, COLUMNS, 2 * COLUMNS] {
            for &number in &near[row..row + 3] {
                let other = &self.spots[usize::from(number)];
                if number != NOBODY
                    && within(other.x - spot.x, ROOM - 1)
                    && within(other.z - spot.z, ROOM - 1)
                {
                    return Err(Refusal::Person(number - 1));
                }
            }
        }
        Ok(())
    }

    /// Whichever part of a refused move is allowed, so that the player slides along what they meet.
    #[inline(never)]
    pub fn slide(&self, from: [Fixed; 2], to: [Fixed; 2]) -> [Fixed; 2] {
        let parts = [[to[0], from[1]], [from[0], to[1]]];
        parts.into_iter().find(|&part| self.check(Spot::at(part)).is_ok()).unwrap_or(from)
    }

    /// Stands a person at a spot that [`Self::check`] has passed.
    #[inline(always)]
    pub fn put(&mut self, person: u8, spot: Spot) {
        self.cells[cell(spot)] = person + 1;
        self.spots[usize::from(person + 1)] = spot;
    }

    /// Takes away whoever stands at `spot`.
    #[inline(always)]
    pub fn lift(&mut self, spot: Spot) {
        self.cells[cell(spot)] = NOBODY;
    }
}

#[inline(always)]
fn cell(spot: Spot) -> usize {
    let step = |value: i32, reach: i32| (value + reach + ROOM) as usize / ROOM as usize;
    step(spot.z, FLOOR.z) * COLUMNS + step(spot.x, FLOOR.x)
}

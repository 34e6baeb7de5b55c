//! The tables that say what each value of a cell shows.

use std::collections::BTreeMap;

use clutch_core::halves::pack;
use clutch_core::map::format::{Look, Stamp, MAX_CLOCKS};
use clutch_core::packet::command::BLENDED;
use clutch_core::point::Point;
use clutch_core::time::Time;

use super::cells::Kind;
use super::pieces::{Pieces, Placed};
use super::sheets::Spot;
use crate::map::bitmap::Pair;
use crate::map::document::check_count;
use crate::map::set::Set;
use crate::Result;

/// The pieces, and where they went.
pub struct Art<'a> {
    pub pieces: &'a Pieces,
    /// That of each pattern.
    pub spots: &'a [Spot],
    /// What each piece's CLUT adds to the id of the first.
    pub ids: &'a [u16],
}

#[derive(Default)]
pub struct Looks {
    pub tile_size: Pair,
    pub looks: Vec<Look>,
    pub stamps: Vec<Stamp>,
    pub clocks: Vec<[u32; 2]>,
    pub ends: Vec<u32>,
}

impl Looks {
    /// `uses` says how many cells are of each kind.
    pub fn new(kinds: &Set<Kind>, uses: &[usize], art: &Art) -> Result<Self> {
        let mut sizes = BTreeMap::new();
        for (kind, uses) in kinds.iter().zip(uses) {
            if let Some(piece) = kind.frames.first().and_then(|(_, placed)| lone_tile(placed, art))
            {
                *sizes.entry(art.pieces.size(piece)).or_insert(0) += uses;
            }
        }
        let tile_size =
            sizes.into_iter().max_by_key(|&(_, uses)| uses).map_or([0; 2], |(size, _)| size);
        let mut all = Self { tile_size, ..Self::default() };
        let (mut frames, mut clocks) = (Vec::new(), Set::default());
        for kind in kinds.iter() {
            let look = match &kind.frames[..] {
                [] => all.look(&[], art),
                [(_, placed)] => all.look(placed, art),
                several => {
                    let (clock, first) = (clocks.add(ends_of(several)), kinds.len() + frames.len());
                    frames.extend(several.iter().map(|(_, placed)| all.look(placed, art)));
                    Look { kind: Look::ANIMATED | (clock as u32) << 8, value: first as u32 }
                }
            };
            all.looks.push(look);
        }
        all.looks.extend(frames);
        check_count(clocks.len(), MAX_CLOCKS, "animations that differ in their durations")?;
        for ends in clocks.iter() {
            all.clocks.push([all.ends.len(), all.ends.len() + ends.len()].map(|at| at as u32));
            all.ends.extend(ends);
        }
        Ok(all)
    }

    fn look(&mut self, placed: &[Placed], art: &Art) -> Look {
        let stamp = |&Placed { piece, offset: [x, y] }: &Placed| {
            let (own, [width, height]) = (art.pieces.get(piece), art.pieces.size(piece));
            let Spot { sheet, at: [u, v] } = art.spots[own.pattern];
            let paint = if own.is_blended { BLENDED } else { 0 };
            Stamp {
                offset: Point::wrapping(x, y).raw(),
                shape: pack(width, height) | paint | (sheet as u32) << Stamp::SHEET_SHIFT,
                texel: pack(v << 8 | u, art.ids[piece].into()),
            }
        };
        if lone_tile(placed, art).is_some_and(|piece| art.pieces.size(piece) == self.tile_size) {
            let Stamp { shape, texel, .. } = stamp(&placed[0]);
            return Look { kind: shape >> Stamp::SHEET_SHIFT, value: texel };
        }
        let look = Look {
            kind: Look::STAMPS | (placed.len() as u32) << 8,
            value: self.stamps.len() as u32,
        };
        self.stamps.extend(placed.iter().map(stamp));
        look
    }
}

/// The one solid piece at the cell's corner, if that is all there is.
fn lone_tile(placed: &[Placed], art: &Art) -> Option<usize> {
    match *placed {
        [Placed { piece, offset: [0, 0] }] if !art.pieces.get(piece).is_blended => Some(piece),
        _ => None,
    }
}

/// The tick at which each frame ends. One of no duration lasts as long as ticks can be counted.
fn ends_of(frames: &[(u32, Vec<Placed>)]) -> Vec<u32> {
    let mut end = 0_u32;
    let advance = |&(millis, _): &(u32, _)| {
        let ticks = u32::try_from(Time::millis(millis).all_ticks()).ok().filter(|&ticks| ticks > 0);
        end = end.saturating_add(ticks.unwrap_or(u32::MAX));
        end
    };
    frames.iter().map(advance).collect()
}

//! Compresses as much as fits a sector, in the form that `clutch_core::level::lz` expands.

use clutch_core::level::lz::{copy, FARTHEST, GROUP, LENGTHS};

/// The earlier places that are tried for each copy, which keeps the time linear.
const TRIES: usize = 32;
const HASH_BITS: u32 = 12;

/// Compresses the start of `cells` into at most `room` cells. It returns those, and how many they
/// stand for.
pub fn compress(cells: &[u16], room: usize) -> (Vec<u16>, usize) {
    let earlier = earlier_places(cells);
    let (mut packed, mut done) = (Vec::new(), 0);
    while done < cells.len() && packed.len() + 1 < room {
        let flags = packed.len();
        packed.push(0);
        for flag in 0..GROUP.min(room - packed.len()) {
            let Some(&cell) = cells.get(done) else { break };
            let (item, length) = longest_copy(cells, &earlier, done).unwrap_or((cell, 1));
            packed[flags] |= u16::from(length > 1) << flag;
            packed.push(item);
            done += length;
        }
    }
    (packed, done)
}

/// For each place, the last one before it whose two cells have the same hash.
fn earlier_places(cells: &[u16]) -> Vec<Option<usize>> {
    let mut last = vec![None; 1 << HASH_BITS];
    let link = |(at, pair): (usize, &[u16])| {
        let hash = (u32::from(pair[0]) << 16 | u32::from(pair[1])).wrapping_mul(0x9E37_79B1);
        last[(hash >> (32 - HASH_BITS)) as usize].replace(at)
    };
    cells.windows(2).enumerate().map(link).chain([None]).collect()
}

fn longest_copy(cells: &[u16], earlier: &[Option<usize>], at: usize) -> Option<(u16, usize)> {
    let wanted = &cells[at..cells.len().min(at + LENGTHS.end())];
    let places = std::iter::successors(earlier[at], |&place| earlier[place]);
    let (mut distance, mut longest) = (0, 0);
    for place in places.take(TRIES).take_while(|place| at - place <= FARTHEST) {
        let length = wanted.iter().zip(&cells[place..]).take_while(|(a, b)| a == b).count();
        if length > longest {
            (distance, longest) = (at - place, length);
        }
        if longest == wanted.len() {
            break;
        }
    }
    LENGTHS.contains(&longest).then(|| (copy(distance, longest), longest))
}

#[cfg(test)]
mod tests {
    use clutch_core::level::lz::expand;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(64) })]

        #[test]
        fn it_expands_to_the_start_of_the_cells_and_uses_its_room(
            runs in prop::collection::vec((0..6_u16, 1..24_usize), 0..500),
            room in 2..1100_usize,
        ) {
            let cells: Vec<_> = runs.iter().flat_map(|&(cell, length)| vec![cell; length]).collect();
            let (packed, length) = compress(&cells, room);
            prop_assert!(packed.len() <= room && (length == cells.len() || packed.len() + 1 >= room));
            let mut expanded = vec![9; length];
            prop_assert_eq!(expand(&packed, &mut expanded), Some(()));
            prop_assert_eq!(expanded, &cells[..length]);
        }
    }
}

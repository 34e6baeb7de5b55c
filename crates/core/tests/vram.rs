//! The VRAM allocator, against a list of rectangles and a search of every position.

use clutch_core::art::Depth;
use clutch_core::clut::Clut;
use clutch_core::layout;
use clutch_core::rect::Rect;
use clutch_core::vram::{Vram, VramError};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
enum Step {
    Texture(u16, u16, Depth),
    Clut(Depth, u16),
    Reserve(Rect),
    Free(usize),
}

fn step() -> impl Strategy<Value = Step> {
    let indexed = || prop_oneof![Just(Depth::Four), Just(Depth::Eight)];
    let depth = prop_oneof![indexed(), Just(Depth::Sixteen)];
    let rect = (0..1000u16, 0..500u16, 1..300u16, 1..200u16);
    prop_oneof![
        4 => (1..=256u16, 1..=256u16, depth).prop_map(|(w, h, depth)| Step::Texture(w, h, depth)),
        2 => (indexed(), 0..90u16).prop_map(|(depth, rows)| Step::Clut(depth, rows)),
        1 => rect.prop_map(|(x, y, w, h)| Step::Reserve(Rect::new(x, y, w, h))),
        1 => any::<usize>().prop_map(Step::Free),
    ]
}

fn fits(held: &[Rect], rect: Rect) -> bool {
    let left = rect.x / 4 * 4;
    let units = Rect { x: left, width: (rect.x + rect.width).next_multiple_of(4) - left, ..rect };
    rect.is_valid() && held.iter().all(|other| !other.overlaps(units))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(12) })]

    #[test]
    fn it_takes_the_first_legal_place_or_there_is_none(steps in prop::collection::vec(step(), 50)) {
        let (mut vram, mut held) = (Vram::new(), Vec::new());
        for step in steps {
            let (got, expected) = match step {
                Step::Texture(width, height, depth) => {
                    let per_cell = 16 / depth.bits();
                    let rows = (0..512).filter(|y| y % 256 + height <= 256);
                    let columns = (0..1024).step_by(4).filter(|x| x % 64 * per_cell + width <= 256);
                    let rect = |x, y| Rect::new(x, y, width.div_ceil(per_cell), height);
                    let mut places = rows.flat_map(|y| columns.clone().map(move |x| rect(x, y)));
                    (vram.allocate_texture(width, height, depth), places.find(|&r| fits(&held, r)))
                }
                Step::Clut(depth, spare) => {
                    let rect = |x: u16, y| Rect::new(16 * x, y, 1 << depth.bits(), spare + 1);
                    let mut places = (0..512).rev().flat_map(|y| (0..64).map(move |x| rect(x, y)));
                    let got = vram.allocate_clut(depth, spare).map(Clut::family_rect);
                    (got, places.find(|&r| fits(&held, r)))
                }
                Step::Reserve(rect) => {
                    (vram.reserve(rect).map(|()| rect), Some(rect).filter(|&r| fits(&held, r)))
                }
                Step::Free(_) if held.is_empty() => continue,
                Step::Free(index) => {
                    vram.free(held.swap_remove(index % held.len()));
                    continue;
                }
            };
            prop_assert_eq!(got.ok(), expected);
            held.extend(expected);
        }
        held.into_iter().for_each(|rect| vram.free(rect));
        prop_assert_eq!(vram.used_bytes(), 0);
    }
}

#[test]
fn sixty_four_small_cluts_share_six_rows_clear_of_the_screen() {
    let mut vram = Vram::new();
    layout::reserve(&mut vram, 320);
    assert_eq!(vram.used_bytes(), 2 * (2 * 320 * 240 + 64 * 11));
    for column in 0..64 {
        assert_eq!(vram.allocate_clut(Depth::Four, 5).map(Clut::id), Ok(506 << 6 | column));
    }
}

#[test]
fn what_cannot_be_had_says_why() {
    let mut vram = Vram::new();
    assert_eq!(vram.allocate(640, 480), Ok(Rect::new(0, 0, 640, 480)));
    let before = vram.clone();
    assert_eq!(vram.allocate(400, 33), Err(VramError::Full));
    assert_eq!(vram.allocate(u16::MAX, u16::MAX), Err(VramError::Full));
    assert_eq!(vram.allocate(0, 1), Err(VramError::BadRect));
    assert_eq!(vram.allocate_texture(257, 1, Depth::Four), Err(VramError::BadTextureSize));
    assert_eq!(vram.allocate_clut(Depth::Sixteen, 5), Err(VramError::NoClut));
    assert_eq!(vram.allocate_clut(Depth::Four, u16::MAX), Err(VramError::Full));
    assert_eq!(vram.reserve(Rect::new(639, 479, 2, 2)), Err(VramError::Occupied));
    assert_eq!(vram.reserve(Rect::new(1023, 0, 2, 1)), Err(VramError::BadRect));
    assert!(vram == before);
}

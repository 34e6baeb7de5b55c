//! Art from a manifest and TIM files, as the emulator draws it.
//!
//! The expected pixels come from the rules at the top of `fixtures/art.toml`.

mod pictures;

use emulated_tests::{machine, run, Picture};

type Channels = [u16; 3];

fn entry(index: usize) -> Channels {
    [index % 32, index / 8, 31 - index % 32].map(|value| value as u16)
}

/// Checks an image drawn at `at`, given the colour for each `x + 3y`.
#[track_caller]
fn check(screen: &Picture, at: [usize; 2], size: [usize; 2], color: impl Fn(usize) -> Channels) {
    for (x, y) in (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y))) {
        let [red, green, blue] = color(x + 3 * y);
        let shown = screen.word(at[0] + x, at[1] + y);
        assert_eq!(shown, red | green << 5 | blue << 10, "pixel ({x}, {y}) of the image at {at:?}");
    }
    assert_eq!(screen.word(at[0] + size[0], at[1]), 0, "padding shows beside {at:?}");
}

#[test]
fn everything_that_a_manifest_yields_is_drawn_exactly() {
    let mut session = run("art-programs", "manifest");
    assert!(session.text().contains("walk has 2 textures"), "equal frames share a texture");
    let screen = session.snapshot().unwrap().picture();
    for y in [0, 10] {
        let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        for (row, order) in orders.into_iter().enumerate() {
            check(&screen, [16 * row, y], [13, 7], |n| order.map(|from| entry(n % 5)[from]));
        }
        check(&screen, [96, y], [13, 7], |n| entry(n % 5).map(|value| 31 - value));
    }
    check(&screen, [0, 20], [300, 20], |n| entry(n % 200));
    check(&screen, [0, 40], [300, 20], |n| [2, 1, 0].map(|from| entry(199 - n % 200)[from]));
    check(&screen, [0, 60], [300, 20], |n| entry(199 - n % 200));
    check(&screen, [0, 80], [13, 7], |n| entry(n % 5));
    check(&screen, [0, 90], [100, 10], |n| entry((n + 100 + 3 * 10) % 200));
    check(&screen, [0, 100], [13, 7], |n| entry(n % 5));
    for (x, index) in [(0, 1), (10, 2), (20, 1), (30, 2)] {
        check(&screen, [x, 110], [8, 8], |_| entry(index));
        check(&screen, [x, 120], [8, 8], |_| entry(index));
    }
    check(&screen, [0, 130], [13, 7], |n| entry(n % 2));
    check(&screen, [0, 140], [13, 7], |n| entry(n % 4));
}

#[test]
fn tim_files_are_drawn_exactly() {
    let mut session = run("art-programs", "files");
    let screen = session.snapshot().unwrap().picture();
    check(&screen, [0, 0], [12, 7], |n| entry(n % 5));
    check(&screen, [0, 10], [12, 7], |n| entry(4 - n % 5));
    check(&screen, [0, 20], [300, 4], |n| entry(n % 200));
}

#[test]
fn art_takes_its_packed_place_and_failed_loads_leak_nothing() {
    run("art-programs", "placement");
}

#[test]
fn a_stale_handle_never_writes_and_the_order_of_calls_does_not_matter() {
    let mut session = machine("art-programs", "handles").junk().start().unwrap();
    session.finish().unwrap();
    assert!(session.text().contains("10 cases passed"));
}

#[test]
fn nothing_is_loaded_into_the_cells_that_a_manifest_reserves() {
    machine("art-programs", "reserving").junk().start().unwrap().finish().unwrap();
}

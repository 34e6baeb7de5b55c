//! Uses handles after their VRAM has passed to another, and makes calls in every order.

#![no_std]
#![no_main]

mod order;
mod stale;

use clutch::{Art, Clut, Color, Console, Depth, Error, Gpu};

clutch::entry!(main);

type Row = [Color; 16];

const OLD: Row = colors([3, 20, 9]);
const NEW: Row = colors([14, 1, 16]);

/// Entry `n` is `n` steps above `first` in red, and has its green and blue.
const fn colors([red, green, blue]: [u8; 3]) -> Row {
    let (mut row, mut entry) = ([Color(0); 16], 0);
    while entry < 16 {
        row[entry] = Color::new(red + entry as u8, green, blue);
        entry += 1;
    }
    row
}

const fn art(colors: &[Color]) -> Art {
    Art::new((4, 1), Depth::Four, &[0x3210], colors)
}

fn inverted(row: Row) -> Row {
    row.map(|color| Color(color.0 ^ 0x7FFF))
}

/// Checks that each row of `clut` holds what `expected` gives for its number.
#[track_caller]
fn assert_rows(gpu: &mut Gpu, clut: Clut, expected: impl Fn(usize) -> Row) {
    for number in 0..=clut.spare_rows() {
        let mut row = [Color(0); 16];
        assert!(gpu.store_image(clut.row(number).rect(), &mut row).is_ok());
        assert!(row == expected(number.into()), "row {number} is wrong");
    }
}

type Case = fn(&mut Console) -> Result<(), Error>;

fn main() -> Result<(), Error> {
    let console = &mut Console::take();
    let cases: [Case; 10] = [
        order::spare_rows_show_the_original,
        order::permuting_gives_the_same_looks_at_any_time,
        order::a_family_is_kept_when_written_after_add,
        order::either_call_undoes_either_kind,
        stale::a_freed_palette_leaves_the_engine,
        stale::a_freed_clut_is_refused,
        stale::a_freed_model_is_refused,
        stale::a_place_can_change_hands_often,
        stale::the_count_of_cluts_has_a_named_limit,
        stale::a_guest_is_as_safe,
    ];
    let before = console.vram().used_bytes();
    for (number, case) in cases.into_iter().enumerate() {
        case(console)?;
        assert!(console.vram().used_bytes() == before, "case {number} leaks");
    }
    clutch::println!("{} cases passed", cases.len());
    Ok(())
}

//! Many CLUTs behind one handle.

use clutch_core::art::{Depth, Home};
use clutch_core::color::Color;
use clutch_core::math::Fixed;
use clutch_core::order::Order;
use clutch_core::palette::{random, Effect, Family, Palette, PaletteError, Palettes, Tween};
use clutch_core::time::Time;
use clutch_core::vram::{ClutGrid, Cluts, Machine};

use crate::mock::{Mock, Vram};

type Engine = Palettes<'static, 2, 32_768>;

fn original(number: u16) -> Vec<Color> {
    random::<16>(number.into()).to_vec()
}

fn load(vram: &mut Vram, count: usize, spare_rows: u16) -> Cluts {
    let cluts = Cluts::allocate(vram, Depth::Four, count, spare_rows, Home::ANYWHERE).unwrap();
    for (number, clut) in (0..).zip(cluts.palettes()) {
        Mock::default().set_row(clut, &original(number));
        Mock::fill_spare_rows(clut);
    }
    cluts
}

/// Checks that `row` of each palette is what `change` makes of its original.
fn check(cluts: &Cluts, row: u16, change: impl Fn(u16, &mut [Color])) {
    for (number, clut) in (0..).zip(cluts.palettes()) {
        let mut expected = original(number);
        change(number, &mut expected);
        assert_eq!(Mock::default().row(clut.row(row)), expected, "palette {number}, row {row}");
    }
}

#[test]
fn palettes_fold_into_columns_only_past_the_height_of_vram() {
    let size = |count, spare_rows| ClutGrid::new(Depth::Four, count, spare_rows).size();
    assert_eq!([size(1, 5), size(512, 0), size(85, 5)], [(16, 6), (16, 512), (16, 510)]);
    assert_eq!([size(513, 0), size(300, 5), size(2, 300)], [(64, 129), (128, 228), (32, 301)]);
    for (count, spare_rows) in [(1, 512), (40_000, 0), (usize::MAX, u16::MAX)] {
        assert!(Cluts::allocate(&mut Vram::new(), Depth::Four, count, spare_rows, Home::ANYWHERE)
            .is_err());
    }
}

#[test]
fn one_effect_reaches_every_clut_in_one_write() {
    const NIGHT: Effect = Effect::multiply(50, 60, 100);
    const TURN: Effect = Effect::cycle(1..9, Tween::STILL).amount(Fixed::HALF);
    const FOG: Family = Family::ramp(&[Effect::fade(Color::WHITE)], 2);
    for (count, spare_rows) in [(40, 2), (301, 3)] {
        let (mut gpu, mut vram, mut palettes) = (Mock::default(), Vram::new(), Engine::new());
        let cluts = load(&mut vram, count, spare_rows);
        let all = palettes.add_all(&mut gpu, &cluts).unwrap();
        assert_eq!(all.clut(), cluts.clut());
        assert_eq!(palettes.add(&mut gpu, cluts.palette(7)), Err(PaletteError::AlreadyAdded));
        palettes.set(all, 0, TURN);
        palettes.set_family(all, FOG).unwrap();
        palettes.set(Palette::ALL, 0, NIGHT);
        assert_eq!(gpu.frame(&mut palettes), [cluts.rect()]);
        for row in 0..=spare_rows {
            check(&cluts, row, |_, colors| {
                TURN.apply(colors);
                FOG.apply(row.into(), Time::ZERO, colors);
                NIGHT.apply(colors);
            });
        }
        palettes.remove(&mut gpu, all);
        check(&cluts, 0, |_, _| ());
    }
}

#[test]
fn colours_are_counted_through_all_the_cluts() {
    let (mut gpu, mut vram, mut palettes) = (Mock::default(), Vram::new(), Engine::new());
    let cluts = load(&mut vram, 300, 1);
    let all = palettes.add_all(&mut gpu, &cluts).unwrap();
    let changed = 16 * 3 + 14..16 * 5 + 2;
    palettes.set_colors(all, changed.start, &[Color::WHITE; 20]).unwrap();
    assert_eq!(palettes.set_colors(all, 4799, &[Color::WHITE; 2]), Err(PaletteError::TooLong));
    gpu.frame(&mut palettes);
    for row in [0, 1] {
        check(&cluts, row, |number, colors| {
            let entries = (16 * usize::from(number)..).zip(colors);
            entries.filter(|(at, _)| changed.contains(at)).for_each(|(_, it)| *it = Color::WHITE);
        });
    }
}

#[test]
fn the_engine_follows_what_others_do_to_any_of_them() {
    let (mut gpu, mut vram, mut palettes) = (Mock::default(), Vram::new(), Engine::new());
    let cluts = load(&mut vram, 100, 5);
    let all = palettes.add_all(&mut gpu, &cluts).unwrap();
    gpu.frame(&mut palettes);
    Family::ORDERS.write(&mut gpu, cluts.palette(55)).unwrap();
    palettes.set(all, 0, Effect::invert());
    gpu.frame(&mut palettes);
    check(&cluts, 5, |number, colors| {
        Effect::permute(if number == 55 { Order::Bgr } else { Order::Rgb }).apply(colors);
        Effect::invert().apply(colors);
    });

    palettes.clear(all, 0);
    vram.free(cluts.palette(99).rect());
    assert_eq!(gpu.frame(&mut palettes), []);
}

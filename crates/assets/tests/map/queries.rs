//! Asking a level what is where.

use clutch_core::map::{Cell, Object, Shape};
use clutch_core::math::{Angle, Fixed, Rng, Vec2};
use test_support::map::sampler;

use crate::{layer, open, Folder};

#[test]
fn a_box_stops_where_one_that_creeps_a_pixel_at_a_time_does() {
    let (folder, mut rng) = (Folder::new(), Rng::new(4));
    let cells = Vec::from_iter((0..144).map(|_| [0, 0, 0, 0, 0, 1, 2][rng.below(7) as usize]));
    let body = layer(12, &cells).replace("name=", "offsetx=\"5\" offsety=\"-3\" name=");
    let solid = "<tile id=\"0\"><properties><property name=\"Solid\" type=\"bool\" value=\"true\"/></properties></tile>";
    let map = open(&folder.map((12, 12), solid, &body));
    let level = map.level(0);
    let is_solid = |x: i32, y: i32| {
        let (column, row) = ((x - 5).div_euclid(16), (y + 3).div_euclid(16));
        (0..12).contains(&column)
            && (0..12).contains(&row)
            && cells[(row * 12 + column) as usize] == 1
    };
    let (mut tried, mut hits) = (0, [0; 3]);
    while tried < 1500 {
        let (size, start) =
            ((rng.range(1..30), rng.range(1..30)), [rng.range(-30..220), rng.range(-30..220)]);
        let is_stuck = |[x, y]: [i32; 2]| {
            (0..size.0 * size.1).any(|at| is_solid(x + at % size.0, y + at / size.0))
        };
        assert_eq!(level.is_solid(0, (start[0], start[1])), is_solid(start[0], start[1]));
        if is_stuck(start) {
            continue;
        }
        let (step, mut at, mut hit) = ([rng.range(-70..70), rng.range(-70..70)], start, [false; 2]);
        for way in 0..2 {
            for _ in 0..step[way].abs() {
                let mut next = at;
                next[way] += step[way].signum();
                hit[way] |= is_stuck(next);
                at = if hit[way] { at } else { next };
            }
        }
        let slide =
            level.slide(0, Vec2::int(start[0], start[1]), size, Vec2::int(step[0], step[1]));
        let flags = [slide.hit_wall, slide.hit_ceiling, slide.hit_floor];
        assert_eq!(
            (slide.at, flags),
            (Vec2::int(at[0], at[1]), [hit[0], hit[1] && step[1] < 0, hit[1] && step[1] > 0])
        );
        (0..3).for_each(|it| hits[it] += u32::from(flags[it]));
        tried += 1;
    }
    assert!(hits.iter().all(|&count| count > 50), "{hits:?}");
}

#[test]
fn an_int_grid_says_what_is_solid_whatever_its_tiles_and_a_box_lands_by_fractions() {
    let folder = Folder::new();
    let map = open(&sampler::ldtk(folder.0.path()));
    let (level, walls) = (map.level(1), 1);
    for (x, y) in (0..60 * 40).map(|at| (at % 60, at / 60)) {
        assert_eq!(level.is_solid(walls, (8 * x + 7, 8 * y)), y == 30 || (x == 10 && y < 30));
    }
    let fall = |y, step| {
        level.slide(walls, Vec2::new(Fixed::HALF, y), (8, 8), Vec2::new(Fixed::ZERO, step))
    };
    assert!(!fall(Fixed::ratio(463, 2), Fixed::HALF).hit_floor);
    let landed = fall(Fixed::int(232), Fixed::from_raw(1));
    assert_eq!((landed.hit_floor, landed.at), (true, Vec2::new(Fixed::HALF, Fixed::int(232))));
    let run = |blocks| {
        level.slide_by(walls, Vec2::int(0, 99), (8, 8), Vec2::int(900, 0), |_| blocks).at.x
    };
    assert!(run(true) <= Fixed::int(72) && run(false) == Fixed::int(900));
}

#[test]
fn a_copy_of_a_level_takes_changes_and_leaves_the_map_as_it_was() {
    let folder = Folder::new();
    let objects = "<objectgroup><object gid=\"3\" x=\"0\" y=\"16\"/><object gid=\"4\" x=\"8\" y=\"17\"/></objectgroup>";
    let map = open(&folder.map((2, 1), "", &(layer(2, &[2, 0]) + objects)));
    let mut level = map.level(0).editable([Cell::EMPTY; 4]);
    let wall = level.cell(0, (15, 15));
    assert_eq!(level.set_cell(0, (16, 0), wall), Some(Cell::EMPTY));
    assert_eq!(level.set_cell(0, (32, 0), wall), None);
    assert!(level.is_solid(0, (31, 0)) && !map.level(0).is_solid(0, (31, 0)));
    assert_eq!(level.cell(0, (i32::MIN, i32::MAX)), Cell::EMPTY);

    let (back, front) = (level.cell(1, (7, 8)), level.cell(1, (8, 8)));
    assert!(back != front && level.set_cell(1, (8, 8), Cell::EMPTY) == Some(front));
    assert_eq!([level.cell(1, (8, 8)), level.cell(1, (16, 8))], [back, Cell::EMPTY]);
    assert_eq!(
        [level.camera_on((20, 0), (10, 20)), level.camera_on((99, 0), (10, 16))],
        [(15, -2), (22, 0)]
    );
}

#[test]
fn an_object_contains_the_pixels_of_its_shape() {
    let object = |shape, degrees| {
        let (angle, cell) = (Angle::degrees(degrees), Cell::EMPTY);
        Object {
            kind: (),
            name: "",
            at: (10, 20),
            size: (40, 20),
            angle,
            shape,
            layer: 0,
            cell,
            slot: 0,
        }
    };
    let inside = |object: Object<()>| {
        Vec::from_iter((0..6400).map(|at| (at % 80, at / 80)).filter(|&at| object.contains(at)))
    };
    let ends = |pixels: Vec<(i32, i32)>| (pixels.len(), pixels[0], pixels[pixels.len() - 1]);
    assert_eq!(ends(inside(object(Shape::Rectangle, 0))), (800, (10, 20), (49, 39)));
    assert_eq!(ends(inside(object(Shape::Rectangle, 90))), (800, (20, 10), (39, 49)));
    let slanted = object(Shape::Rectangle, 45);
    assert!(slanted.contains((42, 42)) && !slanted.contains((42, 18)));
    assert!(inside(object(Shape::Ellipse, 0)).len().abs_diff(628) < 8);
    let notched = object(Shape::Polygon(&[(10, 20), (50, 20), (30, 30), (50, 40), (10, 40)]), 0);
    assert!(inside(notched).len() == 600 && !notched.contains((40, 30)));
    assert_eq!(inside(object(Shape::Point, 0)), []);
}

//! Checks the constants of maps that share their types, and draws one that is on the disc.

#![no_std]
#![no_main]

use clutch::map::{Cell, Map, Shape};
use clutch::math::{Angle, Fixed};
use clutch::{Console, Effect, Error, Frame, Rgb, Time};
use map::{Item, Kind, Option2, TileClass};

mod map {
    include!(concat!(env!("OUT_DIR"), "/map.rs"));
}
mod embedded {
    include!(concat!(env!("OUT_DIR"), "/embedded_maps.rs"));
}
mod stored {
    include!(concat!(env!("OUT_DIR"), "/stored_maps.rs"));
}

clutch::entry!(main);

const CAMERA: (i32, i32) = (697, 21);

fn main() -> Result<(), Error> {
    let console = &mut Console::take();
    let unused = console.vram().used_bytes();
    let (names, ram) = (console.load(&embedded::NAMES)?, &mut [0; stored::Level::RAM_WORDS]);
    let disc = stored::Level::load(console, ram)?;
    check_tiled(&names);
    check_ldtk(&disc[stored::FIELDS]);

    let meadow = &disc[stored::MEADOW];
    let mut level = meadow.level(0).editable([Cell::EMPTY; stored::MEADOW_CELLS]);
    show(console, "whole", |frame| frame.map(&level, CAMERA));
    show(console, "far", |frame| {
        frame.viewport((-5000, -5000), (9000, 9000), |frame| {
            frame.map_layers(
                &level,
                stored::MEADOW_GROUP_DISTANCE.end..,
                (CAMERA.0 - 5000, CAMERA.1 - 5000),
            );
            frame.map_layers(&level, stored::MEADOW_GROUP_DISTANCE.end.., (i32::MAX, i32::MIN));
        });
    });

    let (coins, slime) = (stored::MEADOW_LAYER_COINS, &stored::MEADOW_OBJECTS[4]);
    level.set_cell(coins, (44 * 16, 6 * 16), Cell::EMPTY);
    level.set_cell(coins, (50 * 16, 6 * 16), stored::MEADOW_CELL_COIN);
    level.hide(slime);
    level.update(Time::millis(370));
    show(console, "changed", |frame| {
        frame.viewport((40, 30), (200, 170), |frame| {
            frame.map(&level, CAMERA);
            frame.map_cell(&level, slime.cell, (-3, 9));
        });
    });

    let (mut level, mut palettes) = (meadow.level(0), clutch::palettes![stored::MEADOW]);
    let all = palettes.add_all(console, meadow)?;
    palettes.set_family(all, clutch::Family::new(const { &[&[Effect::invert()]] }))?;
    palettes.upload(console);
    level.set_clut(meadow.clut().row(1));
    show(console, "inverted", |frame| frame.map(&level, CAMERA));

    console.free(disc);
    console.free(names);
    assert!(console.vram().used_bytes() == unused);
    clutch::println!("clutch: done");
    Ok(())
}

fn show(console: &mut Console, name: &str, draw: impl Fn(&mut Frame)) {
    for count in 0..8 {
        draw(&mut console.frame());
        if count == 3 {
            clutch::println!("shown {name}");
        }
    }
}

fn check_tiled(map: &Map) {
    use embedded::*;
    let [eric, point, path, slime] = NAMES_OBJECTS else { panic!("there are four objects") };
    let expected = Kind::Self_ {
        faces: Some(Option2::_2Up),
        glow: Some(Rgb::hex(0x102030)),
        is_awake: false,
        loot_gold: Some(7),
        max_health: Fixed::ratio(3, 2),
        says: Some("\"); } \\n {0}\n*/"),
        target: Some(2),
        type_: "3",
    };
    assert!(*eric == NAMES_OBJECT_ERIC && eric.kind == expected && eric.name == "Éric");
    assert!((eric.center(), eric.size, eric.angle) == ((96, 17), (30, 10), Angle::QUARTER));
    assert!(matches!(
        point.kind,
        Kind::Self_ { is_awake: true, target: None, loot_gold: None, .. }
    ));
    assert!(
        (point.at, point.shape, point.layer) == ((100, 0), Shape::Point, NAMES_LAYER_OBJECTS_2)
    );
    assert!((path.kind, path.shape) == (Kind::Other, Shape::Polyline(&[(110, 20), (105, 29)])));
    // The other manifest's slimes have a range.
    assert!((slime.kind, slime.at) == (Kind::Slime { range: None }, (100, 0)));
    assert!(stored::MEADOW_OBJECTS[3].kind == Kind::Slime { range: Some(40) });
    assert!(NAMES_GROUP_TILES == (0..2) && NAMES_LEVELS[0].name_2 == Some("Cave \"1\""));

    let level = map.level(0);
    let [coin, turf] = [100, 116].map(|x| NAMES_TILES[level.cell(NAMES_LAYER_OBJECTS, (x, 0))]);
    assert!((coin.number, coin.class, coin.worth) == (25, TileClass::Coin, Some(10)));
    assert!((turf.number, turf.class, turf.worth) == (1, TileClass::None, None));
    assert!(NAMES_TILES[NAMES_CELL_SIGN].number == 34);
}

fn check_ldtk(map: &Map) {
    use stored::*;
    assert!(
        map.level_count() == 2 && map.level(FIELDS_LEVEL_HALL).objects(FIELDS_OBJECTS).is_empty()
    );
    let mut level = map.level(FIELDS_LEVEL_VAULT).editable([Cell::EMPTY; FIELDS_CELLS]);
    let [chest] = level.objects(FIELDS_OBJECTS) else { panic!("there is one entity") };
    let expected = Kind::Chest { content: &[Item::Key; 2], exit: Some((8, 0)), twin: Some(0) };
    assert!((chest.kind, chest.at, chest.size) == (expected, (8, 2), (8, 6)));
    assert!(chest.kind != Kind::Ghost && Item::HealthPotion != Item::Key);
    assert!((FIELDS_LEVELS[1].name, FIELDS_LEVELS[1].at) == ("Vault", (16, 0)));
    assert!(level.cell(FIELDS_LAYER_WALLS, (0, 0)) == FIELDS_CELL_ROCK);
    assert!(!level.is_solid(FIELDS_LAYER_WALLS, (8, 0)));
    level.set_cell(FIELDS_LAYER_WALLS, (8, 0), FIELDS_CELL_WALLS_2);
    assert!(
        level.is_solid(FIELDS_LAYER_WALLS, (8, 0)) && FIELDS_TILES[FIELDS_CELL_WALLS_2].number == 2
    );
}

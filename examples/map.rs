//! A walk through a map from Tiled, while day turns to night and back.
//!
//! The pad walks, and Cross jumps. Until a button is pressed, the hero finds the way alone.

#![no_std]
#![no_main]

use assets::map::{Kind, TileClass};
use clutch::map::Cell;
use clutch::math::{Angle, Fixed, Vec2};
use clutch::{Buttons, Console, Effect, Error, Font, Port, Rgb, Time, Tween};

mod assets {
    include!(concat!(env!("OUT_DIR"), "/meadow.rs"));
}

clutch::entry!(main);

/// The hero's box, which is narrower than his tile.
const SIZE: (i32, i32) = (10, 16);
/// In pixels a second, and in that for each second.
const JUMP: Fixed = Fixed::int(-460);
const GRAVITY: Fixed = Fixed::int(1000);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let map = console.load(&assets::MEADOW)?;
    let mut level = map.level(0).editable([Cell::EMPTY; assets::MEADOW_CELLS]);

    let mut palettes = clutch::palettes![assets::MEADOW];
    let world = palettes.add_all(&mut console, &map)?;
    let night = Effect::multiply(30, 38, 72).animate(Tween::to_and_fro(Time::seconds(12)));
    palettes.set(world, 0, night);

    // The game draws what moves, so the map must not.
    let moving = assets::MEADOW_OBJECTS.iter().filter(|it| !matches!(it.kind, Kind::Sign { .. }));
    moving.for_each(|object| level.hide(object));
    let player = assets::MEADOW_OBJECT_PLAYER;
    let Kind::Player { speed } = player.kind else { return Err(Error::Other("no player")) };

    let (mut at, mut fall) = (Vec2::from(player.at), Fixed::ZERO);
    let (mut score, mut time, mut is_alone, mut heading) = (0, Time::ZERO, true, 1);
    loop {
        let (pad, delta) = (console.pad(Port::One), console.delta());
        is_alone &= pad.direction().0 == 0 && !pad.held(Buttons::CROSS);
        let right = if is_alone { heading } else { pad.direction().0 };
        fall += GRAVITY * delta.as_seconds();
        let step = Vec2::new(speed * right, fall) * delta.as_seconds();
        let moved = level.slide(assets::MEADOW_LAYER_GROUND, at, SIZE, step);
        let last = Fixed::int(level.size().0 - SIZE.0);
        at = Vec2::new(moved.at.x.clamp(Fixed::ZERO, last), moved.at.y);
        heading *= if at == moved.at { 1 } else { -1 };
        if moved.hit_floor || moved.hit_ceiling {
            let jumps = if is_alone { moved.hit_wall } else { pad.held(Buttons::CROSS) };
            fall = if jumps && moved.hit_floor { JUMP } else { Fixed::ZERO };
        }

        let middle = at + Vec2::int(SIZE.0 / 2, SIZE.1 / 2);
        let tile = assets::MEADOW_TILES[level.cell(assets::MEADOW_LAYER_COINS, middle)];
        if tile.class == TileClass::Coin {
            level.set_cell(assets::MEADOW_LAYER_COINS, middle, Cell::EMPTY);
            score += tile.worth.unwrap_or(0);
        }
        time += delta;
        level.update(delta);
        palettes.update(delta);

        let (left, top) = level.camera_on(middle, console.size());
        let mut frame = console.frame();
        frame.map_layers(&level, ..assets::MEADOW_LAYER_WATER, (left, top));
        for object in assets::MEADOW_OBJECTS {
            let (x, y) = (object.at.0 - left, object.at.1 - top);
            match object.kind {
                Kind::Player { .. } => {
                    frame.map_cell(&level, object.cell, at - Vec2::int(left + 3, top))
                }
                Kind::Slime { range } => {
                    let sway = Angle::from_raw(time.as_millis() as i32 / 2).sin() * range;
                    frame.map_cell(&level, object.cell, (x + sway.round(), y));
                }
                Kind::Sign { words } if (object.center().0 - middle.x.round()).abs() < 64 => {
                    frame.text_in(&Font::BUILT_IN.centered(), (160, 36), Rgb::WHITE, words);
                }
                Kind::Sign { .. } => {}
            }
        }
        frame.map_layer(&level, assets::MEADOW_LAYER_WATER, (left, top));
        frame.text((16, 16), Rgb::WHITE, format_args!("{score:04}"));
        frame.present_after(|gpu| palettes.upload(gpu));
    }
}

//! The world's rules, and that they agree with the models.

use clutch::math::Angle;
use clutch::model::{Face, Shape};
use clutch::{Rgb, Time, VideoMode};
use showcase_crowd::*;

const FRAME: Time = Time::from_ticks(200);

fn heading(degrees: i32) -> Option<Control> {
    Some(Control { direction: Some(Angle::degrees(degrees)), run: true, act: None })
}

fn play(world: &mut World, frames: u32, control: Option<Control>) {
    (0..frames).for_each(|_| world.step(FRAME, control));
}

fn faces(model: clutch::model::Meshes, mesh: usize) -> Vec<Face> {
    model.get(mesh).unwrap().faces().collect()
}

#[test]
fn nobody_leaves_the_floor_that_is_drawn_or_enters_anothers_room() {
    let cells = faces(assets::SQUARE.meshes, 0);
    let covers = |cell: &Face, axis: usize, value: i32| {
        let along = cell.corners.map(|corner| i32::from(corner.position[axis]));
        (along.iter().min().unwrap()..=along.iter().max().unwrap()).contains(&&value)
    };
    let mut world = World::new(3);
    for step in 0..600 {
        world.set_count([MOST_PEOPLE, 40, 200][step / 200]);
        // Some frames are very late.
        world.step(if step % 7 == 0 { Time::seconds(2) } else { FRAME }, None);
        let spots: Vec<_> = world.people().iter().map(Person::spot).collect();
        for (index, &Spot { x, z }) in spots.iter().enumerate() {
            assert!(cells.iter().any(|cell| covers(cell, 0, x) && covers(cell, 2, z)), "{x}, {z}");
            let apart = |other: &Spot| (other.x - x).abs().max((other.z - z).abs()) >= ROOM;
            assert!(spots[..index].iter().all(apart), "person {index} at step {step}");
        }
    }
}

#[test]
fn the_player_is_told_what_stopped_them() {
    // A runner stops within a stride of 96 units from the canal, a garden wall or the fountain.
    let ends = [
        (0, Refusal::Edge, Spot { x: 0, z: 96 - FLOOR.z }),
        (90, Refusal::Wall, Spot { x: 96 - FLOOR.x, z: -900 }),
        (270, Refusal::Wall, Spot { x: FLOOR.x - 96, z: -900 }),
        (180, Refusal::Wall, Spot { x: 0, z: -256 - 96 }),
    ];
    for (degrees, refusal, end) in ends {
        let mut world = World::new(1);
        play(&mut world, 150, heading(degrees));
        let Spot { x, z } = world.people()[0].spot();
        let (along, across) =
            if degrees % 180 == 0 { (z - end.z, x) } else { (x - end.x, z - end.z) };
        assert_eq!(world.refusal(), Some(refusal));
        assert!(along.abs() < 30 && across.abs() < 200, "{degrees}: {x}, {z}");
    }
}

#[test]
fn the_player_slides_along_the_edge_into_the_corner() {
    let mut world = World::new(1);
    play(&mut world, 300, heading(45));
    let Spot { x, z } = world.people()[0].spot();
    assert!(x + FLOOR.x < 96 + 30 && z + FLOOR.z < 96 + 30, "{x}, {z}");
}

#[test]
fn a_kick_costs_the_person_in_the_way_some_life() {
    let mut world = World::new(2);
    world.set_count(150);
    let other = (0..2000).find_map(|step| {
        world.step(FRAME, heading(step / 40 * 90));
        let Some(Refusal::Person(other)) = world.refusal() else { return None };
        let (player, victim) = (&world.people()[0], &world.people()[usize::from(other)]);
        let is_ahead =
            player.heading == Angle::ZERO && (player.spot().x - victim.spot().x).abs() < 30;
        (is_ahead && player.bottom.act == Act::Run && victim.life == FULL_LIFE).then_some(other)
    });
    world.step(FRAME, Some(Control { act: Some(Act::Kick), ..Control::default() }));
    let (player, victim) = (&world.people()[0], &world.people()[usize::from(other.unwrap())]);
    assert_eq!((player.top.act, player.bottom.act, player.speed), (Act::Kick, Act::Kick, 0));
    assert_eq!((victim.life, victim.bottom.act), (75, Act::Jump));
}

#[test]
fn a_jump_plays_to_its_end_and_then_gives_way() {
    let mut world = World::new(1);
    world.step(FRAME, Some(Control { act: Some(Act::Jump), ..Control::default() }));
    play(&mut world, assets::BOTTOM_JUMP.length() - 1, heading(0));
    assert_eq!(world.people()[0].bottom.act, Act::Jump);
    play(&mut world, 1, heading(0));
    assert_eq!(world.people()[0].bottom.act, Act::Run);
}

#[test]
fn people_cover_the_same_ground_on_pal_and_ntsc() {
    for (mode, frames) in [(VideoMode::Ntsc, 60), (VideoMode::Pal, 50)] {
        let mut world = World::new(1);
        let walk = Control { direction: Some(Angle::ZERO), ..Control::default() };
        (0..frames).for_each(|_| world.step(mode.frame_time(), Some(walk)));
        let player = &world.people()[0];
        assert!((player.spot().z + 900 + player.speed).abs() <= 3, "{:?}", player.spot());
    }
}

#[test]
fn a_crowd_keeps_moving_and_does_everything() {
    let mut world = World::new(4);
    world.set_count(168);
    let (mut acts, mut moves, mut halves_differ) = (Vec::new(), 0, false);
    for _ in 0..600 {
        let before = world.people().to_vec();
        world.step(FRAME, None);
        for (then, now) in before.iter().zip(world.people()) {
            moves += usize::from(then.spot() != now.spot());
            halves_differ |= now.top.act != now.bottom.act;
            acts.extend((!acts.contains(&now.top.act)).then_some(now.top.act));
        }
    }
    assert!(acts.len() == 6 && halves_differ, "{acts:?}");
    assert!(moves > 600 * 168 / 2, "{moves}");
}

#[test]
fn a_person_is_thirteen_boxes_with_white_clothes_and_a_textured_head() {
    let top = faces(assets::TOP.meshes, assets::TOP_WALK_MESH);
    let bottom = faces(assets::BOTTOM.meshes, assets::BOTTOM_WALK_MESH);
    let white = |face: &&Face| face.texture.is_none() && face.corners[0].color == Rgb::WHITE;
    assert_eq!((top.len(), bottom.len()), (6 * 6, 7 * 6));
    assert!(top.iter().chain(&bottom).all(|face| face.shape == Shape::Quad && face.lit));
    assert_eq!([&top, &bottom].map(|half| half.iter().filter(white).count()), [3 * 6, 5 * 6]);
    assert_eq!(top.iter().filter(|face| face.texture.is_some()).count(), 3 * 6);
    assert_eq!((assets::TOP_STAND_MESH, assets::BOTTOM_STAND_MESH), (4, 4), "parts share meshes");
}

#[test]
fn the_square_is_unlit_and_uses_all_fifteen_generated_cluts() {
    let cells: Vec<_> = assets::SQUARE.meshes.iter().flat_map(|mesh| mesh.faces()).collect();
    assert!(cells.iter().all(|cell| cell.shape == Shape::Quad && !cell.lit));
    let uses =
        |row| cells.iter().any(|cell| cell.texture.is_some_and(|texture| texture.row == row));
    assert!((1..=15).all(uses));
}

//! A fox runs and jumps over floating islands to collect their coins. docs/platformer.md explains it.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

mod animator;
mod camera;
mod hero;
mod world;

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

use clutch::model::{Lights, Pose, Style, Vec3, View};
use clutch::{Buttons, Console, Error, Frame, Port, Rgb, Stats};

use camera::FollowCamera;
use hero::Hero;
use world::{World, COINS};

clutch::entry!(main);

const ZENITH: Rgb = Rgb::hex(0x3888F0);
const HORIZON: Rgb = Rgb::hex(0xC0E8FF);
const DEPTHS: Rgb = Rgb::hex(0x8898F0);
const SUN: Lights = Lights::sun(Vec3::new(2, 4, 3), Rgb::hex(0x988C70), Rgb::hex(0x8890A8));

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    console.set_frame_interval(2);
    // The sky covers the whole picture, so nothing needs clearing.
    console.set_background(None);
    console.pads().lock_analog(Port::One);
    let fox = console.load(&assets::HERO)?;
    let mut world = World::load(&mut console)?;

    let mut hero = Hero::new();
    let mut camera = FollowCamera::new(hero.center);
    let mut pose = Pose::<{ assets::HERO_JOINTS }>::new();
    loop {
        let (pad, delta) = (console.pad(Port::One), console.delta());
        if hero.has_fallen() || pad.pressed(Buttons::START) {
            hero = Hero::new();
            camera = FollowCamera::new(hero.center);
            clutch::println!("back at the start");
        }
        if pad.pressed(Buttons::START) {
            world.put_coins_back();
        }
        hero.update(camera.steer(pad.movement()), pad.pressed(Buttons::CROSS), delta);
        camera.update(hero.center, pad, delta);
        if world.update(hero.center, delta) {
            let Stats { late_frames, overflowed_frames, .. } = console.stats();
            let coins = world.coins_taken();
            clutch::println!(
                "coins {coins}, late frames {late_frames}, cut short {overflowed_frames}"
            );
        }
        hero.animator.pose(&mut pose)?;

        let mut frame = console.frame();
        frame.gradient((0, 0), (320, 110), ZENITH, HORIZON);
        frame.gradient((0, 110), (320, 130), HORIZON, DEPTHS);
        let mut scene =
            frame.scene(&View { camera: camera.camera(), lights: SUN, ..View::DEFAULT });
        world.draw(&mut scene, hero.center);
        scene.draw_posed(&fox, &pose, &hero.transform(), &Style::DEFAULT);
        scene.draw_shadow(&assets::LEVEL_COLLISION, hero.center, 76);
        drop(scene);
        draw_score(&mut frame, &world);
    }
}

fn draw_score(frame: &mut Frame, world: &World) {
    let (taken, plate) = (world.coins_taken(), Rgb::hex(0x283878));
    frame.rect((34, 19), (49, 14), plate);
    frame.sprite(&world.coin[0], (18, 14), world.coin.clut());
    frame.text((47, 22), Rgb::WHITE, format_args!("{taken} / {COINS}"));
    if taken == COINS {
        frame.rect((86, 210), (148, 14), plate);
        frame.text((94, 213), Rgb::WHITE, "ALL FOUND! PRESS START");
    }
}

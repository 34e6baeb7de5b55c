//! Reports on time, late frames and overflow, and then on the pads.

#![no_std]
#![no_main]

use clutch::{println, Buttons, Config, Console, Port, Rgb, Time};

clutch::entry!(main);

fn main() {
    let mut console = Console::take_with(Config::default(), clutch::packet_space!(1024));
    let console = &mut console;
    println!("mode {:?}", console.video_mode());
    run(console, "idle", 0);
    run(console, "busy", 700_000);
    console.set_frame_interval(2);
    run(console, "halved", 700_000);
    console.set_frame_interval(1);

    for pixels in [1000, 1000, 10] {
        let mut frame = console.frame();
        frame.layer(1);
        frame.rect((0, 1), (1, 1), Rgb::WHITE);
        frame.layer(0);
        // The overflow comes inside a viewport that must not clip the layer above.
        frame.viewport((0, 0), (300, 1), |frame| {
            (0..pixels).for_each(|x| frame.rect((x % 300, 0), (1, 1), Rgb::WHITE));
        });
        assert_eq!(frame.overflowed(), pixels == 1000);
        (0..100).for_each(|layer| frame.layer(if pixels == 10 { 0 } else { layer % 8 }));
        frame.batch();
        frame.present();
        assert!(console.stats().packet_bytes <= 1024);
        base_programs::show(console, "pixels");
    }
    assert_eq!(console.stats().overflowed_frames, 2);

    console.watch_gpu(true);
    for _ in 0..4 {
        let mut frame = console.frame();
        (0..4).for_each(|_| frame.rect((0, 0), (320, 240), Rgb::WHITE));
    }
    println!("gpu {}", console.stats().gpu_cycles);

    let mut last = [None; 2];
    loop {
        for (port, last) in [Port::One, Port::Two].into_iter().zip(&mut last) {
            let pad = console.pad(port);
            assert_eq!(pad, console.pad(port));
            let edges = (pad.pressed(Buttons::ANY), pad.released(Buttons::ANY));
            let sticks = pad.sticks().map(|sticks| sticks.map(|stick| (stick.x, stick.y)));
            let state = (pad.is_connected(), pad.buttons().0, sticks);
            if last.replace(state) != Some(state) {
                println!("{port:?} {state:?} {edges:?}");
            }
            if pad.pressed(Buttons::START) {
                while console.pad(port).held(Buttons::START) {
                    console.finish();
                }
                println!("let go without a frame");
            }
        }
        console.frame().present();
    }
}

/// Presents 50 frames, working for `cycles` in each.
fn run(console: &mut Console, name: &str, cycles: u32) {
    (0..2).for_each(|_| console.frame().present());
    let (late, whole) = (console.stats().late_frames, console.stopwatch());
    println!("start {name}");
    let mut time = Time::ZERO;
    for _ in 0..50 {
        let work = console.stopwatch();
        while work.cycles() < cycles {}
        console.frame().present();
        time += console.delta();
    }
    let (total, stats) = (whole.cycles(), console.stats());
    println!(
        "end {name} {} {} {total} {}",
        time.as_millis(),
        stats.late_frames - late,
        stats.cpu_cycles
    );
}

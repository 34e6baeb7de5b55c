//! Palette effects and the engine on the console.

use std::collections::HashSet;

use clutch_assets::spec::Spec;
use clutch_core::{color::Color, order::Order, palette};
use emulated_tests::{
    built, finish_twice, machine, start_storm, workspace, Button, Port, Session, Video,
    INTERRUPTS_ON,
};
use test_support::effects::{original, EFFECTS, ELAPSED};

#[test]
fn vram_holds_what_the_host_works_out() {
    let mut session = machine("palette-programs", "each_effect").start().unwrap();
    let (text, snapshot) = (finish_twice(&mut session), session.snapshot().unwrap());
    let check = |name: &str, rows: Vec<Vec<Color>>| {
        let start = format!("{name} {} at ", rows[0].len());
        let place = text.lines().find_map(|line| line.strip_prefix(&start)?.split_once(' '));
        let (x, y) = place.unwrap_or_else(|| panic!("no {start}in {text}"));
        let (x, y): (usize, usize) = (x.parse().unwrap(), y.parse().unwrap());
        for (row, expected) in rows.iter().enumerate() {
            let expected: Vec<_> = expected.iter().map(|color| color.0).collect();
            assert_eq!(snapshot.vram_rect(x, y + row, expected.len(), 1), expected, "{name} {row}");
        }
    };

    for (seed, (name, effect)) in (0..).zip(EFFECTS) {
        for width in [16, 256] {
            let mut colors = original(seed)[..width].to_vec();
            palette::apply(&[effect], ELAPSED, &mut colors);
            assert_ne!(colors, original(seed)[..width], "{name} does nothing");
            check(name, vec![colors]);
        }
    }

    let top = original(0)[..16].to_vec();
    let specs = include_str!("../../programs/palette/specs.txt").lines();
    let rows = specs.flat_map(|spec| spec.parse::<Spec>().unwrap().apply(&top, ELAPSED));
    check("specs", [top.clone()].into_iter().chain(rows).collect());

    // Layer 1 inverts, layer 3 takes out red, the row reorders, and full blue goes over all.
    let mut top = original(0);
    top[255] = Color::WHITE;
    let stacked = |order: Order, Color(word)| match (word, (word ^ 0x7FFF) & !31) {
        (0, _) => Color::TRANSPARENT,
        (_, 0) => Color(order.apply(Color::NEAR_BLACK).0 | 0x7C00),
        (_, layered) => Color(order.apply(Color(layered)).0 | 0x7C00),
    };
    check("stacked", Order::ALL.map(|order| top.map(|c| stacked(order, c)).to_vec()).to_vec());
}

/// Runs a frame, and gives the colours on screen.
fn next_colors(session: &mut Session) -> HashSet<u16> {
    session.run_frames(1).unwrap();
    let picture = session.snapshot().unwrap().picture();
    (0..320 * 240).map(|pixel| picture.word(pixel % 320, pixel / 320) & 0x7FFF).collect()
}

#[test]
fn the_hardware_matches_the_portable_loops_and_leaves_a_scene_alone() {
    let mut session = machine("palette-programs", "accelerated").start().unwrap();
    session.run_until(INTERRUPTS_ON).unwrap();
    let state = session.snapshot().unwrap();
    start_storm(&mut session, state);
    session.run_until("the loops agree").unwrap();
    session.run_frames(4).unwrap();
    let undisturbed = next_colors(&mut session);
    assert!(undisturbed.len() > 1, "nothing is drawn");
    session.hold(Port::One, Button::Cross);
    session.run_frames(6).unwrap();
    assert_eq!(next_colors(&mut session), undisturbed);
}

#[test]
fn a_palette_changed_every_frame_is_never_stale_or_torn() {
    let mut session = machine("palette-programs", "every_frame").start().unwrap();
    session.run_frames(10).unwrap();
    let frames: Vec<_> = (0..20).map(|_| next_colors(&mut session)).collect();
    assert!(frames.iter().all(|colors| colors.len() == 1), "{frames:x?}");
    assert!(frames.windows(2).all(|pair| pair[0] != pair[1]), "{frames:x?}");

    // The same check does see an upload at the wrong time.
    session.hold(Port::One, Button::Cross);
    session.run_frames(4).unwrap();
    assert_eq!(next_colors(&mut session).len(), 2);
}

#[test]
fn a_tween_lasts_as_long_on_pal_as_on_ntsc() {
    for (video, frames) in [(Video::Ntsc, 120), (Video::Pal, 100)] {
        let mut session = machine("palette-programs", "every_frame").video(video).start().unwrap();
        let line = session.run_until("two seconds").unwrap();
        assert_eq!(line.trim(), format!("two seconds took {frames} frames"));
    }
}

#[test]
fn a_game_links_only_the_kernels_that_it_names() {
    let example = built(workspace().example("effects"));
    let links = |kernel: &str| example.symbols().any(|(_, name)| name.contains(kernel));
    assert!(links("kernel::fade::fade") && links("kernel::cycle::cycle"));
    assert!(!links("kernel::linear") && !links("kernel::mix") && !links("gradient_map"));
}

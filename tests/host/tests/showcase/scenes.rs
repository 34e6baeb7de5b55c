//! The opening scene, the menu, the tour and the load meter.

use emulated_tests::*;

use crate::reference::{Reference, ORDERS};
use crate::{go_down, ready, screen, showcase, shows_text, visited};

pub const SCENES: &[&str] = &[
    "Planets",
    "Landscape",
    "Gallery",
    "Army",
    "Crowd",
    "Model",
    "Light",
    "Cells",
    "Music",
    "VRAM",
    "Self-test",
];

fn asset(name: &str) -> Reference {
    Reference::open(&root().join("assets").join(name)).unwrap()
}

#[test]
fn the_first_frame_has_six_colourings_and_their_cost() {
    let mut session = ready(showcase());
    session.run_frames(1).unwrap();
    let picture = screen(&mut session);
    picture.save(picture_path("showcase")).unwrap();
    for order in ORDERS {
        assert!(asset("planet-rocky.png").shows_whole(&picture, order), "{order}");
    }
    let (rows, texels) = (5 * 16 * 2, 5 * 48 * 48 / 2);
    assert!(shows_text(&picture, &format!(" {rows} bytes")));
    assert!(shows_text(&picture, &format!(" {} bytes", rows + texels)));
}

#[test]
fn the_pad_picks_an_eight_bit_tim_in_six_colourings() {
    let mut session = ready(showcase());
    session.tap(Button::Right).unwrap();
    session.tap(Button::Right).unwrap();
    let (ringed, mut missing) = (asset("planet-ringed.tim"), ORDERS.to_vec());
    // Neighbours overlap at the sides of the orbit, so watch half of it go by.
    for _ in 0..10 {
        session.run_frames(60).unwrap();
        let picture = screen(&mut session);
        missing.retain(|order| !ringed.shows_whole(&picture, order));
    }
    assert_eq!(missing, [""; 0]);
}

#[test]
fn the_menu_lists_and_reaches_every_scene() {
    let mut session = ready(showcase());
    session.tap(Button::Start).unwrap();
    let menu = screen(&mut session);
    menu.save(picture_path("showcase-menu")).unwrap();
    assert!(SCENES.iter().all(|name| shows_text(&menu, name)));
    session.tap(Button::Circle).unwrap();
    assert!(!shows_text(&screen(&mut session), "Landscape"));

    for name in SCENES.iter().cycle().skip(1).take(SCENES.len()) {
        assert_eq!(go_down(&mut session, 1), *name);
        if *name == "Self-test" {
            session.run_until("self-test verdict").unwrap();
            session.run_frames(40).unwrap();
        }
        let picture = screen(&mut session);
        picture.save(picture_path(&format!("showcase-{name}"))).unwrap();
        assert!(shows_text(&picture, name));
    }
    assert!(!session.text().contains("cut short"));
}

#[test]
fn the_tour_visits_every_scene_for_twelve_seconds_and_comes_round() {
    let mut session = ready(showcase().video(Video::Pal).device(Port::One, Device::Absent));
    session.run_until("scene: ").unwrap();
    assert!((12 * 50..13 * 50).contains(&session.frame()), "{}", session.frame());
    (1..SCENES.len()).for_each(|_| drop(session.run_until("scene: ").unwrap()));
    assert_eq!(visited(&session), [SCENES, &SCENES[..1]].concat());
}

#[test]
fn a_button_holds_the_tour_back_and_select_hides_the_meter() {
    let mut session = ready(showcase());
    session.run_frames(40).unwrap();
    let picture = screen(&mut session);
    assert!(shows_text(&picture, "CPU") && shows_text(&picture, "GPU"));
    assert!(!shows_text(&picture, "U 0%"));
    session.tap(Button::Select).unwrap();
    session.run_frames(14 * 60).unwrap();
    assert!(!shows_text(&screen(&mut session), "CPU"));
    assert_eq!(visited(&session), ["Planets"]);
}

#[test]
fn the_landscape_flows_and_darkens_though_its_texels_stay() {
    let mut session = ready(showcase());
    go_down(&mut session, 1);
    let day = session.snapshot().unwrap();
    session.run_frames(10).unwrap();
    let (before, after) = (day.picture(), screen(&mut session));
    let changed = |left: usize, top: usize| {
        let [before, after] = [&before, &after].map(|picture| picture.crop(left, top, 8, 8));
        let pairs = before.pixels().iter().zip(after.pixels());
        pairs.filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 24)).count()
    };
    let (waterfall, fire, cliff) = (changed(62, 110), changed(222, 198), changed(20, 110));
    assert!(waterfall > 16 && fire > 16 && cliff == 0, "{waterfall} {fire} {cliff}");

    session.run_frames(8 * 60).unwrap();
    let night = session.snapshot().unwrap();
    let blue = |picture: Picture| picture.word(200, 30) >> 10;
    assert!(blue(day.picture()) > 20 && blue(night.picture()) < 8);
    assert_eq!(day.vram_rect(320, 0, 704, 256), night.vram_rect(320, 0, 704, 256));
}

/// DuckStation shows rows 8 to 231, and a television may show fewer.
#[test]
fn nothing_to_read_lies_below_the_safe_area() {
    let mut session = ready(showcase());
    for _ in SCENES {
        let name = go_down(&mut session, 1);
        let edge = screen(&mut session).crop(0, 230, 320, 10);
        // A caption's panel leaves a quarter of the picture behind it.
        let brightest = edge.pixels().as_flattened().iter().max().unwrap();
        assert!(*brightest <= 96, "{name} has {brightest}");
    }
}

#[test]
fn the_self_test_times_frames_exactly_while_the_meter_watches_the_gpu() {
    let mut session = ready(showcase());
    // With a `putchar` as slow as a kernel's, the check's first frame has no time to watch the GPU.
    let (count_10000, loop_on_count, decrement, leave) =
        (0x240A_2710u32, 0x1540_FFFF, 0x254A_FFFF, 0x03E0_0008);
    let putchar = [count_10000, loop_on_count, decrement, leave].map(u32::to_le_bytes).concat();
    let mut state = session.snapshot().unwrap();
    state.ram_mut(0xB0, putchar.len()).copy_from_slice(&putchar);
    session.restore(&state).unwrap();
    assert_eq!(go_down(&mut session, SCENES.len() - 1), "Self-test");
    let line = session.run_until("Frame time, ").unwrap();
    let cycles: u32 = line.split(' ').rev().nth(1).unwrap().parse().unwrap();
    // 33,868,800 cycles a second, at 59.826 frames.
    assert!(cycles.abs_diff(566_122) < 200, "{line}");
}

#[test]
fn the_gallery_applies_the_effect_and_amount_that_the_pad_picks() {
    let mut session = ready(showcase());
    go_down(&mut session, 2);
    (0..3).for_each(|_| session.tap(Button::Right).unwrap());
    let picture = screen(&mut session);
    assert!(shows_text(&picture, "Effect::invert()") && shows_text(&picture, "100%"));
    let mut negative = asset("balloons.png");
    assert!(negative.shows_whole(&picture, "RGB"));
    negative
        .words
        .iter_mut()
        .for_each(|word| *word = Some(*word ^ 0x7FFF).filter(|&word| word != 0).unwrap_or(0x0400));
    assert!(negative.shows_whole(&picture, "RGB"));

    session.hold(Port::One, Button::Down);
    session.run_frames(70).unwrap();
    let picture = screen(&mut session);
    assert_picture("gallery", &picture.crop(168, 34, 128, 112), &picture.crop(24, 34, 128, 112));
}

#[test]
fn one_picture_stands_three_ways_with_its_bytes_and_the_lamp_follows_the_pad() {
    let mut session = ready(showcase());
    assert_eq!(
        go_down(&mut session, SCENES.iter().position(|&it| it == "Light").unwrap()),
        "Light"
    );
    let mut cheeks_after = |button| {
        session.hold(Port::One, button);
        session.run_frames(110).unwrap();
        let picture = screen(&mut session);
        (picture.word(188, 120) & 31).cmp(&(picture.word(132, 120) & 31))
    };
    assert!(cheeks_after(Button::Right).is_gt() && cheeks_after(Button::Left).is_lt());

    assert_eq!(go_down(&mut session, 1), "Cells");
    let (picture, texels) = (screen(&mut session), 96 * 160);
    for bytes in [texels / 2 + 32, texels / 2 + 60 * 32, texels + 512] {
        assert!(shows_text(&picture, &format!("{bytes} bytes")), "{bytes}");
    }
}

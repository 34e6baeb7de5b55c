use emulated_tests::{assert_picture, program, Button, Device, Pad, Port, Session, Video};

use crate::reference::Image;
use crate::{machine, next_shown};

fn numbers(line: &str) -> Vec<f64> {
    line.split(' ').filter_map(|word| word.parse().ok()).collect()
}

#[test]
fn frames_and_time_keep_pace_in_both_standards() {
    for (video, rate, nominal) in [(Video::Ntsc, 59.826, 60.0), (Video::Pal, 49.761, 50.0)] {
        let mut session = machine("pacing").video(video).start().unwrap();
        assert_eq!(session.run_until("mode").unwrap(), format!("mode {video:?}"));
        for (name, blanks, late, work) in
            [("idle", 50, 0.0, 0.0), ("busy", 100, 50.0, 7e5), ("halved", 100, 0.0, 7e5)]
        {
            session.run_until(&format!("start {name}")).unwrap();
            let start = session.frame();
            let report = numbers(&session.run_until("end").unwrap());
            assert_eq!(session.frame() - start, blanks, "{video:?} {name}");
            let blanks = f64::from(blanks);
            assert_eq!(
                report[..2],
                [(1000.0 * blanks / nominal).floor(), late],
                "{video:?} {name}"
            );
            assert!((report[2] / (blanks * 33_868_800.0 / rate) - 1.0).abs() < 0.001, "{report:?}");
            assert!((report[3] - work).abs() < 4400.0, "{report:?}");
        }
    }
}

#[test]
fn an_overflowing_frame_is_cut_short_and_the_next_is_whole() {
    let mut session = machine("pacing").start().unwrap();
    let lit = |session: &mut Session| {
        let picture = next_shown(session, "pixels");
        let run = (0..320).take_while(|&x| picture.word(x, 0) != 0).count();
        let mut expected = Image::solid(320, 240, 0);
        expected.put(&Image::solid(run, 1, 0x7FFF), (0, 0));
        expected.0[1][0] = 0x7FFF;
        assert_picture("overflow", &picture, &expected.picture());
        run
    };
    for _buffer in 0..2 {
        assert!((40..64).contains(&lit(&mut session)));
    }
    assert_eq!(lit(&mut session), 10);
    assert_eq!(session.text().matches("cut short").count(), 1);

    // A fill and four screens of pixels, at two GPU ticks a cycle.
    let gpu = numbers(&session.run_until("gpu").unwrap())[0];
    assert!((gpu - (11_806.0 + 4.0 * 76_800.0) / 2.0).abs() < 4400.0, "{gpu}");
}

#[test]
fn both_pads_are_read_and_may_come_and_go() {
    let mut session = machine("pacing").device(Port::Two, Device::Absent).start().unwrap();
    let expect = |session: &mut Session, line: &str| {
        assert_eq!(session.run_until(&line[..3]).unwrap(), line);
    };
    expect(&mut session, "One (true, 0, None) (false, false)");
    expect(&mut session, "Two (false, 0, None) (false, false)");
    session.hold(Port::One, Button::Up | Button::Cross);
    expect(&mut session, "One (true, 16400, None) (true, false)");
    session.hold(Port::One, Button::Cross);
    expect(&mut session, "One (true, 16384, None) (false, true)");
    session.plug(Port::Two, Device::Analog).unwrap();
    expect(&mut session, "Two (true, 0, Some([(0, 0), (0, 0)])) (false, false)");
    session.hold(Port::Two, Pad { buttons: 2, left_stick: [0, 255], right_stick: [140, 100] });
    expect(&mut session, "Two (true, 2, Some([(-128, 127), (12, -28)])) (true, false)");
    session.plug(Port::One, Device::Absent).unwrap();
    expect(&mut session, "One (false, 0, None) (false, true)");
    session.hold(Port::Two, Button::Start);
    session.run_frames(5).unwrap();
    assert!(!session.text().contains("let go"));
    session.hold(Port::Two, Pad::RELEASED);
    expect(&mut session, "let go without a frame");
}

#[test]
fn a_button_is_seen_in_the_frame_in_which_it_changes() {
    let mut session = machine("pacing").start().unwrap();
    session.run_until("Two").unwrap();
    session.run_frames(3).unwrap();
    for (pad, line) in [(Button::Cross.into(), "(true, false)"), (Pad::RELEASED, "(false, true)")] {
        session.hold(Port::One, pad);
        let before = session.text().len();
        session.run_frames(1).unwrap();
        assert!(session.text()[before..].contains(line), "{}", session.text());
    }
}

#[test]
fn every_width_is_drawn_to_its_edges() {
    let choice = program("base-programs", "widths").address_of("widths::CHOICE").unwrap();
    for (index, width) in [256, 320, 368, 512, 640].into_iter().enumerate() {
        let mut session = machine("widths").start().unwrap();
        let mut before = session.snapshot().unwrap();
        before.ram_mut(choice, 1)[0] = index as u8;
        session.restore(&before).unwrap();
        session.finish().unwrap();
        session.run_frames(1).unwrap();
        let after = session.snapshot().unwrap();
        let mut expected = Image::solid(width, 240, 16 << 10);
        expected.put(&Image::solid(2, 3, 0x7FFF), (width as i32 - 2, 237));
        assert_picture("width", &after.picture(), &expected.picture());
        assert_eq!(after.vram_rect(width, 0, 64, 512), before.vram_rect(width, 0, 64, 512));
    }
}

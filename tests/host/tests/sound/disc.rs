//! Sound from the disc: streams, CD audio and levels.

use test_support::sound::files::{track, STREAM};
use test_support::sound::judge::*;

use super::effects::expected_chirp;
use super::modules::assert_scale;
use super::{Order::*, *};

/// Checks that each side is one unbroken sine.
#[track_caller]
fn assert_stream(sides: &[Vec<i16>; 2]) {
    for (samples, cycles) in sides.iter().zip(STREAM.1) {
        let samples = &trimmed(samples)[100..];
        assert!(cents(frequency(samples), cycles as f64 / STREAM.0 as f64) < 0.5);
        assert!(roughness(samples) < 0.01, "{}", roughness(samples));
        assert_near(level(samples), 8440.0, 0.01);
    }
}

#[test]
fn a_stream_has_no_gap_across_its_loop_or_while_600_kib_load() {
    let mut session = start(machine());
    session.start_recording().unwrap();
    order(&mut session, Stream);
    session.run_frames(240).unwrap();
    order(&mut session, LoadBigFile);
    session.run_frames(60).unwrap();
    let audio = session.take_recording().unwrap();
    assert!(trimmed(&audio.side(0)).len() > 2 * STREAM.0);
    assert_stream(&[audio.side(0), audio.side(1)]);
}

#[test]
fn a_stream_that_runs_dry_is_silent_and_then_goes_on() {
    let mut session = start(machine());
    order(&mut session, Stream);
    session.run_frames(60).unwrap();
    // The drive's interrupt is taken away, which is to the game as if the drive had stalled.
    let set_drive = |session: &mut Session, is_heard: bool| {
        let mut state = session.snapshot().unwrap();
        let mask = state.variable("IRQ/Mask", 0).unwrap();
        state
            .set_variable("IRQ/Mask", 0, (mask & !0x65) | if is_heard { 0x65 } else { 0 })
            .unwrap();
        session.restore(&state).unwrap();
    };
    set_drive(&mut session, false);
    let sides = hear(&mut session, &[], 240);
    assert!((66_000..120_000).contains(&trimmed(&sides[0]).len()));
    assert_stream(&sides.map(|side| trimmed(&side)[..trimmed(&side).len() - 40].to_vec()));
    set_drive(&mut session, true);
    let sides = hear(&mut session, &[], 180);
    assert!(sides.iter().flatten().all(|sample| sample.abs() < 12_100));
    assert_stream(&sides.map(|side| trimmed(&side)[2000..].to_vec()));
}

#[test]
fn a_stream_pauses_and_one_that_plays_once_is_exact_and_ends() {
    let mut session = start(machine());
    order(&mut session, Stream);
    session.run_frames(40).unwrap();
    assert!(hear_after(&mut session, &[Pause], 200).iter().all(|side| level(side) == 0.0));
    assert_stream(&hear_after(&mut session, &[Resume], 180));
    let [left, right] = hear(&mut session, &[Jingle], 70);
    let at = find(&left, &expected_chirp(), 4).expect("the jingle is not there");
    assert!(left[at..] == right[at..] && level(&left[at + 11_050..]) == 0.0);
    assert!(report(&mut session).contains("music false"));
}

/// What Mednafen's recording gives for a CD's sample at full volume, once its scaling is undone.
fn recorded(sample: i16) -> i16 {
    let mixed = (((i32::from(sample) * 0x7FFF) >> 15) * 0x7FFE) >> 15;
    (f64::from((3 * mixed + 2) >> 2) / 0.75).round() as i16
}

#[test]
fn a_cd_track_is_exact_loops_and_gives_way_to_a_read() {
    let mut session = start(machine());
    let wanted = track().map(|side| Vec::from_iter(side.into_iter().map(recorded)));
    let heard = hear(&mut session, &[Track], 420);
    let at = find(&heard[0], &wanted[0], 0).expect("the track is not there");
    assert_eq!(find(&heard[1], &wanted[1], 0), Some(at));
    assert!(find(&heard[0][at + 1000..], &wanted[0][..20_000], 0).is_some(), "it does not loop");

    order(&mut session, Track);
    let [left, _] = hear(&mut session, &[], 60);
    let left = [left, hear(&mut session, &[LoadBigFile], 70)[0].clone()].concat();
    let left = trimmed(&left[30_000..]);
    let gap = find(left, &[0; 44_100], 0).expect("it did not give way");
    let stopped = find(&wanted[0], &left[gap - 300..gap], 0).expect("it stopped badly") + 300;
    let resumed = find(&wanted[0], &trimmed(&left[gap..])[..300], 0).expect("it went on badly");
    assert!(stopped > 20_000 && stopped.abs_diff(resumed) < 4410, "from {stopped} to {resumed}");
    assert!(hear_after(&mut session, &[Pause], 20).iter().all(|side| level(side) == 0.0));

    order(&mut session, MissingTrack);
    session.run_frames(30).unwrap();
    assert!(report(&mut session).ends_with("music false beat None error Some(NotFound)"));
    order(&mut session, Track);
    session.run_frames(60).unwrap();
    order(&mut session, Stream);
    assert_stream(&hear(&mut session, &[], 120));
}

#[test]
fn a_level_brings_its_sounds_from_the_disc() {
    let [left, _] = hear(&mut start(machine()), &[Level], 0);
    let at = find(&left, &expected_chirp(), 4).expect("the chirp is not there");
    assert_scale(&left[at + 11_100..], 0, 8);
}

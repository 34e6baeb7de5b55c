//! Modules, against arithmetic and against libopenmpt.

use std::path::Path;
use std::process::Command;

use emulated_tests::{root, Video};
use test_support::sound::files::SCALE;
use test_support::sound::judge::*;

use super::{Order::*, *};

/// Checks that `samples` have the notes of the scale from `first`, each for 0.4 seconds.
#[track_caller]
pub fn assert_scale(samples: &[i16], first: usize, count: usize) {
    let samples = trimmed(samples);
    for at in 0..count {
        // Each note is pure to within 3 ms of its ends, so it is no more than that out of time.
        let note = &samples[at * 17_640 + 132..(at + 1) * 17_640 - 132];
        let wanted = 3_546_895.0 / f64::from(SCALE[(first + at) % 8]) / 30.0 / RATE;
        assert!(
            cents(frequency(note), wanted) < 1.5 && roughness(note) < 0.08,
            "note {at}: {}",
            roughness(note)
        );
    }
}

#[test]
fn a_module_keeps_time_and_tune_on_both_standards_when_frames_are_late_and_as_it_loops() {
    for video in [Video::Ntsc, Video::Pal] {
        let [left, right] = hear(&mut start(machine().video(video)), &[Scale, BeLate], 200);
        assert_scale(&left, 0, 13);
        assert_near(level(&left), 3.0 * level(&right), 0.02);
    }
}

#[test]
fn a_guest_plays_a_module_by_polling() {
    let mut session = emulated_tests::machine("sound-programs", "guest").junk().start().unwrap();
    session.run_frames(36).unwrap();
    let left = session.listen(120).unwrap().side(0);
    let notes = (0..5).map(|at| RATE * frequency(&left[at * 17_640..][..2000]));
    notes
        .zip(&SCALE[1..])
        .for_each(|(got, &period)| assert_near(got, 3_546_895.0 / 30.0 / f64::from(period), 0.002));
}

#[test]
fn a_module_tells_its_row_jumps_and_fades() {
    let mut session = start(machine());
    order(&mut session, Scale);
    session.run_frames(115).unwrap();
    assert_eq!(report(&mut session), "effect false music true beat Some((1, 3)) error None");
    order(&mut session, Pause);
    let [left, _] = hear(&mut session, &[JumpToSecondPattern, Resume], 130);
    assert_scale(&left, 4, 5);
    let full = level(trimmed(&left));
    assert_near(level(&hear_after(&mut session, &[HalveMusic], 10)[0]), full / 2.0, 0.03);
    let [left, _] = hear_after(&mut session, &[FadeMusicOut], 65);
    assert_near(level(&left[20_000..22_000]), full / 4.0, 0.06);
    assert!(
        level(&left[45_000..]) == 0.0 && report(&mut session).contains("music false beat None")
    );
}

#[test]
fn music_fades_to_a_volume_and_stays_there() {
    let mut session = start(machine());
    let full = level(trimmed(&hear(&mut session, &[Scale], 20)[0]));
    let [left, _] = hear_after(&mut session, &[DuckMusic], 60);
    assert_near(level(&left[15_000..]), full / 4.0, 0.06);
    assert!(report(&mut session).contains("music true"));
}

/// What libopenmpt makes of the first song of a module, played over and over.
fn reference(path: &Path, seconds: u32) -> [Vec<i16>; 2] {
    let options =
        "--batch --quiet --stdout --no-float --samplerate 44100 --subsong 0 --repeat 1 --end-time";
    let mut command = Command::new("openmpt123");
    let output = command.args(options.split(' ')).arg(seconds.to_string()).arg(path).output();
    let bytes = output.expect("openmpt123 is missing; run .ci/packages test").stdout;
    [0, 2].map(|side| {
        bytes.chunks_exact(4).map(|it| i16::from_le_bytes([it[side], it[side + 1]])).collect()
    })
}

/// Compares the tempo, pitch and loudness of `heard`, which starts with some silence, with libopenmpt's.
#[track_caller]
fn assert_like_libopenmpt(heard: [Vec<i16>; 2], path: &Path, seconds: u32) {
    let wanted = reference(path, seconds);
    let start = |sides: &[Vec<i16>; 2]| sides[0].iter().position(|it| it.abs() > 8).unwrap();
    let (length, name) = (44_100 * (seconds as usize - 1), path.display());
    let [heard, wanted] = [heard, wanted]
        .map(|sides| [0, 1].map(|side| sides[side][start(&sides)..][..length].to_vec()));
    let outline = |samples: &[i16], width| Vec::from_iter(samples.chunks_exact(width).map(level));
    for side in 0..2 {
        let decibels = 20.0 * (level(&heard[side]) / level(&wanted[side])).log10();
        let alike = correlation(&outline(&heard[side], 4410), &outline(&wanted[side], 4410));
        println!(
            "{name}: side {side} is {decibels:.2} dB out, and its outline correlates {alike:.3}"
        );
        assert!(decibels.abs() < 1.0 && alike > 0.9);
    }
    // In the last four seconds, the beats of the two must line up best within 0.15% of the whole time.
    // libopenmpt is itself up to 0.1% fast, since it rounds each tick down to whole samples.
    let late = |samples: &[i16], by: usize| {
        outline(&samples[length - 200_000 + by * 220..][..176_400], 220)
    };
    let fit = |by| correlation(&late(&heard[0], by), &late(&wanted[0], 50));
    let best = (20..=80).max_by(|&a, &b| fit(a).total_cmp(&fit(b))).unwrap();
    let drift = best.abs_diff(50) as f64 * 220.0 / length as f64;

    // Spectra a quarter of a semitone apart must match best where they are.
    let spectra = |samples: &[i16]| -> Vec<Vec<f64>> {
        let spectrum = |part: &[i16]| {
            (0..160)
                .map(|bin| amplitude_at(part, 200.0 / RATE * 2_f64.powf(f64::from(bin) / 48.0)))
                .collect()
        };
        (0..16).map(|at| spectrum(&samples[at * (length / 16)..][..8192])).collect()
    };
    let (ours, theirs) = (spectra(&heard[0]), spectra(&wanted[0]));
    let cut = |all: &[Vec<f64>], from: usize| {
        Vec::from_iter(all.iter().flat_map(|it| it[from..from + 158].to_vec()))
    };
    let [flat, even, sharp] =
        [0, 1, 2].map(|from| correlation(&cut(&ours, from), &cut(&theirs, 1)));
    println!("{name}: the tempo is {:.3}% out; spectra correlate {even:.3}, or {flat:.3} and {sharp:.3} if moved", 100.0 * drift);
    let cents = 12.5 * (sharp - flat) / (2.0 * even - flat - sharp);
    assert!(
        drift < 0.0015 && even > 0.93 && even > flat.max(sharp) && cents.abs() < 3.0,
        "{cents}"
    );
}

#[test]
fn the_showcases_module_sounds_as_libopenmpt_plays_it() {
    let heard = hear(&mut start(machine()), &[Theme], 20 * 60);
    assert_like_libopenmpt(heard, &root().join("assets/sound/theme.xm"), 20);
}

#[test]
#[ignore = "needs CLUTCH_IMPORTS"]
fn imports_sound_as_libopenmpt_plays_them() {
    let folder = std::env::var_os("CLUTCH_IMPORTS").expect("set CLUTCH_IMPORTS");
    let mut session = start(emulated_tests::machine("sound-programs", "imports"));
    let silent = session.snapshot().unwrap();
    for (at, name) in ["cv-boss.mod", "bit-loader.xm", "dream-candy.xm"].into_iter().enumerate() {
        session.restore(&silent).unwrap();
        session.hold(Port::One, Pad { buttons: 0x100 << at, ..Pad::RELEASED });
        assert_like_libopenmpt(
            hear(&mut session, &[], 60 * 60),
            &Path::new(&folder).join("sound").join(name),
            60,
        );
    }
}

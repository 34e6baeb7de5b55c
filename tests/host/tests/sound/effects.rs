//! Effects, and the recorder itself.

use std::path::Path;

use clutch_assets::sound::SoundFile;
use emulated_tests::Video;
use test_support::sound::files::{chirp, wav};
use test_support::sound::judge::*;

use super::{Order::*, *};

const TONE: f64 = 32_000.0 * 14.0 / 1013.0 / RATE;
/// The level of a sine of 12,000, less what interpolation takes.
const TONE_LEVEL: f64 = 8440.0;

/// What a voice should make of the chirp.
pub fn expected_chirp() -> Vec<i16> {
    let file = SoundFile::read(wav(44_100, &[chirp(11_000, 0)], None), Path::new("chirp.wav"));
    let decoded =
        play_blocks(&file.unwrap().to_vag(&Default::default(), "").unwrap()[48..], 11_000);
    assert!(fidelity(&chirp(11_000, 0), &decoded) > 35.0);
    // Its envelope takes a few samples to rise.
    interpolated(&decoded)[20..].to_vec()
}

#[test]
fn an_effect_is_heard_sample_for_sample_and_then_there_is_silence() {
    let mut session = start(machine());
    assert!(session.listen(5).unwrap().is_silent());
    let [left, right] = hear(&mut session, &[Chirp], 30);
    let at = find(&left, &expected_chirp(), 4).expect("the chirp is not there");
    assert!(left == right && left[at + 11_050..].iter().all(|&it| it == 0));
    assert!(report(&mut session).starts_with("effect false"));
}

#[test]
fn a_recording_has_the_samples_of_just_its_frames() {
    for (video, cycles) in [(Video::Ntsc, 566_117.0), (Video::Pal, 680_600.0)] {
        let mut session = start(machine().video(video));
        order(&mut session, Tone);
        let state = session.snapshot().unwrap();
        let whole = session.listen(12).unwrap().samples;
        assert_near(whole.len() as f64, 12.0 * cycles / 768.0, 0.001);
        session.restore(&state).unwrap();
        let parts = [1, 0, 4, 7].map(|frames| session.listen(frames).unwrap().samples);
        assert!(parts.concat() == whole);
    }
}

#[test]
fn a_loop_of_any_length_is_in_tune_and_has_no_seam() {
    let [left, _] = hear_after(&mut start(machine()), &[Tone], 30);
    assert!(cents(frequency(&left), TONE) < 0.5 && roughness(&left) < 0.01, "{}", roughness(&left));
    assert_near(level(&left), TONE_LEVEL, 0.01);
}

#[test]
fn pitch_pan_and_volume_are_set_at_the_start_and_later() {
    let mut session = start(machine());
    let [left, right] = hear_after(&mut session, &[ToneFifthUpOnTheLeft], 20);
    assert!(cents(frequency(&left), TONE * 2_f64.powf(7.0 / 12.0)) < 1.0);
    assert_near(level(&left), TONE_LEVEL / 2.0, 0.01);
    assert_near(level(&right), TONE_LEVEL / 8.0, 0.01);
    let [left, right] = hear_after(&mut session, &[MoveTone, HalveEffects], 20);
    assert!(level(&left) == 0.0 && cents(frequency(&right), TONE / 2.0) < 1.0);
    assert_near(level(&right), TONE_LEVEL / 8.0, 0.01);
    order(&mut session, StopTone);
    assert!(session.listen(3).unwrap().is_silent());
}

#[test]
fn a_fade_and_an_envelope_keep_their_times() {
    let mut session = start(machine());
    let at = |samples: &[i16], seconds: f64| {
        level(&samples[(seconds * RATE) as usize - 200..][..400]) / TONE_LEVEL
    };
    let [left, _] = hear_after(&mut session, &[Tone, FadeTone], 70);
    assert_near(at(&left, 0.22), 0.75, 0.04);
    assert_near(at(&left, 0.72), 0.25, 0.1);
    assert!(at(&left, 1.02) == 0.0 && report(&mut session).starts_with("effect false"));

    let [left, _] = hear(&mut session, &[SwellingTone], 40);
    let left = trimmed(&left);
    assert_near(at(left, 0.1), 0.5, 0.12);
    assert!(at(left, 0.2) > 0.85);
    assert_near(at(left, 0.5), 0.5, 0.02);
    let [left, _] = hear_after(&mut session, &[StopTone], 20);
    assert!((0.15..0.35).contains(&at(&left, 0.07)) && at(&left, 0.19) == 0.0);
}

#[test]
fn no_start_or_stop_is_lost_however_close_they_come() {
    let mut session = start(machine());
    assert!(hear_after(&mut session, &[PlayAndStopAtOnce], 5)[0].iter().all(|&it| it == 0));
    let [left, _] = hear_after(&mut session, &[ChordAtOnce], 20);
    for step in 0..24 {
        assert_near(amplitude_at(&left, TONE * 2_f64.powf(f64::from(step) / 12.0)), 745.0, 0.05);
    }
}

#[test]
fn a_pause_holds_what_is_playing_but_not_what_starts_later() {
    let mut session = start(machine());
    assert!(hear_after(&mut session, &[Tone, Scale, Pause], 30)[0].iter().all(|&it| it == 0));
    assert!(find(&hear(&mut session, &[Chirp], 20)[0], &expected_chirp(), 4).is_some());
    assert!(report(&mut session).contains("beat Some((0, 0))"));
    let [left, _] = hear_after(&mut session, &[Resume], 10);
    assert_near(amplitude_at(&left, TONE), 11_940.0, 0.02);
    assert!(amplitude_at(&left, 3_546_895.0 / 428.0 / 30.0 / RATE) > 5000.0);
}

#[test]
fn a_hall_starts_silent_in_junk_and_echoes_die_away() {
    let mut session = start(machine());
    assert!(hear(&mut session, &[Hall], 10).iter().all(|side| level(side) == 0.0));
    let [left, right] = hear(&mut session, &[Chirp], 240);
    let tail = |seconds: f64| level(&left[(seconds * RATE) as usize..][..8820]);
    assert!(
        tail(0.4) > 300.0 && tail(1.2) < tail(0.4) / 2.0 && tail(3.5) < 20.0,
        "{:?}",
        [0.4, 1.2, 3.5].map(tail)
    );
    assert!(left != right);
}

#[test]
fn voices_go_by_priority_and_sound_ram_comes_back() {
    let mut session = start(machine());
    order(&mut session, CheckVoicesAndRam);
    assert!(session.listen(3).unwrap().is_silent());
}

#[test]
fn start_up_and_a_crash_silence_whatever_was_sounding() {
    let mut session = start(machine());
    order(&mut session, Tone);
    // A game with no sound is started as a loader would, over one whose tone goes on.
    let exe = emulated_tests::built(emulated_tests::workspace().example("minimal")).exe().to_vec();
    let (sounding, entry) =
        (session.snapshot().unwrap(), u32::from_le_bytes(exe[16..20].try_into().unwrap()));
    let mut state = sounding.clone();
    state.ram_mut(0x8001_0000, exe.len() - 2048).copy_from_slice(&exe[2048..]);
    let cache_lines = (0..1024).map(|line| ("CPU/ICache_Bulk", 2 * line, 2));
    let registers =
        [("CPU/BACKED_PC", 0, entry), ("CPU/BACKED_new_PC", 0, entry + 4), ("CPU/CP0.Regs", 12, 0)];
    cache_lines
        .chain(registers)
        .for_each(|(name, at, value)| state.set_variable(name, at, value).unwrap());
    assert!(!session.listen(1).unwrap().is_silent());
    session.restore(&state).unwrap();
    session.run_frames(2).unwrap();
    assert!(session.listen(5).unwrap().is_silent());

    session.restore(&sounding).unwrap();
    session.hold(Port::One, Pad { buttons: (Crash as u16) << 8, ..Pad::RELEASED });
    assert!(session.run_frames(5).is_err());
    assert!(session.listen(5).unwrap().is_silent());
}

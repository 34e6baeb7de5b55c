//! What effects do, read back from the score.

use clutch_assets::sound::Audio;
use clutch_core::sound::score::{Event, Step};
use test_support::sound::files::{module, Cell};

use super::*;

/// The period and the volume, in the tracker's units, of each of the first note's first `count` ticks.
fn first_note(cells: &[Cell], count: usize) -> Vec<(i32, i32)> {
    let Compiled { audio, data, .. } = music("a.mod", &module(4, cells)).unwrap();
    let score: Vec<u32> =
        data[audio.ram_bytes()..].chunks(4).map(bytemuck::pod_read_unaligned).collect();
    let run = score[score[0] as usize..].iter().find_map(|&word| match Event::unpack(word) {
        Event::Note { run, .. } => Some(run as usize),
        _ => None,
    });
    let ticks = score[run.unwrap() + 1..].iter().flat_map(|&word| match Step::unpack(word) {
        Step::Pan(..) => Vec::new(),
        Step::Sound { pitch, level, ticks } => {
            let period = 3_546_895.0 / (f64::from(pitch) * 44_100.0 / 4096.0);
            vec![
                (period.round() as i32, (level as i32 + 4) / 8);
                if ticks == 0 { count } else { ticks.into() }
            ]
        }
    });
    ticks.take(count).collect()
}

#[test]
fn effects_move_the_period_and_the_volume_as_protracker_does() {
    let play = |first, (period, second)| {
        first_note(&[(0, 0, 0, 214, first), (0, 1, 0, period, second), (0, 0, 1, 0, 0xF04)], 8)
    };
    let periods = |first, second| Vec::from_iter(play(first, second).iter().map(|it| it.0));
    let volumes = |first, second| Vec::from_iter(play(first, (0, second)).iter().map(|it| it.1));
    assert_eq!(periods(0x0C7, (0, 0)), [214, 107, 143, 214, 214, 214, 214, 214]);
    assert_eq!(periods(0x130, (0, 0x205)), [214, 166, 118, 113, 113, 118, 123, 128]);
    assert_eq!(periods(0xE23, (254, 0x310)), [217, 217, 217, 217, 217, 233, 249, 254]);
    assert_eq!(periods(0x488, (0, 0x400)), [214, 214, 225, 230, 214, 225, 214, 203]);
    assert_eq!(volumes(0xA05, 0xA20), [64, 59, 54, 49, 49, 51, 53, 55]);
    assert_eq!(volumes(0xC20, 0xEB3), [32, 32, 32, 32, 29, 29, 29, 29]);
    assert_eq!(volumes(0xEC2, 0xC10), [64, 64, 0, 0, 16, 16, 16, 16]);
}

#[test]
fn jumps_breaks_loops_and_delays_give_the_length_and_the_songs() {
    let facts = |cells: &[Cell]| read("a.mod", &module(4, cells)).unwrap().describe().unwrap();
    let seconds = |cells: &[Cell]| facts(cells)["seconds"].as_f64().unwrap();
    assert_eq!(seconds(&[(0, 0, 0, 0, 0xF03), (0, 32, 0, 0, 0xFFA)]), 32.0 * 0.06 + 32.0 * 0.03);
    assert_eq!(seconds(&[(0, 9, 0, 0, 0xD60), (1, 63, 0, 0, 0xEE2)]), 16.0 * 0.12);
    assert_eq!(seconds(&[(0, 4, 0, 0, 0xE60), (0, 7, 0, 0, 0xE62)]), 72.0 * 0.12);
    assert_eq!(
        facts(&[(1, 3, 0, 0, 0xB00), (2, 0, 0, 428, 0)])["songs_start_at"].to_string(),
        "[0,2]"
    );
}

#[test]
fn what_cannot_be_played_is_named_and_silent_channels_lend_their_voices() {
    let notes =
        music("a.mod", &module(4, &[(0, 0, 0, 428, 0), (0, 5, 2, 0, 0xEF3)])).unwrap().notes;
    assert!(
        notes[0].contains("effect EF3") && notes[0].contains("position 0, row 5, channel 3"),
        "{notes:?}"
    );
    let entries =
        |effect| Vec::from_iter((0..32).map(|channel| (0, channel, channel, 428, effect)));
    assert_refused(
        music("a.mod", &module(32, &entries(0))),
        "more than 24 of its 32 channels sound at once at position 0, row 24",
    );
    let lent = music("a.mod", &module(32, &entries(0xEC3))).unwrap().audio;
    assert!(matches!(lent, Audio::Module { voices: 12, .. }), "{lent:?}");
    assert_refused(music("a.it", b"IMPM"), "Impulse Tracker");
}

/// An S3M of one channel and one sample, whose pattern has these rows.
pub fn s3m(rows: &[u8]) -> Vec<u8> {
    let mut file = vec![0; 0x100];
    file[32..54].copy_from_slice(b"\x02\0\x01\0\x01\0\0\0\x20\x13\x02\0SCRM\x40\x04\x7D\xB0\0\0");
    file[65..96].fill(255);
    file[96..102].copy_from_slice(&[0, 255, 7, 0, 16, 0]);
    (file[112], file[126], file[128], file[136], file[140], file[143]) = (1, 12, 56, 56, 64, 1);
    file[144..146].copy_from_slice(&22_050_u16.to_le_bytes());
    (0..56).for_each(|at| file[192 + at] = 4 * at as u8);
    [&file, &[0, 0][..], rows, &[0; 64]].concat()
}

#[test]
fn an_s3m_plays_at_its_samples_rate_and_tells_fine_slides_by_their_values() {
    // C-5 with a fine slide down by 4, and then the same again from memory.
    let Compiled { audio, data, .. } =
        music("a.s3m", &s3m(&[0xA0, 0x50, 1, 4, 0xF4, 0, 0x80, 4, 0, 0])).unwrap();
    let words = data[audio.ram_bytes() + 12..].chunks(4).map(bytemuck::pod_read_unaligned);
    let steps: Vec<_> = words.map(Step::unpack).take(2).collect();
    assert_eq!(
        steps,
        [(479, 4), (447, 252)].map(|(level, ticks)| Step::Sound { pitch: 0x1000, level, ticks })
    );
}

#[test]
fn an_end_mark_parts_the_songs_of_an_s3m() {
    let mut file = s3m(&[0xA0, 0x50, 1, 4, 0xF4, 0]);
    file[32] = 4;
    file[96..104].copy_from_slice(&[0, 255, 0, 254, 7, 0, 16, 0]);
    let facts = read("a.s3m", &file).unwrap().describe().unwrap();
    assert_eq!(facts["songs_start_at"].to_string(), "[0,2]");
    assert_eq!((facts["seconds"].as_f64(), facts["positions"].as_u64()), (Some(5.12), Some(3)));
}

#[test]
fn packed_samples_and_digital_trackers_header_give_the_same_module() {
    let mut plain = module(4, &[(0, 0, 0, 428, 0)]);
    let start = plain.len() - 60;
    // Up by 7 fifteen times, and then down again.
    plain[start..]
        .iter_mut()
        .zip(1_i32..)
        .for_each(|(it, at)| *it = 7 * (15 - (at % 30 - 15).abs()) as u8);
    let nibble = |at: usize| if at % 30 < 15 { 1 } else { 2 };
    let mut packed = [&plain[..start], b"ADPCM", &[0, 7, 249], &[0; 13]].concat();
    packed.extend((0..30).map(|at| nibble(2 * at) + 16 * nibble(2 * at + 1)));
    let digital = [&plain[..1080], b"FA04\0\x40\0\0", &plain[1084..]].concat();
    for file in [packed, digital] {
        assert!(music("a.mod", &file).unwrap().data == music("a.mod", &plain).unwrap().data);
    }
}

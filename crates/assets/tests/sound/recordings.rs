//! Recordings: each format, loops, rates and the encoder.

use clutch_assets::sound::Repeat;
use proptest::prelude::*;
use test_support::sound::files::*;
use test_support::sound::judge::*;

use super::*;

fn channels(name: &str, bytes: &[u8]) -> Vec<Vec<i16>> {
    read(name, bytes).unwrap().recording().unwrap().channels.clone()
}

#[test]
fn every_kind_of_wav_gives_the_same_samples() {
    let samples = [0, 256, -256, 32_512, -32_768];
    let of = |bytes: fn(i16) -> Vec<u8>| Vec::from_iter(samples.into_iter().flat_map(bytes));
    let plain = of(|it| it.to_le_bytes().into());
    let kinds = [
        (1, 8, of(|it| vec![(it >> 8) as u8 ^ 0x80])),
        (1, 16, plain.clone()),
        (1, 24, of(|it| vec![0, it as u8, (it >> 8) as u8])),
        (1, 32, of(|it| (i32::from(it) << 16).to_le_bytes().into())),
        (3, 32, of(|it| (f32::from(it) / 32768.0).to_le_bytes().into())),
        (3, 64, of(|it| (f64::from(it) / 32768.0).to_le_bytes().into())),
    ];
    for (tag, bits, data) in kinds {
        let file =
            riff(&[chunk("JUNK", b"odd"), format_chunk(tag, 1, 8000, bits), chunk("data", &data)]);
        assert_eq!(channels("a.wav", &file), [samples], "{tag} {bits}");
    }
    // As written to a pipe, with no pad byte, and under the wrong name.
    let mut piped = riff(&[format_chunk(1, 1, 8000, 16), chunk("data", &plain)]);
    for unknown in [0xFF, 0] {
        [4, 40].into_iter().for_each(|at| piped[at..at + 4].fill(unknown));
        assert_eq!(channels("a.ogg", &piped), [samples]);
    }
    let unpadded = chunk("note", b"odd")[..11].to_vec();
    assert_eq!(
        channels("a.wav", &riff(&[format_chunk(1, 1, 8000, 16), unpadded, chunk("data", &plain)])),
        [samples]
    );
    // Speech in the centre of six channels is on both sides.
    let surround =
        channels("a.wav", &wav(8000, &[0, 0, 10_000, 30_000, 0, 0].map(|it| vec![it]), None));
    assert_eq!(surround, [[2929], [2929]]);
}

#[test]
fn compressed_formats_keep_their_length_and_their_sides() {
    for (name, bytes) in TONES {
        let sides = channels(name, bytes);
        for (side, cycles, scale) in [(0, 440, 16_384.0), (1, 1000, 8192.0)] {
            let wanted = sine(8820, cycles, 22_050)
                .into_iter()
                .map(|it| (f64::from(it) * scale / 12_000.0) as i16);
            assert_eq!(sides[side].len(), 8820, "{name}");
            assert!(fidelity(&Vec::from_iter(wanted), &sides[side]) > 20.0, "{name}");
        }
    }
}

#[test]
fn the_decoder_agrees_with_one_written_apart_and_a_vag_is_kept_as_it_is() {
    let source = wav(22_050, &[chirp(3000, 1)], Some(500..=2299));
    let file = read("a.wav", &source).unwrap().to_vag(&Default::default(), "a").unwrap();
    let decoded = read("a.vag", &file).unwrap().to_wav(&Default::default()).unwrap();
    let decoded = read("a.wav", &decoded).unwrap().recording().unwrap().clone();
    assert_eq!(decoded.channels[0], play_blocks(&file[48..], decoded.frames()));
    assert!(decoded.repeats.is_some_and(|repeats| repeats.len() % 28 == 0));
    assert_eq!(read("a.vag", &file).unwrap().to_vag(&Default::default(), "a").unwrap(), file);
}

#[test]
fn settings_change_the_rate_the_volume_and_the_loop() {
    let source = wav(96_000, &[sine(9600, 1000, 96_000), sine(9600, 30_000, 96_000)], None);
    // The right side is above what either rate can hold, and must not come back as a false note.
    let (rate, blocks) = vag(read("a.wav", &source).unwrap(), &Default::default());
    assert!(rate == 48_000.0 && play_blocks(&blocks, 9999).len() == 4816);
    let settings = Settings {
        rate: Some(11_025),
        volume: Some(0.5),
        repeat: Repeat::Between(960..4800),
        ..Default::default()
    };
    let (rate, blocks) = vag(read("a.wav", &source).unwrap(), &settings);
    let heard = &play_blocks(&blocks, 5000)[100..];
    assert!((rate - 11_025.0).abs() < 330.0 && cents(frequency(heard) * rate, 1000.0) < 0.2);
    assert!((level(heard) / 2121.3 - 1.0).abs() < 0.01 && roughness(heard) < 0.04);
}

#[test]
fn a_loop_that_goes_to_and_fro_is_unfolded() {
    let ramp: Vec<i16> = (0..56).map(|at| 500 * at).collect();
    let data = chunk("data", bytemuck::cast_slice(&ramp));
    let file = riff(&[format_chunk(1, 1, 8000, 16), data, loop_chunk(1, 0..=55)]);
    let wanted = Vec::from_iter(ramp.iter().chain(ramp.iter().rev()).copied().cycle().take(500));
    assert!(
        fidelity(
            &wanted,
            &play_blocks(&vag(read("a.wav", &file).unwrap(), &Default::default()).1, 500)
        ) > 40.0
    );
}

#[test]
fn a_loop_as_short_as_a_block_survives_a_vag() {
    let source = wav(8000, &[sine(56, 1, 28)], Some(28..=55));
    let file = read("a.wav", &source).unwrap().to_vag(&Default::default(), "a").unwrap();
    assert!(read("a.vag", &file).unwrap().recording().unwrap().repeats.is_some());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_loop_of_any_length_is_in_tune_and_has_no_seam(start in 0..300_usize, length in prop_oneof![14..200_usize, 200..30_000_usize]) {
        let cycles = length.div_ceil(60);
        let source = wav(22_050, &[sine(start + length, cycles, length)], Some(start as u32..=(start + length - 1) as u32));
        let (rate, blocks) = vag(read("a.wav", &source).unwrap(), &Default::default());
        let heard = &play_blocks(&blocks, 9000 + 3 * length)[60..];
        prop_assert!(cents(frequency(heard) * rate, 22_050.0 * cycles as f64 / length as f64) < 0.3);
        prop_assert!(roughness(heard) < 0.02, "{}", roughness(heard));
    }

    #[test]
    fn any_samples_come_back_within_a_step(samples in prop::collection::vec(any::<i16>(), 1..200), shift in 0..16) {
        let samples: Vec<i16> = samples.iter().map(|it| it >> shift).collect();
        let (_, blocks) = vag(read("a.wav", &wav(8000, std::slice::from_ref(&samples), None)).unwrap(), &Default::default());
        let errors = play_blocks(&blocks, 200).into_iter().zip(&samples).map(|(got, wanted)| got.saturating_sub(*wanted));
        prop_assert!(level(&Vec::from_iter(errors)) <= f64::from(4096 >> shift));
    }
}

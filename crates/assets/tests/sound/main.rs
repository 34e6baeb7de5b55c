//! Reading and converting sounds and modules.

mod faults;
mod imports;
mod modules;
mod recordings;

use clutch_assets::sound::{Compiled, Purpose, Settings, SoundFile};
use clutch_assets::Result;

fn read(name: &str, bytes: &[u8]) -> Result<SoundFile> {
    SoundFile::read(bytes.into(), name.as_ref())
}

fn music(name: &str, bytes: &[u8]) -> Result<Compiled> {
    read(name, bytes)?.compile(&Settings { purpose: Purpose::Music, ..Default::default() })
}

/// The rate and the blocks of a VAG made of `file`.
fn vag(file: SoundFile, settings: &Settings) -> (f64, Vec<u8>) {
    let vag = file.to_vag(settings, "test").unwrap();
    (u32::from_be_bytes(vag[16..20].try_into().unwrap()).into(), vag[48..].into())
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, cause: &str) {
    let error = result.err().expect("it was accepted").to_string();
    assert!(error.contains(cause), "{error}");
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(13);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

const TONES: [(&str, &[u8]); 3] = [
    ("tones.flac", include_bytes!("fixtures/tones.flac")),
    ("tones.ogg", include_bytes!("fixtures/tones.ogg")),
    ("tones.mp3", include_bytes!("fixtures/tones.mp3")),
];
const THEME: &[u8] = include_bytes!("../../../../assets/sound/theme.xm");

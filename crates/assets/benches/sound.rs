//! The ADPCM encoder's speed, and its fidelity on real sounds.

use std::path::Path;
use std::time::Instant;

use clutch_assets::sound::SoundFile;
use test_support::sound::files::{chirp, wav};
use test_support::sound::judge::{encoded_fidelity, BASELINES};

fn main() {
    let file =
        SoundFile::read(wav(44_100, &[chirp(441_000, 0)], None), Path::new("chirp.wav")).unwrap();
    let start = Instant::now();
    assert!(file.to_vag(&Default::default(), "").unwrap().len() > 441_000 / 28 * 16);
    println!("bench adpcm_encode {:.1} ms a second", start.elapsed().as_secs_f64() * 100.0);

    let Some(folder) = std::env::var_os("CLUTCH_IMPORTS") else {
        return eprintln!("note: adpcm_db needs CLUTCH_IMPORTS");
    };
    let decibels =
        BASELINES.map(|(name, _)| encoded_fidelity(&Path::new(&folder).join("sound").join(name)));
    println!("bench adpcm_db {:.2} dB", decibels.iter().sum::<f64>() / decibels.len() as f64);
}

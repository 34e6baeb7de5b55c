//! Any WAV, VAG, FLAC, Ogg or MP3 file is refused, or converts to whole blocks.

#![no_main]

use clutch_assets::sound::SoundFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let name = if bytes.starts_with(b"RIFF") { "a.wav" } else { "a.vag" };
    let Ok(file) = SoundFile::read(bytes.into(), name.as_ref()) else { return };
    if let Ok(vag) = file.to_vag(&Default::default(), "") {
        assert!(vag.len() > 48 && vag.len() % 16 == 0);
    }
});

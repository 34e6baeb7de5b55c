//! Any MOD, XM or S3M file is refused or compiled.

#![no_main]

use clutch_assets::sound::{Purpose, Settings, SoundFile};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(file) = SoundFile::read(bytes.into(), "a.mod".as_ref()) else { return };
    if let Ok(compiled) = file.compile(&Settings { purpose: Purpose::Music, ..Default::default() }) {
        assert!(compiled.data.len() % 4 == 0 && compiled.audio.ram_bytes() < 512 * 1024);
    }
});

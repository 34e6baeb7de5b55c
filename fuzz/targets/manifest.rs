//! Any manifest, with its effect specs, parses or is refused. No file that it names is opened.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = clutch_assets::Manifest::parse(bytes, "assets.toml".as_ref());
});

//! Makes the sounds and their manifests, and compiles those.

use std::path::{Path, PathBuf};
use std::{env, fs};

use test_support::sound::files::*;

const SOUNDS: &str = r#"version = 1
sound = [{ file = "chirp.wav" }, { file = "tone.wav" }]
music = [
    { file = "scale.mod" },
    { file = "theme.xm" },
    { file = "stream.wav" },
    { name = "jingle", file = "chirp.wav", loop = false },
    { file = "track.wav", track = 2 },
]"#;

const LEVEL: &str = r#"version = 1
disc = true
beside = ["sounds.toml"]
sound = [{ file = "tone.wav" }, { file = "chirp.wav" }]
music = [{ file = "scale.mod", loop = false }, { file = "stream.wav" }]"#;

fn main() {
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    println!("cargo::rerun-if-env-changed=CLUTCH_IMPORTS");
    println!("cargo::rerun-if-changed=../../../assets/sound/theme.xm");
    let modules = ["cv-boss.mod", "bit-loader.xm", "dream-candy.xm"]
        .iter()
        .zip(["a", "b", "c"])
        .map(|(file, name)| {
            let path = env::var_os("CLUTCH_IMPORTS")
                .map(|folder| Path::new(&folder).join("sound").join(file));
            format!("[[music]]\nname = {name:?}\nfile = {:?}\n", path.unwrap_or("scale.mod".into()))
        });
    let files = [
        ("chirp.wav", wav(44_100, &[chirp(11_000, 0)], None)),
        // Its loop is a prime number of samples.
        ("tone.wav", wav(32_000, &[sine(1113, 14, 1013)], Some(100..=1112))),
        ("scale.mod", scale()),
        ("theme.xm", fs::read("../../../assets/sound/theme.xm").unwrap()),
        ("stream.wav", stream()),
        ("track.wav", wav(44_100, &track(), None)),
        ("sounds.toml", SOUNDS.into()),
        ("level.toml", LEVEL.into()),
        ("imports.toml", format!("version = 1\n{}", String::from_iter(modules)).into()),
    ];
    for (name, bytes) in files {
        // A new date would have Cargo run this again.
        if fs::read(folder.join(name)).ok().as_ref() != Some(&bytes) {
            fs::write(folder.join(name), bytes).unwrap();
        }
    }
    for manifest in ["sounds.toml", "level.toml", "imports.toml"] {
        clutch_assets::build(folder.join(manifest));
    }
}

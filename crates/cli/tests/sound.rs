//! `inspect`, `convert`, `pack` and `disc` with sounds, as a user types them.

use std::fs;
use std::process::Command;

use serde_json::{json, Value};
use tempfile::TempDir;
use test_support::sound::files::{chirp, scale, wav};
use test_support::sound::judge::{fidelity, play_blocks};

fn desk() -> TempDir {
    let desk = TempDir::new().unwrap();
    let mut exe = vec![0; 4096];
    exe[..8].copy_from_slice(b"PS-X EXE");
    exe[0x18..0x20].copy_from_slice(&[0, 0, 1, 0x80, 0, 8, 0, 0]);
    let files = [
        ("game.exe", exe),
        ("a.wav", wav(44_100, &[chirp(2000, 1), chirp(2000, 1)], None)),
        ("low.wav", wav(8000, &[chirp(40_000, 2)], None)),
        ("b.mod", scale()),
        ("assets.toml", "version = 1\n[[sound]]\nfile = 'a.wav'\n[[music]]\nfile = 'b.mod'".into()),
    ];
    files.iter().for_each(|(name, bytes)| fs::write(desk.path().join(name), bytes).unwrap());
    desk
}

/// What `program` prints on success, or else on failure.
fn run(desk: &TempDir, program: &str, line: &str) -> Result<String, String> {
    let output = Command::new(program).args(line.split(' ')).current_dir(desk).output();
    let output = output.expect("a program is missing; run .ci/packages test");
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    if output.status.success() {
        Ok(text)
    } else {
        Err(text)
    }
}

fn clutch(desk: &TempDir, line: &str) -> Result<String, String> {
    run(desk, env!("CARGO_BIN_EXE_clutch"), line)
}

#[test]
fn sounds_are_inspected_converted_and_packed() {
    let desk = desk();
    let facts = |file: &str, keys: &[&str]| {
        let facts: Value =
            clutch(&desk, &format!("inspect {file} --json")).unwrap().parse().unwrap();
        Value::from_iter(keys.iter().map(|key| facts[key].clone()))
    };
    assert_eq!(
        facts("a.wav", &["kind", "rate", "channels", "frames"]),
        json!(["sound", 44_100, 2, 2000])
    );
    assert_eq!(facts("b.mod", &["kind", "channels", "seconds"]), json!(["module", 4, 3.2]));

    let get = |name: &str| fs::read(desk.path().join(name)).unwrap();
    clutch(&desk, "convert a.wav -o a.vag").unwrap();
    clutch(&desk, "convert a.vag -o heard.wav").unwrap();
    let decoded = play_blocks(&get("a.vag")[48..], 9999);
    assert!(
        fidelity(&chirp(2000, 1), &decoded) > 35.0
            && get("heard.wav") == wav(44_100, &[decoded], None)
    );
    clutch(&desk, "convert a.wav -o b.vag --rate 22050 --loop 0,1120 --volume 0.5").unwrap();
    assert_eq!(facts("b.vag", &["rate", "loop"]), json!([22_050, [28, 588]]));

    let earlier = get("a.vag");
    for (line, cause) in [
        ("convert b.mod -o a.vag", "b.mod: a module is notes"),
        ("convert a.wav -o a.wav", "a.wav"),
        ("convert a.wav -o a.png", "end the name in .vag or .wav"),
        ("convert a.wav -o a.vag --dither", "a sound takes no option but"),
        ("convert a.wav -o a.vag --loop 5,9999", "a.wav: the loop"),
    ] {
        let error = clutch(&desk, line).unwrap_err();
        assert!(error.contains(cause) && get("a.vag") == earlier, "{line}: {error}");
    }
    let table = clutch(&desk, "pack").unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        table.contains("A effect 1216 1216 B module 320")
            && table.contains("1536 bytes of sound RAM"),
        "{table}"
    );
}

#[test]
fn audio_tracks_have_pregaps_that_cdrdao_accepts() {
    let desk = desk();
    let said = clutch(&desk, "disc game.exe --track a.wav --track low.wav").unwrap();
    assert!(said.contains("audio tracks 2 to 3"), "{said}");
    let toc = run(&desk, "cdrdao", "show-toc game.cue")
        .unwrap()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    for track in [
        "PREGAP 00:02:00( 150) START 00:06:00( 450) END 00:10:00( 750)",
        "PREGAP 00:02:00( 150) START 00:12:00( 900) END 00:17:04( 1279)",
    ] {
        assert!(toc.contains(track), "{toc}");
    }
    run(&desk, "cdrdao", "read-test game.cue").unwrap();
    let (image, source) = (
        fs::read(desk.path().join("game.bin")).unwrap(),
        fs::read(desk.path().join("a.wav")).unwrap(),
    );
    assert!(image.len() == 1279 * 2352 && image[450 * 2352..].starts_with(&source[44..]));
    assert!(clutch(&desk, "disc game.exe --track b.mod")
        .unwrap_err()
        .contains("b.mod: a module is notes"));
}

//! What `clutch upgrade` replaces and keeps. `.ci/upgrade` does it to a game of the last release, and plays that.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::{fails_with, succeeds, Home};

const LOCK: &str = "version = 4\n\n[[package]]\nname = \"png\"\nversion = \"0.0.1\"\n";

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        match fs::read(entry.path()) {
            Ok(bytes) => found.extend([(name, bytes)]),
            Err(_) => {
                found.extend(files(&entry.path()).into_iter().map(|(k, v)| (name.join(k), v)))
            }
        }
    }
    found
}

/// A game in `old` whose template had other text in these files, and one of this version in `new`.
fn with_older_game() -> Home {
    let home = Home::new();
    for folder in ["old", "new"] {
        succeeds(&mut home.clutch(&format!("new {folder} --name tag")));
    }
    for (source, place) in [
        ("Makefile", "Makefile"),
        ("README.md", "README.md"),
        ("dot-cargo/config.toml", ".cargo/config.toml"),
        ("dot-vscode/tasks.json", ".vscode/tasks.json"),
        ("linker.ld", "linker.ld"),
        ("src/main.rs", "src/main.rs"),
    ] {
        home.write(&format!("old/vendor/clutch/cli/template/{source}"), "old __NAME__\n");
        home.write(&format!("old/{place}"), "old tag\n");
    }
    home.write("old/vendor/clutch/runtime/src/gone.rs", "patched");
    home
}

#[test]
fn only_what_clutch_wrote_is_replaced() {
    let home = with_older_game();
    let own = ["linker.ld", "build.rs", "vendor/mine/lib.rs", "assets/assets.toml"];
    for name in own {
        home.write(&format!("old/{name}"), "mine");
    }
    home.write("old/Makefile", "old tag\r\n");
    home.write("old/Cargo.lock", LOCK);
    for gone in ["README.md", ".gitignore", "vendor/clutch/cli/template/dot-gitignore"] {
        fs::remove_file(home.path("old").join(gone)).unwrap();
    }
    let before = files(&home.path("old/vendor/clutch"));

    let output = succeeds(home.clutch("upgrade").current_dir(home.path("old/src")));
    assert!(output.contains("Kept your linker.ld") && !output.contains("build.rs"), "{output}");
    let read = |name: &str| fs::read_to_string(home.path(name)).unwrap();
    for name in ["Makefile", ".cargo/config.toml", ".vscode/tasks.json", ".gitignore"] {
        assert_eq!(read(&format!("old/{name}")), read(&format!("new/{name}")));
    }
    assert_eq!(own.map(|name| read(&format!("old/{name}"))), ["mine"; 4]);
    assert_eq!(read("old/src/main.rs"), "old tag\n");
    assert!(!home.path("old/README.md").exists());
    assert!(files(&home.path("old/vendor/clutch")) == files(&home.path("new/vendor/clutch")));
    assert!(files(&home.path("old/dist/clutch-before-upgrade-1")) == before);
    let lock = read("old/Cargo.lock");
    assert!(lock.starts_with(LOCK) && lock.contains("name = \"talc\""));
    assert_eq!(lock.matches("name = \"png\"").count(), 1);

    let after = files(&home.path("old"));
    assert!(succeeds(&mut home.clutch("upgrade old")).contains("up to date"));
    assert!(files(&home.path("old")) == after);
}

#[test]
fn what_cannot_be_upgraded_is_left_as_it_is() {
    fails_with(&mut Home::new().clutch("upgrade"), "there is no vendor/clutch");
    for (name, text, cause) in [
        (
            "vendor/clutch/runtime/Cargo.toml",
            "[package]\nversion = '10.0.0'",
            "install a newer one",
        ),
        ("Cargo.lock", "<<<<<<< HEAD", "Cargo.lock"),
        ("vendor/clutch/.git", "gitdir: elsewhere", "a repository of its own"),
    ] {
        let home = with_older_game();
        home.write(&format!("old/{name}"), text);
        let before = files(&home.path("old"));
        fails_with(&mut home.clutch("upgrade old"), cause);
        assert!(files(&home.path("old")) == before);
    }
}

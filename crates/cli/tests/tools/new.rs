//! What `clutch new` writes and refuses. `.ci/new-game` builds and plays the result.

use std::fs;

use crate::{fails_with, succeeds, Home};

#[test]
fn the_game_is_named_after_its_folder_and_stands_alone() {
    let home = Home::new();
    succeeds(home.clutch("new").arg("games/My Game!"));
    let read = |name: &str| fs::read_to_string(home.path("games/My Game!").join(name)).unwrap();
    assert!(read("Cargo.toml").contains("name = \"my-game\""));
    assert!(read(".vscode/launch.json").contains("dist/my-game.elf"));
    assert!(read(".vscode/launch.json").contains("tbreak my_game::main"));
    assert!(read("vendor/clutch/LICENSE-MIT").contains("Permission is hereby granted"));
    let lock = read("Cargo.lock");
    assert!(lock.contains("name = \"png\"") && !lock.contains("showcase"));
    let runtime = read("vendor/clutch/runtime/Cargo.toml");
    assert!(runtime.contains("path = \"../core\"") && !runtime.contains("workspace"), "{runtime}");
}

#[test]
fn a_folder_with_files_and_an_unusable_name_are_refused_untouched() {
    let home = Home::new();
    home.write("taken/.hidden", "mine");
    fails_with(&mut home.clutch("new taken"), "taken already has files");
    fails_with(&mut home.clutch("new taken/.hidden"), "Not a directory");
    assert_eq!(fs::read_dir(home.path("taken")).unwrap().count(), 1);
    for line in [
        "new 3d",
        "new clutch",
        "new match",
        "new proc-macro",
        "new nul",
        "new a --name Build",
        "new ゲーム",
        "new game --name a\"b",
    ] {
        fails_with(&mut home.clutch(line), "--name");
    }
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 1);
}

#[test]
fn a_fresh_repository_becomes_the_game_and_keeps_its_files() {
    let home = Home::new();
    let own = [".git/HEAD", ".DS_Store", ".vscode/tasks.json", "LICENSE", "README.md"];
    for name in own {
        home.write(&format!("game/{name}"), "mine");
    }
    home.write("game/.gitignore", "/dist\r\n*.bak");
    succeeds(home.clutch("new .").current_dir(home.path("game")));
    let read = |name: &str| fs::read_to_string(home.path("game").join(name)).unwrap();
    assert_eq!(own.map(read), ["mine"; 5]);
    assert_eq!(read(".gitignore"), "/dist\r\n*.bak\n/target\n");
    assert!(read("Cargo.toml").contains("name = \"game\""));
    assert!(read(".vscode/launch.json").contains("dist/game.elf"));
}

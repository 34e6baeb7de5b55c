//! Each command puts a program's levels on its disc.

use std::process::Command;

use test_support::disc::readers;

use crate::{succeeds, Home};

#[test]
fn build_run_and_disc_all_bring_the_levels() {
    let home = Home::new();
    let in_project = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_clutch"));
        command.args(arguments.split_whitespace()).args([
            "-p",
            "level-programs",
            "--bin",
            "stored",
        ]);
        command
    };
    let names = |cue| Vec::from_iter(readers::files(&home.path(cue)).into_keys()).join(" ");
    let levels = "clutch/crumbs.dat clutch/empty.dat clutch/stored.dat clutch/stored_maps.dat";
    let whole = format!("{levels} note.txt slus_000.00 system.cnf");

    home.write("stored.levels/OLD.DAT", "of a manifest that is gone");
    home.write("stored.cue", "a disc with its owner's region and licence");
    succeeds(in_project("build").arg("--out-dir").arg(home.0.path()));
    let cue = std::fs::read_to_string(home.path("stored.cue")).unwrap();
    assert_eq!(cue, "a disc with its owner's region and licence");
    succeeds(in_project("disc").arg("-o").arg(home.path("project.cue")));
    assert_eq!(names("project.cue"), whole);
    succeeds(&mut home.clutch("disc stored.exe -o file.cue"));
    assert_eq!(names("file.cue"), format!("{levels} slus_000.00 system.cnf"));

    let mut from_project = in_project("run");
    from_project.args(["--until", "clutch: done", "--screenshot"]).arg(home.path("shot.png"));
    // There is no BIOS here, so the disc's executable is started from the boot ROM.
    for file in ["stored.exe", "stored.elf", "project.cue"] {
        let text = succeeds(home.clutch(&format!("run {file}")).args(["--until", "clutch: done"]));
        assert!(text.contains("clutch: done") && !text.contains("failed"), "{text}");
    }
    let text = succeeds(&mut from_project);
    assert!(text.contains("from the disc folder") && !text.contains("failed"), "{text}");
}

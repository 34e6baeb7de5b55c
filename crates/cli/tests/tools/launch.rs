//! The command lines of emulators with windows, and of the debugger.

use std::net::TcpListener;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::{fails_with, succeeds, Home, PROBE};

/// Keeps the last argument's file, which is gone after the run.
const KEEP_LAST: &str = r#"for last; do :; done; cp "$last" "$HOME/kept""#;
/// Stays, under the process id that it notes.
const STAY: &str = r#"echo $$ >"$HOME/pid.new"; mv "$HOME/pid.new" "$HOME/pid"; exec sleep 600"#;

fn on_desktop(home: &Home, line: &str) -> Command {
    let mut command = home.clutch(line);
    command.env("DISPLAY", "stand-in").env("CLUTCH_MEDNAFEN", home.path("bin/mednafen"));
    command
}

fn bios() -> Vec<u8> {
    let mut image = b"OpenBIOS".to_vec();
    image.resize(512 * 1024, 0);
    image
}

fn eventually(what: &str, condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "{what}");
        thread::sleep(Duration::from_millis(20));
    }
}

fn assert_emulator_ends(home: &Home) {
    let pid = fs::read_to_string(home.path("pid")).unwrap();
    let command_line = Path::new("/proc").join(pid.trim()).join("cmdline");
    eventually("the emulator outlived clutch", || {
        fs::read(&command_line).unwrap_or_default().is_empty()
    });
}

#[test]
fn duckstation_is_found_as_an_app_image_and_given_a_ps_exe() {
    let (home, name) = (Home::with_probe(), "Applications/DuckStation-x64.AppImage");
    home.stand_in(name, KEEP_LAST);
    let output = succeeds(&mut on_desktop(&home, "run probe.elf --emulator DuckStation"));
    assert_eq!(home.arguments(name), "-batch -fastboot -- /probe.exe");
    assert!(fs::read(home.path("kept")).unwrap() == PROBE.exe());
    assert!(
        output.contains("needs a BIOS image") && output.contains(".local/share/duckstation/bios"),
        "{output}"
    );

    home.write(".local/share/duckstation/bios/mine.bin", bios());
    assert!(output.contains("TTY Logging and Settings > Advanced > Log To System Console"));
    let switches = "[BIOS]\nTTYLogging = true\n[Logging]\nLogToConsole = true\n";
    home.write(".local/share/duckstation/settings.ini", switches);
    home.write("game.cue", "");
    assert_eq!(
        succeeds(on_desktop(&home, "run game.cue").env("CLUTCH_EMULATOR", "duckstation")),
        ""
    );
    assert_eq!(home.arguments(name), "-batch -fastboot -- /game.cue");
    succeeds(&mut on_desktop(&home, "run probe.exe --disc game.cue -e duckstation"));
    assert_eq!(home.arguments(name), "-batch -fastboot -exe /probe.exe -- /game.cue");
}

#[test]
fn duckstations_bios_folder_is_where_duckstation_looks() {
    let home = Home::with_probe();
    home.stand_in("bin/duckstation", "");
    let advises = |setting: &str, folder: &str| {
        let mut command = on_desktop(&home, "run probe.exe -e duckstation");
        let output = succeeds(command.env(setting, home.path("xdg")));
        let expected = format!("a BIOS image in {}.", home.path(folder).display());
        assert!(output.contains(&expected), "{output}");
    };
    advises("XDG_DATA_HOME", ".local/share/duckstation/bios");
    advises("XDG_CONFIG_HOME", "xdg/duckstation/bios");
    home.write("xdg/duckstation/settings.ini", "[BIOS]\r\nSearchDirectory = my roms\r\n");
    advises("XDG_CONFIG_HOME", "xdg/duckstation/my roms");
    home.write("bin/portable.txt", "");
    advises("XDG_CONFIG_HOME", "bin/bios");
    fs::remove_file(home.path("bin/duckstation")).unwrap();
    home.stand_in("bin/org.duckstation.DuckStation", "");
    advises("XDG_CONFIG_HOME", ".var/app/org.duckstation.DuckStation/config/duckstation/bios");
}

#[test]
fn pal_advice_names_what_works_in_each_emulator() {
    let home = Home::with_probe();
    for (name, advice) in [("duckstation", "Console > Region"), ("pcsx-redux", "European BIOS")] {
        fails_with(&mut on_desktop(&home, &format!("run probe.exe --pal -e {name}")), advice);
    }
}

#[test]
fn in_a_window_a_fault_ends_the_run_and_a_panic_fails_it_later() {
    let home = Home::with_probe();
    let warning = "[MEM] Unknown write32 to 7ffffff8 at time 70, =00000001(1)";
    home.stand_in("bin/mednafen", &format!("printf '\\002{warning}\\n'; exec sleep 600"));
    fails_with(&mut on_desktop(&home, "run probe.exe"), "write to unmapped memory");
    home.stand_in("bin/mednafen", r"printf '\002clutch: crash: panic: lost\n'");
    fails_with(&mut on_desktop(&home, "run probe.exe"), "the program crashed: panic: lost");
}

#[test]
fn pcsx_redux_is_not_given_a_track_name_that_the_working_folder_has_too() {
    let home = Home::new();
    home.write("game.bin", "stale");
    home.write("dist/game.bin", "fresh");
    home.write("dist/game.cue", "FILE \"game.bin\" BINARY\n");
    let read_track = r#"for cue; do :; done; track=$(cut -d'"' -f2 "$cue")
        cat "$track" 2>/dev/null || cat "$(dirname "$cue")/$track""#;
    home.stand_in("bin/pcsx-redux", read_track);
    assert_eq!(succeeds(&mut on_desktop(&home, "run dist/game.cue -e pcsx-redux")), "fresh");
}

#[test]
fn pcsx_redux_runs_with_no_server_and_its_failure_is_ours() {
    let home = Home::with_probe();
    fails_with(&mut on_desktop(&home, "run probe.exe -e pcsx-redux"), "set CLUTCH_PCSX_REDUX");
    home.stand_in("bin/pcsx-redux", "");
    succeeds(&mut on_desktop(&home, "run probe.exe -e pcsx-redux"));
    assert_eq!(
        home.arguments("bin/pcsx-redux"),
        "-fastboot -stdout -run -memcard1 /probe.mcr -exe /program.exe"
    );

    home.write("game.cue", "");
    home.write("game.bin", "");
    home.write("mine.rom", bios());
    let chosen = home.stand_in("elsewhere", "exit 3");
    let mut command = on_desktop(&home, "run game.bin -e pcsx-redux --bios mine.rom");
    fails_with(command.env("CLUTCH_PCSX_REDUX", chosen), "PCSX-Redux stopped with exit status: 3");
    assert_eq!(
        home.arguments("elsewhere"),
        "-fastboot -stdout -run -memcard1 /game.mcr -bios /mine.rom -iso /game.cue"
    );
}

#[test]
fn mednafen_has_a_home_of_its_own_and_finds_the_users_bios_for_a_disc() {
    let home = Home::with_probe();
    home.stand_in("bin/mednafen", r#"printf 'Starting\n\002%s\n' "$MEDNAFEN_HOME""#);
    let output = succeeds(&mut on_desktop(&home, "run probe.exe"));
    assert_eq!(Path::new(output.trim_end()), home.path(".config/clutch/mednafen"));
    assert!(home.arguments("bin/mednafen").contains("-psx.bios_na /boot.rom"));

    home.write("game.cue", "");
    home.write(".mednafen/firmware/a-saturn.bin", vec![0; 512 * 1024]);
    home.write(".mednafen/firmware/SCPH5501.BIN", bios());
    home.write(".mednafen/firmware/scph5502.bin", bios());
    succeeds(&mut on_desktop(&home, "run game.cue"));
    let arguments = home.arguments("bin/mednafen");
    let images = "-psx.bios_jp /SCPH5501.BIN -psx.bios_na /SCPH5501.BIN -psx.bios_eu /scph5502.bin";
    assert!(arguments.starts_with(images) && arguments.ends_with(" /game.cue"), "{arguments}");
}

#[test]
fn an_emulator_does_not_outlive_a_killed_clutch() {
    let home = Home::with_probe();
    home.stand_in("bin/mednafen", STAY);
    let mut clutch = on_desktop(&home, "run probe.exe").stdout(Stdio::null()).spawn().unwrap();
    eventually("the emulator never started", || home.path("pid").exists());
    clutch.kill().unwrap();
    clutch.wait().unwrap();
    assert_emulator_ends(&home);
}

#[test]
fn debug_starts_a_private_server_attaches_gdb_and_ends_the_server() {
    let home = Home::with_probe();
    home.stand_in(
        "bin/pcsx-redux",
        &format!("{}\n{STAY}", r#"while [ "$1" != -dofile ]; do shift; done; cp "$2" "$HOME""#),
    );
    let gdb = format!(
        "{KEEP_LAST}\n{}",
        r#"until [ -e "$HOME/pid" ]; do sleep 0.02; done; kill -INT $PPID"#
    );
    home.stand_in("bin/gdb-multiarch", &gdb);
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let line = format!("debug probe.elf --port {port}");
    fails_with(&mut on_desktop(&home, &line), "choose another with --port");
    drop(taken);

    assert!(succeeds(&mut on_desktop(&home, &line)).contains("every network interface"));
    assert_emulator_ends(&home);
    let server = home.arguments("bin/pcsx-redux");
    let expected = format!(
        "-fastboot -interpreter -debugger -gdb -gdb-port {port} -noupdate -exe /program.exe"
    );
    assert!(server.starts_with(&format!("{expected} -portable /clutch-")), "{server}");
    let busy = format!(
        r#"PCSX.insertSymbol({:#x}, "probe\058\058busy")"#,
        PROBE.address_of("probe::busy").unwrap()
    );
    let script = fs::read_to_string(home.path("debug.lua")).unwrap();
    assert!(script.contains(&busy) && script.contains("'ExecutionFlow::Pause'"));

    // The symbol is there only if `main` is not inlined, which `next` needs.
    let main = PROBE.address_of("probe::main").unwrap();
    let body = PROBE.body_of(main);
    let ending = format!(
        "-ex target remote 127.0.0.1:{port} -ex tbreak *0xffffffff{body:x} -ex continue /probe.elf"
    );
    let arguments = home.arguments("bin/gdb-multiarch");
    assert!(
        arguments.starts_with("-quiet -readnow") && arguments.ends_with(&ending),
        "{arguments}"
    );
    assert!(fs::read(home.path("kept")).unwrap() == PROBE.elf());
}

//! Discs that are read by the runtime's driver in Mednafen, and booted in PCSXR.

use std::fs;
use std::path::{Path, PathBuf};

use clutch_disc::Disc;
use emulated_tests::{
    built, picture_path, program, root, workspace, Machine, Program, DONE, READY,
};
use tempfile::TempDir;
use test_support::disc::pcsxr;
use test_support::disc::readers::{self, RAW_BYTES};

/// Bytes that differ from sector to sector and from length to length.
fn pattern(length: usize) -> Vec<u8> {
    (length..2 * length).map(|at| ((at as u32).wrapping_mul(0x9E37_79B1) >> 19) as u8).collect()
}

fn write_disc(folder: &Path, program: &Program, files: &[(String, Vec<u8>)]) -> PathBuf {
    let root = folder.join("root");
    fs::create_dir(&root).unwrap();
    for (name, bytes) in files {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), bytes).unwrap();
    }
    let mut disc = Disc::with_executable(program.name(), program.exe().to_vec()).unwrap();
    disc.add_contents(root).unwrap().write(folder.join("disc.cue"), |_| {}).unwrap().cue
}

/// The `files` program and its disc, after `damage` to the track.
fn files_disc(folder: &Path, damage: impl FnOnce(&mut [u8])) -> (Program, PathBuf) {
    disc_of(program("disc-programs", "files"), folder, damage)
}

fn disc_of(program: Program, folder: &Path, damage: impl FnOnce(&mut [u8])) -> (Program, PathBuf) {
    let named = [
        ("big.bin", 300_000),
        ("levels/one/map.bin", 2049),
        ("levels/one/tiles_of_the_forest_at_dusk.bin", 2048),
        ("empty", 0),
        ("huge.bin", 400_000),
        ("worn.bin", 9000),
        ("a_top_folder_name_of_thirty_ch/zz.json", 77),
        ("zzz_thirty_characters_on_top.ab", 78),
    ];
    let many = (0..200).map(|number| (format!("many/file_{number:03}.bin"), number + 1));
    let files = named.into_iter().map(|(name, length)| (name.to_owned(), length)).chain(many);
    let files: Vec<_> = files.map(|(name, length)| (name, pattern(length))).collect();
    let cue = write_disc(folder, &program, &files);
    let mut track = fs::read(cue.with_extension("bin")).unwrap();
    damage(&mut track);
    fs::write(cue.with_extension("bin"), track).unwrap();
    (program, cue)
}

/// What the `files` program printed for each read.
fn results(text: &str) -> Vec<String> {
    let reads = text.lines().filter_map(|line| line.split_once("read ")?.1.split_once(": "));
    reads.map(|(_, result)| result.trim().to_owned()).collect()
}

fn run(machine: Machine) -> Vec<String> {
    let mut session = machine.start().unwrap();
    session.finish().unwrap();
    results(session.text())
}

fn summary(bytes: &[u8]) -> String {
    let hash = bytes.iter().fold(0u32, |sum, &byte| sum.wrapping_mul(33) ^ u32::from(byte));
    format!("{} {hash}", bytes.len())
}

fn expected() -> Vec<String> {
    let (whole, huge) = (|length| summary(&pattern(length)), pattern(400_000));
    let mut lines = Vec::from([300_000, 2049, 2048, 200, 0].map(whole));
    lines.extend(["NotFound", "NotFound", "BufferTooSmall"].map(String::from));
    lines.extend([9000, 2049].map(whole));
    lines.extend([&huge[301_000..306_000], &huge[399_990..], &[]].map(summary));
    lines
}

#[test]
fn files_are_found_and_read_and_missing_ones_are_errors() {
    let folder = TempDir::new().unwrap();
    let (program, cue) = files_disc(folder.path(), |_| {});
    assert_eq!(run(Machine::new(program.exe()).junk().disc(cue)), expected());
}

#[test]
fn a_sector_past_repair_is_an_error_and_the_drive_carries_on() {
    let folder = TempDir::new().unwrap();
    let (program, cue) = files_disc(folder.path(), |track| {
        let third = &pattern(9000)[4096..6144];
        let mut sectors = track.chunks_mut(RAW_BYTES);
        sectors.find(|raw| &raw[24..2072] == third).unwrap()[100..1500].fill(0x55);
    });
    let mut expected = expected();
    expected[8] = "Unreadable".to_owned();
    assert_eq!(run(Machine::new(program.exe()).disc(cue)), expected);
}

#[test]
fn an_empty_drive_is_an_error_at_once() {
    let machine = Machine::new(program("disc-programs", "files").exe()).frame_limit(60);
    assert_eq!(run(machine), ["NoDisc"; 10]);
}

#[test]
fn a_second_emulator_boots_the_disc_and_its_drive_is_read_too() {
    let folder = TempDir::new().unwrap();
    let (_, cue) = files_disc(folder.path(), |_| {});
    assert_eq!(results(&pcsxr::boot(&cue, DONE)), expected());
}

fn expected_in_the_background() -> Vec<String> {
    let (whole, huge) = (|length| summary(&pattern(length)), pattern(400_000));
    let missing = "the disc has no file of that name (last failed: levels/lost.bin)";
    let crowded = "eight reads of the disc are in the background already (last failed: ninth)";
    let mut lines = vec![whole(300_000), whole(77), missing.into(), whole(78), whole(400_000)];
    lines.extend([summary(&huge[1001..6001]), crowded.into(), whole(2049), whole(300_000)]);
    lines
}

#[test]
fn reads_queue_stream_and_cancel_behind_frames_that_are_never_late() {
    let folder = TempDir::new().unwrap();
    let (program, cue) = disc_of(program("disc-programs", "background"), folder.path(), |_| {});
    let machine = Machine::new(program.exe()).junk().disc(&cue);
    assert_eq!(run(machine), expected_in_the_background());
    assert_eq!(results(&pcsxr::boot(&cue, DONE)), expected_in_the_background());
}

#[test]
fn a_guest_reads_the_disc_by_polling_and_keeps_its_own_interrupts() {
    let folder = TempDir::new().unwrap();
    let (program, cue) = disc_of(program("disc-programs", "guest"), folder.path(), |_| {});
    let mut session = Machine::new(program.exe()).junk().disc(cue).start().unwrap();
    session.finish().unwrap();
    let expected = [2049, 300_000, 9000].map(|length| summary(&pattern(length)));
    assert_eq!(results(session.text()), expected);
    let state = session.snapshot().unwrap();
    let interrupts = [("CPU/CP0.Regs", 12), ("IRQ/Mask", 0)];
    assert_eq!(interrupts.map(|(name, at)| state.variable(name, at).unwrap() & 0x7FF), [0, 0]);
    // Its last read was in the background, and the drive has stopped all the same.
    assert!(state.variable("CDC/DriveStatus", 0).unwrap() as i8 <= 0);
}

#[test]
fn the_showcase_disc_is_sound_and_boots_in_a_second_emulator() {
    let (folder, showcase) = (TempDir::new().unwrap(), built(workspace().bin("showcase")));
    let cue = write_disc(folder.path(), &showcase, &[]);
    assert_eq!(readers::bad_sectors(&fs::read(cue.with_extension("bin")).unwrap()), [0u32; 0]);
    assert!(readers::files(&cue)["slus_000.00"] == showcase.exe());
    assert!(!pcsxr::boot(&cue, READY).contains("clutch: crash"));
}

#[test]
fn the_example_draws_a_tim_from_its_disc_in_six_looks() {
    const BACKGROUND: u16 = 2 | 3 << 5 | 5 << 10;
    let tim = fs::read(root().join("disc/art/planet.tim")).unwrap();
    let (folder, example) = (TempDir::new().unwrap(), built(workspace().example("disc")));
    let cue = write_disc(folder.path(), &example, &[("art/planet.tim".to_owned(), tim.clone())]);
    let mut session = Machine::new(example.exe()).disc(cue).start().unwrap();
    session.run_until("loaded").unwrap();
    session.run_frames(4).unwrap();
    let picture = session.snapshot().unwrap().picture();
    picture.save(picture_path("disc")).unwrap();

    // The file is 64 by 64 at eight bits: a header, 256 colours, a header and the pixels.
    assert_eq!((tim[4], tim.len()), (9, 20 + 512 + 12 + 64 * 64));
    for (place, letters) in ["RGB", "RBG", "GRB", "GBR", "BRG", "BGR"].into_iter().enumerate() {
        for texel in 0..64 * 64 {
            let entry = usize::from(tim[544 + texel]);
            let color = u16::from_le_bytes([tim[20 + 2 * entry], tim[21 + 2 * entry]]);
            let channel = |letter| color >> (5 * "RGB".find(letter).unwrap()) & 31;
            let look = letters.chars().rev().fold(0, |word, letter| word << 5 | channel(letter));
            let (x, y) = (32 + place % 3 * 96 + texel % 64, 32 + place / 3 * 96 + texel / 64);
            assert_eq!(
                picture.word(x, y),
                if color == 0 { BACKGROUND } else { look },
                "at {x}, {y}"
            );
        }
    }
}

#[test]
fn the_example_waits_with_a_message_when_there_is_no_disc() {
    let mut session = emulated_tests::example("disc").start().unwrap();
    session.run_frames(30).unwrap();
    let picture = session.snapshot().unwrap().picture();
    assert!(!session.text().contains("loaded") && picture.pixels().contains(&[255; 3]));
}

//! The self-test passes on a sound console, and names the check that a planted fault breaks.

use clutch_disc::Disc;
use emulated_tests::{picture_path, program, Button, Card, Device, Machine, Port, Session, Video};

const GREEN: u16 = 2 | 15 << 5 | 7 << 10;
const RED: u16 = 23 | 3 << 5 | 5 << 10;

fn exe() -> Vec<u8> {
    program("disc-programs", "selftest").exe().to_vec()
}

/// Runs to the next verdict, and returns the names of the checks with the result `word` so far.
fn checks(session: &mut Session, word: &str) -> Vec<String> {
    session.run_until("self-test verdict").unwrap();
    let prefix = format!("self-test: {word} ");
    let names = session.text().lines().filter_map(|line| line.strip_prefix(&prefix));
    names.map(|name| name.rsplit_once(", ").unwrap().0.to_owned()).collect()
}

/// Checks the banner's colour, and leaves the picture to be looked at.
fn assert_banner(session: &mut Session, color: u16, name: &str) {
    session.run_frames(4).unwrap();
    let picture = session.snapshot().unwrap().picture();
    picture.save(picture_path(&format!("selftest-{name}"))).unwrap();
    assert_eq!(picture.word(160, 28), color, "{}", session.text());
}

#[test]
fn every_check_passes_on_ntsc_and_pal_with_or_without_junk() {
    let (folder, exe) = (tempfile::tempdir().unwrap(), exe());
    let disc = Disc::with_executable("selftest", exe.clone()).unwrap();
    let cue = disc.write(folder.path().join("disc.cue"), |_| {}).unwrap().cue;
    for (video, name) in [(Video::Ntsc, "ntsc"), (Video::Pal, "pal")] {
        let clean =
            || Machine::new(&*exe).video(video).disc(&cue).device(Port::Two, Device::DualShock);
        for machine in [clean(), clean().junk()] {
            let mut session = machine.start().unwrap();
            let passed = checks(&mut session, "pass").len();
            let ran = session.text().matches("self-test: ").count();
            assert!(passed >= 17 && passed == ran, "{}", session.text());
            assert!(session.text().contains("ADPCM rounding: floors each"));
            assert_banner(&mut session, GREEN, name);
        }
    }
}

#[test]
fn pads_may_be_absent_and_plugged_in_late() {
    let machine = Machine::new(exe()).device(Port::One, Device::Absent);
    let mut session = machine.device(Port::Two, Device::Absent).start().unwrap();
    assert_eq!(checks(&mut session, "none"), ["Pads", "Disc", "Background read", "Rumble"]);
    assert_banner(&mut session, GREEN, "no-pads");

    let mut pad_line = |change: &dyn Fn(&mut Session)| {
        change(&mut session);
        session.run_frames(4).unwrap();
        session.snapshot().unwrap().picture().crop(16, 210, 288, 8).pixels().to_vec()
    };
    let absent = pad_line(&|_| ());
    let present = pad_line(&|session| session.plug(Port::One, Device::Digital).unwrap());
    let pressed = pad_line(&|session| session.hold(Port::One, Button::Cross));
    assert!(absent != present && present != pressed && pressed != absent);

    session.tap(Button::Start).unwrap();
    assert_eq!(checks(&mut session, "pass").iter().filter(|name| *name == "Pads").count(), 1);
}

#[test]
fn the_card_row_changes_nothing_on_the_card_and_the_rumble_row_runs_each_motor() {
    let mut card = Card::blank();
    card.write("BASLUS-00000OTHER", &test_support::card::pattern(1, 8192)).unwrap();
    let machine = Machine::new(exe()).card(Port::One, None).card(Port::Two, card.clone());
    let machine = machine.device(Port::One, Device::DualShock).device(Port::Two, Device::Analog);
    let mut session = machine.start().unwrap();
    assert!(session.run_until("Memory card").unwrap().contains("pass"), "{}", session.text());
    assert_eq!(session.card(Port::Two).unwrap(), card);
    let mut later = |_| session.run_frames(5).and_then(|()| session.motors(Port::One)).unwrap();
    let mut motors: Vec<_> = (0..9).map(&mut later).map(|it| (it.small, it.large)).collect();
    motors.retain(|&it| it != (false, 0));
    motors.dedup();
    assert_eq!(motors, [(true, 0), (false, 255)]);
    assert!(checks(&mut session, "pass").iter().any(|name| name == "Rumble"));
    assert!(session.text().contains("self-test verdict: PASS"));
}

/// Plants a fault in the program's code: `patch` sees each instruction and the 16 after it.
#[track_caller]
fn assert_caught(name: &str, failing: &[&str], patch: impl Fn(u32, &[u32]) -> Option<u32>) {
    let sound = exe();
    let words: Vec<_> =
        sound.chunks(4).map(|word| u32::from_le_bytes(word.try_into().unwrap())).collect();
    let mut faulty = sound.clone();
    for (at, code) in words.windows(17).enumerate().skip(2048 / 4) {
        if let Some(patched) = patch(code[0], &code[1..]) {
            faulty[4 * at..][..4].copy_from_slice(&patched.to_le_bytes());
        }
    }
    assert!(faulty != sound, "the instruction to change is no longer in the program");
    let mut session = Machine::new(faulty).start().unwrap();
    let failed = checks(&mut session, "FAIL");
    assert!(failing.iter().all(|name| failed.iter().any(|check| check == name)), "{failed:?}");
    assert!(session.text().contains("self-test verdict: FAIL"));
    assert_banner(&mut session, RED, name);
}

/// Whether `instruction` has this opcode and constant, whatever its registers.
fn is(instruction: u32, opcode: u32, constant: u32) -> bool {
    instruction & 0xFC00_FFFF == opcode << 26 | constant
}

const ORI: u32 = 0x0D;
const LUI: u32 = 0x0F;
const SW: u32 = 0x2B;

#[test]
fn a_missing_cache_flush_is_caught() {
    // GP0(01h) becomes a no-op.
    assert_caught("no-flush", &["CLUT cache", "Palette engine"], |this, rest| {
        let sends_it = |&later: &u32| is(later, SW, 0x1810) && (this ^ later) >> 16 & 31 == 0;
        (is(this, LUI, 0x0100) && rest.iter().any(sends_it)).then_some(this & !0xFFFF)
    });
}

#[test]
fn a_wrong_channel_mask_is_caught() {
    let failing =
        ["Six looks, 16 colours", "Six looks, 256 colours", "Six looks, a batch", "Every effect"];
    assert_caught("wrong-mask", &failing, |this, _| is(this, ORI, 0x03E0).then_some(this ^ 0x20));
}

#[test]
fn wrong_gte_commands_are_caught() {
    const RTPS: u32 = 0x4A18_0001;
    const NCCT: u32 = 0x4B18_043F;
    // Each forgets to shift out its fraction.
    for (command, check) in [(RTPS, "GTE projection"), (NCCT, "GTE light and fog")] {
        assert_caught("wrong-gte", &[check], |this, _| (this == command).then_some(this ^ 1 << 19));
    }
}

#[test]
fn dma_that_runs_backwards_is_caught() {
    assert_caught("backwards", &["Transfers by DMA", "Transfers by CPU"], |this, _| {
        is(this, ORI, 0x0201).then_some(this | 2)
    });
}

#[test]
fn sound_dma_that_skips_words_is_caught() {
    // The count of words in a block is what is joined to the count of blocks.
    assert_caught("short-sound-dma", &["Sound RAM"], |this, rest| {
        let starts_it = |&later: &u32| is(later, SW, 0x10C4);
        (is(this, ORI, 0x0010) && rest.iter().any(starts_it)).then_some(this ^ 0x18)
    });
}

//! Runs a few instructions at a time in Mednafen, with no compiler or runtime involved.

mod faults;

use crate::rom::assembler::{Assembler, A0, S0, S1, T0, T1, T2, ZERO};
use crate::{Button, Device, Error, Machine, Pad, Picture, Port, Session, Video};

const START: u32 = 0x8001_0000;
const RESULTS: u32 = 0x8010_0000;
const GP0: u32 = 0xBF80_1810;
const GP1: u32 = 0xBF80_1814;
const INTERRUPTS: u32 = 0xBF80_1070;

fn machine(write: impl FnOnce(&mut Assembler)) -> Machine {
    let mut code = Assembler::at(START);
    write(&mut code);
    code.jump(code.here());
    let mut exe = vec![0; 2048 + 8192];
    let mut header = Assembler::at(0x10);
    header.word(START).word(0).word(START).word(8192);
    header.write_to(&mut exe[..2048]);
    exe[..8].copy_from_slice(b"PS-X EXE");
    code.write_to(&mut exe[2048..]);
    Machine::new(exe)
}

fn bios(code: &mut Assembler, table: u32, function: i16) {
    code.add(T1, ZERO, function).set(T2, table).call_register(T2);
}

fn print(code: &mut Assembler, text: &str) {
    for byte in text.bytes() {
        bios(code.add(A0, ZERO, byte.into()), 0xB0, 0x3D);
    }
}

fn wait_for_vblank(code: &mut Assembler) {
    code.poke(INTERRUPTS, 0);
    let again = code.here();
    code.load_byte(T1, T0).shift_left(T1, T1, 31).branch_if_equal(T1, ZERO, again);
}

fn crash_report(machine: Machine) -> String {
    match machine.start().unwrap().finish() {
        Err(Error::Crashed { report, .. }) => report,
        other => panic!("expected a crash, got {other:?}"),
    }
}

#[test]
fn putchar_reaches_the_text_and_markers_are_found_in_order() {
    let mut session = machine(|code| {
        print(code, "step 1 é\n");
        print(code, "step 2\nclutch: done\n");
    })
    .start()
    .unwrap();
    assert_eq!(session.run_until("step").unwrap(), "step 1 é");
    assert_eq!(session.run_until("step").unwrap(), "step 2");
    session.finish().unwrap();
    assert_eq!(session.text(), "step 1 é\nstep 2\nclutch: done\n");
}

#[test]
fn other_bios_calls_are_named_and_never_return() {
    for (table, function, name) in
        [(0xA0, 0x3F, "A0:3f"), (0xB0, 0x12, "B0:12"), (0xC0, 0x3D, "C0:3d")]
    {
        let report = crash_report(machine(|code| {
            bios(code, table, function);
            print(code, "returned\n");
        }));
        assert!(report.contains(&format!("BIOS function {name} from 8001000c")), "{report}");
        assert!(!report.contains("returned"), "{report}");
    }
}

#[test]
fn an_exception_is_reported_with_its_cause_and_address() {
    let report = crash_report(machine(|code| {
        code.set(T0, RESULTS + 1).store(ZERO, T0, 0);
    }));
    assert!(report.contains("unhandled CPU exception 05 at 80010008"), "{report}");
}

#[test]
fn a_program_is_taken_or_refused_as_a_console_would() {
    let exe = machine(|code| print(code, "clutch: done\n")).exe.unwrap();
    Machine::new([&exe[..], b"padding"].concat()).start().unwrap().finish().unwrap();

    let mut past_ram = exe;
    past_ram[0x18..0x1C].copy_from_slice(&0x801F_F800_u32.to_le_bytes());
    let refusal = Machine::new(past_ram).check().unwrap_err().to_string();
    assert!(refusal.contains("8192 bytes at 801FF800"), "{refusal}");
}

#[test]
fn a_silent_program_is_a_hang() {
    let outcome = machine(|_| {}).frame_limit(7).start().unwrap().finish();
    assert!(
        matches!(outcome, Err(Error::Hung { frames: 7, pc, .. }) if pc & !4 == START),
        "{outcome:?}"
    );
}

#[test]
fn a_frame_is_one_vertical_blank_on_ntsc_and_pal() {
    for (video, status) in [(Video::Ntsc, 0), (Video::Pal, 1)] {
        let counter = machine(|code| {
            code.set(S0, RESULTS).set(T0, GP1).load(T1, T0, 0).store(T1, S0, 4);
            code.add(S1, ZERO, 0);
            let again = code.here();
            wait_for_vblank(code);
            code.add(S1, S1, 1).store(S1, S0, 0).jump(again);
        });
        let mut session = counter.video(video).start().unwrap();
        session.run_frames(3).unwrap();
        let before = session.snapshot().unwrap().ram_word(RESULTS);
        session.run_frames(25).unwrap();
        let after = session.snapshot().unwrap();
        assert_eq!((after.ram_word(RESULTS) - before, session.frame()), (25, 28));
        assert_eq!(after.ram_word(RESULTS + 4) >> 20 & 1, status);
    }
}

#[test]
fn junk_fills_memory_only_when_asked() {
    for (machine, is_junk) in [(machine(|_| {}), false), (machine(|_| {}).junk(), true)] {
        let snapshot = machine.start().unwrap().snapshot().unwrap();
        assert_eq!(snapshot.ram(RESULTS, 64) != [0; 64], is_junk);
        assert_eq!(snapshot.vram_rect(1000, 500, 4, 4) != [0; 16], is_junk);
    }
}

#[test]
fn the_picture_is_the_displayed_part_of_vram() {
    let mut session = machine(|code| {
        for word in [0x0200_00FF, 250 << 16 | 32, 8 << 16 | 16] {
            code.poke(GP0, word);
        }
        for word in [0x0500_0000 | 240 << 10, 0x06C6_0260, 0x0700_0010 | 256 << 10, 0x0300_0000] {
            code.poke(GP1, word);
        }
    })
    .start()
    .unwrap();
    session.run_frames(2).unwrap();
    let inside = |x, y| (32..48).contains(&x) && (10..18).contains(&y);
    let expected =
        Picture::from_fn(320, 240, |x, y| if inside(x, y) { [255, 0, 0] } else { [0; 3] });
    assert_eq!(session.snapshot().unwrap().picture(), expected);
}

/// Stores the nine bytes of a poll of each port, one to a word, in every frame.
fn pad_reader() -> Machine {
    let pause = |code: &mut Assembler| {
        code.add(T2, ZERO, 600);
        let again = code.here();
        code.add(T2, T2, -1).branch_unless_equal(T2, ZERO, again);
    };
    machine(|code| {
        let store_half = |code: &mut Assembler, address, value| {
            code.set(T0, address).set(T1, value).word(0xA509_0000); // sh t1, (t0)
        };
        store_half(code, 0xBF80_1048, 0x0D);
        store_half(code, 0xBF80_104E, 0x88);
        let again = code.here();
        wait_for_vblank(code);
        code.set(S0, RESULTS);
        for port in 0..2 {
            store_half(code, 0xBF80_104A, 0x1003 | port << 13);
            for byte in [0x01, 0x42, 0, 0, 0, 0, 0, 0, 0] {
                pause(code.poke(0xBF80_1040, byte));
                code.load_byte(T1, T0).store(T1, S0, 0).add(S0, S0, 4);
            }
            store_half(code, 0xBF80_104A, 0);
        }
        code.jump(again);
    })
}

/// The replies after the first, which is junk.
fn poll(session: &mut Session) -> [Vec<u8>; 2] {
    session.run_frames(1).unwrap();
    let snapshot = session.snapshot().unwrap();
    [0, 9].map(|first| {
        (1..9).map(|index| snapshot.ram_word(RESULTS + 4 * (first + index)) as u8).collect()
    })
}

#[test]
fn pads_answer_on_the_serial_port_in_the_very_frame() {
    let script = "5-5:start+cross 5-6:2.lx=255+2.ry=3+2.l3".parse().unwrap();
    let mut session = pad_reader().script(script).start().unwrap();
    session.run_frames(3).unwrap();
    assert_eq!(poll(&mut session)[0][..4], [0x41, 0x5A, 0xFF, 0xFF]);
    let [one, two] = poll(&mut session);
    assert_eq!(one[..4], [0x41, 0x5A, 0xF7, 0xBF]);
    assert_eq!(two, [0x73, 0x5A, 0xFD, 0xFF, 128, 3, 255, 128]);
    session.hold(Port::One, Button::Left | Button::L2);
    assert_eq!(poll(&mut session)[0][..4], [0x41, 0x5A, 0x7F, 0xFE]);
}

#[test]
fn a_pad_can_be_absent_and_plugged_in_late() {
    let mut session = pad_reader().device(Port::One, Device::Absent).start().unwrap();
    session.run_frames(2).unwrap();
    assert_eq!(poll(&mut session)[0], [0xFF; 8]);
    session.plug(Port::One, Device::Analog).unwrap();
    session.hold(Port::One, Pad { left_stick: [1, 2], ..Button::Up.into() });
    assert_eq!(poll(&mut session)[0], [0x73, 0x5A, 0xEF, 0xFF, 128, 128, 1, 2]);
}

#[test]
fn samples_fall_where_the_time_goes() {
    let mut loops = [0; 2];
    let mut session = machine(|code| {
        for (start, turns) in loops.iter_mut().zip([900, 300]) {
            code.add(T2, ZERO, turns);
            *start = code.here();
            code.add(T2, T2, -1).branch_unless_equal(T2, ZERO, *start);
        }
        code.jump(START);
    })
    .start()
    .unwrap();
    session.start_sampling().unwrap();
    session.run_frames(20).unwrap();
    let samples = session.samples().unwrap();
    let [long, short] =
        loops.map(|start| samples.iter().filter(|&pc| (start..start + 12).contains(pc)).count());
    assert!(long + short > 1000 && (2 * short..4 * short).contains(&long), "{long} and {short}");
}

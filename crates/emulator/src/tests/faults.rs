//! Programs that go wrong and have no crash screen to say so.

use super::{bios, crash_report, machine, print, RESULTS, START};
use crate::rom::assembler::{Assembler, A0, RA, T0, ZERO};
use crate::text_output::MOST_TEXT_BYTES;
use crate::Error;

const SP: u32 = 29;
const BREAK: u32 = 0x0D;

/// Replaces the exception handler with this code, so that the boot ROM reports nothing.
fn handle_exceptions(code: &mut Assembler, handler: impl FnOnce(&mut Assembler) -> &mut Assembler) {
    let mut vector = Assembler::at(0x8000_0080);
    for (address, &word) in (0x8000_0080..).step_by(4).zip(handler(&mut vector).words()) {
        code.poke(address, word);
    }
}

#[test]
fn one_access_to_unmapped_memory_fails_its_very_frame() {
    let outcome = |write: fn(&mut Assembler) -> &mut Assembler| {
        let mut session = machine(|code| {
            print(code, "half a line");
            write(code);
        })
        .start()
        .unwrap();
        let error = session.run_frames(0).unwrap_err().to_string();
        assert_eq!(session.frame(), 0);
        error
    };
    let opening = "the program crashed in frame 0:\nhalf a line\nclutch: crash:";
    assert_eq!(
        outcome(|code| code.poke(0x8080_0000, 1)),
        format!("{opening} a write to unmapped memory, at physical address 0x00800000")
    );
    assert_eq!(
        outcome(|code| code.set(T0, 0x1234_5678).load_byte(T0, T0)),
        format!("{opening} a read from unmapped memory, at physical address 0x12345678")
    );
}

#[test]
fn mirrors_of_ram_and_the_ports_that_a_bios_writes_are_no_fault() {
    let program = machine(|code| {
        code.poke(0x807F_FFF0, 1).poke(0x1F80_2040, 1).poke(0x1F80_2080, 1).poke(0x1FA0_0000, 1);
        print(code, "clutch: done\n");
    });
    program.start().unwrap().finish().unwrap();
}

#[test]
fn runaway_recursion_fails_with_its_cause_in_a_few_lines() {
    let mut session = machine(|code| {
        code.set(SP, 0x801F_FFF0);
        let again = code.here();
        code.add(SP, SP, -24).store(RA, SP, 20).call(again);
    })
    .start()
    .unwrap();
    let error = session.run_frames(120).unwrap_err().to_string();
    assert!(error.contains("clutch: crash") && error.contains("runaway recursion"), "{error}");
    assert!(session.frame() < 10 && session.text().len() < 400, "{}", session.text());
}

#[test]
fn an_exception_fails_the_run_whatever_the_handler_does() {
    type Handler = fn(&mut Assembler) -> &mut Assembler;
    let (silent, faulty): (Handler, Handler) = (|code| code.jump(0x80), |code| code.word(!0).nop());
    for handler in [silent, faulty] {
        let report = crash_report(machine(|code| {
            handle_exceptions(code, handler);
            code.set(T0, RESULTS + 1).store(ZERO, T0, 0);
        }));
        let pc = START + 4 * (2 * 5 + 2);
        assert_eq!(report, format!("clutch: crash: CPU exception: misaligned write at pc {pc:#x}"));
    }
}

#[test]
fn a_break_that_nothing_reports_is_a_crash_and_no_hang() {
    let program = machine(|code| {
        handle_exceptions(code, |code| code.jump(0x80));
        code.word(BREAK);
    });
    let report = crash_report(program.frame_limit(2));
    assert_eq!(report, "clutch: crash: CPU exception: break at pc 0x80010028");
}

#[test]
fn endless_text_fails_at_the_limit() {
    // The warning of an unknown GPU command makes each line longer.
    let mut session = machine(|code| {
        bios(code.add(A0, ZERO, b'x'.into()), 0xB0, 0x3D);
        code.poke(super::GP1, 0x3F00_0000).jump(START);
    })
    .start()
    .unwrap();
    let outcome = session.finish();
    assert!(matches!(outcome, Err(Error::Flooded { .. })), "{outcome:?}");
    assert!(session.text().len() < MOST_TEXT_BYTES + 100);
}

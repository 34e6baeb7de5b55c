//! Mednafen forgives bad GTE timing, so this reads the machine code instead.

use emulated_tests::program;

const NOP: u32 = 0;
const NCLIP: u32 = 0x4B40_0006;
const MTC2: u32 = 0x4880_0000;
const MFC2: u32 = 0x4800_0000;

fn is_command(word: u32) -> bool {
    word >> 25 == 0x25
}

/// `mtc2`, `ctc2` or `lwc2`.
fn writes(word: u32) -> bool {
    matches!(word >> 21, 0x244 | 0x246) || word >> 26 == 0x32
}

/// `mfc2`, `cfc2` or `swc2`, which wait for the command.
fn reads(word: u32) -> bool {
    matches!(word >> 21, 0x240 | 0x242) || word >> 26 == 0x3A
}

/// Where else a branch or jump at `index` may lead, and whether it may also fall through. A call
/// or return leads nowhere that can be followed.
fn branch(code: &[u32], index: usize) -> Option<(Option<usize>, bool)> {
    let word = code[index];
    match word >> 26 {
        1 | 4..=7 => Some(((index + 1).checked_add_signed((word as i16).into()), true)),
        2 => Some(((word as usize & 0x03FF_FFFF).checked_sub(0x1_0000 / 4), false)),
        3 => Some((None, false)),
        0 if matches!(word & 63, 8 | 9) => Some((None, false)),
        _ => None,
    }
}

/// Whether every way on from `index` waits for the GTE before it writes to it, calls or returns.
fn waits(code: &[u32], index: usize, steps: u32) -> bool {
    let word = code[index];
    // After 44 cycles even the longest command is done.
    if reads(word) || is_command(word) || steps == 44 {
        return true;
    }
    let onward = |index| waits(code, index, steps + 1);
    match branch(code, index) {
        None => !writes(word) && onward(index + 1),
        Some((target, falls)) => {
            !writes(code[index + 1]) && target.is_some_and(onward) && (!falls || onward(index + 2))
        }
    }
}

fn faults(code: &[u32]) -> Vec<usize> {
    let commands = (2..code.len()).filter(|&index| is_command(code[index]));
    let is_fault = |&index: &usize| {
        let is_early = writes(code[index - 1]) || writes(code[index - 2]);
        is_early || branch(code, index - 1).is_some() || !waits(code, index + 1, 0)
    };
    commands.filter(is_fault).collect()
}

#[test]
fn every_gte_command_is_given_its_time() {
    let program = program("models-programs", "stage");
    let length = program.address_of("__text_end").unwrap() as usize - 0x8001_0000;
    let code: Vec<u32> =
        program.exe()[2048..][..length].chunks(4).map(bytemuck::pod_read_unaligned).collect();
    assert!(code.iter().filter(|&&word| is_command(word)).count() > 50);
    assert_eq!(faults(&code), [0; 0]);

    assert_eq!(faults(&[MTC2, NOP, NOP, NCLIP, MFC2]), [0; 0]);
    assert_eq!(faults(&[NOP, MTC2, NOP, NCLIP, MFC2]), [3]);
    assert_eq!(faults(&[NOP, NOP, NCLIP, NOP, MTC2, MFC2]), [2]);
    assert_eq!(faults(&[NOP, 0x1000_0001, NCLIP, MFC2]), [2]);
}

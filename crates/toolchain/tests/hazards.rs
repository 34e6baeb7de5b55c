//! The hazard scan. The comment beside each word is its disassembly.

use clutch_toolchain::HazardKind::*;
use clutch_toolchain::{Hazard, HazardKind};

const START: u32 = 0x8001_0000;
const NOP: u32 = 0;
const LOAD: u32 = 0x8C82_0000; // lw v0, 0(a0)
const USE: u32 = 0x2443_0001; // addiu v1, v0, 1
const BRANCH: u32 = 0x1480_0002; // bnez a0, . + 12
const RETURN: u32 = 0x03E0_0008; // jr ra
const MFHI: u32 = 0x0000_1010; // mfhi v0
const MFLO: u32 = 0x0000_1012; // mflo v0
const MULT: u32 = 0x0085_0018; // mult a0, a1
const MTC2: u32 = 0x4880_0000; // mtc2 zero, $0
const MFC2: u32 = 0x4800_0000; // mfc2 zero, $0
const RTPS: u32 = 0x4A18_0001;

/// Each hazard's instruction number and kind.
fn scan(code: &[u32]) -> Vec<(u32, HazardKind)> {
    Hazard::scan(START, code)
        .iter()
        .map(|hazard| ((hazard.address - START) / 4, hazard.kind))
        .collect()
}

fn read_at(instruction: u32) -> HazardKind {
    LoadDelay { reader: START + 4 * instruction }
}

#[test]
fn every_load_is_late_for_every_reader() {
    let loads = [
        LOAD,
        0x8082_0000, // lb v0, 0(a0)
        0x9482_0000, // lhu v0, 0(a0)
        0x9882_0000, // lwr v0, 0(a0)
        0x4002_6000, // mfc0 v0, $12
        0x4802_4800, // mfc2 v0, $9
        0x4842_F800, // cfc2 v0, $31
    ];
    let readers = [
        USE,
        0x0082_1821, // addu v1, a0, v0
        0x0002_1880, // sll v1, v0, 2
        0x0044_1804, // sllv v1, a0, v0
        0xAC82_0000, // sw v0, 0(a0)
        0x8C43_0000, // lw v1, 0(v0)
        0x8843_0003, // lwl v1, 3(v0)
        0xC840_0000, // lwc2 $0, 0(v0)
        0x4882_4800, // mtc2 v0, $9
        0x48C2_0000, // ctc2 v0, $0
        0x0082_0018, // mult a0, v0
        0x0040_0013, // mtlo v0
        0x1082_0004, // beq a0, v0, . + 20
        0x0440_0004, // bltz v0, . + 20
        0x0040_0008, // jr v0
    ];
    for (load, reader) in loads.into_iter().flat_map(|load| readers.map(|reader| (load, reader))) {
        assert_eq!(scan(&[load, reader, NOP]), [(0, read_at(1))], "{load:08x} {reader:08x}");
        assert_eq!(scan(&[load, NOP, reader, NOP]), [], "{load:08x} {reader:08x}");
    }
}

#[test]
fn what_only_writes_or_merges_the_register_is_safe() {
    let followers = [
        0x8882_0003, // lwl v0, 3(a0)
        0x9882_0000, // lwr v0, 0(a0)
        0x3C02_0001, // lui v0, 1
        0x2482_0001, // addiu v0, a0, 1
        0x0000_1012, // mflo v0
        0xE882_0000, // swc2 $2, 0(a0)
        0x4A42_0012, // mvmva, whose selectors sit where rt would
        0x0842_0000, // j, whose target sits where rs and rt would
    ];
    for follower in followers {
        assert_eq!(scan(&[LOAD, follower, NOP]), [], "{follower:08x}");
    }
    assert_eq!(scan(&[0x8C80_0000, NOP]), []); // lw zero, 0(a0)
}

#[test]
fn a_load_in_a_delay_slot_is_checked_against_what_can_follow() {
    assert_eq!(scan(&[BRANCH, LOAD, USE, NOP]), [(1, read_at(2))]);
    assert_eq!(scan(&[BRANCH, LOAD, NOP, USE]), [(1, read_at(3))]);
    assert_eq!(scan(&[BRANCH, LOAD, NOP, NOP]), []);
    assert_eq!(scan(&[USE, 0x1480_FFFE, LOAD, NOP]), [(2, read_at(0))]); // bnez a0, . - 4

    // b . + 12, and jal 0x8001000c
    for always in [0x1000_0002, 0x0C00_4003] {
        assert_eq!(scan(&[always, LOAD, USE, NOP]), []);
        assert_eq!(scan(&[always, LOAD, NOP, USE]), [(1, read_at(3))]);
    }
    // jr ra, and j 0x800000b0
    for leaving in [0x03E0_0008, 0x0800_002C] {
        assert_eq!(scan(&[leaving, LOAD, NOP]), [(1, LoadBeforeUnknownCode)]);
    }
}

#[test]
fn a_gte_command_may_not_be_in_a_delay_slot() {
    assert_eq!(scan(&[BRANCH, RTPS, NOP, NOP]), [(1, GteInDelaySlot)]);
    assert_eq!(scan(&[BRANCH, NOP, RTPS, NOP]), []);
}

#[test]
fn hi_and_lo_are_left_alone_for_two_instructions_after_a_read() {
    let (mthi, mtlo) = (0x0080_0011, 0x0080_0013);
    // mult, multu, div and divu
    let both = [MULT, MULT + 1, MULT + 2, MULT + 3];
    for (read, own, other) in [(MFHI, mthi, mtlo), (MFLO, mtlo, mthi)] {
        for write in both.into_iter().chain([own]) {
            assert_eq!(scan(&[read, write, NOP]), [(0, HiLoOverwritten)], "{write:08x}");
            assert_eq!(scan(&[read, USE, write]), [(0, HiLoOverwritten)], "{write:08x}");
            assert_eq!(scan(&[read, USE, USE, write]), [], "{write:08x}");
        }
        assert_eq!(scan(&[read, other, NOP]), []);
    }
    assert_eq!(scan(&[MFLO, MFHI, USE, MULT]), [(1, HiLoOverwritten)]);
}

#[test]
fn a_read_of_hi_or_lo_is_followed_through_branches_and_returns() {
    assert_eq!(scan(&[MFLO, BRANCH, MULT, NOP, NOP]), [(0, HiLoOverwritten)]);
    assert_eq!(scan(&[MFLO, BRANCH, NOP, MULT, MULT]), []);
    assert_eq!(scan(&[BRANCH, MFLO, MULT, NOP, NOP]), [(1, HiLoOverwritten)]);
    assert_eq!(scan(&[BRANCH, MFLO, NOP, NOP, MULT]), [(1, HiLoOverwritten)]);
    assert_eq!(scan(&[BRANCH, MFLO, NOP, NOP, NOP, MULT]), []);
    assert_eq!(scan(&[0x0C00_4004, MFLO, NOP, NOP, MULT]), [(1, HiLoOverwritten)]); // jal 0x80010010
    assert_eq!(scan(&[RETURN, MFLO, NOP, NOP]), [(1, HiLoOverwritten)]);
    assert_eq!(scan(&[MFLO, RETURN, NOP, MULT]), []);
}

#[test]
fn a_gte_command_waits_two_instructions_for_a_write() {
    // The others are ctc2 zero, $0 and lwc2 $0, 0(a0).
    for write in [MTC2, 0x48C0_0000, 0xC880_0000] {
        assert_eq!(scan(&[write, NOP, NOP, RTPS, MFC2]), []);
        assert_eq!(scan(&[write, NOP, RTPS, MFC2]), [(0, GteWriteTooLate)]);
        assert_eq!(scan(&[BRANCH, write, RETURN, NOP, RTPS, MFC2]), [(1, GteWriteTooLate)]);
    }
}

#[test]
fn a_gte_command_is_waited_for_before_a_write_or_a_return() {
    let disturbed = [(0, GteCommandDisturbed)];
    assert_eq!(scan(&[RTPS, NOP, MTC2, MFC2]), disturbed);
    assert_eq!(scan(&[RTPS, MFC2, MTC2]), []);
    assert_eq!(scan(&[RTPS, BRANCH, NOP, MFC2, MTC2]), disturbed);
    assert_eq!(scan(&[RTPS, RETURN, NOP]), disturbed);
    assert_eq!(scan(&[&[RTPS][..], &[NOP; 43], &[MTC2]].concat()), disturbed);
    assert_eq!(scan(&[&[RTPS][..], &[NOP; 44], &[MTC2]].concat()), []);
}

#[test]
fn the_way_out_of_an_interrupt_handler_is_safe() {
    // mfc0 k0, $14; lw k1, 0(a0); jr k0; rfe
    assert_eq!(scan(&[0x401A_7000, 0x8C9B_0000, 0x0340_0008, 0x4200_0010]), []);
}

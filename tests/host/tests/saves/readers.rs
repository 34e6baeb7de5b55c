//! Cards that others read or wrote, and one that an earlier release wrote.

use clutch_disc::Disc;
use emulated_tests::{program, root};
use test_support::card::bios_files;
use test_support::disc::pcsxr;

use crate::*;

/// Never write this file again. A new layout gets a fixture of its own beside it.
#[test]
fn the_card_of_the_first_layout_still_opens() {
    let card = Card::open(root().join("tests/host/tests/saves/layout-1.mcr")).unwrap();
    let mut session = saver(card);
    assert_eq!(job(&mut session, LOAD), "Ok((2, true))");
    assert_eq!(job(&mut session, STORE), "Ok(())");
    assert_eq!(job(&mut session, LOAD), "Ok((1, true))");
}

/// Interrupts never reach Clutch there, so this covers the polled driver too.
#[test]
fn the_bios_of_pcsxr_reads_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let exe = program("save-programs", "bios_reader").exe().to_vec();
    let disc = Disc::with_executable("reader", exe).unwrap();
    let text =
        pcsxr::boot(&disc.write(folder.path().join("disc.cue"), |_| {}).unwrap().cue, "at 4352");
    let expected = [
        r"at 0: SC\x11\x01\x82b\x82\x8c\x82\x95\x82\x94\x82\x83\x82\x88\x81f\x82\x93",
        r"at 512: CLSV\x01\x00\x05\x00\x01\x00\x00\x00\x05\x00\x00\x00",
        "first\n",
        r"at 4352: CLSV\x01\x00\x05\x00\x02\x00\x00\x00\x05\x00\x00\x00",
        "later\n",
    ];
    assert!(expected.iter().all(|part| text.contains(part)), "{text}");
}

#[test]
#[ignore = "needs CLUTCH_IMPORTS"]
fn imports_a_card_that_openbios_wrote_is_read_and_added_to() {
    let folder = std::env::var("CLUTCH_IMPORTS").expect("CLUTCH_IMPORTS");
    let card = Card::open(format!("{folder}/card/openbios.mcr")).unwrap();
    let (before, mut session) = (bios_files(card.bytes()), saver(card));
    assert_eq!(job(&mut session, LIST), "Ok((2, 11))");
    let add = |sum: u32, &byte| sum.wrapping_mul(31).wrapping_add(u32::from(byte));
    let sum = before["BASLUS-00000THREE"].iter().fold(0, add);
    assert_eq!(job(&mut session, READ_THREE), format!("Ok((24576, {sum}))"));
    assert_eq!(job(&mut session, STORE), "Ok(())");
    let mut after = bios_files(session.card(Port::One).unwrap().bytes());
    assert!(after.remove(NAME).is_some() && after == before);
}

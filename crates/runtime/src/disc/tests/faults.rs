//! Bad sectors, the lid, and drives that cannot be used.

use super::simulated::{Fault, Simulated};
use super::{DiscError, Rig, WHOLE};

#[test]
fn a_run_of_sectors_takes_one_seek_even_from_a_drive_left_reading() {
    let mut rig = Rig::new(Simulated { reading: Some(900), ..Simulated::default() });
    assert_eq!((rig.read("TEN"), rig.drive.link.seeks), (Ok(()), 1));
}

#[test]
fn a_fault_is_tried_again_three_times_and_no_more() {
    for fault in [Fault::Skip, Fault::Scratch, Fault::Stall, Fault::SeekError] {
        let mut rig = Rig::new(Simulated::with(&[(24, fault); 3]));
        assert_eq!((rig.read("TEN"), rig.drive.link.seeks), (Ok(()), 4), "{fault:?}");
        let cause = if fault == Fault::Stall { DiscError::Timeout } else { DiscError::Unreadable };
        let mut rig = Rig::new(Simulated::with(&[(24, fault); 4]));
        assert_eq!([rig.read("TEN"), rig.read("TEN")], [Err(cause), Ok(())], "{fault:?}");
    }
}

#[test]
fn a_bad_sector_fails_its_own_read_and_not_the_next_in_the_queue() {
    let mut rig = Rig::new(Simulated::with(&[(130, Fault::Scratch); 4]));
    let (long, far) = (rig.start_read("LONG"), rig.start_read("FAR"));
    assert_eq!(rig.finish(long), Err(DiscError::Unreadable));
    assert_eq!(rig.finish(far), Ok(rig.contents("FAR")));
}

#[test]
fn a_stream_gets_every_byte_before_a_bad_sector() {
    let mut rig = Rig::new(Simulated::with(&[(105, Fault::Scratch); 8]));
    let stream = rig.start("LONG", WHOLE, None);
    rig.run(5000);
    while rig.queue.take(stream, &mut [0; 2048]) > 0 {}
    assert_eq!(rig.queue.get(stream).unwrap().progress().done, 5 * 2048);
    assert_eq!(rig.finish(stream), Err(DiscError::Unreadable));
}

#[test]
fn a_disc_that_has_just_gone_in_is_waited_for() {
    let simulated = Simulated { was_open: true, spinning_up: 40, ..Simulated::default() };
    assert_eq!(Rig::new(simulated).read("TEN"), Ok(()));
}

#[test]
fn a_file_is_never_finished_from_another_disc() {
    for fault in [Fault::OpenLid, Fault::SwapDisc] {
        let mut rig = Rig::new(Simulated::with(&[(24, fault)]));
        let (ten, far) = (rig.start_read("TEN"), rig.start_read("FAR"));
        assert_eq!([rig.finish(ten), rig.finish(far)], [const { Err(DiscError::NoDisc) }; 2]);
        rig.drive.link.is_open = false;
        assert_eq!(rig.read("TEN"), Ok(()));
    }
}

#[test]
fn nothing_of_a_disc_is_remembered_after_a_swap_between_reads() {
    let mut rig = Rig::new(Simulated::default());
    for disc in 0..3 {
        (rig.drive.link.disc, rig.drive.link.was_open) = (disc, true);
        assert_eq!(rig.read("FAR"), Ok(()));
    }
}

#[test]
fn a_swap_while_a_stream_rests_fails_it() {
    let mut rig = Rig::new(Simulated::default());
    let stream = rig.start("LONG", WHOLE, None);
    rig.run(2000);
    (rig.drive.link.disc, rig.drive.link.was_open) = (1, true);
    assert_eq!(rig.finish(stream), Err(DiscError::NoDisc));
}

#[test]
fn each_unusable_drive_has_its_error_within_fifteen_seconds() {
    let plain = Simulated::default;
    for (simulated, cause) in [
        (Simulated { is_empty: true, ..plain() }, DiscError::NoDisc),
        (Simulated { is_open: true, was_open: true, ..plain() }, DiscError::NoDisc),
        (Simulated { spinning_up: u32::MAX, ..plain() }, DiscError::NoDisc),
        (Simulated { is_locked: true, ..plain() }, DiscError::Refused),
        (Simulated { is_dead: true, ..plain() }, DiscError::Timeout),
    ] {
        let mut rig = Rig::new(simulated);
        assert_eq!(rig.read("TEN"), Err(cause));
        assert!(rig.drive.link.now < 15_000, "{cause:?} took {} ms", rig.drive.link.now);
    }
}

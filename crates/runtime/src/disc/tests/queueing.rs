//! Several reads at once, cancelling, and reading ahead.

use clutch_core::math::Rng;

use super::simulated::{Fault, Simulated, FILES};
use super::{std, DiscError, Rig, Span, Vec, WHOLE};
use crate::disc::Progress;

#[test]
fn reads_end_in_the_order_that_they_were_started() {
    let mut rig = Rig::new(Simulated::default());
    let names = ["FAR", "LOST", "LONG", "TEN"];
    let slots = names.map(|name| rig.start_read(name));
    for _ in 0..2000 {
        rig.run(1);
        assert!(slots.map(|slot| !rig.is_done(slot)).is_sorted());
    }
    for (name, slot) in names.into_iter().zip(slots) {
        let expected =
            if name == "LOST" { Err(DiscError::NotFound) } else { Ok(rig.contents(name)) };
        assert!(rig.is_done(slot) && rig.finish(slot) == expected, "{name}");
    }
}

#[test]
fn consecutive_pieces_take_no_more_seeks_than_one_read() {
    let mut rig = Rig::new(Simulated::default());
    let mut bytes = Vec::new();
    for offset in (0..FILES[1].2).step_by(1500) {
        let slot = rig.start("LONG", Span::Part { offset, length: 1500 }, None);
        bytes.extend(rig.finish(slot).unwrap());
        rig.run(2);
    }
    // One for the directory, and one for the file.
    assert_eq!((bytes == rig.contents("LONG"), rig.drive.link.seeks), (true, 2));
}

#[test]
fn a_read_can_be_cancelled_at_any_moment() {
    for moment in (0..700).step_by(3) {
        let mut rig = Rig::new(Simulated::default());
        let slot = rig.start_read("LONG");
        rig.run(moment);
        assert!(rig.queue.remove(slot).unwrap().buffer.is_some());
        rig.run(moment % 2 * 300);
        assert!(moment % 2 == 0 || rig.drive.link.reading.is_none(), "at {moment}");
        assert_eq!(rig.read("FAR"), Ok(()), "at {moment}");
    }
}

#[test]
fn a_stream_that_is_left_alone_holds_up_no_other_read() {
    let mut rig = Rig::new(Simulated::default());
    let stream = rig.start("LONG", WHOLE, None);
    let far = rig.start_read("FAR");
    assert_eq!(rig.finish(far), Ok(rig.contents("FAR")));
    assert!(rig.finish(stream) == Ok(rig.contents("LONG")));
}

#[test]
fn any_mix_of_reads_pauses_and_passing_faults_gives_the_right_bytes() {
    let mut rng = Rng::new(12);
    for case in 0..60 {
        let kinds = [Fault::Skip, Fault::Scratch, Fault::SeekError];
        let faults =
            kinds.map(|fault| ([16, 20, 100][rng.below(3) as usize] + rng.below(9), fault));
        let mut rig = Rig::new(Simulated::with(&faults));
        let mut reads = Vec::new();
        for _ in 0..=rng.below(8) {
            let (name, _, size) = FILES[rng.below(3) as usize];
            let (offset, length) = (rng.below(size as u32) as usize, rng.below(50_000) as usize);
            let buffer = (rng.below(2) == 0).then(|| std::vec![0; length].leak());
            let expected = rig.contents(name)[offset..size.min(offset + length)].to_vec();
            reads.push((rig.start(name, Span::Part { offset, length }, buffer), expected));
            rig.run(rng.below(200));
        }
        while !reads.is_empty() {
            let (slot, expected) = reads.swap_remove(rng.below(reads.len() as u32) as usize);
            assert!(rig.finish(slot) == Ok(expected), "case {case}");
        }
    }
}

#[test]
fn progress_reaches_100_percent_only_at_the_end() {
    let percent = |done, total| Progress { done, total }.percent();
    assert_eq!([percent(0, None), percent(0, Some(0)), percent(1, Some(3))], [0, 100, 33]);
    let huge = Some(700_000_000);
    assert_eq!([percent(350_001_000, huge), percent(699_999_999, huge)], [50, 99]);
}

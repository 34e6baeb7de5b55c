//! A stream and a track that share the simulated drive with the queue.

extern crate std;

use std::boxed::Box;
use std::vec::Vec;

use bytemuck::Zeroable;
use clutch_core::sound::stream::RING_SECTORS;

use super::simulated::{Fault, Simulated, STREAM};
use super::Rig;
use crate::disc::deck::Deck;
use crate::disc::sharing::share;
use crate::disc::DiscError;
use crate::sound::feed::{Feeder, Ring, Tape};

/// A ring that holds the number of each slot's sector, and a voice that plays one in 40 ms.
struct Voice {
    slots: [Option<u32>; RING_SECTORS as usize],
    /// The milliseconds that it has played since it started.
    time: Option<u32>,
    trap: (u32, bool),
    /// Each sector that it has begun, with `None` for each time that it fell silent.
    heard: Vec<Option<u32>>,
}

impl Voice {
    fn elapse_millisecond(&mut self) {
        let Some(time) = self.time else { return };
        let slot = time / 40 % RING_SECTORS;
        self.trap.1 |= time % 40 == 20 && slot == self.trap.0;
        self.time = Some(time + 1);
        if time % 40 == 0 {
            self.heard.push(self.slots[slot as usize]);
            self.time = self.slots[slot as usize].and(self.time);
        }
    }
}

impl Ring for Voice {
    fn write(&mut self, slot: u32, sector: &[u32]) {
        (self.slots[slot as usize], self.slots[(slot as usize + 1) % 64]) = (Some(sector[1]), None);
        self.trap.1 |= slot == self.trap.0;
    }

    fn set_trap(&mut self, slot: u32) {
        self.trap = (slot, false);
    }

    fn trap_is_sprung(&mut self) -> bool {
        self.trap.1
    }

    fn start(&mut self, _: bool) {
        self.time = Some(0);
    }

    fn has_stopped(&mut self) -> bool {
        self.time.is_none()
    }
}

struct Streaming(Rig, Feeder<Voice>);

impl Streaming {
    fn new(faults: &[(u32, Fault)]) -> Self {
        let voice = Voice { slots: [None; 64], time: None, trap: (0, false), heard: Vec::new() };
        let tape = Tape { first: STREAM, sectors: 200, checksum: 0, loop_start: Some(0) };
        Self(
            Rig::new(Simulated::with(faults)),
            Feeder::new(voice, tape, Box::leak(Box::new(Zeroable::zeroed()))),
        )
    }

    fn run(&mut self, milliseconds: u32) {
        let Self(Rig { drive, queue }, feeder) = self;
        for _ in 0..milliseconds {
            drive.link.elapse_millisecond();
            feeder.ring.elapse_millisecond();
            queue.elapse(1);
            assert!(feeder.follow(1));
            if !share(drive, queue, feeder, 1) {
                drive.run(queue, 1);
            }
        }
    }

    /// The sectors that were passed over, and how often there was silence. Nothing may be repeated.
    fn gaps(&self) -> (Vec<u32>, usize) {
        let heard: Vec<u32> = self.1.ring.heard.iter().flatten().copied().collect();
        let jumps = heard.windows(2).filter(|pair| pair[1] != (pair[0] + 1) % 200);
        assert!(
            heard[0] == 0 && heard.len() > 200 && jumps.clone().all(|pair| pair[1] == pair[0] + 2)
        );
        (jumps.map(|pair| pair[0] + 1).collect(), self.1.ring.heard.len() - heard.len())
    }
}

#[test]
fn a_stream_has_no_gap_through_reads_and_passing_faults() {
    let mut streaming = Streaming::new(&[
        (STREAM + 70, Fault::Scratch),
        (STREAM + 150, Fault::SeekError),
        (130, Fault::Skip),
    ]);
    for _ in 0..10 {
        let slot = streaming.0.start_read("LONG");
        streaming.run(2000);
        assert!(
            streaming.0.is_done(slot)
                && streaming.0.finish(slot) == Ok(streaming.0.contents("LONG"))
        );
    }
    assert_eq!(streaming.gaps(), (Vec::new(), 0));
}

#[test]
fn an_open_lid_or_another_disc_gives_silence_and_the_stream_then_goes_on_from_its_place() {
    let mut streaming = Streaming::new(&[(STREAM + 90, Fault::OpenLid)]);
    streaming.run(8000);
    assert!(streaming.1.error == Some(DiscError::NoDisc) && streaming.1.ring.time.is_none());
    (streaming.0.drive.link.is_open, streaming.0.drive.link.disc) = (false, 1);
    streaming.run(3000);
    assert!(streaming.1.error == Some(DiscError::OtherBuild) && streaming.1.ring.time.is_none());
    streaming.0.drive.link.disc = 0;
    streaming.run(8000);
    assert_eq!((streaming.gaps(), streaming.1.error), ((Vec::new(), 1), None));
}

#[test]
fn a_stream_passes_over_a_sector_that_stays_unreadable() {
    let mut streaming = Streaming::new(&[(STREAM + 120, Fault::Scratch); 100]);
    streaming.run(14_000);
    assert_eq!(streaming.gaps().0.first(), Some(&120));
}

#[test]
fn a_read_of_a_bad_sector_fails_while_a_stream_plays() {
    for (fault, error) in
        [(Fault::Stall, DiscError::Timeout), (Fault::Scratch, DiscError::Unreadable)]
    {
        let mut streaming = Streaming::new(&[(130, fault); 100]);
        let slot = streaming.0.start_read("LONG");
        streaming.run(45_000);
        assert_eq!(streaming.0.queue.get(slot).unwrap().error, Some(error));
        assert!(streaming.1.error.is_none() && streaming.1.ring.time.is_some());
    }
}

#[test]
fn a_track_goes_on_from_its_place_after_a_read_and_after_the_lid_was_open() {
    let (mut rig, mut deck) = (Rig::new(Simulated::default()), Deck::NEW);
    let run = |Rig { drive, queue }: &mut Rig, deck: &mut Deck, milliseconds| {
        for _ in 0..milliseconds {
            drive.link.elapse_millisecond();
            queue.elapse(1);
            deck.run(drive, queue, 1);
            if !deck.has_drive() {
                drive.run(queue, 1);
            }
        }
        drive.link.playing
    };
    deck.play(12, true);
    let before = run(&mut rig, &mut deck, 3000).unwrap();
    let slot = rig.start_read("TEN");
    assert_eq!(run(&mut rig, &mut deck, 700), None);
    assert!(rig.is_done(slot) && rig.finish(slot) == Ok(rig.contents("TEN")));
    assert!((before..before + 90).contains(&run(&mut rig, &mut deck, 1000).unwrap()));

    rig.drive.link.open_lid();
    assert_eq!((run(&mut rig, &mut deck, 2000), deck.error), (None, Some(DiscError::NoDisc)));
    rig.drive.link.is_open = false;
    assert!(run(&mut rig, &mut deck, 1500).unwrap() >= before && deck.error.is_none());
    deck.stop();
    assert_eq!((run(&mut rig, &mut deck, 100), deck.has_drive()), (None, false));
}

//! Transfers, the protocol and the file system together, against a card that keeps time.

extern crate std;

use core::cell::RefCell;
use std::vec::Vec;

use clutch_core::card::{
    block_on, CardError, Command, Label, Link, Memory, Name, Protocol, Volume,
};
use clutch_core::color::Color;
use clutch_core::socket::Port;
use test_support::card::{bios_files, blank, holding, pattern, Simulated, FRAME_CYCLES};

use crate::hw::irq;
use crate::hw::sio::BYTE_CYCLES;
use crate::serial::transfer::{Transfer, Wire};

const NAME: &str = "BASLUS-00000SIMULATE";

/// The port, its alarm and the clock.
#[derive(Default)]
struct Bench {
    card: Option<Simulated>,
    /// After so many more bytes, this takes the card's place.
    change: Option<(usize, Option<Simulated>)>,
    pulled: Option<Simulated>,
    is_selected: bool,
    now: u64,
    /// The byte that is coming, and when it has come.
    incoming: (u8, u64),
    ack_at: Option<u64>,
    alarm: (u64, u16),
}

impl Wire for Bench {
    fn select(&mut self, control: u16) {
        (self.is_selected, self.ack_at) = (control != 0, None);
        match &mut self.card {
            Some(card) if control != 0 => card.select(self.now),
            Some(card) => card.deselect(self.now),
            None => {}
        }
    }

    fn send(&mut self, _: u16, byte: u8) {
        if let Some((_, next)) = self.change.take_if(|(bytes, _)| *bytes == 0) {
            (self.pulled, self.is_selected) = (core::mem::replace(&mut self.card, next), false);
        }
        self.change.iter_mut().for_each(|(bytes, _)| *bytes -= 1);
        let end = self.now + u64::from(BYTE_CYCLES);
        let card = self.card.as_mut().filter(|_| self.is_selected);
        let (reply, ack) = card.map_or((0xFF, None), |card| card.swap(byte));
        (self.incoming, self.ack_at) = ((reply, end), ack.map(|cycles| end + cycles));
    }

    fn receive(&mut self) -> u8 {
        assert!(self.now >= self.incoming.1, "a byte was read before it had come");
        self.incoming.0
    }

    fn set_alarm(&mut self, cycles: u16) {
        self.alarm = (self.now, cycles);
    }

    fn restart_alarm(&mut self) {
        self.alarm.0 = self.now;
    }
}

struct Cable<'a>(&'a RefCell<Bench>);

impl Link for Cable<'_> {
    async fn exchange(&mut self, command: &mut Command) {
        self.pause().await;
        let (bench, mut transfer) = (&mut *self.0.borrow_mut(), Transfer::IDLE);
        transfer.command = *command;
        transfer.begin(bench, Port::One);
        loop {
            let alarm_at = bench.alarm.0 + u64::from(bench.alarm.1);
            let ack_at = bench.ack_at.take_if(|at| *at < alarm_at);
            // The handler takes a while to be entered.
            bench.now = ack_at.unwrap_or(alarm_at) + 150;
            let fired = if ack_at.is_some() { irq::SIO } else { irq::TIMER_2 };
            if !(fired == irq::SIO && transfer.hurry(bench, || ()))
                && transfer.advance(bench, fired)
            {
                return *command = transfer.command;
            }
        }
    }

    async fn pause(&mut self) {
        let now = &mut self.0.borrow_mut().now;
        *now = (*now + 1).next_multiple_of(FRAME_CYCLES);
    }
}

type Card<'a> = Volume<Protocol<Cable<'a>>>;

fn bench(card: Simulated) -> RefCell<Bench> {
    RefCell::new(Bench { card: Some(card), ..Bench::default() })
}

fn switch_on(bench: &RefCell<Bench>) -> Card<'_> {
    Volume::new(Protocol::new(Cable(bench), 0), Memory::NEW)
}

fn image(bench: &RefCell<Bench>) -> Vec<u8> {
    bench.borrow().card.as_ref().unwrap().image.clone()
}

fn name(text: &str) -> Name {
    Name::new(text.as_bytes()).unwrap()
}

fn store(card: &mut Card, data: &[u8]) -> Result<(), CardError> {
    let palette = [Color::WHITE; 16];
    let label = Label { name: name(NAME), blocks: 1, title: b"", palette, icon: &[1; 128] };
    block_on(card.store(&label, 1, data))
}

fn load(card: &mut Card) -> Result<Vec<u8>, CardError> {
    let mut buffer = [0; 4096];
    block_on(card.load(name(NAME), &mut buffer)).map(|stored| buffer[..stored.length].to_vec())
}

/// Stores three saves and a file, reads them after a restart, and returns the card's contents.
fn exercise(simulated: Simulated) -> Vec<u8> {
    let others = bios_files(&simulated.image);
    let bench = bench(simulated);
    for seed in 1..4 {
        store(&mut switch_on(&bench), &pattern(seed, 900)).unwrap();
        assert_eq!(load(&mut switch_on(&bench)), Ok(pattern(seed, 900)));
    }
    let (mut card, mut bytes) = (switch_on(&bench), [0; 2 * 8192]);
    block_on(card.write(name("RAW"), &pattern(7, 8192))).unwrap();
    block_on(switch_on(&bench).read(name("OTHER0"), &mut bytes)).unwrap();
    let files = bios_files(&image(&bench));
    assert!(files["RAW"] == pattern(7, 8192) && files["OTHER0"] == bytes);
    assert!(others.iter().all(|(name, bytes)| files[name] == *bytes) && files.len() == 3);
    image(&bench)
}

fn used() -> Vec<u8> {
    holding(&[&[4, 2]])
}

#[test]
fn sonys_stall_a_slow_clone_and_noise_all_give_the_same_card() {
    let known = exercise(Simulated::sony(used()));
    assert!(exercise(Simulated::slow_clone(used())) == known);
    let mut noisy = Simulated::sony(used());
    noisy.noise_period = 3;
    assert!(exercise(noisy) == known);
}

#[test]
fn a_sony_card_moves_a_sector_in_every_frame() {
    let bench = bench(Simulated::sony(used()));
    let mut card = switch_on(&bench);
    block_on(card.list()).unwrap();
    let before = bench.borrow().now;
    block_on(card.read(name("OTHER0"), &mut [0; 2 * 8192])).unwrap();
    assert_eq!(bench.borrow().now - before, 128 * FRAME_CYCLES);
}

#[test]
fn redirected_sectors_are_followed_and_worn_ones_are_moved() {
    let mut image = used();
    // The list already has a sector of another file, and one that the save is going to use.
    for (frame, sector) in [(16, 4 * 64 + 9u32), (18, 64 + 5)] {
        image[frame * 128..][..4].copy_from_slice(&sector.to_le_bytes());
        image[(frame + 20) * 128..][..128].fill(0xAB);
        test_support::card::reseal(&mut image, frame);
    }
    let mut card = Simulated::sony(image);
    (card.worn, card.refused) = ([64 + 5, 64 + 6, 3 * 64 + 63].into(), [64, 64 + 36].into());
    let image = exercise(card);
    let listed =
        (16..36).map(|frame| u16::from_le_bytes([image[frame * 128], image[frame * 128 + 1]]));
    let listed: Vec<_> = listed.filter(|&sector| sector != u16::MAX).collect();
    assert_eq!(listed, [4 * 64 + 9, 64, 64 + 5, 64 + 6, 64 + 36, 3 * 64 + 63]);
}

#[test]
fn a_card_that_keeps_nothing_or_hangs_is_faulty_and_the_old_save_stays() {
    let bench = bench(Simulated::sony(blank()));
    store(&mut switch_on(&bench), b"old").unwrap();
    let sound = bench.borrow().card.clone().unwrap();
    let faults: [fn(&mut Simulated); 4] = [
        |card| card.worn = (0..1024).collect(),
        |card| card.refused = (0..1024).collect(),
        |card| card.noise_period = 1,
        |card| card.stall_cycles = 10 * FRAME_CYCLES,
    ];
    for fault in faults {
        fault(bench.borrow_mut().card.insert(sound.clone()));
        assert_eq!(store(&mut switch_on(&bench), b"new"), Err(CardError::Faulty));
        assert!(image(&bench) == sound.image);
    }
}

#[test]
fn a_card_that_is_pulled_or_swapped_at_any_byte_is_reported_and_the_other_is_untouched() {
    let first = bench(Simulated::sony(blank()));
    let mut known = switch_on(&first);
    store(&mut known, b"old").unwrap();
    let (sound, other) = (first.borrow().card.clone().unwrap(), Simulated::sony(used()));
    let mut outcomes = [0; 2];
    for bytes in (0..1250).step_by(7) {
        let changes = [(None, CardError::NoCard), (Some(other.clone()), CardError::Swapped)];
        for (next, error) in changes {
            let bench = bench(sound.clone());
            bench.borrow_mut().change = Some((bytes, next));
            let mut card = Volume::new(Protocol::new(Cable(&bench), 0), *known.memory());
            assert_eq!(store(&mut card, b"new"), Err(error), "byte {bytes}");
            if error == CardError::Swapped {
                assert!(image(&bench) == other.image);
                assert_eq!(load(&mut card), Err(CardError::NotFound));
            }
            let pulled = self::bench(Simulated::sony(bench.take().pulled.unwrap().image));
            let found = load(&mut switch_on(&pulled)).unwrap();
            outcomes[[b"old", b"new"].iter().position(|it| found == *it).unwrap()] += 1;
        }
    }
    assert!(outcomes[0] > 100 && outcomes[1] > 100, "{outcomes:?}");
}

#[test]
fn a_swap_between_two_jobs_is_reported_once_even_by_an_unformatted_card() {
    for (image, first) in
        [(blank(), CardError::NotFound), ([0; 1 << 17].into(), CardError::Unformatted)]
    {
        let bench = bench(Simulated::sony(image));
        let mut card = switch_on(&bench);
        assert_eq!(load(&mut card), Err(first));
        bench.borrow_mut().card = Some(Simulated::sony(used()));
        assert_eq!(block_on(card.format()), Err(CardError::Swapped));
        assert!(self::image(&bench) == used());
        assert_eq!(block_on(card.list()).unwrap().free_blocks(), 13);
    }
}

//! Keeps the pad, the card, the drive and the music busy at once, and panics at any wrong byte.
//!
//! A device may fail, since the test pulls the card and opens the lid. Each second it prints a tally.

#![no_std]
#![no_main]

use clutch::card::{Card, CardError, Job, Save};
use clutch::disc::{Disc, DiscError, Read};
use clutch::math::{Fixed, Rng};
use clutch::sound::{Sample, Song, Stream};
use clutch::{println, Buttons, Console, Error, Port, Rumble, Sound, Static, Time};

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}
mod level {
    include!(concat!(env!("OUT_DIR"), "/level.rs"));
}

clutch::entry!(main);

/// Each word of a save is its number, so a mixture of two saves shows.
const SAVE: Save<[[u32; 32]; 4]> = Save::new(assets::SAVE, 1);
/// The test makes this file. Each of its words holds its own offset.
const PATTERN: &str = "CLUTCH/PATTERN.DAT";
const LONGEST_READ: usize = 24 * 1024;

static BUFFER: Static<[u8; LONGEST_READ]> = Static::new([0; LONGEST_READ]);

#[derive(Default)]
struct Tally {
    saves: u32,
    card_faults: u32,
    reads: u32,
    levels: u32,
    disc_faults: u32,
}

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let (pads, mut rng, mut tally) = (console.pads(), Rng::new(1), Tally::default());
    let music = Music::load(&mut console)?;
    let file = Disc::new().find(PATTERN)?;
    let (mut offset, mut read) = (0, Disc::new().start_read_at(file, 0, BUFFER.take().unwrap()));
    let mut loading = level::Level::start(console.vram(), &mut [])?;
    let mut saver = Saver::new(console.card(Port::One));
    pads.lock_analog(Port::One);
    println!("clutch: ready");
    for count in 1u32.. {
        let pad = pads.get(Port::One);
        assert!(pad.is_connected(), "the pad was lost");
        music.obey(|buttons| pad.pressed(buttons));
        if pad.pressed(Buttons::L1) {
            pads.rumble(Port::One, Rumble::FULL, Time::millis(300));
        }
        saver.update(&mut tally);

        if read.is_done() || pad.pressed(Buttons::SELECT) && rng.one_in(8) {
            check(&mut read, offset, &mut tally);
            offset = 4 * rng.below((file.size() - LONGEST_READ) as u32 / 4);
            read = Disc::new().start_read_at(file, offset as usize, read.cancel());
        }
        tally.disc_faults += u32::from(loading.error().is_some());
        loading.retry();
        if loading.is_done() {
            let loaded = loading.finish(&mut console)?;
            Sound::new().play(&loaded[level::POP]);
            console.frame().sprite(&loaded[level::DEEP], (0, 0), loaded[level::DEEP].clut());
            console.free(loaded);
            loading = level::Level::start(console.vram(), &mut [])?;
            tally.levels += 1;
        }
        loading.present(console.frame());

        if count % 60 == 0 {
            let Tally { saves, card_faults, reads, levels, disc_faults } = tally;
            let late = console.stats().late_frames;
            println!(
                "saves {saves} reads {reads} levels {levels} late {late} \
                 card-faults {card_faults} disc-faults {disc_faults}"
            );
        }
    }
    Ok(())
}

/// Checks a read that has ended. It looks at every 16th word, so as not to make the frame late.
fn check(read: &mut Read, offset: u32, tally: &mut Tally) {
    match read.is_done().then(|| read.finish()) {
        Some(Ok(bytes)) => {
            assert_eq!(bytes.len(), LONGEST_READ);
            for (word, offset) in bytes.chunks(64).zip((offset..).step_by(64)) {
                assert_eq!(word[..4], offset.to_le_bytes());
            }
            tally.reads += 1;
        }
        Some(Err(error)) => {
            assert_eq!(error, DiscError::NoDisc);
            tally.disc_faults += 1;
        }
        None => {}
    }
}

struct Music {
    tick: Sample,
    module: Song,
    stream: Stream,
}

impl Music {
    fn load(console: &mut Console) -> Result<Self, Error> {
        let (tick, module) = (console.load(&assets::TICK)?, console.load(&assets::MODULE)?);
        let music = Self { tick, module, stream: console.load(&assets::STREAM)? };
        Sound::new().play_music(&music.stream);
        Ok(music)
    }

    /// It takes two buttons at once to change the music, so that a piece has time to play.
    fn obey(&self, pressed: impl Fn(Buttons) -> bool) {
        let sound = Sound::new();
        let chord = |button| pressed(button) && pressed(Buttons::R1);
        if pressed(Buttons::CROSS) {
            sound.play(&self.tick);
        }
        if chord(Buttons::SQUARE) {
            sound.play_music(&self.module);
        } else if chord(Buttons::CIRCLE) {
            sound.play_music(&self.stream);
        } else if chord(Buttons::TRIANGLE) {
            sound.pause();
        } else if chord(Buttons::R2) {
            sound.fade_music_to(Fixed::HALF, Time::millis(500));
        } else if pressed(Buttons::START) {
            sound.resume();
        }
    }
}

/// Stores a save and loads it, for ever.
struct Saver {
    card: Card,
    storing: Option<Job<()>>,
    loading: Option<Job<[[u32; 32]; 4]>>,
    /// The number of the last save that was started, and of the last that is known to be whole.
    started: u32,
    whole: u32,
}

impl Saver {
    fn new(card: Card) -> Self {
        Self { card, storing: None, loading: Some(card.load(&SAVE)), started: 0, whole: 0 }
    }

    fn update(&mut self, tally: &mut Tally) {
        let mut fault = |error| {
            assert!(matches!(error, CardError::NoCard | CardError::Swapped), "{error}");
            tally.card_faults += 1;
        };
        if let Some(job) = self.storing.take_if(|job| job.is_done()) {
            match job.finish() {
                Ok(()) => (self.whole, tally.saves) = (self.started, tally.saves + 1),
                Err(error) => fault(error),
            }
            self.loading = Some(self.card.load(&SAVE));
        } else if let Some(job) = self.loading.take_if(|job| job.is_done()) {
            match job.finish() {
                Ok(words) => {
                    let number = words[0][0];
                    assert!(words == [[number; 32]; 4], "the save is a mixture");
                    assert!((self.whole..=self.started).contains(&number), "a save was lost");
                }
                Err(CardError::NotFound) => assert_eq!(self.whole, 0, "the file was lost"),
                Err(error) => fault(error),
            }
            self.started += 1;
            self.storing = Some(self.card.store(&SAVE, &[[self.started; 32]; 4]));
        }
    }
}

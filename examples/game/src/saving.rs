//! Keeps the best score and the settings on the memory card, behind whatever scene is showing.
//!
//! The card is read before each write, and the higher score is kept. So a friend's card can go in at
//! any time and lose no score. If the card cannot be used, the player is told once, and the game
//! goes on and tries again.

use clutch::card::{Card, CardError, Job, Save};
use clutch::Time;
use serde::{Deserialize, Serialize};

use crate::assets;
use crate::settings::Settings;

const SAVE: Save<Record> = Save::new(assets::SAVE, 1);
const BETWEEN_TRIES: Time = Time::seconds(2);
const NOTICE_TIME: Time = Time::seconds(4);

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Record {
    best: u32,
    settings: Settings,
}

pub struct Saving {
    card: Card,
    best: u32,
    /// There are none until the player has chosen some, or a card has given them.
    settings: Option<Settings>,
    reading: Option<Job<Record>>,
    writing: Option<Job<()>>,
    /// The time until the card is next compared with the game, if that is needed.
    due_in: Option<Time>,
    /// The last error that the player was told of.
    trouble: Option<CardError>,
    notice: &'static str,
    notice_left: Time,
}

impl Saving {
    pub fn new(card: Card) -> Self {
        Self {
            card,
            best: 0,
            settings: None,
            reading: None,
            writing: None,
            due_in: Some(Time::ZERO),
            trouble: None,
            notice: "",
            notice_left: Time::ZERO,
        }
    }

    pub fn best(&self) -> u32 {
        self.best
    }

    pub fn settings(&self) -> Settings {
        self.settings.unwrap_or_default()
    }

    /// The card gets them at the next call of [`Self::save`].
    pub fn set_settings(&mut self, settings: Settings) {
        self.settings = Some(settings);
    }

    /// Saves `score` if it is the best so far, and says whether it is.
    pub fn submit(&mut self, score: u32) -> bool {
        let is_best = score > self.best;
        if is_best {
            self.best = score;
            self.save();
        }
        is_best
    }

    /// Brings the card up to date, in the background.
    pub fn save(&mut self) {
        (self.due_in, self.trouble) = (Some(Time::ZERO), None);
    }

    /// What the player should be told now.
    pub fn notice(&self) -> Option<&'static str> {
        let is_first_try = self.writing.is_some() && self.trouble.is_none();
        let news = (self.notice_left > Time::ZERO).then_some(self.notice);
        is_first_try.then_some("Saving. Leave the memory card in.").or(news)
    }

    /// Moves the card's work on. It never waits.
    pub fn update(&mut self, delta: Time) {
        self.notice_left -= delta;
        self.due_in = self.due_in.map(|time| time - delta);
        if let Some(job) = self.reading.take_if(|job| job.is_done()) {
            match job.finish() {
                Ok(record) => self.merge(Some(record)),
                Err(CardError::NotFound | CardError::DamagedSave) => self.merge(None),
                Err(error) => self.fail(error),
            }
        }
        if let Some(job) = self.writing.take_if(|job| job.is_done()) {
            match job.finish() {
                Ok(()) => {
                    self.trouble = None;
                    self.tell("Saved.", NOTICE_TIME.half());
                }
                Err(error) => self.fail(error),
            }
        }
        if self.due_in == Some(Time::ZERO) && self.reading.is_none() && self.writing.is_none() {
            (self.reading, self.due_in) = (Some(self.card.load(&SAVE)), None);
        }
    }

    /// Takes in what the card holds, and writes to it if the game has anything to add.
    fn merge(&mut self, found: Option<Record>) {
        let on_card = found.unwrap_or_default();
        self.best = self.best.max(on_card.best);
        self.settings = self.settings.or(found.map(|record| record.settings));
        clutch::println!("best {}", self.best);
        let record = Record { best: self.best, settings: self.settings() };
        if record != on_card {
            self.writing = Some(self.card.store(&SAVE, &record));
        }
    }

    fn fail(&mut self, error: CardError) {
        self.due_in = Some(BETWEEN_TRIES);
        let advice = match error {
            // The next try reads the new card, so there is nothing to ask.
            CardError::Swapped => return,
            CardError::NoCard => {
                "There is no memory card in slot 1.\nPut one in at any time to save."
            }
            CardError::Full { .. } => {
                "The memory card is full.\nPut in one with a free block to save."
            }
            CardError::Unformatted => "The memory card is not formatted.\nPut in another to save.",
            _ => "This memory card cannot be used.\nPut in another to save.",
        };
        if self.trouble.replace(error) != Some(error) {
            self.tell(advice, NOTICE_TIME);
        }
    }

    fn tell(&mut self, notice: &'static str, time: Time) {
        (self.notice, self.notice_left) = (notice, time);
        clutch::println!("{notice}");
    }
}

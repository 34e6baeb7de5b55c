//! Tracker modules. One is played through here, so that the console has only to copy the outcome
//! to its voices.

mod bank;
mod channel;
mod effects;
mod fasttracker;
mod packed;
mod perform;
mod protracker;
mod score;
mod screamtracker;
mod sequence;
mod tune;

use clutch_core::sound::VOICES;
use serde_json::{json, Value};

use super::sampled::padded;
use super::{Audio, Compiled, Format, Repeat, Settings};
use crate::limits::SCORE_BYTES;
use crate::{Error, Result};
use bank::Bank;
use sequence::Sequence;
pub use tune::Tune;

/// With fewer voices than this left for effects, the build says so.
const FEW_VOICES: usize = 4;

impl Tune {
    pub fn read(bytes: &[u8], format: Format) -> Result<Self> {
        match format {
            Format::Xm => fasttracker::read(bytes),
            Format::S3m => screamtracker::read(bytes),
            _ => protracker::read(bytes),
        }
    }
}

pub fn compile(tune: &Tune, settings: &Settings) -> Result<Compiled> {
    if settings.rate.is_some() || matches!(settings.repeat, Repeat::Between(_)) {
        let cause = "a module has no rate, and its own order list says how it loops";
        return Err(Error::new(cause).help("leave out `rate` and the loop's points"));
    }
    let (sequence, loops) = (Sequence::new(tune)?, settings.repeat != Repeat::Never);
    let played = perform::perform(tune, &sequence, loops)?;
    let (assigned, voices) = score::assign_voices(&sequence, &played, tune.pans.len())?;
    let bank = Bank::new(tune, &played)?;
    let volume = settings.volume.unwrap_or(1.0);
    let score = score::write(tune, &sequence, &played, &assigned, &bank, volume, loops);
    if 4 * score.len() > SCORE_BYTES {
        let cause =
            format!("its score takes {} bytes, and the limit is {SCORE_BYTES}", 4 * score.len());
        return Err(Error::new(cause).help("shorten it, or export it as WAV to stream it"));
    }
    let mut notes = [tune.notes.clone(), perform::unplayable(tune, &sequence)].concat();
    if VOICES - voices < FEW_VOICES {
        notes.push(format!(
            "it takes {voices} voices, which leaves {} for effects",
            VOICES - voices
        ));
    }
    let mut data = padded(&bank.blocks);
    let audio = Audio::Module { bytes: data.len(), voices, positions: tune.orders.len() };
    data.extend_from_slice(bytemuck::cast_slice(&score));
    Ok(Compiled { audio, data, notes })
}

pub fn describe(tune: &Tune) -> Result<Value> {
    let sequence = Sequence::new(tune)?;
    let starts: Vec<_> =
        sequence.songs.iter().map(|it| sequence.rows[it.rows.start].position).collect();
    let mut facts = json!({
        "kind": "module",
        "channels": tune.pans.len(),
        "seconds": (sequence.seconds() * 1000.0).round() / 1000.0,
        "positions": tune.orders.len(),
        "songs_start_at": starts,
    });
    match compile(tune, &Settings::default()) {
        Ok(Compiled { audio: Audio::Module { bytes, voices, .. }, data, notes }) => {
            (facts["voices"], facts["notes"]) = (json!(voices), json!(notes));
            (facts["sound_ram_bytes"], facts["score_bytes"]) =
                (json!(bytes), json!(data.len() - bytes));
        }
        other => facts["notes"] = json!(Vec::from_iter(other.err().map(|error| error.to_string()))),
    }
    Ok(facts)
}

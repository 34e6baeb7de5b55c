//! Takes the sound of whole frames from the file that Mednafen records to.
//!
//! Mednafen keeps the last few frames' sound in a buffer, and its file does not say where a frame
//! ends. So the console is set aside, a state that puts out one odd sample over and over is run until
//! that is in the file too, and the console is put back.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

use clutch_files::at;

use crate::netplay::Link;
use crate::remote::Remote;
use crate::rom::STATUS;
use crate::snapshot::SYSTEM_REGISTERS;
use crate::{Audio, Error, Snapshot};

const HEADER_BYTES: u64 = 44;
/// Enough for a buffer of 1 MiB.
const MOST_MARKING_FRAMES: u32 = 400;
/// What the marking voice holds, and its two volumes. A game does not stay on the outcome.
const MARK: (u32, [u32; 2]) = (0x5A5B, [0x2F35, 0x4ED3]);
const MARK_SAMPLES: usize = 64;

#[derive(Default)]
pub(crate) struct Recorder {
    /// How many samples of the file have been taken.
    taken: u64,
    /// The sample that marks, once it has been seen.
    mark: Option<[i16; 2]>,
}

impl Recorder {
    /// The sound since the last call. `remote` is in `state`, and is left in it.
    pub fn cut(&mut self, remote: &mut Remote, state: &Snapshot) -> Result<Audio, Error> {
        let marking = marking(state.clone())?;
        remote.order(|link| link.load_state(marking.bytes()))?;
        let mut samples = Vec::new();
        for _ in 0..MOST_MARKING_FRAMES {
            remote.order(|link: &mut Link| link.run_frame(&[]))?;
            self.read(remote, &mut samples)?;
            if let Some(mark) = final_mark(&samples) {
                remote.order(|link| link.load_state(state.bytes()))?;
                remote.new_output()?;
                let end = samples.iter().rposition(|&sample| sample != mark).map_or(0, |at| at + 1);
                let earlier = self.mark.replace(mark);
                let heard = samples[..end].iter().skip_while(|&&sample| Some(sample) == earlier);
                let restore = |sample: i16| (f64::from(sample) / 0.75).round() as i16;
                return Ok(Audio { samples: heard.map(|sample| sample.map(restore)).collect() });
            }
        }
        Err(Error::Emulator("it records no sound; Clutch is tested with Mednafen 1.29".into()))
    }

    fn read(&mut self, remote: &Remote, samples: &mut Vec<[i16; 2]>) -> Result<(), Error> {
        let (path, mut bytes) = (remote.recording(), Vec::new());
        let mut file = File::open(&path).map_err(at(&path))?;
        let start = SeekFrom::Start(HEADER_BYTES + 4 * self.taken);
        file.seek(start).and_then(|_| file.read_to_end(&mut bytes)).map_err(at(&path))?;
        self.taken += bytes.len() as u64 / 4;
        let sample =
            |it: &[u8]| [i16::from_le_bytes([it[0], it[1]]), i16::from_le_bytes([it[2], it[3]])];
        samples.extend(bytes.chunks_exact(4).map(sample));
        Ok(())
    }
}

/// The mark, if `samples` end in a run of it. The game's own samples can come before the first.
fn final_mark(samples: &[[i16; 2]]) -> Option<[i16; 2]> {
    let tail = samples.get(samples.len().checked_sub(MARK_SAMPLES)?..)?;
    let expected =
        MARK.1.map(|volume| f64::from(MARK.0) * f64::from((2 * volume) as i16) / 32768.0 * 0.747);
    let is_near = |side: usize| (f64::from(tail[0][side]) - expected[side]).abs() < 16.0;
    (is_near(0) && is_near(1) && tail.iter().all(|&sample| sample == tail[0])).then_some(tail[0])
}

/// `state` with its CPU in an endless loop, and with no sound but the mark.
fn marking(mut state: Snapshot) -> Result<Snapshot, Error> {
    const BRANCH_TO_ITSELF: u64 = 0x1000_FFFF;
    const UNCACHED: u32 = 0xA000_0100;
    state.ram_mut(UNCACHED, 8).copy_from_slice(&BRANCH_TO_ITSELF.to_le_bytes());
    state.set_variable(SYSTEM_REGISTERS, STATUS, 0)?;
    (0..2).try_for_each(|side| state.set_variable("SPU/ReverbVol", side, 0))?;
    let mut set = |name: &str, value: u32| state.set_variable(name, 0, value);
    set("CPU/BACKED_PC", UNCACHED)?;
    set("CPU/BACKED_new_PC", UNCACHED + 4)?;
    set("SPU/SPUControl", 0xC000)?;
    for name in ["VoiceOn", "VoiceOff", "Noise_Mode"] {
        set(&format!("SPU/{name}"), 0)?;
    }
    let volumes = (0..24).flat_map(|voice| {
        [0, 1].map(|side| {
            (format!("Voices[{voice}].Sweep[{side}]"), if voice == 0 { MARK.1[side] } else { 0 })
        })
    });
    for (name, volume) in volumes.chain([0, 1].map(|side| (format!("GlobalSweep[{side}]"), 0x3FFF)))
    {
        set(&format!("SPU/({name}).Control"), volume)?;
        set(&format!("SPU/({name}).Current"), 2 * volume)?;
    }
    // It has samples in hand and never moves on, and its envelope holds at the top.
    let voice = [
        ("Pitch", 0),
        ("DecodeAvail", 16),
        ("DecodePlayDelay", 0),
        ("CurPhase", 0),
        ("ADSR.EnvLevel", 0x7FFF),
        ("ADSR.Phase", 2),
        ("ADSR.SustainDec", 0),
        ("ADSR.SustainRate", 0),
    ];
    voice.into_iter().try_for_each(|(name, value)| set(&format!("SPU/Voices[0].{name}"), value))?;
    (0..16).try_for_each(|at| {
        state.set_variable("SPU/&Voices[0].DecodeBuffer[0]", at, MARK.0 * 0x1_0001)
    })?;
    Ok(state)
}

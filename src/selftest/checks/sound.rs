//! Sound RAM, a voice, and how the decoder rounds. They make no sound, and stop any that was playing.

use clutch::math::Fixed;
use clutch::sound::adpcm::{Block, Decoder, Rounding, END, FLAGS, LOOP_START, REPEAT, TERMINATOR};
use clutch::sound::{Sample, Voice, Wave, VOICES};
use clutch::Sound;

use crate::probe::{expect, pattern, Fault, Probe};

/// An emulator that makes its sound on another thread can be this many frames behind.
const PATIENCE: u32 = 180;
/// Where the hardware keeps the last 512 samples of voice 1.
const CAPTURE: u32 = 2048;

/// Fills all free sound RAM, 4 KiB at a time, and reads it back, so that a bad address line shows.
pub fn ram(probe: &mut Probe) -> Result<(), Fault> {
    const WORDS: usize = 1024;
    let word = |piece: usize, at: usize| {
        u32::from(pattern(at + piece)) << 16 | u32::from(pattern(3 * at) ^ piece as u16)
    };
    let (sound, mut samples, mut words) = (Sound::new(), [const { None }; 128], [0; WORDS]);
    for (piece, sample) in samples.iter_mut().enumerate() {
        words.iter_mut().enumerate().for_each(|(at, it)| *it = word(piece, at));
        *sample = probe.timed(|console| console.load(&Wave::new(&words, 44_100)).ok());
    }
    let mut result = samples[0].as_ref().map(drop).ok_or(Fault::Failed("sound RAM is full"));
    for (piece, sample) in samples.into_iter().flatten().enumerate() {
        sound.read_ram(sample.address(), &mut words);
        if let (Ok(()), Some(at)) = (result, (0..WORDS).find(|&at| words[at] != word(piece, at))) {
            let shift = if words[at] as u16 == word(piece, at) as u16 { 16 } else { 0 };
            let (found, known) = ((words[at] >> shift) as u16, (word(piece, at) >> shift) as u16);
            result = Err(Fault::Differs {
                what: "sound RAM",
                index: sample.address() as usize + 4 * at,
                found,
                known,
            });
        }
        probe.console.free(sample);
    }
    result
}

/// A loop goes on until it is stopped, and a sound with no loop ends by itself.
pub fn voice(probe: &mut Probe) -> Result<(), Fault> {
    let (mut once, sound) = (steady_loop(), Sound::new());
    (once[2][FLAGS], once[3]) = (0, TERMINATOR);
    let (looping, once) = (load(probe, steady_loop())?, load(probe, once)?);
    let voices = probe.timed(|_| [&looping, &once].map(|it| sound.play(it.volume(Fixed::ZERO))));
    let has_ended = ends(probe, voices[1]);
    (0..4).for_each(|_| probe.draw(&mut |_| ()));
    let goes_on = voices[0].is_playing();
    voices[0].stop();
    let found = [has_ended, goes_on, ends(probe, voices[0])].map(u16::from);
    [looping, once].into_iter().for_each(|sample| probe.console.free(sample));
    expect("voice step", &found, &|_| 1)
}

/// Each way of rounding moves the mean of a loop by 16, which shows in the hardware's own record of
/// the voice. Any of them passes, since what is wanted is to learn which.
pub fn rounding(probe: &mut Probe) -> Result<(), Fault> {
    let (sample, sound, mut words) = (load(probe, steady_loop())?, Sound::new(), [0; 256]);
    sound.stop_music();
    sound.stop_effects();
    (0..VOICES).any(|_| sound.play(sample.volume(Fixed::ZERO)).number() == Some(1));
    let ways = [
        (Rounding::FloorEach, "floors each"),
        (Rounding::FloorSum, "floors the sum"),
        (Rounding::NearestSum, "rounds the sum"),
    ];
    let means = ways.map(|(rounding, name)| (settled_mean(rounding), name));
    for _ in 0..PATIENCE / 6 {
        (0..6).for_each(|_| probe.draw(&mut |_| ()));
        sound.read_ram(CAPTURE, &mut words);
        let mean =
            words.iter().map(|&pair| i32::from(pair as i16) + (pair as i32 >> 16)).sum::<i32>()
                / 512;
        // Interpolation takes a little off.
        probe.finding =
            means.iter().find(|(known, _)| (known - 2).abs_diff(mean) < 6).map(|it| it.1);
        if probe.finding.is_some() {
            break;
        }
    }
    probe.console.free(sample);
    probe.finding.map(drop).ok_or(Fault::NothingToCheck)
}

fn ends(probe: &mut Probe, voice: Voice) -> bool {
    (0..PATIENCE).any(|_| {
        probe.draw(&mut |_| ());
        !voice.is_playing()
    })
}

/// Small uneven steps through the filter that magnifies a rounding error most, 32 times.
fn steady_loop() -> [Block; 4] {
    core::array::from_fn(|number| {
        let mut block: Block =
            core::array::from_fn(|at| (pattern(16 * number + at) >> 6) as u8 & 0x11 | 0x44);
        (block[0], block[FLAGS]) = (0x4C, [LOOP_START, 0, 0, END | REPEAT][number]);
        block
    })
}

fn settled_mean(rounding: Rounding) -> i32 {
    let (mut decoder, blocks) = (Decoder { rounding, ..Default::default() }, steady_loop());
    let mut sum =
        |block: &Block| decoder.decode(block).iter().map(|&it| i32::from(it)).sum::<i32>();
    blocks.iter().cycle().take(48).map(&mut sum).skip(16).sum::<i32>() / (32 * 28)
}

fn load(probe: &mut Probe, blocks: [Block; 4]) -> Result<Sample, Fault> {
    let bytes = blocks.as_flattened();
    let words: [u32; 16] = core::array::from_fn(|at| {
        u32::from_le_bytes([0, 1, 2, 3].map(|byte| bytes[4 * at + byte]))
    });
    Ok(probe.console.load(&Wave::new(&words, 44_100))?)
}

//! Reads an S3M file.

use super::packed;
use super::tune::*;
use crate::sound::bytes::Bytes;
use crate::Result;

/// The order list's marks for a position to pass over, and for the end of a song.
const SKIP: u8 = 254;
const END: u8 = 255;

pub fn read(all: &[u8]) -> Result<Tune> {
    let bytes = Bytes { all, format: "S3M file" };
    let (length, samples, patterns) = (bytes.short(32)?, bytes.short(34)?, bytes.short(36)?);
    if bytes.slice(44, 4)? != b"SCRM" || length > 256 || samples > 256 || patterns > 256 {
        return Err(bytes.damaged("its header is damaged", 32));
    }
    let [global_volume, speed, tempo, master, _, has_pans] = bytes.array(48)?;
    let settings: [u8; 32] = bytes.array(64)?;
    let pointer = |number: usize| bytes.short(96 + length + 2 * number).map(|it| 16 * it);
    let pans = 96 + length + 2 * (samples + patterns);
    let pan = |channel: usize| {
        let given = if has_pans == 252 { bytes.u8(pans + channel)? } else { 0 };
        let usual = if settings[channel] & 8 == 0 { 3 } else { 12 };
        let pan = i32::from(if given & 0x20 != 0 { given & 15 } else { usual }) * 256 / 15;
        Ok(if master & 0x80 == 0 { 128 } else { pan })
    };
    let channels = settings.iter().rposition(|&it| it != 255).map_or(1, |last| last + 1);
    let orders = bytes.slice(96, length)?;
    let orders = &orders[..orders.iter().rposition(|&it| it < SKIP).map_or(0, |last| last + 1)];
    let mut tune = Tune {
        tracker: Tracker::Scream,
        pans: (0..channels).map(pan).collect::<Result<_>>()?,
        orders: orders.iter().map(|&it| (it < SKIP).then_some(it.into())).collect(),
        ends: (0..orders.len()).filter(|&at| orders[at] == END).collect(),
        speed: if matches!(speed, 0 | 255) { 6 } else { speed },
        tempo: if tempo < 33 { 125 } else { tempo.into() },
        global_volume: if global_volume == 0 { 64 } else { global_volume.min(64) },
        gain: (master & 0x7F).max(16),
        has_amiga_limits: bytes.u8(38)? & 16 != 0,
        ..Default::default()
    };
    // Samples could all point at the same bytes, so their sum is held to the file's size.
    let mut budget = 2 * all.len();
    for number in 0..samples {
        let at: usize = pointer(number)?;
        if at != 0 && bytes.u8(at)? > 1 {
            tune.notes
                .push(format!("instrument {} is for an AdLib card, and is silent", number + 1));
        }
        let sample = if at != 0 && all[at] == 1 { sample(bytes, at)? } else { Sample::default() };
        budget = budget
            .checked_sub(sample.recording.frames())
            .ok_or_else(|| bytes.damaged("its samples overlap", at))?;
        tune.samples.push(sample);
    }
    for number in samples..samples + patterns {
        tune.patterns.push(pattern(bytes, pointer(number)?, &settings[..channels])?);
    }
    Ok(tune.with_plain_instruments())
}

fn sample(bytes: Bytes, at: usize) -> Result<Sample> {
    let start = 16 * ((usize::from(bytes.u8(at + 13)?) << 16) | bytes.short(at + 14)?);
    let (length, [volume, _, packing, flags]) = (bytes.long(at + 16)?, bytes.array(at + 28)?);
    let samples = match packing {
        _ if length == 0 => Vec::new(),
        0 => plain_samples(bytes, start, length, flags)?,
        4 => packed::read(bytes, start, length)?.0,
        _ => return Err(bytes.damaged("a sample is compressed", at + 30)),
    };
    let repeats = bytes.long(at + 20)?..bytes.long(at + 24)?;
    let rate = Some(bytes.long(at + 32)? as f64).filter(|&rate| rate > 0.0).unwrap_or(MIDDLE_RATE);
    let sample = Sample::new(samples, (flags & 1 != 0).then_some(repeats), volume);
    Ok(Sample { transpose: 12.0 * (rate / MIDDLE_RATE).log2() as f32, ..sample })
}

fn plain_samples(bytes: Bytes, start: usize, length: usize, flags: u8) -> Result<Vec<i16>> {
    let (width, sides) = (1 + usize::from(flags & 4 != 0), 1 + usize::from(flags & 2 != 0));
    let data = bytes.slice(start, length * width * sides)?;
    let sign = if bytes.short(42)? == 1 { 0 } else { 0x80 };
    let value =
        |it: &[u8]| i16::from_le_bytes([if width == 2 { it[0] } else { 0 }, it[width - 1] ^ sign]);
    let side = |at: usize, side: usize| value(&data[(side * length + at) * width..]) / sides as i16;
    Ok((0..length).map(|at| (0..sides).map(|it| side(at, it)).sum()).collect())
}

fn pattern(bytes: Bytes, start: usize, settings: &[u8]) -> Result<Pattern> {
    let (mut cells, mut at) = (vec![Cell::default(); 64 * settings.len()], start + 2);
    let mut next = || {
        at += 1;
        bytes.u8(at - 1)
    };
    for row in cells.chunks_mut(settings.len()).filter(|_| start != 0) {
        // A row has a cell for each of 32 channels at most.
        for _ in 0..=32 {
            let present @ 1.. = next()? else { break };
            let mut cell = Cell::default();
            if present & 0x20 != 0 {
                cell.note = match next()? {
                    254 => Note::Cut,
                    note @ ..0xA0 => Note::On(f32::from(12 * (note >> 4) + (note & 15))),
                    _ => Note::None,
                };
                cell.instrument = next()?;
            }
            if present & 0x40 != 0 {
                cell.column = match next()? {
                    pan @ 128..=192 => Effect(Kind::Pan, (pan - 128).saturating_mul(4)),
                    volume => Effect(Kind::Volume, volume),
                };
            }
            if present & 0x80 != 0 {
                cell.effect = effect(next()?, next()?);
            }
            let channel = usize::from(present & 31);
            if settings.get(channel).is_some_and(|setting| setting & 0x80 == 0) {
                row[channel] = cell;
            }
        }
    }
    Ok(Pattern { rows: 64, cells })
}

fn effect(number: u8, value: u8) -> Effect {
    use Kind::*;
    let (high, low) = (value >> 4, value & 15);
    let kind = match number.saturating_add(b'@') {
        b'A' => Speed,
        b'B' => Jump,
        b'C' => return Effect(Break, 10 * high + low),
        b'D' => VolumeSlide,
        b'E' => SlideDown,
        b'F' => SlideUp,
        b'G' => SlideToNote,
        b'H' => Vibrato,
        b'I' => Tremor,
        b'J' => Arpeggio,
        b'K' => VibratoAndVolume,
        b'L' => SlideToNoteAndVolume,
        b'O' => Offset,
        b'Q' => RetriggerAndVolume,
        b'R' => Tremolo,
        b'S' => match high {
            0 => None,
            1 => return Effect(Glissando, low),
            3 => return Effect(VibratoShape, low),
            4 => return Effect(TremoloShape, low),
            8 => return Effect(Pan, 17 * low),
            0xB => return Effect(Loop, low),
            0xC if low == 0 => None,
            0xC => return Effect(Cut, low),
            0xD => return Effect(Delay, low),
            0xE => return Effect(RowDelay, low),
            _ => Unplayable(b'S'),
        },
        b'T' if value > 32 => Tempo,
        b'U' => FineVibrato,
        b'V' => GlobalVolume,
        // Above 80h is surround, which is heard from the middle.
        b'X' => return Effect(Pan, if value > 0x80 { 128 } else { value.saturating_mul(2) }),
        letter @ b'A'..=b'Z' => Unplayable(letter),
        _ => None,
    };
    Effect(kind, value)
}

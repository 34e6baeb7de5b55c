//! Reads a MOD file.

use super::packed;
use super::tune::*;
use crate::sound::bytes::Bytes;
use crate::Result;

/// A European Amiga plays a period of 428 at this rate.
const AMIGA_RATE: f64 = 3_546_895.0 / 428.0;
/// Many files lack the end of their last sample, since an old copier dropped it.
const FORGIVEN_BYTES: usize = 256;
/// What comes before a packed sample.
const PACKED: &[u8] = b"ADPCM";

pub fn read(all: &[u8]) -> Result<Tune> {
    let bytes = Bytes { all, format: "MOD file" };
    let tag = bytes.array::<4>(1080)?;
    // The oldest files have no tag, and only 15 samples.
    let (channels, samples) = channels(tag).map_or((4, 15), |channels| (channels, 31));
    check_channels(channels, 1080)?;
    let at = 20 + 30 * samples;
    let (length, restart, table) =
        (bytes.u8(at)?.into(), bytes.u8(at + 1)?, bytes.slice(at + 2, 128)?);
    let is_loud = |sample: usize| all[45 + 30 * sample] > 64;
    if !(1..=128).contains(&length) || samples == 15 && (0..15).any(is_loud) {
        return Err(bytes.damaged("it is no ProTracker module, or its header is damaged", at));
    }
    // StarTrekker stores a pattern of eight channels as two of four.
    let halves = if &tag == b"FLT8" { 2 } else { 1 };
    // Digital Tracker has four more bytes after its tag.
    let tag_bytes = if tag.starts_with(b"FA0") { 8 } else { 4 };
    let (start, size) = (at + 130 + if samples == 31 { tag_bytes } else { 0 }, 64 * 4 * channels);
    let sample_bytes: usize = (0..samples).map(|sample| words(all, 42 + 30 * sample)).sum();
    let count = |orders: &[u8]| {
        1 + orders.iter().filter(|&&it| it < 128).max().map_or(0, |&it| usize::from(it) / halves)
    };
    // Patterns that only the unused end of the list names are stored too, unless that end is junk.
    let (listed, played) = (count(table), count(&table[..length]));
    let is_packed = |at: usize| all.get(at..).is_some_and(|rest| rest.starts_with(PACKED));
    let end = start + listed * size;
    let has_room = end + sample_bytes <= all.len() + FORGIVEN_BYTES || is_packed(end);
    let count = if has_room { listed } else { played };
    let data = bytes.slice(start, count * size)?;

    let mut tune = Tune {
        pans: (0..channels).map(|channel| if (channel + 1) & 2 == 0 { 64 } else { 192 }).collect(),
        orders: table[..length].iter().map(|&it| Some(usize::from(it) / halves)).collect(),
        // Many trackers put a number of their own here.
        restart: if samples == 31 && restart < 0x78 { restart.into() } else { 0 },
        patterns: data.chunks(size).map(|it| pattern(it, channels, halves)).collect(),
        speed: 6,
        tempo: 125,
        global_volume: 64,
        gain: (256 / channels).clamp(32, 128) as u8,
        ..Default::default()
    };
    let is_within =
        |cell: &Cell| !matches!(cell.note, Note::On(note) if !(35.9..71.2).contains(&note));
    tune.has_amiga_limits =
        channels == 4 && tune.patterns.iter().flat_map(|it| &it.cells).all(is_within);

    let mut at = start + data.len();
    for header in all[20..].chunks(30).take(samples) {
        let frames = words(header, 22);
        let (levels, size) = if frames > 0 && is_packed(at) {
            packed::read(bytes, at + PACKED.len(), frames)
                .map(|(it, size)| (it, PACKED.len() + size))?
        } else {
            (all.iter().skip(at).take(frames).map(|&it| i16::from(it as i8) << 8).collect(), frames)
        };
        tune.samples.push(sample(header, levels, samples == 15));
        at += size;
    }
    bytes.slice(0, at.saturating_sub(FORGIVEN_BYTES))?;
    Ok(tune.with_plain_instruments())
}

fn channels(tag: [u8; 4]) -> Option<usize> {
    let digit = |byte: u8| char::from(byte).to_digit(10).map(|digit| digit as usize);
    let channels = match &tag {
        b"M.K." | b"M!K!" | b"M&K!" | b"N.T." | b"PATT" | b"NSMS" | b"LARD" | b"FEST" => 4,
        b"OKTA" | b"OCTA" => 8,
        [count, b'C', b'H', b'N'] | [b'C', b'D', count, b'1'] => digit(*count)?,
        [b'F', b'A', b'0', count]
        | [b'T', b'D', b'Z', count]
        | [b'F', b'L', b'T', count]
        | [b'E', b'X', b'O', count] => digit(*count)?,
        [tens, ones, b'C', b'H' | b'N'] => 10 * digit(*tens)? + digit(*ones)?,
        _ => return None,
    };
    (channels > 0).then_some(channels)
}

/// The bytes in a big-endian count of words.
fn words(bytes: &[u8], at: usize) -> usize {
    2 * usize::from(u16::from_be_bytes([bytes[at], bytes[at + 1]]))
}

fn sample(header: &[u8], mut samples: Vec<i16>, is_old: bool) -> Sample {
    let (mut start, length) = (words(header, 26), words(header, 28));
    // The oldest trackers count the loop's start in bytes.
    if is_old || start + length > samples.len() && start / 2 + length <= samples.len() {
        start /= 2;
    }
    // The Amiga plays such a sample to its end once, before it loops.
    if start == 0 && (3..samples.len()).contains(&length) {
        start = samples.len();
        samples.extend_from_within(..length);
    }
    Sample {
        transpose: 12.0 * (AMIGA_RATE / MIDDLE_RATE).log2() as f32,
        finetune: f32::from((header[24] << 4) as i8) / 128.0,
        ..Sample::new(samples, (length > 2).then_some(start..start + length), header[25])
    }
}

fn pattern(data: &[u8], channels: usize, halves: usize) -> Pattern {
    let width = channels / halves;
    let cell = |at: usize| {
        let (row, channel) = (at / channels, at % channels);
        let bytes = &data[4 * ((channel / width * 64 + row) * width + channel % width)..];
        let period = u16::from_be_bytes([bytes[0] & 15, bytes[1]]);
        let note = Note::On(MIDDLE_C + 12.0 * (428.0 / f32::from(period)).log2());
        Cell {
            note: if period == 0 { Note::None } else { note },
            instrument: (bytes[0] & 0x10) | (bytes[2] >> 4),
            column: Effect::default(),
            effect: effect(bytes[2] & 15, bytes[3]),
        }
    };
    Pattern { rows: 64, cells: (0..64 * channels).map(cell).collect() }
}

/// Effects 0 to F, which FastTracker has too.
pub fn effect(number: u8, value: u8) -> Effect {
    use Kind::*;
    let (high, low) = (value >> 4, value & 15);
    match number {
        0 if value == 0 => Effect::default(),
        0xD => Effect(Break, 10 * high + low),
        0xE => match high {
            // The Amiga's filter is not there to turn off, and few players have it.
            0 => Effect::default(),
            8 => Effect(Pan, 17 * low),
            0xF if low == 0 => Effect::default(),
            0xF => Effect(Unplayable(b'E'), value),
            _ => {
                #[rustfmt::skip]
                let kinds = [
                    None, FineUp, FineDown, Glissando, VibratoShape, Finetune, Loop, TremoloShape,
                    None, Retrigger, FineVolumeUp, FineVolumeDown, Cut, Delay, RowDelay,
                ];
                Effect(kinds[usize::from(high)], low)
            }
        },
        0xF => Effect(if value < 32 { Speed } else { Tempo }, value),
        _ => {
            #[rustfmt::skip]
            let kinds = [
                Arpeggio, SlideUp, SlideDown, SlideToNote, Vibrato, SlideToNoteAndVolume,
                VibratoAndVolume, Tremolo, Pan, Offset, VolumeSlide, Jump, Volume,
            ];
            Effect(kinds[usize::from(number)], value)
        }
    }
}

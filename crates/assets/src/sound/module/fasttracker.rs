//! Reads an XM file.

use super::tune::*;
use super::{packed, protracker};
use crate::sound::bytes::Bytes;
use crate::{Error, Result};

pub fn read(all: &[u8]) -> Result<Tune> {
    let bytes = Bytes { all, format: "XM file" };
    if all.starts_with(b"IMPM") {
        let error = Error::new("Impulse Tracker modules cannot be played");
        return Err(error.help("convert it to XM in OpenMPT, or export it as WAV to stream it"));
    }
    if !bytes.slice(0, 16)?.eq_ignore_ascii_case(b"Extended Module:") {
        return Err(bytes.damaged("it does not start as one does", 0));
    }
    if bytes.short(58)? < 0x104 {
        let error = Error::new("this XM is from a test version of FastTracker 2");
        return Err(error.help("open it in a tracker and save it again"));
    }
    let field = |number: usize| bytes.short(64 + 2 * number);
    let (length, channels, patterns, instruments) = (field(0)?, field(2)?, field(3)?, field(4)?);
    check_channels(channels, 68)?;
    if !(1..=256).contains(&length) || patterns > 256 || instruments > 256 {
        return Err(
            bytes.damaged("it has more positions, patterns or instruments than XM allows", 64)
        );
    }
    let mut tune = Tune {
        tracker: Tracker::Fast,
        pans: vec![128; channels],
        orders: bytes.slice(80, length)?.iter().map(|&pattern| Some(pattern.into())).collect(),
        restart: field(1)?,
        is_linear: field(5)? & 1 != 0,
        speed: Some(field(6)?.min(255) as u8).filter(|&speed| speed > 0).unwrap_or(6),
        tempo: Some(field(7)?.min(1000) as u32).filter(|&tempo| tempo >= 32).unwrap_or(125),
        global_volume: 64,
        gain: 48,
        has_even_pan: has_even_pan(bytes.slice(38, 20)?),
        ..Default::default()
    };
    let mut at = 60 + bytes.long(60)?;
    for _ in 0..patterns {
        let (rows, start) = (bytes.short(at + 5)?, at + bytes.long(at)?);
        let data = bytes.slice(start, bytes.short(at + 7)?)?;
        if rows > 1024 {
            return Err(bytes.damaged(format!("a pattern has {rows} rows"), at + 5));
        }
        tune.patterns.push(Pattern { rows: if rows == 0 { 64 } else { rows }, cells: cells(data) });
        at = start + data.len();
    }
    for _ in 0..instruments {
        at = add_instrument(&mut tune, bytes, at)?;
    }
    Ok(tune)
}

/// FastTracker pans so, and so has MilkyTracker since it began to put its version in its name.
fn has_even_pan(tracker: &[u8]) -> bool {
    tracker.starts_with(b"FastTracker v2")
        || tracker.starts_with(b"MilkyTracker ") && tracker[13] != b' '
}

fn cells(data: &[u8]) -> Vec<Cell> {
    let (mut cells, mut data) = (Vec::new(), data.iter().copied().peekable());
    while data.peek().is_some() {
        let present = data.next_if(|&byte| byte & 0x80 != 0).unwrap_or(0x1F);
        let [note, instrument, volume, number, value] =
            [1, 2, 4, 8, 16]
                .map(|bit| if present & bit != 0 { data.next().unwrap_or(0) } else { 0 });
        let note = match note {
            1..=96 => Note::On(f32::from(note - 1)),
            97 => Note::Off,
            _ => Note::None,
        };
        cells.push(Cell {
            note,
            instrument,
            column: column(volume),
            effect: effect(number, value),
        });
    }
    cells
}

fn column(volume: u8) -> Effect {
    use Kind::*;
    let low = volume & 15;
    match volume >> 4 {
        1..=5 if volume <= 0x50 => Effect(Volume, volume - 0x10),
        6 => Effect(VolumeSlide, low),
        7 => Effect(VolumeSlide, low << 4),
        8 => Effect(FineVolumeDown, low),
        9 => Effect(FineVolumeUp, low),
        0xA => Effect(VibratoSpeed, low << 4),
        0xB => Effect(Vibrato, low),
        0xC => Effect(Pan, low << 4),
        0xD => Effect(PanSlide, low),
        0xE => Effect(PanSlide, low << 4),
        0xF => Effect(SlideToNote, low << 4),
        _ => Effect::default(),
    }
}

fn effect(number: u8, value: u8) -> Effect {
    use Kind::*;
    let kind = match number.saturating_add(b'A' - 10) {
        _ if number < 16 => return protracker::effect(number, value),
        b'G' => GlobalVolume,
        b'H' => GlobalSlide,
        b'K' => KeyOff,
        b'L' => EnvelopePosition,
        b'P' => PanSlide,
        b'R' => RetriggerAndVolume,
        b'T' => Tremor,
        b'X' if value >> 4 == 1 => return Effect(ExtraFineUp, value & 15),
        b'X' if value >> 4 == 2 => return Effect(ExtraFineDown, value & 15),
        letter => Unplayable(if letter <= b'Z' { letter } else { b'?' }),
    };
    Effect(kind, value)
}

/// Reads the instrument at `at`, and returns where the next is.
fn add_instrument(tune: &mut Tune, bytes: Bytes, mut at: usize) -> Result<usize> {
    // Programs that shrink modules cut the header short.
    let (size, mut header) = (bytes.long(at)?, [0; 243]);
    let size = if size == 0 { 263 } else { size };
    header[..size.min(243)].copy_from_slice(bytes.slice(at, size.min(243))?);
    let (first, count) = (tune.samples.len(), usize::from(header[27]));
    let sample =
        |&number: &u8| (usize::from(number) < count).then_some(first + usize::from(number));
    tune.instruments.push(Instrument {
        samples: header[33..129].iter().map(sample).collect(),
        volume: envelope(&header[129..177], header[225], &header[227..230], header[233]),
        pan: envelope(&header[177..225], header[226], &header[230..233], header[234]),
        fade: u16::from_le_bytes([header[239], header[240]]).into(),
        vibrato: [header[235], header[236], header[237], header[238]],
    });
    let headers = at + size;
    at = headers + 40 * count;
    for header in (headers..at).step_by(40) {
        let (sample, size) = read_sample(bytes, header, at)?;
        tune.samples.push(sample);
        at += size;
    }
    Ok(at)
}

fn envelope(points: &[u8], count: u8, marks: &[u8], flags: u8) -> Option<Envelope> {
    let point = |it: &[u8]| (u16::from_le_bytes([it[0], it[1]]).into(), it[2].min(64).into());
    let points: Vec<(u32, f32)> = points.chunks(4).take(count.into()).map(point).collect();
    let tick = |mark: usize| points.get(usize::from(marks[mark])).map(|point| point.0);
    let (sustain, repeats) = (tick(0).filter(|_| flags & 2 != 0), tick(1).zip(tick(2)));
    let repeats = repeats.filter(|_| flags & 4 != 0);
    (flags & 1 != 0 && !points.is_empty()).then_some(Envelope { points, sustain, repeats })
}

/// The sample with its header at `header` and its data at `at`, and the size of that data.
fn read_sample(bytes: Bytes, header: usize, at: usize) -> Result<(Sample, usize)> {
    let [volume, finetune, flags, pan, transpose, packing] = bytes.array(header + 12)?;
    let (size, start, length) =
        (bytes.long(header)?, bytes.long(header + 4)?, bytes.long(header + 8)?);
    let (width, sides) = (1 + usize::from(flags & 0x10 != 0), 1 + usize::from(flags & 0x20 != 0));
    let (samples, size) = match packing == 0xAD && width * sides == 1 {
        true => packed::read(bytes, at, size)?,
        false => (from_differences(bytes.slice(at, size)?, width, sides), size),
    };
    let repeats = start / width / sides..(start + length) / width / sides;
    let mut sample = Sample {
        pan: Some(pan),
        transpose: (transpose as i8).into(),
        finetune: f32::from(finetune as i8) / 128.0,
        ..Sample::new(samples, (flags & 3 != 0).then_some(repeats), volume)
    };
    sample.recording.is_ping_pong = flags & 2 != 0;
    sample.recording.unfold();
    Ok((sample, size))
}

/// The mean of the `sides`, each of which is a run of differences of `width` bytes.
fn from_differences(data: &[u8], width: usize, sides: usize) -> Vec<i16> {
    let mut samples = vec![0; data.len() / width / sides];
    for side in data.chunks(width * samples.len().max(1)).take(sides) {
        let mut value = 0_i16;
        for (sample, it) in samples.iter_mut().zip(side.chunks_exact(width)) {
            let low = if width == 2 { it[0] } else { 0 };
            value = value.wrapping_add(i16::from_le_bytes([low, it[width - 1]]));
            *sample += value / sides as i16;
        }
    }
    samples
}

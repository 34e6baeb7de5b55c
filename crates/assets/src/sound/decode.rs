//! Reads WAV, Ogg Vorbis, FLAC, MP3 and VAG files.

use std::io::Cursor;

use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use super::format::Format;
use super::recording::{check_rate, Recording};
use super::{vag, wav};
use crate::limits::SOUND_FRAMES;
use crate::{Error, Result};

pub fn read(bytes: Vec<u8>, format: Format) -> Result<Recording> {
    let recording = match format {
        Format::Vag => vag::Vag::parse(&bytes)?.decode(),
        Format::Wav => wav::read(&bytes, |plain| decode(plain, format))?,
        Format::Ogg if !ends_with_last_page(&bytes) => {
            return Err(Error::damaged("Ogg file", "it is cut short", bytes.len()));
        }
        _ => decode(bytes, format)?,
    };
    match recording.frames() {
        0 => Err(Error::new("there is no sound in it").help("save the file again")),
        _ => Ok(recording),
    }
}

fn check_length(frames: u64) -> Result<()> {
    let cause = || format!("{frames} samples a channel is past the limit of {SOUND_FRAMES}");
    (frames <= SOUND_FRAMES as u64)
        .then_some(())
        .ok_or_else(|| Error::new(cause()).help("split it"))
}

/// An Ogg file has no length but what its last page says, and that page has a flag.
fn ends_with_last_page(bytes: &[u8]) -> bool {
    let is_last = |page: &[u8]| {
        let sizes = page.get(27..27 + usize::from(*page.get(26)?))?;
        let length = 27 + sizes.len() + sizes.iter().map(|&size| usize::from(size)).sum::<usize>();
        Some(page.starts_with(b"OggS") && page[5] & 4 != 0 && length <= page.len())
    };
    let starts = (0..bytes.len()).rev().filter(|&at| bytes[at..].starts_with(b"OggS"));
    starts.take(2).any(|at| is_last(&bytes[at..]) == Some(true))
}

fn decode(bytes: Vec<u8>, format: Format) -> Result<Recording> {
    // The decoders index by what a file says in places.
    let outcome = std::panic::catch_unwind(|| decode_packets(bytes, format));
    outcome.unwrap_or_else(|_| Err(damaged(format, "it is damaged")))
}

fn damaged(format: Format, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot read this {} file: {cause}", format.name()))
        .help("save or copy the file again")
}

fn decode_packets(bytes: Vec<u8>, format: Format) -> Result<Recording> {
    let explain = |fault| match fault {
        Fault::IoError(_) => damaged(format, "it is cut short"),
        Fault::Unsupported(what) if what.contains("codec") || what.contains("wave format") => {
            Error::new(format!("this {} file is in a codec that Clutch cannot read", format.name()))
                .help("save it as PCM WAV, FLAC, Ogg Vorbis or MP3")
        }
        Fault::Unsupported(_) => damaged(format, "it is cut short or damaged"),
        fault => damaged(format, fault),
    };
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let (hint, options, tags) = Default::default();
    let probe = symphonia::default::get_probe();
    let mut reader = probe.probe(&hint, source, options, tags).map_err(explain)?;
    let no_track = || explain(Fault::Unsupported("codec"));
    let track = reader.default_track(TrackType::Audio).ok_or_else(no_track)?.clone();
    let settings = track.codec_params.as_ref().and_then(|it| it.audio()).ok_or_else(no_track)?;
    let rate = check_rate(settings.sample_rate.unwrap_or(0))?;
    // The length of an MP3 with no header of its encoder's is a guess.
    let declared = track.num_frames.filter(|_| format != Format::Mp3 || track.delay.is_some());
    check_length(declared.unwrap_or(0))?;
    let codecs = symphonia::default::get_codecs();
    let decoder = codecs.make_audio_decoder(settings, &AudioDecoderOptions::default());
    let mut decoder = decoder.map_err(explain)?;

    let (mut recording, mut planes) = (Recording { rate, ..Default::default() }, Vec::new());
    while let Some(packet) = reader.next_packet().map_err(explain)? {
        if packet.track_id == track.id {
            decoder.decode(&packet).map_err(explain)?.copy_to_vecs_planar::<f32>(&mut planes);
            append(&mut recording, &planes).ok_or_else(|| damaged(format, "its channels vary"))?;
            check_length(recording.frames() as u64)?;
        }
    }
    // Formats of whole blocks count a last one that is not full.
    let slack = if format == Format::Flac { 0 } else { 8192.min(declared.unwrap_or(0) / 16) };
    match declared.filter(|&declared| recording.frames() as u64 + slack < declared) {
        Some(declared) => {
            let frames = recording.frames();
            Err(damaged(
                format,
                format!("it is cut short or damaged, with {frames} of {declared} samples"),
            ))
        }
        None => Ok(recording),
    }
}

/// Adds a packet's channels, unless they are not as many as before.
fn append(recording: &mut Recording, planes: &[Vec<f32>]) -> Option<()> {
    if recording.channels.is_empty() {
        recording.file_channels = planes.len();
        recording.channels = vec![Vec::new(); planes.len().min(2)];
    }
    (planes.len() == recording.file_channels).then_some(())?;
    for (side, samples) in recording.channels.iter_mut().enumerate() {
        let weights: Vec<f32> =
            (0..planes.len()).map(|at| weight(at, planes.len(), side)).collect();
        let scale = 32768.0 / weights.iter().sum::<f32>();
        let mut mixed = planes[side].clone();
        for (plane, weight) in planes.iter().zip(weights).skip(2) {
            mixed.iter_mut().zip(plane).for_each(|(sum, sample)| *sum += sample * weight);
        }
        samples.extend(mixed.iter().map(|sample| (sample * scale).round() as i16));
    }
    Some(())
}

/// How much of a channel goes to a side. They come as left, right, centre, bass, and then pairs.
fn weight(channel: usize, count: usize, side: usize) -> f32 {
    let (has_centre, has_bass) = (count != 4, count > 5);
    let paired = channel.wrapping_sub(usize::from(has_centre) + usize::from(has_bass));
    match channel {
        0 | 1 => f32::from(channel == side),
        2 if has_centre => std::f32::consts::FRAC_1_SQRT_2,
        3 if has_bass => 0.0,
        _ => f32::from(paired % 2 == side) * std::f32::consts::FRAC_1_SQRT_2,
    }
}

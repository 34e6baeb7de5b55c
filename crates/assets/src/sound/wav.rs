//! A WAV file's chunks. The decoder knows nothing of loops, and trusts sizes that many programs get
//! wrong, so it is given a file of just the format and the samples.

use clutch_core::sound::wav_header;

use super::bytes::Bytes;
use super::recording::{check_rate, Recording};
use crate::{Error, Result};

/// A program that writes to a pipe cannot go back to put in the size, so it leaves 0 or one like this.
const UNKNOWN_SIZE: usize = 0x7FFF_F000;

pub fn read(all: &[u8], decode: impl FnOnce(Vec<u8>) -> Result<Recording>) -> Result<Recording> {
    let bytes = Bytes { all, format: "WAV file" };
    if bytes.slice(8, 4)? != b"WAVE" {
        return Err(bytes.damaged("it does not start as one does", 0));
    }
    let (mut format, mut data, mut sampler, mut at) = (None, None, None, 12);
    while at + 8 <= all.len() {
        let (name, mut size) = (bytes.array::<4>(at)?, bytes.long(at + 4)?);
        match &name {
            b"fmt " if format.is_none() => format = Some((at + 8, bytes.slice(at + 8, size)?)),
            b"data" if data.is_none() => {
                if size >= UNKNOWN_SIZE || size == 0 && bytes.long(4)? + 8 != all.len() {
                    size = all.len() - at - 8;
                }
                data = Some(bytes.slice(at + 8, size)?);
            }
            b"smpl" if size >= 60 && bytes.long(at + 36)? > 0 => sampler = Some(at + 44),
            _ => {}
        }
        // A chunk of odd size should be padded with a zero, but not every program does that.
        at = (at + 8).saturating_add(size);
        at += usize::from(size % 2 == 1 && !starts_chunk(all, at));
    }
    let (Some((format_at, format)), Some(data)) = (format, data) else {
        return Err(bytes.damaged("it is cut short, or has no format or no samples", at));
    };
    check_rate(bytes.long(format_at + 4)? as u32)?;
    let frame_bytes = bytes.short(format_at + 12)?;
    if bytes.short(format_at + 2)? == 0 || frame_bytes == 0 {
        return Err(bytes.damaged("it has no channels", format_at + 2));
    }
    // The decoder multiplies these two in 16 bits.
    let (channels, bits) = (bytes.short(format_at + 2)?, bytes.short(format_at + 14)?);
    if channels > 32 || bits > 64 {
        let cause = format!("it claims {channels} channels of {bits} bits");
        return Err(bytes.damaged(&cause, format_at + 2));
    }
    let mut recording = decode(file(format, &data[..data.len() - data.len() % frame_bytes]))?;
    if let Some(at) = sampler {
        let (start, last, frames) = (bytes.long(at + 8)?, bytes.long(at + 12)?, recording.frames());
        // The end should be the last frame, but many programs write the one after.
        if start > last || last > frames || start >= frames {
            let cause =
                format!("its loop, samples {start} to {last}, is outside its {frames} samples");
            let help = "set the loop again, or give the entry a `loop`";
            recording.loop_fault = Some(Error::new(cause).at_offset(at + 8).help(help));
            return Ok(recording);
        }
        recording.repeats = (start < last).then_some(start..frames.min(last + 1));
        recording.is_ping_pong = bytes.long(at + 4)? == 1;
    }
    Ok(recording)
}

fn starts_chunk(all: &[u8], at: usize) -> bool {
    [b"fmt ", b"data", b"smpl", b"LIST"].iter().any(|name| all.get(at..at + 4) == Some(*name))
}

fn file(format: &[u8], data: &[u8]) -> Vec<u8> {
    let mut file = b"RIFF\0\0\0\0WAVE".to_vec();
    add_chunk(&mut file, b"fmt ", format);
    add_chunk(&mut file, b"data", data);
    file
}

fn add_chunk(file: &mut Vec<u8>, name: &[u8; 4], body: &[u8]) {
    file.extend(name.iter().copied().chain((body.len() as u32).to_le_bytes()));
    file.extend_from_slice(body);
    file.resize(file.len().next_multiple_of(2), 0);
    let size = file.len() as u32 - 8;
    file[4..8].copy_from_slice(&size.to_le_bytes());
}

/// A 16-bit file of `recording`, with its loop.
pub fn write(recording: &Recording) -> Vec<u8> {
    let rate = recording.rate;
    let frame = |at| recording.channels.iter().map(move |samples| samples[at]);
    let data: Vec<i16> = (0..recording.frames()).flat_map(frame).collect();
    let header = wav_header(rate, recording.channels.len() as u32, recording.frames());
    let mut file = [&header, bytemuck::cast_slice(&data)].concat();
    if let Some(repeats) = &recording.repeats {
        let (period, start, last) = (1_000_000_000 / rate, repeats.start, repeats.end - 1);
        let sampler = [0, 0, period, 60, 0, 0, 0, 1, 0, 0, 0, start as u32, last as u32, 0, 0];
        add_chunk(&mut file, b"smpl", bytemuck::cast_slice(&sampler));
    }
    file
}

//! A sound or a module. A recording that is too long for sound RAM is streamed from a disc.

use std::path::Path;

use clutch_assets::sound::{Audio, Recording, SoundFile};
use clutch_assets::Result;

use super::{counted, name_of, Prepared};
use crate::sound::BARS;

const PACKET_BYTES: usize = 16 * 1024;
const NAME: &str = "VIEW";

pub fn prepare(path: &Path) -> Result<Prepared> {
    let file = SoundFile::open(path)?;
    let (settings, outline) = (file.audition(), file.recording().map(outline));
    let compiled = file.compile(&settings)?;
    let mut prepared = Prepared {
        packet_bytes: PACKET_BYTES,
        sources: vec![path.into()],
        notes: clutch_assets::notes_on(path, &compiled.notes),
        ..Default::default()
    };
    let words: Vec<u32> = compiled.data.chunks(4).map(bytemuck::pod_read_unaligned).collect();
    let (_, asset) =
        compiled.audio.to_rust(NAME, compiled.data.len(), |part| prepared.data.words(&words[part]));
    let (bars, millis, about) = outline.unwrap_or_else(|| {
        let Audio::Module { voices, positions, .. } = compiled.audio else {
            unreachable!("it is no recording")
        };
        (vec![12; positions], (0, None), counted(voices, "voice"))
    });
    let (kind, kib) = (compiled.audio.kind(), compiled.data.len().div_ceil(1024));
    let (mut name, summary) = (name_of(path), format!("{kind}, {about}, {kib} KiB"));
    name.truncate(24);
    prepared.value = format!(
        "clutch_viewer::sound::Listening {{ asset: {asset}, name: {name:?}, summary: {summary:?}, bars: &{bars:?}, millis: {millis:?} }}"
    );
    prepared.disc_file = compiled.audio.disc_name(NAME).map(|name| (name, compiled.data));
    Ok(prepared)
}

/// Its bars, its times and its rate in words.
fn outline(recording: &Recording) -> (Vec<u8>, (u32, Option<u32>), String) {
    let end = recording.repeats.as_ref().map_or(recording.frames(), |repeats| repeats.end);
    let bar = |at: usize| {
        let samples =
            recording.channels.iter().flat_map(|it| &it[end * at / BARS..end * (at + 1) / BARS]);
        (samples.map(|sample| sample.unsigned_abs()).max().unwrap_or(0) / 512) as u8
    };
    let millis = |frames: usize| (frames as u64 * 1000 / u64::from(recording.rate)) as u32;
    let times = (millis(end), recording.repeats.as_ref().map(|repeats| millis(repeats.start)));
    ((0..BARS).map(bar).collect(), times, format!("{} Hz", recording.rate))
}

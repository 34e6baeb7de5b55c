//! Aseprite sprites: each frame as the editor shows it, with durations and tags.

mod brush;
mod cel;
mod document;
mod flatten;
mod mix;
mod pixels;
mod tilemap;

use aseprite_loader::binary::chunks::tags::{self, AnimationDirection};

use crate::source::{Image, Tag};
use crate::{limits, Error, Result};
use document::Document;

pub fn read(bytes: &[u8]) -> Result<Image> {
    let document = Document::parse(bytes)?;
    let tags = document.tags.iter().filter_map(|tag| play(tag, document.frames.len()));
    let mut steps = 0;
    let tags = tags.map(|tag| {
        steps += tag.frames.len();
        match steps > limits::FRAMES * 64 {
            true => Err(Error::new("its tags are too long when their repeats are written out")),
            false => Ok(tag),
        }
    });
    let tags = tags.collect::<Result<_>>()?;
    Ok(Image { tags, ..flatten::flatten(&document)? })
}

/// Writes out a tag's direction and repeats. One that lies past the last frame is dropped.
fn play(tag: &tags::Tag, frame_count: usize) -> Option<Tag> {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let end = frame_count.min(usize::from(*tag.frames.end()) + 1);
    let mut pass: Vec<usize> = (usize::from(*tag.frames.start())..end).collect();
    if matches!(tag.animation_direction, Reverse | PingPongReverse) {
        pass.reverse();
    }
    let bounces = matches!(tag.animation_direction, PingPong | PingPongReverse) && pass.len() > 1;
    let loops = tag.animation_repeat == 0;
    let passes = if loops { 1 + u16::from(bounces) } else { tag.animation_repeat };
    let mut frames = pass.clone();
    for _ in 1..usize::from(passes).min(limits::FRAMES * 128 / pass.len().max(1)) {
        if bounces {
            pass.reverse();
        }
        // A bounce shows the frame at which it turns only once.
        frames.extend(&pass[usize::from(bounces)..]);
    }
    if loops && bounces {
        frames.pop();
    }
    (!frames.is_empty()).then(|| Tag { name: tag.name.into(), frames, loops })
}

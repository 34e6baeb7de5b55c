//! Effects as they move.

use std::collections::HashMap;

use clutch_core::color::Color;
use clutch_core::time::Time;
use gif::{DisposalMethod, Encoder, Repeat};

use super::{enlarged, looks, Look};
use crate::source::Frame;
use crate::spec::Spec;
use crate::{Converted, Error, Result};

/// The shortest delay that viewers honour, and a PAL frame.
const STEP_MILLIS: u32 = 20;
const STILL_MILLIS: u32 = 1000;
const MOST_MILLIS: u32 = 120_000;

/// The number of a frame, and its colours.
type Shown = (usize, Vec<Color>);

/// A looping GIF of each row of `specs` in turn, for as long as its effect takes; with no specs, of
/// each palette. The art's own frames play too. `progress` is told how many pictures of how many
/// are written.
pub fn animation(
    art: &Converted,
    specs: &[Spec],
    scale: usize,
    mut progress: impl FnMut(usize, usize),
) -> Result<Vec<u8>> {
    let mut looks = looks(art, specs)?;
    if specs.iter().any(|spec| spec.period().is_some()) {
        looks.retain(|look| look.variant.is_some());
    }
    let frames = enlarged(&art.image, scale)?;
    let timing: Vec<_> = frames.iter().map(|(frame, _)| *frame).collect();
    let total: u64 = looks.iter().map(|look| u64::from(length(look, &timing))).sum();
    if total > MOST_MILLIS.into() {
        let cause = format!("the GIF would last {total} ms, past the limit of {MOST_MILLIS}");
        return Err(Error::new(cause).help("preview fewer or shorter effects"));
    }
    let steps: Vec<_> = looks.iter().flat_map(|look| sample(look, &timing)).collect();
    let pictures: Vec<_> = steps.chunk_by(Shown::eq).collect();
    let (width, height) = (timing[0].width as u16, timing[0].height as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, &[]).map_err(Error::new)?;
    encoder.set_repeat(Repeat::Infinite).map_err(Error::new)?;
    // A picture's indices are compressed once, and then shown under each palette.
    let mut compressed = HashMap::new();
    for (done, run) in pictures.iter().enumerate() {
        progress(done, pictures.len());
        let (number, colors) = &run[0];
        let holes: Vec<u8> = (0..=255)
            .zip(colors)
            .filter_map(|(index, &color)| (color == Color::TRANSPARENT).then_some(index))
            .collect();
        let picture = compressed
            .entry((*number, holes))
            .or_insert_with_key(|(_, holes)| compress(&frames[*number], holes));
        let rgb = colors.iter().map(|color| color.to_rgb()).flat_map(|rgb| [rgb.r, rgb.g, rgb.b]);
        picture.palette = Some(rgb.collect());
        picture.delay = (run.len() as u32 * STEP_MILLIS / 10) as u16;
        encoder.write_lzw_pre_encoded_frame(picture).map_err(Error::new)?;
    }
    encoder.into_inner().map_err(Error::new)
}

fn cycle(frames: &[Frame]) -> u32 {
    frames.iter().map(|frame| frame.millis).sum()
}

fn length(look: &Look, frames: &[Frame]) -> u32 {
    match (look.variant.and_then(|(spec, _)| spec.period()), frames.len()) {
        (Some(period), 1) => period.as_millis(),
        (None, 1) => STILL_MILLIS,
        (period, _) => cycle(frames).max(period.map_or(1, Time::as_millis)),
    }
}

fn sample(look: &Look, frames: &[Frame]) -> Vec<Shown> {
    let at = |millis: u32| {
        let mut left = millis.checked_rem(cycle(frames)).unwrap_or(0);
        let is_over =
            |frame: &&Frame| left.checked_sub(frame.millis).map(|rest| left = rest).is_some();
        let number = frames.iter().take_while(is_over).count() % frames.len();
        (number, look.colors(&frames[number], Time::millis(millis)))
    };
    let length = length(look, frames);
    let mut steps: Vec<_> = (0..length.max(1)).step_by(STEP_MILLIS as usize).map(at).collect();
    // An effect that does not come round again is shown finished.
    steps.extend(Some(at(length)).filter(|end| end.1 != steps[0].1));
    steps
}

/// A GIF has one transparent index, where a CLUT may have many `holes`.
fn compress((frame, indices): &(Frame, Vec<u8>), holes: &[u8]) -> gif::Frame<'static> {
    let mut shown: [u8; 256] = std::array::from_fn(|index| index as u8);
    holes.iter().for_each(|&hole| shown[usize::from(hole)] = holes[0]);
    let mut picture = gif::Frame {
        width: frame.width as u16,
        height: frame.height as u16,
        dispose: DisposalMethod::Background,
        transparent: holes.first().copied(),
        buffer: indices.iter().map(|&index| shown[usize::from(index)]).collect(),
        ..gif::Frame::default()
    };
    picture.make_lzw_pre_encoded();
    picture
}

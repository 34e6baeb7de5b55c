//! GIF files, with each frame laid over what the last one left.

use std::collections::BTreeSet;

use gif::{DecodeOptions, DisposalMethod};

use crate::color::{from_triples, Rgba, CLEAR};
use crate::source::{Frame, Image, Pixels};
use crate::{limits, Error, Result};

/// A canvas holds positions in a list of every frame's colours, or this where nothing is drawn.
const NOTHING: u32 = u32::MAX;

pub fn read(bytes: &[u8]) -> Result<Image> {
    let mut options = DecodeOptions::new();
    options.allow_unknown_blocks(true);
    let mut decoder = options.read_info(bytes).map_err(|cause| Error::damaged("GIF", cause, 0))?;
    let (mut width, mut height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    let (mut canvas, mut shown, mut frames) = (Vec::new(), Vec::new(), Vec::new());
    let (mut colors, mut clear_indices, mut decoded) = (Vec::new(), Vec::new(), 0);
    let mut tables: Vec<(Vec<u8>, usize)> = Vec::new();
    let fault = loop {
        let frame = match decoder.next_frame_info() {
            Ok(Some(frame)) => frame.clone(),
            Ok(None) => break None,
            // Some writers leave out the trailer.
            Err(_) if !frames.is_empty() && bytes.ends_with(&[0]) => break None,
            Err(cause) => break Some(cause),
        };
        let [left, top, across, down] =
            [frame.left, frame.top, frame.width, frame.height].map(usize::from);
        if frames.is_empty() {
            (width, height) = (width.max(left + across), height.max(top + down));
        }
        limits::check_size(width, height, frames.len() + 1)?;
        decoded += across * down;
        if decoded > limits::PIXELS {
            return Err(Error::new(format!("its frames pass {} pixels", limits::PIXELS)));
        }
        let mut indices = vec![0; across * down];
        let table = decoder.palette().unwrap_or_default().to_vec();
        if let Err(cause) = decoder.read_into_buffer(&mut indices) {
            break Some(cause);
        }
        let entries = table.len() / 3;
        let known = tables.iter().find(|(known, _)| *known == table).map(|(_, start)| *start);
        let start = known.unwrap_or(colors.len());
        if known.is_none() {
            colors.extend(from_triples(&table));
            tables.push((table, start));
        }
        canvas.resize(width * height, NOTHING);
        let mut after = (frame.dispose == DisposalMethod::Previous).then(|| canvas.clone());
        let covered = (top..top + down).flat_map(|y| (left..left + across).map(move |x| (x, y)));
        let covered = covered.zip(indices).filter(|&((x, y), _)| x < width && y < height);
        for ((x, y), index) in covered.clone().filter(|(_, i)| Some(*i) != frame.transparent) {
            if usize::from(index) >= entries {
                let cause = format!("pixel ({x}, {y}) has index {index}, past the palette's end");
                return Err(Error::new(cause).help("save the file again"));
            }
            canvas[y * width + x] = (start + usize::from(index)) as u32;
        }
        shown.extend_from_slice(&canvas);
        if frame.dispose == DisposalMethod::Background {
            covered.for_each(|((x, y), _)| canvas[y * width + x] = NOTHING);
        }
        canvas = after.take().unwrap_or(canvas);
        clear_indices.extend(frame.transparent.map(usize::from));
        // Browsers show the shortest delays for a tenth of a second, and artists expect it.
        let millis = if frame.delay < 2 { 100 } else { u32::from(frame.delay) * 10 };
        frames.push(Frame { width, height, millis });
    };
    if let Some(cause) = fault {
        let unread = decoder.into_inner();
        let offset = bytes.len() - unread.get_ref().len() - unread.buffer().len();
        return Err(Error::damaged("GIF", cause, offset));
    }
    limits::check_size(width, height, frames.len())?;
    let indexed = (tables.len() == 1).then(|| index(&shown, colors.clone(), &clear_indices));
    let image = match indexed.flatten() {
        Some((indices, palette)) => {
            Image { palettes: vec![palette], ..Image::new(0, 0, Pixels::Indexed(indices)) }
        }
        None => {
            let pixels = shown.iter().map(|&at| *colors.get(at as usize).unwrap_or(&CLEAR));
            Image::new(0, 0, Pixels::Rgba(pixels.collect()))
        }
    };
    Ok(Image { frames, ..image })
}

/// Indices and a palette, if an entry can be found for the pixels where nothing is drawn.
fn index(shown: &[u32], mut palette: Vec<Rgba>, clear: &[usize]) -> Option<(Vec<u8>, Vec<Rgba>)> {
    let used: BTreeSet<u32> = shown.chunk_by(u32::eq).map(|run| run[0]).collect();
    let unused = |index: &usize| !used.contains(&(*index as u32));
    let mut hole = clear.iter().copied().find(unused);
    if hole.is_none() && used.contains(&NOTHING) {
        hole = Some((palette.len()..256).chain((0..palette.len()).rev()).find(unused)?);
    }
    if let Some(hole) = hole.filter(|&hole| hole < palette.len() || used.contains(&NOTHING)) {
        palette.resize(palette.len().max(hole + 1), CLEAR);
        palette[hole][3] = 0;
    }
    let hole = hole.unwrap_or(0) as u8;
    Some((shown.iter().map(|&at| if at == NOTHING { hole } else { at as u8 }).collect(), palette))
}

//! Every look of an image, side by side.

use clutch_core::time::Time;

use super::canvas::{drawn, Canvas, LETTER};
use super::{enlarged, looks};
use crate::spec::Spec;
use crate::{Converted, Result};

const GAP: usize = 8;
const COLUMNS: usize = 6;
const LONGEST_LABEL: usize = 24;

/// A PNG of the first frame under each palette and each row of `specs`, labelled with its row.
/// Each texel is `scale` pixels wide.
pub fn contact_sheet(art: &Converted, specs: &[Spec], scale: usize) -> Result<Vec<u8>> {
    let looks = looks(art, specs)?;
    let still = art.image.clone().into_frame(0).unwrap_or_else(|_| art.image.clone());
    let (frame, indices) = enlarged(&still, scale)?.swap_remove(0);
    let letters = looks.iter().map(|look| look.label.len()).max().unwrap_or(0).min(LONGEST_LABEL);
    let width = frame.width.max(letters * LETTER.0);
    let step = (width + GAP, frame.height + GAP / 2 + LETTER.1 + GAP);
    let columns = looks.len().min(COLUMNS.max(looks.len().isqrt()));
    let size = (GAP + columns * step.0, GAP + looks.len().div_ceil(columns) * step.1);
    let mut canvas = Canvas::new(size)?;
    for (number, look) in looks.iter().enumerate() {
        let (left, top) = (GAP + number % columns * step.0, GAP + number / columns * step.1);
        let colors: Vec<_> = look.colors(&frame, Time::ZERO).into_iter().map(drawn).collect();
        let texel = |(x, y): (usize, usize)| colors[usize::from(indices[y * frame.width + x])];
        canvas.paint((left, top), (frame.width, frame.height), texel);
        canvas.label((left, top + frame.height + GAP / 2), width, &look.label);
    }
    canvas.into_png("Clutch preview")
}

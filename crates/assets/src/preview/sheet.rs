//! Every look of an image, side by side.

use clutch_core::color::Color;
use clutch_core::time::Time;

use super::canvas::{drawn, Canvas, Pair, LETTER};
use super::{enlarged, looks};
use crate::spec::Spec;
use crate::{CellArt, Converted, Result, Rgba};

const GAP: usize = 8;
const COLUMNS: usize = 6;
const LONGEST_LABEL: usize = 24;

/// A PNG of the first frame under each palette and each row of `specs`, labelled with its row.
/// Each texel is `scale` pixels wide.
pub fn contact_sheet(art: &Converted, specs: &[Spec], scale: usize) -> Result<Vec<u8>> {
    let looks = looks(art, specs)?;
    let still = art.image.clone().into_frame(0).unwrap_or_else(|_| art.image.clone());
    let (frame, indices) = enlarged(&still, scale)?.swap_remove(0);
    let labels: Vec<_> = looks.iter().map(|look| &*look.label).collect();
    lay_out(&labels, (frame.width, frame.height), |number| {
        let colors: Vec<_> =
            looks[number].colors(&frame, Time::ZERO).into_iter().map(drawn).collect();
        let indices = &indices;
        Ok(move |(x, y): Pair| colors[usize::from(indices[y * frame.width + x])])
    })
}

/// As [`contact_sheet`], for a picture with many CLUTs.
pub fn cell_sheet(picture: &CellArt, specs: &[Spec], scale: usize) -> Result<Vec<u8>> {
    let rows = specs.iter().flat_map(|spec| (0..spec.rows()).map(|row| spec.label(row)));
    let rows: Vec<_> = rows.zip(1..).map(|(label, row)| format!("{row} {label}")).collect();
    let labels: Vec<_> = ["original"].into_iter().chain(rows.iter().map(String::as_str)).collect();
    let (width, height) = (picture.art.image.width(), picture.art.image.height());
    lay_out(&labels, (width * scale, height * scale), |row| {
        let pixels = picture.shown(specs, row)?;
        Ok(move |(x, y): Pair| {
            drawn(Color::from_rgba(pixels[y / scale * width + x / scale], false))
        })
    })
}

/// Sets a picture of `size` above each label. `picture` gives the pixels of each, by its number.
fn lay_out<P: Fn(Pair) -> Option<Rgba>>(
    labels: &[&str],
    size: Pair,
    picture: impl Fn(usize) -> Result<P>,
) -> Result<Vec<u8>> {
    let letters = labels.iter().map(|label| label.len()).max().unwrap_or(0).min(LONGEST_LABEL);
    let width = size.0.max(letters * LETTER.0);
    let step = (width + GAP, size.1 + GAP / 2 + LETTER.1 + GAP);
    let columns = labels.len().min(COLUMNS.max(labels.len().isqrt()));
    let mut canvas =
        Canvas::new((GAP + columns * step.0, GAP + labels.len().div_ceil(columns) * step.1))?;
    for (number, label) in labels.iter().enumerate() {
        let (left, top) = (GAP + number % columns * step.0, GAP + number / columns * step.1);
        canvas.paint((left, top), size, picture(number)?);
        canvas.label((left, top + size.1 + GAP / 2), width, label);
    }
    canvas.into_png("Clutch preview")
}

//! A picture whose cells are letters.

use std::collections::HashMap;

use super::face::{ink, visible, Bitmap, Face};
use super::settings::Settings;
use crate::color::Rgba;
use crate::{Error, Grid, Image, Pixels, Result};

pub fn read(settings: &Settings) -> Result<Face> {
    let mut image = Image::open(&settings.file)?.into_frame(0)?;
    if let Some(key) = settings.color_key {
        image = image.with_color_key(key)?;
    }
    let rows: Option<Vec<Vec<char>>> = (settings.characters.as_deref()).map(|all| {
        all.trim_matches(['\r', '\n']).lines().map(|row| row.chars().collect()).collect()
    });
    let grid = settings.grid.map_or_else(|| implied_grid(&image, rows.as_deref()), Ok)?;
    let columns = grid.columns(image.width()).unwrap_or(1);
    let (format, notes) = (image.format.name(), std::mem::take(&mut image.notes));
    let pixels = Pixels::Rgba(without_background(&image));
    let cells = Image::new(image.width(), image.height(), pixels).into_grid(grid)?;
    let letters = cell_letters(rows, columns, cells.frames.len())?;

    let [width, height] = grid.cell.map(|side| side as i32);
    let mut face = Face { format, notes, line_height: height, ..Face::default() };
    for (cell, letter) in cells.rgba().chunks(grid.cell[0] * grid.cell[1]).zip(letters) {
        let mut glyph =
            Bitmap::from_fn((0, 0), (width, height), width, |x, y| cell[(y * width + x) as usize]);
        if settings.is_proportional {
            (glyph.left, glyph.advance) = (0, glyph.width + 1);
        }
        // A blank cell is a character that the artist left out.
        if glyph.width > 0 && !letter.is_whitespace() {
            face.glyphs.entry(letter).or_insert(glyph);
        }
    }
    let advance = if settings.is_proportional { (width + 1) / 2 } else { width };
    face.glyphs.insert(' ', Bitmap { advance, ..Bitmap::default() });
    face.available = face.glyphs.len();
    Ok(face)
}

/// The grid of a sheet that has exactly these rows of characters.
fn implied_grid(image: &Image, rows: Option<&[Vec<char>]>) -> Result<Grid> {
    let rows = rows.unwrap_or_default();
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let (width, height) = (image.width(), image.height());
    if columns == 0 || width % columns != 0 || height % rows.len() != 0 {
        let help = "give its `grid`, or its `characters` with a line for each row";
        return Err(Error::new("the size of this sheet's cells is not known").help(help));
    }
    Ok(Grid { cell: [width / columns, height / rows.len()], ..Grid::default() })
}

/// The character of each cell. One line of them runs on from row to row.
fn cell_letters(rows: Option<Vec<Vec<char>>>, columns: usize, cells: usize) -> Result<Vec<char>> {
    // A sheet of 128 or 256 cells starts with the control characters.
    let first = if matches!(cells, 128 | 256) { '\0' } else { ' ' };
    let Some(rows) = rows else { return Ok((first..=char::MAX).take(cells).collect()) };
    let mut letters = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        if rows.len() > 1 && row.len() > columns {
            let cause = format!(
                "line {} of `characters` has {}, and a row has {columns} cells",
                number + 1,
                row.len()
            );
            return Err(Error::new(cause).help("correct it, or the `grid`"));
        }
        letters.resize(number * columns, ' ');
        letters.extend(row);
    }
    if letters.len() > cells {
        let cause =
            format!("`characters` needs {} cells, and the sheet has {cells}", letters.len());
        return Err(Error::new(cause).help("correct it, or the `grid`"));
    }
    Ok(letters)
}

/// The pixels of letters. If nothing is transparent, the commonest colour is the paper, and greys on
/// black or white say how much of a pixel is ink.
pub fn without_background(image: &Image) -> Vec<Rgba> {
    let pixels = image.rgba();
    if pixels.iter().any(|pixel| pixel[3] < 255) {
        return pixels.iter().copied().map(visible).collect();
    }
    let mut counts = HashMap::<Rgba, usize>::new();
    pixels.iter().for_each(|&pixel| *counts.entry(pixel).or_default() += 1);
    let paper =
        counts.iter().max_by_key(|&(&color, &count)| (count, color)).map(|(&color, _)| color);
    let is_grey = counts.len() > 2 && counts.keys().all(|&[r, g, b, _]| r == g && g == b);
    let convert = |&pixel: &Rgba| match paper {
        Some([0, ..]) if is_grey => ink(pixel[0]),
        Some([255, ..]) if is_grey => visible([0, 0, 0, 255 - pixel[0]]),
        _ if paper == Some(pixel) => Rgba::default(),
        _ => pixel,
    };
    pixels.iter().map(convert).collect()
}

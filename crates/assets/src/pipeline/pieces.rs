//! Cuts converted art into textures, and stores them with its palettes.

use std::collections::HashMap;

use clutch_core::art::{Picture, PAGE_TEXELS};
use clutch_core::time::Time;

use super::unit::{Extra, Piece, Shape, Unit, Variants};
use crate::convert::check_rows;
use crate::manifest::Entry;
use crate::spec::Spec;
use crate::{Converted, Error, Result};

const PAGE: usize = PAGE_TEXELS as usize;

/// Fills in the unit's textures and palettes, and returns the texture of each frame.
pub fn add_art(unit: &mut Unit, art: &Converted, entry: &Entry, sheet: bool) -> Result<Vec<usize>> {
    unit.bits = art.mode.bits().into();
    if unit.bits < 16 {
        add_palettes(unit, art, entry)?;
    }
    let (packer, frames) = (art.packer(), &art.image.frames);
    let (width, height) = (art.image.width(), art.image.height());
    let mut textures = Vec::new();
    if frames.len() == 1 && !sheet && (width > PAGE || height > PAGE) {
        unit.shape = Shape::Picture(width as u16, height as u16);
        for (x, y) in Picture::corners(width as u16, height as u16) {
            let (x, y) = (usize::from(x), usize::from(y));
            let size = (PAGE.min(width - x), PAGE.min(height - y));
            add_piece(unit, size, &packer.cells(y * width + x, width, size));
        }
        return Ok(textures);
    }
    unit.shape = match frames.len() {
        0 => Shape::Palettes,
        1 if !sheet => Shape::Art,
        _ => Shape::Sheet,
    };
    let mut known = HashMap::new();
    for (frame, range) in art.image.frame_ranges() {
        let size = (frame.width, frame.height);
        if frame.width > PAGE || frame.height > PAGE {
            let cause = format!("{}x{} is too large for a sheet's texture", size.0, size.1);
            return Err(Error::new(cause).help("keep it within 256x256, or list one `frame` alone"));
        }
        let (cells, next) = (packer.cells(range.start, frame.width, size), unit.pieces.len());
        // Clips find an animation's frames, so equal ones can share; others are found by number.
        let is_timed = frame.millis > 0;
        let texture =
            if is_timed { *known.entry((size, cells.clone())).or_insert(next) } else { next };
        if texture == next {
            add_piece(unit, size, &cells);
        }
        textures.push(texture);
    }
    Ok(textures)
}

fn add_piece(unit: &mut Unit, (width, height): (usize, usize), cells: &[u16]) {
    let cells = unit.store(cells);
    unit.pieces.push(Piece { width: width as u16, height: height as u16, cells, home: None });
}

fn add_palettes(unit: &mut Unit, art: &Converted, entry: &Entry) -> Result<()> {
    art.check_variants(&entry.variants)?;
    let palettes = art.palettes();
    check_rows(palettes.len(), entry.spare_rows.into())?;
    let beneath = art.variants(&entry.variants, Time::ZERO);
    unit.spare_rows = entry.spare_rows;
    unit.store_palettes(&palettes, &beneath);
    unit.variants = match &entry.variants[..] {
        [] => Variants::None,
        _ if entry.bake => {
            Variants::Baked(unit.store(bytemuck::cast_slice(&beneath.concat().concat())))
        }
        specs => Variants::Effects(specs.iter().flat_map(Spec::to_rust).collect()),
    };
    let mut row = 1;
    for spec in &entry.variants {
        let suffix = spec.to_string().replace(":-", " minus ");
        let doc = "The first row of one of its variants, counted from the original.".into();
        unit.extras.push(Extra { suffix, doc, type_name: "u16".into(), value: row.to_string() });
        row += spec.rows();
    }
    Ok(())
}

//! Cuts converted art into textures, and stores them with its palettes.

use std::collections::HashMap;

use clutch_core::art::{Picture, PAGE_TEXELS};
use clutch_core::time::Time;

use super::art::{Art, Shape, Variants};
use super::data::Data;
use super::unit::{Extra, Kind, Unit};
use crate::convert::check_rows;
use crate::manifest::Entry;
use crate::spec::Spec;
use crate::{CellArt, Converted, Error, Result};

const PAGE: usize = PAGE_TEXELS as usize;

/// Makes `unit` hold the textures and palettes of `art`, and returns the texture of each frame.
pub fn add_art(unit: &mut Unit, art: &Converted, entry: &Entry, sheet: bool) -> Result<Vec<usize>> {
    let mut own = Art { bits: art.mode.bits().into(), ..Art::default() };
    if own.bits < 16 {
        art.check_variants(&entry.variants)?;
        check_rows(art.image.palettes.len(), entry.spare_rows.into())?;
        add_palettes(unit, &mut own, art, entry);
    }
    let textures = add_pieces(&mut own, &mut unit.data, art, sheet)?;
    unit.kind = Kind::Art(own);
    Ok(textures)
}

/// Makes `unit` hold a picture with many CLUTs.
pub fn add_cell_art(unit: &mut Unit, picture: CellArt, entry: &Entry) -> Result<()> {
    picture.art.check_effects(&entry.variants)?;
    picture.check_rows(entry.spare_rows)?;
    let mut own = Art { bits: 4, cells: Some((picture.side, picture.choices)), ..Art::default() };
    add_palettes(unit, &mut own, &picture.art, entry);
    add_pieces(&mut own, &mut unit.data, &picture.art, false)?;
    unit.kind = Kind::Art(own);
    Ok(())
}

fn add_pieces(own: &mut Art, data: &mut Data, art: &Converted, sheet: bool) -> Result<Vec<usize>> {
    let (packer, frames) = (art.packer(), &art.image.frames);
    let (width, height) = (art.image.width(), art.image.height());
    let mut textures = Vec::new();
    if frames.len() == 1 && !sheet && (width > PAGE || height > PAGE || own.cells.is_some()) {
        own.shape = Shape::Picture(width as u16, height as u16);
        for (x, y) in Picture::corners(width as u16, height as u16) {
            let (x, y) = (usize::from(x), usize::from(y));
            let size = (PAGE.min(width - x), PAGE.min(height - y));
            own.add_piece(
                data,
                (size.0 as u16, size.1 as u16),
                &packer.cells(y * width + x, width, size),
            );
        }
        return Ok(textures);
    }
    own.shape = match frames.len() {
        0 => Shape::Palettes,
        1 if !sheet => Shape::Single,
        _ => Shape::Sheet,
    };
    let mut known = HashMap::new();
    for (frame, range) in art.image.frame_ranges() {
        let size = (frame.width, frame.height);
        if frame.width > PAGE || frame.height > PAGE {
            let cause = format!("{}x{} is too large for a sheet's texture", size.0, size.1);
            return Err(Error::new(cause).help("keep it within 256x256, or list one `frame` alone"));
        }
        let (cells, next) = (packer.cells(range.start, frame.width, size), own.pieces.len());
        // Clips find an animation's frames, so equal ones can share; others are found by number.
        let is_timed = frame.millis > 0;
        let texture =
            if is_timed { *known.entry((size, cells.clone())).or_insert(next) } else { next };
        if texture == next {
            own.add_piece(data, (size.0 as u16, size.1 as u16), &cells);
        }
        textures.push(texture);
    }
    Ok(textures)
}

fn add_palettes(unit: &mut Unit, own: &mut Art, art: &Converted, entry: &Entry) {
    let palettes = art.palettes();
    let beneath = art.variants(&entry.variants, Time::ZERO);
    own.spare_rows = entry.spare_rows;
    own.add_palettes(&mut unit.data, &palettes, &beneath);
    own.variants = match &entry.variants[..] {
        [] => Variants::None,
        _ if entry.bake => {
            Variants::Baked(unit.data.store(bytemuck::cast_slice(&beneath.concat().concat())))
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
}

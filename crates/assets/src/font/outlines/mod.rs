//! TrueType and OpenType fonts, drawn at a size.

mod pairs;
mod path;
mod pixel_grid;

use std::collections::BTreeSet;

use skrifa::outline::{DrawSettings, Engine, HintingInstance, HintingOptions, Target};
use skrifa::prelude::{FontRef, LocationRef, MetadataProvider, Size};
use skrifa::string::StringId;
use skrifa::GlyphId;

use super::face::{ink, Face};
use super::settings::Settings;
use crate::{Error, Result};
use path::Path;

/// The size of a font that is not made of pixels, unless another is asked for.
const USUAL_SIZE: f32 = 12.0;

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot read this font: {cause}")).help("save or copy the file again")
}

pub fn read(bytes: &[u8], settings: &Settings, wanted: &BTreeSet<char>) -> Result<Face> {
    let font = FontRef::from_index(bytes, 0).map_err(damaged)?;
    let records = font.table_directory.table_records().iter();
    if records
        .map(|it| u64::from(it.offset()) + u64::from(it.length()))
        .any(|end| end > bytes.len() as u64)
    {
        return Err(damaged("it is cut short"));
    }
    let (outlines, charmap) = (font.outline_glyphs(), font.charmap());
    let units = f32::from(font.metrics(Size::unscaled(), LocationRef::default()).units_per_em);
    if outlines.format().is_none() || units == 0.0 {
        let help = "use its TrueType form, or export it as a BMFont or a sheet";
        return Err(Error::new("this font has no outlines").help(help));
    }
    let exact_size = pixel_grid::exact_size(&font, units);
    let mut face = Face {
        format: if bytes.starts_with(b"OTTO") { "OpenType" } else { "TrueType" },
        name: font
            .localized_strings(StringId::FAMILY_NAME)
            .english_or_first()
            .map_or(String::new(), |it| it.to_string()),
        available: charmap.mappings().count(),
        exact_size,
        ..Face::default()
    };
    let mut size = settings.size.or(exact_size).unwrap_or(USUAL_SIZE);
    let multiple =
        exact_size.map(|exact| (size / exact).round() * exact).filter(|it| (it - size).abs() < 0.5);
    size = multiple.unwrap_or(size);
    if let (Some(exact), None) = (exact_size, multiple) {
        face.notes.push(format!(
            "this pixel font is uneven at size {size}, and exact at multiples of {exact}"
        ));
    }
    (face.size, face.is_tight) = (Some(size), multiple.is_none());

    let (scaled, place) = (Size::new(size), LocationRef::default());
    let metrics = font.metrics(scaled, place);
    // A fraction that is only an error of rounding adds no line of pixels.
    let whole = |pixels: f32| (pixels - 0.25).ceil() as i32;
    let baseline = whole(metrics.ascent);
    face.line_height = baseline + whole(metrics.descent.abs()) + metrics.leading.round() as i32;
    // The strongest hints put stems on whole pixels, which the console's one level of blending needs.
    let options = HintingOptions { engine: Engine::AutoFallback, target: Target::Mono };
    let hints = face
        .is_tight
        .then(|| HintingInstance::new(&outlines, scaled, place, options).ok())
        .flatten();
    let advances = font.glyph_metrics(scaled, place);
    let ids: Vec<(char, GlyphId)> =
        wanted.iter().filter_map(|&it| Some((it, charmap.map(it)?))).collect();
    for &(letter, id) in ids.iter().filter(|(_, id)| *id != GlyphId::NOTDEF) {
        let outline =
            outlines.get(id).ok_or_else(|| damaged(format!("{letter:?} has no glyph")))?;
        let how = hints.as_ref().map_or(DrawSettings::unhinted(scaled, place), DrawSettings::from);
        let mut path = Path::default();
        let adjusted = outline
            .draw(how, &mut path)
            .map_err(|cause| damaged(format!("{letter:?}: {cause}")))?;
        let advance = adjusted.advance_width.or(advances.advance_width(id)).unwrap_or(0.0);
        if !face.is_tight {
            path.snap();
        }
        let is_sharp = settings.is_sharp || !face.is_tight;
        let pixel =
            |coverage: f32| ink((if is_sharp { coverage.round() } else { coverage } * 255.0) as u8);
        let glyph = path.fill(baseline, advance.round() as i32, pixel);
        let too_large = || Error::new(format!("{letter:?} is over 256 pixels at size {size}"));
        face.glyphs.insert(letter, glyph.ok_or_else(too_large)?);
    }
    if !settings.ignores_kerning {
        face.kerning = pairs::kerning(&font, &ids, size / units);
    }
    Ok(face)
}

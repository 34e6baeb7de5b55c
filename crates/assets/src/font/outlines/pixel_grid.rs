//! Telling a pixel font from its outlines, which are squares on a grid.

use skrifa::prelude::{FontRef, LocationRef, MetadataProvider, Size};

use super::path::Path;

/// How far off the grid a corner may be, in pixels. Fonts round theirs to whole units.
const TOLERANCE: f32 = 0.1;
const SAMPLES: usize = 64;

/// The least size at which the font's corners fall on whole pixels, if it is a pixel font.
pub fn exact_size(font: &FontRef, units_per_em: f32) -> Option<f32> {
    let (outlines, charmap) = (font.outline_glyphs(), font.charmap());
    let letters = charmap
        .mappings()
        .filter(|&(code, _)| char::from_u32(code).is_some_and(char::is_alphanumeric));
    let draw = |(_, id)| {
        let mut path = Path::default();
        outlines.get(id)?.draw((Size::unscaled(), LocationRef::default()), &mut path).ok()?;
        (!path.segments.is_empty()).then_some(path)
    };
    let paths: Vec<Path> = letters.take(SAMPLES).filter_map(draw).collect();
    let sides = paths
        .iter()
        .flat_map(|path| &path.segments)
        .map(|line| (line[0].x - line[1].x).abs().max((line[0].y - line[1].y).abs()));
    // Most have a whole number of pixels to the em, and in the others the shortest side is a pixel.
    let shortest = sides.filter(|&side| side > 0.0).reduce(f32::min)?;
    let sizes = (4..=48).map(|size| size as f32).chain([units_per_em / shortest]);
    let fits = |size: &f32| {
        let on_grid = paths.iter().filter(|path| is_on_grid(path, size / units_per_em)).count();
        (4.0..=48.0).contains(size) && 10 * on_grid >= 9 * paths.len()
    };
    sizes.filter(fits).reduce(|least, size| if size < least - 0.5 { size } else { least })
}

fn is_on_grid(path: &Path, scale: f32) -> bool {
    let first = path.segments[0][0];
    let is_whole = |units: f32| (units * scale - (units * scale).round()).abs() <= TOLERANCE;
    path.segments.iter().all(|segment| match segment[..] {
        [from, to] => {
            let is_upright =
                ((from.x - to.x) * scale).abs().min(((from.y - to.y) * scale).abs()) <= TOLERANCE;
            is_upright && is_whole(to.x - first.x) && is_whole(to.y - first.y)
        }
        _ => false,
    })
}

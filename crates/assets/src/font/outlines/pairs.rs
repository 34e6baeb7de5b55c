//! The kerning of a font: the pair adjustments of its `GPOS` table, or else its older `kern` table.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use skrifa::raw::tables::gpos::{PairPos, PositionSubtables};
use skrifa::raw::tables::kern::SubtableKind;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, Tag};

/// Ideographs are never kerned, and leaving them out bounds the pairs that are tried.
const FIRST_IDEOGRAPH: char = '\u{3400}';
const MOST_KERNED: usize = 1024;

/// The pixels to add between characters, where a unit is `scale` pixels.
pub fn kerning(
    font: &FontRef,
    glyphs: &[(char, GlyphId)],
    scale: f32,
) -> BTreeMap<(char, char), i32> {
    let kerned = glyphs.iter().filter(|(letter, _)| *letter < FIRST_IDEOGRAPH).take(MOST_KERNED);
    let (letters, ids): (Vec<char>, Vec<GlyphId>) = kerned.copied().unzip();
    let (lookups, mut pairs) = (lookups(font).unwrap_or_default(), BTreeMap::new());
    for (&first, &id) in letters.iter().zip(&ids) {
        let mut units = vec![0; ids.len()];
        for lookup in &lookups {
            // Within a lookup, the first subtable that has a pair decides it.
            let mut row = vec![None; ids.len()];
            for subtable in lookup {
                fill_row(subtable, id, &ids, &mut row);
            }
            units.iter_mut().zip(row).for_each(|(sum, own)| *sum += own.unwrap_or(0));
        }
        if lookups.is_empty() {
            add_old_row(font, id, &ids, &mut units);
        }
        let pixels = units.into_iter().map(|units| (units as f32 * scale).round() as i32);
        let row = letters.iter().zip(pixels).filter(|&(_, pixels)| pixels != 0);
        pairs.extend(row.map(|(&second, pixels)| ((first, second), pixels)));
    }
    pairs
}

/// The subtables of each lookup of the `kern` feature.
fn lookups<'a>(font: &FontRef<'a>) -> Option<Vec<Vec<PairPos<'a>>>> {
    let gpos = font.gpos().ok()?;
    let (features, all) = (gpos.feature_list().ok()?, gpos.lookup_list().ok()?.lookups());
    let records =
        features.feature_records().iter().filter(|it| it.feature_tag() == Tag::new(b"kern"));
    let kerning = records.filter_map(|record| record.feature(features.offset_data()).ok());
    let numbers: BTreeSet<_> =
        kerning.flat_map(|it| it.lookup_list_indices()).map(|it| it.get()).collect();
    let subtables = |number: u16| match all.get(number.into()).ok()?.subtables().ok()? {
        PositionSubtables::Pair(subtables) => Some(subtables.iter().flatten().collect()),
        _ => None,
    };
    Some(numbers.into_iter().filter_map(subtables).collect())
}

/// Decides each pair of `first` that `subtable` has and `row` lacks.
fn fill_row(
    subtable: &PairPos,
    first: GlyphId,
    seconds: &[GlyphId],
    row: &mut [Option<i32>],
) -> Option<()> {
    let undecided = seconds.iter().zip(row).filter(|(_, units)| units.is_none());
    match subtable {
        PairPos::Format1(table) => {
            let set = table.pair_sets().get(table.coverage().ok()?.get(first)?.into()).ok()?;
            let records = set.pair_value_records();
            let pairs = records.iter().flatten().map(|it| {
                (
                    GlyphId::from(it.second_glyph()),
                    it.value_record1().x_advance().unwrap_or(0).into(),
                )
            });
            let pairs: HashMap<GlyphId, i32> = pairs.collect();
            undecided.for_each(|(second, units)| *units = pairs.get(second).copied());
        }
        PairPos::Format2(table) => {
            table.coverage().ok()?.get(first)?;
            let class = table.class_def1().ok()?.get(first);
            let (own, classes) =
                (table.class1_records().get(class.into()).ok()?, table.class_def2().ok()?);
            let records = own.class2_records().iter();
            let values: Vec<_> = records.map(|it| it.ok()?.value_record1().x_advance()).collect();
            for (&second, units) in undecided {
                *units =
                    values.get(usize::from(classes.get(second))).map(|it| it.unwrap_or(0).into());
            }
        }
    }
    Some(())
}

fn add_old_row(font: &FontRef, first: GlyphId, seconds: &[GlyphId], row: &mut [i32]) {
    let subtables = font.kern().into_iter().flat_map(|table| table.subtables()).flatten();
    for subtable in subtables.filter(|it| it.is_horizontal() && !it.is_cross_stream()) {
        let Ok(kind) = subtable.kind() else { continue };
        for (&second, units) in seconds.iter().zip(row.iter_mut()) {
            let own = match &kind {
                SubtableKind::Format0(table) => table.kerning(first, second),
                SubtableKind::Format2(table) => table.kerning(first, second),
                SubtableKind::Format3(table) => table.kerning(first, second),
                SubtableKind::Format1(_) => None,
            };
            *units = units.saturating_add(own.unwrap_or(0));
        }
    }
}

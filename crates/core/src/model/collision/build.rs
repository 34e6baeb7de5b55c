//! Files triangles in a grid.

use super::grid::{Area, Cell, Entry, Header, HEADER_WORDS, PART_BITS, TRIANGLE_WORDS};
use super::triangle::Triangle;
use crate::model::ModelError;

/// Cells are as small as they can be while a triangle lies in no more than this many on average.
const CELLS_PER_TRIANGLE: usize = 3;
/// An entry has 16 bits for a triangle's number.
pub const MOST_TRIANGLES: usize = 1 << 16;

pub const fn most_words(triangles: usize) -> usize {
    HEADER_WORDS + 2 + triangles * (1 + CELLS_PER_TRIANGLE + TRIANGLE_WORDS)
}

pub fn write(
    triangles: impl Iterator<Item = Triangle>,
    storage: &mut [u32],
) -> Result<&[u32], ModelError> {
    // The triangles wait at the start until the size of what goes before them is known.
    let mut count = 0;
    for triangle in triangles {
        let place = storage.get_mut(count * TRIANGLE_WORDS..(count + 1) * TRIANGLE_WORDS);
        place.ok_or(ModelError::StorageFull)?.copy_from_slice(bytemuck::cast_slice(&[triangle]));
        count += 1;
    }
    if count > MOST_TRIANGLES {
        return Err(ModelError::TooManySurfaces);
    }
    let triangle_words = count * TRIANGLE_WORDS;
    let (header, entry_count) = plan(bytemuck::cast_slice(&storage[..triangle_words]));
    let list_words = HEADER_WORDS + header.cell_count() + 1 + entry_count;
    let words = storage.get_mut(..list_words + triangle_words).ok_or(ModelError::StorageFull)?;
    words.copy_within(..triangle_words, list_words);

    let (lists, triangles) = words.split_at_mut(list_words);
    lists[..HEADER_WORDS].copy_from_slice(bytemuck::cast_slice(&[header]));
    let (starts, entries) = lists[HEADER_WORDS..].split_at_mut(header.cell_count() + 1);
    fill(&header, bytemuck::cast_slice(triangles), starts, entries);
    finish(&header, bytemuck::cast_slice(triangles), starts, entries);
    Ok(words)
}

fn area(header: &Header, triangle: &Triangle) -> Area {
    header.area(triangle.span(0), triangle.span(2))
}

/// The finest grid that keeps the data in proportion to the triangles, and its number of entries.
fn plan(triangles: &[Triangle]) -> (Header, usize) {
    let [x, (top, bottom), z] = [0, 1, 2].map(|axis| {
        let spans = triangles.iter().map(|triangle| triangle.span(axis));
        spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
    });
    let layer_bits = ((bottom - top) / Cell::LAYERS).checked_ilog2().map_or(0, |bits| bits + 1);
    let (spans, origin) = ([x, z], [x.0, z.0]);
    let mut header = Header { origin, cells: [1; 2], cell_bits: PART_BITS, top, layer_bits };
    // At 16 bits there is one cell, which ends the search.
    loop {
        header.cells = spans.map(|(low, high)| ((high - low) >> header.cell_bits) + 1);
        if header.cell_count() <= triangles.len().max(1) {
            let cells = triangles.iter().map(|it| header.count_cells(area(&header, it)));
            let entries = cells.fold(0, usize::saturating_add);
            if entries <= CELLS_PER_TRIANGLE * triangles.len() {
                return (header, entries);
            }
        }
        header.cell_bits += 1;
    }
}

/// A counting sort. Each start first marks the end of its list, and moves down as that is filled.
fn fill(header: &Header, triangles: &[Triangle], starts: &mut [u32], entries: &mut [u32]) {
    starts.fill(0);
    for triangle in triangles {
        header.each_cell(area(header, triangle), |cell, _| starts[cell] += 1);
    }
    for cell in 1..starts.len() {
        starts[cell] += starts[cell - 1];
    }
    for (number, triangle) in triangles.iter().enumerate() {
        header.each_cell(area(header, triangle), |cell, part| {
            starts[cell] -= 1;
            entries[starts[cell] as usize] = Entry::new(number, part).0;
        });
    }
}

/// Sorts each list by height, and makes each start a [`Cell`].
fn finish(header: &Header, triangles: &[Triangle], starts: &mut [u32], entries: &mut [u32]) {
    let triangle = |&entry: &u32| &triangles[Entry(entry).triangle()];
    for cell in 0..starts.len() {
        let end = starts.get(cell + 1).map_or(entries.len(), |&end| end as usize);
        let list = &mut entries[starts[cell] as usize..end];
        list.sort_unstable_by_key(|entry| (triangle(entry).top(), *entry));
        let first = list.first().map_or(0, |entry| header.layer(triangle(entry).top()));
        let last = list.iter().map(|entry| header.layer(triangle(entry).bottom())).max();
        starts[cell] = Cell::new(starts[cell], (first, last.unwrap_or(0))).0;
    }
}

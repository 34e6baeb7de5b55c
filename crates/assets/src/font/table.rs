//! Writes the table that `clutch_core::text::table` reads.

use std::collections::BTreeMap;

use clutch_core::halves::unpack;
use clutch_core::text::table::{next_slot, Entry, Header, DIRECT};
use clutch_core::text::Glyph;

use super::kerning::Kerning;

pub fn write(
    glyphs: &BTreeMap<char, Glyph>,
    kerning: &Kerning,
    line_height: i32,
    blends: bool,
) -> Vec<u32> {
    let mut entries = vec![Entry::default(); DIRECT.len()];
    let others = glyphs.keys().filter(|&&letter| !DIRECT.contains(&letter.into())).count();
    let mut slots = vec![0_u16; (2 * others).next_power_of_two().max(2)];
    for (&letter, glyph) in glyphs {
        let (code, entry) = (u32::from(letter), Entry::new(letter, glyph));
        if DIRECT.contains(&code) {
            entries[(code - DIRECT.start) as usize] = entry;
            continue;
        }
        let mut slot = code;
        while slots[slot as usize % slots.len()] != 0 {
            slot = next_slot(slot, code);
        }
        let slot = slot as usize % slots.len();
        slots[slot] = entries.len() as u16;
        entries.push(entry);
    }
    let reach = |glyph: &Glyph| {
        let ((x, y), (width, height)) = (<(i32, i32)>::from(glyph.offset), unpack(glyph.size));
        (x + width).max(y + height).max(-x).max(-y)
    };
    let header = Header {
        entries: entries.len() as u32,
        slots: slots.len() as u32,
        class_bits: kerning.class_bits,
        line_height,
        space: glyphs.get(&' ').map_or((line_height + 2) / 4, |space| space.advance),
        reach: glyphs.values().map(reach).max().unwrap_or(0),
        blends: blends.into(),
    };
    let parts: [&[u8]; 4] = [
        bytemuck::bytes_of(&header),
        bytemuck::cast_slice(&entries),
        bytemuck::cast_slice(&slots),
        bytemuck::cast_slice(&kerning.pixels),
    ];
    bytemuck::pod_collect_to_vec(&parts.concat())
}

//! The inner loop of tile layers.

use clutch_core::map::Block;
use clutch_core::packet::{Packet, TexturedRectangle, TexturedSquare};

use super::packets::{link, tag, Packets};
use crate::hw::cpu::{barrier, opaque};

impl Packets {
    /// Adds a packet for each cell of `block` that `texel` gives a texel and CLUT for: a
    /// [`TexturedSquare`] if `SQUARE`, and otherwise a [`TexturedRectangle`]. Unless there is room
    /// for every cell, it adds none and returns false.
    #[inline(always)]
    pub fn push_tiles<const SQUARE: bool>(
        &mut self,
        cells: &[u16],
        block: &Block,
        command: u32,
        size: u32,
        texel: impl Fn(u32) -> Option<u32>,
    ) -> bool {
        let words = if SQUARE { TexturedSquare::WORDS } else { TexturedRectangle::WORDS };
        let Block { first, stride, columns, rows, at } = *block;
        let (cells, mut position) = (cells.get(first..).unwrap_or_default(), at.word());
        let room = self.end.addr().saturating_sub(self.cursor.addr()) / 4;
        let is_whole = (1..=1024).contains(&columns)
            && (1..=1024).contains(&rows)
            && (columns..1 << 21).contains(&stride)
            && (rows - 1) * stride + columns <= cells.len();
        if !is_whole || rows * columns * (words + 1) > room {
            return false;
        }
        let (width, mut cursor, mut cell) = (size & 0xFFFF, self.cursor, cells.as_ptr());
        let next_row = (size & !0xFFFF).wrapping_sub(columns as u32 * width);
        // What the address of a node adds to make its tag.
        let to_tag = opaque(tag(link(core::ptr::null()), words) as usize + 4 * (words + 1));
        for _ in 0..rows {
            // SAFETY: the cells of every row are in the slice, and a node for each fits before the
            // end. A node that is begun and not wanted is written over, or lies past the cursor.
            unsafe {
                let end = cell.add(columns).addr();
                loop {
                    let value = cell.read();
                    // RAM is slow to read, so all that does not need the cell goes in between.
                    barrier();
                    cursor.write(cursor.expose_provenance().wrapping_add(to_tag) as u32);
                    cursor.add(1).write(command);
                    cursor.add(2).write(position);
                    if !SQUARE {
                        cursor.add(4).write(size);
                    }
                    cell = cell.with_addr(opaque(cell.addr() + 2));
                    position = opaque(position.wrapping_add(width) as usize) as u32;
                    barrier();
                    if let Some(texel) = texel(value.into()) {
                        cursor.add(3).write(texel);
                        cursor = cursor.add(words + 1);
                    }
                    if cell.addr() == end {
                        break;
                    }
                }
            }
            (cell, position) =
                (cell.wrapping_add(stride - columns), position.wrapping_add(next_row));
        }
        self.cursor = cursor;
        true
    }
}

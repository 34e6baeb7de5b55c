//! Reading and replacing a palette's original colours.

use super::super::error::PaletteError;
use super::{Palette, Palettes};
use crate::color::Color;
use crate::order::Order;

impl<const PALETTES: usize, const COLORS: usize, const LAYERS: usize>
    Palettes<'_, PALETTES, COLORS, LAYERS>
{
    /// The original of the top row, without effects. Of many CLUTs, it is the first one's.
    pub fn colors(&self, palette: Palette) -> &[Color] {
        &self.originals.0[2 * self.slots[self.find(palette)].start..]
            [..palette.clut.entries().into()]
    }

    /// Replaces the original's entries from `first` on. Effects stay on. Spare rows that show the
    /// original, or its channel orders, go on doing so.
    ///
    /// Of many CLUTs, the entries are counted through them all, end to end.
    pub fn set_colors(
        &mut self,
        palette: Palette,
        mut first: usize,
        mut colors: &[Color],
    ) -> Result<(), PaletteError> {
        let index = self.find(palette);
        let (start, grid) = (2 * self.slots[index].start, self.slots[index].grid);
        let (width, line) = (usize::from(grid.depth().entries()), usize::from(grid.size().0));
        if first.saturating_add(colors.len()) > width * usize::from(grid.count()) {
            return Err(PaletteError::TooLong);
        }
        while !colors.is_empty() {
            let (entry, (x, y)) = (first % width, grid.offset((first / width) as u16));
            let (own, later) = colors.split_at(colors.len().min(width - entry));
            let rows = &mut self.originals.0[start + usize::from(y) * line + usize::from(x)..];
            let rows = &mut rows[..usize::from(grid.spare_rows()) * line + width];
            if rows[entry..][..own.len()] != *own {
                replace_colors(rows, width, line, entry, own);
                self.touch(index);
            }
            (first, colors) = (first + own.len(), later);
        }
        Ok(())
    }
}

/// Writes `colors` to the top row of `rows` from entry `first` on, and likewise to each row beneath
/// that is the top row's copy or its own channel order. The rows start `line` colours apart.
fn replace_colors(rows: &mut [Color], width: usize, line: usize, first: usize, colors: &[Color]) {
    let mut rows = rows.chunks_mut(line).map(|row| &mut row[..width]);
    let Some(top) = rows.next() else { return };
    for (number, row) in (1..).zip(rows) {
        let is_in =
            |order: &Order| top.iter().zip(&*row).all(|(&from, &to)| order.apply(from) == to);
        let orders = [Some(Order::Rgb), Order::ALL.get(number).copied()];
        if let Some(order) = orders.into_iter().flatten().find(is_in) {
            reorder(colors, order, &mut row[first..]);
        }
    }
    reorder(colors, Order::Rgb, &mut top[first..]);
}

#[inline(never)]
pub(super) fn reorder(from: &[Color], order: Order, to: &mut [Color]) {
    to.iter_mut().zip(from).for_each(|(to, &from)| *to = order.apply(from));
}

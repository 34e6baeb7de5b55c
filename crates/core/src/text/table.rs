//! The glyphs of an imported font, as the build writes them.
//!
//! It is a [`Header`], and then an [`Entry`] for each glyph, the first 96 being those of ASCII from
//! the space on, with zeros for any that it lacks. A hash table of 16-bit numbers finds the others. Last comes the kerning: a signed
//! byte for each first class and second class.

use bytemuck::{Pod, Zeroable};

use super::glyph::{is_plain, Glyph, Glyphs};
use crate::point::Point;

/// The characters that are found with no search.
pub const DIRECT: core::ops::Range<u32> = 0x20..0x80;
const CODE_BITS: u32 = 21;

/// The start of a table.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    /// How many entries there are.
    pub entries: u32,
    /// How many slots the hash table has: a power of two, and more than there are glyphs in it.
    pub slots: u32,
    /// A row of the kerning has `1 << class_bits` bytes.
    pub class_bits: u32,
    /// As in a [`Style`](super::Style).
    pub line_height: i32,
    /// As in a `Style`.
    pub space: i32,
    /// As in a `Style`.
    pub reach: i32,
    /// 1 if some of its colours are to be mixed with the picture.
    pub blends: u32,
}

/// A character and its glyph. The inner loop mostly reads only the first two words.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    /// A byte each: the width, x, the height and y.
    shape: u32,
    /// A byte each: u, v, the first class and the advance. As u is even, its lowest bit is free to
    /// say that the inner loop may draw the glyph.
    place: u32,
    /// From the lowest bit: the code point, 3 bits of page, and the second class.
    key: u32,
}

impl Entry {
    /// Each number of `glyph` must fit a byte, with a sign for its offset. A glyph that draws
    /// nothing must have a size of 0.
    pub fn new(letter: char, glyph: &Glyph) -> Self {
        let is_quick =
            glyph.size != 0 && glyph.page == 0 && (!letter.is_ascii() || is_plain(letter as u8));
        Self {
            shape: glyph.size | (glyph.offset - Table::ORIGIN).raw() << 8,
            place: glyph.texel
                | u32::from(is_quick)
                | glyph.first_class << 16
                | (glyph.advance as u32) << 24,
            key: u32::from(letter) | glyph.page << CODE_BITS | glyph.second_class << 24,
        }
    }

    #[inline(always)]
    fn is_of(&self, letter: u32) -> bool {
        (self.key ^ letter) << (32 - CODE_BITS) == 0
    }

    #[inline(always)]
    fn glyph(&self, quick_bit: u32) -> Glyph {
        let Self { shape, place, key } = *self;
        Glyph {
            texel: (place & 0xFFFF).wrapping_sub(quick_bit),
            size: shape & 0x00FF_00FF,
            offset: Point::wrapping((shape >> 8 & 0x00FF_00FF) as i32, 0),
            advance: (place >> 24) as i32,
            page: key >> CODE_BITS & 7,
            first_class: place >> 16 & 0xFF,
            second_class: key >> 24,
        }
    }

    #[inline(always)]
    fn quick_glyph(&self) -> Option<Glyph> {
        let glyph = self.glyph(1);
        (self.place & 1 == 1).then_some(glyph)
    }
}

/// The slot of the hash table to try for `letter` after `slot`, before it is masked. The first is
/// `letter` itself, so the letters of one alphabet seldom need a second.
#[inline(always)]
pub const fn next_slot(slot: u32, letter: u32) -> u32 {
    slot.wrapping_add(letter.wrapping_mul(9) | 1)
}

/// A table that is ready for use.
#[derive(Clone, Copy, Debug)]
pub struct Table<'a> {
    direct: &'a [Entry; DIRECT.end as usize - DIRECT.start as usize],
    /// Each is 0, or the number of an entry.
    slots: &'a [u16],
    entries: &'a [Entry],
    kerning: &'a [i8],
    class_bits: u32,
}

impl<'a> Table<'a> {
    /// The table in `words` and its header, or `None` if they are cut short.
    pub fn new(words: &'a [u32]) -> Option<(Self, &'a Header)> {
        let (header, rest) = words.split_at_checked(size_of::<Header>() / 4)?;
        let header: &Header = bytemuck::try_cast_slice(header).ok()?.first()?;
        let (entries, rest) = rest.split_at_checked((header.entries as usize).checked_mul(3)?)?;
        let (slots, kerning) = rest.split_at_checked(header.slots as usize / 2)?;
        let entries: &[Entry] = bytemuck::try_cast_slice(entries).ok()?;
        let (slots, kerning) =
            (bytemuck::must_cast_slice(slots), bytemuck::must_cast_slice(kerning));
        let class_bits = header.class_bits;
        Some((Self { direct: entries.first_chunk()?, slots, entries, kerning, class_bits }, header))
    }

    #[inline(always)]
    fn in_slot(&self, slot: u32) -> Option<&'a Entry> {
        let number = *self.slots.get(slot as usize & self.slots.len().wrapping_sub(1))?;
        self.entries.get(usize::from(number)).filter(|_| number != 0)
    }
}

impl Glyphs for Table<'_> {
    const FINDS_ONLY_PLAIN: bool = true;
    const FINDS_OTHERS: bool = true;
    const ORIGIN: Point = Point::new(-128, -128);

    #[inline(always)]
    fn find(&self, letter: u32) -> Option<Glyph> {
        let mut slot = letter;
        let entry = match self.direct.get(letter.wrapping_sub(DIRECT.start) as usize) {
            Some(entry) => Some(entry).filter(|entry| entry.is_of(letter))?,
            None => loop {
                match self.in_slot(slot)? {
                    entry if entry.is_of(letter) => break entry,
                    _ => slot = next_slot(slot, letter),
                }
            },
        };
        Some(entry.glyph(entry.place & 1))
    }

    #[inline(always)]
    fn find_ascii(&self, letter: u8) -> Option<Glyph> {
        self.direct.get(usize::from(letter).wrapping_sub(DIRECT.start as usize))?.quick_glyph()
    }

    #[inline(always)]
    fn find_other(&self, letter: u32) -> Option<Glyph> {
        self.in_slot(letter).filter(|entry| entry.is_of(letter))?.quick_glyph()
    }

    #[inline(always)]
    fn kerning(&self, first_class: u32, second_class: u32) -> i32 {
        if first_class == 0 {
            return 0;
        }
        let at = first_class.wrapping_shl(self.class_bits) + second_class;
        self.kerning.get(at as usize).map_or(0, |&pixels| pixels.into())
    }
}

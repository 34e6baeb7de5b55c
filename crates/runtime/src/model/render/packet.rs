//! What the plain and the careful loops share. All of it needs a whole record to read, room for a
//! whole packet, and vertices in the scratchpad.

use clutch_core::model::mesh::layout::{Kind, SortPoint};
use clutch_core::packet::PolygonLayout;

use super::settings::Binding;
use super::Projected;
use crate::hw::gte::command::NCLIP;

/// Where things lie in a packet whose tag is word 0.
pub struct Packet<const KIND: u8>;

impl<const KIND: u8> Packet<KIND> {
    pub const KIND: Kind = Kind(KIND);
    pub const CORNERS: usize = Self::KIND.shape().corners();
    pub const QUAD: bool = Self::KIND.has(Kind::QUAD);
    pub const TEXTURED: bool = Self::KIND.has(Kind::TEXTURED);
    pub const SMOOTH: bool = Self::KIND.has(Kind::SMOOTH);
    pub const LIT: bool = Self::KIND.has(Kind::LIT);
    /// How many colours it has.
    pub const SHADES: usize = if Self::SMOOTH { Self::CORNERS } else { 1 };
    const LAYOUT: PolygonLayout = PolygonLayout::new(Self::SMOOTH, Self::TEXTURED);
    pub const WORDS: usize = Self::LAYOUT.words(Self::CORNERS);
    pub const RECORD: usize = Self::KIND.record_words();

    #[inline(always)]
    pub const fn color(corner: usize) -> usize {
        1 + Self::LAYOUT.color(corner)
    }

    #[inline(always)]
    pub const fn xy(corner: usize) -> usize {
        1 + Self::LAYOUT.position(corner)
    }

    #[inline(always)]
    pub const fn texel(corner: usize) -> usize {
        1 + Self::LAYOUT.texel(corner)
    }
}

/// Whether a face shows its front, given the `area` of the three corners that are in the GTE. A small
/// quad's first half often rounds to nothing, and then its second half decides, reversed if `flip` gives -1.
#[inline(always)]
pub unsafe fn is_front<const KIND: u8>(
    area: i32,
    last: impl FnOnce() -> *const Projected,
    flip: impl FnOnce() -> i32,
) -> bool {
    if !Packet::<KIND>::QUAD {
        return area > 0;
    }
    area >= 0
        && (area != 0 || {
            // SAFETY: it only reads the scratchpad.
            unsafe {
                cop2!(
                    [
                        "mfc2 {first}, $12", "lwc2 $12, 0({last})", "nop", "nop", ".word {nclip}",
                        "mfc2 {reversed}, $24", "mtc2 {first}, $12",
                    ],
                    in [last = last()],
                    out [first, reversed],
                    const [nclip = NCLIP]
                );
                let _ = first;
                flipped(reversed as i32, flip()) < 0
            }
        })
}

/// `area`, negated if `flip` is -1.
#[inline(always)]
pub fn flipped(area: i32, flip: i32) -> i32 {
    (area ^ flip).wrapping_sub(flip)
}

/// Twice the depth of the middle of a quad's diagonal, or of a triangle's middle.
#[inline(always)]
pub fn depth_sum<const KIND: u8>(z: impl Fn(usize) -> u32) -> u32 {
    SortPoint::Middle.double_depth(Packet::<KIND>::QUAD, z)
}

/// A normal as the GTE takes it, or zero for an unlit face.
#[inline(always)]
pub unsafe fn normal<const KIND: u8>(record: *const u32, index: usize) -> [u32; 2] {
    if !Packet::<KIND>::LIT {
        return [0; 2];
    }
    // SAFETY: the caller has a whole record.
    let word = |at: usize| unsafe { record.add(at).read() };
    [word(Kind(KIND).normal_xy_at(index)), word(Kind(KIND).normal_z_at(index)) >> (index % 2 * 16)]
}

/// Writes the texels of a packet from a record's two words of them, and the position of a quad's last corner.
#[inline(always)]
pub unsafe fn write_rest<const KIND: u8>(
    packet: *mut u32,
    texels: [u32; 2],
    last: *const Projected,
    Binding { texel_offset, clut, page }: Binding,
) {
    let (xy, texel) = (Packet::<KIND>::xy, Packet::<KIND>::texel);
    // SAFETY: the caller has a whole record, and room for a whole packet.
    unsafe {
        if Packet::<KIND>::QUAD {
            packet.add(xy(3)).write((*last).xy);
        }
        if Packet::<KIND>::TEXTURED {
            let read = |word: usize| texels[word].wrapping_add(texel_offset);
            let (first, second) = (read(0), read(1));
            packet.add(texel(0)).write(first & 0xFFFF | clut);
            packet.add(texel(1)).write(first >> 16 | page);
            packet.add(texel(2)).write(second);
            if Packet::<KIND>::QUAD {
                packet.add(texel(3)).write(second >> 16);
            }
        }
    }
}

/// Writes the positions of the three corners that are still in the GTE.
#[inline(always)]
pub unsafe fn write_positions<const KIND: u8>(packet: *mut u32) {
    // SAFETY: the caller has room for a whole packet.
    unsafe {
        cop2!(
            ["swc2 $12, {a}({p})", "swc2 $13, {b}({p})", "swc2 $14, {c}({p})"],
            in [p = packet],
            const [a = 4 * Packet::<KIND>::xy(0), b = 4 * Packet::<KIND>::xy(1), c = 4 * Packet::<KIND>::xy(2)]
        );
    }
}

/// The word at `address`, which may lie just past a slice.
#[inline(always)]
pub unsafe fn peek(address: *const u32) -> u32 {
    // SAFETY: reading RAM has no effect.
    unsafe {
        cop2!(["lw {word}, 0({address})", "nop"], in [address = address], out [word]);
        word
    }
}

//! The settings that the inner loops read.

use clutch_core::color::Rgb;
use clutch_core::model::mesh::layout::Kind;

/// How the faces of a run are drawn. No value here can make a write go astray.
#[derive(Default)]
pub struct Settings {
    /// How far twice a depth is shifted to give its slot's offset in bytes.
    pub slot_shift: u32,
    /// Twice what is added to a face's depth for sorting.
    pub double_bias: i32,
    /// The first depth that is too far.
    pub far: i32,
    /// The colour of white faces, under a top byte of ones.
    pub tint: u32,
    /// The texture's top left in its page, in both halves.
    pub texel_offset: u32,
    /// The CLUT's id, in the high half.
    pub clut: u32,
    /// The page's id, in the high half.
    pub page: u32,
    /// What a face's first word is ORed with: the bits for blending and for exact texels.
    pub command: u32,
    /// A command to send before each untextured face, or 0.
    pub prefix: u32,
    /// -1 to reverse the winding, or else 0.
    pub flip: i32,
    /// The depth at which fog starts.
    pub fog_near: i32,
    /// The depth that it takes to become complete.
    pub fog_range: i32,
    /// 2^24 over `fog_range`, rounded down.
    pub fog_scale: u32,
    /// If not 0, fog moves the CLUT by up to this many rows and leaves the colour alone.
    pub fog_rows: i32,
    /// Twice the pixels by which a texture may be out of place.
    pub warp: u32,
    /// The screen's size, as a packed point.
    pub screen_size: u32,
    /// Whether any vertex of the cluster has flags.
    pub has_flags: bool,
}

/// The fields of [`Settings`] that a textured packet takes.
#[derive(Clone, Copy)]
pub struct Binding {
    pub texel_offset: u32,
    pub clut: u32,
    pub page: u32,
}

impl Settings {
    #[inline(always)]
    pub(super) fn binding(&self) -> Binding {
        Binding { texel_offset: self.texel_offset, clut: self.clut, page: self.page }
    }

    #[inline(always)]
    pub fn set_tint(&mut self, tint: Rgb) {
        self.tint = tint.word() | 0xFF00_0000;
    }

    /// What the colours of a run are ANDed with. White AND the tint is the tint.
    #[inline(always)]
    pub fn color_mask(&self, kind: Kind) -> u32 {
        const { assert!(Kind::TINTED == 0x80) };
        self.tint | !(kind.0 as i8 >> 7) as u32
    }

    /// How thick the fog is at `depth`, from 0 to 4096.
    #[inline(always)]
    pub(super) fn fog(&self, depth: u32) -> u32 {
        match depth as i32 - self.fog_near {
            ..=0 => 0,
            into if into >= self.fog_range => 4096,
            into => (into as u32 * self.fog_scale) >> 12,
        }
    }

    /// How far a colour at `depth` moves towards the fog's, from 0 to 4096.
    #[inline(always)]
    pub fn color_fog(&self, depth: u32) -> u32 {
        if self.fog_rows == 0 {
            self.fog(depth)
        } else {
            0
        }
    }

    /// The CLUT of a face at `depth`, in the high half.
    #[inline(always)]
    pub fn clut_at(&self, depth: u32) -> u32 {
        match self.fog_rows {
            0 => self.clut,
            rows => {
                self.clut.wrapping_add_signed((self.fog(depth) as i32 * rows + 2048) >> 12 << 22)
            }
        }
    }

    /// The offset in bytes of the slot of a face, give or take three, from twice its depth.
    #[inline(always)]
    pub(super) fn slot_at(&self, double_depth: u32) -> u32 {
        let (mut sorted, limit) = (double_depth as i32 + self.double_bias, 2 * self.far);
        if sorted as u32 >= limit as u32 {
            sorted = (limit - 1) & !(sorted >> 31);
        }
        (sorted as u32).wrapping_shr(self.slot_shift)
    }
}

//! What scaling and mirroring do to the sizes that the renderer judges by.

use clutch_core::model::Matrix;

/// With 1024 as 1.0, as [`Matrix::stretch`] counts.
const UNSTRETCHED: u32 = 1024;

/// How a transform differs from a rotation and a move.
#[derive(Clone, Copy)]
pub(super) struct Distortion {
    stretch: u32,
    /// -1 if it mirrors, or else 0.
    pub flip: i32,
}

impl Distortion {
    pub const NONE: Self = Self { stretch: UNSTRETCHED, flip: 0 };

    #[inline(always)]
    pub fn then(self, matrix: &Matrix) -> Self {
        if matrix.is_rotation() {
            return self;
        }
        // No matrix that the GTE holds stretches more, and a larger one is reduced before it is used.
        let stretch = matrix.stretch(self.stretch).min(24 * UNSTRETCHED);
        Self { stretch, flip: self.flip ^ -i32::from(matrix.is_mirrored()) }
    }

    /// Whether the matrix may have an element of 8 or more, which the GTE cannot hold. On a wide
    /// screen, its first row is up to twice as large.
    #[inline(always)]
    pub fn overflows_gte(self, is_wide: bool) -> bool {
        self.stretch << u32::from(is_wide) >= 8 * UNSTRETCHED - UNSTRETCHED / 8
    }

    /// As [`Self::stretch`], for the longest textured edge, which is 0 if there is none.
    #[inline(always)]
    pub fn stretch_span(self, span: u32) -> u32 {
        if span == 0 {
            0
        } else {
            self.stretch(span)
        }
    }

    /// At least what `length`, up to 65,535, becomes, with a margin for rounding.
    #[inline(always)]
    pub fn stretch(self, length: u32) -> u32 {
        let length =
            if self.stretch == UNSTRETCHED { length } else { length * self.stretch / UNSTRETCHED };
        length + length / 64 + 3
    }
}

#[cold]
pub(super) fn too_large() -> ! {
    panic!("a mesh is too large for its scale: its radius times that is over 65,535")
}

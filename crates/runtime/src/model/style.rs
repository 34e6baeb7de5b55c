//! What makes one instance look unlike another.

use clutch_core::blend::Blend;
use clutch_core::clut::Clut;
use clutch_core::color::Rgb;

/// Which palette an instance's textured faces use. A row past the last spare one is the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClutChoice {
    /// The one that each face names.
    #[default]
    AsMade,
    /// The variant this many rows beneath each face's palette, where 0 is the original.
    Row(u8),
    /// This CLUT, for every face whose texture has its depth.
    Clut(Clut),
    /// For each polygon, a variant that goes with the thickness of the view's [`Fog`](super::Fog)
    /// there. The fog then leaves alone the colours of faces that have such rows.
    ByDepth {
        /// The row for no fog.
        near: u8,
        /// The row for complete fog.
        far: u8,
    },
    /// As [`Self::Clut`] where there is no fog, and then as [`Self::ByDepth`] through the rows beneath
    /// that CLUT. So a recoloured instance fades into fog too.
    ClutByDepth {
        /// The CLUT for no fog.
        clut: Clut,
        /// The row beneath it for complete fog.
        far: u8,
    },
}

impl From<Clut> for ClutChoice {
    #[inline]
    fn from(clut: Clut) -> Self {
        Self::Clut(clut)
    }
}

/// When an instance's faces are drawn, among all those of the scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    /// Each by its depth, the furthest first.
    #[default]
    ByDepth,
    /// As if each were this many units further away.
    Biased(i16),
    /// Before all that is sorted by depth, in one of eight layers: 0 is furthest back. It suits a
    /// sky, a floor, and shadows on that. Within a layer, what is added last is drawn first.
    Behind(u8),
}

/// How one instance is drawn. The model is never changed, so instances cannot disturb each other.
///
/// ```no_run
/// use clutch::model::{ClutChoice, Style};
/// use clutch::Rgb;
///
/// let red_team = Style::tinted(Rgb::hex(0xE04030));
/// let second_look = Style { clut: ClutChoice::Row(1), ..Style::DEFAULT };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// The colour of the faces that are white in the file. Lights still shade them.
    pub tint: Rgb,
    /// The palette of textured faces.
    pub clut: ClutChoice,
    /// When it is drawn.
    pub sort: Sort,
    /// A mode in which to blend every face, whatever the file says. Texels blend only if their
    /// colour has the blend flag.
    pub blend: Option<Blend>,
    /// Whether to ignore the lights, and show faces in their own colours.
    pub unlit: bool,
}

impl Style {
    /// As the file has it.
    pub const DEFAULT: Self = Self::tinted(Rgb::WHITE);

    /// As the file has it, but for the white faces.
    #[inline]
    pub const fn tinted(tint: Rgb) -> Self {
        Self { tint, clut: ClutChoice::AsMade, sort: Sort::ByDepth, blend: None, unlit: false }
    }
}

impl Style {
    /// Whether it is the default but for its tint and its CLUT.
    #[inline(always)]
    pub(super) const fn only_recolors(&self) -> bool {
        matches!(self, Self { sort: Sort::ByDepth, blend: None, unlit: false, .. })
    }
}

impl Default for Style {
    fn default() -> Self {
        Self::DEFAULT
    }
}

//! The parts of a posed model, and the meshes that they show.

use super::Transform;
use crate::blend::Blend;

/// Leads from the model ids in a TOD, which count from 1, to meshes, which count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ObjectList<'a> {
    /// Id 1 is the first mesh, id 2 the second, and so on.
    #[default]
    InOrder,
    /// The mesh for id 1, for id 2, and so on. Parts may share one: `[0, 1, 2, 3, 2, 1, 0]` makes
    /// two legs and a waist from four meshes.
    Meshes(&'a [u16]),
    /// The id of the first mesh, of the second, and so on, as Sony's `rsdlink` lists them.
    Ids(&'a [u16]),
}

impl ObjectList<'_> {
    /// The index of the mesh that `model_id` stands for.
    #[inline]
    pub fn mesh(&self, model_id: u16) -> Option<usize> {
        let position = usize::from(model_id).checked_sub(1);
        match self {
            Self::InOrder => position,
            Self::Meshes(meshes) => meshes.get(position?).map(|&mesh| mesh.into()),
            Self::Ids(ids) => ids.iter().position(|&id| id == model_id),
        }
    }
}

/// An object's attribute word, as Sony's library defines it. Bits with no method here are kept
/// and have no effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attributes(pub u32);

impl Attributes {
    /// Bit 31: it is not drawn. Its children still are.
    #[inline]
    pub const fn hidden(self) -> bool {
        self.0 >> 31 != 0
    }

    /// Bit 30: it is semi-transparent, in the mode that bits 28–29 give.
    #[inline]
    pub const fn blend(self) -> Option<Blend> {
        if self.0 >> 30 & 1 != 0 {
            Some(Blend::from_code((self.0 >> 28) as u16))
        } else {
            None
        }
    }

    /// Bit 6: lights do not affect it.
    #[inline]
    pub const fn unlit(self) -> bool {
        self.0 >> 6 & 1 != 0
    }
}

/// An object of a [`Pose`](super::Pose).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// Its id, which the manifest gives as `NAME_PART_NODE`. In a TOD it is the object's id.
    pub id: u16,
    /// What it shows, by way of an [`ObjectList`]. A joint has 0.
    pub model_id: u16,
    /// How it is drawn.
    pub attributes: Attributes,
    /// Where it is within the whole model, with its ancestors taken into account.
    pub transform: Transform,
}

impl Part {
    /// Whether it has a mesh and is not hidden.
    #[inline]
    pub const fn is_drawn(&self) -> bool {
        self.model_id != 0 && !self.attributes.hidden()
    }
}

//! What can be wrong with a model or an animation.

use core::fmt;

/// Where in a file a fault lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// What is at fault.
    pub section: Section,
    /// Where that starts, in bytes from the start of the file. For an object it is the entry in the
    /// table of objects, and for a frame with a bad packet it is that packet.
    pub offset: usize,
}

/// A piece of a TMD or a TOD. Everything counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// The header.
    Header,
    /// An object of a TMD.
    Object(u32),
    /// A primitive of a TMD.
    Primitive {
        /// The object that holds it.
        object: u32,
        /// Its position in that object.
        index: u32,
    },
    /// A frame of a TOD, by its position in the file.
    Frame(u32),
}

impl Section {
    pub(super) const fn at(self, offset: usize) -> Place {
        Place { section: self, offset }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "offset {}: {}", self.offset, self.section)
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Header => f.write_str("the header"),
            Self::Object(object) => write!(f, "object {object}"),
            Self::Primitive { object, index } => write!(f, "object {object}, primitive {index}"),
            Self::Frame(frame) => write!(f, "frame {frame}"),
        }
    }
}

/// Why a model or an animation was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelError {
    /// The bytes do not start as a TMD does.
    NotTmd,
    /// The bytes do not start as a TOD does.
    NotTod,
    /// The TMD holds RAM addresses (FIXP), so it is a memory dump.
    MappedTmd,
    /// The file ends too soon.
    Truncated(Place),
    /// A stated size is too small for what it must hold, or a count too large for the file.
    BadLength(Place),
    /// A primitive names a vertex that its object lacks.
    BadVertex(Place),
    /// A primitive names a normal that its object lacks.
    BadNormal(Place),
    /// A primitive is not a polygon, a line or a sprite. The number is its mode byte.
    Unsupported(Place, u8),
    /// No texture was given for the VRAM that a primitive reads.
    MissingTexture(Place),
    /// No texture has the CLUT that a primitive names.
    MissingClut(Place),
    /// A frame has a lower number than the one before it.
    FrameOrder(Place),
    /// The TOD object with this id is its own ancestor. [`Tod::parse`](super::Tod::parse) says where.
    ParentCycle(u16, Option<Place>),
    /// The TOD has more objects than this limit, which is the pose's size.
    /// [`Tod::parse`](super::Tod::parse) says where.
    TooManyObjects(u16, Option<Place>),
    /// The object list leads to no mesh for this model id.
    MissingMesh(u16),
    /// A posed vertex lies more than 32,767 units from the origin on some axis.
    TooLarge,
    /// The storage cannot hold the meshes.
    StorageFull,
    /// A [`Collision`](super::Collision) was given more than 65,536 triangles.
    TooManySurfaces,
    /// The words are not meshes that this version of Clutch prepared.
    NotMeshes,
    /// The meshes use this many textures, and fewer were given.
    TooFewTextures(u16),
    /// A skin was given as one part among others, without the pose that has its joints.
    SkinWithoutPose,
}

impl ModelError {
    /// Where the fault lies, if it lies at one place in a file.
    pub const fn place(self) -> Option<Place> {
        match self {
            Self::Truncated(place)
            | Self::BadLength(place)
            | Self::BadVertex(place)
            | Self::BadNormal(place)
            | Self::Unsupported(place, _)
            | Self::MissingTexture(place)
            | Self::MissingClut(place)
            | Self::FrameOrder(place) => Some(place),
            Self::ParentCycle(_, place) | Self::TooManyObjects(_, place) => place,
            _ => None,
        }
    }

    /// The cause in words, without its place.
    pub const fn message(self) -> &'static str {
        match self {
            Self::NotTmd => "not a TMD file",
            Self::NotTod => "not a TOD file",
            Self::MappedTmd => {
                "the TMD holds RAM addresses (FIXP); use the file it was loaded from"
            }
            Self::Truncated(_) => "the file is cut short",
            Self::BadLength(_) => "a size or count does not match the contents",
            Self::BadVertex(_) => "a vertex index is out of range",
            Self::BadNormal(_) => "a normal index is out of range",
            Self::Unsupported(..) => "only polygons, lines and sprites can be drawn",
            Self::MissingTexture(_) => "no texture lies where the model reads; supply its TIM",
            Self::MissingClut(_) => "no texture has the CLUT that the model names; supply its TIM",
            Self::FrameOrder(_) => "frame numbers go backwards",
            Self::ParentCycle(..) => "an object is its own ancestor",
            Self::TooManyObjects(..) => "the animation has too many objects or joints",
            Self::MissingMesh(_) => "the animation names a model id that has no mesh",
            Self::TooLarge => "a posed vertex lies beyond 32767 units; scale the model down",
            Self::StorageFull => "the storage is too small for the meshes",
            Self::TooManySurfaces => "collision data holds at most 65536 triangles",
            Self::NotMeshes => "not meshes that this version of Clutch prepared",
            Self::SkinWithoutPose => "a skin needs its whole pose, not a list of parts",
            Self::TooFewTextures(_) => "the meshes use more textures than were given",
        }
    }
}

impl fmt::Display for ModelError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "{place}: ")?;
        }
        f.write_str(self.message())?;
        match self {
            Self::Unsupported(_, mode) => write!(f, " (its mode is {mode:#04x})"),
            Self::ParentCycle(id, _) | Self::MissingMesh(id) => write!(f, " (id {id})"),
            Self::TooManyObjects(limit, _) => write!(f, " (the limit is {limit})"),
            Self::TooFewTextures(needed) => write!(f, " ({needed} are needed)"),
            _ => Ok(()),
        }
    }
}

impl core::error::Error for ModelError {}

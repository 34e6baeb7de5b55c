//! What can be wrong with a model or an animation.

use core::fmt;

/// Where in a file a fault lies. Everything counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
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

impl fmt::Display for Place {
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
    /// A primitive is neither a polygon nor a line. The number is its mode byte.
    Unsupported(Place, u8),
    /// No texture was given for the VRAM that a primitive reads.
    MissingTexture(Place),
    /// No texture has the CLUT that a primitive names.
    MissingClut(Place),
    /// A frame has a lower number than the one before it.
    FrameOrder(Place),
    /// The TOD object with this id is its own ancestor.
    ParentCycle(u16),
    /// The TOD has more objects than this limit, which is the pose's size.
    TooManyObjects(u16),
    /// The object list leads to no mesh for this model id.
    MissingMesh(u16),
    /// A posed vertex lies more than 32,767 units from the origin on some axis.
    TooLarge,
    /// The storage cannot hold the meshes.
    StorageFull,
    /// The words are not meshes that this version of Clutch prepared.
    NotMeshes,
    /// The meshes use this many textures, and fewer were given.
    TooFewTextures(u16),
}

impl ModelError {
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
            Self::Unsupported(..) => "only polygons and lines can be drawn",
            Self::MissingTexture(_) => "no texture lies where the model reads; supply its TIM",
            Self::MissingClut(_) => "no texture has the CLUT that the model names; supply its TIM",
            Self::FrameOrder(_) => "frame numbers go backwards",
            Self::ParentCycle(_) => "an object is its own ancestor",
            Self::TooManyObjects(_) => "the animation has too many objects",
            Self::MissingMesh(_) => "the animation names a model id that has no mesh",
            Self::TooLarge => "a posed vertex lies beyond 32767 units; scale the model down",
            Self::StorageFull => "the storage is too small for the meshes",
            Self::NotMeshes => "not meshes that this version of Clutch prepared",
            Self::TooFewTextures(_) => "the meshes use more textures than were given",
        }
    }
}

impl fmt::Display for ModelError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let message = self.message();
        match self {
            Self::Truncated(place)
            | Self::BadLength(place)
            | Self::BadVertex(place)
            | Self::BadNormal(place)
            | Self::MissingTexture(place)
            | Self::MissingClut(place)
            | Self::FrameOrder(place) => write!(f, "{place}: {message}"),
            Self::Unsupported(place, mode) => write!(f, "{place} has mode {mode:#04x}: {message}"),
            Self::ParentCycle(id) | Self::MissingMesh(id) => write!(f, "{message} (id {id})"),
            Self::TooManyObjects(limit) => write!(f, "{message} (the limit is {limit})"),
            Self::TooFewTextures(needed) => write!(f, "{message} ({needed} are needed)"),
            _ => f.write_str(message),
        }
    }
}

impl core::error::Error for ModelError {}

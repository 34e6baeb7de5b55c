//! Tells the model formats from one another, and from images.

/// A format of model or animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Sony's meshes.
    Tmd,
    /// Sony's animation.
    Tod,
    /// glTF, as text or as GLB.
    Gltf,
    /// Wavefront OBJ.
    Obj,
}

impl Kind {
    /// What `bytes` start as or, failing that, what their file's lower-case `extension` names.
    pub(crate) fn of(bytes: &[u8], extension: &str) -> Option<Self> {
        match (bytes, extension) {
            ([0x41, 0, 0, 0, 0 | 1, 0, 0, 0, ..], _) => Some(Self::Tmd),
            ([b'g', b'l', b'T', b'F', ..], _) => Some(Self::Gltf),
            // Two bytes are too few to tell it from a palette of raw colours.
            ([0x50, 0, ..], "" | "bin" | "dat") | (_, "tod") => Some(Self::Tod),
            (_, "gltf" | "glb") => Some(Self::Gltf),
            (_, "obj") => Some(Self::Obj),
            (_, "tmd") => Some(Self::Tmd),
            _ => None,
        }
    }

    /// Whether it is a modeller's format, which must be converted for the console.
    #[cfg(feature = "model")]
    pub(crate) fn is_source(kind: Option<Self>) -> bool {
        matches!(kind, Some(Self::Gltf | Self::Obj))
    }

    /// What the file starts as or, failing that, what it is named as. It may be missing.
    #[cfg(feature = "model")]
    pub fn of_file(path: &std::path::Path) -> Option<Self> {
        Self::of(&crate::start_of(path, 8), &crate::extension(path))
    }
}

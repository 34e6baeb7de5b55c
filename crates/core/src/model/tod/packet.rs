//! The packets of a TOD frame.

use crate::model::bytes::Reader;

/// One change to one object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packet {
    /// The object's id.
    pub object: u16,
    /// What happens to it.
    pub change: Change,
}

/// What a packet does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The attribute word becomes `old & keep | set`.
    Attributes {
        /// The bits that stay.
        keep: u32,
        /// The bits that are then set.
        set: u32,
    },
    /// Some of the rotation, scale and translation are set or changed.
    Coordinate(Coordinate),
    /// The object shows the mesh with this model id, or none if it is 0.
    Model(u16),
    /// The object hangs from the one with this id, or from the world.
    Parent(Option<u16>),
    /// The local transform is set outright.
    Matrix {
        /// The matrix, with 4096 as 1.0.
        rows: [[i16; 3]; 3],
        /// The move, in model units.
        translation: [i32; 3],
    },
    /// The object comes into being.
    Create,
    /// The object is removed.
    Remove,
    /// A packet of this type, such as a light or a camera, which playback skips.
    Other(u8),
}

/// The fields of a coordinate packet, each for X, Y and Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coordinate {
    /// Whether angles and moves add to the old ones, and scales multiply them.
    pub differential: bool,
    /// Angles, with 4096 as one degree.
    pub rotation: Option<[i32; 3]>,
    /// Factors, with 4096 as 1.0.
    pub scale: Option<[i16; 3]>,
    /// The move, in model units.
    pub translation: Option<[i32; 3]>,
}

impl Packet {
    /// `None` if the packet overruns its frame, or is too short for its type.
    #[inline(always)]
    pub(super) fn read(frame: &mut Reader) -> Option<Self> {
        let object = frame.u16()?;
        let [kind, words] = frame.array()?;
        let mut data = Reader(frame.take(usize::from(words.checked_sub(1)?) * 4)?);
        let change = match (kind & 15, kind >> 4) {
            (0, _) => Change::Attributes { keep: data.u32()?, set: data.u32()? },
            (1, flags) => Change::Coordinate(Coordinate::read(data, flags)?),
            (2, _) => Change::Model(data.u16()?),
            (3, _) => Change::Parent(Some(data.u16()?).filter(|id| !matches!(id, 0 | 0xFFFF))),
            (4, _) => {
                let rows = [data.i16_triple()?, data.i16_triple()?, data.i16_triple()?];
                data.u16()?;
                Change::Matrix { rows, translation: data.i32_triple()? }
            }
            (8, 0) => Change::Create,
            (8, 1) => Change::Remove,
            (kind, _) => Change::Other(kind),
        };
        Some(Self { object, change })
    }
}

impl Coordinate {
    #[inline(always)]
    fn read(mut data: Reader, flags: u8) -> Option<Self> {
        let rotation = if flags & 2 != 0 { Some(data.i32_triple()?) } else { None };
        let scale = if flags & 4 != 0 { Some(Reader(data.take(8)?).i16_triple()?) } else { None };
        let translation = if flags & 8 != 0 { Some(data.i32_triple()?) } else { None };
        Some(Self { differential: flags & 1 != 0, rotation, scale, translation })
    }
}

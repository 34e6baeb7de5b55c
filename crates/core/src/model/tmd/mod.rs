//! TMD model files, read in place.

mod primitive;

pub use primitive::{Mapping, Polygon, Primitive};

use super::bytes::Reader;
use super::{ModelError, Place, Section};

const MAGIC: u32 = 0x41;
const HEADER_BYTES: usize = 12;
const OBJECT_BYTES: usize = 28;
const VECTOR_BYTES: usize = 8;

/// A TMD whose every offset, length and index has been checked.
#[derive(Clone, Copy, Debug)]
pub struct Tmd<'a> {
    /// Everything after the header; offsets count from here.
    body: &'a [u8],
    objects: u32,
}

impl<'a> Tmd<'a> {
    /// Checks a whole file. The bytes need no alignment, and may run past its end.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, ModelError> {
        let mut header = Reader(bytes);
        if header.u32() != Some(MAGIC) {
            return Err(ModelError::NotTmd);
        }
        let cut_short = ModelError::Truncated(Section::Header.at(0));
        let (flags, objects) = header.u32().zip(header.u32()).ok_or(cut_short)?;
        if flags & 1 != 0 {
            return Err(ModelError::MappedTmd);
        }
        let tmd = Self { body: &bytes[HEADER_BYTES..], objects };
        if objects as usize > tmd.body.len() / OBJECT_BYTES {
            return Err(cut_short);
        }
        // Objects may share data, so without a limit a small file could ask for endless work.
        let mut allowance = bytes.len();
        for index in 0..objects {
            let place = Section::Object(index).at(HEADER_BYTES + index as usize * OBJECT_BYTES);
            let object = tmd.locate(index).ok_or(ModelError::Truncated(place))?;
            object.check()?;
            allowance = allowance
                .checked_sub(object.primitive_count())
                .ok_or(ModelError::BadLength(place))?;
        }
        Ok(tmd)
    }

    /// How many objects it holds.
    pub fn object_count(&self) -> usize {
        self.objects as usize
    }

    /// Its objects, in order.
    pub fn objects(&self) -> impl Iterator<Item = Object<'a>> + Clone {
        let tmd = *self;
        (0..self.objects).map_while(move |index| tmd.locate(index))
    }

    fn locate(&self, index: u32) -> Option<Object<'a>> {
        let mut entry = Reader(self.body.get(index as usize * OBJECT_BYTES..)?);
        let mut area = || {
            let (offset, count) = (entry.u32()? as usize, entry.u32()?);
            // The offset of an empty list is often junk.
            Some((if count == 0 { &[] } else { self.body.get(offset..)? }, count))
        };
        let vectors = |(bytes, count): (&'a [u8], u32)| {
            bytes.get(..(count as usize).checked_mul(VECTOR_BYTES)?)
        };
        let (vertices, normals) = (vectors(area()?)?, vectors(area()?)?);
        let (primitives, count) = area()?;
        let (scale, file_bytes) = (entry.u32()? as i32, HEADER_BYTES + self.body.len());
        Some(Object { index, vertices, normals, primitives, file_bytes, count, scale })
    }
}

/// One mesh of a TMD.
#[derive(Clone, Copy, Debug)]
pub struct Object<'a> {
    index: u32,
    vertices: &'a [u8],
    normals: &'a [u8],
    /// From the first primitive to the end of the file.
    primitives: &'a [u8],
    file_bytes: usize,
    count: u32,
    scale: i32,
}

impl<'a> Object<'a> {
    /// The file's scale, a power of two. Sony's library ignores it, and so does Clutch.
    pub fn scale(&self) -> i32 {
        self.scale
    }

    /// How many vertices it has.
    pub fn vertex_count(&self) -> usize {
        self.vertices.len() / VECTOR_BYTES
    }

    /// How many normals it has.
    pub fn normal_count(&self) -> usize {
        self.normals.len() / VECTOR_BYTES
    }

    /// How many primitives it has, of every kind.
    pub fn primitive_count(&self) -> usize {
        self.count as usize
    }

    /// A vertex, in model units.
    pub fn vertex(&self, index: u16) -> Option<[i16; 3]> {
        vector(self.vertices, index)
    }

    /// A normal, with 4096 as 1.0.
    pub fn normal(&self, index: u16) -> Option<[i16; 3]> {
        vector(self.normals, index)
    }

    /// Its primitives, in order.
    pub fn primitives(&self) -> impl Iterator<Item = Primitive> + Clone + 'a {
        self.walk().map_while(|(_, primitive)| primitive.ok())
    }

    pub(super) fn walk(
        &self,
    ) -> impl Iterator<Item = (Place, Result<Primitive, ModelError>)> + Clone + 'a {
        let (object, end, mut reader) = (self.index, self.file_bytes, Reader(self.primitives));
        (0..self.count).map(move |index| {
            let place = Section::Primitive { object, index }.at(end - reader.0.len());
            (place, Primitive::read(&mut reader, place))
        })
    }

    fn check(&self) -> Result<(), ModelError> {
        for (place, primitive) in self.walk() {
            let Primitive::Polygon(polygon) = primitive? else { continue };
            let within = |indices: [u16; 4], count| {
                indices[..polygon.shape.corners()].iter().all(|&index| usize::from(index) < count)
            };
            if !within(polygon.vertices, self.vertex_count()) {
                return Err(ModelError::BadVertex(place));
            }
            if polygon.normals.is_some_and(|normals| !within(normals, self.normal_count())) {
                return Err(ModelError::BadNormal(place));
            }
        }
        Ok(())
    }
}

fn vector(list: &[u8], index: u16) -> Option<[i16; 3]> {
    Reader(list.get(usize::from(index) * VECTOR_BYTES..)?).i16_triple()
}

//! Reads a glTF accessor, of any component type, as floating-point numbers.

use gltf::json::accessor::ComponentType;
use gltf::json::{Accessor, Index};

use super::document::{damaged, known, Document};

/// Far more than a console can hold, and few enough to read at once.
const MOST_ELEMENTS: u64 = 1 << 20;
/// The same for a whole file, whose meshes and channels may name one accessor many times.
const MOST_IN_ALL: u64 = 1 << 23;

/// The elements of an accessor. Components that it lacks, such as alpha, are 1.
pub(super) fn read<const N: usize>(
    document: &Document,
    index: Index<Accessor>,
) -> Result<Vec<[f64; N]>, String> {
    let elements = read_any(document, index)?;
    if elements.as_flattened().iter().any(|value| !value.is_finite()) {
        return Err(damaged(format!("accessor {index} holds infinity or NaN")));
    }
    Ok(elements)
}

/// As [`read`], for numbers that need not be finite.
pub(super) fn read_any<const N: usize>(
    document: &Document,
    index: Index<Accessor>,
) -> Result<Vec<[f64; N]>, String> {
    let accessor = document.get(index)?;
    if accessor.count.0 > MOST_ELEMENTS {
        return Err(format!(
            "accessor {index} has {} elements, and the limit is {MOST_ELEMENTS}; simplify the model",
            accessor.count.0
        ));
    }
    document.elements_read.set(document.elements_read.get() + accessor.count.0);
    if document.elements_read.get() > MOST_IN_ALL {
        return Err(format!(
            "its meshes and animations read more than {MOST_IN_ALL} elements in all; simplify the model"
        ));
    }
    let count = accessor.count.0 as usize;
    let layout = Layout {
        component: known(&accessor.component_type, "component type")?.0,
        components: known(&accessor.type_, "accessor type")?.multiplicity(),
        normalized: accessor.normalized,
    };
    if layout.components != N && (layout.components, N) != (3, 4) {
        return Err(damaged(format!("accessor {index} has the wrong type")));
    }
    let outside = || damaged(format!("accessor {index} runs past its data"));

    let mut elements = match accessor.buffer_view {
        Some(view) => {
            let offset = accessor.byte_offset.unwrap_or_default().0;
            let stride = document.get(view)?.byte_stride.map(|stride| stride.0);
            layout.read(document.view(view)?, offset, stride, count).ok_or_else(outside)?
        }
        None => vec![[0.0; N]; count],
    };
    if let Some(sparse) = &accessor.sparse {
        let (places, values) = (&sparse.indices, &sparse.values);
        let count = count.min(sparse.count.0 as usize);
        let component = known(&places.component_type, "component type")?.0;
        let places = Layout { component, components: 1, normalized: false }
            .read(document.view(places.buffer_view)?, places.byte_offset.0, None, count)
            .ok_or_else(outside)?;
        let values = layout
            .read(document.view(values.buffer_view)?, values.byte_offset.0, None, count)
            .ok_or_else(outside)?;
        for ([place], value) in places.into_iter().zip(values) {
            *elements.get_mut(place as usize).ok_or_else(outside)? = value;
        }
    }
    Ok(elements)
}

struct Layout {
    component: ComponentType,
    components: usize,
    normalized: bool,
}

impl Layout {
    fn read<const N: usize>(
        &self,
        bytes: &[u8],
        offset: u64,
        stride: Option<usize>,
        count: usize,
    ) -> Option<Vec<[f64; N]>> {
        let size = self.component.size();
        let stride = stride.filter(|&stride| stride > 0).unwrap_or(size * self.components);
        let bytes = bytes.get(offset as usize..)?;
        (0..count)
            .map(|index| {
                let bytes = bytes.get(index.checked_mul(stride)?..)?;
                let mut element = [1.0; N];
                for (place, value) in element.iter_mut().enumerate().take(self.components) {
                    *value = self.number(bytes.get(place * size..)?)?;
                }
                Some(element)
            })
            .collect()
    }

    fn number(&self, bytes: &[u8]) -> Option<f64> {
        let (value, full): (f64, f64) = match self.component {
            ComponentType::I8 => ((*bytes.first()? as i8).into(), 127.0),
            ComponentType::U8 => ((*bytes.first()?).into(), 255.0),
            ComponentType::I16 => (i16::from_le_bytes(*bytes.first_chunk()?).into(), 32767.0),
            ComponentType::U16 => (u16::from_le_bytes(*bytes.first_chunk()?).into(), 65535.0),
            ComponentType::U32 => return Some(u32::from_le_bytes(*bytes.first_chunk()?).into()),
            ComponentType::F32 => return Some(f32::from_le_bytes(*bytes.first_chunk()?).into()),
        };
        Some(if self.normalized { (value / full).max(-1.0) } else { value })
    }
}

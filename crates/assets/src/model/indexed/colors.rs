//! The one table of colours that all of a model's shades name.

use std::collections::{BTreeSet, HashMap};

use clutch_core::color::Rgb;
use clutch_core::model::mesh::layout::{FIXED_COLORS, MOST_COLORS};

use crate::model::shape::Polygon;

pub struct ColorTable {
    /// The fixed colours, and then the model's own.
    colors: Vec<[u8; 3]>,
    /// The nearest of the model's own to each colour that is in use.
    indices: HashMap<[u8; 3], u8>,
}

/// The index of the fixed colour that all of `polygon` has, if it takes the tint or leaves its texels as they are.
fn fixed(polygon: &Polygon) -> Option<u8> {
    let index = u8::from(polygon.surface.texture.is_some());
    let Rgb { r, g, b } = FIXED_COLORS[usize::from(index)];
    polygon.corners.iter().all(|corner| corner.color == [r, g, b]).then_some(index)
}

impl ColorTable {
    /// If there are too many colours, it keeps those that leave every other close to one.
    pub fn new<'a>(polygons: impl Iterator<Item = &'a Polygon>) -> Self {
        let own = polygons.filter(|polygon| fixed(polygon).is_none());
        let all: BTreeSet<_> =
            own.flat_map(|polygon| &polygon.corners).map(|corner| corner.color).collect();
        // Among very many, those that the console shows alike are taken as one, to bound the time.
        let mask = if all.len() > 4096 { 0xF8 } else { 0xFF };
        let cell = |color: [u8; 3]| color.map(|level| level & mask | !mask >> 1);
        let cells: Vec<_> =
            all.iter().map(|&color| cell(color)).collect::<BTreeSet<_>>().into_iter().collect();
        let mut colors: Vec<_> =
            FIXED_COLORS.iter().map(|color| [color.r, color.g, color.b]).collect();
        // Each cell's square distance from the nearest colour so far, and that colour's index.
        let mut nearest = vec![(u32::MAX, 0); cells.len()];
        while let Some(worst) = (0..cells.len())
            .max_by_key(|&at| nearest[at].0)
            .filter(|&at| nearest[at].0 > 0 && colors.len() < MOST_COLORS)
        {
            let [r, g, b] = cells[worst];
            for (cell, nearest) in cells.iter().zip(&mut nearest) {
                let [r, g, b] = [
                    cell[0].abs_diff(r) as u32,
                    cell[1].abs_diff(g) as u32,
                    cell[2].abs_diff(b) as u32,
                ];
                if r * r + g * g + b * b < nearest.0 {
                    *nearest = (r * r + g * g + b * b, colors.len() as u8);
                }
            }
            colors.push(cells[worst]);
        }
        let index = |color| nearest[cells.partition_point(|other| *other < cell(color))].1;
        Self { colors, indices: all.into_iter().map(|color| (color, index(color))).collect() }
    }

    /// The index of the colour of each corner of `polygon`.
    pub fn indices<'a>(&'a self, polygon: &'a Polygon) -> impl Iterator<Item = u8> + 'a {
        let fixed = fixed(polygon);
        polygon
            .corners
            .iter()
            .map(move |corner| fixed.unwrap_or_else(|| self.indices[&corner.color]))
    }

    /// The colours, and then how many there are.
    pub fn words(&self) -> impl Iterator<Item = u32> + '_ {
        self.colors
            .iter()
            .map(|&[r, g, b]| Rgb::new(r, g, b).word())
            .chain([self.colors.len() as u32])
    }
}

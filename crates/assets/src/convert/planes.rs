//! Several images of two or four colours in the bits of one 4-bit texture.

use crate::color::{is_clear, CLEAR};
use crate::source::{Image, Pixels};
use crate::{Error, Result};

const BITS: usize = 4;

impl Image {
    /// Makes it a plane for [`Self::from_planes`]: indexed, with at most four entries.
    pub fn into_plane(mut self) -> Result<Self> {
        if self.frames.len() != 1 {
            return Err(Error::new("a plane must be one still image"));
        }
        if matches!(self.pixels, Pixels::Rgba(_)) || self.entries() > 4 {
            self.index_exactly(4)?;
        } else if self.entries() > 2 && self.used_indices().len() <= 2 {
            self.index_exactly(2)?;
        }
        Ok(self)
    }

    /// One texture with a palette for each plane, which shows that plane alone. A plane of two
    /// colours takes one of the four bits, and one of three or four colours takes two.
    pub fn from_planes(planes: &[Self]) -> Result<Self> {
        let bits = |plane: &Self| if plane.entries() <= 2 { 1 } else { 2 };
        let total: usize = planes.iter().map(bits).sum();
        if total > BITS {
            let each: Vec<_> = planes.iter().map(|plane| bits(plane).to_string()).collect();
            let cause = format!("the planes take {} bits, and there are {BITS}", each.join(" + "));
            return Err(Error::new(cause).help("move one to another texture"));
        }
        let width = planes.iter().map(Self::width).max().unwrap_or(0);
        let height = planes.iter().map(Self::height).max().unwrap_or(0);
        let (mut texels, mut palettes, mut shift) = (vec![0; width * height], Vec::new(), 0);
        for plane in planes {
            let (Pixels::Indexed(indices), mut colors) =
                (&plane.pixels, plane.shown_palette().into_owned())
            else {
                return Err(Error::new("a plane must be indexed"));
            };
            colors.resize(1 << bits(plane), CLEAR);
            let margin = colors.iter().position(|&color| is_clear(color)).unwrap_or(0) as u8;
            for (at, texel) in texels.iter_mut().enumerate() {
                let (x, y) = (at % width, at / width);
                let own = indices.get(y * plane.width() + x).filter(|_| x < plane.width());
                *texel |= own.unwrap_or(&margin) << shift;
            }
            palettes.push((0..1 << BITS).map(|at| colors[(at >> shift) % colors.len()]).collect());
            shift += bits(plane);
        }
        Ok(Self { palettes, ..Self::new(width, height, Pixels::Indexed(texels)) })
    }
}

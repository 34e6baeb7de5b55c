//! A slow and plain model of what the programs should draw.

use emulated_tests::Picture;

pub const ORDERS: [&str; 6] = ["RGB", "RBG", "GRB", "GBR", "BRG", "BGR"];
pub const BACKGROUND: u16 = 8 | 10 << 5 | 12 << 10;

pub fn noise(seed: usize, index: usize) -> u16 {
    ((seed * 7919 + index + 1) as u64 * 0x9E37_79B1 / 8192) as u16
}

pub fn channels(word: u16) -> [i32; 3] {
    [0, 5, 10].map(|shift| i32::from(word >> shift) % 32)
}

pub fn word(channels: [i32; 3]) -> u16 {
    channels.iter().rev().fold(0, |word, &channel| word * 32 + channel.clamp(0, 31) as u16)
}

pub fn reordered(color: u16, row: usize) -> u16 {
    let source = |field: usize| "RGB".find(&ORDERS[row][field..=field]).unwrap();
    word([0, 1, 2].map(|field| channels(color)[source(field)])) | color & 0x8000
}

/// Rows of colour words, where 0 is transparent.
#[derive(Clone)]
pub struct Image(pub Vec<Vec<u16>>);

impl Image {
    pub fn from_fn(width: usize, height: usize, texel: impl Fn(usize, usize) -> u16) -> Self {
        Self((0..height).map(|y| (0..width).map(|x| texel(x, y)).collect()).collect())
    }

    pub fn solid(width: usize, height: usize, color: u16) -> Self {
        Self::from_fn(width, height, |_, _| color)
    }

    /// What `load_noise` loads.
    pub fn noise(bits: usize, side: usize) -> Self {
        Self::from_fn(side, side, |x, y| {
            let bit = (y * side + x) * bits;
            match usize::from(noise(1, bit / 16) >> (bit % 16)) % (1 << bits) {
                0 => 0,
                entry => noise(2, entry),
            }
        })
    }

    pub fn size(&self) -> (usize, usize) {
        (self.0[0].len(), self.0.len())
    }

    pub fn map(&self, change: impl Fn(u16) -> u16) -> Self {
        Self::from_fn(self.size().0, self.size().1, |x, y| change(self.0[y][x]))
    }

    pub fn look(&self, row: usize) -> Self {
        self.map(|color| reordered(color, row))
    }

    pub fn crop(&self, left: usize, top: usize, width: usize, height: usize) -> Self {
        Self::from_fn(width, height, |x, y| self.0[top + y][left + x])
    }

    pub fn mirrored(&self) -> Self {
        let (width, height) = self.size();
        Self::from_fn(width, height, |x, y| self.0[y][width - 1 - x])
    }

    pub fn turned(&self, quarters: i32) -> Self {
        let (width, height) = self.size();
        match quarters {
            0 => self.clone(),
            _ => {
                Self::from_fn(height, width, |x, y| self.0[height - 1 - x][y]).turned(quarters - 1)
            }
        }
    }

    pub fn enlarged(&self, across: usize, down: usize) -> Self {
        let (width, height) = self.size();
        Self::from_fn(width * across, height * down, |x, y| self.0[y / down][x / across])
    }

    pub fn put(&mut self, image: &Self, at: (i32, i32)) {
        self.mix(image, at, |_, front| front);
    }

    /// Draws `image`, with `blend` making each channel of colours that have their flag set.
    pub fn mix(&mut self, image: &Self, (left, top): (i32, i32), blend: fn(i32, i32) -> i32) {
        for (y, row) in (top..).zip(&image.0) {
            for (x, &front) in (left..).zip(row).filter(|(_, &color)| color != 0) {
                let pixel = self.0.get_mut(y as usize).and_then(|row| row.get_mut(x as usize));
                let Some(pixel) = pixel else { continue };
                let mixed = [0, 1, 2].map(|i| blend(channels(*pixel)[i], channels(front)[i]));
                *pixel = if front < 0x8000 { front } else { word(mixed) };
            }
        }
    }

    pub fn picture(&self) -> Picture {
        Picture::from_words(self.size().0, &self.0.concat())
    }
}

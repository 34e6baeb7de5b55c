//! What art should look like on screen, worked out with none of Clutch's code.

use std::fs;
use std::io::Cursor;
use std::ops::Range;
use std::path::Path;

use emulated_tests::Picture;

pub const ORDERS: [&str; 6] = ["RGB", "RBG", "GRB", "GBR", "BRG", "BGR"];

/// Colour words, row by row, where 0 is transparent.
pub struct Reference {
    pub width: usize,
    pub height: usize,
    pub words: Vec<u16>,
}

impl Reference {
    /// An indexed PNG, or an indexed TIM with a CLUT. Any other file gives `None`.
    pub fn open(path: &Path) -> Option<Self> {
        let bytes = fs::read(path).unwrap();
        match path.extension()?.to_str()? {
            "png" => Self::from_png(&bytes),
            "tim" => Self::from_tim(&bytes),
            _ => None,
        }
    }

    fn from_png(bytes: &[u8]) -> Option<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        if reader.info().color_type != png::ColorType::Indexed {
            return None;
        }
        let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut rgba).unwrap();
        let is_translucent = rgba.chunks(4).any(|pixel| (32..224).contains(&pixel[3]));
        let words = rgba.chunks(4).map(|pixel| {
            let color = (0..3).map(|field| u16::from(pixel[field] >> 3) << (5 * field)).sum();
            match (pixel[3], color) {
                (0..32, _) => 0,
                (224.., 0) if is_translucent => 0x0400,
                (32..224, _) | (_, 0) => color | 0x8000,
                _ => color,
            }
        });
        let (width, height) = (frame.width as usize, frame.height as usize);
        Some(Self { width, height, words: words.collect() })
    }

    fn from_tim(bytes: &[u8]) -> Option<Self> {
        let half = |at: usize| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
        let bits = match bytes[4] & 15 {
            8 => 4,
            9 => 8,
            _ => return None,
        };
        let pixels = 20 + 2 * half(16) * half(18);
        let (width, height) = (half(pixels + 8) * 16 / bits, half(pixels + 10));
        let words = (0..width * height).map(|texel| {
            let byte = usize::from(bytes[pixels + 12 + texel * bits / 8]);
            half(20 + 2 * (byte >> (texel * bits % 8) & ((1 << bits) - 1))) as u16
        });
        Some(Self { width, height, words: words.collect() })
    }

    /// Whether every solid texel of the given `columns` and `rows` is somewhere in `picture`, with
    /// its channels in the order that the three letters name.
    pub fn shows(
        &self,
        picture: &Picture,
        order: &str,
        columns: Range<usize>,
        rows: Range<usize>,
    ) -> bool {
        let sources = order.bytes().map(|letter| b"RGB".iter().position(|&l| l == letter).unwrap());
        let sources: Vec<_> = sources.collect();
        let mut texels = Vec::new();
        for (y, x) in rows.clone().flat_map(|y| columns.clone().map(move |x| (y, x))) {
            let word = self.words[y * self.width + x];
            let fields = (0..3).map(|field| (word >> (5 * sources[field]) & 31) << (5 * field));
            if word != 0 {
                texels.push((x - columns.start, y - rows.start, fields.sum::<u16>()));
            }
        }
        // Scattered, so that a wrong place fails early even where the art has flat areas.
        texels.sort_by_key(|&(x, y, _)| (x * 7919 + y * 104_729) % 251);
        (0..=picture.height() - rows.len()).any(|top| {
            (0..=picture.width() - columns.len()).any(|left| {
                texels.iter().all(|&(x, y, word)| picture.word(left + x, top + y) == word)
            })
        })
    }

    /// Whether all of it shows in `picture`.
    pub fn shows_whole(&self, picture: &Picture, order: &str) -> bool {
        self.shows(picture, order, 0..self.width, 0..self.height)
    }
}

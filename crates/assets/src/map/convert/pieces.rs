//! Cuts pictures into pieces that one packet can draw, and finds those that differ only in colour.

use clutch_core::art::Depth;
use clutch_core::color::Color;
use clutch_core::rect::Rect;

use super::blend::{plain, Texel, BLENDED, SOLID};
use super::patch::Patch;
use super::summary::Summary;
use crate::map::bitmap::{area, Bitmap, Pair};
use crate::map::set::Set;
use crate::quantize::{Histogram, Mapper};

/// The longest side of a piece. A 4-bit one of this size fills the GPU's texture cache.
const SIDE: i32 = 64;
const MOST_PIECES: usize = 1 << 17;

/// The pieces would take more VRAM than there is.
pub struct Full;

/// Which of a piece's colours each texel has. They are numbered as they first appear.
#[derive(PartialEq, Eq, Hash)]
pub struct Pattern {
    pub size: Pair,
    pub texels: Vec<u8>,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Piece {
    pub pattern: usize,
    pub colors: Vec<Color>,
    pub is_blended: bool,
}

impl Piece {
    pub fn depth(&self) -> Depth {
        if self.colors.len() <= 16 {
            Depth::Four
        } else {
            Depth::Eight
        }
    }
}

/// A piece, at a step from its cell's corner.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Placed {
    pub piece: usize,
    pub offset: Pair,
}

pub struct Pieces {
    pub patterns: Set<Pattern>,
    pieces: Set<Piece>,
    bytes: usize,
    /// The colours that all pieces of over 16 must make do with.
    fewer_colors: Option<Mapper>,
    /// For each texel, 0, or one more than its number in the pattern that is being made.
    numbers: Vec<u16>,
}

impl Pieces {
    /// With `bitmaps`, pieces of over 16 colours share the 256 that suit those best.
    pub fn new(bitmaps: Option<&Set<Bitmap>>) -> Self {
        let fewer_colors = bitmaps.map(|bitmaps| {
            let pixels = Vec::from_iter(bitmaps.iter().flat_map(|it| &it.pixels).copied());
            // Clear takes an entry, and so may either kind of black.
            Histogram::new(&pixels).palette(254)
        });
        let (patterns, pieces) = Default::default();
        Self { patterns, pieces, bytes: 0, fewer_colors, numbers: vec![0; 2 * SOLID as usize] }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter()
    }

    pub fn get(&self, number: usize) -> &Piece {
        &self.pieces[number]
    }

    pub fn size(&self, number: usize) -> Pair {
        self.patterns[self.pieces[number].pattern].size
    }

    /// Adds to `placed` the pieces that draw a picture of `size` at `at`.
    pub fn cut(
        &mut self,
        texels: Vec<Texel>,
        at: Pair,
        size: Pair,
        placed: &mut Vec<Placed>,
    ) -> Result<(), Full> {
        let whole = Patch { at, size, texels };
        for top in (0..size[1]).step_by(SIDE as usize) {
            for left in (0..size[0]).step_by(SIDE as usize) {
                let patch =
                    whole.crop([left, top], [SIDE.min(size[0] - left), SIDE.min(size[1] - top)]);
                self.add(patch, placed);
            }
        }
        if self.bytes > 2 * Rect::VRAM.area() || self.pieces.len() > MOST_PIECES {
            Err(Full)
        } else {
            Ok(())
        }
    }

    fn add(&mut self, patch: Patch, placed: &mut Vec<Placed>) {
        let Some(mut patch) = patch.trimmed() else { return };
        let (mut texels, mut colors) = self.number(&patch);
        if let Some(mapper) = self.fewer_colors.as_mut().filter(|_| colors.len() > 16) {
            for texel in patch.texels.iter_mut().filter(|texel| **texel != 0) {
                let rgb = Color(*texel as u16).to_rgb();
                let index = mapper.index([
                    rgb.r,
                    rgb.g,
                    rgb.b,
                    if *texel & BLENDED == SOLID { 255 } else { 128 },
                ]);
                *texel = plain(mapper.palette[usize::from(index)], 255);
            }
            (texels, colors) = self.number(&patch);
        }
        let is_blended = colors.iter().any(|color| color & BLENDED == BLENDED);
        let [width, height] = patch.size;
        // A console samples a rectangle of odd width wrongly, unless that is 1.
        let is_odd = width % 2 == 1 && width > 1;
        let has_room = colors.contains(&0) || !matches!(colors.len(), 16 | 256);
        let parts = match () {
            // Solid black has the blend flag, so it cannot be in a piece that is blended.
            () if is_blended && colors.contains(&SOLID) => {
                vec![patch.only(SOLID), patch.only(BLENDED)]
            }
            () if colors.len() > 256 && width > height => {
                let half = width / 4 * 2;
                vec![
                    patch.crop([0, 0], [half, height]),
                    patch.crop([half, 0], [width - half, height]),
                ]
            }
            () if colors.len() > 256 => {
                let half = height / 2;
                vec![
                    patch.crop([0, 0], [width, half]),
                    patch.crop([0, half], [width, height - half]),
                ]
            }
            () if is_odd && has_room => {
                patch = patch.crop([0, 0], [width + 1, height]);
                (texels, colors) = self.number(&patch);
                Vec::new()
            }
            () if is_odd => vec![
                patch.crop([0, 0], [width - 1, height]),
                patch.crop([width - 1, 0], [1, height]),
            ],
            () => Vec::new(),
        };
        if !parts.is_empty() {
            return parts.into_iter().for_each(|part| self.add(part, placed));
        }
        let word = |&texel: &Texel| if texel == SOLID { Color::BLACK } else { Color(texel as u16) };
        let (known, colors) = (self.patterns.len(), Vec::from_iter(colors.iter().map(word)));
        let piece = Piece {
            pattern: self.patterns.add(Pattern { size: patch.size, texels }),
            colors,
            is_blended,
        };
        if self.patterns.len() > known {
            self.bytes += self.bytes_of(&piece);
        }
        placed.push(Placed { piece: self.pieces.add(piece), offset: patch.at });
    }

    /// The number of each texel's colour, and those colours. The numbers are good for up to 256.
    fn number(&mut self, patch: &Patch) -> (Vec<u8>, Vec<Texel>) {
        let (mut texels, mut colors) = (Vec::with_capacity(patch.texels.len()), Vec::new());
        for &texel in &patch.texels {
            let number = &mut self.numbers[texel as usize];
            if *number == 0 {
                colors.push(texel);
                *number = colors.len() as u16;
            }
            texels.push((*number - 1) as u8);
        }
        colors.iter().for_each(|&color| self.numbers[color as usize] = 0);
        (texels, colors)
    }

    fn bytes_of(&self, piece: &Piece) -> usize {
        area(self.patterns[piece.pattern].size) * usize::from(piece.depth().bits()) / 8
    }

    pub fn summary(&self) -> Summary {
        Summary {
            tiles: self.pieces.len(),
            textures: self.patterns.len(),
            eight_bit: self.iter().filter(|piece| piece.depth() == Depth::Eight).count(),
            shared_bytes: self.iter().map(|piece| self.bytes_of(piece)).sum::<usize>() - self.bytes,
            ..Summary::default()
        }
    }
}

//! The tiles of maps, in VRAM.

use clutch_core::clut::Clut;
use clutch_core::map::format::{Tables, MAX_SHEETS};
use clutch_core::map::{MapLevel, Page};

use super::texture::load_all;
use super::{filled, Art, Asset, Cluts, Release, Texture, Textures};
use crate::{Error, Gpu, Vram};

/// A map as it is stored in an executable: its levels, and the tiles that they use.
#[derive(Clone, Copy, Debug)]
pub struct MapArt<'a> {
    words: &'a [u32],
    /// The first has the palettes of all.
    sheets: &'a [Art<'a>],
}

impl<'a> MapArt<'a> {
    /// What generated code makes it of.
    #[doc(hidden)]
    pub const fn new(words: &'a [u32], sheets: &'a [Art<'a>]) -> Self {
        assert!(sheets.len() <= MAX_SHEETS);
        Self { words, sheets }
    }

    /// The words that `include_bytes!` gave. It does not compile unless they are `BYTES` long.
    #[doc(hidden)]
    pub const fn words<const WORDS: usize, const BYTES: usize>(
        bytes: &[u8; BYTES],
    ) -> [u32; WORDS] {
        bytemuck::must_cast(*bytes)
    }

    /// The colours that it takes in a palette engine.
    pub const fn palette_room(&self) -> usize {
        match self.sheets.first() {
            Some(sheet) => sheet.colors().palette_room(),
            None => 0,
        }
    }
}

/// A map whose tiles are in VRAM. The [module](crate::map) has a longer example.
///
/// ```no_run
/// use clutch::map::MapArt;
/// use clutch::{Console, Error};
///
/// fn show_first_level(console: &mut Console, art: &MapArt) -> Result<(), Error> {
///     let map = console.load(art)?;
///     console.frame().map(&map.level(0), (0, 0));
///     console.free(map);
///     Ok(())
/// }
/// ```
#[derive(Debug)]
pub struct Map<'a> {
    words: &'a [u32],
    sheets: Textures<MAX_SHEETS>,
}

impl<'a> Map<'a> {
    /// What a level on the disc makes it of. `first` has the palettes.
    #[doc(hidden)]
    pub fn from_parts<const A: usize, const B: usize>(
        words: &'a [u32],
        first: Textures<A>,
        rest: Textures<B>,
    ) -> Self {
        let mut sheets = Textures::EMPTY;
        for (place, sheet) in sheets.0.iter_mut().zip(first.0.into_iter().chain(rest.0)) {
            *place = sheet;
        }
        Self { words, sheets }
    }

    /// Level `number`, counted from 0, as the editor saved it. A map from Tiled has one. It panics
    /// if there is no such level.
    #[track_caller]
    pub fn level(&self, number: usize) -> MapLevel<'a> {
        let pages = core::array::from_fn(|sheet| self.sheets[sheet].page());
        MapLevel::new(Tables::new(self.words), number, pages, self.clut())
    }

    /// How many levels it has.
    pub fn level_count(&self) -> usize {
        Tables::new(self.words).levels.len()
    }

    /// Its first palette. A row of this stands for the same row of them all.
    #[inline]
    pub fn clut(&self) -> Clut {
        self.sheets.clut()
    }

    /// All its palettes.
    #[inline]
    pub fn cluts(&self) -> &Cluts {
        self.sheets.cluts()
    }
}

impl Texture {
    fn page(&self) -> Page {
        let (u, v) = self.uv();
        Page { mode: self.draw_mode(), texel: u32::from(v) << 8 | u32::from(u) }
    }
}

impl AsRef<Cluts> for Map<'_> {
    fn as_ref(&self) -> &Cluts {
        self.cluts()
    }
}

impl<'a> Asset for MapArt<'a> {
    type Loaded = Map<'a>;

    fn load(&self, gpu: &mut Gpu, vram: &mut Vram) -> Result<Map<'a>, Error> {
        filled(Map { words: self.words, sheets: Textures::EMPTY }, vram, |map, vram| {
            load_all(self.sheets, &mut map.sheets.0, gpu, vram)
        })
    }
}

impl Release for Map<'_> {
    fn release(self, vram: &mut Vram) {
        self.sheets.release(vram);
    }
}

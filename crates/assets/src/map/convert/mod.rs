//! From a document to what the console loads.

mod blend;
mod cells;
mod looks;
mod palettes;
mod patch;
mod pieces;
mod sheets;
mod summary;
mod tables;

use std::collections::HashSet;
use std::path::PathBuf;

use clutch_core::art::Depth;
use clutch_core::color::Color;
use clutch_core::map::format::MAX_SHEETS;
use clutch_core::vram::ClutGrid;

use super::catalog::Catalog;
use super::document::{check_count, Document};
use super::Settings;
use crate::{layout, limits, Error, Result};
use cells::Cells;
use palettes::Palettes;
use pieces::Pieces;
pub use sheets::Sheet;
pub use summary::Summary;

/// The palette engine spends about 4,000 cycles on each, for every step of a fade.
const MOST_WIDE_PALETTES: usize = 64;

/// A converted map.
///
/// ```no_run
/// use clutch_assets::map::{Map, Settings};
///
/// let map = Map::open(&Settings::new("town.tmx"))?;
/// let png: Vec<u8> = map.to_png(0)?;
/// # Ok::<(), clutch_assets::Error>(())
/// ```
#[derive(Debug)]
pub struct Map {
    /// Its levels, which stay in RAM.
    pub words: Vec<u32>,
    /// The textures that hold its tiles. Any 8-bit ones come first.
    pub sheets: Vec<Sheet>,
    /// Palettes for the depth of the first sheet. One of 256 colours may hold sixteen of 16.
    pub palettes: Vec<Vec<Color>>,
    /// The rows reserved beneath each palette.
    pub spare_rows: u16,
    /// What converting it saved.
    pub summary: Summary,
    /// What was lost or left out.
    pub notes: Vec<String>,
    /// Every file that it was made from.
    pub sources: Vec<PathBuf>,
    pub(crate) catalog: Catalog,
    /// Whether its first layer is a colour that a preview leaves out.
    pub(super) hides_background: bool,
}

/// What an attempt gives up, so that a map fits.
#[derive(Clone, Copy)]
struct Compromise {
    plain_blending: bool,
    fewer_colors: bool,
}

impl Map {
    /// How its palettes are arranged in VRAM.
    pub fn clut_grid(&self) -> ClutGrid {
        let depth = self.sheets.first().map_or(Depth::Four, |sheet| sheet.depth);
        ClutGrid::new(depth, self.palettes.len(), self.spare_rows)
    }

    /// Whether it would load, in a game that has no other art.
    fn fits(&self, settings: &Settings) -> bool {
        let taken = settings.taken.clone().unwrap_or_else(|| layout::taken(320, &[]));
        let (mut vram, grid) = (layout::vram_beside(&taken), self.clut_grid());
        let mut place =
            |sheet: &Sheet| vram.allocate_texture(sheet.size.0, sheet.size.1, sheet.depth).is_ok();
        self.sheets.len() <= MAX_SHEETS
            && self.sheets.iter().all(&mut place)
            && (grid.count() == 0 || vram.allocate(grid.size().0, grid.size().1).is_ok())
    }
}

pub fn convert(document: &Document, settings: &Settings) -> Result<Map> {
    check_names(document, settings)?;
    let Catalog { objects, levels, .. } = &document.catalog;
    let properties =
        objects.iter().map(|it| &it.properties).chain(levels.iter().map(|it| &it.properties));
    let properties = properties.chain(document.tiles.iter().map(|it| &it.properties));
    let names: HashSet<_> = properties.flat_map(|it| it.keys()).collect();
    check_count(names.len(), limits::MAP_PROPERTIES, "names of properties")?;
    let (is_translucent, mut is_colorful) = (blend::is_needed(document), false);
    for (plain_blending, fewer_colors) in
        [(false, false), (true, false), (false, true), (true, true)]
    {
        if (plain_blending && !is_translucent) || (fewer_colors && !is_colorful) {
            continue;
        }
        let compromise = Compromise { plain_blending, fewer_colors };
        let mut pieces = Pieces::new(fewer_colors.then_some(&document.pictures.bitmaps));
        if let Some(map) = attempt(document, settings, compromise, &mut pieces)? {
            return Ok(map);
        }
        is_colorful |= pieces.iter().any(|piece| piece.depth() == Depth::Eight);
    }
    let error = Error::new("the tiles and pictures that it uses do not fit in VRAM");
    Err(error.help("use fewer or smaller ones, and scale or turn fewer objects"))
}

fn check_names(document: &Document, settings: &Settings) -> Result<()> {
    let has_class = |class: &&String| document.tiles.iter().any(|tile| tile.class == **class);
    if let Some(class) = settings.keep.iter().find(|class| !has_class(class)) {
        return Err(Error::new(format!("`keep` names {class:?}, and no tile is of that class")));
    }
    match settings.see_through.iter().find(|name| !document.catalog.layers.contains(name)) {
        Some(name) => {
            Err(Error::new(format!("`see_through` names {name:?}, and no layer has that name")))
        }
        None => Ok(()),
    }
}

/// The map, unless it takes too much memory.
fn attempt(
    document: &Document,
    settings: &Settings,
    compromise: Compromise,
    pieces: &mut Pieces,
) -> Result<Option<Map>> {
    let mut cells = Cells::new(document, pieces);
    if cells.add_all(settings, compromise.plain_blending).is_err() {
        return Ok(None);
    }
    let cells::Filled { kinds, levels, is_too_large_to_bake } = cells.finish();
    // Exact opacity makes a tile for each thing that lies beneath a translucent one.
    let can_shrink = !compromise.plain_blending && blend::is_needed(document);
    if kinds.len() > limits::MAP_TILES && can_shrink {
        return Ok(None);
    }
    let (palettes, spare_rows) = (Palettes::new(pieces), settings.spare_rows.into());
    if palettes.wide_count() > MOST_WIDE_PALETTES {
        return Ok(None);
    }
    let (sheets, spots) = sheets::pack(pieces, &palettes);
    let mut map = Map {
        words: Vec::new(),
        sheets,
        palettes: palettes.rows(),
        spare_rows,
        summary: Summary {
            cluts: palettes.count(),
            whole_bytes: document.pictures.image_pixels(),
            ..pieces.summary()
        },
        notes: document.notes.clone(),
        sources: document.pictures.sources.clone(),
        catalog: document.catalog.clone(),
        hides_background: document.format == "Tiled"
            && document.levels[0].layers.first().is_some_and(|it| it.is_background),
    };
    if !map.fits(settings) {
        return Ok(None);
    }
    let art = looks::Art { pieces, spots: &spots, ids: &palettes.ids(map.clut_grid()) };
    map.words = match tables::write(document, &kinds, &levels, &art, &mut map.catalog) {
        Err(_) if can_shrink => return Ok(None),
        words => words?,
    };
    if compromise.plain_blending || is_too_large_to_bake {
        map.notes.push("it is too large for each opacity to be exact, so translucent pixels blend half and half".into());
    }
    if compromise.fewer_colors {
        map.notes
            .push("to fit VRAM, its tiles of over 16 colours were quantised to 256 in all".into());
    }
    Ok(Some(map))
}

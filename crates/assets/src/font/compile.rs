//! From a font's file to what the console draws it with.

use std::path::{Path, PathBuf};

use clutch_core::art::Depth;
use clutch_core::color::{Color, Rgb};
use serde_json::{json, Value};

use super::atlas::{self, Texture};
use super::characters::Wanted;
use super::face::Face;
use super::kind::Kind;
use super::settings::Settings;
use super::{bmfont, kerning, paint, sheet, table};
use crate::{read_file, Error, Result};

/// A font that is ready for the console.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// Its glyphs.
    pub textures: Vec<Texture>,
    /// The bits in a texel of those.
    pub depth: Depth,
    /// A palette for each colour of text.
    pub rows: Vec<Vec<Color>>,
    /// What finds each character's glyph.
    pub table: Vec<u32>,
    /// The characters that it holds, in order.
    pub characters: String,
    /// The pixels in an em, if it has such a thing.
    pub size: Option<f32>,
    /// The font's file, and each other that was read.
    pub sources: Vec<PathBuf>,
    /// What was lost or left out.
    pub notes: Vec<String>,
    facts: Value,
}

impl Compiled {
    /// Converts the file at `path` as a manifest would that gave only its `colors`.
    pub fn open(path: &Path, colors: &[Rgb]) -> Result<Self> {
        Self::new(&Settings { file: path.into(), colors: colors.into(), ..Settings::default() })
    }

    pub(crate) fn new(settings: &Settings) -> Result<Self> {
        compile(settings).map_err(|error| error.in_file(&settings.file))
    }
}

/// What `clutch inspect` says of the font at `path`, converted with every default.
pub fn describe(path: &Path) -> Result<Value> {
    Compiled::open(path, &[]).map(|font| font.facts)
}

fn compile(settings: &Settings) -> Result<Compiled> {
    let bytes = read_file(&settings.file)?;
    let kind = Kind::of(&bytes, &settings.file);
    check_keys(kind, settings)?;
    let wanted = Wanted::new(settings, kind.is_none())?;
    let mut face = read(kind, &bytes, settings, &wanted)?;
    wanted.complete(&mut face);
    face.glyphs.retain(|letter, _| {
        (kind.is_none() && !letter.is_control()) || wanted.all.contains(letter)
    });
    if face.glyphs.values().all(|glyph| glyph.width == 0) {
        let help = "name those that it has in `characters`, `ranges` or `text`";
        return Err(Error::new("it draws none of the characters that are wanted").help(help));
    }
    if settings.ignores_kerning {
        face.kerning.clear();
    }

    let mut painted = paint::paint(&mut face, settings);
    // An outline would otherwise cut into the letter before.
    let spacing =
        i32::from(settings.letter_spacing) + i32::from(settings.outline.is_some() && face.is_tight);
    painted.glyphs.values_mut().filter(|it| it.advance > 0).for_each(|it| it.advance += spacing);
    let (textures, mut glyphs) = atlas::pack_all(&painted.glyphs, painted.depth)?;
    let kerning = kerning::classify(&face.kerning, &mut glyphs);
    if kerning.lost > 0 {
        face.notes.push(format!("{} of its rarer kerning pairs were left out", kerning.lost));
    }
    let decoration = i32::from(settings.outline.is_some()) + i32::from(settings.shadow.is_some());
    let line_height =
        settings.line_height.map_or(face.line_height + decoration, i32::from).clamp(1, 1024);
    let table = table::write(&glyphs, &kerning, line_height, painted.blends);

    let mut facts = json!({
        "kind": "font",
        "format": face.format,
        "name": face.name,
        "characters": face.available,
        "characters_kept": glyphs.len(),
        "kerning_pairs": kerning.pairs,
        "line_height": line_height,
        "pixel_font": !face.is_tight,
        "texture_bytes": textures.iter().map(|it| 2 * it.cells.len()).sum::<usize>(),
        "notes": face.notes,
    });
    for (key, size) in [("size", face.size), ("exact_size", face.exact_size)] {
        if let Some(size) = size {
            facts[key] = if size.fract() == 0.0 { json!(size as u32) } else { json!(size) };
        }
    }
    Ok(Compiled {
        textures,
        depth: painted.depth,
        rows: painted.rows,
        table,
        characters: glyphs.into_keys().collect(),
        size: face.size,
        sources: [vec![settings.file.clone()], face.sources, wanted.sources].concat(),
        notes: crate::notes_on(&settings.file, &face.notes),
        facts,
    })
}

fn read(kind: Option<Kind>, bytes: &[u8], settings: &Settings, wanted: &Wanted) -> Result<Face> {
    match kind {
        #[cfg(feature = "font")]
        Some(Kind::Outlines) => super::outlines::read(bytes, settings, &wanted.with_stand_ins()),
        #[cfg(not(feature = "font"))]
        Some(Kind::Outlines) => Err(crate::importer::missing(&["font"])),
        Some(Kind::Woff) => {
            Err(Error::new("this is a font for the web").help("use its .ttf or .otf form"))
        }
        Some(Kind::BmFont) => bmfont::read(bytes, &settings.file, &wanted.with_stand_ins()),
        None => sheet::read(settings),
    }
}

/// Refuses a key that would do nothing for this kind of file.
fn check_keys(kind: Option<Kind>, settings: &Settings) -> Result<()> {
    let has_outlines = matches!(kind, Some(Kind::Outlines | Kind::Woff));
    let keys = [
        ("size", settings.size.is_some() && !has_outlines, "a TTF or OTF"),
        ("smooth", settings.is_sharp && !has_outlines, "a TTF or OTF"),
        ("grid", settings.grid.is_some() && kind.is_some(), "a sheet"),
        ("color_key", settings.color_key.is_some() && kind.is_some(), "a sheet"),
        ("proportional", settings.is_proportional && kind.is_some(), "a sheet"),
    ];
    match keys.into_iter().find(|&(_, is_amiss, _)| is_amiss) {
        Some((key, _, owner)) => {
            Err(Error::new(format!("`{key}` is only for {owner}")).help("leave it out"))
        }
        None => Ok(()),
    }
}

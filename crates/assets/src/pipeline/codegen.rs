//! Rust source for units whose data is in the executable.

use std::collections::BTreeMap;

use clutch_core::art::Home;

use super::art::{Art, Piece, Shape, Variants};
use super::data::Span;
use super::meshes::{texture_name, Model, ALL_ACTIONS, COLLISION};
use super::names::suffixed;
use super::save::Save;
use super::unit::{Kind, Unit};
use super::Cache;

const ACTION: &str = "clutch::model::Action<'static>";

/// The unit's constant, and its further ones.
pub fn constants(unit: &Unit, cache: &Cache) -> String {
    let own = match &unit.kind {
        Kind::Art(art) => art_constant(unit, art, cache),
        Kind::Font { art, table } => font_constant(unit, art, *table, cache),
        Kind::Model(model) => model_constants(unit, model),
        Kind::Save(save) => save_constant(unit, save),
        #[cfg(feature = "map")]
        Kind::Map(levels) => map_constant(unit, levels, cache),
        Kind::Audio(audio) => {
            let (type_name, value) = super::sound::constant(unit, audio, &cache.data_path(unit));
            constant(&describe(unit), &unit.name, type_name, &value)
        }
    };
    own + &extras(unit)
}

fn art_constant(unit: &Unit, art: &Art, cache: &Cache) -> String {
    let (type_name, value) = art_value(art);
    constant(&describe(unit), &unit.name, &type_name, &block(unit, art, cache, &value))
}

fn font_constant(unit: &Unit, art: &Art, table: Span, cache: &Cache) -> String {
    let type_name = format!("clutch::art::FontArt<'static, {}>", art.pieces.len());
    let value =
        format!("a::FontArt {{ pages: {}, table: {} }}", art_value(art).1, slice("cells", table));
    constant(&describe(unit), &unit.name, &type_name, &block(unit, art, cache, &value))
}

/// Its type, and an expression for it within a [`block`].
fn art_value(art: &Art) -> (String, String) {
    let pieces = pieces(art);
    let (mut type_name, mut value) = match art.shape {
        Shape::Single => ("Art<'static>".into(), pieces[0].clone()),
        Shape::Sheet => {
            (format!("Sheet<'static, {}>", pieces.len()), format!("a::Sheet({})", array(&pieces)))
        }
        Shape::Picture(width, height) => ("Picture<'static>".into(), picture(art, width, height)),
        Shape::Palettes => ("PaletteSet<'static>".into(), "COLORS".into()),
    };
    if let Some(cells) = cell_map(art) {
        type_name = "CellPicture<'static>".into();
        value = format!("a::CellPicture {{ picture: {value}, cells: {cells} }}");
    }
    let variants = match &art.variants {
        Variants::None => None,
        Variants::Effects(rows) => Some((
            "clutch::palette::Family<'static>",
            format!("clutch::palette::Family::new(const {{ &{} }})", array(rows)),
        )),
        Variants::Baked(span) => Some(("&'static [clutch::Color]", slice("colors", *span))),
    };
    if let Some((variants_type, variants)) = variants {
        type_name = format!("Varied<clutch::art::{type_name}, {variants_type}>");
        value = format!("a::Varied {{ base: {value}, variants: {variants} }}");
    }
    (format!("clutch::art::{type_name}"), value)
}

/// The meshes and each clip are statics of their own, so that those which a game never names are
/// not linked.
fn model_constants(unit: &Unit, model: &Model) -> String {
    let words = unit.data.words(model.meshes);
    let (count, objects) = (words.len(), model.objects.to_rust());
    let textures = model.textures.join(", ");
    let value = format!(
        "{{
    use clutch::model as m;
    static WORDS: [u32; {count}] = {words:?};
    m::ModelArt {{ meshes: m::Meshes::embedded(&WORDS), objects: {objects}, textures: [{textures}] }}
}}"
    );
    let type_name = format!("clutch::model::ModelArt<'static, {}>", model.textures.len());
    let mut source = constant(&describe(unit), &unit.name, &type_name, &value);
    if let Some(words) = model.collision.map(|span| unit.data.words(span)) {
        let value = format!(
            "{{ static WORDS: [u32; {}] = {words:?}; clutch::model::Collision::embedded(&WORDS) }}",
            words.len()
        );
        let (name, type_name) = (suffixed(unit, COLLISION), "clutch::model::Collision<'static>");
        source += &constant("Its surfaces.", &name, type_name, &value);
    }

    for (number, texture) in model.textures.iter().enumerate() {
        let own = texture_name(&unit.name, number);
        if own != *texture {
            source +=
                &constant("A texture that it shares.", &own, "clutch::art::Art<'static>", texture);
        }
    }
    let mut statics = BTreeMap::new();
    let mut embed = |kind: &str, span: Span| {
        // No constant's name has lower-case letters.
        let name = format!("{}_data_{}", unit.name, span.start);
        let item = match (kind, unit.data.words(span), unit.data.bytes(span)) {
            ("words", words, _) => format!("[u32; {}] = {words:?}", words.len()),
            (_, _, bytes) => format!("[u8; {}] = *b\"{}\"", bytes.len(), bytes.escape_ascii()),
        };
        statics.insert(
            span,
            format!("#[allow(dead_code, non_upper_case_globals)]\nstatic {name}: {item};\n\n"),
        );
        format!("&{name}")
    };
    let names: Vec<_> = model.actions.iter().map(|it| suffixed(unit, &it.suffix)).collect();
    for (action, name) in model.actions.iter().zip(&names) {
        source += &constant(&action.describe(), name, ACTION, &action.to_rust(&mut embed));
    }
    source.extend(statics.into_values());
    let (name, list) =
        (suffixed(unit, ALL_ACTIONS), format!("&[{}]", names[..model.listed].join(", ")));
    source + &constant("All of its actions.", &name, &format!("&[{ACTION}]"), &list)
}

pub fn save_constant(unit: &Unit, save: &Save) -> String {
    constant(&describe(unit), &unit.name, "clutch::card::SaveFile", &save.to_rust(&unit.data))
}

/// The documentation of a unit's constant.
pub fn describe(unit: &Unit) -> String {
    let file = unit.sources[0].file_name().unwrap_or_default().to_string_lossy();
    match &unit.kind {
        Kind::Art(art) | Kind::Font { art, .. } => {
            format!("From `{file}`: {}-bit, {} bytes of VRAM.", art.bits, art.vram_bytes())
        }
        Kind::Model(_) => format!("From `{file}`: a model of {} bytes.", unit.data_bytes()),
        Kind::Save(save) => format!("The save {:?}, with the icon `{file}`.", save.id),
        #[cfg(feature = "map")]
        Kind::Map(_) => format!("From `{file}`: a map of {} bytes.", unit.data_bytes()),
        Kind::Audio(audio) => {
            format!("From `{file}`: {}, {} bytes of sound RAM.", audio.kind(), audio.ram_bytes())
        }
    }
}

pub fn extras(unit: &Unit) -> String {
    let mut source = String::new();
    for extra in &unit.extras {
        let name = suffixed(unit, &extra.suffix);
        source += &constant(&extra.doc, &name, &extra.type_name, &extra.value);
    }
    source
}

pub fn constant(doc: &str, name: &str, type_name: &str, value: &str) -> String {
    let doc = doc.replace(char::is_control, " ");
    format!("#[doc = {doc:?}]\n#[allow(dead_code)]\npub const {name}: {type_name} = {value};\n\n")
}

/// An expression in which `value` can name the unit's `BLOB` and `COLORS`. The bytes are included,
/// not written out, so that it compiles quickly.
pub fn block(unit: &Unit, art: &Art, cache: &Cache, value: &str) -> String {
    let (cells, path) = (unit.data.0.len(), cache.data_path(unit));
    let (depth, spare_rows) = (art.depth(), art.spare_rows);
    let (colors, home) = (slice("colors", art.colors), home(art.clut_home));
    format!(
        "{{
    use clutch::art as a;
    static BLOB: a::Blob<{cells}> = a::Blob::new(include_bytes!({path:?}));
    const COLORS: a::PaletteSet<'static> = a::PaletteSet {{
        depth: a::Depth::{depth:?}, colors: {colors}, spare_rows: {spare_rows}, home: {home},
    }};
    {value}
}}"
    )
}

pub fn picture(art: &Art, width: u16, height: u16) -> String {
    let pieces = array(&pieces(art));
    format!("a::Picture {{ width: {width}, height: {height}, pieces: const {{ &{pieces} }} }}")
}

/// An expression of type `CellMap`, if the art has cells.
pub fn cell_map(art: &Art) -> Option<String> {
    let (side, palettes) = art.cells.as_ref()?;
    Some(format!("clutch::art::CellMap {{ side: {side}, palettes: &{palettes:?} }}"))
}

fn pieces(art: &Art) -> Vec<String> {
    let piece = |piece: &Piece| {
        let (cells, home) = (slice("cells", piece.cells), home(piece.home));
        format!("COLORS.on(({}, {}), {cells}, {home})", piece.width, piece.height)
    };
    art.pieces.iter().map(piece).collect()
}

pub fn array(items: &[String]) -> String {
    let lines: Vec<_> = items.iter().map(|item| format!("\n        {item},")).collect();
    format!("[{}\n    ]", lines.concat())
}

fn slice(method: &str, span: Span) -> String {
    format!("BLOB.{method}({}, {})", span.start, span.count)
}

/// An expression of type `Home`, where `a` names `clutch::art`.
pub fn home(home: Option<Home>) -> String {
    home.map_or("a::Home::ANYWHERE".into(), |Home { x, y }| format!("a::Home {{ x: {x}, y: {y} }}"))
}

#[cfg(feature = "map")]
fn map_constant(unit: &Unit, levels: &super::map_levels::Levels, cache: &Cache) -> String {
    let (words, path) = (unit.data_bytes() / 4, cache.data_path(unit));
    let each = |(name, count): &(String, usize)| {
        Vec::from_iter((0..*count).map(|at| format!("{name}.0[{at}]")))
    };
    let sheets = Vec::from_iter(levels.sheets.iter().flat_map(each)).join(", ");
    let value = format!(
        "{{
    static WORDS: [u32; {words}] = clutch::map::MapArt::words(include_bytes!({path:?}));
    clutch::map::MapArt::new(&WORDS, &[{sheets}])
}}"
    );
    constant(&describe(unit), &unit.name, "clutch::map::MapArt<'static>", &value)
}

//! Rust source for units. Their bytes are included, not written out, so it compiles quickly.

use clutch_core::art::Home;

use super::names::suffixed;
use super::unit::{Shape, Span, Unit, Variants};
use super::Cache;

/// The unit's constant, and its further ones.
pub fn constants(unit: &Unit, cache: &Cache) -> String {
    let pieces = pieces(unit);
    let (mut type_name, mut value) = match unit.shape {
        Shape::Art => ("Art<'static>".into(), pieces[0].clone()),
        Shape::Sheet => {
            (format!("Sheet<'static, {}>", pieces.len()), format!("a::Sheet({})", array(&pieces)))
        }
        Shape::Picture(width, height) => ("Picture<'static>".into(), picture(unit, width, height)),
        Shape::Palettes => ("PaletteSet<'static>".into(), "COLORS".into()),
        Shape::Model { textures } => {
            let type_name = format!("clutch::model::ModelArt<'static, {textures}>");
            return constant("A model.", &unit.name, &type_name, &unit.source) + &extras(unit);
        }
    };
    let variants = match &unit.variants {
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
    let file = unit.sources[0].file_name().unwrap_or_default().to_string_lossy();
    let doc = format!("From `{file}`: {}-bit, {} bytes of VRAM.", unit.bits, unit.vram_bytes());
    let type_name = format!("clutch::art::{type_name}");
    constant(&doc, &unit.name, &type_name, &block(unit, cache, &value)) + &extras(unit)
}

fn extras(unit: &Unit) -> String {
    let mut source = String::new();
    for extra in &unit.extras {
        let name = suffixed(unit, &extra.suffix);
        source += &constant(&extra.doc, &name, &extra.type_name, &extra.value);
    }
    source
}

fn constant(doc: &str, name: &str, type_name: &str, value: &str) -> String {
    let doc = doc.replace(char::is_control, " ");
    format!("#[doc = {doc:?}]\n#[allow(dead_code)]\npub const {name}: {type_name} = {value};\n\n")
}

/// An expression in which `value` can name the unit's `BLOB` and `COLORS`.
pub fn block(unit: &Unit, cache: &Cache, value: &str) -> String {
    let (cells, path) = (unit.blob_cells, cache.blob_path(unit));
    let (depth, spare_rows) = (unit.depth(), unit.spare_rows);
    let (colors, home) = (slice("colors", unit.colors), home(unit.clut_home));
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

pub fn picture(unit: &Unit, width: u16, height: u16) -> String {
    let pieces = array(&pieces(unit));
    format!("a::Picture {{ width: {width}, height: {height}, pieces: const {{ &{pieces} }} }}")
}

fn pieces(unit: &Unit) -> Vec<String> {
    let piece = |piece: &super::unit::Piece| {
        let (cells, home) = (slice("cells", piece.cells), home(piece.home));
        format!("COLORS.on(({}, {}), {cells}, {home})", piece.width, piece.height)
    };
    unit.pieces.iter().map(piece).collect()
}

fn array(items: &[String]) -> String {
    format!("[\n        {},\n    ]", items.join(",\n        "))
}

fn slice(method: &str, span: Span) -> String {
    format!("BLOB.{method}({}, {})", span.start, span.count)
}

fn home(home: Option<Home>) -> String {
    home.map_or("a::Home::ANYWHERE".into(), |Home { x, y }| format!("a::Home {{ x: {x}, y: {y} }}"))
}

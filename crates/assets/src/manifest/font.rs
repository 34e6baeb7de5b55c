//! A manifest's `[[font]]`.

use clutch_core::art::Depth;
use serde::Deserialize;
use toml::Spanned;

use super::cutting::{self, Gap, Key};
use super::entry::{Entry, Importer, Source};
use super::Context;
use crate::font::Settings;
use crate::{spec, Result};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FontTable {
    name: Option<String>,
    file: String,
    size: Option<Spanned<f32>>,
    smooth: Option<bool>,
    #[serde(alias = "chars")]
    characters: Option<String>,
    #[serde(default)]
    ranges: Vec<Spanned<String>>,
    text: Option<Paths>,
    #[serde(default, alias = "colours")]
    colors: Vec<Spanned<String>>,
    outline: Option<Spanned<Decoration>>,
    shadow: Option<Spanned<Decoration>>,
    line_height: Option<u8>,
    #[serde(default)]
    letter_spacing: i8,
    kerning: Option<bool>,
    depth: Option<Spanned<u8>>,
    #[serde(default)]
    spare_rows: u16,
    grid: Option<Spanned<Vec<usize>>>,
    margin: Option<Spanned<Gap>>,
    spacing: Option<Spanned<Gap>>,
    #[serde(alias = "colour_key")]
    color_key: Option<Spanned<Key>>,
    #[serde(default)]
    proportional: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "this takes a path, or a list of them")]
enum Paths {
    One(String),
    Several(Vec<String>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "this takes a colour such as \"#102040\", or true for black")]
enum Decoration {
    Black(bool),
    Color(String),
}

pub fn font(table: &Spanned<FontTable>, context: &Context) -> Result<Entry> {
    let (line, table) = (context.line(&table.span()), table.get_ref());
    let color = |text: &str, span| {
        spec::rgb(&text.to_ascii_lowercase()).map_err(|it| context.error(&span, it))
    };
    let decoration = |given: &Option<Spanned<Decoration>>| match given
        .as_ref()
        .map(|it| (it.get_ref(), it.span()))
    {
        None | Some((Decoration::Black(false), _)) => Ok(None),
        Some((Decoration::Black(true), span)) => color("black", span).map(Some),
        Some((Decoration::Color(text), span)) => color(text, span).map(Some),
    };
    let size = table.size.as_ref().map(|size| match *size.get_ref() {
        pixels if Settings::SIZES.contains(&pixels) => Ok(pixels),
        _ => Err(context.error(&size.span(), "a font's size is from 4 to 96 pixels")),
    });
    let range = |text: &Spanned<String>| match Vec::from_iter(text.get_ref().chars())[..] {
        [first, '-', last] if first <= last => Ok(first..=last),
        _ => Err(context.error(&text.span(), "this is no range").help("write one as \"a-z\"")),
    };
    let depth = table.depth.as_ref().map(|depth| match depth.get_ref() {
        4 => Ok(Depth::Four),
        8 => Ok(Depth::Eight),
        _ => Err(context.error(&depth.span(), "a font's depth must be 4 or 8")),
    });
    let text = match &table.text {
        None => &[][..],
        Some(Paths::One(path)) => std::slice::from_ref(path),
        Some(Paths::Several(paths)) => paths,
    };
    let file = context.path(&table.file);
    let settings = Settings {
        file: file.clone(),
        size: size.transpose()?,
        is_sharp: table.smooth == Some(false),
        characters: table.characters.clone(),
        ranges: table.ranges.iter().map(range).collect::<Result<_>>()?,
        text: text.iter().map(|path| context.path(path)).collect(),
        colors: table
            .colors
            .iter()
            .map(|it| color(it.get_ref(), it.span()))
            .collect::<Result<_>>()?,
        outline: decoration(&table.outline)?,
        shadow: decoration(&table.shadow)?,
        line_height: table.line_height,
        letter_spacing: table.letter_spacing,
        ignores_kerning: table.kerning == Some(false),
        depth: depth.transpose()?,
        grid: cutting::grid(&table.grid, [&table.margin, &table.spacing], context)?,
        color_key: table.color_key.as_ref().map(|key| cutting::key(key, context)).transpose()?,
        is_proportional: table.proportional,
    };
    let name = table.name.clone().unwrap_or_else(|| Entry::stem(&file));
    let entry = Entry::new(name, Source::File(file));
    Ok(Entry { line, spare_rows: table.spare_rows, importer: Importer::Font(settings), ..entry })
}

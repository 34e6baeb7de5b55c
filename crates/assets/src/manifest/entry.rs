//! One table of a manifest.

use std::path::{Path, PathBuf};

use clutch_core::clut::PERMUTED_ROWS;
use clutch_core::tim::Mode;
use serde::Deserialize;
use toml::Spanned;

use super::coloring::{self, Coloring};
use super::cutting::{self, Gap, Key};
use super::Context;
use crate::layout::Taken;
use crate::spec::Spec;
use crate::{ColorKey, Green, Grid, Result};

/// Where an entry's pixels or colours come from.
#[derive(Clone, Debug)]
pub enum Source {
    File(PathBuf),
    /// Images that share a palette.
    Group(Vec<PathBuf>),
    /// Images that share a texture.
    Planes(Vec<PathBuf>),
    /// Each image in a folder, as an entry of its own.
    Folder(PathBuf),
    /// Only the colours of a file.
    Palette(PathBuf),
}

/// What to make of a source.
#[derive(Clone, Debug)]
pub struct Entry {
    pub line: usize,
    /// As the user wrote it; for a folder, a prefix.
    pub name: String,
    pub source: Source,
    pub mode: Option<Mode>,
    pub dither: bool,
    pub coloring: Coloring,
    pub frame: Option<usize>,
    pub grid: Option<Grid>,
    pub color_key: Option<ColorKey>,
    /// How long each frame shows, in milliseconds.
    pub frame_ms: Option<u32>,
    pub palette: Option<PathBuf>,
    pub palettes: Vec<PathBuf>,
    pub recolors: Vec<PathBuf>,
    pub variants: Vec<Spec>,
    pub bake: bool,
    pub spare_rows: u16,
    pub importer: Importer,
}

/// What kind of thing an entry is, with the keys that only that kind has.
#[derive(Clone, Debug)]
pub enum Importer {
    Art,
    Font(crate::font::Settings),
    Map(crate::map::Settings),
    Model(ModelTable),
    Save(SaveSettings),
    Sound(crate::sound::Settings),
}

/// What a save has besides its icon.
#[derive(Clone, Debug)]
pub struct SaveSettings {
    /// Its file's name on the card.
    pub id: String,
    /// In Shift-JIS.
    pub title: Vec<u8>,
    pub blocks: usize,
    /// Which of the icon's frames to use.
    pub frames: Option<Vec<usize>>,
}

impl Entry {
    /// A source with every default.
    pub fn new(name: String, source: Source) -> Self {
        let (mode, dither, frame, grid, palette, palettes, recolors, variants, bake) =
            Default::default();
        let (line, spare_rows) = (1, PERMUTED_ROWS);
        Self {
            line,
            name,
            source,
            mode,
            dither,
            coloring: Coloring::Plain,
            frame,
            grid,
            color_key: None,
            frame_ms: None,
            palette,
            palettes,
            recolors,
            variants,
            bake,
            spare_rows,
            importer: Importer::Art,
        }
    }

    /// The name of a file without its extension.
    pub fn stem(path: &Path) -> String {
        path.file_stem().unwrap_or_default().to_string_lossy().into()
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ArtTable {
    name: Option<String>,
    file: Option<String>,
    files: Option<Vec<String>>,
    planes: Option<Vec<String>>,
    folder: Option<String>,
    depth: Option<Spanned<u8>>,
    dither: bool,
    cell: Option<Spanned<u16>>,
    cluts: Option<Spanned<u16>>,
    normals: Option<Spanned<String>>,
    green: Option<Spanned<Green>>,
    frame: Option<usize>,
    grid: Option<Spanned<Vec<usize>>>,
    margin: Option<Spanned<Gap>>,
    spacing: Option<Spanned<Gap>>,
    #[serde(alias = "colour_key")]
    color_key: Option<Spanned<Key>>,
    frame_ms: Option<Spanned<u32>>,
    palette: Option<String>,
    palettes: Vec<String>,
    #[serde(alias = "recolours")]
    recolors: Vec<String>,
    variants: Vec<Spanned<String>>,
    bake: bool,
    spare_rows: Option<Spanned<u16>>,
}

impl ArtTable {
    fn coloring_keys(&self) -> coloring::Keys<'_> {
        let present = |keys: &[(&'static str, bool)]| {
            Vec::from_iter(keys.iter().filter(|key| key.1).map(|key| key.0))
        };
        let is_deep = self.depth.as_ref().is_some_and(|depth| *depth.get_ref() != 4);
        coloring::Keys {
            cell: &self.cell,
            cluts: &self.cluts,
            normals: &self.normals,
            green: &self.green,
            dither: self.dither,
            unfit: present(&[
                ("`files`", self.files.is_some()),
                ("`planes`", self.planes.is_some()),
                ("`palette`", self.palette.is_some()),
                ("`palettes`", !self.palettes.is_empty()),
                ("`recolors`", !self.recolors.is_empty()),
            ]),
            unfit_for_cells: present(&[
                ("`normals`", self.normals.is_some()),
                ("`frame_ms`", self.frame_ms.is_some()),
                ("a depth other than 4", is_deep),
            ]),
            unfit_for_light: present(&[
                ("`folder`", self.folder.is_some()),
                ("`dither`", self.dither),
            ]),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PaletteTable {
    name: Option<String>,
    file: String,
    depth: Option<Spanned<u8>>,
    #[serde(default)]
    variants: Vec<Spanned<String>>,
    #[serde(default)]
    bake: bool,
    spare_rows: Option<Spanned<u16>>,
}

pub fn art(table: &Spanned<ArtTable>, context: &Context) -> Result<Entry> {
    let (span, table) = (table.span(), table.get_ref());
    let paths = |list: &[String]| list.iter().map(|path| context.path(path)).collect::<Vec<_>>();
    let (source, stem) = match (&table.file, &table.files, &table.planes, &table.folder) {
        (Some(file), None, None, None) => {
            (Source::File(context.path(file)), Some(Entry::stem(&context.path(file))))
        }
        (None, Some(files), None, None) if !files.is_empty() => (Source::Group(paths(files)), None),
        (None, None, Some(all), None) if !all.is_empty() => (Source::Planes(paths(all)), None),
        (None, None, None, Some(folder)) => (Source::Folder(context.path(folder)), Some("".into())),
        _ => {
            let error = context.error(&span, "this entry needs exactly one source");
            return Err(error.help("give it `file`, `files`, `planes` or `folder`"));
        }
    };
    let name = table.name.clone().or(stem);
    let name = name.ok_or_else(|| context.error(&span, "several files need a `name`"))?;
    let mode = table.depth.as_ref().map(|depth| {
        let mode = Mode::ALL[..3].iter().copied().find(|mode| mode.bits() == *depth.get_ref());
        mode.ok_or_else(|| context.error(&depth.span(), "the depth must be 4, 8 or 16"))
    });
    let spec = |text: &Spanned<String>| {
        text.get_ref().parse::<Spec>().map_err(|error| context.error(&text.span(), error))
    };
    let variants = table.variants.iter().map(spec).collect::<Result<Vec<_>>>()?;
    let rows = u16::try_from(variants.iter().map(Spec::rows).sum::<usize>()).unwrap_or(u16::MAX);
    let spare_rows = match &table.spare_rows {
        None if rows == 0 && table.cell.is_none() => PERMUTED_ROWS,
        None => rows,
        Some(given) if *given.get_ref() >= rows => *given.get_ref(),
        Some(given) => {
            let error = context.error(&given.span(), format!("the variants take {rows} rows"));
            return Err(error.help("raise `spare_rows`, or leave it out"));
        }
    };
    let frame_ms = table.frame_ms.as_ref().map(|millis| match *millis.get_ref() {
        millis @ 1..=60_000 => Ok(millis),
        _ => Err(context.error(&millis.span(), "a frame lasts from 1 to 60000 milliseconds")),
    });
    Ok(Entry {
        line: context.line(&span),
        name,
        source,
        mode: mode.transpose()?,
        dither: table.dither,
        coloring: coloring::coloring(table.coloring_keys(), context)?,
        frame: table.frame,
        grid: cutting::grid(&table.grid, [&table.margin, &table.spacing], context)?,
        color_key: table.color_key.as_ref().map(|key| cutting::key(key, context)).transpose()?,
        frame_ms: frame_ms.transpose()?,
        palette: table.palette.as_ref().map(|path| context.path(path)),
        palettes: paths(&table.palettes),
        recolors: paths(&table.recolors),
        variants,
        bake: table.bake,
        spare_rows,
        importer: Importer::Art,
    })
}

pub fn palette(table: &Spanned<PaletteTable>, context: &Context) -> Result<Entry> {
    let PaletteTable { name, file, depth, variants, bake, spare_rows } = table.get_ref();
    let as_art = ArtTable {
        name: name.clone(),
        file: Some(file.clone()),
        depth: depth.clone(),
        variants: variants.clone(),
        bake: *bake,
        spare_rows: spare_rows.clone(),
        ..ArtTable::default()
    };
    let entry = art(&Spanned::new(table.span(), as_art), context)?;
    Ok(Entry { source: Source::Palette(context.path(file)), ..entry })
}

#[cfg(feature = "model")]
pub type ModelTable = crate::model::Settings;
/// Its keys are read once the importer is on.
#[cfg(not(feature = "model"))]
pub type ModelTable = serde::de::IgnoredAny;

#[cfg(not(feature = "model"))]
pub fn model(table: &Spanned<ModelTable>, context: &Context) -> Result<Entry> {
    let (line, importer) = (context.line(&table.span()), Importer::Model(*table.get_ref()));
    Ok(Entry { line, importer, ..Entry::new(String::new(), Source::Group(Vec::new())) })
}

#[cfg(feature = "model")]
pub fn model(table: &Spanned<ModelTable>, context: &Context) -> Result<Entry> {
    let mut settings = table.get_ref().clone();
    settings.paths().for_each(|path| *path = context.path(&path.to_string_lossy()));
    let name = settings.name.clone().unwrap_or_else(|| Entry::stem(&settings.file));
    let entry = Entry::new(name, Source::File(settings.file.clone()));
    Ok(Entry { line: context.line(&table.span()), importer: Importer::Model(settings), ..entry })
}

/// `taken` is the VRAM that the map must fit beside.
pub fn map(table: &Spanned<crate::map::Settings>, taken: &[Taken], context: &Context) -> Entry {
    let mut settings =
        crate::map::Settings { taken: Some(taken.into()), ..table.get_ref().clone() };
    settings.file = context.path(&settings.file.to_string_lossy());
    let name = settings.name.clone().unwrap_or_else(|| Entry::stem(&settings.file));
    let entry = Entry::new(name, Source::File(settings.file.clone()));
    Entry { line: context.line(&table.span()), importer: Importer::Map(settings), ..entry }
}

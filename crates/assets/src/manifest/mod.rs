//! The manifest: a TOML file that lists a game's art.

mod coloring;
mod cutting;
mod entry;
mod explain;
mod font;
mod save;
mod sound;

use std::ops::Range;
use std::path::{Path, PathBuf};

use clutch_core::rect::Rect;
use serde::Deserialize;
use toml::Spanned;

use crate::sound::Purpose;
use crate::{read_file, Error, Result};
pub use coloring::Coloring;
pub use entry::{Entry, Importer, SaveSettings, Source};

const VERSION: u32 = 1;
const SCREEN_WIDTHS: [u16; 5] = [256, 320, 368, 512, 640];

/// A manifest, checked but with none of its art read yet.
#[derive(Debug)]
pub struct Manifest {
    pub(crate) path: PathBuf,
    pub(crate) screen_width: u16,
    /// VRAM that the game keeps for itself.
    pub(crate) reserved: Vec<Rect>,
    /// Whether its data goes on the disc, and not in the executable.
    pub(crate) is_on_disc: bool,
    /// The manifests whose art is in VRAM at the same time, and the line that names each.
    pub(crate) beside: Vec<(PathBuf, usize)>,
    pub(crate) entries: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    version: Option<Spanned<u32>>,
    screen_width: Option<Spanned<u16>>,
    #[serde(default)]
    reserve: Vec<Spanned<Vec<u16>>>,
    #[serde(default, alias = "disk")]
    disc: bool,
    #[serde(default)]
    beside: Vec<Spanned<String>>,
    #[serde(default)]
    art: Vec<Spanned<entry::ArtTable>>,
    #[serde(default)]
    palette: Vec<Spanned<entry::PaletteTable>>,
    #[serde(default)]
    model: Vec<Spanned<entry::ModelTable>>,
    #[serde(default)]
    save: Vec<Spanned<save::SaveTable>>,
    #[serde(default)]
    map: Vec<Spanned<crate::map::Settings>>,
    #[serde(default)]
    sound: Vec<Spanned<sound::Table>>,
    #[serde(default)]
    music: Vec<Spanned<sound::Table>>,
    #[serde(default)]
    font: Vec<Spanned<font::FontTable>>,
}

/// Only the version, which is read first because a later one may have other keys.
#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<u32>>,
}

/// A manifest's text, for turning positions into lines.
struct Context<'a> {
    folder: &'a Path,
    line_ends: Vec<usize>,
}

impl Context<'_> {
    fn line(&self, span: &Range<usize>) -> usize {
        self.line_ends.partition_point(|&end| end < span.start) + 1
    }

    fn error(&self, span: &Range<usize>, cause: impl std::fmt::Display) -> Error {
        Error::new(cause).at_line(self.line(span))
    }

    /// A list that must be as `form` shows. Parsed as an array, it would lose further numbers unseen.
    fn array<T: Copy, const N: usize>(&self, list: &Spanned<Vec<T>>, form: &str) -> Result<[T; N]> {
        list.get_ref()[..].try_into().map_err(|_| {
            self.error(&list.span(), format!("this takes {N} numbers"))
                .help(format!("write {form}"))
        })
    }

    /// A manifest written on Windows works elsewhere too.
    fn path(&self, written: &str) -> PathBuf {
        self.folder.join(written.replace('\\', "/"))
    }
}

impl Manifest {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        Self::parse(&read_file(path)?, path).map_err(|error| error.in_file(path))
    }

    /// Reads the contents of a manifest at `path`.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self> {
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        let context = Context { folder: path.parent().unwrap_or(path), line_ends };
        if let Some(at) = text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_garbled) {
            return Err(context.error(&(at..at), "this is not UTF-8").help("save it as UTF-8"));
        }
        let explain = |error| explain::explain(&error, &context);
        let versioned: Versioned = toml::from_str(&text).map_err(explain)?;
        if let Some(version) = versioned.version.filter(|version| *version.get_ref() != VERSION) {
            let cause = format!("this Clutch reads version {VERSION}, not {}", version.get_ref());
            return Err(context.error(&version.span(), cause).help("update Clutch"));
        }
        let document: Document = toml::from_str(&text).map_err(explain)?;
        if document.version.is_none() {
            let help = format!("start the file with `version = {VERSION}`");
            return Err(Error::new("the manifest has no version").at_line(1).help(help));
        }
        let screen_width = match document.screen_width {
            None => 320,
            Some(width) if SCREEN_WIDTHS.contains(width.get_ref()) => *width.get_ref(),
            Some(width) => {
                let error = context.error(&width.span(), "the console has no such width");
                return Err(error.help(format!("choose one of {SCREEN_WIDTHS:?}")));
            }
        };
        let reserved = document.reserve.iter().map(|given| {
            let [x, y, width, height] = context.array(given, "[x, y, width, height]")?;
            let rect = Some(Rect::new(x, y, width, height)).filter(|rect| rect.is_valid());
            rect.ok_or_else(|| context.error(&given.span(), "this is empty or outside VRAM"))
        });
        let reserved = reserved.collect::<Result<Vec<_>>>()?;
        let taken = crate::layout::taken(screen_width, &reserved);
        let art = document.art.iter().map(|table| entry::art(table, &context));
        let palettes = document.palette.iter().map(|table| entry::palette(table, &context));
        let models = document.model.iter().map(|table| entry::model(table, &context));
        let mut entries = art.chain(palettes).chain(models).collect::<Result<Vec<_>>>()?;
        entries.extend(save::entries(&document.save, &context)?);
        entries.extend(document.map.iter().map(|table| entry::map(table, &taken, &context)));
        for (tables, purpose) in
            [(&document.sound, Purpose::Effect), (&document.music, Purpose::Music)]
        {
            for table in tables {
                entries.push(sound::entry(table, purpose, &context)?);
            }
        }
        for table in &document.font {
            entries.push(font::font(table, &context)?);
        }
        entries.sort_by_key(|entry| entry.line);
        // The disc has room for the rows, and copying them takes less of a frame than making them.
        entries.iter_mut().for_each(|entry| entry.bake |= document.disc);
        let beside =
            |name: &Spanned<String>| (context.path(name.get_ref()), context.line(&name.span()));
        Ok(Self {
            is_on_disc: document.disc,
            beside: document.beside.iter().map(beside).collect(),
            path: path.into(),
            screen_width,
            reserved,
            entries,
        })
    }
}

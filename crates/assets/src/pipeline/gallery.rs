//! A list of whatever art is in a file or a folder, with no manifest.

use std::path::{Path, PathBuf};

use clutch_core::clut::PERMUTED_ROWS;

use super::art::{Art, Shape};
use super::folder::Listing;
use super::unit::Unit;
use super::{codegen, compile, pieces, Cache};
use crate::manifest::{Entry, Source};
use crate::{Error, Image, Options, Result};

/// So many palettes, each with its spare rows, fit beside the textures of any one page.
const MOST_PALETTES: usize = 240 / (1 + PERMUTED_ROWS as usize);

/// The first frame of each image, indexed, with room for its six channel orders.
#[derive(Debug, Default)]
pub struct Gallery {
    /// The art, in order of path.
    pub units: Vec<Unit>,
    /// Why each other file of a folder was left out.
    pub skipped: Vec<Error>,
    /// Every file and folder that it was made from.
    pub sources: Vec<PathBuf>,
}

impl Gallery {
    /// Reads a file, or every file in a folder and beneath it. The art may take `budget` bytes.
    pub fn new(path: &Path, budget: usize, cache: &Cache) -> Result<Self> {
        let is_folder = path.is_dir();
        let Listing { files, folders, skipped } = Listing::of(path)?;
        let (mut gallery, mut bytes) = (Self { skipped, sources: folders, units: Vec::new() }, 0);
        for (number, file) in files.iter().enumerate() {
            let entry = Entry::new(String::new(), Source::Exhibit(file.clone()));
            let unit = match cache.get_or_make(&entry, || exhibit(file, &entry, budget)) {
                Ok(unit) => unit,
                Err(error) if is_folder => {
                    gallery.skipped.push(error.in_file(file));
                    continue;
                }
                Err(error) => return Err(error.in_file(file)),
            };
            bytes += unit.data_bytes();
            if bytes > budget {
                let (own, read, all) = (unit.data_bytes(), number + 1, files.len());
                let cause = format!(
                    "with the {own} bytes of file {read} of {all}, the art takes {bytes} bytes, \
                     and the console's RAM has room for {budget}"
                );
                return Err(Error::new(cause).in_file(file).help("choose fewer or smaller images"));
            }
            gallery.sources.push(file.clone());
            gallery.units.push(unit);
        }
        if gallery.units.is_empty() {
            let first = gallery.skipped.first().map_or(String::new(), |why| format!(" ({why})"));
            return Err(Error::new(format!("there is no art in this folder{first}")).in_file(path));
        }
        Ok(gallery)
    }

    /// The static `GALLERY`, as Rust source that finds the bytes in `cache`.
    pub fn to_rust(&self, cache: &Cache) -> String {
        let exhibit = |(unit, art): (&Unit, &Art)| {
            let (width, height) = match art.shape {
                Shape::Picture(width, height) => (width, height),
                _ => (art.pieces[0].width, art.pieces[0].height),
            };
            let picture = codegen::picture(art, width, height);
            let value = format!("a::Exhibit {{ name: {:?}, picture: {picture} }}", unit.name);
            codegen::block(unit, art, cache, &value) + ", "
        };
        let arts = self.units.iter().filter_map(|unit| Some((unit, unit.art()?)));
        let exhibits: String = arts.map(exhibit).collect();
        let doc = "/// The art that the build was given.";
        format!("{doc}\npub static GALLERY: &[clutch::art::Exhibit<'static>] = &[{exhibits}];\n")
    }
}

fn exhibit(file: &Path, entry: &Entry, budget: usize) -> Result<Unit> {
    let mut image = Image::open(file)?;
    if image.frames.is_empty() {
        return Err(Error::new("this is a palette with no pixels").help("choose an image"));
    }
    image.check_room(budget, "the room left in the console's RAM")?;
    if image.lacks_colors() {
        let help = "give it one with `clutch convert --palette`";
        return Err(Error::new("this TIM has no CLUT, so it has no colours").help(help));
    }
    if image.palettes.len() > MOST_PALETTES {
        image.palettes.truncate(MOST_PALETTES);
        image.notes.push(format!("only its first {MOST_PALETTES} palettes are kept"));
    }
    let art =
        compile::drawable(image.into_frame(0)?, Options { indexed: true, ..Options::default() })?;
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let mut unit = Unit {
        notes: art.image.notes.iter().map(|note| format!("{}: {note}", file.display())).collect(),
        sources: vec![file.into()],
        ..Unit::named(deunicode::deunicode(&name).replace(|c: char| c.is_ascii_control(), " "))
    };
    pieces::add_art(&mut unit, &art, entry, false)?;
    Ok(unit)
}

//! Reads and converts the files of one entry.

use std::path::{Path, PathBuf};

use clutch_core::rect::Rect;
use clutch_core::tim::Mode;

use super::clips::Clips;
use super::names::{identifier, suffixed};
use super::pieces::{add_art, add_cell_art};
use super::unit::{Extra, Unit};
use crate::manifest::{Coloring, Entry, Source};
use crate::{notes_on, CellArt, Converted, Error, Green, Image, Options, Result};

pub fn compile(entry: &Entry) -> Result<Unit> {
    let entry = &mut entry.clone();
    let mut unit = Unit::named(identifier(&entry.name));
    let mut clips = Clips::default();
    let mut image = read(entry, &mut unit, &mut clips)?;
    image.merge_frame_palettes();
    let first = unit.sources[0].clone();
    image.check_room(Rect::VRAM.area() * 2, "VRAM").map_err(|error| error.in_file(&first))?;
    let notes = |art: &Converted| notes_on(&first, &art.image.notes);
    let art = match entry.coloring.clone() {
        Coloring::Plain => with_palettes(image, entry, &mut unit)?,
        Coloring::Lit(map, green) => with_normals(image, &map, green, entry, &mut unit)?,
        Coloring::Cells(options) => {
            let picture = CellArt::new(image, options).map_err(|error| error.in_file(&first))?;
            unit.notes = notes(&picture.art);
            add_cell_art(&mut unit, picture, entry).map_err(|error| error.in_file(&first))?;
            return Ok(unit);
        }
    };
    unit.notes = notes(&art);
    let is_sheet = matches!(entry.source, Source::Group(_)) || entry.grid.is_some();
    if entry.frame_ms.is_some() && !is_sheet && art.image.frames.len() < 2 {
        let error = Error::new("a still image has no frames for `frame_ms` to time");
        return Err(error.in_file(&first).help("cut it up with `grid`"));
    }
    let textures = add_art(&mut unit, &art, entry, is_sheet).map_err(|e| e.in_file(&first))?;
    unit.extras.extend(clips.constants(&art.image, &textures, entry.frame_ms));
    Ok(unit)
}

/// Converts `image`, with any further palettes that the entry gives it.
fn with_palettes(mut image: Image, entry: &Entry, unit: &mut Unit) -> Result<Converted> {
    for path in &entry.recolors {
        unit.extras.push(palette_number(path, image.palettes.len().max(1)));
        let copy = open_frames(path, entry, unit)?;
        image.add_recolor(&copy, entry.mode).map_err(|error| error.in_file(path))?;
    }
    let options = Options {
        mode: entry.mode,
        indexed: !entry.variants.is_empty(),
        dither: entry.dither,
        palette: entry.palette.as_ref().map(Image::open_palette).transpose()?,
        palettes: entry.palettes.iter().map(Image::open_palette).collect::<Result<_>>()?,
    };
    unit.sources.extend(entry.palette.iter().chain(&entry.palettes).cloned());
    let art = drawable(image, options.clone()).map_err(|error| error.in_file(&unit.sources[0]))?;
    let mut row = art.image.palettes.len();
    for (path, added) in entry.palettes.iter().zip(&options.palettes).rev() {
        row -= added.palettes.len().max(1);
        unit.extras.push(palette_number(path, row));
    }
    Ok(art)
}

/// Converts `image` for lighting. Its normals become a constant, which the entry's variants name.
fn with_normals(
    image: Image,
    path: &Path,
    green: Option<Green>,
    entry: &mut Entry,
    unit: &mut Unit,
) -> Result<Converted> {
    let map = open_frames(path, &Entry { color_key: None, ..entry.clone() }, unit)?;
    let (art, normals) =
        Converted::lit(image, &map, entry.mode, green).map_err(|error| error.in_file(path))?;
    let directions: Vec<_> = (0..=255).map(|entry| normals.get(entry)).collect();
    let kind = "clutch::palette::Normals";
    unit.extras.push(Extra {
        suffix: "normals".into(),
        doc: "The way that each entry of its palette faces.".into(),
        type_name: format!("&{kind}"),
        value: format!("{{ static NORMALS: {kind} = {kind}::new(&{directions:?}); &NORMALS }}"),
    });
    let constant = suffixed(unit, "normals");
    entry.variants.iter_mut().for_each(|spec| spec.set_normals(&normals, &constant));
    Ok(art)
}

fn open(path: &Path, unit: &mut Unit) -> Result<Image> {
    unit.sources.push(path.into());
    Image::open(path)
}

/// The frames of a file that the entry asks for.
fn open_frames(path: &Path, entry: &Entry, unit: &mut Unit) -> Result<Image> {
    let mut image = Ok(open(path, unit)?);
    if let Some(number) = entry.frame {
        image = image.and_then(|image| image.into_frame(number));
    }
    if let Some(key) = entry.color_key {
        image = image.and_then(|image| image.with_color_key(key));
    }
    if let Some(grid) = entry.grid {
        image = image.and_then(|image| image.into_grid(grid));
    }
    image.map_err(|error| error.in_file(path))
}

fn read(entry: &Entry, unit: &mut Unit, clips: &mut Clips) -> Result<Image> {
    match &entry.source {
        Source::File(path) | Source::Folder(path) => {
            let image = open_frames(path, entry, unit)?;
            clips.add(None, &image);
            Ok(image)
        }
        Source::Group(paths) => {
            let member = |path: &PathBuf| {
                let image = open_frames(path, entry, unit)?;
                clips.add(Some(Entry::stem(path)), &image);
                match image.frames.is_empty() {
                    true => Err(Error::new("it has no pixels").help("list it under `palette`")),
                    false => Ok(image),
                }
                .map_err(|error| error.in_file(path))
            };
            let images = paths.iter().map(member).collect::<Result<Vec<_>>>()?;
            match images.iter().position(Image::lacks_colors) {
                Some(bare) if !images.iter().all(Image::lacks_colors) => {
                    Err(Error::new("this TIM has no CLUT, and the others have colours")
                        .in_file(&paths[bare])
                        .help("give it one with `clutch convert --palette`"))
                }
                _ => Ok(Image::group(&images)),
            }
        }
        Source::Planes(paths) => {
            let plane = |(number, path): (usize, &PathBuf)| {
                unit.extras.push(palette_number(path, number));
                open_frames(path, entry, unit)?.into_plane().map_err(|error| error.in_file(path))
            };
            Image::from_planes(&paths.iter().enumerate().map(plane).collect::<Result<Vec<_>>>()?)
        }
        Source::Palette(path) => {
            let entries = entry.mode.and_then(|mode| mode.depth()).map_or(256, |d| d.entries());
            let palettes = open(path, unit)?.as_palettes(entries.max(16).into());
            let palettes = palettes.map_err(|error| error.in_file(path))?;
            Ok(Image { palettes, ..Image::from_palette(Vec::new()) })
        }
    }
}

fn palette_number(path: &Path, number: usize) -> Extra {
    let (suffix, doc) = (Entry::stem(path), "The number of one of its palettes.".into());
    Extra { suffix, doc, type_name: "u16".into(), value: number.to_string() }
}

/// Converts to a depth that the GPU can draw, which 24 bits is not.
fn drawable(image: Image, mut options: Options) -> Result<Converted> {
    let wants_palette =
        options.indexed || options.palette.is_some() || !options.palettes.is_empty();
    if image.tim.is_some_and(|tim| tim.bits == 24) && !wants_palette {
        options.mode.get_or_insert(Mode::Sixteen);
    }
    // Nothing else names the depth of a game's own art, so it may as well take half the room.
    if image.tim.is_some_and(|tim| tim.bits == 8) && image.entries() <= 16 {
        options.mode.get_or_insert(Mode::Four);
    }
    let art = Converted::new(image, &options)?;
    if art.mode.bits() < 16 || art.image.frames.is_empty() {
        art.require_palette()?;
    }
    Ok(art)
}

//! AngelCode's BMFont, which many tools write: a list of boxes on some pictures.

mod binary;
mod description;
mod text;

use std::collections::btree_map::{BTreeMap, Entry};
use std::collections::BTreeSet;
use std::path::Path;

use super::face::{ink, visible, Bitmap, Face};
use super::sheet::without_background;
use crate::color::Rgba;
use crate::{Error, Image, Result};
use description::{letter, Char, Description};

struct Page {
    width: i32,
    height: i32,
    pixels: Vec<Rgba>,
}

pub fn read(bytes: &[u8], path: &Path, wanted: &BTreeSet<char>) -> Result<Face> {
    let font = if bytes.starts_with(b"BMF") { binary::parse(bytes) } else { text::parse(bytes) }?;
    if font.chars.is_empty() || font.line_height <= 0 {
        let help = "export it in BMFont's text, XML or binary form";
        return Err(
            Error::new("this is no BMFont: it lacks characters or a line height").help(help)
        );
    }
    let mut face = Face {
        format: "BMFont",
        name: font.name.clone(),
        available: font.chars.len(),
        line_height: font.line_height,
        size: Some(font.size.abs() as f32),
        ..Face::default()
    };
    let mut pages = BTreeMap::new();
    for own in BTreeMap::from_iter(font.chars.iter().map(|own| (own.id, own))).into_values() {
        let Some(letter) = letter(own.id).filter(|it| wanted.contains(it)) else { continue };
        let page = match pages.entry(own.page) {
            Entry::Occupied(page) => page.into_mut(),
            Entry::Vacant(place) => place.insert(open_page(&font, own, path, &mut face)?),
        };
        face.glyphs.insert(letter, cut(page, own, font.is_packed)?);
    }
    for &(first, second, pixels) in &font.kernings {
        face.kerning.extend(letter(first).zip(letter(second)).map(|pair| (pair, pixels)));
    }
    let mut pixels = face.glyphs.values().flat_map(|glyph| &glyph.pixels);
    face.is_tight = pixels.any(|pixel| !matches!(pixel[3], 0 | 255));
    Ok(face)
}

fn open_page(font: &Description, own: &Char, path: &Path, face: &mut Face) -> Result<Page> {
    let cause = || format!("character {} is on page {}, which is not listed", own.id, own.page);
    let name = font.pages.get(&own.page).ok_or_else(|| Error::new(cause()))?.replace('\\', "/");
    // Some tools write the path that the picture had on the author's machine.
    let places =
        [&*name, name.rsplit('/').next().unwrap_or_default()].map(|it| path.with_file_name(it));
    let file = places.iter().find(|place| place.is_file()).unwrap_or(&places[0]);
    face.sources.push(file.clone());
    let image = Image::open(file)?.into_frame(0).map_err(|error| error.in_file(file))?;
    let pixels = if font.is_packed { image.rgba().into() } else { without_background(&image) };
    Ok(Page { width: image.width() as i32, height: image.height() as i32, pixels })
}

fn cut(page: &Page, own: &Char, is_packed: bool) -> Result<Bitmap<Rgba>> {
    let &Char { x, y, width, height, left, top, advance, .. } = own;
    let is_inside = x.min(y).min(width).min(height) >= 0
        && x + width <= page.width
        && y + height <= page.height;
    if (!is_inside && width * height != 0) || width.max(height) > 256 {
        let cause = format!(
            "character {} is {width}x{height} at {x},{y}, which is over 256 pixels or not on its {}x{} page",
            own.id, page.width, page.height
        );
        return Err(Error::new(cause).help("export the font and its pictures again"));
    }
    // A packed font has other letters in each channel: 4 is red, 2 green, 1 blue and 8 alpha.
    let channel = [4, 2, 1, 8].iter().position(|&bit| is_packed && own.channels == bit);
    Ok(Bitmap::from_fn((left, top), (left + width, top + height), advance, |column, row| {
        let pixel = page.pixels[((y + row - top) * page.width + x + column - left) as usize];
        channel.map_or(visible(pixel), |channel| ink(pixel[channel]))
    }))
}

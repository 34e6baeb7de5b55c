//! A picture, an animation, a palette or a folder of pictures, as a [`Gallery`](crate::art::Gallery).

use std::collections::HashMap;
use std::path::Path;

use clutch_assets::{Converted, Error, Image, Listing, Options, Result};
use clutch_core::art::{Depth, Picture, PAGE_TEXELS};
use clutch_core::rect::Rect;
use clutch_core::tim::Mode;

use super::{check_room, counted, name_of, Data, Prepared};

const PACKET_BYTES: usize = 64 * 1024;
/// The most pixels along a side of a palette's swatches, so that its six looks share a page.
const SWATCHES_SIDE: usize = 75;

pub fn prepare(path: &Path, ram: usize) -> Result<Prepared> {
    let mut prepared = Prepared { packet_bytes: PACKET_BYTES, ..Prepared::default() };
    let (summary, exhibits) = match path.is_dir() {
        true => prepared.add_folder(path, ram)?,
        false => prepared.add_file(path, ram)?,
    };
    prepared.value =
        format!("clutch_viewer::art::Gallery {{ summary: {summary:?}, exhibits: &[{exhibits}] }}");
    Ok(prepared)
}

impl Prepared {
    /// Returns the summary and the exhibit. An animation plays if RAM has room for it.
    fn add_file(&mut self, path: &Path, ram: usize) -> Result<(String, String)> {
        let mut image = Image::open(path)?;
        let (width, height, frames) = (image.width(), image.height(), image.frames.len());
        let mut summary = format!("{width}x{height}");
        if frames == 0 {
            summary = counted(image.palettes.iter().map(Vec::len).sum(), "colour");
            image = swatches(image)?;
        } else if image.lacks_colors() {
            image.notes.push("this TIM has no CLUT, so it is shown in greys".into());
            image.palettes = vec![image.shown_palette().into()];
        }
        let mut art = convert(image, ram)?;
        let (mut data, bits) = (Data::default(), art.mode.bits());
        let mut value = exhibit(path, &art, &mut data);
        if frames > 1 && data.bytes() + 2 * PACKET_BYTES > ram {
            art.image = art.image.into_frame(0)?;
            art.image.notes.push("the console's RAM has room for only its first frame".into());
            data = Data::default();
            value = exhibit(path, &art, &mut data);
        }
        self.data = data;
        self.record(path, &art);
        let frames = if frames > 1 { format!(", {frames} frames") } else { String::new() };
        Ok((format!("{summary}, {bits}-bit{frames}"), value))
    }

    /// Returns the summary, and an exhibit for the first frame of each picture.
    fn add_folder(&mut self, folder: &Path, ram: usize) -> Result<(String, String)> {
        let Listing { files, folders, mut skipped } = Listing::of(folder)?;
        let mut exhibits = Vec::new();
        self.sources = folders;
        for (number, file) in files.iter().enumerate() {
            match Image::open(file).and_then(first_frame).and_then(|image| convert(image, ram)) {
                Ok(art) => {
                    exhibits.push(exhibit(file, &art, &mut self.data));
                    self.record(file, &art);
                }
                Err(error) => skipped.push(error.in_file(file)),
            }
            let help = format!("only {number} of the {} files here fit; choose fewer", files.len());
            check_room(self.ram_bytes(), ram).map_err(|error| error.in_file(file).help(help))?;
        }
        if exhibits.is_empty() {
            let first = skipped.first().map_or(String::new(), |why| format!(" ({why})"));
            return Err(Error::new(format!("there is no art in this folder{first}")));
        }
        self.notes.extend(skipped.iter().map(|why| format!("skipped {why}")));
        Ok((counted(exhibits.len(), "picture"), exhibits.join(",\n")))
    }

    pub(super) fn record(&mut self, file: &Path, art: &Converted) {
        self.sources.push(file.into());
        self.notes.extend(clutch_assets::notes_on(file, &art.image.notes));
    }
}

pub(super) fn first_frame(image: Image) -> Result<Image> {
    if image.frames.is_empty() {
        Err(Error::new("this is a palette with no pixels"))
    } else if image.lacks_colors() {
        Err(Error::new("this TIM has no CLUT, so it has no colours"))
    } else {
        image.into_frame(0)
    }
}

/// Makes it indexed, unless even its first frame at 4 bits is too much for `ram`.
fn convert(image: Image, ram: usize) -> Result<Converted> {
    check_room(image.width() * image.height() / 2, ram)?;
    Converted::new(image, &Options { indexed: true, ..Options::default() })
}

/// A square of swatches for the palettes of a file that has no pixels.
fn swatches(image: Image) -> Result<Image> {
    let Image { palettes, notes, .. } = Converted::new(image, &Options::default())?.image;
    let count = palettes.iter().map(Vec::len).max().filter(|&count| count > 0);
    let count = count.ok_or_else(|| Error::new("it has neither pixels nor colours"))?;
    let columns = [4, 8, 16].into_iter().find(|side| side * side >= count).unwrap_or(16);
    let side = SWATCHES_SIDE / columns;
    let (width, height) = (columns.min(count) * side, count.div_ceil(columns) * side);
    // The entry after the last is transparent, and there is one unless the last row is full.
    let index = |at: usize| (at / width / side * columns + at % width / side).min(count) as u8;
    let picture =
        Image::from_indices(width, height, (0..width * height).map(index).collect(), Vec::new());
    Ok(Image { palettes, notes, ..picture })
}

/// An expression of type `Exhibit`.
fn exhibit(file: &Path, art: &Converted, data: &mut Data) -> String {
    let (frames, palettes) = (&art.image.frames, art.palettes());
    let (width, height) = (art.image.width(), art.image.height());
    let depth = if art.mode == Mode::Four { Depth::Four } else { Depth::Eight };
    let (mut pictures, mut numbers, mut steps, mut end) =
        (Vec::new(), HashMap::new(), Vec::new(), 0);
    let sets = art.image.frame_palettes();
    let cut = art.cutter();
    for (number, frame) in frames.iter().enumerate() {
        let colors: Vec<_> =
            palettes.iter().skip(frame.palette).step_by(sets).flatten().copied().collect();
        let piece = |(x, y): (u16, u16)| {
            let size = (PAGE_TEXELS.min(width as u16 - x), PAGE_TEXELS.min(height as u16 - y));
            let cells = cut(number, Rect::new(x, y, size.0, size.1));
            data.art(size, depth, &cells, &colors)
        };
        let pieces: Vec<_> = Picture::corners(width as u16, height as u16).map(piece).collect();
        let picture = *numbers.entry(pieces.join(",\n")).or_insert_with_key(|pieces| {
            let size = format!("width: {width}, height: {height}");
            pictures.push(format!("clutch::art::Picture {{ {size}, pieces: &[{pieces}] }}"));
            pictures.len() - 1
        });
        end = frame.millis.saturating_add(end);
        steps.push(format!("clutch::art::Step::new({picture}, {end})"));
    }
    let clip = format!("clutch::art::Clip {{ steps: &[{}], loops: true }}", steps.join(", "));
    let (name, frames) = (name_of(file), pictures.join(",\n"));
    format!("clutch_viewer::art::Exhibit {{ name: {name:?}, frames: &[{frames}], clip: {clip} }}")
}

//! Decodes the pixels of one layer in one frame.

use std::collections::HashMap;

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};

use super::document::{damaged, Document};
use super::pixels::{inflate, Cel};
use super::tilemap::{self, Tileset};
use crate::{limits, Error, Result};

/// Decodes cels, and counts their pixels so that a small file cannot ask for endless work. What
/// frames share, a tileset or a linked cel, is decoded and counted once.
pub struct Decoder<'a> {
    document: &'a Document<'a>,
    pixel_size: usize,
    pixels_left: usize,
    tilesets: HashMap<u32, Tileset>,
    /// Each cel that another has linked to, by its offset in the file.
    linked: HashMap<usize, Cel>,
}

impl<'a> Decoder<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        let pixel_size = usize::from(document.header.color_depth.bpp() / 8);
        let (tilesets, linked) = Default::default();
        Self { document, pixel_size, pixels_left: limits::PIXELS * 4, tilesets, linked }
    }

    /// The part of the cel that is on the canvas, and where its top left corner is.
    pub fn decode(&mut self, chunk: &CelChunk, offset: usize) -> Result<(Cel, (usize, usize))> {
        let broken = || damaged("a cel's pixels are broken or in another file", offset);
        let CelContent::LinkedCel { frame_position } = chunk.content else {
            let cel = self.whole(chunk)?.ok_or_else(broken)?;
            return Ok(self.crop(&cel, chunk));
        };
        let (original, key) = self.original(chunk, frame_position).ok_or_else(broken)?;
        if !self.linked.contains_key(key) {
            let cel = self.whole(original)?.ok_or_else(broken)?;
            self.linked.insert(*key, cel);
        }
        let (part, corner) = self.crop(&self.linked[key], chunk);
        self.spend("a cel", part.width, part.height)?;
        Ok((part, corner))
    }

    fn original(&self, cel: &CelChunk, frame: u16) -> Option<&'a (CelChunk<'a>, usize)> {
        let cels = &self.document.frames.get(usize::from(frame))?.cels;
        let found = cels.binary_search_by_key(&cel.layer_index, |(cel, _)| cel.layer_index);
        Some(&cels[found.ok()?])
    }

    fn whole(&mut self, chunk: &CelChunk) -> Result<Option<Cel>> {
        match &chunk.content {
            CelContent::Image(image) => {
                let (width, height) = (image.width.into(), image.height.into());
                let length = self.spend("a cel", width, height)? * self.pixel_size;
                let bytes = match image.compressed {
                    true => inflate(image.data, length),
                    false => image.data.get(..length).map(<[u8]>::to_vec),
                };
                Ok(bytes.map(|bytes| Cel { width, height, bytes }))
            }
            map @ &CelContent::CompressedTilemap { width: columns, height: rows, .. } => {
                let Some(id) = self.decode_tileset(chunk)? else { return Ok(None) };
                let Tileset { width, height, .. } = self.tilesets[&id];
                let (columns, rows) = (usize::from(columns), usize::from(rows));
                self.spend("a tilemap", columns * width.max(1), rows * height.max(1))?;
                let (header, size) = (self.document.header, self.pixel_size);
                let empty = [if size == 1 { header.transparent_index } else { 0 }; 4];
                Ok(tilemap::lay_out(map, &self.tilesets[&id], &empty[..size]))
            }
            _ => Ok(None),
        }
    }

    /// Returns the id of the tileset of the cel's layer, unless it is missing or broken.
    fn decode_tileset(&mut self, chunk: &CelChunk) -> Result<Option<u32>> {
        let id = self.document.layers[usize::from(chunk.layer_index)].tileset_index;
        if id.is_some_and(|id| self.tilesets.contains_key(&id)) {
            return Ok(id);
        }
        let mut sets = self.document.tilesets.iter();
        let Some(set) = sets.find(|set| Some(set.id) == id) else { return Ok(None) };
        let (width, height) = (usize::from(set.width), usize::from(set.height));
        let pixels = self.spend("a tileset", width, height * set.number_of_tiles as usize)?;
        let bytes = set.tiles.as_ref().and_then(|it| inflate(it.data, pixels * self.pixel_size));
        let Some(bytes) = bytes else { return Ok(None) };
        self.tilesets.insert(set.id, Tileset { width, height, bytes });
        Ok(id)
    }

    fn crop(&self, cel: &Cel, chunk: &CelChunk) -> (Cel, (usize, usize)) {
        // The first in the cel, the first on the canvas, and how many.
        let overlap = |origin: i16, own: usize, canvas: usize| {
            let (skipped, first) = (origin.min(0).unsigned_abs().into(), origin.max(0) as usize);
            (skipped, first, own.saturating_sub(skipped).min(canvas.saturating_sub(first)))
        };
        let (canvas, size) = (self.document.size(), self.pixel_size);
        let (left, x, width) = overlap(chunk.x, cel.width, canvas.0);
        let (top, y, height) = overlap(chunk.y, cel.height, canvas.1);
        let height = if width == 0 { 0 } else { height };
        let row = |row: usize| &cel.bytes[(row * cel.width + left) * size..][..width * size];
        let rows: Vec<_> = (top..top + height).map(row).collect();
        (Cel { width, height, bytes: rows.concat() }, (x, y))
    }

    fn spend(&mut self, what: &str, width: usize, height: usize) -> Result<usize> {
        let pixels = width.saturating_mul(height);
        if pixels > self.pixels_left.min(limits::PIXELS) {
            let cause = format!("with {what} of {width}x{height}, its layers have too many pixels");
            return Err(Error::new(cause).help("flatten or crop it"));
        }
        self.pixels_left -= pixels;
        Ok(pixels)
    }
}

//! The pixels of one layer in one frame.

use std::io::Read;

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use flate2::read::ZlibDecoder;

use super::document::{damaged, Document};
use crate::{limits, Error, Result};

/// Pixels in the file's own form: indices, grey and alpha, or four channels.
pub struct Cel {
    pub width: usize,
    pub height: usize,
    pub bytes: Vec<u8>,
}

/// Decodes cels, and counts their pixels so that a small file cannot ask for endless work.
pub struct Decoder<'a> {
    document: &'a Document<'a>,
    pixel_size: usize,
    pixels_left: usize,
}

impl<'a> Decoder<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        let pixel_size = usize::from(document.header.color_depth.bpp() / 8);
        Self { document, pixel_size, pixels_left: limits::PIXELS * 4 }
    }

    pub fn decode(&mut self, cel: &CelChunk, offset: usize) -> Result<Cel> {
        let content = match cel.content {
            CelContent::LinkedCel { frame_position } => self.linked(cel, frame_position),
            ref content => Some(content),
        };
        let decoded = match content {
            Some(CelContent::Image(image)) => {
                let (width, height) = (image.width.into(), image.height.into());
                let length = self.spend(width, height)? * self.pixel_size;
                let bytes = match image.compressed {
                    true => inflate(image.data, length),
                    false => image.data.get(..length).map(<[u8]>::to_vec),
                };
                bytes.map(|bytes| Cel { width, height, bytes })
            }
            Some(map @ CelContent::CompressedTilemap { .. }) => self.tiles(cel, map)?,
            _ => None,
        };
        decoded.ok_or_else(|| damaged("a cel's pixels are broken or in another file", offset))
    }

    fn linked(&self, cel: &CelChunk, frame: u16) -> Option<&'a CelContent<'a>> {
        let cels = &self.document.frames.get(usize::from(frame))?.cels;
        let found = cels.binary_search_by_key(&cel.layer_index, |(cel, _)| cel.layer_index);
        Some(&cels[found.ok()?].0.content)
    }

    fn spend(&mut self, width: usize, height: usize) -> Result<usize> {
        let pixels = width.saturating_mul(height);
        if pixels > self.pixels_left.min(limits::PIXELS) {
            let cause = format!("with a cel of {width}x{height}, its layers have too many pixels");
            return Err(Error::new(cause).help("flatten or crop it"));
        }
        self.pixels_left -= pixels;
        Ok(pixels)
    }

    fn tiles(&mut self, cel: &CelChunk, map: &CelContent) -> Result<Option<Cel>> {
        let id = self.document.layers[usize::from(cel.layer_index)].tileset_index;
        let set = self.document.tilesets.iter().find(|set| Some(set.id) == id);
        // The parser names the two flip masks the wrong way round.
        let (
            Some(set),
            &CelContent::CompressedTilemap {
                width: columns,
                height: rows,
                bits_per_tile: 32,
                bitmask_tile_id: id_mask,
                bitmask_y_flip: mirrored,
                bitmask_x_flip: flipped,
                bitmask_diagonal_flip: transposed,
                data,
            },
        ) = (set, map)
        else {
            return Ok(None);
        };
        let [columns, rows, across, down] = [columns, rows, set.width, set.height].map(usize::from);
        let (width, height, size) = (columns * across, rows * down, self.pixel_size);
        let tile_length = self.spend(across, down)? * size;
        self.spend(across * down, set.number_of_tiles as usize)?;
        let (count, pixels) = (self.spend(columns, rows)?, self.spend(width, height)?);
        let length = tile_length * set.number_of_tiles as usize;
        let tiles = set.tiles.as_ref().and_then(|tiles| inflate(tiles.data, length));
        let (Some(tiles), Some(map)) = (tiles, inflate(data, count * 4)) else { return Ok(None) };
        let map: Vec<u32> = map.chunks(4).map(bytemuck::pod_read_unaligned).collect();
        let empty = [if size == 1 { self.document.header.transparent_index } else { 0 }; 4];
        let mut bytes = Vec::with_capacity(pixels * size);
        for y in 0..if pixels == 0 { 0 } else { height } {
            for tile in map[y / down * columns..][..columns].iter().map(|&tile| u32::from_le(tile))
            {
                let first = (tile & id_mask) as usize * tile_length;
                let v = if tile & flipped == 0 { y % down } else { down - 1 - y % down };
                for x in 0..across {
                    let u = if tile & mirrored == 0 { x } else { across - 1 - x };
                    let (u, v) = if tile & transposed == 0 { (u, v) } else { (v, u) };
                    let start = first + (v * across + u) * size;
                    bytes.extend(tiles.get(start..start + size).unwrap_or(&empty[..size]));
                }
            }
        }
        Ok(Some(Cel { width, height, bytes }))
    }
}

fn inflate(data: &[u8], length: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    ZlibDecoder::new(data).take(length as u64).read_to_end(&mut bytes).ok()?;
    (bytes.len() == length).then_some(bytes)
}

//! The chunks of an Aseprite file that shape its picture.
//!
//! `aseprite_loader` parses each chunk. Its walk over the whole file is not used: it gives no
//! offsets, and fails on chunks that do not matter here, such as a true-colour sprite's palette.

use aseprite_loader::binary::chunks::cel::{parse_cel_chunk, CelChunk};
use aseprite_loader::binary::chunks::layer::{parse_layer_chunk, LayerChunk};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::chunks::tags::{parse_tags_chunk, Tag};
use aseprite_loader::binary::chunks::tileset::{parse_tileset_chunk, TilesetChunk};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{parse_header, Header};

use crate::color::{opaque, Rgba};
use crate::{limits, Error, Result};

const FILE_HEADER: usize = 128;
const FRAME_HEADER: usize = 16;
const CHUNK_HEADER: usize = 6;
const FRAME_MAGIC: [u8; 2] = [0xFA, 0xF1];

const OLD_PALETTE: u16 = 0x0004;
const OLD_SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const TILESET: u16 = 0x2023;

pub struct Document<'a> {
    pub header: Header,
    pub layers: Vec<LayerChunk<'a>>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub tilesets: Vec<TilesetChunk<'a>>,
    /// The palette as the chunks so far have left it.
    palette: Vec<Rgba>,
    has_new_palette: bool,
}

pub struct Frame<'a> {
    pub millis: u16,
    /// Empty unless the sprite is indexed.
    pub palette: Vec<Rgba>,
    /// Each cel and its offset in the file, by layer.
    pub cels: Vec<(CelChunk<'a>, usize)>,
}

pub fn damaged(cause: &str, offset: usize) -> Error {
    Error::damaged("Aseprite file", cause, offset)
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let (_, header) = parse_header(bytes).map_err(|_| damaged("its header is broken", 0))?;
        if let ColorDepth::Unknown(bits) = header.color_depth {
            return Err(damaged(&format!("it has {bits} bits a pixel"), 12));
        }
        limits::check_size(header.width.into(), header.height.into(), header.frames.into())?;
        let (layers, frames, tags, tilesets, palette, has_new_palette) = Default::default();
        let mut document =
            Self { header, layers, frames, tags, tilesets, palette, has_new_palette };
        let mut offset = FILE_HEADER;
        for _ in 0..header.frames {
            let frame = sized(bytes, offset, FRAME_HEADER).filter(|it| it[4..6] == FRAME_MAGIC);
            let frame = frame.ok_or_else(|| damaged("a frame is cut short or broken", offset))?;
            document.add_frame(frame, offset)?;
            offset += frame.len();
        }
        Ok(document)
    }

    pub fn size(&self) -> (usize, usize) {
        (self.header.width.into(), self.header.height.into())
    }

    pub fn is_indexed(&self) -> bool {
        self.header.color_depth == ColorDepth::Indexed
    }

    fn add_frame(&mut self, frame: &'a [u8], start: usize) -> Result<()> {
        let (mut cels, mut at) = (Vec::new(), FRAME_HEADER);
        while at < frame.len() {
            let broken = move || damaged("a chunk is cut short or broken", start + at);
            let chunk = sized(frame, at, CHUNK_HEADER).ok_or_else(broken)?;
            match (u16::from_le_bytes([chunk[4], chunk[5]]), &chunk[CHUNK_HEADER..]) {
                (CEL, body) => {
                    cels.push((parse_cel_chunk(body).map_err(|_| broken())?.1, start + at));
                }
                (kind, body) => self.add_chunk(kind, body).ok_or_else(broken)?,
            }
            at += chunk.len();
        }
        cels.sort_by_key(|(cel, _)| cel.layer_index);
        let millis = u16::from_le_bytes([frame[8], frame[9]]);
        self.frames.push(Frame { millis, palette: self.palette.clone(), cels });
        Ok(())
    }

    fn add_chunk(&mut self, kind: u16, body: &'a [u8]) -> Option<()> {
        match kind {
            LAYER => self.layers.push(parse_layer_chunk(body).ok()?.1),
            TAGS => self.tags.extend(parse_tags_chunk(body).ok()?.1.tags),
            TILESET => self.tilesets.push(parse_tileset_chunk(body).ok()?.1),
            PALETTE if self.is_indexed() => self.change_palette(body)?,
            OLD_PALETTE | OLD_SIX_BIT_PALETTE if self.is_indexed() && !self.has_new_palette => {
                self.change_old_palette(body, kind == OLD_SIX_BIT_PALETTE)?;
            }
            _ => {}
        }
        Some(())
    }

    fn change_palette(&mut self, body: &[u8]) -> Option<()> {
        let (size, first, last) = (dword(body, 0)?, dword(body, 4)?, dword(body, 8)?);
        self.palette.resize(size.min(256), opaque([0; 3]));
        self.has_new_palette = true;
        let mut entries = body.get(20..)?;
        for color in self.palette.iter_mut().take(last.saturating_add(1)).skip(first) {
            let (rest, entry) = parse_palette_entry(entries).ok()?;
            *color = [entry.color.red, entry.color.green, entry.color.blue, entry.color.alpha];
            entries = rest;
        }
        Some(())
    }

    fn change_old_palette(&mut self, body: &[u8], six_bit: bool) -> Option<()> {
        let widen = |value: u8| if six_bit { value << 2 | value >> 4 } else { value };
        let mut next = 0;
        for packet in parse_old_palette_chunk(body).ok()?.1.packets {
            let first = next + usize::from(packet.entries_to_skip);
            next = first + packet.colors.len();
            self.palette.resize(self.palette.len().max(next).min(256), opaque([0; 3]));
            for (color, rgb) in self.palette.get_mut(first..next)?.iter_mut().zip(packet.colors) {
                *color = opaque([rgb.red, rgb.green, rgb.blue].map(widen));
            }
        }
        Some(())
    }
}

fn dword(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}

/// The record at `offset`, which starts with its own length.
fn sized(bytes: &[u8], offset: usize, least: usize) -> Option<&[u8]> {
    bytes.get(offset..)?.get(..dword(bytes, offset)?).filter(|record| record.len() >= least)
}

//! The numbers in a tile layer, in each of Tiled's encodings.

use std::io::Read;

use base64::Engine;

use super::element::Element;
use crate::map::bitmap::Pair;
use crate::map::document::check_count;
use crate::{limits, Error, Result};

/// Each cell of `holder`, which is `data` itself or one of its chunks, with its column and row.
/// `bounds` is the layer or that chunk. `total` counts the cells that were read.
pub fn decode(
    data: &Element,
    holder: &Element,
    bounds: &Element,
    total: &mut usize,
) -> Result<impl Iterator<Item = (Pair, u32)>> {
    let ([left, top], [width, height]) =
        (bounds.pair::<i32>(["x", "y"], 0)?, bounds.pair::<u16>(["width", "height"], 0)?);
    let count = usize::from(width) * usize::from(height);
    *total += count;
    // The chunks of an infinite map may be mostly empty.
    check_count(*total / 4, limits::MAP_CELLS, "cells in all its layers")
        .map_err(|error| bounds.locate(error))?;
    let place = move |index: i32| {
        [
            left.saturating_add(index % i32::from(width)),
            top.saturating_add(index / i32::from(width)),
        ]
    };
    Ok(numbers(data, holder, count)?
        .into_iter()
        .zip(0..)
        .map(move |(bits, index)| (place(index), bits)))
}

fn numbers(data: &Element, holder: &Element, count: usize) -> Result<Vec<u32>> {
    let cells = match data.word("encoding") {
        "" => holder.all("tile").map(|tile| tile.number("gid", 0)).collect::<Result<_>>()?,
        "csv" => from_csv(&holder.text, count).map_err(|error| holder.locate(error))?,
        "base64" => from_base64(&holder.text, data.word("compression"), count)
            .map_err(|e| holder.locate(e))?,
        other => return Err(data.error(format!("Tiled has no encoding called {other:?}"))),
    };
    let has = match cells.len() {
        length if length == count => return Ok(cells),
        length if length < count => length.to_string(),
        _ => "more".into(),
    };
    let error = Error::new(format!("this layer should have {count} cells, and it has {has}"));
    Err(holder.locate(error.help("save or copy the file again")))
}

fn from_csv(text: &str, count: usize) -> Result<Vec<u32>> {
    let parse = |word: &str| {
        word.parse().map_err(|_| Error::new(format!("{word:.20?} is not the number of a tile")))
    };
    text.split(',')
        .map(str::trim)
        .filter(|word| !word.is_empty())
        .take(count + 1)
        .map(parse)
        .collect()
}

fn from_base64(text: &str, compression: &str, count: usize) -> Result<Vec<u32>> {
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::new(format!("cannot unpack this layer: {cause}")).help("save or copy the file again")
    };
    let digits = Vec::from_iter(text.bytes().filter(|byte| !byte.is_ascii_whitespace()));
    let packed =
        base64::engine::general_purpose::STANDARD.decode(digits).map_err(|e| damaged(&e))?;
    let unpacker: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|e| damaged(&e))?)
        }
        other => return Err(Error::new(format!("Tiled has no compression called {other:?}"))),
    };
    // One cell more than there should be is enough to tell, however far the data would unpack.
    let mut bytes = Vec::new();
    unpacker.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|e| damaged(&e))?;
    Ok(bytes.chunks_exact(4).map(|it| u32::from_le_bytes([it[0], it[1], it[2], it[3]])).collect())
}

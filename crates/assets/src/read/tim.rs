//! TIM files, through the parser that the console uses.

use clutch_core::color::Color;
use clutch_core::tim::{Mode, Tim, TimError};

use crate::color::{from_triples, from_words, Rgba};
use crate::source::{Image, Pixels, TimLayout};
use crate::{limits, Error, Result};

pub fn read(bytes: &[u8]) -> Result<Image> {
    let tim = Tim::parse(bytes).map_err(|error| match error {
        TimError::Truncated(offset) => {
            let cause = format!("the file ends at {} bytes, inside this block", bytes.len());
            Error::damaged("TIM", cause, offset)
        }
        _ => Error::damaged("TIM", error, error.offset()),
    })?;
    limits::check_colors(tim.clut.rect.area())?;
    let (width, height, data) = (tim.width(), tim.height(), tim.pixels.bytes);
    if !data.is_empty() {
        limits::check_size(width, height, 1)?;
    }
    let pixels = match tim.mode {
        _ if data.is_empty() => Pixels::Indexed(Vec::new()),
        Mode::Four => Pixels::Indexed(data.iter().flat_map(|two| [two & 15, two >> 4]).collect()),
        Mode::Eight => Pixels::Indexed(data.to_vec()),
        Mode::Sixteen => Pixels::Rgba(colors(data)),
        Mode::TwentyFour => {
            Pixels::Rgba(data.chunks(data.len() / height).flat_map(from_triples).collect())
        }
    };
    let (clut, place) = (tim.clut.rect, tim.pixels.rect);
    let layout = TimLayout {
        bits: tim.mode.bits(),
        position: (place.x, place.y),
        clut_position: (clut.x, clut.y),
        clut_size: if clut.area() == 0 { (0, 0) } else { (clut.width, clut.height) },
    };
    let mut image = Image::new(width, height, pixels);
    image.palettes = tim.palettes().map(colors).collect();
    image.tim = Some(layout);
    if clut.x % 16 != 0 {
        let note = "which the GPU cannot address; Clutch places it anew when it loads";
        image.notes.push(format!("the CLUT's x is {}, {note}", clut.x));
    }
    if Tim::parse(tim.rest).is_ok() {
        let offset = bytes.len() - tim.rest.len();
        image.notes.push(format!("another TIM follows at offset {offset}; only the first is read"));
    }
    Ok(image)
}

fn colors(bytes: &[u8]) -> Vec<Rgba> {
    let words = bytes.chunks_exact(2).map(|word| Color(u16::from_le_bytes([word[0], word[1]])));
    from_words(&words.collect::<Vec<_>>())
}

//! GIF files.

mod colors;
mod film;

use gif::{DecodeOptions, DecodingError};

use crate::color::from_triples;
use crate::source::Image;
use crate::{limits, Error, Result};
use film::Film;

const TRAILER: u8 = 0x3B;
/// How the block starts that gives the next frame its delay.
const FRAME_CONTROL: [u8; 3] = [0x21, 0xF9, 4];

pub fn read(bytes: &[u8]) -> Result<Image> {
    let fault = match decode(bytes) {
        Ok(image) => return Ok(image),
        Err(fault) => fault,
    };
    // Some writers leave out the trailer. A frame that is announced must still be there.
    let announces_frame = bytes.last_chunk::<8>().is_some_and(|it| it.starts_with(&FRAME_CONTROL));
    let ended = (!announces_frame).then(|| decode(&[bytes, &[TRAILER]].concat()).ok());
    let mut image = ended.flatten().ok_or(fault)?;
    if let count @ 2.. = image.frames.len() {
        image.notes.push(format!("it has no end marker, so it may have had over {count} frames"));
    }
    Ok(image)
}

fn decode(bytes: &[u8]) -> Result<Image> {
    let mut options = DecodeOptions::new();
    options.allow_unknown_blocks(true);
    let damaged = |cause, offset| match cause {
        DecodingError::UnexpectedEof => Error::damaged("GIF", "it is cut short", bytes.len()),
        cause => Error::damaged("GIF", cause, offset),
    };
    let mut decoder = options.read_info(bytes).map_err(|cause| damaged(cause, 0))?;
    let (width, height) = (decoder.width().into(), decoder.height().into());
    let (mut film, mut decoded) = (Film::new(width, height), 0);
    let fault = loop {
        let frame = match decoder.next_frame_info() {
            Ok(Some(frame)) => frame.clone(),
            Ok(None) => return film.into_image(),
            Err(cause) => break cause,
        };
        film.make_room(&frame)?;
        let area = usize::from(frame.width) * usize::from(frame.height);
        decoded += area;
        if decoded > limits::PIXELS {
            return Err(Error::new(format!("its frames pass {} pixels", limits::PIXELS)));
        }
        let table = from_triples(decoder.palette().unwrap_or_default());
        let mut indices = vec![0; area];
        match decoder.read_into_buffer(&mut indices) {
            Ok(()) => film.draw(&frame, &indices, table)?,
            Err(cause) => break cause,
        }
    };
    let unread = decoder.into_inner();
    Err(damaged(fault, bytes.len() - unread.get_ref().len() - unread.buffer().len()))
}

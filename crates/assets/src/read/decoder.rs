//! Runs a decoder of the `image` crate within our limits.

use image::{DynamicImage, ImageDecoder, ImageResult};

use crate::color::Rgba;
use crate::{limits, Result};

/// The width and the pixels. The outer error is the decoder's, and the inner one a limit of ours.
pub fn decode(decoder: ImageResult<impl ImageDecoder>) -> ImageResult<Result<(usize, Vec<Rgba>)>> {
    let mut decoder = decoder?;
    let (width, height) = decoder.dimensions();
    if let Err(error) = limits::check_size(width as usize, height as usize, 1) {
        return Ok(Err(error));
    }
    let orientation = decoder.orientation()?;
    let mut decoded = DynamicImage::from_decoder(decoder)?;
    decoded.apply_orientation(orientation);
    let rgba = decoded.into_rgba8();
    Ok(Ok((rgba.width() as usize, bytemuck::cast_slice(rgba.as_raw()).to_vec())))
}

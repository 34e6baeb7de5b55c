//! A layer's pixels, as the file stores them.

use std::io::Read;

use flate2::read::ZlibDecoder;

/// Pixels in the file's own form: indices, grey and alpha, or four channels.
pub struct Cel {
    pub width: usize,
    pub height: usize,
    pub bytes: Vec<u8>,
}

pub fn inflate(data: &[u8], length: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    ZlibDecoder::new(data).take(length as u64).read_to_end(&mut bytes).ok()?;
    (bytes.len() == length).then_some(bytes)
}

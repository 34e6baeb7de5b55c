//! A tilemap layer's cel, laid out as pixels.

use aseprite_loader::binary::chunks::cel::CelContent;

use super::pixels::{inflate, Cel};

/// Tiles of one size, one beneath another, in the file's own form of pixel.
pub struct Tileset {
    pub width: usize,
    pub height: usize,
    pub bytes: Vec<u8>,
}

/// `empty` is the pixel for a tile that the set lacks. `None` if `map` is broken.
pub fn lay_out(map: &CelContent, set: &Tileset, empty: &[u8]) -> Option<Cel> {
    // The parser names the two flip masks the wrong way round.
    let &CelContent::CompressedTilemap {
        width: columns,
        height: rows,
        bits_per_tile: 32,
        bitmask_tile_id: id_mask,
        bitmask_y_flip: mirrored,
        bitmask_x_flip: flipped,
        bitmask_diagonal_flip: transposed,
        data,
    } = map
    else {
        return None;
    };
    let (columns, rows, size) = (usize::from(columns), usize::from(rows), empty.len());
    let (across, down) = (set.width, set.height);
    let (width, height) = (columns * across, rows * down);
    let map = inflate(data, columns * rows * 4)?;
    let map: Vec<u32> = map.chunks(4).map(bytemuck::pod_read_unaligned).map(u32::from_le).collect();
    let mut bytes = Vec::with_capacity(width * height * size);
    for y in 0..if width == 0 { 0 } else { height } {
        for &tile in &map[y / down * columns..][..columns] {
            let first = (tile & id_mask) as usize * across * down * size;
            let v = if tile & flipped == 0 { y % down } else { down - 1 - y % down };
            for x in 0..across {
                let u = if tile & mirrored == 0 { x } else { across - 1 - x };
                let (u, v) = if tile & transposed == 0 { (u, v) } else { (v, u) };
                let start = first + (v * across + u) * size;
                bytes.extend(set.bytes.get(start..start + size).unwrap_or(empty));
            }
        }
    }
    Some(Cel { width, height, bytes })
}

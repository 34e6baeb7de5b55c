//! Finding room in VRAM for the blocks of a level.

use core::mem;

use clutch_core::level::{Block, Contents};
use clutch_core::rect::Rect;
use clutch_core::vram::VramError;

use crate::art::{Cluts, Home, Release};
use crate::{Texture, Vram};

/// The VRAM of each block, as a texture that has only texels or only palettes.
pub struct Places<const N: usize>([Texture; N]);

impl<const N: usize> Default for Places<N> {
    fn default() -> Self {
        Self([Texture::EMPTY; N])
    }
}

impl<const N: usize> AsMut<[Texture]> for Places<N> {
    fn as_mut(&mut self) -> &mut [Texture] {
        &mut self.0
    }
}

/// Gives each of `blocks` a place. On failure, `vram` is as it was.
pub fn allocate(
    blocks: &[Block],
    places: &mut [Texture],
    vram: &mut Vram,
) -> Result<(), VramError> {
    let mut attempt = |keeps_homes: bool| {
        // Every free home is taken first, so that a block which must move displaces no other.
        let mut pass = |is_at_home: bool| {
            for block in blocks {
                let place = &mut places[usize::from(block.number)];
                if !is_at_home && rect(block, place).area() == 0 {
                    allocate_one(block, Home::ANYWHERE, place, vram)?;
                } else if is_at_home && keeps_homes && vram.is_free(block.rect()) {
                    allocate_one(block, block.home, place, vram)?;
                }
            }
            Ok(())
        };
        pass(true).and_then(|()| pass(false)).inspect_err(|_| release(places, vram))
    };
    // The gaps between the homes may be too small, where packing anew would do.
    attempt(true).or_else(|_| attempt(false))
}

fn allocate_one(
    block: &Block,
    home: Home,
    place: &mut Texture,
    vram: &mut Vram,
) -> Result<(), VramError> {
    match block.contents {
        Contents::Texels(width, height) => {
            place.allocate(vram, (width, height), block.depth, home)?;
        }
        Contents::Palettes(count, spare_rows) => {
            place.cluts = Cluts::allocate(vram, block.depth, count.into(), spare_rows, home)?;
        }
    }
    Ok(())
}

/// The cells that `block` was given, which are none until it has a place.
pub fn rect(block: &Block, place: &Texture) -> Rect {
    match block.contents {
        Contents::Texels(..) => place.rect(),
        Contents::Palettes(..) => place.cluts.rect(),
    }
}

pub fn release(places: &mut [Texture], vram: &mut Vram) {
    places.iter_mut().for_each(|place| mem::replace(place, Texture::EMPTY).release(vram));
}

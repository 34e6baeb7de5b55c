//! BMFont's binary form: blocks that each have a type and a length.

use super::description::{Char, Description};
use crate::{Error, Result};

pub fn parse(bytes: &[u8]) -> Result<Description> {
    let Some(mut rest) = bytes.strip_prefix(b"BMF\x03") else {
        let help = "export it again, or as text";
        return Err(Error::new("only version 3 of BMFont's binary form is read").help(help));
    };
    let mut font = Description::default();
    while !rest.is_empty() {
        let offset = bytes.len() - rest.len();
        let after = add_block(&mut font, rest);
        rest = after.ok_or_else(|| Error::damaged("BMFont", "a block is cut short", offset))?;
    }
    Ok(font)
}

/// Returns what follows the block.
fn add_block<'a>(font: &mut Description, bytes: &'a [u8]) -> Option<&'a [u8]> {
    let short = |bytes: &[u8], at: usize| i32::from(i16::from_le_bytes([bytes[at], bytes[at + 1]]));
    let long = |bytes: &[u8], at: usize| {
        i64::from(short(bytes, at + 2)) << 16 | i64::from(short(bytes, at) as u16)
    };
    let strings = |bytes: &[u8]| {
        Vec::from_iter(
            bytes.split(|&byte| byte == 0).map(|it| String::from_utf8_lossy(it).into_owned()),
        )
    };
    let (header, rest) = bytes.split_at_checked(5)?;
    let (block, rest) = rest.split_at_checked(long(header, 1).try_into().ok()?)?;
    match header[0] {
        1 => {
            font.name = strings(block.get(14..)?).swap_remove(0);
            font.size = short(block, 0);
        }
        // The specification and the program number a byte's bits from opposite ends.
        2 => (font.is_packed, font.line_height) = (block.get(10)? & 0x81 != 0, short(block, 0)),
        3 => font.pages = (0..).zip(strings(block)).collect(),
        4 => font.chars.extend(block.chunks_exact(20).map(|own| {
            let [x, y, width, height, left, top, advance] =
                [4, 6, 8, 10, 12, 14, 16].map(|at| short(own, at));
            let (id, page, channels) = (long(own, 0), own[18].into(), own[19].into());
            Char { id, x, y, width, height, left, top, advance, page, channels }
        })),
        5 => font
            .kernings
            .extend(block.chunks_exact(10).map(|it| (long(it, 0), long(it, 4), short(it, 8)))),
        _ => {}
    }
    Some(rest)
}

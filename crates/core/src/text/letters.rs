//! What each character means for setting text.

use core::slice::Iter;

/// The next code point of UTF-8 text.
#[inline(always)]
pub fn next(bytes: &mut Iter<u8>) -> Option<u32> {
    let first = u32::from(*bytes.next()?);
    if first < 0x80 {
        return Some(first);
    }
    // Each high bit of the first byte, after the first such bit, stands for another byte.
    let (mut code, mut more) = (first & 0x7F, 0x40);
    while code & more != 0 {
        code = (code ^ more) << 6 | u32::from(*bytes.next()? & 0x3F);
        more <<= 5;
    }
    Some(code)
}

/// Whether it takes no room in a font that has no glyph for it: a control character, a soft hyphen,
/// a mark of direction or variation, or the byte order mark that some editors start a file with.
pub const fn is_invisible(letter: u32) -> bool {
    matches!(letter, 0..0x20 | 0x7F | 0xAD | 0x200B..=0x200F | 0x2060 | 0xFE00..=0xFE0F | 0xFEFF)
}

/// The ASCII character that is drawn for `letter` in a font that lacks it.
pub const fn stand_in(letter: u32) -> char {
    match letter {
        0xA0 | 0x2000..=0x200A | 0x202F | 0x3000 => ' ',
        0x2010..=0x2015 | 0x2212 => '-',
        0x2018 | 0x2019 => '\'',
        0x201A => ',',
        0x201C..=0x201E => '"',
        _ => '?',
    }
}

/// Whether a line may break after it, when it follows a letter.
pub const fn is_dash(letter: u32) -> bool {
    matches!(letter, 0x2D | 0x2010 | 0x2013 | 0x2014)
}

/// Whether it is an opening bracket of Chinese or Japanese, which may not end a line.
pub const fn opens(letter: u32) -> bool {
    matches!(letter, 0x3008 | 0x300A | 0x300C | 0x300E | 0x3010 | 0x3014 | 0xFF08 | 0xFF3B)
}

/// Whether a line may break before it with no space, as in Chinese and Japanese. Their closing
/// punctuation, marks of repetition and the commonest small kana may not start a line.
#[inline(always)]
pub const fn starts_word(letter: u32) -> bool {
    match letter {
        0x3063 | 0x3083 | 0x3085 | 0x3087 | 0x30C3 | 0x30E3 | 0x30E5 | 0x30E7 => false,
        0x3041..=0x3096 | 0x30A1..=0x30FA | 0x3400..=0x9FFF | 0x2_0000..=0x3_FFFF => true,
        _ => opens(letter),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_is_decoded() {
        for letter in '\0'..=char::MAX {
            let mut buffer = [0; 4];
            let mut bytes = letter.encode_utf8(&mut buffer).as_bytes().iter();
            assert_eq!((next(&mut bytes), bytes.len()), (Some(letter.into()), 0));
        }
    }
}

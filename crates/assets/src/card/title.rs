//! A save's title, which the BIOS shows in the full-width letters of Shift-JIS.

use std::ops::RangeInclusive;

use clutch_core::card::TITLE_BYTES;
use encoding_rs::SHIFT_JIS;

use crate::{Error, Result};

/// From a printable ASCII character to its full-width form.
const FULL_WIDTH: u32 = 0xFEE0;
/// The BIOS has symbols, kana, Greek and Cyrillic, and the first level of kanji.
const IN_FONT: [RangeInclusive<u16>; 2] = [0x8140..=0x84BE, 0x889F..=0x9872];

pub fn encode(title: &str) -> Result<Vec<u8>> {
    let (count, most) = (title.chars().count(), TITLE_BYTES / 2);
    if !(1..=most).contains(&count) {
        let cause = format!("a title has 1 to {most} characters, and this has {count}");
        return Err(Error::new(cause));
    }
    let mut bytes = Vec::new();
    for letter in title.chars() {
        let wide = widen(letter).to_string();
        match SHIFT_JIS.encode(&wide).0[..] {
            [high, low]
                if IN_FONT.iter().any(|it| it.contains(&u16::from_be_bytes([high, low]))) =>
            {
                bytes.extend([high, low]);
            }
            _ => {
                let code = u32::from(letter);
                let cause = format!("the BIOS cannot show {letter:?} (U+{code:04X}) in a title");
                return Err(
                    Error::new(cause).help("use ASCII, kana or common kanji, with no accents")
                );
            }
        }
    }
    Ok(bytes)
}

fn widen(letter: char) -> char {
    match letter {
        ' ' => '\u{3000}',
        // Shift-JIS has only curly quotes, one dash, and one wave.
        '\'' => '’',
        '"' => '”',
        '–' | '—' => '―',
        '〜' => '～',
        '!'..='~' => char::from_u32(u32::from(letter) + FULL_WIDTH).unwrap_or(letter),
        _ => letter,
    }
}

/// A title as text, with ASCII in place of its full-width forms.
pub fn decode(title: &[u8]) -> String {
    let narrow = |letter| match letter {
        '\u{3000}' => ' ',
        '！'..='～' => char::from_u32(u32::from(letter) - FULL_WIDTH).unwrap_or(letter),
        _ => letter,
    };
    let text = SHIFT_JIS.decode_without_bom_handling(title).0;
    text.chars().map(narrow).collect::<String>().trim().to_owned()
}

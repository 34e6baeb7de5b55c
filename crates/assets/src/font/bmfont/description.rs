//! What each form of a BMFont file says.

use std::collections::BTreeMap;

#[derive(Debug, Default)]
pub struct Description {
    pub name: String,
    pub size: i32,
    pub line_height: i32,
    /// Whether each channel of a page has letters of its own.
    pub is_packed: bool,
    /// The file of each page, by its number.
    pub pages: BTreeMap<i32, String>,
    pub chars: Vec<Char>,
    /// Two characters, and the pixels to add between them.
    pub kernings: Vec<(i64, i64, i32)>,
}

/// Every number but the id fits 16 bits with a sign.
#[derive(Debug)]
pub struct Char {
    pub id: i64,
    /// Its box on its page.
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    /// Where that box is drawn.
    pub left: i32,
    pub top: i32,
    pub advance: i32,
    pub page: i32,
    pub channels: i32,
}

/// The character that has `id`. A font that is not Unicode is taken as Windows-1252, which differs
/// only where Unicode has control characters.
pub fn letter(id: i64) -> Option<char> {
    match id {
        0x80..0xA0 => encoding_rs::WINDOWS_1252.decode(&[id as u8]).0.chars().next(),
        _ => char::from_u32(id.try_into().ok()?),
    }
}

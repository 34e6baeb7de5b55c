//! BMFont's text and XML forms, which are both tags with `key=value` pairs. Tools add keys of their
//! own and leave out others, so only those that are needed are looked at.

use std::collections::HashMap;

use super::description::{Char, Description};
use crate::{Error, Result};

pub fn parse(bytes: &[u8]) -> Result<Description> {
    let (mut text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
    if is_garbled {
        text = encoding_rs::WINDOWS_1252.decode(bytes).0;
    }
    let is_xml = text.trim_start().starts_with('<');
    let (mut font, mut line) = (Description::default(), 1);
    for tag in text.split_inclusive(if is_xml { '<' } else { '\n' }) {
        add(&mut font, tag.trim_start(), is_xml).map_err(|error| error.at_line(line))?;
        line += tag.matches('\n').count();
    }
    Ok(font)
}

fn add(font: &mut Description, tag: &str, is_xml: bool) -> Result<()> {
    let (name, rest) = tag.split_once(char::is_whitespace).unwrap_or_default();
    let pairs = pairs(rest);
    let wide = |key: &str| {
        let value = pairs.get(key).ok_or_else(|| Error::new(format!("`{name}` has no `{key}`")))?;
        let number = value.parse::<f64>().ok().filter(|number| number.abs() < 2e9);
        number
            .map(|it| it.round() as i64)
            .ok_or_else(|| Error::new(format!("`{key}` is {value:?}, not a number")))
    };
    let number = |key: &str| match i16::try_from(wide(key)?) {
        Ok(number) => Ok(i32::from(number)),
        Err(_) => Err(Error::new(format!("`{key}` is out of range"))),
    };
    let optional = |key: &str| number(key).unwrap_or(0);
    let string = |key: &str| match pairs.get(key).copied().unwrap_or_default() {
        text if is_xml => text.replace("&apos;", "'").replace("&amp;", "&"),
        text => text.into(),
    };
    match name {
        "info" => (font.name, font.size) = (string("face"), optional("size")),
        "common" => {
            (font.line_height, font.is_packed) = (number("lineHeight")?, optional("packed") == 1)
        }
        "page" => drop(font.pages.insert(optional("id"), string("file"))),
        "char" => font.chars.push(Char {
            id: wide("id")?,
            x: number("x")?,
            y: number("y")?,
            width: number("width")?,
            height: number("height")?,
            left: number("xoffset")?,
            top: number("yoffset")?,
            advance: number("xadvance")?,
            page: optional("page"),
            channels: optional("chnl"),
        }),
        "kerning" => font.kernings.push((wide("first")?, wide("second")?, number("amount")?)),
        _ => {}
    }
    Ok(())
}

fn pairs(mut rest: &str) -> HashMap<&str, &str> {
    let mut pairs = HashMap::new();
    while let Some((before, after)) = rest.split_once('=') {
        let (key, after) =
            (before.split_whitespace().last().unwrap_or_default(), after.trim_start());
        let value;
        (value, rest) = match after.chars().next() {
            Some(quote @ ('"' | '\'')) => after[1..].split_once(quote).unwrap_or((&after[1..], "")),
            _ => after.split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        pairs.entry(key).or_insert(value);
    }
    pairs
}

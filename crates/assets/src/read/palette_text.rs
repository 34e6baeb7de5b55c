//! JASC-PAL, GIMP, hex and Paint.NET palettes.

use crate::color::Rgba;
use crate::source::Image;
use crate::{limits, Error, Format, Result};

/// A line's number, and its text without the space around it.
type Line<'a> = (usize, &'a str);

/// Reads the file if it is one of these formats.
pub fn read(bytes: &[u8], extension: &str) -> Option<(Format, Result<Image>)> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let lines = text.lines().zip(1..).flat_map(|(line, number)| {
        let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{1A}');
        line.split('\r').map(move |line| (number, line.trim_matches(is_space)))
    });
    let mut lines = lines.filter(|(_, line)| !line.is_empty());
    let all = lines.clone();
    let first = lines.next()?.1.split_whitespace().take(2).collect::<Vec<_>>().join(" ");
    let (format, colors) = if first.eq_ignore_ascii_case("JASC-PAL") {
        (Format::Jasc, jasc(lines))
    } else if first.eq_ignore_ascii_case("GIMP Palette") {
        (Format::Gimp, gimp(lines))
    } else {
        let mut entries = all.filter(|(_, line)| !is_hex_comment(line)).peekable();
        let looks_right = entries.peek().is_some_and(|(_, line)| hex_color(line).is_some());
        let format = match extension {
            "hex" if !first.to_lowercase().starts_with(";paint.net") => Format::Hex,
            _ if !looks_right => return None,
            _ if extension == "txt" || first.starts_with(';') => Format::PaintNet,
            _ => Format::Hex,
        };
        (format, hex(entries, format))
    };
    let image = colors.and_then(|colors| {
        limits::check_colors(colors.len())?;
        match colors.is_empty() {
            true => Err(Error::new("the palette has no colours").help("add one on each line")),
            false => Ok(Image::from_palette(colors)),
        }
    });
    Some((format, image))
}

/// Reads a colour from each line, and stops just past the limit.
fn each<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    form: &str,
    color: impl Fn(&str) -> Option<Rgba>,
) -> Result<Vec<Rgba>> {
    let read = |line: Line| color(line.1).ok_or_else(|| expected(line, form));
    lines.take(limits::COLORS + 1).map(read).collect()
}

fn expected((number, line): Line, form: &str) -> Error {
    let shown: String = line.chars().take(40).collect();
    Error::new(format!("cannot read {shown:?}")).at_line(number).help(format!("write {form}"))
}

/// The first `count` numbers of a line, and what follows them.
fn decimal(line: &str, count: usize) -> Option<(Rgba, Option<&str>)> {
    let mut words = line.split_whitespace();
    let mut color = [255; 4];
    for channel in &mut color[..count] {
        *channel = words.next()?.parse().ok()?;
    }
    Some((color, words.next()))
}

fn jasc<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Rgba>> {
    let mut lines = lines.filter(|(_, line)| !line.starts_with(['#', ';']));
    let (Some(version), Some(counted)) = (lines.next(), lines.next()) else {
        return Err(Error::new("the file ends inside its header").at_line(1).help("save it again"));
    };
    if version.1.parse() != Ok(100) {
        return Err(expected(version, "the version, 0100"));
    }
    let count: usize = counted.1.parse().map_err(|_| expected(counted, "the number of colours"))?;
    let form = "red, green, blue and any alpha as numbers from 0 to 255, with spaces between";
    let colors = each(lines, form, |line| match decimal(line, 3)? {
        (_, Some(fourth)) if fourth.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
            decimal(line, 4).map(|(color, _)| color)
        }
        (color, _) => Some(color),
    })?;
    // Some writers leave the count at 0.
    if count != 0 && count != colors.len() {
        let cause = format!("it counts {count} colours but lists {}", colors.len());
        return Err(Error::new(cause).at_line(counted.0).help("correct the count or the list"));
    }
    Ok(colors)
}

fn gimp<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Rgba>> {
    let mut lines = lines.filter(|(_, line)| !line.starts_with('#')).peekable();
    let is_header = |(_, line): &Line| line.starts_with(char::is_alphabetic) && line.contains(':');
    // Without this header a fourth number is part of the colour's name.
    let mut has_alpha = false;
    while let Some((_, header)) = lines.next_if(is_header) {
        let header: String = header.split_whitespace().collect();
        has_alpha |= header.eq_ignore_ascii_case("Channels:RGBA");
    }
    let (count, form) = match has_alpha {
        true => (4, "red, green, blue and alpha as numbers from 0 to 255"),
        false => (3, "red, green and blue as numbers from 0 to 255"),
    };
    each(lines, form, |line| decimal(line, count).map(|(color, _)| color))
}

fn hex<'a>(lines: impl Iterator<Item = Line<'a>>, format: Format) -> Result<Vec<Rgba>> {
    let alpha_first = format == Format::PaintNet;
    let form = if alpha_first {
        "only AARRGGBB on each line"
    } else {
        "only RRGGBB or RRGGBBAA on each line"
    };
    each(lines, form, |line| {
        let (value, digits) = hex_color(line)?;
        let rgba = match digits {
            6 => value << 8 | 0xFF,
            // A leading # is the web's form, which has alpha last.
            _ if alpha_first && !line.starts_with('#') => value.rotate_left(8),
            _ => value,
        };
        Some(rgba.to_be_bytes())
    })
}

fn is_hex_comment(line: &str) -> bool {
    line.starts_with(';') || line.starts_with("//") || line == "#" || line.starts_with("# ")
}

/// The value and the number of its digits, 6 or 8. A comment may follow.
fn hex_color(line: &str) -> Option<(u32, usize)> {
    let line = ["#", "0x", "0X"].iter().find_map(|mark| line.strip_prefix(mark)).unwrap_or(line);
    let (digits, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_hexdigit).count());
    let rest = rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
    let value = u32::from_str_radix(digits, 16).ok()?;
    let is_whole = rest.is_empty() || is_hex_comment(rest);
    (matches!(digits.len(), 6 | 8) && is_whole).then_some((value, digits.len()))
}

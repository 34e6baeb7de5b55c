//! JASC-PAL and GIMP palettes. Each has an alpha column, as Aseprite writes it, only if needed.

use crate::color::Rgba;

/// The text of a JASC-PAL file.
pub fn jasc(colors: &[Rgba]) -> String {
    let channels = channels(colors);
    let lines = colors.iter().map(|color| numbers(&color[..channels], 0) + "\r\n");
    format!("JASC-PAL\r\n0100\r\n{}\r\n{}", colors.len(), lines.collect::<String>())
}

/// The text of a GIMP palette called `name`.
pub fn gimp(name: &str, colors: &[Rgba]) -> String {
    let channels = channels(colors);
    let alpha = if channels == 4 { "Channels: RGBA\n" } else { "" };
    let name = name.replace(char::is_control, " ");
    let mut text = format!("GIMP Palette\nName: {name}\nColumns: 16\n{alpha}#\n");
    for (index, color) in colors.iter().enumerate() {
        text += &format!("{}\tIndex {index}\n", numbers(&color[..channels], 3));
    }
    text
}

fn channels(colors: &[Rgba]) -> usize {
    3 + usize::from(colors.iter().any(|color| color[3] < 255))
}

fn numbers(channels: &[u8], width: usize) -> String {
    channels.iter().map(|value| format!("{value:width$}")).collect::<Vec<_>>().join(" ")
}

//! Transparency for art that marks it with a colour.

use std::str::FromStr;

use clutch_core::color::{Color, Rgb};

use crate::color::Rgba;
use crate::source::{Image, Pixels};
use crate::{spec, Error, Result};

/// What stands for "transparent" in art that has no alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorKey {
    /// Exactly this colour.
    Color(Rgb),
    /// This entry of the palette.
    Entry(u8),
}

/// `#RRGGBB`, `magenta`, `black`, `white`, or an entry's number.
impl FromStr for ColorKey {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let color = text.trim().to_ascii_lowercase().replace("magenta", "ff00ff");
        // Six digits are a colour, even if they are all decimal.
        let key = spec::rgb(&color).map(Self::Color).or_else(|_| color.parse().map(Self::Entry));
        key.map_err(|_| {
            Error::new(format!("{text:?} is not a colour key"))
                .help("give #RRGGBB, magenta, black, white or an entry from 0 to 255")
        })
    }
}

impl Image {
    /// Makes every pixel of the key's colour or entry transparent.
    pub fn with_color_key(mut self, key: ColorKey) -> Result<Self> {
        if self.lacks_colors() {
            let help = "give it one first, with `clutch convert --palette`";
            return Err(Error::new("this TIM has no CLUT for a colour key to change").help(help));
        }
        let is_tim = self.tim.is_some_and(|tim| tim.bits < 24);
        let is_key = |at: usize, &[red, green, blue, _]: &Rgba| match key {
            // A TIM has lost the low bits that the key was written with.
            ColorKey::Color(key) if is_tim => {
                Color::from_rgb(key) == Color::from_rgb(Rgb::new(red, green, blue))
            }
            ColorKey::Color(key) => key == Rgb::new(red, green, blue),
            ColorKey::Entry(entry) => at == usize::from(entry),
        };
        let (mut is_found, frame_palettes) = (false, self.frame_palettes());
        let mut clear = |color: &mut Rgba| (color[3], is_found) = (0, true);
        match (&mut self.pixels, key) {
            (Pixels::Rgba(_), ColorKey::Entry(entry)) => {
                let cause = format!("it has no palette, and so no entry {entry} for a colour key");
                return Err(Error::new(cause).help("give the key as #RRGGBB"));
            }
            (Pixels::Rgba(pixels), _) => {
                pixels.iter_mut().filter(|it| is_key(0, it)).for_each(clear)
            }
            (Pixels::Indexed(_), _) => {
                // The holes of the first palette are holes in every other look of the art.
                let firsts = self.palettes[..frame_palettes].to_vec();
                for (row, first) in self.palettes.iter_mut().zip(firsts.iter().cycle()) {
                    for (at, color) in row.iter_mut().enumerate() {
                        if is_key(at, color) || first.get(at).is_some_and(|own| is_key(at, own)) {
                            clear(color);
                        }
                    }
                }
            }
        }
        if !is_found {
            self.notes.push("nothing in it matches the colour key".into());
        }
        Ok(self)
    }
}

//! Art and its normal map, as one texture that a palette can light.

use clutch_core::palette::Normals;
use clutch_core::tim::Mode;
use serde::Deserialize;

use super::{entries, Converted};
use crate::color::{is_clear, Rgba};
use crate::quantize::lit::quantise;
use crate::source::{Image, Pixels};
use crate::{Error, Result};

/// The way that a normal map's green points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Green {
    /// As in OpenGL, Blender and most 2D tools.
    Up,
    /// As in DirectX and Unreal.
    Down,
}

impl Converted {
    /// Converts `image` so that each entry stands for a colour and one of the directions of `map`.
    /// It is 8-bit unless `mode` asks for 4. Without `green`, the shapes in the map tell which it is.
    pub fn lit(
        mut image: Image,
        map: &Image,
        mode: Option<Mode>,
        green: Option<Green>,
    ) -> Result<(Self, Normals)> {
        let mode = mode.unwrap_or(Mode::Eight);
        if mode >= Mode::Sixteen {
            return Err(Error::new("lit art needs a palette").help("choose a depth of 4 or 8"));
        }
        image.require_colors()?;
        check_sizes(&image, map)?;
        let pixels = image.rgba().into_owned();
        let mut normals = directions(&pixels, &map.rgba())?;
        let found = green.unwrap_or_else(|| green_of(&image, &pixels, &normals));
        if found == Green::Up {
            normals.iter_mut().for_each(|normal| normal[1] = -normal[1]);
        } else if green.is_none() {
            image.notes.push("the normal map's green points down, to judge by its shapes".into());
        }
        let lit = quantise(&pixels, &normals, entries(Some(mode)));
        if !lit.is_exact {
            let (had, has) = (image.distinct_colors(), lit.palette.len());
            image
                .notes
                .push(format!("quantised {had} colours and their directions to {has} entries"));
        }
        image.frames.iter_mut().for_each(|frame| frame.palette = 0);
        (image.pixels, image.palettes, image.tim) =
            (Pixels::Indexed(lit.indices), vec![lit.palette], None);
        Ok((Self { image, mode }, Normals::new(&lit.directions)))
    }
}

fn check_sizes(image: &Image, map: &Image) -> Result<()> {
    let describe = |image: &Image| match image.frames.len() {
        1 => format!("{}x{}", image.width(), image.height()),
        count => format!("{count} frames of {}x{}", image.width(), image.height()),
    };
    let sizes = |image: &Image| Vec::from_iter(image.frames.iter().map(|it| (it.width, it.height)));
    if sizes(image) == sizes(map) {
        return Ok(());
    }
    let cause = format!("the art is {}, and its normal map {}", describe(image), describe(map));
    Err(Error::new(cause).help("save both at one size"))
}

/// The direction of each pixel, with y as the map has it. Where the map has none, it faces the viewer.
fn directions(pixels: &[Rgba], map: &[Rgba]) -> Result<Vec<[f32; 3]>> {
    let (mut drawn, mut odd) = (0, 0);
    let direction = |(&pixel, &color): (&Rgba, &Rgba)| {
        if is_clear(pixel) || is_clear(color) {
            return [0.0, 0.0, 1.0];
        }
        let [x, y, z] = [0, 1, 2].map(|at| f32::from(color[at]) / 127.5 - 1.0);
        let length = (x * x + y * y + z * z).sqrt();
        let is_odd = length < 0.25 || z < -0.25;
        (drawn, odd) = (drawn + 1, odd + usize::from(is_odd));
        if is_odd {
            [0.0, 0.0, 1.0]
        } else {
            [x / length, y / length, z / length]
        }
    };
    let normals = pixels.iter().zip(map).map(direction).collect();
    if 2 * odd > drawn {
        let cause = "most pixels of the normal map face nowhere, or away from the viewer";
        return Err(
            Error::new(cause).help("a normal map is mostly pale blue; is this the right file?")
        );
    }
    Ok(normals)
}

/// On any real surface, the slope across changes down the picture just as the slope down changes
/// across it. With green the other way, the two have opposite signs.
fn green_of(image: &Image, pixels: &[Rgba], normals: &[[f32; 3]]) -> Green {
    // The steepest slopes are the least exact.
    let slopes = |[x, y, z]: [f32; 3]| [x / z.max(0.5), y / z.max(0.5)];
    let (mut agreement, mut total) = (0.0, 0.0);
    for (frame, range) in image.frame_ranges() {
        let corners = range.clone().take(range.len() - frame.width);
        for at in corners.filter(|at| (at - range.start + 1) % frame.width != 0) {
            let square = [at, at + 1, at + frame.width, at + frame.width + 1];
            if square.iter().all(|&at| !is_clear(pixels[at])) {
                let [a, b, c, d] = square.map(|at| slopes(normals[at]));
                let x_down = f64::from(c[0] + d[0] - a[0] - b[0]);
                let y_across = f64::from(b[1] + d[1] - a[1] - c[1]);
                agreement += 2.0 * x_down * y_across;
                total += x_down * x_down + y_across * y_across;
            }
        }
    }
    if agreement > total / 4.0 {
        Green::Down
    } else {
        Green::Up
    }
}

//! The five blend modes that `aseprite_loader` gets wrong or panics on, as the W3C defines them.

use aseprite_loader::binary::blend_mode::BlendMode;

use crate::color::Rgba;

/// Red, green and blue from 0 to 1.
type Rgb = [f64; 3];

/// Takes the colour behind and the colour in front.
type Mix = fn(Rgb, Rgb) -> Rgb;

pub fn for_mode(mode: BlendMode) -> Option<Mix> {
    Some(match mode {
        BlendMode::SoftLight => |back, front| [0, 1, 2].map(|at| soft_light(back[at], front[at])),
        BlendMode::Hue => |back, front| lit_as(saturated_as(front, back), back),
        BlendMode::Saturation => |back, front| lit_as(saturated_as(back, front), back),
        BlendMode::Color => |back, front| lit_as(front, back),
        BlendMode::Luminosity => lit_as,
        _ => return None,
    })
}

/// Mixes `back` into a pixel of colour or grey and then alpha, so that drawing it normally blends.
pub fn apply(mix: Mix, back: Rgba, front: &mut [u8], opacity: u8) {
    let channels = front.len() - 1;
    let own = [0, 1, 2].map(|at| f64::from(front[at % channels]) / 255.0);
    let [red, green, blue, alpha] = back.map(|value| f64::from(value) / 255.0);
    // Over a translucent pixel, Aseprite mixes further than the W3C does.
    let strength = f64::from(front[channels]) * f64::from(opacity) / (255.0 * 255.0);
    let cover = alpha + (1.0 - alpha) * alpha * strength;
    let mixed = mix([red, green, blue], own);
    for (at, channel) in front[..channels].iter_mut().enumerate() {
        *channel = ((own[at] + (mixed[at] - own[at]) * cover) * 255.0).round() as u8;
    }
}

fn soft_light(back: f64, front: f64) -> f64 {
    let lifted =
        if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    back + (2.0 * front - 1.0) * if front <= 0.5 { back * (1.0 - back) } else { lifted - back }
}

fn luminosity([red, green, blue]: Rgb) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn range([red, green, blue]: Rgb) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn saturated_as(color: Rgb, model: Rgb) -> Rgb {
    let ((low, high), (model_low, model_high)) = (range(color), range(model));
    color.map(|value| (value - low) * (model_high - model_low) / (high - low).max(f64::EPSILON))
}

/// Shifts `color` to the luminosity of `model`, and pulls it toward grey until it is in range.
fn lit_as(color: Rgb, model: Rgb) -> Rgb {
    let (own, wanted) = (luminosity(color), luminosity(model));
    let (low, high) = range(color);
    let room = (wanted / (own - low).max(f64::EPSILON))
        .min((1.0 - wanted) / (high - own).max(f64::EPSILON));
    color.map(|value| wanted + (value - own) * room.min(1.0))
}

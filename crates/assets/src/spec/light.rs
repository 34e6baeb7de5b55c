//! The lights of a spec, and the art that they shine on.

use std::sync::Arc;

use clutch_core::color::Rgb;
use clutch_core::palette::{Effect, Light, Lighting, Normals, MAX_LIGHTS};

use super::value::{self, Parsed};

const AMBIENT: Rgb = Rgb::hex(0x404040);

#[derive(Clone, Debug)]
pub struct Lights {
    /// Whether the amount turns them.
    turns: bool,
    pub ambient: Rgb,
    each: Vec<([i32; 3], Rgb)>,
    /// The art's normals, and the name of their constant.
    pub normals: Option<Arc<(Normals, String)>>,
}

impl Lights {
    /// Reads positions, each of which its colour may follow.
    pub fn parse(values: &[&str], turns: bool) -> Parsed<Self> {
        let mut each = Vec::new();
        let mut values = values.iter().peekable();
        while let Some(position) = values.next() {
            let color = values.next_if(|value| !value.contains(',')).map(|color| value::rgb(color));
            let position = value::percents(position, -10_000..=10_000)?;
            each.push((position, color.unwrap_or(Ok(Rgb::WHITE))?));
        }
        match each.len() {
            ..=MAX_LIGHTS => Ok(Self { turns, ambient: AMBIENT, each, normals: None }),
            _ => Err(format!("there can be at most {MAX_LIGHTS} lights")),
        }
    }

    /// Without normals, every entry faces the viewer.
    pub fn effect(&self) -> Effect<'_> {
        static FLAT: Normals = Normals::new(&[]);
        let normals = self.normals.as_ref().map_or(&FLAT, |normals| &normals.0);
        let add = |all: Lighting, &([x, y, z], color): &([i32; 3], Rgb)| {
            all.with(Light::new((x, y, z), color))
        };
        let lighting = self.each.iter().fold(Lighting::ambient(self.ambient), add);
        match self.turns {
            true => Effect::turning_light(normals, lighting),
            false => Effect::light(normals, lighting),
        }
    }

    /// The call that makes [`Self::effect`], as Rust source.
    pub fn constructor(&self) -> String {
        let rgb = |Rgb { r, g, b }: Rgb| format!("clutch::Rgb::new({r}, {g}, {b})");
        let mut lighting = format!("clutch::palette::Lighting::ambient({})", rgb(self.ambient));
        for &([x, y, z], color) in &self.each {
            lighting +=
                &format!(".with(clutch::palette::Light::new(({x}, {y}, {z}), {}))", rgb(color));
        }
        let normals = self
            .normals
            .as_ref()
            .map_or("const { &clutch::palette::Normals::new(&[]) }", |it| &it.1);
        format!("{}({normals}, {lighting})", if self.turns { "turning_light" } else { "light" })
    }
}

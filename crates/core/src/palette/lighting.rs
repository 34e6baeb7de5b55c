//! The effects that light a palette.

use core::marker::PhantomData;

use super::action::Args;
use super::effect::Effect;
use super::kernel::light::{self, PortableShader, Shader};
use super::lights::{Light, Lights, Normals, MAX_LIGHTS};
use crate::color::Rgb;

/// An ambient light and up to three [`Light`]s, for [`Effect::light`].
///
/// `S` does the sums. The runtime's `Lighting` names the GTE there, so that only a game which lights
/// a palette links that code. The colours are the same bit for bit with any.
#[derive(Debug)]
pub struct Lighting<S = PortableShader> {
    lights: Lights,
    count: u8,
    shader: PhantomData<fn() -> S>,
}

impl<S> Clone for Lighting<S> {
    #[inline]
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Lighting<S> {}

impl<S> Lighting<S> {
    /// Light that reaches every entry, whichever way it faces. White leaves colours as they are.
    #[inline]
    pub const fn ambient(ambient: Rgb) -> Self {
        let lights = Lights { ambient, each: [Light::OFF; MAX_LIGHTS] };
        Self { lights, count: 0, shader: PhantomData }
    }

    /// Adds a light. It panics at the fourth.
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn with(mut self, light: Light) -> Self {
        assert!((self.count as usize) < MAX_LIGHTS, "a Lighting has at most three lights");
        self.lights.each[self.count as usize] = light;
        self.count += 1;
        self
    }
}

/// Effects on art that has a normal map.
impl<'a> Effect<'a> {
    /// Multiplies each entry's colour by the light that falls on it, given the way it faces.
    ///
    /// ```
    /// use clutch_core::color::{Color, Rgb};
    /// use clutch_core::palette::{Effect, Light, Lighting, Normals};
    ///
    /// const LEFT_AND_RIGHT: Normals = Normals::new(&[[-127, 0, 0], [127, 0, 0]]);
    /// const DAWN: Lighting =
    ///     Lighting::ambient(Rgb::hex(0x404040)).with(Light::new((1, 0, 0), Rgb::hex(0xC00000)));
    /// let mut colors = [Color::new(20, 20, 20); 2];
    /// Effect::light(&LEFT_AND_RIGHT, DAWN).apply(&mut colors);
    /// assert_eq!(colors, [Color::new(5, 5, 5), Color::new(20, 5, 5)]);
    /// ```
    #[inline]
    pub const fn light<S: Shader>(normals: &'a Normals, lighting: Lighting<S>) -> Self {
        Self::new(light::light::<S>, Args::Light(normals, lighting.lights))
    }

    /// As [`Self::light`], with the lights carried clockwise round the sprite. It is always at full
    /// strength, and its amount is the share of a whole turn. So a looped tween makes the lights
    /// circle, and [`Family::ramp`](super::Family::ramp) makes a row for each direction.
    #[inline]
    pub const fn turning_light<S: Shader>(normals: &'a Normals, lighting: Lighting<S>) -> Self {
        Self::new(light::turning::<S>, Args::TurningLight(normals, lighting.lights))
    }
}

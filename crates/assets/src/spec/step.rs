//! One effect of a spec, owning the data that an [`Effect`] borrows.

use clutch_core::color::Color;
use clutch_core::math::Fixed;
use clutch_core::order::Order;
use clutch_core::palette::{Ease, Effect, Tween};
use clutch_core::time::Time;

use super::light::Lights;

/// A constructor of [`Effect`], and its arguments.
#[derive(Clone, Debug)]
pub enum Action {
    Fade(Color),
    Add([i32; 3]),
    Multiply([i32; 3]),
    Contrast(i32),
    Saturation(i32),
    Grey,
    Hue(i32),
    Invert,
    Permute(Order),
    Matrix([[i32; 4]; 3]),
    Variant(u32),
    GradientMap(Vec<Color>),
    Blend(Vec<Color>),
    Sequence(Vec<Vec<Color>>),
    Cycle,
    Ramp(Vec<Color>),
    Hide,
    Ghost,
    Solid,
    Light(Lights),
}

#[derive(Clone, Copy, Debug)]
pub enum Repeat {
    Once,
    Looped,
    ToAndFro,
}

/// The parts of a [`Tween`].
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub repeat: Repeat,
    pub duration: Time,
    pub ease: Ease,
    pub reversed: bool,
}

impl Motion {
    pub fn new(repeat: Repeat, duration: Time, ease: Ease) -> Self {
        Self { repeat, duration, ease, reversed: false }
    }

    fn tween(self) -> Tween {
        let tween = match self.repeat {
            Repeat::Once => Tween::once(self.duration),
            Repeat::Looped => Tween::looped(self.duration),
            Repeat::ToAndFro => Tween::to_and_fro(self.duration),
        };
        if self.reversed { tween.reversed() } else { tween }.ease(self.ease)
    }
}

#[derive(Clone, Debug)]
pub struct Step {
    pub action: Action,
    pub amount: Fixed,
    pub entries: Option<Vec<u8>>,
    pub motion: Option<Motion>,
    pub smooth: bool,
}

impl Step {
    pub fn new(action: Action) -> Self {
        Self { action, amount: Fixed::ONE, entries: None, motion: None, smooth: false }
    }

    /// Lends the effect that it describes.
    pub fn with_effect<T>(&self, take: impl FnOnce(Effect) -> T) -> T {
        let keys: Vec<&[Color]>;
        let mut effect = match self.action {
            Action::Fade(color) => Effect::fade(color),
            Action::Add([red, green, blue]) => Effect::add(red, green, blue),
            Action::Multiply([red, green, blue]) => Effect::multiply(red, green, blue),
            Action::Contrast(percent) => Effect::contrast(percent),
            Action::Saturation(percent) => Effect::saturation(percent),
            Action::Grey => Effect::grey(),
            Action::Hue(degrees) => Effect::hue(degrees),
            Action::Invert => Effect::invert(),
            Action::Permute(order) => Effect::permute(order),
            Action::Matrix(rows) => Effect::matrix(rows),
            Action::Variant(seed) => Effect::variant(seed),
            Action::GradientMap(ref stops) => Effect::gradient_map(stops),
            Action::Blend(ref palette) => Effect::blend(palette),
            Action::Sequence(ref palettes) => {
                keys = palettes.iter().map(Vec::as_slice).collect();
                Effect::sequence(&keys, Tween::STILL)
            }
            Action::Cycle => Effect::cycle(0..256, Tween::STILL),
            Action::Ramp(ref stops) => Effect::ramp(stops),
            Action::Hide => Effect::hide(),
            Action::Ghost => Effect::ghost(),
            Action::Solid => Effect::solid(),
            Action::Light(ref lights) => lights.effect(),
        };
        if let Some(entries) = &self.entries {
            effect = effect.on_entries(entries);
        }
        if let Some(motion) = self.motion {
            effect = effect.animate(motion.tween());
        }
        take(if self.smooth { effect.smooth() } else { effect }.amount(self.amount))
    }
}

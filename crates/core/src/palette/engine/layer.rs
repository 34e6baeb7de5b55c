//! An effect that is playing.

use super::super::stack::Stack;
use super::super::Effect;
use crate::math::Fixed;
use crate::time::Time;

#[derive(Clone, Copy)]
pub struct Layer<'a> {
    /// The level that the effect has reached; 0 if there is none.
    level: u32,
    is_moving: bool,
    elapsed: Time,
    effect: Option<Effect<'a>>,
}

/// What a step of time did to some layers.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub changed: bool,
    pub is_moving: bool,
}

impl<'a> Layer<'a> {
    pub const EMPTY: Self = Self { level: 0, is_moving: false, elapsed: Time::ZERO, effect: None };

    #[inline]
    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    /// Starts `effect` from its beginning, and says whether the colours may have changed.
    #[inline]
    pub fn start(&mut self, effect: Option<Effect<'a>>) -> bool {
        let showed = self.level != 0;
        *self = Self { effect, ..Self::EMPTY };
        self.advance(Time::ZERO) || showed
    }

    /// Says whether the colours changed.
    pub fn set_amount(&mut self, amount: Fixed) -> bool {
        if let Some(effect) = &mut self.effect {
            *effect = effect.amount(amount);
        }
        self.advance(Time::ZERO)
    }

    /// Says whether the colours changed.
    fn advance(&mut self, delta: Time) -> bool {
        let Some(effect) = &self.effect else { return false };
        self.elapsed = effect.tween.rewind(self.elapsed + delta);
        self.is_moving = !effect.tween.is_done(self.elapsed);
        let level = effect.level(self.elapsed, Fixed::ONE);
        core::mem::replace(&mut self.level, level) != level
    }
}

pub fn advance(layers: &mut [Layer], delta: Time) -> Progress {
    let mut progress = Progress::default();
    for layer in layers.iter_mut().filter(|layer| layer.is_moving) {
        progress.changed |= layer.advance(delta);
        progress.is_moving |= layer.is_moving;
    }
    progress
}

/// `layers` up to the last that changes anything.
#[inline]
pub fn showing<'l, 'a>(mut layers: &'l [Layer<'a>]) -> &'l [Layer<'a>] {
    while let [rest @ .., Layer { level: 0, .. }] = layers {
        layers = rest;
    }
    layers
}

#[inline(always)]
pub fn push(stack: &mut Stack, layers: &[Layer]) {
    for layer in layers.iter().filter(|layer| layer.level != 0) {
        if let Some(effect) = &layer.effect {
            stack.push(effect, layer.level);
        }
    }
}

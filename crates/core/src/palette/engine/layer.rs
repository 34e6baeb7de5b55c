//! The effects that are playing on a palette, or on all.

use core::mem::replace;

use super::super::action::Action;
use super::super::effect::Effect;
use super::super::kernel::pass::Pass;
use super::super::strength::Strength;
use crate::math::Fixed;
use crate::time::Time;

#[derive(Clone, Copy)]
pub struct Layer<'a> {
    action: Action<'a>,
    strength: Strength,
    /// In ticks, less any whole periods, so that it can run for ever.
    elapsed: u32,
    level: u32,
    is_moving: bool,
}

/// What a change, or a step of time, did.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// Whether the colours may be different.
    pub changed: bool,
    pub is_moving: bool,
}

impl<'a> Layer<'a> {
    const EMPTY: Self = {
        let Effect { action, strength } = Effect::NONE;
        Self { action, strength, elapsed: 0, level: 0, is_moving: false }
    };

    /// Starts an effect from its beginning.
    #[inline(always)]
    pub fn start(&mut self, Effect { action, strength }: Effect<'a>) -> Progress {
        // The whole would go by way of the stack and two calls of `memcpy`. In parts, it goes straight.
        self.action.args = action.args;
        (self.action.kernel, self.action.entries) = (action.kernel, action.entries);
        (self.action.whole_width, self.action.smooth) = (action.whole_width, action.smooth);
        (self.strength.tween, self.strength.scale) = (strength.tween, strength.scale);
        let level = self.strength.scale.first_level.into();
        (self.elapsed, self.is_moving) = (0, !strength.tween.is_still());
        Progress {
            changed: replace(&mut self.level, level) | level != 0,
            is_moving: self.is_moving,
        }
    }

    #[inline(always)]
    pub fn set_amount(&mut self, amount: Fixed) -> Progress {
        self.strength = self.strength.with_amount(amount);
        self.advance(Time::ZERO)
    }

    /// What it does, and at what level. At level 0 it does nothing.
    #[inline(always)]
    pub fn effect(&self) -> (&Action<'a>, u32) {
        (&self.action, self.level)
    }

    #[inline(always)]
    fn push_onto(&self, pass: &mut Pass) {
        if self.level != 0 {
            pass.push(&self.action, self.level);
        }
    }

    #[inline(never)]
    pub fn advance(&mut self, delta: Time) -> Progress {
        match (Time::from_ticks(self.elapsed) + delta).short_ticks() {
            Some(elapsed) => self.seek(elapsed),
            None => self.advance_by_days(delta),
        }
    }

    #[cold]
    #[inline(never)]
    fn advance_by_days(&mut self, delta: Time) -> Progress {
        self.elapsed = self.strength.tween.ticks_at(Time::from_ticks(self.elapsed) + delta);
        self.advance(Time::ZERO)
    }

    #[inline(always)]
    fn seek(&mut self, elapsed: u32) -> Progress {
        let sample = self.strength.tween.sample(elapsed);
        let level = self.strength.level_for(sample.value);
        (self.elapsed, self.is_moving) = (sample.ticks, !sample.is_done);
        Progress { changed: replace(&mut self.level, level) != level, is_moving: self.is_moving }
    }
}

/// As [`Layer::advance`], for each of `layers` that moves.
#[inline(never)]
fn advance_each(layers: &mut [Layer], delta: Time) -> Progress {
    let mut all = Progress::default();
    for layer in layers.iter_mut().filter(|layer| layer.is_moving) {
        let progress = layer.advance(delta);
        all.changed |= progress.changed;
        all.is_moving |= progress.is_moving;
    }
    all
}

#[inline(never)]
fn push_each(layers: &[Layer], pass: &mut Pass) {
    layers.iter().for_each(|layer| layer.push_onto(pass));
}

/// Mostly only the first is used, and that is quicker to reach without a loop.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Layers<'a, const N: usize> {
    /// The layers from here on neither show nor move, so no frame need look at them.
    used: usize,
    layers: [Layer<'a>; N],
}

impl<'a, const N: usize> Layers<'a, N> {
    pub const EMPTY: Self = Self { used: 0, layers: [Layer::EMPTY; N] };

    /// Lets `change` alter a layer, and looks at that layer from then on.
    #[inline(always)]
    pub fn change(
        &mut self,
        layer: usize,
        change: impl FnOnce(&mut Layer<'a>) -> Progress,
    ) -> Progress {
        let progress = change(&mut self.layers[layer]);
        if self.used <= layer {
            self.used = layer + 1;
        }
        progress
    }

    #[inline]
    pub fn is_moving(&self, layer: usize) -> bool {
        self.layers[layer].is_moving
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    /// How many layers, from the first, may show or move.
    #[inline(always)]
    pub fn used(&self) -> usize {
        self.used
    }

    #[inline(always)]
    pub fn first(&self) -> Option<&Layer<'a>> {
        self.layers.first()
    }

    #[inline(always)]
    pub fn first_mut(&mut self) -> Option<&mut Layer<'a>> {
        self.layers.first_mut()
    }

    /// Stops looking at the last layers, if they have nothing more to do.
    #[inline]
    pub fn trim(&mut self) {
        while let Some(Layer { level: 0, is_moving: false, .. }) = self.layers[..self.used].last() {
            self.used -= 1;
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, delta: Time) -> Progress {
        match &mut self.layers[..] {
            [only, ..] if self.used == 1 => only.advance(delta),
            layers => advance_each(&mut layers[..self.used], delta),
        }
    }

    /// Runs the layers that show.
    #[inline(always)]
    pub fn push_onto(&self, pass: &mut Pass) {
        match &self.layers[..] {
            _ if self.is_empty() => {}
            [only, ..] if self.used == 1 => only.push_onto(pass),
            layers => push_each(&layers[..self.used], pass),
        }
    }
}

//! The kernel that lights each entry by the way it faces.

use core::cell::Cell;

use super::super::action::{Action, Args, FULL_SCALE};
use super::super::entries::{below, Entries};
use super::super::lights::{Lights, Normals};
use super::pair::{with_channels, Multiplier};
use super::pass::Pass;
use super::walk::{self, Ends};
use crate::math::Angle;

/// Lights colours one after another, as the GTE's command NCCS does.
pub trait Shader {
    /// Takes up `matrices` until it is dropped.
    fn new(matrices: &LightMatrices) -> Self;

    /// Runs `work`, which makes and drops a shader, with whatever the hardware needs round that.
    #[inline(always)]
    fn guard(work: impl FnOnce()) {
        work();
    }

    /// Starts on a colour, and returns the last one lit: 15 bits, rounded down and held within 0
    /// to 31. `rgb` has a byte for each channel, and `normal` is a word of [`Normals`].
    fn exchange(&mut self, rgb: u32, normal: u32) -> u32;
}

/// Three lights, laid out as the GTE's registers are. The last of each matrix is padding.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct LightMatrices {
    /// The x, y and z of each light in turn.
    pub directions: [i16; 10],
    /// Red, green and blue, in 4096ths.
    pub ambient: [i32; 3],
    /// The red of each light, then the green and the blue, in 4096ths.
    pub colors: [i16; 10],
}

/// The shader in plain Rust, for any machine.
#[derive(Debug)]
pub struct PortableShader {
    matrices: LightMatrices,
    lit: u32,
}

impl Shader for PortableShader {
    fn new(matrices: &LightMatrices) -> Self {
        Self { matrices: *matrices, lit: 0 }
    }

    fn exchange(&mut self, rgb: u32, normal: u32) -> u32 {
        let LightMatrices { directions, ambient, colors } = &self.matrices;
        let product = |row: &[i16], by: [i32; 3], added: i32| {
            let sum: i32 = row.iter().zip(by).map(|(&factor, by)| i32::from(factor) * by).sum();
            (added + (sum >> 12)).clamp(0, 0x7FFF)
        };
        let normal = [normal, normal >> 16, normal << 8].map(|half| i32::from(half as i16));
        let facing = [0, 3, 6].map(|row| product(&directions[row..], normal, 0));
        let channel = |at: usize| {
            let gain = product(&colors[3 * at..], facing, ambient[at]) as u32;
            (((rgb >> (8 * at) & 0xFF) * gain) >> 15).min(31) << (5 * at)
        };
        core::mem::replace(&mut self.lit, channel(0) | channel(1) | channel(2))
    }
}

pub fn light<S: Shader>(pass: &mut Pass, action: &Action, level: u32) {
    let Args::Light(normals, lights) = &action.args else { return };
    run::<S>(pass, &action.entries, normals, &matrices(lights, level));
}

/// Level 1 is no turn at all, since level 0 would leave the colours unlit.
pub fn turning<S: Shader>(pass: &mut Pass, action: &Action, level: u32) {
    let Args::TurningLight(normals, mut lights) = action.args else { return };
    let angle = Angle::from_raw(((level - 1) * (4096 / FULL_SCALE)) as i32);
    lights.each.iter_mut().for_each(|light| *light = light.turned(angle));
    run::<S>(pass, &action.entries, normals, &matrices(&lights, FULL_SCALE));
}

/// `lights`, mixed with plain white light until `level` is full.
#[inline(always)]
fn matrices(lights: &Lights, level: u32) -> LightMatrices {
    let by = Multiplier::new();
    // 255 at full level comes to 4096.
    let gain = |channel: u8| (by.times(channel.into(), level * 4113) >> 16) as i16;
    // Results are rounded down, so a 64th more light adds back up to half a step.
    let unlit = ((FULL_SCALE - level) * (4096 / FULL_SCALE) + 64) as i32;
    let ambient = |channel: u8| unlit + i32::from(gain(channel));
    let mut matrices = LightMatrices {
        ambient: [ambient(lights.ambient.r), ambient(lights.ambient.g), ambient(lights.ambient.b)],
        ..LightMatrices::default()
    };
    for (at, light) in lights.each.iter().enumerate() {
        // A normal that faces the light then makes 4096.
        let part = |axis: usize| (i16::from(light.direction[axis]) * 65) >> 4;
        let (directions, colors) = (&mut matrices.directions, &mut matrices.colors);
        (directions[3 * at], directions[3 * at + 1], directions[3 * at + 2]) =
            (part(0), part(1), part(2));
        (colors[at], colors[at + 3], colors[at + 6]) =
            (gain(light.color.r), gain(light.color.g), gain(light.color.b));
    }
    matrices
}

#[inline(never)]
fn run<S: Shader>(pass: &mut Pass, entries: &Entries, normals: &Normals, matrices: &LightMatrices) {
    let (normals, row) = match *entries {
        Entries::Range { start, .. } => {
            (&normals.0[usize::from(start & !1)..], pass.width.div_ceil(2))
        }
        Entries::List(list) => {
            let picked = pass.spare.as_flattened_mut();
            let places = picked.iter_mut().zip(below(list, pass.width));
            places.for_each(|(place, entry)| *place = normals.0[entry]);
            (&*picked, pass.result.len())
        }
    };
    let (mut from, mut to) = walk::ends(&mut pass.original, pass.result, &pass.window);
    while let count @ 1.. = row.min(to.len()) {
        S::guard(|| shade_row::<S>(&(&from[..count], &to[..count]), normals, matrices));
        (from, to) = (&from[count..], &to[count..]);
    }
}

/// Each colour is made ready, and each pair is stored, while the shader works on another.
#[inline(never)]
fn shade_row<S: Shader>(&(from, to): &Ends, normals: &[u32], matrices: &LightMatrices) {
    let mut normals: &[[u32; 2]] = &bytemuck::cast_slice(&normals[..2 * to.len()])[..to.len()];
    let (mut from, mut to, mut shader) = (&from[..to.len()], to, S::new(matrices));
    // Each pair is stored a turn late, so the first store is of nothing.
    let nowhere = Cell::new(0);
    let (mut last, mut place, mut low_lit) = (0, &nowhere, 0);
    while let ([pair, later @ ..], [faces, others @ ..], [cell, more @ ..]) = (from, normals, to) {
        let (pair, [low_normal, high_normal]) = (pair.get(), *faces);
        let [low, high] = spread(pair);
        place.set(with_channels(last, low_lit | shader.exchange(low, low_normal) << 16));
        low_lit = shader.exchange(high, high_normal);
        (last, place, from, normals, to) = (pair, cell, later, others, more);
    }
    place.set(with_channels(last, low_lit | shader.exchange(0, 0) << 16));
}

/// Each colour of a pair, with a byte for each channel.
#[inline(always)]
fn spread(pair: u32) -> [u32; 2] {
    let red_and_green = pair << 3 & 0x00F8_00F8 | pair << 6 & 0xF800_F800;
    [red_and_green & 0xFFFF | pair << 9 & 0xF8_0000, red_and_green >> 16 | pair >> 7 & 0xF8_0000]
}

//! Starts a scene: turns a [`View`] into the settings of the GTE and the scratchpad.

use clutch_core::color::Rgb;
use clutch_core::packet::DrawMode;

use super::basis::Basis;
use super::bounds::Frustum;
use super::lighting::Lighting;
use super::render::{Settings, Sorter, LAYERS};
use super::state::{Limits, State};
use super::{ClutChoice, Fog, Scene, View};
use crate::hw::gte;
use crate::Frame;

impl Frame<'_> {
    /// Starts drawing in three dimensions.
    #[inline]
    pub fn scene(&mut self, view: &View) -> Scene<'_> {
        let width = self.screen_width().into();
        let frustum = Frustum::new(view, self.viewport_size(), width);
        let basis = Basis::of_world(view, width);
        let draw_mode = DrawMode::DEFAULT.with_dither(view.dither);
        self.packet(draw_mode);
        let settings = set_up(view, &frustum);
        let depths =
            (((frustum.far as usize - 1) >> (settings.slot_shift + 1)) + 1).next_power_of_two();
        let plain_far = frustum.far.min(frustum.exact_far());
        let state = State {
            basis,
            frustum,
            plain_far,
            quick_margin: 0,
            style_kind: 0,
            limits: Limits::default(),
            is_unlit: false,
            only_recolors: true,
            least_spare: 0,
            clut: ClutChoice::AsMade,
            blend: None,
            draw_mode: draw_mode.word(),
        };
        let sorter = Sorter::new(self.ordering_table(depths + LAYERS), settings, state);
        let lighting = Lighting::of(&view.lights);
        lighting.apply();
        Scene { sorter, world: basis, lighting, screen_width: width }
    }
}

/// Gives the GTE its part of `view`, and returns the inner loops' part.
fn set_up(view: &View, frustum: &Frustum) -> Settings {
    // The half pixel makes the GTE round to the nearest.
    let centre = |half: i32| half << 16 | 0x8000;
    gte::set_projection([
        centre(frustum.half_width),
        centre(frustum.half_height),
        frustum.projection,
        0,
        0,
    ]);

    let Fog { near, far, color } =
        view.fog.unwrap_or(Fog { near: u16::MAX, far: 0, color: Rgb::BLACK });
    gte::set_fog_color([color.r, color.g, color.b].map(|channel| i32::from(channel) << 4));
    let fog_range = far.saturating_sub(near).max(1);

    Settings {
        slot_shift: (frustum.far as u32 / u32::from(view.depths.max(16))).max(2).ilog2() - 1,
        far: frustum.far,
        screen_size: frustum.size,
        fog_near: near.into(),
        fog_range: fog_range.into(),
        fog_scale: (1 << 24) / u32::from(fog_range),
        warp: 2 * u32::from(view.warp.max(1)),
        ..Settings::default()
    }
}

//! Drawing in three dimensions.

use clutch_core::blend::Blend;
use clutch_core::color::Rgb;
use clutch_core::model::{Part, Pose, Transform, Vec3};

use super::basis::Basis;
use super::bounds::Frustum;
use super::{ClutChoice, Fog, Lights, Mesh, Model, Sort, Style, View};
use crate::draw::{DITHER, SET_PAGE};
use crate::hw::gte::{self, Ink, MatrixWords, Projected, Sorter, LAYERS};
use crate::{Frame, Texture};

/// What a scene keeps in the scratchpad.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub basis: Basis,
    pub frustum: Frustum,
    /// The depth up to which the short way will do: where the fog or the far plane begins, or 0 if
    /// the basis scales.
    pub plain_far: i32,
    /// How far within that, and beyond the near plane, the style keeps the short way.
    pub quick_margin: i32,
    pub clut: ClutChoice,
    pub blend: Option<Blend>,
}

/// The 3D part of a frame. What is drawn in it is sorted by depth, and all of it lies over what
/// the frame drew before and under what it draws after the scene is dropped.
///
/// A scene uses the GTE and the whole scratchpad, and leaves nothing in them.
pub struct Scene<'a> {
    pub(super) sorter: Sorter<'a, State>,
    lighting: Lighting,
    /// The GP0(E1h) that the scene starts with.
    pub(super) draw_mode: u32,
}

/// Where a point of the world appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScreenPoint {
    /// Pixels from the left edge. It may lie off the screen.
    pub x: i32,
    /// Pixels from the top edge.
    pub y: i32,
    /// Units in front of the camera.
    pub depth: i32,
}

impl Frame<'_> {
    /// Starts drawing in three dimensions.
    #[inline]
    pub fn scene(&mut self, view: &View) -> Scene<'_> {
        let (last, width) = (self.bounds().1, self.screen_width().into());
        let frustum = Frustum::new(view, (i32::from(last.x()) + 1, i32::from(last.y()) + 1), width);
        let basis = Basis::of_world(view, width);
        let draw_mode = SET_PAGE | if view.dither { DITHER } else { 0 };
        self.packet([draw_mode]);
        let ink = set_up(view, &frustum);
        let depths = (((frustum.far as usize - 1) >> ink.slot_shift) + 1).next_power_of_two();
        let plain_far = ink.fog_near.min(frustum.far).min(frustum.exact_far());
        let plain_far = if basis.distortion.is_none() { plain_far } else { 0 };
        let state = State {
            basis,
            frustum,
            plain_far,
            quick_margin: 0,
            clut: ClutChoice::AsMade,
            blend: None,
        };
        let sorter = Sorter::new(self.ordering_table(depths + LAYERS), ink, state);
        let lighting = Lighting::of(&view.lights);
        lighting.apply();
        Scene { sorter, lighting, draw_mode }
    }
}

/// The colours of the lights, as the GTE takes them.
struct Lighting {
    colors: MatrixWords,
    ambient: [i32; 3],
}

impl Lighting {
    /// What shows every face in its own colour.
    const FLAT: Self = Self { colors: [0; 5], ambient: [4096; 3] };

    fn of(lights: &Lights) -> Self {
        let strength = |color: Rgb| {
            [color.r, color.g, color.b].map(|channel| (i32::from(channel) * 257 + 8) >> 4)
        };
        let mut colors = [[0; 3]; 3];
        for (column, light) in lights.directional.iter().flatten().enumerate() {
            [colors[0][column], colors[1][column], colors[2][column]] = strength(light.color);
        }
        Self { colors: gte::matrix(colors), ambient: strength(lights.ambient) }
    }

    #[inline(never)]
    fn apply(&self) {
        gte::set_light_colors(self.colors);
        gte::set_ambient(self.ambient);
    }
}

/// Gives the GTE its part of `view`, and returns the inner loops' part.
fn set_up(view: &View, frustum: &Frustum) -> Ink {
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

    Ink {
        slot_shift: (frustum.far as u32 / u32::from(view.depths.clamp(16, 4096))).max(2).ilog2(),
        far: frustum.far,
        fog_near: near.into(),
        fog_range: fog_range.into(),
        fog_scale: (1 << 24) / u32::from(fog_range),
        warp: 2 * u32::from(view.warp.max(1)),
        ..Ink::default()
    }
}

impl Scene<'_> {
    /// Draws one mesh, placed in the world by `transform`.
    #[inline(always)]
    pub fn draw(&mut self, mesh: Mesh, transform: &Transform, style: &Style) {
        self.with_style(style, |scene| scene.draw_styled(&mesh, transform));
    }

    /// Draws one mesh with each of `transforms`: the quickest way to draw many copies.
    #[inline(always)]
    pub fn draw_many(&mut self, mesh: Mesh, transforms: &[Transform], style: &Style) {
        self.with_style(style, |scene| scene.draw_copies(&mesh, transforms));
    }

    #[inline(always)]
    pub(super) fn with_style(&mut self, style: &Style, draw: impl FnOnce(&mut Self)) {
        let (layer, bias) = match style.sort {
            Sort::ByDepth => (None, 0),
            Sort::Biased(bias) => (None, bias),
            Sort::Behind(layer) => (Some(layer), 0),
        };
        self.sorter.set_layer(layer);
        let ink = self.sorter.ink_mut();
        (ink.bias, ink.tint) = (bias.into(), style.tint.word() | 0xFF00_0000);
        let state = self.sorter.state_mut();
        // With the bias in the margin, sorted depths stay within the table too.
        state.quick_margin = i32::from(bias).abs() | i32::from(style.blend.is_some()) << 16;
        (state.clut, state.blend) = (style.clut, style.blend);
        if style.unlit {
            Lighting::FLAT.apply();
        }
        draw(self);
        if style.unlit {
            self.lighting.apply();
        }
    }

    /// Draws every mesh of a model that has no animation, all with the same transform.
    pub fn draw_all(
        &mut self,
        model: &Model<impl AsRef<[Texture]>>,
        transform: &Transform,
        style: &Style,
    ) {
        for index in 0..model.meshes().count() {
            self.draw(model.mesh(index), transform, style);
        }
    }

    /// Draws the parts of `pose`, each with the mesh that the model's object list gives it. Parts
    /// that it gives none are left out.
    pub fn draw_posed<const N: usize>(
        &mut self,
        model: &Model<impl AsRef<[Texture]>>,
        pose: &Pose<N>,
        transform: &Transform,
        style: &Style,
    ) {
        self.draw_parts(model, pose.parts(), transform, style);
    }

    /// As [`Self::draw_posed`], for parts that the game has chosen, changed or made itself.
    pub fn draw_parts<'p>(
        &mut self,
        model: &Model<impl AsRef<[Texture]>>,
        parts: impl IntoIterator<Item = &'p Part>,
        transform: &Transform,
        style: &Style,
    ) {
        let Some(world) = self.descend(transform) else { return };
        for part in parts.into_iter().filter(|part| part.is_drawn()) {
            let Some(index) = model.objects().mesh(part.model_id) else { continue };
            self.draw_part(&model.mesh(index), part, style);
        }
        let state = self.sorter.state_mut();
        (state.basis, state.plain_far) = world;
    }

    gte::hot! {
        fn draw_part(&mut self, mesh: &Mesh, part: &Part, style: &Style) {
            let blend = style.blend.or(part.attributes.blend());
            let style = Style { blend, unlit: style.unlit || part.attributes.unlit(), ..*style };
            self.with_style(&style, |scene| scene.draw_styled(mesh, &part.transform));
        }
    }

    /// Makes transforms relative to `transform`, and returns what to put back afterwards.
    fn descend(&mut self, transform: &Transform) -> Option<(Basis, i32)> {
        let state = self.sorter.state_mut();
        let before = (state.basis, state.plain_far);
        state.basis = state.basis.within(transform)?;
        if !state.basis.distortion.is_none() {
            state.plain_far = 0;
        }
        Some(before)
    }

    /// Where the GTE puts a point of the world, such as the place for a label. It is `None` for a
    /// point that is behind the camera, nearer than half the projection distance, deeper than
    /// 32,767 or some 700 pixels off the screen.
    pub fn project(&self, point: Vec3) -> Option<ScreenPoint> {
        let place = self.sorter.state().basis.locate(point)?;
        gte::set_translation(place);
        let point = Projected { xy: gte::project_translation()?, z: 0 };
        Some(ScreenPoint { x: point.x(), y: point.y(), depth: place[2] })
    }
}

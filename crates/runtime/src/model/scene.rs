//! Drawing in three dimensions.

use clutch_core::model::{Transform, Vec3};

use super::basis::Basis;
use super::lighting::Lighting;
use super::render::{Projected, Sorter};
use super::state::State;
use crate::hw::gte;

/// The 3D part of a frame. What is drawn in it is sorted by depth, and all of it lies over what
/// the frame drew before and under what it draws after the scene is dropped.
///
/// A scene uses the GTE and the whole scratchpad, and leaves nothing in them.
///
/// ```no_run
/// use clutch::model::{Model, Style, Transform, View};
/// use clutch::{Frame, Rgb};
///
/// fn draw(frame: &mut Frame, view: &View, level: &Model, car: &Model, place: &Transform) {
///     let mut scene = frame.scene(view);
///     scene.draw_all(level, &Transform::IDENTITY, &Style::DEFAULT);
///     scene.draw_all(car, place, &Style::DEFAULT);
///     drop(scene);
///     frame.text((16, 16), Rgb::WHITE, "LAP 1");
/// }
/// ```
pub struct Scene<'a> {
    pub(super) sorter: Sorter<'a, State>,
    pub(super) world: Basis,
    pub(super) lighting: Lighting,
    pub(super) screen_width: i32,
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

impl Scene<'_> {
    /// Turns the lights off if they are on, and on if they are off.
    #[cold]
    #[inline(never)]
    pub(super) fn switch_lights(&mut self) {
        let state = self.sorter.state_mut();
        state.is_unlit = !state.is_unlit;
        if state.is_unlit { &Lighting::FLAT } else { &self.lighting }.apply();
    }

    /// Calls `draw` with transforms made relative to `transform`, unless that is too far away. If the
    /// GTE cannot hold it, `draw` is given it instead, to join to each transform on the CPU. The basis
    /// must be the world's.
    #[inline(always)]
    pub(super) fn within<'t>(
        &mut self,
        transform: &'t Transform,
        draw: impl FnOnce(&mut Self, Option<&'t Transform>),
    ) {
        let State { basis, frustum, .. } = self.sorter.state_mut();
        let mut outer = None;
        if !basis.descend_simply(transform) {
            if basis.distortion.then(&transform.matrix).overflows_gte(frustum.is_wide) {
                outer = Some(transform);
            } else if !basis.descend(transform) {
                return;
            }
        }
        draw(self, outer);
        self.sorter.state_mut().basis.ascend(&self.world);
    }

    /// As [`Self::within`], from any basis.
    #[inline(never)]
    pub(super) fn nested_within(
        &mut self,
        transform: &Transform,
        draw: &mut dyn FnMut(&mut Self, Option<&Transform>),
    ) {
        let world = core::mem::replace(&mut self.world, self.sorter.state().basis);
        self.within(transform, |scene, outer| draw(scene, outer));
        self.world = world;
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

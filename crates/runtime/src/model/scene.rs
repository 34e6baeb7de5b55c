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
    /// GTE cannot hold it, `draw` is given it instead, to join to each transform on the CPU.
    #[inline(always)]
    pub(super) fn within(
        &mut self,
        transform: &Transform,
        draw: impl FnOnce(&mut Self, Option<&Transform>),
    ) {
        let State { basis, frustum, .. } = self.sorter.state();
        let overflows = basis.distortion.then(&transform.matrix).overflows_gte(frustum.is_wide);
        let mut before = Basis::EMPTY;
        before.copy_from(basis);
        if overflows || self.descend(transform) {
            draw(self, overflows.then_some(transform));
            self.sorter.state_mut().basis.copy_from(&before);
        }
    }

    #[inline(never)]
    fn descend(&mut self, transform: &Transform) -> bool {
        let basis = &mut self.sorter.state_mut().basis;
        let Some(within) = basis.within(transform) else { return false };
        basis.copy_from(&within);
        true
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

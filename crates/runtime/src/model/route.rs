//! Chooses an instance's route through the renderer, and takes it if that is the plain one.

use clutch_core::model::mesh::layout::Extent;
use clutch_core::model::Transform;

use super::binding::draw_plain;
use super::distortion::Distortion;
use super::lighting::Normals;
use super::render::{Context, Sorter};
use super::state::State;
use super::Mesh;
use crate::hw::cpu::barrier;
use crate::hw::gte;

/// The loops that an instance needs.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub(super) enum Route {
    Plain,
    /// The careful ones, though none of its faces needs cutting. The GTE and the settings are ready for it.
    Uncut,
    /// Any, and nothing is ready.
    Unknown,
}

hot! { single:
    /// Draws in the style last set if the plain loops will do, and returns the route. Only the usual case
    /// is here, which keeps it small enough to share the instruction cache with a game's loop.
    pub(super) fn try_plain_route(sorter: &mut Sorter<State>, mesh: &Mesh, transform: &Transform) -> Route {
        let (State { basis, style_kind, .. }, extent) = (sorter.state(), mesh.geometry.extent());
        let unusual = basis.complications | u32::from(*style_kind) | u32::from(!extent.is_plain());
        if unusual | transform.matrix.shape() != 0 {
            let route = enter_any(sorter, extent, transform);
            if route != Route::Plain {
                return route;
            }
        } else {
            if !basis.enter(transform) {
                return Route::Unknown;
            }
            Normals::Faces.aim_light();
            if !admit(sorter, Distortion::NONE.stretch(extent.radius()), extent.textured_span()) {
                return Route::Unknown;
            }
        }
        match draw_plain(sorter, mesh.geometry.clusters().0, mesh) {
            true => {
                // Without this, the result would take up a saved register while the mesh is drawn.
                barrier();
                Route::Plain
            }
            false => Route::Unknown,
        }
    }
}

hot! { any_entry:
    /// Sets the GTE up for any mesh, style, basis and transform, and returns the route.
    fn enter_any(context: &mut Context<State>, extent: Extent, transform: &Transform) -> Route {
        let State { basis, frustum, style_kind, .. } = context.state();
        if extent.is_indexed() {
            return Route::Unknown;
        }
        let distortion = basis.distortion.then(&transform.matrix);
        if distortion.overflows_gte(frustum.is_wide) || !basis.enter(transform) {
            return Route::Unknown;
        }
        Normals::Faces.aim_lights(basis, &transform.matrix);
        let is_plain = extent.is_plain() && distortion.flip | i32::from(*style_kind) == 0;
        context.settings_mut().flip = distortion.flip;
        match admit(context, distortion.stretch(extent.radius()), distortion.stretch_span(extent.textured_span())) {
            false => Route::Unknown,
            true if is_plain => Route::Plain,
            true => Route::Uncut,
        }
    }
}

/// Whether the mesh that the GTE is set up for is sure to need no cutting, and to sort within the ordering
/// table. It chooses the plain loops for its depth too.
#[inline(always)]
fn admit(context: &mut Context<State>, radius: u32, span: u32) -> bool {
    let (State { frustum, plain_far, quick_margin, .. }, centre) =
        (context.state(), gte::translation());
    let radius = radius as i32 + quick_margin;
    let doubts = frustum.rough_doubts(centre, radius, span) | (plain_far - centre[2] - radius);
    context.expect_depth(centre[2] + radius);
    doubts >= 0
}

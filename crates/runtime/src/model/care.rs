//! Decides which loops the faces of an indexed mesh need.

use clutch_core::model::mesh::layout::{Extent, GROUND_MARGIN};

use super::distortion::Distortion;
use super::render::Context;
use super::state::{Limits, State};
use crate::hw::gte::{self, Vector};

/// What the faces within a sphere must heed.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub(super) enum Care {
    /// Nothing.
    Plain,
    /// Fog, mirroring, the edges of the screen or the ends of the ordering table.
    Settings,
    /// Those, and whether each vertex can be used. The state has the [`Limits`] for that.
    Flags,
    /// None of them can be seen.
    Hidden,
}

/// The care that a sphere needs, and the depth of its front. The GTE must be set up for `centre`.
#[inline(always)]
pub(super) fn judge(
    context: &mut Context<State>,
    centre: Vector,
    extent: Extent,
    distortion: Distortion,
) -> (Care, i32) {
    gte::set_vector(centre);
    let radius = distortion.stretch(extent.radius()) as i32;
    judge_vector(context, radius, distortion.stretch_span(extent.textured_span()))
}

hot! { judging:
    /// The centre is in the GTE, since a fifth argument would go through RAM.
    fn judge_vector(context: &mut Context<State>, radius: i32, span: u32) -> (Care, i32) {
        let (centre, frustum, settings) = (gte::place_vector(), &context.state().frustum, context.settings());
        let (front, back) = (centre[2] - radius, centre[2] + radius);
        let Some(clearance) = frustum.clearance(centre, radius) else { return (Care::Hidden, front) };
        if frustum.doubts(centre, radius, span) < 0 {
            let (close, usable_far) = (frustum.close(span), frustum.usable_far(centre, radius));
            context.state_mut().limits = Limits { close, usable_far };
            return (Care::Flags, front);
        }
        // Each of these is negative if the plain loops will not do. They would draw what is off the screen.
        let margin = context.state().quick_margin;
        let doubts = clearance
            | (front - margin)
            | (settings.far - GROUND_MARGIN as i32 - back - margin)
            | settings.flip
            | (settings.fog_near - back);
        (if doubts < 0 { Care::Settings } else { Care::Plain }, front)
    }
}

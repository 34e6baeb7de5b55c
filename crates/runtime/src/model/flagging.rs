//! Flags the vertices of a cluster that lies partly out of sight, or near enough to warp.

use clutch_core::model::mesh::layout::CLUSTER_VERTICES;

use super::corner::project;
use super::cut::place;
use super::render::{Context, Flags, Projected, Sorter};
use super::state::State;
use crate::hw::gte::Vector;

/// Sets the GTE up for the vertex in a slot, and returns that vertex.
pub(super) type Locator<'a> = &'a dyn Fn(&Context<State>, u32) -> Vector;

/// The depths at which a cluster's vertices need care.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// Within this, a texture may warp.
    pub close: i32,
    /// From this on, the GTE may have saturated.
    pub usable_far: i32,
}

hot! { flagging:
    /// Flags the first `count` of the projected vertices. Returns whether any may be unusable.
    pub(super) fn flag_vertices(sorter: &mut Sorter<State>, count: usize, limits: Limits, locate: Locator) -> bool {
        let (frustum, Limits { close, usable_far }) = (sorter.state().frustum, limits);
        // Nearly every vertex lies between these, where its depth needs no flag.
        let first = frustum.usable_near.max(close);
        let range = (usable_far.min(frustum.far) - first).max(0) as u32;
        let mut any = 0;
        for vertex in &mut sorter.vertices()[..count.min(CLUSTER_VERTICES)] {
            let (depth, mut flags) = (vertex.z as i32, frustum.screen_flags(vertex.xy));
            if (depth - first) as u32 >= range {
                flags |= u32::from(depth < close) * Flags::CLOSE;
                if depth < frustum.near {
                    flags |= Flags::UNUSABLE | Flags::TOO_NEAR;
                } else if (depth - frustum.usable_near) | (usable_far - 1 - depth) < 0 {
                    flags = Flags::DOUBTFUL | flags & Flags::CLOSE;
                } else {
                    flags |= u32::from(depth >= frustum.far) * Flags::TOO_FAR;
                }
            }
            vertex.z = depth as u32 | flags;
            any |= flags;
        }
        if any & Flags::DOUBTFUL != 0 {
            project_again(sorter, count, locate);
        }
        any & (Flags::DOUBTFUL | Flags::UNUSABLE) != 0
    }
}

/// Projects those of the first `count` vertices that were too near or too far for the GTE.
#[inline(never)]
fn project_again(sorter: &mut Sorter<State>, count: usize, locate: Locator) {
    for index in 0..count.min(CLUSTER_VERTICES) {
        let flags = sorter.vertices()[index].z;
        if flags & Flags::DOUBTFUL != 0 {
            let mut spot = [0; 3];
            place(locate(sorter, 8 * index as u32), &mut spot);
            let vertex = project(spot, &sorter.state().frustum);
            sorter.vertices()[index] = Projected { z: vertex.z | flags & Flags::CLOSE, ..vertex };
        }
    }
}

//! Flags the vertices of a cluster that may need cutting.

use clutch_core::model::mesh::layout::CLUSTER_VERTICES;

use super::corner::{place, project};
use super::render::{Context, Flags, Projected, Sorter};
use super::state::{Limits, State};
use crate::hw::gte::Vector;

/// Flags the first `count` of the projected vertices by the state's limits, and returns whether any got a
/// flag. `locate` sets the GTE up for the vertex in a slot, and returns that vertex.
#[inline(always)]
pub(super) fn flag_vertices(
    sorter: &mut Sorter<State>,
    count: usize,
    locate: impl Fn(&Context<State>, u32) -> Vector,
) -> bool {
    let any = flag(sorter, count);
    if any & Flags::DOUBTFUL != 0 {
        project_again(sorter, count, &locate);
    }
    any != 0
}

hot! { flagging:
    /// Returns all the flags that it gave.
    fn flag(sorter: &mut Sorter<State>, count: usize) -> u32 {
        let State { frustum, limits: Limits { close, usable_far }, .. } = *sorter.state();
        // Nearly every vertex lies between these, where its depth needs no flag.
        let first = frustum.usable_near.max(close);
        let range = (usable_far - first).max(0) as u32;
        let mut any = 0;
        for vertex in &mut sorter.vertices()[..count.min(CLUSTER_VERTICES)] {
            let (depth, mut flags) = (vertex.z as i32, frustum.guard_flag(vertex.xy));
            if (depth - first) as u32 >= range {
                if depth < frustum.near {
                    flags = Flags::UNUSABLE | Flags::TOO_NEAR;
                } else if (depth - frustum.usable_near) | (usable_far - 1 - depth) < 0 {
                    flags = Flags::DOUBTFUL;
                }
                flags |= u32::from(depth < close) * Flags::CLOSE;
            }
            vertex.z = depth as u32 | flags;
            any |= flags;
        }
        any
    }
}

/// Projects those of the first `count` vertices that were too near or too far for the GTE.
#[inline(never)]
fn project_again(
    sorter: &mut Sorter<State>,
    count: usize,
    locate: &dyn Fn(&Context<State>, u32) -> Vector,
) {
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

/// The projected vertex in `slot`, with the flags that the inner loops do without.
#[inline(always)]
pub(super) fn fully_flagged(sorter: &mut Sorter<State>, slot: u32) -> Projected {
    let vertex = sorter.vertices().get(slot as usize / 8).copied().unwrap_or_default();
    let frustum = &sorter.state().frustum;
    let too_far =
        u32::from(vertex.depth() as i32 >= frustum.far && vertex.z & Flags::UNUSABLE == 0);
    Projected { z: vertex.z | frustum.side_flags(vertex.xy) | (too_far * Flags::TOO_FAR), ..vertex }
}

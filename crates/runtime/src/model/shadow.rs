//! Round shadows, which lie over a level's floor and under whatever stands on it.
//!
//! A floor is sorted [`GROUND_MARGIN`] beyond its farthest corner. A shadow is cut into strips that
//! are less deep than that margin, so each has a place between the floor and all that is above it.

use clutch_core::model::mesh::layout::{SortPoint, GROUND_MARGIN};
use clutch_core::model::{Collision, Vec3};
use clutch_core::packet::command::BLENDED;

use super::corner::{project, with_fraction};
use super::emit::{emit_any, PieceCommand};
use super::render::{Context, Flags, Vertex};
use super::state::State;
use super::subdivide::draw_triangle;
use super::{Scene, Sort, Style};

/// With fewer strips, a shadow would not look round: one that is small on the screen, and any other.
const FEWEST_STRIPS: [i32; 2] = [4, 7];
/// The radius of the largest small one, in pixels.
const SMALL: i32 = 12;

impl Scene<'_> {
    /// Halves the brightness of a disc of `level`'s floor, straight beneath `point`. The disc lies along
    /// a slope and ends at a platform's edge. With no floor there, nothing is drawn. One whose radius is over
    /// about 350 may darken the feet that stand in it.
    ///
    /// ```no_run
    /// # use clutch::model::*;
    /// # fn draw(scene: &mut Scene, level: &Collision, hero: Vec3) {
    /// scene.draw_shadow(level, hero, 70);
    /// # }
    /// ```
    ///
    /// # Panics
    ///
    /// If `radius` is over 2,000.
    #[track_caller]
    pub fn draw_shadow(&mut self, level: &Collision, point: Vec3, radius: u16) {
        assert!(radius <= 2000, "a shadow's radius is at most 2,000");
        let Some(floor) = level.floor_below(point) else { return };
        let (State { basis, frustum, draw_mode, .. }, radius) =
            (self.sorter.state(), i32::from(radius));
        // On a slope it reaches further than its radius.
        let place = basis.locate(floor.point).filter(|&place| !frustum.hides(place, 2 * radius));
        let Some([_, _, depth]) = place else { return };
        let fewest = FEWEST_STRIPS[usize::from(radius * frustum.projection > SMALL * depth)];
        let (ahead, draw_mode) = (basis.ahead(), *draw_mode);
        // Within one slot of the ordering table, it might be drawn before the floor.
        let bias = GROUND_MARGIN as i32 - (2 << self.sorter.settings().slot_shift);
        let strips = (2 * radius / bias.max(8) + 1).max(fewest);

        self.set_style(&Style { sort: Sort::Biased(bias as i16), ..Style::DEFAULT });
        let settings = self.sorter.settings_mut();
        (settings.prefix, settings.fog_rows) = (draw_mode, 0);
        let mut before: Option<[Vertex; 2]> = None;
        level.slice_disc(floor, radius, ahead, strips as usize + 1, &mut |row| {
            let state = self.sorter.state();
            let row =
                row.and_then(|[left, right]| Some([corner(state, left)?, corner(state, right)?]));
            if let (Some([a, b]), Some([c, d])) = (&before, &row) {
                draw_strip(&mut self.sorter, [a, b, c, d]);
            }
            before = row;
        });
    }
}

/// A black corner at a point of the world.
#[inline(never)]
fn corner(state: &State, point: Vec3) -> Option<Vertex> {
    let place = with_fraction(state.basis.locate(point)?);
    Some(Vertex { screen: project(place, &state.frustum), place, color: 0, texel: 0 })
}

fn draw_strip(context: &mut Context<State>, [a, b, c, d]: [&Vertex; 4]) {
    let command = PieceCommand::new(BLENDED).sorted_by(SortPoint::Nearest);
    if a.screen.z & b.screen.z & c.screen.z & d.screen.z & Flags::OUTSIDE != 0 {
        return;
    }
    if a.is_usable() & b.is_usable() & c.is_usable() & d.is_usable() {
        return emit_any(context, [a, b, c, d], command);
    }
    for half in [[a, b, c], [c, b, d]] {
        draw_triangle(context, half, command, &mut []);
    }
}

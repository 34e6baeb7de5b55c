//! Writes the packet of a polygon whose first three corners are in the GTE, but for its tag.

use clutch_core::model::mesh::layout::Kind;

use super::packet::{normal, write_positions, write_rest, Packet};
use super::settings::{Binding, Settings};
use super::Projected;
use crate::hw::gte::command::{NCCS, NCCT, NCDS};
use crate::hw::gte::{cue, light, Vector};

/// A polygon that is to be drawn. It has a whole record, and its vertices lie in the scratchpad.
#[derive(Clone, Copy)]
pub struct Polygon<const KIND: u8> {
    pub record: *const u32,
    /// The depths of the corners that are in the GTE.
    pub depths: [u32; 3],
    /// A quad's other corner.
    pub last: *const Projected,
    /// The packet's first word, before lighting.
    pub color: u32,
    /// The first corner's normal.
    pub normal: Vector,
}

impl<const KIND: u8> Polygon<KIND> {
    /// Writes it without fog or gradation, and calls `meanwhile` while the GTE lights it.
    ///
    /// # Safety
    ///
    /// There must be room for a whole packet.
    #[inline(always)]
    pub unsafe fn write_clear(
        self,
        packet: *mut u32,
        settings: &Settings,
        meanwhile: impl FnOnce(),
    ) {
        let Self { record, last, color, normal: [xy, z], .. } = self;
        // SAFETY: it reads the record and the vertices, and writes the packet.
        unsafe {
            let rest = || write_rest::<KIND>(packet, self.texels(), last, settings.binding());
            if !Packet::<KIND>::LIT {
                write_positions::<KIND>(packet);
                packet.add(1).write(color);
                for corner in 1..Kind(KIND).colors() {
                    packet.add(Packet::<KIND>::color(corner)).write(record.add(1 + corner).read());
                }
                meanwhile();
                rest();
                return;
            }
            cop2!(["mtc2 {xy}, $0", "mtc2 {z}, $1", "mtc2 {c}, $6"], in [xy = xy, z = z, c = color]);
            if !Packet::<KIND>::SMOOTH {
                write_positions::<KIND>(packet);
                cop2!([".word {nccs}"], const [nccs = NCCS]);
                meanwhile();
                rest();
                cop2!(["swc2 $22, 4({p})"], in [p = packet]);
                return;
            }
            let ([xy1, z1], [xy2, z2]) = (normal::<KIND>(record, 1), normal::<KIND>(record, 2));
            cop2!(
                ["mtc2 {xy1}, $2", "mtc2 {z1}, $3", "mtc2 {xy2}, $4", "mtc2 {z2}, $5"],
                in [xy1 = xy1, z1 = z1, xy2 = xy2, z2 = z2]
            );
            write_positions::<KIND>(packet);
            cop2!([".word {ncct}"], const [ncct = NCCT]);
            meanwhile();
            rest();
            let fourth = Packet::<KIND>::QUAD.then(|| normal::<KIND>(record, 3));
            cop2!(
                ["swc2 $20, 4({p})", "swc2 $21, {b}({p})", "swc2 $22, {c}({p})"],
                in [p = packet],
                const [b = 4 * Packet::<KIND>::color(1), c = 4 * Packet::<KIND>::color(2)]
            );
            if let Some(normal) = fourth {
                packet.add(Packet::<KIND>::color(3)).write(light(color, normal, 0));
            }
        }
    }

    /// As [`Self::write_clear`], with fog and gradation. Its middle is at `depth`.
    #[inline(always)]
    pub unsafe fn write_fogged(
        self,
        packet: *mut u32,
        settings: &Settings,
        depth: u32,
        meanwhile: impl FnOnce(),
    ) {
        let shaded = Packet::<KIND>::SHADES;
        // SAFETY: as in `write_clear`.
        unsafe {
            self.shade::<0>(packet, settings, depth);
            if shaded > 1 {
                self.shade::<1>(packet, settings, depth);
                self.shade::<2>(packet, settings, depth);
            }
            if shaded > 3 {
                self.shade::<3>(packet, settings, depth);
            }
            meanwhile();
            let clut = if Packet::<KIND>::TEXTURED { settings.clut_at(depth) } else { 0 };
            write_rest::<KIND>(
                packet,
                self.texels(),
                self.last,
                Binding { clut, ..settings.binding() },
            );
            if Packet::<KIND>::LIT {
                let last = packet.add(Packet::<KIND>::color(shaded - 1));
                cop2!(["swc2 $22, 0({last})"], in [last = last]);
            }
        }
    }

    #[inline(always)]
    unsafe fn texels(self) -> [u32; 2] {
        // SAFETY: it has a whole record.
        let word = |corner| unsafe { self.record.add(Kind(KIND).texel_at(corner)).read() };
        if Packet::<KIND>::TEXTURED {
            [word(0), word(2)]
        } else {
            [0; 2]
        }
    }

    /// Colours a corner. If it is lit, this only starts the GTE on it, and writes the one before.
    #[inline(always)]
    unsafe fn shade<const CORNER: usize>(self, packet: *mut u32, settings: &Settings, middle: u32) {
        let has_color = CORNER != 0 && Kind(KIND).colors() > 1;
        // SAFETY: as in `write_clear`.
        unsafe {
            let own = || self.depths.get(CORNER).map_or_else(|| (*self.last).depth(), |&z| z);
            let depth = if Packet::<KIND>::SMOOTH { own() } else { middle };
            let fog = settings.color_fog(depth);
            let color = if has_color { self.record.add(1 + CORNER).read() } else { self.color };
            if !Packet::<KIND>::LIT {
                if CORNER == 0 {
                    write_positions::<KIND>(packet);
                }
                packet.add(Packet::<KIND>::color(CORNER)).write(cue(color, fog));
            } else if CORNER == 0 {
                cop2!(
                    ["mtc2 {xy}, $0", "mtc2 {z}, $1", "mtc2 {c}, $6", "mtc2 {fog}, $8"],
                    in [xy = self.normal[0], z = self.normal[1], c = color, fog = fog]
                );
                write_positions::<KIND>(packet);
                cop2!([".word {ncds}"], const [ncds = NCDS]);
            } else {
                let [xy, z] = normal::<KIND>(self.record, CORNER);
                cop2!(
                    [
                        "swc2 $22, {before}({p})",
                        "mtc2 {xy}, $0", "mtc2 {z}, $1", "mtc2 {c}, $6", "mtc2 {fog}, $8",
                        "nop", "nop", ".word {ncds}",
                    ],
                    in [p = packet, xy = xy, z = z, c = color, fog = fog],
                    const [before = 4 * Packet::<KIND>::color(CORNER.saturating_sub(1)), ncds = NCDS]
                );
            }
        }
    }
}

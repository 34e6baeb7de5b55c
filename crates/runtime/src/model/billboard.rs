//! Pictures that stand at a point of the world and face the camera.

use clutch_core::art::{Depth, PAGE_TEXELS};
use clutch_core::clut::Clut;
use clutch_core::model::mesh::layout::{slot, Kind};
use clutch_core::model::Vec3;
use clutch_core::packet::command::PAINT_BITS;
use clutch_core::packet::{Flat, Polygon, Textured, TexturedRectangle, Then, Vertex};
use clutch_core::point::Point;

use super::bounds::Frustum;
use super::render::{Flags, Sorter};
use super::state::State;
use super::{Scene, Style};
use crate::hw::gte;
use crate::Sprite;

/// The most bits of fraction that leave the largest projection within 32.
const ZOOM_BITS: u32 = 19;

impl Scene<'_> {
    /// Draws `sprite` facing the camera, with its middle at `center`. `size` is its width and height in
    /// the world's units. It is sorted by its middle, and keeps its own tint and blend mode.
    ///
    /// ```no_run
    /// # use clutch::{model::*, Texture};
    /// # fn draw(scene: &mut Scene, coin: &Texture) {
    /// scene.draw_billboard(coin, Vec3::new(0, -100, 600), (128, 128), coin.clut());
    /// # }
    /// ```
    pub fn draw_billboard(&mut self, sprite: &Sprite, center: Vec3, size: (u16, u16), clut: Clut) {
        let State { basis, frustum, .. } = self.sorter.state();
        let Frustum { projection, near, far, half_width, half_height, .. } = *frustum;
        let Some([x, y, depth]) = basis.locate(center) else { return };
        if !(near..far).contains(&depth) {
            return;
        }
        // The GTE cannot project a middle that is far off the screen, though an edge may be in sight.
        let zoom = ((projection as u32) << ZOOM_BITS) / depth as u32;
        let pixels = |halves: i32| {
            let pixels =
                (i64::from(halves) * i64::from(zoom) + (1 << ZOOM_BITS)) >> (ZOOM_BITS + 1);
            pixels.clamp(-1 << 30, 1 << 30) as i32
        };
        let (width, height) = (i32::from(size.0) * self.screen_width / 320, i32::from(size.1));
        let corner = (half_width + pixels(2 * x - width), half_height + pixels(2 * y - height));

        self.set_style(&Style::DEFAULT);
        let settings = self.sorter.settings_mut();
        settings.fog_rows = 0;
        let color = gte::cue(sprite.paint(), settings.color_fog(depth as u32));
        let (clut, page) = (clut.packet_bits(), u32::from(sprite.texture_page()) << 16);
        let (size, limit) =
            ((pixels(2 * width), pixels(2 * height)), (2 * half_width, 2 * half_height));
        sprite.stretched_quads(corner, size, limit, &mut |corners| {
            let vertex = |index: usize| Vertex {
                color,
                position: corners[index].at,
                texel: corners[index].value,
            };
            self.sorter.insert(depth as u32, Polygon::<4, Flat, Textured>::new(clut, page, vertex));
        });
    }
}

/// Draws a run of a mesh's sprites, a texel to a pixel, from the projected vertices.
#[inline(never)]
pub(super) fn draw_sprites(sorter: &mut Sorter<State>, kind: Kind, records: &[u32]) {
    for record in records.chunks_exact(kind.record_words()) {
        let &[slots, color, .., texels, _] = record else { return };
        let Some(&at) = sorter.vertices().get(slot(slots, 0) as usize / 8) else { continue };
        if at.z & (Flags::UNUSABLE | Flags::TOO_NEAR | Flags::TOO_FAR) != 0 {
            continue;
        }
        let (settings, depth) = (sorter.settings(), at.depth());
        let paint = (color & settings.color_mask(kind) | settings.command) & PAINT_BITS;
        let command = gte::cue(paint, settings.color_fog(depth)) | TexturedRectangle::COMMAND;
        // A rectangle takes its page from the draw mode.
        let (mode, clut) =
            (sorter.state().draw_mode | settings.page >> 16, settings.clut_at(depth));
        let [left, top, right, bottom] =
            texels.wrapping_add(settings.texel_offset).to_le_bytes().map(u16::from);
        let (width, height) = ((right + 1).saturating_sub(left), (bottom + 1).saturating_sub(top));
        let page = Sprite::new(0, 0, PAGE_TEXELS, PAGE_TEXELS, Depth::Four);
        let corner = Point::wrapping(at.x(), at.y());
        page.crop(left, top, width, height).pieces(corner, Clut::NONE, |piece| {
            let piece = TexturedRectangle { command, texel: piece.texel | clut, ..piece };
            sorter.insert(depth, Then([mode], piece));
        });
    }
}

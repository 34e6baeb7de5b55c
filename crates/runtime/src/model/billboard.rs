//! Pictures that stand at a point of the world and face the camera.

use clutch_core::clut::Clut;
use clutch_core::model::Vec3;
use clutch_core::packet::{Flat, Polygon, Textured, Vertex};

use super::bounds::{Frustum, SQUARE_PIXELS_WIDTH};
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
        let (width, height) =
            (i32::from(size.0) * self.screen_width / SQUARE_PIXELS_WIDTH, i32::from(size.1));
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

//! Lighting a palette on the GTE.
//!
//! The assembly keeps the rules of [`gte`](crate::hw::gte).

use clutch_core::palette::accelerator::{LightMatrices, Shader};

use super::gte_loan::{as_guest, light_colors, wait, GteLoan};
use crate::hw::gte::command::NCCS;
use crate::hw::gte::set_light_colors;
use crate::system::statics::is_guest;

/// The GTE, borrowed for its lights. Dropping this puts back the settings that it found.
pub struct LightShader {
    colors: [u32; 5],
    _loan: GteLoan,
}

impl Shader for LightShader {
    #[inline(always)]
    fn new(matrices: &LightMatrices) -> Self {
        let [a, b, c, d, e] = bytemuck::must_cast(matrices.directions);
        let [red, green, blue] = bytemuck::must_cast(matrices.ambient);
        let (_loan, colors) = (GteLoan::new([a, b, c, d, e, red, green, blue]), light_colors());
        set_light_colors(bytemuck::must_cast(matrices.colors));
        Self { colors, _loan }
    }

    #[inline(always)]
    fn guard(work: impl FnOnce()) {
        if is_guest() {
            as_guest(work)
        } else {
            work()
        }
    }

    #[inline(always)]
    fn exchange(&mut self, rgb: u32, normal: u32) -> u32 {
        // SAFETY: it changes only the GTE's operands and results.
        unsafe {
            cop2!(
                [
                    "mfc2 {lit}, $29", "mtc2 {rgb}, $6", "mtc2 {xy}, $0", "mtc2 {z}, $1",
                    "nop", "nop", ".word {nccs}",
                ],
                in [rgb = rgb, xy = normal, z = normal << 8],
                out [lit],
                const [nccs = NCCS]
            );
            lit
        }
    }
}

impl Drop for LightShader {
    #[inline(always)]
    fn drop(&mut self) {
        wait();
        set_light_colors(self.colors);
    }
}

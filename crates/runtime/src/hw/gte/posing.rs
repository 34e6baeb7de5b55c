//! The multiplications of a pose.

use clutch_core::model::animation::{Arithmetic, Portable};
use clutch_core::model::Matrix;

use super::command::{GPF, ROTATE};
use super::set_rotation;

/// Arithmetic on the GTE. It changes only registers that a scene sets anew for each mesh.
#[derive(Clone, Copy, Debug)]
pub struct Gte;

impl Arithmetic for Gte {
    #[inline(always)]
    fn scale([x, y, z]: [i32; 3], factor: i32) -> [i32; 3] {
        if cfg!(not(target_os = "psx")) {
            return Portable::scale([x, y, z], factor);
        }
        // SAFETY: it touches only registers.
        unsafe {
            cop2!(["mtc2 {factor}, $8"], in [factor = factor]);
        }
        apply::<GPF>([x, y, z])
    }

    #[inline(always)]
    fn load(matrix: &Matrix) {
        if cfg!(target_os = "psx") {
            let [ad, gb, eh, cf, i] = *matrix.transposed_words();
            let join = |low: u32, high: u32| low & 0xFFFF | high & 0xFFFF_0000;
            set_rotation([join(ad, gb), join(cf, ad), join(eh, cf), join(gb, eh), i]);
        }
    }

    #[inline(always)]
    fn transform(matrix: &Matrix, vector: [i32; 3]) -> [i32; 3] {
        if cfg!(not(target_os = "psx")) {
            return Portable::transform(matrix, vector);
        }
        apply::<ROTATE>(vector)
    }
}

/// Runs `COMMAND` on IR1 to IR3, and reads MAC1 to MAC3.
#[inline(always)]
fn apply<const COMMAND: u32>([x, y, z]: [i32; 3]) -> [i32; 3] {
    // SAFETY: it touches only registers.
    unsafe {
        cop2!(["mtc2 {x}, $9", "mtc2 {y}, $10", "mtc2 {z}, $11"], in [x = x, y = y, z = z]);
        cop2!(
            ["nop", "nop", ".word {command}", "mfc2 {a}, $25", "mfc2 {b}, $26", "mfc2 {c}, $27", "nop"],
            out [a, b, c],
            const [command = COMMAND]
        );
        [a as i32, b as i32, c as i32]
    }
}

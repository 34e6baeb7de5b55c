//! The multiplications of a pose.

use clutch_core::model::animation::{Arithmetic, Portable};
use clutch_core::model::Matrix;

use crate::hw::gte::command::{GPF, ROTATE};
use crate::hw::gte::set_rotation;
use crate::system::statics::is_guest;
use crate::video::gte_loan::RotationLoan;

/// Arithmetic on the GTE. It changes only registers that a scene sets anew for each mesh.
#[derive(Clone, Copy, Debug)]
pub struct Gte;

impl Arithmetic for Gte {
    #[inline(always)]
    fn borrow() -> impl Sized {
        (cfg!(target_os = "psx") && is_guest()).then(RotationLoan::new)
    }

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

    #[inline(always)]
    fn turn_columns(matrix: &Matrix, columns: [[i32; 3]; 3]) -> Matrix {
        if cfg!(not(target_os = "psx")) {
            return Portable::turn_columns(matrix, columns);
        }
        let [[mut a, mut b, mut c], [mut d, mut e, mut f], [mut g, mut h, mut i]] = columns;
        // SAFETY: it touches only registers.
        unsafe {
            // Each column is packed while the next is worked out.
            cop2!(
                [
                    "mtc2 {a}, $9", "mtc2 {b}, $10", "mtc2 {c}, $11", "nop", "nop", ".word {rotate}",
                    "mfc2 {a}, $25", "mtc2 {d}, $9", "mtc2 {e}, $10", "mtc2 {f}, $11",
                    "mfc2 {b}, $26", "mfc2 {c}, $27", ".word {rotate}",
                    "andi {a}, {a}, 0xFFFF", "sll {b}, {b}, 16", "or {a}, {a}, {b}", "andi {c}, {c}, 0xFFFF",
                    "mfc2 {d}, $25", "mtc2 {g}, $9", "mtc2 {h}, $10", "mtc2 {i}, $11",
                    "mfc2 {e}, $26", "mfc2 {f}, $27", ".word {rotate}",
                    "sll {d}, {d}, 16", "or {c}, {c}, {d}",
                    "andi {e}, {e}, 0xFFFF", "sll {f}, {f}, 16", "or {e}, {e}, {f}",
                    "mfc2 {g}, $25", "mfc2 {h}, $26", "mfc2 {i}, $27",
                    "andi {g}, {g}, 0xFFFF", "sll {h}, {h}, 16", "or {g}, {g}, {h}", "andi {i}, {i}, 0xFFFF",
                ],
                inout [a = a, b = b, c = c, d = d, e = e, f = f, g = g, h = h, i = i],
                const [rotate = ROTATE]
            );
        }
        let _ = (b, d, f, h);
        Matrix::from_words([a as u32, c as u32, e as u32, g as u32, i as u32])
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

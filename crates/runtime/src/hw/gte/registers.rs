//! The GTE's settings.

use clutch_core::halves::pack;

/// Three 16-bit parts as the vector registers take them: X and Y, and then Z in a low half.
pub type Vector = [u32; 2];
/// Nine 16-bit elements by rows, as the matrix registers take them.
pub type MatrixWords = [u32; 5];

#[inline(always)]
fn set<const REGISTER: u32>(value: u32) {
    // SAFETY: it changes only a GTE register.
    unsafe {
        cop2!([control_move!("0x48C00000", "{v}", "{n}")], in [v = value], const [n = REGISTER]);
    }
}

/// The matrix of [`set_rotation`].
#[inline(always)]
pub fn rotation() -> MatrixWords {
    // SAFETY: it only reads.
    unsafe {
        cop2!(
            [
                control_move!("0x48400000", "{a}", "0"), control_move!("0x48400000", "{b}", "1"),
                control_move!("0x48400000", "{c}", "2"), control_move!("0x48400000", "{d}", "3"),
                control_move!("0x48400000", "{e}", "4"), "nop",
            ],
            out [a, b, c, d, e]
        );
        [a, b, c, d, e]
    }
}

/// The vector of [`set_translation`].
#[inline(always)]
pub fn translation() -> [i32; 3] {
    // SAFETY: it only reads.
    unsafe {
        cop2!(
            [
                control_move!("0x48400000", "{x}", "5"), control_move!("0x48400000", "{y}", "6"),
                control_move!("0x48400000", "{z}", "7"), "nop",
            ],
            out [x, y, z]
        );
        [x as i32, y as i32, z as i32]
    }
}

/// Defines a function that writes an array to consecutive control registers.
macro_rules! setter {
    ($(#[$doc:meta])* $name:ident: $type:ty => $($register:literal),+) => {
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(values: $type) {
            const FIRST: usize = [$($register),+][0];
            $(set::<$register>(values[$register - FIRST] as u32);)+
        }
    };
}

setter!(
    /// The matrix that vertices are turned by.
    set_rotation: MatrixWords => 0, 1, 2, 3, 4
);
setter!(
    /// What is then added to them.
    set_translation: [i32; 3] => 5, 6, 7
);
setter!(
    /// The direction to each light, as rows. It is also the matrix of [`turn`](super::turn).
    set_light_directions: MatrixWords => 8, 9, 10, 11, 12
);
setter!(
    /// The first row of that alone, for when the other two lights are black.
    set_first_light_direction: Vector => 8, 9
);
setter!(
    /// Red, green and blue, with 4096 as full.
    set_ambient: [i32; 3] => 13, 14, 15
);
setter!(
    /// The colour of each light, as columns.
    set_light_colors: MatrixWords => 16, 17, 18, 19, 20
);
setter!(
    /// Red, green and blue, with 4080 as full.
    set_fog_color: [i32; 3] => 21, 22, 23
);
setter!(
    /// The screen's centre in 16.16, the projection distance, and the two factors of the GTE's own
    /// depth cue.
    set_projection: [i32; 5] => 24, 25, 26, 27, 28
);

/// Packs the low halves of three numbers.
#[inline(always)]
pub const fn vector([x, y, z]: [i32; 3]) -> Vector {
    [pack(x, y), z as u32]
}

/// Packs the low halves of nine numbers.
#[inline(always)]
pub const fn matrix([[a, b, c], [d, e, f], [g, h, i]]: [[i32; 3]; 3]) -> MatrixWords {
    [pack(a, b), pack(c, d), pack(e, f), pack(g, h), i as u32]
}

//! The six orders of a colour's channels.

use crate::color::Color;

/// A channel order. The letters name the source channel that lands in the low, middle and high
/// field, and the discriminant is the row beneath the original.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Order {
    /// The original.
    Rgb,
    /// Green and blue swapped.
    Rbg,
    /// Red and green swapped.
    Grb,
    /// Green shown as red, blue as green, red as blue.
    Gbr,
    /// Blue shown as red, red as green, green as blue.
    Brg,
    /// Red and blue swapped.
    Bgr,
}

impl Order {
    /// Every order, top row first.
    pub const ALL: [Self; 6] = [Self::Rgb, Self::Rbg, Self::Grb, Self::Gbr, Self::Brg, Self::Bgr];

    /// The order's three letters, in capitals.
    pub const fn name(self) -> &'static str {
        ["RGB", "RBG", "GRB", "GBR", "BRG", "BGR"][self as usize]
    }

    /// Reorders one colour. Bit 15 is kept.
    pub const fn apply(self, color: Color) -> Color {
        match self {
            Self::Rgb => color,
            _ => Color(permute_pair(color.0 as u32)[self as usize - 1] as u16),
        }
    }
}

/// The five other orders of the two colours in `pair`, in row order.
///
/// XOR with the difference of two channels swaps them and never touches bit 15.
#[inline(always)]
pub const fn permute_pair(pair: u32) -> [u32; 5] {
    let differences = pair ^ (pair << 5);
    let red_green = differences & 0x03E0_03E0;
    let green_blue = differences & 0x7C00_7C00;
    // Each pair of channels is swapped where it starts, or a field away once it has moved.
    let (red_green_high, green_blue_high) =
        (red_green ^ (red_green << 5), green_blue ^ (green_blue >> 5));
    let (red_green_low, green_blue_low) = (red_green_high >> 5, green_blue_high >> 5);
    let grb = pair ^ red_green_low;
    let rbg = pair ^ green_blue_high;
    let gbr = rbg ^ red_green_low ^ red_green_high;
    let bgr = gbr ^ green_blue_low;
    [rbg, grb, gbr, bgr ^ red_green_high, bgr]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_name(name: &str, word: u16) -> u16 {
        let fields = name.bytes().enumerate().map(|(field, letter)| {
            let source = b"RGB".iter().position(|&l| l == letter).unwrap();
            (word >> (5 * source) & 31) << (5 * field)
        });
        fields.sum::<u16>() | word & 0x8000
    }

    #[test]
    fn every_word_in_either_half_follows_the_letters() {
        for low in 0..=u16::MAX {
            let high = low.wrapping_mul(40_503).wrapping_add(1);
            let rows = permute_pair(u32::from(low) | u32::from(high) << 16);
            for (row, name) in rows.into_iter().zip(["RBG", "GRB", "GBR", "BRG", "BGR"]) {
                assert_eq!(row as u16, by_name(name, low));
                assert_eq!((row >> 16) as u16, by_name(name, high));
            }
            for order in Order::ALL {
                assert_eq!(order.apply(Color(low)).0, by_name(order.name(), low));
            }
        }
    }
}

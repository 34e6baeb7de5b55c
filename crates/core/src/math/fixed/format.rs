//! Writes a [`Fixed`] in decimal.

use core::fmt::{self, Alignment, Write};

use super::Fixed;

/// Every 4096th is exact in this many decimal places, so any further ones are zeros.
const EXACT_PLACES: usize = Fixed::FRACTION_BITS as usize;

/// The whole part and the first `places` decimals of a count of 4096ths. A tie rounds to even.
fn rounded(size: u32, places: usize) -> (u32, [u8; EXACT_PLACES]) {
    const FRACTION: u32 = Fixed::ONE.0 as u32 - 1;
    let (whole, mut rest) = (size >> Fixed::FRACTION_BITS, size & FRACTION);
    let (mut digits, mut last) = ([0; EXACT_PLACES], whole);
    for digit in digits.iter_mut().take(places) {
        (last, rest) = ((10 * rest) >> Fixed::FRACTION_BITS, (10 * rest) & FRACTION);
        *digit = last as u8;
    }
    let mut carry = rest + last % 2 > Fixed::HALF.0 as u32;
    for digit in digits.iter_mut().take(places).rev() {
        (*digit, carry) =
            if carry && *digit == 9 { (0, true) } else { (*digit + carry as u8, false) };
    }
    (whole + u32::from(carry), digits)
}

/// Takes the precision, width, fill and sign that a float takes. The default is three places.
impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let places = f.precision().unwrap_or(3);
        let (whole, digits) = rounded(self.0.unsigned_abs(), places);
        let is_negative = self.0 < 0 && (whole != 0 || digits.iter().any(|&digit| digit != 0));
        let sign = match (is_negative, f.sign_plus()) {
            (true, _) => "-",
            (false, true) => "+",
            (false, false) => "",
        };

        let whole_digits = whole.checked_ilog10().unwrap_or(0) as usize + 1;
        let length = sign.len() + whole_digits + usize::from(places > 0) + places;
        let spare = f.width().unwrap_or(0).saturating_sub(length);
        let (before, zeros) = match f.align() {
            _ if f.sign_aware_zero_pad() => (0, spare),
            Some(Alignment::Left) => (0, 0),
            Some(Alignment::Center) => (spare / 2, 0),
            Some(Alignment::Right) | None => (spare, 0),
        };

        let fill = f.fill();
        (0..before).try_for_each(|_| f.write_char(fill))?;
        write!(f, "{sign}{whole:0width$}", width = whole_digits + zeros)?;
        if places > 0 {
            f.write_char('.')?;
        }
        for place in 0..places {
            f.write_char((b'0' + digits.get(place).unwrap_or(&0)).into())?;
        }
        (before + zeros..spare).try_for_each(|_| f.write_char(fill))
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)?;
        write!(f, " ({}/4096)", self.0)
    }
}

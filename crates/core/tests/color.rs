//! Conversions of the colour word.

use clutch_core::color::{Color, Rgb};

#[test]
fn every_word_survives_the_formats_that_can_hold_it() {
    for color in (0..=u16::MAX).map(Color) {
        assert_eq!(Color::from_pc555(color.to_pc555()), color);
        assert_eq!(Color::from_rgba(color.to_rgba(), true), color);
        assert_eq!(Color::from_rgba(color.to_rgba(), false), color);
        // These two have no blend flag and no transparency.
        let solid = if color.0 & 0x7FFF == 0 { Color::BLACK } else { Color(color.0 & 0x7FFF) };
        assert_eq!(Color::from_rgb(color.to_rgb()), solid);
        assert_eq!(Color::from_pc565(color.to_pc565()), solid);
    }
}

#[test]
fn channels_land_where_each_format_has_them() {
    let orange = Color::hex(0xFF8007);
    assert_eq!(orange, Color(31 | 16 << 5));
    assert_eq!(orange.to_rgb(), Rgb::new(255, 132, 0));
    assert_eq!(orange.to_pc555(), 0x7E00);
    assert_eq!(orange.to_pc565(), 0xFC20);
    assert_eq!(Color::WHITE.to_pc565(), 0xFFFF);
}

#[test]
fn alpha_decides_transparency_and_the_blend_flag() {
    let red = [31, 32, 223, 224].map(|alpha| Color::from_rgba([255, 0, 0, alpha], true).0);
    assert_eq!(red, [0, 0x801F, 0x801F, 0x001F]);
    assert_eq!(Color::from_rgba([7, 7, 7, 255], false), Color(0x8000));
    assert_eq!(Color::from_rgba([7, 7, 7, 255], true), Color(0x0400));
}

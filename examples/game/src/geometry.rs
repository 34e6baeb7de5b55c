use clutch::math::Vec2;
pub fn draw_centered(
    frame: &mut clutch::Frame,
    sprite: &clutch::Sprite,
    at: Vec2,
    clut: clutch::Clut,
) {
    let half = Vec2::int(i32::from(sprite.width() / 2), i32::from(sprite.height() / 2));
    frame.sprite(sprite, at - half, clut);
}

pub fn text_centered(
    frame: &mut clutch::Frame,
    font: &clutch::Font,
    (x, y): (i32, i32),
    tint: clutch::Rgb,
    text: impl core::fmt::Display,
) {
    frame.text_in(font, (x - font.width(&text) / 2, y), tint, text);
}

pub fn frame_of(age: clutch::Time, millis: u32, count: usize) -> usize {
    (age.as_millis() / millis) as usize % count
}

//! The size of the screen, in pixels.

use clutch::math::Vec2;

pub const WIDTH: i32 = 320;
pub const HEIGHT: i32 = 240;
pub const CENTER: i32 = WIDTH / 2;
pub const MIDDLE: Vec2 = Vec2::int(CENTER, HEIGHT / 2);

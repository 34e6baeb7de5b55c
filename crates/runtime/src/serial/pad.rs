//! What a game sees of a pad, digital or analog.

use core::ops::BitOr;

use clutch_core::math::{Fixed, Vec2};

use super::reply::{Reply, HAS_BUTTONS, HAS_STICKS};
use super::stick::Stick;

/// A set of buttons. Join them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(pub u16);

macro_rules! buttons {
    ($($bit:literal $name:ident $meaning:literal,)*) => {
        impl Buttons {
            $(#[doc = $meaning] pub const $name: Self = Self(1 << $bit);)*
            /// Every button.
            pub const ANY: Self = Self(u16::MAX);
        }
    };
}

buttons! {
    0 SELECT "Select.",
    1 L3 "The left stick, pushed in.",
    2 R3 "The right stick, pushed in.",
    3 START "Start.",
    4 UP "Up on the direction pad.",
    5 RIGHT "Right on the direction pad.",
    6 DOWN "Down on the direction pad.",
    7 LEFT "Left on the direction pad.",
    8 L2 "The lower left shoulder button.",
    9 R2 "The lower right shoulder button.",
    10 L1 "The upper left shoulder button.",
    11 R1 "The upper right shoulder button.",
    12 TRIANGLE "Triangle.",
    13 CIRCLE "Circle.",
    14 CROSS "Cross.",
    15 SQUARE "Square.",
}

impl BitOr for Buttons {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A pad in one frame. An empty port, or anything but a pad, has no buttons down.
///
/// ```no_run
/// use clutch::{Buttons, Pad};
///
/// /// The hero's speed to the right, and whether to start a jump.
/// fn steer(pad: Pad) -> (i32, bool) {
///     let speed = if pad.held(Buttons::SQUARE) { 3 } else { 1 };
///     (speed * pad.direction().0, pad.pressed(Buttons::CROSS))
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pad {
    down: Buttons,
    was_down: Buttons,
    features: u16,
    /// The left stick's x and y at the last reading.
    was_left: u16,
    /// The right stick's x and y and then the left's, from the low byte up, or else zero.
    axes: u32,
}

impl Pad {
    pub(super) const ABSENT: Self =
        Self { down: Buttons(0), was_down: Buttons(0), features: 0, was_left: 0, axes: 0 };

    /// Whether a pad answered.
    pub fn is_connected(&self) -> bool {
        self.features & u16::from(HAS_BUTTONS) != 0
    }

    /// The buttons that are down.
    pub fn buttons(&self) -> Buttons {
        self.down
    }

    /// Whether any of `buttons` is down.
    #[inline]
    pub fn held(&self, buttons: Buttons) -> bool {
        self.down.0 & buttons.0 != 0
    }

    /// Whether any of `buttons` went down since the last reading.
    #[inline]
    pub fn pressed(&self, buttons: Buttons) -> bool {
        self.down.0 & !self.was_down.0 & buttons.0 != 0
    }

    /// Whether any of `buttons` came up since the last reading.
    #[inline]
    pub fn released(&self, buttons: Buttons) -> bool {
        !self.down.0 & self.was_down.0 & buttons.0 != 0
    }

    /// The direction pad as x and y of -1, 0 or 1, where right and down are positive.
    pub fn direction(&self) -> (i32, i32) {
        let axis = |less, more| i32::from(self.held(more)) - i32::from(self.held(less));
        (axis(Buttons::LEFT, Buttons::RIGHT), axis(Buttons::UP, Buttons::DOWN))
    }

    /// The left and right sticks, while the pad is in analog mode.
    pub fn sticks(&self) -> Option<[Stick; 2]> {
        let [right_x, right_y, left_x, left_y] = self.axes.to_le_bytes().map(|axis| axis as i8);
        let sticks = [Stick { x: left_x, y: left_y }, Stick { x: right_x, y: right_y }];
        (self.features & u16::from(HAS_STICKS) != 0).then_some(sticks)
    }

    /// Where the player steers, by the direction pad or else the left stick past its
    /// [dead zone](Stick::DEAD_ZONE). It is at most 1 long, on a diagonal too.
    ///
    /// ```no_run
    /// # let mut console = clutch::Console::take();
    /// # let mut at = clutch::math::Vec2::ZERO;
    /// at += console.pad(clutch::Port::One).movement() * 90 * console.delta().as_seconds();
    /// ```
    pub fn movement(&self) -> Vec2 {
        const DIAGONAL: Fixed = Fixed::from_f64(core::f64::consts::FRAC_1_SQRT_2);
        match (self.direction(), self.sticks()) {
            ((0, 0), Some([left, _])) => left.beyond(Stick::DEAD_ZONE),
            ((x, y), _) if x == 0 || y == 0 => Vec2::int(x, y),
            ((x, y), _) => Vec2::new(DIAGONAL * x, DIAGONAL * y),
        }
    }

    /// The same pad, on which leaning the left stick far presses the direction pad too. So
    /// [`Self::pressed`] and [`Self::direction`] let either one work a menu.
    pub fn with_stick_as_dpad(self) -> Self {
        const FAR: i8 = 64;
        let dpad = |left: u16| {
            let [x, y] = left.to_le_bytes().map(|axis| axis as i8);
            let axis = |lean, less, more| match lean {
                _ if lean <= -FAR => less,
                FAR.. => more,
                _ => Buttons(0),
            };
            axis(x, Buttons::LEFT, Buttons::RIGHT) | axis(y, Buttons::UP, Buttons::DOWN)
        };
        let down = self.down | dpad((self.axes >> 16) as u16);
        Self { down, was_down: self.was_down | dpad(self.was_left), ..self }
    }

    /// The pad one frame on, when it gave `reply`.
    #[inline(always)]
    pub(super) fn after(&self, reply: &Reply) -> Self {
        let features = u16::from(reply.features);
        let down = Buttons(if features == 0 { 0 } else { reply.buttons() });
        let axes = if features & u16::from(HAS_STICKS) != 0 { reply.axes() } else { 0 };
        Self { down, was_down: self.down, features, was_left: (self.axes >> 16) as u16, axes }
    }
}

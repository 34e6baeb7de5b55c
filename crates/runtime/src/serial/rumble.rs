//! The two motors of a DualShock.

/// How hard a pad shakes. [`Pads::rumble`](crate::Pads::rumble) takes it.
///
/// ```no_run
/// use clutch::{Pads, Port, Rumble, Time};
///
/// fn land(pads: Pads, is_hard: bool) {
///     let rumble = if is_hard { Rumble::large(80) } else { Rumble::SMALL };
///     pads.rumble(Port::One, rumble, Time::millis(200));
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rumble {
    /// The strength of the heavy motor, in percent. 1 is the slowest at which it turns.
    pub large: u8,
    /// Whether the light motor buzzes. It has only one speed.
    pub small: bool,
}

impl Rumble {
    /// Neither motor.
    pub const OFF: Self = Self::large(0);
    /// The light motor alone.
    pub const SMALL: Self = Self { large: 0, small: true };
    /// Both motors, as hard as they go.
    pub const FULL: Self = Self { large: 100, small: true };

    /// The heavy motor alone, at `percent`.
    pub const fn large(percent: u8) -> Self {
        Self { large: percent, small: false }
    }

    /// The bytes for the small and the large motor, if `power` has enough left for each.
    pub(super) fn draw_from(self, power: &mut Power) -> [u8; 2] {
        const SLOWEST: u32 = 0x60;
        let speed = |percent: u8| SLOWEST + (0xFF - SLOWEST) * u32::from(percent.min(100) - 1) / 99;
        let large = if self.large > 0 && power.take(20) { speed(self.large) as u8 } else { 0 };
        [u8::from(self.small && power.take(10)), large]
    }
}

/// The current that the console can still give to motors, in the units in which pads state theirs.
pub(super) struct Power(u8);

impl Power {
    /// Sony's limit, which is two pads at full rumble.
    pub const FULL: Self = Self(60);

    fn take(&mut self, units: u8) -> bool {
        self.0.checked_sub(units).map(|left| self.0 = left).is_some()
    }
}

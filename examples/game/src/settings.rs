//! What the player can choose on the options screen.

use clutch::{Color, Effect};
use serde::{Deserialize, Serialize};

/// The highest step of each volume.
pub const LOUDEST: u8 = 10;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub music: u8,
    pub effects: u8,
    pub rumble: bool,
    pub paint: Paint,
}

impl Default for Settings {
    fn default() -> Self {
        Self { music: 8, effects: 8, rumble: true, paint: Paint::Yellow }
    }
}

/// The colour of the submarine's hull.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Paint {
    Yellow,
    Mint,
    Coral,
    Silver,
}

impl Paint {
    /// The paint that is `steps` further round the list.
    pub fn turned(self, steps: i32) -> Self {
        const ALL: [Paint; 4] = [Paint::Yellow, Paint::Mint, Paint::Coral, Paint::Silver];
        ALL[(self as i32 + steps).rem_euclid(ALL.len() as i32) as usize]
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Yellow => "Yellow",
            Self::Mint => "Mint",
            Self::Coral => "Coral",
            Self::Silver => "Silver",
        }
    }

    /// The hull is entries 2 to 6 of the submarine's palette, from dark to light.
    pub fn effect(self) -> Effect<'static> {
        const MINT: &[Color] = &[Color::hex(0x187060), Color::hex(0x48D898), Color::hex(0xE0FFE8)];
        const CORAL: &[Color] = &[Color::hex(0x902858), Color::hex(0xFF7890), Color::hex(0xFFE8E0)];
        const SILVER: &[Color] = &[Color::hex(0x485078), Color::hex(0xB0C0D8), Color::WHITE];
        match self {
            Self::Yellow => Effect::NONE,
            Self::Mint => Effect::ramp(MINT).on(2..7),
            Self::Coral => Effect::ramp(CORAL).on(2..7),
            Self::Silver => Effect::ramp(SILVER).on(2..7),
        }
    }
}

//! The interrupt controller. Each source is a bit of its two registers.

use super::register::Register;

// SAFETY: these are I_STAT and I_MASK, and neither reaches RAM.
const PORTS: [Register<u32>; 2] = unsafe { [Register::port(0x1070), Register::port(0x1074)] };

/// The sources that have fired since they were acknowledged, whether or not they are enabled.
pub const STATUS: Register<u32> = PORTS[0];
/// The sources that may interrupt the CPU.
pub const MASK: Register<u32> = PORTS[1];

pub const VBLANK: u32 = 1 << 0;
pub const CDROM: u32 = 1 << 2;
pub const TIMER_0: u32 = 1 << 4;
pub const TIMER_1: u32 = 1 << 5;
pub const TIMER_2: u32 = 1 << 6;
pub const SIO: u32 = 1 << 7;
pub const SPU: u32 = 1 << 9;
/// Every source. The registers' higher bits are junk.
pub const ALL: u32 = 0x7FF;

/// The sources that have fired and are enabled.
#[inline(always)]
pub fn pending() -> u32 {
    STATUS.read_unordered() & MASK.read_unordered() & ALL
}

/// Clears `sources`. Do this before acknowledging the device itself, or its next edge can be lost.
#[inline(always)]
pub fn acknowledge(sources: u32) {
    STATUS.write(!sources);
}

//! Rooms for effects to echo in.

use clutch_core::math::Fixed;
use clutch_core::sound::Region;

use super::memory::{self, Bank, IS_FULL, NO_REVERB};
use super::{mixer, Sound};
use crate::hw::{spu, timer};
use crate::level::SoundMemory;
use crate::system::shared::{masked, Shared};
use crate::Error;

/// The sound RAM that the present room has.
static AREA: Shared<Option<Region>> = Shared::new(None);

/// A room. Its echoes are kept at the top of sound RAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reverb {
    /// Small and bright. It takes 8 KiB.
    Room,
    /// Wide, with a tail of about two seconds. It takes 28 KiB.
    Hall,
    /// Dark, with separate echoes that linger. It takes 48 KiB.
    Cave,
}

impl Reverb {
    /// The sound RAM that it takes.
    pub const fn bytes(self) -> usize {
        match self {
            Self::Room => 8 * 1024,
            Self::Hall => 28 * 1024,
            Self::Cave => 48 * 1024,
        }
    }

    fn settings(self) -> &'static [u16; 32] {
        match self {
            Self::Room => const { &settings(Self::Room, 0x7000, 0x5000) },
            Self::Hall => const { &settings(Self::Hall, 0x6000, 0x5800) },
            Self::Cave => const { &settings(Self::Cave, 0x3800, 0x6000) },
        }
    }
}

/// The unit's registers. It has eight delay lines, laid end to end here: for each side two that feed
/// back through the walls, with two taps each, and two that smear the outcome. `treble` and `wall`
/// are what a reflection keeps of high notes and of all.
const fn settings(room: Reverb, treble: u16, wall: i16) -> [u16; 32] {
    /// A line's ends, and its taps. The lengths have no common measure, so that no note rings.
    const fn line(after: u16, length: u16) -> [u16; 4] {
        [after + length, after + 1, after + length / 11 * 8, after + length / 13 * 4]
    }
    let size = (room.bytes() / 8) as u16;
    let (first, second) = (size / 37, size / 59);
    let (smears, part) = (2 * (first + second), (size - 1 - 2 * (first + second)) / 100);
    let [across_r, across_r_from, tap3_r, tap4_r] = line(smears, 19 * part);
    let [across_l, across_l_from, tap3_l, tap4_l] = line(across_r, 23 * part);
    let [same_r, same_r_from, tap1_r, tap2_r] = line(across_l, 27 * part);
    let [same_l, same_l_from, tap1_l, tap2_l] = line(same_r, 31 * part);
    #[rustfmt::skip]
    let registers = [
        first - 1, second - 1, treble, 0x4C00, -0x3C00_i16 as u16, 0x4400, -0x3400_i16 as u16, -wall as u16,
        0x5200, 0x4C00, same_l, same_r, tap1_l, tap1_r, tap2_l, tap2_r,
        same_l_from, same_r_from, across_l, across_r, tap3_l, tap3_r, tap4_l, tap4_r,
        across_l_from, across_r_from, smears, smears - first, 2 * second, second, 0x5000, 0x5000,
    ];
    registers
}

impl Sound {
    /// Puts effects in `room`, whose echoes have the volume `depth`. Music stays dry.
    ///
    /// It fails if sounds hold the top of sound RAM, and there is then no reverb. A change of room
    /// takes up to a frame, and a change of depth alone no time.
    pub fn set_reverb(self, room: Reverb, depth: Fixed) -> Result<(), Error> {
        if AREA.with(|area| area.is_none_or(|it| it.bytes as usize != room.bytes())) {
            self.end_reverb();
            let area = memory::with(|ram| ram.allocate_top(room.bytes() as u32)).ok_or(IS_FULL)?;
            let zeros = [0_u32; 256];
            for offset in (0..room.bytes()).step_by(size_of_val(&zeros)) {
                Bank(area).write(offset, bytemuck::must_cast_slice(&zeros));
            }
            AREA.with(|held| {
                *held = Some(area);
                spu::REVERB_ADDRESS.write((area.start / 8) as u16);
                spu::set_reverb(Some(room.settings()));
            });
            // Its filter still holds what it read before, for 39 samples.
            timer::within(48 * 768, || false);
        }
        let volume = mixer::input_volume(mixer::volume(depth));
        spu::REVERB_VOLUME.write(volume, volume);
        Ok(())
    }

    /// Turns the reverb off, and gives its sound RAM back.
    pub fn end_reverb(self) {
        spu::REVERB_VOLUME.write(0, 0);
        masked(|_| spu::set_reverb(None));
        spu::REVERB_ADDRESS.write((NO_REVERB / 8) as u16);
        if let Some(area) = AREA.with(Option::take) {
            memory::with(|ram| ram.free(area));
        }
    }
}

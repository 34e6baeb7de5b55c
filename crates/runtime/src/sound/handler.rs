//! The interrupt handler's part in sound: ringing the clock's alarms.

use super::clock::{now, Alarm, FRACTION};
use super::mixer::{Mixer, MIXER};
use crate::hw::cpu::unroll;
use crate::hw::{cpu, gpu, irq, timer};
use crate::system::interrupt::{self, Device};
use crate::system::shared::Masked;

/// Has the handler attend to the clock.
#[inline(never)]
pub fn prepare() {
    interrupt::attach(Device::Sound, irq::TIMER_1, on_interrupt);
    // A console keeps its own crystal, whichever standard a game has it show.
    let second = match (cpu::bios_is_european(), gpu::STATUS.read() & gpu::IS_PAL != 0) {
        (false, false) => const { ((53_693_175_u64 << (FRACTION + 1)) / 6825) as u32 },
        (false, true) => const { ((53_693_175_u64 << FRACTION) / 3405) as u32 },
        (true, false) => const { ((53_203_425_u64 << (FRACTION + 1)) / 6825) as u32 },
        (true, true) => const { ((53_203_425_u64 << FRACTION) / 3405) as u32 },
    };
    MIXER.with(|mixer| mixer.clock.second = second);
}

pub fn on_interrupt(masked: &Masked, _: u32) {
    MIXER.in_register().during(masked, |mixer| while !ring(mixer) {});
}

/// Rings the alarms that are due, and says whether the timer is set in time for the next. Inside the
/// loop above, this would save a register for each of its constants.
#[inline(never)]
fn ring(mixer: &mut Mixer) -> bool {
    let start = now();
    unroll!(index < 2 => {
        let alarm = [Alarm::Song, Alarm::Fades][index];
        if let Some(work) = mixer.clock.due(alarm, start) {
            let delay = work(mixer);
            mixer.clock.repeat(alarm, delay);
        }
    });
    let wait = mixer.clock.wait(Alarm::Song, start).min(mixer.clock.wait(Alarm::Fades, start));
    timer::set_scanline_target((start.wrapping_add(wait as u32) >> FRACTION) as u16);
    (now().wrapping_sub(start) as i32 >> FRACTION) < wait >> FRACTION
}

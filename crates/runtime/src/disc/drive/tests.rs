//! Faults that no emulator produces, from a simulated drive that answers as the specification says.

extern crate std;

use std::collections::VecDeque;
use std::vec::Vec;

use super::*;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    Skip,
    Scratch,
    Stall,
    SeekError,
    OpenLid,
    SwapDisc,
}

#[derive(Default)]
struct Simulated {
    /// What goes wrong as each sector passes, once for each entry.
    faults: Vec<(u32, Fault)>,
    is_dead: bool,
    is_empty: bool,
    is_locked: bool,
    is_open: bool,
    was_open: bool,
    /// How many commands fail while the disc spins up.
    spinning_up: u32,
    mode: u8,
    target: u32,
    reading: Option<u32>,
    responses: VecDeque<Response>,
    data: VecDeque<u8>,
    seeks: u32,
    waited: u32,
}

impl Simulated {
    fn with(faults: &[(u32, Fault)]) -> Self {
        Self { faults: faults.into(), ..Self::default() }
    }

    fn answer(&mut self, kind: u8, second: u8) {
        let status = u8::from(self.reading.is_some()) << 5 | u8::from(self.was_open) << 4;
        self.responses.push_back(Response { kind, bytes: [status, second] });
    }

    fn pass_sector(&mut self, number: u32) {
        let fault = self.faults.iter().position(|&(at, _)| at == number);
        let fault = fault.map(|index| self.faults.remove(index).1);
        self.reading = None;
        match fault {
            Some(Fault::Skip) => self.pass_sector(number + 1),
            Some(Fault::Stall) => {}
            Some(Fault::SeekError) => self.answer(5, 0x04),
            Some(Fault::SwapDisc) => self.was_open = true,
            Some(Fault::OpenLid) => {
                (self.is_open, self.was_open) = (true, true);
                self.answer(5, 0x08);
            }
            Some(Fault::Scratch) | None => {
                let body = [&[0, 0, 8, 0, 0, 0, 8, 0][..], &[number as u8; 2048]].concat();
                let sum = CHECKSUM.checksum(&body).to_le_bytes();
                self.data = [&iso::address(number)[..], &[2], &body, &sum].concat().into();
                self.data[700] ^= u8::from(fault.is_some());
                self.reading = Some(number + 1);
                self.answer(1, 0);
            }
        }
    }
}

impl Link for &mut Simulated {
    fn send(&mut self, command: u8, parameters: &[u8]) -> Option<()> {
        // A sector that was already on its way is announced before the command is answered.
        if let Some(number) = self.reading.filter(|_| self.faults.is_empty()) {
            self.pass_sector(number);
        }
        let needs_disc = matches!(command, 0x02 | 0x06 | 0x09);
        if self.is_dead {
        } else if (needs_disc || command == 0x1A) && self.spinning_up > 0 {
            self.spinning_up -= 1;
            self.answer(5, 0x80);
        } else if needs_disc && (self.is_empty || self.is_open) {
            self.answer(5, 0x80);
        } else if command == 0x06 && self.is_locked {
            self.answer(5, 0x40);
        } else {
            self.answer(3, if command == 0x0F { self.mode } else { 0 });
            let decimal = |at: usize| u32::from(parameters[at] / 16 * 10 + parameters[at] % 16);
            match command {
                0x01 => self.was_open = self.is_open,
                0x02 => self.target = (decimal(0) * 60 + decimal(1)) * 75 + decimal(2) - 150,
                0x06 => {
                    assert_eq!((self.mode, self.reading), (0xA0, None));
                    (self.reading, self.seeks) = (Some(self.target), self.seeks + 1);
                }
                0x09 | 0x0A => {
                    self.mode = if command == 0x0A { 0x20 } else { self.mode };
                    self.reading = None;
                    self.answer(2, 0);
                }
                0x0E => self.mode = parameters[0],
                0x1A if self.is_empty => self.answer(5, 0x40),
                0x1A => self.answer(5, 0x80),
                _ => {}
            }
        }
        Some(())
    }

    fn receive(&mut self, milliseconds: u32) -> Option<Response> {
        if let Some(number) = self.reading.filter(|_| self.responses.is_empty()) {
            self.pass_sector(number);
        }
        self.waited += if self.responses.is_empty() { milliseconds } else { 0 };
        self.responses.pop_front()
    }

    fn read(&mut self, bytes: &mut [u8]) -> Option<()> {
        bytes.fill_with(|| self.data.pop_front().unwrap());
        Some(())
    }
}

/// Reads sectors 20 to 29, and checks what it gets and that the drive is left at rest.
fn read_ten(simulated: &mut Simulated) -> Result<(), DiscError> {
    let mut drive = Drive::new(&mut *simulated);
    drive.disc_may_have_changed();
    let result = (20..30).try_for_each(|number| {
        let mut sector = [0; 2048];
        drive.read(number, &mut sector).map(|()| assert_eq!(sector, [number as u8; 2048]))
    });
    drop(drive);
    assert_eq!(simulated.reading, None);
    result
}

#[test]
fn a_run_of_sectors_takes_one_seek_even_from_a_drive_left_reading() {
    let mut simulated = Simulated { reading: Some(900), ..Simulated::default() };
    assert_eq!((read_ten(&mut simulated), simulated.seeks), (Ok(()), 1));
}

#[test]
fn a_fault_is_tried_again_three_times_and_no_more() {
    for fault in [Fault::Skip, Fault::Scratch, Fault::Stall, Fault::SeekError] {
        let mut simulated = Simulated::with(&[(24, fault); 3]);
        assert_eq!((read_ten(&mut simulated), simulated.seeks), (Ok(()), 4));
        let cause = if fault == Fault::Stall { DiscError::Timeout } else { DiscError::Unreadable };
        assert_eq!(read_ten(&mut Simulated::with(&[(24, fault); 4])), Err(cause));
    }
}

#[test]
fn a_disc_that_has_just_gone_in_is_waited_for() {
    let mut simulated = Simulated { was_open: true, spinning_up: 40, ..Simulated::default() };
    assert_eq!(read_ten(&mut simulated), Ok(()));
}

#[test]
fn a_file_is_never_finished_from_another_disc() {
    for fault in [Fault::OpenLid, Fault::SwapDisc] {
        let mut simulated = Simulated::with(&[(24, fault)]);
        assert_eq!(read_ten(&mut simulated), Err(DiscError::NoDisc));
        simulated.is_open = false;
        assert_eq!(read_ten(&mut simulated), Ok(()));
    }
}

#[test]
fn each_unusable_drive_has_its_error_within_fifteen_seconds() {
    let plain = Simulated::default;
    for (mut simulated, cause) in [
        (Simulated { is_empty: true, ..plain() }, DiscError::NoDisc),
        (Simulated { is_open: true, was_open: true, ..plain() }, DiscError::NoDisc),
        (Simulated { spinning_up: u32::MAX, ..plain() }, DiscError::NoDisc),
        (Simulated { is_locked: true, ..plain() }, DiscError::Refused),
        (Simulated { is_dead: true, ..plain() }, DiscError::Timeout),
    ] {
        assert_eq!(read_ten(&mut simulated), Err(cause));
        assert!(simulated.waited < 15_000, "{cause:?} took {} ms", simulated.waited);
    }
}

//! The pads, memory cards and drive of a running console.

use super::Session;
use crate::remote::Remote;
use crate::script::TAP_FRAMES;
use crate::sockets::Sockets;
use crate::{Card, Device, Error, Motors, Pad, Port, Socket};

impl Session {
    /// Holds these buttons and sticks from now on, in place of what was held before.
    pub fn hold(&mut self, socket: impl Into<Socket>, pad: impl Into<Pad>) {
        self.held[socket.into() as usize] = pad.into();
    }

    /// Presses buttons on the first pad for four frames, and lets go for four more.
    pub fn tap(&mut self, pad: impl Into<Pad>) -> Result<(), Error> {
        for pad in [pad.into(), Pad::RELEASED] {
            self.hold(Port::One, pad);
            self.run_frames(TAP_FRAMES)?;
        }
        Ok(())
    }

    /// Taps a DualShock's Analog button, which changes its mode unless that is locked.
    pub fn tap_analog(&mut self, socket: impl Into<Socket>) -> Result<(), Error> {
        for held in [Some(socket.into()), None] {
            self.analog_button = held;
            self.run_frames(TAP_FRAMES)?;
        }
        Ok(())
    }

    /// Plugs in or pulls out a controller while the program runs. It starts as if it had just got
    /// power, so plugging in the kind that is there already resets it.
    pub fn plug(&mut self, socket: impl Into<Socket>, device: Device) -> Result<(), Error> {
        let socket = socket.into();
        self.restart_with(|sockets| {
            sockets.plug(socket, device);
            sockets.pad_section(socket) + "_"
        })
    }

    /// What a DualShock's motors are doing. Those of other pads never run.
    pub fn motors(&mut self, socket: impl Into<Socket>) -> Result<Motors, Error> {
        let state = self.snapshot()?;
        self.machine.sockets.motors(socket.into(), &state)
    }

    /// A copy of the memory card in `socket` as it is now. Fails if there is none.
    pub fn card(&mut self, socket: impl Into<Socket>) -> Result<Card, Error> {
        let (socket, state) = (socket.into(), self.snapshot()?);
        let card = self.machine.sockets.card(socket, &state)?;
        card.ok_or_else(|| Error::Invalid(format!("socket {socket:?} has no memory card")))
    }

    /// Puts a memory card in, in place of any that is there.
    pub fn insert_card(&mut self, socket: impl Into<Socket>, card: Card) -> Result<(), Error> {
        self.change_card(socket.into(), Some(card))
    }

    /// Takes a memory card out, even in the middle of a save. Fails if there is none.
    pub fn pull_card(&mut self, socket: impl Into<Socket>) -> Result<Card, Error> {
        let socket = socket.into();
        let card = self.card(socket)?;
        self.change_card(socket, None).map(|()| card)
    }

    /// Opens the lid of the drive, even in the middle of a read.
    pub fn open_lid(&mut self) -> Result<(), Error> {
        self.remote.order(|link| link.set_lid(true))
    }

    /// Closes the lid on the same disc, which then takes a moment to spin up.
    pub fn close_lid(&mut self) -> Result<(), Error> {
        self.remote.order(|link| link.set_lid(false))
    }

    /// Switches the console off and on. Only the memory cards keep anything, and the session starts
    /// again at frame 0 with no text.
    pub fn cut_power(&mut self) -> Result<(), Error> {
        let (state, mut machine) = (self.snapshot()?, self.machine.clone());
        machine.sockets.update_cards(&state)?;
        *self = Self::start(machine)?;
        Ok(())
    }

    fn change_card(&mut self, socket: Socket, card: Option<Card>) -> Result<(), Error> {
        self.restart_with(|sockets| {
            sockets.insert(socket, card);
            sockets.card_section(socket)
        })
    }

    /// Devices are fixed while Mednafen is under remote control, so the console moves to a new one.
    /// `change` returns how the sections begin that are not to move with it.
    pub(super) fn restart_with(
        &mut self,
        change: impl FnOnce(&mut Sockets) -> String,
    ) -> Result<(), Error> {
        let (heard, mut state) = (self.take_recording()?, self.snapshot()?);
        self.machine.sockets.update_cards(&state)?;
        state.hide_sections(&change(&mut self.machine.sockets));
        self.machine.records_sound = self.is_listening;
        (self.remote, self.recorder) = (Remote::start(&self.machine)?, Default::default());
        self.restore(&state)?;
        self.take_recording()?;
        self.heard = heard;
        Ok(())
    }

    /// Mednafen's input data for this frame.
    pub(super) fn input(&self) -> Vec<u8> {
        let sockets = &self.machine.sockets;
        let encode = |socket: Socket| {
            let pad = self.machine.script.apply(self.frame, socket, self.held[socket as usize]);
            pad.encode(sockets.device(socket), self.analog_button == Some(socket))
        };
        sockets.all().flat_map(encode).collect()
    }
}

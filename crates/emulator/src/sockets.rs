//! What is plugged in, and where Mednafen keeps each thing.

use std::ffi::OsString;
use std::path::Path;

use clutch_core::card::CARD_BYTES;

use crate::{Card, Device, Error, Motors, Snapshot, Socket};

/// Mednafen numbers the sockets that there are from 1 to 8, and calls them virtual ports.
const VIRTUAL_PORTS: usize = 8;

#[derive(Clone)]
pub(crate) struct Sockets {
    pub has_multitap: [bool; 2],
    devices: [Device; 8],
    cards: [Option<Card>; 8],
}

impl Default for Sockets {
    fn default() -> Self {
        let is_port = |socket: Socket| socket.slot() == 0;
        let device = |socket| if is_port(socket) { Device::Digital } else { Device::Absent };
        let cards = Socket::ALL.map(|socket| is_port(socket).then(Card::blank));
        Self { has_multitap: [false; 2], devices: Socket::ALL.map(device), cards }
    }
}

impl Sockets {
    /// The sockets that there are, in Mednafen's order.
    pub fn all(&self) -> impl Iterator<Item = Socket> + '_ {
        let is_there = |it: &Socket| it.slot() == 0 || self.has_multitap[it.port() as usize];
        Socket::ALL.into_iter().filter(is_there)
    }

    pub fn device(&self, socket: Socket) -> Device {
        self.devices[socket as usize]
    }

    pub fn plug(&mut self, socket: Socket, device: Device) {
        self.has_multitap[socket.port() as usize] |= socket.slot() > 0;
        self.devices[socket as usize] = device;
    }

    pub fn insert(&mut self, socket: Socket, card: Option<Card>) {
        self.has_multitap[socket.port() as usize] |= socket.slot() > 0;
        self.cards[socket as usize] = card;
    }

    /// Mednafen's options for all this. Cards go in `scratch`, unless one is `kept` in a file.
    pub fn options(&self, scratch: &Path, kept: Option<&Path>) -> Result<Vec<OsString>, Error> {
        let mut options = Vec::new();
        let mut set =
            |name: &str, value: OsString| options.extend([format!("-{name}").into(), value]);
        let switch = |is_on| u8::from(is_on).to_string().into();
        for (port, has_multitap) in (1..).zip(self.has_multitap) {
            set(&format!("psx.input.pport{port}.multitap"), switch(has_multitap));
        }
        for index in 0..VIRTUAL_PORTS {
            let (socket, port) = (self.all().nth(index), format!("psx.input.port{}", index + 1));
            let name = match socket.map_or(Device::Absent, |socket| self.device(socket)) {
                Device::Absent => "none",
                Device::Digital => "gamepad",
                Device::Analog => "dualanalog",
                Device::DualShock => "dualshock",
            };
            set(&port, name.into());
            let card = socket.and_then(|socket| self.cards[socket as usize].as_ref());
            // With a name that has no number in it, every card would have the same file.
            set(&format!("{port}.memcard"), switch(kept.map_or(card.is_some(), |_| index == 0)));
            if let (Some(card), None) = (card, kept) {
                card.save(scratch.join(format!("card.{index}.mcr")))?;
            }
        }
        let kept = kept.and_then(|path| path.parent().zip(path.file_name()));
        let (folder, pattern) = kept.map_or((scratch, "card.%x".into()), |(folder, name)| {
            (folder, name.to_string_lossy().replace('%', "%%"))
        });
        set("filesys.path_sav", folder.into());
        set("filesys.fname_sav", pattern.into());
        Ok(options)
    }

    /// How the names begin of a saved state's sections for the pad in `socket`.
    pub fn pad_section(&self, socket: Socket) -> String {
        match (socket.port() as usize, socket.slot()) {
            (port, slot) if self.has_multitap[port] => format!("FIOP{port}_MTP{slot}"),
            (port, _) => format!("FIOP{port}"),
        }
    }

    /// The same for its card.
    pub fn card_section(&self, socket: Socket) -> String {
        match (socket.port() as usize, socket.slot()) {
            (port, slot) if self.has_multitap[port] => format!("FIOP{port}_MTMC{slot}"),
            (port, _) => format!("FIOMC{port}"),
        }
    }

    /// The card in `socket`, as `state` has it.
    pub fn card(&self, socket: Socket, state: &Snapshot) -> Result<Option<Card>, Error> {
        if self.cards[socket as usize].is_none() {
            return Ok(None);
        }
        let (section, mut card) = (self.card_section(socket), Card::blank());
        // A card that is still as Mednafen formatted it is left out.
        if state.variable(&format!("{section}/data_used"), 0)? != 0 {
            let bytes = state.find(&format!("{section}_DT/card_data"));
            let bytes = bytes.filter(|bytes| bytes.len() == CARD_BYTES);
            let bytes = bytes.ok_or(Error::Emulator("its saved state lacks a card".into()))?;
            card.bytes_mut().copy_from_slice(bytes);
        }
        Ok(Some(card))
    }

    /// Takes every card's contents from `state`.
    pub fn update_cards(&mut self, state: &Snapshot) -> Result<(), Error> {
        for socket in Socket::ALL {
            self.cards[socket as usize] = self.card(socket, state)?;
        }
        Ok(())
    }

    pub fn motors(&self, socket: Socket, state: &Snapshot) -> Result<Motors, Error> {
        if self.device(socket) != Device::DualShock {
            return Ok(Motors::default());
        }
        let name = format!("{}_DualShock/rumble_param", self.pad_section(socket));
        let [small, large, ..] = state.variable(&name, 0)?.to_le_bytes();
        Ok(Motors { small: small & 1 != 0, large })
    }
}

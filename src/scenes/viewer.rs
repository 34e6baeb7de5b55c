//! What `ART` names, or else a model of our own, as `clutch view` shows them.

use clutch::{Console, Error};

use crate::shell::Shell;

#[cfg(own_art)]
mod art {
    include!(concat!(env!("OUT_DIR"), "/art.rs"));
}

#[cfg(not(own_art))]
mod model {
    include!(concat!(env!("OUT_DIR"), "/model.rs"));
}

/// What the user's own file needs.
#[cfg(own_art)]
pub const PACKET_BYTES: usize = art::PACKET_BYTES;
#[cfg(not(own_art))]
pub const PACKET_BYTES: usize = model::PACKET_BYTES;

#[cfg(own_art)]
pub fn art(console: &mut Console, shell: &mut Shell) -> Result<(), Error> {
    art::SUBJECT.show(console, shell)
}

#[cfg(not(own_art))]
pub fn model(console: &mut Console, shell: &mut Shell) -> Result<(), Error> {
    model::SUBJECT.show(console, shell)
}

//! Listening to a session.

use super::Session;
use crate::{Audio, Error};

impl Session {
    /// Runs `count` frames, and returns their sound.
    pub fn listen(&mut self, count: u32) -> Result<Audio, Error> {
        self.start_recording()?;
        self.run_frames(count)?;
        self.take_recording()
    }

    /// Records sound from now on, in place of any that has not been taken.
    pub fn start_recording(&mut self) -> Result<(), Error> {
        match std::mem::replace(&mut self.is_listening, true) {
            true => self.take_recording().map(drop),
            false => self.restart_with(|_| String::new()),
        }
    }

    /// The sound since [`start_recording`](Self::start_recording), or since the last call.
    pub fn take_recording(&mut self) -> Result<Audio, Error> {
        if self.machine.records_sound {
            let state = self.snapshot()?;
            self.heard.samples.extend(self.recorder.cut(&mut self.remote, &state)?.samples);
        }
        Ok(std::mem::take(&mut self.heard))
    }
}

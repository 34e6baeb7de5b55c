//! The conversation with the drive that plays a CD audio track.
//!
//! A track gives way to any read, and goes on from the same place once reads have stopped.

use super::drive::{Client, Drive};
use super::protocol::*;
use super::queue::Queue;
use super::DiscError;
use crate::hw::cdrom::{Link, Response};

/// The byte after the status, for a track that the disc lacks.
const BAD_PARAMETER: u8 = 0x10;
/// Single speed, audio, and a pause at the track's end.
const AUDIO_MODE: u8 = 0x03;
/// How long it waits after a read or a failure. A game's next read often follows at once.
const REST_MILLISECONDS: u32 = 400;

/// A step named for a command sends it and awaits its acknowledgement. The others only wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Idle,
    GetStatus,
    FindTrack,
    Demute,
    SetMode,
    ChangingSpeed,
    SetLocation,
    Play,
    Playing,
    GetPlace,
    Pause,
    Pausing,
}

pub struct Deck {
    /// The track to play, in binary-coded decimal.
    track: Option<u8>,
    loops: bool,
    pub is_paused: bool,
    /// Why the track is not being heard.
    pub error: Option<DiscError>,
    /// Where to go on from, if not from the start.
    place: Option<[u8; 3]>,
    /// Whether the drive was set going before the track was asked for.
    is_stale: bool,
    step: Step,
    is_unsent: bool,
    milliseconds_left: u32,
}

impl Deck {
    pub const NEW: Self = Self {
        track: None,
        loops: false,
        is_paused: false,
        error: None,
        place: None,
        is_stale: false,
        step: Step::Idle,
        is_unsent: false,
        milliseconds_left: 0,
    };

    pub fn play(&mut self, number: u8, loops: bool) {
        (self.track, self.loops) = (Some(number / 10 * 16 + number % 10), loops);
        (self.place, self.error, self.is_stale) = (None, None, self.has_drive());
    }

    pub fn stop(&mut self) {
        self.track = None;
    }

    pub fn has_track(&self) -> bool {
        self.track.is_some()
    }

    pub fn has_drive(&self) -> bool {
        self.step != Step::Idle
    }

    /// Takes the drive's response if it has the drive, `milliseconds` after the last call.
    pub fn run<L: Link>(&mut self, drive: &mut Drive<L>, queue: &mut Queue, milliseconds: u32) {
        self.milliseconds_left = self.milliseconds_left.saturating_sub(milliseconds);
        if self.has_drive() {
            if let Some(response) = drive.link.response() {
                self.respond(queue, response);
                drive.link.acknowledge();
            }
        }
        let is_wanted = self.has_track() && !self.is_paused && queue.is_empty() && drive.is_idle();
        match self.step {
            Step::Idle if !queue.is_empty() => self.milliseconds_left = REST_MILLISECONDS,
            Step::Playing if !is_wanted || self.is_stale => self.enter(Step::GetPlace),
            _ if self.milliseconds_left > 0 => {}
            Step::Idle if is_wanted => self.enter(Step::GetStatus),
            Step::Idle | Step::Playing => {}
            Step::ChangingSpeed if !is_wanted => self.enter(Step::Idle),
            Step::ChangingSpeed => self.start(),
            _ => self.fail(DiscError::Timeout),
        }
        let (track, place) = ([self.track.unwrap_or(0)], self.place.unwrap_or_default());
        let (command, parameters): (u8, &[u8]) = match self.step {
            _ if !self.is_unsent => return,
            Step::GetStatus => (GET_STATUS, &[]),
            Step::FindTrack => (FIND_TRACK, &track),
            Step::Demute => (DEMUTE, &[]),
            Step::SetMode => (SET_MODE, &[AUDIO_MODE]),
            Step::SetLocation => (SET_LOCATION, &place),
            Step::Play => (PLAY, if self.place.is_some() { &[] } else { &track }),
            Step::GetPlace => (GET_PLACE, &[]),
            Step::Pause => (PAUSE, &[]),
            Step::Idle | Step::ChangingSpeed | Step::Playing | Step::Pausing => return,
        };
        self.is_unsent = !drive.link.send(command, parameters);
    }

    fn enter(&mut self, step: Step) {
        (self.step, self.is_unsent) = (step, true);
        self.milliseconds_left = match step {
            Step::Idle => 0,
            Step::ChangingSpeed => SPEED_CHANGE_MILLISECONDS,
            Step::Pausing => MOTION_MILLISECONDS,
            _ => COMMAND_MILLISECONDS,
        };
    }

    fn start(&mut self) {
        self.is_stale = false;
        self.enter(if self.place.is_some() { Step::SetLocation } else { Step::Play });
    }

    fn respond(&mut self, queue: &mut Queue, Response { kind, bytes }: Response) {
        let is_acknowledged = kind == ACKNOWLEDGE && !self.is_unsent;
        let next = match self.step {
            // This response alone has no status. In mid-seek it names another track, or a pregap.
            Step::GetPlace if is_acknowledged => {
                if Some(bytes[0]) == self.track && bytes[1] != 0 && !self.is_stale {
                    self.place = Some([bytes[5], bytes[6], bytes[7]]);
                }
                Step::Pause
            }
            _ if bytes[0] & LID_OPENED != 0 => {
                queue.lid_has_opened();
                return self.fail(DiscError::NoDisc);
            }
            Step::FindTrack if kind == FAILURE && bytes[1] == BAD_PARAMETER && !self.is_stale => {
                self.track = None;
                return self.fail(DiscError::NotFound);
            }
            // The drive refuses to pause in mid-seek, so it is asked until it does.
            Step::GetPlace | Step::Pause if kind == FAILURE => {
                return (self.step, self.is_unsent) = (Step::Pause, true);
            }
            _ if kind == FAILURE => return self.fail(DiscError::Unreadable),
            Step::Playing if kind == TRACK_ENDED => {
                (self.track, self.place) =
                    (self.track.filter(|_| self.loops || self.is_stale), None);
                return if self.has_track() { self.start() } else { self.enter(Step::Idle) };
            }
            Step::Pausing if kind == COMPLETE => Step::Idle,
            _ if !is_acknowledged => return,
            Step::GetStatus => {
                self.is_stale = false;
                Step::FindTrack
            }
            Step::FindTrack if self.is_stale => Step::GetStatus,
            Step::FindTrack => Step::Demute,
            Step::Demute => Step::SetMode,
            Step::SetMode => Step::ChangingSpeed,
            Step::SetLocation => Step::Play,
            Step::Play => {
                self.error = None;
                Step::Playing
            }
            Step::Pause => Step::Pausing,
            _ => return,
        };
        self.enter(next);
    }

    fn fail(&mut self, error: DiscError) {
        (self.step, self.error, self.milliseconds_left) =
            (Step::Idle, Some(error), REST_MILLISECONDS);
    }
}

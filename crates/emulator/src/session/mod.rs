//! A program running in Mednafen, a frame at a time.

mod devices;
mod sound;

use crate::fault::{stack_overflow, Fault};
use crate::netplay::Link;
use crate::recorder::Recorder;
use crate::remote::Remote;
use crate::sampler::Sampler;
use crate::transcript::{last_lines, Transcript};
use crate::{rom, Audio, Error, Machine, Pad, Snapshot, Socket, DONE};

/// Time for a crashed program to finish its report and draw it.
const CRASH_FRAMES: u32 = 20;
/// Time for Mednafen's loader to copy the largest program.
const LOADING_FRAMES: u32 = 600;

/// A running console, from [`Machine::start`]. Dropping it ends the emulator.
///
/// A frame ends where the vertical blank begins. Every method that runs frames fails with [`Error::Crashed`]
/// if the program panics, raises a CPU exception or touches unmapped memory, whether or not it has a crash
/// screen. The session can still be read after that.
pub struct Session {
    machine: Machine,
    remote: Remote,
    frame: u32,
    held: [Pad; 8],
    /// The DualShock whose Analog button is down.
    analog_button: Option<Socket>,
    sampler: Option<Sampler>,
    /// Whether sound has been asked for. Until then Mednafen makes none, which is quicker.
    is_listening: bool,
    recorder: Recorder,
    /// Sound that has been taken from the recorder, and not yet by the user.
    heard: Audio,
    transcript: Transcript,
    /// How much of the text earlier waits have used up.
    awaited: usize,
}

impl Machine {
    /// Starts Mednafen with no display, and stops it at the end of the frame in which the program starts.
    pub fn start(&self) -> Result<Session, Error> {
        Session::start(self.clone())
    }
}

impl Session {
    fn start(mut machine: Machine) -> Result<Self, Error> {
        machine.card_file = None;
        let remote = Remote::start(&machine)?;
        let (transcript, held) = (Transcript::default(), [Pad::RELEASED; 8]);
        let mut session = Self {
            machine,
            remote,
            frame: 0,
            held,
            analog_button: None,
            sampler: None,
            is_listening: false,
            recorder: Recorder::default(),
            heard: Audio::default(),
            transcript,
            awaited: 0,
        };
        if session.machine.junk {
            let mut state = session.snapshot()?;
            state.fill_with_junk();
            session.restore(&state)?;
        }
        if session.machine.uses_boot_rom() {
            session.load()?;
        }
        Ok(session)
    }

    /// Runs the boot ROM and the loader, whose time depends on the program's size.
    fn load(&mut self) -> Result<(), Error> {
        for _ in 0..LOADING_FRAMES {
            let output = self.emulate()?;
            if let Some(mark) = output.iter().position(|&byte| byte == rom::STARTED) {
                self.transcript.record(&output[mark + 1..]);
                return Ok(());
            }
        }
        Err(Error::Emulator(
            "the program was never started; is its load address within 80010000 to 801fffff?"
                .into(),
        ))
    }

    /// Frames since the program started.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// The whole lines of text output so far, among them any warnings of Mednafen's about the program.
    /// Past 8 MiB, the session fails with [`Error::Flooded`].
    pub fn text(&self) -> &str {
        self.transcript.text()
    }

    /// The text output after the last line break.
    pub fn unfinished_line(&self) -> String {
        self.transcript.unfinished_line()
    }

    /// Runs `count` frames.
    pub fn run_frames(&mut self, count: u32) -> Result<(), Error> {
        self.check()?;
        (0..count).try_for_each(|_| self.step().and_then(|()| self.check()))
    }

    /// Runs to the end of the frame that prints a line with `marker` in it, and returns that line. Each call
    /// looks only beyond the line that the last one found. Fails with [`Error::Hung`] at the frame limit.
    pub fn run_until(&mut self, marker: &str) -> Result<String, Error> {
        self.check()?;
        let (start, mut searched) = (self.frame, self.awaited);
        loop {
            for line in self.transcript.text()[searched..].split_inclusive('\n') {
                searched += line.len();
                if line.contains(marker) {
                    self.awaited = searched;
                    return Ok(line.trim_end().to_owned());
                }
            }
            let frames = self.frame - start;
            if frames >= self.machine.frame_limit {
                self.check_for_break()?;
                let text = last_lines(&(self.text().to_owned() + &self.unfinished_line()), 20);
                return Err(Error::Hung {
                    marker: marker.to_owned(),
                    frames,
                    pc: self.snapshot()?.pc(),
                    text,
                });
            }
            self.run_frames(1)?;
        }
    }

    /// Runs until the program prints [`DONE`].
    pub fn finish(&mut self) -> Result<(), Error> {
        self.run_until(DONE).map(drop)
    }

    /// Fails if the CPU's last exception was a `break` that nothing reported. Mednafen gives no warning of one, so
    /// it goes unseen in a program that replaces the exception handler and has no crash screen. This costs a snapshot.
    pub fn check_for_break(&mut self) -> Result<(), Error> {
        if let Some(fault) = Fault::last_break(&self.snapshot()?) {
            self.transcript.note(fault);
        }
        self.check()
    }

    /// The console's memory and picture now.
    pub fn snapshot(&mut self) -> Result<Snapshot, Error> {
        Snapshot::parse(self.remote.order(Link::save_state)?)
    }

    /// Puts the console back as it was in a snapshot of this session, with any changes made to that.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        self.remote.order(|link| link.load_state(snapshot.bytes()))
    }

    /// From now on, notes where the CPU is about 60 times a frame. That takes root counter 0 and Clutch's boot
    /// ROM, and slows the program by a few percent.
    pub fn start_sampling(&mut self) -> Result<(), Error> {
        if !self.machine.uses_boot_rom() {
            return Err(Error::Invalid(
                "profiling needs Clutch's boot ROM; run an executable with no BIOS".into(),
            ));
        }
        self.sampler = Some(Sampler::default());
        self.collect_samples()
    }

    /// The addresses noted since [`start_sampling`](Self::start_sampling).
    pub fn samples(&mut self) -> Result<&[u32], Error> {
        self.collect_samples()?;
        Ok(self.sampler.as_ref().map_or(&[], Sampler::samples))
    }

    fn collect_samples(&mut self) -> Result<(), Error> {
        let mut state = self.snapshot()?;
        self.sampler.iter_mut().try_for_each(|sampler| sampler.collect(&mut state))?;
        self.restore(&state)
    }

    /// Runs one frame, and returns what was printed in it.
    fn emulate(&mut self) -> Result<Vec<u8>, Error> {
        let input = self.input();
        self.remote.order(|link| link.run_frame(&input))?;
        self.remote.new_output()
    }

    fn step(&mut self) -> Result<(), Error> {
        self.frame += 1;
        let output = self.emulate()?;
        self.transcript.record(&output);
        if self.sampler.as_mut().is_some_and(Sampler::is_due_after_frame) {
            self.collect_samples()?;
        }
        Ok(())
    }

    fn check(&mut self) -> Result<(), Error> {
        let frame = self.frame;
        if self.transcript.has_crash() {
            while self.frame < frame + CRASH_FRAMES && self.transcript.awaits_report() {
                self.step()?;
            }
            let state = self.snapshot()?;
            let hint = self.machine.exe.as_ref().and_then(|exe| stack_overflow(exe, &state));
            self.transcript.close_crash(hint);
            return Err(Error::Crashed { frame, report: last_lines(self.text(), 20) });
        }
        match self.transcript.is_full() {
            true => Err(Error::Flooded { frame }),
            false => Ok(()),
        }
    }
}

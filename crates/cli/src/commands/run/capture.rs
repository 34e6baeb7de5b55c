//! `clutch run` with no display.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, Context};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clutch_assets::extension;
use clutch_emulator::{Animation, Card, Error, Port, Script, Session, Video, CRASH};

use super::profile;
use crate::commands::locate;
use crate::game::Game;

const DEFAULT_FRAMES: u32 = 120;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Running with no display, in Mednafen")]
pub struct Capture {
    /// First run until a line of text output holds this, such as "clutch: done"
    #[arg(long, value_name = "TEXT")]
    until: Option<String>,
    /// Fail if that text takes more frames than this
    #[arg(long, value_name = "N", default_value_t = 36_000, requires = "until")]
    limit: u32,
    /// Run this many frames [default: 120, or 0 after --until]
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Pad input by frame, such as "30:start 60-120:right+cross"
    #[arg(long, value_name = "SCRIPT")]
    pad: Option<Script>,
    /// Start with junk in RAM and VRAM
    #[arg(long)]
    junk: bool,
    /// Save the last frame
    #[arg(long, value_name = "FILE.png", value_parser = ending_in("png"))]
    screenshot: Option<PathBuf>,
    /// Save the frames as an animation
    #[arg(long, value_name = "FILE.gif", value_parser = ending_in("gif"))]
    gif: Option<PathBuf>,
    /// Save the sound of the frames, or with --until alone, up to that text
    #[arg(long, value_name = "FILE.wav", value_parser = ending_in("wav"))]
    wav: Option<PathBuf>,
    /// Run this many frames first, outside the animation, the sound and the profile
    #[arg(long, value_name = "N")]
    skip: Option<u32>,
    /// Save all of VRAM as a picture
    #[arg(long, value_name = "FILE.png", value_parser = ending_in("png"))]
    vram: Option<PathBuf>,
    /// Save the text output, as well as printing it
    #[arg(long, value_name = "FILE")]
    text: Option<PathBuf>,
    /// Show where the CPU's time goes in the frames, or with --until alone, up to that text
    #[arg(long)]
    profile: bool,
}

/// Accepts a path with this extension, so that a slip cannot put a picture over the game.
fn ending_in(wanted: &'static str) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| match extension(&path) == wanted {
        true => Ok(path),
        false => Err(format!("end the name in .{wanted}")),
    })
}

impl Capture {
    pub fn is_wanted(&self) -> bool {
        let saves = [&self.screenshot, &self.gif, &self.wav, &self.vram, &self.text]
            .iter()
            .any(|file| file.is_some());
        let steers =
            self.until.is_some() || self.frames.or(self.skip).is_some() || self.pad.is_some();
        saves || steers || self.junk || self.profile
    }

    /// Saves what was asked for even if the game crashes or hangs, since that is when it is most wanted.
    pub fn run(
        mut self,
        game: &Game,
        video: Video,
        card_file: Option<&Path>,
    ) -> anyhow::Result<()> {
        let card = card_file.map_or(Ok(Card::blank()), Card::kept_in)?;
        self.text.iter().try_for_each(|text| clutch_files::spare(card_file, text))?;
        if !self.is_wanted() {
            let path = self.screenshot.insert(game.path.with_extension("png"));
            writeln!(
                io::stderr(),
                "There is no display, so a screenshot goes to {}",
                path.display()
            )?;
        }
        let machine = game
            .machine
            .clone()
            .card(Port::One, card.clone())
            .script(self.pad.take().unwrap_or_default())
            .frame_limit(self.limit);
        let mut session = if self.junk { machine.junk() } else { machine }.start()?;
        let mut animation = Animation::new(video);
        let outcome = self.drive(&mut session, &mut animation);
        if !matches!(
            outcome,
            Ok(()) | Err(Error::Crashed { .. } | Error::Hung { .. } | Error::Flooded { .. })
        ) {
            return Ok(outcome?);
        }

        if let Some(path) = card_file {
            let now = session.card(Port::One)?;
            if now != card || !path.exists() {
                now.save(path)?;
            }
        }
        let snapshot = session.snapshot()?;
        self.screenshot.iter().try_for_each(|path| snapshot.picture().save(path))?;
        self.vram.iter().try_for_each(|path| snapshot.vram_picture().save(path))?;
        if let Some(path) = &self.gif {
            animation.push(&snapshot.picture());
            animation.save(path)?;
        }
        if let Some(path) = &self.wav {
            session.take_recording()?.save(path)?;
        }
        let text = session.text().to_owned() + &session.unfinished_line();
        if let Some(path) = &self.text {
            clutch_files::write(path, text.as_bytes())?;
        }
        let printed = io::stdout().write_all(text.as_bytes());
        outcome.map_err(|error| explain(&error, game))?;
        printed?;
        if self.profile {
            let program = game
                .program
                .as_ref()
                .context("a profile needs symbols; run the ELF or the project")?;
            profile::print(program, session.samples()?)?;
        }
        Ok(())
    }

    fn drive(&self, session: &mut Session, animation: &mut Animation) -> Result<(), Error> {
        let stops_at_text = self.until.is_some() && self.gif.is_none();
        let mut frames = self.frames.unwrap_or(if stops_at_text { 0 } else { DEFAULT_FRAMES });
        if self.profile && frames == 0 {
            session.start_sampling()?;
        }
        // It is started again after the frames that are passed over, but is there if those crash.
        if self.wav.is_some() {
            session.start_recording()?;
        }
        self.until.iter().try_for_each(|marker| session.run_until(marker).map(drop))?;
        session.run_frames(self.skip.unwrap_or(0))?;
        if self.wav.is_some() && frames > 0 {
            session.start_recording()?;
        }
        if self.profile && frames > 0 {
            session.start_sampling()?;
        }
        while self.gif.is_some() && frames > animation.stride() {
            session.run_frames(animation.stride())?;
            animation.push(&session.snapshot()?.picture());
            frames -= animation.stride();
        }
        session.run_frames(frames)?;
        session.check_for_break()
    }
}

/// A crash or a hang with its source lines, and without the earlier output, which has been printed.
pub fn explain(error: &Error, game: &Game) -> anyhow::Error {
    let summary = match error {
        Error::Crashed { frame, report } => {
            let cause = report
                .split_once(CRASH)
                .map_or(&report[..], |(_, rest)| rest.trim_start_matches(": "));
            format!("the program crashed in frame {frame}: {cause}")
        }
        Error::Hung { marker, frames, pc, .. } => {
            format!(
                "the program did not print `{marker}` within {frames} frames, and is at {pc:08x}"
            )
        }
        other => other.to_string(),
    };
    anyhow!("{summary}{}", locate::explain(&summary, game.program.as_ref()))
}

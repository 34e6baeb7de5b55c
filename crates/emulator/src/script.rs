//! Pad input written as text.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::{Button, Device, Error, Pad, Socket};

/// How long a tap lasts, so that a game at 15 frames a second still sees it.
pub(crate) const TAP_FRAMES: u32 = 4;

const BUTTONS: [Button; 16] = {
    use Button::*;
    [Select, L3, R3, Start, Up, Right, Down, Left, L2, R2, L1, R1, Triangle, Circle, Cross, Square]
};
const AXES: [&str; 4] = ["lx", "ly", "rx", "ry"];

/// What to hold in which frames, counted from the program's start.
///
/// Steps are separated by spaces, commas or lines, and `#` starts a comment. A step is `FIRST-LAST:INPUTS`,
/// or `FRAME:INPUTS` for a tap of four frames. Inputs are joined by `+`. Each is a [`Button`]'s name, or one of
/// `lx`, `ly`, `rx` and `ry` with a value from 0 to 255; `2.` before it means the second port,
/// and `1b.` to `2d.` a socket of a multitap.
///
/// ```
/// let script: clutch_emulator::Script = "30:start 60-120:right+cross 60-90:2.lx=255".parse()?;
/// # Ok::<(), clutch_emulator::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script(Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Step {
    frames: RangeInclusive<u32>,
    socket: Socket,
    input: Input,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Input {
    Button(Button),
    /// An index into [`AXES`], and a position.
    Axis(usize, u8),
}

impl Script {
    /// `pad`, with what the script holds on `socket` in `frame` added.
    pub fn apply(&self, frame: u32, socket: impl Into<Socket>, mut pad: Pad) -> Pad {
        let socket = socket.into();
        for step in
            self.0.iter().filter(|step| step.socket == socket && step.frames.contains(&frame))
        {
            match step.input {
                Input::Button(button) => pad = pad | button,
                Input::Axis(axis @ 0..2, value) => pad.left_stick[axis] = value,
                Input::Axis(axis, value) => pad.right_stick[axis - 2] = value,
            }
        }
        pad
    }

    /// The simplest device on which the script's steps for `socket` can be played.
    pub(crate) fn needs(&self, socket: Socket) -> Device {
        let on_stick =
            |input| matches!(input, Input::Axis(..) | Input::Button(Button::L3 | Button::R3));
        let steps = self.0.iter().filter(|step| step.socket == socket);
        match steps.map(|step| on_stick(step.input)).max() {
            None => Device::Absent,
            Some(false) => Device::Digital,
            Some(true) => Device::Analog,
        }
    }
}

impl FromStr for Script {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
        let code = lines.map(|line| line.split_once('#').map_or(line, |(code, _)| code));
        let words = code.flat_map(|line| line.split(|c: char| c == ',' || c.is_whitespace()));
        let mut steps = Vec::new();
        for word in words.filter(|word| !word.is_empty()) {
            let parsed = parse_step(&word.to_ascii_lowercase());
            steps.extend(
                parsed.map_err(|cause| Error::Invalid(format!("pad step `{word}`: {cause}")))?,
            );
        }
        Ok(Self(steps))
    }
}

fn parse_step(word: &str) -> Result<Vec<Step>, String> {
    let (frames, inputs) = word
        .split_once(':')
        .filter(|(frames, inputs)| !frames.is_empty() && !inputs.is_empty())
        .ok_or("write FRAME:BUTTON or FIRST-LAST:BUTTON, without spaces, as in 30:start")?;
    let number =
        |text: &str| text.parse::<u32>().map_err(|_| format!("`{text}` is not a frame number"));
    let frames = match frames.split_once('-') {
        Some((first, last)) => number(first)?..=number(last)?,
        None => number(frames)?..=number(frames)?.saturating_add(TAP_FRAMES - 1),
    };
    if frames.is_empty() {
        return Err("it ends before it starts".into());
    }
    let step = |input: &str| {
        let (socket, name) = match input.as_bytes() {
            [port @ (b'1' | b'2'), b'.', ..] => ((port - b'1') * 4, &input[2..]),
            [port @ (b'1' | b'2'), slot @ b'a'..=b'd', b'.', ..] => {
                ((port - b'1') * 4 + (slot - b'a'), &input[3..])
            }
            _ => (0, input),
        };
        let socket = Socket::ALL[usize::from(socket)];
        Ok(Step { frames: frames.clone(), socket, input: parse_input(name)? })
    };
    inputs.split('+').map(step).collect()
}

fn parse_input(input: &str) -> Result<Input, String> {
    if let Some((name, value)) = input.split_once('=') {
        let axis = AXES.iter().position(|&axis| axis == name);
        let axis = axis.ok_or_else(|| format!("`{name}` is not one of {}", AXES.join(", ")))?;
        return Ok(Input::Axis(
            axis,
            value.parse().map_err(|_| format!("`{value}` is not from 0 to 255"))?,
        ));
    }
    let names = BUTTONS.map(|button| format!("{button:?}").to_lowercase());
    let index = names.iter().position(|name| name == input);
    index
        .map(|index| Input::Button(BUTTONS[index]))
        .ok_or_else(|| format!("`{input}` is not one of {}", names.join(", ")))
}

//! A session's text output, and the crashes that show in it.

use crate::fault::Fault;
use crate::text_output::{CRASH, MOST_TEXT_BYTES};

#[derive(Default)]
pub(crate) struct Transcript {
    text: String,
    /// Output after the last line break, which may end in part of a character.
    unfinished: Vec<u8>,
    /// How much of `text` is known to hold no new crash.
    checked: usize,
    /// The first fault since the last crash was reported.
    fault: Option<Fault>,
    /// The program cannot be trusted to explain the fault, so its output is dropped.
    is_lost: bool,
    is_full: bool,
}

impl Transcript {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn unfinished_line(&self) -> String {
        String::from_utf8_lossy(&self.unfinished).into_owned()
    }

    pub fn is_full(&self) -> bool {
        self.is_full
    }

    pub fn record(&mut self, output: &[u8]) {
        for piece in output.split_inclusive(|&byte| byte == b'\n') {
            if self.is_lost || self.is_full {
                return;
            }
            self.unfinished.extend(piece);
            if piece.ends_with(b"\n") {
                self.end_line();
            }
            self.is_full = self.text.len() + self.unfinished.len() > MOST_TEXT_BYTES;
        }
    }

    fn end_line(&mut self) {
        let bytes = std::mem::take(&mut self.unfinished);
        let line = String::from_utf8_lossy(&bytes);
        match Fault::in_line(&line) {
            Some((before, fault)) => {
                self.unfinished = before.into();
                self.note(fault);
            }
            None => self.text += &line,
        }
    }

    pub fn note(&mut self, fault: Fault) {
        // Only an exception reaches a handler, and a second fault shows that the handler is broken.
        self.is_lost = self.fault.is_some() || matches!(fault, Fault::Unmapped { .. });
        self.fault.get_or_insert(fault);
    }

    /// Whether there has been a fault or a crash report since [`close_crash`](Self::close_crash).
    pub fn has_crash(&mut self) -> bool {
        let has_crash = self.fault.is_some() || self.has_report();
        if !has_crash {
            self.checked = self.text.len();
        }
        has_crash
    }

    /// Whether more frames could bring the program's own report.
    pub fn awaits_report(&self) -> bool {
        !self.is_lost && !self.is_full
    }

    /// Reports the fault unless the program has, adds `hint` to a fault's report, and starts afresh.
    pub fn close_crash(&mut self, hint: Option<String>) {
        if let Some(fault) = self.fault.take() {
            if self.is_lost || !self.has_report() {
                self.add_line(&format!("{CRASH}: {fault}"));
            }
            hint.iter().for_each(|hint| self.add_line(hint));
        }
        (self.checked, self.is_lost) = (self.text.len(), false);
    }

    fn has_report(&self) -> bool {
        self.text[self.checked..].contains(CRASH)
    }

    fn add_line(&mut self, line: &str) {
        if !self.unfinished.is_empty() {
            self.text += &(self.unfinished_line() + "\n");
            self.unfinished.clear();
        }
        self.text += line;
        self.text.push('\n');
    }
}

pub(crate) fn last_lines(text: &str, count: usize) -> String {
    let mut lines: Vec<_> =
        text.lines().rev().filter(|line| !line.trim().is_empty()).take(count).collect();
    lines.reverse();
    lines.join("\n")
}

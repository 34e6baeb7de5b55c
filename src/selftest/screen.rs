//! The verdict, laid out to be read from a photograph of a television.

use core::fmt;

use clutch::{font, Frame, Pad, Rgb, VideoMode};

use crate::Report;

const LEFT: i32 = 16;
const WIDTH: i32 = 288;
const BANNER_TOP: i32 = 26;
const BANNER_HEIGHT: i32 = 27;
const ROW: i32 = 9;
const ROWS_ON_A_PAGE: usize = 17;
const FRAMES_FOR_A_PAGE: usize = 300;

const INK: Rgb = Rgb::hex(0xE8E8F0);
const FAINT: Rgb = Rgb::hex(0x98A0B8);
const STRIPES: [Rgb; 2] = [Rgb::hex(0x182038), Rgb::hex(0x101828)];
/// The banner's colour, and that of a result's word.
const GOOD: [Rgb; 2] = [Rgb::hex(0x107838), Rgb::hex(0x60E888)];
const BAD: [Rgb; 2] = [Rgb::hex(0xB81828), Rgb::hex(0xFF7070)];

impl Report {
    /// Draws the verdict, a page of checks, and what is held on `pads` now. It fills a 320×240
    /// picture from row 26 down, within what a television shows. The page turns every 300 calls.
    pub fn draw(&self, frame: &mut Frame, pads: [Pad; 2]) {
        let pages = self.outcomes.len().div_ceil(ROWS_ON_A_PAGE);
        let page = self.frames.replace(self.frames.get() + 1) / FRAMES_FOR_A_PAGE % pages;
        self.draw_banner(frame, page, pages);
        // Failures come first, so that a photograph of the first page is a whole report.
        let that = |fails| self.outcomes.iter().filter(move |it| it.fault().is_some() == fails);
        let shown = that(true).chain(that(false)).skip(page * ROWS_ON_A_PAGE).take(ROWS_ON_A_PAGE);
        let top = BANNER_TOP + BANNER_HEIGHT + 1;
        for (index, outcome) in shown.enumerate() {
            let y = top + index as i32 * ROW;
            let (paper, ink) = match (outcome.result, outcome.fault()) {
                (Ok(()), _) => (STRIPES[index % 2], GOOD[1]),
                (_, None) => (STRIPES[index % 2], FAINT),
                (_, Some(_)) => (Rgb::hex(0x481018), BAD[1]),
            };
            frame.rect((LEFT, y), (WIDTH, ROW), paper);
            frame.text((LEFT + 6, y + 1), ink, outcome.word());
            frame.text((LEFT + 42, y + 1), INK, outcome.name);
            let at = (LEFT + 186, y + 1);
            match outcome.finding {
                Some(finding) => frame.text(at, INK, format_args!("{finding:>16}")),
                None => frame.text(at, FAINT, format_args!("{:9} cycles", outcome.cycles)),
            };
        }
        let y = top + ROWS_ON_A_PAGE as i32 * ROW;
        // There is room for two more lines, so a fault takes the second pad's.
        let fault = self.failures().next();
        if let Some(fault) = fault {
            frame.text((LEFT + 6, y + 3 + ROW), BAD[1], fault);
        }
        for (number, pad) in (1..).zip(pads).take(if fault.is_some() { 1 } else { 2 }) {
            let ink = if pad.is_connected() { INK } else { FAINT };
            let at = (LEFT + 6, y + 3 + (number - 1) * ROW);
            frame.text(at, ink, format_args!("Pad {number}: {}", Held(pad)));
        }
    }

    fn draw_banner(&self, frame: &mut Frame, page: usize, pages: usize) {
        let failed = self.failures().count();
        let passed = self.outcomes.iter().filter(|outcome| outcome.result.is_ok()).count();
        let paper = if failed == 0 { GOOD[0] } else { BAD[0] };
        frame.rect((LEFT, BANNER_TOP), (WIDTH, BANNER_HEIGHT), paper);
        large_text(frame, (LEFT + 8, BANNER_TOP + 3), self.verdict());
        let standard = match self.mode {
            VideoMode::Ntsc => "NTSC",
            VideoMode::Pal => "PAL",
        };
        let version = env!("CARGO_PKG_VERSION");
        let (x, y) = (LEFT + 156, BANNER_TOP + 5);
        frame.text((x, y), Rgb::WHITE, format_args!("{passed} passed, {failed} failed"));
        frame.text((x, y + 10), Rgb::WHITE, format_args!("Clutch {version}, {standard}"));
        if pages > 1 {
            frame.text((LEFT + 108, y), Rgb::WHITE, "Page");
            frame.text((LEFT + 108, y + 10), Rgb::WHITE, format_args!("{}/{pages}", page + 1));
        }
    }
}

/// Letters three times their size, made of rectangles so that they show even if textures fail.
fn large_text(frame: &mut Frame, (left, top): (i32, i32), text: &str) {
    const SCALE: i32 = 3;
    for (place, letter) in (0..).zip(text.bytes()) {
        for (y, bits) in (0..).zip(font::GLYPHS[usize::from(letter - font::FIRST)]) {
            for x in (0..8).filter(|x| (bits >> x) & 1 != 0) {
                let at = (left + (place * 7 + x) * SCALE, top + y * SCALE);
                frame.rect(at, (SCALE, SCALE), Rgb::WHITE);
            }
        }
    }
}

/// A pad's kind, sticks and buttons, in words.
struct Held(Pad);

impl fmt::Display for Held {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const NAMES: &str = "Select L3 R3 Start Up Right Down Left L2 R2 L1 R1 /\\ O X []";
        match self.0.sticks() {
            Some([left, right]) => write!(f, "{},{} {},{}", left.x, left.y, right.x, right.y)?,
            None if self.0.is_connected() => f.write_str("digital")?,
            None => f.write_str("none; plug one in at any time")?,
        }
        let names = NAMES.split(' ').zip(0..);
        let mut held = names.filter(|(_, bit)| (self.0.buttons().0 >> bit) & 1 != 0);
        held.try_for_each(|(name, _)| write!(f, " {name}"))
    }
}

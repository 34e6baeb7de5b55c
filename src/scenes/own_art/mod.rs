//! The art that `ART=` names, in its six looks and its exact colours.

mod pages;

use clutch::art::Picture;
use clutch::{Art, Buttons, Console, Error, Frame, Order, Rect, Texture, Time};

use crate::shell::Shell;
use crate::ui;
use pages::Strip;

mod exhibits {
    include!(concat!(env!("OUT_DIR"), "/gallery.rs"));
}

/// How long a page stays, until the pad takes over.
const TURN: Time = Time::seconds(3);
/// A page has at most 12 strips, and a strip spans at most 3 by 2 pieces of its picture.
const MOST_STRIPS: usize = 12;
const MOST_PIECES: usize = 6;

/// Whether the showcase was built with `ART=`.
pub fn has_own_art() -> bool {
    !exhibits::GALLERY.is_empty()
}

pub fn run(console: &mut Console, shell: &mut Shell) -> Result<(), Error> {
    let strips = || pages::strips(exhibits::GALLERY);
    let count = strips().last().map_or(1, |strip| strip.page + 1);
    let (mut page, mut is_automatic) = (0, true);
    loop {
        // Only this page is in VRAM, so there may be more art than VRAM holds.
        let mut shown = [const { None }; MOST_STRIPS];
        let on_page = strips().skip_while(|strip| strip.page < page);
        for (place, strip) in shown.iter_mut().zip(on_page.take_while(|strip| strip.page == page)) {
            *place = Some(Shown::load(console, strip)?);
        }
        let last = shown.iter().flatten().last();
        let spare = last.map_or(0, |last| last.strip.rows_beneath());
        shown.iter_mut().flatten().for_each(|shown| shown.strip.y += spare / 2);
        clutch::println!("page: {} of {count}", page + 1);

        let (mut next, mut shown_for) = (page, Time::ZERO);
        while next == page {
            let Some(pad) = shell.next_frame(console) else { break };
            shown_for += console.delta();
            is_automatic &= !pad.pressed(Buttons::LEFT | Buttons::RIGHT);
            let due = usize::from(is_automatic && shown_for >= TURN);
            next = ui::step(page + due, count, &pad, Buttons::LEFT, Buttons::RIGHT);

            let mut frame = console.frame();
            ui::checks(&mut frame, (ui::WIDTH, ui::HEIGHT));
            shown.iter().flatten().for_each(|strip| strip.draw(&mut frame));
            ui::caption(&mut frame, format_args!("Page {} of {count}", page + 1), "< >: page");
            shell.draw(&mut frame);
        }
        for (texture, _) in shown.into_iter().flatten().flat_map(|shown| shown.pieces).flatten() {
            console.free(texture);
        }
        if next == page {
            return Ok(());
        }
        page = next;
    }
}

/// A strip in VRAM.
struct Shown {
    strip: Strip,
    /// Each texture, and where its corner is in the strip's window.
    pieces: [Option<(Texture, (i32, i32))>; MOST_PIECES],
}

impl Shown {
    fn load(console: &mut Console, strip: Strip) -> Result<Self, Error> {
        let (Picture { width, height, pieces }, window) = (strip.exhibit.picture, strip.window);
        let visible = pieces
            .iter()
            .zip(Picture::corners(width, height))
            .filter(|(art, (x, y))| window.overlaps(Rect::new(*x, *y, art.width, art.height)));
        let mut pieces = [const { None }; MOST_PIECES];
        for (place, (art, (x, y))) in pieces.iter_mut().zip(visible) {
            let rows = window.y.saturating_sub(y)..art.height.min(window.y + window.height - y);
            let stride = usize::from(art.depth.cells(art.width));
            let cells = &art.cells[stride * usize::from(rows.start)..][..stride * rows.len()];
            let palette = art.colors().row(strip.palette);
            let size = (art.width, rows.len() as u16);
            let texture = console.load(&Art::new(size, art.depth, cells, palette))?;
            console.permute(texture.clut())?;
            let left = i32::from(x) - i32::from(window.x);
            *place = Some((texture, (left, (y + rows.start - window.y).into())));
        }
        Ok(Self { strip, pieces })
    }

    fn draw(&self, frame: &mut Frame) {
        let Strip { window, y, .. } = self.strip;
        if self.strip.is_named {
            let top = y - 2 * ui::LINE;
            frame.viewport((ui::LEFT, top), (ui::RIGHT - ui::LEFT, ui::LINE), |frame| {
                ui::label(frame, (0, 0), ui::GOLD, &self.strip);
            });
        }
        let size = (window.width.into(), window.height.into());
        for (index, look) in self.strip.looks.clone().enumerate() {
            let x = self.strip.x(index);
            ui::centered(frame, (x + size.0 / 2, y - ui::LINE), ui::WHITE, Order::ALL[look].name());
            frame.viewport((x, y), size, |frame| {
                for (texture, at) in self.pieces.iter().flatten() {
                    frame.sprite(texture, *at, texture.clut().looks()[look]);
                }
            });
        }
    }
}

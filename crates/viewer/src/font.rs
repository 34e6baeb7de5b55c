//! A font: wrapped text in it, and then all its characters.

use clutch::art::FontArt;
use clutch::{Buttons, Console, Error, Font, Rgb};

use crate::{ui, Layout, Shell, Subject};

/// A font with three colours, and text to show it with.
pub struct Specimen<const PAGES: usize> {
    /// The name of its file.
    pub name: &'static str,
    /// What [`Subject::summary`] gives.
    pub summary: &'static str,
    /// The font.
    pub font: FontArt<'static, PAGES>,
    /// It has colour codes.
    pub text: &'static str,
}

const BACKGROUND: Rgb = Rgb::hex(0x202850);

impl<const PAGES: usize> Subject for Specimen<PAGES> {
    fn summary(&self) -> &str {
        self.summary
    }

    fn show(&self, console: &mut Console, shell: &mut dyn Shell) -> Result<(), Error> {
        let typeface = console.load(&self.font)?;
        let font = typeface.wrapped((ui::RIGHT - ui::LEFT) as u16).color_codes();
        let is_bare = shell.layout() == Layout::Bare;
        let (top, bottom) =
            if is_bare { (ui::TOP, ui::BOTTOM) } else { (ui::TOP + 16, ui::BOTTOM - 14) };
        let lines = ((bottom - top) / font.measure("").height).max(1) as usize;
        let (count, mut number) = (pages(&font, self.text, lines).count(), 0);
        let mut page = pages(&font, self.text, lines).next();
        while let Some(pad) = shell.next_frame(console) {
            let wanted = ui::step(number, count, &pad, Buttons::LEFT, Buttons::RIGHT);
            if wanted != number {
                (number, page) = (wanted, pages(&font, self.text, lines).nth(wanted));
            }
            let mut frame = console.frame();
            frame.rect((0, 0), (ui::WIDTH, ui::HEIGHT), BACKGROUND);
            frame.text_in(&font, (ui::LEFT, top), Rgb::NEUTRAL, page.unwrap_or_default());
            if !is_bare {
                let (name, buttons) = (self.name, if count > 1 { "Left, Right" } else { "" });
                ui::caption(&mut frame, format_args!("{}/{count} {name:.28}", number + 1), buttons);
            }
            shell.draw(&mut frame);
        }
        console.free(typeface);
        Ok(())
    }
}

fn pages<'a>(font: &'a Font, mut rest: &'a str, lines: usize) -> impl Iterator<Item = &'a str> {
    core::iter::from_fn(move || {
        let page;
        (page, rest) = font.split(Some(rest).filter(|it| !it.is_empty())?, lines);
        Some(page)
    })
}

//! Pictures in their six looks and their exact colours.

mod exhibit;
mod pages;
mod shown;

use clutch::{Buttons, Console, Error, Time};

use crate::{ui, Layout, Shell, Subject};
pub use exhibit::Exhibit;
use shown::Shown;

/// How long a page stays, until the pad takes over.
const TURN: Time = Time::seconds(3);
const MOST_STRIPS: usize = 12;

/// The art of a file or a folder.
pub struct Gallery {
    /// For [`Subject::summary`].
    pub summary: &'static str,
    /// At least one.
    pub exhibits: &'static [Exhibit],
}

impl Subject for Gallery {
    fn summary(&self) -> &str {
        self.summary
    }

    fn show(&self, console: &mut Console, shell: &mut dyn Shell) -> Result<(), Error> {
        let has_captions = shell.layout() != Layout::Bare;
        let count = pages::strips(self.exhibits).last().map_or(1, |strip| strip.page + 1);
        let (mut page, mut is_automatic) = (0, true);
        loop {
            // Only this page is in VRAM, so there may be more art than VRAM holds.
            let mut shown = self.lay_out(page, has_captions);
            clutch::println!("page: {} of {count}", page + 1);
            let (mut next, mut shown_for) = (page, Time::ZERO);
            while next == page {
                let Some(pad) = shell.next_frame(console) else { break };
                shown.iter_mut().flatten().try_for_each(|it| it.load(console, shown_for))?;
                shown_for += console.delta();
                is_automatic &= !pad.pressed(Buttons::LEFT | Buttons::RIGHT);
                let lap = shown.iter().flatten().map(Shown::duration).fold(TURN, Time::max);
                let due = usize::from(is_automatic && shown_for >= lap);
                next = ui::step(page + due, count, &pad, Buttons::LEFT, Buttons::RIGHT);

                let mut frame = console.frame();
                if has_captions {
                    ui::checks(&mut frame, (ui::WIDTH, ui::HEIGHT));
                    shown.iter().flatten().for_each(|strip| strip.label(&mut frame));
                    let buttons = if count > 1 { "< >: page" } else { "" };
                    ui::caption(&mut frame, format_args!("Page {} of {count}", page + 1), buttons);
                }
                shown.iter().flatten().for_each(|strip| strip.draw(&mut frame));
                shell.draw(&mut frame);
            }
            shown.iter_mut().flatten().for_each(|strip| strip.free(console));
            if next == page {
                return Ok(());
            }
            page = next;
        }
    }
}

impl Gallery {
    /// The strips of a page, in its middle. One that is alone there may be shown enlarged too.
    fn lay_out(&self, page: usize, may_enlarge: bool) -> [Option<Shown>; MOST_STRIPS] {
        let strips = || {
            let from_page = pages::strips(self.exhibits).skip_while(|strip| strip.page < page);
            from_page.take_while(|strip| strip.page == page)
        };
        let mut shown = [const { None }; MOST_STRIPS];
        let Some(last) = strips().last() else { return shown };
        let zoom = last.zoom().filter(|_| may_enlarge && strips().count() == 1);
        let spare = last.rows_beneath() - zoom.map_or(0, |zoom| zoom.height());
        for (place, mut strip) in shown.iter_mut().zip(strips()) {
            strip.y += spare / 2;
            *place = Some(Shown::new(strip, zoom));
        }
        shown
    }
}

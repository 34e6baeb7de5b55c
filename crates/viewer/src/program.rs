//! The whole of the program that `clutch view` builds.

use clutch::{Config, Console, Error, Font, Frame, PacketSpace, Pad, Port};

use crate::{ui, Layout, Shell, Subject};

/// Takes the console, and shows `subject` for ever.
pub fn run(subject: &dyn Subject, layout: Layout, packets: PacketSpace) -> Result<(), Error> {
    let mut console = Console::take_with(Config::default(), packets);
    console.set_background(ui::PLAIN);
    subject.show(&mut console, &mut Title { summary: subject.summary(), layout, is_ready: false })
}

struct Title<'a> {
    summary: &'a str,
    layout: Layout,
    is_ready: bool,
}

impl Shell for Title<'_> {
    fn layout(&self) -> Layout {
        self.layout
    }

    fn next_frame(&mut self, console: &mut Console) -> Option<Pad> {
        ui::announce_once(console, &mut self.is_ready);
        Some(console.pad(Port::One))
    }

    fn draw(&self, frame: &mut Frame) {
        if self.layout != Layout::Bare {
            ui::title(frame, "clutch view");
            let font = Font::BUILT_IN.right_aligned();
            frame.text_in(&font, (ui::RIGHT, ui::TOP + 1), ui::GREY, self.summary);
        }
    }
}

//! The list of scenes.

use clutch::{Buttons, Frame, Pad, Rgb};

use crate::ui;

const WIDTH: i32 = 264;
const ROW: i32 = 14;
const MARGIN: i32 = 8;
const ABOUT_X: i32 = 76;

pub struct Menu {
    choice: usize,
    rows: usize,
}

impl Menu {
    pub fn new(choice: usize, rows: usize) -> Self {
        Self { choice, rows }
    }

    /// The index of the scene under the cursor.
    pub fn choice(&self) -> usize {
        self.choice
    }

    pub fn steer(&mut self, pad: &Pad) {
        self.choice = ui::step(self.choice, self.rows, pad, Buttons::UP, Buttons::DOWN);
    }

    /// Each of `rows` is a scene's name and a line about it.
    pub fn draw<'a>(&self, frame: &mut Frame, rows: impl Iterator<Item = (&'a str, &'a str)>) {
        let size = (WIDTH, (self.rows as i32 + 1) * ROW + 2 * MARGIN);
        let (x, top) = ((ui::WIDTH - size.0) / 2, (ui::HEIGHT - size.1) / 2);
        frame.gradient((x, top), size, Rgb::hex(0x202050), ui::NIGHT);
        ui::outline(frame, (x, top), size, ui::GREY);
        let mut y = top + MARGIN;
        for (index, (name, about)) in rows.enumerate() {
            let is_chosen = index == self.choice;
            if is_chosen {
                frame.rect((x + 2, y - 3), (WIDTH - 4, ROW - 1), Rgb::hex(0x5040A8));
            }
            frame.text((x + MARGIN, y), if is_chosen { ui::GOLD } else { ui::WHITE }, name);
            frame.text((x + ABOUT_X, y), if is_chosen { ui::WHITE } else { ui::GREY }, about);
            y += ROW;
        }
        frame.text((x + MARGIN, y + 6), ui::GOLD, "X: go   O: back   Select: load meter");
    }
}

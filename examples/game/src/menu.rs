//! A list to choose from with the D-pad or the stick.

use clutch::{Buttons, Frame, Pad};

use crate::game::Game;
use crate::graphics::{Graphics, CHOSEN};
use crate::layout::CENTER;

/// From one item to the next, in pixels.
pub const SPACING: i32 = 16;

pub struct Menu<T: 'static> {
    items: &'static [(T, &'static str)],
    cursor: usize,
}

impl<T: Copy> Menu<T> {
    /// Each item is a value and its label.
    pub const fn new(items: &'static [(T, &'static str)]) -> Self {
        Self { items, cursor: 0 }
    }

    /// The item that the cursor is on.
    pub fn item(&self) -> T {
        self.items[self.cursor].0
    }

    /// Moves the cursor, and returns its item if Cross was pressed.
    pub fn update(&mut self, game: &Game) -> Option<T> {
        let pad = game.pad();
        let step = step(pad, Buttons::UP, Buttons::DOWN);
        if step != 0 {
            self.cursor = (self.cursor as i32 + step).rem_euclid(self.items.len() as i32) as usize;
            game.feedback.blip();
        }
        pad.pressed(Buttons::CROSS).then(|| self.item())
    }

    /// Each item, with its label, its top on the screen and whether the cursor is on it.
    pub fn rows(&self, top: i32) -> impl Iterator<Item = (T, &'static str, i32, bool)> + '_ {
        self.items.iter().enumerate().map(move |(index, &(item, label))| {
            (item, label, top + SPACING * index as i32, index == self.cursor)
        })
    }

    /// Draws the labels down the middle of the screen, with a pearl beside the chosen one.
    pub fn draw(&self, frame: &mut Frame, art: &Graphics, top: i32) {
        for (_, label, y, is_chosen) in self.rows(top) {
            art.draw_line(frame, y, if is_chosen { CHOSEN } else { 0 }, label);
            if is_chosen {
                let x = CENTER - art.body.width(label) / 2 - 20;
                frame.sprite(&art.pearl, (x, y), art.pearl.clut());
            }
        }
    }
}

/// -1 if `less` has just been pressed, 1 if `more` has, and otherwise 0.
pub fn step(pad: Pad, less: Buttons, more: Buttons) -> i32 {
    let pad = pad.with_stick_as_dpad();
    i32::from(pad.pressed(more)) - i32::from(pad.pressed(less))
}

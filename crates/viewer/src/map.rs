//! A map to scroll through.

use clutch::map::MapArt;
use clutch::{Buttons, Console, Error, Rgb};

use crate::{ui, Layout, Shell, Subject};

/// The pixels that the camera moves in a frame, and with Cross held.
const SPEEDS: [i32; 2] = [3, 9];

/// The levels of one map.
pub struct Tour {
    /// For [`Subject::summary`].
    pub summary: &'static str,
    /// The map.
    pub map: MapArt<'static>,
}

impl Subject for Tour {
    fn summary(&self) -> &str {
        self.summary
    }

    fn show(&self, console: &mut Console, shell: &mut dyn Shell) -> Result<(), Error> {
        let map = console.load(&self.map)?;
        let (count, has_captions) = (map.level_count(), shell.layout() != Layout::Bare);
        let (mut number, mut level, mut camera) = (0, map.level(0), (0, 0));
        console.set_background(Rgb::BLACK);
        while let Some(pad) = shell.next_frame(console) {
            let next = ui::step(number, count, &pad, Buttons::L1, Buttons::R1);
            if next != number {
                (number, level, camera) = (next, map.level(next), (0, 0));
            }
            let ((right, down), (width, height)) = (pad.direction(), level.size());
            let speed = SPEEDS[usize::from(pad.held(Buttons::CROSS))];
            camera.0 = (camera.0 + right * speed).min(width - ui::WIDTH).max(0);
            camera.1 = (camera.1 + down * speed).min(height - ui::HEIGHT).max(0);
            level.update(console.delta());

            let mut frame = console.frame();
            frame.map(&level, camera);
            if has_captions {
                let ((x, y), shown) = (camera, number + 1);
                let buttons = if count > 1 { "L1 R1: level" } else { "Pad: scroll" };
                ui::caption(
                    &mut frame,
                    format_args!("Level {shown} of {count} at {x}, {y}"),
                    buttons,
                );
            }
            shell.draw(&mut frame);
        }
        console.set_background(ui::PLAIN);
        console.free(map);
        Ok(())
    }
}

//! Pictures with many CLUTs, and art that is lit by its palette.

use clutch::art::{CellPicture, Mosaic, Picture};
use clutch::math::Angle;
use clutch::palette::{Light, Lighting, Normals};
use clutch::{Buttons, Console, Effect, Error, Palettes, Rgb};

use crate::{ui, Layout, Shell, Subject};

/// The pixels that the pad moves something in a frame.
const SPEED: i32 = 3;

/// A picture with many CLUTs, which the pad scrolls.
pub struct Cells {
    /// For [`Subject::summary`].
    pub summary: &'static str,
    /// The picture.
    pub picture: CellPicture<'static>,
}

impl Subject for Cells {
    fn summary(&self) -> &str {
        self.summary
    }

    fn show(&self, console: &mut Console, shell: &mut dyn Shell) -> Result<(), Error> {
        let mosaic = console.load(&self.picture)?;
        let is_bare = shell.layout() == Layout::Bare;
        let (mut x, mut y) = if is_bare { (0, 0) } else { centered(&mosaic) };
        let spare =
            (ui::WIDTH - i32::from(mosaic.width()), ui::HEIGHT - i32::from(mosaic.height()));
        let within = |at: i32, spare: i32| at.clamp(spare.min(0), spare.max(0));
        while let Some(pad) = shell.next_frame(console) {
            let (right, down) = pad.direction();
            (x, y) = (within(x - SPEED * right, spare.0), within(y - SPEED * down, spare.1));
            let mut frame = console.frame();
            frame.sprite(&mosaic, (x, y), mosaic.clut());
            shell.draw(&mut frame);
        }
        console.free(mosaic);
        Ok(())
    }
}

/// Art under a light that circles it, until the pad moves it.
pub struct Lit {
    /// For [`Subject::summary`].
    pub summary: &'static str,
    /// The art.
    pub picture: Picture<'static>,
    /// The way that its entries face.
    pub normals: &'static Normals,
}

impl Subject for Lit {
    fn summary(&self) -> &str {
        self.summary
    }

    fn show(&self, console: &mut Console, shell: &mut dyn Shell) -> Result<(), Error> {
        const ORBIT: i32 = 90;
        let mosaic = console.load(&self.picture)?;
        let mut palettes = Palettes::<1, 256, 1>::new();
        let palette = palettes.add(console, mosaic.clut().row(0))?;
        let (mut angle, mut lamp, mut is_automatic) = (Angle::ZERO, (0, 0), true);
        while let Some(pad) = shell.next_frame(console) {
            let (right, down) = pad.direction();
            is_automatic &= (right, down) == (0, 0);
            lamp = match is_automatic {
                true => ((angle.cos() * ORBIT).round(), (angle.sin() * ORBIT).round()),
                false => (
                    (lamp.0 + SPEED * right).clamp(-150, 150),
                    (lamp.1 + SPEED * down).clamp(-110, 110),
                ),
            };
            angle += Angle::turns(console.delta().as_seconds() / 4);
            let light = Light::new((lamp.0, lamp.1, ORBIT), Rgb::WHITE);
            let effect =
                Effect::light(self.normals, Lighting::ambient(Rgb::hex(0x404040)).with(light));
            palettes.set(palette, 0, if pad.held(Buttons::CROSS) { Effect::NONE } else { effect });

            let mut frame = console.frame();
            frame.sprite(&mosaic, centered(&mosaic), mosaic.clut());
            if shell.layout() != Layout::Bare {
                frame.rect(
                    (ui::WIDTH / 2 + lamp.0 - 2, ui::HEIGHT / 2 + lamp.1 - 2),
                    (4, 4),
                    ui::GOLD,
                );
                ui::caption(&mut frame, "", "Pad: light  X: unlit");
            }
            shell.draw(&mut frame);
            frame.present_after(|gpu| palettes.upload(gpu));
        }
        console.free(mosaic);
        Ok(())
    }
}

fn centered(mosaic: &Mosaic) -> (i32, i32) {
    ((ui::WIDTH - i32::from(mosaic.width())) / 2, (ui::HEIGHT - i32::from(mosaic.height())) / 2)
}

//! A crowd of different people from two models, in a square that is coloured from one grey sheet.

mod hud;

use clutch::math::{Angle, Fixed};
use clutch::{Buttons, Console, Error, Pad, Time};
use showcase_crowd::{Act, Coloring, Control, Shot, Spot, Stage, World};

use crate::shell::Shell;

const HEAD_COUNTS: [usize; 8] = [1, 8, 28, 56, 84, 112, 140, 168];
/// The index of the head count that the scene opens with.
const FIRST_COUNT: usize = 4;
/// Beyond this, the time that shadows take is better spent on people.
const MOST_SHADOWS: usize = 84;
/// How long the scene stays on the whole square before it moves in.
const OPENING: Time = Time::seconds(3);
/// The camera covers about two thirds of the way to where it should be in this time.
const GLIDE: Time = Time::millis(400);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Framing {
    Normal,
    CloseUp,
    Wide,
}

impl Framing {
    fn next(self) -> Self {
        match self {
            Self::Normal => Self::CloseUp,
            Self::CloseUp => Self::Wide,
            Self::Wide => Self::Normal,
        }
    }

    fn shot(self, player: Spot) -> Shot {
        match self {
            Self::Normal => Shot::normal(player),
            Self::CloseUp => Shot::close_up(player),
            Self::Wide => Shot::WIDE,
        }
    }
}

pub fn run(console: &mut Console, shell: &mut Shell) -> Result<(), Error> {
    console.set_frame_interval(2);
    let stage = Stage::load(console)?;
    let mut world = World::new(7);
    let (mut framing, mut shot, mut coloring) = (Framing::Normal, Shot::WIDE, Coloring::default());
    let (mut count, mut age, mut is_played) = (FIRST_COUNT, Time::ZERO, false);

    while let Some(pad) = shell.next_frame(console) {
        let (delta, shown) = (console.delta(), coloring);
        age += delta;
        is_played |= pad.held(Buttons::ANY);
        coloring.original ^= pad.pressed(Buttons::L2);
        coloring.debug ^= pad.pressed(Buttons::R2);
        count += usize::from(pad.pressed(Buttons::R1) && count + 1 < HEAD_COUNTS.len());
        count -= usize::from(pad.pressed(Buttons::L1) && count > 0);
        if pad.pressed(Buttons::TRIANGLE) {
            framing = framing.next();
        }

        world.set_count(HEAD_COUNTS[count]);
        world.step(delta, is_played.then(|| control(&pad)));
        let player = &world.people()[0];
        if is_played || age > OPENING {
            let share = Fixed::ratio(delta.ticks() as i32, GLIDE.ticks() as i32);
            shot = shot.toward(framing.shot(player.spot()), share);
        }

        let mut frame = console.frame();
        let mut scene = stage.draw(&mut frame, &world, shot);
        if world.people().len() <= MOST_SHADOWS {
            stage.draw_shadows(&mut scene, &world);
        }
        let overhead = scene.project(stage.overhead(player, &world));
        drop(scene);
        if let Some(at) = overhead {
            hud::tag(&mut frame, (at.x, at.y), player);
        }
        if coloring.debug {
            hud::sheet(&mut frame, &stage);
        }
        hud::caption(&mut frame, &world, coloring, age);
        shell.draw(&mut frame);
        frame.present_after(
            |gpu| if coloring == shown { Ok(()) } else { stage.color(gpu, coloring) },
        )?;
    }
    console.free(stage);
    Ok(())
}

fn control(pad: &Pad) -> Control {
    let (right, down) = pad.direction();
    let acts = [(Buttons::CROSS, Act::Jump), (Buttons::CIRCLE, Act::Kick)];
    Control {
        direction: ((right, down) != (0, 0)).then(|| Angle::atan2(-right, down)),
        run: pad.held(Buttons::SQUARE),
        act: acts.into_iter().find(|&(button, _)| pad.pressed(button)).map(|(_, act)| act),
    }
}

//! What is drawn over the crowd.

use clutch::math::Fixed;
use clutch::{Frame, Time};
use showcase_crowd::{Coloring, Person, Refusal, Stage, World, FULL_LIFE};

use crate::ui;

const HINTS: [&str; 5] = [
    "Pad: walk  Square: run",
    "Cross: jump  Circle: kick",
    "Triangle: view",
    "L1 R1: head count",
    "L2: original  R2: debug",
];
const HINT_TIME: Time = Time::millis(2400);

/// Names a person and shows their life, above the point (`x`, `y`).
pub fn tag(frame: &mut Frame, (x, y): (i32, i32), person: &Person) {
    let life = Fixed::ratio(person.life.into(), FULL_LIFE.into());
    ui::centered(frame, (x, y - 14), ui::WHITE, person.name);
    ui::outline(frame, (x - 10, y - 4), (20, 2), ui::NIGHT);
    ui::bar(
        frame,
        (x - 10, y - 4),
        (20, 2),
        life,
        if life > Fixed::HALF { ui::GREEN } else { ui::RED },
    );
}

/// Says what is shown, or why the player cannot move, and takes turns through the buttons.
pub fn caption(frame: &mut Frame, world: &World, coloring: Coloring, age: Time) {
    let hint = HINTS[(age.ticks() / HINT_TIME.ticks()) as usize % HINTS.len()];
    let people = world.people();
    match world.refusal() {
        Some(Refusal::Wall) => ui::caption(frame, "That is a wall", hint),
        Some(Refusal::Edge) => ui::caption(frame, "The floor ends here", hint),
        Some(Refusal::Person(other)) => {
            let name = people[usize::from(other)].name;
            ui::caption(frame, format_args!("{name} is in the way"), hint);
        }
        None if coloring.original => ui::caption(frame, "The original CLUT", hint),
        None if people.len() == 1 => ui::caption(frame, "1 person, 2 models", hint),
        None => ui::caption(frame, format_args!("{} people, 2 models", people.len()), hint),
    }
}

/// Shows the square's sheet at half size, and its 16 CLUTs as they lie in VRAM.
pub fn sheet(frame: &mut Frame, stage: &Stage) {
    const TOP: i32 = ui::TOP + 20;
    const ZOOM: Fixed = Fixed::int(5);
    let (sheet, left) = (stage.sheet(), ui::RIGHT - 80);
    ui::panel(frame, (ui::LEFT, TOP), (128, 120));
    frame.sprite(&sheet.scale(Fixed::HALF), (ui::LEFT, TOP), sheet.clut());
    ui::outline(frame, (ui::LEFT, TOP), (128, 120), ui::WHITE);
    ui::panel(frame, (left, TOP), (80, 80));
    ui::vram(frame, (left, TOP), sheet.clut().family_rect(), (ZOOM, ZOOM));
    ui::outline(frame, (left, TOP), (80, 80), ui::WHITE);
}

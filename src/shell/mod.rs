//! What surrounds every scene: the title, the menu, the load meter, the fades and the tour.

mod menu;
mod meter;
mod sounds;

use clutch::math::Fixed;
use clutch::sound::Song;
use clutch::{Buttons, Console, Error, Font, Frame, Pad, Port, Time};
use clutch_viewer::Layout;

use crate::ui;
use menu::Menu;
use meter::Meter;
use sounds::Sounds;

/// How long the tour stays in a scene.
const VISIT: Time = Time::seconds(12);
/// How long the tour waits after the last button.
const PATIENCE: Time = Time::seconds(45);
const FADE: Time = Time::millis(250);

pub struct Scene {
    /// Up to 10 letters.
    pub name: &'static str,
    /// Up to 30 letters, for the menu.
    pub about: &'static str,
    pub run: fn(&mut Console, &mut Shell) -> Result<(), Error>,
}

pub struct Shell {
    scenes: &'static [Scene],
    /// Whether it moves on from scene to scene while no button is pressed.
    tours: bool,
    /// The index of the scene that is running, and of the one to fade to.
    current: usize,
    next: Option<usize>,
    /// How far the picture has faded to black, up to [`FADE`].
    faded: Time,
    until_tour: Time,
    is_ready: bool,
    menu: Option<Menu>,
    meter: Meter,
    sounds: Sounds,
}

impl Shell {
    pub fn new(
        console: &mut Console,
        scenes: &'static [Scene],
        tours: bool,
    ) -> Result<Self, Error> {
        Ok(Self {
            scenes,
            tours,
            current: 0,
            next: None,
            faded: Time::ZERO,
            until_tour: VISIT,
            is_ready: false,
            menu: None,
            meter: Meter::default(),
            sounds: Sounds::start(console)?,
        })
    }

    /// The music.
    pub fn theme(&self) -> &Song {
        &self.sounds.theme
    }

    /// The scene to run now. It undoes what settings the last one changed.
    pub fn enter(&mut self, console: &mut Console) -> &'static Scene {
        self.current = self.next.take().unwrap_or(self.current);
        self.until_tour = self.until_tour.max(VISIT);
        self.meter.restart();
        console.set_background(ui::NIGHT);
        console.set_frame_interval(1);
        let scene = &self.scenes[self.current];
        clutch::println!("scene: {}", scene.name);
        scene
    }

    /// The scene's pad for another frame, or `None` once it should free its VRAM and return.
    pub fn next_frame(&mut self, console: &mut Console) -> Option<Pad> {
        ui::announce_once(console, &mut self.is_ready);
        let (pad, delta) = (console.pad(Port::One), console.delta());
        self.meter.update(console, &pad);
        if self.next.is_some() {
            let is_black = self.faded == FADE;
            self.faded = (self.faded + delta).min(FADE);
            return (!is_black).then(Pad::default);
        }
        self.faded -= delta;
        self.tour(&pad, delta);
        Some(if self.run_menu(&pad) { Pad::default() } else { pad })
    }

    /// Draws over the scene. Call it last in each frame.
    pub fn draw(&self, frame: &mut Frame) {
        frame.layer(clutch::draw::LAYERS - 1);
        frame.fade(Fixed::ratio(self.faded.ticks() as i32, FADE.ticks() as i32));
        let name = self.scenes[self.current].name;
        ui::title(frame, name);
        let after_name = ui::LEFT + Font::BUILT_IN.width(name) + 10;
        frame.text((after_name, ui::TOP + 1), ui::GOLD, "Start: menu");
        self.meter.draw(frame);
        if let Some(menu) = &self.menu {
            menu.draw(frame, self.scenes.iter().map(|scene| (scene.name, scene.about)));
        }
    }

    fn tour(&mut self, pad: &Pad, delta: Time) {
        self.until_tour = if pad.held(Buttons::ANY) { PATIENCE } else { self.until_tour - delta };
        if self.until_tour == Time::ZERO && self.tours {
            self.menu = None;
            self.next = Some((self.current + 1) % self.scenes.len());
        }
    }

    /// Says whether the menu has taken this frame's buttons.
    fn run_menu(&mut self, pad: &Pad) -> bool {
        let Some(menu) = &mut self.menu else {
            self.menu =
                pad.pressed(Buttons::START).then(|| Menu::new(self.current, self.scenes.len()));
            return self.menu.is_some();
        };
        menu.steer(pad);
        if pad.pressed(Buttons::UP | Buttons::DOWN) {
            self.sounds.moved(menu.choice());
        }
        if pad.pressed(Buttons::CROSS | Buttons::START) {
            self.sounds.chose();
            self.next = Some(menu.choice()).filter(|&choice| choice != self.current);
            self.menu = None;
        } else if pad.pressed(Buttons::TRIANGLE | Buttons::CIRCLE) {
            self.menu = None;
        }
        true
    }
}

impl clutch_viewer::Shell for Shell {
    fn layout(&self) -> Layout {
        Layout::Overview
    }

    fn next_frame(&mut self, console: &mut Console) -> Option<Pad> {
        self.next_frame(console)
    }

    fn draw(&self, frame: &mut Frame) {
        self.draw(frame);
    }
}

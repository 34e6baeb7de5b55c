//! A model, scaled to fit and playing each action in turn: alone, or in six tints.

mod framing;
mod state;
mod tints;

use clutch::model::{Action, Meshes, Model, ModelArt, ObjectList, Pose};
use clutch::{Art, Console, Error, Rgb, Texture};

use crate::{ui, Layout, Shell, Subject};
pub use framing::{Framing, DISTANCE, PITCH, YAW};
use state::{State, STAY};

/// The part of the screen between the title and the caption.
const TOP: i32 = ui::TOP + 12;
const HEIGHT: i32 = ui::BOTTOM - 12 - TOP;

/// A model, and what a viewer must know of it. `JOINTS` is the size of its pose.
pub struct Showpiece<const TEXTURES: usize, const JOINTS: usize> {
    /// The file's name, in printable ASCII.
    pub name: &'static str,
    /// For [`Subject::summary`].
    pub summary: &'static str,
    /// Its meshes, in the order of their model ids.
    pub meshes: Meshes<'static>,
    /// The textures that they read.
    pub textures: [Art<'static>; TEXTURES],
    /// If there are none, every mesh is drawn as it is.
    pub actions: &'static [Action<'static>],
    /// The tint that shows it as it was made.
    pub tint: Rgb,
    /// The most faces in one copy.
    pub faces: usize,
    /// How it fits the picture from every side.
    pub turning: Framing,
    /// How it fits the picture at [`YAW`].
    pub still: Framing,
}

impl<const TEXTURES: usize, const JOINTS: usize> Subject for Showpiece<TEXTURES, JOINTS> {
    fn summary(&self) -> &str {
        self.summary
    }

    fn show(&self, console: &mut Console, shell: &mut dyn Shell) -> Result<(), Error> {
        let Self { meshes, textures, .. } = *self;
        let objects = ObjectList::InOrder;
        let model = console.load(&ModelArt { meshes, objects, textures })?;
        for clut in model.textures().iter().flat_map(|texture| texture.cluts().palettes()) {
            tints::OF_TEXTURES.write(console, clut)?;
        }
        self.play(&model, console, shell)?;
        console.free(model);
        Ok(())
    }
}

impl<const TEXTURES: usize, const JOINTS: usize> Showpiece<TEXTURES, JOINTS> {
    fn play(
        &self,
        model: &Model<[Texture; TEXTURES]>,
        console: &mut Console,
        shell: &mut dyn Shell,
    ) -> Result<(), Error> {
        let layout = shell.layout();
        let mut pose = Pose::<JOINTS>::new();
        let looks = tints::face_colors(model.colors());
        let is_bare = layout == Layout::Bare;
        let (framing, corner, room) = match is_bare {
            true => (&self.still, (0, 0), (ui::WIDTH, ui::HEIGHT)),
            false => (&self.turning, (ui::LEFT, TOP), (ui::RIGHT - ui::LEFT, HEIGHT)),
        };
        let (is_alone, is_turning) = (layout != Layout::Overview, !is_bare);
        let mut state = State { is_alone, is_turning, yaw: YAW, ..State::default() };
        while let Some(pad) = shell.next_frame(console) {
            state.advance(&pad, console.delta(), self.actions);
            let playing = self.actions.get(state.action);
            if let Some(playing) = playing {
                pose.play(playing, state.action_time)?;
            }
            let (columns, rows) = if state.is_alone { (1, 1) } else { self.grid() };
            let copies = (columns * rows) as usize;
            console.set_frame_interval(if self.faces * copies > 1800 { 2 } else { 1 });
            let size = (room.0 / columns, room.1 / rows);
            let (view, place) = (framing.view(size), framing.place(state.tilt, state.yaw));
            let takes_turns = !state.is_alone && copies < tints::LOOKS;
            let passed = if takes_turns { state.time.ticks() / STAY.ticks() } else { 0 };

            let mut frame = console.frame();
            if !is_bare {
                let (above, below) = (Rgb::hex(0x283868), Rgb::hex(0x8898B8));
                frame.gradient((0, 0), (ui::WIDTH, ui::HEIGHT), above, below);
            }
            for copy in 0..columns * rows {
                let look = (passed as usize + copy as usize) % tints::LOOKS;
                let (model, style) =
                    (&model.with_colors(&looks[look]), tints::style(self.tint, look));
                let at = (corner.0 + copy % columns * size.0, corner.1 + copy / columns * size.1);
                frame.viewport(at, size, |frame| match playing {
                    Some(_) => frame.scene(&view).draw_posed(model, &pose, &place, &style),
                    None => frame.scene(&view).draw_all(model, &place, &style),
                });
            }
            if !is_bare {
                let doing = playing.map_or("", |action| action.name);
                let buttons = match (state.is_alone, self.actions.len()) {
                    (true, 2..) => "R1: next X: tints",
                    (true, _) => "Pad: turn X: tints",
                    (false, _) => "Pad: turn X: zoom",
                };
                let room = 28_usize.saturating_sub(doing.len().min(16));
                ui::caption(&mut frame, format_args!("{:.room$} {doing:.16}", self.name), buttons);
            }
            shell.draw(&mut frame);
        }
        Ok(())
    }

    /// The columns and rows of copies: as many as have room in a frame's packets.
    fn grid(&self) -> (i32, i32) {
        match self.faces {
            ..=1200 => (3, 2),
            1201..=4400 => (2, 1),
            _ => (1, 1),
        }
    }
}

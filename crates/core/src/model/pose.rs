//! An animation at one frame.

use super::tod::tree::Tree;
use super::tod::{Change, Coordinate, Frame, Frames};
use super::{Action, Attributes, Matrix, ModelError, Part, Tod, Transform, Vec3};
use crate::math::{Angle, Fixed};

/// A whole turn in a TOD's unit of angle.
const TURN: i32 = 360 * 4096;

/// Where each object of a TOD is at one frame. Any number of instances can be drawn from one pose.
///
/// `N` is the most objects that it holds, joints included, up to 255. Each takes about 120 bytes.
#[derive(Clone, Debug)]
pub struct Pose<'a, const N: usize = 32> {
    tree: Tree<N>,
    nodes: [Node; N],
    progress: Option<Progress<'a>>,
}

/// How far a file has been played, so that a later frame costs only the frames between.
#[derive(Clone, Debug)]
struct Progress<'a> {
    tod: Tod<'a>,
    setup: Option<Tod<'a>>,
    frame: u32,
    rest: Frames<'a>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    part: Part,
    local: Transform,
    rotation: [i32; 3],
    scale: [i32; 3],
    /// Whether `local.matrix` lags behind `rotation` and `scale`.
    stale: bool,
    /// Whether `part.transform` lags behind `local`.
    moved: bool,
}

impl<'a, const N: usize> Pose<'a, N> {
    /// A pose with no objects.
    pub const fn new() -> Self {
        Self { tree: Tree::new(), nodes: [Node::new(0); N], progress: None }
    }

    /// Becomes `frame` of `action`, or its last frame if it has too few. An error empties the pose.
    ///
    /// Frames store differences, so going back, or to another file, replays from the start.
    pub fn seek(&mut self, action: &Action<'a>, frame: u32) -> Result<(), ModelError> {
        let played = self.play(action, action.first + frame.min(action.length() - 1));
        if played.is_err() {
            self.tree.clear();
        }
        played
    }

    /// Every object, joints and hidden ones too, with parents before their children.
    pub fn parts(&self) -> impl Iterator<Item = &Part> + Clone {
        self.tree.walk().map(|(slot, _)| &self.nodes[slot].part)
    }

    /// The object with this id, such as a hand to put something in.
    pub fn part(&self, id: u16) -> Option<&Part> {
        self.tree.slot(id).map(|slot| &self.nodes[slot].part)
    }

    fn play(&mut self, action: &Action<'a>, frame: u32) -> Result<(), ModelError> {
        let Action { tod, setup, .. } = *action;
        let mut rest =
            match self.progress.take().filter(|progress| progress.leads_to(action, frame)) {
                Some(progress) => progress.rest,
                None => {
                    self.tree.clear();
                    setup.iter().flat_map(Tod::frames).try_for_each(|frame| self.apply(frame))?;
                    tod.frames()
                }
            };
        while let Some(next) = rest.clone().next().filter(|next| next.number() <= frame) {
            self.apply(next)?;
            rest.next();
        }
        self.resolve()?;
        self.progress = Some(Progress { tod, setup, frame, rest });
        Ok(())
    }

    fn apply(&mut self, frame: Frame) -> Result<(), ModelError> {
        for packet in frame.packets() {
            match self.tree.apply(packet, None)? {
                Some((slot, is_new)) => {
                    if is_new {
                        self.nodes[slot] = Node::new(packet.object);
                    }
                    self.nodes[slot].change(packet.change);
                }
                // Its children, whichever they are, now hang from the world.
                None if packet.change == Change::Remove => {
                    self.nodes.iter_mut().for_each(|node| node.moved = true);
                }
                None => {}
            }
        }
        Ok(())
    }

    fn resolve(&mut self) -> Result<(), ModelError> {
        self.tree.settle(None)?;
        for (slot, parent) in self.tree.walk() {
            let parent = parent.map(|parent| &self.nodes[parent]);
            if self.nodes[slot].moved || parent.is_some_and(|parent| parent.moved) {
                let parent = parent.map(|parent| parent.part.transform);
                self.nodes[slot].follow(parent.as_ref());
            }
        }
        self.tree.walk().for_each(|(slot, _)| self.nodes[slot].moved = false);
        Ok(())
    }
}

impl<const N: usize> Default for Pose<'_, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl Progress<'_> {
    fn leads_to(&self, action: &Action, frame: u32) -> bool {
        let same_setup = match (&self.setup, &action.setup) {
            (Some(ours), Some(theirs)) => ours.is(theirs),
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        };
        same_setup && self.tod.is(&action.tod) && self.frame <= frame
    }
}

impl Node {
    const fn new(id: u16) -> Self {
        let local = Transform::IDENTITY;
        let part = Part { id, model_id: 0, attributes: Attributes(0), transform: local };
        Self { part, local, rotation: [0; 3], scale: [4096; 3], stale: false, moved: true }
    }

    #[inline(always)]
    fn change(&mut self, change: Change) {
        match change {
            Change::Attributes { keep, set } => {
                self.part.attributes.0 = self.part.attributes.0 & keep | set;
            }
            Change::Model(model_id) => self.part.model_id = model_id,
            Change::Coordinate(coordinate) => self.shift(coordinate),
            Change::Matrix { rows, translation } => {
                self.local = Transform::new(Matrix::from_rows(rows), translation.into());
                (self.stale, self.moved) = (false, true);
            }
            Change::Parent(_) => self.moved = true,
            Change::Create | Change::Remove | Change::Other(_) => {}
        }
    }

    #[inline(always)]
    fn shift(&mut self, Coordinate { differential, rotation, scale, translation }: Coordinate) {
        if let Some(rotation) = rotation {
            for (angle, change) in self.rotation.iter_mut().zip(rotation) {
                let from = if differential { *angle } else { 0 };
                *angle = from.checked_add(change).unwrap_or_else(|| from % TURN + change % TURN);
            }
        }
        if let Some(scale) = scale {
            for (factor, change) in self.scale.iter_mut().zip(scale) {
                let from = if differential { i64::from(*factor) } else { 4096 };
                // A file may ask for any scale. One this large is refused when it is drawn or baked.
                *factor = ((from * i64::from(change) + 2048) >> 12).clamp(-1 << 30, 1 << 30) as i32;
            }
        }
        if let Some(translation) = translation {
            let from = if differential { self.local.position } else { Vec3::ZERO };
            self.local.position = from + translation.into();
        }
        self.stale |= rotation.is_some() || scale.is_some();
        self.moved = true;
    }

    /// Brings its transform up to date. All of that is inlined here, where it fits the console's
    /// instruction cache.
    #[inline(never)]
    fn follow(&mut self, parent: Option<&Transform>) {
        if core::mem::take(&mut self.stale) {
            let angle =
                |axis: usize| Angle::from_raw((self.rotation[axis].div_euclid(180) + 1) >> 1);
            self.local.matrix = Matrix::rotation(angle(0), angle(1), angle(2));
            if !matches!(self.scale, [4096, 4096, 4096]) {
                let scale = self.scale.map(Fixed::from_raw);
                self.local.matrix = self.local.matrix.scaled_along(scale);
            }
        }
        self.part.transform = match parent {
            Some(parent) => parent.holding(&self.local),
            None => self.local,
        };
        self.moved = true;
    }
}

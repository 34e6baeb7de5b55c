//! Plays a TOD in place, packet by packet.

use super::tree::Tree;
use super::{Change, Coordinate, Frame, Frames, Tod};
use crate::math::{Angle, Fixed};
use crate::model::animation::Arithmetic;
use crate::model::{Attributes, Matrix, ModelError, Part, Transform, Vec3};

/// A whole turn in a TOD's unit of angle.
const TURN: i32 = 360 * 4096;

/// The objects of a TOD at one frame, each with its place in its parent.
#[derive(Clone, Debug)]
pub(in crate::model) struct Player<'a, const N: usize> {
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
    id: u16,
    model_id: u16,
    attributes: Attributes,
    local: Transform,
    rotation: [i32; 3],
    scale: [i32; 3],
    /// Whether `local.matrix` lags behind `rotation` and `scale`.
    stale: bool,
    /// Its place in the list of parts that was last made.
    index: u8,
}

impl<'a, const N: usize> Player<'a, N> {
    pub const fn new() -> Self {
        Self { tree: Tree::new(), nodes: [Node::new(0); N], progress: None }
    }

    /// Plays on to `frame` of `tod`. Frames store differences, so going back, or to another file,
    /// replays from the start.
    pub fn seek(
        &mut self,
        tod: Tod<'a>,
        setup: Option<Tod<'a>>,
        frame: u32,
    ) -> Result<(), ModelError> {
        let mut rest =
            match self.progress.take().filter(|progress| progress.leads_to(tod, setup, frame)) {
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
        self.tree.settle(None)?;
        self.progress = Some(Progress { tod, setup, frame, rest });
        Ok(())
    }

    fn apply(&mut self, frame: Frame) -> Result<(), ModelError> {
        for packet in frame.packets() {
            if let Some((slot, is_new)) = self.tree.apply(packet, None)? {
                if is_new {
                    self.nodes[slot] = Node::new(packet.object);
                }
                self.nodes[slot].change(packet.change);
            }
        }
        Ok(())
    }

    /// Lists its objects in `parts`, parents first, with the parent of each. Returns how many there are.
    #[inline(never)]
    pub fn list<A: Arithmetic>(&mut self, parts: &mut [Part; N], parents: &mut [u8; N]) -> usize {
        // Two small loops each stay in the console's instruction cache, as one would not.
        self.tree.walk().for_each(|(slot, _)| self.nodes[slot].refresh());
        let mut count = 0;
        for (slot, parent) in self.tree.walk() {
            parents[count] = parent.map_or(u8::MAX, |parent| self.nodes[parent].index);
            self.nodes[slot].index = count as u8;
            let parent = parts.get(usize::from(parents[count])).map(|parent| &parent.transform);
            parts[count] = self.nodes[slot].part::<A>(parent);
            count += 1;
        }
        count
    }

    /// The place of each object in its parent, in the order of [`Self::list`].
    pub fn locals(&self) -> impl Iterator<Item = Transform> + use<'_, 'a, N> {
        self.tree.walk().map(|(slot, _)| self.nodes[slot].local)
    }
}

impl Progress<'_> {
    fn leads_to(&self, tod: Tod, setup: Option<Tod>, frame: u32) -> bool {
        let same_setup = match (&self.setup, &setup) {
            (Some(ours), Some(theirs)) => ours.is(theirs),
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        };
        same_setup && self.tod.is(&tod) && self.frame <= frame
    }
}

impl Node {
    const fn new(id: u16) -> Self {
        let (attributes, local) = (Attributes(0), Transform::IDENTITY);
        Self {
            id,
            model_id: 0,
            attributes,
            local,
            rotation: [0; 3],
            scale: [4096; 3],
            stale: false,
            index: 0,
        }
    }

    #[inline(always)]
    fn change(&mut self, change: Change) {
        match change {
            Change::Attributes { keep, set } => {
                self.attributes.0 = self.attributes.0 & keep | set;
            }
            Change::Model(model_id) => self.model_id = model_id,
            Change::Coordinate(coordinate) => self.shift(coordinate),
            Change::Matrix { rows, translation } => {
                self.local = Transform::new(Matrix::from_rows(rows), translation.into());
                self.stale = false;
            }
            Change::Parent(_) | Change::Create | Change::Remove | Change::Other(_) => {}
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
    }

    /// Brings its matrix up to date.
    #[inline(always)]
    fn refresh(&mut self) {
        if core::mem::take(&mut self.stale) {
            let angle =
                |axis: usize| Angle::from_raw((self.rotation[axis].div_euclid(180) + 1) >> 1);
            self.local.matrix = Matrix::rotation(angle(0), angle(1), angle(2));
            if !matches!(self.scale, [4096, 4096, 4096]) {
                let scale = self.scale.map(Fixed::from_raw);
                self.local.matrix = self.local.matrix.scaled_along(scale);
            }
        }
    }

    /// Works out its place in the model.
    #[inline(always)]
    fn part<A: Arithmetic>(&self, parent: Option<&Transform>) -> Part {
        let transform = match parent {
            Some(parent) if parent.matrix.is_rotation() && self.local.matrix.is_rotation() => {
                let [[a, b, c], [d, e, f], [g, h, i]] = self.local.matrix.stored_rows();
                A::load(&parent.matrix);
                let matrix = A::turn_columns(&parent.matrix, [[a, d, g], [b, e, h], [c, f, i]]);
                Transform::new(
                    matrix,
                    parent.matrix.times_vector(self.local.position) + parent.position,
                )
            }
            Some(&parent) => parent * self.local,
            None => self.local,
        };
        Part { id: self.id, model_id: self.model_id, attributes: self.attributes, transform }
    }
}

//! The words of an indexed mesh, which the build makes of a glTF or an OBJ.
//!
//! | Piece | Words |
//! |---|---|
//! | Mesh | [`Extent`]; [`Form`] and sizes; for each joint of a skin, a radius and its place at rest; nodes |
//! | Node | [`NodeKind`] and the size of its body; the centre (2) and [`Extent`] of a sphere; its body |
//! | Body of a cluster | the size of its groups; [`Group`](super::Group)s; runs |
//! | Body of a piece | a transform (8); how far from the end of all the words its mesh starts |
//! | Record | vertex slots and [`SortPoint`](super::SortPoint); shades; texels |
//!
//! Its faces hold no colours or normals. They name shades, each of which is lit once for its whole
//! cluster, from a table of colours at the end of the words.

use super::{Extent, Groups, Runs};
use crate::model::Transform;

/// The words of a set of meshes that follow the shared ones: their size, two counts and a mark.
pub const FOOTER_WORDS: usize = 4;
/// The words of a node that come before its body.
pub const NODE_WORDS: usize = 4;
/// The words of each joint of a skin.
pub const JOINT_WORDS: usize = 9;

/// What an indexed mesh is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Clusters in the mesh's own space.
    Rigid,
    /// Clusters whose groups each lie in the space of a joint.
    Skin,
    /// Pieces, each of which places a rigid mesh.
    Assembly,
}

impl Form {
    /// The word that follows a mesh's extent.
    pub const fn word(self, joints: usize, node_words: usize) -> u32 {
        self as u32 | (joints as u32) << 2 | (node_words as u32) << 10
    }
}

/// What the body of a node holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// A cluster or, in an assembly, a piece.
    Leaf,
    /// More nodes, which all lie within its sphere.
    Branch,
    /// The nodes of one level of detail. In place of a centre it has its error, in model units. Levels
    /// come last in their mesh, with the simplest first.
    Detail,
}

impl NodeKind {
    /// A node's first word.
    pub const fn word(self, body_words: usize) -> u32 {
        self as u32 | (body_words as u32) << 2
    }
}

/// An indexed mesh.
#[derive(Clone, Copy, Debug)]
pub struct IndexedMesh<'a> {
    /// What it is made of.
    pub form: Form,
    /// [`JOINT_WORDS`] for each joint. One that moves no vertex has a radius of 0.
    pub joints: &'a [u32],
    /// Its nodes, each before those within it.
    pub nodes: Nodes<'a>,
}

impl<'a> IndexedMesh<'a> {
    /// Reads the words that follow its extent.
    #[inline(always)]
    pub fn new(words: &'a [u32]) -> Option<Self> {
        let (&head, rest) = words.split_first()?;
        let (joints, rest) = rest.split_at_checked((head as usize >> 2 & 0xFF) * JOINT_WORDS)?;
        let form = match head & 3 {
            0 => Form::Rigid,
            1 => Form::Skin,
            _ => Form::Assembly,
        };
        Some(Self { form, joints, nodes: Nodes(rest.get(..head as usize >> 10)?) })
    }

    /// Where `joint` is when nothing plays.
    #[inline]
    pub fn rest(&self, joint: usize) -> Transform {
        let words = self.joints.get(joint * JOINT_WORDS + 1..).and_then(<[u32]>::first_chunk);
        words.map_or(Transform::IDENTITY, Transform::from_words)
    }
}

/// The nodes of a mesh that are still to come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Nodes<'a>(&'a [u32]);

impl<'a> Nodes<'a> {
    /// The next leaf. It skips each node that `wants` turns down, with all that lies within that. Of
    /// the levels of detail, it takes the first whose error is 0 or is one that `accepts` allows.
    #[inline(always)]
    pub fn next_leaf(
        &mut self,
        accepts: impl Fn(u32) -> bool,
        mut wants: impl FnMut(&Node) -> bool,
    ) -> Option<Node<'a>> {
        loop {
            let (head, within) = self.0.split_first_chunk()?;
            let (body, after) = within.split_at_checked(head[0] as usize >> 2)?;
            let (node, kind) = (Node { head, body }, head[0] & 3);
            self.0 = after;
            if kind == NodeKind::Detail as u32 {
                self.0 = if head[1] == 0 || accepts(head[1]) { body } else { after };
            } else if wants(&node) {
                if kind == NodeKind::Leaf as u32 {
                    return Some(node);
                }
                self.0 = within;
            }
        }
    }

    /// Whether they all lie within the first.
    #[inline(always)]
    pub fn is_single(&self) -> bool {
        self.0.first().is_some_and(|&head| NODE_WORDS + (head as usize >> 2) == self.0.len())
    }

    /// Every leaf of the simplest level of detail that errs by at most `error` units.
    pub fn leaves(mut self, error: u32) -> impl Iterator<Item = Node<'a>> + Clone {
        core::iter::from_fn(move || self.next_leaf(|own| own <= error, |_| true))
    }
}

/// A sphere, and what lies in it.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    head: &'a [u32; NODE_WORDS],
    body: &'a [u32],
}

impl<'a> Node<'a> {
    /// The sphere's centre, as the GTE's two vector registers take it.
    #[inline(always)]
    pub const fn centre(&self) -> [u32; 2] {
        [self.head[1], self.head[2]]
    }

    /// Its extent about that centre.
    #[inline(always)]
    pub const fn extent(&self) -> Extent {
        Extent(self.head[3])
    }

    /// The groups and the runs of a cluster.
    #[inline(always)]
    pub fn cluster(&self) -> (Groups<'a>, Runs<'a>) {
        let halves =
            self.body.split_first().and_then(|(&size, rest)| rest.split_at_checked(size as usize));
        let (groups, runs) = halves.unwrap_or_default();
        (Groups(groups), Runs(runs))
    }

    /// The place of a piece, and how far from the end of all the words its mesh starts.
    #[inline(always)]
    pub fn piece(&self) -> Option<(Transform, usize)> {
        let (transform, rest) = self.body.split_first_chunk()?;
        Some((Transform::from_words(transform), *rest.first()? as usize))
    }
}

/// The table of colours, from any words that run to the end of a set of meshes.
#[inline]
pub fn color_table(words: &[u32]) -> &[u32] {
    match words {
        [rest @ .., count, (1..), _, _, _] => &rest[rest.len().saturating_sub(*count as usize)..],
        _ => &[],
    }
}

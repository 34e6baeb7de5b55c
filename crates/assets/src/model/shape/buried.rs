//! Takes away the faces, and the parts of faces, that lie inside another solid of the same mesh.
//!
//! Modellers push eyes into heads and posts into beams, and leave it to a depth buffer to hide the
//! rest. The console has none, so what is buried would show through, and would cost time besides.

use super::cutting::cut_all;
use super::host::Host;
use super::rays::Obstacles;
use super::shells::shells;
use crate::model::source::Face;

/// The most shells that one face is tried against, which keeps the time linear.
const MOST_HOSTS: usize = 96;
/// A shell of fewer faces, such as a leaf, holds nothing.
const FEWEST_FACES: usize = 5;

/// The opaque shells of a mesh.
pub struct Hosts {
    all: Vec<Host>,
    /// The box of each, filed as its diagonal.
    boxes: Obstacles,
    /// The one that each face of the mesh belongs to.
    own: Vec<Option<usize>>,
}

impl Hosts {
    pub fn new(faces: &[Face], is_opaque: impl Fn(&Face) -> bool) -> Self {
        // The back of a face that is still double-sided can be seen, so it hides nothing for certain.
        let is_solid =
            |face: &Face| !face.is_line() && !face.surface.double_sided && is_opaque(face);
        let solid: Vec<_> = (0..faces.len()).filter(|&index| is_solid(&faces[index])).collect();
        let (mut all, mut own) = (Vec::new(), vec![None; faces.len()]);
        for shell in shells(faces, &solid) {
            if (FEWEST_FACES..faces.len()).contains(&shell.len()) {
                shell.iter().for_each(|&index| own[index] = Some(all.len()));
                all.push(Host::new(shell.iter().map(|&index| &faces[index])));
            }
        }
        let diagonals = all.iter().map(|&Host { bounds: [low, high], .. }| [low, high, high]);
        Self { boxes: Obstacles::of(diagonals.zip(0..).collect()), all, own }
    }

    /// The `faces` that it was made of, less what can never be seen.
    pub fn trim(&self, faces: Vec<Face>) -> Result<Vec<Face>, String> {
        let hosts = |face: &Face, at: usize| self.near(face, self.own[at]);
        self.trim_by(faces.into_iter().zip(0..).collect(), hosts, false)
    }

    /// The same for a mesh that is known to sort wrongly. Only faces that come with `true` are tried, and
    /// they are also cut along whatever stands on them.
    pub fn trim_pieces(&self, faces: Vec<(Face, bool)>) -> Result<Vec<Face>, String> {
        let hosts = |face: &Face, is_new| if is_new { self.near(face, None) } else { Vec::new() };
        self.trim_by(faces, hosts, true)
    }

    fn near(&self, face: &Face, own: Option<usize>) -> Vec<&Host> {
        let ([low, high], mut near) = (Face::bounds([face]), Vec::new());
        let (low, high) = (low - 1.0, high + 1.0);
        self.boxes.any_near([low, high], &mut |&([from, to, _], host)| {
            let is_near = from.cmple(high).all() && to.cmpge(low).all();
            near.extend((is_near && Some(host) != own).then(|| &self.all[host]));
            near.len() == MOST_HOSTS
        });
        near
    }

    fn trim_by<'a, T: Copy>(
        &'a self,
        faces: Vec<(Face, T)>,
        hosts: impl Fn(&Face, T) -> Vec<&'a Host>,
        divides: bool,
    ) -> Result<Vec<Face>, String> {
        let mut covered = Vec::new();
        let trimmed = cut_all(faces, |face, tag| {
            let rest = hosts(face, tag).into_iter().try_fold(face.clone(), |face, host| {
                let face = host.outside(face)?;
                let Some([rest, part]) = divides.then(|| host.divide(&face)).flatten() else {
                    return Some(face);
                };
                // What is covered on one side still shows on the other.
                covered.extend(part.surface.double_sided.then(|| part.back()));
                Some(rest)
            });
            Ok(rest.map(|face| face.vertices).into_iter().collect())
        })?;
        covered.iter_mut().for_each(|face| face.surface.double_sided = false);
        Ok(trimmed.into_iter().map(|(face, _)| face).chain(covered).collect())
    }
}

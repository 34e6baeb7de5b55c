//! The separate solids and sheets that one mesh is made of.

use std::collections::HashMap;

use crate::model::source::Face;

/// The sets of `chosen` faces that hang together by their corners.
pub fn shells(faces: &[Face], chosen: &[usize]) -> Vec<Vec<usize>> {
    let mut faces_at = HashMap::<_, Vec<usize>>::new();
    for &index in chosen {
        faces[index]
            .vertices
            .iter()
            .for_each(|vertex| faces_at.entry(vertex.key()).or_default().push(index));
    }
    let (mut is_taken, mut shells) = (vec![false; faces.len()], Vec::new());
    for &first in chosen {
        let (mut waiting, mut shell) = (vec![first], Vec::new());
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut is_taken[index], true) {
                shell.push(index);
                waiting.extend(
                    faces[index]
                        .vertices
                        .iter()
                        .filter_map(|vertex| faces_at.remove(&vertex.key()))
                        .flatten(),
                );
            }
        }
        shells.extend((!shell.is_empty()).then_some(shell));
    }
    shells
}

/// Whether each edge is run along as often one way as the other.
pub fn is_closed<'a>(faces: impl Iterator<Item = &'a Face>) -> bool {
    let mut balance = HashMap::<_, i32>::new();
    for (from, to) in faces.flat_map(Face::edges).map(|(from, to)| (from.key(), to.key())) {
        *balance.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
    }
    balance.values().all(|&count| count == 0)
}

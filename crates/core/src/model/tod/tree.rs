//! Which objects exist, and which hangs from which.

use super::{Change, Packet};
use crate::model::{ModelError, Place};

/// The most objects that a TOD may have alive at once.
pub const MAX_OBJECTS: usize = 255;

/// The living objects of a TOD, each in one of `N` slots.
#[derive(Clone, Debug)]
pub(super) struct Tree<const N: usize> {
    /// The first `count` are the living objects, by rising id. The rest hold the free slots.
    members: [Member; N],
    count: usize,
    /// Indices into `members`, with parents before their children.
    order: [u8; N],
    settled: bool,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    id: u16,
    parent_id: Option<u16>,
    slot: u8,
    /// The parent's index in `members`, once the tree is settled.
    parent: Option<u8>,
}

impl<const N: usize> Tree<N> {
    pub const fn new() -> Self {
        const { assert!(N <= MAX_OBJECTS, "a pose holds at most 255 objects") };
        let mut members = [Member { id: 0, parent_id: None, slot: 0, parent: None }; N];
        let mut slot = 0;
        while slot < N {
            members[slot].slot = slot as u8;
            slot += 1;
        }
        Self { members, count: 0, order: [0; N], settled: true }
    }

    pub fn clear(&mut self) {
        (self.count, self.settled) = (0, true);
    }

    fn search(&self, id: u16) -> Result<usize, usize> {
        self.members[..self.count].binary_search_by_key(&id, |member| member.id)
    }

    /// Takes in what `packet` does to the hierarchy. Unless the packet removes its object or is
    /// skipped, returns the object's slot and whether the object is new.
    ///
    /// Any mention creates an object, since many files leave out the packet that does.
    #[inline(always)]
    pub fn apply(
        &mut self,
        packet: Packet,
        place: Option<Place>,
    ) -> Result<Option<(usize, bool)>, ModelError> {
        let found = match packet.change {
            Change::Other(_) => return Ok(None),
            _ => self.search(packet.object),
        };
        let index = match (found, packet.change) {
            (Err(_), Change::Remove) => return Ok(None),
            (Ok(index), Change::Remove) => {
                self.members[index..self.count].rotate_left(1);
                (self.count, self.settled) = (self.count - 1, false);
                return Ok(None);
            }
            (Ok(index), _) => index,
            (Err(_), _) if self.count == N => {
                return Err(ModelError::TooManyObjects(N as u16, place))
            }
            (Err(index), _) => {
                let slot = self.members[self.count].slot;
                self.members.copy_within(index..self.count, index + 1);
                self.members[index] =
                    Member { id: packet.object, parent_id: None, slot, parent: None };
                (self.count, self.settled) = (self.count + 1, false);
                index
            }
        };
        let member = &mut self.members[index];
        if let Change::Parent(parent_id) = packet.change {
            self.settled &= member.parent_id == parent_id;
            member.parent_id = parent_id;
        }
        Ok(Some((member.slot.into(), found.is_err())))
    }

    /// Links children to parents, after a whole frame. An object whose parent does not exist hangs
    /// from the world.
    pub fn settle(&mut self, place: Option<Place>) -> Result<(), ModelError> {
        if self.settled {
            return Ok(());
        }
        for index in 0..self.count {
            let parent = self.members[index].parent_id.and_then(|id| self.search(id).ok());
            self.members[index].parent = parent.map(|parent| parent as u8);
        }
        // Each climb stops at an object that an earlier one placed, or else at one of its own.
        let (mut reached_by, mut placed) = ([None; N], 0);
        for start in 0..self.count as u8 {
            let (first, mut next) = (placed, Some(start));
            while let Some(index) = next {
                let member = &self.members[usize::from(index)];
                match &mut reached_by[usize::from(index)] {
                    Some(climb) if *climb == start => {
                        return Err(ModelError::ParentCycle(member.id, place))
                    }
                    Some(_) => break,
                    unreached => *unreached = Some(start),
                }
                (self.order[placed], next) = (index, member.parent);
                placed += 1;
            }
            self.order[first..placed].reverse();
        }
        self.settled = true;
        Ok(())
    }

    /// Each object's slot and its parent's, with parents first. The tree must be settled.
    pub fn walk(&self) -> impl Iterator<Item = (usize, Option<usize>)> + Clone + '_ {
        let slot = |index: u8| usize::from(self.members[usize::from(index)].slot);
        let order = self.order[..self.count].iter();
        order.map(move |&index| (slot(index), self.members[usize::from(index)].parent.map(slot)))
    }
}

//! A fixed number of things that come and go.

pub struct Pool<T, const N: usize>([Option<T>; N]);

impl<T, const N: usize> Pool<T, N> {
    pub const fn new() -> Self {
        Self([const { None }; N])
    }

    /// The slot that the next item will take, unless the pool is full.
    pub fn free_slot(&self) -> Option<usize> {
        self.0.iter().position(Option::is_none)
    }

    /// A full pool drops the item.
    pub fn add(&mut self, item: T) {
        if let Some(slot) = self.free_slot() {
            self.0[slot] = Some(item);
        }
    }

    /// Visits each item, and removes those for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        for slot in &mut self.0 {
            slot.take_if(|item| !keep(item));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().flatten()
    }
}

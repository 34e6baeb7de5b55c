//! Values that are kept once each.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Index;
use std::rc::Rc;

/// Distinct values, numbered in the order in which they came.
pub struct Set<T> {
    values: Vec<Rc<T>>,
    numbers: HashMap<Rc<T>, usize>,
}

impl<T> Default for Set<T> {
    fn default() -> Self {
        Self { values: Vec::new(), numbers: HashMap::new() }
    }
}

impl<T: Hash + Eq> Set<T> {
    /// A set whose number 0 is `first`.
    pub fn starting_with(first: T) -> Self {
        let mut set = Self::default();
        set.add(first);
        set
    }

    /// The number of `value`, which is added if it is new.
    pub fn add(&mut self, value: T) -> usize {
        *self.numbers.entry(Rc::new(value)).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() - 1
        })
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.values.iter().map(|value| &**value)
    }
}

impl<T> Index<usize> for Set<T> {
    type Output = T;

    fn index(&self, number: usize) -> &T {
        &self.values[number]
    }
}

//! Where the stack's depth cannot be known until the program runs.
//!
//! Every recursion either is a cycle of direct calls, or passes through a function whose address is taken and,
//! beneath that, one that calls through a pointer. One check anywhere on each cycle bounds it. Of the last two the
//! lower is checked where it can be, since a call of the upper one often does not get that far.

use std::collections::BTreeSet;

use super::CallGraph;

/// The functions that must check the stack as they start.
pub(crate) struct Unknown {
    /// The address and depth of each.
    pub entries: Vec<(u32, u32)>,
    /// The most stack that a call through a pointer can take before it meets one of them.
    pub unchecked: u32,
}

impl CallGraph<'_> {
    /// A function that may be called through a pointer is checked itself if it takes over `large` bytes. Those
    /// at an address that `is_spared` are checked only if no other will do.
    pub fn unknown(&self, large: u32, is_spared: impl Fn(u32) -> bool) -> Unknown {
        let address = |index: usize| self.functions[index].symbol.address;
        let all = 0..self.nodes.len();
        let mut checked: BTreeSet<_> =
            all.clone().filter(|&it| self.nodes[it].closes_cycle).collect();
        let mut unchecked = 0;
        for index in all.filter(|&index| self.nodes[index].is_pointed_to) {
            let callers = self.pointer_callers(index);
            let needs_its_own =
                self.depth(index) > large || callers.iter().any(|&it| is_spared(address(it)));
            // A check overwrites a register, which the interrupt handler's quick half has not saved.
            if needs_its_own && !self.is_interrupt_service(index) {
                checked.insert(index);
            } else {
                checked.extend(callers);
                unchecked = unchecked.max(self.depth(index));
            }
        }
        let entries = checked.into_iter().map(|index| (address(index), self.depth(index)));
        Unknown { entries: entries.collect(), unchecked }
    }

    /// The first function that calls through a pointer on each chain of calls from `root`, which may be itself.
    fn pointer_callers(&self, root: usize) -> Vec<usize> {
        let (mut seen, mut waiting, mut found) = (BTreeSet::from([root]), vec![root], Vec::new());
        while let Some(index) = waiting.pop() {
            if self.functions[index].calls_pointer {
                found.push(index);
            } else {
                waiting.extend(self.nodes[index].callees.iter().filter(|&&it| seen.insert(it)));
            }
        }
        found
    }
}

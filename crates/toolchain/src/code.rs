//! A program's instructions, and the paths through them.

use crate::instruction::{Branch, Instruction};

/// Instructions at consecutive addresses.
#[derive(Clone)]
pub(crate) struct Block {
    pub start: u32,
    pub words: Vec<u32>,
}

/// Every instruction of a program.
#[derive(Clone)]
pub(crate) struct Code {
    pub blocks: Vec<Block>,
}

/// How a [search](Code::search) ends, if it finds something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Found {
    At(u32),
    /// A path jumps to code that cannot be read.
    UnknownCode,
}

impl Block {
    pub fn end(&self) -> u32 {
        self.start.wrapping_add(4 * self.words.len() as u32)
    }

    fn index(&self, address: u32) -> usize {
        address.wrapping_sub(self.start) as usize / 4
    }

    pub fn contains(&self, address: u32) -> bool {
        self.index(address) < self.words.len()
    }
}

impl Code {
    pub fn get(&self, address: u32) -> Option<Instruction> {
        let block = self.blocks.iter().find(|block| block.contains(address))?;
        Some(Instruction(block.words[block.index(address)]))
    }

    pub fn set(&mut self, address: u32, instruction: Instruction) {
        if let Some(block) = self.blocks.iter_mut().find(|block| block.contains(address)) {
            let index = block.index(address);
            block.words[index] = instruction.0;
        }
    }

    /// Each instruction, with its address.
    pub fn all(&self) -> impl Iterator<Item = (u32, Instruction)> + '_ {
        self.blocks.iter().flat_map(|block| self.between(block.start, block.end()))
    }

    /// The instructions from `start` to before `end`, or to the end of their block.
    pub fn between(&self, start: u32, end: u32) -> impl Iterator<Item = (u32, Instruction)> + '_ {
        let block = self.blocks.iter().find(|block| block.contains(start));
        let words = block.map_or(&[][..], |block| &block.words[block.index(start)..]);
        (start..end).step_by(4).zip(words.iter().map(|&word| Instruction(word)))
    }

    /// The branch in whose delay slot `address` is.
    pub fn branch_before(&self, address: u32) -> Option<Branch> {
        let before = address.wrapping_sub(4);
        self.get(before)?.branch(before)
    }

    /// Looks for a `wanted` instruction among the `steps` that run after the one at `from`, on every path.
    /// A path ends early at one that `ends` it.
    pub fn search(
        &self,
        from: u32,
        steps: u32,
        wanted: impl Fn(Instruction) -> bool,
        ends: impl Fn(Instruction) -> bool,
    ) -> Option<Found> {
        let mut reached = vec![from];
        for _ in 0..steps {
            for address in std::mem::take(&mut reached) {
                let onward = address.wrapping_add(4);
                let successors = match self.branch_before(address) {
                    None => [Some(onward), None],
                    Some(Branch::Conditional(target)) => [Some(onward), Some(target)],
                    Some(Branch::Always(target)) => [Some(target), None],
                    Some(Branch::Indirect) => return Some(Found::UnknownCode),
                };
                for next in successors.into_iter().flatten() {
                    match self.get(next) {
                        Some(instruction) if wanted(instruction) => return Some(Found::At(next)),
                        Some(instruction) if !ends(instruction) => reached.push(next),
                        None if next != onward => return Some(Found::UnknownCode),
                        _ => {}
                    }
                }
            }
            reached.sort_unstable();
            reached.dedup();
        }
        None
    }
}

//! How much stack a program takes, read from its machine code.

mod function;
mod overflow;
#[cfg(test)]
mod tests;
mod unknown;

use std::cmp::Reverse;
use std::iter::successors;

use crate::code::Code;
use crate::elf::Symbols;

use function::Function;
pub use overflow::Overflow;
pub(crate) use overflow::Stack;

const INTERRUPT_HANDLER: &str = "__clutch_interrupt";
/// How the names of the functions end that the handler calls through a pointer.
const INTERRUPT_SERVICE: &str = "on_interrupt";

/// Which function calls which, and how deep that goes.
pub(crate) struct CallGraph<'a> {
    /// In order of address.
    functions: Vec<Function<'a>>,
    nodes: Vec<Node>,
}

#[derive(Clone, Default)]
struct Node {
    is_entered: bool,
    /// The bytes that it and its deepest chain of direct calls take, with each recursion counted once.
    /// It is `None` until its callees have been visited.
    depth: Option<u32>,
    /// The next function of that chain.
    deepest: Option<usize>,
    callees: Vec<usize>,
    is_pointed_to: bool,
    /// Every cycle of direct calls has at least one function for which this is set.
    closes_cycle: bool,
}

impl<'a> CallGraph<'a> {
    /// `pointers` are the addresses of code that the program's data holds.
    pub fn new(code: &Code, symbols: &'a Symbols, pointers: &[u32]) -> Self {
        let mut symbols: Vec<_> = symbols
            .0
            .iter()
            .filter(|symbol| {
                symbol.is_function && symbol.size > 0 && code.get(symbol.address).is_some()
            })
            .collect();
        symbols.sort_by_key(|symbol| symbol.address);
        symbols.dedup_by_key(|symbol| symbol.address);
        let functions: Vec<_> =
            symbols.iter().filter_map(|symbol| Function::read(code, symbol)).collect();
        let mut nodes = vec![Node::default(); functions.len()];
        for pointer in functions.iter().flat_map(|function| &function.pointers).chain(pointers) {
            if let Ok(index) = functions.binary_search_by_key(pointer, |it| it.symbol.address) {
                nodes[index].is_pointed_to = true;
            }
        }
        let mut graph = Self { functions, nodes };
        (0..graph.nodes.len()).for_each(|index| graph.visit(index));
        graph
    }

    fn name(&self, index: usize) -> &str {
        &self.functions[index].symbol.name
    }

    fn is_interrupt_service(&self, index: usize) -> bool {
        self.name(index).ends_with(INTERRUPT_SERVICE)
    }

    fn depth(&self, index: usize) -> u32 {
        self.nodes[index].depth.unwrap_or(0)
    }

    /// The bytes that the deepest known chain of calls takes.
    pub fn greatest_depth(&self) -> u32 {
        (0..self.nodes.len()).map(|index| self.depth(index)).max().unwrap_or(0)
    }

    fn visit(&mut self, index: usize) {
        if std::mem::replace(&mut self.nodes[index].is_entered, true) {
            return;
        }
        let find = |target| self.functions.binary_search_by_key(target, |it| it.symbol.address);
        let callees: Vec<usize> = self.functions[index].calls.iter().flat_map(find).collect();
        let mut deepest = None;
        for &callee in &callees {
            self.visit(callee);
            let node = &mut self.nodes[callee];
            node.closes_cycle |= node.depth.is_none();
            deepest = deepest.max(node.depth.map(|depth| (depth, callee)));
        }
        let below = deepest.map_or(0, |(depth, _)| depth);
        let node = &mut self.nodes[index];
        node.depth = Some(self.functions[index].frame.saturating_add(below));
        (node.deepest, node.callees) = (deepest.map(|(_, callee)| callee), callees);
    }

    /// Refuses a program whose deepest known chain of calls on `stack` takes more than `room` bytes.
    /// A call through a pointer may add `unchecked` bytes to it.
    pub fn fit(&self, stack: Stack, room: u32, unchecked: u32) -> Result<(), Overflow> {
        let deepest = |count, is_wanted: &dyn Fn(usize) -> bool| {
            let mut wanted: Vec<_> = (0..self.nodes.len()).filter(|&it| is_wanted(it)).collect();
            wanted.sort_by_key(|&index| Reverse(self.depth(index)));
            wanted.truncate(count);
            wanted
        };
        let roots = match stack {
            Stack::Main => deepest(1, &|_| true),
            // One service may call another, as the drive's does when it hands a sector on.
            Stack::Interrupt => [
                deepest(1, &|index| self.name(index) == INTERRUPT_HANDLER),
                deepest(2, &|index| self.is_interrupt_service(index)),
            ]
            .concat(),
        };
        let chain = |root| successors(Some(root), |&index: &usize| self.nodes[index].deepest);
        let frame = |index: usize| (self.name(index).to_owned(), self.functions[index].frame);
        let mut overflow =
            Overflow { stack, room, chain: roots.into_iter().flat_map(chain).map(frame).collect() };
        if unchecked > 0 {
            overflow.chain.push(("a function that is called through a pointer".into(), unchecked));
        }
        if overflow.needed() > room.into() {
            return Err(overflow);
        }
        Ok(())
    }
}

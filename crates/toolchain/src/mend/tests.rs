//! Mended code does the same work in the same order, on every path, and has no hazard left.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{delay_slot, hi_lo, Detours};
use crate::code::{Block, Code};
use crate::instruction::{Branch, Instruction};
use crate::Hazard;

const START: u32 = 0x8001_0000;
const DETOURS: u32 = 0x8002_0000;
const RETURN: u32 = 0x03E0_0008;
/// Branches lead only to the start of a piece.
const PIECE_WORDS: u32 = 6;

/// `mfhi`, `mflo`, `mult`, `divu` or `addiu`, made unlike its neighbours by `mark`.
fn work(kind: u32, mark: u32) -> u32 {
    let register = 8 + mark % 16;
    let kinds = [
        register << 11 | 0x10,
        register << 11 | 0x12,
        register << 21 | 0x18,
        register << 21 | 0x1B,
    ];
    kinds.get(kind as usize).copied().unwrap_or(0x2442_0000 | mark)
}

/// Pieces of random work, most of which end in a branch, a jump or a call of the last piece.
fn program(pieces: &[([u32; PIECE_WORDS as usize], u32, u32)]) -> Code {
    let last = pieces.len() as u32 - 1;
    let mut words = Vec::new();
    for (index, &(kinds, ending, hop)) in (0..).zip(pieces) {
        words.extend((index * PIECE_WORDS..).zip(kinds).map(|(mark, kind)| work(kind, mark)));
        let address = |piece: u32| START + 4 * PIECE_WORDS * piece;
        let ahead = (index + 1 + hop).min(last - 1);
        let (branch, slot) = (words.len() - 2, words.len() - 1);
        match ending {
            _ if index >= last - 1 => words[branch] = RETURN,
            0 | 1 => words[branch] = 0x1480_0000 | (ahead * PIECE_WORDS - slot as u32),
            2 => words[branch] = Instruction::jump(address(ahead)).0,
            3 => words[branch] = Instruction::call(address(last)).0,
            _ => {}
        }
        // lw v0, mark(a0), which any addiu reads.
        if hop == 0 && Instruction(words[branch]).branch(0).is_some() {
            words[slot] = 0x8C82_0000 | index;
        }
    }
    let detours = Block { start: DETOURS, words: vec![0] };
    Code { blocks: vec![Block { start: START, words }, detours] }
}

/// The work that runs when each conditional branch takes its way from a bit of `choices`.
fn trace(code: &Code, mut choices: u32) -> Vec<Instruction> {
    let (mut done, mut link) = (Vec::new(), None);
    let (mut address, mut next) = (START, START + 4);
    while let Some(instruction) = code.get(address) {
        let after = match instruction.branch(address) {
            Some(Branch::Always(target)) => target,
            Some(Branch::Indirect) => link.take().unwrap_or(0),
            Some(Branch::Conditional(target)) => {
                choices = choices.rotate_right(1);
                [next + 4, target][choices as usize & 1]
            }
            None => {
                done.extend((instruction != Instruction::NOP).then_some(instruction));
                next + 4
            }
        };
        link = link.or(instruction.is_call().then_some(address + 8));
        (address, next) = (next, after);
    }
    done
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn mended_code_is_safe_and_does_the_same(
        pieces in prop::collection::vec((prop::array::uniform6(0..6u32), 0..6u32, 0..3u32), 3..10),
        choices: u32,
    ) {
        let code = program(&pieces);
        let mut detours = Detours::new(code.clone(), std::iter::empty());
        delay_slot::empty_unsafe(&mut detours);
        hi_lo::separate(&mut detours);
        let mended = detours.into_code();
        prop_assert_eq!(Hazard::in_code(&mended), []);
        prop_assert_eq!(trace(&mended, choices), trace(&code, choices));
    }
}

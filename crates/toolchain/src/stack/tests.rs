//! The interrupt handler's stack, which no program of a user's can overflow today.

use super::{CallGraph, Stack};
use crate::code::{Block, Code};
use crate::elf::{Symbol, Symbols};
use crate::instruction::opcode::ADDIU;
use crate::instruction::register::SP;
use crate::instruction::Instruction;

const START: u32 = 0x8001_0000;
const RETURN: u32 = 0x03E0_0008;

/// Each function's name, its frame, and the index of the one that it calls.
const FUNCTIONS: [(&str, u32, Option<u32>); 7] = [
    ("__clutch_interrupt", 40, Some(1)),
    ("dispatch", 24, None),
    ("drive::on_interrupt", 200, Some(3)),
    ("copy_sector", 2048, None),
    ("stream::on_interrupt", 96, None),
    ("quick::step_on_interrupt", 16, None),
    ("game::main", 30_000, None),
];

fn address(index: u32) -> u32 {
    START + 20 * index
}

fn program() -> (Code, Symbols) {
    let (mut words, mut symbols) = (Vec::new(), Vec::new());
    for (index, (name, frame, callee)) in (0..).zip(FUNCTIONS) {
        let step = |bytes| Instruction::with_immediate(ADDIU, SP, SP, bytes).0;
        let call = callee.map_or(0, |callee| Instruction::call(address(callee)).0);
        words.extend([step(frame.wrapping_neg()), call, 0, RETURN, step(frame)]);
        let name = name.to_owned();
        symbols.push(Symbol { name, address: address(index), size: 20, is_function: true });
    }
    (Code { blocks: vec![Block { start: START, words }] }, Symbols(symbols))
}

#[test]
fn the_handler_and_two_nested_services_must_fit_its_stack() {
    let (code, symbols) = program();
    let graph = CallGraph::new(&code, &symbols, &[2, 4, 5].map(address));
    let needed = 40 + 24 + 200 + 2048 + 96;
    assert!(graph.fit(Stack::Interrupt, needed, 0).is_ok());
    let message = graph.fit(Stack::Interrupt, needed - 1, 0).unwrap_err().to_string();
    assert!(message.contains("handler's stack") && message.contains("locals of copy_sector"));
}

#[test]
fn a_service_gets_no_check_however_little_stack_is_spare() {
    let (code, symbols) = program();
    let unknown = CallGraph::new(&code, &symbols, &[2, 4, 5, 6].map(address)).unknown(0, |_| false);
    assert_eq!((unknown.entries, unknown.unchecked), (vec![(address(6), 30_000)], 2248));
}

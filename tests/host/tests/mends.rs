//! What the build mends, guards and refuses after linking.

use clutch_toolchain::SourceMap;
use emulated_tests::{
    built, program, run, workspace, Build, Button, Error, Machine, Port, Program, READY,
};

const PACKAGE: &str = "mends-programs";
const LOAD_ADDRESS: u32 = 0x8001_0000;

fn awkward(bin: &str) -> Build {
    workspace().package(PACKAGE).bin(bin).argument("--features=awkward")
}

fn words(program: &Program) -> Vec<u32> {
    program.exe()[2048..].chunks(4).map(bytemuck::pod_read_unaligned).collect()
}

/// How many `mfhi` and `mflo` in the program's `.text` have a multiply or divide in the next two words.
fn close_pairs(program: &Program) -> usize {
    let length = (program.address_of("__text_end").unwrap() - LOAD_ADDRESS) as usize / 4;
    let is_product = |word: u32| word & 0xFC00_FFFC == 0x18;
    let is_pair = |it: &&[u32]| {
        // What follows the delay slot of a jump or a call does not run next.
        let leaves = matches!(it[0] >> 26, 2 | 3);
        !leaves && it[1] & 0xFFFF_07FD == 0x10 && (is_product(it[2]) || is_product(it[3]))
    };
    words(program)[..length].windows(4).filter(is_pair).count()
}

#[test]
fn multiplies_are_parted_and_give_the_same_results() {
    let program = program(PACKAGE, "products");
    assert_eq!(close_pairs(&program), 0);
    assert!(close_pairs(&program.for_stepping().unwrap()) > 3, "the compiler made no pairs");

    let mix = |[a, b, c, d]: [i64; 4]| {
        let narrow = (a / c * (b % d)).wrapping_mul(a).wrapping_mul(d) as i32;
        format!("{}\n", (a * b + a * c - b * d + c * d) ^ i64::from(narrow))
    };
    let expected: String =
        (1..=8).map(|seed| mix([seed * 0x0123_4567, 0x7654_3210 - seed, seed + 90, -77])).collect();
    assert!(run(PACKAGE, "products").text().contains(&expected), "{expected}");
}

#[test]
fn a_mended_elf_is_mended_no_further_and_its_detours_have_a_source() {
    let program = program(PACKAGE, "products");
    let again = Program::from_elf("again", program.elf().to_vec()).unwrap();
    assert!(again.exe() == program.exe() && again.elf() == program.elf());

    let (mix, detours) =
        ["products::mix", "__clutch_detours"].map(|it| again.address_of(it).unwrap()).into();
    let jumps = words(&again)
        .into_iter()
        .skip((mix - LOAD_ADDRESS) as usize / 4)
        .filter(|it| it >> 26 == 2);
    let detour = jumps.map(|jump| 0x8000_0000 | jump << 6 >> 4).find(|&to| to >= detours).unwrap();
    assert_eq!(again.symbol_at(detour + 4), Some("products::mix"));
    let place = SourceMap::new(&again).unwrap().places(detour + 4).pop().unwrap();
    assert!(place.to_string().contains("products.rs:"), "{place}");
}

#[test]
fn calls_that_cannot_fit_the_stack_are_refused_by_name() {
    let refusal = |bin| awkward(bin).program().unwrap_err().to_string();
    let frame = |message: &str, function: &str| -> u32 {
        let line = message.lines().find_map(|line| line.strip_suffix(function));
        line.unwrap_or_else(|| panic!("{message}")).trim().parse().unwrap()
    };
    let local = refusal("large_local");
    assert!(frame(&local, "large_local::hoard").abs_diff(3_000_000) < 64, "{local}");
    assert!(
        local.contains("locals of large_local::hoard") && local.contains("clutch::Static"),
        "{local}"
    );

    let chain = refusal("long_chain");
    assert!(frame(&chain, "long_chain::outer").abs_diff(500_000) < 64, "{chain}");
    assert!(frame(&chain, "long_chain::inner").abs_diff(600_000) < 64, "{chain}");
    assert!(chain.contains("locals of long_chain::inner"), "{chain}");
}

#[test]
fn every_kind_of_recursion_crashes_by_name_before_it_overwrites_anything() {
    let program = program(PACKAGE, "recursion");
    let address = |name| program.address_of(name).unwrap();
    let mut session = Machine::new(program.exe()).junk().start().unwrap();
    session.run_until(READY).unwrap();
    assert!(session.text().contains("50005000 false"), "{}", session.text());
    session.run_frames(2).unwrap();
    let ready = session.snapshot().unwrap();

    for (button, callers) in [
        (Button::Cross, "recursion::direct"),
        (Button::Circle, "recursion::even recursion::odd"),
        (Button::Square, "recursion::by_pointer"),
        (Button::Triangle, "recursion::roomy"),
        (Button::Start, "fmt"),
        (Button::Select, "recursion::branches_first"),
        (Button::L1, "loops_first"),
    ] {
        let mut session = Machine::new(program.exe()).start().unwrap();
        session.restore(&ready).unwrap();
        session.hold(Port::One, button);
        let Err(Error::Crashed { report, .. }) = session.finish() else {
            panic!("{button:?} did not crash")
        };
        let (_, caller) = report.split_once("the stack has overflowed, ra 0x").expect(&report);
        let caller = program.symbol_at(u32::from_str_radix(&caller[..8], 16).unwrap()).unwrap();
        assert!(callers.split(' ').any(|name| caller.contains(name)), "{button:?}: {caller}");

        // The detours are what lies nearest to the stack.
        let state = session.snapshot().unwrap();
        let code = [
            LOAD_ADDRESS..address("__text_end"),
            address("__clutch_detours")..address("__clutch_detours") + 512,
        ];
        for at in code.into_iter().flat_map(|range| range.step_by(4)) {
            assert_eq!(state.ram_word(at), ready.ram_word(at), "{button:?} changed {at:08x}");
        }
    }
}

#[test]
fn a_function_too_long_for_its_branches_builds_and_runs() {
    let plain =
        awkward("far_branch").cargo("build").unwrap().arg("--package=mends-programs").output();
    assert!(String::from_utf8(plain.unwrap().stderr).unwrap().contains("out of range"));

    let mut session = Machine::new(built(awkward("far_branch")).exe()).start().unwrap();
    session.finish().unwrap();
    assert!(session.text().contains("0 400\n"), "{}", session.text());
}

/// GDB's `next` would otherwise stop in the check, which has no line of source.
#[test]
fn a_debugger_stops_past_a_stack_check() {
    let program = emulated_tests::program("base-programs", "faults");
    let skipped = |name| {
        let entry = program.address_of(name).unwrap();
        program.body_of(entry) - entry
    };
    // A jump and its delay slot lead to the check of a function that calls itself.
    assert_eq!(["faults::descend", "clutch::hw::cpu::put_text"].map(skipped), [8, 0]);
}

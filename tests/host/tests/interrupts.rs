//! The interrupt handler, seen from code that the host plants in place of the game's.

use clutch_disc::Disc;
use emulated_tests::{built, program, workspace, Device, Machine, Port, Session, Snapshot};
use tempfile::TempDir;

/// RAM below any program, and above the profiler's log pointer.
const PLANT: u32 = 0x8000_8000;
const SPIN: [u32; 2] = [0x1000_FFFF, 0];
const SYSTEM: &str = "CPU/CP0.Regs";
const REGISTERS: &str = "CPU/GPR";
const STACK_POINTER: u32 = 29;

/// The `busy` program once it has ended, with its read under way, and where that is going.
fn busy(folder: &TempDir) -> (Session, u32) {
    let program = program("disc-programs", "busy");
    std::fs::write(folder.path().join("long.bin"), [0xA5; 900_000]).unwrap();
    let mut disc = Disc::with_executable("busy", program.exe().to_vec()).unwrap();
    disc.add(folder.path().join("long.bin")).unwrap();
    let cue = disc.write(folder.path().join("disc.cue"), |_| {}).unwrap().cue;
    let machine = Machine::new(program.exe()).disc(cue).device(Port::Two, Device::Analog);
    let mut session = machine.start().unwrap();
    let buffer = session.run_until("buffer ").unwrap()["buffer ".len()..].parse().unwrap();
    session.finish().unwrap();
    (session, buffer)
}

/// The console at the end of a frame at which the handler is not running.
fn outside_handler(session: &mut Session) -> Snapshot {
    for _ in 0..20 {
        session.run_frames(1).unwrap();
        let state = session.snapshot().unwrap();
        if state.variable(SYSTEM, 12).unwrap() & 1 == 1 {
            return state;
        }
    }
    panic!("interrupts stay off")
}

fn plant(state: &mut Snapshot, code: &[u32], start: u32) {
    let bytes: Vec<_> = code.iter().flat_map(|word| word.to_le_bytes()).collect();
    state.ram_mut(PLANT, bytes.len()).copy_from_slice(&bytes);
    state.set_variable("CPU/BACKED_PC", 0, start).unwrap();
    state.set_variable("CPU/BACKED_new_PC", 0, start + 4).unwrap();
}

#[test]
fn every_register_survives_the_pads_and_the_drive() {
    let folder = TempDir::new().unwrap();
    let (mut session, buffer) = busy(&folder);
    let mut state = outside_handler(&mut session);
    plant(&mut state, &SPIN, PLANT);
    // The handler owns k0 and k1, and needs a stack.
    let general = (1..32).filter(|number| ![26, 27, STACK_POINTER].contains(number));
    let places = general.map(|number| (REGISTERS, number)).chain([("CPU/LO", 0), ("CPU/HI", 0)]);
    let mut known: Vec<_> = places.zip((1..).map(|at: u32| at.wrapping_mul(0x9E37_79B1))).collect();
    known.push(((REGISTERS, STACK_POINTER), state.variable(REGISTERS, STACK_POINTER).unwrap()));
    for &((name, index), value) in &known {
        state.set_variable(name, index, value).unwrap();
    }
    session.restore(&state).unwrap();

    // First with the drive busy, and then with the pads alone, which the quick half takes.
    for (frames, arrived) in [(30, 100_000), (200, 900_000)] {
        session.run_frames(frames).unwrap();
        let state = outside_handler(&mut session);
        assert!(state.ram(buffer, arrived).iter().all(|&byte| byte == 0xA5));
        for &((name, index), value) in &known {
            assert_eq!(state.variable(name, index).unwrap(), value, "{name} {index}");
        }
    }
}

/// Mednafen never interrupts a GTE command, so this enters the vector as a console then would.
#[test]
fn the_handler_returns_past_an_interrupted_gte_command_and_to_anything_else() {
    const T0: u32 = 8;
    const SQUARE: u32 = 0x4AA0_0428;
    const SET_IR1: u32 = 0x4880_4800 | T0 << 16;
    const GET_IR1: u32 = 0x4800_4800 | T0 << 16;
    const INCREMENT: u32 = 0x2508_0001;

    let folder = TempDir::new().unwrap();
    let (mut session, _) = busy(&folder);
    session.run_frames(200).unwrap();
    let mut idle = outside_handler(&mut session);
    // IR1 becomes 3. It would be 9 had the command run again.
    plant(&mut idle, &[0x2408_0003, SET_IR1, SPIN[0], 0], PLANT);
    session.restore(&idle).unwrap();
    let mut idle = outside_handler(&mut session);

    // A frame ends as the blank begins, so the quick half takes this unless nothing is pending.
    for pending in [1, 0] {
        let cases = [(SQUARE, GET_IR1, 3), (INCREMENT, 0, 4), (GET_IR1 + (1 << 11), 0, 0)];
        for (interrupted, then, known) in cases {
            let code = [0, 0, 0, 0, interrupted, 0, then, 0, SPIN[0], 0];
            plant(&mut idle, &code, 0x8000_0080);
            let status = idle.variable(SYSTEM, 12).unwrap() & !0x3F | 4;
            for (register, value) in [(12, status), (13, 0), (14, PLANT + 16)] {
                idle.set_variable(SYSTEM, register, value).unwrap();
            }
            idle.set_variable("IRQ/Status", 0, pending).unwrap();
            session.restore(&idle).unwrap();
            let found = outside_handler(&mut session).variable(REGISTERS, T0).unwrap();
            assert_eq!(found, known, "{interrupted:08x}, pending {pending}");
        }
    }
}

#[test]
fn the_profiler_leaves_the_pads_and_the_drive_their_interrupts() {
    let folder = TempDir::new().unwrap();
    let (mut session, buffer) = busy(&folder);
    session.start_sampling().unwrap();
    session.run_frames(200).unwrap();
    // The handler itself takes a part of each frame, in which no sample falls.
    assert!((200 * 50..200 * 64).contains(&session.samples().unwrap().len()));
    assert!(session.snapshot().unwrap().ram(buffer, 900_000).iter().all(|&byte| byte == 0xA5));
}

#[test]
fn a_game_links_only_the_devices_that_it_names() {
    let parts = ["__clutch_interrupt_entry", "clutch::serial", "clutch::disc::drive"];
    let links = |program: emulated_tests::Program| {
        parts.map(|part| program.symbols().any(|(_, name)| name.contains(part)))
    };
    assert_eq!(links(built(workspace().example("minimal"))), [false; 3]);
    assert_eq!(links(built(workspace().example("sprites"))), [true, true, false]);
    assert_eq!(links(program("disc-programs", "files")), [true, false, true]);
}

/// PCSX-Redux's recompiler loses registers at such a write, unless few were used since a jump.
#[test]
fn the_status_register_is_written_only_just_after_a_jump() {
    const RFE: u32 = 0x4200_0010;
    let is_write = |word: u32| word == RFE || word & !(31 << 16) == 0x4080_6000;
    for (package, name) in [("disc-programs", "busy"), ("palette-programs", "accelerated")] {
        let program = program(package, name);
        let words = program.exe()[2048..].chunks_exact(4);
        let code: Vec<_> = words.map(|word| u32::from_le_bytes(word.try_into().unwrap())).collect();
        let address = |at: usize| 0x8001_0000 + 4 * at as u32;
        let is_jumped_to = |at: usize| {
            at == 0
                || program.symbols().any(|(start, _)| start == address(at))
                || at >= 2 && code[at - 2] == 0x0800_0000 | address(at) >> 2 & 0x03FF_FFFF
        };
        let places: Vec<_> = (0..code.len()).filter(|&at| is_write(code[at])).collect();
        for &at in &places {
            assert!((0..4).any(|back| is_jumped_to(at - back)), "{name} at {:#x}", address(at));
        }
        assert!(places.len() >= 2, "{name} lacks those of start-up and the crash screen");
    }
}

/// HI and LO are not saved for it, and nor is what a call would change.
#[test]
fn the_quick_half_never_multiplies_divides_or_calls() {
    let program = program("save-programs", "players");
    let words = program.exe()[2048..].chunks_exact(4);
    let code =
        (0x8001_0000..).step_by(4).zip(words.map(|it| u32::from_le_bytes(it.try_into().unwrap())));
    let is_step = |at| program.symbol_at(at).is_some_and(|name| name.contains("step_on_interrupt"));
    let steps: Vec<_> = code.take(1024).filter(|&(at, _)| is_step(at)).collect();
    assert!(steps.len() > 100);
    for (address, word) in steps {
        let is_forbidden = matches!((word >> 26, word & 63), (3, _) | (0, 9 | 0x10..=0x1B));
        assert!(!is_forbidden, "{word:08x} at {address:08x}");
    }
}

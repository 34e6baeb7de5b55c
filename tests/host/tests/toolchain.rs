//! What a console build gives, and what it refuses.

use std::fs;

use clutch_toolchain::RUSTFLAGS;
use emulated_tests::{program, root, workspace, Program};

fn probe() -> Program {
    program("tooling-programs", "probe")
}

#[test]
fn a_hazard_planted_in_a_real_program_is_refused_by_function() {
    let program = probe();
    let address = program.address_of("probe::busy").unwrap();
    let code = &program.exe()[2048 + (address - 0x8001_0000) as usize..][..32];
    let mut elf = program.elf().to_vec();
    let offset = elf.windows(code.len()).position(|bytes| bytes == code).unwrap();
    // lw v0, 0(a0); addiu v1, v0, 1
    elf[offset..][..8].copy_from_slice(&[0x00, 0x00, 0x82, 0x8C, 0x01, 0x00, 0x43, 0x24]);

    let message = Program::from_elf("planted", elf).unwrap_err().to_string();
    assert!(
        message.contains(&format!("{address:08x}: a load")) && message.contains("in probe::busy"),
        "{message}"
    );
}

#[test]
fn a_damaged_elf_is_an_error_or_the_same_program() {
    let program = probe();
    let elf = program.elf();
    for length in [0, 3, 51, 4096, elf.len() - 1] {
        assert!(Program::from_elf("cut", elf[..length].to_vec()).is_err(), "{length}");
    }
    for byte in 0..52 {
        let mut damaged = elf.to_vec();
        damaged[byte] ^= 0xFF;
        if let Ok(survivor) = Program::from_elf("damaged", damaged) {
            assert!(survivor.exe() == program.exe(), "{byte}");
        }
    }
}

#[test]
fn every_example_builds_with_no_hazard() {
    let built =
        workspace().argument("--examples").programs().unwrap_or_else(|error| panic!("{error}"));
    assert!(built.iter().any(|example| example.name() == "minimal"));
}

#[test]
fn cargo_is_configured_with_the_flags_that_clutch_uses() {
    for file in [".cargo/config.toml", "crates/cli/template/dot-cargo/config.toml"] {
        let text = fs::read_to_string(root().join(file)).unwrap();
        let flags: Vec<_> = text.split('"').filter(|part| part.starts_with("-C")).collect();
        assert_eq!(flags, RUSTFLAGS, "{file}");
    }
}

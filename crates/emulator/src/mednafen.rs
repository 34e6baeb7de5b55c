//! Mednafen's command line.

use std::path::Path;
use std::process::Command;

use crate::machine::{header, with_entry_point};
use crate::process::Process;
use crate::{bios, rom, sampler, Emulator, Error, Machine, Video};

/// Turns the text output on, by its name in 1.29 and its name in 1.32. A settings file may hold unknown names,
/// which a command line may not.
const TEXT_OUTPUT: &str = "psx.dbg_level 2\npsx.dbg_mask 2\n";

/// A command that plays `machine`, with Mednafen's settings in `home` and this run's files in `scratch`.
/// Mednafen remembers its options, so every one that can differ between runs is always given.
pub(crate) fn command(
    machine: &Machine,
    home: &Path,
    scratch: &Path,
    options: &[&str],
) -> Result<Command, Error> {
    clutch_files::write(home.join("psx.cfg"), TEXT_OUTPUT.as_bytes())?;
    let mut machine = machine.clone();
    let images = match (&machine.bios, &mut machine.exe) {
        (Some(image), _) => vec![bios::checked(image)?; 3],
        (None, Some(exe)) => {
            let image = scratch.join("boot.rom");
            clutch_files::write(
                &image,
                &rom::generate(machine.video, header(exe)?.entry, sampler::handler()),
            )?;
            *exe = with_entry_point(exe, rom::ANNOUNCE);
            vec![image; 3]
        }
        (None, None) => bios::for_each_region()?,
    };
    let (game, disc) = match machine.write_exe(scratch)? {
        Some(exe) => (Some(exe), machine.disc_path(scratch)?),
        None => (machine.disc_path(scratch)?, None),
    };

    let program = Emulator::Mednafen.find()?;
    // Mednafen writes a card two seconds after the game does, or else as it ends.
    let mut command = match machine.card_file {
        Some(_) => Process::patient_command(&program),
        None => Process::command(&program),
    };
    for (setting, image) in ["-psx.bios_jp", "-psx.bios_na", "-psx.bios_eu"].into_iter().zip(images)
    {
        command.arg(setting).arg(image);
    }
    command.arg("-psx.dbg_exe_cdpath").arg(disc.unwrap_or_default());
    command.args(machine.sockets.options(scratch, machine.checked_card_file()?.as_deref())?);
    let is_pal = machine.video == Video::Pal;
    let settings = [
        // A disc with blank licence sectors is not recognised without this.
        ["-force_module", "psx"],
        ["-psx.bios_sanity", "0"],
        ["-psx.region_autodetect", if machine.exe.is_none() && !is_pal { "1" } else { "0" }],
        ["-psx.region_default", if is_pal { "eu" } else { "na" }],
    ];
    command.args(settings.as_flattened()).args(options).args(game).env("MEDNAFEN_HOME", home);
    Ok(command)
}

/// Removes Mednafen's remarks on things that are in order: that a device has come or gone, that it was asked
/// to end, that a card was not talked to the end, which it says of a multitap's other cards for every sector, and
/// that sound RAM's transfer control has its normal value.
pub(crate) fn remove_chatter(output: &mut Vec<u8>) {
    const REMARKS: [&str; 6] = [
        "[SPU] Global reg 0x2c set: 0x0004",
        "[MCR] Communication aborted",
        "Missing optional section",
        "Warning: Unused section",
        "Signal has been caught and dealt with: SIGTERM",
        "MUST TERMINATE ALL HUMANS",
    ];
    for remark in REMARKS {
        while let Some(start) = output.windows(remark.len()).position(|it| it == remark.as_bytes())
        {
            let length = output[start..].iter().position(|&byte| byte == b'\n');
            output.drain(start..length.map_or(output.len(), |length| start + length + 1));
        }
    }
}

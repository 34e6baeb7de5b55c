//! Mednafen's command line.

use std::path::Path;
use std::process::Command;

use crate::machine::{header, with_entry_point};
use crate::process::Process;
use crate::{bios, rom, Device, Emulator, Error, Machine, Video};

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
            clutch_files::write(&image, &rom::generate(machine.video, header(exe)?.entry))?;
            *exe = with_entry_point(exe, rom::ANNOUNCE);
            vec![image; 3]
        }
        (None, None) => bios::for_each_region()?,
    };
    let (game, disc) = match machine.write_exe(scratch)? {
        Some(exe) => (Some(exe), machine.disc_path(scratch)?),
        None => (machine.disc_path(scratch)?, None),
    };

    let mut command = Process::command(&Emulator::Mednafen.find()?);
    for (setting, image) in ["-psx.bios_jp", "-psx.bios_na", "-psx.bios_eu"].into_iter().zip(images)
    {
        command.arg(setting).arg(image);
    }
    command.arg("-psx.dbg_exe_cdpath").arg(disc.unwrap_or_default());
    let [one, two] = machine.devices.map(|device| match device {
        Device::Absent => "none",
        Device::Digital => "gamepad",
        Device::Analog => "dualanalog",
    });
    let is_pal = machine.video == Video::Pal;
    let settings = [
        // A disc with blank licence sectors is not recognised without this.
        ["-force_module", "psx"],
        ["-psx.bios_sanity", "0"],
        ["-psx.region_autodetect", if machine.exe.is_none() && !is_pal { "1" } else { "0" }],
        ["-psx.region_default", if is_pal { "eu" } else { "na" }],
        ["-psx.input.port1", one],
        ["-psx.input.port2", two],
    ];
    command.args(settings.as_flattened()).args(options).args(game).env("MEDNAFEN_HOME", home);
    Ok(command)
}

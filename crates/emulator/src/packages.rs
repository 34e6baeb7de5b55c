//! The system's package manager.

use std::process::Command;

/// Each manager's command that installs without asking.
const MANAGERS: [&[&str]; 6] = [
    &["apt-get", "install", "-y", "--no-install-recommends"],
    &["dnf", "install", "-y"],
    &["pacman", "-S", "--needed", "--noconfirm"],
    &["zypper", "install", "-y"],
    &["apk", "add"],
    &["brew", "install"],
];

pub fn manager() -> Option<&'static [&'static str]> {
    MANAGERS.into_iter().find(|manager| which::which(manager[0]).is_ok())
}

pub fn needs_sudo(manager: &[&str]) -> bool {
    manager[0] != "brew"
        && !Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0")
}

/// What this user would type to install `package`, if the system has a package manager that we know.
pub fn package_command(package: &str) -> Option<String> {
    let manager = manager()?;
    Some(format!(
        "{}{} {package}",
        if needs_sudo(manager) { "sudo " } else { "" },
        manager.join(" ")
    ))
}

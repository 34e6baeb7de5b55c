//! Importers that take long to compile. Each is behind a Cargo feature, so that a game builds only
//! those that it uses.

use crate::Error;

/// The error for files whose importers are behind `features`, which are off.
/// `clutch build` knows the command in it, and runs it for the user.
pub(crate) fn missing(features: &[&str]) -> Error {
    // A game's workspace has two packages, so Cargo must be told which.
    let package = std::env::var("CARGO_PKG_NAME").unwrap_or_else(|_| "NAME".into());
    let list = features.join(",");
    Error::new(format!("the importer is not turned on for `{list}`")).help(format!(
        "run `cargo add --package {package} --build psx-clutch-assets --features {list}`"
    ))
}

//! Importers that take long to compile. Each is behind a Cargo feature, so that a game builds only
//! those that it uses.

use crate::Error;

/// The error for a file whose importer is behind `feature`, which is off.
/// `clutch build` knows the command in it, and runs it for the user.
#[allow(dead_code, reason = "nothing calls it when every feature is on")]
pub(crate) fn missing(feature: &str) -> Error {
    // A game's workspace has two packages, so Cargo must be told which.
    let package = std::env::var("CARGO_PKG_NAME").unwrap_or_else(|_| "NAME".into());
    Error::new(format!("the `{feature}` importer is not turned on")).help(format!(
        "run `cargo add --package {package} --build psx-clutch-assets --features {feature}`"
    ))
}

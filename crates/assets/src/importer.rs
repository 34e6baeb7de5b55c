//! Importers that take long to compile. Each is behind a Cargo feature, so that a game builds only
//! those that it uses.

use crate::Error;

/// The error for a file whose importer is behind `feature`, which is off.
/// `clutch build` knows the command in it, and runs it for the user.
#[allow(dead_code, reason = "nothing calls it when every feature is on")]
pub(crate) fn missing(feature: &str) -> Error {
    Error::new(format!("the `{feature}` importer is not turned on"))
        .help(format!("run `cargo add --build psx-clutch-assets --features {feature}`"))
}

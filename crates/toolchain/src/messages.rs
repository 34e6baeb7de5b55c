//! What Cargo's JSON messages say of a build.

use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::Deserialize;

/// The messages that have the fields of a `T`.
pub(crate) fn of_kind<T: DeserializeOwned>(messages: &[u8]) -> Vec<T> {
    messages.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice).collect()
}

/// The files that build scripts have named in variables whose names start with `prefix`.
pub(crate) fn handed_over(messages: &[u8], prefix: &str) -> Vec<PathBuf> {
    #[derive(Deserialize)]
    struct BuildScript {
        env: Vec<(String, PathBuf)>,
    }
    let variables = of_kind(messages).into_iter().flat_map(|BuildScript { env }| env);
    variables.filter(|(name, _)| name.starts_with(prefix)).map(|(_, path)| path).collect()
}

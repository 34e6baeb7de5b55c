//! The TOML parser's errors, in a manifest's terms.

use super::Context;
use crate::Error;

/// Serde names an unknown key and the known ones between backquotes.
pub fn explain(error: &toml::de::Error, context: &Context) -> Error {
    let (span, message) = (error.span().unwrap_or_default(), error.message());
    let unknown =
        message.strip_prefix("unknown field `").and_then(|m| m.rsplit_once("`, expected"));
    let Some((key, known)) = unknown else {
        let plain = match message.rsplit_once("expected ") {
            Some((found, "u8" | "u16" | "u32" | "usize")) => format!("{found}expected a number"),
            Some((found, "a sequence")) => format!("{found}expected a list in [brackets]"),
            _ => message.into(),
        };
        let error = context.error(&span, plain);
        return match message {
            "invalid type: map, expected a sequence" => error.help("write [[art]], not [art]"),
            _ if message.contains("escape") || message.contains("unicode") => {
                error.help("write paths with /")
            }
            _ => error,
        };
    };
    let known: Vec<_> = known.split('`').skip(1).step_by(2).collect();
    let likeness = |name: &&str| (strsim::jaro_winkler(&key.to_lowercase(), name) * 100.0) as u32;
    let nearest =
        if key == "bpp" { Some("depth") } else { known.iter().copied().max_by_key(likeness) };
    let help = match nearest.filter(|name| key == "bpp" || likeness(name) >= 70) {
        _ if matches!(key, "version" | "screen_width" | "reserve" | "disc" | "beside") => {
            "move it to the top of the file".into()
        }
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the keys here are {}", known.join(", ")),
    };
    context.error(&span, format!("unknown key `{key}`")).help(help)
}

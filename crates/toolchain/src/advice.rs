//! What to do about the compiler's errors that come of this target's gaps.

const ATOMICS: &str = "The PlayStation has one thread, and Rust has no atomics, fences or `Arc` for it. Use `Cell`, \
    `Rc` or `clutch::Static`. Some crates have a feature that does without atomics, such as `portable-atomic`.";
const HEAP: &str =
    "For `Vec`, `String` and `format!`, put `clutch::heap!(64 * 1024);` beside `clutch::entry!`, \
    and take them from `alloc`, as in `use alloc::vec::Vec;`.";
const STD: &str = "The PlayStation has `core` and `alloc`, but no `std`. Most crates that can do without it need \
    `default-features = false`.";

/// Parts of an error's first line, and the advice for it.
const ADVICE: [(&[&str], &str); 3] = [
    (
        &["Atomic", "sync::atomic", "MipsISD::Sync", "__sync_", "alloc::sync", "`sync` in `alloc`"],
        ATOMICS,
    ),
    (
        &[
            "global memory allocator",
            "crate or module `alloc`",
            "import `alloc",
            "type `Vec`",
            "type `String`",
            "type `Box`",
            "macro `format`",
            "macro `vec`",
        ],
        HEAP,
    ),
    (&["crate for `std`", "crate or module `std`", "import `std"], STD),
];

/// The advice for a line of the compiler's messages, if it starts such an error.
pub(crate) fn for_line(line: &str) -> Option<&'static str> {
    let is_error = ["error", "ERROR"].iter().any(|word| line.contains(word));
    let is_about = |parts: &[&str]| parts.iter().any(|part| line.contains(part));
    ADVICE.iter().find(|(parts, _)| is_error && is_about(parts)).map(|&(_, advice)| advice)
}

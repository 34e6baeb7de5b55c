//! Identifiers for the names in a map, which may be anything and may repeat.

use std::collections::{HashMap, HashSet};

use crate::pipeline::names::identifier;

const KEYWORDS: &str = "Self abstract as async await become box break const continue crate do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return \
    self static struct super trait true try type typeof unsafe unsized use virtual where while yield";

/// The identifiers of one scope.
#[derive(Default)]
pub struct Scope {
    taken: HashSet<String>,
    /// The last number that was put after each.
    numbers: HashMap<String, usize>,
}

impl Scope {
    pub fn with(reserved: &[&str]) -> Self {
        Self { taken: reserved.iter().map(|&name| name.into()).collect(), ..Self::default() }
    }

    /// `LIKE_THIS`.
    pub fn constant(&mut self, name: &str) -> String {
        self.claim(words(name), "_")
    }

    /// `like_this`.
    pub fn field(&mut self, name: &str) -> String {
        self.claim(words(name).to_lowercase(), "_")
    }

    /// `LikeThis`.
    pub fn type_name(&mut self, name: &str) -> String {
        let words = words(name);
        let capitalised = |word: &str| {
            word.get(..1).unwrap_or("_").to_owned() + &word.get(1..).unwrap_or("").to_lowercase()
        };
        self.claim(words.split('_').map(capitalised).collect(), "")
    }

    fn claim(&mut self, mut base: String, separator: &str) -> String {
        if KEYWORDS.split(' ').any(|keyword| keyword == base) {
            base.push('_');
        }
        let mut name = base.clone();
        while !self.taken.insert(name.clone()) {
            let number = self.numbers.entry(base.clone()).or_insert(1);
            *number += 1;
            name = format!("{}{separator}{number}", base.trim_end_matches('_'));
        }
        name
    }
}

/// The words of a name in capitals, between underscores. A capital after a small letter starts one.
fn words(name: &str) -> String {
    let mut spaced = String::new();
    for letter in name.chars().take(64) {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    identifier(&spaced)
}

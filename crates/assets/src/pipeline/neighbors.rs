//! The manifests that others name under `beside`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::{Cache, Pack};
use crate::manifest::Manifest;
use crate::{Error, Result};

/// Packs each of them once, however many manifests name it.
pub struct Neighbors<'a> {
    pub cache: Option<&'a Cache>,
    /// The real paths of the manifests whose `beside` led to the one in hand.
    later: Vec<PathBuf>,
    packed: HashMap<PathBuf, Pack>,
}

impl<'a> Neighbors<'a> {
    pub fn new(cache: Option<&'a Cache>) -> Self {
        Self { cache, later: Vec::new(), packed: HashMap::new() }
    }

    /// The manifest at `path`, which `from` names.
    pub fn pack(&mut self, path: &Path, from: &Manifest) -> Result<&mut Pack> {
        let manifest = Manifest::open(path)?;
        let real = |path: &Path| path.canonicalize().map_err(Error::io(path));
        let key = real(path)?;
        self.later.push(real(&from.path)?);
        if self.later.contains(&key) {
            let cause = "manifests name each other under `beside`";
            return Err(Error::new(cause).help("keep the key only in the one that loads later"));
        }
        let ignore: fn(usize, usize) = |_, _| {};
        let pack =
            self.packed.remove(&key).map_or_else(|| Pack::placed(&manifest, self, ignore), Ok)?;
        self.later.pop();
        Ok(self.packed.entry(key).or_insert(pack))
    }
}

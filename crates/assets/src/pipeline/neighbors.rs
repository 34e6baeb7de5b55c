//! The manifests that others name under `beside`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::manifest::Manifest;
use crate::{Error, Result};

/// Packs each of them once, however many manifests name it.
pub struct Neighbors<Pack> {
    /// The real paths of the manifests whose `beside` led to the one in hand.
    later: Vec<PathBuf>,
    packed: HashMap<PathBuf, Pack>,
}

impl<Pack> Neighbors<Pack> {
    pub fn new() -> Self {
        Self { later: Vec::new(), packed: HashMap::new() }
    }

    /// What `pack` makes of the manifest at `path`, which `from` names.
    pub fn get(
        &mut self,
        path: &Path,
        from: &Manifest,
        pack: impl FnOnce(&Manifest, &mut Self) -> Result<Pack>,
    ) -> Result<&mut Pack> {
        let manifest = Manifest::open(path)?;
        let real = |path: &Path| path.canonicalize().map_err(Error::io(path));
        let key = real(path)?;
        self.later.push(real(&from.path)?);
        if self.later.contains(&key) {
            let cause = "manifests name each other under `beside`";
            return Err(Error::new(cause).help("keep the key only in the one that loads later"));
        }
        let pack = self.packed.remove(&key).map_or_else(|| pack(&manifest, self), Ok)?;
        self.later.pop();
        Ok(self.packed.entry(key).or_insert(pack))
    }
}

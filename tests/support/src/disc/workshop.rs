//! A folder to make discs in.

use std::fs;
use std::path::PathBuf;

use clutch_disc::Disc;
use tempfile::TempDir;

/// Bytes that do not repeat from sector to sector.
pub fn noise(length: usize, seed: u64) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

/// A PS-EXE whose header says that it loads `size` bytes at `address`, and which holds 4,096.
pub fn executable(address: u32, size: u32) -> Vec<u8> {
    let mut header = b"PS-X EXE".to_vec();
    header.resize(0x18, 0);
    header.extend([address, size].iter().flat_map(|word| word.to_le_bytes()));
    header.resize(2048, 0);
    [header, noise(4096, 0)].concat()
}

pub struct Workshop(TempDir);

impl Workshop {
    #[allow(clippy::new_without_default, reason = "it writes to the disk")]
    pub fn new() -> Self {
        let workshop = Self(TempDir::new().unwrap());
        workshop.put("game.exe", &executable(0x8001_0000, 4096));
        workshop
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, bytes: &[u8]) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    /// A disc of `game.exe` and whatever is in `files`.
    pub fn disc(&self) -> Result<Disc, clutch_disc::Error> {
        fs::create_dir_all(self.path("files")).unwrap();
        let mut disc = Disc::new(self.path("game.exe"))?;
        disc.add_contents(self.path("files"))?;
        Ok(disc)
    }
}

//! Writes a 30 MB and a 300 MB disc, and compares their time and their memory.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::time::Instant;

use test_support::disc::{noise, Workshop};

const RUNS: usize = 7;
const PIECE: usize = 100_000;

/// The most memory that this process has had, in KiB. Only Linux tells.
fn peak_memory() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

/// The quickest of several runs in milliseconds, for `files` files of `pieces` times 100 kB.
fn time(files: usize, pieces: usize) -> f64 {
    let workshop = Workshop::new();
    let piece = noise(PIECE, 1);
    for number in 0..files {
        let mut file = File::create(workshop.put(&format!("files/data/{number}"), b"")).unwrap();
        (0..pieces).for_each(|_| file.write_all(&piece).unwrap());
    }
    let run = |_| {
        let start = Instant::now();
        let image = workshop.disc().unwrap().write(workshop.path("game.cue"), |_| {}).unwrap();
        let elapsed = start.elapsed();

        let (mut track, mut last) = (File::open(&image.bin).unwrap(), [0; 2048]);
        track.seek(SeekFrom::End(24 - 151 * 2352)).unwrap();
        track.read_exact(&mut last).unwrap();
        assert!(piece.ends_with(&last[..pieces * PIECE % 2048]) && image.files == files + 2);
        fs::remove_file(image.bin).unwrap();
        elapsed.as_secs_f64() * 1000.0
    };
    (0..RUNS).map(run).fold(f64::MAX, f64::min)
}

fn main() {
    let (small, small_memory) = (time(10, 30), peak_memory());
    let (large, large_memory) = (time(10, 300), peak_memory());
    println!("bench disc_30mb {small:.1} ms");
    println!("bench disc_300mb {large:.1} ms");
    println!("bench disc_300mb_time_ratio {:.2} x", large / small);
    if let Some((small, large)) = small_memory.zip(large_memory) {
        println!("bench disc_300mb_memory {large} KiB");
        println!("bench disc_300mb_memory_ratio {:.2} x", large / small);
    }
    println!("bench disc_3000_files_300mb {:.1} ms", time(3000, 1));
}

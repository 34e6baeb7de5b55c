//! Quantises true-colour pictures from PNG to PNG, beside `pngquant`. Each has one thread, neither
//! dithers, both results are reduced to 15 bits, and the time that `pngquant` takes to start is not
//! counted. Each figure is the worst of three pictures.

use std::fs;
use std::path::Path;
use std::process::Command;

use clutch_assets::{Converted, Image, Options};
use clutch_core::color::Color;
use clutch_core::tim::Mode;
use test_support::benchmark::{landscape, quickest};
use test_support::photographs::mean_cells_error;

const SIZES: [(usize, usize); 3] = [(128, 128), (320, 240), (1024, 512)];

/// The mean squared error of a channel, from 0 to 255.
fn error(source: &Path, result: &Path, colors: usize) -> f64 {
    let (source, result) = (Image::open(source).unwrap(), Image::open(result).unwrap());
    assert!(result.palettes[0].len() <= colors && result.frames == source.frames);
    let (source, result) = (source.rgba(), result.rgba());
    let squares = source.iter().zip(result.iter()).flat_map(|(wanted, &got)| {
        let got = Color::from_rgba(got, false).to_rgba();
        (0..3).map(move |at| f64::from(wanted[at].abs_diff(got[at])).powi(2))
    });
    squares.sum::<f64>() / (3 * source.len()) as f64
}

fn pngquant(arguments: &[&str], folder: &Path) {
    let mut command = Command::new("pngquant");
    let output = command.args(arguments).env("OMP_NUM_THREADS", "1").current_dir(folder).output();
    assert!(output.expect("pngquant is installed").status.success());
}

fn cells() {
    let Some(imports) = std::env::var_os("CLUTCH_IMPORTS") else {
        return eprintln!(
            "cells_error_own and cells_error_16 are left out: CLUTCH_IMPORTS is not set"
        );
    };
    for (name, cluts) in [("own", None), ("16", Some(16))] {
        println!("bench cells_error_{name} {:.3} x", mean_cells_error(imports.as_ref(), cluts));
    }
}

fn main() {
    cells();
    let folder = tempfile::tempdir().unwrap();
    let [source, ours, theirs] = ["in.png", "a.png", "b.png"].map(|it| folder.path().join(it));
    let start_up = quickest(|| pngquant(&["--version"], folder.path()));
    for (colors, mode) in [(16, Mode::Four), (256, Mode::Eight)] {
        let (mut errors, mut times) = (Vec::new(), Vec::new());
        for (seed, (width, height)) in SIZES.into_iter().enumerate() {
            fs::write(&source, landscape(width, height, seed)).unwrap();
            let options = Options { mode: Some(mode), ..Options::default() };
            let our_time = quickest(|| {
                let art = Converted::new(Image::open(&source).unwrap(), &options).unwrap();
                fs::write(&ours, art.to_png().unwrap()).unwrap();
            });
            let arguments = ["--nofs", "--force", "-o", "b.png", &colors.to_string(), "in.png"];
            let their_time = quickest(|| pngquant(&arguments, folder.path())) - start_up;
            errors.push(error(&source, &ours, colors) / error(&source, &theirs, colors));
            times.push(our_time / their_time);
        }
        let worst = |ratios: Vec<f64>| ratios.into_iter().fold(0.0, f64::max);
        println!("bench quantize_{colors}_error_ratio {:.3} x", worst(errors));
        println!("bench quantize_{colors}_time_ratio {:.3} x", worst(times));
    }
}

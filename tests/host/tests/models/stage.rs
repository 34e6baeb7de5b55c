//! Hands a scene to the console's stage program, and compares what it drew with the reference.

use bytemuck::Zeroable;
use emulated_tests::{finish_twice, machine, picture_path, Picture};

use crate::files::{self, Moment, Poly};
use crate::job::{Instance, Job};
use crate::reference;
use crate::textures::Tim;

#[derive(Clone)]
pub struct Scene {
    pub job: Job,
    pub objects: Vec<Vec<Poly>>,
    pub frames: Vec<Moment>,
    pub tims: Vec<Tim>,
    pub instances: Vec<Instance>,
}

/// An unturned instance, as the file has it.
pub fn at(position: [i32; 3]) -> Instance {
    let zeroed = Instance::zeroed();
    Instance {
        position,
        scale: [4096; 3],
        tint: 0xFF_FFFF,
        rows: [-1; 2],
        layer: -1,
        blend: -1,
        ..zeroed
    }
}

/// The picture that the console draws of these files, and its text output.
pub fn perform(
    job: &Job,
    instances: &[Instance],
    tmd: &[u8],
    tod: &[u8],
    tims: &[Vec<u8>],
) -> (Picture, String) {
    perform_words(job, instances, [&[]; 3], tmd, tod, tims)
}

/// As [`perform`], with the `words` that a job may have in place of files.
pub fn perform_words(
    job: &Job,
    instances: &[Instance],
    words: [&[u32]; 3],
    tmd: &[u8],
    tod: &[u8],
    tims: &[Vec<u8>],
) -> (Picture, String) {
    let (mut job, mut bytes) = (*job, Vec::new());
    let mut append = |file: &[u8]| {
        bytes.extend(file);
        [bytes.len() - file.len(), bytes.len()].map(|offset| offset as u32)
    };
    job.words = words.map(|words| append(bytemuck::cast_slice(words)));
    (job.tmd, job.tod) = (append(tmd), append(tod));
    job.tims.iter_mut().zip(tims).for_each(|(span, tim)| *span = append(tim));
    job.instances[..instances.len()].copy_from_slice(instances);
    job.instance_count = instances.len() as u32;
    assert!(bytes.len() <= crate::job::FILE_BYTES);
    let bytes = [bytemuck::bytes_of(&job), &bytes].concat();

    let mut session = machine("models-programs", "stage").start().unwrap();
    let inbox = session.run_until("inbox ").unwrap()["inbox ".len()..].trim().parse().unwrap();
    let mut snapshot = session.snapshot().unwrap();
    snapshot.ram_mut(inbox, bytes.len()).copy_from_slice(&bytes);
    session.restore(&snapshot).unwrap();
    let text = finish_twice(&mut session);
    (session.snapshot().unwrap().picture(), text)
}

impl Scene {
    /// `polys` as one object, seen along +Z from the origin under two coloured lights.
    pub fn new(polys: Vec<Poly>, instances: &[Instance]) -> Self {
        let job = Job {
            width: 320,
            background: 0x30_1060,
            target: [0, 0, 1],
            projection: 256,
            near: 16,
            far: 16_384,
            warp: 2,
            ambient: 0x30_3840,
            lights: [[2, 3, 3, 0xC0_B090], [-3, -1, 1, 0x20_4080], [0; 4]],
            ..Job::zeroed()
        };
        Self {
            job,
            objects: vec![polys],
            frames: Vec::new(),
            tims: Vec::new(),
            instances: instances.to_vec(),
        }
    }

    pub fn perform(&self) -> (Picture, String) {
        let tod = if self.frames.is_empty() { Vec::new() } else { files::tod(1, &self.frames) };
        let tims: Vec<_> = self.tims.iter().map(Tim::bytes).collect();
        perform(&self.job, &self.instances, &files::tmd(&self.objects), &tod, &tims)
    }

    /// Checks that each pixel of either picture has its like in the other, at most `reach` pixels
    /// away. Leaves both in `target/pictures`, and returns the text output.
    #[track_caller]
    pub fn check(&self, name: &str, reach: usize) -> String {
        let ((actual, text), expected) = (self.perform(), reference::render(self));
        actual.save(picture_path(&format!("models-{name}"))).unwrap();
        expected.save(picture_path(&format!("models-{name}.expected"))).unwrap();
        assert!(text.contains("overflowed 0") && !text.contains("refused"), "{text}");
        let is_drawn = |pixel: [u8; 3]| {
            !are_alike(pixel, [16, 8, 0].map(|shift| (self.job.background >> shift) as u8))
        };
        assert!(
            expected.pixels().iter().filter(|&&pixel| is_drawn(pixel)).count() > 40,
            "{name} is empty"
        );
        let spills = strays(&actual, &expected, reach, |a, b| is_drawn(a) == is_drawn(b));
        let (wrong, missing) = (
            strays(&actual, &expected, reach, are_alike),
            strays(&expected, &actual, reach, are_alike),
        );
        assert_eq!(spills, [], "{name} has holes, or draws outside its outline");
        // The GPU's whole-pixel corners open some slivers, and close others.
        assert!(
            wrong.len().max(missing.len()) <= 60,
            "{name}: wrong at {wrong:?}, missing at {missing:?}"
        );
        text
    }
}

/// Whether two colours are within a step of 32 in each channel.
pub fn are_alike(a: [u8; 3], b: [u8; 3]) -> bool {
    (0..3).all(|channel| (a[channel] >> 3).abs_diff(b[channel] >> 3) <= 1)
}

/// The pixels of `picture` that match none within `reach` in `other`.
pub fn strays(
    picture: &Picture,
    other: &Picture,
    reach: usize,
    matches: impl Fn([u8; 3], [u8; 3]) -> bool,
) -> Vec<(usize, usize)> {
    let (width, height) = (picture.width(), picture.height());
    let around = |at: usize, size: usize| at.saturating_sub(reach)..(at + reach + 1).min(size);
    let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let is_stray = |&(x, y): &(usize, usize)| {
        let pixel = picture.pixels()[y * width + x];
        let is_like = |x: usize, y: usize| matches(pixel, other.pixels()[y * width + x]);
        // At the screen's edge, the like may lie outside the picture.
        let is_inside = around(x, width).len().min(around(y, height).len()) > 2 * reach;
        is_inside
            && !is_like(x, y)
            && !around(y, height).any(|y| around(x, width).any(|x| is_like(x, y)))
    };
    places.filter(is_stray).collect()
}

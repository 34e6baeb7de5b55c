//! A TMD's sprites show their texels one for one, from where their vertices appear.

use emulated_tests::{assert_picture, Picture};

use crate::files::Poly;
use crate::stage::{at, perform, Scene};
use crate::textures::{texel, Tim};

const DEPTH: i32 = 1024;
/// A sprite's mode, the pixel of its vertex, its first texel and its size.
type Sprite = (u8, [i32; 2], [u8; 2], [i32; 2]);
/// The first two overlap.
const SPRITES: [Sprite; 6] = [
    (0x7C, [110, 104], [8, 8], [16, 16]),
    (0x64, [100, 90], [3, 2], [27, 21]),
    (0x74, [200, 40], [20, 4], [8, 8]),
    (0x6C, [250, 200], [31, 31], [1, 1]),
    (0x66, [30, 150], [0, 0], [32, 32]),
    (0x64, [-20, -12], [0, 0], [32, 32]),
];

/// An object for each sprite. Each is further away than the one before.
fn tmd(mapping: &Poly) -> Vec<u8> {
    let (mut table, mut data) = (vec![0x41, 0, SPRITES.len() as u32], Vec::<u16>::new());
    for (number, (mode, [x, y], [u, v], [width, height])) in (0..).zip(SPRITES) {
        let start = (28 * SPRITES.len() + 2 * data.len()) as u32;
        table.extend([start, 1, 0, 0, start + 8, 1, 0]);
        let zoom = DEPTH / 256 + number;
        data.extend([(x - 160) * zoom, (y - 120) * zoom, 256 * number, 0].map(|part| part as u16));
        let size = if mode & 0x18 == 0 { vec![width as u16, height as u16] } else { vec![] };
        data.extend([(2 + size.len() as u16 / 2) << 8, u16::from(mode) << 8 | 1, 0, mapping.tsb]);
        let [left, top] = mapping.uv[0];
        data.extend([u16::from_le_bytes([left + u, top + v]), mapping.cba].into_iter().chain(size));
    }
    [bytemuck::cast_slice(&table), bytemuck::cast_slice::<_, u8>(&data)].concat()
}

#[test]
fn every_size_of_sprite_is_exact_and_sorted_wherever_its_texture_lies() {
    let tims = [Tim { at: [680, 100], clut_at: [32, 480], palettes: 3, ..Tim::FOUR_BIT }];
    let (mapping, job) = (tims[0].on(Poly::default(), 2), Scene::new(Vec::new(), &[]).job);
    let actual = perform(&job, &[at([0, 0, DEPTH])], &tmd(&mapping), &[], &[tims[0].bytes()]).0;

    let background = [16, 8, 0].map(|shift| (job.background >> shift) as u8);
    let expected = Picture::from_fn(320, 240, |x, y| {
        let shown = SPRITES.iter().find_map(|&(mode, corner, first, size)| {
            let along = |axis: usize| {
                let into = [x, y][axis] as i32 - corner[axis];
                let start = usize::from(mapping.uv[0][axis] + first[axis]);
                (0..size[axis]).contains(&into).then(|| start + into as usize)
            };
            let color = texel(&tims, &mapping, along(0)?, along(1)?, 0);
            let behind = if mode & 2 == 0 { color } else { background.map(f64::from) };
            Some([0, 1, 2].map(|channel| ((color[channel] + behind[channel]) / 2.0) as u8))
        });
        shown.unwrap_or(background)
    });
    assert_picture("models-sprites", &actual, &expected);
}

//! Textures show the same wherever they are really loaded, in the palette that was asked for.

use crate::files::Poly;
use crate::float::Point;
use crate::job::Instance;
use crate::shapes::face;
use crate::stage::{at, Scene};

/// A 32×32 image of sixteen squares, each in its own colour, and where its author put it.
#[derive(Clone)]
pub struct Tim {
    /// 0, 1 or 2, for 4, 8 or 16 bits.
    pub depth: u16,
    pub at: [u16; 2],
    pub clut_at: [u16; 2],
    pub palettes: u16,
}

impl Tim {
    pub const FOUR_BIT: Self = Self { depth: 0, at: [640, 0], clut_at: [0, 480], palettes: 1 };

    /// Every colour has the blend flag.
    fn color(&self, palette: u16, index: u16) -> u16 {
        let seed = index % 16 + 5 * palette + self.at[0] / 8;
        0x8000 | (4 + seed * 7 % 27) | (2 + seed * 11 % 29) << 5 | (seed * 17 % 31) << 10
    }

    pub fn bytes(&self) -> Vec<u8> {
        let block = |[x, y]: [u16; 2], width: u16, cells: Vec<u16>| {
            [vec![12 + 2 * cells.len() as u16, 0, x, y, width, cells.len() as u16 / width], cells]
                .concat()
        };
        let (bits, per_cell) = (4 << self.depth, 4 >> self.depth);
        let value = |texel: u16| match texel / 256 * 4 + texel % 32 / 8 {
            square if self.depth == 2 => self.color(0, square),
            square => square + 160 * self.depth,
        };
        let cells = (0..1024 / per_cell)
            .map(|cell| (0..per_cell).map(|n| value(cell * per_cell + n) << (n * bits)).sum());
        let mut halves = vec![0x10, 0, self.depth, 0];
        if self.depth != 2 {
            let entries = 1 << bits;
            halves[2] |= 8;
            let colors = (0..self.palettes * entries).map(|n| self.color(n / entries, n % entries));
            halves.extend(block(self.clut_at, entries, colors.collect()));
        }
        halves.extend(block(self.at, 32 / per_cell, cells.collect()));
        bytemuck::cast_slice(&halves).to_vec()
    }

    /// `poly`, showing this image in `palette`.
    pub fn on(&self, poly: Poly, palette: u16) -> Poly {
        let ([x, y], [clut_x, clut_y]) = (self.at, self.clut_at);
        let uv = poly.uv.map(|[u, v]| [u + (x % 64 * (4 >> self.depth)) as u8, v + y as u8]);
        let tsb = poly.tsb | (x / 64) | (y / 256) << 4 | self.depth << 7;
        Poly { uv, tsb, cba: (clut_y + palette) << 6 | (clut_x / 16), ..poly }
    }
}

/// What `poly` would show at (`u`, `v`) if every TIM lay where it asks to, in channel order `row`.
pub fn texel(tims: &[Tim], poly: &Poly, u: usize, v: usize, row: usize) -> Point {
    const ORDERS: [[u16; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let per_cell = 4 >> (poly.tsb >> 7);
    let (x, y) = ((poly.tsb & 15) * 64 * per_cell + u as u16, (poly.tsb & 16) * 16 + v as u16);
    let within = |tim: &Tim| (x.wrapping_sub(tim.at[0] * per_cell), y.wrapping_sub(tim.at[1]));
    let tim = tims.iter().find(|tim| within(tim).0 < 32 && within(tim).1 < 32).unwrap();
    let color =
        tim.color((poly.cba >> 6) - tim.clut_at[1], within(tim).1 / 8 * 4 + within(tim).0 / 8);
    ORDERS[if tim.depth == 2 { 0 } else { row.min(5) }]
        .map(|channel| f64::from(color >> (5 * channel) & 31) * 8.0)
}

/// Six quads in a row, from images of every depth that claim both halves of VRAM.
fn gallery(instances: &[Instance]) -> Scene {
    let tims = vec![
        Tim::FOUR_BIT,
        Tim { at: [680, 100], clut_at: [32, 480], palettes: 3, ..Tim::FOUR_BIT },
        Tim { depth: 1, at: [336, 300], clut_at: [256, 490], palettes: 2 },
        Tim { depth: 2, at: [970, 470], clut_at: [0, 0], palettes: 0 },
    ];
    let shown = [(0, 0), (1, 0), (1, 2), (2, 0), (2, 1), (3, 0)].into_iter().zip(0..);
    let polys = shown.map(|((tim, palette), column)| {
        let quad = Poly { colors: [[128; 3]; 4], ..face(0x2D, 1, [column * 200 - 500, 0], 70) };
        tims[tim].on(quad, palette)
    });
    let polys = polys.collect();
    Scene { tims, ..Scene::new(polys, instances) }
}

#[test]
fn textures_are_found_in_either_half_of_vram() {
    let mut scene = gallery(&[at([0, 0, 1024])]);
    let halves = |text: String| -> Vec<_> {
        let pages = text.lines().filter_map(|line| line.strip_prefix("texture page "));
        pages.map(|page| page.trim().parse::<u32>().unwrap() / 16).collect()
    };
    scene.job.blocked = [384, 256, 640, 256];
    assert_eq!(halves(scene.check("upper-half", 1)), [0; 4]);
    scene.job.blocked = [320, 0, 704, 256];
    assert_eq!(halves(scene.check("lower-half", 1)), [1; 4]);
}

#[test]
fn each_instance_has_its_own_clut_row() {
    let rows = [-1, 1, 3, 200, 0].into_iter().zip(0..);
    let instances =
        rows.map(|(row, line)| Instance { rows: [row; 2], ..at([0, line * 180 - 360, 1024]) });
    gallery(&instances.collect::<Vec<_>>()).check("clut-rows", 1);
}

#[test]
fn fog_picks_a_clut_row_for_each_polygon() {
    // Turned, so that each quad lies a row's worth of fog deeper than the one before.
    let turned = |y, rows| Instance { angles: [0, -341, 0], rows, ..at([0, y, 1400]) };
    let mut scene = gallery(&[turned(-300, [0, 5]), turned(0, [5, 0]), turned(300, [-1; 2])]);
    scene.job.fog = [1150, 1650, 0];
    scene.check("clut-fog", 2);
}

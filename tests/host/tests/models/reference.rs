//! Draws a scene by casting a ray through each pixel, with a depth buffer and true perspective.

use std::array::from_fn;

use emulated_tests::Picture;

use crate::files::Poly;
use crate::float::{dot, play, Affine, Point};
use crate::job::{Instance, Job};
use crate::stage::Scene;
use crate::textures::texel;

pub fn cross(a: Point, b: Point) -> Point {
    from_fn(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
}

fn unit(vector: Point) -> Point {
    vector.map(|part| part / dot(vector, vector).sqrt())
}

fn channels(color: u32) -> Point {
    [16, 8, 0].map(|shift| f64::from(color >> shift & 255))
}

/// From the world to the camera's space.
pub fn camera(job: &Job) -> Affine {
    let forward = unit(from_fn(|axis| f64::from(job.target[axis] - job.eye[axis])));
    let right = unit(cross([0.0, 1.0, 0.0], forward));
    let turn = Affine { rows: [right, cross(forward, right), forward], shift: [0.0; 3] };
    Affine { shift: turn.turn(job.eye.map(|part| -f64::from(part))), ..turn }
}

/// From an instance to the world.
pub fn placement(instance: &Instance) -> Affine {
    let degrees = instance.angles.map(|angle| f64::from(angle) * 360.0 / 4096.0);
    Affine::new(
        degrees,
        instance.scale.map(|factor| f64::from(factor) / 4096.0),
        instance.position.map(f64::from),
    )
}

struct Canvas<'a> {
    scene: &'a Scene,
    /// The left, top, width and height that are drawn in.
    window: [f64; 4],
    /// For each pixel, the nearest thing's rank and depth, and its colour.
    pixels: Vec<((i32, f64), Point)>,
}

pub fn render(scene: &Scene) -> Picture {
    let (job, width) = (&scene.job, scene.job.width as usize);
    let window = if job.viewport[2] == 0 { [0, 0, width as i32, 240] } else { job.viewport };
    let pixels = vec![((i32::MAX, 0.0), channels(job.background)); width * 240];
    let mut canvas = Canvas { scene, window: window.map(f64::from), pixels };
    for instance in &scene.instances {
        let world = placement(instance);
        if scene.frames.is_empty() {
            scene.objects.iter().flatten().for_each(|poly| canvas.draw(poly, &world, instance));
        }
        for part in play(&scene.frames, instance.frame).values() {
            let Some(id) =
                usize::from(part.model).checked_sub(1).filter(|_| part.attributes >> 31 == 0)
            else {
                continue;
            };
            let blend = if part.attributes >> 30 == 1 {
                (part.attributes >> 28 & 3) as i32
            } else {
                instance.blend
            };
            let instance =
                Instance { blend, unlit: instance.unlit | part.attributes & 64, ..*instance };
            let object = if job.objects == [0; 8] { id } else { job.objects[id].into() };
            scene.objects[object]
                .iter()
                .for_each(|poly| canvas.draw(poly, &world.of(&part.world), &instance));
        }
    }
    Picture::from_fn(width, 240, |x, y| canvas.pixels[y * width + x].1.map(|channel| channel as u8))
}

impl Canvas<'_> {
    /// Pixels for a unit at a depth of 1, across and down.
    fn zoom(&self) -> [f64; 2] {
        let job = &self.scene.job;
        [f64::from(job.projection * job.width) / 320.0, f64::from(job.projection)]
    }

    fn on_screen(&self, point: Point) -> [f64; 2] {
        from_fn(|axis| {
            self.window[axis]
                + self.window[axis + 2] / 2.0
                + point[axis] * self.zoom()[axis] / point[2]
        })
    }

    fn fog(&self, depth: f64) -> f64 {
        let [near, far, _] = self.scene.job.fog.map(f64::from);
        if far == 0.0 {
            0.0
        } else {
            ((depth - near) / (far - near)).clamp(0.0, 1.0)
        }
    }

    /// A corner's colour under the lights. `side` is -1 for the back of a face.
    fn shade(
        &self,
        poly: &Poly,
        corner: usize,
        world: &Affine,
        instance: &Instance,
        side: f64,
    ) -> Point {
        let is_white = (0..poly.points.len()).all(|corner| poly.color(corner) == [255; 3]);
        let color =
            if is_white { channels(instance.tint) } else { poly.color(corner).map(f64::from) };
        if !poly.is_lit() || instance.unlit != 0 {
            return color;
        }
        let normal = unit(world.turn(poly.normal(corner).map(|part| side * f64::from(part))));
        let job = &self.scene.job;
        from_fn(|channel| {
            let direct = job.lights.iter().filter(|light| light[3] != 0).map(|&[x, y, z, color]| {
                (-dot(normal, unit([x, y, z].map(f64::from)))).max(0.0)
                    * channels(color as u32)[channel]
            });
            (color[channel] * (channels(job.ambient)[channel] + direct.sum::<f64>()) / 255.0)
                .min(255.0)
        })
    }

    fn draw(&mut self, poly: &Poly, world: &Affine, instance: &Instance) {
        let to_view = camera(&self.scene.job).of(world);
        let points: Vec<_> =
            poly.points.iter().map(|point| to_view.apply(point.map(f64::from))).collect();
        if points.iter().all(|point| point[2] >= f64::from(self.scene.job.far)) {
            return;
        }
        if let [from, to] = points[..] {
            let colors = [0, 1].map(|corner| self.shade(poly, corner, world, instance, 1.0));
            for share in (0..=50_000).map(|step| f64::from(step) / 50_000.0) {
                let mix = |a: Point, b: Point| from_fn(|i| a[i] + (b[i] - a[i]) * share);
                let point = mix(from, to);
                self.plot(
                    self.on_screen(point).map(f64::round),
                    point[2],
                    mix(colors[0], colors[1]),
                    poly,
                    instance,
                );
            }
            return;
        }
        let middle = if points.len() == 4 { &points[1..3] } else { &points[..] };
        let depth = middle.iter().map(|point| point[2]).sum::<f64>() / middle.len() as f64;
        let handedness = dot(world.rows[0], cross(world.rows[1], world.rows[2])).signum();
        for corners in &[[0, 1, 2], [1, 3, 2]][..points.len() - 2] {
            let [a, b, c] = corners.map(|corner| points[corner]);
            let side = dot(a, cross(b, c)).signum() * handedness;
            if side > 0.0 || poly.flag & 2 != 0 {
                let colors = corners.map(|corner| self.shade(poly, corner, world, instance, side));
                self.triangle(
                    [a, b, c],
                    colors,
                    corners.map(|corner| poly.uv[corner]),
                    depth,
                    poly,
                    instance,
                );
            }
        }
    }

    fn triangle(
        &mut self,
        points: [Point; 3],
        colors: [Point; 3],
        uv: [[u8; 2]; 3],
        middle: f64,
        poly: &Poly,
        instance: &Instance,
    ) {
        let span = |axis: usize| {
            let (first, last) = (self.window[axis], self.window[axis] + self.window[axis + 2]);
            let mut ends = points.map(|point| self.on_screen(point)[axis].clamp(first, last));
            ends.sort_by(f64::total_cmp);
            if points.iter().all(|point| point[2] > 0.0) {
                ends[0] as i32..=ends[2] as i32
            } else {
                first as i32..=last as i32
            }
        };
        let (across, down, centre, zoom) =
            (span(0), span(1), self.on_screen([0.0, 0.0, 1.0]), self.zoom());
        let planes =
            [0, 1, 2].map(|corner| cross(points[(corner + 1) % 3], points[(corner + 2) % 3]));
        for pixel in down.flat_map(|y| across.clone().map(move |x| [f64::from(x), f64::from(y)])) {
            let ray = [(pixel[0] - centre[0]) / zoom[0], (pixel[1] - centre[1]) / zoom[1], 1.0];
            let weights = planes.map(|plane| dot(plane, ray));
            let weights = weights.map(|weight| weight / (weights[0] + weights[1] + weights[2]));
            if weights.iter().any(|&weight| weight < -1e-9 || weight.is_nan()) {
                continue;
            }
            let depth = dot(weights, points.map(|point| point[2]));
            let mut fog = self.fog(if poly.mode & 0x10 != 0 { depth } else { middle });
            let mut texture = [128.0; 3];
            if poly.is_textured() {
                let [near, far] = instance.rows.map(|row| f64::from(row.max(0)));
                let row = (near + (far - near) * self.fog(middle)).round() as usize;
                fog = if near == far || poly.tsb >> 7 == 2 { fog } else { 0.0 };
                let [u, v] =
                    [0, 1].map(|axis| dot(weights, uv.map(|uv| uv[axis].into())).round() as usize);
                texture = texel(&self.scene.tims, poly, u, v, row);
            }
            let color = from_fn(|channel| {
                let lit = dot(weights, colors.map(|color| color[channel]));
                (lit + (channels(self.scene.job.fog[2])[channel] - lit) * fog) * texture[channel]
                    / 128.0
            });
            self.plot(pixel, depth, color, poly, instance);
        }
    }

    /// What blends is taken to lie over nothing but the background.
    fn plot(
        &mut self,
        [x, y]: [f64; 2],
        depth: f64,
        color: Point,
        poly: &Poly,
        instance: &Instance,
    ) {
        let (job, [left, top, width, height]) = (&self.scene.job, self.window);
        if depth < f64::from(job.near)
            || !(left..left + width).contains(&x)
            || !(top..top + height).contains(&y)
        {
            return;
        }
        let own_mode = if poly.is_textured() { i32::from(poly.tsb >> 5 & 3) } else { 0 };
        let mode = if instance.blend < 0 && poly.mode & 2 != 0 { own_mode } else { instance.blend };
        let shares =
            [(0.0, 1.0), (0.5, 0.5), (1.0, 1.0), (1.0, -1.0), (1.0, 0.25)][(mode + 1) as usize];
        let color = from_fn(|i| {
            channels(job.background)[i] * shares.0
                + (color[i].min(255.0) / 8.0).floor() * 8.0 * shares.1
        });
        let order = (
            if instance.layer < 0 { 0 } else { 8 - instance.layer },
            depth + f64::from(instance.bias),
        );
        let pixel = &mut self.pixels[y as usize * job.width as usize + x as usize];
        if order < pixel.0 {
            *pixel = (order, color);
        }
    }
}

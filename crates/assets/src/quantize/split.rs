//! First clusters: again and again, make the one cut that removes the most error.

use std::ops::Range;

use super::Point;

/// Weighted sums of red, green and blue, then the weight.
type Sums = [f64; 4];

/// A cluster's points, and its best cut: those up to `limit` on `axis` from the rest.
struct Cluster {
    points: Range<usize>,
    gain: f64,
    axis: usize,
    limit: f32,
}

/// Sorts `points` into at most `count` clusters, and returns how many there are.
pub fn split(points: &mut [Point], count: usize) -> usize {
    let solid = partition(points, 3, 0.0);
    let kinds = [0..solid, solid..points.len()].into_iter().filter(|kind| !kind.is_empty());
    let mut clusters: Vec<_> = kinds.map(|kind| measure(points, kind)).collect();
    while clusters.len() < count {
        let best = clusters.iter_mut().max_by(|a, b| a.gain.total_cmp(&b.gain));
        let Some(best) = best.filter(|best| best.gain > 0.0) else { break };
        let Range { start, end } = best.points;
        let middle = start + partition(&mut points[start..end], best.axis, best.limit);
        *best = measure(points, start..middle);
        clusters.push(measure(points, middle..end));
    }
    for (number, cluster) in clusters.iter().enumerate() {
        points[cluster.points.clone()].iter_mut().for_each(|point| point.cluster = number as u8);
    }
    clusters.len()
}

/// Moves the points up to `limit` on `axis` to the front, and counts them.
fn partition(points: &mut [Point], axis: usize, limit: f32) -> usize {
    let mut front = 0;
    for at in 0..points.len() {
        if points[at].position[axis] <= limit {
            points.swap(front, at);
            front += 1;
        }
    }
    front
}

fn measure(points: &[Point], range: Range<usize>) -> Cluster {
    let mut slices = [[[0.0; 4]; 32]; 3];
    let mut total = [0.0; 4];
    for point in &points[range.clone()] {
        let ([red, green, blue, _], weight) = (point.position, point.weight as f64);
        let sums = [red as f64 * weight, green as f64 * weight, blue as f64 * weight, weight];
        add(&mut slices[0][red as usize], &sums);
        add(&mut slices[1][green as usize], &sums);
        add(&mut slices[2][blue as usize], &sums);
        add(&mut total, &sums);
    }
    let mut best = Cluster { points: range, gain: 0.0, axis: 0, limit: 0.0 };
    for (axis, slices) in slices.iter().enumerate() {
        let mut below = [0.0; 4];
        for (limit, slice) in slices.iter().enumerate().filter(|(_, slice)| slice[3] > 0.0) {
            add(&mut below, slice);
            let above = [0, 1, 2, 3].map(|at| total[at] - below[at]);
            let gain = spread(&below) + spread(&above) - spread(&total);
            if above[3] > 0.0 && gain > best.gain {
                (best.gain, best.axis, best.limit) = (gain, axis, limit as f32);
            }
        }
    }
    best
}

#[inline(always)]
fn add(sums: &mut Sums, more: &Sums) {
    *sums = [sums[0] + more[0], sums[1] + more[1], sums[2] + more[2], sums[3] + more[3]];
}

/// A cluster's squared error is the sum of its points' squares less this.
fn spread([red, green, blue, weight]: &Sums) -> f64 {
    (red * red + green * green + blue * blue) / weight
}

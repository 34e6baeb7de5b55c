//! K-means: first freely, then with the centres held to colours that the console has.

use super::{distance, Point, Position};

/// Few centres have further to travel, and cost less to move.
const FREE_PASSES: [usize; 2] = [16, 8];
const ROUNDED_PASSES: usize = 6;
/// Moving a centre past its mean halves the passes that it takes to settle.
const OVERSHOOT: f32 = 1.8;

/// Returns whole-numbered centres, with each point in the cluster of the nearest.
pub fn refine(points: &mut [Point], clusters: usize) -> Vec<Position> {
    let mut centres = means(points, &vec![[0.0; 4]; clusters]);
    for _ in 0..FREE_PASSES[usize::from(clusters > 16)] {
        assign(points, &centres);
        for (mean, centre) in means(points, &centres).iter().zip(&mut centres) {
            *centre = [0, 1, 2, 3].map(|at| centre[at] + (mean[at] - centre[at]) * OVERSHOOT);
        }
    }
    for _ in 0..ROUNDED_PASSES {
        let mut rounded: Vec<_> =
            means(points, &centres).iter().map(|mean| mean.map(f32::round)).collect();
        reseed_idle(points, &mut rounded);
        if rounded == centres {
            break;
        }
        centres = rounded;
        assign(points, &centres);
    }
    centres
}

/// The mean of each cluster. An empty one keeps its centre.
fn means(points: &[Point], centres: &[Position]) -> Vec<Position> {
    let mut sums = vec![([0.0_f64; 4], 0.0); centres.len()];
    for point in points {
        let (sum, total) = &mut sums[point.cluster as usize];
        let ([red, green, blue, alpha], weight) = (point.position, point.weight as f64);
        sum[0] += red as f64 * weight;
        sum[1] += green as f64 * weight;
        sum[2] += blue as f64 * weight;
        sum[3] += alpha as f64 * weight;
        *total += weight;
    }
    let mean = |((sum, total), centre): (([f64; 4], f64), &Position)| match total > 0.0 {
        true => sum.map(|sum| (sum / total) as f32),
        false => *centre,
    };
    sums.into_iter().zip(centres).map(mean).collect()
}

/// Moves each centre that has no points, or that rounded onto another, to the worst-served point.
fn reseed_idle(points: &mut [Point], centres: &mut [Position]) {
    let mut has_points = vec![false; centres.len()];
    points.iter().for_each(|point| has_points[point.cluster as usize] = true);
    for idle in 0..centres.len() {
        let twin = centres[..idle].iter().position(|centre| *centre == centres[idle]);
        if has_points[idle] && twin.is_none() {
            continue;
        }
        let orphans = points.iter_mut().filter(|point| point.cluster as usize == idle);
        orphans.for_each(|point| point.cluster = twin.unwrap_or(idle) as u8);
        let error = |point: &Point| {
            point.weight * distance(&point.position, &centres[point.cluster as usize])
        };
        if let Some(worst) = points.iter_mut().max_by(|a, b| error(a).total_cmp(&error(b))) {
            worst.cluster = idle as u8;
            centres[idle] = worst.position;
        }
    }
}

/// Puts each point with its nearest centre. Another centre can be nearer than a point's own only
/// if it lies within twice that distance of it, which leaves few to try.
fn assign(points: &mut [Point], centres: &[Position]) {
    let mut reach = vec![0.0_f32; centres.len()];
    for point in points.iter() {
        let own = point.cluster as usize;
        reach[own] = reach[own].max(4.0 * distance(&point.position, &centres[own]));
    }
    let rivals_of = |(own, centre): (usize, &Position)| {
        let mut rivals = Vec::new();
        for (rival, position) in centres.iter().enumerate() {
            let apart = distance(centre, position);
            if apart < reach[own] && rival != own {
                rivals.push((apart, *position, rival as u8));
            }
        }
        rivals.sort_unstable_by_key(|&(apart, _, rival)| (apart.to_bits(), rival));
        rivals
    };
    let rivals: Vec<_> = centres.iter().enumerate().map(rivals_of).collect();
    for point in points {
        let own = point.cluster as usize;
        let mut least = distance(&point.position, &centres[own]);
        let reach = 4.0 * least;
        for (apart, position, rival) in &rivals[own] {
            if *apart >= reach {
                break;
            }
            let error = distance(&point.position, position);
            if error < least {
                (least, point.cluster) = (error, *rival);
            }
        }
    }
}

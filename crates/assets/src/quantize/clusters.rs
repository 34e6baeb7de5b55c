//! A search for the best few centres of a small set of points.
//!
//! K-means alone stops early where centres must be whole numbers. So this also tries moving one
//! centre somewhere else altogether, and keeps the move if the error falls ("random swap").
//! A `build.rs` is not optimised, so the inner loops are written out plainly.

use clutch_core::math::Rng;

/// A kind, and then three or six coordinates. Points of different kinds never share a centre.
pub type Position<const N: usize> = [i32; N];

/// The distance between kinds.
pub const APART: u32 = u32::MAX - 1;

/// A position, and how many pixels have it.
pub type Point<const N: usize> = (Position<N>, u32);

/// The squared distance.
#[inline(always)]
pub fn distance<const N: usize>(a: &Position<N>, b: &Position<N>) -> u32 {
    if a[0] != b[0] {
        return APART;
    }
    let (x, y, z) = (a[1] - b[1], a[2] - b[2], a[3] - b[3]);
    let mut sum = x * x + y * y + z * z;
    if N > 4 {
        let (x, y, z) = (a[N - 3] - b[N - 3], a[N - 2] - b[N - 2], a[N - 1] - b[N - 1]);
        sum += x * x + y * y + z * z;
    }
    sum as u32
}

/// The distance to the nearest of `centres`, and its number.
pub fn nearest<const N: usize>(position: &Position<N>, centres: &[Position<N>]) -> (u32, usize) {
    let (mut best, mut at, count) = ((APART, 0), 0, centres.len());
    while at < count {
        let apart = distance(position, &centres[at]);
        if apart < best.0 {
            best = (apart, at);
        }
        at += 1;
    }
    best
}

/// Centres, and the nearest of them to each point.
#[derive(Clone)]
pub struct Clusters<'p, const N: usize> {
    points: &'p [Point<N>],
    pub centres: Vec<Position<N>>,
    nearest: Vec<(u32, usize)>,
    /// The weighted sum of the squared distances.
    pub error: u64,
}

impl<'p, const N: usize> Clusters<'p, N> {
    /// Starts from `centres`, and adds the worst-served points until there are `count` or no error
    /// is left. There must be room for a centre of each kind.
    pub fn new(points: &'p [Point<N>], centres: &[Position<N>], count: usize) -> Self {
        let nearest = points.iter().map(|(position, _)| nearest(position, centres)).collect();
        let mut clusters = Self { points, centres: centres.to_vec(), nearest, error: 0 };
        while clusters.centres.len() < count {
            let Some(worst) = clusters.worst_served() else { break };
            clusters.centres.push(points[worst].0);
            clusters.reassign(&[clusters.centres.len() - 1]);
        }
        clusters.reassign(&[]);
        clusters
    }

    /// Moves each centre to the mean of its points, at most `passes` times.
    pub fn settle(&mut self, passes: usize) {
        for _ in 0..passes {
            let moved = self.move_to_means();
            if moved.is_empty() {
                break;
            }
            self.reassign(&moved);
        }
    }

    /// Tries `tries` moves of a random centre to a point that is badly served.
    pub fn search(&mut self, tries: usize, rng: &mut Rng) {
        for _ in 0..tries {
            if self.error == 0 {
                return;
            }
            let mut trial = self.clone();
            let centre = rng.below(self.centres.len() as u32) as usize;
            trial.centres[centre] = self.points[self.sample(rng)].0;
            trial.reassign(&[centre]);
            trial.settle(2);
            if trial.error < self.error {
                trial.settle(8);
                *self = trial;
            }
        }
    }

    #[inline(always)]
    fn error_of(&self, point: usize) -> u64 {
        self.nearest[point].0 as u64 * self.points[point].1 as u64
    }

    fn worst_served(&self) -> Option<usize> {
        let (mut worst, mut most, mut at) = (None, 0, 0);
        while at < self.points.len() {
            if self.nearest[at].0 == APART {
                return Some(at);
            } else if self.error_of(at) > most {
                (worst, most) = (Some(at), self.error_of(at));
            }
            at += 1;
        }
        worst
    }

    /// A point, with a chance in proportion to its error.
    fn sample(&self, rng: &mut Rng) -> usize {
        let (mut left, mut at) = (share_of(self.error, rng), 0);
        while left >= self.error_of(at) {
            left -= self.error_of(at);
            at += 1;
        }
        at
    }

    /// Returns the numbers of the centres that moved.
    fn move_to_means(&mut self) -> Vec<usize> {
        // The place of the kind holds the weight.
        let mut sums = vec![[0_i64; N]; self.centres.len()];
        let (sums, nearest, mut at) = (&mut sums[..], &self.nearest[..], 0);
        while at < nearest.len() {
            let ((position, weight), sum) = (&self.points[at], &mut sums[nearest[at].1]);
            let (weight, mut axis) = (if nearest[at].0 == APART { 0 } else { *weight as i64 }, 1);
            sum[0] += weight;
            while axis < N {
                sum[axis] += position[axis] as i64 * weight;
                axis += 1;
            }
            at += 1;
        }
        let mut moved = Vec::new();
        for (number, centre) in self.centres.iter_mut().enumerate() {
            let (sum, mut has_moved, mut axis) = (&sums[number], false, 1);
            while axis < N && sum[0] > 0 {
                let mean = ((2 * sum[axis] + sum[0]) / (2 * sum[0])) as i32;
                has_moved |= mean != centre[axis];
                centre[axis] = mean;
                axis += 1;
            }
            if has_moved {
                moved.push(number);
            }
        }
        moved
    }

    /// Only a centre that moved can take a point from one that has come no further from it.
    fn reassign(&mut self, moved: &[usize]) {
        let (centres, nearests, mut at) = (&self.centres[..], &mut self.nearest[..], 0);
        self.error = 0;
        while at < nearests.len() {
            let ((position, weight), (before, own)) = (&self.points[at], nearests[at]);
            let (mut best, mut rival) = ((before, own), 0);
            while rival < moved.len() {
                let apart = distance(position, &centres[moved[rival]]);
                if moved[rival] == own && apart > before {
                    best = nearest(position, centres);
                    break;
                } else if apart < best.0 {
                    best = (apart, moved[rival]);
                }
                rival += 1;
            }
            nearests[at] = best;
            self.error += best.0 as u64 * *weight as u64;
            at += 1;
        }
    }
}

/// A random number below `total`, which is not 0.
pub fn share_of(total: u64, rng: &mut Rng) -> u64 {
    ((u128::from(total) * u128::from(rng.bits())) >> 32) as u64
}

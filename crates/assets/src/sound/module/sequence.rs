//! The order in which a module's rows are played.

use std::collections::HashMap;

use super::tune::{Kind, Tune};
use crate::limits::MODULE_TICKS;
use crate::{Error, Result};

/// One playing of a row.
#[derive(Clone, Copy)]
pub struct Row {
    pub position: usize,
    pub row: usize,
    pub speed: u8,
    pub tempo: u32,
    /// How many times its ticks are played.
    pub times: u8,
}

impl Row {
    pub fn ticks(&self) -> usize {
        usize::from(self.speed) * usize::from(self.times)
    }
}

/// Rows that play one after another. A module can hold several songs, of which the first is the one
/// at its start, and the others are at positions that no earlier one reaches.
pub struct Song {
    /// Its rows among those of all the songs.
    pub rows: std::ops::Range<usize>,
    /// The row that follows its last.
    pub goes_on_at: usize,
}

pub struct Sequence {
    pub rows: Vec<Row>,
    pub songs: Vec<Song>,
}

/// A position and a row, and each channel's loop: its first row, and the repeats that are left.
#[derive(Clone)]
struct Cursor {
    position: usize,
    row: usize,
    loops: Vec<(usize, u8)>,
}

impl Sequence {
    pub fn new(tune: &Tune) -> Result<Self> {
        let (mut rows, mut songs, mut seen, mut ticks) =
            (Vec::<Row>::new(), Vec::new(), HashMap::new(), 0);
        let mut is_played = vec![false; tune.orders.len()];
        for position in (0..tune.orders.len()).filter(|&position| tune.rows(position) > 0) {
            if is_played[position] {
                continue;
            }
            let mut cursor = Cursor { position, row: 0, loops: vec![(0, 0); tune.pans.len()] };
            let (first, mut row) = (
                rows.len(),
                Row { position, row: 0, speed: tune.speed, tempo: tune.tempo, times: 1 },
            );
            let goes_on_at = loop {
                let repeats: Vec<u8> = cursor.loops.iter().map(|it| it.1).collect();
                let number =
                    *seen.entry((cursor.position, cursor.row, repeats)).or_insert(rows.len());
                if number < rows.len() {
                    break number;
                }
                is_played[cursor.position] = true;
                cursor.play(tune, &mut row, position);
                rows.push(row);
                ticks += row.ticks();
                if ticks > MODULE_TICKS {
                    let cause = format!("it lasts longer than the limit of {MODULE_TICKS} ticks");
                    return Err(Error::new(cause).help("shorten it, or mend its pattern loops"));
                }
            };
            songs.push(Song { rows: first..rows.len(), goes_on_at });
        }
        match songs.is_empty() {
            true => Err(Error::new("its order list is empty").help("add a pattern to the song")),
            false => Ok(Self { rows, songs }),
        }
    }

    /// How long the first song lasts before it repeats.
    pub fn seconds(&self) -> f64 {
        let seconds = |row: &Row| row.ticks() as f64 * 2.5 / f64::from(row.tempo);
        self.rows[self.songs[0].rows.clone()].iter().map(seconds).sum()
    }
}

impl Cursor {
    /// Makes `row` the one that it is at, and moves on. The song began at position `start`.
    fn play(&mut self, tune: &Tune, row: &mut Row, start: usize) {
        (row.position, row.row, row.times) = (self.position, self.row, 1);
        let (mut jump, mut first_row, mut back) = (None, None, None);
        for (channel, (from, left)) in self.loops.iter_mut().enumerate() {
            let effect = tune.cell(self.position, self.row, channel).effect;
            match (effect.0, effect.1) {
                (Kind::Speed, speed @ 1..) => row.speed = speed,
                (Kind::Tempo, tempo) => row.tempo = tempo.into(),
                (Kind::RowDelay, times) => row.times = times + 1,
                (Kind::Jump, position) => (jump, first_row) = (Some(position.into()), None),
                (Kind::Break, first) => first_row = Some(first.into()),
                (Kind::Loop, 0) => *from = self.row,
                (Kind::Loop, times) => {
                    *left = if *left == 0 { times } else { *left - 1 };
                    back = if *left > 0 { Some(*from) } else { back };
                }
                _ => {}
            }
        }
        self.row = back.unwrap_or(self.row + 1);
        let leaves = jump.or(first_row).is_some() && back.is_none();
        if leaves || self.row >= tune.rows(self.position) {
            let restart = tune.next_position(tune.restart.max(start)).unwrap_or(start);
            self.position =
                tune.next_position(jump.unwrap_or(self.position + 1)).unwrap_or(restart);
            self.row = first_row.filter(|&row| row < tune.rows(self.position)).unwrap_or(0);
            self.loops.fill((0, 0));
        }
    }
}

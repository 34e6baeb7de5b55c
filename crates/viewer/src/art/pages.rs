//! Lays art out on pages, never scaled and never overlapping.

use core::fmt;
use core::ops::Range;

use clutch::art::Picture;
use clutch::Rect;

use super::exhibit::Exhibit;
use crate::ui;

/// The rows of the screen between the title and the caption.
const TOP: i32 = 27;
const BOTTOM: i32 = 215;
/// What is left for art under a file's name and the orders' names.
const TALLEST: u16 = (BOTTOM - TOP - 2 * ui::LINE) as u16;
/// The width of an order's name, and a space.
const NARROWEST_CELL: i32 = 24;
/// The rows above each enlarged copy.
const GAP: i32 = 4;
const MOST_ZOOM: i32 = 8;

/// One line of a page: part of a picture, in some of its six looks, side by side.
#[derive(Clone)]
pub struct Strip {
    pub exhibit: &'static Exhibit,
    /// Which of the picture's palettes.
    pub palette: usize,
    /// The texels that show: all of them, unless the picture is larger than a page.
    pub window: Rect,
    /// Which looks, by row.
    pub looks: Range<usize>,
    pub page: usize,
    /// Whether the file's name stands above it.
    pub is_named: bool,
    /// The row where its texels start.
    pub y: i32,
}

impl Strip {
    /// How many rows of the page are left beneath it.
    pub fn rows_beneath(&self) -> i32 {
        BOTTOM - self.y - i32::from(self.window.height)
    }

    /// The largest copies of its six looks that fit beneath it, if they are larger than it.
    pub fn zoom(&self) -> Option<Zoom> {
        let (width, height) = (i32::from(self.window.width), i32::from(self.window.height));
        let in_columns = |columns: i32| {
            let room =
                ((ui::RIGHT - ui::LEFT) / columns - 2, self.rows_beneath() * columns / 6 - GAP);
            let scale = (room.0 / width).min(room.1 / height).min(MOST_ZOOM);
            Zoom { scale, columns, size: (scale * width, scale * height) }
        };
        let best = [3, 6].map(in_columns).into_iter().max_by_key(|zoom| zoom.scale);
        best.filter(|zoom| zoom.scale > 1 && self.looks.len() == 6)
    }

    /// The column where the texels of its `index`th look start.
    pub fn x(&self, index: usize) -> i32 {
        let (width, count) = (i32::from(self.window.width), self.looks.len() as i32);
        let roomy = (ui::RIGHT - ui::LEFT) / count;
        let cell = if width + 2 <= roomy { roomy } else { ui::WIDTH / count };
        (ui::WIDTH - cell * count) / 2 + cell * index as i32 + (cell - width) / 2
    }
}

/// Enlarged copies of a strip's looks, beneath it.
#[derive(Clone, Copy)]
pub struct Zoom {
    pub scale: i32,
    columns: i32,
    /// Of one copy.
    size: (i32, i32),
}

impl Zoom {
    pub fn height(self) -> i32 {
        6 / self.columns * (GAP + self.size.1)
    }

    /// The column of the `index`th copy, and how far beneath the strip it starts.
    pub fn corner(self, index: usize) -> (i32, i32) {
        let (column, row) = (index as i32 % self.columns, index as i32 / self.columns);
        let cell = (ui::RIGHT - ui::LEFT) / self.columns;
        (ui::LEFT + cell * column + (cell - self.size.0) / 2, GAP + row * (GAP + self.size.1))
    }
}

/// The file's name, and which palette and part of it this is, if it has several.
impl fmt::Display for Strip {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (name, picture) = (self.exhibit.name, &self.exhibit.frames[0]);
        write!(f, "{name:.28}")?;
        if palette_count(picture) > 1 {
            write!(f, " CLUT {}", self.palette)?;
        }
        if (self.window.width, self.window.height) != (picture.width, picture.height) {
            write!(f, " at {},{}", self.window.x, self.window.y)?;
        }
        Ok(())
    }
}

/// Every strip of `exhibits`, in order. Looks that can share a page do.
pub fn strips(exhibits: &'static [Exhibit]) -> impl Iterator<Item = Strip> {
    let groups = exhibits.iter().flat_map(|exhibit| {
        let picture = &exhibit.frames[0];
        (0..palette_count(picture)).flat_map(move |palette| {
            windows(picture.width, picture.height).map(move |window| (exhibit, palette, window))
        })
    });
    let strips = groups.flat_map(|(exhibit, palette, window)| {
        let cell = i32::from(window.width).max(NARROWEST_CELL);
        let across = [6, 3, 2].into_iter().find(|&count| count * cell <= ui::WIDTH).unwrap_or(1);
        (0..6).step_by(across as usize).map(move |first| {
            let looks = first..first + across as usize;
            Strip { exhibit, palette, window, looks, page: 0, is_named: first == 0, y: 0 }
        })
    });
    strips.scan((0, TOP), |(page, y), mut strip| {
        let height = ui::LINE + i32::from(strip.window.height);
        let count = if strip.is_named { 6 / strip.looks.len() as i32 } else { 1 };
        let needed = i32::from(strip.is_named) * ui::LINE + count * (height + 2) - 2;
        if *y > TOP && *y + needed > BOTTOM {
            (*page, *y, strip.is_named) = (*page + 1, TOP, true);
        }
        *y += i32::from(strip.is_named) * ui::LINE;
        (strip.page, strip.y) = (*page, *y + ui::LINE);
        *y += height + 2;
        Some(strip)
    })
}

/// Cuts a picture into the fewest parts of about equal size that each fit on a page.
fn windows(width: u16, height: u16) -> impl Iterator<Item = Rect> {
    let cuts = |length: u16, most: u16| {
        let part = length.div_ceil(length.div_ceil(most));
        (0..length).step_by(part.into()).map(move |start| (start, part.min(length - start)))
    };
    cuts(height, TALLEST).flat_map(move |(y, height)| {
        cuts(width, ui::WIDTH as u16).map(move |(x, width)| Rect::new(x, y, width, height))
    })
}

fn palette_count(picture: &Picture) -> usize {
    let art = &picture.pieces[0];
    art.palettes.len() / usize::from(art.depth.entries())
}

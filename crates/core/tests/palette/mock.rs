//! VRAM as an array. Each test's thread has its own.

use std::cell::RefCell;

use clutch_core::clut::Clut;
use clutch_core::color::Color;
use clutch_core::palette::{Palettes, VramAccess};
use clutch_core::rect::Rect;
use clutch_core::time::Time;
use clutch_core::vram::{Allocator, LeaseCounters, LeaseTable, Leases, Machine};

const FRAME: Time = Time::from_ticks(100);

thread_local! {
    static CELLS: RefCell<Vec<Color>> = RefCell::new(vec![Color(0x1234); 1024 * 512]);
    static LEASES: Leases = Leases {
        counters: Box::leak(Box::new(LeaseCounters::new())),
        table: Box::leak(Box::new(LeaseTable::new())),
    };
}

pub type Vram = Allocator<Mock>;

/// A way to the array, and the writes that went this way.
#[derive(Default)]
pub struct Mock {
    pub writes: Vec<Rect>,
}

impl Mock {
    pub fn row(&mut self, clut: Clut) -> Vec<Color> {
        let mut words = vec![0; usize::from(clut.entries()) / 2];
        self.read(clut.rect(), &mut words);
        bytemuck::cast_slice(&words).to_vec()
    }

    pub fn set_row(&mut self, clut: Clut, colors: &[Color]) {
        let places = places(clut.rect(), colors.len() / 2);
        CELLS
            .with_borrow_mut(|cells| places.zip(colors).for_each(|(at, &color)| cells[at] = color));
    }

    /// The rectangles that a frame writes.
    pub fn frame<const P: usize, const C: usize>(
        &mut self,
        palettes: &mut Palettes<P, C>,
    ) -> Vec<Rect> {
        self.writes.clear();
        palettes.update(FRAME);
        assert!(self.writes.is_empty());
        palettes.upload(self);
        self.writes.clone()
    }
}

fn places(rect: Rect, words: usize) -> impl Iterator<Item = usize> {
    assert!(rect.is_valid() && rect.area() == 2 * words);
    let (x, y, width) = (usize::from(rect.x), usize::from(rect.y), usize::from(rect.width));
    (0..rect.area()).map(move |cell| 1024 * (y + cell / width) + x + cell % width)
}

impl Machine for Mock {
    fn leases() -> Leases {
        LEASES.with(|&leases| leases)
    }

    fn fill_spare_rows(clut: Clut) {
        let top = Self::default().row(clut);
        (1..=clut.spare_rows()).for_each(|row| Self::default().set_row(clut.row(row), &top));
    }
}

impl VramAccess for Mock {
    fn read(&mut self, rect: Rect, words: &mut [u32]) {
        let pairs = places(rect, words.len()).zip(bytemuck::cast_slice_mut(words));
        CELLS.with_borrow(|cells| pairs.for_each(|(at, color)| *color = cells[at]));
    }

    fn write(&mut self, rect: Rect, words: &[u32]) {
        self.writes.push(rect);
        let pairs = places(rect, words.len()).zip(bytemuck::cast_slice(words));
        CELLS.with_borrow_mut(|cells| pairs.for_each(|(at, &color)| cells[at] = color));
    }
}

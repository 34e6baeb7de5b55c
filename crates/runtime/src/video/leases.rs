//! The leases on the console's VRAM, and the cells that manifests reserve.

use clutch_core::vram::{LeaseCounters, LeaseTable, Leases, Reservation};

use crate::hw::cpu;
use crate::system::statics::Static;

/// A static that the interrupt handler never uses.
struct GameOnly<T>(T);

// SAFETY: the console has one thread, its interrupt handler never touches VRAM, and a host cannot
// call `leases`.
unsafe impl Sync for GameOnly<LeaseCounters> {}
// SAFETY: as above.
unsafe impl Sync for GameOnly<LeaseTable> {}

/// They are a static, since a guest game makes its `Gpu` and its `Vram` apart.
#[inline(always)]
pub fn leases() -> Leases {
    // A guest game's start-up leaves `.bss` as it is, which only the table can bear.
    #[cfg_attr(target_os = "psx", link_section = ".data.clutch_leases")]
    static COUNTERS: GameOnly<LeaseCounters> = GameOnly(LeaseCounters::new());
    static TABLE: GameOnly<LeaseTable> = GameOnly(LeaseTable::new());
    cpu::require_console();
    Leases { counters: &COUNTERS.0, table: &TABLE.0 }
}

#[doc(hidden)]
pub fn reserve(reservation: &'static Static<Reservation>) {
    if let Some(reservation) = reservation.take() {
        leases().reserve(reservation);
    }
}

/// Keeps every allocator out of these rectangles. A manifest's `reserve` becomes a call of this.
///
/// It acts before `main`, so that it holds whatever is loaded first.
#[doc(hidden)]
#[macro_export]
macro_rules! reserve_vram {
    ($([$x:expr, $y:expr, $width:expr, $height:expr]),*) => {
        const _: () = {
            use $crate::__private::{reserve, Reservation};
            static RECTS: $crate::Static<Reservation> = $crate::Static::new(Reservation::new(&[
                $($crate::Rect::new($x, $y, $width, $height)),*
            ]));
            $crate::__before_main!(|| reserve(&RECTS));
        };
    };
}

/// Clutch's start-up and the `psx` crate's both call each function in `.ctors`.
#[cfg(target_os = "psx")]
#[doc(hidden)]
#[macro_export]
macro_rules! __before_main {
    ($function:expr) => {
        #[used]
        #[unsafe(link_section = ".ctors")]
        static BEFORE_MAIN: fn() = $function;
    };
}

/// On a host, programs are only checked.
#[cfg(not(target_os = "psx"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __before_main {
    ($function:expr) => {
        const _: fn() = $function;
    };
}

//! Fades a picture of noise by several amounts, to several colours.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use base_programs::{load_noise, show};
use clutch::math::Fixed;
use clutch::{Config, Console, Depth, Error, Rgb, Width};

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let config = Config { width: Width::W640, ..Config::default() };
    let mut console = Console::take_with(config, clutch::packet_space!(16 * 1024));
    console.set_background(Rgb::hex(0x787878));
    let (art, looks) = load_noise(&mut console, Depth::Eight, 240)?;
    // These frames use both frame buffers.
    for color in [None, Some(0x000000), Some(0xFFFFFF), Some(0x787878), Some(0xE04010)] {
        let mut frame = console.frame();
        frame.sprites(&art, [((0, 0), looks[0]), ((390, 0), looks[3])]);
        // Each band of six rows takes another amount, from below 0 to above 1.
        for band in 0..40 {
            let amount = Fixed::ratio(band - 3, 32);
            frame.viewport((band, 6 * band), (640 - 3 * band, 6), |frame| match color {
                None => {}
                Some(0) => frame.fade(amount),
                Some(color) => frame.fade_to(Rgb::hex(color), amount),
            });
        }
        frame.present();
        show(&mut console, "fade");
    }
    Ok(())
}

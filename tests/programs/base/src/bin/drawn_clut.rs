//! Has the GPU draw a CLUT, which the program never holds, and permutes that.

#![no_std]
#![no_main]

use clutch::{Console, Depth, Error, Rect, Rgb, VramError};

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let mut frame = console.frame();
    frame.packet([0xE300_0000, 0xE407_FFFF, 0xE500_0000]);
    frame.shaded_line([((512, 100), Rgb::hex(0xF81000)), ((767, 100), Rgb::hex(0x00A0F8))], None);
    // From here on the GPU sets bit 15, and protects cells that have it: uploads must do neither.
    frame.packet([0xE600_0001]);
    frame.shaded_line([((768, 100), Rgb::hex(0x2040F0)), ((783, 100), Rgb::hex(0xF08020))], None);
    frame.packet([0x6000_0000, 101 << 16 | 512, 5 << 16 | 272, 0xE600_0003]);
    frame.present();

    // The frame is still in flight.
    let wide = console.vram().adopt_clut(512, 100, Depth::Eight, 5)?;
    let narrow = console.vram().adopt_clut(768, 100, Depth::Four, 5)?;
    console.permute(wide)?;
    console.permute(narrow)?;

    let no_room = Err(Error::Vram(VramError::NoRoomBeneath));
    console.gpu().load_image(Rect::new(800, 100, 32, 1), &[0x4321u16; 32])?;
    let cramped = console.vram().adopt_clut(800, 100, Depth::Four, 4)?;
    let roomy = console.vram().adopt_clut(816, 100, Depth::Four, 5)?;
    console.gpu().load_image(Rect::new(800, 100, 32, 1), &[0x1234u16; 32])?;
    assert_eq!(console.permute(cramped).map(drop), no_room);
    assert_eq!(console.permute(roomy.row(1)).map(drop), no_room);
    assert_eq!(console.permute_all(&[roomy, cramped]), no_room);
    assert_eq!(console.permute(clutch::Clut::NONE), Err(VramError::NoClut.into()));
    Ok(())
}

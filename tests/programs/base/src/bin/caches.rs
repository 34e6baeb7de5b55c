//! Draws with one CLUT again and again, rewriting it in between.

#![no_std]
#![no_main]

use clutch::{Art, Color, Console, Depth, Error, Order};

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let mut colors = [Color::new(1, 2, 3); 16];
    let texture = console.load(&Art::new((4, 1), Depth::Four, &[0x1111], &colors))?;
    let swapped = console.permute(texture.clut())?[Order::Bgr];
    let draw = |console: &mut Console, clut, name| {
        console.frame().sprite(&texture, (0, 0), clut);
        base_programs::show(console, name);
    };
    draw(&mut console, texture.clut(), "first");
    colors[1] = Color::new(4, 5, 6);
    console.gpu().load_image(texture.clut().rect(), &colors)?;
    draw(&mut console, texture.clut(), "rewritten");
    draw(&mut console, swapped, "swapped");
    console.permute(texture.clut())?;
    draw(&mut console, swapped, "permuted again");
    Ok(())
}

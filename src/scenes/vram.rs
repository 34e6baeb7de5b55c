//! All of video memory as it is now, with a lens over the CLUT rows.

use clutch::math::Fixed;
use clutch::palette::{Effect, Family, Tween};
use clutch::{layout, Art, Buttons, Clut, Console, Error, Frame, Rect, Rgb, Texture, Time};

use crate::shell::Shell;
use crate::{assets, ui};

const MAP: (i32, i32) = (ui::LEFT + 1, 29);
/// The cells that a pixel of the map stands for, each way.
const SHRINK: i32 = 4;
const LENS: (i32, i32) = (ui::LEFT, 163);
const LENS_CELLS: (u16, u16) = (36, 6);
const ZOOM: i32 = 8;
/// How long the lens rests on each family, until the pad takes over.
const TURN: Time = Time::seconds(3);

const WHEEL: Effect = Effect::hue(360).animate(Tween::looped(Time::seconds(6)));
const HUE_ROWS: u16 = 47;

pub fn run(console: &mut Console, shell: &mut Shell) -> Result<(), Error> {
    wipe(console)?;
    let moon = console.load(&assets::PLANET_MOON)?;
    let rocky = console.load(&assets::PLANET_ROCKY)?;
    let molten = console.load(&assets::PLANET_MOLTEN)?;
    let ocean = console.load(&assets::PLANET_OCEAN)?;
    let balloons = console.load(&Art { spare_rows: HUE_ROWS, ..assets::BALLOONS })?;
    console.permute(ocean.clut())?;
    Family::hues(HUE_ROWS).write(console, balloons.clut())?;

    let mut palettes = clutch::palettes![assets::PLANET_MOON, assets::PLANET_ROCKY, assets::PLANET_MOLTEN; layers = 1];
    let lava = Effect::cycle(8..16, Tween::looped(Time::seconds(1)));
    let throb = Effect::pulse(35, Time::seconds(2));
    for (texture, effect) in [(&moon, WHEEL), (&rocky, throb), (&molten, lava)] {
        let palette = palettes.add(console, texture.clut())?;
        palettes.set(palette, 0, effect);
        palettes.set_family(palette, Family::ORDERS)?;
    }

    let corner = |clut: Clut, entry| (i32::from(clut.x()) + entry, i32::from(clut.y()));
    let stops = [corner(molten.clut(), 0), corner(ocean.clut(), 150), corner(balloons.clut(), 48)];
    let (mut lens, mut time, mut is_automatic) = (stops[0], Time::ZERO, true);
    let used_bytes = console.vram().used_bytes();
    while let Some(pad) = shell.next_frame(console) {
        time += console.delta();
        is_automatic &= pad.direction() == (0, 0);
        let (step_x, step_y) = if is_automatic {
            let stop = stops[(time.ticks() / TURN.ticks()) as usize % stops.len()];
            let glide = |gap: i32| gap / 12 + gap.signum();
            (glide(stop.0 - lens.0), glide(stop.1 - lens.1))
        } else {
            let speed = if pad.held(Buttons::CROSS) { 6 } else { 1 };
            (pad.direction().0 * speed, pad.direction().1 * speed)
        };
        lens.0 = (lens.0 + step_x).clamp(0, (Rect::VRAM.width - LENS_CELLS.0).into());
        lens.1 = (lens.1 + step_y).clamp(0, (Rect::VRAM.height - LENS_CELLS.1).into());
        palettes.update(console.delta());

        let finished = console.last_frame();
        let mut frame = console.frame();
        frame.gradient((0, 0), (ui::WIDTH, ui::HEIGHT), Rgb::hex(0x282858), ui::NIGHT);
        draw_looks(&mut frame, &moon);
        let cells = Rect::new(lens.0 as u16, lens.1 as u16, LENS_CELLS.0, LENS_CELLS.1);
        draw_view(&mut frame, LENS, cells, Fixed::int(ZOOM), ui::GOLD);
        draw_map(&mut frame, finished);
        let under_lens = (MAP.0 + lens.0 / SHRINK, MAP.1 + lens.1 / SHRINK);
        let size = (i32::from(cells.width) / SHRINK, i32::from(cells.height) / SHRINK);
        ui::outline(&mut frame, under_lens, size, ui::GOLD);
        ui::caption(
            &mut frame,
            format_args!("{} KiB used, lens {},{}", used_bytes / 1024, lens.0, lens.1),
            "Pad: move  X: fast",
        );
        shell.draw(&mut frame);
        frame.present_after(|gpu| palettes.upload(gpu));
    }

    for texture in [moon, rocky, molten, ocean, balloons] {
        console.free(texture);
    }
    Ok(())
}

/// Clears what earlier scenes and the loader left beside the frame buffers, which is all free.
fn wipe(console: &mut Console) -> Result<(), Error> {
    const WIDTH: u16 = Rect::VRAM.width - ui::WIDTH as u16;
    let blank = [0u32; WIDTH as usize / 2];
    (0..Rect::VRAM.height).try_for_each(|y| {
        console.gpu().load_image(Rect::new(ui::WIDTH as u16, y, WIDTH, 1), &blank)
    })
}

fn draw_view(frame: &mut Frame, at: (i32, i32), cells: Rect, zoom: Fixed, border: Rgb) {
    let [width, height] = [cells.width, cells.height].map(|side| (zoom * i32::from(side)).round());
    frame.rect(at, (width, height), Rgb::BLACK);
    ui::outline(frame, at, (width, height), border);
    ui::vram(frame, at, cells, (zoom, zoom));
}

fn draw_map(frame: &mut Frame, finished: Rect) {
    let zoom = Fixed::ratio(1, SHRINK);
    draw_view(frame, MAP, Rect::VRAM, zoom, ui::GREY);
    // The buffer that is half drawn would flicker, so the finished one stands in for it.
    for top in layout::FRAME_BUFFER_TOPS {
        ui::vram(frame, (MAP.0, MAP.1 + i32::from(top) / SHRINK), finished, (zoom, zoom));
    }
    for (y, name) in [(66, "^ textures"), (84, "< frame buffers"), (102, "v CLUTs")] {
        ui::label(frame, (MAP.0 + 88, MAP.1 + y), ui::GREY, name);
    }
}

/// A sprite in each of its six rows.
fn draw_looks(frame: &mut Frame, moon: &Texture) {
    let places = (MAP.1..).step_by(21).map(|y| (ui::RIGHT - 22, y + 1));
    frame.sprites(moon, places.zip(moon.clut().looks()));
}

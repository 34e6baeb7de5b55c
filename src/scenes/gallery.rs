//! One picture twice: as it was drawn, and through an effect that the pad picks.

use clutch::math::Fixed;
use clutch::palette::{self, Ease, Effect, Palettes, Tween};
use clutch::{Blend, Buttons, Clut, Color, Console, Error, Frame, Order, Rect, Rgb, Texture, Time};

use crate::shell::Shell;
use crate::{assets, ui};

const BLACK: Color = Color::BLACK;
const WHITE: Color = Color::WHITE;
const SECOND: Time = Time::seconds(1);
const LOOP: Tween = Tween::looped(Time::seconds(2));
const SEPIA: [[i32; 4]; 3] = [[39, 77, 19, 0], [35, 69, 17, 0], [27, 53, 13, 0]];
const HEAT: &[Color] = &[Color::hex(0x100030), Color::hex(0x801878), Color::hex(0xF88020), WHITE];
const TEAL: &[Color] = &[Color::hex(0x082030), Color::hex(0x109890), Color::hex(0xC8FFF0)];
const NOISE: &[Color] = &palette::random::<256>(7);
const GREYS: &[Color] = &palette::greys::<256>();

fn posterize(color: Color) -> Color {
    let [red, green, blue] = color.channels().map(|level| level / 8 * 10);
    Color::new(red, green, blue)
}

/// Pairs each effect with its own source text, so that the screen shows the code that runs.
macro_rules! exhibits {
    ($($name:ident $arguments:tt $(.$method:ident $more:tt)*,)*) => {
        &[$((
            concat!(stringify!($name), stringify!($arguments) $(, ".", stringify!($method), stringify!($more))*),
            Effect::$name $arguments $(.$method $more)*,
        )),*]
    };
}

static EFFECTS: &[(&str, Effect)] = exhibits![
    hue(180),
    gradient_map(HEAT),
    grey(),
    invert(),
    matrix(SEPIA),
    ramp(TEAL).on(48..64),
    multiply(40, 60, 130),
    hide().on(0..48),
    fade(BLACK),
    fade(WHITE),
    brightness(50),
    brightness(-50),
    contrast(120),
    contrast(-70),
    saturation(150),
    permute(Order::Gbr),
    add(40, 0, -30),
    variant(5),
    custom(posterize),
    blend(NOISE),
    sequence(&[GREYS, NOISE], LOOP),
    cycle(48..144, LOOP),
    blink(WHITE, SECOND).on(48..64),
    pulse(40, SECOND),
    flash(WHITE, SECOND),
    ghost(),
];

/// Until the pad takes over, each effect swells like this and gives way to the next.
const SWELL: Tween = Tween::once(Time::millis(800)).ease(Ease::InOut);
const TURN: Time = Time::millis(1500);
const ARROWS: Buttons =
    Buttons(Buttons::UP.0 | Buttons::DOWN.0 | Buttons::LEFT.0 | Buttons::RIGHT.0);

pub fn run(console: &mut Console, shell: &mut Shell) -> Result<(), Error> {
    let picture = console.load(&assets::BALLOONS)?;
    let mut palettes = Palettes::<1, 256, 1>::new();
    let changed = palettes.create(console.vram(), assets::BALLOONS.palettes, 0)?;
    palettes.set(changed, 0, EFFECTS[0].1);

    let (mut shown, mut shown_for) = (0, Time::ZERO);
    let mut chosen_amount = None;
    while let Some(pad) = shell.next_frame(console) {
        shown_for += console.delta();
        if pad.held(ARROWS) {
            // From nothing to all in a second.
            let rate = console.delta().as_seconds() * -pad.direction().1;
            let amount = chosen_amount.unwrap_or(Fixed::ONE) + rate;
            chosen_amount = Some(amount.clamp(Fixed::ZERO, Fixed::ONE));
        }
        let due = usize::from(chosen_amount.is_none() && shown_for >= TURN);
        let next = ui::step(shown + due, EFFECTS.len(), &pad, Buttons::LEFT, Buttons::RIGHT);
        if next != shown {
            (shown, shown_for) = (next, Time::ZERO);
            palettes.set(changed, 0, EFFECTS[shown].1);
        }
        let amount = chosen_amount.unwrap_or(SWELL.at(shown_for));
        palettes.set_amount(changed, 0, amount);
        palettes.update(console.delta());

        let mut frame = console.frame();
        frame.gradient((0, 0), (ui::WIDTH, ui::HEIGHT), Rgb::hex(0x282858), ui::NIGHT);
        draw_framed(&mut frame, &picture, 24, picture.clut());
        draw_framed(&mut frame, &picture, 168, changed.clut());
        frame.text((158, 86), ui::GOLD, ">");
        ui::centered(
            &mut frame,
            (ui::WIDTH / 2, 180),
            ui::WHITE,
            format_args!("Effect::{}", EFFECTS[shown].0),
        );
        ui::bar(&mut frame, (88, 197), (144, 5), amount, ui::GREEN);
        frame.text((46, 196), ui::GREY, "amount");
        frame.text((238, 196), ui::GREY, format_args!("{}%", (amount * 100).round()));
        ui::caption(
            &mut frame,
            format_args!("{}/{}", shown + 1, EFFECTS.len()),
            "< >: effect   Up, Down: amount",
        );
        shell.draw(&mut frame);
        frame.present_after(|gpu| palettes.upload(gpu));
    }
    palettes.destroy(console.vram(), changed);
    console.free(picture);
    Ok(())
}

/// The picture in the colours of `clut`, and those colours beneath it.
fn draw_framed(frame: &mut Frame, picture: &Texture, x: i32, clut: Clut) {
    const TOP: i32 = 34;
    const SWATCHES: i32 = TOP + 118;
    let size = (picture.width().into(), picture.height().into());
    ui::outline(frame, (x, TOP), size, ui::GREY);
    frame.viewport((x, TOP), size, |frame| {
        ui::checks(frame, size);
        frame.sprite(&picture.blend(Blend::Average), (0, 0), clut);
    });
    ui::outline(frame, (x, SWATCHES), (128, 16), ui::SLATE);
    for quarter in 0..4 {
        let cells = Rect::new(clut.x() + 64 * quarter, clut.y(), 64, 1);
        let y = SWATCHES + 4 * i32::from(quarter);
        ui::vram(frame, (x, y), cells, (Fixed::int(2), Fixed::int(4)));
    }
}

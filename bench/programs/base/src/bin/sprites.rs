//! Bouncing 16×16 sprites, each in one of six variants.

#![no_std]
#![no_main]

use core::hint::black_box;

use bench_support::{held, report};
use clutch::math::Rng;
use clutch::{Art, Clut, Color, Config, Console, Depth, Error, Frame, Order, Point, Rect, Texture};

clutch::entry!(main);

const MOST: usize = 4400;
const LIMIT: Point = Point::new(320 - 16, 240 - 16);

#[derive(Clone, Copy)]
struct Ball {
    at: Point,
    velocity: Point,
    clut: Clut,
}

impl Ball {
    #[inline(always)]
    fn step(&mut self) -> (Point, Clut) {
        let Self { at, velocity, clut } = *self;
        let mut next = at + velocity;
        if !next.is_within(LIMIT) {
            let turn = |at: i16, speed: i16, limit: i16| match at as u16 > limit as u16 {
                true => -speed,
                false => speed,
            };
            self.velocity = Point::new(
                turn(next.x(), velocity.x(), LIMIT.x()),
                turn(next.y(), velocity.y(), LIMIT.y()),
            );
            next = at + self.velocity;
        }
        self.at = next;
        (next, clut)
    }
}

fn main() -> Result<(), Error> {
    let console = &mut Console::take_with(Config::default(), clutch::packet_space!(112 * 1024));
    let mut balls = [Ball { at: Point::ZERO, velocity: Point::ZERO, clut: Clut::NONE }; MOST];

    let texture = scatter(console, Depth::Four, &mut balls)?;
    let count = held(console, MOST, |console, count| {
        together(&mut console.frame(), &texture, &mut balls[..count]);
    });
    check(console, &balls[count as usize - 1])?;
    report("sprites_4bit", count, "sprites");
    cpu(console, "sprite_cpu", &texture, &mut balls, together)?;
    cpu(console, "sprite_cpu_one_by_one", &texture, &mut balls, one_by_one)?;

    let texture = scatter(console, Depth::Eight, &mut balls)?;
    let count = held(console, MOST, |console, count| {
        batched(&mut console.frame(), &texture, &mut balls[..count]);
    });
    batched(&mut console.frame(), &texture, &mut balls[..1]);
    check(console, &balls[0])?;
    report("sprites_8bit", count, "sprites");
    cpu(console, "sprite_cpu_in_batch", &texture, &mut balls, |frame, texture, balls| {
        let (batch, last) = balls.split_at_mut(balls.len() - 1);
        batched(frame, texture, batch);
        together(frame, texture, last);
    })?;
    let count = held(console, MOST, |console, count| {
        together(&mut console.frame(), &texture, &mut balls[..count]);
    });
    check(console, &balls[count as usize - 1])?;
    report("sprites_8bit_in_order", count, "sprites");
    Ok(())
}

#[inline(never)]
fn together(frame: &mut Frame, texture: &Texture, balls: &mut [Ball]) {
    frame.sprites(texture, balls.iter_mut().map(Ball::step));
}

#[inline(never)]
fn one_by_one(frame: &mut Frame, texture: &Texture, balls: &mut [Ball]) {
    for (at, clut) in balls.iter_mut().map(Ball::step) {
        frame.sprite(texture, at, clut);
    }
}

#[inline(never)]
fn batched(frame: &mut Frame, texture: &Texture, balls: &mut [Ball]) {
    let mut batch = frame.batch();
    for (at, clut) in balls.iter_mut().map(Ball::step) {
        batch.sprite(texture, at, clut);
    }
}

/// The mean over 60 frames of 2,000 sprites, rounded up.
fn cpu(
    console: &mut Console,
    name: &str,
    texture: &Texture,
    balls: &mut [Ball],
    draw: fn(&mut Frame, &Texture, &mut [Ball]),
) -> Result<(), Error> {
    let (frames, balls) = (60, black_box(&mut balls[..2000]));
    let mut cycles = 0;
    for _ in 0..frames {
        let stopwatch = console.stopwatch();
        let mut frame = console.frame();
        draw(&mut frame, texture, balls);
        cycles += stopwatch.cycles();
    }
    check(console, &balls[balls.len() - 1])?;
    report(name, cycles.div_ceil(frames * balls.len() as u32), "cycles");
    Ok(())
}

/// Loads a solid sprite of many colours, whose first texel is entry 0, and sets the balls going.
fn scatter(console: &mut Console, depth: Depth, balls: &mut [Ball]) -> Result<Texture, Error> {
    let mut rng = Rng::new(black_box(7));
    let mut cells: [u16; 128] = core::array::from_fn(|_| rng.bits() as u16);
    cells[0] = 0;
    let mut colors: [Color; 256] = core::array::from_fn(|_| Color(rng.bits() as u16 >> 1 | 1));
    colors[0] = Color::new(30, 20, 10);
    let cells = &cells[..16 * usize::from(depth.cells(16))];
    let texture =
        console.load(&Art::new((16, 16), depth, cells, &colors[..depth.entries().into()]))?;
    let looks = console.permute(texture.clut())?;
    for ball in balls {
        let mut speed = || *rng.pick(&[-2, -1, 1, 2]);
        ball.velocity = (speed(), speed()).into();
        ball.at = (rng.range(0..305), rng.range(0..225)).into();
        ball.clut = looks[*rng.pick(&Order::ALL)];
    }
    Ok(texture)
}

/// The ball drawn last must be on top, where it is and in its colours.
fn check(console: &mut Console, ball: &Ball) -> Result<(), Error> {
    let (mut wanted, mut drawn) = ([Color(0)], [Color(0)]);
    let pixel = Rect::new(ball.at.x() as u16, console.last_frame().y + ball.at.y() as u16, 1, 1);
    console.gpu().store_image(Rect { width: 1, ..ball.clut.rect() }, &mut wanted)?;
    console.gpu().store_image(pixel, &mut drawn)?;
    assert!(ball.at.is_within(LIMIT) && drawn == wanted);
    Ok(())
}

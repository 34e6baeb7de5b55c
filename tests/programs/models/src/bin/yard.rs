//! Draws the yard's shadows and billboards from each of its views.

#![no_std]
#![no_main]

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

use clutch::model::{Camera, Style, Transform, View};
use clutch::{println, Art, Clut, Config, Console, Depth, Error, Width};
use test_support::model::yard::{BILLBOARDS, PICTURE, POSTS, SHADOWS, VIEWS};

clutch::entry!(main);

fn main() -> Result<(), Error> {
    // At this width a pixel is not square.
    let config = Config { width: Width::W256, ..Config::default() };
    let mut console = Console::take_with(config, clutch::packet_space!(64 * 1024));
    let (yard, post) = (console.load(&assets::YARD)?, console.load(&assets::POST)?);
    let picture = console.load(&Art::new((4, 4), Depth::Sixteen, &PICTURE, &[]))?;
    let unlit = Style { unlit: true, ..Style::DEFAULT };
    for [eye, target] in VIEWS {
        let camera = Camera::looking_at(eye.into(), target.into());
        for count in 0..8 {
            if count == 4 {
                println!("shown");
            }
            let mut frame = console.frame();
            let mut scene = frame.scene(&View { camera, dither: false, ..View::DEFAULT });
            scene.draw_all(&yard, &Transform::IDENTITY, &unlit);
            for (point, radius) in SHADOWS {
                scene.draw_shadow(&assets::YARD_COLLISION, point.into(), radius);
            }
            for (center, size) in BILLBOARDS {
                scene.draw_billboard(&picture, center.into(), size, Clut::NONE);
            }
            for feet in POSTS {
                scene.draw_all(&post, &Transform::at(feet.into()), &unlit);
            }
        }
    }
    Ok(())
}

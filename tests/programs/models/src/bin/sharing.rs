//! Loads and frees models that have one texture, and says how much VRAM is then in use.

#![no_std]
#![no_main]

use clutch::art::Home;
use clutch::model::{MeshBuilder, ModelArt, ObjectList};
use clutch::{println, Art, Console, Depth, Error, Static};

clutch::entry!(main);

mod single {
    include!(concat!(env!("OUT_DIR"), "/single.rs"));
}
mod twins {
    include!(concat!(env!("OUT_DIR"), "/twins.rs"));
}

static RAM: Static<[u32; twins::Level::RAM_WORDS]> = Static::new([0; twins::Level::RAM_WORDS]);
static CELLS: [u16; 64 * 64] = [0x1234; 64 * 64];

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let art =
        Art { home: Home { x: 640, y: 0 }, ..Art::new((64, 64), Depth::Sixteen, &CELLS, &[]) };
    let mut storage = [[0; 8]; 2];
    let [first, second] = storage.each_mut().map(|words| ModelArt {
        meshes: MeshBuilder::new(words).finish().unwrap(),
        objects: ObjectList::InOrder,
        textures: [art],
    });
    let before = console.vram().used_bytes();
    let used = |console: &mut Console| console.vram().used_bytes() - before;
    let (one, other) = (console.load(&first)?, console.load(&second)?);
    println!("both {}", used(&mut console));
    console.free(one);
    println!("one {}", used(&mut console));
    console.free(other);
    println!("none {}", used(&mut console));
    for (name, arts) in
        [("twice", &[&first, &first][..]), ("both, and one twice", &[&first, &second, &second])]
    {
        let models = [0, 1, 2].map(|at| arts.get(at).map(|&art| console.load(art).unwrap()));
        println!("{name} {}", used(&mut console));
        models.into_iter().flatten().for_each(|model| console.free(model));
        println!("freed {}", used(&mut console));
    }

    let sign = console.load(&single::SIGN)?;
    let for_one = used(&mut console);
    console.free(sign);
    let level = twins::Level::load(&mut console, RAM.take().unwrap())?;
    let [small, large] = [level[twins::SIGN].textures(), level[twins::LARGE_SIGN].textures()];
    let is_shared = (small[0].rect(), small[0].clut()) == (large[0].rect(), large[0].clut());
    println!("level shares {is_shared}\nas much as one model {}", used(&mut console) == for_one);
    console.free(level);
    println!("level freed {}", used(&mut console));
    Ok(())
}

//! Waits for the host to put a job in RAM, and then loads its files and draws them once.

#![no_std]
#![no_main]

use core::hint::black_box;

use clutch::math::{Angle, Fixed};
use clutch::model::*;
use clutch::tim::Tim;
use clutch::{println, Blend, Config, Console, Error, Frame, Rect, Rgb, Static, Texture, Width};
use test_support::model::job::{Instance, Job, Span, FILE_BYTES};

clutch::entry!(main);

const JOB_WORDS: usize = size_of::<Job>() / 4;
static INBOX: Static<[u32; JOB_WORDS + FILE_BYTES / 4]> =
    Static::new([0; JOB_WORDS + FILE_BYTES / 4]);
static STORAGE: Static<[u32; 128 * 1024]> = Static::new([0; 128 * 1024]);

fn main() -> Result<(), Error> {
    let inbox = INBOX.take().unwrap();
    println!("inbox {}", inbox.as_ptr().addr());
    while black_box(&mut *inbox)[0] == 0 {}
    let (job, files) = inbox.split_at(JOB_WORDS);
    let job: &Job = bytemuck::from_bytes(bytemuck::cast_slice(job));
    let file = |[start, end]: Span| &bytemuck::cast_slice(files)[start as usize..end as usize];

    let width =
        [Width::W256, Width::W320, Width::W640].into_iter().find(|&w| w as u32 == job.width);
    let config = Config { width: width.unwrap(), ..Config::default() };
    let mut console = Console::take_with(config, clutch::packet_space!(192 * 1024));
    console.pad(clutch::Port::One);
    println!("interrupts are on");
    console.finish();
    console.set_background(Rgb::hex(job.background));
    let [x, y, width, height] = job.blocked.map(|field| field as u16);
    if width != 0 {
        console.vram().reserve(Rect::new(x, y, width, height))?;
    }

    // The unused places take a single texel, so that the array is full.
    let mut sources = [TextureSource {
        pixels: Rect::default(),
        clut: Rect::default(),
        depth: clutch::Depth::Four,
        spare_rows: 0,
    }; 16];
    let textures: [Texture; 16] =
        core::array::from_fn(|index| match Tim::parse(file(job.tims[index])) {
            Ok(tim) => {
                sources[index] = TextureSource::of(&tim).unwrap();
                let texture = console.load(&tim).unwrap();
                println!("texture page {}", texture.texture_page() & 31);
                for clut in texture.cluts().palettes() {
                    console.permute(clut).unwrap();
                }
                texture
            }
            Err(_) => {
                console.load(&clutch::Art::new((1, 1), clutch::Depth::Sixteen, &[0], &[])).unwrap()
            }
        });

    if let Err(error) = show(
        &mut console,
        job,
        file(job.tmd),
        file(job.tod),
        job.words.map(|span| bytemuck::cast_slice(file(span))),
        &sources,
        &textures,
    ) {
        println!("refused: {error}");
    }
    println!("packet bytes {}", console.stats().packet_bytes);
    println!("overflowed {}", console.stats().overflowed_frames);
    Ok(())
}

fn show(
    console: &mut Console,
    job: &Job,
    tmd: &[u8],
    tod: &[u8],
    [words, skeleton, clip]: [&[u32]; 3],
    sources: &[TextureSource],
    textures: &[Texture],
) -> Result<(), ModelError> {
    let (storage, spare) = STORAGE.take().unwrap().split_at_mut(96 * 1024);
    let objects =
        if job.objects == [0; 8] { ObjectList::InOrder } else { ObjectList::Meshes(&job.objects) };
    let meshes = if words.is_empty() {
        Meshes::from_tmd(tmd, sources, storage)?
    } else {
        Meshes::from_words(words)?
    };
    let model = Model::new(meshes, textures)?.with_objects(objects);
    let action = match (tod, clip) {
        ([], []) => None,
        ([], _) => Some(Action::of_clip(
            "",
            PoseClip::embedded(Skeleton::embedded(skeleton), clip),
            Repeat::Once,
        )),
        _ => Some(Action::new("", Tod::parse(tod)?, Repeat::Once)),
    };

    let mut pose = Pose::<64>::new();
    let mut draw = |frame: &mut Frame| {
        let mut scene = frame.scene(&view_of(job));
        for instance in &job.instances[..job.instance_count as usize] {
            let (transform, style) = (transform_of(instance), style_of(instance, textures));
            if let Some(point) = scene.project(transform.position) {
                println!("origin {} {} {}", point.x, point.y, point.depth);
            }
            let Some(action) = &action else {
                scene.draw_all(&model, &transform, &style);
                continue;
            };
            pose.seek(action, instance.frame)?;
            if !clip.is_empty() {
                let hash = pose
                    .parts()
                    .flat_map(|part| part.transform.to_words())
                    .fold(0, |hash: u32, word| hash.rotate_left(5) ^ word);
                println!("pose {hash}");
            }
            if instance.baked == 0 {
                scene.draw_posed(&model, &pose, &transform, &style);
            } else {
                let mut builder = MeshBuilder::new(spare);
                builder.add_parts(model.meshes(), objects, pose.parts())?;
                scene.draw(model.with_meshes(builder.finish()?)?.mesh(0), &transform, &style);
            }
        }
        Ok(())
    };

    let mut frame = console.frame();
    (0..job.wasted).for_each(|_| frame.packet([]));
    let mut drawn = Ok(());
    match job.viewport {
        [_, _, 0, 0] => drawn = draw(&mut frame),
        [x, y, width, height] => {
            frame.viewport((x, y), (width, height), |frame| drawn = draw(frame))
        }
    }
    drawn
}

fn view_of(job: &Job) -> View {
    let [projection, near, far] = [job.projection, job.near, job.far].map(|field| field as u16);
    let directional = job.lights.map(|[x, y, z, color]| {
        (color != 0)
            .then_some(Light { direction: Vec3::new(x, y, z), color: Rgb::hex(color as u32) })
    });
    let fog = Fog { near: job.fog[0] as u16, far: job.fog[1] as u16, color: Rgb::hex(job.fog[2]) };
    View {
        camera: Camera {
            projection,
            near,
            far,
            ..Camera::looking_at(job.eye.into(), job.target.into())
        },
        lights: Lights { ambient: Rgb::hex(job.ambient), directional },
        fog: (fog.far != 0).then_some(fog),
        warp: job.warp as u8,
        dither: false,
        ..View::DEFAULT
    }
}

fn transform_of(instance: &Instance) -> Transform {
    let [x, y, z] = instance.angles.map(Angle::from_raw);
    let matrix = Matrix::rotation(x, y, z).scaled_along(instance.scale.map(Fixed::from_raw));
    Transform::new(matrix, instance.position.into())
}

fn style_of(instance: &Instance, textures: &[Texture]) -> Style {
    let clut = match instance.rows.map(u8::try_from) {
        [_, Ok(far)] if instance.recolor != 0 => {
            ClutChoice::ClutByDepth { clut: textures[instance.recolor as usize].clut(), far }
        }
        [Ok(near), Ok(far)] if near != far => ClutChoice::ByDepth { near, far },
        [Ok(row), _] => ClutChoice::Row(row),
        _ => ClutChoice::AsMade,
    };
    Style {
        tint: Rgb::hex(instance.tint),
        clut,
        sort: u8::try_from(instance.layer).map_or(Sort::Biased(instance.bias as i16), Sort::Behind),
        blend: u16::try_from(instance.blend).ok().map(Blend::from_code),
        unlit: instance.unlit != 0,
    }
}

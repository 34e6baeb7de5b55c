use clutch_core::art::Depth;
use clutch_core::clut::Clut;
use clutch_core::color::Color;
use clutch_core::math::Fixed;
use clutch_core::order::Order;
use clutch_core::palette::{apply, random, Effect, Family, Palette, PaletteError, Palettes, Tween};
use clutch_core::rect::Rect;
use clutch_core::time::Time;
use clutch_core::vram::{Machine, VramError};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::effects::effect;
use crate::mock::{Mock, Vram};

#[derive(Clone, Debug)]
enum Call {
    Create {
        seed: u32,
        wide: bool,
        spare_rows: u16,
    },
    Remove,
    /// The palette's VRAM is freed behind the engine's back.
    Free,
    /// Its rows are permuted from whatever VRAM showed.
    Permute,
    Set(usize, Option<Effect<'static>>),
    SetAll(usize, Option<Effect<'static>>),
    SetAmount(usize, i32),
    SetColor(usize, u16),
    SetFamily(Effect<'static>, u16),
    Update(u32),
    Upload,
}

fn call() -> impl Strategy<Value = Call> {
    let maybe = || proptest::option::weighted(0.8, effect());
    prop_oneof![
        2 => (any::<u32>(), proptest::bool::weighted(0.2), proptest::sample::select(&[0, 1, 2, 5][..]))
            .prop_map(|(seed, wide, spare_rows)| Call::Create { seed, wide, spare_rows }),
        1 => Just(Call::Remove),
        1 => Just(Call::Free),
        1 => Just(Call::Permute),
        4 => (0..4_usize, maybe()).prop_map(|(layer, effect)| Call::Set(layer, effect)),
        1 => (0..4_usize, maybe()).prop_map(|(layer, effect)| Call::SetAll(layer, effect)),
        1 => (0..4_usize, 0..4096).prop_map(|(layer, amount)| Call::SetAmount(layer, amount)),
        1 => (0..16_usize, any::<u16>()).prop_map(|(entry, word)| Call::SetColor(entry, word)),
        1 => (effect(), 0..3_u16).prop_map(|(effect, rows)| Call::SetFamily(effect, rows)),
        4 => (0..700_u32).prop_map(Call::Update),
        4 => Just(Call::Upload),
    ]
}

/// Effects, each with the time at which it was set.
type Layers = [Option<(Effect<'static>, Time)>; 4];

/// What the engine should hold for a palette; everything is worked out afresh from this.
struct Model {
    palette: Palette,
    top: Vec<Color>,
    /// The channel order of each row.
    orders: [Order; 6],
    layers: Layers,
    family: (Family<'static>, Time),
}

impl Model {
    fn check(&self, all: &Layers, now: Time, gpu: &mut Mock) {
        let play = |layers: &Layers, colors: &mut [Color]| {
            layers
                .iter()
                .flatten()
                .for_each(|&(effect, since)| apply(&[effect], now - since, colors))
        };
        let (family, since) = self.family;
        for row in 0..=self.palette.clut().spare_rows().into() {
            let order = self.orders[if row <= family.rows() { 0 } else { row }];
            let mut colors: Vec<_> = self.top.iter().map(|&color| order.apply(color)).collect();
            play(&self.layers, &mut colors);
            family.apply(row, now - since, &mut colors);
            play(all, &mut colors);
            assert_eq!(gpu.row(self.palette.row(row as u16)), colors);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn vram_always_equals_a_fresh_working_out(calls in vec((call(), any::<usize>()), 1..80)) {
        let (mut gpu, mut vram, mut palettes) = (Mock::default(), Vram::new(), Palettes::<6, 1024>::new());
        let (mut models, mut all, mut now) = (Vec::<Model>::new(), [None; 4], Time::ZERO);
        for (call, pick) in calls {
            let pick = pick % models.len().max(1);
            match (call, models.get_mut(pick)) {
                (Call::Create { seed, wide, spare_rows }, _) => {
                    let colors = &random::<256>(seed)[..if wide { 256 } else { 16 }];
                    if let Ok(palette) = palettes.create(&mut vram, colors, spare_rows) {
                        let (top, orders) = (colors.to_vec(), [Order::Rgb; 6]);
                        models.push(Model { palette, top, orders, layers: [None; 4], family: (Family::NONE, now) });
                    }
                }
                (Call::Remove, Some(model)) => {
                    palettes.remove(&mut gpu, model.palette);
                    prop_assert!(vram.is_free(models.remove(pick).palette.clut().family_rect()));
                }
                (Call::Free, Some(_)) => vram.free(models.remove(pick).palette.clut().family_rect()),
                (Call::Permute, Some(model)) if model.palette.clut().spare_rows() == 5 => {
                    Mock::leases().announce(model.palette.clut(), 5, true);
                    (1..6).for_each(|row| gpu.set_row(model.palette.row(row), &random::<16>(7)));
                    model.orders = Order::ALL;
                }
                (Call::Set(layer, effect), Some(model)) => {
                    model.layers[layer] = effect.map(|effect| (effect, now));
                    set(&mut palettes, model.palette, layer, effect);
                }
                (Call::SetAll(layer, effect), _) => {
                    all[layer] = effect.map(|effect| (effect, now));
                    set(&mut palettes, Palette::ALL, layer, effect);
                }
                (Call::SetAmount(layer, amount), Some(model)) => {
                    let amount = Fixed::from_raw(amount);
                    model.layers[layer].iter_mut().for_each(|(effect, _)| *effect = effect.amount(amount));
                    palettes.set_amount(model.palette, layer, amount);
                }
                (Call::SetColor(entry, word), Some(model)) => {
                    model.top[entry] = Color(word);
                    palettes.set_colors(model.palette, entry, &[Color(word)]).unwrap();
                    prop_assert_eq!(palettes.colors(model.palette), &model.top[..]);
                }
                (Call::SetFamily(effect, rows), Some(model)) => {
                    let family = Family::ramp(vec![effect].leak(), rows);
                    let fits = rows <= model.palette.clut().spare_rows()
                        && (rows == 0 || !effect.misses(model.top.len()));
                    prop_assert_eq!(palettes.set_family(model.palette, family).is_ok(), fits);
                    model.family = if fits { (family, now) } else { model.family };
                }
                (Call::Update(ticks), _) => {
                    now += Time::from_ticks(ticks);
                    palettes.update(Time::from_ticks(ticks));
                }
                (Call::Upload, _) => {
                    palettes.upload(&mut gpu);
                    models.iter().for_each(|model| model.check(&all, now, &mut gpu));
                }
                _ => {}
            }
        }
    }
}

fn set<'a>(
    palettes: &mut Palettes<'a, 6, 1024>,
    to: Palette,
    layer: usize,
    effect: Option<Effect<'a>>,
) {
    match effect {
        Some(effect) => palettes.set(to, layer, effect),
        None => palettes.clear(to, layer),
    }
}

#[test]
fn only_what_changed_is_sent_and_neighbours_go_together() {
    let (mut gpu, mut vram, mut palettes) =
        (Mock::default(), Vram::new(), Palettes::<64, 1024>::new());
    let mut create = |seed| palettes.create(&mut vram, &random::<16>(seed), 0).unwrap();
    let made: Vec<_> = (0..64).map(&mut create).collect();
    assert_eq!(gpu.frame(&mut palettes).len(), 64);
    assert_eq!(gpu.frame(&mut palettes), []);

    palettes.set(made[40], 0, Effect::cycle(0..4, Tween::looped(Time::millis(400))));
    let writes: Vec<_> = (0..24).flat_map(|_| gpu.frame(&mut palettes)).collect();
    assert_eq!(writes, [made[40].clut().rect(); 4]);

    palettes.clear(made[40], 0);
    palettes.set(made[3], 1, Effect::fade(Color::WHITE).amount(Fixed::HALF));
    assert_eq!(gpu.frame(&mut palettes), [made[3].clut().rect()]);
    palettes.set_amount(made[3], 1, Fixed::from_raw(2050));
    palettes.set_colors(made[5], 0, &random::<16>(5)).unwrap();
    assert_eq!(gpu.frame(&mut palettes), []);

    palettes.set(Palette::ALL, 0, Effect::flash(Color::WHITE, Time::millis(30)));
    for is_done in [false, true] {
        assert_eq!(gpu.frame(&mut palettes), [Rect::new(0, 511, 1024, 1)]);
        assert_eq!(palettes.is_done(Palette::ALL, 0), is_done);
    }
    assert_eq!(gpu.row(made[63].clut()), random::<16>(63));
}

#[test]
fn clearing_the_layers_brings_back_the_original() {
    let (mut gpu, mut vram, mut palettes) =
        (Mock::default(), Vram::new(), Palettes::<1, 16>::new());
    let palette = palettes.create(&mut vram, &random::<16>(1), 0).unwrap();
    palettes.set(palette, 0, Effect::invert());
    palettes.set(palette, 3, Effect::pulse(50, Time::seconds(1)));
    gpu.frame(&mut palettes);
    palettes.clear_layers(palette);
    palettes.set_amount(palette, 0, Fixed::ONE);
    gpu.frame(&mut palettes);
    assert_eq!(gpu.row(palette.clut()), random::<16>(1));
    assert!(palettes.is_done(palette, 3) && gpu.frame(&mut palettes).is_empty());
}

#[test]
fn rows_already_in_vram_each_take_the_effects() {
    let (mut gpu, mut palettes) = (Mock::default(), Palettes::<1, 96>::new());
    let (clut, colors) = (Clut::new(32, 500, Depth::Four, 5).unwrap(), random::<16>(1));
    gpu.set_row(clut, &colors);
    assert_eq!(Family::hues(6).write(&mut gpu, clut), Err(VramError::NoRoomBeneath.into()));
    Family::ORDERS.write(&mut gpu, clut).unwrap();
    let palette = palettes.add(&mut gpu, clut).unwrap();
    palettes.set(palette, 0, Effect::add(100, 0, 0));
    assert_eq!(gpu.frame(&mut palettes), [clut.family_rect()]);
    for order in Order::ALL {
        assert_eq!(gpu.row(clut.looks()[order]), colors.map(|c| Color(order.apply(c).0 | 31)));
    }
}

#[test]
fn a_family_that_names_no_entry_is_refused() {
    let (mut gpu, mut palettes) = (Mock::default(), Palettes::<1, 32>::new());
    let clut = Clut::new(32, 500, Depth::Four, 1).unwrap();
    let palette = palettes.add(&mut gpu, clut).unwrap();
    let grey = Effect::grey();
    let cases = [
        (grey.on(16..20), false),
        (grey.on(4..4), false),
        (grey.on_entries(&[200, 16]), false),
        (grey.on(15..20), true),
        (grey.on_entries(&[200, 15]), true),
    ];
    for (effect, fits) in cases {
        let family = Family::ramp(vec![Effect::invert(), effect].leak(), 1);
        let expected = if fits { Ok(()) } else { Err(PaletteError::NoSuchEntry) };
        assert_eq!(family.write(&mut gpu, clut), expected);
        assert_eq!(palettes.set_family(palette, family), expected);
        assert_eq!(gpu.writes.is_empty(), !fits);
    }
}

#[test]
fn shared_palettes_are_apart_from_private_ones() {
    let (mut gpu, mut vram, mut palettes) =
        (Mock::default(), Vram::new(), Palettes::<4, 64>::new());
    let colors = random::<16>(1);
    let private = palettes.create(&mut vram, &colors, 0).unwrap();
    let [first, second, shorter] =
        [16, 16, 15].map(|n| palettes.share(&mut vram, &colors[..n]).unwrap());
    assert!(first == second && first != private.clut() && first != shorter);
    assert_eq!(palettes.add(&mut gpu, first), Err(PaletteError::AlreadyAdded));

    palettes.set(private, 0, Effect::invert());
    palettes.unshare(&mut vram, first);
    gpu.frame(&mut palettes);
    assert_eq!(gpu.row(second), colors);
    assert!(!vram.is_free(second.rect()));
    palettes.unshare(&mut vram, second);
    assert!(vram.is_free(second.rect()));
}

#[test]
fn a_refusal_takes_no_vram() {
    let (mut vram, mut palettes) = (Vram::new(), Palettes::<1, 32>::new());
    assert_eq!(palettes.create(&mut vram, &[], 2), Err(PaletteError::TooManyColors));
    assert_eq!(palettes.create(&mut vram, &[Color::WHITE; 257], 0), Err(PaletteError::TooLong));
    let palette = palettes.create(&mut vram, &[], 0).unwrap();
    assert_eq!(palettes.create(&mut vram, &[], 0), Err(PaletteError::TooManyPalettes));
    assert_eq!(palettes.set_colors(palette, 15, &[Color::WHITE; 2]), Err(PaletteError::TooLong));
    assert_eq!(vram.used_bytes(), 32);
    palettes.destroy(&mut vram, palette);
    assert_eq!(vram.used_bytes(), 0);
    assert!(palettes.create(&mut vram, &[], 1).is_ok());
}

#[test]
#[should_panic = "not in this Palettes"]
fn a_removed_palette_never_reaches_its_successor() {
    let (mut gpu, mut palettes) = (Mock::default(), Palettes::<1, 16>::new());
    let clut = Clut::new(0, 500, Depth::Four, 0).unwrap();
    let old = palettes.add(&mut gpu, clut).unwrap();
    palettes.remove(&mut gpu, old);
    palettes.add(&mut gpu, clut).unwrap();
    palettes.set(old, 0, Effect::grey());
}

#[test]
#[should_panic = "use set_family"]
fn a_family_written_from_changed_colours_is_stopped_by_name() {
    let (mut gpu, mut palettes) = (Mock::default(), Palettes::<1, 96>::new());
    let palette = palettes.add(&mut gpu, Clut::new(0, 500, Depth::Four, 5).unwrap()).unwrap();
    palettes.set(palette, 0, Effect::invert());
    gpu.frame(&mut palettes);
    Family::hues(5).write(&mut gpu, palette.clut()).unwrap();
    gpu.frame(&mut palettes);
}

#[test]
fn adopting_needs_a_place_that_the_gpu_can_address_and_free_rows_beneath() {
    let mut vram = Vram::new();
    vram.allocate(640, 480).unwrap();
    for (x, y, depth, error) in [
        (0, 478, Depth::Four, VramError::NoRoomBeneath),
        (0, 507, Depth::Four, VramError::NoRoomBeneath),
        (648, 0, Depth::Four, VramError::MisplacedClut),
        (784, 0, Depth::Eight, VramError::MisplacedClut),
        (0, 512, Depth::Four, VramError::MisplacedClut),
    ] {
        assert_eq!(vram.adopt_clut(x, y, depth, 5), Err(error));
    }
    assert_eq!(vram.used_bytes(), 2 * 640 * 480);

    let adopted = vram.adopt_clut(16, 479, Depth::Four, 5).unwrap();
    assert_eq!(adopted.looks().0.map(Clut::y), [479, 480, 481, 482, 483, 484]);
    assert_eq!(adopted.row(99).y(), 484);
    assert!(!vram.is_free(Rect::new(16, 484, 1, 1)) && vram.is_free(Rect::new(16, 485, 1, 1)));
}

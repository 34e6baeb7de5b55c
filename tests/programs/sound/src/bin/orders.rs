//! Does with sound what the pad orders, and says when it has.

#![no_std]
#![no_main]

use clutch::disc::Disc;
use clutch::math::{Fixed, Rng};
use clutch::sound::{Envelope, Reverb, Sample, Song, Track, Voice, VOICES};
use clutch::{println, Console, Error, Port, Sound, Static, Time};
use test_support::sound::{big_file_byte, Order, BIG_FILE_BYTES};

mod sounds {
    include!(concat!(env!("OUT_DIR"), "/sounds.rs"));
}

mod level {
    include!(concat!(env!("OUT_DIR"), "/level.rs"));
}

clutch::entry!(main);

const SWELL: Envelope = Envelope::FLAT
    .attack(Time::millis(200))
    .decay(Time::millis(50), Fixed::HALF)
    .release(Time::millis(370));

fn main() -> Result<(), Error> {
    let (mut console, sound) = (Console::take(), Sound::new());
    let (chirp, tone) = (console.load(&sounds::CHIRP)?, console.load(&sounds::TONE)?);
    let (scale, theme) = (console.load(&sounds::SCALE)?, console.load(&sounds::THEME)?);
    let (stream, jingle) = (console.load(&sounds::STREAM)?, console.load(&sounds::JINGLE)?);
    let (mut voice, mut last) = (Voice::default(), 0);
    println!("clutch: ready");
    loop {
        console.frame().present();
        let number = console.pad(Port::One).buttons().0 >> 8;
        let is_new = core::mem::replace(&mut last, number) != number;
        let Some(order) = Order::ALL.into_iter().find(|&it| is_new && it as u16 == number) else {
            continue;
        };
        match order {
            Order::Chirp => voice = sound.play(&chirp),
            Order::Tone => voice = sound.play(&tone),
            Order::ToneFifthUpOnTheLeft => {
                voice = sound.play(tone.semitones(7).volume(Fixed::HALF).pan(Fixed::percent(-75)))
            }
            Order::MoveTone => {
                voice.set_pitch(Fixed::HALF);
                voice.set_pan(Fixed::ONE);
                voice.set_volume(Fixed::percent(25));
            }
            Order::StopTone => voice.stop(),
            Order::FadeTone => voice.fade_out(Time::seconds(1)),
            Order::SwellingTone => voice = sound.play(tone.envelope(SWELL)),
            Order::ChordAtOnce => {
                (0..VOICES as i32).for_each(|step| {
                    _ = sound.play(tone.semitones(step).volume(Fixed::ratio(1, 16)))
                });
            }
            Order::PlayAndStopAtOnce => {
                [sound.play(&tone), sound.play(&tone), sound.play(&tone)]
                    .into_iter()
                    .for_each(Voice::stop);
            }
            Order::HalveEffects => sound.set_effects_volume(Fixed::HALF),
            Order::Pause => sound.pause(),
            Order::Resume => sound.resume(),
            Order::Hall => sound.set_reverb(Reverb::Hall, Fixed::HALF)?,
            Order::CheckVoicesAndRam => {
                check_priorities(&tone, &scale);
                check_variation(&mut console, &chirp);
                check_ram(&mut console)?;
            }
            Order::Scale => sound.play_music(&scale),
            Order::Theme => sound.play_music(&theme),
            Order::JumpToSecondPattern => sound.jump_to(1),
            Order::HalveMusic => sound.set_music_volume(Fixed::HALF),
            Order::DuckMusic => sound.fade_music_to(Fixed::percent(25), Time::millis(200)),
            Order::FadeMusicOut => sound.fade_music_out(Time::seconds(1)),
            Order::BeLate => {
                let stopwatch = console.stopwatch();
                while stopwatch.cycles() < 2 * 33_868_800 {}
            }
            Order::Stream => sound.play_music(&stream),
            Order::Jingle => sound.play_music(&jingle),
            Order::Track => sound.play_music(&sounds::TRACK),
            Order::MissingTrack => sound.play_music(&Track::new(10)),
            Order::LoadBigFile => load_big_file()?,
            Order::Level => visit_level(&mut console)?,
            Order::Report => {
                let (beat, error) =
                    (sound.beat().map(|it| (it.position, it.row)), sound.music_error());
                println!(
                    "effect {} music {} beat {beat:?} error {error:?}",
                    voice.is_playing(),
                    sound.is_music_playing()
                );
            }
            Order::Crash => panic!("as ordered"),
        }
        println!("did {order:?}");
    }
}

fn check_priorities(tone: &Sample, scale: &Song) {
    let sound = Sound::new();
    let fill = || {
        core::array::from_fn::<_, VOICES, _>(|at| {
            sound.play(tone.priority(if at == 9 { 5 } else { 7 }))
        })
    };
    let playing = |voices: &[Voice]| voices.iter().filter(|voice| voice.is_playing()).count();
    let voices = fill();
    assert_eq!(playing(&voices), VOICES);
    assert!(!sound.play(tone.priority(4)).is_playing() && playing(&voices) == VOICES);
    // The least important goes first, and then the oldest.
    let (first, second) = (sound.play(tone.priority(7)), sound.play(tone.priority(7)));
    assert!(!voices[9].is_playing() && !voices[0].is_playing() && playing(&voices) == VOICES - 2);
    voices[9].stop();
    voices[0].fade_out(Time::ZERO);
    sound.play_music(scale);
    let loud: [Voice; 30] = core::array::from_fn(|_| sound.play(tone.priority(255)));
    assert_eq!(playing(&loud), VOICES - scale.voices());
    assert!(loud.iter().filter_map(|voice| voice.number()).all(|it| it >= scale.voices()));
    assert!(!first.is_playing() && !second.is_playing());
    sound.stop_effects();
    sound.stop_music();
    assert_eq!(playing(&loud), 0);
}

/// A sound that is played faster ends sooner, so the frames that each lasts show its pitch.
fn check_variation(console: &mut Console, chirp: &Sample) {
    let mut lengths = |seed| {
        let mut rng = Rng::new(seed);
        core::array::from_fn::<_, 5, _>(|_| {
            console.frame().present();
            let voice = Sound::new().play(chirp.varied(&mut rng, Fixed::percent(30), Fixed::HALF));
            (0..).find(|_| (console.frame().present(), !voice.is_playing()).1).unwrap()
        })
    };
    let (first, again, other) = (lengths(1), lengths(1), lengths(2));
    assert!(first == again && first != other && first.iter().any(|&it| it != first[0]));
    assert!(
        first.iter().chain(&other).all(|frames| (11..=22).contains(frames)),
        "{first:?} {other:?}"
    );
}

fn check_ram(console: &mut Console) -> Result<(), Error> {
    let (sound, mut held) = (Sound::new(), [const { None }; 100]);
    let free = sound.free_bytes();
    held.iter_mut().for_each(|place| *place = console.load(&sounds::CHIRP).ok());
    assert_eq!(console.load(&sounds::CHIRP).err(), Some(Error::Other("sound RAM is full")));
    assert_eq!(held.iter().flatten().count(), free / 6336);
    assert!(sound.set_reverb(Reverb::Room, Fixed::HALF).is_err());
    let voice = sound.play(held[3].as_ref().unwrap());
    held.into_iter().flatten().for_each(|sample| console.free(sample));
    assert!(!voice.is_playing());
    sound.set_reverb(Reverb::Cave, Fixed::HALF)?;
    assert_eq!(sound.free_bytes(), free + 64 - Reverb::Cave.bytes());
    sound.end_reverb();
    assert_eq!(sound.free_bytes(), free);
    Ok(())
}

fn load_big_file() -> Result<(), Error> {
    static BUFFER: Static<[u8; BIG_FILE_BYTES]> = Static::new([0; BIG_FILE_BYTES]);
    let bytes = Disc::new().read("CLUTCH/BIG.DAT", BUFFER.take().unwrap())?;
    assert!(bytes.iter().copied().eq((0..BIG_FILE_BYTES).map(big_file_byte)));
    Ok(())
}

fn visit_level(console: &mut Console) -> Result<(), Error> {
    let (sound, free) = (Sound::new(), Sound::new().free_bytes());
    let loaded = level::Level::load(console, &mut [])?;
    let stream = console.load(&level::STREAM)?;
    assert!(sound.free_bytes() < free);
    println!("the level is loaded");
    console.finish();
    (0..10).for_each(|_| console.frame().present());
    sound.play(&loaded[level::CHIRP]);
    (0..30).for_each(|_| console.frame().present());
    sound.play_music(&loaded[level::SCALE]);
    while sound.is_music_playing() {}
    let voice = sound.play(&loaded[level::TONE]);
    console.free(loaded);
    console.free(stream);
    assert!(!voice.is_playing() && sound.free_bytes() == free);
    Ok(())
}

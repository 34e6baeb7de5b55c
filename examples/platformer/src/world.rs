//! The level, and the coins, flowers and clouds that its markers place.

use clutch::art::Textures;
use clutch::model::{Model, Scene, Style, Transform, Vec3};
use clutch::{Console, Error, Texture, Time};

use crate::assets;

pub const COINS: usize = 8;
/// How near the hero's middle must come to a coin's.
const REACH: u32 = 150;
/// Further from the hero, a coin's shadow is too small to be worth its search for the floor.
const SHADOW_RANGE: u32 = 1400;
/// How long a coin flies up and shrinks once it is taken.
const FLIGHT_MILLIS: u32 = 400;

#[derive(Clone, Copy)]
struct Coin {
    place: Vec3,
    taken_at: Option<Time>,
}

pub struct World {
    pub coin: Textures<6>,
    cloud: Texture,
    flower: Texture,
    level: Model<'static, [Texture; 0]>,
    coins: [Coin; COINS],
    clock: Time,
}

/// The places of the markers called `name`. Blender calls the copies `name.001` and so on.
fn places(name: &str) -> impl Iterator<Item = Vec3> + '_ {
    let named = assets::LEVEL_MARKERS.iter().filter(move |marker| marker.name.starts_with(name));
    named.map(|marker| marker.transform.position)
}

impl World {
    pub fn load(console: &mut Console) -> Result<Self, Error> {
        let mut coins = [Coin { place: Vec3::ZERO, taken_at: None }; COINS];
        assert!(places("Coin").count() == COINS, "the level has another number of coins");
        coins.iter_mut().zip(places("Coin")).for_each(|(coin, place)| coin.place = place);
        Ok(Self {
            coin: console.load(&assets::COIN)?,
            cloud: console.load(&assets::CLOUD)?,
            flower: console.load(&assets::FLOWER)?,
            level: console.load(&assets::LEVEL)?,
            coins,
            clock: Time::ZERO,
        })
    }

    /// Returns whether the hero has just taken a coin.
    pub fn update(&mut self, hero: Vec3, delta: Time) -> bool {
        self.clock += delta;
        let mut left = self.coins.iter_mut().filter(|coin| coin.taken_at.is_none());
        let Some(coin) = left.find(|coin| coin.place.distance(hero) < REACH) else { return false };
        coin.taken_at = Some(self.clock);
        true
    }

    pub fn coins_taken(&self) -> usize {
        self.coins.iter().filter(|coin| coin.taken_at.is_some()).count()
    }

    pub fn put_coins_back(&mut self) {
        self.coins.iter_mut().for_each(|coin| coin.taken_at = None);
    }

    pub fn draw(&self, scene: &mut Scene, hero: Vec3) {
        scene.draw_all(&self.level, &Transform::IDENTITY, &Style::DEFAULT);
        for place in places("Cloud") {
            scene.draw_billboard(&self.cloud, place, (2400, 1000), self.cloud.clut());
        }
        for place in places("Flower") {
            scene.draw_billboard(&self.flower, place, (104, 104), self.flower.clut());
        }
        let picture = &self.coin[assets::COIN_FRAMES.at(self.clock)];
        for coin in &self.coins {
            let flown = coin.taken_at.map_or(0, |start| (self.clock - start).as_millis());
            if flown < FLIGHT_MILLIS {
                let size = (140 - 140 * flown / FLIGHT_MILLIS) as u16;
                let place = coin.place - Vec3::new(0, flown as i32, 0);
                scene.draw_billboard(picture, place, (size, size), picture.clut());
                if coin.place.distance(hero) < SHADOW_RANGE {
                    scene.draw_shadow(&assets::LEVEL_COLLISION, coin.place, size / 3);
                }
            }
        }
    }
}

//! A player who mashes the pad, pulls the card and opens the lid, on a console whose frames run late.

use clutch_core::math::Rng;
use emulated_tests::*;

/// What was done to a game.
#[derive(Debug, Default)]
pub struct Abuse {
    pub frames: u32,
    pub stalls: u32,
    pub pulls: u32,
    pub openings: u32,
}

/// Abuses a game for `frames`, with only the `allowed` buttons. One in `calm` changes of the pad comes
/// with some other trouble. The card is back in at the end, and the lid is closed.
pub fn abuse(session: &mut Session, seed: u32, allowed: u16, frames: u32, calm: u32) -> Abuse {
    let (mut rng, start, mut done) = (Rng::new(seed), session.frame(), Abuse::default());
    let (mut pulled, mut is_open, mut troubles) = (None, false, seed..);
    while session.frame() < start + frames {
        let buttons = (rng.bits() & rng.bits()) as u16 & allowed;
        let [a, b, c, d] = rng.bits().to_le_bytes();
        session.hold(Port::One, Pad { buttons, left_stick: [a, b], right_stick: [c, d] });
        // They take turns, so that a short run has each.
        match rng.one_in(calm).then(|| troubles.next().unwrap() % 3) {
            Some(0) => {
                stall(session, 2 + rng.below(20));
                done.stalls += 1;
            }
            Some(1) if pulled.is_none() => {
                pulled = Some(session.pull_card(Port::One).unwrap());
                done.pulls += 1;
            }
            Some(2) if !is_open => {
                session.open_lid().unwrap();
                (is_open, done.openings) = (true, done.openings + 1);
            }
            _ => {}
        }
        let longest = *rng.pick(&[2, 2, 8, 8, 8, 40, 40, 100]);
        session.run_frames(1 + rng.below(longest)).unwrap();
        let is_last = session.frame() >= start + frames;
        if let Some(card) = pulled.take_if(|_| is_last || rng.one_in(3)) {
            session.insert_card(Port::One, card).unwrap();
        }
        if is_open && (is_last || rng.one_in(3)) {
            session.close_lid().unwrap();
            is_open = false;
        }
    }
    session.hold(Port::One, Pad::RELEASED);
    session.run_frames(60).unwrap();
    assert!(!session.text().contains("was cut short"));
    Abuse { frames: session.frame() - start, ..done }
}

/// Takes the CPU from the game for so many frames, as a long calculation would. A timer interrupts
/// without a break, so the devices are still served.
fn stall(session: &mut Session, frames: u32) {
    let mut state = session.snapshot().unwrap();
    let timer =
        ["TIMER/0Mode", "TIMER/0Target"].map(|name| (name, state.variable(name, 0).unwrap()));
    state.interrupt_every(100).unwrap();
    session.restore(&state).unwrap();
    session.run_frames(frames).unwrap();
    let mut state = session.snapshot().unwrap();
    timer.into_iter().for_each(|(name, value)| state.set_variable(name, 0, value).unwrap());
    session.restore(&state).unwrap();
}

/// Runs to the next line that holds `marker`, and passes over those that are printed already.
pub fn next_line(session: &mut Session, marker: &str) -> String {
    let seen = session.text().len();
    for _ in 0..1200 {
        if let Some(line) = session.text()[seen..].lines().find(|line| line.contains(marker)) {
            return line.to_owned();
        }
        session.run_frames(1).unwrap();
    }
    panic!("no `{marker}` followed:\n{}", &session.text()[seen.saturating_sub(400)..]);
}

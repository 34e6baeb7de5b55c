//! Saves and files, through the calls that games use.

use emulated_tests::{built, picture_path, workspace, Device, Motors, Pad, Socket, Video};
use test_support::card::{bios_files, holding, reseal};

use crate::*;

#[test]
fn a_save_outlasts_the_power_and_is_updated_on_a_full_card_while_the_pad_is_read() {
    let others = holding(&[&[1, 2, 3, 4, 5, 6, 7], &[15, 14, 13, 12, 11, 10, 9]]);
    let mut session = started(SAVER.clone().card(Port::One, card_of(&others)).junk());
    assert_eq!(job(&mut session, LOAD), "Err(NotFound)");
    assert_eq!(job(&mut session, STORE), "Ok(())");

    session.tap(STORE).unwrap();
    session.hold(Port::One, Button::Left);
    session.run_frames(1).unwrap();
    assert!(session.text().ends_with("left\n"), "{}", session.text());
    assert_eq!(result(&mut session), "Ok(())");

    session.cut_power().unwrap();
    assert_eq!(job(&mut session, LOAD), "Ok((2, true))");
    assert_eq!(job(&mut session, LIST), "Ok((3, 0))");
    assert_eq!(job(&mut session, WRITE_RAW), "Err(Full { needed: 2, free: 0 })");
    let card = session.card(Port::One).unwrap();
    let mut files = bios_files(card.bytes());
    assert!(files.remove(NAME).is_some() && files == bios_files(&others));
    // This is Postcard's encoding: a number, each character with its length, and the bytes.
    let data = [&[2, 1, b'Z', 1, b'o', 2, 0xC3, 0xAB][..], &[2; 512]].concat();
    assert_eq!(card.load(NAME), Ok((2, data)));
    assert_eq!(job(&mut session, DELETE), "Ok(())");
    assert!(bios_files(session.card(Port::One).unwrap().bytes()) == files);
}

/// The card moves at most a sector a frame, so this sees it after every sector.
#[test]
fn the_card_holds_the_old_save_or_the_new_in_every_frame() {
    let others = holding(&[&[3, 1], &[4]]);
    let mut session = saver(card_of(&others));
    assert_eq!(job(&mut session, LIST), "Ok((2, 12))");
    for (old, new) in [(None, 1), (Some(1), 2)] {
        let (mut levels, before) = (Vec::new(), session.text().len());
        session.hold(Port::One, STORE);
        while !session.text()[before..].contains("result Ok") {
            assert!(levels.len() < 100);
            session.run_frames(1).unwrap();
            let card = session.card(Port::One).unwrap();
            levels.push(card.load(NAME).ok().map(|(_, data)| data[0]));
            let mut files = bios_files(card.bytes());
            assert_eq!(files.remove(NAME).is_some(), levels.last().unwrap().is_some());
            assert!(files == bios_files(&others));
        }
        levels.dedup();
        assert_eq!(levels, [old, Some(new)]);
        session.tap(Pad::RELEASED).unwrap();
    }
}

#[test]
fn a_card_that_is_pulled_or_swapped_is_reported_and_never_written_to_unasked() {
    let mut session = saver(Card::blank());
    assert_eq!(job(&mut session, STORE), "Ok(())");
    session.tap(STORE).unwrap();
    session.run_frames(4).unwrap();
    let mine = session.pull_card(Port::One).unwrap();
    assert_eq!(result(&mut session), "Err(NoCard)");
    assert_eq!(job(&mut session, LOAD), "Err(NoCard)");
    session.insert_card(Port::One, mine.clone()).unwrap();
    assert_eq!(job(&mut session, LOAD), "Ok((1, true))");

    // First between two jobs, and then in the middle of one.
    let friends = card_of(&holding(&[&[1]]));
    session.insert_card(Port::One, friends.clone()).unwrap();
    assert_eq!(job(&mut session, STORE), "Err(Swapped)");
    assert_eq!(job(&mut session, LIST), "Ok((1, 14))");
    assert_eq!(session.card(Port::One).unwrap(), friends);
    session.tap(WRITE_RAW).unwrap();
    session.insert_card(Port::One, mine.clone()).unwrap();
    assert_eq!(result(&mut session), "Err(Swapped)");
    assert_eq!(session.card(Port::One).unwrap(), mine);
}

#[test]
fn unformatted_and_damaged_cards_and_damaged_saves_are_told_apart() {
    let mut session = saver(Card::unformatted());
    assert_eq!(job(&mut session, STORE), "Err(Unformatted)");
    assert_eq!(session.card(Port::One).unwrap(), Card::unformatted());
    assert_eq!(job(&mut session, FORMAT), "Ok(())");
    assert_eq!(job(&mut session, STORE), "Ok(())");

    let mut card = session.card(Port::One).unwrap();
    card.bytes_mut()[8192 + 700] ^= 1;
    assert_eq!(job(&mut saver(card.clone()), LOAD), "Err(DamagedSave)");
    card.bytes_mut()[128 + 8..][..2].fill(0);
    reseal(card.bytes_mut(), 1);
    assert_eq!(job(&mut saver(card), LOAD), "Err(DamagedCard)");
}

#[test]
fn an_earlier_version_is_migrated_and_a_later_one_refused() {
    let mut session = started(SAVER.clone().video(Video::Pal));
    assert_eq!(job(&mut session, STORE_FIRST_VERSION), "Ok(())");
    assert_eq!(job(&mut session, LOAD_FIRST_VERSION), "Ok(First { level: 7 })");
    assert_eq!(job(&mut session, LOAD), "Ok((700, true))");
    assert_eq!(job(&mut session, STORE), "Ok(())");
    assert_eq!(job(&mut session, LOAD_FIRST_VERSION), "Err(UnknownVersion)");
    assert_eq!(job(&mut session, LOAD_WRONG_TYPE), "Err(WrongType)");

    let refusals = "Ok(First { level: 1 }) [Err(Busy), Err(BadName)] Err(TooLarge)";
    assert_eq!(job(&mut session, MISUSE), refusals);
    let numbered = session.card(Port::One).unwrap().read(format!("{NAME}03")).unwrap();
    assert_eq!(numbered[0x60..0x80], [0x34, 0x12].repeat(16));
}

#[test]
fn each_socket_has_its_own_card() {
    let machine = SAVER.clone().card(Socket::OneC, card_of(&holding(&[&[2]])));
    let mut session = started(machine.card(Port::Two, card_of(&holding(&[&[1], &[2]]))));
    let (none, results) = ("Err(NoCard)", ["Ok((0, 15))", "Ok((1, 14))", "Ok((2, 13))"]);
    for expected in [results[0], none, results[1], none, results[2], none] {
        assert_eq!(job(&mut session, LIST), expected);
        if expected == results[1] {
            assert_eq!(job(&mut session, WRITE_RAW), "Ok(())");
        }
        session.tap(NEXT_SOCKET).unwrap();
    }
    let mut known: Vec<_> = (0..9000).map(|at| (at % 251) as u8).collect();
    known.resize(2 * 8192, 0);
    assert!(bios_files(session.card(Socket::OneC).unwrap().bytes())["RAW"] == known);
    assert_eq!(session.card(Port::One).unwrap(), Card::blank());
}

#[test]
fn the_example_rumbles_saves_and_resumes() {
    let program = built(workspace().package("saves"));
    let mut session = started(Machine::of(&program).device(Port::One, Device::DualShock));
    session.hold(Port::One, Pad { left_stick: [255, 128], ..Pad::RELEASED });
    session.run_frames(46).unwrap();
    assert_ne!(session.motors(Port::One).unwrap(), Motors::default());
    session.snapshot().unwrap().picture().save(picture_path("example-saves")).unwrap();
    session.hold(Port::One, Pad::RELEASED);
    session.run_until("saved").unwrap();
    session.cut_power().unwrap();
    assert_eq!(session.run_until(READY).unwrap(), "clutch: ready, with 1 pearls");
}

#[test]
fn a_game_links_cards_and_motors_only_if_it_names_them() {
    let parts = ["::card::", "serial::attendant", "serial::errands"];
    let links = |program: emulated_tests::Program| {
        parts.map(|part| program.symbols().any(|(_, name)| name.contains(part)))
    };
    assert_eq!(links(built(workspace().example("sprites"))), [false; 3]);
    assert_eq!(links(emulated_tests::program("save-programs", "saver")), [true, false, true]);
    assert_eq!(links(emulated_tests::program("save-programs", "players")), [true; 3]);
}

//! TOD files, poses and actions.

use clutch_core::model::{Action, ModelError, Place, Pose, Repeat, Section, Tod};
use clutch_core::time::{Time, VideoMode};
use proptest::array::uniform3;
use proptest::collection::vec;
use proptest::option::of;
use proptest::prelude::*;

use crate::files::{tod, Moment, Step};
use crate::float::play;
use crate::seeded;

/// A packet for one of five objects. Parents have higher ids, so there are no cycles.
fn any_packet() -> impl Strategy<Value = (u16, Step)> {
    let shift = || uniform3(-200..200);
    let coordinate = (
        any::<bool>(),
        of(uniform3(-3_000_000..3_000_000)),
        of(uniform3(3600..4500i16)),
        of(shift()),
    );
    let step = prop_oneof![
        8 => coordinate.prop_map(|(add, turn, scale, shift)| Step::Coordinate { add, turn, scale, shift }),
        3 => (1..3u16).prop_map(Step::Parent),
        1 => any::<(u32, u32)>().prop_map(|(keep, set)| Step::Attributes { keep, set }),
        1 => any::<u16>().prop_map(Step::Model),
        1 => (prop::array::uniform9(-2400..2400i16), shift()).prop_map(|(m, shift)| Step::Matrix(m, shift)),
        1 => (prop::sample::select(&[5, 6, 7, 9, 15][..]), 0..9usize).prop_map(|(kind, n)| Step::Other(kind, n)),
        1 => Just(Step::Create),
        1 => Just(Step::Remove),
    ];
    (1..6u16, step).prop_map(|(id, step)| match step {
        Step::Parent(above) => (id, Step::Parent(id + above)),
        step => (id, step),
    })
}

fn any_frames() -> impl Strategy<Value = Vec<Moment>> {
    vec((0..3u32, vec(any_packet(), 0..8)), 1..8).prop_map(|mut frames| {
        let mut number = 0;
        for (gap, _) in &mut frames {
            (*gap, number) = (number, number + *gap);
        }
        frames
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn poses_match_floating_point_in_any_order(frames in any_frames(), visits in vec(0..16u32, 1..8)) {
        let file = tod(1, &frames);
        let action = Action::new("", Tod::parse(&file)?, Repeat::Loop);
        let mut pose = Pose::<5>::new();
        for frame in visits {
            pose.seek(&action, frame)?;
            let expected = play(&frames, frame);
            prop_assert_eq!(pose.parts().count(), expected.len());
            for (id, object) in expected {
                let part = pose.part(id).unwrap();
                prop_assert_eq!((part.id, part.model_id, part.attributes.0), (id, object.model, object.attributes));
                let probe = [300, -200, 100];
                let actual = (part.transform * clutch_core::model::Vec3::from(probe)).to_array();
                for (actual, exact) in actual.into_iter().zip(object.world.apply(probe.map(f64::from))) {
                    prop_assert!((f64::from(actual) - exact).abs() < 3.0, "{actual} is not {exact}");
                }
            }
        }
    }

    #[test]
    fn every_truncation_is_an_error(frames in any_frames()) {
        let file = tod(1, &frames);
        for length in 0..file.len() {
            prop_assert!(Tod::parse(&file[..length]).is_err());
        }
    }

    #[test]
    fn a_damaged_file_is_refused_or_plays(frames in any_frames(), damage in vec(any::<(prop::sample::Index, u8)>(), 1..4)) {
        let mut file = tod(1, &frames);
        for (at, byte) in damage {
            *at.get_mut(&mut file) = byte;
        }
        if let Ok(tod) = Tod::parse(&file) {
            prop_assert_eq!(Pose::<255>::new().seek(&Action::new("", tod, Repeat::Once), u32::MAX), Ok(()));
        }
    }
}

fn parents(links: &[(u16, u16)]) -> Vec<(u16, Step)> {
    links.iter().map(|&(child, parent)| (child, Step::Parent(parent))).collect()
}

#[test]
fn parent_cycles_are_errors() {
    let parse = |frames: &[Moment]| Tod::parse(&tod(1, frames)).map(drop);
    assert_eq!(
        parse(&[(0, parents(&[(4, 4)]))]),
        Err(ModelError::ParentCycle(4, Some(frame_at(0, 8))))
    );
    let chain = (0, parents(&[(1, 2), (2, 3), (3, 4), (4, 0xFFFF)]));
    let second = frame_at(1, tod(1, core::slice::from_ref(&chain)).len());
    assert_eq!(
        parse(&[chain.clone(), (1, parents(&[(4, 2)]))]),
        Err(ModelError::ParentCycle(2, Some(second)))
    );
    // Only the end of a frame counts.
    assert_eq!(parse(&[chain, (1, parents(&[(4, 2), (2, 0)]))]), Ok(()));
}

#[test]
fn a_file_can_continue_another() {
    let setup = tod(1, &[(0, vec![(1, Step::Model(9)), (1, Step::Parent(2))])]);
    let shift = Step::Coordinate { add: true, turn: None, scale: None, shift: Some([7, 0, 0]) };
    let sequel = tod(1, &[(0, vec![(2, shift)]), (1, parents(&[(2, 1)]))]);
    let action = Action::new("", Tod::parse(&sequel).unwrap(), Repeat::Once)
        .after(Tod::parse(&setup).unwrap());
    let mut pose = Pose::<2>::new();
    pose.seek(&action, 0).unwrap();
    assert_eq!(pose.part(1).map(|part| (part.model_id, part.transform.position.x)), Some((9, 7)));
    assert_eq!(pose.seek(&action, 1), Err(ModelError::ParentCycle(1, None)));
    assert_eq!(pose.parts().count(), 0);
    assert_eq!(Pose::<1>::new().seek(&action, 0), Err(ModelError::TooManyObjects(1, None)));
}

fn frame_at(index: u32, offset: usize) -> Place {
    Place { section: Section::Frame(index), offset }
}

#[test]
fn bad_sizes_and_numbers_are_errors() {
    let backwards = tod(1, &[(3, vec![]), (2, vec![])]);
    assert_eq!(Tod::parse(&backwards), Err(ModelError::FrameOrder(frame_at(1, 16))));
    let crowd = tod(1, &[(0, (1..=256).map(|id| (id, Step::Create)).collect())]);
    assert_eq!(
        Tod::parse(&crowd),
        Err(ModelError::TooManyObjects(255, Some(frame_at(0, 16 + 255 * 4))))
    );
    let (frame_size, packet_size) = (8, 19);
    for (at, size) in [(frame_size, 1), (packet_size, 0), (packet_size, 1), (packet_size, 3)] {
        let mut file = tod(1, &[(0, vec![(1, Step::Model(1))])]);
        file[at] = size;
        assert_eq!(Tod::parse(&file), Err(ModelError::BadLength(frame_at(0, at / 8 * 8))));
    }
}

#[test]
fn actions_keep_time() {
    let file = tod(2, &[(100, vec![]), (139, vec![])]);
    let looping = Action::new("walk", Tod::parse(&file).unwrap(), Repeat::Loop);
    let once = Action::new("jump", Tod::parse(&file).unwrap(), Repeat::Once).span(10..20);
    assert_eq!(Action::find(&[looping, once], "jump"), Some(&once));
    for (mode, rate) in [(VideoMode::Ntsc, 60), (VideoMode::Pal, 50)] {
        let second = (0..rate).fold(Time::ZERO, |time, _| time + mode.frame_time());
        assert_eq!([second, second + second].map(|time| looping.frame_at(time)), [30, 20]);
        assert_eq!(
            (once.frame_at(second), once.is_over(second), looping.is_over(second + second)),
            (9, true, false)
        );
    }
    assert_eq!((once.frame_at(once.time_of(7)), once.is_over(once.time_of(9))), (7, false));
    let unstated = tod(0, &[(0, vec![])]);
    assert_eq!(Tod::parse(&unstated).unwrap().frame_time(), VideoMode::Ntsc.frame_time());
}

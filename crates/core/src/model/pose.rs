//! An animation at one moment.

use core::marker::PhantomData;

use super::action::Source;
use super::animation::{Arithmetic, Joints, Portable, Sampler, Skeleton};
use super::tod::Player;
use super::{Action, Attributes, Matrix, ModelError, Part, Tod, Transform, Vec3};
use crate::math::Fixed;
use crate::time::Time;

/// Where each joint of a model is at one moment. Any number of instances can be drawn from one pose.
///
/// `N` is the most joints that it holds, up to 255. The manifest gives that as `NAME_JOINTS`, and each
/// takes about 130 bytes. Any call that fails leaves the pose empty.
///
/// ```
/// use clutch_core::model::{Action, ModelError, Pose, Vec3};
/// use clutch_core::time::Time;
///
/// /// Where the joint `hand` is, half a second into `wave`.
/// fn hand_place(wave: &Action, hand: u16) -> Result<Option<Vec3>, ModelError> {
///     let mut pose = Pose::<24>::new();
///     pose.play(wave, Time::millis(500))?;
///     Ok(pose.part(hand).map(|part| part.transform.position))
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Pose<'a, const N: usize = 32, A = Portable> {
    parts: [Part; N],
    parents: [u8; N],
    count: usize,
    /// The positions of the parts, with their fractions.
    fine: [Vec3; N],
    /// The skeleton that the parts last took their ids from.
    skeleton: Option<Skeleton<'a>>,
    player: Player<'a, N>,
    arithmetic: PhantomData<A>,
}

impl<'a, const N: usize, A: Arithmetic> Pose<'a, N, A> {
    /// A pose with no joints.
    pub const fn new() -> Self {
        let part =
            Part { id: 0, model_id: 0, attributes: Attributes(0), transform: Transform::IDENTITY };
        Self {
            parts: [part; N],
            parents: [0; N],
            count: 0,
            fine: [Vec3::ZERO; N],
            skeleton: None,
            player: Player::new(),
            arithmetic: PhantomData,
        }
    }

    /// Becomes what `action` shows `time` after its start, between its keys.
    ///
    /// Any moment of a manifest's action costs the same. A TOD that is played in place moves in whole
    /// frames, and replays from its start to go back.
    pub fn play(&mut self, action: &Action<'a>, time: Time) -> Result<(), ModelError> {
        let _loan = A::borrow();
        match &action.source {
            Source::Clip(clip) => {
                self.take(clip.skeleton)?;
                self.joints().sample::<A>(clip, action.ticks_at(time));
            }
            Source::Tod(tod, setup) => self.play_tod(tod, setup, action, time)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn play_tod(
        &mut self,
        &tod: &Tod<'a>,
        &setup: &Option<Tod<'a>>,
        action: &Action,
        time: Time,
    ) -> Result<(), ModelError> {
        (self.count, self.skeleton) = (0, None);
        self.player.seek(tod, setup, action.first + action.frame_at(time))?;
        self.count = self.player.list::<A>(&mut self.parts, &mut self.parents);
        Ok(())
    }

    /// Becomes `frame` of `action`, or its last frame if it has too few.
    pub fn seek(&mut self, action: &Action<'a>, frame: u32) -> Result<(), ModelError> {
        self.play(action, action.time_of(frame.min(action.length() - 1)))
    }

    /// Becomes a mix of two actions, each at its own time: the first at an `amount` of 0, and the
    /// second at 1. Actions that do not share a skeleton change over at a half.
    pub fn cross_fade(
        &mut self,
        (from, from_time): (&Action<'a>, Time),
        (to, to_time): (&Action<'a>, Time),
        amount: Fixed,
    ) -> Result<(), ModelError> {
        match (&from.source, &to.source) {
            (Source::Clip(first), Source::Clip(second))
                if amount > Fixed::ZERO
                    && amount < Fixed::ONE
                    && (first.skeleton.is(&second.skeleton)
                        || first.skeleton == second.skeleton) =>
            {
                self.take(first.skeleton)?;
                let samplers = [
                    Sampler::new(first, from.ticks_at(from_time)),
                    Sampler::new(second, to.ticks_at(to_time)),
                ];
                let _loan = A::borrow();
                self.joints().mix::<A>(first.skeleton, samplers, amount.raw());
                Ok(())
            }
            _ if amount < Fixed::HALF => self.play(from, from_time),
            _ => self.play(to, to_time),
        }
    }

    /// Turns the joint with this id about its own pivot, with all that hangs from it. The axes of
    /// `rotation` are the model's, whichever way the bone points. The next action undoes it.
    pub fn turn(&mut self, id: u16, rotation: Matrix) {
        let Some(first) = self.parts().position(|part| part.id == id) else { return };
        let change = Transform::about(self.parts[first].transform.position, rotation);
        let mut is_turned = [false; N];
        for index in first..self.count {
            is_turned[index] =
                index == first || is_turned.get(usize::from(self.parents[index])) == Some(&true);
            if is_turned[index] {
                self.parts[index].transform = change * self.parts[index].transform;
            }
        }
    }

    /// Every part, joints and hidden ones too, with parents before their children.
    #[inline]
    pub fn parts(&self) -> core::slice::Iter<'_, Part> {
        self.parts[..self.count.min(N)].iter()
    }

    /// The part with this id, such as a hand to put something in.
    pub fn part(&self, id: u16) -> Option<&Part> {
        self.parts().find(|part| part.id == id)
    }

    /// The id of the part that the one with this id hangs from.
    pub fn parent(&self, id: u16) -> Option<u16> {
        let index = self.parts().position(|part| part.id == id)?;
        self.parts().nth(self.parents[index].into()).map(|parent| parent.id)
    }

    /// The place of each part in its parent, if the pose is of a TOD that is played in place.
    #[doc(hidden)]
    pub fn tod_locals(&self) -> impl Iterator<Item = Transform> + use<'_, 'a, N, A> {
        self.player.locals()
    }

    #[inline(always)]
    fn joints(&mut self) -> Joints<'_> {
        Joints { parts: &mut self.parts, fine: &mut self.fine }
    }

    /// Gives the parts what no clip changes, unless they have that already.
    #[inline(always)]
    fn take(&mut self, skeleton: Skeleton<'a>) -> Result<(), ModelError> {
        match self.skeleton.is_some_and(|known| known.is(&skeleton)) {
            true => Ok(()),
            false => self.take_new(skeleton),
        }
    }

    #[inline(never)]
    fn take_new(&mut self, skeleton: Skeleton<'a>) -> Result<(), ModelError> {
        (self.count, self.skeleton) = (0, None);
        if skeleton.joints() > N {
            return Err(ModelError::TooManyObjects(N as u16, None));
        }
        for ((part, parent), joint) in
            self.parts.iter_mut().zip(&mut self.parents).zip(skeleton.iter())
        {
            (part.id, part.model_id, part.attributes) =
                (joint.id, joint.model_id, Attributes(joint.attributes));
            *parent = joint.parent;
        }
        (self.count, self.skeleton) = (skeleton.joints(), Some(skeleton));
        Ok(())
    }
}

impl<const N: usize, A: Arithmetic> Default for Pose<'_, N, A> {
    fn default() -> Self {
        Self::new()
    }
}

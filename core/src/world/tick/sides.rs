//! The short cut that predicts a plain ball against the side of a static shape.

use super::survey::Surveyor;
use crate::collision::Approach;
use crate::dynamics::{BodyFlags, Key, Link, Meeting};
use crate::num::{Frac, Scalar, Vec2};
use crate::tuning::{CERTAINLY_FAST, CONTACT_GAP, GENTLE, SLOP, TOUCH};
use crate::world::Engine;

impl<S: Scalar> Engine<'_, S> {
    /// [`Self::consider`] for a ball and a static shape that is not round. Returns whether that
    /// settled the matter.
    #[inline(never)]
    pub(super) fn consider_side(&mut self, me: &Surveyor<S>, link: Link) -> bool {
        let body = &self.bodies[me.body];
        let mut approach = self.fixtures[link]
            .form
            .approach(&body.position_at(me.now), &body.motion.linear);
        approach.distance -= self.fixtures[me.fixture].form.radius;
        let Approach {
            distance, closing, ..
        } = approach;
        // A near ball is a candidate for a contact, unless it is far too fast.
        let is_near = distance < S::of(CONTACT_GAP)
            && (distance <= S::of(TOUCH) || closing.magnitude() < S::of(CERTAINLY_FAST));
        let is_leaving = if is_near {
            closing < -S::of(GENTLE) && distance > -S::of(SLOP)
        } else {
            closing.to_q16() <= 0
        };
        if is_leaving && body.is_steady() {
            return true;
        }
        let has_corners = self.fixtures[link].outline.is_some();
        self.is_dealt_with(me, link)
            || !is_near && !has_corners && self.meet_side(me, link, &approach)
    }

    /// Predicts a ball's impact on a side. Returns whether that settled the matter.
    #[inline(always)]
    fn meet_side(&mut self, me: &Surveyor<S>, link: Link, approach: &Approach<S>) -> bool {
        let &Approach {
            distance,
            closing,
            is_level,
            ..
        } = approach;
        let body = &mut self.bodies[me.body];
        if closing < distance {
            let (closing, pull) = match body.is(BodyFlags::COASTING) {
                true if body.is_steady() => (closing, S::ZERO),
                true => (closing, body.offset.linear.taxicab().doubled(1)),
                false if body.lease_velocity == Vec2::ZERO => (S::ZERO, S::ZERO),
                false => (closing + body.straying(), S::ZERO),
            };
            self.may_meet(me, Key::of(link), distance, closing, pull);
            return true;
        }
        body.end_lease();
        let step = Frac::ratio(distance, closing);
        if me.now + step > Frac::one() {
            return true;
        }
        if !approach.is_over_side(step) {
            return false;
        }
        let meeting = match is_level {
            _ if !self.fixtures[link].form.axis.is_upright() => Meeting::Impact,
            true => Meeting::Floor,
            false => Meeting::Wall,
        };
        self.expect_meeting(me, meeting, link, Link::NONE, me.now + step);
        true
    }
}

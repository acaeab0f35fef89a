//! The short cut that predicts a plain ball against the side of a static shape.

use super::survey::Surveyor;
use crate::collision::{Approach, Footprint};
use crate::dynamics::{BodyFlags, Key, Link, Meeting};
use crate::num::{Frac, Scalar, Vec2};
use crate::tuning::{CERTAINLY_FAST, CONTACT_GAP, GENTLE, SLOP, TOUCH};
use crate::world::Engine;

impl<S: Scalar> Engine<'_, S> {
    /// [`Self::consider`] for a ball and a static shape that is not round.
    #[inline(never)]
    pub(super) fn consider_side(&mut self, me: &Surveyor<S>, link: Link) {
        let mut approach = self.fixtures[link].form.approach(me.center, me.velocity);
        approach.distance -= me.radius;
        let Approach {
            distance, closing, ..
        } = approach;
        // A near ball is a candidate for a contact, unless it is far too fast.
        let is_near = distance < S::of(CONTACT_GAP)
            && (distance <= S::of(TOUCH) || closing.magnitude() < S::of(CERTAINLY_FAST));
        if me.is_steady {
            if is_near {
                if closing < -S::of(GENTLE) && distance > -S::of(SLOP) {
                    return;
                }
            } else if closing.to_q16() <= 0 {
                return;
            } else {
                let from_tick_start = if me.now.is_zero() {
                    distance
                } else {
                    distance + me.now * closing
                };
                if closing < from_tick_start {
                    let ticks = from_tick_start.to_q16() as u32 / closing.to_q16() as u32;
                    return self.head_for_side(me, link, ticks.max(1));
                }
            }
        }
        let has_corners = self.fixtures[link].outline.is_some();
        if !self.is_dealt_with(me, link)
            && (is_near || has_corners || !self.meet_side(me, link, &approach))
        {
            self.consider(me, Key::of(link));
        }
    }

    /// Ends a steady ball's lease with the tick in which it reaches a side, `ticks` after this one.
    /// Its box shrinks to match, which hides it and what lies beyond from each other.
    #[inline(never)]
    fn head_for_side(&mut self, me: &Surveyor<S>, side: Link, ticks: u32) {
        let body = &mut self.bodies[me.body];
        let is_shorter = ticks < body.ticks_left();
        if is_shorter {
            body.look_again_after(ticks, Link::NONE);
        }
        if ticks > 0 {
            body.look_again_after(ticks - 1, side);
        }
        if is_shorter
            && let own = &mut self.fixtures[me.fixture]
            && own.is_everywhere
            && !me.is_near_edge()
        {
            let end = body.position + body.lease_travel();
            own.footprint = Footprint::between(me.center, end, me.radius);
        }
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
                true => (closing, body.offset.linear.taxicab().doubled(1)),
                false if body.lease_velocity == Vec2::ZERO => (S::ZERO, S::ZERO),
                false => (closing + body.straying(), S::ZERO),
            };
            self.may_meet(me, Key::of(link), distance, closing, pull);
            return true;
        }
        if me.is_steady && body.lease_ticks > 0 {
            self.head_for_side(me, link, 0);
        } else {
            body.end_lease();
        }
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

//! The short cut that predicts a plain ball against the side of a static shape.

use super::survey::Surveyor;
use crate::collision::{Footprint, Form};
use crate::dynamics::{BodyFlags, Key, Link, Meeting};
use crate::num::{Frac, Scalar, Vec2};
use crate::tuning::{CERTAINLY_FAST, CONTACT_GAP, GENTLE, SLOP, TOUCH};

use crate::world::Engine;

impl<S: Scalar> Surveyor<S> {
    /// What kind of meeting it has with that side after `step`, unless it passes the side's end.
    #[inline(never)]
    fn meeting(&self, form: &Form<S>, step: Frac<S>) -> Option<Meeting> {
        let [place, velocity, half] = form.seen(self.center, self.velocity);
        let beyond = place.abs() - half;
        let (meeting, beyond, place, speed, half) = if beyond.x > beyond.y {
            (Meeting::Wall, beyond.y, place.y, velocity.y, half.y)
        } else {
            (Meeting::Floor, beyond.x, place.x, velocity.x, half.x)
        };
        let is_on_side = speed.magnitude() <= -beyond || (place + step * speed).magnitude() <= half;
        is_on_side.then_some(if form.axis.is_upright() {
            meeting
        } else {
            Meeting::Impact
        })
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// [`Self::consider`] for a ball and a static shape that is not round.
    #[inline(never)]
    pub(super) fn consider_side(&mut self, me: &Surveyor<S>, link: Link) {
        let (distance, closing) = self.fixtures[link].form.approach(me.center, me.velocity);
        let distance = distance - me.radius;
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
            && (is_near || has_corners || !self.meet_side(me, link, distance, closing))
        {
            self.consider(me, Key::of(link));
        }
    }

    /// Ends a steady ball's lease with the tick in which it reaches a side, `ticks` after this one.
    /// Its box shrinks to match, which hides it and what lies beyond from each other.
    #[inline(never)]
    fn head_for_side(&mut self, me: &Surveyor<S>, side: Link, ticks: u32) {
        let body = &mut self.bodies[me.body];
        let is_shorter = ticks < u32::from(body.lease_ticks) + u32::from(body.spare_ticks);
        body.look_again_after(ticks, Link::NONE);
        if ticks > 0 {
            body.look_again_after(ticks - 1, side);
        }
        let own = &mut self.fixtures[me.fixture];
        if is_shorter && own.is_everywhere && !me.is_near_edge() {
            let end = body.position + body.lease_travel();
            own.footprint = Footprint::between(me.center, end, Vec2::new(me.radius, me.radius));
        }
    }

    /// Predicts a ball's impact on a side. Returns whether that settled the matter.
    #[inline(always)]
    fn meet_side(&mut self, me: &Surveyor<S>, link: Link, distance: S, closing: S) -> bool {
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
        let meeting = me.meeting(&self.fixtures[link].form, step);
        if let Some(meeting) = meeting {
            self.expect_meeting(me, meeting, link, Link::NONE, me.now + step);
        }
        meeting.is_some()
    }
}

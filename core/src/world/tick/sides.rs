//! The short cut that predicts a plain ball against the side of a static shape.

use super::survey::{Surveyor, is_near_edge};
use crate::collision::{Footprint, Form};
use crate::dynamics::{BodyFlags, Key, Link};
use crate::num::{Frac, Scalar, Vec2};
use crate::tuning::{CERTAINLY_FAST, CONTACT_GAP, GENTLE, SLOP, TOUCH};
use crate::world::Engine;

/// How a ball stands to the side of a box that it is furthest beyond.
struct Approach<S> {
    distance: S,
    closing: S,
    /// Its place and speed along the side, and half of the side's length.
    place: S,
    speed: S,
    half: S,
}

impl<S: Scalar> Approach<S> {
    #[inline(always)]
    fn to(form: &Form<S>, ball: &Surveyor<S>) -> Self {
        let (mut place, mut velocity, mut half) =
            (ball.center - form.center, ball.velocity, form.half);
        if form.axis.x.is_zero() {
            half = Vec2::new(half.y, half.x);
        } else if !form.axis.y.is_zero() {
            (place, velocity) = (form.axis.unrotate(place), form.axis.unrotate(velocity));
        }
        let beyond = place.abs() - half;
        let (beyond, side, outwards, place, speed, half) = if beyond.x > beyond.y {
            (beyond.x, place.x, velocity.x, place.y, velocity.y, half.y)
        } else {
            (beyond.y, place.y, velocity.y, place.x, velocity.x, half.x)
        };
        Self {
            distance: beyond - form.radius - ball.radius,
            closing: if side < S::ZERO { outwards } else { -outwards },
            place,
            speed,
            half,
        }
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// [`Self::consider`] for a ball and a static shape that is not round.
    #[inline(never)]
    pub(super) fn consider_side(&mut self, me: &Surveyor<S>, link: Link) {
        let other = &self.fixtures[link];
        let approach = Approach::to(&other.form, me);
        let Approach {
            distance, closing, ..
        } = approach;
        // A near ball is a candidate for a contact, unless it is far too fast.
        let is_near = distance < S::of(CONTACT_GAP)
            && (distance <= S::of(TOUCH) || closing.magnitude() < S::of(CERTAINLY_FAST));
        if me.wobble == S::ZERO {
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
        let has_corners = other.outline.is_some();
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
        let is_shorter = ticks < u32::from(body.lease_ticks) + u32::from(body.spare_ticks);
        body.look_again_after(ticks, Link::NONE);
        if ticks > 0 {
            body.look_again_after(ticks - 1, side);
        }
        let own = &mut self.fixtures[me.fixture];
if is_shorter && own.is_everywhere && !is_near_edge(me.center) {
 let end = body.position + body.lease_travel();
 own.track.footprint = Footprint::between(me.center, end, Vec2::new(me.radius, me.radius));
}}

/// Predicts a ball's impact on a side. Returns whether that settled the matter.
    #[inline(always)]
    fn meet_side(&mut self, me: &Surveyor<S>, link: Link, approach: &Approach<S>) -> bool {
        let &Approach {
            distance,
            closing,
            place,
            speed,
            half,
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
        if me.wobble == S::ZERO && body.lease_ticks > 0 {
            self.head_for_side(me, link, 0);
        } else {
            body.end_lease();
        }
        let step = Frac::ratio(distance, closing);
        if me.now + step > Frac::one() {
            return true;
        }
        let is_on_side = place.magnitude() + speed.magnitude() <= half
            || (place + step * speed).magnitude() <= half;
        if is_on_side {
            self.expect_impact(me, link, Link::NONE, me.now + step);
        }
        is_on_side
    }
}

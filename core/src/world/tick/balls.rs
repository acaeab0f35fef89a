//! Short cuts that measure and predict a plain ball against another ball or a static shape, the
//! commonest pairs. They read the stored forms in place, and skip all that turning and two-point
//! contacts need.

use super::encounter::Encounter;
use super::survey::Surveyor;
use crate::collision::{Gap, NEVER, balls_meet, ticks_until_near};
use crate::dynamics::{Fixture, Key, Link, Meeting, Slots, Surface, SurfaceFlags};
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::tuning::{QUADRATIC_RANGE, TOUCH};
use crate::world::Engine;
use crate::world::settings::Air;

impl Surface {
    /// Whether it is a plain ball's.
    #[inline(always)]
    pub(super) fn is_ball(&self) -> bool {
        self.flags.kind() == SurfaceFlags::BALL
    }

    /// Whether the short cuts serve a ball that meets this surface.
    #[inline(always)]
    pub(super) fn suits_balls(&self) -> bool {
        if self.body.is_none() {
            self.flags.is_empty()
        } else {
            self.is_ball()
        }
    }

    #[inline(always)]
    pub(super) fn is_ball_against(&self, other: &Self) -> bool {
        self.is_ball() && other.suits_balls()
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// The gap from a ball at `center` to another shape.
    #[inline(never)]
    pub(super) fn ball_gap(
        &self,
        center: Vec2<S>,
        ball: &Fixture<S>,
        other: &Fixture<S>,
        now: Frac<S>,
    ) -> Gap<S> {
        let offset = center
            - self
                .bodies
                .at(other.surface.body)
                .map_or(other.form.center, |body| body.position_at(now));
        let mut gap = Gap::to_point(&other.form, self.level.corners(other), offset);
        gap.distance -= ball.form.radius + other.form.radius;
        (gap.normal, gap.along_b) = (-gap.normal, true);
        gap
    }

    /// The gap of an ordered pair, if the short cuts serve it.
    #[inline(always)]
    pub(super) fn ball_gap_of(&self, keys: [Key; 2], now: Frac<S>) -> Option<Gap<S>> {
        let (ball, other) = (
            self.fixtures.get(keys[0].index())?,
            self.fixtures.get(keys[1].index())?,
        );
        if !ball.surface.is_ball_against(&other.surface) {
            return None;
        }
        let gap = self.ball_gap(
            self.bodies[ball.surface.body].position_at(now),
            ball,
            other,
            now,
        );
        (!gap.at_corner).then_some(gap)
    }

    /// Whether a ball's neighbour needs no prediction: it is filtered out, has a contact with the
    /// ball, or has just bounced off it.
    #[inline(always)]
    pub(super) fn is_dealt_with(&mut self, me: &Surveyor<S>, link: Link) -> bool {
        let (keys, other) = ([Key::of(me.fixture), Key::of(link)], &self.fixtures[link]);
        let parted = &self.state.parted;
        if parted[0] == keys[0] && parted[1] == keys[1]
            || parted[0] == keys[1] && parted[1] == keys[0]
        {
            // Only a wobble or a force could bring them back together.
            let (a, b) = (&self.bodies[me.body], self.body(other.surface.body));
            if !(a.is_foreseen()
                && b.is_foreseen()
                && a.flies_straight_at(b, self.state.settings.per_tick.air))
            {
                self.watch(me, keys[1]);
            }
            return true;
        }
        !self.fixtures[me.fixture]
            .surface
            .filter
            .meets(other.surface.filter)
            || self.bodies[me.body].first_contact.is_some()
                && self.find_contact(me.body, keys).is_some()
    }

    /// [`Self::consider`] for a ball and something round. Returns whether that settled the matter.
    #[inline(never)]
    pub(super) fn consider_ball(&mut self, me: &Surveyor<S>, link: Link) -> bool {
        if self.is_dealt_with(me, link) {
            return true;
        }
        let other = &self.fixtures[link];
        let (reach, partner) = (
            self.fixtures[me.fixture].form.radius + other.form.radius,
            other.surface.body,
        );
        let (own, body) = (&self.bodies[me.body], self.body(partner));
        let place = if partner.is_some() {
            &body.position
        } else {
            &other.form.center
        };
        let (mut offset, velocity) = (
            *place - own.position,
            body.motion.linear - own.motion.linear,
        );
        let per_tick = &self.state.settings.per_tick;
        if !me.now.is_zero() {
            offset += me.now * velocity;
        }
        if offset.taxicab().at_least(reach) > S::of(QUADRATIC_RANGE) {
            return false;
        }
        // Any change of either path brings a new survey, so the answer holds beyond this tick.
        let ticks = if own.is_foreseen() && body.is_foreseen() {
            let bend = if own.flies_straight_at(body, per_tick.air) {
                Vec2::ZERO
            } else {
                body.course().1 - own.course().1
            };
            ticks_until_near(
                offset,
                velocity,
                bend,
                reach,
                per_tick.longest_coasting,
                || self.fastest_lasting(bend),
            )
        } else {
            None
        };
        let is_calm = per_tick.air == Air::Calm;
        if let Some(ticks @ 1..) = ticks {
            if ticks != NEVER {
                self.look_again_before(me.body, Key::of(link), ticks);
            }
            return true;
        }
        let is_clear = ticks.is_some();
        if !is_clear {
            let (apart, normal) = Dir::polar(offset);
            let gap = Gap {
                distance: apart - reach,
                normal,
                along_b: false,
                at_corner: false,
            };
            let encounter = Encounter {
                keys: [Key::of(me.fixture), Key::of(link)],
                other: partner,
                flags: SurfaceFlags::empty(),
                velocity,
            };
            if self.becomes_contact(me, &encounter, &gap, S::ZERO)
                || !self.may_meet_across(me, Key::of(link), &gap)
            {
                return true;
            }
            let closing = -normal.dot(velocity);
            if closing <= gap.distance.at_least(S::ZERO) {
                return true;
            }
            if gap.distance <= S::of(TOUCH) {
                return false;
            }
        }
        match balls_meet(offset, velocity, reach) {
            Some(step) if step <= Frac::one() - me.now => {
                if is_clear {
                    self.bodies[me.body].end_lease();
                }
                self.expect_meeting(me, Meeting::Impact, link, partner, me.now + step);
            }
            None if is_calm => {}
            _ if is_clear => self.look_again_before(me.body, Key::of(link), 1),
            _ => {}
        }
        true
    }
}

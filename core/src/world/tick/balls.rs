//! Short cuts for a plain ball against another ball or a static shape, the commonest pairs. They
//! read the stored forms in place, and skip all that turning and two-point contacts need.

use super::encounter::Encounter;
use super::resolve::{Rebound, split};
use super::survey::Surveyor;
use crate::collision::{Form, Gap, NEVER, balls_meet, ticks_to_close};
use crate::dynamics::{BodyFlags, BodyState, Fixture, Key, Link, Slots, Surface, SurfaceFlags};
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::tuning::{CONTACT_GAP, CREEPING, NOTICE_GAP, QUADRATIC_RANGE, TOUCH};
use crate::world::events::Strength;
use crate::world::settings::PerTick;
use crate::world::{Engine, EventKind};

impl Surface {
    /// Whether the short cuts serve a ball that meets this surface.
    #[inline(always)]
    pub(super) fn suits_balls(&self) -> bool {
        self.flags
            == if self.body.is_none() {
                SurfaceFlags::empty()
            } else {
                SurfaceFlags::BALL
            }
    }

    #[inline(always)]
    fn is_ball_against(&self, other: &Self) -> bool {
        self.flags == SurfaceFlags::BALL && other.suits_balls()
    }
}

impl<S: Scalar> Fixture<S> {
    /// The direction from a point at `offset` to its nearest side, if that is level or upright.
    #[inline(always)]
    fn upright_side(&self, offset: Vec2<S>) -> Option<Dir<S>> {
        let Form { axis, half, .. } = self.form;
        if self.surface.body.is_some() || self.outline.is_some() || !axis.is_upright() {
            return None;
        }
        let beyond = offset.abs()
            - if axis.x.is_zero() {
                Vec2::new(half.y, half.x)
            } else {
                half
            };
        let towards = |place: S| {
            if place < S::ZERO {
                Frac::one()
            } else {
                -Frac::one()
            }
        };
        match (beyond.x > S::ZERO, beyond.y > S::ZERO) {
            (true, false) => Some(Dir {
                x: towards(offset.x),
                y: Frac::ZERO,
            }),
            (false, true) => Some(Dir {
                x: Frac::ZERO,
                y: towards(offset.y),
            }),
            _ => None,
        }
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
            // Only a wobble could bring them back together.
            if me.wobble > S::ZERO || other.wobbles {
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

    /// [`Self::consider`] for a ball and something round.
    #[inline(never)]
    pub(super) fn consider_ball(&mut self, me: &Surveyor<S>, link: Link) {
        if !self.is_dealt_with(me, link) && !self.meet_ball(me, link) {
            self.consider(me, Key::of(link));
        }
    }

    /// Returns whether that settled the matter.
    #[inline(always)]
    fn meet_ball(&mut self, me: &Surveyor<S>, link: Link) -> bool {
        let other = &self.fixtures[link];
let (reach, partner) = (me.radius + other.form.radius, other.surface.body);
let (mut offset, mut velocity, mut bend) = (other.form.center - me.center, -me.velocity, -me.bend);
let mut is_foreseen = me.is_foreseen;
if let Some(body) = self.bodies.at(partner) {
  (offset, velocity) = (body.position_at(me.now) - me.center, velocity + body.motion.linear);
  if body.is(BodyFlags::COASTING) { bend += body.offset.linear; } else { is_foreseen &= !other.wobbles; }
}
if offset.taxicab().at_least(reach) > S::of(QUADRATIC_RANGE) { return false; }
// Any change of either path brings a new survey, so the answer holds beyond this tick.
let ticks = if is_foreseen { ticks_until_near(offset, velocity, bend, reach) } else { None };
if let Some(ticks @ 1..) = ticks {
  if ticks != NEVER { self.look_again_before(me.body, Key::of(link), ticks); }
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
                self.expect_impact(me, link, partner, me.now + step);
            }
            None if bend == Vec2::ZERO => {}
_ if is_clear => self.look_again_before(me.body, Key::of(link), 1), _ => {}
        }
        true
    }

    /// Bounces a smooth ball that nothing holds. Returns the list of the bodies that it changed,
    /// which is empty if the impact is of another kind.
    #[inline(never)]
    pub(super) fn bounce_ball(&mut self, keys: &[Key; 2], now: Frac<S>, streak: u8) -> Link {
        let (Some(ball), Some(other)) = (
            self.fixtures.get(keys[0].index()),
            self.fixtures.get(keys[1].index()),
        ) else {
            return Link::NONE;
        };
        let (link_a, link_b) = (ball.surface.body, other.surface.body);
        let (a, b) = (&self.bodies[link_a], self.body(link_b));
        let is_held =
            a.has_edges() || b.has_edges() || (a.flags | b.flags).contains(BodyFlags::PUSHED);
        if is_held
            || !ball.surface.is_ball_against(&other.surface)
            || !ball
                .surface
                .material
                .is_smooth_against(&other.surface.material)
        {
            return Link::NONE;
        }
        let center = a.position_at(now);
        let offset = center
            - if link_b.is_none() {
                other.form.center
            } else {
                b.position_at(now)
            };
        let side = other.upright_side(offset);
        let normal = match side {
            Some(normal) => normal,
            None => -Gap::to_point(&other.form, self.level.corners(other), offset).normal,
        };
        let rebound = self.rebound(
            a,
            b,
            normal,
            ball.surface
                .material
                .pair_bounciness(&other.surface.material),
            now,
            streak,
        );
        if side.is_some() {
            return self.bounce_off_side(
                keys,
                link_a,
                now,
                (center, ball.form.radius),
                normal,
                rebound,
            );
        }
        let closing = normal.dot(a.motion.linear - b.motion.linear);
        let parting = rebound.parting(closing);
        if !rebound.bounces(closing, parting) {
            return Link::NONE;
        }

        let impulse = (closing + parting).over_norm(normal.x.0, normal.y.0);
        let (kick_a, kick_b, strength) = split(impulse, closing + rebound.lag, a, b);
        let (place, is_pushed) = (
            (center + normal.times(ball.form.radius), normal),
            b.is_dynamic(),
        );
        self.emit(EventKind::Impact, *keys, now, &place, &strength);
        // The pair is in order of index, so either may be the one that sleeps.
        self.wake(link_a);
        self.bodies[link_a]
            .kick(normal.times(-kick_a), now, &self.state.settings.per_tick)
            .next_in_group = Link::NONE;
        if !is_pushed {
            return link_a;
        }
        self.wake(link_b);
        self.bodies[link_b]
            .kick(normal.times(kick_b), now, &self.state.settings.per_tick)
            .next_in_group = link_a;
        link_b
    }

    /// The rest of [`Self::bounce_ball`] for a static side that is level or upright, where one
    /// coordinate changes and the ball takes the whole impulse.
    #[inline(always)]
    fn bounce_off_side(
        &mut self,
        keys: &[Key; 2],
        link: Link,
        now: Frac<S>,
        (center, radius): (Vec2<S>, S),
        normal: Dir<S>,
        rebound: Rebound<S>,
    ) -> Link {
        let (is_level, is_negative) = (normal.x.is_zero(), normal.x + normal.y < Frac::ZERO);
        let signed = |value: S| if is_negative { -value } else { value };
        let along = |value: S| {
            if is_level {
                Vec2::new(S::ZERO, signed(value))
            } else {
                Vec2::new(signed(value), S::ZERO)
            }
        };
        let ball = &self.bodies[link];
        let closing = signed(if is_level {
            ball.motion.linear.y
        } else {
            ball.motion.linear.x
        });
        let parting = rebound.parting(closing);
        if !rebound.bounces(closing, parting) {
            return Link::NONE;
        }
        let strength = Strength {
            closing: closing + rebound.lag,
            kick: closing + parting,
            inverse_mass: ball.inverse_mass,
        };
        self.emit(
            EventKind::Impact,
            *keys,
            now,
            &(center + along(radius), normal),
            &strength,
        );
        self.bodies[link]
            .kick(along(-strength.kick), now, &self.state.settings.per_tick)
            .next_in_group = Link::NONE;
        link
    }
}

impl<S: Scalar> BodyState<S> {
    /// [`Self::commit_change`] for a change of velocity alone, to a body that has no contacts.
    #[inline(never)]
    fn kick(&mut self, change: Vec2<S>, now: Frac<S>, per_tick: &PerTick<S>) -> &mut Self {
        let before = self.motion;
        self.motion.linear += change;
        self.limit_speed(per_tick);
        self.redirect_drag(before, per_tick);
        self.position += (before.linear - self.motion.linear)
            .map(|lost| if lost == S::ZERO { lost } else { now * lost });
        self.version = self.version.wrapping_add(1);
        self.flags |= BodyFlags::CHANGED | BodyFlags::UNLEASED;
        if self.motion.linear.taxicab() <= S::of(CREEPING) {
            self.stop_coasting();
        }
        self
    }
}

/// How many whole ticks two balls surely stay apart, or `None` if they are near already. Twice
/// `bend` is added to their `velocity` in each tick.
///
/// It measures along `offset` without normalising that, in 256ths of a px.
#[inline(always)]
fn ticks_until_near<S: Scalar>(offset: Vec2<S>, velocity: Vec2<S>, bend: Vec2<S>, reach: S) -> Option<u32> {
  let ([x, y], reach) = (offset.to_units(8), reach.to_q16() >> 8);
  let (square, near) = (x * x + y * y, reach + (CONTACT_GAP * 256.0) as i32);
  if square <= near * near { return None; }
  let size = x.abs() + y.abs();
  // One unit more makes up for the rounding.
  let towards = |[across, down]: [i32; 2]| size - x * across - y * down;
  if velocity.taxicab() > S::of(64.0) { return Some(0); }
  let (mut near, mut pull) = (reach + 3, 0);
  if bend != Vec2::ZERO {
    if bend.taxicab() > S::ONE { return Some(0); }
    (near, pull) = (reach + (NOTICE_GAP * 256.0) as i32, towards(bend.to_units(7)));
  }
  Some(ticks_to_close((square - near * near) / 2, towards(velocity.to_units(8)), pull))
}

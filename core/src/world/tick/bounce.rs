//! The short cuts that bounce balls, and bodies that cannot turn, while nothing holds them. The
//! solver has no part in them.

use super::rebound::split;
use crate::collision::Gap;
use crate::dynamics::{
    BodyFlags, BodyState, Fixture, Key, Link, Motion, Pairing, Pass, Row, Slots,
};
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::tuning::{CREEPING, OVERRUN};
use crate::world::events::{Place, Strength};
use crate::world::settings::PerTick;
use crate::world::{Engine, EventKind};

impl<S: Scalar> Engine<'_, S> {
    /// Bounces a smooth ball off a static side that is level or upright, where one coordinate
    /// changes and the ball takes the whole impulse. Returns whether the impact was of that kind.
    #[inline(always)]
    pub(super) fn bounce_off_side(
        &mut self,
        link: Link,
        side: Link,
        is_level: bool,
        now: Frac<S>,
        streak: u8,
    ) -> bool {
        let ball = &self.bodies[link];
        let (own, material) = (
            &self.fixtures[ball.first_fixture],
            &self.fixtures[side].surface.material,
        );
        if ball.is_held() || !own.surface.material.is_smooth_against(material) {
            return false;
        }
        let speed = if is_level {
            ball.motion.linear.y
        } else {
            ball.motion.linear.x
        };
        let along = |value: S| {
            let value = if speed < S::ZERO { -value } else { value };
            if is_level {
                Vec2::new(S::ZERO, value)
            } else {
                Vec2::new(value, S::ZERO)
            }
        };
        let (closing, Vec2 { x, y }) = (speed.magnitude(), along(Frac::<S>::one().0));
        let normal = Dir {
            x: Frac(x),
            y: Frac(y),
        };
        let rebound = self.rebound(
            ball,
            &self.state.ground,
            normal,
            own.surface.material.pair_bounciness(material),
            now,
            streak,
        );
        let parting = rebound.parting(closing);
        if !rebound.bounces(closing, parting) {
            return false;
        }
        let strength = Strength {
            closing: closing + rebound.lag,
            kick: closing + parting,
            inverse_mass: ball.inverse_mass,
        };
        let (keys, point) = (
            [Key::of(ball.first_fixture), Key::of(side)],
            ball.position_at(now) + along(own.form.radius),
        );
        self.state.parted = keys;
        self.emit(EventKind::Impact, keys, now, &(point, normal), &strength);
        self.bodies[link].kick(along(-strength.kick), now, &self.state.settings.per_tick);
        true
    }

    /// Bounces a pair that the blow itself cannot turn. Returns the list of the bodies that it
    /// changed, which is empty if the impact is of another kind.
    #[inline(never)]
    pub(super) fn bounce_free(&mut self, keys: &[Key; 2], now: Frac<S>, streak: u8) -> Link {
        let (own, other) = (
            &self.fixtures[keys[0].fixture()],
            self.fixtures.get(keys[1].index()),
        );
        let tile;
        let surface = match other {
            Some(fixture) => &fixture.surface,
            None => {
                tile = self.surface(keys[1]);
                &tile
            }
        };
        let (link_a, link_b) = (own.surface.body, surface.body);
        let (a, b) = (&self.bodies[link_a], self.body(link_b));
        let materials = [&own.surface.material, &surface.material];
        let is_smooth = materials[0].is_smooth_against(materials[1]);
        if a.is_held() || b.is_held() || !is_smooth && materials[0].runs_past(materials[1]) {
            return Link::NONE;
        }
        let bounciness = materials[0].pair_bounciness(materials[1]);
        let plain = other.filter(|other| own.surface.is_ball_against(&other.surface));
        let place @ (_, normal) = match plain {
            Some(other) => self.ball_place(a.position_at(now), own, other, b, now),
            None if a.keeps_its_turn() && b.keeps_its_turn() && !bounciness.is_zero() => {
                core::hint::cold_path();
                self.struck_place(*keys, now)
            }
            None => return Link::NONE,
        };
        let is_plain = plain.is_some();
        let rebound = self.rebound(a, b, normal, bounciness, now, streak);
        let closing = normal.dot(a.motion.linear - b.motion.linear);
        let parting = rebound.parting(closing);
        if !rebound.bounces(closing, parting) {
            return Link::NONE;
        }

        let impulse = (closing + parting).over_norm(normal.x.0, normal.y.0);
        let (kick_a, kick_b, strength) = split(impulse, closing + rebound.lag, a, b);
        let is_pushed = b.is_dynamic();
        let mut changes = [
            normal.times(-kick_a),
            if is_pushed {
                normal.times(kick_b)
            } else {
                Vec2::ZERO
            },
        ];
        if !is_smooth {
            let friction = materials[0].pair_friction(materials[1]);
            self.rub(
                [link_a, link_b],
                normal,
                Row::grip(impulse, friction),
                now,
                &mut changes,
            );
        }
        self.emit(EventKind::Impact, *keys, now, &place, &strength);
        // The pair is in order of index, so either may be the one that sleeps.
        self.wake(link_a);
        let mut is_whole = self.bodies[link_a].kick(changes[0], now, &self.state.settings.per_tick);
        let mut changed = link_a;
        if is_pushed {
            self.wake(link_b);
            let b = &mut self.bodies[link_b];
            is_whole &= b.kick(changes[1], now, &self.state.settings.per_tick);
            b.next_in_group = core::mem::replace(&mut changed, link_b);
        }
        if is_whole && is_plain {
            self.state.parted = *keys;
        }
        changed
    }

    /// Where a plain ball at `center` strikes a fixture of `partner`.
    #[inline(always)]
    fn ball_place(
        &self,
        center: Vec2<S>,
        ball: &Fixture<S>,
        other: &Fixture<S>,
        partner: &BodyState<S>,
        now: Frac<S>,
    ) -> Place<S> {
        let offset = center
            - if other.surface.body.is_none() {
                other.form.center
            } else {
                partner.position_at(now)
            };
        let gap = Gap::to_point(&other.form, self.level.corners(other), offset);
        let normal = -if gap.at_corner {
            self.level
                .hull(other)
                .corner_normal(gap.normal, ball.form.radius, S::of(OVERRUN))
        } else {
            gap.normal
        };
        (center + normal.times(ball.form.radius), normal)
    }

    #[inline(never)]
    fn struck_place(&self, keys: [Key; 2], now: Frac<S>) -> Place<S> {
        let manifold = self.struck_manifold(keys, &self.placed(keys, now));
        (manifold.point(), manifold.gap.normal)
    }

    /// Applies the friction of a bounce, of at most `grip`. It spins a ball, and adds to the
    /// `changes` of their velocities.
    #[inline(never)]
    fn rub(
        &mut self,
        links: [Link; 2],
        normal: Dir<S>,
        grip: S,
        now: Frac<S>,
        changes: &mut [Vec2<S>; 2],
    ) {
        let (a, b, along) = (&self.bodies[links[0]], self.body(links[1]), normal.perp());
        let (mut row, share_a, mut motions) =
            (Row::ZERO, Pairing::share(a, b), [a.motion, b.motion]);
        row.aim([a.rim_lever(), -b.rim_lever()], share_a, Frac::one());
        let error = row.error(
            along.dot(b.motion.linear - a.motion.linear),
            &a.motion,
            &b.motion,
        );
        let step = row.hold(error, grip, &Pass::new(true, true));
        let (of_a, of_b, _) = split(step, S::ZERO, a, b);
        *changes = [
            changes[0] - along.times(of_a),
            changes[1] + along.times(of_b),
        ];
        let [first, second] = &mut motions;
        row.turn(step, share_a, first, second);
        for (link, Motion { rim, .. }) in links.into_iter().zip(motions) {
            if let Some(body) = self.bodies.at_mut(link) {
                body.spin_up(rim, now, &self.state.settings.per_tick);
            }
        }
    }
}

impl<S: Scalar> BodyState<S> {
    /// Has a ball spin at `rim` from `now` on.
    #[inline(always)]
    fn spin_up(&mut self, rim: S, now: Frac<S>, per_tick: &PerTick<S>) {
        let before = self.motion;
        self.motion.rim = rim;
        self.redirect_drag(before, per_tick);
        self.turn_by(now * (before.rim - rim));
        // One that coasts without spin must not be drawn turning.
        if rim == S::ZERO && before.rim != S::ZERO {
            self.stop_coasting();
        }
    }

    /// Whether a blow on its surface neither turns it, nor depends on how it turns.
    #[inline(always)]
    fn keeps_its_turn(&self) -> bool {
        self.is(BodyFlags::ROUND)
            || !self.can_turn()
            || !self.is_dynamic() && self.motion.rim == S::ZERO
    }

    /// Whether a contact, a joint or a push would take part in its bounce.
    #[inline(always)]
    fn is_held(&self) -> bool {
        self.has_edges() || self.is(BodyFlags::PUSHED)
    }

    /// [`Self::commit_change`] for a change of velocity alone, to a body that has no contacts. It
    /// starts a list. Returns whether the top speed allowed it all, or else its partner may catch
    /// up.
    #[inline(never)]
    fn kick(&mut self, change: Vec2<S>, now: Frac<S>, per_tick: &PerTick<S>) -> bool {
        if !self.is(BodyFlags::COASTING) {
            self.set_off(per_tick);
        }
        let before = self.motion;
        self.motion.linear += change;
        let is_whole = !self.limit_speed(per_tick);
        self.redirect_drag(before, per_tick);
        self.position += (before.linear - self.motion.linear)
            .map(|lost| if lost == S::ZERO { lost } else { now * lost });
        self.version = self.version.wrapping_add(1);
        self.flags |= BodyFlags::CHANGED | BodyFlags::UNLEASED;
        if self.motion.linear.taxicab() <= S::of(CREEPING) {
            self.stop_coasting();
        }
        self.next_in_group = Link::NONE;
        is_whole
    }
}

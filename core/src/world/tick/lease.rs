//! Leases, which let most bodies pass most ticks without looking around.
//!
//! A body promises to stay within some leeway of a straight path for some ticks. Its survey
//! compares that promise with those of its neighbours, and ends it before any two could meet. It
//! surveys again when the lease ends or when it strays, whatever the cause. A coasting body cannot
//! stray: its path is known, and whatever else changes its motion ends the lease.

use crate::dynamics::{BodyFlags, BodyState, Link};
use crate::num::{Scalar, Tiny, Vec2};
use crate::tuning::{
    CREEPING, CROWDED_LEASE_REACH, CROWDED_LEEWAY, LARGEST_FREE_ARM, LEAST_LEEWAY,
    LONGEST_WOBBLY_LEASE, MOST_BEND, MOST_LEEWAY, WOBBLY_LEASE_REACH,
};
use crate::world::settings::{Air, PerTick};

#[inline(always)]
fn ticks_to_cover<S: Scalar>(reach: S, speed: S, most: u8) -> u8 {
    (reach.to_q16() as u32 / speed.to_q16().max(1) as u32).min(most.into()) as u8
}

#[inline(always)]
fn times_ticks<S: Scalar>(vector: Vec2<S>, ticks: i32) -> Vec2<S> {
    vector.map(|part| S::from_q16(part.to_q16() * ticks))
}

impl<S: Scalar> BodyState<S> {
    /// Uses up one tick of its lease. Returns whether it needs a survey.
    #[inline]
    pub(super) fn start_lease_tick(&mut self) -> bool {
        let is_due = self.keep_appointment();
        let has_ended = self.charge_lease();
        self.lease_ticks = self.lease_ticks.saturating_sub(1);
        has_ended || is_due
    }

    /// Extends a lease that ends only for an appointment. Returns whether it did.
    #[inline(always)]
    pub(super) fn keep_appointment(&mut self) -> bool {
        let is_due = self.lease_ticks == 0 && self.spare_ticks > 0;
        if is_due {
            self.lease_ticks = core::mem::take(&mut self.spare_ticks);
            self.flags |= BodyFlags::DUE;
        }
        is_due
    }

    /// Has it look again after `ticks` more ticks: at `fixture` alone, or else all around.
    #[inline(always)]
    pub(super) fn look_again_after(&mut self, ticks: u32, fixture: Link) {
        let until = u32::from(self.lease_ticks);
        if ticks >= until {
            self.spare_ticks = u32::from(self.spare_ticks).min(ticks - until) as u8;
        } else {
            // It has room for one appointment, so the one that is due becomes a whole survey.
            if self.is(BodyFlags::DUE) {
                self.flags |= BodyFlags::UNLEASED;
            }
            self.spare_ticks = if fixture.is_some() && self.is(BodyFlags::SINGLE) {
                (until - ticks) as u8
            } else {
                0
            };
            (self.lease_ticks, self.appointed) = (ticks as u8, fixture);
        }
    }

    /// Pays for a tick of its present motion. Returns whether it needs a survey.
    #[inline(always)]
    pub(super) fn charge_lease(&mut self) -> bool {
        let mut leeway = self.leeway.get() - (self.motion.linear - self.lease_velocity).taxicab();
        if !self.is(BodyFlags::TURNS_FREELY) {
            leeway -= self.swinging();
        }
        let has_ended = leeway < S::ZERO || self.lease_ticks == 0;
        self.leeway = Tiny::of(leeway.at_least(S::ZERO));
        if has_ended {
            self.flags |= BodyFlags::UNLEASED;
        }
        has_ended
    }

    /// Starts a lease that suits its motion. Returns its wobble.
    ///
    /// A path that nothing bends is leased as far as `steady_reach`.
    #[inline(always)]
    pub(super) fn renew_lease(&mut self, steady_reach: S, per_tick: &PerTick<S>) -> S {
        let speed = self.motion.linear.taxicab();
        (self.spare_ticks, self.wobble) = (0, 0);
        if per_tick.air != Air::Calm && !per_tick.suits_coasting(speed) {
            self.stop_coasting();
        }
        if !self.is(BodyFlags::COASTING) {
            return self.renew_wobbly_lease(speed);
        }
        if per_tick.air == Air::Falling {
            return self.renew_bent_lease(speed, per_tick);
        }
        (self.lease_velocity, self.lease_ticks, self.leeway) = (
            self.motion.linear,
            ticks_to_cover(steady_reach, speed, per_tick.longest_coasting),
            Tiny::ZERO,
        );
        S::ZERO
    }

    /// The path of a body that coasts under gravity is known. Its lease follows the chord,
    /// and needs no leeway.
    #[inline(never)]
    fn renew_bent_lease(&mut self, speed: S, per_tick: &PerTick<S>) -> S {
        // Over n ticks the path leaves the chord by n²/4 times `offset`, which is half of a tick's
        // change. Drag takes that to 5/16 at most, while it takes no more than half of the speed.
        let half_change = self.offset.linear.taxicab().at_most(S::of(3.0 * MOST_BEND));
        let bend = half_change.to_q16() as u32 * 5 / 16 + 2;
        let mut span = u32::from(ticks_to_cover(
            S::of(WOBBLY_LEASE_REACH),
            speed,
            per_tick.longest_coasting,
        )) + 1;
        while bend * span * span > (MOST_BEND * 65536.0) as u32 {
            span -= 1 + span / 8;
        }
        self.lease_velocity = self.motion.linear + times_ticks(self.offset.linear, span as i32 - 1);
        (self.lease_ticks, self.leeway) = (span as u8 - 1, Tiny::ZERO);
        let wobble = S::from_q16((bend * span * span) as i32);
        self.set_wobble(wobble);
        wobble
    }

    /// The velocity from which it is taken to stray by no more than its leeway, and half of what is
    /// known to be added to that in a tick.
    #[inline(always)]
    pub(super) fn course(&self) -> (Vec2<S>, Vec2<S>) {
        if self.is(BodyFlags::COASTING) {
            (self.motion.linear, self.offset.linear)
        } else {
            (self.lease_velocity, Vec2::ZERO)
        }
    }

    /// Whether forces cannot bend the course of `other` as this body sees it. Gravity pulls all
    /// that coasts alike, and drag only slows it on its way.
    #[inline(always)]
    pub(super) fn flies_straight_at(&self, other: &Self, air: Air) -> bool {
        self.flies_straight_at_lease(other.is(BodyFlags::COASTING), &other.lease_velocity, air)
    }

    /// The same, for a body that is known only by its lease.
    #[inline(always)]
    pub(super) fn flies_straight_at_lease(
        &self,
        is_coasting: bool,
        velocity: &Vec2<S>,
        air: Air,
    ) -> bool {
        let held = if is_coasting {
            &self.lease_velocity
        } else {
            velocity
        };
        is_coasting == self.is(BodyFlags::COASTING)
            || air == Air::Calm
            || air == Air::Dragging && *held == Vec2::ZERO
    }

    /// How many ticks after this one its lease lasts, whatever its appointments.
    #[inline(always)]
    pub(super) fn ticks_left(&self) -> u32 {
        u32::from(self.lease_ticks) + u32::from(self.spare_ticks)
    }

    /// When its lease ends, in 256ths of a tick from the start of this one.
    #[inline(always)]
    pub(super) fn lease_end(&self) -> u32 {
        (self.ticks_left() + 1) << 8
    }

    /// How far it travels on its lease.
    #[inline(always)]
    pub(super) fn lease_travel(&self) -> Vec2<S> {
        times_ticks(self.lease_velocity, self.ticks_left() as i32 + 1)
    }

    #[inline(never)]
    fn renew_wobbly_lease(&mut self, speed: S) -> S {
        // What is among others will soon be turned aside, and a small lease meets fewer.
        let (reach, most_leeway) = if self.first_contact.is_some() || self.streak > 0 {
            (S::of(CROWDED_LEASE_REACH), S::of(CROWDED_LEEWAY))
        } else {
            (S::of(WOBBLY_LEASE_REACH), S::of(MOST_LEEWAY))
        };
        let mut ticks = i32::from(u8::MAX);
        let (mut velocity, mut straying) = (Vec2::ZERO, speed);
        // What contacts hold changes its course so often that a slow one is not worth following.
        let slow = if self.is(BodyFlags::FREE) {
            S::of(CREEPING)
        } else {
            S::of(4.0 * CREEPING)
        };
        if speed > slow {
            (velocity, straying) = (self.motion.linear, S::ZERO);
            ticks = ticks_to_cover(reach, speed, LONGEST_WOBBLY_LEASE).into();
        }
        // The circle around a long body would take in too much. Positive floats compare as their
        // bits.
        let is_compact =
            self.inverse_arm.to_bits() > (1.0 / LARGEST_FREE_ARM).to_bits() && self.swing < S::ONE;
        let (creeping, swing) = (straying, self.swinging());
        self.flags.set(
            BodyFlags::TURNS_FREELY,
            swing > S::of(CREEPING) && is_compact,
        );
        straying += swing;
        let mut leeway = straying.at_most(S::of(MOST_LEEWAY)).doubled(3);
        if self.is(BodyFlags::FREE) && !self.is(BodyFlags::STALLED) {
            // Its forces bend its path by half of their change a tick, times the ticks squared.
            let bend = self.offset.linear.taxicab().at_most(S::ONE).to_q16();
            if bend != 0 {
                ticks = ticks.min(LONGEST_WOBBLY_LEASE.into());
                while bend * ticks * (ticks + 1) > (MOST_LEEWAY * 65536.0) as i32 {
                    ticks -= 1 + ticks / 8;
                }
                leeway += S::from_q16((bend + 2) * ticks * (ticks + 1));
            }
        } else {
            leeway = (leeway + speed.halved(1)).at_least(S::of(LEAST_LEEWAY));
        }
        leeway = leeway.at_most(most_leeway);
        (self.lease_ticks, self.leeway) = (ticks as u8, Tiny::of(leeway));
        self.lease_velocity = velocity;
        if leeway > S::ZERO {
            self.set_wobble(leeway + creeping);
        }
        leeway + straying
    }
}

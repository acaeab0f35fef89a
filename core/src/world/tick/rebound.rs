//! Whether a pair bounces, how fast it parts, and how it shares the impulse.

use crate::dynamics::{BodyFlags, BodyState, Row};
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::tuning::{DULL, DULL_STREAK, LOSSLESS_STREAK, LOSSY_STREAK, SLOWEST_BOUNCE};
use crate::world::Engine;
use crate::world::events::Strength;
use crate::world::settings::Air;

/// How a pair leaves an impact.
#[derive(Clone, Copy)]
pub(super) struct Rebound<S> {
    /// 0 if the pair stays together.
    pub bounciness: Frac<S>,
    /// A body moves at its mean velocity for the whole tick. At the instant of the impact the
    /// pair closes this much faster, and a bounce on that speed keeps the energy.
    pub lag: S,
    pub rest_speed: S,
}

impl<S: Scalar> Rebound<S> {
    /// The speed of parting, for a speed of closing.
    #[inline(always)]
    pub fn parting(&self, closing: S) -> S {
        let instant = (closing + self.lag).within(Row::<S>::fastest());
        ((if self.bounciness == Frac::one() {
            instant
        } else {
            self.bounciness * instant
        }) + self.lag)
            .within(Row::<S>::fastest())
    }

    /// Whether the pair parts, rather than stays together. Where a force alone would part it, its mean
    /// velocity may still close, and that is no bounce.
    #[inline(always)]
    pub fn bounces(&self, closing: S, parting: S) -> bool {
        closing > S::ZERO && parting >= S::ZERO && parting - self.lag > self.rest_speed
    }
}

impl<S: Scalar> BodyState<S> {
    /// What this tick has added to its speed, if it is held.
    #[inline(always)]
    fn held_gain(&self) -> S {
        S::from_q16(i32::from(self.gained) << 9)
    }

    /// Half of what this tick adds to its velocity. What is held has only one way to go.
    #[inline(always)]
    fn half_gain(&self) -> Vec2<S> {
        match self.held_gain() {
            gain if gain == S::ZERO => self.forces_to_come(),
            _ if self.motion.linear == Vec2::ZERO => Vec2::ZERO,
            gain => Dir::polar(self.motion.linear).1.times(gain.halved(1)),
        }
    }
}

impl<S: Scalar> Engine<'_, S> {
    #[inline(always)]
    pub(super) fn rebound(
        &self,
        a: &BodyState<S>,
        b: &BodyState<S>,
        normal: Dir<S>,
        mut bounciness: Frac<S>,
        now: Frac<S>,
        streak: u8,
    ) -> Rebound<S> {
        if streak >= DULL_STREAK && streak >= longest_streak(bounciness) {
            bounciness = Frac::ZERO;
        }
        let (lag, rest_speed) = if self.is_unforced(a, b) {
            (S::ZERO, S::of(SLOWEST_BOUNCE))
        } else {
            self.lag_and_rest_speed(a, b, normal, now)
        };
        Rebound {
            bounciness,
            lag,
            rest_speed,
        }
    }

    #[inline(never)]
    fn lag_and_rest_speed(
        &self,
        a: &BodyState<S>,
        b: &BodyState<S>,
        normal: Dir<S>,
        now: Frac<S>,
    ) -> (S, S) {
        let (mut pull, mut lag) = (a.half_gain() - b.half_gain(), S::ZERO);
        let per_tick = &self.state.settings.per_tick;
        if !per_tick.drag_loss.is_zero() {
            pull += a.drag_to_come(a.motion, per_tick).linear
                - b.drag_to_come(b.motion, per_tick).linear;
        }
        if pull != Vec2::ZERO {
            lag = (now + now - Frac::one()) * normal.dot(pull).within(S::of(1_024.0));
        }
        (lag, self.rest_speed_under_forces(a, b, normal))
    }

    /// Whether no force tells the two bodies apart, or could press them together.
    #[inline(always)]
    fn is_unforced(&self, a: &BodyState<S>, b: &BodyState<S>) -> bool {
        self.state.settings.per_tick.air == Air::Calm
            && a.offset.linear == b.offset.linear
            && a.gained | b.gained == 0
    }

    /// The speed below which a bounce is swallowed: what presses the pair together would undo it
    /// within a few ticks. With nothing pressing, even a very slow ball bounces.
    #[inline(always)]
    pub(super) fn rest_speed(&self, a: &BodyState<S>, b: &BodyState<S>, normal: Dir<S>) -> S {
        if self.is_unforced(a, b) {
            S::of(SLOWEST_BOUNCE)
        } else {
            self.rest_speed_under_forces(a, b, normal)
        }
    }

    #[inline(never)]
    fn rest_speed_under_forces(&self, a: &BodyState<S>, b: &BodyState<S>, normal: Dir<S>) -> S {
        let (per_tick, mut pressing) = (&self.state.settings.per_tick, S::ZERO);
        // Bodies that both fall freely are not pressed together by gravity.
        // In a pile the weight comes from all sides.
        if a.is(BodyFlags::PILED) || b.is(BodyFlags::PILED) {
            let most = a
                .gravity(per_tick)
                .taxicab()
                .at_least(b.gravity(per_tick).taxicab());
            if most > S::ZERO {
                return most.doubled(2) + S::of(SLOWEST_BOUNCE);
            }
        }
        let falls = |body: &BodyState<S>| body.is(BodyFlags::FREE) && body.is_dynamic();
        if per_tick.gravity != Vec2::ZERO && !(falls(a) && falls(b)) {
            let down = normal.dot(per_tick.gravity);
            let weight = |body: &BodyState<S>, down: S| match body.gravity_scale {
                _ if !body.is_dynamic() => S::ZERO,
                scale if scale == S::ONE => down,
                scale => down.times(scale),
            };
            pressing = weight(a, down).at_least(weight(b, -down)).at_least(S::ZERO);
        }
        let forces = |body: &BodyState<S>| {
            if body.is(BodyFlags::FREE) {
                body.forces_to_come()
            } else {
                Vec2::ZERO
            }
        };
        let forced = forces(a) - forces(b);
        if forced != Vec2::ZERO {
            pressing = pressing.at_least(normal.dot(forced).at_most(S::of(1_024.0)).doubled(1));
        }
        // A support or a joint can turn a force any way.
        pressing = pressing.at_least(a.held_gain()).at_least(b.held_gain());
        pressing.doubled(1) + S::of(SLOWEST_BOUNCE)
    }
}

/// The streak after which a pair stops bouncing.
#[inline(always)]
fn longest_streak<S: Scalar>(bounciness: Frac<S>) -> u8 {
    if bounciness <= Frac::of(DULL) {
        DULL_STREAK
    } else if bounciness < Frac::one() {
        LOSSY_STREAK
    } else {
        LOSSLESS_STREAK
    }
}

/// Splits an impulse into the change of each body's velocity, and says how hard that is.
#[inline(always)]
pub(super) fn split<S: Scalar>(
    impulse: S,
    closing: S,
    a: &BodyState<S>,
    b: &BodyState<S>,
) -> (S, S, Strength<S>) {
    let (of_a, of_b) = (a.inverse_mass.to_bits(), b.inverse_mass.to_bits());
    let (light, heavy) = if of_a >= of_b { (a, b) } else { (b, a) };
    let of_heavy = match of_b {
        0 => S::ZERO,
        _ if of_a == of_b => impulse.halved(1),
        _ => impulse.times_float(heavy.inverse_mass / (heavy.inverse_mass + light.inverse_mass)),
    };
    let kick = if of_a == of_b {
        of_heavy
    } else {
        impulse - of_heavy
    };
    let strength = Strength {
        closing,
        kick,
        inverse_mass: light.inverse_mass,
    };
    if of_a >= of_b {
        (kick, of_heavy, strength)
    } else {
        (of_heavy, kick, strength)
    }
}

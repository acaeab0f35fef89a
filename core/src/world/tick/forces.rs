//! Gravity, drag, the game's forces and the speed limit.

use crate::dynamics::{BodyFlags, BodyState, Motion};
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::world::settings::PerTick;

/// The fastest `rim`, in top speeds: that of a ball which rolls at the top speed.
const TOP_RIM: f32 = 5.66;

impl<S: Scalar> BodyState<S> {
    /// What gravity adds to its velocity in a tick.
    #[inline(always)]
    pub(super) fn gravity(&self, per_tick: &PerTick<S>) -> Vec2<S> {
        if self.gravity_scale == S::ONE {
            per_tick.gravity
        } else {
            per_tick.gravity * self.gravity_scale
        }
    }

    #[inline(always)]
    pub(super) fn has_forces(&self, per_tick: &PerTick<S>) -> bool {
        self.is_dynamic() && (!per_tick.is_calm || self.offset != Motion::ZERO)
    }

    /// Takes half of what all forces add in this tick, and leaves the other half in `offset` for
    /// after the move. That gives the exact parabola.
    #[inline(always)]
    pub(super) fn take_half_of_forces(&mut self, per_tick: &PerTick<S>) {
        if self.gravity_scale == S::ONE
            && self.offset == Motion::ZERO
            && per_tick.drag_loss.is_zero()
        {
            self.take_half_of_gravity(per_tick);
        } else {
            self.take_half_of_all_forces(per_tick);
        }
        self.limit_speed(per_tick);
    }

    /// [`Self::take_half_of_forces`] where plain gravity is the only one.
    #[inline(always)]
    pub(super) fn take_half_of_gravity(&mut self, per_tick: &PerTick<S>) {
        self.motion.linear += per_tick.half_gravity;
        self.offset.linear = per_tick.gravity - per_tick.half_gravity;
    }

    #[inline(never)]
    fn take_half_of_all_forces(&mut self, per_tick: &PerTick<S>) {
        let gravity = self.gravity(per_tick);
        take_half(
            per_tick,
            &mut self.motion.linear.x,
            &mut self.offset.linear.x,
            gravity.x,
        );
        take_half(
            per_tick,
            &mut self.motion.linear.y,
            &mut self.offset.linear.y,
            gravity.y,
        );
        if self.offset.rim != S::ZERO || !per_tick.drag_loss.is_zero() {
            self.take_half_of_spin(per_tick);
        }
    }

    /// [`Self::take_half_of_forces`] for a coasting body under drag.
    #[inline(always)]
    pub(super) fn take_half_of_gravity_and_drag(&mut self, per_tick: &PerTick<S>) {
        let take = |speed: &mut S, offset: &mut S, gravity: S, mut half: S| {
            let odd_bit = gravity - half - half;
            half -= half_of_drag(*speed + half, per_tick);
            (*speed, *offset) = (*speed + half, half + odd_bit);
        };
        let (speed, offset) = (&mut self.motion.linear, &mut self.offset.linear);
        take(
            &mut speed.x,
            &mut offset.x,
            per_tick.gravity.x,
            per_tick.half_gravity.x,
        );
        take(
            &mut speed.y,
            &mut offset.y,
            per_tick.gravity.y,
            per_tick.half_gravity.y,
        );
        if self.motion.rim != S::ZERO {
            self.take_half_of_spin(per_tick);
        }
    }

    #[inline(never)]
    fn take_half_of_spin(&mut self, per_tick: &PerTick<S>) {
        take_half(
            per_tick,
            &mut self.motion.rim,
            &mut self.offset.rim,
            S::ZERO,
        );
    }

    /// What drag would take from `motion` after the move. It is the part of `offset` that is no
    /// steady force, and turns round with a bounce.
    #[inline(never)]
    pub(super) fn drag_to_come(&self, motion: Motion<S>, per_tick: &PerTick<S>) -> Motion<S> {
        if self.flags & (BodyFlags::FREE | BodyFlags::STALLED) != BodyFlags::FREE
            || !self.is_dynamic()
        {
            return Motion::ZERO;
        }
        Motion {
            linear: per_tick.late_drag * motion.linear,
            rim: per_tick.late_drag * motion.rim,
        }
    }

    /// Has the drag that is still to come follow a change of its motion from `old`.
    #[inline(always)]
    pub(super) fn redirect_drag(&mut self, old: Motion<S>, per_tick: &PerTick<S>) {
        if !per_tick.drag_loss.is_zero() {
            self.offset = self.offset + self.drag_to_come(old - self.motion, per_tick);
        }
    }

    #[inline(always)]
    pub(in crate::world) fn limit_speed(&mut self, per_tick: &PerTick<S>) {
        if self.is_too_fast(per_tick) {
            self.slow_down(per_tick);
        }
    }

    /// Whether it may be beyond a limit. Below this `rim`, not even the smallest body is near its
    /// top spin.
    #[inline(always)]
    pub(super) fn is_too_fast(&self, per_tick: &PerTick<S>) -> bool {
        self.motion.linear.taxicab() > per_tick.top_speed
            || self.motion.rim.magnitude() > per_tick.top_spin
    }

    #[inline(never)]
    fn slow_down(&mut self, per_tick: &PerTick<S>) {
        let (before, (speed, heading)) = (self.motion, Dir::polar(self.motion.linear));
        if speed > per_tick.top_speed {
            self.motion.linear = heading.times(per_tick.top_speed);
        }
        self.motion.rim = self
            .motion
            .rim
            .within(per_tick.top_speed.times(S::of(TOP_RIM)));
        let spin = self.spin().magnitude();
        // A ball's spin must still fit a scalar in rad/s.
        let top = if self.is(BodyFlags::ROUND) {
            per_tick.top_speed
        } else {
            per_tick.top_spin
        };
        if spin > top {
            self.motion.rim = (Frac::ratio(top, spin) - Frac::from_q15(1)) * self.motion.rim;
        }
        // A push is cut short, and the velocity that comes after it stays as it was.
        if self.is(BodyFlags::PUSHED) {
            self.offset = (self.offset + before).bounded() - self.motion;
        }
    }
}

/// [`BodyState::take_half_of_forces`] along one axis.
#[inline(always)]
fn take_half<S: Scalar>(per_tick: &PerTick<S>, speed: &mut S, offset: &mut S, gravity: S) {
    let mut change = *offset + gravity;
    if !per_tick.drag_loss.is_zero() {
        change -= half_of_drag(*speed + change.halved(1), per_tick).doubled(1);
    }
    let first_half = change.halved(1);
    (*speed, *offset) = (*speed + first_half, change - first_half);
}

/// Half of what drag takes from a speed in a tick. It is at least one bit, so that a speed ends
/// within one bit of zero.
#[inline(always)]
fn half_of_drag<S: Scalar>(speed: S, per_tick: &PerTick<S>) -> S {
    let (size, bit) = (speed.magnitude(), S::from_q16(1));
    if size <= bit {
        return S::ZERO;
    }
    let lost = size
        .scale_positive(per_tick.drag_loss.0, per_tick.drag_halvings.into())
        .at_least(bit);
    if speed < S::ZERO { -lost } else { lost }
}

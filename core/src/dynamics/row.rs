//! One scalar constraint between two bodies. Contacts and joints are both made of these.
//!
//! The solver is projected Gauss-Seidel with over-relaxation. It works in units of speed: an
//! impulse is held as the change of relative speed that it would cause between the two centres,
//! so masses enter only as shares.

use super::pairing::{MOST_RIM, TURN_GAIN};
use super::{Line, Motion, Pass, Relative};
use crate::num::{Coarse, Frac, Scalar};

// Bounds in px a tick, far beyond the allowed speeds, that keep every sum within Q16.16.
const MOST_TARGET: f32 = 3_000.0;
const MOST_STEP: f32 = 4_096.0;
const MOST_IMPULSE: f32 = 8_192.0;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Row<S: Scalar> {
    /// The speed along the row for a `rim` of 1, for each body.
    pub levers: [Coarse<S>; 2],
    /// The impulse that changes the row's speed by 1.
    pub mass: Frac<S>,
    /// The speed that the row aims at.
    pub target: S,
    /// The impulse so far in this solve.
    pub impulse: S,
    /// The impulse that held in the last tick, to start the next one from.
    pub kept: S,
}

impl<S: Scalar> Row<S> {
    pub const ZERO: Self = Self {
        levers: [Coarse::ZERO; 2],
        mass: Frac::ZERO,
        target: S::ZERO,
        impulse: S::ZERO,
        kept: S::ZERO,
    };

    /// Gives it new levers, and [weighs](Self::weigh) it.
    #[inline(always)]
    pub fn aim(&mut self, [of_a, of_b]: [Frac<S>; 2], share_a: Frac<S>, linear: Frac<S>) {
        self.levers = [Coarse::of(of_a), Coarse::of(of_b)];
        self.weigh(share_a, linear);
    }

    /// Works out the mass from the levers. `linear` is the squared length of the row's direction.
    #[inline(never)]
    pub fn weigh(&mut self, share_a: Frac<S>, linear: Frac<S>) {
        let response = linear.0 + self.turning(self, share_a);
        self.mass = if response > Frac::<S>::one().0 {
            Frac(response.frac_inverse())
        } else {
            Frac::one()
        };
    }

    /// What the bodies' turning adds to this row's speed, for a unit impulse along another. It is
    /// in the bits of a fraction, but may be far larger than one.
    #[inline(always)]
    pub(super) fn turning(&self, other: &Self, share_a: Frac<S>) -> S {
        let of = |end: usize, share: Frac<S>| {
            // Half of the share keeps the product of two levers below 2.
            let part = share.halved(1) * self.levers[end].get();
            part.0
                .scale_small_doubled(other.levers[end].get().0, TURN_GAIN + 1)
        };
        of(0, share_a) + of(1, Frac::one() - share_a)
    }

    #[inline(always)]
    pub fn unload(&mut self) {
        (self.impulse, self.kept) = (S::ZERO, S::ZERO);
    }

    /// Changes the masses. `factor` is the new sum of inverse masses over the old one.
    #[inline(never)]
    pub fn reweigh(&mut self, linear: Frac<S>, (share_a, factor): (Frac<S>, f32)) {
        self.weigh(share_a, linear);
        self.impulse = self.impulse.times_float(factor).within(Self::unbounded());
    }

    /// How fast `b` moves away from `a` along the row.
    #[inline(never)]
    pub fn speed(&self, line: Line, relative: &Relative<S>) -> S {
        relative.linear[line as usize] + self.turning_speed(relative.rim_a, relative.rim_b)
    }

    /// What the bodies' turning adds to the speed along the row.
    #[inline(always)]
    pub fn turning_speed(&self, rim_a: S, rim_b: S) -> S {
        let (lever_a, lever_b, mut speed) = (self.levers[0].get(), self.levers[1].get(), S::ZERO);
        if !lever_a.is_zero() {
            speed -= rim_a.scale_inline(lever_a.0);
        }
        if !lever_b.is_zero() {
            speed += rim_b.scale_inline(lever_b.0);
        }
        speed
    }

    /// What the row lacks of its target, if the centres part along it at `speed`.
    #[inline(always)]
    pub(super) fn error_inline(&self, speed: S, rim_a: S, rim_b: S) -> S {
        self.target - speed - self.turning_speed(rim_a, rim_b)
    }

    #[inline(never)]
    pub fn error(&self, speed: S, a: &Motion<S>, b: &Motion<S>) -> S {
        self.error_inline(speed, a.rim, b.rim)
    }

    /// Whether a row that only pushes can be left with this error.
    #[inline(always)]
    pub(super) fn is_met(&self, error: S, pass: &Pass<S>) -> bool {
        error <= pass.ignored && (error >= -pass.ignored || self.impulse == S::ZERO)
    }

    /// Mends an error with an impulse that only pushes. Returns the step.
    #[inline(always)]
    pub(super) fn push_inline(&mut self, error: S, pass: &Pass<S>) -> S {
        if self.is_met(error, pass) {
            return S::ZERO;
        }
        let total = (self.impulse + self.step(error, pass))
            .at_least(S::ZERO)
            .at_most(Self::unbounded());
        total - core::mem::replace(&mut self.impulse, total)
    }

    #[inline(never)]
    pub(super) fn push(&mut self, error: S, pass: &Pass<S>) -> S {
        self.push_inline(error, pass)
    }

    /// Mends an error with an impulse of at most `bound` either way. Returns the step.
    #[inline(always)]
    pub(super) fn hold_inline(&mut self, error: S, bound: S, pass: &Pass<S>) -> S {
        let mut total = self.impulse;
        if error.magnitude() > pass.ignored {
            total += self.step(error, pass);
        }
        total = total.within(bound);
        total - core::mem::replace(&mut self.impulse, total)
    }

    #[inline(never)]
    pub fn hold(&mut self, error: S, bound: S, pass: &Pass<S>) -> S {
        self.hold_inline(error, bound, pass)
    }

    /// Turns the bodies by a step of the impulse.
    #[inline(always)]
    pub(super) fn turn_inline(&self, step: S, share_a: Frac<S>, rim_a: &mut S, rim_b: &mut S) {
        let (lever_a, lever_b) = (self.levers[0].get(), self.levers[1].get());
        if lever_a.is_zero() && lever_b.is_zero() {
            return;
        }
        if !step.is_small() {
            core::hint::cold_path();
            return self.turn_hard(step, share_a, rim_a, rim_b);
        }
        let part_a = step.scale_small(share_a.0);
        *rim_a -= part_a.scale_small_doubled(lever_a.0, TURN_GAIN);
        *rim_b += (step - part_a).scale_small_doubled(lever_b.0, TURN_GAIN);
    }

    #[inline(never)]
    pub fn turn(&self, step: S, share_a: Frac<S>, a: &mut Motion<S>, b: &mut Motion<S>) {
        self.turn_inline(step, share_a, &mut a.rim, &mut b.rim)
    }

    #[cold]
    #[inline(never)]
    fn turn_hard(&self, step: S, share_a: Frac<S>, rim_a: &mut S, rim_b: &mut S) {
        let part_a = share_a * step;
        for (rim, lever, part) in [
            (rim_a, self.levers[0].get(), -part_a),
            (rim_b, self.levers[1].get(), step - part_a),
        ] {
            if !lever.is_zero() {
                let turn = (lever * part).within(S::of(MOST_RIM / 32.0));
                *rim = (*rim + turn.doubled(TURN_GAIN)).within(S::of(MOST_RIM));
            }
        }
    }

    /// The impulse that would mend an error, with the pass's overshoot.
    #[inline(always)]
    pub fn step(&self, error: S, pass: &Pass<S>) -> S {
        let gain = pass.relaxation.times_positive(self.mass);
        if error.is_small() {
            error.scale_small(gain.0)
        } else {
            core::hint::cold_path();
            gain * error.within(S::of(MOST_STEP))
        }
    }

    /// The bound of a row for friction. `friction` is an eighth of the coefficient.
    #[inline(always)]
    pub fn grip(pressure: S, friction: Frac<S>) -> S {
        let eighth = pressure.at_most(Self::unbounded()).scale_inline(friction.0);
        eighth.at_most(Self::unbounded().halved(3)).doubled(3)
    }

    /// The bound of a row that may push as hard as it needs.
    #[inline(always)]
    pub fn unbounded() -> S {
        S::of(MOST_IMPULSE)
    }

    /// The largest target, either way.
    #[inline(always)]
    pub fn fastest() -> S {
        S::of(MOST_TARGET)
    }
}

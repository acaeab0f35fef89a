//! The time of impact of two hulls of which at least one turns, by conservative advancement.
//!
//! The separating line rides on one hull. Each corner of the other approaches it at a known
//! speed, on a path whose bend is bounded, so most searches end after one step.

use super::{Gap, Manifold, Pair, Path, Sweep};
use crate::limits::MAX_CORNERS;
use crate::num::{Angle, Dir, Frac, Scalar, Vec2};
use crate::tuning::{RATCHET, SLOWEST_BOUNCE, SWEEP_STEPS, TOUCH};

impl<S: Scalar> Path<'_, S> {
    /// The speed along `direction` of the hull's material at `point`.
    #[inline(never)]
    fn speed_at(&self, point: Vec2<S>, direction: Dir<S>) -> S {
        let speed = direction.dot(self.velocity);
        if self.spin == S::ZERO {
            speed
        } else {
            speed.plus(-self.spin.times(direction.perp().dot(point - self.pivot)))
        }
    }

    /// Takes the place that `start` has after `time`.
    #[inline(never)]
    fn advance_from(&mut self, start: &Self, time: Frac<S>) {
        let mut arm = start.hull.form.center - start.pivot;
        if self.spin != S::ZERO {
            let turn = Angle::swept(time * self.spin, 1.0).axis();
            self.hull.form.axis = turn.turn(start.hull.form.axis);
            arm = turn.rotate(arm);
        }
        self.pivot = start.pivot + time * self.velocity;
        self.hull.form.center = self.pivot + arm;
    }

    /// The same path, backwards in time.
    pub fn reverse(&mut self) {
        (self.velocity, self.spin) = (-self.velocity, -self.spin);
    }
}

impl<S: Scalar> Pair<'_, S> {
    /// How fast the hulls approach each other at `point`.
    pub fn closing_at(&self, point: Vec2<S>, normal: Dir<S>) -> S {
        self.a
            .speed_at(point, normal)
            .plus(-self.b.speed_at(point, normal))
    }

    #[inline(never)]
    pub(super) fn sweep_turning(
        &mut self,
        mut gap: Gap<S>,
        mut target: S,
        span: Frac<S>,
    ) -> Sweep<S> {
        if gap.distance - target < S::of(RATCHET) {
            let manifold = Manifold::between(&self.a.hull, &self.b.hull);
            // What the solver leaves at a point that it has just stopped.
            let noise = S::of(SLOWEST_BOUNCE) + self.swing().halved(9);
            for touch in manifold.touches() {
                let (room, closing) = (
                    touch.distance - target,
                    self.closing_at(manifold.place(touch.offset), gap.normal),
                );
                if closing > noise && room <= S::of(TOUCH) && span * closing > room + S::of(TOUCH) {
                    return Sweep::Hit(Frac::ZERO, gap);
                }
            }
            if gap.distance - target <= S::of(TOUCH) {
                target = (gap.distance - S::of(RATCHET)).at_least(target - S::of(2.0 * RATCHET));
            }
        }

        let (mut start, mut time) = (None, Frac::ZERO);
        for _ in 0..SWEEP_STEPS {
            let (room, left) = (gap.distance - target, span - time);
            let step = self.safe_step(&gap, room, left);
            if step >= left {
                return Sweep::Clear;
            }
            if step <= Frac::from_q15(1) || (room <= S::of(TOUCH) && time > Frac::ZERO) {
                return Sweep::Hit(time + step, gap);
            }
            time = time + step;
            #[expect(
                clippy::unnecessary_lazy_evaluations,
                reason = "most searches end before they need the copy"
            )]
            let start: &Self = start.get_or_insert_with(|| *self);
            self.a.advance_from(&start.a, time);
            self.b.advance_from(&start.b, time);
            gap = self.exact_gap(target + S::ONE);
        }
        Sweep::Unfinished(time)
    }

    /// A time, up to `left`, in which the gap cannot shrink by more than `room`.
    #[inline(never)]
    fn safe_step(&self, gap: &Gap<S>, room: S, left: Frac<S>) -> Frac<S> {
        let time_to_close = |room: S, closing: S| {
            if closing <= S::ZERO {
                left
            } else {
                Frac::ratio(room.at_least(S::ZERO), closing)
            }
        };
        let closing = -gap.normal.dot(self.velocity());
        let crude = time_to_close(room, closing + self.swing());
        if crude >= left {
            return left;
        }

        let (owner, other, outward) = if gap.along_b {
            (&self.b, &self.a, -gap.normal)
        } else {
            (&self.a, &self.b, gap.normal)
        };
        let (owner_spin, spin) = (owner.spin.magnitude(), other.spin - owner.spin);
        let speed = self.velocity().taxicab();
        let arm = other.hull.form.center - other.pivot;
        let orbit = owner_spin.times((other.pivot - owner.pivot).taxicab() + speed);
        let reach = arm.taxicab() + other.hull.form.core_reach();
        let whirl = spin.magnitude().times(reach);
        // The far end of a long shape can move too fast to be told from its near end.
        if orbit.at_least(whirl) > S::of(8_000.0) {
            return crude;
        }

        // Over `horizon`, the bend of a corner's path adds at most `bend` to its mean closing speed.
        let mut horizon = left;
        while horizon * owner_spin.at_least(spin.magnitude()) > S::of(0.5) {
            horizon = horizon.halved(1);
        }
        let mut bend = (horizon * owner_spin).times(orbit.halved(1) + speed)
            + (horizon * spin.magnitude()).times(whirl.halved(1));

        let local = other.hull.form.axis.unturn(outward);
        let center_closing = self.closing_at(other.hull.form.center, gap.normal);

        let mut corners = heapless::Vec::<Vec2<S>, MAX_CORNERS>::new();
        let mut lowest = S::of(16_000.0);
        other.hull.each_corner(local.inverse(), |corner| {
            lowest = lowest.at_most(corner.x);
            _ = corners.push(corner);
        });
        // A corner that is higher than this cannot land in time.
        let (mut best, fastest) = (crude, center_closing.plus(whirl).plus(bend));
        loop {
            let mut step = horizon;
            for corner in &corners {
                let room = room + corner.x - lowest;
                if room > fastest {
                    continue;
                }
                let closing = center_closing.plus(spin.times(corner.y)).plus(bend);
                if step * closing > room {
                    step = step.min(time_to_close(room, closing));
                }
            }
            best = best.max(step);
            // A shorter horizon bends less, and may allow a longer step.
            if best >= horizon.halved(2) || horizon <= Frac::from_q15(16) {
                return best;
            }
            (horizon, bend) = (horizon.halved(2), bend.halved(2));
        }
    }
}

//! One visit of the solver to a contact.
//!
//! Its rows lie along and across its normal. Each turns the bodies at once, and their sum changes
//! the bodies' velocities at the end. Most visits find nothing to do, and leave early.

use super::pairing::{MOST_RELATIVE, hand_over};
use super::twin::Need;
use super::{Contact, ContactFlags, Motion, Pass, Row};
use crate::num::{Frac, Scalar, Vec2};

impl<S: Scalar> Contact<S> {
    /// Applies the impulses of the last tick again.
    #[inline(always)]
    pub fn warm_start(&mut self, a: &mut Motion<S>, b: &mut Motion<S>) {
        let [first, second] = &mut self.points;
        (self.sliding.impulse, first.impulse, second.impulse) =
            (self.sliding.kept, first.kept, second.kept);
        let mut change = Vec2::new(first.kept, self.sliding.kept);
        self.sliding
            .turn_inline(change.y, self.share_a.get(), &mut a.rim, &mut b.rim);
        first.turn(change.x, self.share_a.get(), a, b);
        if second.kept != S::ZERO {
            second.turn(second.kept, self.share_a.get(), a, b);
            if !self.flags.contains(ContactFlags::ROLLING) {
                change.x += second.kept;
            }
        }
        hand_over(change, &self.normal, self.share_a.get(), a, b);
    }

    /// One pass over the rows. Returns the largest step that it took.
    #[inline(always)]
    pub fn solve(&mut self, a: &mut Motion<S>, b: &mut Motion<S>, pass: &Pass<S>) -> S {
        let Vec2 { x, y } = b.linear - a.linear;
        let speed = S::scale_sum_inline(x, y, self.normal.x.0, self.normal.y.0);
        let (along, mut largest);
        if self.is(ContactFlags::DOUBLE | ContactFlags::ROLLING) {
            (along, largest) = self.press_with_second_row(a, b, pass, speed);
        } else {
            let row = &mut self.points[0];
            along = row.push_inline(row.error_inline(speed, a.rim, b.rim), pass);
            largest = along.magnitude();
            if along != S::ZERO {
                row.turn_inline(along, self.share_a.get(), &mut a.rim, &mut b.rim);
            }
        }
        // Friction comes second, so that it has some pressure to draw on even in a first pass.
        let across = if pass.skips_friction || self.friction.get().is_zero() {
            S::ZERO
        } else {
            self.rub(a, b, pass)
        };
        if along != S::ZERO || across != S::ZERO {
            largest = largest.at_least(across.magnitude());
            hand_over(
                Vec2::new(along, across),
                &self.normal,
                self.share_a.get(),
                a,
                b,
            );
        }
        largest
    }

    /// Solves the row for friction. Returns its step.
    #[inline(always)]
    fn rub(&mut self, a: &mut Motion<S>, b: &mut Motion<S>, pass: &Pass<S>) -> S {
        let pressure = self.pressure() + pass.bounced;
        if pressure == S::ZERO && self.sliding.impulse == S::ZERO {
            return S::ZERO;
        }
        let most = Row::grip(pressure, self.friction.get());
        let Vec2 { x, y } = b.linear - a.linear;
        let speed = S::scale_sum_inline(x, y, -self.normal.y.0, self.normal.x.0);
        let row = &mut self.sliding;
        let step = row.hold_inline(row.error_inline(speed, a.rim, b.rim), most, pass);
        if step != S::ZERO {
            row.turn_inline(step, self.share_a.get(), &mut a.rim, &mut b.rim);
        }
        step
    }

    /// Solves two points, or one and its resistance to rolling. The centres part at `speed`.
    /// Returns the sum of the steps along the normal, and the largest step.
    #[inline(always)]
    fn press_with_second_row(
        &mut self,
        a: &mut Motion<S>,
        b: &mut Motion<S>,
        pass: &Pass<S>,
        speed: S,
    ) -> (S, S) {
        let (share_a, is_double, pressure) = (
            self.share_a.get(),
            self.is(ContactFlags::DOUBLE),
            self.pressure(),
        );
        let [mut first, mut second] = self.points.each_mut();
        let error = first.error_inline(speed, a.rim, b.rim);
        let need = if is_double {
            let errors = [error, second.error_inline(speed, a.rim, b.rim)];
            self.twin.solve([first, second], errors, pass)
        } else {
            Need::OneByOne
        };
        let one = match need {
            Need::Both([one, other]) if one == S::ZERO && other == S::ZERO => {
                return (S::ZERO, S::ZERO);
            }
            Need::Both([one, _]) => one,
            Need::Release(index) => {
                if index == 1 {
                    (first, second) = (second, first);
                }
                -core::mem::replace(&mut first.impulse, S::ZERO)
            }
            Need::OneByOne => first.push(error, pass),
        };
        first.turn(one, share_a, a, b);
        let other = match need {
            Need::Both([_, other]) => other,
            _ if is_double => {
                let speed = (speed + one).within(S::of(MOST_RELATIVE));
                let mut pass = *pass;
                // To overshoot a load that it takes over would add energy, pass after pass.
                if matches!(need, Need::Release(_)) && one != S::ZERO {
                    pass.relaxation = Frac::one();
                }
                second.push(second.error(speed, a, b), &pass)
            }
            _ if pass.is_impact => S::ZERO,
            _ => second.hold(
                second.error(S::ZERO, a, b),
                Frac::from_q15(self.rolling.into()) * pressure,
                pass,
            ),
        };
        second.turn(other, share_a, a, b);
        (
            if is_double { one + other } else { one },
            one.magnitude().at_least(other.magnitude()),
        )
    }
}

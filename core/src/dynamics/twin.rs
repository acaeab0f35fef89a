//! The two points of a flat contact, solved at once.
//!
//! One after the other, they would rock a box that lands flat, and take many passes to stop it.

use super::{Pass, Row};
use crate::num::{Coarse, Frac, Portion, Scalar};

/// How the rows of two points bear on each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Twin<S: Scalar> {
    /// The impulse at the second point that undoes a unit impulse at the first.
    coupling: Coarse<S>,
    /// The first row's mass while the second is held. 0 if the points are too close to tell apart.
    mass: Portion<S>,
}

impl<S: Scalar> Twin<S> {
    pub const NONE: Self = Self {
        coupling: Coarse::ZERO,
        mass: Portion::ZERO,
    };

    #[inline(never)]
    pub fn of([first, second]: &[Row<S>; 2], share_a: Frac<S>) -> Self {
        let response = Frac::<S>::one().0 + first.turning(second, share_a);
        let coupling = Frac((second.mass * response).within(Frac::<S>::of(1.9).0));
        let apart = Frac::one() - Frac(coupling * (first.mass * response));
        let is_distinct = apart > Frac::of(0.125) && first.mass < apart + apart;
        Self {
            coupling: Coarse::of(coupling),
            mass: if is_distinct {
                Portion::of(Frac::ratio(first.mass.0, apart.0).min(Frac::from_q15(0xFFFF)))
            } else {
                Portion::ZERO
            },
        }
    }

    /// Solves both rows, if both then push, and returns their steps.
    #[inline(always)]
    pub fn solve(
        &self,
        [first, second]: [&mut Row<S>; 2],
        [of_first, of_second]: [S; 2],
        pass: &Pass<S>,
    ) -> Option<[S; 2]> {
        if first.is_met(of_first, pass) && second.is_met(of_second, pass) {
            return Some([S::ZERO; 2]);
        }
        let (coupling, mass) = (self.coupling.get(), self.mass.get());
        if mass.is_zero() || of_first.magnitude().at_least(of_second.magnitude()) > S::of(512.0) {
            return None;
        }
        let scaled = |by: Frac<S>, value: S| value.scale_inline(by.0);
        let mut first_step = scaled(mass, of_first - scaled(coupling, of_second));
        let mut second_step = scaled(second.mass, of_second) - scaled(coupling, first_step);
        if pass.relaxation != Frac::one() {
            (first_step, second_step) = S::scale_both(first_step, second_step, pass.relaxation.0);
        }
        let pushes = |row: &Row<S>, step: S| {
            step >= -row.impulse && step <= Row::<S>::unbounded() - row.impulse
        };
        (pushes(first, first_step) && pushes(second, second_step)).then(|| {
            first.impulse += first_step;
            second.impulse += second_step;
            [first_step, second_step]
        })
    }
}

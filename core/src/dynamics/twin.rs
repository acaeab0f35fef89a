//! The two points of a flat contact, solved at once.
//!
//! One after the other, they would rock a box that lands flat, and take many passes to stop it.
//! Two that are close together would take hundreds to shift a load from the one to the other.

use super::{Pass, Row};
use crate::num::{Coarse, Frac, Portion, Scalar};

/// log₂ of the unit of a twin's mass.
const HEAVY: u32 = 4;

/// How the rows of two points bear on each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Twin<S: Scalar> {
    /// The impulse at the second point that undoes a unit impulse at the first.
    coupling: Coarse<S>,
    /// The first row's mass while the second is held. 0 if the coupling is too large to keep.
    mass: Portion<S>,
}

/// What the two points need.
pub(super) enum Need<S> {
    /// Both push, and have taken these steps.
    Both([S; 2]),
    /// The point with this index lets go, and the other is left to push alone.
    Release(usize),
    OneByOne,
}

impl<S: Scalar> Twin<S> {
    pub const NONE: Self = Self {
        coupling: Coarse::ZERO,
        mass: Portion::ZERO,
    };

    #[inline(never)]
    pub fn of([first, second]: &[Row<S>; 2], share_a: Frac<S>) -> Self {
        let response = Frac::<S>::one().0 + first.turning(second, share_a);
        let coupling = second.mass * response;
        if coupling.magnitude() > Frac::<S>::of(1.9).0 {
            return Self::NONE;
        }
        let apart = Frac::one() - Frac(Frac(coupling) * (first.mass * response));
        let apart = apart.max(Frac::of(0.51 / (1 << HEAVY) as f32));
        Self {
            coupling: Coarse::of(Frac(coupling)),
            mass: Portion::of(Frac::ratio(first.mass.0, apart.0.doubled(HEAVY))),
        }
    }

    /// Solves both rows, if both then push.
    #[inline(always)]
    pub(super) fn solve(
        &self,
        [first, second]: [&mut Row<S>; 2],
        [of_first, of_second]: [S; 2],
        pass: &Pass<S>,
    ) -> Need<S> {
        if first.is_met(of_first, pass) && second.is_met(of_second, pass) {
            return Need::Both([S::ZERO; 2]);
        }
        let (coupling, mass) = (self.coupling.get(), self.mass.get());
        if mass.is_zero() || of_first.magnitude().at_least(of_second.magnitude()) > S::of(64.0) {
            return Need::OneByOne;
        }
        let scaled = |by: Frac<S>, value: S| value.scale_inline(by.0);
        let mut first_step = scaled(
            mass,
            (of_first - scaled(coupling, of_second)).doubled(HEAVY),
        );
        let mut second_step = scaled(second.mass, of_second) - scaled(coupling, first_step);
        if pass.relaxation != Frac::one() {
            (first_step, second_step) = S::scale_both(first_step, second_step, pass.relaxation.0);
        }
        let totals = [first.impulse + first_step, second.impulse + second_step];
        match [totals[0] < S::ZERO, totals[1] < S::ZERO] {
            [true, false] => Need::Release(0),
            [false, true] => Need::Release(1),
            [false, false] if totals[0].at_least(totals[1]) <= Row::unbounded() => {
                [first.impulse, second.impulse] = totals;
                Need::Both([first_step, second_step])
            }
            _ => Need::OneByOne,
        }
    }
}

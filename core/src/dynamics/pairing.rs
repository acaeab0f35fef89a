//! The two bodies of a joint, as its rows see them.
//!
//! The rows of an edge all lie along or across one direction. So the bodies' motion is turned into
//! that frame once, the rows work on plain numbers, and their sum is turned back once.

use super::{BodyState, Motion, Row};
use crate::num::{Dir, Frac, Scalar, Vec2};

/// log₂ of the square of [`SWING_UNIT`](super::SWING_UNIT).
pub(super) const TURN_GAIN: u32 = 6;

// Bounds in px a tick, far beyond the allowed speeds, that keep every sum within Q16.16.
const MOST_LINEAR: f32 = 2_048.0;
pub(super) const MOST_RELATIVE: f32 = 6_000.0;
pub(super) const MOST_RIM: f32 = 6_200.0;

impl<S: Scalar> Motion<S> {
    /// Within the bounds that the solver's sums allow.
    #[inline(always)]
    pub fn bounded(self) -> Self {
        Self {
            linear: self.linear.map(|speed| speed.within(S::of(MOST_LINEAR))),
            rim: self.rim.within(S::of(MOST_RIM)),
        }
    }
}

/// The way that a row pushes, in the frame of its edge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Line {
    Along,
    Across,
    /// Neither way, for a row that only turns. Its speed is 0 unless the row sets it.
    #[default]
    Spare,
}

/// How `b` moves as `a` sees it, in the frame of their edge.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Relative<S> {
    pub(super) linear: [S; 3],
    pub(super) rim_a: S,
    pub(super) rim_b: S,
}

impl<S: Scalar> Relative<S> {
    #[inline(never)]
    pub fn of(frame: &Dir<S>, a: &Motion<S>, b: &Motion<S>) -> Self {
        let (Vec2 { x, y }, cos, sin) = (b.linear - a.linear, frame.x.0, frame.y.0);
        Self {
            linear: [
                S::scale_sum_inline(x, y, cos, sin),
                S::scale_sum_inline(x, y, -sin, cos),
                S::ZERO,
            ],
            rim_a: a.rim,
            rim_b: b.rim,
        }
    }

    /// The speed of the centres along a line.
    #[inline(always)]
    pub(super) fn on(&mut self, line: Line) -> &mut S {
        &mut self.linear[line as usize]
    }

    #[inline(always)]
    pub(super) fn speed_up(&mut self, line: Line, change: S) {
        *self.on(line) = (*self.on(line) + change).within(S::of(MOST_RELATIVE));
    }
}

/// How one pass of the solver treats its rows.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Pass<S> {
    /// From 1. A body that no row has changed since the pass before needs no new look.
    pub number: u8,
    pub has_friction: bool,
    pub skips_friction: bool,
    /// An impact takes no time, so springs play no part in it.
    pub is_impact: bool,
    /// From 1 to 2. Overshooting speeds up long chains and tall stacks, and adds no energy.
    pub relaxation: Frac<S>,
    /// Errors up to this are left alone.
    pub ignored: S,
    /// Steps up to this need no further pass.
    pub tolerated: S,
    /// Pressure from an earlier stage of the same impact, which friction may draw on.
    pub bounced: S,
}

/// One visit of the solver to a joint.
#[repr(C)]
pub(crate) struct Pairing<S> {
    pub pass: Pass<S>,
    pub relative: Relative<S>,
    /// The part of a change of relative velocity that `a` takes.
    share_a: Frac<S>,
    /// The largest step that a row of this edge has taken.
    pub largest_step: S,
    /// The relative velocity before them.
    before: Vec2<S>,
}

impl<S: Scalar> Pairing<S> {
    #[inline(always)]
    pub fn new(pass: Pass<S>, relative: Relative<S>, share_a: Frac<S>) -> Self {
        Self {
            pass,
            relative,
            share_a,
            largest_step: S::ZERO,
            before: Vec2::new(relative.linear[0], relative.linear[1]),
        }
    }

    /// One for impulses that do not depend on the speeds.
    #[inline(always)]
    pub fn blind(pass: Pass<S>, share_a: Frac<S>, a: &Motion<S>, b: &Motion<S>) -> Self {
        Self::new(
            pass,
            Relative {
                linear: [S::ZERO; 3],
                rim_a: a.rim,
                rim_b: b.rim,
            },
            share_a,
        )
    }

    /// The part of a change of relative velocity that `a` takes, when it meets `b`.
    #[inline]
    pub fn share(a: &BodyState<S>, b: &BodyState<S>) -> Frac<S> {
        match (a.inverse_mass.to_bits(), b.inverse_mass.to_bits()) {
            (_, 0) => Frac::one(),
            (of_a, of_b) if of_a == of_b => Frac::of(0.5),
            _ => Frac(S::share(a.inverse_mass, b.inverse_mass)),
        }
    }

    /// Applies a step that a row has taken along a line.
    #[inline(never)]
    pub(super) fn apply(&mut self, line: Line, row: &Row<S>, step: S) {
        self.largest_step = self.largest_step.at_least(step.magnitude());
        self.relative.speed_up(line, step);
        row.turn_inline(
            step,
            self.share_a,
            &mut self.relative.rim_a,
            &mut self.relative.rim_b,
        );
    }

    /// Brings a row's speed to its target, with an impulse of at most `bound` either way.
    #[inline(never)]
    pub(super) fn hold(&mut self, line: Line, row: &mut Row<S>, bound: S) {
        let step = row.hold(
            row.target - row.speed(line, &self.relative),
            bound,
            &self.pass,
        );
        if step != S::ZERO {
            self.apply(line, row, step);
        }
    }

    /// Adds a step to a row's impulse, and applies it.
    #[inline(always)]
    pub(super) fn take(&mut self, line: Line, row: &mut Row<S>, step: S) {
        row.impulse += step;
        self.apply(line, row, step);
    }

    /// Hands what the rows have done to the bodies.
    #[inline(always)]
    pub fn close(&self, frame: &Dir<S>, a: &mut Motion<S>, b: &mut Motion<S>) {
        (a.rim, b.rim) = (self.relative.rim_a, self.relative.rim_b);
        let change = Vec2::new(self.relative.linear[0], self.relative.linear[1]) - self.before;
        hand_over_hard(change, frame, self.share_a, a, b);
    }
}

/// Shares a change of relative velocity, in the frame of their edge, between two bodies.
#[inline(always)]
pub(super) fn hand_over<S: Scalar>(
    change: Vec2<S>,
    frame: &Dir<S>,
    share_a: Frac<S>,
    a: &mut Motion<S>,
    b: &mut Motion<S>,
) {
    if !S::are_small(change.x, change.y) {
        core::hint::cold_path();
        return hand_over_hard(change, frame, share_a, a, b);
    }
    let (cos, sin) = (frame.x.0, frame.y.0);
    let share = |change: S, of_a: &mut S, of_b: &mut S| {
        let part_a = change.scale_small(share_a.0);
        (*of_a, *of_b) = (*of_a - part_a, *of_b + change - part_a);
    };
    let x = S::scale_sum_small(change.x, change.y, cos, -sin);
    let y = S::scale_sum_small(change.x, change.y, sin, cos);
    share(x, &mut a.linear.x, &mut b.linear.x);
    share(y, &mut a.linear.y, &mut b.linear.y);
}

#[inline(never)]
fn hand_over_hard<S: Scalar>(
    change: Vec2<S>,
    frame: &Dir<S>,
    share_a: Frac<S>,
    a: &mut Motion<S>,
    b: &mut Motion<S>,
) {
    let (cos, sin) = (frame.x.0, frame.y.0);
    let share = |change: S, of_a: &mut S, of_b: &mut S| {
        let part_a = change.scale_inline(share_a.0);
        (*of_a, *of_b) = (
            (*of_a - part_a).within(S::of(MOST_LINEAR)),
            (*of_b + (change - part_a)).within(S::of(MOST_LINEAR)),
        );
    };
    share(
        S::scale_sum_inline(change.x, change.y, cos, -sin),
        &mut a.linear.x,
        &mut b.linear.x,
    );
    share(
        S::scale_sum_inline(change.x, change.y, sin, cos),
        &mut a.linear.y,
        &mut b.linear.y,
    );
}

//! One end of a joint, at the time for which the joint is built.

use super::{BodyState, JointState, Link};
use crate::num::{Dir, Frac, Scalar, Vec2};

#[derive(Clone, Copy, Default)]
pub(super) struct End<S> {
    pub point: Vec2<S>,
    /// From the centre of mass to the point.
    arm: Vec2<S>,
    /// The anchor's velocity for a `rim` of 1.
    pub levers: Vec2<S>,
    /// How far the anchor departs from its tangent in a tick.
    pub curve: Vec2<S>,
}

impl<S: Scalar> End<S> {
    /// `anchor` is around the body's centre of mass, or in the world for no body.
    #[inline(never)]
    pub fn place(&mut self, body: &BodyState<S>, &anchor: &Vec2<S>, now: Frac<S>, is_curved: bool) {
        if !body.is_in_use() {
            *self = Self {
                point: anchor,
                ..Self::default()
            };
            return;
        }
        let axis = body.axis_at(now);
        self.arm = if anchor.y == S::ZERO {
            axis.times(anchor.x)
        } else {
            axis.rotate(anchor)
        };
        self.point = body.position_at(now) + self.arm;
        self.levers = body.levers(self.arm);
        self.curve = if is_curved {
            curve(self.arm, body.spin())
        } else {
            Vec2::ZERO
        };
    }

    /// The end at the opposite anchor of the same body.
    #[inline(always)]
    fn opposite(&self) -> Self {
        Self {
            point: self.point - self.arm - self.arm,
            arm: -self.arm,
            levers: -self.levers,
            curve: -self.curve,
        }
    }
}

/// The ends of the joint that was built last.
///
/// A link of a chain or a plank of a bridge mostly has its two joints opposite each other, and they
/// are built in turn. The second end then costs nothing.
#[derive(Default)]
pub(super) struct Ends<S> {
    pub of: [End<S>; 2],
    anchors: [Vec2<S>; 2],
    bodies: [Link; 2],
}

impl<S: Scalar> Ends<S> {
    /// Moves on to the ends of `joint`, which joins `a` and `b`.
    #[inline(always)]
    pub fn take_up(
        &mut self,
        joint: &JointState<S>,
        [a, b]: [&BodyState<S>; 2],
        now: Frac<S>,
        is_curved: bool,
    ) {
        let bodies = [joint.edge.a, joint.edge.b];
        // Anchors that the game gave in the world are rounded on their way into the body.
        let faces = |new: usize, old: usize| {
            bodies[new] == self.bodies[old]
                && bodies[new].is_some()
                && (joint.anchors[new] + self.anchors[old]).taxicab() < S::of(1.0 / 1_024.0)
        };
        let has_a = faces(0, 1);
        let has_b = !has_a && faces(1, 0);
        let [of_a, of_b] = &mut self.of;
        if has_b {
            *of_b = of_a.opposite();
        }
        if has_a {
            *of_a = of_b.opposite();
        } else {
            of_a.place(a, &joint.anchors[0], now, is_curved);
        }
        if !has_b {
            of_b.place(b, &joint.anchors[1], now, is_curved);
        }
        (self.bodies, self.anchors) = (bodies, joint.anchors);
    }
}

impl<S: Scalar> BodyState<S> {
    /// The velocity of the point at `arm` for a `rim` of 1.
    #[inline(always)]
    pub(super) fn levers(&self, arm: Vec2<S>) -> Vec2<S> {
        arm.perp()
            .map(|part| part.times_float_below_one(self.inverse_arm))
    }
}

/// How far the end of an arm departs from its tangent in a tick. These are the first two terms of
/// the series, which holds up to a radian a tick.
#[inline(always)]
pub(super) fn curve<S: Scalar>(arm: Vec2<S>, spin: S) -> Vec2<S> {
    let turn = Frac::from_scalar(spin.within(S::ONE));
    let inward = -turn.abs().times_positive(turn.abs()).halved(1);
    if turn.abs() < Frac::of(1.0 / 8.0) {
        return inward * arm;
    }
    let behind = inward * turn * Frac::of(1.0 / 3.0);
    Dir {
        x: inward,
        y: behind,
    }
    .rotate(arm)
}

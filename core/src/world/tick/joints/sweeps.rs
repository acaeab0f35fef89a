//! The sweep down each chain and the sweep back, which solve it.

use super::knot;
use crate::dynamics::{JointState, LOWER, Link, Motion, Slots, UPPER};
use crate::num::{Frac, Scalar};
use crate::world::tick::bench::Bench;

/// What a pair of sweeps is for.
#[derive(Clone, Copy)]
pub(super) enum Sweep<S> {
    /// To apply the last tick's impulses again.
    Recall,
    /// To solve, with this over-relaxation.
    Solve(Frac<S>),
}

impl<S: Scalar> Bench<'_, S> {
    /// Sweeps each chain from `start` on.
    #[inline(never)]
    pub(super) fn solve_chains(
        &mut self,
        joints: &mut [JointState<S>],
        mut start: Link,
        sweep: Sweep<S>,
    ) {
        let is_recalled = matches!(sweep, Sweep::Recall);
        while let Some(first) = knot(joints, start) {
            let top = first.ends[UPPER];
            let link = core::mem::replace(&mut start, first.next_chain);
            if let Some(last) = self.descend(joints, top, link, sweep) {
                let change = self.ascend(joints, last, is_recalled);
                self.change(top, change, is_recalled);
            }
        }
    }

    /// Returns the chain's last knot, unless none of its bodies has changed since the last pass.
    #[inline(never)]
    fn descend(
        &mut self,
        joints: &mut [JointState<S>],
        top: Link,
        mut cursor: Link,
        sweep: Sweep<S>,
    ) -> Option<Link> {
        let body = |link: Link| self.bodies.at(link).unwrap_or(self.ground);
        let (mut upper, mut changed, mut last) =
            (body(top).motion, body(top).changed_in_pass, cursor);
        while let Some(knot) = knot(joints, cursor) {
            let lower = body(knot.ends[LOWER]);
            changed = changed.max(lower.changed_in_pass);
            last = core::mem::replace(&mut cursor, knot.mates[LOWER]);
            match sweep {
                Sweep::Recall => knot.recall(),
                Sweep::Solve(relaxation) => knot.descend(&mut upper, &lower.motion, relaxation),
            }
        }
        (changed >= self.pass.number).then_some(last)
    }

    /// Returns the change to the chain's top body.
    #[inline(never)]
    fn ascend(
        &mut self,
        joints: &mut [JointState<S>],
        mut cursor: Link,
        is_recalled: bool,
    ) -> Motion<S> {
        let mut below = Motion::ZERO;
        while let Some(knot) = knot(joints, cursor) {
            let own = knot.ascend(&mut below, is_recalled);
            cursor = knot.mates[UPPER];
            self.change(knot.ends[LOWER], own, is_recalled);
        }
        below
    }

    #[inline(always)]
    fn change(&mut self, link: Link, change: Motion<S>, is_recalled: bool) {
        let Some(body) = self.bodies.at_mut(link).filter(|body| body.is_dynamic()) else {
            return;
        };
        body.motion = (body.motion + change).bounded();
        let step = change.speed();
        if !is_recalled && step > self.pass.tolerated {
            self.worst = self.worst.at_least(step);
            body.changed_in_pass = self.pass.number + 1;
        }
    }
}

//! The joints' part in the solver's passes.

use super::sweeps::Sweep;
use crate::dynamics::{JointState, Link, Pairing, Relative, Slots};
use crate::num::{Frac, Scalar};
use crate::tuning::WHOLLY_KEPT;
use crate::world::Engine;
use crate::world::tick::bench::Bench;
use crate::world::tick::group::Group;

/// Whether some link of a group's chains turns more heavily than it would by itself.
#[inline(always)]
fn has_taut_link<S: Scalar>(joints: &mut [JointState<S>], group: &Group<S>) -> bool {
    let mut cursor = group.joints;
    while let Some(joint) = joints.at_mut(cursor) {
        cursor = joint.edge.next_in_group;
        if joint
            .knot_mut()
            .is_some_and(|knot| knot.ease.get() != Frac::one())
        {
            return true;
        }
    }
    false
}

impl<S: Scalar> Bench<'_, S> {
    /// Applies the last tick's impulses of an island's joints again.
    #[inline(always)]
    pub(super) fn warm_joints(&mut self, joints: &mut [JointState<S>], island: &Group<S>) {
        // A chain that one sweep solves needs no start, except for its rows. Those come first in a
        // pass, and would undo their own start if they found the knots loose.
        if self.solve_rows(joints, island.joints, true) || !island.is_one_chain {
            let sweep = if island.is_one_chain {
                Sweep::Solve(Frac::one())
            } else {
                Sweep::Recall
            };
            self.solve_chains(joints, island.chains, sweep);
        }
    }

    /// One pass over a group's joints. Returns whether that one solves the whole group.
    #[inline(always)]
    pub(super) fn solve_joints(&mut self, joints: &mut [JointState<S>], group: &Group<S>) -> bool {
        let has_rows = self.solve_rows(joints, group.joints, false);
        // Rows and chains agree far sooner if both overshoot. Friction would only ring, and a taut
        // link would run away, since its rows and its chain turn it at different inertias.
        let overshoots = has_rows && group.contacts.is_none() && !has_taut_link(joints, group);
        let relaxation = if overshoots {
            self.pass.relaxation
        } else {
            Frac::one()
        };
        self.solve_chains(joints, group.chains, Sweep::Solve(relaxation));
        group.is_one_chain && !has_rows
    }

    /// Solves the rows of the joints from `cursor` on, or with `is_recalled` applies their last
    /// impulses again. Returns whether there are any.
    #[inline(never)]
    fn solve_rows(
        &mut self,
        joints: &mut [JointState<S>],
        mut cursor: Link,
        is_recalled: bool,
    ) -> bool {
        let mut has_rows = false;
        while let Some(joint) = joints.at_mut(cursor) {
            cursor = joint.edge.next_in_group;
            if joint.has_rows() {
                self.solve_joint(joint, is_recalled);
                has_rows = true;
            }
        }
        has_rows
    }

    #[inline(never)]
    fn solve_joint(&mut self, joint: &mut JointState<S>, is_recalled: bool) {
        self.visit((joint.edge.a, joint.edge.b), |a, b, pass| {
            let pairing = &mut if is_recalled {
                Pairing::blind(*pass, joint.share_a, a, b)
            } else {
                Pairing::new(*pass, Relative::of(&joint.frame, a, b), joint.share_a)
            };
            joint.each_row(|row| row.solve(pairing, is_recalled));
            if pairing.largest_step != S::ZERO {
                pairing.close(&joint.frame, a, b);
            }
            if is_recalled {
                S::ZERO
            } else {
                pairing.largest_step
            }
        });
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// Keeps an island's impulses for the next tick, up to `most`. Knots lose a little: a chain
    /// that is taut between two anchors has no answer until it gives.
    #[inline(never)]
    pub(super) fn keep_joint_impulses(&mut self, island: &Group<S>, most: S) {
        let whole = if island.is_pinned {
            S::ZERO
        } else {
            S::of(WHOLLY_KEPT)
        };
        // The next solve must make up the loss. But without a ledger, nothing else calms a chain.
        let halvings = if island.has_ledger() { 6 } else { 4 };
        self.each_joint(island, |joint| joint.keep_impulses(most, whole, halvings));
    }

    /// Changes each joint of a group.
    #[inline(always)]
    pub(super) fn each_joint(&mut self, group: &Group<S>, change: impl Fn(&mut JointState<S>)) {
        let mut cursor = group.joints;
        while let Some(joint) = self.joints.at_mut(cursor) {
            cursor = joint.edge.next_in_group;
            change(joint);
        }
    }
}

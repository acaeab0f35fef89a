//! The joints' part in the solver's passes.

use crate::dynamics::{JointState, Pairing, Relative, Slots};
use crate::num::{Scalar, Vec2};
use crate::world::Engine;
use crate::world::tick::bench::Bench;
use crate::world::tick::group::Group;

impl<S: Scalar> Bench<'_, S> {
    /// Applies the last tick's impulses of an island's joints again.
    #[inline(always)]
    pub(super) fn warm_joints(&mut self, joints: &mut [JointState<S>], island: &Group<S>) {
        let (mut cursor, mut has_rows) = (island.joints, false);
        while let Some(joint) = joints.at_mut(cursor) {
            cursor = joint.edge.next_in_group;
            if joint.has_rows() {
                self.warm_joint(joint);
                has_rows = true;
            }
            if let Some(knot) = joint.knot_mut() {
                knot.impulse = Vec2::ZERO;
            }
        }
        // A chain that one sweep solves needs no start, except for its rows. Those come first in a
        // pass, and would undo their own start if they found the knots loose.
        if !island.is_one_chain || has_rows {
            self.solve_chains(joints, island.chains, !island.is_one_chain);
        }
    }

    #[inline(never)]
    fn warm_joint(&mut self, joint: &mut JointState<S>) {
        self.visit((joint.edge.a, joint.edge.b), |a, b, pass| {
            let pairing = &mut Pairing::blind(*pass, joint.share_a, a, b);
            joint.each_row(|row| row.warm_start(pairing));
            pairing.close(&joint.frame, a, b);
            S::ZERO
        });
    }

    /// One pass over a group's joints. Returns whether that one solves the whole group.
    #[inline(always)]
    pub(super) fn solve_joints(&mut self, joints: &mut [JointState<S>], group: &Group<S>) -> bool {
        let (mut cursor, mut is_direct) = (group.joints, group.is_one_chain);
        while let Some(joint) = joints.at_mut(cursor) {
            cursor = joint.edge.next_in_group;
            if joint.has_rows() {
                self.solve_joint(joint);
                is_direct = false;
            }
        }
        if group.chains.is_some() {
            self.solve_chains(joints, group.chains, false);
        }
        is_direct
    }

    #[inline(never)]
    fn solve_joint(&mut self, joint: &mut JointState<S>) {
        self.visit((joint.edge.a, joint.edge.b), |a, b, pass| {
            let pairing = &mut Pairing::new(*pass, Relative::of(&joint.frame, a, b), joint.share_a);
            joint.each_row(|row| row.solve(pairing));
            if pairing.largest_step != S::ZERO {
                pairing.close(&joint.frame, a, b);
            }
            pairing.largest_step
        });
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// Changes each joint of a group.
    #[inline(always)]
    pub(super) fn each_joint(&mut self, group: &Group<S>, change: impl Fn(&mut JointState<S>)) {
        let mut cursor = group.joints;
        while let Some(joint) = self.joints.at_mut(cursor) {
            cursor = joint.edge.next_in_group;
            change(joint);
        }
    }

    #[inline(never)]
    pub(super) fn start_joint_impulses(&mut self, group: &Group<S>) {
        self.each_joint(group, JointState::start_impulses);
    }
}

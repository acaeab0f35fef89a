//! The joints' part of a tick.
//!
//! The rest of the tick reaches it only through [`JointSolver`], which a world gets with its first
//! joint. So a game that adds no joint links none of this code.

mod aiming;
mod chains;
mod gathering;
mod lifting;
mod mending;
mod passes;
mod sweeps;
mod threading;

use aiming::Strain;

use super::ballast::Weights;
use super::bench::Bench;
use super::conservation::Ledger;
use super::group::Group;
use super::solver::Struck;
use crate::dynamics::{BodyState, JointState, JointTraits, Knot, Link, Slots};
use crate::num::Scalar;
use crate::tuning::MOST_KEPT;
use crate::world::Engine;

#[inline(always)]
fn knot<S: Scalar>(joints: &mut [JointState<S>], link: Link) -> Option<&mut Knot<S>> {
    joints.at_mut(link)?.knot_mut()
}

/// The steps of a solve that concern joints, in their order.
pub(crate) trait JointSolver<S: Scalar>: Sync {
    /// See [`JointState::tune`].
    fn tune(&self, joint: &mut JointState<S>, bodies: [&BodyState<S>; 2], rate: u16);

    /// Takes in the joints of a group's members from `member` on, and all that they join.
    fn gather(&self, engine: &mut Engine<S>, group: &mut Group<S>, member: Link);

    /// Readies the joints of a gathered group.
    fn prepare(&self, engine: &mut Engine<S>, group: &mut Group<S>) -> Strain<S>;

    /// Applies the impulses of the last tick again.
    fn warm(&self, bench: &mut Bench<S>, joints: &mut [JointState<S>], island: &Group<S>);

    /// One pass. Returns whether that one solves the whole group.
    fn solve(&self, bench: &mut Bench<S>, joints: &mut [JointState<S>], group: &Group<S>) -> bool;

    /// Keeps the impulses for the next tick.
    fn keep_impulses(&self, engine: &mut Engine<S>, island: &Group<S>);

    /// Twice the work that motors, springs and drag joints have done in a solve.
    fn work(&self, engine: &mut Engine<S>, group: &Group<S>) -> f32;

    /// Puts ballast on, or takes it off.
    fn reweigh(&self, engine: &mut Engine<S>, group: &Group<S>, weights: Weights);

    /// Ends the solve of an island. Returns whether that left pushes.
    fn settle(
        &self,
        engine: &mut Engine<S>,
        island: &mut Group<S>,
        energy: Option<Ledger<S>>,
        strain: Strain<S>,
        is_solved: bool,
    ) -> bool;

    /// Ends the solve of an impact.
    fn settle_struck(
        &self,
        engine: &mut Engine<S>,
        group: &mut Group<S>,
        struck: Struck<S>,
        strain: Strain<S>,
        is_solved: bool,
    );
}

/// The one [`JointSolver`].
pub(crate) struct Joints;

impl<S: Scalar> JointSolver<S> for Joints {
    fn tune(&self, joint: &mut JointState<S>, [a, b]: [&BodyState<S>; 2], rate: u16) {
        joint.tune(a, b, rate);
    }

    fn gather(&self, engine: &mut Engine<S>, group: &mut Group<S>, member: Link) {
        engine.gather_joints(group, member);
    }

    fn prepare(&self, engine: &mut Engine<S>, group: &mut Group<S>) -> Strain<S> {
        let strain = engine.aim_joints(group, group.aim());
        if group.is_powered && group.has_ledger() {
            engine.note_paces(group);
        }
        engine.ready_chains(group, group.impact.is_none());
        strain
    }

    fn warm(&self, bench: &mut Bench<S>, joints: &mut [JointState<S>], island: &Group<S>) {
        bench.warm_joints(joints, island);
    }

    fn solve(&self, bench: &mut Bench<S>, joints: &mut [JointState<S>], group: &Group<S>) -> bool {
        bench.solve_joints(joints, group)
    }

    fn keep_impulses(&self, engine: &mut Engine<S>, island: &Group<S>) {
        engine.keep_joint_impulses(island, S::of(MOST_KEPT));
    }

    fn work(&self, engine: &mut Engine<S>, group: &Group<S>) -> f32 {
        let (mut work, mut cursor) = (0.0, group.joints);
        let body = |link: Link| engine.bodies.at(link).unwrap_or(&engine.state.ground);
        while let Some(joint) = engine.joints.at_mut(cursor) {
            cursor = joint.edge.next_in_group;
            if joint.is(JointTraits::POWERED) {
                work += joint.work(body(joint.edge.a), body(joint.edge.b));
            }
        }
        work
    }

    fn reweigh(&self, engine: &mut Engine<S>, group: &Group<S>, weights: Weights) {
        let mut cursor = group.joints;
        while let Some(joint) = engine.joints.at_mut(cursor) {
            cursor = joint.edge.next_in_group;
            if let Some(change) = weights.of(&joint.edge, engine.bodies) {
                joint.reweigh(change);
            }
        }
        engine.weigh_chains(group, weights.limit());
        engine.factor_chains(group);
    }

    fn settle(
        &self,
        engine: &mut Engine<S>,
        island: &mut Group<S>,
        energy: Option<Ledger<S>>,
        strain: Strain<S>,
        is_solved: bool,
    ) -> bool {
        engine.settle_joints(island, energy, strain, is_solved)
    }

    fn settle_struck(
        &self,
        engine: &mut Engine<S>,
        group: &mut Group<S>,
        struck: Struck<S>,
        strain: Strain<S>,
        is_solved: bool,
    ) {
        engine.settle_struck_joints(group, struck, strain, is_solved);
    }
}

//! Taking joints into a group, and the bodies that they lead to.

use crate::dynamics::{BodyFlags, JointTraits, Link, Slots, UPPER};
use crate::num::Scalar;
use crate::world::Engine;
use crate::world::tick::group::Group;

impl<S: Scalar> Engine<'_, S> {
    /// Follows the joints of the members from `member` on, as far as they lead. No contact comes
    /// between, so a joint that leads to a member closes a loop of joints.
    #[inline(always)]
    pub(super) fn gather_joints(&mut self, group: &mut Group<S>, mut member: Link) {
        let (stamp, mut is_threaded) = (self.state.gathering, true);
        while let Some(body) = self.bodies.at(member) {
            let mut cursor = body.first_joint;
            while let Some(joint) = self.joints.at_mut(cursor) {
                let (link, other) = (cursor, joint.edge.from(member).0);
                cursor = joint.edge.from(member).1;
                if core::mem::replace(&mut joint.visited_in, stamp) != stamp {
                    is_threaded &= self.take_joint(group, link, other);
                }
            }
            member = self.bodies[member].next_in_group;
        }
        if !is_threaded {
            self.thread_chains(group);
        }
    }

    /// Takes in a joint that leads to `other`. Returns whether the chains can stay as they are.
    #[inline(always)]
    fn take_joint(&mut self, group: &mut Group<S>, link: Link, other: Link) -> bool {
        let flags = self
            .bodies
            .at(other)
            .map_or(BodyFlags::empty(), |other| other.flags);
        // Only a spring leads to a stalled body, so no chain is cut here.
        if flags.contains(BodyFlags::STALLED) {
            return true;
        }
        let joint = &mut self.joints[link];
        joint.edge.next_in_group = core::mem::replace(&mut group.joints, link);
        group.size += 1;
        if joint.is(JointTraits::POWERED) {
            group.is_powered = true;
            group.has_motor |= joint.is(JointTraits::DRIVING);
        }
        if other.is_none() || flags.contains(BodyFlags::KINEMATIC) {
            let is_rigid = !joint.is(JointTraits::SOFT);
            group.is_pinned = true;
            group.rigid_pins = group.rigid_pins.saturating_add(is_rigid.into());
        }
        let is_threaded = joint.is(JointTraits::THREADED);
        if let Some(knot) = joint.knot_mut() {
            group.knots += 1;
            knot.is_branch = !flags.contains(BodyFlags::GROUPED);
            if knot.mates[UPPER].is_none() {
                knot.next_chain = core::mem::replace(&mut group.chains, link);
            }
        }
        if self.reach(group, other, flags) {
            self.enrol(group, other);
        }
        is_threaded
    }
}

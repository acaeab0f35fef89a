//! Taking joints into a group, and the bodies that they lead to.

use super::chains::mate;
use crate::dynamics::{BodyFlags, Link, Slots};
use crate::num::Scalar;
use crate::world::Engine;
use crate::world::tick::group::Group;

impl<S: Scalar> Engine<'_, S> {
    /// Follows the joints of the members from `member` on, as far as they lead. No contact comes
    /// between, so a joint that leads to a member closes a loop of joints.
    #[inline(always)]
    pub(super) fn gather_joints(&mut self, group: &mut Group<S>, mut member: Link) {
        while member.is_some() {
            self.gather_joints_of(group, member);
            member = self.bodies[member].next_in_group;
        }
    }

    #[inline(always)]
    fn gather_joints_of(&mut self, group: &mut Group<S>, member: Link) {
        let (stamp, mut cursor, mut loose) = (
            self.state.gathering,
            self.bodies[member].first_joint,
            Link::NONE,
        );
        while let Some(joint) = self.joints.at_mut(cursor) {
            let (link, other) = (cursor, joint.edge.from(member).0);
            cursor = joint.edge.from(member).1;
            let is_new = core::mem::replace(&mut joint.visited_in, stamp) != stamp;
            let flags = self
                .bodies
                .at(other)
                .map_or(BodyFlags::empty(), |other| other.flags);
            if flags.contains(BodyFlags::STALLED) {
                continue;
            }
            let mut is_branch = false;
            if let Some(knot) = joint.knot_mut() {
                if is_new {
                    group.knots += 1;
                    (knot.mates, knot.is_ordered, knot.is_branch) =
                        ([Link::NONE; 2], false, !flags.contains(BodyFlags::GROUPED));
                }
                is_branch = knot.is_branch;
            }
            if is_new {
                joint.edge.next_in_group = core::mem::replace(&mut group.joints, link);
                group.size += 1;
                group.has_motor |= joint.is_driving();
                group.is_powered |= joint.is_powered();
                if other.is_none() || flags.contains(BodyFlags::KINEMATIC) {
                    group.is_pinned = true;
                    group.rigid_pins = group.rigid_pins.saturating_add((!joint.is_soft()).into());
                }
                if self.reach(group, other, flags) {
                    self.enrol(group, other);
                }
            }
            // The branches make a tree, so a chain of them never comes back to a body.
            if is_branch && loose.is_none() {
                loose = link;
            } else if is_branch {
                mate(self.joints, member, [core::mem::take(&mut loose), link]);
            }
        }
    }
}

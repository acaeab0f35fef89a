//! Taking a body's joints into a group.

use super::chains::mate;
use crate::dynamics::{BodyFlags, JointKind, Link, Slots};
use crate::num::Scalar;
use crate::world::Engine;
use crate::world::tick::group::Group;

impl<S: Scalar> Engine<'_, S> {
    #[inline(always)]
    pub(super) fn gather_joints(&mut self, group: &mut Group<S>, member: Link) {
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
                group.is_driven |= joint.is_driving();
                group.is_sprung |= matches!(joint.kind, JointKind::Spring | JointKind::Drag);
                group.is_pinned |= other.is_none() || flags.contains(BodyFlags::KINEMATIC);
                self.reach(group, other, flags);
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

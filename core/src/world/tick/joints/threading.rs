//! Threading a group's [knots](Knot) into chains, which last until a joint or a mass changes.

use super::knot;
use crate::dynamics::{BodyFlags, BodyState, JointTraits, Knot, LOWER, Link, Slots, UPPER};
use crate::num::Scalar;
use crate::tuning::{ANCHOR_MASS_STEP, EXACT_MASS_STEP, LARGEST_MASS_STEP};
use crate::world::Engine;
use crate::world::tick::group::Group;

impl<S: Scalar> Engine<'_, S> {
    /// Lays out the chains of a gathered group anew.
    #[cold]
    #[inline(never)]
    pub(super) fn thread_chains(&mut self, group: &mut Group<S>) {
        let mut member = group.bodies;
        while member.is_some() {
            self.mate_knots(member);
            member = self.bodies[member].next_in_group;
        }
        self.order_chains(group);
        self.weigh_chains(group, f32::MAX);
    }

    /// Pairs off the knots of a body, so that a chain runs through it from one to the other.
    #[inline(always)]
    fn mate_knots(&mut self, body: Link) {
        let (mut cursor, mut loose) = (self.bodies[body].first_joint, Link::NONE);
        while let Some(joint) = self.joints.at_mut(cursor) {
            let link = core::mem::replace(&mut cursor, joint.edge.from(body).1);
            joint.traits |= JointTraits::THREADED;
            let Some(own) = joint.knot_mut() else {
                continue;
            };
            // The branches make a tree, so a chain of them never comes back to a body.
            let mate = match (own.is_branch, loose.is_some()) {
                (true, true) => core::mem::take(&mut loose),
                (true, false) => core::mem::replace(&mut loose, link),
                (false, _) => Link::NONE,
            };
            *own.mate_at(body) = mate;
            // A knot still needs its direction.
            joint.traits -= JointTraits::THREADED;
            if let Some(mate) = knot(self.joints, mate) {
                *mate.mate_at(body) = link;
            }
        }
    }

    /// Gives each chain its direction, and lists it.
    ///
    /// A chain is exact only from an end that cannot give, so those are tried first.
    #[inline(always)]
    fn order_chains(&mut self, group: &mut Group<S>) {
        let joints = &mut *self.joints;
        group.chains = Link::NONE;
        for needs_anchor in [true, false] {
            let mut cursor = group.joints;
            while let Some(joint) = joints.at_mut(cursor) {
                let link = core::mem::replace(&mut cursor, joint.edge.next_in_group);
                let is_new = !joint.is(JointTraits::THREADED);
                let Some(first) = joint.knot_mut().filter(|_| is_new) else {
                    continue;
                };
                let gives = |link: Link| self.bodies.at(link).is_some_and(BodyState::is_dynamic);
                let is_start = |&end: &usize| {
                    first.mates[end].is_none() && !(needs_anchor && gives(first.ends[end]))
                };
                let Some(end) = (UPPER..LOWER + 1).find(is_start) else {
                    continue;
                };
                first.next_chain = core::mem::replace(&mut group.chains, link);
                let (mut upper, mut next) = (first.ends[end], link);
                while let Some(joint) = joints.at_mut(next) {
                    joint.traits |= JointTraits::THREADED;
                    let Some(knot) = joint.knot_mut() else { break };
                    if knot.ends[UPPER] != upper {
                        knot.flip();
                    }
                    (upper, next) = (knot.ends[LOWER], knot.mates[LOWER]);
                }
            }
        }
    }

    /// Sets how each knot weighs its bodies, with `limit` as the most inverse mass of a ballasted
    /// one.
    #[inline(never)]
    pub(super) fn weigh_chains(&mut self, group: &Group<S>, limit: f32) {
        // The bits of positive floats are in the same order as their values.
        let lightness = |link: Link| match self.bodies.at(link) {
            Some(body) if body.is(BodyFlags::BALLASTED) => {
                body.inverse_mass.to_bits().min(limit.to_bits())
            }
            Some(body) => body.inverse_mass.to_bits(),
            None => 0,
        };
        let mut start = group.chains;
        while let Some(first) = knot(self.joints, start) {
            let mut upper = lightness(first.ends[UPPER]);
            let mut cursor = core::mem::replace(&mut start, first.next_chain);
            while let Some(knot) = knot(self.joints, cursor) {
                upper = step_in_mass(knot, upper, lightness(knot.ends[LOWER]));
                cursor = knot.mates[LOWER];
            }
        }
    }
}

/// Sets how a knot weighs bodies with these bits of inverse mass. Returns those that it reckons
/// the lower with.
#[inline(always)]
fn step_in_mass<S: Scalar>(knot: &mut Knot<S>, upper: u32, own: u32) -> u32 {
    let least = |step: u32| upper.saturating_sub(step.ilog2() << 23);
    // No sweep changes an anchor, so any mass will do for it.
    let (mut lower, mut halvings) = (least(ANCHOR_MASS_STEP), 0);
    if own != 0 {
        halvings = least(LARGEST_MASS_STEP)
            .saturating_sub(own)
            .div_ceil(1 << 23);
        lower = own + (halvings << 23);
    }
    knot.ratio = f32::from_bits(upper) / f32::from_bits(lower);
    knot.halvings = halvings.min(30) as u8;
    knot.is_even = own == upper;
    knot.is_exact = upper <= own + (EXACT_MASS_STEP.ilog2() << 23);
    lower
}

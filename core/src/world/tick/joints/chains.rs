//! Threading a group's [knots](Knot) into chains, and the sweeps that solve each chain.

use crate::dynamics::{
    BodyFlags, BodyState, Contact, JointState, Knot, LOWER, Link, Matrix, Motion, Slots, UPPER,
};
use crate::num::{Dir, Frac, Scalar};
use crate::tuning::{ANCHOR_MASS_STEP, EXACT_MASS_STEP, KINKING, LARGEST_MASS_STEP};
use crate::world::Engine;
use crate::world::tick::bench::Bench;
use crate::world::tick::group::Group;

#[inline(always)]
fn knot<S: Scalar>(joints: &mut [JointState<S>], link: Link) -> Option<&mut Knot<S>> {
    joints.at_mut(link)?.knot_mut()
}

/// Has a chain run through `body` from one of its knots to another.
pub(super) fn mate<S: Scalar>(joints: &mut [JointState<S>], body: Link, [one, other]: [Link; 2]) {
    let mut tie = |link: Link, mate: Link| {
        if let Some(knot) = knot(joints, link) {
            knot.mates[usize::from(knot.ends[LOWER] == body)] = mate;
        }
    };
    tie(one, other);
    tie(other, one);
}

impl<S: Scalar> Engine<'_, S> {
    /// Gives each chain of a gathered group its direction, and lists it.
    ///
    /// A chain is exact only from an end that cannot give, so those are tried first.
    #[inline(never)]
    pub(super) fn order_chains(&mut self, group: &mut Group<S>) {
        let joints = &mut *self.joints;
        let mut unordered = group.knots;
        for needs_anchor in [true, false] {
            let mut cursor = group.joints;
            while let Some(joint) = joints.at_mut(cursor).filter(|_| unordered > 0) {
                let link = core::mem::replace(&mut cursor, joint.edge.next_in_group);
                let Some(first) = joint.knot_mut().filter(|knot| !knot.is_ordered) else {
                    continue;
                };
                let is_start = |end: usize| {
                    first.mates[end].is_none()
                        && !(needs_anchor
                            && self
                                .bodies
                                .at(first.ends[end])
                                .is_some_and(BodyState::is_dynamic))
                };
                let mut upper = match (is_start(UPPER), is_start(LOWER)) {
                    (true, _) => first.ends[UPPER],
                    (_, true) => first.ends[LOWER],
                    _ => continue,
                };
                first.next_chain = core::mem::replace(&mut group.chains, link);
                let mut next = link;
                while let Some(knot) = knot(joints, next) {
                    if knot.ends[UPPER] != upper {
                        knot.flip();
                    }
                    (knot.is_ordered, unordered) = (true, unordered - 1);
                    (upper, next) = (knot.ends[LOWER], knot.mates[LOWER]);
                }
            }
        }
    }

    /// Has each taut link of a group's chains turn more heavily. At the start of a tick it also
    /// damps their kinks, which a changing inertia would pump.
    #[inline(never)]
    pub(super) fn steady_links(&mut self, group: &Group<S>, is_tick: bool) {
        let (joints, mut start) = (&mut *self.joints, group.chains);
        let mut cursor = Link::NONE;
        loop {
            if cursor.is_none() {
                let Some(first) = knot(joints, start) else {
                    return;
                };
                cursor = core::mem::replace(&mut start, first.next_chain);
            }
            let Some(next) = knot(joints, cursor).map(|knot| knot.mates[LOWER]) else {
                return;
            };
            let below = knot(joints, next).map(|next| (next.stiffness(UPPER), next.ends[LOWER]));
            // A motor's row turns a link at its true inertia, and steadies it by itself.
            let is_driven = |link: Link| joints.at(link).is_some_and(JointState::is_driving);
            let below =
                below.filter(|_| !(group.has_motor && (is_driven(cursor) || is_driven(next))));
            let Some(own) = knot(joints, core::mem::replace(&mut cursor, next)) else {
                return;
            };
            own.ease = Frac::one();
            if let Some((stiffness, after)) = below {
                let (stiffness, most) = (stiffness + own.stiffness(LOWER), S::of(KINKING / 64.0));
                if stiffness > most {
                    own.ease = Frac::ratio(most, stiffness);
                    let link = own.ends[LOWER];
                    if is_tick && self.bodies[link].can_turn() {
                        damp_kink(self.bodies, [own.ends[UPPER], link, after], own.ease);
                        ease_contacts(self.contacts, link, &self.bodies[link], own.ease);
                    }
                }
            }
        }
    }

    /// Factors the equations of a group's chains, with `limit` as the most inverse mass of a
    /// ballasted body. Returns whether one sweep solves each.
    #[inline(never)]
    pub(super) fn factor_chains(&mut self, group: &Group<S>, limit: f32) -> bool {
        let (joints, bodies) = (&mut *self.joints, &*self.bodies);
        // The bits of positive floats are in the same order as their values.
        let lightness = |link: Link| match bodies.at(link) {
            Some(body) if body.is(BodyFlags::BALLASTED) => {
                body.inverse_mass.to_bits().min(limit.to_bits())
            }
            Some(body) => body.inverse_mass.to_bits(),
            None => 0,
        };
        let (mut is_exact, mut start) = (true, group.chains);
        while let Some(first) = knot(joints, start) {
            let mut cursor = core::mem::replace(&mut start, first.next_chain);
            let (mut upper, mut above) = (
                lightness(first.ends[UPPER]),
                Matrix::of_body(first.levers[UPPER], first.levers[UPPER]),
            );
            while let Some(next) = knot(joints, cursor).map(|knot| knot.mates[LOWER]) {
                let lever = knot(joints, next).map_or(Dir::NONE, |next| next.levers[UPPER]);
                let joint = &mut joints[core::mem::replace(&mut cursor, next)];
                let line = joint.kind.has_length().then_some(joint.frame);
                let Some(knot) = joint.knot_mut() else { break };
                let own = lightness(knot.ends[LOWER]);
                (knot.ratio, knot.heft) = (1.0, 1.0);
                if own != upper {
                    is_exact &= upper <= own + (EXACT_MASS_STEP.ilog2() << 23);
                    upper = step_in_mass(knot, upper, own);
                }
                knot.eliminate(&mut above, &lever, line.as_ref());
            }
        }
        is_exact
    }
}

/// Sets how a knot weighs bodies with these bits of inverse mass. Returns those that it reckons
/// the lower with.
#[inline(never)]
fn step_in_mass<S>(knot: &mut Knot<S>, upper: u32, own: u32) -> u32 {
    let step = if own == 0 {
        ANCHOR_MASS_STEP
    } else {
        LARGEST_MASS_STEP
    };
    let lower = own.max(upper.saturating_sub(step.ilog2() << 23));
    let share = |part: u32| match part {
        0 => 0.0,
        _ if part == lower => 1.0,
        _ => f32::from_bits(part) / f32::from_bits(lower),
    };
    (knot.ratio, knot.heft) = (share(upper), share(own));
    lower
}

/// Has the contacts of a taut link turn it as heavily as its chain does. Their torque would
/// otherwise outweigh the chain's, and a bridge would throw its load.
#[inline(never)]
fn ease_contacts<S: Scalar>(
    contacts: &mut [Contact<S>],
    link: Link,
    body: &BodyState<S>,
    ease: Frac<S>,
) {
    let mut cursor = body.first_contact;
    while let Some(contact) = contacts.at_mut(cursor) {
        cursor = contact.edge.from(link).1;
        contact.shorten_levers(link, body.motion.rim, ease);
    }
}

/// Brings the spin of the middle one of three links nearer to that of the others.
#[inline(never)]
fn damp_kink<S: Scalar>(
    bodies: &mut [BodyState<S>],
    [before, link, after]: [Link; 3],
    ease: Frac<S>,
) {
    let own = bodies[link].inverse_arm;
    let rim = |link: Link| match bodies.at(link) {
        Some(body) if body.inverse_arm.to_bits() == own.to_bits() => body.motion.rim,
        Some(body) => rim_for(body, own),
        None => S::ZERO,
    };
    // A little less than their mean, so that a whole chain cannot ring either.
    let (shared, body) = (
        Frac::<S>::of(7.0 / 16.0) * (rim(before) + rim(after)),
        &mut bodies[link],
    );
    let rim = body.motion.rim;
    // Speeding it up would add energy.
    body.motion.rim =
        (rim + (Frac::one() - ease).halved(1) * (shared - rim)).within(rim.magnitude());
}

/// The `rim` at which a body with this `inverse_arm` would spin as `body` does.
#[cold]
#[inline(never)]
fn rim_for<S: Scalar>(body: &BodyState<S>, inverse_arm: f32) -> S {
    let rim = body.motion.rim.times_float(body.inverse_arm / inverse_arm);
    Motion {
        rim,
        ..Motion::ZERO
    }
    .bounded()
    .rim
}

impl<S: Scalar> Bench<'_, S> {
    /// Solves each chain from `start` on, or with `is_recalled` applies its last impulses again.
    #[inline(never)]
    pub fn solve_chains(
        &mut self,
        joints: &mut [JointState<S>],
        mut start: Link,
        is_recalled: bool,
    ) {
        while let Some(first) = knot(joints, start) {
            let (top, link) = (
                first.ends[UPPER],
                core::mem::replace(&mut start, first.next_chain),
            );
            if let Some(last) = self.descend(joints, top, link, is_recalled) {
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
        is_recalled: bool,
    ) -> Option<Link> {
        let body = |link: Link| self.bodies.at(link).unwrap_or(self.ground);

        let (mut upper, mut changed, mut last) =
            (body(top).motion, body(top).changed_in_pass, cursor);
        while let Some(knot) = knot(joints, cursor) {
            let lower = body(knot.ends[LOWER]);
            changed = changed.max(lower.changed_in_pass);
            if is_recalled {
                knot.recall();
            } else {
                knot.descend(&mut upper, &lower.motion);
            }
            last = core::mem::replace(&mut cursor, knot.mates[LOWER]);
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
        let mut change = Motion::ZERO;
        while let Some(above) = knot(joints, cursor).map(|knot| knot.mates[UPPER]) {
            let upper_ease = knot(joints, above).map_or(Frac::one(), |above| above.ease);
            if let Some(knot) = knot(joints, cursor) {
                let own = knot.ascend(&mut change, upper_ease, is_recalled);
                self.change(knot.ends[LOWER], own, is_recalled);
            }
            cursor = above;
        }
        change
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

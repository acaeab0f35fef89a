//! Readying a group's chains for their sweeps.

use super::knot;
use crate::dynamics::{BodyState, Contact, LOWER, Link, Matrix, Motion, Slots, UPPER};
use crate::num::{Dir, Frac, Portion, Scalar};
use crate::tuning::KINKING;
use crate::world::Engine;
use crate::world::tick::group::Group;

impl<S: Scalar> Engine<'_, S> {
    /// Has each taut link of a group's chains turn more heavily. At the start of a tick it also
    /// damps their kinks, which a changing inertia would pump.
    #[inline(never)]
    pub(super) fn steady_links(&mut self, group: &Group<S>, is_tick: bool) {
        let (joints, mut start) = (&mut *self.joints, group.chains);
        while let Some(first) = knot(joints, start) {
            let mut cursor = core::mem::replace(&mut start, first.next_chain);
            let mut stiffness_above = None;
            while let Some(joint) = joints.at_mut(cursor) {
                let effort = joint.effort;
                let Some(own) = joint.knot_mut() else { break };
                let ([link, after], [above, _], pull) = (own.ends, own.mates, own.tension());
                // A motor or a brake that can hold the pull steadies its links by itself. Its row
                // turns them at their true inertia.
                let is_free = effort <= pull.halved(3);
                let kink = |end: usize| own.kinks[end].get().0;
                let (of_upper, of_lower) = pull.scale_twice(kink(UPPER), kink(LOWER));
                (own.ease, cursor) = (Portion::of(Frac::one()), own.mates[LOWER]);
                let most = S::of(KINKING / 64.0);
                if let Some(stiffness) = stiffness_above.map(|above| above + of_upper)
                    && is_free
                    && stiffness > most
                    && let Some(above) = knot(joints, above)
                {
                    let ease = Frac::ratio(most, stiffness);
                    above.ease = Portion::of(ease);
                    if is_tick && self.bodies[link].can_turn() {
                        damp_kink(self.bodies, [above.ends[UPPER], link, after], ease);
                        ease_contacts(self.contacts, link, &self.bodies[link], ease);
                    }
                }
                stiffness_above = is_free.then_some(of_lower);
            }
        }
    }

    /// Factors the equations of a group's chains. Returns whether one sweep solves each.
    #[inline(never)]
    pub(super) fn factor_chains(&mut self, group: &Group<S>) -> bool {
        let (joints, mut is_exact, mut start) = (&mut *self.joints, true, group.chains);
        while let Some(first) = knot(joints, start) {
            let mut cursor = core::mem::replace(&mut start, first.next_chain);
            let mut above = Matrix::of_body(first.levers[UPPER], first.levers[UPPER]);
            while let Some(next) = knot(joints, cursor).map(|knot| knot.mates[LOWER]) {
                let lever = knot(joints, next).map_or(Dir::NONE, |next| next.levers[UPPER]);
                let joint = &mut joints[core::mem::replace(&mut cursor, next)];
                let line = joint.kind.has_length().then_some(joint.frame);
                let Some(knot) = joint.knot_mut() else { break };
                is_exact &= knot.is_exact;
                knot.eliminate(&mut above, &lever, line.as_ref());
            }
        }
        is_exact
    }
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

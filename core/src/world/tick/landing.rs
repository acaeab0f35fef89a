//! Dull landings on what is held, such as a heap.
//!
//! Resolved at once, such a blow would drive body after body into its supports, and each would be
//! an impact of its own. Yet they hardly move. So the body that lands just stops closing for the
//! rest of the tick, and keeps its velocity. The next tick's solver hands that to the whole island.

use super::group::Group;
use crate::dynamics::{BodyFlags, Contact, ContactFlags, Edge, Link, Slots};
use crate::num::{Frac, Scalar, Vec2};
use crate::tuning::{BALLAST_RATIO, DULL, FASTEST_LANDING};
use crate::world::events::Strength;
use crate::world::{Engine, EventKind};

impl<S: Scalar> Engine<'_, S> {
    /// Takes the impact of a measured `contact` as a landing, if it is one. Returns whether it did.
    /// The body that lands joins `group`.
    #[inline(never)]
    pub(super) fn land(
        &mut self,
        group: &mut Group<S>,
        contact: &mut Contact<S>,
        link: Link,
        point: &Vec2<S>,
    ) -> bool {
        let (Edge { a, b, .. }, gravity) = (contact.edge, self.state.settings.per_tick.gravity);
        let slope = contact.normal.dot(gravity);
        let (top, bottom, down, share) = if slope > S::ZERO {
            (a, b, contact.normal, contact.share_a.get())
        } else {
            (b, a, -contact.normal, Frac::one() - contact.share_a.get())
        };
        let (upper, lower) = (self.body(top), self.body(bottom));
        // A load that would need ballast is better solved with the few bodies that bear it.
        if !self.body(b).is_dynamic()
            || lower.is(BodyFlags::FREE)
            || upper.first_joint.is_some()
            || lower.first_joint.is_some()
            || slope.magnitude() <= gravity.taxicab().halved(2)
            || share < Frac::of(1.0 / (2 * BALLAST_RATIO + 1) as f32)
            || contact.is(ContactFlags::STRUCK)
            || link.is_none() && !self.state.contacts.has_room(self.contacts.len())
        {
            return false;
        }
        let (own, way) = (&upper.own_motion(), &lower.motion);
        let closing = if top == a {
            contact.closing(own, way)
        } else {
            contact.closing(way, own)
        };
        contact.rest_speed = self.rest_speed(upper, lower, down);
        // What follows its partner down would lose a weak bounce in the impacts to come.
        let is_dull = contact.bounciness() * closing <= contact.rest_speed
            || contact.bounciness() <= Frac::of(DULL)
                && share < Frac::of(0.75)
                && !self.is_grounded(bottom);
        // A blow from below must not lift it for nothing.
        let rising = -down.dot(lower.motion.linear);
        if !is_dull
            || closing > S::of(FASTEST_LANDING)
            || rising.at_least(S::ZERO) >= closing.halved(1)
        {
            return false;
        }

        let (place, now) = ((*point, contact.normal), group.now());
        if link.is_none() || closing > contact.rest_speed {
            let strength = Strength {
                closing,
                kick: contact.stopping(closing),
                inverse_mass: upper.inverse_mass,
            };
            self.emit(EventKind::Impact, contact.keys(), now, &place, &strength);
        }
        contact.flags |= ContactFlags::LANDED;
        let link = self.keep_struck(link, contact, false);
        self.begin_contact(link, now, Some(&place));
        self.enrol(group, top);
        let body = &mut self.bodies[top];
        body.cling();
        body.flags |= BodyFlags::PUSHED;
        body.offset.linear = down.times(closing);
        body.motion.linear -= body.offset.linear;
        true
    }

    /// Whether a body presses on something that cannot give.
    #[inline(always)]
    fn is_grounded(&self, body: Link) -> bool {
        let mut cursor = self.bodies[body].first_contact;
        while let Some(contact) = self.contacts.at(cursor)
            && !(contact.is_loaded() && !self.body(contact.edge.b).is_dynamic())
        {
            cursor = contact.edge.from(body).1;
        }
        cursor.is_some()
    }
}

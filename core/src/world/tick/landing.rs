//! Dull landings on what is held, such as a heap.
//!
//! Resolved at once, such a blow would drive body after body into its supports, and each would be
//! an impact of its own. Yet they hardly move. So the body that lands just stops closing for the
//! rest of the tick, and keeps its velocity. The next tick's solver hands that to the whole island.

use super::group::Group;
use crate::dynamics::{BodyFlags, Contact, ContactFlags, Link, Slots};
use crate::num::{Frac, Scalar, Vec2};
use crate::tuning::{BALLAST_RATIO, DULL, FASTEST_LANDING};
use crate::world::events::Strength;
use crate::world::{Engine, EventKind};

/// A body that comes down on another.
struct Landing<S> {
    top: Link,
    closing: S,
    /// What it must give up along their contact's normal.
    stop: S,
}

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
        let has_place = link.is_some() || self.state.contacts.has_room(self.contacts.len());
        if !has_place || contact.is(ContactFlags::STRUCK) {
            return false;
        }
        let Some(Landing { top, closing, stop }) = self.landing(contact) else {
            return false;
        };
        let (place, now) = ((*point, contact.normal), group.now());
        if link.is_none() || closing > contact.rest_speed {
            let strength = Strength {
                closing,
                kick: contact.stopping(closing),
                inverse_mass: self.bodies[top].inverse_mass,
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
        body.offset.linear = contact.normal.times(stop);
        body.motion.linear -= body.offset.linear;
        true
    }

    /// The landing that a contact's impact is, if it may wait.
    #[inline(always)]
    fn landing(&self, contact: &mut Contact<S>) -> Option<Landing<S>> {
        let (mut top, mut bottom) = (contact.edge.a, contact.edge.b);
        let (a, b) = (self.bodies.at(top)?, self.bodies.at(bottom)?);
        let (mut upper, mut lower, mut share) = (a, b, contact.share_a.get());
        let gravity = self.state.settings.per_tick.gravity;
        let slope = contact.normal.dot(gravity);
        let downwards = |along: S| if slope < S::ZERO { -along } else { along };
        if slope < S::ZERO {
            (top, bottom, upper, lower, share) = (bottom, top, b, a, Frac::one() - share);
        }
        // A load that would need ballast is better solved with the few bodies that bear it.
        if !b.is_dynamic()
            || lower.is(BodyFlags::FREE)
            || a.first_joint.is_some()
            || b.first_joint.is_some()
            || downwards(slope) <= gravity.taxicab().halved(2)
            || share < Frac::of(1.0 / (2 * BALLAST_RATIO + 1) as f32)
        {
            return None;
        }
        let closing = contact.closing(&a.motion, &b.motion)
            + downwards(contact.normal.dot(upper.taken_back().linear));
        // A blow from below must not lift it for nothing.
        let rising = -downwards(contact.normal.dot(lower.motion.linear));
        if closing > S::of(FASTEST_LANDING) || closing <= rising.at_least(S::ZERO).doubled(1) {
            return None;
        }
        contact.rest_speed = self.rest_speed(a, b, contact.normal);
        // What follows its partner down would lose a weak bounce in the impacts to come.
        let is_dull = contact.bounciness() * closing <= contact.rest_speed
            || contact.bounciness() <= Frac::of(DULL)
                && share < Frac::of(0.75)
                && !self.is_grounded(bottom);
        is_dull.then(|| Landing {
            top,
            closing,
            stop: downwards(closing),
        })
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

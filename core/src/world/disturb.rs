//! Having bodies look around again, after the game has changed something near them.

use super::Engine;
use crate::collision::Footprint;
use crate::dynamics::{BodyFlags, Fixture, Key, Link, Slots};
use crate::num::{Frac, Scalar, Vec2};

impl<S: Scalar> Engine<'_, S> {
    /// Files a body in the broad phase where it now is, and has the next tick look for what it
    /// touches there.
    #[inline(never)]
    pub(super) fn place_anew(&mut self, link: Link) {
        self.mark_fresh(link);
        self.bodies[link].lease_velocity = Vec2::ZERO;
        let mut cursor = self.bodies[link].first_fixture;
        while cursor.is_some() {
            self.file_core(cursor, Frac::ZERO, S::ZERO);
            cursor = self.fixtures[cursor].next;
        }
    }

    pub(super) fn mark_fresh(&mut self, link: Link) {
        if let Some(body) = self.bodies.at_mut(link) {
            body.flags |= BodyFlags::FRESH;
            body.end_lease();
            self.state.has_fresh = true;
            self.rouse(link);
        }
    }

    /// Has the bodies that may meet a changed fixture look again.
    pub(super) fn disturb(&mut self, key: Key) {
        let Fixture {
            surface, footprint, ..
        } = self.fixtures[key.fixture()];
        if surface.body.is_some() {
            self.mark_fresh(surface.body)
        } else {
            self.disturb_within(footprint)
        }
    }

    /// Has the bodies whose leases overlap `footprint` look again.
    #[inline(never)]
    pub(super) fn disturb_within(&mut self, footprint: Footprint) {
        let search = self.strips.search(footprint, self.fixtures.len());
        for page in 0..self.fixtures.len().div_ceil(32) {
            for index in self.strips.candidates(&search, page) {
                let fixture = &self.fixtures[Link::to(index)];
                if footprint.overlaps(&fixture.footprint) {
                    self.mark_fresh(fixture.surface.body);
                }
            }
        }
    }

    pub(super) fn reconsider(&mut self, key: Key) {
        self.review_contacts_of(key);
        self.disturb(key);
    }

    /// Ends the contacts that a changed surface no longer makes, and updates the others.
    #[inline(never)]
    pub(super) fn review_contacts_of(&mut self, key: Key) {
        for link in (0..self.state.contacts.used()).map(Link::to) {
            let contact = &self.contacts[link];
            if contact.keys().contains(&key) {
                let ([a, b], body) = (contact.keys().map(|key| self.surface(key)), contact.edge.a);
                if a.meets(&b) {
                    self.retune(body)
                } else {
                    self.break_contact(link)
                }
            }
        }
    }
}

//! Sensors. A pair that may overlap is traced along each straight stretch of its path, when that
//! stretch ends.

use crate::collision::{Pair, Sweep};
use crate::dynamics::{BodyFlags, Contact, ContactFlags, Edge, Key, Link, Slots};
use crate::num::{Frac, Scalar};
use crate::tuning::SENSOR_DEPTH;
use crate::world::{Engine, EventKind};

impl<S: Scalar> Engine<'_, S> {
    /// Starts to trace a sensor and a shape that may overlap in this tick.
    #[inline(never)]
    pub(super) fn start_sensing(&mut self, keys: [Key; 2], now: Frac<S>) {
        let keys = self.ordered(keys);
        let edge = Edge {
            a: self.carrier(keys[0]),
            b: self.carrier(keys[1]),
            ..Edge::NONE
        };
        self.store_contact(&Contact {
            edge,
            shape: keys[0].fixture(),
            other: keys[1],
            flags: ContactFlags::SENSOR,
            gaps: [now.to_scalar(), S::ZERO],
            ..Contact::BLANK
        });
    }

    /// Traces a body's sensor pairs up to `now`, before its motion changes.
    #[inline(never)]
    pub(super) fn trace_sensors_of(&mut self, body: Link, now: Frac<S>) {
        let mut cursor = self.bodies[body].first_contact;
        while let Some(contact) = self.contacts.at(cursor) {
            let link = core::mem::replace(&mut cursor, contact.edge.from(body).1);
            if contact.is(ContactFlags::SENSOR) {
                self.trace(link, now);
            }
        }
    }

    /// Traces the pairs of awake bodies to the end of the tick, and forgets those that are apart.
    #[inline(never)]
    pub(super) fn finish_sensors(&mut self) {
        let mut next_body = self.state.first_awake;
        while let Some(body) = self.bodies.at(next_body) {
            let member = core::mem::replace(&mut next_body, body.next_awake);
            let mut cursor = if body.is(BodyFlags::SENSING) {
                body.first_contact
            } else {
                Link::NONE
            };
            while let Some(contact) = self.contacts.at(cursor) {
                let link = core::mem::replace(&mut cursor, contact.edge.from(member).1);
                // Of two awake bodies, the pair's first one does it.
                let is_own =
                    contact.edge.a == member || !self.body(contact.edge.a).is(BodyFlags::AWAKE);
                if contact.is(ContactFlags::SENSOR) && is_own {
                    self.trace(link, Frac::one());
                    self.contacts[link].gaps[0] = S::ZERO;
                    if !self.contacts[link].is(ContactFlags::BEGUN) {
                        self.end_contact(link, Frac::one());
                    }
                }
            }
        }
    }

    /// Convex shapes on a straight path meet at most once and part at most once.
    #[inline(never)]
    fn trace(&mut self, link: Link, until: Frac<S>) {
        let contact = &mut self.contacts[link];
        let since = core::mem::replace(&mut contact.gaps[0], until.to_scalar());
        let (keys, mut since) = (contact.keys(), Frac::from_scalar(since).min(until));
        let mut is_inside = contact.is(ContactFlags::BEGUN);

        // A teleport may have ended a visit before the tick began.
        let mut pair = self.pair(keys, since);
        if is_inside
            && (pair.is_far_apart() || pair.exact_gap(S::ONE).distance > S::of(SENSOR_DEPTH))
        {
            is_inside = self.cross(link, EventKind::Exit, since);
        }
        if !is_inside && let Some(time) = first_overlap(&mut pair, until - since) {
            since = since + time;
            is_inside = self.cross(link, EventKind::Enter, since);
        }
        if is_inside {
            pair = self.pair(keys, until);
            if pair.exact_gap(S::ONE).distance > S::ZERO {
                pair.a.reverse();
                pair.b.reverse();
                let since_leaving = first_overlap(&mut pair, until - since);
                self.cross(
                    link,
                    EventKind::Exit,
                    since_leaving.map_or(since, |time| until - time),
                );
            }
        } else if pair.swing() > S::ZERO {
            // A search among turning shapes can run out of steps.
            pair = self.pair(keys, until);
            if first_overlap(&mut pair, Frac::ZERO).is_some() {
                self.cross(link, EventKind::Enter, until);
            }
        }
    }

    /// Sends an enter or an exit event. Returns whether the visitor is now inside.
    fn cross(&mut self, link: Link, kind: EventKind, time: Frac<S>) -> bool {
        self.contacts[link]
            .flags
            .set(ContactFlags::BEGUN, kind == EventKind::Enter);
        self.emit_for(kind, link, time);
        kind == EventKind::Enter
    }
}

/// When the pair first overlaps, within `span`.
#[inline(never)]
fn first_overlap<S: Scalar>(pair: &mut Pair<S>, span: Frac<S>) -> Option<Frac<S>> {
    if pair.is_far_apart() {
        return None;
    }
    let (gap, target) = (pair.exact_gap(S::ONE), -S::of(SENSOR_DEPTH));
    if gap.distance < target {
        return Some(Frac::ZERO);
    }
    match pair.sweep(gap, target, span) {
        Sweep::Hit(time, _) => Some(time.min(span)),
        Sweep::Clear | Sweep::Unfinished(_) => None,
    }
}

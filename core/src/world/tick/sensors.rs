//! Sensors. A pair that may overlap is traced along each straight stretch of its path, when that
//! stretch ends.

use crate::collision::{Pair, Sweep};
use crate::dynamics::{BodyFlags, BodyState, Contact, ContactFlags, Edge, Key, Link, Slots};
use crate::num::{Frac, Scalar};
use crate::tuning::{FASTEST_SWING, SENSOR_DEPTH};
use crate::world::{Engine, EventKind};

impl<S: Scalar> BodyState<S> {
    /// Whether all edges of this body, at `link`, are sensor pairs, which hold nothing.
    #[inline(never)]
    pub(super) fn only_senses(&self, link: Link, contacts: &[Contact<S>]) -> bool {
        let mut cursor = self.first_contact;
        while let Some(contact) = contacts.at(cursor)
            && contact.is(ContactFlags::SENSOR)
        {
            cursor = contact.edge.from(link).1;
        }
        cursor.is_none() && self.first_joint.is_none()
    }
}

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

    /// Has the sensor pairs of a body that may have been teleported measured anew.
    #[inline(never)]
    pub(super) fn doubt_sensors_of(&mut self, body: Link) {
        self.each_sensor_pair(body, |engine, link| {
            engine.contacts[link].flags |= ContactFlags::NEW
        });
    }

    /// Traces a body's sensor pairs up to `now`, before its motion changes.
    #[inline(never)]
    pub(super) fn trace_sensors_of(&mut self, body: Link, now: Frac<S>) {
        self.each_sensor_pair(body, |engine, link| {
            // If it is traced this far, its other body may be in the midst of a change.
            if engine.contacts[link].gaps[0] < now.to_scalar() {
                engine.trace(link, now);
            }
        });
    }

    /// Traces the pairs of awake bodies to the end of the tick, and forgets those that are apart.
    #[inline(never)]
    pub(super) fn finish_sensors(&mut self) {
        let mut cursor = self.state.first_awake;
        while let Some(body) = self.bodies.at(cursor) {
            let member = core::mem::replace(&mut cursor, body.next_awake);
            if body.is(BodyFlags::SENSING) {
                self.each_sensor_pair(member, |engine, link| engine.finish_pair(member, link));
            }
        }
    }

    #[inline(always)]
    fn finish_pair(&mut self, member: Link, link: Link) {
        // Of two awake bodies, the pair's first one does it.
        let first = self.contacts[link].edge.a;
        if first == member || !self.body(first).is(BodyFlags::AWAKE) {
            self.trace(link, Frac::one());
            self.contacts[link].gaps[0] = S::ZERO;
            if !self.contacts[link].is(ContactFlags::BEGUN) {
                self.end_contact(link, Frac::one());
            }
        }
    }

    /// `visit` may end the pair that it is given.
    #[inline(always)]
    fn each_sensor_pair(&mut self, body: Link, visit: impl Fn(&mut Self, Link)) {
        let mut cursor = self.bodies[body].first_contact;
        while let Some(contact) = self.contacts.at(cursor) {
            let link = core::mem::replace(&mut cursor, contact.edge.from(body).1);
            if contact.is(ContactFlags::SENSOR) {
                visit(self, link);
            }
        }
    }

    /// Convex shapes on a straight path meet at most once and part at most once. A visitor is not
    /// measured until it may have used up its depth.
    #[inline(never)]
    fn trace(&mut self, link: Link, until: Frac<S>) {
        let contact = &mut self.contacts[link];
        let since = core::mem::replace(&mut contact.gaps[0], until.to_scalar());
        let (keys, mut since) = (contact.keys(), Frac::from_scalar(since).min(until));
        let mut is_inside = contact.is(ContactFlags::BEGUN);
        let has_jumped = contact.is(ContactFlags::NEW);
        contact.flags -= ContactFlags::NEW;
        if is_inside && !has_jumped {
            let [a, b] = [contact.edge.a, contact.edge.b]
                .map(|link| self.bodies.at(link).unwrap_or(&self.state.ground));
            let speed = (a.motion.linear - b.motion.linear).taxicab() + a.swinging() + b.swinging();
            // Rounding adds up too, so even a pair that moves as one is measured now and then.
            contact.distance += (until - since) * speed + S::of(SENSOR_DEPTH);
            if contact.distance < S::ZERO && speed < S::of(FASTEST_SWING) {
                return;
            }
        }

        let mut pair = self.placed(keys, since);
        self.add_turning(&mut pair, keys);
        if is_inside
            && has_jumped
            && (pair.is_far_apart() || pair.exact_gap(S::ONE).distance > S::of(SENSOR_DEPTH))
        {
            is_inside = self.cross(link, EventKind::Exit, since);
        }
        if !is_inside && let Some(time) = first_overlap(&mut pair, until - since) {
            since = since + time;
            is_inside = self.cross(link, EventKind::Enter, since);
        }
        if is_inside {
            let mut pair = self.placed(keys, until);
            let distance = pair.exact_gap(S::ONE).distance;
            self.contacts[link].distance = distance;
            if distance > S::ZERO {
                self.add_turning(&mut pair, keys);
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
            let mut pair = self.placed(keys, until);
            self.add_turning(&mut pair, keys);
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

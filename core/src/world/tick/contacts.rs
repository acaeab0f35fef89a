//! The life of a lasting contact: when a pair becomes one, is measured again, and ends.

use crate::dynamics::{
    BodyFlags, BodyState, Contact, ContactFlags, Edge, Key, Link, Motion, Pairing, Slots, Surface,
    SurfaceFlags, is_fast,
};
use crate::num::{Frac, Portion, Scalar};
use crate::tuning::{
    GENTLE, HARD_FLOOR, PARTING_GAP, RATCHET, RECKONED_TRAVEL, RESTING_GAP, SLACK, SLOP, SUNKEN,
};
use crate::world::events::{Place, Strength};
use crate::world::{Engine, EventKind};

impl Surface {
    /// Whether two surfaces take any notice of each other.
    #[inline(always)]
    pub(in crate::world) fn meets(&self, other: &Self) -> bool {
        self.filter.meets(other.filter) && !(self.flags | other.flags).contains(SurfaceFlags::OFF)
    }
}

impl<S: Scalar> Contact<S> {
    /// Whether the solver can have it as it is. `flags` are those of its bodies.
    #[inline(always)]
    pub(super) fn is_current(&self, flags: BodyFlags) -> bool {
        !self.is(ContactFlags::IDLE | ContactFlags::NEW)
            && !flags.intersects(BodyFlags::MOVED | BodyFlags::STIRRED)
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// The contact or sensor pair of two shapes, of which `body` carries one.
    #[inline]
    pub(super) fn find_contact(&self, body: Link, [one, other]: [Key; 2]) -> Link {
        let mut cursor = self.bodies[body].first_contact;
        while let Some(contact) = self.contacts.at(cursor)
            && !contact.is_between(one, other)
        {
            cursor = contact.edge.from(body).1;
        }
        cursor
    }

    /// Makes a blank contact that of an [ordered](Engine::ordered) pair that is `distance` apart.
    /// It is not yet measured or stored.
    #[inline(never)]
    pub(super) fn draft_contact(&self, contact: &mut Contact<S>, keys: [Key; 2], distance: S) {
        let (a, b) = (self.surface(keys[0]), self.surface(keys[1]));
        (contact.shape, contact.other) = (keys[0].fixture(), keys[1]);
        (contact.edge.a, contact.edge.b) = (a.body, b.body);
        contact.dress(&a.material, &b.material, self.state.settings.rate());
        contact.share_a = Portion::of(Pairing::share(self.body(a.body), self.body(b.body)));
        contact.flags.set(
            ContactFlags::ONE_WAY,
            (a.flags | b.flags).contains(SurfaceFlags::ONE_WAY),
        );

        // At half of their thickness, neither is near passing through the other.
        let is_dynamic = self.body(b.body).is_dynamic();
        let thickness = a.half_thickness::<S>()
            + if is_dynamic {
                b.half_thickness()
            } else {
                S::ZERO
            };
        contact.floor = -thickness.halved(1).at_most(S::of(if is_dynamic {
            3.0 * HARD_FLOOR
        } else {
            HARD_FLOOR
        }));
        // Turning shapes can come this far below the floor by themselves.
        let is_buried = distance < contact.floor - S::of(3.0 * RATCHET);
        contact
            .flags
            .set(ContactFlags::TANGLED, is_dynamic && is_buried);
        let thinnest = if b.body.is_some() {
            a.thickness.min(b.thickness)
        } else {
            a.thickness
        };
        contact.trust = thinnest.min((RECKONED_TRAVEL * 64.0) as u8);
        let slack = if is_dynamic {
            thickness
                .halved(3)
                .at_least(S::of(SLACK))
                .at_most(S::of(3.0 * SLACK))
        } else {
            S::of(SLACK)
        };
        contact.depths = [-contact.floor, slack].map(|depth| (depth.to_q16() >> 9) as u8);
        // Only a pair that was put deeper gets a lower floor, or each new contact could sink
        // further. A thin one that may have sunk in at a seam gets no lower than a thick one has.
        if is_buried {
            contact.floor = distance - S::of(SLOP);
            if !is_dynamic && distance >= -S::of(SUNKEN) {
                contact.floor = contact.floor.at_least(-S::of(HARD_FLOOR));
            }
        }
    }

    /// Gives a contact a place in the world, and wakes its bodies. Returns [`Link::NONE`] if there
    /// is no room.
    #[inline(never)]
    pub(super) fn store_contact(&mut self, contact: &Contact<S>) -> Link {
        let Some(link) = self.state.contacts.take(self.contacts) else {
            self.state.report.contacts_refused += 1;
            return Link::NONE;
        };
        self.contacts[link] = *contact;
        let is_sensor = contact.is(ContactFlags::SENSOR);
        self.state.sensor_pairs += u16::from(is_sensor);
        for end in [contact.edge.a, contact.edge.b] {
            if let Some(body) = self.bodies.at_mut(end) {
                Edge::enlist(self.contacts, link, end, &mut body.first_contact);
                body.stop_coasting();
                body.flags |= if is_sensor {
                    BodyFlags::SENSING
                } else {
                    BodyFlags::empty()
                };
            }
        }
        if !is_sensor {
            self.stir(contact.edge.a);
            self.wake(contact.edge.b);
        }
        link
    }

    /// Ends a contact or a sensor pair. Its bodies watch out for each other again.
    #[inline(never)]
    pub(super) fn end_contact(&mut self, link: Link, now: Frac<S>) {
        let contact @ &Contact { edge, flags, .. } = &self.contacts[link];
        let (is_sensor, was_support) = (flags.contains(ContactFlags::SENSOR), contact.is_loaded());
        if flags.contains(ContactFlags::BEGUN) {
            self.emit_for(
                if is_sensor {
                    EventKind::Exit
                } else {
                    EventKind::End
                },
                link,
                now,
            );
        }
        self.state.sensor_pairs -= u16::from(is_sensor);
        for end in [edge.a, edge.b] {
            if let Some(body) = self.bodies.at_mut(end) {
                Edge::delist(self.contacts, link, end, &mut body.first_contact);
                body.end_lease();
                body.unbalance();
                // However long it has been still, it may not stay so without this.
                if was_support {
                    body.end_rest();
                }
                if body.first_contact.is_none() {
                    body.flags -= BodyFlags::SENSING;
                }
            }
        }
        let contact = &mut self.contacts[link];
        (contact.shape, contact.other) = (Link::NONE, Key::NONE);
        contact.flags = ContactFlags::empty();
        self.state.contacts.give_back(self.contacts, link);
    }

    /// Ends a contact because the game changed something, and wakes its bodies.
    #[inline(never)]
    pub(in crate::world) fn break_contact(&mut self, link: Link) {
        let Contact { edge, flags, .. } = self.contacts[link];
        if !flags.contains(ContactFlags::SENSOR) {
            self.mark_fresh(edge.a);
            self.mark_fresh(edge.b);
            // The corners beside a support that has gone must be judged afresh.
            let mut cursor = self.bodies[edge.a].first_contact;
            while let Some(contact) = self.contacts.at_mut(cursor) {
                cursor = contact.edge.from(edge.a).1;
                if contact.edge.b.is_none()
                    && !contact.is(ContactFlags::SENSOR | ContactFlags::DOUBLE)
                {
                    contact.forget();
                }
            }
        }
        self.end_contact(link, Frac::ZERO);
    }

    /// [Breaks](Self::break_contact) some of a body's contacts.
    pub(in crate::world) fn break_contacts(
        &mut self,
        body: Link,
        is_broken: impl Fn(&Contact<S>) -> bool,
    ) {
        let mut cursor = self.bodies[body].first_contact;
        while let Some(contact) = self.contacts.at(cursor) {
            let link = core::mem::replace(&mut cursor, contact.edge.from(body).1);
            if is_broken(contact) {
                self.break_contact(link);
            }
        }
    }

    /// Brings a contact up to date at the start of a tick. Returns whether the solver has it.
    /// `flags` are those of its bodies.
    #[inline(never)]
    pub(super) fn refresh_contact(&mut self, link: Link, flags: BodyFlags) -> bool {
        let (contact, bodies) = (&mut self.contacts[link], &mut *self.bodies);
        let is_due = contact.is(ContactFlags::DEFERRED | ContactFlags::NEW | ContactFlags::CRUSHED)
            || flags.contains(BodyFlags::MOVED);
        if contact.is(ContactFlags::SENSOR) || !is_due && !flags.contains(BodyFlags::STIRRED) {
            return false;
        }
        if flags.contains(BodyFlags::BALANCED) && contact.is_loaded() {
            bodies[contact.edge.a].unbalance();
            bodies.at_mut(contact.edge.b).map(BodyState::unbalance);
        }
        let b = bodies.at(contact.edge.b).unwrap_or(&self.state.ground);
        if is_due || !contact.reckon(&bodies[contact.edge.a], b) {
            return self.measure_contact(link);
        }
        if contact.distance <= S::of(RESTING_GAP) {
            self.begin_contact(link, Frac::ZERO, None);
        }
        true
    }

    #[inline(never)]
    fn measure_contact(&mut self, link: Link) -> bool {
        let contact = &self.contacts[link];
        let is_plain = !contact.is(ContactFlags::NEW) && !contact.sliding.mass.is_zero();
        let mut place = None;
        match self
            .ball_gap_of(contact.keys(), Frac::ZERO)
            .filter(|_| is_plain)
        {
            Some(gap) if gap.distance <= S::of(PARTING_GAP) => {
                self.contacts[link].measure_ball(&gap)
            }
            None if self.measure_in_full(link, &mut place) => {}
            _ => {
                self.end_contact(link, Frac::ZERO);
                return false;
            }
        }

        let contact = &self.contacts[link];
        let (a, b) = (
            &self.bodies[contact.edge.a],
            self.bodies.at(contact.edge.b).unwrap_or(&self.state.ground),
        );
        let rest_speed = self.rest_speed(a, b, contact.normal);
        let contact = &mut self.contacts[link];
        contact.rest_speed = rest_speed;
        let has_landed = contact.is(ContactFlags::LANDED);
        contact.flags -= ContactFlags::UNTIL_MEASURED;
        if contact.floor < contact.usual_floor()
            || contact.is(ContactFlags::CRUSHED | ContactFlags::TANGLED)
        {
            contact.recover(a, b);
            // It must go on recovering.
            contact.trust_left = 0;
        }

        // The speed of the centres tells cheaply that most pairs are slow.
        let fastest = (a.motion.linear - b.motion.linear).taxicab() + a.swinging() + b.swinging();
        if fastest > rest_speed.halved(1)
            && !has_landed
            && contact.distance > contact.usual_floor()
            && contact.is_fast(contact.closing(&a.motion, &b.motion))
        {
            contact.flags |= ContactFlags::DEFERRED;
        }
        if contact.is(ContactFlags::IDLE) {
            contact.unload();
            // However slowly the other moves, it must be measured until they meet or part.
            let is_changing = contact.is(ContactFlags::DEFERRED) || b.motion != Motion::ZERO;
            let a = &mut self.bodies[contact.edge.a];
            a.flags |= BodyFlags::RESTLESS;
            if is_changing {
                a.end_rest();
            }
            return false;
        }
        if contact.distance <= S::of(RESTING_GAP) {
            if !contact.is(ContactFlags::BEGUN) && fastest > S::of(GENTLE) {
                self.report_dull_hit(link, place.as_ref());
            }
            self.begin_contact(link, Frac::ZERO, place.as_ref());
        }
        true
    }

    /// Builds a contact's rows anew. Returns whether it is still a contact. If it may be about to
    /// begin, this notes its `place`.
    #[inline(never)]
    fn measure_in_full(&mut self, link: Link, place: &mut Option<Place<S>>) -> bool {
        let contact = &self.contacts[link];
        let mut pair = self.placed(contact.keys(), Frac::ZERO);
        let mut manifold = self.manifold(contact.keys(), &pair);
        if manifold.gap.at_corner && contact.edge.b.is_none() && pair.a.hull.form.radius > S::ZERO {
            manifold.gap.normal = Self::overrun_normal(contact, &pair, manifold.gap.normal);
        }
        let gap = &manifold.gap;
        let is_holding = || contact.is_loaded() && contact.normal.cos(gap.normal) > Frac::of(0.7);
        let is_unsure = gap.at_corner && !is_holding();
        if is_unsure {
            self.add_turning(&mut pair, contact.keys());
        }
        let has_ended = gap.distance > S::of(PARTING_GAP)
            || self.body(contact.edge.b).is(BodyFlags::KINEMATIC)
                && self.is_underfoot(contact.keys(), &pair, gap)
            || !contact.is(ContactFlags::CRUSHED)
                && (self.is_hidden(contact.keys(), &pair, gap.normal)
                    || is_unsure && self.grazes(contact.keys(), &pair, gap)
                    || contact.is(ContactFlags::ONE_WAY)
                        && !self.faces_solid_side(contact.keys(), gap, Frac::ZERO));
        if !has_ended {
            if !contact.is(ContactFlags::BEGUN) && gap.distance <= S::of(RESTING_GAP) {
                *place = Some((manifold.point(), gap.normal));
            }
            let (a, b) = (
                &self.bodies[contact.edge.a],
                self.bodies.at(contact.edge.b).unwrap_or(&self.state.ground),
            );
            self.contacts[link].measure(&manifold, &pair, a, b);
        }
        !has_ended
    }

    /// Sends the impact of a pair that starts the tick in touch and does not bounce, if it closes
    /// fast. The solver stops it at less cost than the impact loop would.
    #[inline(never)]
    fn report_dull_hit(&mut self, link: Link, place: Option<&Place<S>>) {
        let contact = &self.contacts[link];
        let (a, b) = (&self.bodies[contact.edge.a], self.body(contact.edge.b));
        let closing = contact.closing(&a.motion, &b.motion);
        if is_fast(closing, S::ONE, contact.rest_speed, || Frac::ZERO) {
            self.emit_at(
                EventKind::Impact,
                link,
                Frac::ZERO,
                place,
                &self.strength(contact, contact.stopping(closing), closing),
            );
        }
    }

    /// Sends a contact's begin event, unless it has been sent. Its `place` may be known.
    #[inline(always)]
    pub(super) fn begin_contact(&mut self, link: Link, now: Frac<S>, place: Option<&Place<S>>) {
        let contact = &mut self.contacts[link];
        if !contact.is(ContactFlags::BEGUN) {
            contact.flags |= ContactFlags::BEGUN;
            self.emit_at(EventKind::Begin, link, now, place, &Strength::default());
        }
    }
}

//! Resolving one impact: the bounce, friction, and what holds its bodies.

use super::group::Group;
use super::rebound::Rebound;
use super::solver::Struck;
use crate::dynamics::{
    BodyFlags, BodyState, Contact, ContactFlags, Edge, Key, Line, Link, Motion, Pass, Relative,
    Row, Slots,
};
use crate::num::{Frac, Scalar, Vec2};
use crate::tuning::{
    DULL, ESCAPE_SPEED, JAMMED_STREAK, LOSSY_STREAK, PARTING_SPEED, RATCHET, SKIN, SLACK,
};
use crate::world::events::Strength;
use crate::world::{Engine, EventKind};

impl<S: Scalar> BodyState<S> {
    /// What does not bounce is held from now on, so the rest of its forces must count too.
    #[inline(never)]
    pub(super) fn cling(&mut self) {
        self.drop_lead();
        self.take_offset();
        self.flags -= BodyFlags::FREE;
    }
}

impl<S: Scalar> Engine<'_, S> {
    #[inline(never)]
    pub(super) fn resolve_in_full(&mut self, keys: [Key; 2], now: Frac<S>, streak: u8) -> Link {
        let link = self.find_contact(self.carrier(keys[0]), keys);
        let mut contact = Contact::BLANK;
        let point = self.measure_struck(&mut contact, link, keys, now);
        let (Edge { a, b, .. }, mut group) = (contact.edge, Group::for_impact(now));
        if self.land(&mut group, &mut contact, link, &point) {
            return self.commit(&group, now);
        }
        self.enrol(&mut group, a);
        if self.body(b).is_dynamic() {
            self.enrol(&mut group, b);
        } else {
            group.anchors = 1;
        }
        let (a, b) = (&self.bodies[a], self.body(b));
        let rebound = self.rebound(a, b, contact.normal, contact.bounciness(), now, streak);
        // A blow that goes to and fro along a jammed row ends only if the row is solved as one.
        group.spreads = streak >= LOSSY_STREAK && rebound.bounciness.is_zero();
        self.solve_impact(&mut group, &mut contact, link, &point, &rebound);
        self.commit(&group, now)
    }

    /// Makes `contact` that of an impact, from the one at `link` if there is one. Returns its point.
    #[inline(never)]
    fn measure_struck(
        &self,
        contact: &mut Contact<S>,
        link: Link,
        keys: [Key; 2],
        now: Frac<S>,
    ) -> Vec2<S> {
        let pair = self.placed(keys, now);
        let manifold = self.struck_manifold(keys, &pair);
        match self.contacts.at(link) {
            Some(stored) => *contact = *stored,
            None => {
                // From a seam's open side it may only seem buried. The lower floor of that would
                // let a sliver through the joint of two walls.
                let mut distance = manifold.gap.distance;
                if distance < -S::of(SKIN) {
                    distance = pair.exact_gap(S::ZERO).distance;
                }
                self.draft_contact(contact, keys, distance)
            }
        }
        let (a, b) = (&self.bodies[contact.edge.a], self.body(contact.edge.b));
        contact.measure(&manifold, &pair, a, b);
        manifold.point()
    }

    /// Solves an impact together with what holds its bodies.
    ///
    /// The bounce comes first and friction after it, since the two at once can add energy.
    #[inline(never)]
    fn solve_impact(
        &mut self,
        group: &mut Group<S>,
        contact: &mut Contact<S>,
        link: Link,
        point: &Vec2<S>,
        &rebound: &Rebound<S>,
    ) {
        let (a, b, now) = (
            &self.bodies[contact.edge.a],
            self.body(contact.edge.b),
            group.now(),
        );
        contact.rest_speed = rebound.rest_speed;
        let closing = contact.closing(&a.motion, &b.motion);
        let bounces = rebound.bounces(closing, rebound.parting(closing));
        let resting = [contact.points[0].target, contact.points[1].target];
        let touching = contact.touching();
        let is_repeat = contact.is(ContactFlags::STRUCK);
        let is_cornered = contact.distance < contact.floor + S::of(RATCHET)
            || !bounces && link.is_none() && !self.state.contacts.has_room(self.contacts.len());
        let is_sunk = is_repeat && contact.distance < contact.floor - S::of(RATCHET);

        (group.is_dull, group.is_bouncy) = (!bounces, rebound.bounciness > Frac::of(DULL));
        group.is_carried = rebound.bounciness > Frac::one()
            || contact.sliding.target != S::ZERO
            || !b.is_dynamic() && b.motion != Motion::ZERO;
        group.spreads |= is_repeat && contact.distance < -contact.slack() - S::of(2.0 * RATCHET);
        // Each impact rounds the bodies' places, so a pair that is jammed below its floor must not
        // repeat.
        if is_repeat && contact.distance < contact.floor - S::of(3.0 * RATCHET) {
            self.bodies[contact.edge.a].streak = JAMMED_STREAK;
        }
        self.start_gathering();
        self.gather(group, link);
        self.each_contact(group, &Contact::start_impulses);
        contact.start_impulses();
        let joints = self
            .state
            .solver_of(group.joints)
            .map(|solver| (solver, solver.prepare(self, group)));

        if !bounces {
            for link in [contact.edge.a, contact.edge.b] {
                let body = self.bodies.at_mut(link);
                body.filter(|body| body.is_dynamic()).map(BodyState::cling);
            }
        }
        let before = [contact.edge.a, contact.edge.b].map(|link| self.body(link).motion.linear);
        let bounced = if bounces {
            self.bounce(group, contact, rebound)
        } else {
            S::ZERO
        };
        for ((row, target), touches) in contact.normal_rows().iter_mut().zip(resting).zip(touching)
        {
            row.impulse = S::ZERO;
            row.target = match touches {
                false if bounces => -Row::<S>::fastest(),
                false => target,
                true if is_sunk => S::of(ESCAPE_SPEED),
                true if is_cornered => S::of(PARTING_SPEED),
                true => S::ZERO,
            };
        }
        let may_gain = is_sunk
            || is_cornered && group.size > 0
            || group.joints.is_some()
            || group.light_limit().is_some() && group.size > 0;
        // An impulse that has grown to its bound changes no more, which is no solution.
        let is_solved = self.solve_stage(group, contact, true, bounced, may_gain)
            && contact.pressure() < Row::<S>::unbounded().halved(1);
        let impulse = bounced + contact.pressure();
        if let Some((solver, strain)) = joints {
            let struck = Struck { contact, bounced };
            solver.settle_struck(self, group, struck, strain, is_solved);
        } else if group.size == 0 {
            self.balance_momentum(contact, before);
        }

        let place = (*point, contact.normal);
        if impulse > S::ZERO && (link.is_none() || closing > rebound.rest_speed) {
            let strength = self.strength(contact, impulse, closing + rebound.lag);
            self.emit(EventKind::Impact, contact.keys(), now, &place, &strength);
        }
        for (row, target) in contact.normal_rows().iter_mut().zip(resting) {
            row.target = target.at_most(S::ZERO);
        }
        let link = self.keep_struck(link, contact, bounces);
        if link.is_some() && !bounces {
            self.begin_contact(link, now, Some(&place));
            if !is_solved && (is_repeat || contact.distance < S::of(RATCHET - SLACK)) {
                self.look_for_crush(group, link, now);
            }
        }
    }

    /// Solves the bounce alone, and returns its pressure.
    #[inline(always)]
    fn bounce(&mut self, group: &Group<S>, contact: &mut Contact<S>, rebound: Rebound<S>) -> S {
        let (a, b, touching) = (
            &self.bodies[contact.edge.a],
            self.body(contact.edge.b),
            contact.touching(),
        );
        // A held body has had all of its gravity, which `lag` only roughly allows for.
        let is_held = |body: &BodyState<S>| body.is_dynamic() && !body.is(BodyFlags::FREE);
        let may_gain = is_held(a) || is_held(b) || group.size > 0 || touching == [true; 2];
        let relative = Relative::of(&contact.normal, &a.motion, &b.motion);
        for (row, touches) in contact.normal_rows().iter_mut().zip(touching) {
            // A point that does not touch yet will have a bounce of its own.
            row.target = if touches {
                rebound.parting(-row.speed(Line::Along, &relative))
            } else {
                -Row::<S>::fastest()
            };
        }
        self.solve_stage(group, contact, false, S::ZERO, may_gain);
        contact.pressure().at_most(Row::unbounded())
    }

    /// How hard an impulse on a contact is for the lighter of its bodies.
    #[inline(never)]
    pub(super) fn strength(&self, contact: &Contact<S>, impulse: S, closing: S) -> Strength<S> {
        let (light, share) = match contact.share_a.get() {
            share if share < Frac::of(0.5) => (contact.edge.b, Frac::one() - share),
            share => (contact.edge.a, share),
        };
        Strength {
            closing,
            kick: share * impulse,
            inverse_mass: self.body(light).inverse_mass,
        }
    }

    /// Puts the contact of an impact back at `link`. One that had no place gets one, unless it
    /// bounces. Inlined, its copy would link `memmove`.
    #[inline(never)]
    pub(super) fn keep_struck(
        &mut self,
        link: Link,
        contact: &mut Contact<S>,
        bounces: bool,
    ) -> Link {
        contact.flags.set(ContactFlags::DEFERRED, bounces);
        contact.flags |= ContactFlags::NEW | ContactFlags::STRUCK;
        match self.contacts.at_mut(link) {
            Some(stored) => {
                let edge = stored.edge;
                *stored = *contact;
                stored.edge = edge;
                link
            }
            None if bounces => Link::NONE,
            None => self.store_contact(contact),
        }
    }

    /// It `may_gain` energy if it asks for speeds that the group's supports can contradict, or if
    /// it uses false masses.
    fn solve_stage(
        &mut self,
        group: &Group<S>,
        contact: &mut Contact<S>,
        has_friction: bool,
        bounced: S,
        may_gain: bool,
    ) -> bool {
        let energy = if may_gain { self.ledger(group) } else { None };
        let is_solved = self.solve_group(
            group,
            Pass::new(true, has_friction),
            Some(&mut Struck { contact, bounced }),
        );
        if let Some(energy) = energy {
            self.shed_energy(group, energy);
        }
        is_solved
    }

    /// A share in 15 bits is coarse for a body 1,000 times the other's mass. So when two meet
    /// alone, the heavy one takes exactly the momentum that the light one lost since `before`.
    #[inline]
    fn balance_momentum(&mut self, contact: &Contact<S>, before: [Vec2<S>; 2]) {
        let (a, b) = ((contact.edge.a, before[0]), (contact.edge.b, before[1]));
        let ((light, of_light), (heavy, of_heavy)) = if contact.share_a.get() > Frac::of(0.5) {
            (a, b)
        } else {
            (b, a)
        };
        if (contact.share_a.get() - Frac::of(0.5)).abs() > Frac::of(0.45)
            && self.body(heavy).is_dynamic()
        {
            let lost = of_light - self.bodies[light].motion.linear;
            let ratio = self.bodies[heavy].inverse_mass / self.bodies[light].inverse_mass;
            self.bodies[heavy].motion.linear = of_heavy + lost.map(|part| part.times_float(ratio));
        }
    }
}

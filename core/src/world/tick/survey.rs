//! A body's look at its neighbours: which it may meet in this tick, and when to look again.

use super::neighbours::Lookout;
use crate::dynamics::{BodyFlags, BodyState, Fixture, Key, Link, Slots, SurfaceFlags};
use crate::num::{Frac, Scalar, Vec2};
use crate::tuning::{CONTACT_GAP, LEASE_REACH, LONG_LEASE_REACH, SMALL_WORLD};
use crate::world::Engine;

/// The surveying body and one of its fixtures.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Surveyor<S> {
    pub body: Link,
    pub fixture: Link,
    /// The bodies that need no look. Those that are `UNLEASED` or `FRESH` are about to look for
    /// themselves.
    pub skipped: BodyFlags,
    pub now: Frac<S>,
    /// Whether the short cuts for balls serve it.
    pub is_ball: bool,
}

impl<S: Scalar> Surveyor<S> {
    #[inline(always)]
    fn new(link: Link, body: &BodyState<S>, own: &Fixture<S>, now: Frac<S>) -> Self {
        Self {
            body: link,
            fixture: body.first_fixture,
            skipped: BodyFlags::UNLEASED,
            now,
            is_ball: own.surface.is_ball() && body.first_joint.is_none() && body.is_dynamic(),
        }
    }

    /// Before the solver has run there is no motion to sweep, only contacts to find.
    #[inline(always)]
    pub fn predicts(&self) -> bool {
        self.skipped.contains(BodyFlags::UNLEASED)
    }

    /// Whether the bodies that it has contacts with are marked as `KNOWN`.
    #[inline(always)]
    pub fn knows_neighbours(&self) -> bool {
        self.skipped.contains(BodyFlags::KNOWN)
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// Finds the contacts of new and teleported bodies, so that the first tick's solver has them.
    #[inline(never)]
    pub(super) fn discover_contacts(&mut self) {
        let mut cursor = self.state.first_awake;
        while let Some(body) = self.bodies.at_mut(cursor) {
            let link = core::mem::replace(&mut cursor, body.next_awake);
            if body.is(BodyFlags::FRESH) {
                body.flags -= BodyFlags::FRESH | BodyFlags::TURNS_FREELY;
                body.end_lease();
                body.lease_velocity = Vec2::ZERO;
                body.set_wobble(S::of(CONTACT_GAP));
                let own = &self.fixtures[body.first_fixture];
                let me = Surveyor {
                    skipped: BodyFlags::FRESH,
                    ..Surveyor::new(link, body, own, Frac::ZERO)
                };
                let mut lookout = Lookout::new(me, body, own, self.state.settings.per_tick.air);
                if body.is(BodyFlags::SENSING) {
                    self.doubt_sensors_of(link);
                }
                self.survey_in_full(&mut lookout, S::of(CONTACT_GAP));
            }
        }
    }

    /// Renews a body's lease, and looks at everything near its path.
    #[inline(never)]
    pub(super) fn survey(&mut self, link: Link, now: Frac<S>) {
        let body = &mut self.bodies[link];
        body.flags -= BodyFlags::UNLEASED;
        let is_sparse = usize::from(self.state.bodies.count) <= SMALL_WORLD;
        let reach = if is_sparse {
            S::of(LONG_LEASE_REACH)
        } else {
            S::of(LEASE_REACH)
        };
        let air = self.state.settings.per_tick.air;
        let wobble = body.renew_lease(reach, &self.state.settings.per_tick);
        let own = &self.fixtures[body.first_fixture];
        let lookout = &mut Lookout::new(Surveyor::new(link, body, own, now), body, own, air);
        if !lookout.me.is_ball || lookout.is_near_edge() {
            return self.survey_in_full(lookout, wobble);
        }
        lookout.shrinks = body.is(BodyFlags::COASTING);
        if body.is_steady()
            && let [bounced, off] = self.state.parted
            && bounced == Key::of(lookout.me.fixture)
            && let Some(off) = self.fixtures.get(off.index())
        {
            lookout.left_behind = off;
        }
        let has_contacts = body.first_contact.is_some();
        lookout.lay_footprint(body.lease_end());
        if has_contacts {
            self.mark_neighbours(&mut lookout.me, BodyFlags::KNOWN);
        }
        let is_scanned = self.is_small() || self.state.arena.holds(lookout.footprint);
        self.look_around(lookout, is_scanned);
        let own = lookout.me.fixture;
        self.fixtures[own].refile(own, self.strips, &lookout.footprint, is_scanned);
        if lookout.me.knows_neighbours() {
            self.mark_neighbours(&mut lookout.me, BodyFlags::empty());
        }
    }

    /// At the start of a tick, looks at the one neighbour that the body may now meet. That may be
    /// anywhere by now.
    #[inline(never)]
    pub(super) fn look_at_appointed(&mut self, link: Link) {
        let body = &self.bodies[link];
        let (own, other) = (
            &self.fixtures[body.first_fixture],
            &self.fixtures[body.appointed],
        );
        if own.footprint.overlaps(&other.footprint)
            && !self.body(other.surface.body).is(BodyFlags::UNLEASED)
        {
            self.look_closely(&Surveyor::new(link, body, own, Frac::ZERO), body.appointed);
        }
    }

    #[inline(never)]
    fn survey_in_full(&mut self, lookout: &mut Lookout<S>, wobble: S) {
        let Surveyor {
            body: link, now, ..
        } = lookout.me;
        let body = &self.bodies[link];
        let has_acquaintances = body.has_edges() && body.is(BodyFlags::SINGLE);
        if lookout.me.predicts() && lookout.is_near_edge() {
            self.watch_edge(link, now, body.lease_travel().taxicab() + wobble);
        }
        if has_acquaintances {
            self.mark_neighbours(&mut lookout.me, BodyFlags::KNOWN);
        }
        loop {
            let own = self.file_core(lookout.me.fixture, now, wobble);
            let (next, is_scanned) = (own.next, own.surface.is(SurfaceFlags::EVERYWHERE));
            lookout.cover(own);
            self.look_around(lookout, is_scanned);
            let Some(own) = self.fixtures.at(next) else {
                break;
            };
            let me = Surveyor {
                fixture: next,
                ..lookout.me
            };
            *lookout = Lookout::new(me, &self.bodies[link], own, lookout.air);
        }
        if has_acquaintances {
            self.mark_neighbours(&mut lookout.me, BodyFlags::empty());
        }
    }

    /// Sets or clears `KNOWN` on the bodies that need no look, since all that they can have with
    /// this one is a contact or a joint that they already have.
    #[inline(never)]
    fn mark_neighbours(&mut self, me: &mut Surveyor<S>, mark: BodyFlags) {
        me.skipped |= mark;
        let (link, bodies) = (me.body, &mut *self.bodies);
        let (mut contact, mut joint) = (bodies[link].first_contact, bodies[link].first_joint);
        let mut note = |other: Link| {
            if let Some(other) = bodies
                .at_mut(other)
                .filter(|other| other.is(BodyFlags::SINGLE))
            {
                other.flags = other.flags.difference(BodyFlags::KNOWN) | mark;
            }
        };
        while let Some(state) = self.contacts.at(contact) {
            note(state.edge.from(link).0);
            contact = state.edge.from(link).1;
        }
        while let Some(state) = self.joints.at(joint) {
            if !state.collides {
                note(state.edge.from(link).0);
            }
            joint = state.edge.from(link).1;
        }
    }

    /// Has a pair looked at again before `ticks` whole ticks have passed. The task goes to a body
    /// that moves, since the other may fall asleep.
    #[inline(never)]
    pub(super) fn look_again_before(&mut self, body: Link, other: Key, ticks: u32) {
        let own = &mut self.bodies[body];
        if own.is(BodyFlags::COASTING) || own.lease_velocity != Vec2::ZERO {
            return own.look_again_after(ticks - 1, other.fixture());
        }
        let fixture = if own.is(BodyFlags::SINGLE) {
            own.first_fixture
        } else {
            Link::NONE
        };
        let watcher = self.carrier(other);
        if let Some(watcher) = self.bodies.at_mut(watcher) {
            watcher.look_again_after(ticks - 1, fixture);
        }
    }
}

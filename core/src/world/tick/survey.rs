//! A body's look at its neighbours: which it may meet in this tick, and when to look again.

use crate::collision::Footprint;
use crate::dynamics::{BodyFlags, BodyState, Fixture, Key, Link, Slots, SurfaceFlags};
use crate::num::{Frac, Scalar, Vec2};
use crate::tuning::{CONTACT_GAP, LEASE_REACH, LONG_LEASE_REACH, LONGEST_LEASE, SMALL_WORLD};
use crate::world::Engine;

/// The surveying body and one of its fixtures.
#[repr(C)]
pub(super) struct Surveyor<S> {
    pub body: Link,
    pub fixture: Link,
    /// What it has just bounced off, if it cannot bend back.
    pub left_behind: Link,
    /// The radius of a circle that holds it while it follows its lease, in 128ths of a px.
    pub orbit: u32,
    /// Whether the short cuts for balls serve it.
    pub is_ball: bool,
    /// Whether it keeps to the line of its lease.
    pub is_steady: bool,
    /// The bodies that need no look. Those that are `UNLEASED` or `FRESH` are about to look for
    /// themselves.
    pub skipped: BodyFlags,
    pub now: Frac<S>,
    /// Its body's `position` and `lease_velocity`.
    pub origin: Vec2<S>,
    pub lease_velocity: Vec2<S>,
    /// Where its centre of mass is now.
    pub center: Vec2<S>,
    /// For the short cuts.
    pub velocity: Vec2<S>,
    pub radius: S,
}

impl<S: Scalar> BodyState<S> {
    /// See [`Surveyor::orbit`]. It allows for the rounding of a pair's test, until the first lease
    /// ends.
    #[inline(always)]
    fn orbit(&self, own: &Fixture<S>) -> u32 {
        let rounding = self.ticks_left().min(LONGEST_LEASE.into()) * 3 / 2 + 4;
        u32::from(own.reach) * 8 + u32::from(self.wobble) * 2 + rounding
    }
}

impl<S: Scalar> Surveyor<S> {
    #[inline(always)]
    fn new(link: Link, body: &BodyState<S>, own: &Fixture<S>, now: Frac<S>) -> Self {
        Self {
            body: link,
            fixture: body.first_fixture,
            orbit: 0,
            left_behind: Link::NONE,
            is_ball: own.surface.flags == SurfaceFlags::BALL
                && body.first_joint.is_none()
                && body.is_dynamic(),
            is_steady: body.is_steady(),
            skipped: BodyFlags::UNLEASED,
            now,
            origin: body.position,
            lease_velocity: body.lease_velocity,
            center: body.position_at(now),
            velocity: body.motion.linear,
            radius: own.form.radius,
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

    /// Whether its lease may come near the edge of the range. From within ±8,192 px none does.
    #[inline(always)]
    pub fn is_near_edge(&self) -> bool {
        let from_corner = |place: S| (place.to_q16() as u32).wrapping_add(1 << 29);
        (from_corner(self.center.x) | from_corner(self.center.y)) >> 30 != 0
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
                body.flags -= BodyFlags::FRESH;
                body.end_lease();
                body.lease_velocity = Vec2::ZERO;
                body.turns_freely = false;
                body.set_wobble(S::of(CONTACT_GAP));
                let me = Surveyor::new(link, body, &self.fixtures[body.first_fixture], Frac::ZERO);
                self.survey_in_full(
                    &mut Surveyor {
                        is_ball: false,
                        skipped: BodyFlags::FRESH,
                        ..me
                    },
                    S::of(CONTACT_GAP),
                );
            }
        }
    }

    /// Renews a body's lease, and looks at everything near its path.
    #[inline(never)]
    pub(super) fn survey(&mut self, link: Link, now: Frac<S>) {
        let is_small = self.is_small();
        let body = &mut self.bodies[link];
        body.flags -= BodyFlags::UNLEASED;
        let is_sparse = usize::from(self.state.bodies.count) <= SMALL_WORLD;
        let reach = if is_sparse {
            S::of(LONG_LEASE_REACH)
        } else {
            S::of(LEASE_REACH)
        };
        let wobble = body.renew_lease(reach, &self.state.settings.per_tick);
        let own = &mut self.fixtures[body.first_fixture];

        let mut me = Surveyor::new(link, body, own, now);
        if !me.is_ball || me.is_near_edge() {
            return self.survey_in_full(&mut me, wobble);
        }
        if let [bounced, off] = self.state.parted
            && bounced == Key::of(me.fixture)
            && me.is_steady
        {
            me.left_behind = off.fixture();
        }
        me.orbit = body.orbit(own);
        let (half, has_contacts) = (me.radius + wobble, body.first_contact.is_some());
        let footprint = Footprint::between(me.center, body.position + body.lease_travel(), half);
        let is_scanned = is_small || self.state.arena.holds(footprint);
        own.refile(self.strips, footprint, is_scanned);
        if has_contacts {
            self.mark_neighbours(&mut me, BodyFlags::KNOWN);
        }
        self.look_around(&me, is_scanned);
        if has_contacts {
            self.mark_neighbours(&mut me, BodyFlags::empty());
        }
    }

    /// At the start of a tick, looks at the one neighbour that the body may now meet.
    #[inline(never)]
    pub(super) fn look_at_appointed(&mut self, link: Link) {
        let body = &self.bodies[link];
        self.look_at(
            &Surveyor::new(link, body, &self.fixtures[body.first_fixture], Frac::ZERO),
            body.appointed,
        );
    }

    #[inline(never)]
    fn survey_in_full(&mut self, me: &mut Surveyor<S>, wobble: S) {
        let body = &self.bodies[me.body];
        let has_acquaintances = body.has_edges() && body.is(BodyFlags::SINGLE);
        if me.predicts() && me.is_near_edge() {
            self.watch_edge(me.body, me.now, body.lease_travel().taxicab() + wobble);
        }
        if has_acquaintances {
            self.mark_neighbours(me, BodyFlags::KNOWN);
        }
        while me.fixture.is_some() {
            let own = self.file_core(me.fixture, me.now, wobble);
            let (next, is_scanned) = (own.next, own.is_everywhere);
            me.orbit = self.bodies[me.body].orbit(&self.fixtures[me.fixture]);
            self.look_around(me, is_scanned);
            me.fixture = next;
        }
        if has_acquaintances {
            self.mark_neighbours(me, BodyFlags::empty());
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

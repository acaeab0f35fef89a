//! A body's look at its neighbours: which it may meet in this tick, and when to look again.

use crate::collision::{Footprint, NEVER, Track};
use crate::dynamics::{BodyFlags, BodyState, Fixture, Key, Link, Slots, SurfaceFlags, TileShape};
use crate::limits::{MAX_POSITION, MAX_RADIUS};
use crate::num::{Frac, Scalar, Vec2};
use crate::tuning::{CONTACT_GAP, LEASE_REACH, LONG_LEASE_REACH, SMALL_WORLD};
use crate::world::Engine;

/// Nearer to the origin than this, no lease reaches the edge of the range.
const NEAR_EDGE: i32 = MAX_POSITION - MAX_RADIUS - 2_200;

/// The surveying body and one of its fixtures.
#[repr(C)]
pub(super) struct Surveyor<S> {
    pub body: Link,
    pub fixture: Link,
    /// Before the solver has run there is no motion to sweep, only contacts to find.
    pub predicts: bool,
    /// Whether the short cuts for balls serve it.
    pub is_ball: bool,
    /// Whether the bodies that it has contacts with are marked as `KNOWN`.
    pub knows_neighbours: bool,
    /// Whether its path is known until its lease ends.
pub is_foreseen: bool,
pub now: Frac<S>,
    /// Where its centre of mass is now.
    pub center: Vec2<S>,
    pub wobble: S,
    /// For the short cuts.
    pub velocity: Vec2<S>,
/// Half of what a tick adds to that, if it coasts.
pub bend: Vec2<S>,
    pub radius: S,
    /// The static shape that it has just bounced off, if it cannot bend back.
    pub left_behind: Link,
}

impl<S: Scalar> BodyState<S> {
    #[inline(always)]
    fn is_plain_ball(&self, fixture: &Fixture<S>) -> bool {
        fixture.surface.flags == SurfaceFlags::BALL
            && self.first_joint.is_none()
            && self.is_dynamic()
    }
}

/// A centre of mass can lie beyond the edge, where the sum of its coordinates would not fit.
#[inline(always)]
pub(super) fn is_near_edge<S: Scalar>(center: Vec2<S>) -> bool {
    center.x.magnitude() > S::from_int(NEAR_EDGE) - center.y.magnitude()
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
                let (fixture, center, wobble) =
                    (body.first_fixture, body.position, S::of(CONTACT_GAP));
                self.survey_in_full(&mut Surveyor {
                    body: link,
                    fixture,
                    predicts: false,
                    is_ball: false,
                    knows_neighbours: false,
                    now: Frac::ZERO,
                    center,
                    wobble,
                    velocity: Vec2::ZERO, bend: Vec2::ZERO, is_foreseen: false,
                    radius: S::ZERO,
                    left_behind: Link::NONE,
                });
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
        let reach = if is_sparse { S::of(LONG_LEASE_REACH) } else { S::of(LEASE_REACH) };
let wobble = body.renew_lease(reach, &self.state.settings.per_tick);
        let (fixture, center) = (body.first_fixture, body.position_at(now));
        let form = &mut self.fixtures[fixture];
        let is_ball = body.is_plain_ball(form);
        let [bounced, off] = self.state.parted;
        let left_behind = if bounced == Key::of(fixture) && wobble == S::ZERO {
            off.fixture()
        } else {
            Link::NONE
        };
        let mut me = Surveyor {
            body: link,
            fixture,
            predicts: true,
            is_ball,
            knows_neighbours: false,
            now,
            center,
            wobble,
            velocity: body.motion.linear, radius: form.form.radius, bend: body.course().1, is_foreseen: wobble == S::ZERO || body.is(BodyFlags::COASTING),
            left_behind,
        };
        if !is_ball || body.first_contact.is_some() || is_near_edge(center) {
            return self.survey_in_full(&mut me);
        }
        let half = me.radius + wobble;
let footprint = Footprint::between(center, body.position + body.lease_travel(), Vec2::new(half, half));
form.refile(self.strips, footprint, is_small || self.state.arena.holds(footprint));
form.follow(body, self.state.tick, wobble);
self.look_around(&me);
    }

    /// At the start of a tick, looks at the one neighbour that the body may now meet.
    #[inline(never)]
    pub(super) fn look_at_appointed(&mut self, link: Link) {
        let body = &self.bodies[link];
        let (own, other) = (&self.fixtures[body.first_fixture], body.appointed);
        let me = Surveyor {
            body: link,
            fixture: body.first_fixture,
            predicts: true,
            is_ball: body.is_plain_ball(own),
            knows_neighbours: false,
            now: Frac::ZERO,
            center: body.position,
            wobble: if own.wobbles { S::ONE } else { S::ZERO },
            velocity: body.motion.linear, radius: own.form.radius, bend: body.course().1, is_foreseen: !own.wobbles || body.is(BodyFlags::COASTING),
            left_behind: Link::NONE,
        };
        let ticks = self.glance(&me, &own.track, &self.fixtures[other]);
        if ticks != NEVER {
            self.attend(&me, other, ticks);
        }
    }

    #[inline(never)]
    fn survey_in_full(&mut self, me: &mut Surveyor<S>) {
        let body = &self.bodies[me.body];
        let (travel, has_acquaintances) = (
            body.lease_travel(),
            body.has_edges() && body.is(BodyFlags::SINGLE),
        );
        if me.predicts && is_near_edge(me.center) {
            self.watch_edge(me.body, me.now, travel.taxicab() + me.wobble);
        }
        me.knows_neighbours = has_acquaintances;
        if has_acquaintances {
            self.mark_neighbours(me.body, BodyFlags::KNOWN);
        }
        while me.fixture.is_some() {
            self.file_core(me.fixture, me.now, me.wobble);
            self.look_around(me);
            me.fixture = self.fixtures[me.fixture].next;
        }
        if has_acquaintances {
            self.mark_neighbours(me.body, BodyFlags::empty());
        }
    }

    /// Sets or clears `KNOWN` on the bodies that need no look, since all that they can have with this
    /// one is a contact or a joint that they already have.
    #[inline(never)]
    fn mark_neighbours(&mut self, link: Link, mark: BodyFlags) {
        let bodies = self.bodies.as_mut_slice();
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

    /// Looks at all that the track of the surveyor's fixture crosses.
#[inline(never)]
fn look_around(&mut self, me: &Surveyor<S>) {
 if self.is_small() {
    self.look_at_run(me, 0, self.fixtures.len());
 } else if self.fixtures[me.fixture].is_everywhere {
    self.look_in_arena(me);
 } else {
    self.look_in_strips(me);
 }
 if self.level.tiles.layer.map.is_some() { self.survey_tiles(me); }
}

/// Looks among the fixtures with indices from `first` up to `end`.
#[inline(always)]
fn look_at_run(&mut self, me: &Surveyor<S>, mut first: usize, end: usize) {
 while let Some(others) = self.fixtures.get(first..end) {
  let own = &self.fixtures[me.fixture];
  let footprint = own.track.footprint;
  let is_crossed = |other: &&Fixture<S>| footprint.overlaps(&other.track.footprint) && other.link != me.fixture && own.track.crosses(&other.track);
  let Some(other) = others.iter().find(is_crossed) else { return };
  first = other.link.index() + 1;
  self.look_closer(me, other.link);
}}

#[inline(never)]
fn look_in_arena(&mut self, me: &Surveyor<S>) {
 let mut index = 0;
 while let Some(&[first, end]) = self.state.arena.runs().get(index) {
    self.look_at_run(me, first.into(), end.into());
    index += 1;
 }
}

#[inline(never)]
fn look_in_strips(&mut self, me: &Surveyor<S>) {
 let (footprint, shapes) = (self.fixtures[me.fixture].track.footprint, self.fixtures.len());
let search = self.strips.search(footprint, shapes);
for page in 0..shapes.div_ceil(32) {
  for index in self.strips.candidates(&search, page) {
    if let Some(other) = self.fixtures.get(index) && footprint.overlaps(&other.track.footprint) {
       self.look_at(me, other.link);
    }
  }
}}

#[inline(always)]
fn look_at(&mut self, me: &Surveyor<S>, link: Link) {
 if link != me.fixture && self.fixtures[me.fixture].track.crosses(&self.fixtures[link].track) { self.look_closer(me, link); }
}

#[inline(never)]
fn look_closer(&mut self, me: &Surveyor<S>, link: Link) {
 let ticks = self.glance(me, &self.fixtures[me.fixture].track, &self.fixtures[link]);
 if ticks != NEVER { self.attend(me, link, ticks); }
}

/// How many ticks a neighbour surely stays apart, or [`NEVER`] if it needs no look.
    #[inline(always)]
    fn glance(&self, me: &Surveyor<S>, own: &Track, other: &Fixture<S>) -> u32 {
        let carrier = other.surface.body;
        if carrier == me.body {
            return NEVER;
        }
        // One that is about to look for itself needs no look either.
        let is_seen_to = || match self.bodies.at(carrier) {
            Some(body) if me.predicts => body.is(BodyFlags::KNOWN | BodyFlags::UNLEASED),
            Some(body) => body.is(BodyFlags::KNOWN | BodyFlags::FRESH),
            None => other.link == me.left_behind,
        };
        // Most of what is near a held body is known to it, and most of what a free one sees flies by.
        if me.knows_neighbours && is_seen_to() {
            return NEVER;
        }
        let ticks = own.ticks_apart(&other.track, self.state.tick);
        if ticks == NEVER || !me.knows_neighbours && is_seen_to() {
            NEVER
        } else {
            ticks
        }
    }

    /// Deals with a neighbour whose track stays apart for only `ticks`.
    #[inline(always)]
    fn attend(&mut self, me: &Surveyor<S>, link: Link, ticks: u32) {
        let fixture = &self.fixtures[link];
        if ticks != 0 {
            self.look_again_before(me.body, Key::of(link), ticks);
        } else if !me.is_ball || !fixture.surface.suits_balls() {
            self.consider(me, Key::of(link));
        } else if fixture.form.is_point() {
            self.consider_ball(me, link);
        } else {
            self.consider_side(me, link);
        }
    }

    #[inline(never)]
    fn survey_tiles(&mut self, me: &Surveyor<S>) {
        if !self.bodies[me.body].is_dynamic()
            && !self.fixtures[me.fixture].surface.is(SurfaceFlags::SENSOR)
        {
            return;
        }
        let [columns, rows] = self.level.tiles.cells(&self.fixtures[me.fixture].track.footprint.bounds());
        for row in rows {
            for column in columns.clone() {
                if self.level.tiles.get(column, row).shape != TileShape::Empty {
                    self.consider(me, Key::of_tile(column, row));
                }
            }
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

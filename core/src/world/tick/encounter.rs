//! A close look at one neighbour. The pair becomes a contact, is swept for an impact, or is left
//! until it could be nearer.

use super::survey::Surveyor;
use crate::collision::{Gap, NEVER, Pair, ticks_to_close};
use crate::dynamics::{BodyFlags, Contact, ContactFlags, Key, Link, Slots, SurfaceFlags, is_fast};
use crate::num::{Frac, Scalar, Tiny, Vec2};
use crate::tuning::{
    CONTACT_GAP, GENTLE, LOOK_WORK, NOTICE_GAP, RESTING_GAP, SKIN, SLIDING, SLOP, SLOWEST_BOUNCE,
};
use crate::world::Engine;
use crate::world::settings::Air;

/// A surveyor's fixture and a neighbour, as they are now.
pub(super) struct Encounter<S> {
    pub keys: [Key; 2],
    pub other: Link,
    /// The flags of both surfaces.
    pub flags: SurfaceFlags,
    /// Of the neighbour, as the surveyor sees it.
    pub velocity: Vec2<S>,
}

impl<S: Scalar> Engine<'_, S> {
    #[inline(never)]
    pub(super) fn consider(&mut self, me: &Surveyor<S>, key: Key) {
        let keys = [Key::of(me.fixture), key];
        let tile;
        let surface = match self.fixtures.get(key.index()) {
            Some(fixture) => &fixture.surface,
            None => {
                tile = self.surface(key);
                &tile
            }
        };
        let (own, body, other) = (
            &self.fixtures[me.fixture].surface,
            &self.bodies[me.body],
            self.body(surface.body),
        );
        let is_stranger = me.knows_neighbours() && other.is(BodyFlags::SINGLE);
        if !is_stranger && self.find_contact(me.body, keys).is_some() || !own.meets(surface) {
            return;
        }
        let flags = own.flags | surface.flags;
        let is_blocked = || {
            !(body.is_dynamic() || other.is_dynamic())
                || body.first_joint.is_some() && self.are_joined(me.body, surface.body)
        };
        if !flags.contains(SurfaceFlags::SENSOR) && is_blocked() {
            return;
        }

        let encounter = Encounter {
            keys,
            other: surface.body,
            flags,
            velocity: other.motion.linear - body.motion.linear,
        };
        self.state.work.spend(LOOK_WORK);
        let mut pair = self.placed(keys, me.now);
        let gap = pair.exact_gap(S::of(CONTACT_GAP));
        if gap.distance < S::of(CONTACT_GAP)
            || flags.intersects(SurfaceFlags::SENSOR | SurfaceFlags::ONE_WAY)
        {
            self.consider_in_full(me, &encounter, &mut pair, &gap);
        } else if self.may_meet_across(me, key, &gap) {
            self.add_turning(&mut pair, keys);
            self.foresee(me.body, keys, &mut pair, &gap, S::ZERO, me.now, false);
        }
    }

    /// The rest of [`Self::consider`] for a pair that is near, or not plainly solid.
    #[inline(never)]
    fn consider_in_full(
        &mut self,
        me: &Surveyor<S>,
        encounter: &Encounter<S>,
        pair: &mut Pair<S>,
        gap: &Gap<S>,
    ) {
        let keys = encounter.keys;
        if encounter.flags.contains(SurfaceFlags::SENSOR) {
            if !me.predicts() && gap.distance < S::ZERO || self.may_meet_across(me, keys[1], gap) {
                self.start_sensing(keys, me.now);
            }
            return;
        }
        self.add_turning(pair, keys);
        let is_one_way = encounter.flags.contains(SurfaceFlags::ONE_WAY);
        let is_open = is_one_way && self.is_passing_through([me.body, encounter.other], gap)
            || encounter.flags.contains(SurfaceFlags::WALKER) && self.is_underfoot(keys, pair, gap);
        let is_surface = || {
            let is_leaving = || gap.normal.dot(pair.velocity()) > S::of(SLIDING);
            let is_seam = self.is_hidden(keys, pair, gap.normal)
                && (gap.distance > -S::of(SKIN)
                    || self.is_hidden(keys, pair, self.manifold(keys, pair).gap.normal));
            !(is_seam
                || self.grazes(keys, pair, gap)
                || is_one_way && (is_leaving() || !self.faces_solid_side(keys, gap, me.now)))
        };
        if gap.distance < S::of(CONTACT_GAP)
            && !is_open
            && is_surface()
            && self.becomes_contact(me, encounter, gap, pair.swing())
        {
            return;
        }
        if self.may_meet_across(me, keys[1], gap) && !is_open {
            self.foresee(me.body, keys, pair, gap, S::ZERO, me.now, is_one_way);
        }
    }

    #[inline(never)]
    pub(super) fn may_meet_across(&mut self, me: &Surveyor<S>, other: Key, gap: &Gap<S>) -> bool {
        if !me.predicts() {
            return false;
        }
        let (a, b) = (&self.bodies[me.body], self.body(self.carrier(other)));
        let ((own, own_bend), (others, others_bend)) = (a.course(), b.course());
        let pull = if a.flies_straight_at(b, self.state.settings.per_tick.air) {
            S::ZERO
        } else {
            gap.normal.dot(own_bend - others_bend).doubled(1)
        };
        self.may_meet(me, other, gap.distance, gap.normal.dot(own - others), pull)
    }

    /// Whether a pair whose courses close on a gap may meet in this tick. If not, it is looked at
    /// again before it may. `pull` is the most that a tick adds to `closing`.
    #[inline(never)]
    pub(super) fn may_meet(
        &mut self,
        me: &Surveyor<S>,
        key: Key,
        distance: S,
        closing: S,
        pull: S,
    ) -> bool {
        let (body, other) = (me.body, self.carrier(key));
        let (mut leeway, mut straying) = (S::ZERO, S::ZERO);
        for link in [body, other] {
            if let Some(body) = self
                .bodies
                .at_mut(link)
                .filter(|body| !body.is(BodyFlags::COASTING) || body.is(BodyFlags::TURNS_FREELY))
            {
                // From here on its turning counts, which a coasting body does not pay for.
                body.stop_coasting();
                body.flags -= BodyFlags::TURNS_FREELY;
                (leeway, straying) = (leeway + body.leeway.get(), straying + body.straying());
            }
        }
        // Only a pair that forces may press together needs its contact before it touches.
        let notice = match closing {
            _ if (leeway + straying > S::ZERO || pull > S::ZERO) && closing > -S::of(GENTLE) => {
                S::of(NOTICE_GAP)
            }
            closing if closing > S::ZERO => S::ZERO,
            _ => -S::of(SLOP),
        };
        let mut room = distance - notice - straying;
        if room < closing.at_least(S::ZERO) {
            self.watch(me, key);
            return true;
        }
        if leeway > S::ZERO {
            // Where the leeways do not fit, smaller ones still beat a look in every tick.
            let spare = if closing > S::ZERO {
                (room - closing).halved(1)
            } else {
                room
            };
            if leeway > spare {
                let share = if other.is_some() {
                    spare.halved(1)
                } else {
                    spare
                };
                for link in [body, other] {
                    if let Some(body) = self.bodies.at_mut(link) {
                        body.leeway = Tiny::of(body.leeway.get().at_most(share));
                    }
                }
            }
            room -= leeway.at_most(spare);
        }
        let ticks = ticks_to_close(
            room.to_q16(),
            closing.to_q16(),
            pull.to_q16(),
            self.state.settings.per_tick.longest_coasting,
        );
        if ticks != NEVER {
            self.look_again_before(body, key, ticks.max(1));
        }
        false
    }

    /// Has a pair looked at again as soon as the motion of either changes, or the tick ends.
    #[inline(never)]
    pub(super) fn watch(&mut self, me: &Surveyor<S>, key: Key) {
        let other = self.carrier(key);
        let body = &mut self.bodies[me.body];
        let is_coasting = body.is(BodyFlags::COASTING);
        if is_coasting {
            body.look_again_after(0, key.fixture());
        } else {
            body.end_lease();
        }
        // What coasts looks around after any change.
        if let Some(other) = self
            .bodies
            .at_mut(other)
            .filter(|other| !(is_coasting && other.is(BodyFlags::COASTING)))
        {
            other.end_lease();
        }
    }

    /// A speed above which a pair with a gap [is never lasting](Self::is_lasting), if no forces but
    /// gravity and drag `bend` its way. It is `None` if nothing presses the pair together.
    #[inline(always)]
    pub(super) fn fastest_lasting(&self, bend: Vec2<S>) -> Option<S> {
        let per_tick = &self.state.settings.per_tick;
        (per_tick.air == Air::Falling || bend != Vec2::ZERO).then(|| {
            (per_tick.gravity.taxicab() + bend.taxicab().doubled(1)).doubled(2)
                + S::of(GENTLE + SLIDING)
        })
    }

    /// Makes a lasting contact of a near pair, if it is slow or overlaps.
    #[inline(always)]
    pub(super) fn becomes_contact(
        &mut self,
        me: &Surveyor<S>,
        encounter: &Encounter<S>,
        gap: &Gap<S>,
        swing: S,
    ) -> bool {
        gap.distance < S::of(CONTACT_GAP)
            && self.is_lasting(me, encounter, gap, swing)
            && self.make_contact(me, encounter.keys, gap)
    }

    #[inline(never)]
    fn is_lasting(
        &self,
        me: &Surveyor<S>,
        encounter: &Encounter<S>,
        gap: &Gap<S>,
        swing: S,
    ) -> bool {
        if gap.distance < -S::of(SLOP) {
            return true;
        }
        let (a, b) = (&self.bodies[me.body], self.body(encounter.other));
        let (closing, rest_speed) = (
            -gap.normal.dot(encounter.velocity),
            self.rest_speed(a, b, gap.normal),
        );
        let is_unpressed = rest_speed == S::of(SLOWEST_BOUNCE)
            && a.is(BodyFlags::FREE | BodyFlags::MOVED | BodyFlags::STIRRED)
            && !a.has_edges()
            && !b.has_edges();
        if is_unpressed
            && gap.distance > S::of(RESTING_GAP)
            && self.state.settings.per_tick.gravity == Vec2::ZERO
        {
            return false;
        }
        let bounciness = || {
            self.material(encounter.keys[0])
                .pair_bounciness(&self.material(encounter.keys[1]))
        };
        // A pair that parts is judged as if it had a gap to cross.
        let distance = if closing < S::ZERO || gap.at_corner {
            S::ONE
        } else {
            gap.distance
        };
        !is_fast(
            closing.magnitude() - swing,
            distance,
            rest_speed,
            bounciness,
        )
    }

    /// [`Self::predict_all`] checks it afterwards, where the stack is shallower.
    #[inline(never)]
    fn make_contact(&mut self, me: &Surveyor<S>, keys: [Key; 2], gap: &Gap<S>) -> bool {
        let keys = self.ordered(keys);
        // Before the solver has run, its island is about to measure it. At a seam the distance may
        // mislead.
        if !me.predicts() && keys[1].tile().is_none() {
            self.store_new(keys, gap).is_some()
        } else {
            self.store_measured(keys, me.now)
        }
    }

    /// The next tick measures it, and decides whether it has begun.
    #[inline(never)]
    fn store_new(&mut self, keys: [Key; 2], gap: &Gap<S>) -> Link {
        let mut contact = Contact::BLANK;
        self.draft_contact(&mut contact, keys, gap.distance);
        contact.flags |= ContactFlags::NEW;
        // A floor hides the seams beside it even before that.
        if contact.edge.b.is_none() {
            contact.normal = gap.normal;
        }
        self.store_contact(&contact)
    }

    #[inline(never)]
    fn store_measured(&mut self, keys: [Key; 2], now: Frac<S>) -> bool {
        let pair = self.placed(keys, now);
        let manifold = self.manifold(keys, &pair);
        let link = self.store_new(keys, &manifold.gap);
        let Some(&Contact { edge, .. }) = self.contacts.at(link) else {
            return false;
        };
        let (a, b) = (
            &self.bodies[edge.a],
            self.bodies.at(edge.b).unwrap_or(&self.state.ground),
        );
        let rest_speed = self.rest_speed(a, b, manifold.gap.normal);
        let contact = &mut self.contacts[link];
        contact.measure(&manifold, &pair, a, b);
        contact.rest_speed = rest_speed;
        // Until the next tick it lands on what cannot give at its true time, rather than sink in.
        contact.flags.set(
            ContactFlags::DEFERRED,
            !b.is_dynamic() && contact.distance > -S::of(SLOP),
        );
        true
    }
}

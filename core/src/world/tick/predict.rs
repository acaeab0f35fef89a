//! Each body's earliest impact, and the earliest of all.

use super::survey::Surveyor;
use crate::collision::{Gap, Pair, Sweep};
use crate::dynamics::{BodyFlags, ContactFlags, Key, Link, Meeting, Outlook, Prediction, Slots};
use crate::limits::MAX_POSITION;
use crate::num::{Frac, Scalar};
use crate::tuning::{BURIED, SKIN, SWEEP_WORK};
use crate::world::Engine;

impl<S: Scalar> Engine<'_, S> {
    /// Predicts for each body in a list of `CHANGED` ones.
    #[inline(never)]
    pub(super) fn predict_all(&mut self, mut cursor: Link, now: Frac<S>) {
        while let Some(body) = self.bodies.at_mut(cursor) {
            let link = core::mem::replace(&mut cursor, body.next_in_group);
            let flags = body.flags;
            body.flags -= BodyFlags::CHANGED | BodyFlags::DUE;
            body.outlook = Outlook::Clear;
            let (old, count) = (body.first_contact, self.state.contacts.count);
            if old.is_some() {
                self.check_contacts(link, Link::NONE, now);
            }
            if flags.contains(BodyFlags::UNLEASED) {
                self.survey(link, now);
            } else if flags.contains(BodyFlags::DUE) {
                self.look_at_appointed(link);
            }
            if self.state.contacts.count != count {
                self.check_contacts(link, old, now);
            }
        }
    }

    /// Checks a body's contacts, newest first, up to the one at `end`.
    #[inline(never)]
    fn check_contacts(&mut self, body: Link, end: Link, now: Frac<S>) {
        let mut cursor = self.bodies[body].first_contact;
        while cursor != end {
            let (link, other);
            (link, (other, cursor)) = (cursor, self.contacts[cursor].edge.from(body));
            // Of two changed bodies, the later one checks their contact.
            if !self.body(other).is(BodyFlags::CHANGED) {
                self.check_contact(body, link, now);
            }
        }
    }

    /// Predicts an impact for a lasting contact that would sink too deep.
    #[inline(never)]
    fn check_contact(&mut self, body: Link, link: Link, now: Frac<S>) {
        let contact = &self.contacts[link];
        if contact.is(ContactFlags::SENSOR | ContactFlags::CRUSHED | ContactFlags::TANGLED) {
            return;
        }
        // Most contacts are cleared by how little their bodies move.
        let (a, b) = (&self.bodies[contact.edge.a], self.body(contact.edge.b));
        let relative = a.motion.linear - b.motion.linear;
        let room = contact.distance - a.drift.get() - b.drift.get() - a.swinging() - b.swinging();
        let (deepest, speed) = (contact.floor.at_least(-contact.slack()), relative.taxicab());
        let is_deferred = contact.is(ContactFlags::DEFERRED);
        if room - deepest > speed && speed <= contact.rest_speed.halved(1) && !is_deferred {
            return;
        }
        let closing = contact.normal.dot(relative);
        let is_fast = is_deferred || contact.is_fast(closing);
        let sinking = if contact.is(ContactFlags::BLUNT) {
            speed
        } else {
            closing.at_least(S::ZERO)
        };
        if room - sinking <= if is_fast { S::ZERO } else { deepest }
            && (is_deferred || !contact.is_vouched_for(a, b))
        {
            self.sweep_contact(body, link, now, is_fast);
        }
    }

    #[inline(never)]
    fn sweep_contact(&mut self, body: Link, link: Link, now: Frac<S>, is_fast: bool) {
        let contact = &self.contacts[link];
        // For a ball, where it is now often settles the matter.
        if !now.is_zero()
            && let Some(gap) = self.ball_gap_of(contact.keys(), now)
        {
            let deepest = contact.impact_distance(gap.distance, is_fast);
            let relative =
                self.bodies[contact.edge.a].motion.linear - self.body(contact.edge.b).motion.linear;
            if gap.distance - deepest
                > (Frac::one() - now) * gap.normal.dot(relative).at_least(S::ZERO)
            {
                return;
            }
        }

        let mut pair = self.placed(contact.keys(), now);
        self.add_turning(&mut pair, contact.keys());
        let gap = pair.exact_gap(S::ONE);
        // An impact drops a push, and would find nothing to stop in a pair that only a push closes.
        let (a, b) = (&self.bodies[contact.edge.a], self.body(contact.edge.b));
        let is_fast = is_fast
            && (pair.swing() == S::ZERO && !(a.flags | b.flags).contains(BodyFlags::PUSHED)
                || contact.is_fast(contact.closing(&a.own_motion(), &b.own_motion())));
        let target = contact.impact_distance(gap.distance, is_fast);
        self.foresee(
            body,
            contact.keys(),
            &mut pair,
            &gap,
            target,
            now,
            contact.is(ContactFlags::ONE_WAY),
        );
    }

    /// Sweeps a pair, and notes its impact with `body` if that is the body's earliest.
    #[inline(never)]
    #[expect(clippy::too_many_arguments)]
    pub(super) fn foresee(
        &mut self,
        body: Link,
        keys: [Key; 2],
        pair: &mut Pair<S>,
        gap: &Gap<S>,
        target: S,
        now: Frac<S>,
        is_one_way: bool,
    ) {
        self.state.work.spend(SWEEP_WORK);
        let until = self.bodies[body]
            .outlook
            .prediction()
            .map_or(Frac::one(), |earliest| earliest.time);
        // A pair that overlaps at a seam may be sinking, even as it leaves the hidden side.
        let sweep = if gap.distance < S::ZERO && self.is_hidden(keys, pair, gap.normal) {
            Sweep::Hit(Frac::ZERO, *gap)
        } else {
            // A straight sweep forgives a touch at its end, so one that stopped early would miss a
            // real hit.
            let end = if pair.swing() == S::ZERO {
                (until + Frac::of(0.25)).min(Frac::one())
            } else {
                until
            };
            pair.sweep(*gap, target, end - now)
        };
        let (time, is_impact) = match sweep {
            Sweep::Clear => return,
            Sweep::Unfinished(time) => (now + time, false),
            Sweep::Hit(time, hit) => {
                if self.grazes(keys, pair, &hit) || self.is_underfoot(keys, pair, &hit) {
                    return;
                }
                if !self.is_hidden(keys, pair, hit.normal) {
                    if is_one_way && !self.comes_from_solid_side(keys, pair, &hit, now) {
                        return;
                    }
                    // Waiting must not deepen an overlap.
                    let delay = if gap.distance > -S::of(SKIN) {
                        self.precedence(keys[1], pair, &hit)
                    } else {
                        Frac::ZERO
                    };
                    (now + time + delay, true)
                } else if gap.distance > -S::of(BURIED)
                    && let Some((delay, strikes)) = self.pass_seam(keys, now + time, is_one_way)
                {
                    (now + time + delay, strikes)
                } else {
                    return;
                }
            }
        };
        if is_impact || time <= until {
            self.note_impact(body, keys, time.min(Frac::one()), is_impact);
        }
    }

    /// Notes a surveyor's impact on a fixture of `partner`, unless it has an earlier one.
    #[inline(always)]
    pub(super) fn expect_meeting(
        &mut self,
        me: &Surveyor<S>,
        meeting: Meeting,
        other: Link,
        partner: Link,
        time: Frac<S>,
    ) {
        let prediction = Prediction {
            own: me.fixture,
            partner_version: self.bodies.at(partner).map_or(0, |partner| partner.version),
            other: Key::of(other),
            time,
        };
        self.expect(me.body, meeting, prediction);
    }

    /// Notes an impact of one of `body`'s fixtures, or else a time to look at the pair again.
    #[inline(never)]
    pub(super) fn note_impact(
        &mut self,
        body: Link,
        keys: [Key; 2],
        time: Frac<S>,
        is_impact: bool,
    ) {
        let [own, other] = if self.carrier(keys[0]) == body {
            keys
        } else {
            [keys[1], keys[0]]
        };
        let partner_version = self.body(self.carrier(other)).version;
        let prediction = Prediction {
            own: own.fixture(),
            partner_version,
            other,
            time,
        };
        self.expect(
            body,
            if is_impact {
                Meeting::Impact
            } else {
                Meeting::Review
            },
            prediction,
        );
    }

    /// Predicts when a body near the edge of the range reaches it. Its lease goes `ahead` that far.
    #[inline(never)]
    pub(super) fn watch_edge(&mut self, link: Link, now: Frac<S>, ahead: S) {
        let body = &mut self.bodies[link];
        let (position, limit) = (body.position_at(now), S::from_int(MAX_POSITION));
        if position.is_within(limit - S::ONE) {
            body.flags -= BodyFlags::AT_EDGE;
        }
        if position.is_within(limit - ahead.at_most(limit)) {
            return;
        }
        body.end_lease();
        let (own, velocity) = (body.first_fixture, body.motion.linear);
        for (place, speed) in [(position.x, velocity.x), (position.y, velocity.y)] {
            let room = if speed < S::ZERO {
                limit.plus(place)
            } else {
                limit.plus(-place)
            };
            if speed != S::ZERO && room < (Frac::one() - now) * speed.magnitude() {
                let time = now
                    + (Frac::ratio(room, speed.magnitude()) - Frac::from_q15(2)).max(Frac::ZERO);
                self.expect(
                    link,
                    Meeting::Impact,
                    Prediction {
                        own,
                        partner_version: 0,
                        other: Key::NONE,
                        time,
                    },
                );
            }
        }
    }

    /// Notes a prediction, unless the body has one that is no later.
    #[inline(always)]
    fn expect(&mut self, link: Link, meeting: Meeting, prediction: Prediction<S>) {
        let body = &mut self.bodies[link];
        if body
            .outlook
            .prediction()
            .is_some_and(|known| known.time <= prediction.time)
        {
            return;
        }
        body.outlook = Outlook::Foreseen(meeting, prediction);
        if !body.is(BodyFlags::QUEUED) {
            body.flags |= BodyFlags::QUEUED;
            body.next_queued = core::mem::replace(&mut self.state.first_queued, link);
        }
    }

    /// The body with the earliest prediction. Those with none leave the list on the way.
    #[inline(always)]
    pub(super) fn earliest(&mut self) -> Link {
        let (mut best, mut best_time) = (Link::NONE, Frac::of(2.0));
        let (mut before, mut cursor) = (Link::NONE, self.state.first_queued);
        let bodies = &mut *self.bodies;
        while let Some(body) = bodies.at_mut(cursor) {
            let link = core::mem::replace(&mut cursor, body.next_queued);
            if let Some(prediction) = body.outlook.prediction() {
                if prediction.time <= best_time {
                    (best, best_time) = (link, prediction.time);
                }
                before = link;
            } else {
                body.flags -= BodyFlags::QUEUED;
                match bodies.at_mut(before) {
                    Some(before) => before.next_queued = cursor,
                    None => self.state.first_queued = cursor,
                }
            }
        }
        best
    }
}

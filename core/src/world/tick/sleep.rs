//! Falling asleep and waking up. An island does both together.

use crate::dynamics::{BodyFlags, BodyState, ContactFlags, Link, Motion, Slots};
use crate::num::{Scalar, Vec2};
use crate::world::Engine;
use crate::world::settings::{PerTick, Settings};

impl<S: Scalar> BodyState<S> {
    /// Counts one more tick of stillness, or starts again. `travel` is how far it moved.
    #[inline(always)]
    pub(super) fn count_stillness(&mut self, travel: S, settings: &Settings<S>) {
        let mut still_ticks = 0;
        if travel <= settings.per_tick.still_speed && !settings.never_sleeps {
            let limit = match self.flags {
                flags if flags.contains(BodyFlags::KINEMATIC) => S::ZERO,
                flags if flags.contains(BodyFlags::FREE) => settings.per_tick.coasting_speed,
                _ => settings.per_tick.still_speed,
            };
            // A body's surface moves at about a quarter of its `rim`.
            if self.motion.linear.taxicab() <= limit
                && self.motion.rim.magnitude() <= limit.doubled(2)
            {
                still_ticks = self.still_ticks.saturating_add(1);
            }
        }
        self.still_ticks = still_ticks;
    }

    /// Whether it is awake, and not about to sleep.
    #[inline(always)]
    pub(super) fn is_wide_awake(&self) -> bool {
        self.flags & (BodyFlags::AWAKE | BodyFlags::DROWSY) == BodyFlags::AWAKE
    }

    /// Whether it needs nothing of a tick, unless something in its island does.
    #[inline(always)]
    pub(super) fn is_at_rest(&self, per_tick: &PerTick<S>) -> bool {
        self.is(BodyFlags::BALANCED)
            && self.still_ticks < per_tick.still_ticks
            && self.lease_velocity == Vec2::ZERO
            && self.lease_ticks > 0
    }

    /// Starts its ways to balance and to sleep from the beginning.
    #[inline(always)]
    pub(super) fn end_rest(&mut self) {
        self.unbalance();
        (self.still_ticks, self.held_ticks) = (0, 0);
    }

    /// Stops it, to sleep at the end of the tick.
    #[inline]
    pub(super) fn doze(&mut self) {
        self.flags |= BodyFlags::DROWSY;
        self.motion = Motion::ZERO;
    }
}

/// A walk over the other ends of a body's solid contacts and joints. It borrows nothing between
/// its steps.
pub(super) struct Partners {
    body: Link,
    contact: Link,
    joint: Link,
}

impl Partners {
    #[inline(always)]
    pub fn of<S: Scalar>(link: Link, body: &BodyState<S>) -> Self {
        Self {
            body: link,
            contact: body.first_contact,
            joint: body.first_joint,
        }
    }

    #[inline(never)]
    pub fn next<S: Scalar>(&mut self, engine: &Engine<S>) -> Option<Link> {
        let mut other;
        while let Some(contact) = engine.contacts.at(self.contact) {
            (other, self.contact) = contact.edge.from(self.body);
            if !contact.is(ContactFlags::SENSOR) {
                return Some(other);
            }
        }
        (other, self.joint) = engine.joints.at(self.joint)?.edge.from(self.body);
        Some(other)
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// Wakes a body that the game has changed. A kinematic one also wakes what it holds.
    #[inline(never)]
    pub(in crate::world) fn rouse(&mut self, link: Link) {
        let Some(body) = self.bodies.at_mut(link) else {
            return;
        };
        // Its lease counts on its coasting.
        if body.is(BodyFlags::COASTING) {
            body.end_lease();
        }
        body.flags = body.flags.difference(BodyFlags::COASTING) | BodyFlags::MOVED;
        body.end_rest();
        if body.is_dynamic() {
            return self.wake(link);
        }
        self.state.longest_step = self.state.longest_step.max(body.step());
        let mut partners = Partners::of(link, body);
        self.list_awake(link, Link::NONE);
        while let Some(other) = partners.next(self) {
            self.bodies.at_mut(other).map(BodyState::end_rest);
            self.wake(other);
        }
    }

    /// Wakes a dynamic body, and has the next tick solve its island.
    #[inline(never)]
    pub(super) fn stir(&mut self, link: Link) {
        self.bodies.at_mut(link).map(BodyState::unbalance);
        self.wake(link);
    }

    /// Makes sure that a dynamic body and its island are awake.
    #[inline(always)]
    pub(super) fn wake(&mut self, link: Link) {
        if self
            .bodies
            .at(link)
            .is_some_and(|body| !body.is_wide_awake())
        {
            self.wake_island(link);
        }
    }

    #[inline(never)]
    fn wake_island(&mut self, link: Link) {
        let body = &mut self.bodies[link];
        if !body.is_dynamic() {
            return;
        }
        if body.is(BodyFlags::AWAKE) {
            // The rest of its island is about to sleep too, and must not do so without it.
            (body.still_ticks, self.state.is_sleep_cancelled) = (0, true);
            return;
        }
        // The front of the awake list serves as the list of bodies still to visit.
        let end = self.state.first_awake;
        self.list_awake(link, Link::NONE);
        let mut cursor = link;
        while cursor != end {
            let mut partners = Partners::of(cursor, &self.bodies[cursor]);
            while let Some(other) = partners.next(self) {
                if self.body(other).is_dynamic() {
                    self.list_awake(other, cursor);
                }
            }
            cursor = self.bodies[cursor].next_awake;
        }
    }

    /// Puts a sleeping body into the awake list, behind `after` or else at the front.
    #[inline(never)]
    fn list_awake(&mut self, link: Link, after: Link) {
        if self.bodies[link].is(BodyFlags::AWAKE) {
            return;
        }
        let slot = self
            .bodies
            .at_mut(after)
            .map_or(&mut self.state.first_awake, |after| &mut after.next_awake);
        let next = core::mem::replace(slot, link);
        let body = &mut self.bodies[link];
        body.flags |= BodyFlags::AWAKE;
        (body.next_awake, body.still_ticks) = (next, 0);
    }

    /// Takes an awake body out of the awake list.
    pub(in crate::world) fn unlist_awake(&mut self, link: Link) {
        let (after, mut next) = (self.bodies[link].next_awake, &mut self.state.first_awake);
        while *next != link {
            let following = *next;
            next = &mut self.bodies[following].next_awake;
        }
        *next = after;
    }
}

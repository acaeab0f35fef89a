//! One tick: forces and lasting contacts, then impacts in time order, then the move.

mod arena;
mod ballast;
mod balls;
mod bench;
mod bounce;
mod coasting;
mod conservation;
mod contacts;
mod crush;
mod encounter;
mod filing;
mod forces;
mod group;
mod impact;
mod island;
mod joints;
mod landing;
mod lease;
mod neighbours;
mod one_way;
mod overlaps;
mod predict;
mod rebound;
mod resolve;
mod seams;
mod sensors;
mod sides;
mod sleep;
mod solver;
mod stacks;
mod survey;
mod underfoot;

pub(super) use arena::Arena;
pub(super) use impact::Work;
pub(super) use joints::{JointSolver, Joints};

use super::settings::{PerTick, Settings};
use super::{Engine, WorldView};
use crate::dynamics::{BodyFlags, BodyState, Link, Motion, Slots};
use crate::num::{Frac, Scalar, Tiny};
use crate::tuning::{REFRESH_DRIFT, SKIMMING, STIRRING};

/// How a tick went. Whatever ran out, nothing passed through anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct TickReport {
    /// The impacts that counted against the [budget](WorldView::set_impact_budget).
    pub impacts: u32,
    /// The bodies that stopped early, because the budget ran out or they were jammed. They keep
    /// their velocity.
    pub stalled: u32,
    /// How often a pair found no room among the world's `CONTACTS`. Such a pair is still kept
    /// apart, at a higher cost, but it sends no begin, end, enter or exit event.
    pub contacts_refused: u32,
    /// The events that found no room among the world's `EVENTS`.
    pub events_lost: u32,
}

impl TickReport {
    pub(super) const EMPTY: Self = Self {
        impacts: 0,
        stalled: 0,
        contacts_refused: 0,
        events_lost: 0,
    };
}

impl<S: Scalar> WorldView<S> {
    /// Advances the world by one tick, which is 1/60 s unless [changed](Self::set_tick_rate).
    #[inline(never)]
    pub fn tick(&mut self) -> TickReport {
        let mut engine = self.engine();
        engine.state.tick = engine.state.tick.wrapping_add(1);
        engine.state.settings.per_tick.advance_dither();
        engine.retire_events();
        engine.tend_arena();
        if core::mem::take(&mut engine.state.has_fresh) {
            engine.discover_contacts();
        }
        let changed = engine.plan_motion();
        if changed.is_some() {
            engine.predict_all(changed, Frac::ZERO);
        }
        if engine.state.first_queued.is_some() {
            engine.run_impacts();
        }
        if engine.state.sensor_pairs > 0 {
            engine.finish_sensors();
        }
        engine.finish();
        engine.state.published = engine.state.recorded;
        core::mem::take(&mut engine.state.report)
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// Gives each awake body its motion for this tick. Returns the list of those that may meet
    /// something.
    #[inline(always)]
    fn plan_motion(&mut self) -> Link {
        self.start_gathering();
        let (mut cursor, mut changed) = (self.state.first_awake, Link::NONE);
        while let Some(body) = self.bodies.at_mut(cursor) {
            let link = core::mem::replace(&mut cursor, body.next_awake);
            let must_predict = if body.is(BodyFlags::COASTING) {
                (cursor, changed) =
                    coasting::plan(self.bodies, link, changed, &self.state.settings.per_tick);
                continue;
            } else if body.is(BodyFlags::SOLVED) || body.is_at_rest(&self.state.settings.per_tick) {
                false
            } else if body.has_edges()
                && body.is_dynamic()
                && !(body.is(BodyFlags::SENSING) && body.only_senses(link, self.contacts))
            {
                changed = self.solve_island(link, changed);
                continue;
            } else {
                body.plan_flight(&self.state.settings.per_tick)
            };
            if must_predict {
                body.flags |= BodyFlags::CHANGED;
                body.next_in_group = core::mem::replace(&mut changed, link);
            }
        }
        changed
    }

    /// Moves the awake bodies to the end of the tick, and lets the still ones sleep.
    #[inline(never)]
    fn finish(&mut self) {
        let may_sleep = !core::mem::take(&mut self.state.is_sleep_cancelled);
        self.state.longest_step = 0;
        let (settings, bodies) = (&self.state.settings, &mut *self.bodies);
        let (mut before, mut cursor) = (Link::NONE, self.state.first_awake);
        while let Some(body) = bodies.at_mut(cursor) {
            let link = core::mem::replace(&mut cursor, body.next_awake);
            if body.is(BodyFlags::COASTING) {
                (before, cursor) = coasting::move_on(bodies, link, &settings.per_tick);
                continue;
            } else if body.is(BodyFlags::DROWSY) && may_sleep {
                body.flags -= BodyFlags::FOR_ONE_TICK | BodyFlags::AWAKE;
                *bodies
                    .at_mut(before)
                    .map_or(&mut self.state.first_awake, |before| &mut before.next_awake) = cursor;
                continue;
            } else {
                body.finish(settings);
                self.state.has_fresh |= body.is(BodyFlags::FRESH);
                if body.is(BodyFlags::KINEMATIC) {
                    self.state.longest_step = self.state.longest_step.max(body.step());
                }
            }
            before = link;
        }
    }
}

impl<S: Scalar> BodyState<S> {
    /// Gives a body that nothing holds its motion for this tick. Returns whether it must predict.
    #[inline(never)]
    fn plan_flight(&mut self, per_tick: &PerTick<S>) -> bool {
        self.remember_pose();
        (self.flags, self.gained) = (self.flags.difference(BodyFlags::PILED) | BodyFlags::FREE, 0);
        if self.still_ticks >= per_tick.still_ticks {
            self.doze();
            return false;
        }
        if self.has_forces(per_tick) {
            self.take_half_of_forces(per_tick);
            self.take_lead();
            self.limit_speed(per_tick);
        }
        self.start_lease_tick() || self.first_contact.is_some()
    }

    /// Notes how its contacts can catch up with a tick in which its surface moved by `travel`.
    #[inline(always)]
    fn tell_contacts(&mut self, travel: S, is_pushed: bool) {
        let is_one_stroke = self.streak == 0 && self.offset.rim == S::ZERO && self.is_dynamic();
        if is_one_stroke && (is_pushed || travel > S::of(STIRRING)) {
            self.flags |= BodyFlags::STIRRED;
            return;
        }
        let drift = self.drift.get() + travel;
        self.drift = if drift > S::of(REFRESH_DRIFT) || self.streak > 0 || is_pushed {
            self.flags |= BodyFlags::MOVED;
            Tiny::ZERO
        } else {
            Tiny::of(drift)
        };
    }

    #[inline(never)]
    fn finish(&mut self, settings: &Settings<S>) {
        let (flags, Motion { linear, rim }) = (self.flags, self.motion);
        self.drop_lead();
        self.flags -= BodyFlags::FOR_ONE_TICK;
        if flags.contains(BodyFlags::BALANCED) && self.streak == 0 {
            return self.count_stillness(S::ZERO, settings);
        }
        if !flags.contains(BodyFlags::IN_PLATFORM) {
            self.flags -= BodyFlags::DROPPING;
        }
        self.position += linear;
        self.turn_by(rim);
        let travel = linear.taxicab();
        if self.first_contact.is_some() {
            // What slides this fast may have left its piece of floor, and must find the next at
            // once.
            if travel > S::of(SKIMMING)
                && !flags.intersects(BodyFlags::FREE | BodyFlags::PILED | BodyFlags::ROUND)
            {
                self.flags |= BodyFlags::FRESH;
            }
            self.tell_contacts(
                travel + self.swing_of(rim),
                flags.contains(BodyFlags::PUSHED),
            );
        } else {
            self.drift = Tiny::ZERO;
        }
        self.streak = 0;
        if self.offset != Motion::ZERO {
            self.motion = self.motion + core::mem::take(&mut self.offset);
            self.limit_speed(&settings.per_tick);
        }
        self.count_stillness(travel, settings);

        // What the game has pushed it will likely push again, which would end a coaster's lease.
        let is_plain = self.flags & (BodyFlags::FREE | BodyFlags::KINEMATIC | BodyFlags::DROPPING)
            == BodyFlags::FREE
            && !flags.intersects(BodyFlags::FORCED);
        // One that has stopped turning must not be drawn turning any more.
        let is_turning = || {
            self.motion.rim != S::ZERO || self.previous_angle != (self.angle.to_bits() >> 16) as i16
        };
        if is_plain
            && self.still_ticks == 0
            && !self.has_edges()
            && (self.may_coast_turning() || !is_turning())
        {
            self.try_coasting(travel, &settings.per_tick);
        }
    }
}

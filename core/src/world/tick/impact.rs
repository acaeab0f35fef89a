//! The impact loop: take the earliest impact, resolve it, and predict again for its bodies.

use super::group::Group;
use crate::dynamics::{
    BodyFlags, BodyState, JointKind, Key, Link, Meeting, Motion, Outlook, Prediction, Slots,
};
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::tuning::{BASE_IMPACT_BUDGET, JAMMED_STREAK, STREAK_TIME, WORK_PER_IMPACT};
use crate::world::events::Strength;
use crate::world::settings::PerTick;
use crate::world::{Engine, EventKind};

/// What this tick's impacts have cost so far, in visits of the solver to one contact.
#[derive(Clone, Copy)]
pub(crate) struct Work(u32);

impl Work {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub(super) fn spend(&mut self, visits: u32) {
        self.0 = self.0.wrapping_add(visits);
    }
}

impl<S: Scalar> BodyState<S> {
    /// What its forces would add to its velocity from `now` on, which it must not keep if it
    /// stalls.
    fn unearned(&self, now: Frac<S>, per_tick: &PerTick<S>) -> Vec2<S> {
        let left = Frac::one() - now;
        if !self.is_dynamic() {
            return Vec2::ZERO;
        }
        if self.is(BodyFlags::FREE) {
            return (left + left) * self.offset.linear;
        }
        // What holds it has taken some of its weight, so it loses no more than it falls with.
        let falling = self.motion.linear + self.offset.linear;
        (left * self.gravity(per_tick)).zip(falling, |pull, speed| {
            pull.at_most(speed.at_least(S::ZERO))
                .at_least(speed.at_most(S::ZERO))
        })
    }

    /// Takes in a change of motion at `now`. The body must then predict again.
    #[inline(never)]
    pub(super) fn commit_change(&mut self, now: Frac<S>, per_tick: &PerTick<S>) {
        self.limit_speed(per_tick);
        if let Outlook::Changing(old) = self.outlook {
            self.redirect_drag(old, per_tick);
        }
        self.rebase(now);
        self.flags = self.flags.difference(BodyFlags::GROUPED) | BodyFlags::CHANGED;
        self.charge_lease();
    }
}

impl<S: Scalar> Engine<'_, S> {
    #[inline(never)]
    pub(super) fn run_impacts(&mut self) {
        let budget = match self.state.settings.impact_budget {
            0 => BASE_IMPACT_BUDGET + 2 * u32::from(self.state.bodies.count),
            budget => budget.into(),
        };
        self.state.work = Work::NONE;
        loop {
            let link = self.earliest();
            let Some(body) = self.bodies.at(link) else {
                return;
            };
            let Outlook::Foreseen(
                meeting,
                Prediction {
                    own,
                    partner_version,
                    other,
                    time: now,
                },
            ) = body.outlook
            else {
                return;
            };
            let mut changed = Link::NONE;
            let (is_level, is_side) = (
                meeting == Meeting::Floor,
                matches!(meeting, Meeting::Wall | Meeting::Floor),
            );
            let partner = if is_side {
                Link::NONE
            } else {
                self.carrier(other)
            };
            if other == Key::NONE {
                changed = self.stop_at_edge(link, now);
            } else if self
                .bodies
                .at(partner)
                .is_none_or(|partner| partner.version == partner_version)
            {
                let mut streak = self.count_streak(link, now);
                if partner.is_some() {
                    streak = streak.max(self.count_streak(partner, now));
                }
                let spent = self
                    .state
                    .report
                    .impacts
                    .max(self.state.work.0 / WORK_PER_IMPACT);
                if streak >= JAMMED_STREAK || spent >= budget {
                    changed = self.stall([link, partner], now);
                } else {
                    self.state.report.impacts += 1;
                    if is_side && self.bounce_off_side(link, other.fixture(), is_level, now, streak)
                    {
                        changed = link;
                    } else if meeting != Meeting::Review {
                        changed = self.resolve(self.ordered([Key::of(own), other]), now, streak);
                    }
                }
            }
            // The body that foresaw it needs a new prediction, even if it has not changed.
            let body = &mut self.bodies[link];
            if !body.is(BodyFlags::CHANGED) {
                body.flags |= if body.lease_ticks == 0 {
                    BodyFlags::CHANGED | BodyFlags::UNLEASED
                } else {
                    BodyFlags::CHANGED
                };
                body.next_in_group = core::mem::replace(&mut changed, link);
            }
            self.predict_all(changed, now);
            self.state.parted[0] = Key::NONE;
        }
    }

    /// Counts an impact on a body, and returns how many it has had in quick succession.
    #[inline(always)]
    fn count_streak(&mut self, link: Link, now: Frac<S>) -> u8 {
        let Some(body) = self.bodies.at_mut(link) else {
            return 0;
        };
        if body.is(BodyFlags::STALLED) {
            return JAMMED_STREAK;
        }
        if !body.is_dynamic() {
            return 0;
        }
        if body.streak == 0 && body.is(BodyFlags::COASTING) {
            body.remember_pose();
        }
        let now = now.to_q15() as u16;
        if body.streak == 0 || now.wrapping_sub(body.struck_at) > (STREAK_TIME * 32768.0) as u16 {
            (body.streak, body.struck_at) = (0, now);
        }
        body.streak = body.streak.saturating_add(1);
        body.streak
    }

    /// Takes in the changes to a group's bodies, and returns their list.
    #[inline(never)]
    pub(super) fn commit(&mut self, group: &Group<S>, now: Frac<S>) -> Link {
        let mut cursor = group.bodies;
        while let Some(body) = self.bodies.at_mut(cursor) {
            cursor = body.next_in_group;
            body.commit_change(now, &self.state.settings.per_tick);
        }
        group.bodies
    }

    /// Stops bodies for the rest of the tick, and those that would tear a joint by going on. They
    /// keep their velocity for the next.
    #[cold]
    #[inline(never)]
    fn stall(&mut self, links: [Link; 2], now: Frac<S>) -> Link {
        let mut group = Group::for_impact(now);
        for link in links {
            if self.body(link).motion != Motion::ZERO {
                self.enrol(&mut group, link);
            }
        }
        let mut member = group.bodies;
        while let Some(body) = self.bodies.at_mut(member) {
            let unearned = body.unearned(now, &self.state.settings.per_tick);
            body.drop_lead();
            body.offset = body.offset + core::mem::take(&mut body.motion);
            body.offset.linear -= unearned;
            body.flags = body.flags.difference(BodyFlags::PUSHED) | BodyFlags::STALLED;
            self.state.report.stalled += 1;
            let mut cursor = body.first_joint;
            while let Some(joint) = self.joints.at(cursor) {
                let (other, is_rigid);
                ((other, cursor), is_rigid) =
                    (joint.edge.from(member), joint.kind != JointKind::Spring);
                let body = self.body(other);
                if is_rigid && body.is_dynamic() && !body.is(BodyFlags::STALLED) {
                    self.enrol(&mut group, other);
                }
            }
            member = self.bodies[member].next_in_group;
        }
        self.commit(&group, now)
    }

    #[inline(never)]
    fn stop_at_edge(&mut self, link: Link, now: Frac<S>) -> Link {
        let mut group = Group::for_impact(now);
        self.enrol(&mut group, link);
        let body = &mut self.bodies[link];
        let (place, keys) = (
            (body.position_at(now), Dir::polar(body.motion.linear).1),
            [Key::of(body.first_fixture), Key::NONE],
        );
        (body.motion, body.offset) = (Motion::ZERO, Motion::ZERO);
        if !body.is(BodyFlags::AT_EDGE) {
            body.flags |= BodyFlags::AT_EDGE;
            self.emit(
                EventKind::OutOfRange,
                keys,
                now,
                &place,
                &Strength::default(),
            );
        }
        self.commit(&group, now)
    }

    /// Resolves the impact of an [ordered](Engine::ordered) pair. Returns the list of the bodies
    /// that it changed.
    #[inline(always)]
    fn resolve(&mut self, keys: [Key; 2], now: Frac<S>, streak: u8) -> Link {
        let changed = self.bounce_free(&keys, now, streak);
        if changed.is_none() {
            self.resolve_in_full(keys, now, streak)
        } else {
            changed
        }
    }
}

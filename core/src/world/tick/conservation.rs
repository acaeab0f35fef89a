//! Momentum and energy, where the solver's short cuts would not keep them.
//!
//! Ballast changes a free group's momentum. A joint that must close a gap, as in any brisk swing,
//! may add energy. So may a solve that is cut short, and a bounce on several points at once.

use super::group::Group;
use crate::dynamics::{BodyFlags, BodyState, JointState, Motion, SWING_UNIT, Slots};
use crate::num::{Frac, Kernel, Scalar, Vec2};
use crate::tuning::{ENERGY_CREDIT, SOLVED};
use crate::world::Engine;
use crate::world::settings::PerTick;

/// What a solve must not change, or add to.
#[derive(Clone, Copy)]
pub(crate) struct Ledger<S> {
    drift: Vec2<S>,
    /// Twice the kinetic energy without that of the drift, with speeds in the bits of Q16.16.
    pub energy: f32,
}

impl<S> Ledger<S> {
    /// With room for the rounding of a heap at rest, whose energy stays the same.
    pub fn with_margin(self) -> Self {
        Self {
            energy: self.energy * (1.0 + ENERGY_CREDIT),
            ..self
        }
    }
}

impl<S: Scalar> Group<S> {
    /// Whether its energy can be checked.
    #[inline(always)]
    pub(super) fn has_ledger(&self) -> bool {
        // Only what is taut between pins runs away. Elsewhere a check would blunt a flipper's
        // stroke.
        !self.is_carried && (!self.is_powered || self.rigid_pins >= 2)
    }

    /// The motion that a body's energy is reckoned from. At the start of a tick that is without
    /// the second half of its forces, which makes the work of gravity on a swing cancel. In an
    /// impact it is the motion at that instant. A push is no part of it.
    fn reckoned(&self, body: &BodyState<S>, per_tick: &PerTick<S>) -> Motion<S> {
        let motion = body.own_motion();
        let Some(now) = self.impact else {
            return if body.is(BodyFlags::PUSHED) {
                motion
            } else if body.is(BodyFlags::BALANCED) {
                Motion {
                    linear: motion.linear - body.gravity(per_tick).halved(),
                    ..motion
                }
            } else {
                motion - body.offset
            };
        };
        let (mut linear, mut half) = (motion.linear, body.offset.linear);
        if !body.is(BodyFlags::FREE) {
            half = body.gravity(per_tick).halved();
            // With nothing to hold it, the next tick takes this velocity as that of its start.
            if self.size == 0 {
                linear -= half;
            }
        }
        Motion {
            linear: linear + (now + now - Frac::one()) * half,
            ..motion
        }
    }
}

/// The square of a speed's bits, by halves, since the Cortex-M0+ has no wide multiply.
#[inline(always)]
fn square<S: Scalar>(speed: S) -> u64 {
    let bits = speed.to_q16().unsigned_abs();
    let (high, low) = (bits >> 16, bits & 0xFFFF);
    (u64::from(high * high) << 32 | u64::from(low * low)) + (u64::from(high * low) << 17)
}

/// A call of its own, or the compiler would work out its floats for every body.
#[cold]
#[inline(never)]
fn add_weighed(energy: f32, squares: u64, inverse_mass: f32) -> f32 {
    energy + squares as f32 / inverse_mass
}

impl<S: Scalar> Engine<'_, S> {
    /// The velocity of a group's centre of mass. It is zero if something that cannot give holds it.
    #[inline(never)]
    pub(super) fn drift(&self, group: &Group<S>) -> Vec2<S> {
        let (mut mean, mut total, mut cursor) = (Vec2::ZERO, 0.0, group.bodies);
        while let Some(body) = self.bodies.at(cursor).filter(|_| !group.is_anchored()) {
            let mass = 1.0 / body.inverse_mass;
            total += mass;
            let share = mass / total;
            mean += (group.reckoned(body, &self.state.settings.per_tick).linear - mean)
                .map(|part: S| part.times_float(share));
            cursor = body.next_in_group;
        }
        mean
    }

    /// Gives a group back the drift that it has `lost`. No constraint notices.
    #[inline(never)]
    pub(super) fn restore_drift(&mut self, group: &Group<S>, lost: Vec2<S>) {
        self.each_member(group, &|body| body.motion.linear += lost);
    }

    /// A group's momentum and energy, unless something does work on it that is not counted.
    #[inline(never)]
    pub(super) fn ledger(&self, group: &Group<S>) -> Option<Ledger<S>> {
        if !group.has_ledger() {
            return None;
        }
        // Bodies of one mass, such as a chain's links, are summed in integers, which are cheap.
        let (drift, mut energy, mut squares, mut cursor) =
            (self.drift(group), 0.0, 0u64, group.bodies);
        while let Some(body) = self.bodies.at(cursor) {
            let Motion { linear, rim } = group.reckoned(body, &self.state.settings.per_tick);
            let turning = square(rim) / (SWING_UNIT * SWING_UNIT) as u64;
            squares = squares
                .saturating_add(square(linear.x - drift.x) + square(linear.y - drift.y) + turning);
            cursor = body.next_in_group;
            if self.body(cursor).inverse_mass.to_bits() != body.inverse_mass.to_bits() {
                energy = add_weighed(energy, core::mem::take(&mut squares), body.inverse_mass);
            }
        }
        Some(Ledger { drift, energy })
    }

    /// The ledger of an island before its warm start, which stops its balanced bodies again. Their
    /// weight counts, or they could not fall once their support has gone.
    #[inline(never)]
    pub(super) fn first_ledger(&mut self, island: &Group<S>) -> Option<Ledger<S>> {
        // A jointed body is never balanced, and only a contact leads to any other.
        if island.contacts.is_some() && island.has_ledger() {
            let per_tick = self.state.settings.per_tick;
            self.each_member(island, &|body| {
                if body.is(BodyFlags::BALANCED) {
                    body.motion.linear = body.gravity(&per_tick);
                }
            });
        }
        self.ledger(island)
    }

    /// If a group's energy has grown since `before` it slows it, and returns the share of its
    /// speed that it lost.
    ///
    /// At the start of a tick the excess of a jointed island may be closing a joint, so it is left
    /// as a push, which `offset` takes back after the move.
    #[inline(never)]
    pub(super) fn shed_energy(&mut self, group: &Group<S>, before: Ledger<S>) -> Option<f32> {
        let mut after = self.ledger(group)?;
        // Joints that contradict each other drive their impulses up until the speeds saturate.
        if (before.drift - after.drift).taxicab() > S::of(SOLVED / 8.0) {
            self.restore_drift(group, before.drift - after.drift);
        }
        let mut allowed = before.energy;
        if let Some(solver) = self.state.joint_solver.filter(|_| group.is_powered) {
            allowed = (allowed + solver.work(self, group) * (65_536.0 * 65_536.0)).max(0.0);
        }
        // A swing's energy wavers from tick to tick. Shedding each rise would wear it down.
        if let Some(JointState { credit, .. }) = self
            .joints
            .at_mut(group.joints)
            .filter(|_| group.impact.is_none())
        {
            allowed += credit.min(before.energy * ENERGY_CREDIT);
            *credit = (allowed - after.energy).max(0.0);
        }
        if after.energy <= allowed {
            return None;
        }
        // Floats that have run away may be beyond what a ledger can count.
        if after.energy > 4.0 * allowed {
            self.each_member(group, &|body| body.motion = body.motion.bounded());
            after = self.ledger(group).filter(|after| after.energy > allowed)?;
        }
        let leaves_push = group.impact.is_none() && group.joints.is_some();
        Some(self.slow(group, &after, before.drift, allowed, leaves_push))
    }

    /// Slows a group about its `drift`, from the energy that it has `now` to what is `allowed`.
    /// Returns the share of its speed that it lost.
    #[inline(never)]
    pub(super) fn slow(
        &mut self,
        group: &Group<S>,
        now: &Ledger<S>,
        drift: Vec2<S>,
        allowed: f32,
        leaves_push: bool,
    ) -> f32 {
        let per_tick = self.state.settings.per_tick;
        let share = (1.0 - Kernel::root(allowed / now.energy)).max(0.0);
        self.each_member(group, &|body| {
            let mut own = group.reckoned(body, &per_tick);
            own.linear -= drift;
            let excess = own.map(|speed| speed.times_float(share));
            if !leaves_push {
                body.motion = body.motion - excess;
            } else {
                body.offset = body.taken_back() - excess;
                body.flags |= BodyFlags::PUSHED;
            }
        });
        share
    }
}

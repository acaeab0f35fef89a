//! The short cut through a tick for bodies that fly freely with nothing to note. One that turns
//! and is no ball leaves it as soon as something comes close.
//!
//! Each loop runs along the awake list until a body needs more. It is compiled for each kind of
//! force, so that the little it uses stays in registers.

use crate::dynamics::{BodyFlags, BodyState, Link, Motion, Slots};
use crate::num::Scalar;
use crate::world::settings::{Air, PerTick};

impl<S: Scalar> BodyState<S> {
    /// Turns a coasting body to the end of the tick.
    #[cold]
    #[inline(never)]
    fn spin_on(&mut self) {
        if self.streak == 0 {
            self.remember_angle();
        }
        self.turn_by(self.motion.rim);
        self.motion.rim += core::mem::take(&mut self.offset.rim);
    }

    /// Has a body that lay still and is now struck coast at once, if no force acts on it.
    #[inline(never)]
    pub(super) fn set_off(&mut self, per_tick: &PerTick<S>) {
        let hindered = BodyFlags::DROPPING | BodyFlags::DROWSY | BodyFlags::STALLED;
        if per_tick.air != Air::Falling
            && self.flags & (BodyFlags::FREE | hindered) == BodyFlags::FREE
            && self.offset == Motion::ZERO
        {
            let spent = BodyFlags::FOR_ONE_TICK - BodyFlags::QUEUED;
            self.flags = self.flags.difference(spent) | BodyFlags::COASTING;
            self.still_ticks = 0;
        }
    }

    /// Whether it turns, and its lease holds however it does. That of a ball always holds. A body of
    /// several shapes could lose that in the midst of a survey, before the rest of them are filed.
    #[inline(always)]
    pub(super) fn may_coast_turning(&self) -> bool {
        self.motion.rim != S::ZERO
            && (self.is(BodyFlags::ROUND)
                || self
                    .flags
                    .contains(BodyFlags::TURNS_FREELY | BodyFlags::SINGLE))
    }

    /// Has a free body coast from the next tick on, if its speed and its lease allow.
    #[inline(always)]
    pub(super) fn try_coasting(&mut self, speed: S, per_tick: &PerTick<S>) {
        if per_tick.air == Air::Calm {
            if self.motion.linear == self.lease_velocity && speed > per_tick.still_speed {
                self.flags |= BodyFlags::COASTING;
            }
        } else if per_tick.suits_coasting(speed) && self.gravity_scale == S::ONE {
            self.flags |= BodyFlags::COASTING;
            self.end_lease();
        }
    }
}

/// Gives a run of coasting bodies their motion for this tick. Returns the body after it, and the
/// list `changed` with those added that must predict.
#[inline(always)]
pub(super) fn plan<S: Scalar>(
    bodies: &mut [BodyState<S>],
    first: Link,
    changed: Link,
    per_tick: &PerTick<S>,
) -> (Link, Link) {
    if per_tick.air == Air::Calm {
        plan_each(bodies, first, changed, |_| {})
    } else if per_tick.drag_loss.is_zero() {
        plan_each(bodies, first, changed, |body| {
            body.take_half_of_gravity(per_tick, None)
        })
    } else if per_tick.air == Air::Dragging {
        plan_each(bodies, first, changed, |body| {
            body.take_half_of_drag(per_tick)
        })
    } else {
        plan_each(bodies, first, changed, |body| {
            body.take_half_of_gravity(per_tick, Some(per_tick.drag()))
        })
    }
}

#[inline(never)]
fn plan_each<S: Scalar>(
    bodies: &mut [BodyState<S>],
    mut cursor: Link,
    mut changed: Link,
    take_forces: impl Fn(&mut BodyState<S>),
) -> (Link, Link) {
    while let Some(body) = bodies.at_mut(cursor)
        && body.is(BodyFlags::COASTING)
    {
        take_forces(body);
        if body.lease_ticks > 0 {
            body.lease_ticks -= 1;
        } else {
            core::hint::cold_path();
            if body.keep_appointment() {
                body.lease_ticks -= 1;
            } else {
                body.flags |= BodyFlags::UNLEASED;
            }
            body.flags |= BodyFlags::CHANGED;
            body.next_in_group = core::mem::replace(&mut changed, cursor);
        }
        cursor = body.next_awake;
    }
    (cursor, changed)
}

/// Moves a run of coasting bodies to the end of the tick. Returns the last, and the body after it.
#[inline(always)]
pub(super) fn move_on<S: Scalar>(
    bodies: &mut [BodyState<S>],
    first: Link,
    per_tick: &PerTick<S>,
) -> (Link, Link) {
    let last = if per_tick.air == Air::Calm {
        move_each(bodies, first, |_| {})
    } else {
        move_each(bodies, first, |body| {
            body.motion.linear += core::mem::take(&mut body.offset.linear);
        })
    };
    (last, bodies[last].next_awake)
}

#[inline(never)]
fn move_each<S: Scalar>(
    bodies: &mut [BodyState<S>],
    mut cursor: Link,
    after_move: impl Fn(&mut BodyState<S>),
) -> Link {
    let mut last = cursor;
    while let Some(body) = bodies.at_mut(cursor)
        && body.is(BodyFlags::COASTING)
    {
        if body.motion.rim != S::ZERO {
            body.spin_on();
        }
        if body.streak == 0 {
            body.previous_position = body.position;
        } else {
            core::hint::cold_path();
            body.streak = 0;
        }
        body.position += body.motion.linear;
        after_move(body);
        last = core::mem::replace(&mut cursor, body.next_awake);
    }
    last
}

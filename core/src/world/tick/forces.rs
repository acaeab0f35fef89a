//! Gravity, drag, the game's forces and the speed limit.

use crate::dynamics::{BodyFlags, BodyState, Motion};
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::world::settings::{Air, PerTick};

/// The fastest `rim`, in top speeds: that of a ball which rolls at the top speed.
const TOP_RIM: f32 = 5.66;

impl<S: Scalar> BodyState<S> {
    /// What gravity adds to its velocity in a tick.
    #[inline(always)]
    pub(super) fn gravity(&self, per_tick: &PerTick<S>) -> Vec2<S> {
        if self.gravity_scale == S::ONE {
            per_tick.gravity
        } else {
            per_tick.gravity * self.gravity_scale
        }
    }

    #[inline(always)]
    pub(super) fn has_forces(&self, per_tick: &PerTick<S>) -> bool {
        let is_in_air = match per_tick.air {
            Air::Calm => false,
            Air::Dragging => self.motion != Motion::ZERO,
            Air::Falling => true,
        };
        self.is_dynamic() && (is_in_air || self.offset != Motion::ZERO)
    }

    /// What forces add to its velocity after the move. The `offset` of a kinematic body is no force,
    /// and only stops it then.
    #[inline(always)]
    pub(super) fn forces_to_come(&self) -> Vec2<S> {
        if self.is_dynamic() {
            self.offset.linear
        } else {
            Vec2::ZERO
        }
    }

    /// Takes half of what all forces add in this tick, and leaves the other half in `offset` for
    /// after the move. That gives the exact parabola.
    #[inline(always)]
    pub(super) fn take_half_of_forces(&mut self, per_tick: &PerTick<S>) {
        if self.gravity_scale == S::ONE
            && self.offset == Motion::ZERO
            && per_tick.drag_loss.is_zero()
        {
            self.take_half_of_gravity(per_tick, None);
        } else {
            self.take_half_of_all_forces(per_tick);
        }
    }

    /// [`Self::take_half_of_forces`] where there are none but plain gravity and maybe `drag`.
    #[inline(always)]
    pub(super) fn take_half_of_gravity(&mut self, per_tick: &PerTick<S>, drag: Option<Drag<S>>) {
        self.take_half(per_tick.gravity, per_tick.half_gravity, drag);
        if drag.is_some() && self.motion.rim != S::ZERO {
            self.take_half_of_spin(drag);
        }
    }

    /// [`Self::take_half_of_forces`] where there is none but drag.
    #[inline(always)]
    pub(super) fn take_half_of_drag(&mut self, per_tick: &PerTick<S>) {
        self.take_half(Vec2::ZERO, Vec2::ZERO, Some(per_tick.drag()));
        if self.motion.rim != S::ZERO {
            self.take_half_of_spin(Some(per_tick.drag()));
        }
    }

    #[inline(never)]
    fn take_half_of_all_forces(&mut self, per_tick: &PerTick<S>) {
        self.flags
            .set(BodyFlags::FORCED_X, self.offset.linear.x != S::ZERO);
        self.flags
            .set(BodyFlags::FORCED_Y, self.offset.linear.y != S::ZERO);
        let change = self.offset.linear + self.gravity(per_tick);
        let drag = (!per_tick.drag_loss.is_zero()).then(|| per_tick.drag());
        self.take_half(change, change.halved(), drag);
        if self.offset.rim != S::ZERO || drag.is_some() {
            self.take_half_of_spin(drag);
        }
    }

    #[inline(always)]
    fn take_half(&mut self, change: Vec2<S>, half: Vec2<S>, drag: Option<Drag<S>>) {
        let (speed, later) = (&mut self.motion.linear, &mut self.offset.linear);
        later.x = take_half(&mut speed.x, change.x, half.x, drag);
        later.y = take_half(&mut speed.y, change.y, half.y, drag);
    }

    #[inline(never)]
    fn take_half_of_spin(&mut self, drag: Option<Drag<S>>) {
        let torque = self.offset.rim;
        self.offset.rim = take_half(&mut self.motion.rim, torque, torque.halved(1), drag);
        // As with a force's lead. No bounce reckons with a torque.
        if torque != S::ZERO {
            self.motion.rim += core::mem::take(&mut self.offset.rim);
        }
    }

    /// The part of `offset` that a free body takes before its move: all, along an axis on which the
    /// game's forces act. Those may depend on its place, as a magnet's or a planet's do, and half a
    /// tick's delay would pump its orbit. A bounce still reckons with the whole of `offset`.
    #[inline(never)]
    fn lead(&self) -> Vec2<S> {
        let is_flying =
            self.is(BodyFlags::FREE) && !self.is(BodyFlags::PUSHED | BodyFlags::STALLED);
        let along = |axis: BodyFlags, half: S| {
            if is_flying && self.is(axis) {
                half
            } else {
                S::ZERO
            }
        };
        let Vec2 { x, y } = self.offset.linear;
        Vec2::new(along(BodyFlags::FORCED_X, x), along(BodyFlags::FORCED_Y, y))
    }

    /// Takes its [lead](Self::lead), once its motion for the tick is otherwise known.
    #[inline(always)]
    pub(super) fn take_lead(&mut self) {
        if self.is(BodyFlags::FORCED) {
            self.motion.linear += self.lead();
        }
    }

    /// Leaves in `offset` only what it has not yet taken.
    #[inline(always)]
    pub(super) fn drop_lead(&mut self) {
        if self.is(BodyFlags::FORCED) {
            self.offset.linear -= self.lead();
        }
    }

    /// What drag would take from `motion` after the move. It is the part of `offset` that is no
    /// steady force, and turns round with a bounce.
    #[inline(never)]
    pub(super) fn drag_to_come(&self, motion: Motion<S>, per_tick: &PerTick<S>) -> Motion<S> {
        if self.flags & (BodyFlags::FREE | BodyFlags::STALLED) != BodyFlags::FREE
            || !self.is_dynamic()
        {
            return Motion::ZERO;
        }
        Motion {
            linear: per_tick.late_drag * motion.linear,
            rim: per_tick.late_drag * motion.rim,
        }
    }

    /// Has the drag that is still to come follow a change of its motion from `old`.
    #[inline(always)]
    pub(super) fn redirect_drag(&mut self, old: Motion<S>, per_tick: &PerTick<S>) {
        if !per_tick.drag_loss.is_zero() {
            self.offset = self.offset + self.drag_to_come(old - self.motion, per_tick);
        }
    }

    /// Returns whether it may have been beyond a limit.
    #[inline(always)]
    pub(in crate::world) fn limit_speed(&mut self, per_tick: &PerTick<S>) -> bool {
        // Below this `rim`, not even the smallest body is near its top spin.
        let is_too_fast = self.motion.linear.taxicab() > per_tick.top_speed
            || self.motion.rim.magnitude() > per_tick.top_spin;
        if is_too_fast {
            core::hint::cold_path();
            self.slow_down(per_tick);
        }
        is_too_fast
    }

    #[inline(never)]
    fn slow_down(&mut self, per_tick: &PerTick<S>) {
        let (before, (speed, heading)) = (self.motion, Dir::polar(self.motion.linear));
        if speed > per_tick.top_speed {
            self.motion.linear = heading.times(per_tick.top_speed);
        }
        self.motion.rim = self
            .motion
            .rim
            .within(per_tick.top_speed.times(S::of(TOP_RIM)));
        let spin = self.spin().magnitude();
        // A ball's spin must still fit a scalar in rad/s.
        let top = if self.is(BodyFlags::ROUND) {
            per_tick.top_speed
        } else {
            per_tick.top_spin
        };
        if spin > top {
            self.motion.rim = (Frac::ratio(top, spin) - Frac::from_q15(1)) * self.motion.rim;
        }
        // A push is cut short, and the velocity that comes after it stays as it was.
        if self.is(BodyFlags::PUSHED) {
            self.offset = (self.offset + before).bounded() - self.motion;
        }
    }
}

/// Adds `half` of a tick's `change` to a speed, less half of its drag. Returns the rest.
#[inline(always)]
fn take_half<S: Scalar>(speed: &mut S, change: S, half: S, drag: Option<Drag<S>>) -> S {
    let lost = drag.map_or(S::ZERO, |drag| drag.half_loss(*speed + half));
    *speed += half - lost;
    change - half - lost
}

/// [`PerTick::drag_loss`] and its halvings.
#[derive(Clone, Copy)]
pub(super) struct Drag<S> {
    loss: Frac<S>,
    halvings: u32,
    dither: i32,
}

impl<S: Scalar> PerTick<S> {
    /// Steps by the golden ratio, which spreads any run of values evenly.
    #[inline(always)]
    pub(super) fn advance_dither(&mut self) {
        self.dither = (self.dither + 20_251) & 0x7FFF;
    }

    #[inline(always)]
    pub(super) fn drag(&self) -> Drag<S> {
        Drag {
            loss: self.drag_loss,
            halvings: self.drag_halvings.into(),
            dither: i32::from(self.dither) << self.drag_halvings >> 15,
        }
    }
}

impl<S: Scalar> Drag<S> {
    /// Half of what it takes from a speed in a tick.
    #[inline(always)]
    fn half_loss(self, speed: S) -> S {
        let lost = speed
            .magnitude()
            .scale_dithered(self.loss.0, self.halvings, self.dither);
        if speed < S::ZERO { -lost } else { lost }
    }
}

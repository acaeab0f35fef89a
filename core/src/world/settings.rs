//! What holds for the whole world.

use super::{Engine, WorldView};
use crate::dynamics::{BodyFlags, Link};
use crate::error::{Error, Quantity};
use crate::limits::{MAX_DRAG, MAX_GRAVITY, MAX_SPEED, MAX_SPIN, MAX_TICK_RATE, MIN_TICK_RATE};
use crate::num::{Frac, IntoScalar, IntoVec2, Kernel, Scalar, Vec2};
use crate::tuning::{
    HELD_TICKS, LARGEST_KICK, LONGEST_DRAGGED_LEASE, LONGEST_LEASE, MOST_BEND, STILL_SPEED,
    STILL_TICKS,
};

const DEFAULT_RATE: u16 = 60;

/// Every default is zero bits.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Settings<S> {
    pub never_sleeps: bool,
    /// The tick rate, exclusive-or the default one.
    rate_change: u16,
    /// 0 for a budget that grows with the world.
    pub impact_budget: u16,
    pub per_tick: PerTick<S>,
    /// In px/s².
    pub gravity: Vec2<S>,
    /// Per second.
    pub drag: S,
}

/// What the world does to a body that nothing else acts on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Air {
    Calm,
    /// Drag alone, which leaves its path straight.
    Dragging,
    /// Gravity, and maybe drag too.
    Falling,
}

/// Settings and limits in px and ticks. All are 0 until the first body or setting.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct PerTick<S> {
    pub air: Air,
    pub drag_halvings: u8,
    /// The most ticks after this one that the lease of a coasting body lasts.
    pub longest_coasting: u8,
    /// [`STILL_TICKS`] and [`HELD_TICKS`] at this tick rate.
    pub still_ticks: u8,
    pub held_ticks: u8,
    /// Where this tick rounds what drag takes, in Q15 of a bit. A weak drag takes less than one
    /// bit in a tick, and would otherwise take nothing.
    pub dither: u16,
    /// Half of the part of its velocity that a body loses is `drag_loss` halved `drag_halvings`
    /// times.
    pub drag_loss: Frac<S>,
    pub top_speed: S,
    pub top_spin: S,
    /// A supported body below this speed is still.
    pub still_speed: S,
    pub gravity: Vec2<S>,
    pub half_gravity: Vec2<S>,
    /// The part of its motion that a free body loses to drag after the move.
    pub late_drag: Frac<S>,
    /// A free body below this speed is still: drag would stop it within half a px.
    pub coasting_speed: S,
}

impl<S: Scalar> PerTick<S> {
    /// Whether a body that gravity or drag acts on is far enough from sleep and from the top speed
    /// to coast for a lease.
    #[inline(always)]
    pub fn suits_coasting(&self, speed: S) -> bool {
        speed > self.still_speed && speed + speed < self.top_speed
    }
}

impl<S: Scalar> Settings<S> {
    pub const DEFAULT: Self = Self {
        rate_change: 0,
        impact_budget: 0,
        never_sleeps: false,
        gravity: Vec2::ZERO,
        drag: S::ZERO,
        per_tick: PerTick {
            gravity: Vec2::ZERO,
            half_gravity: Vec2::ZERO,
            drag_loss: Frac::ZERO,
            drag_halvings: 0,
            longest_coasting: 0,
            still_ticks: 0,
            held_ticks: 0,
            dither: 0,
            late_drag: Frac::ZERO,
            air: Air::Calm,
            top_speed: S::ZERO,
            top_spin: S::ZERO,
            still_speed: S::ZERO,
            coasting_speed: S::ZERO,
        },
    };

    #[inline(always)]
    pub fn rate(&self) -> u16 {
        self.rate_change ^ DEFAULT_RATE
    }

    /// Works out `per_tick`.
    #[inline(never)]
    pub fn derive(&mut self) {
        let rate = self.rate();
        // 1 − exp(−k) by its series, for k up to 1.
        let k = self.drag.to_f32() / f32::from(rate);
        let drag_loss = (1..=10u8)
            .rev()
            .fold(0.0, |rest, n| k / f32::from(n) * (1.0 - rest));
        let still_speed = S::of(STILL_SPEED).over_int(rate);
        let gravity = self.gravity.map(|part| part.over_int(rate * rate));
        let (mut scaled_loss, mut drag_halvings) = (drag_loss, 1);
        while scaled_loss < 0.5 && drag_halvings < 16 {
            (scaled_loss, drag_halvings) = (scaled_loss + scaled_loss, drag_halvings + 1);
        }
        let (air, span) = if gravity != Vec2::ZERO {
            // In that time drag takes at most half of a speed, and gravity alone bends a path no
            // more than it may.
            let fall = Kernel::root(MOST_BEND * 6.4 / gravity.taxicab().to_f32());
            (
                Air::Falling,
                (fall as u32)
                    .min(1 << drag_halvings >> 2)
                    .min(LONGEST_LEASE.into()),
            )
        } else if self.drag != S::ZERO {
            // What drag has stopped must soon look around, to fall asleep.
            (
                Air::Dragging,
                (1 << drag_halvings).min(LONGEST_DRAGGED_LEASE.into()),
            )
        } else {
            (Air::Calm, LONGEST_LEASE.into())
        };
        let stretched =
            |ticks: u8| (u16::from(ticks) * rate.max(DEFAULT_RATE) / DEFAULT_RATE) as u8;
        self.per_tick = PerTick {
            gravity,
            half_gravity: gravity.halved(),
            drag_loss: Frac::from_scalar(S::from_float(scaled_loss)),
            drag_halvings,
            still_ticks: stretched(STILL_TICKS),
            // Its speed is in px a tick, so the time goes with the rate too.
            held_ticks: stretched(stretched(HELD_TICKS)),
            dither: self.per_tick.dither,
            longest_coasting: span.max(1) as u8 - 1,
            late_drag: Frac::from_scalar(S::from_float(drag_loss / (2.0 - drag_loss))),
            air,
            top_speed: S::from_int(MAX_SPEED).over_int(rate),
            top_spin: S::from_int(MAX_SPIN).over_int(rate),
            still_speed,
            coasting_speed: S::of(0.5).times_float(drag_loss).at_most(still_speed),
        };
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// Puts changed settings into effect.
    fn apply_settings(&mut self) {
        self.state.settings.derive();
        for link in (0..self.bodies.len()).map(Link::to) {
            if self.bodies[link].is_dynamic() {
                self.rouse(link);
            }
        }
    }
}

impl<S: Scalar> WorldView<S> {
    /// Gravity, in px/s².
    pub fn gravity(&self) -> Vec2<S> {
        self.scene().state.settings.gravity
    }

    /// Sets gravity, in px/s². A change wakes every body.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] beyond [`MAX_GRAVITY`].
    pub fn set_gravity(&mut self, gravity: impl IntoVec2<S>) -> Result<(), Error> {
        let (gravity, mut engine) = (gravity.into_vec2(), self.engine());
        Quantity::Gravity.require_within(gravity, MAX_GRAVITY)?;
        if core::mem::replace(&mut engine.state.settings.gravity, gravity) != gravity {
            engine.apply_settings();
        }
        Ok(())
    }

    /// The drag, per second.
    pub fn drag(&self) -> S {
        self.scene().state.settings.drag
    }

    /// Sets the drag: a free body's speed and spin fall as exp(−drag·t). A change wakes every body.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] below 0 or beyond [`MAX_DRAG`].
    pub fn set_drag(&mut self, drag: impl IntoScalar<S>) -> Result<(), Error> {
        let (drag, mut engine) = (drag.into_scalar(), self.engine());
        Quantity::Drag.require(drag >= S::ZERO && drag <= S::from_int(MAX_DRAG))?;
        if core::mem::replace(&mut engine.state.settings.drag, drag) != drag {
            engine.apply_settings();
        }
        Ok(())
    }

    /// Whether bodies that have come to rest may sleep, which makes them cost nothing. They may by
    /// default.
    pub fn set_sleeping(&mut self, may_sleep: bool) {
        let mut engine = self.engine();
        engine.state.settings.never_sleeps = !may_sleep;
        if !may_sleep {
            engine.apply_settings();
        }
    }

    /// The ticks in a second.
    pub fn tick_rate(&self) -> u16 {
        self.scene().state.settings.rate()
    }

    /// Sets the ticks in a second. The default is 60. Give the [`Clock`](crate::Clock) the same.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] outside [`MIN_TICK_RATE`] to [`MAX_TICK_RATE`].
    pub fn set_tick_rate(&mut self, rate: u16) -> Result<(), Error> {
        Quantity::TickRate.require((MIN_TICK_RATE..=MAX_TICK_RATE).contains(&rate))?;
        let mut engine = self.engine();
        let stretch = f32::from(engine.state.settings.rate()) / f32::from(rate);
        engine.state.settings.rate_change = rate ^ DEFAULT_RATE;
        engine.apply_settings();
        engine.stretch_events(stretch);
        for link in (0..engine.bodies.len()).map(Link::to) {
            let body = &mut engine.bodies[link];
            if body.is(BodyFlags::AWAKE) {
                body.motion = body.motion.map(|speed| speed.times_float(stretch));
                if body.is_dynamic() {
                    let force = |kick: S| kick.times_float(stretch * stretch);
                    body.offset = body
                        .offset
                        .map(|kick| force(kick).within(S::of(LARGEST_KICK)));
                } else if body.offset.linear != Vec2::ZERO {
                    // A single step must still end where it was to.
                    body.motion.linear = -body.offset.linear;
                }
                engine.retune(link);
            }
        }
        Ok(())
    }

    /// Sets how many impacts a tick resolves. Each further one stalls its bodies for the rest of
    /// the tick. `None` is the default: 128, and two more for each body.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for 0.
    pub fn set_impact_budget(&mut self, budget: Option<u16>) -> Result<(), Error> {
        Quantity::ImpactBudget.require(budget != Some(0))?;
        self.engine().state.settings.impact_budget = budget.unwrap_or(0);
        Ok(())
    }
}

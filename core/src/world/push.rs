//! Impulses and forces. A game may apply them to every body in every tick, and each operation on a
//! float is a routine on the chip, so there are as few as will do.

use super::WorldView;
use super::bodies::{check_position, check_spin, check_velocity};
use crate::dynamics::{BodyId, BodyState, Motion, SWING_UNIT};
use crate::error::{Error, Quantity};
use crate::num::{IntoScalar, IntoVec2, Scalar, Vec2};
use crate::tuning::LARGEST_KICK;

/// The most that one call changes a velocity and a `rim`, in px a tick. More would be lost to the
/// speed limit anyway.
const MOST_LINEAR: f32 = 2_200.0;
const MOST_RIM: f32 = 12_400.0;

/// Whether a push acts at once, or all through the next tick.
#[derive(Clone, Copy, PartialEq)]
enum Push {
    Impulse,
    Force,
}

impl Push {
    /// What takes it from seconds to ticks.
    #[inline(always)]
    fn divisor(self, rate: u16) -> f32 {
        f32::from(match self {
            Self::Impulse => rate,
            Self::Force => rate * rate,
        })
    }
}

impl<S: Scalar> WorldView<S> {
    /// Adds to a dynamic body's velocity, in px/s: an impulse that ignores mass.
    ///
    /// # Errors
    /// [`Error::StaleHandle`] or [`Error::OutOfRange`].
    pub fn add_velocity(&mut self, body: BodyId, change: impl IntoVec2<S>) -> Result<(), Error> {
        let change = change.into_vec2();
        check_velocity(change)?;
        self.push(body, Push::Impulse, |_, rate| {
            Ok(Motion {
                linear: change.map(|part| part.over_int(rate)),
                rim: S::ZERO,
            })
        })
    }

    /// Adds to a dynamic body's spin, in rad/s: an angular impulse that ignores inertia.
    ///
    /// # Errors
    /// [`Error::StaleHandle`] or [`Error::OutOfRange`].
    pub fn add_spin(&mut self, body: BodyId, change: impl IntoScalar<S>) -> Result<(), Error> {
        let change = change.into_scalar();
        check_spin(change, Some(S::ONE))?;
        self.push(body, Push::Impulse, |body, rate| {
            bounded(Vec2::ZERO, body.rim_of(change, rate))
        })
    }

    /// Accelerates a dynamic body through the next tick, in px/s²: a force that ignores mass.
    ///
    /// # Errors
    /// [`Error::StaleHandle`] or [`Error::OutOfRange`].
    pub fn accelerate(
        &mut self,
        body: BodyId,
        acceleration: impl IntoVec2<f32>,
    ) -> Result<(), Error> {
        let acceleration = acceleration.into_vec2();
        self.push(body, Push::Force, |_, rate| {
            bounded(acceleration / Push::Force.divisor(rate), 0.0)
        })
    }

    /// Strikes a body at its centre of mass. The unit is mass·px/s.
    ///
    /// # Errors
    /// [`Error::StaleHandle`], or [`Error::OutOfRange`] if it is not finite.
    pub fn apply_impulse(
        &mut self,
        body: BodyId,
        impulse: impl IntoVec2<f32>,
    ) -> Result<(), Error> {
        self.load(body, Push::Impulse, impulse.into_vec2(), None, 0.0)
    }

    /// Strikes a body at a point in the world, which may also turn it.
    ///
    /// # Errors
    /// As [`apply_impulse`](Self::apply_impulse).
    pub fn apply_impulse_at(
        &mut self,
        body: BodyId,
        impulse: impl IntoVec2<f32>,
        point: impl IntoVec2<S>,
    ) -> Result<(), Error> {
        self.load(
            body,
            Push::Impulse,
            impulse.into_vec2(),
            Some(point.into_vec2()),
            0.0,
        )
    }

    /// Pushes a body at its centre of mass through the next tick. The unit is mass·px/s².
    ///
    /// # Errors
    /// As [`apply_impulse`](Self::apply_impulse).
    pub fn apply_force(&mut self, body: BodyId, force: impl IntoVec2<f32>) -> Result<(), Error> {
        self.load(body, Push::Force, force.into_vec2(), None, 0.0)
    }

    /// Pushes a body at a point in the world through the next tick, which may also turn it.
    ///
    /// # Errors
    /// As [`apply_impulse`](Self::apply_impulse).
    pub fn apply_force_at(
        &mut self,
        body: BodyId,
        force: impl IntoVec2<f32>,
        point: impl IntoVec2<S>,
    ) -> Result<(), Error> {
        self.load(
            body,
            Push::Force,
            force.into_vec2(),
            Some(point.into_vec2()),
            0.0,
        )
    }

    /// Turns a body clockwise through the next tick. The unit is mass·px²/s².
    ///
    /// # Errors
    /// As [`apply_impulse`](Self::apply_impulse).
    pub fn apply_torque(
        &mut self,
        body: BodyId,
        torque: impl IntoScalar<f32>,
    ) -> Result<(), Error> {
        self.load(body, Push::Force, Vec2::ZERO, None, torque.into_scalar())
    }

    /// A force or an impulse at a point, and a torque.
    #[inline(never)]
    fn load(
        &mut self,
        body: BodyId,
        kind: Push,
        force: Vec2<f32>,
        point: Option<Vec2<S>>,
        mut torque: f32,
    ) -> Result<(), Error> {
        point.map_or(Ok(()), check_position)?;
        self.push(body, kind, |body, rate| {
            let gain = body.inverse_mass / kind.divisor(rate);
            if let Some(point) = point {
                torque += point.minus(body.position).to_f32().cross(force);
            }
            let rim = if size(torque) == 0 {
                0.0
            } else {
                twist(torque, gain, body.inverse_arm)
            };
            bounded(force * gain, rim)
        })
    }

    /// `change` works out the push in px and ticks, from the body and the tick rate.
    #[inline(always)]
    fn push(
        &mut self,
        id: BodyId,
        kind: Push,
        change: impl FnOnce(&BodyState<S>, u16) -> Result<Motion<S>, Error>,
    ) -> Result<(), Error> {
        let scene = self.scene();
        let change = change(scene.find_body(id)?, scene.state.settings.rate())?;
        let mut engine = self.engine();
        let body = &mut engine.bodies[id.link];
        if body.is_dynamic() && change != Motion::ZERO {
            if kind == Push::Force {
                body.offset = (body.offset + change).map(|part| part.within(S::of(LARGEST_KICK)));
            } else {
                body.motion = body.motion + change;
                body.limit_speed(&engine.state.settings.per_tick);
            }
            engine.rouse(id.link);
        }
        Ok(())
    }
}

/// The `rim` that a torque adds. Inlined, it would be worked out even where there is none.
#[inline(never)]
fn twist(torque: f32, gain: f32, inverse_arm: f32) -> f32 {
    torque * gain * (SWING_UNIT * SWING_UNIT * inverse_arm)
}

/// Floats with no sign compare as their bits, and NaN is above them all.
#[inline(always)]
fn size(value: f32) -> u32 {
    value.abs().to_bits()
}

/// Brings a push of any finite size into range. Its direction is kept.
#[inline(never)]
fn bounded<S: Scalar>(mut linear: Vec2<f32>, rim: f32) -> Result<Motion<S>, Error> {
    let largest = size(linear.x).max(size(linear.y));
    Quantity::Force.require(largest.max(size(rim)) < size(f32::INFINITY))?;
    if largest > size(MOST_LINEAR) {
        core::hint::cold_path();
        linear = linear * (MOST_LINEAR / f32::from_bits(largest));
    }
    Ok(Motion {
        linear: Vec2::new(S::from_float(linear.x), S::from_float(linear.y)),
        rim: S::from_float(rim).within(S::of(MOST_RIM)),
    })
}

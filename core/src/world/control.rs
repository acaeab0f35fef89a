//! Moving bodies: teleports, velocities, impulses and forces.

use super::bodies::{check_position, check_spin, check_velocity};
use super::events::{Strength, meeting_place};
use super::{Engine, EventKind, WorldView};
use crate::dynamics::{
    BodyFlags, BodyId, BodyState, ContactFlags, JointState, Key, Link, Motion, SWING_UNIT, Slots,
};
use crate::error::{Error, Quantity};
use crate::num::{Angle, Dir, Frac, IntoScalar, IntoVec2, Scalar, Vec2};
use crate::tuning::LARGEST_KICK;

/// Whether a push acts at once, or all through the next tick.
#[derive(Clone, Copy, PartialEq)]
enum Push {
    Impulse,
    Force,
}

impl<S: Scalar> WorldView<S> {
    /// Puts a body somewhere else, without sweeping the way there. It keeps its velocity.
    ///
    /// # Errors
    /// [`Error::StaleHandle`] or [`Error::OutOfRange`].
    pub fn teleport(&mut self, body: BodyId, position: impl IntoVec2<S>) -> Result<(), Error> {
        let angle = self.scene().find_body(body)?.angle;
        self.set_pose(body, position, angle)
    }

    /// [Teleports](Self::teleport) a body, and turns it to `angle`.
    ///
    /// # Errors
    /// [`Error::StaleHandle`] or [`Error::OutOfRange`].
    pub fn set_pose(
        &mut self,
        body: BodyId,
        position: impl IntoVec2<S>,
        angle: Angle,
    ) -> Result<(), Error> {
        let position = position.into_vec2();
        check_position(position)?;
        let now = self.body(body)?;
        // A game that clamps a body's place in every tick must not end its contacts.
        if (position, angle) != (now.position(), now.angle()) {
            self.engine().set_pose(body.link, position, angle);
        }
        Ok(())
    }

    /// Sets the velocity of a body's centre of mass, in px/s.
    ///
    /// # Errors
    /// [`Error::StaleHandle`] or [`Error::OutOfRange`].
    pub fn set_velocity(&mut self, body: BodyId, velocity: impl IntoVec2<S>) -> Result<(), Error> {
        let velocity = velocity.into_vec2();
        check_velocity(velocity)?;
        self.scene().find_body(body)?;
        let mut engine = self.engine();
        let rate = engine.state.settings.rate();
        engine.set_step(body.link, velocity.map(|part| part.over_int(rate)));
        Ok(())
    }

    /// Has the next tick carry a kinematic body to `position` and stop it there. Unlike a teleport,
    /// it hits and carries what it meets.
    ///
    /// # Errors
    /// [`Error::StaleHandle`], [`Error::NotKinematic`], or [`Error::OutOfRange`] for the position or
    /// for the speed that it would take.
    pub fn move_to(&mut self, body: BodyId, position: impl IntoVec2<S>) -> Result<(), Error> {
        let position = position.into_vec2();
        check_position(position)?;
        let state = self.scene().find_body(body)?;
        if state.is_dynamic() {
            return Err(Error::NotKinematic);
        }
        let step = position - state.position;
        check_velocity(step * S::from_int(self.tick_rate().into()))?;
        self.engine().take_one_step(body.link, step);
        Ok(())
    }

    /// Sets a body's spin, in rad/s. A body whose rotation is locked keeps a spin of 0.
    ///
    /// # Errors
    /// [`Error::StaleHandle`] or [`Error::OutOfRange`].
    pub fn set_spin(&mut self, body: BodyId, spin: impl IntoScalar<S>) -> Result<(), Error> {
        let (spin, scene) = (spin.into_scalar(), self.scene());
        let state = scene.find_body(body)?;
        check_spin(
            spin,
            state
                .is(BodyFlags::ROUND)
                .then(|| scene.fixtures[state.first_fixture].form.radius),
        )?;
        self.engine().set_spin(body.link, spin);
        Ok(())
    }

    /// Adds to a dynamic body's velocity, in px/s: an impulse that ignores mass.
    ///
    /// # Errors
    /// [`Error::StaleHandle`] or [`Error::OutOfRange`].
    pub fn add_velocity(&mut self, body: BodyId, change: impl IntoVec2<S>) -> Result<(), Error> {
        let change = change.into_vec2();
        check_velocity(change)?;
        self.push(body, Push::Impulse, |_| (change.to_f32(), 0.0))
    }

    /// Adds to a dynamic body's spin, in rad/s: an angular impulse that ignores inertia.
    ///
    /// # Errors
    /// [`Error::StaleHandle`] or [`Error::OutOfRange`].
    pub fn add_spin(&mut self, body: BodyId, change: impl IntoScalar<S>) -> Result<(), Error> {
        let change = change.into_scalar();
        check_spin(change, Some(S::ONE))?;
        self.push(body, Push::Impulse, |_| (Vec2::ZERO, change.to_f32()))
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
        self.push(body, Push::Force, |_| (acceleration.into_vec2(), 0.0))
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

    /// Wakes a body and its island. Every call that changes a body does so too.
    ///
    /// # Errors
    /// [`Error::StaleHandle`].
    pub fn wake(&mut self, body: BodyId) -> Result<(), Error> {
        self.scene().find_body(body)?;
        self.engine().rouse(body.link);
        Ok(())
    }

    /// Lets a body fall through the one-way platform that it stands on. The next one holds it again.
    ///
    /// # Errors
    /// [`Error::StaleHandle`].
    pub fn drop_through(&mut self, body: BodyId) -> Result<(), Error> {
        self.scene().find_body(body)?;
        let mut engine = self.engine();
        engine.bodies[body.link].flags |= BodyFlags::DROPPING;
        engine.break_contacts(body.link, |contact| contact.is(ContactFlags::ONE_WAY));
        engine.mark_fresh(body.link);
        Ok(())
    }

    /// A force or an impulse at a point, and a torque.
    #[inline(never)]
    fn load(
        &mut self,
        body: BodyId,
        kind: Push,
        force: Vec2<f32>,
        point: Option<Vec2<S>>,
        torque: f32,
    ) -> Result<(), Error> {
        point.map_or(Ok(()), check_position)?;
        self.push(body, kind, |body| {
            let arm = point.map_or(Vec2::ZERO, |point| point.to_f32() - body.position.to_f32());
            let inverse_gyration = SWING_UNIT * body.inverse_arm;
            let inverse_inertia = body.inverse_mass * inverse_gyration * inverse_gyration;
            (
                force * body.inverse_mass,
                (torque + arm.cross(force)) * inverse_inertia,
            )
        })
    }

    /// `change` gives a change of velocity and of spin, for each second if it is a force.
    fn push(
        &mut self,
        body: BodyId,
        kind: Push,
        change: impl FnOnce(&BodyState<S>) -> (Vec2<f32>, f32),
    ) -> Result<(), Error> {
        let (linear, spin) = change(self.scene().find_body(body)?);
        self.engine().push(body.link, kind, linear, spin)
    }
}

impl<S: Scalar> Engine<'_, S> {
    #[inline(never)]
    fn set_pose(&mut self, link: Link, position: Vec2<S>, angle: Angle) {
        self.break_contacts(link, |contact| !contact.is(ContactFlags::SENSOR));
        let body = &mut self.bodies[link];
        body.set_angle(angle);
        body.position = position + angle.axis().rotate(body.center_of_mass);
        body.flags -= BodyFlags::AT_EDGE;
        body.remember_pose();
        let mut cursor = body.first_joint;
        while let Some(joint) = self.joints.at_mut(cursor) {
            (joint.grace, cursor) = (JointState::<S>::FULL_GRACE, joint.edge.from(link).1);
        }
        self.place_anew(link);
    }

    /// Sets a body's velocity, in px a tick.
    #[inline(never)]
    pub(crate) fn set_step(&mut self, link: Link, step: Vec2<S>) {
        let body = &mut self.bodies[link];
        if !body.is_dynamic() {
            // It may have been told to stop after the next tick.
            body.offset.linear = Vec2::ZERO;
        }
        if core::mem::replace(&mut body.motion.linear, step) != step {
            self.rouse(link);
        }
    }

    /// Has the second of two shapes `change` the speed of the first one's body, against `normal`. If
    /// that is a `blow` at some speed, the next tick's events open with it.
    #[inline(never)]
    pub(crate) fn shove(&mut self, keys: [Key; 2], normal: Dir<S>, change: S, blow: Option<S>) {
        let link = self.carrier(keys[0]);
        self.set_step(link, self.bodies[link].motion.linear - normal.times(change));
        let body = &mut self.bodies[link];
        body.limit_speed(&self.state.settings.per_tick);
        if let Some(closing) = blow {
            let strength = Strength {
                closing,
                kick: change,
                inverse_mass: body.inverse_mass,
            };
            let point = meeting_place(&self.placed(keys, Frac::ZERO)).0;
            self.emit(
                EventKind::Impact,
                keys,
                Frac::ZERO,
                &(point, normal),
                &strength,
            );
        }
    }

    /// Has the next tick move a kinematic body by `step` and stop it there.
    pub(crate) fn take_one_step(&mut self, link: Link, step: Vec2<S>) {
        self.set_step(link, step);
        let body = &mut self.bodies[link];
        // The way out of a large shape can be more than a tick allows.
        body.limit_speed(&self.state.settings.per_tick);
        body.offset.linear = -body.motion.linear;
    }

    #[inline(never)]
    pub(super) fn set_spin(&mut self, link: Link, spin: S) {
        let body = &mut self.bodies[link];
        if body.can_turn() && (spin != S::ZERO || body.motion.rim != S::ZERO) {
            let rim = spin.to_f32() / (body.inverse_arm * f32::from(self.state.settings.rate()));
            body.motion.rim = S::from_float(rim);
            body.limit_speed(&self.state.settings.per_tick);
            self.rouse(link);
        }
    }

    #[inline(never)]
    fn push(&mut self, link: Link, kind: Push, linear: Vec2<f32>, spin: f32) -> Result<(), Error> {
        Quantity::Force.require(linear.is_within(f32::MAX) && spin.is_finite())?;
        let (settings, Some(body)) = (
            &self.state.settings,
            self.bodies.at_mut(link).filter(|body| body.is_dynamic()),
        ) else {
            return Ok(());
        };
        let rate = f32::from(settings.rate());
        let per_tick = if kind == Push::Force {
            1.0 / (rate * rate)
        } else {
            1.0 / rate
        };
        // More than the speed limit would be lost anyway. The direction is kept.
        let excess = (linear.x.abs().max(linear.y.abs()) * per_tick / 2_200.0).max(1.0);
        let linear = linear * (per_tick / excess);
        let rim = if body.can_turn() {
            (spin * per_tick / body.inverse_arm).within(12_400.0)
        } else {
            0.0
        };
        let change = Motion {
            linear: Vec2::new(S::from_float(linear.x), S::from_float(linear.y)),
            rim: S::from_float(rim),
        };
        if change == Motion::ZERO {
            return Ok(());
        }
        if kind == Push::Force {
            body.offset = (body.offset + change).map(|part| part.within(S::of(LARGEST_KICK)));
        } else {
            body.motion = body.motion + change;
            body.limit_speed(&settings.per_tick);
        }
        self.rouse(link);
        Ok(())
    }
}

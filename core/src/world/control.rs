//! Moving bodies: teleports and velocities.

use super::bodies::{check_position, check_spin, check_velocity};
use super::events::{Strength, meeting_place};
use super::{Engine, EventKind, WorldView};
use crate::dynamics::{BodyFlags, BodyId, ContactFlags, JointState, Key, Link, Slots};
use crate::error::Error;
use crate::num::{Angle, Dir, Frac, IntoScalar, IntoVec2, Scalar, Vec2};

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
            body.motion.rim = S::from_float(body.rim_of(spin, self.state.settings.rate()));
            body.limit_speed(&self.state.settings.per_tick);
            self.rouse(link);
        }
    }
}

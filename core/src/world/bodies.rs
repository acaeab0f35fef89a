//! Adding, changing and removing bodies.

use super::WorldView;
use super::storage::State;
use crate::collision::Footprint;
use crate::dynamics::{Body, BodyFlags, BodyId, BodyState, SHORTEST_ARM, TileLayer};
use crate::error::{Capacity, Error, Quantity};
use crate::limits::{MAX_GRAVITY_SCALE, MAX_MASS, MAX_POSITION, MAX_SPEED, MAX_SPIN, MIN_MASS};
use crate::num::{Dir, IntoScalar, Scalar, Vec2};

pub(super) fn check_position<S: Scalar>(position: Vec2<S>) -> Result<(), Error> {
    Quantity::Position.require_within(position, MAX_POSITION)
}

pub(crate) fn check_velocity<S: Scalar>(velocity: Vec2<S>) -> Result<(), Error> {
    // A velocity that was read from a body at its top speed may be a hair over it.
    let limit = S::from_int(MAX_SPEED + 4);
    Quantity::Speed.require(
        velocity.is_within(limit)
            && (velocity.is_within(limit.halved(1)) || Dir::polar(velocity).0 <= limit),
    )
}

/// `ball_radius` is that of a body that is a plain ball.
pub(super) fn check_spin<S: Scalar>(spin: S, ball_radius: Option<S>) -> Result<(), Error> {
    let is_within = |limit: i32| spin <= S::from_int(limit) && spin >= -S::from_int(limit);
    let rolls = |radius: S| {
        is_within(MAX_SPEED) && spin.magnitude().times(radius) <= S::from_int(MAX_SPEED + 4)
    };
    Quantity::Spin.require(is_within(MAX_SPIN + 1) || ball_radius.is_some_and(rolls))
}

fn check_mass(mass: f32) -> Result<(), Error> {
    Quantity::Mass.require((MIN_MASS..=MAX_MASS).contains(&mass))
}

fn check_gravity_scale<S: Scalar>(scale: S) -> Result<(), Error> {
    Quantity::GravityScale.require_within(Vec2::new(scale, scale), MAX_GRAVITY_SCALE)
}

impl<S: Scalar> WorldView<S> {
    /// Adds a body.
    ///
    /// # Errors
    /// [`Error::Full`], [`Error::OutOfRange`] or [`Error::TooThinToMove`].
    pub fn add(&mut self, body: Body<S>) -> Result<BodyId, Error> {
        self.add_by_reference(&body)
    }

    #[inline(never)]
    fn add_by_reference(&mut self, body: &Body<S>) -> Result<BodyId, Error> {
        check_position(body.position)?;
        check_velocity(body.velocity)?;
        body.mass.map_or(Ok(()), check_mass)?;
        check_gravity_scale(body.gravity_scale)?;
        let ball_radius = match body.collider.shape {
            crate::Shape::Circle { center, radius } if center == Vec2::ZERO => Some(radius),
            _ => None,
        };
        check_spin(body.spin, ball_radius)?;
        let shelves = self.storage.shelves();
        if !shelves.state.bodies.has_room(shelves.bodies.capacity()) {
            return Err(Error::Full(Capacity::Bodies));
        }
        let fixture = self.store_fixture(&body.collider, true)?;

        let shelves = self.storage.shelves();
        let link = shelves
            .state
            .bodies
            .take_or_grow(shelves.bodies, || BodyState::ZERO)
            .ok_or(Error::Full(Capacity::Bodies))?;
        let mut engine = self.engine();
        if engine.state.settings.per_tick.top_speed == S::ZERO {
            engine.state.settings.derive();
        }

        let state = &mut engine.bodies[link];
        let generation = state.generation.wrapping_add(1);
        *state = BodyState::ZERO;
        (state.generation, state.tag, state.position) = (generation, body.tag, body.position);
        state.gravity_scale = body.gravity_scale;
        state.set_angle(body.angle);
        state.flags.set(BodyFlags::KINEMATIC, body.is_kinematic);
        // Its shapes give it its true arm.
        state.inverse_arm = if body.is_locked {
            0.0
        } else {
            1.0 / SHORTEST_ARM
        };
        if let Some(mass) = body.mass.filter(|_| !body.is_kinematic) {
            state.flags |= BodyFlags::WEIGHED;
            state.inverse_mass = 1.0 / mass;
        }
        state.motion.linear = body
            .velocity
            .map(|part| part.over_int(engine.state.settings.rate()));
        engine.mount(fixture, link);
        engine.set_spin(link, body.spin);
        Ok(BodyId { link, generation })
    }

    /// Removes a body, with its shapes and joints, and wakes what it touched. The next tick's
    /// events end its contacts and its visits to sensors.
    ///
    /// # Errors
    /// [`Error::StaleHandle`].
    pub fn remove(&mut self, body: BodyId) -> Result<(), Error> {
        self.scene().find_body(body)?;
        let (mut engine, link) = (self.engine(), body.link);
        engine.rouse(link);
        while engine.bodies[link].first_joint.is_some() {
            engine.remove_joint(engine.bodies[link].first_joint);
        }
        while let Some(fixture) =
            Some(self.scene().body(link).first_fixture).filter(|first| first.is_some())
        {
            self.discard_fixture(fixture);
        }

        let mut engine = self.engine();
        engine.unlist_awake(link);
        let state = &mut engine.bodies[link];
        (state.generation, state.inverse_mass) = (state.generation.wrapping_add(1), 0.0);
        state.flags = BodyFlags::empty();
        engine.state.bodies.give_back(engine.bodies, link);
        Ok(())
    }

    /// Removes everything, sends no events for it, and restores the default settings. Every handle
    /// goes stale.
    pub fn clear(&mut self) {
        let shelves = self.storage.shelves();
        shelves.outlines.clear();
        shelves.edits.clear();
        *shelves.layer = TileLayer::NONE;

        let engine = self.engine();
        *engine.state = State::EMPTY;
        engine.strips.clear();

        // The slots stay, so that their generations do.
        let retired = |generation: u16| generation.wrapping_add(generation % 2);
        for body in engine.bodies.iter_mut() {
            *body = BodyState {
                generation: retired(body.generation),
                ..BodyState::ZERO
            };
        }
        engine.fixtures.iter_mut().for_each(|fixture| {
            fixture.generation = retired(fixture.generation);
            fixture.footprint = Footprint::NOWHERE;
        });
        engine
            .joints
            .iter_mut()
            .for_each(|joint| joint.generation = retired(joint.generation));
        engine.state.bodies.vacate(engine.bodies);
        engine.state.fixtures.vacate(engine.fixtures);
        engine.state.joints.vacate(engine.joints);
    }

    /// Sets a dynamic body's mass. Its inertia follows. A kinematic body has no mass.
    ///
    /// # Errors
    /// [`Error::StaleHandle`] or [`Error::OutOfRange`].
    pub fn set_mass(&mut self, body: BodyId, mass: impl IntoScalar<f32>) -> Result<(), Error> {
        let mass = mass.into_scalar();
        check_mass(mass)?;
        if self.scene().find_body(body)?.is_dynamic() {
            let mut engine = self.engine();
            engine.bodies[body.link].flags |= BodyFlags::WEIGHED;
            engine.bodies[body.link].inverse_mass = 1.0 / mass;
            engine.retune(body.link);
        }
        Ok(())
    }

    /// Sets how strongly gravity pulls a body.
    ///
    /// # Errors
    /// [`Error::StaleHandle`] or [`Error::OutOfRange`].
    pub fn set_gravity_scale(
        &mut self,
        body: BodyId,
        scale: impl IntoScalar<S>,
    ) -> Result<(), Error> {
        let scale = scale.into_scalar();
        check_gravity_scale(scale)?;
        if self.scene().find_body(body)?.gravity_scale != scale {
            let mut engine = self.engine();
            engine.bodies[body.link].gravity_scale = scale;
            engine.rouse(body.link);
        }
        Ok(())
    }
}

//! Reading bodies, shapes, contacts and joints between ticks.

use core::fmt;

use super::events::meeting_place;
use super::{Part, WorldView};
use crate::collision::Hull;
use crate::dynamics::{
    BodyFlags, BodyId, BodyState, ContactFlags, Filter, Fixture, JointId, Key, Link, Material,
    SWING_UNIT, ShapeId, Slots, SurfaceFlags,
};
use crate::error::Error;
use crate::geometry::Shape;
use crate::num::{Angle, Fixed, Frac, IntoScalar, IntoVec2, Scalar, Vec2};

/// A body in a world.
#[derive(Clone, Copy)]
pub struct BodyRef<'a, S: Scalar = Fixed> {
    world: &'a WorldView<S>,
    state: &'a BodyState<S>,
    link: Link,
    rate: u16,
}

impl<'a, S: Scalar> BodyRef<'a, S> {
    /// Its handle.
    pub fn id(&self) -> BodyId {
        BodyId {
            link: self.link,
            generation: self.state.generation,
        }
    }

    /// Where the origin of its shapes is.
    pub fn position(&self) -> Vec2<S> {
        self.origin(self.state.position, self.state.angle)
    }

    /// Where its centre of mass is.
    #[expect(
        clippy::misnamed_getters,
        reason = "the field of that name is in the body's own frame"
    )]
    pub fn center_of_mass(&self) -> Vec2<S> {
        self.state.position
    }

    /// How it is turned.
    pub fn angle(&self) -> Angle {
        self.state.angle
    }

    /// Where to draw it between ticks. A `blend` of 0 is before the last tick and 1 is now. The
    /// [`Clock`](crate::Clock) gives the blend.
    pub fn position_at(&self, blend: impl IntoScalar<S>) -> Vec2<S> {
        let blend = blend.into_scalar();
        let back = still_to_go(blend) * (self.state.position - self.state.previous_position);
        self.origin(self.state.position - back, self.angle_at(blend))
    }

    /// How to draw it turned between ticks, as [`position_at`](Self::position_at).
    pub fn angle_at(&self, blend: impl IntoScalar<S>) -> Angle {
        let turned =
            ((self.state.angle.to_bits() >> 16) as i16).wrapping_sub(self.state.previous_angle);
        let back = i32::from(turned) * still_to_go::<S>(blend.into_scalar()).to_q15();
        self.state.angle - Angle::from_bits(back.wrapping_mul(2))
    }

    /// The velocity of its centre of mass, in px/s.
    pub fn velocity(&self) -> Vec2<S> {
        self.state
            .motion
            .linear
            .map(|part| part.times_int(self.rate))
    }

    /// The velocity of its material at a point in the world, in px/s.
    pub fn velocity_at(&self, point: impl IntoVec2<S>) -> Vec2<S> {
        self.velocity()
            .plus(point.into_vec2().plus(-self.state.position).perp() * self.spin())
    }

    /// How fast it turns, in rad/s.
    pub fn spin(&self) -> S {
        match self.state.motion.rim {
            rim if rim == S::ZERO => rim,
            rim => S::from_float(rim.to_f32() * self.state.inverse_arm * f32::from(self.rate)),
        }
    }

    /// Its mass. It is infinite for a kinematic body.
    pub fn mass(&self) -> f32 {
        1.0 / self.state.inverse_mass
    }

    /// Its moment of inertia about its centre of mass. It is infinite if nothing can turn it.
    pub fn inertia(&self) -> f32 {
        let gyration = 1.0 / (SWING_UNIT * self.state.inverse_arm);
        self.mass() * gyration * gyration
    }

    /// Whether it sleeps.
    pub fn is_asleep(&self) -> bool {
        !self.state.is(BodyFlags::AWAKE)
    }

    /// Whether it moves only as it is told.
    pub fn is_kinematic(&self) -> bool {
        self.state.is(BodyFlags::KINEMATIC)
    }

    /// The tag that it was given.
    pub fn tag(&self) -> u16 {
        self.state.tag
    }

    /// The shape that it was added with, or the oldest one left.
    pub fn shape(&self) -> ShapeRef<'a, S> {
        self.world.shape_ref(
            self.state.first_fixture,
            &self.world.scene().fixtures[self.state.first_fixture],
        )
    }

    /// Its shapes, oldest first.
    pub fn shapes(&self) -> impl Iterator<Item = ShapeRef<'a, S>> + use<'a, S> {
        let (world, fixtures) = (self.world, self.world.scene().fixtures);
        core::iter::successors(Some(self.shape()), move |shape| {
            fixtures
                .at(shape.fixture.next)
                .map(|fixture| world.shape_ref(shape.fixture.next, fixture))
        })
    }

    fn origin(&self, center: Vec2<S>, angle: Angle) -> Vec2<S> {
        match self.state.center_of_mass {
            offset if offset == Vec2::ZERO => center,
            offset => center - angle.axis().rotate(offset),
        }
    }
}

fn still_to_go<S: Scalar>(blend: S) -> Frac<S> {
    Frac::from_scalar(S::ONE - blend.at_least(S::ZERO).at_most(S::ONE))
}

impl<S: Scalar> fmt::Debug for BodyRef<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Body");
        fields
            .field("id", &self.id())
            .field("position", &self.position())
            .field("velocity", &self.velocity());
        fields
            .field("radians", &self.angle().to_radians::<S>())
            .field("spin", &self.spin());
        fields.field("is_asleep", &self.is_asleep()).finish()
    }
}

/// A shape in a world, static or on a body.
#[derive(Clone, Copy)]
pub struct ShapeRef<'a, S: Scalar = Fixed> {
    world: &'a WorldView<S>,
    fixture: &'a Fixture<S>,
    link: Link,
}

impl<'a, S: Scalar> ShapeRef<'a, S> {
    /// Its handle.
    pub fn id(&self) -> ShapeId {
        ShapeId {
            link: self.link,
            generation: self.fixture.generation,
        }
    }

    /// The body that carries it, unless it is static.
    pub fn body(&self) -> Option<BodyRef<'a, S>> {
        self.world
            .body(self.world.scene().body_id(self.fixture.surface.body)?)
            .ok()
    }

    /// The shape where it now is in the world.
    pub fn shape(&self) -> Shape<S> {
        self.hull().to_shape(self.fixture.fine())
    }

    /// The middle of the shape, where it now is. For a polygon it is that of the box around it.
    pub fn center(&self) -> Vec2<S> {
        self.hull().form.center
    }

    pub(crate) fn hull(&self) -> Hull<'a, S> {
        self.world.scene().path(Key::of(self.link), Key::NONE).hull
    }

    /// Its tag, or its body's if that is 0.
    pub fn tag(&self) -> u16 {
        match self.fixture.surface.tag {
            0 => self.world.scene().body(self.fixture.surface.body).tag,
            tag => tag,
        }
    }

    /// What it is made of.
    pub fn material(&self) -> Material {
        self.fixture.surface.material
    }

    /// What it meets.
    pub fn filter(&self) -> Filter {
        self.fixture.surface.filter
    }

    /// Whether it is a sensor.
    pub fn is_sensor(&self) -> bool {
        self.fixture.surface.is(SurfaceFlags::SENSOR)
    }

    /// Whether it is solid from one side only.
    pub fn is_one_way(&self) -> bool {
        self.fixture.surface.is(SurfaceFlags::ONE_WAY)
    }

    /// Whether it is switched on.
    pub fn is_enabled(&self) -> bool {
        !self.fixture.surface.is(SurfaceFlags::OFF)
    }
}

impl<S: Scalar> fmt::Debug for ShapeRef<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Shape")
            .field(&self.id())
            .field(&self.shape())
            .finish()
    }
}

/// Two shapes whose contact has begun and not yet ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ContactRef<S = Fixed> {
    /// A dynamic body's shape.
    pub a: Part,
    /// What it touches.
    pub b: Part,
    /// Where.
    pub point: Vec2<S>,
    /// The direction from `a` to `b`.
    pub normal: Vec2<S>,
}

/// A joint in a world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct JointRef<S = Fixed> {
    /// Its handle.
    pub id: JointId,
    /// Its first body, unless that end is fixed to the world.
    pub a: Option<BodyId>,
    /// Its second body.
    pub b: BodyId,
    /// Where its two ends now are.
    pub points: [Vec2<S>; 2],
    /// How far `b` has turned from `a` since they were joined.
    pub angle: Angle,
}

impl<S: Scalar> WorldView<S> {
    /// A body.
    ///
    /// # Errors
    /// [`Error::StaleHandle`].
    pub fn body(&self, id: BodyId) -> Result<BodyRef<'_, S>, Error> {
        let scene = self.scene();
        Ok(BodyRef {
            world: self,
            state: scene.find_body(id)?,
            link: id.link,
            rate: scene.state.settings.rate(),
        })
    }

    /// All bodies.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_, S>> {
        let scene = self.scene();
        let (rate, bodies) = (scene.state.settings.rate(), scene.bodies.iter().enumerate());
        bodies
            .filter(|(_, state)| state.is_in_use())
            .map(move |(index, state)| BodyRef {
                world: self,
                state,
                link: Link::to(index),
                rate,
            })
    }

    /// A shape.
    ///
    /// # Errors
    /// [`Error::StaleHandle`].
    pub fn shape(&self, id: ShapeId) -> Result<ShapeRef<'_, S>, Error> {
        Ok(self.shape_ref(id.link, self.scene().find_shape(id)?))
    }

    /// All shapes, static or on a body.
    pub fn shapes(&self) -> impl Iterator<Item = ShapeRef<'_, S>> {
        let fixtures = self.scene().fixtures.iter().enumerate();
        fixtures
            .filter(|(_, fixture)| fixture.is_in_use())
            .map(|(index, fixture)| self.shape_ref(Link::to(index), fixture))
    }

    /// All lasting contacts.
    pub fn contacts(&self) -> impl Iterator<Item = ContactRef<S>> {
        let scene = self.scene();
        let lasting = scene
            .contacts
            .iter()
            .filter(|contact| contact.is(ContactFlags::BEGUN) && !contact.is(ContactFlags::SENSOR));
        lasting.map(move |contact| {
            let ([a, b], (point, normal)) = (
                contact.keys().map(|key| scene.part(key)),
                meeting_place(&scene.pair(contact.keys())),
            );
            ContactRef {
                a,
                b,
                point,
                normal: normal.to_vec2(),
            }
        })
    }

    /// A joint.
    ///
    /// # Errors
    /// [`Error::StaleHandle`].
    pub fn joint(&self, id: JointId) -> Result<JointRef<S>, Error> {
        let scene = self.scene();
        let joint = scene.find_joint(id)?;
        let (a, b) = (scene.body(joint.edge.a), scene.body(joint.edge.b));
        Ok(JointRef {
            id,
            a: scene.body_id(joint.edge.a),
            b: BodyId {
                link: joint.edge.b,
                generation: b.generation,
            },
            points: joint.points(a, b),
            angle: b.angle - a.angle - joint.reference,
        })
    }

    /// All joints.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<S>> {
        let joints = self
            .scene()
            .joints
            .iter()
            .enumerate()
            .filter(|(_, joint)| joint.is_in_use());
        joints.filter_map(|(index, joint)| {
            self.joint(JointId {
                link: Link::to(index),
                generation: joint.generation,
            })
            .ok()
        })
    }

    fn shape_ref<'a>(&'a self, link: Link, fixture: &'a Fixture<S>) -> ShapeRef<'a, S> {
        ShapeRef {
            world: self,
            fixture,
            link,
        }
    }
}

//! The character mover: a body that goes where it is told, as far as the world lets it.

mod mover;
mod riding;
mod slide;

use mover::{Mover, Push};

use crate::dynamics::{Body, BodyId, Collider, Key, SurfaceFlags};
use crate::error::{Error, Quantity};
use crate::limits::{MAX_SLOPE_DEGREES, MAX_STEP_HEIGHT};
use crate::num::{Angle, Dir, Fixed, Frac, IntoScalar, IntoVec2, Kernel, Scalar, Vec2};
use crate::world::{Part, WorldView, check_velocity};

/// The default strength, for each px² of the box around the character.
const STRENGTH_PER_AREA: f32 = 2_000.0;

/// A player or an enemy that walks, jumps and slides along what it meets.
///
/// It steers a kinematic body, so sensors notice it and dynamic bodies bounce off it. Call
/// [`move_and_slide`](Self::move_and_slide) before each tick. Keep it beside the world in a
/// snapshot: it is a small `Copy` value.
///
/// ```
/// use carom::{Character, Fixed, Shape, World, num};
///
/// let mut world = World::<Fixed, 1, 2, 2>::new();
/// world.add_static(Shape::segment((0, 100), (240, 100)))?;
/// let mut hero = Character::new(&mut world, Shape::rect(10, 16), (20, 60))?;
/// for _ in 0..60 {
///     let falling = hero.velocity().y + num::<Fixed>(10);
///     hero.move_and_slide(&mut world, (60, falling))?;
///     world.tick();
/// }
/// assert!(hero.is_on_ground());
/// assert_eq!(world.body(hero.body())?.position().y, 92);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character<S = Fixed> {
    body: BodyId,
    velocity: Vec2<S>,
    footing: Option<Footing<S>>,
    /// The cosine of the slope limit. Negative if that is out of range.
    least_level: Frac<S>,
    step_height: S,
    snap_distance: S,
    strength: f32,
    is_top_down: bool,
    is_dropping: bool,
}

/// What a character stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Footing<S> {
    key: Key,
    /// The generation of the fixture, unless it is a tile.
    generation: u16,
    normal: Dir<S>,
    /// The speed of its conveyor, in px/s.
    belt: S,
    /// Whether two walls hold the character up, and there is nothing to walk on.
    is_wedge: bool,
}

/// Something that a character met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Obstacle<S = Fixed> {
    /// The shape or tile.
    pub part: Part,
    /// The unit vector out of it.
    pub normal: Vec2<S>,
}

/// How a character's move will end, once the tick has carried it out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Movement<S = Fixed> {
    /// What is left of the velocity, in px/s. On a platform it is relative to the platform.
    pub velocity: Vec2<S>,
    /// What it stands on.
    pub ground: Option<Obstacle<S>>,
    /// What it ran into that is too steep to stand on.
    pub wall: Option<Obstacle<S>>,
    /// What it hit with its head.
    pub ceiling: Option<Obstacle<S>>,
    /// Whether it is inside something, with no way out.
    pub is_crushed: bool,
}

impl<S: Scalar> Character<S> {
    /// Adds a character's body to the world. A box is the cheapest shape, and an upright capsule
    /// slips around corners. The collider's filter says what blocks it.
    ///
    /// # Errors
    /// Those of [`WorldView::add`].
    pub fn new(
        world: &mut WorldView<S>,
        collider: impl Into<Collider<S>>,
        position: impl IntoVec2<S>,
    ) -> Result<Self, Error> {
        let collider = collider.into();
        let body = world.add(
            Body::kinematic(collider)
                .at(position)
                .lock_rotation()
                .tag(collider.tag),
        )?;
        let size = collider.shape.bounds().size().to_f32();
        let character = Self {
            body,
            velocity: Vec2::ZERO,
            footing: None,
            least_level: Frac::ZERO,
            step_height: S::of(4.0),
            snap_distance: S::of(4.0),
            strength: STRENGTH_PER_AREA * size.x * size.y,
            is_top_down: false,
            is_dropping: false,
        };
        Ok(character.slope_limit(Angle::degrees(50)))
    }

    /// The steepest slope that it can stand on and walk up. The default is 50°.
    #[must_use]
    pub fn slope_limit(self, limit: Angle) -> Self {
        let is_in_range =
            (0..=Angle::degrees(MAX_SLOPE_DEGREES).to_bits()).contains(&limit.to_bits());
        // A slope right at the limit is within it, however its normal was rounded.
        let least_level = if is_in_range {
            limit.axis().x - Frac::from_q15(4)
        } else {
            -Frac::one()
        };
        Self {
            least_level,
            ..self
        }
    }

    /// The highest step that it walks up, in px. The default is 4.
    #[must_use]
    pub fn step_height(self, height: impl IntoScalar<S>) -> Self {
        Self {
            step_height: height.into_scalar(),
            ..self
        }
    }

    /// The deepest drop that it walks down without leaving the ground, in px, on top of twice
    /// one tick's stride. The default is 4.
    #[must_use]
    pub fn snap_distance(self, distance: impl IntoScalar<S>) -> Self {
        Self {
            snap_distance: distance.into_scalar(),
            ..self
        }
    }

    /// The most force with which it pushes a dynamic body, in mass·px/s². The default is 2,000
    /// times the area of the box around it.
    #[must_use]
    pub fn strength(self, force: impl IntoScalar<f32>) -> Self {
        Self {
            strength: force.into_scalar(),
            ..self
        }
    }

    /// For a game seen from above: there is no ground, and it slides along everything as a wall.
    #[must_use]
    pub fn top_down(self) -> Self {
        Self {
            is_top_down: true,
            footing: None,
            ..self
        }
    }

    /// Its body, to read its position, attach hitboxes to it or remove it.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// The [`Movement::velocity`] of its last move. Add gravity to it for the next.
    pub fn velocity(&self) -> Vec2<S> {
        self.velocity
    }

    /// Whether its last move ended on the ground.
    pub fn is_on_ground(&self) -> bool {
        self.footing.is_some()
    }

    /// Has its next move fall through the one-way platform that it stands on, if it is on one.
    pub fn drop_through(&mut self) {
        self.is_dropping = self.is_on_ground();
    }

    /// Puts it somewhere else, at rest and off the ground.
    ///
    /// # Errors
    /// Those of [`WorldView::teleport`].
    pub fn teleport(
        &mut self,
        world: &mut WorldView<S>,
        position: impl IntoVec2<S>,
    ) -> Result<(), Error> {
        world.teleport(self.body, position)?;
        world.engine().set_step(self.body.link, Vec2::ZERO);
        (self.velocity, self.footing) = (Vec2::ZERO, None);
        Ok(())
    }

    /// Works out one tick's move at `velocity`, in px/s. The next tick carries the body there.
    ///
    /// Gravity is the game's to add. On the ground, `velocity.x` is kept on slopes, and any upward
    /// `velocity.y` is a jump. Set the velocities of platforms first.
    ///
    /// # Errors
    /// [`Error::StaleHandle`], or [`Error::OutOfRange`] for the velocity or one of the settings.
    pub fn move_and_slide(
        &mut self,
        world: &mut WorldView<S>,
        velocity: impl IntoVec2<S>,
    ) -> Result<Movement<S>, Error> {
        self.steer(world, velocity.into_vec2())
    }

    #[inline(never)]
    fn steer(&mut self, world: &mut WorldView<S>, velocity: Vec2<S>) -> Result<Movement<S>, Error> {
        check_velocity(velocity)?;
        self.check_settings()?;
        let mut movement = Movement {
            velocity,
            ground: None,
            wall: None,
            ceiling: None,
            is_crushed: false,
        };
        let scene = world.scene();
        let body = scene.find_body(self.body)?;
        let mut mover = Mover::new(&scene, self, body, &mut movement);
        let is_sure_footed = mover.run();
        let (step, footing, push) = (mover.finish(body.position), mover.footing, mover.push);
        (self.velocity, self.footing, self.is_dropping) = (movement.velocity, footing, false);

        let mut engine = world.engine();
        let own = engine.bodies[self.body.link].first_fixture;
        let flags = &mut engine.fixtures[own].surface.flags;
        flags.set(SurfaceFlags::WALKER, !self.is_top_down);
        flags.set(SurfaceFlags::SURE_FOOTED, is_sure_footed);
        // One step only, so that a character which the game stops moving does not drift through a
        // wall.
        engine.take_one_step(self.body.link, step);
        if let Some(Push {
            shape,
            normal,
            change,
            blow,
        }) = push
        {
            engine.shove([shape, Key::of(own)], normal, change, blow);
        }
        Ok(movement)
    }

    fn check_settings(&self) -> Result<(), Error> {
        let is_a_step = |length: S| length >= S::ZERO && length <= S::from_int(MAX_STEP_HEIGHT);
        Quantity::Size.require(is_a_step(self.step_height) && is_a_step(self.snap_distance))?;
        Quantity::Direction.require(self.least_level > Frac::ZERO)?;
        // Positive floats are in the order of their bits, which spares a chip with no FPU a call.
        Quantity::Force.require(self.strength.bits() <= f32::INFINITY.bits())
    }
}

//! A joint, as a game describes it.

use super::BodyId;
use crate::num::{Fixed, IntoScalar, IntoVec2, Scalar, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum JointKind {
    #[default]
    Hinge,
    Weld,
    Slider,
    Rod,
    Rope,
    Spring,
    Drag,
    /// A rod or a rope too short to have a direction. It holds as a hinge does.
    Tie,
}

impl JointKind {
    /// Whether it acts on the distance between two points.
    #[inline(always)]
    pub fn has_length(self) -> bool {
        matches!(self, Self::Rod | Self::Rope | Self::Spring)
    }
}

/// A speed in rad/s or px/s, and the most torque or force that is spent on it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Motor<S> {
    pub speed: S,
    pub strength: f32,
}

/// A joint to [add](crate::WorldView::add_joint) to a world.
///
/// Its first end, `a`, is a body or `None` for the world. Points are in the world, and the bodies
/// are joined as they stand when the joint is added.
///
/// ```
/// use carom::{Body, Fixed, Joint, Shape, World};
///
/// let mut world = World::<Fixed, 1, 1, 0, 1>::new();
/// let wheel = world.add(Body::dynamic(Shape::circle(10)).at((50, 50)))?;
/// world.add_joint(Joint::hinge(None, wheel, (50, 50)).motor(3, 1e7))?;
/// world.tick();
/// assert!((world.body(wheel)?.spin().to_num::<f32>() - 3.0).abs() < 0.01);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Joint<S = Fixed> {
    pub(crate) kind: JointKind,
    pub(crate) a: Option<BodyId>,
    pub(crate) b: BodyId,
    pub(crate) anchors: [Vec2<S>; 2],
    pub(crate) axis: Vec2<S>,
    pub(crate) length: Option<S>,
    pub(crate) limits: Option<[S; 2]>,
    pub(crate) motor: Option<Motor<S>>,
    /// The frequency in Hz, and the damping ratio.
    pub(crate) spring: [S; 2],
    pub(crate) collides: bool,
}

impl<S: Scalar> Joint<S> {
    fn new(kind: JointKind, a: Option<BodyId>, b: BodyId, anchors: [Vec2<S>; 2]) -> Self {
        let collides = kind.has_length();
        Self {
            kind,
            a,
            b,
            anchors,
            axis: Vec2::ZERO,
            length: None,
            limits: None,
            motor: None,
            spring: [S::ZERO; 2],
            collides,
        }
    }

    /// A pin at `point`, about which the bodies turn. It can have limits and a motor.
    pub fn hinge(a: impl Into<Option<BodyId>>, b: BodyId, point: impl IntoVec2<S>) -> Self {
        Self::new(JointKind::Hinge, a.into(), b, [point.into_vec2(); 2])
    }

    /// Fixes the bodies together at `point`. Any point holds alike, so the world may move it to
    /// where the joint is stiffest.
    pub fn weld(a: impl Into<Option<BodyId>>, b: BodyId, point: impl IntoVec2<S>) -> Self {
        Self::new(JointKind::Weld, a.into(), b, [point.into_vec2(); 2])
    }

    /// Lets `b` slide along the line through `point` in `direction`, which is fixed to `a`, without
    /// turning. It can have limits and a motor.
    pub fn slider(
        a: impl Into<Option<BodyId>>,
        b: BodyId,
        point: impl IntoVec2<S>,
        direction: impl IntoVec2<S>,
    ) -> Self {
        Self {
            axis: direction.into_vec2(),
            ..Self::new(JointKind::Slider, a.into(), b, [point.into_vec2(); 2])
        }
    }

    /// Keeps a point on each body at the same distance.
    pub fn rod(
        a: impl Into<Option<BodyId>>,
        b: BodyId,
        on_a: impl IntoVec2<S>,
        on_b: impl IntoVec2<S>,
    ) -> Self {
        Self::new(
            JointKind::Rod,
            a.into(),
            b,
            [on_a.into_vec2(), on_b.into_vec2()],
        )
    }

    /// Keeps a point on each body from moving further apart.
    pub fn rope(
        a: impl Into<Option<BodyId>>,
        b: BodyId,
        on_a: impl IntoVec2<S>,
        on_b: impl IntoVec2<S>,
    ) -> Self {
        Self {
            kind: JointKind::Rope,
            ..Self::rod(a, b, on_a, on_b)
        }
    }

    /// A spring between a point on each body. It swings `hertz` times a second whatever the masses.
    /// A `damping` of 0 swings for ever, and 1 settles without overshooting. Tied off centre it
    /// is as stiff, and so rocks a body faster. Above a sixth of the tick rate, ticks cannot follow
    /// a swing, and it dies out whatever the damping.
    pub fn spring(
        a: impl Into<Option<BodyId>>,
        b: BodyId,
        on_a: impl IntoVec2<S>,
        on_b: impl IntoVec2<S>,
        hertz: impl IntoScalar<S>,
        damping: impl IntoScalar<S>,
    ) -> Self {
        let spring = [hertz.into_scalar(), damping.into_scalar()];
        Self {
            kind: JointKind::Spring,
            spring,
            ..Self::rod(a, b, on_a, on_b)
        }
    }

    /// Grabs a body at `point`, to pull it wherever [`drag_to`](crate::WorldView::drag_to) says.
    /// It pulls with at most 20,000 px/s² times the body's mass, so walls still stop the body.
    pub fn drag(body: BodyId, point: impl IntoVec2<S>) -> Self {
        Self::new(JointKind::Drag, None, body, [point.into_vec2(); 2])
    }

    /// The length of a rod, rope or spring, in px. The default is the distance between its points.
    pub fn length(self, length: impl IntoScalar<S>) -> Self {
        Self {
            length: Some(length.into_scalar()),
            ..self
        }
    }

    /// How far a hinge turns (in radians, within ±π) or a slider slides (in px) from where it
    /// starts.
    pub fn limits(self, least: impl IntoScalar<S>, most: impl IntoScalar<S>) -> Self {
        Self {
            limits: Some([least.into_scalar(), most.into_scalar()]),
            ..self
        }
    }

    /// Drives a hinge at `speed` rad/s with at most the torque `strength`, or a slider at `speed`
    /// px/s with at most that force. A speed of 0 makes it a brake.
    pub fn motor(self, speed: impl IntoScalar<S>, strength: impl IntoScalar<f32>) -> Self {
        Self {
            motor: Some(Motor {
                speed: speed.into_scalar(),
                strength: strength.into_scalar(),
            }),
            ..self
        }
    }

    /// Whether the two bodies collide. By default they do on a rod, a rope or a spring.
    pub fn collides(self, collides: bool) -> Self {
        Self { collides, ..self }
    }
}

//! The shapes, and how to make and move them.

use super::{Aabb, Polygon};
use crate::error::{Error, Quantity};
use crate::limits::{MAX_CORNERS, MAX_POSITION, MAX_RADIUS, MAX_REACH};
use crate::num::{Angle, Fixed, IntoScalar, IntoVec2, Scalar, Vec2, vec2};

/// A convex shape, with its place.
///
/// On a body, the place is relative to the body. Anywhere else it is in the world.
///
/// ```
/// use carom::{Angle, Shape};
///
/// let peg: Shape = Shape::circle(3).translated((120, 80));
/// let ramp: Shape = Shape::rect(60, 4).rotated(Angle::degrees(20)).translated((50, 200));
/// let spike: Shape = Shape::triangle((0, 240), (16, 240), (8, 224))?;
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Shape<S = Fixed> {
    /// A disc.
    Circle {
        /// The centre.
        center: Vec2<S>,
        /// The radius.
        radius: S,
    },
    /// A line with no thickness, solid from both sides.
    Segment {
        /// One end.
        a: Vec2<S>,
        /// The other end.
        b: Vec2<S>,
    },
    /// All points within `radius` of a segment.
    Capsule {
        /// The centre of one end cap.
        a: Vec2<S>,
        /// The centre of the other end cap.
        b: Vec2<S>,
        /// Half of the thickness.
        radius: S,
    },
    /// A box.
    Rect {
        /// The centre.
        center: Vec2<S>,
        /// Half of the width and of the height.
        half_size: Vec2<S>,
        /// The rotation about the centre.
        angle: Angle,
    },
    /// A triangle, or another convex polygon.
    Polygon(Polygon<S>),
}

impl<S: Scalar> Shape<S> {
    /// A circle around the origin.
    #[inline]
    pub fn circle(radius: impl IntoScalar<S>) -> Self {
        Self::Circle {
            center: Vec2::ZERO,
            radius: radius.into_scalar(),
        }
    }

    /// A circle with no radius, for queries.
    #[inline(always)]
    pub(crate) fn point(center: Vec2<S>) -> Self {
        Self::Circle {
            center,
            radius: S::ZERO,
        }
    }

    /// A box of this full width and height, around the origin.
    #[inline]
    pub fn rect(width: impl IntoScalar<S>, height: impl IntoScalar<S>) -> Self {
        // A number that did not fit must stay out of range, so it is not halved.
        let half = |size: S| {
            if size < S::from_int(i32::MAX) {
                size.halved(1)
            } else {
                size
            }
        };
        Self::Rect {
            center: Vec2::ZERO,
            half_size: vec2(width, height).map(half),
            angle: Angle::ZERO,
        }
    }

    /// A segment from `a` to `b`.
    #[inline]
    pub fn segment(a: impl IntoVec2<S>, b: impl IntoVec2<S>) -> Self {
        Self::Segment {
            a: a.into_vec2(),
            b: b.into_vec2(),
        }
    }

    /// All points within `radius` of the segment from `a` to `b`.
    #[inline]
    pub fn capsule(a: impl IntoVec2<S>, b: impl IntoVec2<S>, radius: impl IntoScalar<S>) -> Self {
        Self::Capsule {
            a: a.into_vec2(),
            b: b.into_vec2(),
            radius: radius.into_scalar(),
        }
    }

    /// A triangle, in either winding.
    ///
    /// # Errors
    /// [`Error::FlatPolygon`] if the corners are in line, or [`Error::OutOfRange`].
    pub fn triangle(
        a: impl IntoVec2<S>,
        b: impl IntoVec2<S>,
        c: impl IntoVec2<S>,
    ) -> Result<Self, Error> {
        Polygon::new(&[a.into_vec2(), b.into_vec2(), c.into_vec2()]).map(Self::Polygon)
    }

    /// A convex polygon with up to 8 corners, in either winding.
    ///
    /// # Errors
    /// [`Error::ConcavePolygon`], [`Error::FlatPolygon`], [`Error::TooManyCorners`] or
    /// [`Error::OutOfRange`].
    pub fn polygon(corners: &[impl IntoVec2<S> + Copy]) -> Result<Self, Error> {
        // One more than the limit, since many tools repeat the first corner at the end.
        let mut points = [Vec2::ZERO; MAX_CORNERS + 1];
        let points = points
            .get_mut(..corners.len())
            .ok_or(Error::TooManyCorners)?;
        for (point, corner) in points.iter_mut().zip(corners) {
            *point = corner.into_vec2();
        }
        Polygon::new(points).map(Self::Polygon)
    }

    /// The shape moved by `offset`.
    #[must_use]
    pub fn translated(self, offset: impl IntoVec2<S>) -> Self {
        self.placed(offset.into_vec2(), Angle::ZERO)
    }

    /// The shape rotated about the origin.
    #[must_use]
    pub fn rotated(self, angle: Angle) -> Self {
        self.placed(Vec2::ZERO, angle)
    }

    /// The shape rotated about the origin, and then moved.
    #[inline(never)]
    pub(crate) fn placed(mut self, offset: Vec2<S>, rotation: Angle) -> Self {
        let limit = S::from_int(2 * MAX_POSITION);
        // A point or an offset that is out of range must not be brought back into it.
        let place = |point: &mut Vec2<S>| match (point.is_within(limit), offset.is_within(limit)) {
            (true, true) => *point = point.rotated(rotation).plus(offset),
            (true, false) => *point = offset,
            (false, _) => {}
        };
        match &mut self {
            Self::Circle { center, .. } => place(center),
            Self::Segment { a, b } | Self::Capsule { a, b, .. } => {
                [a, b].into_iter().for_each(place)
            }
            Self::Rect { center, angle, .. } => {
                place(center);
                *angle += rotation;
            }
            Self::Polygon(polygon) => polygon.corners_mut().iter_mut().for_each(place),
        }
        self
    }

    /// Checks the shape against the [`limits`](crate::limits).
    ///
    /// # Errors
    /// [`Error::OutOfRange`], naming the position or the size.
    pub fn validate(&self) -> Result<(), Error> {
        self.check(false)
    }

    /// Whether queries can take the shape: it is valid, but for sizes of zero.
    pub(crate) fn is_in_range(&self) -> bool {
        self.check(true).is_ok()
    }

    #[inline(never)]
    fn check(&self, may_be_empty: bool) -> Result<(), Error> {
        let is_placed = |point: Vec2<S>| point.is_within(S::from_int(MAX_POSITION));
        let fits = |size: S, most: i32| {
            size <= S::from_int(most) && (size > S::ZERO || may_be_empty && size == S::ZERO)
        };
        let (is_placed, fits) = match *self {
            Self::Circle { center, radius } => (is_placed(center), fits(radius, MAX_RADIUS)),
            Self::Segment { a, b } => (is_placed(a) && is_placed(b), true),
            Self::Capsule { a, b, radius } => {
                (is_placed(a) && is_placed(b), fits(radius, MAX_RADIUS))
            }
            Self::Rect {
                center, half_size, ..
            } => (
                is_placed(center),
                fits(half_size.x, MAX_POSITION) && fits(half_size.y, MAX_POSITION),
            ),
            Self::Polygon(ref polygon) => {
                let bounds = polygon.bounds();
                (
                    is_placed(bounds.min()) && is_placed(bounds.max()),
                    bounds.half_size().is_within(S::from_int(MAX_REACH)),
                )
            }
        };
        Quantity::Position.require(is_placed)?;
        Quantity::Size.require(fits)
    }
}

impl<S: Scalar> From<Aabb<S>> for Shape<S> {
    fn from(aabb: Aabb<S>) -> Self {
        Self::Rect {
            center: aabb.center(),
            half_size: aabb.half_size(),
            angle: Angle::ZERO,
        }
    }
}

//! An axis-aligned box, and a radius around it. Circles and unturned boxes are nothing more.

use core::cmp::Ordering;

use super::point::Point;
use crate::geometry::Shape;
use crate::num::{Angle, Exact, Vec2};

#[derive(Clone, Copy)]
pub(super) struct Block<N> {
    pub min: Point<N>,
    pub max: Point<N>,
    pub radius: N,
}

impl<N: Exact> Block<N> {
    /// The block that a shape is, if it is one.
    #[inline(always)]
    pub fn of(shape: &Shape<N::Scalar>) -> Option<Self> {
        match *shape {
            Shape::Circle { center, radius } => Some(Self::at(Point::of(center), N::of(radius))),
            Shape::Rect {
                center,
                half_size,
                angle: Angle::ZERO,
            } => Some(Self {
                min: Point::of(center) - Point::of(half_size),
                max: Point::of(center) + Point::of(half_size),
                radius: N::default(),
            }),
            Shape::Segment { a, b } => Self::along(a, b, N::default()),
            Shape::Capsule { a, b, radius } => Self::along(a, b, N::of(radius)),
            _ => None,
        }
    }

    #[inline(always)]
    fn along(a: Vec2<N::Scalar>, b: Vec2<N::Scalar>, radius: N) -> Option<Self> {
        let mut block = Self::at(Point::of(a), radius);
        block.include(Point::of(b));
        (a.x == b.x || a.y == b.y).then_some(block)
    }

    #[inline(always)]
    pub fn at(center: Point<N>, radius: N) -> Self {
        Self {
            min: center,
            max: center,
            radius,
        }
    }

    #[inline(always)]
    pub fn include(&mut self, point: Point<N>) {
        self.min = self.min.zip(point, N::smaller);
        self.max = self.max.zip(point, N::larger);
    }

    #[inline(always)]
    pub fn is_sharp(&self) -> bool {
        self.radius.sign().is_eq()
    }

    /// How far the boxes are apart along each axis.
    #[inline(always)]
    fn apart(&self, other: &Self) -> Point<N> {
        (self.min - other.max).zip(other.min - self.max, N::larger)
    }

    /// The sign of the gap.
    #[inline(always)]
    pub fn gap(&self, other: &Self) -> Ordering {
        let (apart, radius) = (self.apart(other), self.radius + other.radius);
        if apart.x.smaller(apart.y).sign().is_gt() {
            apart.length_against(radius)
        } else {
            apart.x.larger(apart.y).compare(radius)
        }
    }

    /// The sign of the gap without the radii.
    #[inline(always)]
    pub fn core_gap(&self, other: &Self) -> Ordering {
        let apart = self.apart(other);
        apart.x.larger(apart.y).sign()
    }

    /// The sign of how far `inner` sticks out of the box around this block.
    #[inline(always)]
    pub fn excess(&self, inner: &Self) -> Ordering {
        let out = (self.min - inner.min).zip(inner.max - self.max, N::larger);
        out.x.larger(out.y).compare(self.radius - inner.radius)
    }
}

//! The box around a shape.

use crate::collision::{Form, Outline};
use crate::geometry::{Aabb, Shape};
use crate::num::{Angle, Scalar, Vec2};

impl<S: Scalar> Shape<S> {
    /// The smallest axis-aligned box that holds the shape.
    pub fn bounds(&self) -> Aabb<S> {
        let around = |a: Vec2<S>, b: Vec2<S>, radius: S| {
            let (core, margin) = (Aabb::from_min_max(a, b), Vec2::new(radius, radius));
            Aabb::from_min_max(core.min().minus(margin), core.max().plus(margin))
        };
        match *self {
            Self::Circle { center, radius } => around(center, center, radius),
            Self::Segment { a, b } => Aabb::from_min_max(a, b),
            Self::Capsule { a, b, radius } => around(a, b, radius),
            Self::Rect { center, angle, .. } if angle != Angle::ZERO && self.is_in_range() => {
                let [across, down] = self.half_sides();
                Aabb::from_center(center, across.abs() + down.abs())
            }
            Self::Rect {
                center, half_size, ..
            } => Aabb::from_center(center, half_size),
            Self::Polygon(ref polygon) => polygon.bounds(),
        }
    }

    /// A box that holds the shape. That of a turned box is larger than it need be, and far cheaper.
    #[inline(always)]
    pub(super) fn rough_bounds(&self) -> Aabb<S> {
        match *self {
            Self::Rect {
                center,
                half_size: Vec2 { x, y },
                angle,
            } if angle != Angle::ZERO => {
                let reach = x.at_least(y).plus(x.at_most(y).halved(1)).plus(S::ONE);
                Aabb::from_center(center, Vec2::new(reach, reach))
            }
            _ => self.bounds(),
        }
    }

    /// From the centre of a box to the middles of two sides, clockwise, as the world places them.
    #[inline(never)]
    pub(super) fn half_sides(&self) -> [Vec2<S>; 2] {
        let (form, fine) = Form::of(self, &mut Outline::new());
        let along = |length: S| form.axis.rotate_finely(fine, Vec2::new(length, S::ZERO));
        [along(form.half.x), along(form.half.y).perp()]
    }
}

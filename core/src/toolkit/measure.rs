//! How far apart two shapes are, or how deep in each other.

use super::placed::{Measure, Placed};
use crate::geometry::Shape;
use crate::num::{Fixed, IntoVec2, Scalar, Vec2};

/// Where two shapes touch, and the shortest move that parts them. See [`Shape::contact`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Penetration<S = Fixed> {
    /// Halfway between the two surfaces where they overlap most.
    pub point: Vec2<S>,
    /// The unit vector out of the other shape, towards the first.
    pub normal: Vec2<S>,
    /// How far the first shape must move along `normal` to only touch.
    pub depth: S,
}

impl<S: Scalar> Shape<S> {
    /// The distance between the shapes: zero if they touch or overlap.
    ///
    /// A distance that [`Fixed`] cannot hold, or to a shape out of range, is the largest number.
    pub fn distance(&self, other: &Self) -> S {
        Placed::with_pair(self, other, |a, b| Some(a.distance(b)))
            .map_or(S::of(f32::MAX), |distance| distance.at_least(S::ZERO))
    }

    /// The distance to a point: zero if it is inside.
    pub fn distance_to_point(&self, point: impl IntoVec2<S>) -> S {
        self.distance(&Self::point(point.into_vec2()))
    }

    /// The point of this shape and the point of `other` that are closest to each other, or `None`
    /// if the shapes overlap.
    ///
    /// ```
    /// use carom::{Shape, vec2};
    ///
    /// let ball: Shape = Shape::circle(5).translated((30, 0));
    /// let floor = Shape::segment((0, 20), (100, 20));
    /// assert_eq!(ball.closest_points(&floor), Some((vec2(30, 5), vec2(30, 20))));
    /// assert_eq!(ball.distance(&floor), 15);
    /// ```
    pub fn closest_points(&self, other: &Self) -> Option<(Vec2<S>, Vec2<S>)> {
        if self.overlaps(other) {
            return None;
        }
        self.measure(other).map(|gap| gap.ends())
    }

    /// The point of the shape that is closest to `point`: that point itself if it is inside, or
    /// if either is out of range.
    pub fn closest_point(&self, point: impl IntoVec2<S>) -> Vec2<S> {
        let point = point.into_vec2();
        match self.measure(&Self::point(point)) {
            Some(gap) if gap.distance > S::ZERO => gap.ends().0,
            _ => point,
        }
    }

    /// The contact's point, normal and depth, if the shapes [touch](Self::touches).
    ///
    /// ```
    /// use carom::{Shape, vec2};
    ///
    /// let player: Shape = Shape::rect(8, 16).translated((50, 95));
    /// let ground = Shape::rect(200, 20).translated((100, 110));
    /// let contact = player.contact(&ground).unwrap();
    /// assert_eq!(contact.normal * contact.depth, vec2(0, -3));
    /// ```
    pub fn contact(&self, other: &Self) -> Option<Penetration<S>> {
        if !self.touches(other) {
            return None;
        }
        self.measure(other).map(|gap| Penetration {
            point: gap.middle,
            normal: (-gap.normal).to_vec2(),
            depth: (-gap.distance).at_least(S::ZERO),
        })
    }

    #[inline(never)]
    fn measure(&self, other: &Self) -> Option<Measure<S>> {
        Placed::with_pair(self, other, |a, b| Some(a.measure(Vec2::ZERO, b)))
    }
}

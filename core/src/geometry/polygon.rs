//! Convex polygons.

use core::cmp::Ordering;

use super::Aabb;
use crate::error::{Error, Quantity};
use crate::limits::{MAX_CORNERS, MAX_POSITION};
use crate::num::{Exact, Fixed, Scalar, Signed, Vec2};

/// A convex polygon with 3 to 8 corners. [`Shape::polygon`](super::Shape::polygon) makes one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Polygon<S = Fixed> {
    corners: [Vec2<S>; MAX_CORNERS],
    count: u8,
}

/// `Greater` if the path from `a` through `b` to `c` turns clockwise on screen. Exact.
#[inline(never)]
pub(crate) fn turn<S: Scalar>(a: Vec2<S>, b: Vec2<S>, c: Vec2<S>) -> Ordering {
    let (side, reach) = (b - a, c - a);
    let product = |x: S, y: S| S::Narrow::of(x).times(Exact::of(y));
    product(side.x, reach.y).compare(product(side.y, reach.x))
}

impl<S: Scalar> Polygon<S> {
    pub(crate) fn new(points: &[Vec2<S>]) -> Result<Self, Error> {
        for &point in points {
            Quantity::Position.require_within(point, MAX_POSITION)?;
        }

        // Convex means that no two points lie on opposite sides of the sides' lines.
        let mut winding = Ordering::Equal;
        for (a, b) in sides(points) {
            for side in points.iter().map(|&point| turn(a, b, point)) {
                if side.is_ne() && side == winding.reverse() {
                    return Err(Error::ConcavePolygon);
                }
                winding = winding.then(side);
            }
        }

        // Repeated points and points along a side are no corners.
        let mut polygon = Self {
            corners: [Vec2::ZERO; MAX_CORNERS],
            count: 0,
        };
        let mut before = sides(points).filter(|(a, b)| a != b).last().map(|(a, _)| a);
        for (point, next) in sides(points).filter(|(a, b)| a != b) {
            let is_corner = before.is_some_and(|before| turn(before, point, next).is_ne());
            if is_corner && !polygon.corners().contains(&point) {
                let slot = polygon.corners.get_mut(usize::from(polygon.count));
                *slot.ok_or(Error::TooManyCorners)? = point;
                polygon.count += 1;
            }
            before = Some(point);
        }
        if polygon.count < 3 {
            return Err(Error::FlatPolygon);
        }
        if winding.is_lt() {
            polygon.corners_mut().reverse();
        }
        Ok(polygon)
    }

    /// A polygon from corners that are known to be convex and clockwise.
    pub(crate) fn from_convex(points: impl Iterator<Item = Vec2<S>>) -> Self {
        let mut polygon = Self {
            corners: [Vec2::ZERO; MAX_CORNERS],
            count: 0,
        };
        for (slot, point) in polygon.corners.iter_mut().zip(points) {
            *slot = point;
            polygon.count += 1;
        }
        polygon
    }

    /// The corners, clockwise on screen.
    pub fn corners(&self) -> &[Vec2<S>] {
        &self.corners[..usize::from(self.count).min(MAX_CORNERS)]
    }

    pub(crate) fn corners_mut(&mut self) -> &mut [Vec2<S>] {
        &mut self.corners[..usize::from(self.count).min(MAX_CORNERS)]
    }

    #[inline(never)]
    pub(crate) fn bounds(&self) -> Aabb<S> {
        let first = Aabb::from_min_max(self.corners[0], self.corners[0]);
        self.corners()
            .iter()
            .fold(first, |bounds, &corner| bounds.including(corner))
    }
}

/// Each item of a closed loop, with the one after it.
pub(crate) fn sides<T: Copy>(points: &[T]) -> impl Iterator<Item = (T, T)> {
    let after = |i: usize| *points.get(i + 1).unwrap_or(&points[0]);
    points
        .iter()
        .enumerate()
        .map(move |(i, &point)| (point, after(i)))
}

/// The corners of a [`Shape::Rect`](super::Shape::Rect), in order.
#[cfg(feature = "embedded-graphics")]
pub(crate) fn rect_corners<S: Scalar>(
    center: Vec2<S>,
    half_size: Vec2<S>,
    angle: crate::num::Angle,
) -> [Vec2<S>; 4] {
    let sides = [
        Vec2::new(half_size.x, S::ZERO),
        Vec2::new(S::ZERO, half_size.y),
    ];
    box_corners(center, sides.map(|side| side.rotated(angle)))
}

/// The corners of a box, in order, from its centre and the ways to the middles of two sides.
#[cfg(feature = "embedded-graphics")]
pub(crate) fn box_corners<S: Scalar>(
    center: Vec2<S>,
    [across, down]: [Vec2<S>; 2],
) -> [Vec2<S>; 4] {
    let (top, bottom) = (center.minus(down), center.plus(down));
    [
        top.minus(across),
        top.plus(across),
        bottom.plus(across),
        bottom.minus(across),
    ]
}

//! Any shape, as the corners of its core and a radius.

use core::cmp::Ordering::{self, Greater, Less};

use super::block::Block;
use super::point::Point;
use crate::geometry::{Shape, sides};
use crate::limits::MAX_CORNERS;
use crate::num::{Exact, Signed};

pub(super) type Corners<N> = heapless::Vec<Point<N>, MAX_CORNERS>;

pub(super) struct Figure<'a, N> {
    /// Clockwise on screen. No two in a row are the same.
    corners: &'a [Point<N>],
    /// The box around the corners, and the radius.
    block: Block<N>,
    is_box: bool,
}

impl<'a, N: Exact> Figure<'a, N> {
    #[inline(never)]
    pub fn of(shape: &Shape<N::Scalar>, corners: &'a mut Corners<N>) -> Self {
        match *shape {
            Shape::Circle { center, .. } => add(corners, Point::of(center)),
            Shape::Segment { a, b } | Shape::Capsule { a, b, .. } => {
                add(corners, Point::of(a));
                add(corners, Point::of(b));
            }
            Shape::Rect { center, .. } => {
                let [across, down] = shape.half_sides();
                let (center, across, down) =
                    (Point::of(center), Point::of(across), Point::of(down));
                add(corners, center - across - down);
                add(corners, center + across - down);
                add(corners, center + across + down);
                add(corners, center - across + down);
            }
            Shape::Polygon(ref polygon) => {
                for &corner in polygon.corners() {
                    add(corners, Point::of(corner));
                }
            }
        }
        let corners = match corners.as_slice() {
            [first, .., last] if first == last => &corners[..corners.len() - 1],
            all => all,
        };
        let radius = match *shape {
            Shape::Circle { radius, .. } | Shape::Capsule { radius, .. } => N::of(radius),
            _ => N::default(),
        };
        let mut block = Block::at(corners[0], radius);
        corners[1..]
            .iter()
            .for_each(|&corner| block.include(corner));
        Self {
            corners,
            block,
            is_box: matches!(shape, Shape::Rect { .. }),
        }
    }

    /// The sign of the gap, by separating axes and then by the distances from corners to sides.
    #[inline(always)]
    pub fn gap(&self, other: &Figure<N>) -> Ordering {
        if self.block.gap(&other.block) == Greater {
            return Greater;
        }
        // The boxes stand in for the axes that points and segments in line lack.
        let mut gap = self.block.core_gap(&other.block);
        for (a, b) in [(self, other), (other, self)] {
            if gap != Greater {
                gap = gap.max(a.widest_gap(b.corners));
            }
        }
        let radius = self.block.radius + other.block.radius;
        if radius.sign().is_eq() {
            return gap;
        }
        if gap != Greater {
            return Less;
        }
        // No corner is nearer to a point than the sides that meet at it.
        for (a, b) in [(self, other), (other, self)] {
            if a.corners.len() > 1 || b.corners.len() == 1 {
                for &corner in b.corners {
                    gap = gap.min(a.distance_to(corner, radius));
                    if gap == Less {
                        return Less;
                    }
                }
            }
        }
        gap
    }

    /// The sign of how far `inner` sticks out.
    #[inline(always)]
    pub fn excess(&self, inner: &Figure<N>) -> Ordering {
        if self.block.excess(&inner.block) == Greater {
            return Greater;
        }
        let room = self.block.radius - inner.block.radius;
        let mut excess = Less;
        for &corner in inner.corners {
            excess = excess.max(match self.corners {
                [_] | [_, _] if room.sign() == Less => Greater,
                [_] | [_, _] => self.distance_to(corner, room),
                _ => match self.widest_gap(&[corner]) {
                    gap if gap == Greater || inner.block.is_sharp() => gap,
                    _ => self.distance_to(corner, inner.block.radius).reverse(),
                },
            });
            if excess == Greater {
                break;
            }
        }
        excess
    }

    /// The sign of the widest gap between one of the sides and all of `points`.
    #[inline(never)]
    fn widest_gap(&self, points: &[Point<N>]) -> Ordering {
        let mut widest = Less;
        let [_, .., last] = self.corners else {
            return widest;
        };
        let mut start = last;
        for end in self.corners {
            let mut side = *end - *start;
            if self.is_box {
                // A box's side is even, and only with half of it do the largest products fit.
                side = side.map(N::half);
            }
            let mut gap = Greater;
            for &point in points {
                gap = gap.min((point - *start).cross(side).sign());
                if gap <= widest {
                    break;
                }
            }
            (widest, start) = (widest.max(gap), end);
            if widest == Greater {
                break;
            }
        }
        widest
    }

    /// Compares the distance from the nearest side to `point` with `radius`.
    #[inline(never)]
    fn distance_to(&self, point: Point<N>, radius: N) -> Ordering {
        let count = if self.corners.len() > 2 {
            MAX_CORNERS
        } else {
            1
        };
        let mut nearest = Greater;
        for (start, end) in sides(self.corners).take(count) {
            nearest = nearest.min(point.distance_against(start, end, radius));
            if nearest == Less {
                break;
            }
        }
        nearest
    }
}

#[inline(always)]
fn add<N: Exact>(corners: &mut Corners<N>, corner: Point<N>) {
    if corners.last() != Some(&corner) {
        _ = corners.push(corner);
    }
}

//! The signed distance between two hulls, by separating axes.

use super::hull::bounds;
use super::{Corner, Form, Hull};
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::tuning::{HARD_FLOOR, SKIN, SLIDING};

/// Below any gap between two hulls.
const NO_GAP: f32 = -32_000.0;

/// A line that separates hull `a` from hull `b`, or along which they overlap least.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap<S> {
    /// The distance between the surfaces along `normal`. Negative for overlap.
    pub distance: S,
    /// From `a` to `b`.
    pub normal: Dir<S>,
    /// Whether the line lies along `b`, and turns with it, rather than along `a`.
    pub along_b: bool,
    /// Whether the nearest part is a corner, where a second side may separate the hulls too.
    pub at_corner: bool,
}

impl<S: Scalar> Gap<S> {
    /// The gap between two hulls. It is exact if one is a circle or they overlap. Otherwise the
    /// distance from corner to corner comes out short, which [`Manifold`](super::Manifold) mends.
    #[inline(never)]
    pub fn between(a: &Hull<S>, b: &Hull<S>) -> Self {
        let mut gap = if b.form.is_point() {
            Self::to_point(&a.form, a.corners, b.form.center - a.form.center)
        } else if a.form.is_point() {
            let gap = Self::to_point(&b.form, b.corners, a.form.center - b.form.center);
            Self {
                normal: -gap.normal,
                along_b: true,
                ..gap
            }
        } else if a.corners.is_empty() && b.corners.is_empty() {
            Self::between_boxes(&a.form, &b.form)
        } else {
            Self::between_polygons(a, b)
        };
        gap.distance -= a.form.radius + b.form.radius;
        gap
    }

    /// Whether `b` only brushes a corner of `a`: some other side keeps them apart to within
    /// [`SKIN`], and `b` slides along that side. `swing` bounds the speed that turning adds.
    ///
    /// A side whose normal `is_hidden` lies inside the ground, where nothing can slide.
    #[inline(never)]
    pub fn grazes(
        &self,
        a: &Hull<S>,
        b: &Hull<S>,
        velocity: Vec2<S>,
        swing: S,
        is_hidden: &dyn Fn(Dir<S>) -> bool,
    ) -> bool {
        let slides_along = |normal: Dir<S>| {
            normal.perp().cos(self.normal).abs() > Frac::of(1.0 / 512.0)
                && swing - normal.dot(velocity) < S::of(SLIDING)
                && !is_hidden(normal)
        };
        let least = a.form.radius + b.form.radius - S::of(SKIN);
        Self::widest(a, b, least, &slides_along).distance > least
    }

    /// The widest gap along a side whose normal is not hidden, if there is such a side.
    #[inline(never)]
    pub fn along_open_side(
        a: &Hull<S>,
        b: &Hull<S>,
        is_hidden: &dyn Fn(Dir<S>) -> bool,
    ) -> Option<Self> {
        let gap = Self::widest(a, b, S::of(NO_GAP), &|normal| !is_hidden(normal));
        (gap.distance > S::of(NO_GAP / 2.0)).then(|| Self {
            distance: gap.distance - a.form.radius - b.form.radius,
            ..gap
        })
    }

    /// From a core to the point at `offset` from its centre.
    #[inline(never)]
    pub fn to_point(form: &Form<S>, corners: &[Corner<S>], offset: Vec2<S>) -> Self {
        if form.is_point() {
            let (distance, normal) = Dir::polar(offset);
            return Self {
                distance,
                normal,
                along_b: false,
                at_corner: false,
            };
        }
        let local = form.axis.unrotate(offset);
        let (distance, normal, at_corner) = if corners.is_empty() {
            Self::box_to_point(form.half, form.axis, local)
        } else {
            let (distance, normal, at_corner) = Self::polygon_to_point(corners, local);
            (distance, form.axis.turn(normal), at_corner)
        };
        Self {
            distance,
            normal,
            along_b: false,
            at_corner,
        }
    }

    #[inline(always)]
    fn box_to_point(half: Vec2<S>, axis: Dir<S>, point: Vec2<S>) -> (S, Dir<S>, bool) {
        let outside = point.abs() - half;
        if outside.x > S::ZERO && outside.y > S::ZERO {
            let (distance, normal) = Dir::polar(point - point.zip(half, S::within));
            return (distance, axis.turn(normal), true);
        }
        let (distance, normal, side) = if outside.x > outside.y {
            (outside.x, axis, point.x)
        } else {
            (outside.y, axis.perp(), point.y)
        };
        (
            distance,
            if side < S::ZERO { -normal } else { normal },
            false,
        )
    }

    #[inline(never)]
    fn polygon_to_point(corners: &[Corner<S>], point: Vec2<S>) -> (S, Dir<S>, bool) {
        let height = |corner: &Corner<S>| corner.normal.dot(point - corner.point);
        let (mut index, mut distance) = (0, S::of(NO_GAP));
        for (candidate, height) in corners.iter().map(height).enumerate() {
            if height > distance {
                (index, distance) = (candidate, height);
            }
        }
        // Among sides that are almost in line, rounding can pick a neighbour of the nearest one.
        let (mut came_from, last) = (index, corners.len().saturating_sub(1));
        for _ in corners {
            let next = if index == last { 0 } else { index + 1 };
            let (Some(start), Some(end)) = (corners.get(index), corners.get(next)) else {
                break;
            };
            let along = start.normal.perp();
            let (corner, neighbour) = match distance > S::ZERO {
                true if along.dot(point - start.point) < S::ZERO => {
                    (start, index.checked_sub(1).unwrap_or(last))
                }
                true if along.dot(point - end.point) > S::ZERO => (end, next),
                _ if came_from == index => return (distance, start.normal, false),
                _ => return (height(start), start.normal, false),
            };
            if neighbour == came_from {
                let (distance, normal) = Dir::polar(point - corner.point);
                return (distance, normal, true);
            }
            (came_from, index) = (index, neighbour);
        }
        (distance, Dir::x_axis(), false)
    }

    /// [`Self::widest`] for two boxes, which have two axes each.
    #[inline(always)]
    fn between_boxes(a: &Form<S>, b: &Form<S>) -> Self {
        let (offset, turn) = (b.center - a.center, a.axis.unturn(b.axis));
        let (from_a, from_b) = (a.axis.unrotate(offset), b.axis.unrotate(offset));
        let (of_a, of_b) = (
            apart(from_a, a.half, turn, b.half),
            apart(from_b, b.half, turn, a.half),
        );
        let along_b = of_b.x.at_least(of_b.y) > of_a.x.at_least(of_a.y);
        let (gaps, others, axis, side) = if along_b {
            (of_b, of_a, b.axis, from_b)
        } else {
            (of_a, of_b, a.axis, from_a)
        };
        let is_across = gaps.x > gaps.y;
        let (distance, normal, side) = if is_across {
            (gaps.x, axis, side.x)
        } else {
            (gaps.y, axis.perp(), side.y)
        };
        // The other box's copy of the same axis makes no corner.
        let rival = match (turn.x.abs() > Frac::of(0.99), turn.y.abs() > Frac::of(0.99)) {
            (false, false) => others.x.at_least(others.y),
            (is_parallel, _) if is_parallel == is_across => others.y,
            _ => others.x,
        };
        let at_corner = rival.at_least(gaps.x.at_most(gaps.y)) > -S::of(SKIN);
        Self {
            distance,
            normal: if side < S::ZERO { -normal } else { normal },
            along_b,
            at_corner,
        }
    }

    /// Only a pair that was put inside each other needs a look at the sides that face away.
    #[inline(always)]
    fn between_polygons(a: &Hull<S>, b: &Hull<S>) -> Self {
        let deepest = -S::of(4.0 * HARD_FLOOR);
        match Self::widest(a, b, deepest, &|_| true) {
            gap if gap.distance > deepest => gap,
            _ => Self::widest(a, b, S::of(NO_GAP), &|_| true),
        }
    }

    /// The widest gap between the cores along any side's normal that `counts`, if it is wider than
    /// `least`.
    #[inline(never)]
    fn widest(a: &Hull<S>, b: &Hull<S>, least: S, counts: &dyn Fn(Dir<S>) -> bool) -> Self {
        let mut best = Self {
            distance: S::of(NO_GAP),
            normal: a.form.axis,
            along_b: false,
            at_corner: false,
        };
        let mut runner_up = S::of(NO_GAP);
        for along_b in [false, true] {
            let (owner, other) = if along_b { (b, a) } else { (a, b) };
            // A hull reaches at least as far as its centre.
            owner.each_side_facing(other.form.center, least, &mut |height, outward| {
                if height <= runner_up {
                    return;
                }
                let distance = height - other.extent(-outward);
                let normal = if along_b { -outward } else { outward };
                if distance <= runner_up || !counts(normal) {
                    return;
                }
                // The two hulls' own copies of one axis make no corner.
                if normal.cos(best.normal) < Frac::of(0.99) {
                    runner_up = distance.at_most(best.distance);
                }
                if distance > best.distance {
                    (best.distance, best.normal, best.along_b) = (distance, normal, along_b);
                }
            });
        }
        best.at_corner = runner_up > -S::of(SKIN);
        best
    }
}

/// How far a box at `offset`, turned by `turn` or its inverse, lies beyond the sides of another.
#[inline(always)]
fn apart<S: Scalar>(offset: Vec2<S>, half: Vec2<S>, turn: Dir<S>, other_half: Vec2<S>) -> Vec2<S> {
    offset.abs() - half - bounds(turn, other_half)
}

impl<S: Scalar> Hull<'_, S> {
    /// Visits each side of the core that `point` lies more than `least` beyond, with that height
    /// and the side's normal in the world.
    #[inline(never)]
    fn each_side_facing(&self, point: Vec2<S>, least: S, visit: &mut impl FnMut(S, Dir<S>)) {
        let Form {
            center, axis, half, ..
        } = self.form;
        let place = axis.unrotate(point - center);
        for corner in self.corners {
            let height = corner.normal.dot(place - corner.point);
            if height > least {
                visit(height, axis.turn(corner.normal));
            }
        }
        if !self.corners.is_empty() || self.form.is_point() {
            return;
        }
        for (normal, place, half) in [(axis.perp(), place.y, half.y), (axis, place.x, half.x)] {
            for (height, normal) in [(place - half, normal), (-place - half, -normal)] {
                if height > least {
                    visit(height, normal);
                }
            }
        }
    }
}

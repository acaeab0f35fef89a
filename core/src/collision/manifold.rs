//! Where two hulls touch: one point, or the two ends of a shared stretch of side.

use super::{Gap, Hull};
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::tuning::{PARTING_GAP, SECOND_POINT_GAP, TOUCH};

/// A point halfway between two surfaces, and how far apart they are there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Touch<S> {
    /// From the manifold's origin, in the frame of its normal.
    pub offset: Vec2<S>,
    pub distance: S,
}

/// The exact gap between two hulls, and its points in order along `gap.normal.perp()`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Manifold<S> {
    pub gap: Gap<S>,
    pub origin: Vec2<S>,
    touches: [Touch<S>; 2],
    is_double: bool,
    /// Whether it leaves out what may soon be nearer: the rest of two sides whose corners are
    /// nearest, or what lies at a seam.
    pub is_partial: bool,
}

impl<S: Scalar> Manifold<S> {
    pub fn between(a: &Hull<S>, b: &Hull<S>) -> Self {
        Self::across(Gap::between(a, b), a, b)
    }

    /// The manifold for a gap that [`Gap::between`] found between the same hulls.
    #[inline(never)]
    pub fn across(gap: Gap<S>, a: &Hull<S>, b: &Hull<S>) -> Self {
        let (owner, other) = if gap.along_b { (b, a) } else { (a, b) };
        let outward = if gap.along_b { -gap.normal } else { gap.normal };
        if !other.form.is_point() {
            return Self::clipped(gap, outward, owner, other);
        }
        let depth = other.form.radius + gap.distance.halved(1);
        Self::single(
            gap,
            other.form.center,
            Vec2::new(if gap.along_b { depth } else { -depth }, S::ZERO),
        )
    }

    #[inline(always)]
    fn single(gap: Gap<S>, origin: Vec2<S>, offset: Vec2<S>) -> Self {
        Self {
            gap,
            origin,
            touches: [Touch {
                offset,
                distance: gap.distance,
            }; 2],
            is_double: false,
            is_partial: false,
        }
    }

    /// Where a touch is in the world.
    pub fn place(&self, offset: Vec2<S>) -> Vec2<S> {
        self.origin + self.gap.normal.rotate(offset)
    }

    pub fn touches(&self) -> &[Touch<S>] {
        &self.touches[..1 + usize::from(self.is_double)]
    }

    /// One point that stands for the whole touch: the deeper end, or the middle of a flat one.
    pub fn point(&self) -> Vec2<S> {
        let [first, last] = self.touches;
        self.place(match first.distance - last.distance {
            lead if lead > S::of(TOUCH) => last.offset,
            lead if lead < -S::of(TOUCH) => first.offset,
            _ => first.offset + (last.offset - first.offset).halved(),
        })
    }

    /// Clips the side of `other` that faces `owner` to the stretch of `owner`'s side.
    ///
    /// The work is done in a frame whose x is the height above that side, and whose y runs along it.
    #[inline(never)]
    fn clipped(mut gap: Gap<S>, outward: Dir<S>, owner: &Hull<S>, other: &Hull<S>) -> Self {
        let (height, low, high) = owner.stretch_facing(owner.form.axis.unturn(outward));
        let height = Vec2::new(height, S::ZERO);

        let turn = outward.unturn(other.form.axis);
        let facing = other.side_facing(-turn.inverse());
        let center = outward.unrotate(other.form.center - owner.form.center) - height;
        // Facing sides run opposite ways.
        let (end, is_line) = (turn.rotate(facing.end), facing.start == -facing.end);
        let (first, last) = (
            center + end,
            if is_line {
                center - end
            } else {
                center + turn.rotate(facing.start)
            },
        );

        let radii = owner.form.radius + other.form.radius;
        let to_world = |point: Vec2<S>| owner.form.center + outward.rotate(point + height);
        let deepest = if first.x < last.x { first } else { last };
        let mut corner = Vec2::new(S::ZERO, deepest.y.at_least(low).at_most(high));
        let is_shared = last.y.at_most(high) - first.y.at_least(low) > S::of(TOUCH);
        // Two sides that end level with each other still lie flat, or a capsule would tip at a ledge.
        let overhang = if is_shared && deepest.x - radii < S::of(PARTING_GAP) {
            deepest.x.halved(8).at_most(S::of(TOUCH))
        } else {
            S::ZERO
        };
        if deepest.x > S::of(TOUCH) && (corner.y - deepest.y).magnitude() > overhang {
            let along = -turn.turn(facing.normal).perp();
            let is_past_an_end =
                along.dot(corner - first) <= S::ZERO || along.dot(corner - last) >= S::ZERO;
            if is_past_an_end {
                let nearest = if along.dot(corner - first) <= S::ZERO {
                    first
                } else {
                    last
                };
                let (mut apart, mut direction) = Dir::polar(nearest - corner);
                // Among sides that are almost in line, rounding can pick a neighbour of the nearest.
                if !owner.corners.is_empty()
                    && owner.extent(outward.turn(direction)) - direction.dot(corner + height)
                        > S::of(TOUCH) + owner.form.core_reach().halved(13)
                {
                    (apart, direction, corner.y) = (deepest.x, Dir::x_axis(), deepest.y);
                }
                let distance = apart - radii;
                let normal = outward.turn(direction);
                let point =
                    to_world(corner + direction.times(owner.form.radius + distance.halved(1)));
                gap = Gap {
                    distance,
                    normal: if gap.along_b { -normal } else { normal },
                    at_corner: true,
                    ..gap
                };
                return Self {
                    is_partial: is_shared,
                    ..Self::single(gap, point, Vec2::ZERO)
                };
            }
        }

        let touch_at = |end: Vec2<S>| {
            let (along, mut above) = (end.y.at_least(low).at_most(high), end.x);
            if along != end.y && last.y > first.y {
                let part = Frac::ratio(along - first.y, last.y - first.y)
                    .max(Frac::ZERO)
                    .min(Frac::one());
                above = first.x + part * (last.x - first.x);
            }
            let distance = above - radii;
            let offset = Vec2::new(height.x + owner.form.radius + distance.halved(1), along);
            Touch {
                offset: if gap.along_b { -offset } else { offset },
                distance,
            }
        };
        let (first_end, last_end) = if gap.along_b {
            (last, first)
        } else {
            (first, last)
        };
        let mut touches = [touch_at(first_end), touch_at(last_end)];
        let lead = touches[1].distance - touches[0].distance;
        let is_double = is_shared && lead.magnitude() <= S::of(SECOND_POINT_GAP);
        if !is_double {
            let [first, last] = touches;
            touches = [if lead < S::ZERO { last } else { first }; 2];
        }
        Self {
            gap,
            origin: owner.form.center,
            touches,
            is_double,
            is_partial: false,
        }
    }
}

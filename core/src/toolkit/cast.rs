//! Where a hull that moves in a straight line first meets another.

use super::balls::suits_balls;
use super::placed::Placed;
use super::slabs::suits_slabs;
use crate::num::{Dir, Fixed, Scalar, Vec2};

/// The longest way, as |x| + |y| in px, on which one bit of a time is at most
/// [`TOUCH`](crate::tuning::TOUCH).
pub(super) const STRETCH: f32 = 128.0;

/// The closed forms take moves, offsets and sizes up to this, in px, so that their sums fit.
const CLOSED_FORM_RANGE: f32 = 7_000.0;

/// Where a ray or a moving shape first touches a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Hit<S = Fixed> {
    /// The part of the way that is free, from 0 to 1.
    pub time: S,
    /// The move up to the hit. On a long way it is more precise than `time` can be.
    pub offset: Vec2<S>,
    /// Where the two touch.
    pub point: Vec2<S>,
    /// The unit vector out of the shape that was hit.
    pub normal: Vec2<S>,
}

impl<S: Scalar> Hit<S> {
    /// The distance travelled up to the hit.
    pub fn distance(&self) -> S {
        self.offset.length()
    }
}

/// A [`Hit`] without its point, which only the first of several needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop<S> {
    pub time: S,
    pub offset: Vec2<S>,
    /// Out of the target.
    pub normal: Dir<S>,
    /// How deep the hulls overlap at the start. Zero if they do no more than touch.
    pub depth: S,
}

impl<S: Scalar> Stop<S> {
    pub fn in_overlap(normal: Dir<S>, depth: S) -> Self {
        Self {
            time: S::ZERO,
            offset: Vec2::ZERO,
            normal,
            depth,
        }
    }
}

/// A straight move, ready to be cast against any number of shapes.
#[derive(Clone, Copy)]
pub(crate) struct Cast<'a, S> {
    pub mover: &'a Placed<'a, S>,
    pub by: Vec2<S>,
    pub length: S,
    pub heading: Dir<S>,
    /// How often the way must be halved to be no longer than [`STRETCH`].
    pub halvings: u32,
    is_in_closed_form_range: bool,
    suits_slabs: bool,
}

impl<'a, S: Scalar> Cast<'a, S> {
    #[inline]
    pub fn new(mover: &'a Placed<'a, S>, by: Vec2<S>) -> Self {
        let (mut halvings, mut half) = (0, by.halved().taxicab());
        while half > S::of(STRETCH / 2.0) {
            (halvings, half) = (halvings + 1, half.halved(1));
        }
        let (length, heading) = Dir::polar(by);
        let form = &mover.hull.form;
        let size = length.at_least(form.half.taxicab());
        let is_in_closed_form_range =
            size <= S::of(CLOSED_FORM_RANGE) && form.center.is_within(S::of(24_000.0));
        Self {
            mover,
            by,
            length,
            heading,
            halvings,
            is_in_closed_form_range,
            suits_slabs: suits_slabs(&mover.hull),
        }
    }

    /// The first stop. Hulls that start in touch may slide or part, and real overlap is a stop.
    #[inline(never)]
    pub fn against(&self, target: &Placed<S>) -> Option<Stop<S>> {
        let (from, to) = (&self.mover.hull.form, &target.hull.form);
        let (reach, hull) = (from.radius + to.radius, &target.hull);
        if let Some(offset) = self.offset_in_range(to.center) {
            if from.is_point() && to.is_point() && suits_balls(reach) {
                return self.against_ball(offset, reach);
            }
            if self.suits_slabs && self.has_slabs(hull) {
                let stop = self.against_slabs(hull)?;
                match (reach > S::ZERO)
                    .then(|| self.corner_by(hull, &stop))
                    .flatten()
                {
                    None => return Some(stop),
                    Some(corner) if suits_balls(reach) => {
                        return self.against_ball(offset + corner, reach);
                    }
                    Some(_) => {}
                }
            }
        }
        self.advance_on(target)
    }

    /// The same as [`Cast::against`] for a circle, which a ray or a ball meets with no hull.
    #[inline(always)]
    pub fn against_circle(&self, center: Vec2<S>, radius: S) -> Option<Stop<S>> {
        let from = &self.mover.hull.form;
        match self.offset_in_range(center) {
            Some(offset) if from.is_point() && suits_balls(from.radius + radius) => {
                self.against_ball(offset, from.radius + radius)
            }
            _ => self.against(&Placed::upright(center, Vec2::ZERO, radius)),
        }
    }

    /// From the mover to a point, if the closed forms can take that.
    #[inline(always)]
    fn offset_in_range(&self, point: Vec2<S>) -> Option<Vec2<S>> {
        let from = self.mover.hull.form.center;
        (self.is_in_closed_form_range && from.is_near(point, CLOSED_FORM_RANGE))
            .then(|| point - from)
    }

    /// The first stop, with its point.
    #[inline(never)]
    pub fn hit(&self, target: &Placed<S>) -> Option<Hit<S>> {
        let stop = self.against(target)?;
        Some(Hit {
            time: stop.time,
            offset: stop.offset,
            point: self.point(&stop, || *target),
            normal: stop.normal.to_vec2(),
        })
    }

    /// Where the mover touches the target at a stop. A ball or a ray needs no look at the target.
    #[inline]
    pub fn point<'t>(&self, stop: &Stop<S>, target: impl FnOnce() -> Placed<'t, S>) -> Vec2<S> {
        let form = &self.mover.hull.form;
        if !form.is_point() {
            return self.mover.touch(stop.offset, &target());
        }
        let center = form.center.plus(stop.offset);
        if form.radius == S::ZERO {
            center
        } else {
            center.plus(stop.normal.times(-form.radius))
        }
    }
}

/// What the rounding of `direction` can add to how far `vector` reaches along it.
#[inline]
pub(super) fn rounding<S: Scalar>(direction: Dir<S>, vector: Vec2<S>) -> S {
    if direction.is_upright() {
        S::ZERO
    } else {
        vector.taxicab().halved(14)
    }
}

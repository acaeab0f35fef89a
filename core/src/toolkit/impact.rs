//! Ray casts, shape casts and the time of impact.

use super::cast::{Cast, Hit};
use super::placed::Placed;
use crate::collision::Outline;
use crate::geometry::{Aabb, Shape};
use crate::limits::MAX_POSITION;
use crate::num::{IntoVec2, Scalar, Vec2};

/// Whether a move is no longer than the world is wide. NaN is not.
pub(crate) fn is_a_move<S: Scalar>(by: Vec2<S>) -> bool {
    by.is_within(S::from_int(2 * MAX_POSITION))
}

/// Whether a point is in the world's range. NaN is not.
pub(crate) fn is_a_position<S: Scalar>(point: Vec2<S>) -> bool {
    point.is_within(S::from_int(MAX_POSITION))
}

/// The move from `from` to `to`, if both are in range.
pub(crate) fn ray<S: Scalar>(from: Vec2<S>, to: Vec2<S>) -> Option<Vec2<S>> {
    (is_a_position(from) && is_a_position(to)).then(|| to - from)
}

impl<S: Scalar> Shape<S> {
    /// Where the ray from `from` to `to` first meets the shape.
    ///
    /// A ray that starts inside hits at time 0. One that starts on the edge can leave or run
    /// along it, and one that is parallel to a segment misses it.
    ///
    /// ```
    /// use carom::{Shape, vec2};
    ///
    /// let wall: Shape = Shape::segment((40, -10), (40, 10));
    /// let hit = wall.cast_ray((0, 0), (100, 0)).unwrap();
    /// assert_eq!((hit.point, hit.normal), (vec2(40, 0), vec2(-1, 0)));
    /// assert_eq!(wall.cast_ray((40, -50), (40, 50)), None);
    /// ```
    pub fn cast_ray(&self, from: impl IntoVec2<S>, to: impl IntoVec2<S>) -> Option<Hit<S>> {
        self.ray_hit(from.into_vec2(), to.into_vec2())
    }

    /// Where this shape, moving by `by` without turning, first meets `other`.
    ///
    /// Shapes that start in touch can slide along each other or part. Shapes that start in
    /// overlap hit at time 0, with the normal that leads out.
    ///
    /// ```
    /// use carom::{Shape, vec2};
    ///
    /// let floor: Shape = Shape::segment((0, 100), (200, 100));
    /// let ball = Shape::circle(4).translated((50, 0));
    /// let fall = ball.cast((0, 500), &floor).unwrap();
    /// assert_eq!(fall.offset, vec2(0, 96));
    /// assert_eq!(ball.translated(fall.offset).cast((80, 0), &floor), None);
    /// ```
    pub fn cast(&self, by: impl IntoVec2<S>, other: &Self) -> Option<Hit<S>> {
        self.impact(by.into_vec2(), other, Vec2::ZERO)
    }

    /// As [`Shape::cast`], while `other` moves by `other_by` in the same time.
    ///
    /// ```
    /// use carom::{Shape, vec2};
    ///
    /// let cue: Shape = Shape::circle(5);
    /// let red = Shape::circle(5).translated((50, 0));
    /// let hit = cue.time_of_impact((60, 0), &red, (-20, 0)).unwrap();
    /// assert_eq!(hit.time, 0.5);
    /// assert_eq!(hit.point, vec2(35, 0));
    /// ```
    pub fn time_of_impact(
        &self,
        by: impl IntoVec2<S>,
        other: &Self,
        other_by: impl IntoVec2<S>,
    ) -> Option<Hit<S>> {
        self.impact(by.into_vec2(), other, other_by.into_vec2())
    }

    #[inline(never)]
    fn ray_hit(&self, from: Vec2<S>, to: Vec2<S>) -> Option<Hit<S>> {
        let by = ray(from, to)?;
        if !Aabb::from_min_max(from, to).touches(&self.rough_bounds()) {
            return None;
        }
        Cast::new(&Placed::point(from), by).hit(&Placed::of(self, &mut Outline::new())?)
    }

    #[inline(never)]
    fn impact(&self, by: Vec2<S>, other: &Self, other_by: Vec2<S>) -> Option<Hit<S>> {
        if !(is_a_move(by)
            && is_a_move(other_by)
            && may_meet(&self.rough_bounds(), by, &other.rough_bounds(), other_by))
        {
            return None;
        }
        Placed::with_pair(self, other, |a, b| {
            if other_by == Vec2::ZERO {
                Cast::new(a, by).hit(b)
            } else {
                hit_on_the_move(*a, by, *b, other_by)
            }
        })
    }
}

/// Whether two moving boxes come near each other. It works in whole px, where nothing overflows.
#[inline(always)]
fn may_meet<S: Scalar>(a: &Aabb<S>, by: Vec2<S>, b: &Aabb<S>, other_by: Vec2<S>) -> bool {
    let apart = |low: S, high: S| low.floor_px() - high.floor_px();
    let is_near = |a: [S; 3], b: [S; 3]| {
        let way = apart(a[2], b[2]);
        apart(a[0], b[1]) + way.min(0) <= 1 && apart(b[0], a[1]) - way.max(0) <= 1
    };
    is_near(
        [a.min().x, a.max().x, by.x],
        [b.min().x, b.max().x, other_by.x],
    ) && is_near(
        [a.min().y, a.max().y, by.y],
        [b.min().y, b.max().y, other_by.y],
    )
}

#[inline(never)]
fn hit_on_the_move<S: Scalar>(
    mut a: Placed<S>,
    by: Vec2<S>,
    mut b: Placed<S>,
    other_by: Vec2<S>,
) -> Option<Hit<S>> {
    // The difference of two long moves does not fit, so it is cast in two halves.
    let halvings = u32::from(!is_a_move(by.minus(other_by)));
    let [by, other_by] = [by, other_by].map(|way| way.map(|part| part.halved(halvings)));
    let (mut elapsed, mut travelled) = (S::ZERO, Vec2::ZERO);
    for _ in 0..=halvings {
        if let Some(hit) = Cast::new(&a, by - other_by).hit(&b) {
            let drift = share(other_by, hit.offset, by - other_by);
            return Some(Hit {
                time: (elapsed + hit.time).halved(halvings),
                offset: hit.offset.plus(drift).plus(travelled),
                point: hit.point.plus(drift),
                ..hit
            });
        }
        (elapsed, travelled) = (S::ONE, by);
        a.hull.form.center = a.hull.form.center.plus(by);
        b.hull.form.center = b.hull.form.center.plus(other_by);
    }
    None
}

/// The part of `other_by` that is done at `offset` on the way `by`, more precisely than a time says.
fn share<S: Scalar>(other_by: Vec2<S>, offset: Vec2<S>, by: Vec2<S>) -> Vec2<S> {
    if offset == Vec2::ZERO {
        return Vec2::ZERO;
    }
    let (done, whole) = if by.x.magnitude() > by.y.magnitude() {
        (offset.x, by.x)
    } else {
        (offset.y, by.y)
    };
    let time = (done.to_f32() / whole.to_f32()).clamp(0.0, 1.0);
    other_by.map(|part| S::from_float(part.to_f32() * time))
}

impl<S: Scalar> Aabb<S> {
    /// Where the ray from `from` to `to` first meets the box. See [`Shape::cast_ray`].
    pub fn cast_ray(&self, from: impl IntoVec2<S>, to: impl IntoVec2<S>) -> Option<Hit<S>> {
        Shape::from(*self).cast_ray(from, to)
    }

    /// Where this box, moving by `by`, first meets `other`. See [`Shape::cast`].
    pub fn cast(&self, by: impl IntoVec2<S>, other: &Self) -> Option<Hit<S>> {
        Shape::from(*self).cast(by, &Shape::from(*other))
    }
}

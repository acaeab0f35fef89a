//! Brings any two shapes in range to where the narrow phase is precise and cannot overflow.

use super::placed::Placed;
use crate::collision::{Corner, Form, Gap, Hull, Manifold, Outline};
use crate::num::{Fine, Scalar, Vec2};
use crate::tuning::TOUCH;

/// A pair that spans more than this, in px, is worked on at a smaller scale.
const VAST: f32 = 12_000.0;

/// That scale is 1/2 to this power.
const SHRINK: u32 = 3;

/// What cropping keeps beyond the need, in px, since it finds its window with a rough direction.
const CROP_MARGIN: f32 = 8.0;

/// Room for the corners of two polygons at a smaller scale.
pub(crate) type Scratch<S> = [Outline<S>; 2];

/// Unlike `default`, this does not fill the room with zeros.
#[inline(always)]
pub(crate) fn scratch<S>() -> Scratch<S> {
    [Outline::new(), Outline::new()]
}

/// Two hulls around a nearby origin, with long ones cropped.
pub(crate) struct Frame<'a, S> {
    pub a: Hull<'a, S>,
    pub b: Hull<'a, S>,
    origin: Vec2<S>,
    is_shrunk: bool,
}

impl<'a, S: Scalar> Frame<'a, S> {
    /// The frame for `a`, moved by `moved`, and `b`. It holds while `a` moves `slack` px further.
    #[inline(never)]
    pub fn new(
        a: &Placed<'a, S>,
        moved: Vec2<S>,
        b: &Placed<'a, S>,
        slack: S,
        scratch: &'a mut Scratch<S>,
    ) -> Self {
        let (from, to) = (a.hull.form, b.hull.form);
        let mut frame = Self {
            a: a.hull,
            b: b.hull,
            origin: Vec2::ZERO,
            is_shrunk: false,
        };
        let rough = |vector: Vec2<S>| vector.map(shrunk);
        let (a_reach, b_reach) = (from.core_reach(), to.core_reach());
        let size = shrunk(a_reach) + shrunk(b_reach) + rough(moved).taxicab();
        if size + (rough(to.center) - rough(from.center)).taxicab() > shrunk(S::of(VAST)) {
            frame.rescale(shrunk, true);
        }

        // The origin is at the smaller hull, which is where the two can meet.
        let (a_center, b_center) = (
            frame.a.form.center + moved.map(|part| frame.inward(part)),
            frame.b.form.center,
        );
        frame.origin = if a_reach < b_reach {
            a_center
        } else {
            b_center
        };
        frame.a.form.center = a_center - frame.origin;
        frame.b.form.center = b_center - frame.origin;

        let slack = frame.inward(slack + S::of(CROP_MARGIN));
        if from.is_long() && a.hull.corners.is_empty() {
            crop(&mut frame.a.form, a.fine, &frame.b.form, slack);
        }
        if to.is_long() && b.hull.corners.is_empty() {
            crop(&mut frame.b.form, b.fine, &frame.a.form, slack);
        }
        if frame.is_shrunk {
            frame.settle_scale(scratch);
        }
        frame
    }

    /// Returns to full scale if cropping has made that possible, or else shrinks the polygons too.
    #[cold]
    fn settle_scale(&mut self, scratch: &'a mut Scratch<S>) {
        let span = |form: &Form<S>| form.center.taxicab() + form.core_reach();
        if span(&self.a.form) + span(&self.b.form) < shrunk(S::of(VAST)) {
            self.origin = self.origin.map(grown);
            return self.rescale(grown, false);
        }
        for (hull, outline) in [&mut self.a, &mut self.b].into_iter().zip(scratch) {
            outline.extend(hull.corners.iter().map(|corner| Corner {
                point: corner.point.map(shrunk),
                normal: corner.normal,
            }));
            hull.corners = outline;
        }
    }

    #[cold]
    fn rescale(&mut self, scale: fn(S) -> S, is_shrunk: bool) {
        for form in [&mut self.a.form, &mut self.b.form] {
            (form.center, form.half) = (form.center.map(scale), form.half.map(scale));
            form.radius = scale(form.radius);
        }
        self.is_shrunk = is_shrunk;
    }

    /// A length of the world in this frame.
    #[inline]
    pub fn inward(&self, length: S) -> S {
        if self.is_shrunk {
            shrunk(length)
        } else {
            length
        }
    }

    /// A length of this frame in the world, saturating.
    #[inline]
    pub fn outward(&self, length: S) -> S {
        if self.is_shrunk {
            grown(length)
        } else {
            length
        }
    }

    /// A point of this frame in the world, saturating.
    pub fn to_world(&self, point: Vec2<S>) -> Vec2<S> {
        self.origin.plus(point).map(|part| self.outward(part))
    }

    /// The true gap, also from corner to corner.
    #[inline(always)]
    pub fn gap(&self) -> Gap<S> {
        exact_gap(&self.a, &self.b)
    }

    /// How far rounding can take a gap near zero from the truth, in this frame.
    pub fn tolerance(&self) -> S {
        let size = |hull: &Hull<S>| {
            let Form { axis, radius, .. } = hull.form;
            let is_exact = hull.corners.is_empty() && axis.is_upright();
            radius
                + if is_exact {
                    S::ZERO
                } else {
                    hull.form.core_reach()
                }
        };
        S::of(TOUCH) + (size(&self.a) + size(&self.b)).halved(14)
    }
}

/// The gap between two hulls, exact from corner to corner too.
#[inline(never)]
pub(super) fn exact_gap<S: Scalar>(a: &Hull<S>, b: &Hull<S>) -> Gap<S> {
    let gap = Gap::between(a, b);
    let cores_are_apart = gap.distance + a.form.radius + b.form.radius > S::ZERO;
    if cores_are_apart && !a.form.is_point() && !b.form.is_point() {
        Manifold::across(gap, a, b).gap
    } else {
        gap
    }
}

#[inline(always)]
fn shrunk<S: Scalar>(length: S) -> S {
    length.halved(SHRINK)
}

fn grown<S: Scalar>(length: S) -> S {
    length.times_int(1 << SHRINK)
}

/// Crops `form` as far as leaves its gap to `other` the same, however deep `other` lies in it.
#[inline(never)]
fn crop<S: Scalar>(form: &mut Form<S>, fine: Fine, other: &Form<S>, slack: S) {
    let inside = form.half - form.axis.unrotate(other.center - form.center).abs();
    let depth = inside.x.at_most(inside.y).at_least(S::ZERO);
    form.crop(
        fine,
        other.center,
        other.core_reach().doubled(1) + depth + slack,
    );
}

//! A shape as the narrow phase takes it, and how it lies to another.

use super::frame::{Frame, exact_gap, scratch};
use crate::collision::{Form, Hull, Manifold, Outline};
use crate::geometry::Shape;
use crate::num::{Dir, Fine, Scalar, Vec2};

/// Short hulls need no [`Frame`] while they are this near each other, in px.
const NEAR: f32 = 3_000.0;

/// They must also be this near the origin.
const INLAND: f32 = 24_000.0;

/// A hull in its place, with the rest of its direction in case it is long.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a, S> {
    pub hull: Hull<'a, S>,
    pub fine: Fine,
}

/// The gap between two hulls, in the world.
pub(crate) struct Measure<S> {
    /// Negative for overlap. It saturates, which its half never does.
    pub distance: S,
    half_distance: S,
    /// From the first hull to the second.
    pub normal: Dir<S>,
    /// Halfway between the two.
    pub middle: Vec2<S>,
}

impl<S: Scalar> Measure<S> {
    #[inline(never)]
    fn between(a: &Hull<S>, b: &Hull<S>) -> Self {
        let manifold = Manifold::between(a, b);
        Self {
            distance: manifold.gap.distance,
            half_distance: manifold.gap.distance.halved(1),
            normal: manifold.gap.normal,
            middle: manifold.point(),
        }
    }

    /// The nearest point of the first hull, and that of the second.
    #[inline]
    pub fn ends(&self) -> (Vec2<S>, Vec2<S>) {
        let half = self.normal.times(self.half_distance);
        (self.middle.plus(-half), self.middle.plus(half))
    }
}

impl<'a, S: Scalar> Placed<'a, S> {
    /// `None` if the shape is out of range. A polygon's corners are kept in `outline`.
    #[inline(always)]
    pub fn of(shape: &Shape<S>, outline: &'a mut Outline<S>) -> Option<Self> {
        let (form, fine) = shape.is_in_range().then(|| Form::of(shape, outline))?;
        let hull = Hull {
            form,
            corners: outline,
        };
        Some(Self { hull, fine })
    }

    /// Asks something of two shapes, if both are in range.
    #[inline(always)]
    pub fn with_pair<T>(
        a: &Shape<S>,
        b: &Shape<S>,
        ask: impl FnOnce(&Placed<S>, &Placed<S>) -> Option<T>,
    ) -> Option<T> {
        let (mut of_a, mut of_b) = (Outline::new(), Outline::new());
        ask(&Placed::of(a, &mut of_a)?, &Placed::of(b, &mut of_b)?)
    }

    /// An unturned box with a radius around it.
    #[inline]
    pub fn upright(center: Vec2<S>, half: Vec2<S>, radius: S) -> Self {
        let form = Form {
            center,
            axis: Dir::x_axis(),
            half,
            radius,
        };
        Self {
            hull: Hull { form, corners: &[] },
            fine: Fine::default(),
        }
    }

    #[inline]
    pub fn point(center: Vec2<S>) -> Self {
        Self::upright(center, Vec2::ZERO, S::ZERO)
    }

    /// Half of the size of the axis-aligned box around it.
    #[inline(always)]
    pub fn half_size(&self) -> Vec2<S> {
        let form = &self.hull.form;
        let core = if form.axis.is_upright() {
            form.upright_half()
        } else {
            form.core_bounds()
        };
        core.map(|half| half + form.radius)
    }

    /// Where it touches another hull, once it has moved by `moved`.
    #[inline(never)]
    pub fn touch(&self, moved: Vec2<S>, other: &Placed<S>) -> Vec2<S> {
        let (a, b) = (&self.hull.form, &other.hull.form);
        if !(self.is_plain_box() && other.is_plain_box()) {
            return self.measure(moved, other).middle;
        }
        // The middle of what the two boxes share.
        let (offset, of_a, of_b) = (
            a.center + moved - b.center,
            a.upright_half(),
            b.upright_half(),
        );
        let low = (offset - of_a).zip(-of_b, S::at_least);
        let high = (offset + of_a).zip(of_b, S::at_most);
        b.center + (low + high).halved()
    }

    #[inline(always)]
    fn is_plain_box(&self) -> bool {
        let Hull { form, corners } = &self.hull;
        corners.is_empty() && form.radius == S::ZERO && form.axis.is_upright() && !form.is_long()
    }

    /// How it lies to another hull, once it has moved by `moved`.
    #[inline(never)]
    pub fn measure(&self, moved: Vec2<S>, other: &Placed<S>) -> Measure<S> {
        let mut hull = self.hull;
        hull.form.center = hull.form.center.plus(moved);
        if needs_no_frame(&hull.form, &other.hull.form) {
            Measure::between(&hull, &other.hull)
        } else {
            self.measure_in_frame(moved, other)
        }
    }

    #[inline(never)]
    fn measure_in_frame(&self, moved: Vec2<S>, other: &Placed<S>) -> Measure<S> {
        let mut scratch = scratch();
        let frame = Frame::new(self, moved, other, S::ZERO, &mut scratch);
        let inner = Measure::between(&frame.a, &frame.b);
        Measure {
            distance: frame.outward(inner.distance),
            half_distance: frame.outward(inner.half_distance),
            normal: inner.normal,
            middle: frame.to_world(inner.middle),
        }
    }

    /// The distance to another hull, which is negative for overlap.
    #[inline(never)]
    pub fn distance(&self, other: &Placed<S>) -> S {
        if needs_no_frame(&self.hull.form, &other.hull.form) {
            exact_gap(&self.hull, &other.hull).distance
        } else {
            self.measure_in_frame(Vec2::ZERO, other).distance
        }
    }
}

#[inline(always)]
fn needs_no_frame<S: Scalar>(a: &Form<S>, b: &Form<S>) -> bool {
    !a.is_long()
        && !b.is_long()
        && a.center.is_near(b.center, NEAR)
        && b.center.is_within(S::of(INLAND))
}

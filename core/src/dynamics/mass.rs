//! Area, centre of mass and inertia. A large body's do not fit Q16.16, so they are `f32`.

use core::f32::consts::PI;

use crate::collision::Hull;
use crate::geometry::sides;
use crate::num::{Scalar, Vec2};

/// A body's arm is this many radii of gyration. Its solid shapes reach at most 1.9 arms.
pub(crate) const SWING_UNIT: f32 = 8.0;

/// No arm is shorter, in px, so that its inverse is below 1.
pub(crate) const SHORTEST_ARM: f32 = 1.125;

/// The dot product. Without an FPU it is three calls, which is too long to inline.
#[inline(never)]
fn dot(a: Vec2<f32>, b: Vec2<f32>) -> f32 {
    a.dot(b)
}

/// The square of a vector's length.
pub(super) fn square(vector: Vec2<f32>) -> f32 {
    dot(vector, vector)
}

/// The moments of some shapes of density 1, about one point.
#[derive(Clone, Copy, Default)]
pub(crate) struct MassSum {
    pub area: f32,
    first: Vec2<f32>,
    second: f32,
}

impl MassSum {
    /// Adds a hull, with its place measured from `origin`.
    pub fn add<S: Scalar>(&mut self, hull: &Hull<S>, origin: Vec2<S>) {
        let (form, center) = (&hull.form, (hull.form.center - origin).to_f32());
        let (half, radius) = (form.half.to_f32(), form.radius.to_f32());
        if form.radius > S::ZERO {
            // A capsule's caps make one disc.
            let mut spread = 0.5 * radius * radius;
            if !form.is_point() {
                core::hint::cold_path();
                spread += half.x * (half.x + radius * (8.0 / (3.0 * PI)));
            }
            self.add_part(PI * radius * radius, center, spread);
        }
        if hull.corners.is_empty() && !form.is_point() {
            let half = Vec2::new(half.x, half.y + radius);
            self.add_part(4.0 * half.x * half.y, center, square(half) / 3.0);
        }
        for (start, end) in sides(hull.corners) {
            let (p, q) = (start.point.to_f32(), end.point.to_f32());
            let spread = (square(p) + square(q) - dot(p, q)) / 18.0;
            self.add_part(
                0.5 * dot(p.perp(), q),
                center + (p + q) * (1.0f32 / 3.0),
                spread,
            );
        }
    }

    /// `spread` is the square of the part's radius of gyration.
    #[inline(never)]
    fn add_part(&mut self, area: f32, center: Vec2<f32>, mut spread: f32) {
        if !is_origin(center) {
            self.first += center * area;
            spread += square(center);
        }
        self.area += area;
        self.second += area * spread;
    }

    /// The centre of mass, and the square of the radius of gyration about it.
    pub fn balance(&self) -> (Vec2<f32>, f32) {
        let spread = self.second / self.area;
        if is_origin(self.first) {
            return (Vec2::ZERO, spread);
        }
        let center = self.first / self.area;
        (center, spread - square(center))
    }
}

/// Most bodies are one shape around their origin, which spares much software arithmetic.
#[inline(always)]
fn is_origin(point: Vec2<f32>) -> bool {
    point.x.to_bits() | point.y.to_bits() == 0
}

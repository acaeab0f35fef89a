//! The vector type.

use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use super::{Angle, Dir, Fixed, IntoScalar, Scalar};

/// A point or a vector. x points right and y points down.
///
/// Sums behave as the scalar's own, and any two positions in range have a sum and a difference
/// that fit. Products saturate in [`Fixed`], whose largest value is 32,767.
///
/// ```
/// use carom::{Vec2, vec2};
///
/// let velocity: Vec2 = vec2(30, 40);
/// assert_eq!(velocity.length(), 50);
/// assert_eq!(velocity.reflected((0, -1), 0.5), vec2(30, -20));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Vec2<S = Fixed> {
    /// To the right.
    pub x: S,
    /// Downwards.
    pub y: S,
}

/// Writes a vector in either scalar type, from any two numbers.
#[inline(always)]
pub fn vec2<S: Scalar>(x: impl IntoScalar<S>, y: impl IntoScalar<S>) -> Vec2<S> {
    Vec2::new(x.into_scalar(), y.into_scalar())
}

/// Anything that can stand for a vector: a [`Vec2`], or a pair of numbers.
pub trait IntoVec2<S: Scalar> {
    /// The vector.
    fn into_vec2(self) -> Vec2<S>;
}

impl<S: Scalar> IntoVec2<S> for Vec2<S> {
    #[inline(always)]
    fn into_vec2(self) -> Self {
        self
    }
}

impl<S: Scalar, X: IntoScalar<S>, Y: IntoScalar<S>> IntoVec2<S> for (X, Y) {
    #[inline(always)]
    fn into_vec2(self) -> Vec2<S> {
        vec2(self.0, self.1)
    }
}

impl<S: Scalar, N: IntoScalar<S>> IntoVec2<S> for [N; 2] {
    #[inline(always)]
    fn into_vec2(self) -> Vec2<S> {
        let [x, y] = self;
        vec2(x, y)
    }
}

impl<S: Scalar> Vec2<S> {
    /// The origin.
    pub const ZERO: Self = Self::new(S::ZERO, S::ZERO);

    /// A vector from two scalars. [`vec2`] takes literals too.
    #[inline(always)]
    pub const fn new(x: S, y: S) -> Self {
        Self { x, y }
    }

    /// The same vector in `f32`, as forces and impulses are.
    pub fn to_f32(self) -> Vec2<f32> {
        Vec2::new(self.x.to_f32(), self.y.to_f32())
    }

    /// The dot product.
    pub fn dot(self, other: impl IntoVec2<S>) -> S {
        let other = other.into_vec2();
        S::sum_of_products(self.x, other.x, self.y, other.y)
    }

    /// The cross product: positive when `other` is clockwise on screen from `self`.
    pub fn cross(self, other: impl IntoVec2<S>) -> S {
        self.perp().dot(other)
    }

    /// The length. It needs no square, so it works for long vectors too.
    pub fn length(self) -> S {
        S::length(self.x, self.y)
    }

    /// The distance to another point.
    pub fn distance(self, other: impl IntoVec2<S>) -> S {
        other.into_vec2().minus(self).length()
    }

    /// The vector of length 1 in the same direction, or `None` for the zero vector.
    pub fn normalized(self) -> Option<Self> {
        (self != Self::ZERO).then(|| Dir::polar(self).1.to_vec2())
    }

    /// The vector turned a quarter turn clockwise on screen.
    #[inline(always)]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// A velocity after it bounces off a surface. `normal` may have any length and either sign.
    ///
    /// A `bounciness` of 1 mirrors the velocity, and 0 leaves the part along the surface.
    pub fn reflected(self, normal: impl IntoVec2<S>, bounciness: impl IntoScalar<S>) -> Self {
        let Some(normal) = normal.into_vec2().normalized() else {
            return self;
        };
        let across = normal * -self.dot(normal);
        self.plus(across).plus(across * bounciness.into_scalar())
    }

    /// The vector rotated about the origin.
    pub fn rotated(self, angle: Angle) -> Self {
        if angle == Angle::ZERO {
            return self;
        }
        let (axis, fine) = Dir::split(angle.fine_axis());
        let half = Self::new(self.x.halved(1), self.y.halved(1));
        let first = axis.rotate_finely(fine, half);
        first.plus(first).plus(axis.rotate(self - half - half))
    }

    /// The point rotated about `pivot`.
    pub fn rotated_around(self, pivot: impl IntoVec2<S>, angle: Angle) -> Self {
        let pivot = pivot.into_vec2();
        pivot.plus((self - pivot).rotated(angle))
    }

    /// The point that lies the fraction `t` of the way to `other`.
    pub fn lerp(self, other: impl IntoVec2<S>, t: impl IntoScalar<S>) -> Self {
        self.plus((other.into_vec2() - self) * t.into_scalar())
    }

    /// The sum, saturating.
    pub(crate) fn plus(self, other: Self) -> Self {
        Self::new(self.x.plus(other.x), self.y.plus(other.y))
    }

    /// The difference, saturating.
    pub(crate) fn minus(self, other: Self) -> Self {
        // The lowest `Fixed` has no negative, and adding zero lifts it to one that has.
        self.plus(-other.plus(Self::ZERO))
    }

    /// `|x| + |y|`: a cheap upper bound on the length.
    #[inline(always)]
    pub(crate) fn taxicab(self) -> S {
        self.x.magnitude() + self.y.magnitude()
    }

    #[inline(always)]
    pub(crate) fn abs(self) -> Self {
        self.map(S::magnitude)
    }

    #[inline(always)]
    pub(crate) fn map(self, change: impl Fn(S) -> S) -> Self {
        Self::new(change(self.x), change(self.y))
    }

    #[inline(always)]
    pub(crate) fn zip(self, other: Self, combine: impl Fn(S, S) -> S) -> Self {
        Self::new(combine(self.x, other.x), combine(self.y, other.y))
    }

    #[inline(always)]
    pub(crate) fn halved(self) -> Self {
        self.map(|part| part.halved(1))
    }

    /// The parts in units of 2^`shift` of Q16.16's last bit, rounded towards zero.
    #[inline(always)]
    pub(crate) fn to_units(self, shift: u32) -> [i32; 2] {
        [
            self.x.to_q16() / (1 << shift),
            self.y.to_q16() / (1 << shift),
        ]
    }

    /// Whether it is less than about `limit` px from `other` along both axes. Their difference need not
    /// fit.
    #[inline(always)]
    pub(crate) fn is_near(self, other: Self, limit: f32) -> bool {
        let is_near = |a: S, b: S| a.floor_px().abs_diff(b.floor_px()) < limit as u32;
        is_near(self.x, other.x) && is_near(self.y, other.y)
    }

    /// Whether both parts are from `-limit` to `limit`. NaN is not.
    #[inline]
    pub(crate) fn is_within(self, limit: S) -> bool {
        self.x <= limit && self.x >= -limit && self.y <= limit && self.y >= -limit
    }
}

impl<S: Scalar> Add for Vec2<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, S::add)
    }
}

impl<S: Scalar> Sub for Vec2<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, S::sub)
    }
}

impl<S: Scalar> Neg for Vec2<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self.map(S::neg)
    }
}

impl<S: Scalar, N: IntoScalar<S>> Mul<N> for Vec2<S> {
    type Output = Self;

    #[inline]
    fn mul(self, factor: N) -> Self {
        let factor = factor.into_scalar();
        self.map(|part| part.times(factor))
    }
}

impl<S: Scalar, N: IntoScalar<S>> Div<N> for Vec2<S> {
    type Output = Self;

    #[inline]
    fn div(self, divisor: N) -> Self {
        let divisor = divisor.into_scalar();
        self.map(|part| part.over(divisor))
    }
}

impl<S: Scalar> AddAssign for Vec2<S> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<S: Scalar> SubAssign for Vec2<S> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

//! Numbers that hold sums and products of coordinates without rounding (nearly, for `f32`).

use core::cmp::Ordering;
use core::ops::{Add, Neg, Sub};

use super::{Fixed, Scalar};

/// What can be added and compared. Its default is zero.
pub trait Signed:
    Copy + Default + PartialOrd + Add<Output = Self> + Sub<Output = Self> + Neg<Output = Self>
{
    #[inline(always)]
    fn compare(self, other: Self) -> Ordering {
        self.partial_cmp(&other).unwrap_or(Ordering::Equal)
    }

    #[inline(always)]
    fn sign(self) -> Ordering {
        self.compare(Self::default())
    }

    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    #[inline(always)]
    fn size(self) -> Self {
        if self.sign().is_lt() { -self } else { self }
    }
}

impl Signed for i32 {}
impl Signed for i64 {}
impl Signed for f64 {}

/// A coordinate, or a sum or difference of some.
pub trait Exact: Signed {
    type Scalar: Scalar;
    type Product: Product;

    fn of(value: Self::Scalar) -> Self;
    /// Half of a number that is even.
    fn half(self) -> Self;
    fn times(self, other: Self) -> Self::Product;
}

/// The product of two [`Exact`] numbers.
pub trait Product: Signed {
    /// Compares its square with `a·b`.
    fn compare_square(self, a: Self, b: Self) -> Ordering;
}

impl Exact for i32 {
    type Scalar = Fixed;
    type Product = i64;

    #[inline(always)]
    fn of(value: Fixed) -> Self {
        value.to_bits()
    }

    #[inline(always)]
    fn half(self) -> Self {
        self >> 1
    }

    /// By halves, since the compiler would call a routine for all 64 bits of each factor.
    #[inline(always)]
    fn times(self, other: Self) -> i64 {
        let halves = |value: i32| (value >> 16, value & 0xFFFF);
        let ((a_high, a_low), (b_high, b_low)) = (halves(self), halves(other));
        let (carry, middle) = halves(a_high * b_low + ((a_low as u32 * b_low as u32) >> 16) as i32);
        let high = a_high * b_high + carry + ((a_low * b_high + middle) >> 16);
        i64::from(high) << 32 | i64::from(self.wrapping_mul(other) as u32)
    }
}

impl Exact for i64 {
    type Scalar = Fixed;
    type Product = i64;

    #[inline(always)]
    fn of(value: Fixed) -> Self {
        value.to_bits().into()
    }

    #[inline(always)]
    fn half(self) -> Self {
        self >> 1
    }

    #[inline(always)]
    fn times(self, other: Self) -> i64 {
        self * other
    }
}

impl Exact for f64 {
    type Scalar = f32;
    type Product = f64;

    #[inline(always)]
    fn of(value: f32) -> Self {
        value.into()
    }

    #[inline(always)]
    fn half(self) -> Self {
        0.5 * self
    }

    #[inline(always)]
    fn times(self, other: Self) -> f64 {
        self * other
    }
}

impl Product for i64 {
    #[inline(never)]
    fn compare_square(self, a: Self, b: Self) -> Ordering {
        let [root, a, b] = [self, a, b].map(i128::from);
        (root * root).cmp(&(a * b))
    }
}

impl Product for f64 {
    fn compare_square(self, a: Self, b: Self) -> Ordering {
        (self * self).compare(a * b)
    }
}

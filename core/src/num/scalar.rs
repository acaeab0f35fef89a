//! The scalar trait, and the conversions that make literals work for both of its types.

use core::fmt::{Debug, Display};
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use super::Kernel;

/// The default scalar: 16 whole bits and 16 bits of fraction. Use it on a chip with no FPU.
pub type Fixed = fixed::types::I16F16;

/// A number type that the engine can run on: [`Fixed`] or `f32`.
///
/// Lengths, speeds and times have this type. Whatever involves mass (mass, force, impulse and
/// torque) spans too many powers of ten for [`Fixed`], and is `f32` in both.
pub trait Scalar:
    Kernel
    + IntoScalar<Self>
    + PartialOrd
    + Default
    + Debug
    + Display
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
    + Send
    + Sync
    + 'static
{
    /// 0.
    const ZERO: Self;
    /// 1.
    const ONE: Self;

    /// The nearest `f32`.
    fn to_f32(self) -> f32;

    /// The same value as an `f64`.
    fn to_f64(self) -> f64;

    /// The whole pixel that this coordinate lies in.
    fn floor_px(self) -> i32 {
        self.to_q16() >> 16
    }

    /// The nearest whole pixel.
    fn round_px(self) -> i32 {
        ((self.to_q16() >> 15) + 1) >> 1
    }

    /// The smaller of two numbers.
    #[inline(always)]
    fn at_most(self, limit: Self) -> Self {
        if self < limit { self } else { limit }
    }

    /// The larger of two numbers.
    #[inline(always)]
    fn at_least(self, limit: Self) -> Self {
        if self > limit { self } else { limit }
    }

    /// The nearest number from `-limit` to `limit`.
    #[inline(always)]
    fn within(self, limit: Self) -> Self {
        self.at_most(limit).at_least(-limit)
    }
}

impl Scalar for Fixed {
    const ZERO: Self = Fixed::ZERO;
    const ONE: Self = Fixed::ONE;

    #[inline]
    fn to_f32(self) -> f32 {
        // Lowering the exponent is exact, and spares a software multiply.
        let whole = (self.to_bits() as f32).to_bits();
        f32::from_bits(whole.saturating_sub(16 << 23))
    }

    #[inline]
    fn to_f64(self) -> f64 {
        f64::from(self.to_bits()) / 65536.0
    }
}

impl Scalar for f32 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    #[inline]
    fn to_f32(self) -> f32 {
        self
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self.into()
    }
}

/// Anything that can stand for a number: an integer, a float or a [`Fixed`].
///
/// Literals convert at compile time. In [`Fixed`], NaN and values that do not fit become the
/// largest number, which the world refuses as out of range.
pub trait IntoScalar<S> {
    /// The nearest value of type `S`.
    fn into_scalar(self) -> S;
}

impl<S: Scalar> IntoScalar<S> for Fixed {
    #[inline(always)]
    fn into_scalar(self) -> S {
        S::from_q16(self.to_bits())
    }
}

impl<S: Scalar> IntoScalar<S> for f32 {
    #[inline(always)]
    fn into_scalar(self) -> S {
        S::from_float_inline(self)
    }
}

impl<S: Scalar> IntoScalar<S> for f64 {
    #[inline(always)]
    fn into_scalar(self) -> S {
        S::from_double(self)
    }
}

macro_rules! integers_are_scalars {
    ($($integer:ty),*) => {$(
        impl<S: Scalar> IntoScalar<S> for $integer {
            #[inline(always)]
            fn into_scalar(self) -> S {
                i32::try_from(self).map_or_else(|_| S::from_float(self as f32), S::from_int)
            }
        }
    )*};
}
integers_are_scalars!(i8, u8, i16, u16, i32, u32, usize);

/// Writes a number in either scalar type.
///
/// ```
/// use carom::{Fixed, num};
///
/// let half: Fixed = num(0.5);
/// assert_eq!(half + half, num::<Fixed>(1));
/// ```
#[inline(always)]
pub fn num<S: Scalar>(value: impl IntoScalar<S>) -> S {
    value.into_scalar()
}

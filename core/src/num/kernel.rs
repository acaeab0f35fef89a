//! The only arithmetic that differs between the scalar types.

use core::fmt::Debug;

use super::Exact;

/// The operations that each scalar type implements in its own way.
///
/// A *fraction* travels in `Self` too: as Q17.15 bits in fixed point, and as itself in `f32`.
/// [`Frac`](super::Frac) keeps the two apart. Every operation is odd in each argument, which is
/// what keeps mirrored motion mirrored.
pub trait Kernel: Copy {
    /// Holds the difference of two positions.
    type Narrow: Exact<Scalar = Self>;
    /// Holds that of any two corners, which a large box can have far beyond the range.
    type Wide: Exact<Scalar = Self>;

    /// Stores a fraction in as few bytes as will do.
    type Packed: Copy + Default + Debug + PartialEq + Send + Sync;

    const PACKED_ZERO: Self::Packed;

    /// A constant, converted at compile time.
    fn of(constant: f32) -> Self;
    /// NaN and values that do not fit become a value outside every range of the engine.
    fn from_float(value: f32) -> Self;
    /// [`Kernel::from_float`] without the call, so that a literal converts at compile time.
    fn from_float_inline(value: f32) -> Self;
    /// As [`Kernel::from_float_inline`].
    fn from_double(value: f64) -> Self;
    fn from_int(value: i32) -> Self;
    fn from_q16(bits: i32) -> Self;
    fn to_q16(self) -> i32;
    fn frac_from_q15(bits: i32) -> Self;
    fn frac_to_q15(self) -> i32;
    fn frac_to_scalar(self) -> Self;
    fn scalar_to_frac(self) -> Self;
    /// Packs a fraction from 0 to below 2.
    fn pack_positive(self) -> Self::Packed;
    fn unpack_positive(packed: Self::Packed) -> Self;
    /// Packs a fraction of either sign that is well below 2, and may round its last bit away.
    fn pack_signed(self) -> Self::Packed;
    fn unpack_signed(packed: Self::Packed) -> Self;
    /// The bits, for hashing.
    fn bits(self) -> u32;

    fn magnitude(self) -> Self;
    /// `self · 2ⁿ`. The caller knows that it fits.
    fn doubled(self, n: u32) -> Self;
    /// `self / 2ⁿ`.
    fn halved(self, n: u32) -> Self;
    /// The sum, saturating.
    fn plus(self, other: Self) -> Self;
    /// The product, saturating.
    fn times(self, other: Self) -> Self;
    /// `a·b + c·d`, saturating only at the end.
    fn sum_of_products(a: Self, b: Self, c: Self, d: Self) -> Self;
    /// The quotient, saturating.
    fn over(self, other: Self) -> Self;
    /// The product with a whole number, saturating.
    fn times_int(self, count: u16) -> Self;
    fn over_int(self, count: u16) -> Self;
    /// The product with a factor of any size that is not negative, to 16 bits, saturating.
    fn times_float(self, factor: f32) -> Self;

    /// [`Kernel::times_float`] to 15 bits, for a factor of 0 or from 2⁻³¹ to below 1.
    fn times_float_below_one(self, factor: f32) -> Self;

    /// The product with a fraction of at most 2.
    fn scale(self, frac: Self) -> Self;
    /// [`Kernel::scale`] without the call, for the solver's inner loop.
    fn scale_inline(self, frac: Self) -> Self;
    /// [`Kernel::scale`] over 2ⁿ. Neither number is negative. Fixed point adds `dither`, which is
    /// below 2ⁿ, before it rounds down.
    fn scale_dithered(self, frac: Self, n: u32, dither: i32) -> Self;
    /// Two numbers times one fraction, in one call.
    fn scale_both(x: Self, y: Self, frac: Self) -> (Self, Self);
    /// One number times two fractions, in one call.
    fn scale_twice(self, fx: Self, fy: Self) -> (Self, Self);
    /// `x·fx + y·fy`, where `(fx, fy)` is no longer than 1.
    fn scale_sum(x: Self, y: Self, fx: Self, fy: Self) -> Self;
    /// [`Kernel::scale_sum`] without the call.
    fn scale_sum_inline(x: Self, y: Self, fx: Self, fy: Self) -> Self;
    /// Whether it is below 1/2, so that [`Kernel::scale_small`] takes it with any fraction.
    fn is_small(self) -> bool;
    /// Whether both are [small](Kernel::is_small), give or take a bit.
    fn are_small(x: Self, y: Self) -> bool;
    /// The product with a fraction, where that product is below 1 (below 2 if `self` is a fraction
    /// too). On the Cortex-M0+ it is one multiply.
    fn scale_small(self, frac: Self) -> Self;
    /// [`Kernel::scale_small`], rounded down. Neither number is negative.
    fn scale_small_floor(self, frac: Self) -> Self;
    /// [`Kernel::scale_sum`], within the same bounds.
    fn scale_sum_small(x: Self, y: Self, fx: Self, fy: Self) -> Self;
    /// [`Kernel::scale_small`] times 2ⁿ before it is rounded.
    fn scale_small_doubled(self, frac: Self, n: u32) -> Self;
    /// The fraction `self / whole`, clamped to ±2. `whole` is positive.
    fn ratio(self, whole: Self) -> Self;
    /// `1 / self` as a fraction, for a number above 1 in the bits of a fraction.
    fn frac_inverse(self) -> Self;
    /// The fraction `part / (part + rest)` of two numbers that are not negative.
    fn share(part: f32, rest: f32) -> Self;
    /// Divides by `fx² + fy²`, which rounding has left a little off 1.
    fn over_norm(self, fx: Self, fy: Self) -> Self;

    /// The square root, or 0 for a negative number.
    fn root(self) -> Self;
    /// A vector's length (saturating), and its direction as two fractions. Zero points along x.
    fn polar(x: Self, y: Self) -> (Self, Self, Self);
    /// A vector's length to the last bit.
    fn length(x: Self, y: Self) -> Self;
}

//! The `f32` kernels. They use IEEE operations only, so every target gives the same bits.

use super::Kernel;

/// `micromath`'s guess is up to 4% off. Three Newton steps reach the last bit.
#[inline]
fn inverse_root(square: f32) -> f32 {
    let half = 0.5 * square;
    let mut root = micromath::F32(square).invsqrt().0;
    for _ in 0..3 {
        root *= 1.5 - half * root * root;
    }
    root
}

impl Kernel for f32 {
    type Narrow = f64;
    type Wide = f64;
    type Packed = f32;

    const PACKED_ZERO: f32 = 0.0;

    #[inline(always)]
    fn of(constant: f32) -> Self {
        constant
    }

    #[inline(always)]
    fn from_float(value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn from_float_inline(value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn from_double(value: f64) -> Self {
        value as f32
    }

    #[inline(always)]
    fn from_int(value: i32) -> Self {
        value as f32
    }

    #[inline(always)]
    fn from_q16(bits: i32) -> Self {
        bits as f32 * (1.0 / 65536.0)
    }

    #[inline(always)]
    fn to_q16(self) -> i32 {
        (self * 65536.0) as i32
    }

    #[inline(always)]
    fn frac_from_q15(bits: i32) -> Self {
        bits as f32 * (1.0 / 32768.0)
    }

    #[inline(always)]
    fn frac_to_q15(self) -> i32 {
        (self * 32768.0) as i32
    }

    #[inline(always)]
    fn frac_to_scalar(self) -> Self {
        self
    }

    #[inline(always)]
    fn scalar_to_frac(self) -> Self {
        self
    }

    #[inline(always)]
    fn pack_positive(self) -> f32 {
        self
    }

    #[inline(always)]
    fn unpack_positive(packed: f32) -> Self {
        packed
    }

    #[inline(always)]
    fn pack_signed(self) -> f32 {
        self
    }

    #[inline(always)]
    fn unpack_signed(packed: f32) -> Self {
        packed
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        self.to_bits()
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn doubled(self, n: u32) -> Self {
        self * (1u32 << n) as f32
    }

    #[inline(always)]
    fn halved(self, n: u32) -> Self {
        self * (1.0 / (1u32 << n) as f32)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self * other
    }

    #[inline(always)]
    fn sum_of_products(a: Self, b: Self, c: Self, d: Self) -> Self {
        a * b + c * d
    }

    #[inline(always)]
    fn over(self, other: Self) -> Self {
        self / other
    }

    #[inline(always)]
    fn times_int(self, count: u16) -> Self {
        self * f32::from(count)
    }

    #[inline(always)]
    fn over_int(self, count: u16) -> Self {
        self / f32::from(count)
    }

    #[inline(always)]
    fn times_float(self, factor: f32) -> Self {
        self * factor
    }

    #[inline(always)]
    fn times_float_below_one(self, factor: f32) -> Self {
        self * factor
    }

    #[inline(always)]
    fn scale(self, frac: Self) -> Self {
        self * frac
    }

    #[inline(always)]
    fn scale_dithered(self, frac: Self, n: u32, _: i32) -> Self {
        (self * frac).halved(n)
    }

    #[inline(always)]
    fn scale_both(x: Self, y: Self, frac: Self) -> (Self, Self) {
        (x.scale_inline(frac), y.scale_inline(frac))
    }

    #[inline(always)]
    fn scale_twice(self, fx: Self, fy: Self) -> (Self, Self) {
        (self.scale_inline(fx), self.scale_inline(fy))
    }

    #[inline(always)]
    fn scale_sum(x: Self, y: Self, fx: Self, fy: Self) -> Self {
        x * fx + y * fy
    }

    #[inline(always)]
    fn scale_inline(self, frac: Self) -> Self {
        self.scale(frac)
    }

    #[inline(always)]
    fn scale_sum_inline(x: Self, y: Self, fx: Self, fy: Self) -> Self {
        Self::scale_sum(x, y, fx, fy)
    }

    #[inline(always)]
    fn scale_small_doubled(self, frac: Self, n: u32) -> Self {
        (self * frac).doubled(n)
    }

    /// Floats have no cheaper product for small values, so they need no second path.
    #[inline(always)]
    fn is_small(self) -> bool {
        true
    }

    #[inline(always)]
    fn are_small(_: Self, _: Self) -> bool {
        true
    }

    #[inline(always)]
    fn scale_small(self, frac: Self) -> Self {
        self.scale(frac)
    }

    #[inline(always)]
    fn scale_small_floor(self, frac: Self) -> Self {
        self.scale(frac)
    }

    #[inline(always)]
    fn scale_sum_small(x: Self, y: Self, fx: Self, fy: Self) -> Self {
        Self::scale_sum(x, y, fx, fy)
    }

    #[inline(always)]
    fn ratio(self, whole: Self) -> Self {
        if self.abs() < 2.0 * whole {
            self / whole
        } else {
            2f32.copysign(self)
        }
    }

    #[inline(always)]
    fn frac_inverse(self) -> Self {
        1.0 / self
    }

    #[inline(always)]
    fn share(part: f32, rest: f32) -> Self {
        part / (part + rest)
    }

    #[inline(always)]
    fn over_norm(self, _: Self, _: Self) -> Self {
        self
    }

    #[inline(never)]
    fn root(self) -> Self {
        if self < f32::MIN_POSITIVE {
            return 0.0;
        }
        let inverse = inverse_root(self);
        let root = self * inverse;
        root + 0.5 * inverse * (self - root * root)
    }

    #[inline]
    fn polar(x: Self, y: Self) -> (Self, Self, Self) {
        let square = x * x + y * y;
        if x == 0.0 || y == 0.0 || square < f32::MIN_POSITIVE {
            let sign = |value: f32| if value < 0.0 { -1.0 } else { 1.0 };
            return if y.abs() > x.abs() {
                (y.abs(), 0.0, sign(y))
            } else {
                (x.abs(), sign(x), 0.0)
            };
        }
        let inverse = inverse_root(square);
        (square * inverse, x * inverse, y * inverse)
    }

    fn length(x: Self, y: Self) -> Self {
        (x * x + y * y).root()
    }
}

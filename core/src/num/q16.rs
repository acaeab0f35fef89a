//! The fixed-point kernels. They use 32-bit multiplies only, since the Cortex-M0+ has no other.

use super::{Exact, Fixed, Kernel};

#[inline(always)]
const fn fixed(bits: i32) -> Fixed {
    Fixed::from_bits(bits)
}

/// Gives `magnitude` the sign of `sign`, saturating.
#[inline(always)]
fn signed(magnitude: u32, sign: i32) -> Fixed {
    let magnitude = magnitude.min(i32::MAX as u32) as i32;
    fixed(if sign < 0 { -magnitude } else { magnitude })
}

/// Drops 15 bits, rounding half away from zero. `sign` has the sign of the whole product.
#[inline(always)]
fn round15(low: i32, sign: i32) -> i32 {
    (((low + (sign >> 31)) >> 14) + 1) >> 1
}

/// How far `value` can move left before bit 31 is set. The Cortex-M0+ has no `clz`.
#[inline(always)]
fn headroom(mut value: u32) -> u32 {
    let mut shift = 0;
    let mut try_step = |step: u32| {
        if value >> (32 - step) == 0 {
            value <<= step;
            shift += step;
        }
    };
    try_step(16);
    try_step(8);
    try_step(4);
    try_step(2);
    shift + (!value >> 31)
}

/// Splits a positive float into a mantissa in Q15, from 1 to 2, and an exponent.
#[inline(always)]
pub(super) fn unpack(value: f32) -> (u32, i32) {
    let bits = value.to_bits();
    let mantissa = ((bits << 9 >> 16) + 0x1_0001) >> 1;
    (mantissa, (bits >> 23) as i32 - 127)
}

/// `1/√(i/128)` in Q13, for `i` from 8 to 64.
const INVERSE_ROOTS: [u16; 65] = {
    let mut table = [0; 65];
    let mut i = 8;
    while i < 65 {
        table[i] = ((1u64 << 33) / i as u64).isqrt() as u16;
        i += 1;
    }
    table
};

/// `1/√(square/2³²)` in Q13, within 0.15%, for `square` from 2²⁸ up to 2³¹.
#[inline(always)]
fn inverse_root(square: u32) -> u32 {
    let index = (square >> 25) as usize & 63;
    let (above, below) = (INVERSE_ROOTS[index], INVERSE_ROOTS[index + 1]);
    u32::from(above) - ((u32::from(above - below) * (square << 7 >> 24)) >> 8)
}

/// `1 − (x² + y²)` in Q30, for a direction in Q15.
#[inline(always)]
fn norm_shortfall(x: i32, y: i32) -> i32 {
    (1 << 30) - x * x - y * y
}

impl Kernel for Fixed {
    type Narrow = i32;
    type Wide = i64;
    type Packed = u16;

    const PACKED_ZERO: u16 = 0;

    #[inline(always)]
    fn of(constant: f32) -> Self {
        fixed((constant * 65536.0) as i32)
    }

    #[inline(never)]
    fn from_float(value: f32) -> Self {
        Self::from_float_inline(value)
    }

    #[inline]
    fn from_float_inline(value: f32) -> Self {
        // By its bits, since each operation on a float is a routine on the chip.
        let size = value.abs().to_bits();
        if size > f32::INFINITY.to_bits() {
            return Self::MAX;
        }
        let halves = match size >> 23 {
            ..110 => 0,
            exponent @ 110..142 => (size << 8 | 1 << 31) >> (141 - exponent),
            _ => u32::MAX,
        };
        signed(halves.div_ceil(2), value.to_bits() as i32)
    }

    #[inline(always)]
    fn from_double(value: f64) -> Self {
        if value.is_nan() {
            return Self::MAX;
        }
        let halves = (value.abs() * 131_072.0) as u32;
        signed(halves.div_ceil(2), (value.to_bits() >> 32) as i32)
    }

    #[inline]
    fn from_int(value: i32) -> Self {
        signed(value.unsigned_abs().min(1 << 15) << 16, value)
    }

    #[inline(always)]
    fn from_q16(bits: i32) -> Self {
        fixed(bits)
    }

    #[inline(always)]
    fn to_q16(self) -> i32 {
        self.to_bits()
    }

    #[inline(always)]
    fn frac_from_q15(bits: i32) -> Self {
        fixed(bits)
    }

    #[inline(always)]
    fn frac_to_q15(self) -> i32 {
        self.to_bits()
    }

    #[inline(always)]
    fn frac_to_scalar(self) -> Self {
        self.doubled(1)
    }

    #[inline(always)]
    fn scalar_to_frac(self) -> Self {
        self.halved(1)
    }

    #[inline(always)]
    fn pack_positive(self) -> u16 {
        self.to_bits() as u16
    }

    #[inline(always)]
    fn unpack_positive(packed: u16) -> Self {
        fixed(packed.into())
    }

    #[inline(always)]
    fn pack_signed(self) -> u16 {
        ((self.to_bits() + (self.to_bits() >> 31) + 1) >> 1) as u16
    }

    #[inline(always)]
    fn unpack_signed(packed: u16) -> Self {
        fixed(i32::from(packed as i16) * 2)
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        self.to_bits() as u32
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        fixed(self.to_bits().abs())
    }

    #[inline(always)]
    fn doubled(self, n: u32) -> Self {
        fixed(self.to_bits() * (1 << n))
    }

    #[inline(always)]
    fn halved(self, n: u32) -> Self {
        // Written out, since a divide by a variable power of two would be a call.
        let bias = (self.to_bits() >> 31) & ((1 << n) - 1);
        fixed((self.to_bits() + bias) >> n)
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        self.saturating_add(other).max(-Self::MAX)
    }

    #[inline(never)]
    fn times(self, other: Self) -> Self {
        let (a, b) = (self.to_bits(), other.to_bits());
        let (x, y) = (a.unsigned_abs(), b.unsigned_abs());
        let (x_high, x_low, y_high, y_low) = (x >> 16, x & 0xFFFF, y >> 16, y & 0xFFFF);
        if (x_high * y_high) >> 15 != 0 {
            return signed(u32::MAX, a ^ b);
        }
        let low = x_high * y_low + ((((x_low * y_low) >> 15) + 1) >> 1);
        signed((x * y_high).saturating_add(low), a ^ b)
    }

    fn sum_of_products(a: Self, b: Self, c: Self, d: Self) -> Self {
        let product = |x: Self, y: Self| Exact::times(x.to_bits(), y.to_bits());
        let sum = product(a, b).saturating_add(product(c, d));
        let magnitude = (sum.unsigned_abs() + (1 << 15)) >> 16;
        signed(magnitude.try_into().unwrap_or(u32::MAX), (sum >> 32) as i32)
    }

    fn over(self, other: Self) -> Self {
        let sign = self.to_bits() ^ other.to_bits();
        let quotient = self.unsigned_abs().checked_div(other.unsigned_abs());
        signed(quotient.map_or(u32::MAX, |q| q.to_bits()), sign)
    }

    #[inline]
    fn times_int(self, count: u16) -> Self {
        self.times(Self::from_int(count.into()))
    }

    #[inline(never)]
    fn over_int(self, count: u16) -> Self {
        let count = u32::from(count.max(1));
        let magnitude = self.to_bits().unsigned_abs();
        signed((magnitude + count / 2) / count, self.to_bits())
    }

    #[inline(never)]
    fn times_float(self, factor: f32) -> Self {
        let (mantissa, exponent) = unpack(factor);
        let x = self.to_bits().unsigned_abs().min(i32::MAX as u32);
        let product = (x >> 15) * mantissa + (((((x & 0x7FFF) * mantissa) >> 14) + 1) >> 1);
        let magnitude = match exponent {
            ..-31 => 0,
            -31..0 => ((product >> (-1 - exponent)) + 1) >> 1,
            0..31 if product >> (31 - exponent) == 0 => product << exponent,
            _ if product == 0 => 0,
            _ => u32::MAX,
        };
        signed(magnitude, self.to_bits())
    }

    #[inline(never)]
    fn times_float_below_one(self, factor: f32) -> Self {
        let bits = factor.to_bits();
        if bits == 0 {
            return fixed(0);
        }
        // The mantissa is in Q15, from 1/2 to 1.
        let (mantissa, shift) = (((bits << 9 >> 17) + 0x8001) >> 1, 126 - (bits >> 23));
        let x = self.to_bits().unsigned_abs();
        let product = (x >> 15) * mantissa + (((x & 0x7FFF) * mantissa) >> 15);
        let magnitude = (((product << 1 >> shift) + 1) >> 1) as i32;
        fixed(if self.to_bits() < 0 {
            -magnitude
        } else {
            magnitude
        })
    }

    #[inline(never)]
    fn scale(self, frac: Self) -> Self {
        self.scale_inline(frac)
    }

    #[inline(always)]
    fn scale_inline(self, frac: Self) -> Self {
        let (a, f) = (self.to_bits(), frac.to_bits());
        fixed(((a >> 15).wrapping_mul(f)).wrapping_add(round15((a & 0x7FFF) * f, a ^ f)))
    }

    #[inline(always)]
    fn scale_dithered(self, frac: Self, n: u32, dither: i32) -> Self {
        let (a, f) = (self.to_bits(), frac.to_bits());
        fixed(((a >> 15) * f + (((a & 0x7FFF) * f) >> 15) + dither) >> n)
    }

    #[inline(never)]
    fn scale_both(x: Self, y: Self, frac: Self) -> (Self, Self) {
        (x.scale_inline(frac), y.scale_inline(frac))
    }

    #[inline(never)]
    fn scale_twice(self, fx: Self, fy: Self) -> (Self, Self) {
        (self.scale_inline(fx), self.scale_inline(fy))
    }

    #[inline(never)]
    fn scale_sum(x: Self, y: Self, fx: Self, fy: Self) -> Self {
        Self::scale_sum_inline(x, y, fx, fy)
    }

    #[inline(always)]
    fn scale_sum_inline(x: Self, y: Self, fx: Self, fy: Self) -> Self {
        let (x, y, fx, fy) = (x.to_bits(), y.to_bits(), fx.to_bits(), fy.to_bits());
        let low = (x & 0x7FFF) * fx + (y & 0x7FFF) * fy;
        let high = (x >> 15) * fx + (y >> 15) * fy;
        fixed(high + round15(low, high + (low >> 15)))
    }

    #[inline(always)]
    fn is_small(self) -> bool {
        self.to_bits().unsigned_abs() >> 15 == 0
    }

    #[inline(always)]
    fn are_small(x: Self, y: Self) -> bool {
        let size = |value: Self| value.to_bits() ^ (value.to_bits() >> 31);
        (size(x) | size(y)) >> 15 == 0
    }

    #[inline(always)]
    fn scale_small(self, frac: Self) -> Self {
        self.scale_small_doubled(frac, 0)
    }

    #[inline(always)]
    fn scale_small_floor(self, frac: Self) -> Self {
        fixed((self.to_bits() * frac.to_bits()) >> 15)
    }

    #[inline(always)]
    fn scale_sum_small(x: Self, y: Self, fx: Self, fy: Self) -> Self {
        let sum = x.to_bits() * fx.to_bits() + y.to_bits() * fy.to_bits();
        fixed(round15(sum, sum))
    }

    #[inline(always)]
    fn scale_small_doubled(self, frac: Self, n: u32) -> Self {
        let product = self.to_bits() * frac.to_bits();
        fixed((((product + (product >> 31)) >> (14 - n)) + 1) >> 1)
    }

    #[inline(never)]
    fn ratio(self, whole: Self) -> Self {
        let (mut part, mut whole) = (self.to_bits().unsigned_abs(), whole.to_bits() as u32);
        if part >> 1 >= whole {
            return signed(1 << 16, self.to_bits());
        }
        if whole >> 16 != 0 {
            let mut shift = 1;
            let mut try_step = |step: u32| {
                if whole >> (15 + step) >> shift != 0 {
                    shift += step;
                }
            };
            try_step(8);
            try_step(4);
            try_step(2);
            try_step(1);
            (part, whole) = (part >> shift, whole >> shift);
        }
        let quotient = ((part << 15).saturating_add(whole / 2)) / whole.max(1);
        signed(quotient.min(1 << 16), self.to_bits())
    }

    #[inline(always)]
    fn frac_inverse(self) -> Self {
        fixed(((1 << 30) / (self.to_bits() as u32).max(1)) as i32)
    }

    #[inline(never)]
    fn share(part: f32, rest: f32) -> Self {
        let ((part, part_exponent), (rest, rest_exponent)) = (unpack(part), unpack(rest));
        let top = part_exponent.max(rest_exponent);
        let aligned =
            |mantissa: u32, exponent: i32| (mantissa << 12 >> (top - exponent).min(31)) as i32;
        let (part, rest) = (aligned(part, part_exponent), aligned(rest, rest_exponent));
        fixed(part).ratio(fixed(part + rest))
    }

    #[inline]
    fn over_norm(self, fx: Self, fy: Self) -> Self {
        let shortfall = norm_shortfall(fx.to_bits(), fy.to_bits());
        if shortfall == 0 {
            return self;
        }
        // Four bits are dropped so that the fraction stays below 2.
        self + self.scale(fixed(shortfall / 16)).halved(11)
    }

    #[inline(never)]
    fn root(self) -> Self {
        if self.to_bits() <= 0 {
            return fixed(0);
        }
        // An even shift brings the square between 2²⁸ and 2³⁰.
        let shift = headroom(self.to_bits() as u32) & !1;
        let square = (self.to_bits() as u32) << shift >> 2;
        let inverse = inverse_root(square) as i32;
        let guess = ((square >> 16) as i32 * inverse) >> 13;
        let newton = (((square as i32 - guess * guess) >> 7) * inverse) >> 14;
        fixed((((guess << 9) + newton) * 2 / (1 << (shift / 2)) + 1) >> 1)
    }

    #[inline(never)]
    fn polar(x: Self, y: Self) -> (Self, Self, Self) {
        let (wide, tall) = (x.to_bits().unsigned_abs(), y.to_bits().unsigned_abs());
        let (length, fx, fy) = if tall == 0 {
            (wide, 1 << 15, 0)
        } else if wide == 0 {
            (tall, 0, 1 << 15)
        } else {
            polar_of_magnitudes(wide, tall)
        };
        let with_sign = |f: i32, of: Self| fixed(if of.to_bits() < 0 { -f } else { f });
        (signed(length, 0), with_sign(fx, x), with_sign(fy, y))
    }

    fn length(x: Self, y: Self) -> Self {
        let mut length = Self::polar(x, y).0.to_bits();
        // The estimate is a few bits off, so the low word of the squares holds the whole residual.
        if length < 1 << 27 {
            let square = |value: i32| value.wrapping_mul(value);
            let sum = square(x.to_bits()).wrapping_add(square(y.to_bits()));
            while sum.wrapping_sub(square(length)) > length {
                length += 1;
            }
            while length > 0 && sum.wrapping_sub(square(length)) <= -length {
                length -= 1;
            }
        }
        fixed(length)
    }
}

/// A table gives the direction to 0.15%, and one Newton step the rest. It needs no divide.
#[inline(always)]
fn polar_of_magnitudes(wide: u32, tall: u32) -> (u32, i32, i32) {
    let shift = headroom(wide | tall);
    let (x, y) = (wide << shift >> 16, tall << shift >> 16);
    let inverse = inverse_root(((x * x) >> 2) + ((y * y) >> 2));
    let (x, y) = ((x * inverse) as i32, (y * inverse) as i32);
    let (rough_x, rough_y) = (round15(x, 0), round15(y, 0));
    let shortfall = norm_shortfall(rough_x, rough_y) >> 8;
    let refined = |value: i32, rough: i32| round15(value + ((rough * shortfall) >> 8), 0);
    let (fx, fy) = (refined(x, rough_x), refined(y, rough_y));

    let low = (wide & 0x7FFF) * fx as u32 + (tall & 0x7FFF) * fy as u32;
    let along = (wide >> 15) * fx as u32 + (tall >> 15) * fy as u32 + (((low >> 14) + 1) >> 1);
    let correction = ((along >> 16) as i32 * (norm_shortfall(fx, fy) >> 3)) >> 12;
    (along.wrapping_add_signed(correction), fx, fy)
}

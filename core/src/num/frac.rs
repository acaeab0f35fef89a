//! Fractions and directions, whose products are the cheap kind.

use core::ops::{Add, Mul, Neg, Sub};

use super::{Scalar, Vec2};

/// A number from −2 to 2: a time within a tick, a share of mass, a part of a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Frac<S>(pub S);

impl<S: Scalar> Frac<S> {
    pub const ZERO: Self = Self(S::ZERO);

    /// A constant, converted at compile time.
    #[inline(always)]
    pub fn of(constant: f32) -> Self {
        Self::from_q15((constant * 32768.0 + 0.5) as i32)
    }

    #[inline(always)]
    pub fn one() -> Self {
        Self::from_q15(1 << 15)
    }

    #[inline(always)]
    pub fn from_q15(bits: i32) -> Self {
        Self(S::frac_from_q15(bits))
    }

    #[inline(always)]
    pub fn to_q15(self) -> i32 {
        self.0.frac_to_q15()
    }

    #[inline(always)]
    pub fn from_scalar(value: S) -> Self {
        Self(value.scalar_to_frac())
    }

    #[inline(always)]
    pub fn to_scalar(self) -> S {
        self.0.frac_to_scalar()
    }

    /// `part / whole`, clamped to ±2. `whole` is positive.
    #[inline(always)]
    pub fn ratio(part: S, whole: S) -> Self {
        Self(part.ratio(whole))
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0.magnitude())
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(self.0.at_most(other.0))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(self.0.at_least(other.0))
    }

    #[inline(always)]
    pub fn halved(self, n: u32) -> Self {
        Self(self.0.halved(n))
    }

    /// A product of positive fractions that need not be rounded.
    #[inline(always)]
    pub fn times_positive(self, other: Self) -> Self {
        Self(self.0.scale_small_floor(other.0))
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.0 == S::ZERO
    }
}

impl<S: Scalar> Add for Frac<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl<S: Scalar> Sub for Frac<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl<S: Scalar> Neg for Frac<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// The product must be below 2.
impl<S: Scalar> Mul for Frac<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(self.0.scale_small(other.0))
    }
}

impl<S: Scalar> Mul<S> for Frac<S> {
    type Output = S;

    #[inline(always)]
    fn mul(self, value: S) -> S {
        value.scale(self.0)
    }
}

impl<S: Scalar> Mul<Vec2<S>> for Frac<S> {
    type Output = Vec2<S>;

    #[inline(always)]
    fn mul(self, vector: Vec2<S>) -> Vec2<S> {
        let (x, y) = S::scale_both(vector.x, vector.y, self.0);
        Vec2::new(x, y)
    }
}

/// What rounding took from a [`Dir`], in Q29. Without it, a wall's end is 0.1 px off at 5,000 px.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Fine([i16; 2]);

impl Fine {
    /// In a byte for each part, which still puts a wall's end within 1/1,000 px at 5,000 px.
    pub fn pack(self) -> u16 {
        u16::from_le_bytes(self.0.map(|part| ((part + 64 * part.signum()) / 128) as u8))
    }

    #[inline(always)]
    pub fn unpack(packed: u16) -> Self {
        let [x, y] = packed.to_le_bytes();
        Self([i16::from(x as i8) * 128, i16::from(y as i8) * 128])
    }
}

/// A unit vector. It is also the rotation that takes the x axis to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Dir<S> {
    pub x: Frac<S>,
    pub y: Frac<S>,
}

impl<S: Scalar> Dir<S> {
    /// No direction: the linear part of a constraint that only turns.
    pub const NONE: Self = Self {
        x: Frac::ZERO,
        y: Frac::ZERO,
    };

    #[inline(always)]
    pub fn x_axis() -> Self {
        Self {
            x: Frac::one(),
            y: Frac::ZERO,
        }
    }

    /// A vector's length and direction. Zero points along x.
    #[inline(always)]
    pub fn polar(vector: Vec2<S>) -> (S, Self) {
        let (length, x, y) = S::polar(vector.x, vector.y);
        (
            length,
            Self {
                x: Frac(x),
                y: Frac(y),
            },
        )
    }

    #[inline(always)]
    pub fn to_vec2(self) -> Vec2<S> {
        Vec2::new(self.x.to_scalar(), self.y.to_scalar())
    }

    /// A quarter turn clockwise on screen.
    #[inline(always)]
    pub fn perp(self) -> Self {
        Self {
            x: -self.y,
            y: self.x,
        }
    }

    /// Whether it lies along an axis, where nothing is rounded.
    #[inline(always)]
    pub fn is_upright(self) -> bool {
        self.x.is_zero() || self.y.is_zero()
    }

    /// The opposite rotation.
    #[inline(always)]
    pub fn inverse(self) -> Self {
        Self {
            x: self.x,
            y: -self.y,
        }
    }

    /// How far `vector` reaches in this direction.
    #[inline(always)]
    pub fn dot(self, vector: Vec2<S>) -> S {
        S::scale_sum(vector.x, vector.y, self.x.0, self.y.0)
    }

    /// The cosine of the angle between two directions.
    #[inline(always)]
    pub fn cos(self, other: Self) -> Frac<S> {
        Frac(S::scale_sum_small(self.x.0, self.y.0, other.x.0, other.y.0))
    }

    #[inline(always)]
    pub fn times(self, length: S) -> Vec2<S> {
        let (x, y) = S::scale_twice(length, self.x.0, self.y.0);
        Vec2::new(x, y)
    }

    /// Rotates a vector.
    #[inline(never)]
    pub fn rotate(self, vector: Vec2<S>) -> Vec2<S> {
        // Most level geometry is level or upright, and needs no multiply.
        let (x, y) = (self.x.0, self.y.0);
        if y == S::ZERO && self.x.abs() == Frac::one() {
            return if x < S::ZERO { -vector } else { vector };
        }
        if x == S::ZERO && self.y.abs() == Frac::one() {
            return if y < S::ZERO {
                -vector.perp()
            } else {
                vector.perp()
            };
        }
        Vec2::new(
            S::scale_sum_inline(vector.x, vector.y, x, -y),
            S::scale_sum_inline(vector.x, vector.y, y, x),
        )
    }

    /// A precise direction as a `Dir`, and what rounding took from it.
    pub fn split(precise: Vec2<f32>) -> (Self, Fine) {
        let part = |value: f32| {
            let frac = Frac::from_scalar(S::from_float(value));
            (
                frac,
                ((value - frac.to_scalar().to_f32()) * (1u32 << 29) as f32) as i16,
            )
        };
        let ((x, fine_x), (y, fine_y)) = (part(precise.x), part(precise.y));
        (Self { x, y }, Fine([fine_x, fine_y]))
    }

    /// Rotates a vector that is too long for 15 bits of direction.
    pub fn rotate_finely(self, Fine([x, y]): Fine, vector: Vec2<S>) -> Vec2<S> {
        if [x, y] == [0; 2] {
            return self.rotate(vector);
        }
        let fine = Self {
            x: Frac::from_q15(i32::from(x) / 2),
            y: Frac::from_q15(i32::from(y) / 2),
        };
        self.rotate(vector) + fine.rotate(vector).map(|part| part.halved(13))
    }

    /// A vector as seen from this rotation's frame.
    #[inline(always)]
    pub fn unrotate(self, vector: Vec2<S>) -> Vec2<S> {
        self.inverse().rotate(vector)
    }

    /// Rotates a direction.
    #[inline(never)]
    pub fn turn(self, other: Self) -> Self {
        let back = self.inverse();
        Self {
            x: back.cos(other),
            y: back.perp().cos(other),
        }
    }

    /// A direction as seen from this rotation's frame.
    #[inline(always)]
    pub fn unturn(self, other: Self) -> Self {
        self.inverse().turn(other)
    }
}

impl<S: Scalar> Neg for Dir<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self {
            x: -self.x,
            y: -self.y,
        }
    }
}

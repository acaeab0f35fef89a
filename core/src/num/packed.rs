//! Small numbers as the world's tables store them: in 16 bits, in fixed point.

use super::{Frac, Scalar};

/// A [`Frac`] from 0 to below 2. It keeps every bit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Portion<S: Scalar>(S::Packed);

impl<S: Scalar> Portion<S> {
    pub const ZERO: Self = Self(S::PACKED_ZERO);

    #[inline(always)]
    pub fn of(value: Frac<S>) -> Self {
        Self(value.0.pack_positive())
    }

    #[inline(always)]
    pub fn get(self) -> Frac<S> {
        Frac(S::unpack_positive(self.0))
    }
}

/// A [`Frac`] from −1.9 to 1.9. It loses its last bit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Coarse<S: Scalar>(S::Packed);

impl<S: Scalar> Coarse<S> {
    pub const ZERO: Self = Self(S::PACKED_ZERO);

    #[inline(always)]
    pub fn of(value: Frac<S>) -> Self {
        Self(value.0.pack_signed())
    }

    #[inline(always)]
    pub fn get(self) -> Frac<S> {
        Frac(S::unpack_signed(self.0))
    }
}

/// A length from 0 to below 2 px. It loses its last bit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tiny<S: Scalar>(Portion<S>);

impl<S: Scalar> Tiny<S> {
    pub const ZERO: Self = Self(Portion::ZERO);

    #[inline(always)]
    pub fn of(length: S) -> Self {
        Self(Portion::of(Frac::from_scalar(length)))
    }

    #[inline(always)]
    pub fn get(self) -> S {
        self.0.get().to_scalar()
    }
}

//! A body's velocity and spin.

use core::ops::{Add, Sub};

use crate::num::{Scalar, Vec2};

/// A velocity and a spin, both in px a tick.
///
/// The spin is held as `rim`, the speed of a point at the body's *arm*, which is
/// [`SWING_UNIT`](super::SWING_UNIT) radii of gyration. Levers are then fractions, and the same
/// bits serve a grain and a boulder.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Motion<S> {
    pub linear: Vec2<S>,
    pub rim: S,
}

impl<S: Scalar> Motion<S> {
    pub const ZERO: Self = Self {
        linear: Vec2::ZERO,
        rim: S::ZERO,
    };

    /// About how fast its surface moves, which for a spin is about a quarter of `rim`.
    #[inline(always)]
    pub fn speed(&self) -> S {
        self.linear.taxicab() + self.rim.magnitude().halved(2)
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(S) -> S) -> Self {
        Self {
            linear: self.linear.map(&change),
            rim: change(self.rim),
        }
    }
}

impl<S: Scalar> Add for Motion<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            linear: self.linear + other.linear,
            rim: self.rim + other.rim,
        }
    }
}

impl<S: Scalar> Sub for Motion<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self {
            linear: self.linear - other.linear,
            rim: self.rim - other.rim,
        }
    }
}

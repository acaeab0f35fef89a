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

    /// About what has been added to it along its way, or to its spin, in 128ths of a px a tick.
    #[inline(never)]
    pub fn gain_since(&self, before: &Self) -> u8 {
        let ([x, y], [more_x, more_y]) = (
            self.linear.to_units(8),
            (self.linear - before.linear).to_units(9),
        );
        let speed = x.abs().max(y.abs()) + x.abs().min(y.abs()) * 3 / 8;
        // Only a blow far beyond the largest gain can wrap.
        let along = x.wrapping_mul(more_x).wrapping_add(y.wrapping_mul(more_y));
        let along = (along.max(0) as u32 + speed as u32 / 2) / speed.max(1) as u32;
        let spin = self.rim.magnitude() - before.rim.magnitude();
        along.max(spin.to_q16().max(0) as u32 >> 12).min(255) as u8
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

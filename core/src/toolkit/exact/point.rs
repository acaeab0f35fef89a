//! Points, and how they lie to lines and to each other.

use core::cmp::Ordering::{self, Greater, Less};
use core::ops::{Add, Sub};

use crate::num::{Exact, Product, Signed, Vec2};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Point<N> {
    pub x: N,
    pub y: N,
}

impl<N: Exact> Point<N> {
    #[inline(always)]
    pub fn of(point: Vec2<N::Scalar>) -> Self {
        Self {
            x: N::of(point.x),
            y: N::of(point.y),
        }
    }

    #[inline(always)]
    pub fn zip(self, other: Self, combine: impl Fn(N, N) -> N) -> Self {
        Self {
            x: combine(self.x, other.x),
            y: combine(self.y, other.y),
        }
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(N) -> N) -> Self {
        self.zip(self, |part, _| change(part))
    }

    #[inline(never)]
    pub fn cross(self, other: Self) -> N::Product {
        self.x.times(other.y) - self.y.times(other.x)
    }

    /// Whether the dot product is positive. The sum itself might not fit.
    #[inline(never)]
    fn leans_to(self, other: Self) -> bool {
        self.x.times(other.x) > -self.y.times(other.y)
    }

    /// Compares the length with `radius`.
    #[inline(never)]
    pub fn length_against(self, radius: N) -> Ordering {
        let Self { x, y } = self.map(N::size);
        if x.larger(y) > radius {
            Greater
        } else if x + y < radius {
            Less
        } else {
            x.times(x).compare((radius - y).times(radius + y))
        }
    }

    /// Compares the distance to the segment from `start` to `end` with `radius`.
    pub fn distance_against(self, start: Self, end: Self, radius: N) -> Ordering {
        let (side, from_start, from_end) = (end - start, self - start, self - end);
        if !side.leans_to(from_start) {
            return from_start.length_against(radius);
        }
        if side.leans_to(from_end) {
            return from_end.length_against(radius);
        }
        // The distance is the area over the length, which lies between the side's larger part and
        // the sum of both.
        let (area, Self { x, y }) = (side.cross(from_start).size(), side.map(N::size));
        let beyond = area - product(radius, x.larger(y));
        if beyond.sign() == Less {
            Less
        } else if beyond > product(radius, x.smaller(y)) {
            Greater
        } else if radius.sign().is_eq() {
            Ordering::Equal
        } else {
            area.compare_square(product(radius, radius), product(x, x) + product(y, y))
        }
    }
}

#[inline(never)]
fn product<N: Exact>(a: N, b: N) -> N::Product {
    a.times(b)
}

impl<N: Exact> Add for Point<N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, N::add)
    }
}

impl<N: Exact> Sub for Point<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, N::sub)
    }
}

//! Exact comparisons of shapes, in numbers wide enough that nothing is rounded.
//!
//! Each answer is an [`Ordering`] of the gap against zero: `Greater` is apart, `Equal` is touching
//! and `Less` is overlapping. Shapes must be in range, which keeps every product within 64 bits.

mod block;
mod figure;
mod point;

use core::cmp::Ordering::{self, Greater};

use crate::geometry::Shape;
use crate::num::{Exact, Scalar};
use block::Block;
use figure::{Corners, Figure};

/// Coordinates up to this, in px, have differences that fit a [`Narrow`](crate::num::Kernel::Narrow).
const NARROW_RANGE: f32 = 16_380.0;

/// The sign of the gap between two shapes.
#[inline(always)]
pub(super) fn gap<S: Scalar>(a: &Shape<S>, b: &Shape<S>) -> Ordering {
    if is_vast(a) || is_vast(b) {
        gap_in::<S::Wide>(a, b)
    } else {
        gap_in::<S::Narrow>(a, b)
    }
}

/// The sign of how far `inner` sticks out of `outer`.
#[inline(always)]
pub(super) fn excess<S: Scalar>(outer: &Shape<S>, inner: &Shape<S>) -> Ordering {
    if is_vast(outer) || is_vast(inner) {
        excess_in::<S::Wide>(outer, inner)
    } else {
        excess_in::<S::Narrow>(outer, inner)
    }
}

/// Only a box has corners beyond the range of positions.
#[inline(always)]
fn is_vast<S: Scalar>(shape: &Shape<S>) -> bool {
    matches!(*shape, Shape::Rect { center, half_size, .. }
        if !center.is_within(S::of(NARROW_RANGE) - half_size.x - half_size.y))
}

#[inline(never)]
fn gap_in<N: Exact>(a: &Shape<N::Scalar>, b: &Shape<N::Scalar>) -> Ordering {
    match (Block::<N>::of(a), Block::of(b)) {
        (Some(a), Some(b)) => a.gap(&b),
        _ => with_figures::<N>(a, b, |a, b| a.gap(b)),
    }
}

#[inline(never)]
fn excess_in<N: Exact>(outer: &Shape<N::Scalar>, inner: &Shape<N::Scalar>) -> Ordering {
    if let (Some(outer), Some(inner)) = (Block::<N>::of(outer), Block::of(inner)) {
        let out_of_bounds = outer.excess(&inner);
        if out_of_bounds == Greater || outer.is_sharp() {
            return out_of_bounds;
        }
    }
    with_figures::<N>(outer, inner, |outer, inner| outer.excess(inner))
}

#[inline(never)]
fn with_figures<N: Exact>(
    a: &Shape<N::Scalar>,
    b: &Shape<N::Scalar>,
    compare: impl Fn(&Figure<N>, &Figure<N>) -> Ordering,
) -> Ordering {
    let (mut of_a, mut of_b) = (Corners::new(), Corners::new());
    compare(&Figure::of(a, &mut of_a), &Figure::of(b, &mut of_b))
}

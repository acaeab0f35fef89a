//! The middle phase: when two things on their leased paths may first meet, in small integers.

use crate::num::{Scalar, Vec2};
use crate::tuning::{CONTACT_GAP, NOTICE_GAP, RESTING_GAP};

/// The number of ticks until things meet that do not.
pub(crate) const NEVER: u32 = u32::MAX;

/// Circles of this radius together, in 128ths of a px, are too large for [`ticks_apart`]: 64 px.
pub(crate) const LARGE: u32 = 1 << 13;

/// How many whole ticks a point at `offset` that moves by `velocity` surely stays outside a circle.
///
/// It works in 128ths of a px, as `radius` is given, so that all products fit 32 bits and need no
/// normalising. Rounding loses up to √2 of them from the place, and as much again in each tick.
#[inline(always)]
pub(crate) fn ticks_apart<S: Scalar>(offset: Vec2<S>, velocity: Vec2<S>, radius: u32) -> u32 {
    let ([x, y], [vx, vy]) = (offset.to_units(9), velocity.to_units(9));
    // Most pass each other by. Wrapping can only make them seem nearer.
    let aside = x
        .wrapping_mul(vy)
        .wrapping_sub(y.wrapping_mul(vx))
        .unsigned_abs();
    let (across, down) = (vx.unsigned_abs(), vy.unsigned_abs());
    // The second factor is at least the speed, which the speed limit keeps to 19 bits.
    let swept = radius * (across.max(down) + ((across.min(down) * 7) >> 4) + 1);
    if aside >= swept {
        return NEVER;
    }
    core::hint::cold_path();
    // The places must fit 16 bits, and the speeds 15.
    if ((x + 0x8000) | (y + 0x8000)) >> 16 != 0
        || (across | down) >> 14 != 0
        || (x * x) as u32 + (y * y) as u32 <= radius * radius
    {
        return 0;
    }
    let approach = -(x * vx + y * vy);
    if approach <= 0 {
        return NEVER;
    }
    // At least half of the chord that the circle cuts from the point's path.
    let half_chord = swept - aside / (swept / 16 + 1) * (aside / 32);
    (approach as u32).saturating_sub(half_chord) / (across * across + down * down).max(1)
}

/// How many whole ticks a pair surely needs to use up `room`, or [`NEVER`] if it does not.
/// Each tick adds at most `pull` to `closing`, which matters only up to the tick `last`.
#[inline(always)]
pub(crate) fn ticks_to_close(mut room: i32, mut closing: i32, pull: i32, last: u8) -> u32 {
    if pull <= 0 {
        return if closing > 0 {
            room as u32 / closing as u32
        } else {
            NEVER
        };
    }
    for ticks in 0..u32::from(last) + 1 {
        // The way that it parts by first is not counted.
        room -= closing.max(0);
        if room < 0 {
            return ticks;
        }
        closing += pull;
    }
    NEVER
}

/// How many whole ticks two balls surely stay apart. Twice `bend` is added to their `velocity` in
/// each tick. It is `None` if they touch, or are near and close or part no faster than `lasting`,
/// if there is such a speed.
///
/// It measures along `offset` without normalising that, in 256ths of a px.
#[inline(always)]
pub(crate) fn ticks_until_near<S: Scalar>(
    offset: Vec2<S>,
    velocity: Vec2<S>,
    bend: Vec2<S>,
    reach: S,
    last: u8,
    lasting: impl FnOnce() -> Option<S>,
) -> Option<u32> {
    let ([x, y], reach) = (offset.to_units(8), reach.to_q16() >> 8);
    let (square, size) = (x * x + y * y, x.abs() + y.abs());
    let room = |gap: f32| square - (reach + (gap * 256.0) as i32).pow(2);
    if velocity.taxicab() > S::of(64.0) || bend.taxicab() > S::ONE {
        return (room(CONTACT_GAP) > 0).then_some(0);
    }
    let towards = |[across, down]: [i32; 2]| -(x * across + y * down);
    let closing = towards(velocity.to_units(8));
    if room(CONTACT_GAP) <= 0
        && (room(2.0 * RESTING_GAP) <= 0
            || lasting().is_some_and(|speed| {
                closing.abs() < size * ((speed.to_q16() >> 8).min(1 << 14) + 1)
            }))
    {
        return None;
    }
    // One unit more of each makes up for the rounding.
    let (room, pull) = if bend == Vec2::ZERO {
        (room(3.0 / 256.0), 0)
    } else {
        (room(NOTICE_GAP).max(0), towards(bend.to_units(7)) + size)
    };
    Some(ticks_to_close(room / 2, closing + size, pull, last))
}

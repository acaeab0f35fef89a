//! The middle phase: when two things on their leased paths may first meet, in small integers.

use crate::num::{Scalar, Vec2};
use crate::tuning::{CONTACT_GAP, LONGEST_LEASE, NOTICE_GAP};

/// The number of ticks until things meet that do not.
pub(crate) const NEVER: u32 = u32::MAX;

/// The radius of a circle that holds a shape while it follows its lease, in 128ths of a px.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Orbit(u16);

impl Orbit {
    /// Circles of this size together, 64 px, are left to their boxes.
    const LARGE: u32 = 1 << 13;

    /// For a shape that moves along a line for `ticks` more ticks, give or take `wobble`. Its `reach`
    /// is in sixteenths of a px.
    #[inline(always)]
    pub fn new<S: Scalar>(reach: u16, ticks: u8, wobble: S) -> Self {
        // Rounding loses up to √2 from the place, and as much again in each tick.
        let mut margin = u32::from(ticks) * 3 / 2 + 4;
        if wobble != S::ZERO {
            margin += (wobble.to_q16() >> 9) as u32 + (NOTICE_GAP * 128.0) as u32;
        }
        Self((u32::from(reach) * 8 + margin).min(Self::LARGE) as u16)
    }

    /// Whether it is too large to be worth a test.
    #[inline(always)]
    pub fn is_large_with(self, other: Self) -> bool {
        u32::from(self.0) + u32::from(other.0) >= Self::LARGE
    }

    /// How many whole ticks it surely stays apart from another at `offset` that moves by `velocity`.
    #[inline(always)]
    pub fn ticks_apart<S: Scalar>(self, other: Self, offset: Vec2<S>, velocity: Vec2<S>) -> u32 {
        let ([x, y], [vx, vy], radius) = (
            offset.to_units(9),
            velocity.to_units(9),
            i32::from(self.0) + i32::from(other.0),
        );
        // Most pass each other by. Wrapping can only make them seem nearer, and the speed limit leaves
        // 19 bits for the speed.
        let aside = x
            .wrapping_mul(vy)
            .wrapping_sub(y.wrapping_mul(vx))
            .unsigned_abs();
        let (across, down) = (vx.unsigned_abs(), vy.unsigned_abs());
        // The second factor is at least the speed.
        let swept = radius as u32 * (across.max(down) + ((across.min(down) * 7) >> 4) + 1);
        if aside >= swept {
            return NEVER;
        }
        // The places must fit 16 bits, and the speeds 15.
        if ((x + 0x8000) | (y + 0x8000)) >> 16 != 0
            || (across | down) >> 14 != 0
            || (x * x) as u32 + (y * y) as u32 <= (radius * radius) as u32
        {
            return 0;
        }
        let approach = -(x * vx + y * vy);
        if approach <= 0 {
            return NEVER;
        }
        // At least half of the chord that the circle cuts from the path of the other's centre.
        let half_chord = swept - aside / (swept / 16 + 1) * (aside / 32);
        (approach as u32).saturating_sub(half_chord) / (across * across + down * down).max(1)
    }
}

/// How many whole ticks a pair surely needs to use up `room`, or [`NEVER`] if that outlasts a bent
/// lease. Each tick adds at most `pull` to `closing`.
#[inline(always)]
pub(crate) fn ticks_to_close(mut room: i32, mut closing: i32, pull: i32) -> u32 {
    if pull <= 0 {
        return if closing > 0 {
            room as u32 / closing as u32
        } else {
            NEVER
        };
    }
    for ticks in 0..LONGEST_LEASE.into() {
        // The way that it parts by first is not counted.
        room -= closing.max(0);
        if room < 0 {
            return ticks;
        }
        closing += pull;
    }
    NEVER
}

/// How many whole ticks two balls surely stay apart, or `None` if they are near already. Twice
/// `bend` is added to their `velocity` in each tick.
///
/// It measures along `offset` without normalising that, in 256ths of a px.
#[inline(always)]
pub(crate) fn ticks_until_near<S: Scalar>(
    offset: Vec2<S>,
    velocity: Vec2<S>,
    bend: Vec2<S>,
    reach: S,
) -> Option<u32> {
    let ([x, y], reach) = (offset.to_units(8), reach.to_q16() >> 8);
    let (square, near) = (x * x + y * y, reach + (CONTACT_GAP * 256.0) as i32);
    if square <= near * near {
        return None;
    }
    let size = x.abs() + y.abs();
    // One unit more makes up for the rounding.
    let towards = |[across, down]: [i32; 2]| size - x * across - y * down;
    if velocity.taxicab() > S::of(64.0) {
        return Some(0);
    }
    let (mut near, mut pull) = (reach + 3, 0);
    if bend != Vec2::ZERO {
        if bend.taxicab() > S::ONE {
            return Some(0);
        }
        (near, pull) = (
            reach + (NOTICE_GAP * 256.0) as i32,
            towards(bend.to_units(7)),
        );
    }
    Some(ticks_to_close(
        (square - near * near) / 2,
        towards(velocity.to_units(8)),
        pull,
    ))
}

//! The middle phase: a shape's leased path in small integers, to dismiss a neighbour without
//! looking at its body or its geometry.

use super::Footprint;
use crate::num::{Scalar, Vec2};
use crate::tuning::{LONGEST_LEASE, NOTICE_GAP};

/// What [`Track::ticks_apart`] gives for tracks that do not meet.
pub(crate) const NEVER: u32 = u32::MAX;

/// Circles whose radii add up to more bits than this are left to their boxes: 64 px.
const RADIUS_BITS: u32 = 13;

/// A box, and a circle that moves in a straight line. Both hold the shape until its lease ends.
///
/// The circle is in 128ths of a px, so that all products fit 32 bits and need no normalising.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Track {
    pub footprint: Footprint,
    radius: i32,
    velocity: [i32; 2],
    /// Where the centre would have been at tick 0. It wraps, and differences come out right.
    start: [i32; 2],
}

impl Track {
    /// Sets the circle, which is at `center` when `tick` starts and holds for `ticks` more. `reach`
    /// is in sixteenths of a px.
    #[inline(always)]
    pub fn set_circle<S: Scalar>(
        &mut self,
        center: Vec2<S>,
        velocity: Vec2<S>,
        (tick, ticks): (u32, u8),
        reach: u16,
        wobble: S,
    ) {
        // Rounding loses up to √2 from the place, and as much again in each tick.
        let rounding = if velocity == Vec2::ZERO {
            2
        } else {
            i32::from(ticks) * 3 / 2 + 4
        };
        let ([x, y], [vx, vy]) = (center.to_units(9), velocity.to_units(9));
        let back = |place: i32, speed: i32| place.wrapping_sub(speed.wrapping_mul(tick as i32));
        (self.start, self.velocity) = ([back(x, vx), back(y, vy)], [vx, vy]);
        let margin = if wobble == S::ZERO {
            0
        } else {
            (wobble.to_q16() >> 9) + (NOTICE_GAP * 128.0) as i32
        };
        self.radius = i32::from(reach) * 8 + margin + rounding;
    }

    /// The start and the velocity of `other` along one axis, as this track sees them.
    #[inline(always)]
    fn relative(&self, other: &Self, axis: usize) -> (i32, i32) {
        (
            other.start[axis].wrapping_sub(self.start[axis]),
            other.velocity[axis] - self.velocity[axis],
        )
    }

    /// Whether the shapes may come near each other. Most pass each other by, which does not depend on
/// the time, and wrapping can only make them seem nearer.
#[inline(never)] pub fn crosses(&self, other: &Self) -> bool {
 let ((x, vx), (y, vy), radius) = (self.relative(other, 0), self.relative(other, 1), self.radius + other.radius);
 let aside = x.wrapping_mul(vy).wrapping_sub(y.wrapping_mul(vx));
 // The speed limit leaves 19 bits for the first factor.
 radius >> RADIUS_BITS != 0 || aside.unsigned_abs() <= (vx.unsigned_abs() + vy.unsigned_abs()) * radius as u32
}

/// How many whole ticks from the start of `tick` the circles surely stay apart, or [`NEVER`].
#[inline(never)]
pub fn ticks_apart(&self, other: &Self, tick: u32) -> u32 {
 let radius = self.radius + other.radius;
 if radius >> RADIUS_BITS != 0 { return 0; }
let along = |axis: usize| {
            let (start, speed) = self.relative(other, axis);
            (start.wrapping_add(speed.wrapping_mul(tick as i32)), speed)
        };
        let ((x, vx), (y, vy)) = (along(0), along(1));
        // The places must fit 16 bits, and the speeds 15.
        let excess = |place: i32, speed: i32| place.wrapping_add(0x8000) | (speed + 0x4000) << 1;
        if (excess(x, vx) | excess(y, vy)) >> 16 != 0
            || (x * x) as u32 + (y * y) as u32 <= (radius * radius) as u32
        {
            return 0;
        }
        let approach = -(x * vx + y * vy);
        if approach <= 0 {
            return NEVER;
        }
        // The second factor is at least the speed.
        let (across, down) = (vx.abs(), vy.abs());
        let swept = radius * (across.max(down) + ((across.min(down) * 7) >> 4) + 1);
        let aside = (x * vy - y * vx).abs();
if aside >= swept { return NEVER; }
// At least half of the chord that one circle cuts from the path of the other's centre.
let half_chord = swept - (aside as u32 / (swept as u32 / 16 + 1)) as i32 * (aside / 32);
(approach - half_chord).max(0) as u32 / (vx * vx + vy * vy).max(1) as u32
}}

/// How many whole ticks a pair surely needs to use up `room`, or [`NEVER`] if that outlasts a bent
/// lease. Each tick adds at most `pull` to `closing`.
#[inline(always)]
pub(crate) fn ticks_to_close(mut room: i32, mut closing: i32, pull: i32) -> u32 {
  if pull <= 0 { return if closing > 0 { room as u32 / closing as u32 } else { NEVER }; }
  for ticks in 0..LONGEST_LEASE.into() {
    // The way that it parts by first is not counted.
    room -= closing.max(0);
    if room < 0 { return ticks; }
    closing += pull;
  }
  NEVER
}

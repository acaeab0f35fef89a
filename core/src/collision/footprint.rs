//! The box by which the broad phase knows a shape.

use super::Bounds;
use crate::num::{Frac, Scalar, Vec2};

/// What is added to a coordinate, so that it is not negative and fits 15 bits. The odd
/// part keeps the edges of a screen at the origin off those of the broad phase's regions.
const BIAS: i32 = (1 << 14) + 128;

/// A box in whole pixels, with both axes of a corner in one word. What lies beyond the range of
/// positions may count as lying at its edge, which parts no two boxes that overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Footprint {
    pub(super) min: u32,
    pub(super) max: u32,
}

impl Footprint {
    pub const EVERYWHERE: Self = Self {
        min: 0x1_0001,
        max: 0x7FFE_7FFE,
    };

    /// Contains nothing, and is all zero bits.
    pub const POINT: Self = Self { min: 0, max: 0 };

    /// Overlaps nothing.
    pub const NOWHERE: Self = Self {
        min: 0x7FFF_7FFF,
        max: 0,
    };

    #[inline(always)]
    fn corner(x: i32, y: i32) -> u32 {
        ((y << 16) + x + BIAS * 0x1_0001) as u32
    }

    #[inline(never)]
    pub fn of(bounds: &Bounds) -> Self {
        let corner = |[x, y]: [i16; 2]| {
            let within = |at: i16| i32::from(at).clamp(1 - BIAS, 0x7FFE - BIAS);
            Self::corner(within(x), within(y))
        };
        Self {
            min: corner(bounds.min),
            max: corner(bounds.max),
        }
    }

    /// The box that reaches `half` around a straight path, from a time in its first tick `until`
    /// one in 256ths of a tick. It is known to stay within ±16,000 px. `half` is in Q16.16.
    #[inline(always)]
    pub fn along<S: Scalar>(
        origin: Vec2<S>,
        velocity: Vec2<S>,
        from: Frac<S>,
        until: u32,
        half: i32,
    ) -> Self {
        // What rounding the speed can lose.
        let half = half + until as i32;
        let range = |origin: S, speed: S| {
            let (origin, speed) = (origin.to_q16(), speed.to_q16());
            let (pace, from) = (speed / 256, from.to_q15() >> 7);
            let (start, way) = (origin + pace * from, pace * (until as i32 - from));
            let back = way & (way >> 31);
            (
                (start + back - half) >> 16,
                (start + way - back + half) >> 16,
            )
        };
        let ((left, right), (top, bottom)) =
            (range(origin.x, velocity.x), range(origin.y, velocity.y));
        Self {
            min: Self::corner(left, top),
            max: Self::corner(right + 1, bottom + 1),
        }
    }

    pub fn bounds(self) -> Bounds {
        let corner = |word: u32| [word as i16 - BIAS as i16, (word >> 16) as i16 - BIAS as i16];
        Bounds {
            min: corner(self.min),
            max: corner(self.max),
        }
    }

    #[inline(always)]
    pub fn overlaps(self, other: &Self) -> bool {
        is_ordered(other.min, self.max) && is_ordered(self.min, other.max)
    }

    #[inline(always)]
    pub fn contains(&self, other: Self) -> bool {
        is_ordered(other.max, self.max) && is_ordered(self.min, other.min)
    }
}

/// Whether one corner is not beyond another on either axis.
#[inline(always)]
fn is_ordered(low: u32, high: u32) -> bool {
    high.wrapping_sub(low) & 0x8000_8000 == 0
}

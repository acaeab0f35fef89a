//! Boxes in whole pixels.

use crate::num::{Scalar, Vec2};

/// A box in whole pixels. Both corners are inside it. They are rounded outwards, so that
/// mirrored scenes have mirrored boxes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(4))]
pub(crate) struct Bounds {
    pub min: [i16; 2],
    pub max: [i16; 2],
}

impl Bounds {
    /// Overlaps nothing that a body can reach.
    pub const NOWHERE: Self = Self {
        min: [i16::MAX; 2],
        max: [i16::MIN; 2],
    };

    /// The box that reaches `half` from `center`, swept along `travel`.
    #[inline]
    pub fn swept<S: Scalar>(center: Vec2<S>, half: Vec2<S>, travel: Vec2<S>) -> Self {
        // Halves of the values, so that no sum overflows.
        let range = |center: S, half: S, travel: S| {
            let (center, half, travel) = (
                center.to_q16() >> 1,
                half.to_q16() >> 1,
                travel.to_q16() >> 1,
            );
            let (low, high) = (center - half + travel.min(0), center + half + travel.max(0));
            (
                (low >> 15).max(-0x7FFF) as i16,
                ((high >> 15) + 1).min(0x7FFF) as i16,
            )
        };
        let ((left, right), (top, bottom)) = (
            range(center.x, half.x, travel.x),
            range(center.y, half.y, travel.y),
        );
        Self {
            min: [left, top],
            max: [right, bottom],
        }
    }

    #[inline(always)]
    pub fn contains(&self, other: &Self) -> bool {
        let holds =
            |axis: usize| self.min[axis] <= other.min[axis] && other.max[axis] <= self.max[axis];
        holds(0) && holds(1)
    }

    /// The box around both.
    #[inline]
    pub fn with(&self, other: &Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    /// The box that reaches `margin` px further on each side.
    #[inline]
    pub fn grown(&self, margin: i16) -> Self {
        Self {
            min: self.min.map(|low| low.saturating_sub(margin)),
            max: self.max.map(|high| high.saturating_add(margin)),
        }
    }
}

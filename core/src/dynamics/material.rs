//! What a surface is made of.

use crate::error::{Error, Quantity};
use crate::limits::{MAX_BOUNCINESS, MAX_CONVEYOR_SPEED, MAX_FRICTION, MAX_ROLLING_RESISTANCE};
use crate::num::{Frac, Scalar};

const OUT_OF_RANGE: u16 = u16::MAX;
const Q14: f32 = 16_384.0;

/// How a surface bounces, grips and carries. It can be a `const`, for a table of tiles.
///
/// ```
/// use carom::Material;
///
/// const ICE: Material = Material::new().friction(0.02);
/// const RUBBER: Material = Material::new().bounciness(0.8).friction(1.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(align(4))]
pub struct Material {
    /// In Q14, as are the next two.
    bounciness: u16,
    /// The root of the friction, so that a pair's geometric mean is one product.
    grip: u16,
    rolling: u16,
    /// In sixteenths of a px/s.
    conveyor: i16,
}

const fn pack(value: f32, most: f32) -> u16 {
    if value >= 0.0 && value <= most {
        (value * Q14 + 0.5) as u16
    } else {
        OUT_OF_RANGE
    }
}

/// The square root, rounded down. `u32::isqrt` would cost 900 bytes of flash.
const fn whole_root(square: u32) -> u16 {
    let (mut root, mut bit) = (0, 1 << 15);
    while bit != 0 {
        if (root | bit) * (root | bit) <= square {
            root |= bit;
        }
        bit >>= 1;
    }
    root as u16
}

impl Material {
    /// No bounce, a friction of 0.5 and no rolling resistance.
    pub const fn new() -> Self {
        const {
            Self {
                bounciness: 0,
                grip: 0,
                rolling: 0,
                conveyor: 0,
            }
            .friction(0.5)
        }
    }

    /// The share of the closing speed that a bounce returns, from 0 to 2. A pair takes the larger.
    #[must_use]
    pub const fn bounciness(mut self, bounciness: f32) -> Self {
        self.bounciness = pack(bounciness, MAX_BOUNCINESS);
        self
    }

    /// The most sideways force for each unit of pressing force, from 0 to 15. Below that a pair
    /// sticks, and at that it slides. A pair takes the geometric mean.
    #[must_use]
    pub const fn friction(mut self, friction: f32) -> Self {
        let in_range = friction >= 0.0 && friction <= MAX_FRICTION;
        self.grip = if in_range {
            whole_root((friction * (Q14 * Q14)) as u32)
        } else {
            OUT_OF_RANGE
        };
        self
    }

    /// What slows a rolling shape: the torque against it, over its radius and the pressing force.
    /// From 0 to 1, and about 0.01 for a pool ball. A pair takes the larger.
    #[must_use]
    pub const fn rolling_resistance(mut self, resistance: f32) -> Self {
        self.rolling = pack(resistance, MAX_ROLLING_RESISTANCE);
        self
    }

    /// Makes the surface run clockwise around its shape, in px/s: a top side then runs right.
    /// It carries things by friction.
    #[must_use]
    pub const fn conveyor(mut self, speed: f32) -> Self {
        self.conveyor = if speed.abs() <= MAX_CONVEYOR_SPEED {
            (speed * 16.0) as i16
        } else {
            i16::MIN
        };
        self
    }

    /// The speed of the conveyor, in px/s.
    pub fn conveyor_speed<S: Scalar>(&self) -> S {
        S::from_q16(i32::from(self.conveyor) << 12)
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        Quantity::Bounciness.require(self.bounciness != OUT_OF_RANGE)?;
        Quantity::Friction.require(self.grip != OUT_OF_RANGE)?;
        Quantity::RollingResistance.require(self.rolling != OUT_OF_RANGE)?;
        Quantity::Speed.require(self.conveyor != i16::MIN)
    }

    pub(crate) fn pair_bounciness<S: Scalar>(&self, other: &Self) -> Frac<S> {
        Frac::from_q15(i32::from(self.bounciness.max(other.bounciness)) * 2)
    }

    /// An eighth of the friction, which makes it a fraction.
    pub(crate) fn pair_friction<S: Scalar>(&self, other: &Self) -> Frac<S> {
        Frac::from_q15(((u32::from(self.grip) * u32::from(other.grip) + (1 << 15)) >> 16) as i32)
    }

    pub(crate) fn is_smooth_against(&self, other: &Self) -> bool {
        self.grip == 0 || other.grip == 0
    }

    pub(crate) fn pair_rolling<S: Scalar>(&self, other: &Self) -> Frac<S> {
        Frac::from_q15(i32::from(self.rolling.max(other.rolling)) * 2)
    }

    pub(crate) fn runs_past(&self, other: &Self) -> bool {
        self.conveyor != -other.conveyor
    }

    /// How fast the two surfaces run past each other, in px a tick.
    pub(crate) fn pair_conveyor<S: Scalar>(&self, other: &Self, rate: u16) -> S {
        match i32::from(self.conveyor) + i32::from(other.conveyor) {
            0 => S::ZERO,
            sum => S::from_q16(sum << 12).over_int(rate),
        }
    }

    pub(crate) fn bits(&self) -> [u32; 2] {
        let pair = |high: u16, low: u16| u32::from(high) << 16 | u32::from(low);
        [
            pair(self.bounciness, self.grip),
            pair(self.rolling, self.conveyor as u16),
        ]
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::new()
    }
}

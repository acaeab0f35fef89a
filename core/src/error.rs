//! Why a call was refused.

use core::fmt;

use crate::num::{Scalar, Vec2};

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// The world has no room for one more of these.
    Full(Capacity),
    /// A number is NaN, or outside its range in [`limits`](crate::limits).
    OutOfRange(Quantity),
    /// The handle's body, shape or joint has been removed.
    StaleHandle,
    /// A polygon has a dent, or its sides cross.
    ConcavePolygon,
    /// A polygon has no area: fewer than three of its corners are out of line.
    FlatPolygon,
    /// A polygon has more than [`MAX_CORNERS`](crate::limits::MAX_CORNERS) corners.
    TooManyCorners,
    /// A solid shape on a body is a segment, or thinner than
    /// twice [`MIN_RADIUS`](crate::limits::MIN_RADIUS).
    TooThinToMove,
    /// The call would leave a body with no shape.
    LastShape,
    /// The call is for kinematic bodies only.
    NotKinematic,
    /// A joint needs two different ends, and at least one dynamic body.
    NothingToJoin,
    /// This kind of joint has no such setting.
    WrongJointKind,
    /// The world's tile map has no such column or row.
    NoSuchTile,
}

/// One of the capacities of a [`World`](crate::World).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Capacity {
    /// `BODIES`.
    Bodies,
    /// `SHAPES`.
    Shapes,
    /// `JOINTS`.
    Joints,
    /// `POLYGONS`.
    Polygons,
    /// `TILE_EDITS`.
    TileEdits,
}

macro_rules! quantities {
    ($($name:ident: $words:literal,)*) => {
        /// What kind of number was out of range.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub enum Quantity {
            $(#[doc = concat!("The ", $words, ".")] $name,)*
        }

        impl Quantity {
            fn words(self) -> &'static str {
                match self {
                    $(Self::$name => $words,)*
                }
            }
        }
    };
}

quantities! {
    Position: "position",
    Size: "size",
    Speed: "speed",
    Spin: "spin",
    Mass: "mass",
    Force: "force, impulse or torque",
    Gravity: "gravity",
    GravityScale: "gravity scale",
    Drag: "drag",
    Bounciness: "bounciness",
    Friction: "friction",
    RollingResistance: "rolling resistance",
    Direction: "direction",
    JointLimit: "joint's limit or length",
    Spring: "spring's frequency or damping",
    TickRate: "tick rate",
    ImpactBudget: "impact budget",
}

impl Quantity {
    /// `Ok` if this quantity is `in_range`.
    #[inline]
    pub(crate) fn require(self, in_range: bool) -> Result<(), Error> {
        in_range.ok_or(Error::OutOfRange(self))
    }

    /// `Ok` if both parts of `vector` are from `-limit` to `limit`.
    #[inline(always)]
    pub(crate) fn require_within<S: Scalar>(
        self,
        vector: Vec2<S>,
        limit: i32,
    ) -> Result<(), Error> {
        #[inline(never)]
        fn is_within<S: Scalar>(vector: Vec2<S>, limit: S) -> bool {
            vector.is_within(limit)
        }
        self.require(is_within(vector, S::from_int(limit)))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Full(capacity) => {
                let name = match capacity {
                    Capacity::Bodies => "BODIES",
                    Capacity::Shapes => "SHAPES",
                    Capacity::Joints => "JOINTS",
                    Capacity::Polygons => "POLYGONS",
                    Capacity::TileEdits => "TILE_EDITS",
                };
                return write!(f, "the world is full: raise its {name} capacity");
            }
            Self::OutOfRange(what) => return write!(f, "the {} is out of range", what.words()),
            Self::StaleHandle => "the handle's body, shape or joint has been removed",
            Self::ConcavePolygon => "the polygon is concave",
            Self::FlatPolygon => "the polygon is flat: it needs three corners that are not in line",
            Self::TooManyCorners => "the polygon has more than 8 corners",
            Self::TooThinToMove => "a shape that moves must be at least 0.5 px thick",
            Self::LastShape => "a body needs at least one shape",
            Self::NotKinematic => "only a kinematic body can be told where to go",
            Self::NothingToJoin => "a joint needs two different ends, one of them a dynamic body",
            Self::WrongJointKind => "this kind of joint has no such setting",
            Self::NoSuchTile => "the tile map has no such tile",
        })
    }
}

impl core::error::Error for Error {}

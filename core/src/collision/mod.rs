//! Which shapes are near each other, how far apart two are, where they touch, and when.

mod bounds;
mod footprint;
mod gap;
mod hull;
mod manifold;
mod strips;
mod sweep;
mod track;
mod turning;

pub(crate) use bounds::Bounds;
pub(crate) use footprint::Footprint;
pub(crate) use gap::Gap;
pub(crate) use hull::{Approach, Corner, Form, Hull, Outline};
pub(crate) use manifold::Manifold;
pub(crate) use strips::{StripTables, Strips};
pub(crate) use sweep::{Pair, Path, Sweep, balls_meet};
pub(crate) use track::{LARGE, NEVER, ticks_apart, ticks_to_close, ticks_until_near};

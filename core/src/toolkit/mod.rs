//! Collision queries on shapes, with no world.
//!
//! Yes-or-no tests are exact. Measurements and casts run on the engine's own narrow phase.

mod advance;
mod balls;
mod bounds;
mod cast;
mod exact;
mod frame;
mod impact;
mod measure;
mod overlap;
mod placed;
mod slabs;

pub use cast::Hit;
pub(crate) use cast::{Cast, Stop};
pub(crate) use impact::{is_a_move, is_a_position, ray};
pub use measure::Penetration;
pub(crate) use placed::Placed;

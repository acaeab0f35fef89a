//! Numbers: the two scalar types, vectors and angles.

mod angle;
mod exact;
mod float;
mod frac;
mod kernel;
mod packed;
mod q16;
mod scalar;
#[cfg(test)]
mod tests;
mod vec2;

pub use angle::Angle;
pub(crate) use exact::{Exact, Product, Signed};
pub(crate) use frac::{Dir, Fine, Frac};
pub(crate) use kernel::Kernel;
pub(crate) use packed::{Coarse, Portion, Tiny};
pub use scalar::{Fixed, IntoScalar, Scalar, num};
pub use vec2::{IntoVec2, Vec2, vec2};

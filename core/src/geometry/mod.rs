//! Shapes, as a game writes them.

mod aabb;
mod polygon;
mod shape;

pub use aabb::Aabb;
pub use polygon::Polygon;
pub(crate) use polygon::sides;
#[cfg(feature = "embedded-graphics")]
pub(crate) use polygon::{box_corners, rect_corners};
pub use shape::Shape;

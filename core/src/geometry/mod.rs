//! Shapes, as a game writes them.

mod aabb;
mod polygon;
mod shape;

pub use aabb::Aabb;
pub use polygon::Polygon;
#[cfg(feature = "embedded-graphics")]
pub(crate) use polygon::box_corners;
pub(crate) use polygon::sides;
pub use shape::Shape;

//! 2D physics with exact continuous collision, for games on microcontrollers.
//!
//! - Nothing passes through anything, at any [allowed](limits) speed, with no flag to set.
//! - Impacts happen at their true time and in time order.
//! - A tick does a bounded amount of work, with no heap and no `unsafe`.
//! - The same inputs give the same bits on a desktop and on a chip.
//!
//! ```
//! use carom::{Body, Collider, EventKind, Fixed, Shape, World};
//!
//! // Room for 4 bodies, 8 shapes and 8 contacts.
//! let mut world = World::<Fixed, 4, 8, 8>::new();
//! world.add_static(Shape::segment((100, 0), (100, 240)))?;
//! let steel = Collider::new(Shape::circle(2)).bounciness(1);
//! let bullet = world.add(Body::dynamic(steel).at((0, 120)).velocity((12_000, 0)))?;
//!
//! world.tick();
//! assert!(world.events().any(|event| event.kind == EventKind::Impact));
//! assert_eq!(world.body(bullet)?.velocity().x, -12_000);
//! # Ok::<(), carom::Error>(())
//! ```
//!
//! Units are pixels and seconds, with y down. The engine runs on [`Fixed`] or on `f32`, as the
//! world's first parameter says.
//!
//! | to | start at |
//! |---|---|
//! | make a world and step it | [`World`] for its capacities, [`WorldView`] for its methods |
//! | fill it | [`Shape`], [`Collider`], [`Body`], [`Joint`], [`TileMap`] |
//! | learn what happened | [`Event`], [`TickReport`], [`WorldView::cast_ray`] |
//! | move a player | [`Character`], [`StateMachine`] |
//! | keep time | [`Clock`] |
//! | test hitboxes with no world | the methods of [`Shape`] and [`Aabb`] |
//!
//! | feature | adds |
//! |---|---|
//! | `embedded-graphics` | the module `draw`, for any display, and `game`, for the simulator and the boards |
//! | `defmt` | `defmt::Format` for errors, events and plain values |
//!
//! The repository's `docs` folder has a tutorial and the manual.

#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod character;
mod clock;
mod collision;
#[cfg(feature = "embedded-graphics")]
pub mod draw;
mod dynamics;
mod error;
#[cfg(feature = "embedded-graphics")]
pub mod game;
mod geometry;
pub mod limits;
mod num;
mod state_machine;
mod toolkit;
mod tuning;
mod world;

pub use character::{Character, Movement, Obstacle};
pub use clock::Clock;
pub use dynamics::{
    AsciiTiles, Body, BodyId, Collider, Filter, Joint, JointId, Material, ShapeId, Tile, TileMap,
    TileShape,
};
pub use error::{Capacity, Error, Quantity};
pub use geometry::{Aabb, Polygon, Shape};
pub use num::{Angle, Fixed, IntoScalar, IntoVec2, Scalar, Vec2, num, vec2};
pub use state_machine::{State, StateMachine};
pub use toolkit::{Hit, Penetration};
pub use world::{
    BodyRef, ContactRef, Event, EventKind, JointRef, Part, QueryFilter, ShapeRef, TickReport,
    World, WorldHit, WorldView,
};

//! The calls that build a scene's world and run its script, as data.
//!
//! This file uses only `core`, `serde` and `carom`. Firmware can include it, receive the steps
//! in any serde format, and build the very same world as the desktop does. Every number is already
//! in the world's scalar type.

use carom::limits::MAX_CORNERS;
use carom::{
    Angle, Body, BodyId, Collider, Error, Joint, Material, Scalar, Shape, Tile, TileMap, TileShape,
    WorldView,
};
use serde::{Deserialize, Serialize};

/// One call on a world. Bodies and static shapes are tagged with, and named by, their index.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Step<S> {
    /// Sets what holds for the whole world.
    Settings {
        gravity: [S; 2],
        drag: S,
        sleep: bool,
    },
    /// Adds a static shape.
    Static(Piece<S>),
    /// Adds a body. It is kinematic if it has no mass.
    Body {
        piece: Piece<S>,
        velocity: [S; 2],
        spin: S,
        mass: Option<f32>,
        rotation: bool,
    },
    /// Adds a hinge between two bodies, or between the world and `b`.
    Pin { a: Option<u16>, b: u16, at: [S; 2] },
    /// Sets a body's velocity.
    Velocity { body: u16, velocity: [S; 2] },
    /// Sets a body's spin.
    Spin { body: u16, spin: S },
    /// Removes a body.
    Remove { body: u16 },
}

/// A shape, its place and its surface.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Piece<S> {
    pub index: u16,
    pub outline: Outline<S>,
    pub position: [S; 2],
    pub angle: f32,
    pub restitution: f32,
    pub friction: f32,
    pub sensor: bool,
    pub one_way: Option<[S; 2]>,
}

/// The arguments of one of [`Shape`]'s constructors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outline<S> {
    /// The radius.
    Circle(S),
    /// The width and the height.
    Rect([S; 2]),
    /// The ends and the radius.
    Capsule([S; 2], [S; 2], S),
    /// The ends.
    Segment([S; 2], [S; 2]),
    /// The corners, with the last one repeated to fill the list.
    Polygon([[S; 2]; MAX_CORNERS + 1]),
}

/// A tile map. `Cells` is `Vec<u8>` on the desktop and `&[u8]` on a chip.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct TileGrid<S, Cells> {
    pub origin: [S; 2],
    pub tile_size: u16,
    pub finish: Finish,
    pub columns: u16,
    pub rows: u16,
    /// The tiles' characters, row after row.
    pub cells: Cells,
}

/// A restitution and a friction. Their material is made once, and not at each look at a tile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 2]", into = "[f32; 2]")]
pub struct Finish([f32; 2], Material);

impl From<[f32; 2]> for Finish {
    fn from(numbers @ [restitution, friction]: [f32; 2]) -> Self {
        Self(
            numbers,
            Material::new().bounciness(restitution).friction(friction),
        )
    }
}

impl From<Finish> for [f32; 2] {
    fn from(finish: Finish) -> Self {
        finish.0
    }
}

impl<S: Scalar> Step<S> {
    /// Makes the call.
    pub fn apply(&self, world: &mut WorldView<S>) -> Result<(), Error> {
        match *self {
            Self::Settings {
                gravity,
                drag,
                sleep,
            } => {
                world.set_gravity(gravity)?;
                world.set_drag(drag)?;
                world.set_sleeping(sleep);
            }
            Self::Static(ref piece) => piece.add_static(world)?,
            Self::Body {
                ref piece,
                velocity,
                spin,
                mass,
                rotation,
            } => piece.add_body(world, velocity, spin, mass, rotation)?,
            Self::Pin { a, b, at } => pin(world, a, b, at)?,
            Self::Velocity { body, velocity } => {
                world.set_velocity(find(world, body)?, velocity)?;
            }
            Self::Spin { body, spin } => world.set_spin(find(world, body)?, spin)?,
            Self::Remove { body } => world.remove(find(world, body)?)?,
        }
        Ok(())
    }
}

// The steps that build something are never inlined, or their stack frames would add up.

impl<S: Scalar> Piece<S> {
    #[inline(never)]
    fn add_static(&self, world: &mut WorldView<S>) -> Result<(), Error> {
        let collider = self.collider(Angle::radians(self.angle), self.position)?;
        world.add_static(collider).map(drop)
    }

    #[inline(never)]
    fn add_body(
        &self,
        world: &mut WorldView<S>,
        velocity: [S; 2],
        spin: S,
        mass: Option<f32>,
        rotation: bool,
    ) -> Result<(), Error> {
        let collider = self.collider(Angle::ZERO, [S::ZERO; 2])?;
        let body = match mass {
            Some(mass) if rotation => Body::dynamic(collider).mass(mass),
            Some(mass) => Body::dynamic(collider).mass(mass).lock_rotation(),
            None => Body::kinematic(collider),
        };
        let placed = body.at(self.position).angle(Angle::radians(self.angle));
        let moving = placed.velocity(velocity).spin(spin);
        world.add(moving.tag(self.index)).map(drop)
    }

    /// Its shape and surface, turned and then moved.
    #[inline(never)]
    fn collider(&self, angle: Angle, offset: [S; 2]) -> Result<Collider<S>, Error> {
        let shape = self.outline.shape()?.rotated(angle).translated(offset);
        let mut collider = Collider::new(shape)
            .bounciness(self.restitution)
            .friction(self.friction)
            .rolling_resistance(0)
            .tag(self.index);
        if self.sensor {
            collider = collider.sensor();
        }
        if let Some(side) = self.one_way {
            collider = collider.one_way(side);
        }
        Ok(collider)
    }
}

#[inline(never)]
fn pin<S: Scalar>(
    world: &mut WorldView<S>,
    a: Option<u16>,
    b: u16,
    at: [S; 2],
) -> Result<(), Error> {
    let a = a.map(|a| find(world, a)).transpose()?;
    world
        .add_joint(Joint::hinge(a, find(world, b)?, at))
        .map(drop)
}

impl<S: Scalar> Outline<S> {
    fn shape(&self) -> Result<Shape<S>, Error> {
        Ok(match *self {
            Self::Circle(radius) => Shape::circle(radius),
            Self::Rect([width, height]) => Shape::rect(width, height),
            Self::Capsule(a, b, radius) => Shape::capsule(a, b, radius),
            Self::Segment(a, b) => Shape::segment(a, b),
            Self::Polygon(ref corners) => Shape::polygon(corners)?,
        })
    }
}

impl<S: Scalar, Cells: AsRef<[u8]> + Sync> TileGrid<S, Cells> {
    /// Makes this the world's tile map. Do so before the first step.
    pub fn install(&'static self, world: &mut WorldView<S>) -> Result<(), Error> {
        world.set_tiles(self, self.origin, self.tile_size)
    }
}

impl<S: Scalar, Cells: AsRef<[u8]> + Sync> TileMap for TileGrid<S, Cells> {
    fn size(&self) -> (u16, u16) {
        (self.columns, self.rows)
    }

    fn tile(&self, column: u16, row: u16) -> Tile {
        let index = usize::from(row) * usize::from(self.columns) + usize::from(column);
        let cell = self.cells.as_ref().get(index);
        let shape = cell.map_or(TileShape::Empty, |&cell| TileShape::from_ascii(cell));
        Tile::new(shape).material(self.finish.1)
    }
}

/// Looks a body up by its tag, so that a chip spends no RAM on a table of handles.
fn find<S: Scalar>(world: &WorldView<S>, index: u16) -> Result<BodyId, Error> {
    let body = world.bodies().find(|body| body.tag() == index);
    body.map(|body| body.id()).ok_or(Error::StaleHandle)
}

//! A scene as plain data, checked and with every default filled in.

use super::expect::Line;
use super::{Geometry, Point, Pose};
use crate::Fault;

/// The tick rate of every scene.
pub const TICKS_PER_SECOND: u32 = 60;

/// A world to build and a script to run on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The file's `name`, or else its file name without the extension.
    pub name: String,
    /// How long to run.
    pub ticks: u32,
    /// In px/s².
    pub gravity: Point,
    /// Per second: a free body's speed is v·exp(−drag·t).
    pub drag: f64,
    /// Whether resting bodies may sleep.
    pub sleep: bool,
    /// The shapes that never move.
    pub statics: Vec<Part>,
    /// The bodies, in the file's order.
    pub bodies: Vec<Body>,
    /// The hinges.
    pub pins: Vec<Pin>,
    /// The script in order of tick, and within a tick in the file's order.
    pub script: Vec<Command>,
    /// The tile map.
    pub tiles: Option<Tiles>,
    /// The `expect` lines, or why they cannot be read. They have no effect on the run.
    pub(super) expect: Result<Vec<Line>, Fault>,
}

/// A placed shape and its surface.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// The shape, about its own origin.
    pub geometry: Geometry,
    /// Where the shape's origin is at tick 0.
    pub pose: Pose,
    /// From 0 to 2. A pair takes the larger.
    pub restitution: f64,
    /// A pair takes the geometric mean.
    pub friction: f64,
    /// Whether it only reports overlaps.
    pub sensor: bool,
    /// A unit vector towards the only side from which it is solid.
    pub one_way: Option<Point>,
}

/// A shape that moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// Its shape, place and surface.
    pub part: Part,
    /// In px/s.
    pub velocity: Point,
    /// In radians a second, clockwise on screen.
    pub spin: f64,
    /// The file's `mass`, or else the shape's area.
    pub mass: f64,
    /// Whether it may turn. A kinematic body always may.
    pub rotation: bool,
    /// Whether it moves as told, with nothing pushing it.
    pub kinematic: bool,
}

/// A hinge at a point of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pin {
    /// The index of one body, or `None` for the world.
    pub a: Option<usize>,
    /// The index of the other body.
    pub b: usize,
    /// Where the hinge is at tick 0.
    pub at: Point,
}

/// A line of the script. It acts after its tick has run and been reported.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Command {
    /// The tick that it follows.
    pub tick: u32,
    /// The index of a body that is still there.
    pub body: usize,
    /// The body's new velocity.
    pub velocity: Option<Point>,
    /// The body's new spin.
    pub spin: Option<f64>,
    /// Whether the body is removed.
    pub remove: bool,
}

/// A grid of square tiles.
#[derive(Clone, Debug, PartialEq)]
pub struct Tiles {
    /// The side of a tile: a whole number.
    pub size: f64,
    /// The top left corner of the first tile.
    pub origin: Point,
    /// Rows of equal length, of `.`, `#`, `-`, `/` and `\`.
    pub rows: Vec<String>,
    /// The scene's restitution.
    pub restitution: f64,
    /// The scene's friction.
    pub friction: f64,
}

//! Lowers a scene to steps. All `f64` arithmetic happens here, and none on a chip.

use std::f64::consts::TAU;

use carom::{Scalar, num};

use super::step::{Outline, Piece, Step, TileGrid};
use super::{Body, Command, Geometry, Part, Point, Scene, Tiles};

/// Everything that running a scene does to a world, in one scalar type.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan<S> {
    /// The tile map, to install first.
    pub tiles: Option<TileGrid<S, Vec<u8>>>,
    /// The steps that build the world: settings, static shapes, bodies and pins.
    pub setup: Vec<Step<S>>,
    /// The script's steps in order, each with the tick that it follows. The state after the last
    /// tick is reported before that tick's steps.
    pub script: Vec<(u32, Step<S>)>,
}

impl Scene {
    /// The steps that run this scene in the scalar type `S`.
    pub fn plan<S: Scalar>(&self) -> Plan<S> {
        let settings = Step::Settings {
            gravity: pair(self.gravity),
            drag: num(self.drag),
            sleep: self.sleep,
        };
        let statics = self.statics.iter().zip(0..);
        let statics = statics.map(|(part, index)| Step::Static(piece(part, index)));
        let bodies = self.bodies.iter().zip(0..).map(|(b, index)| body(b, index));
        let pins = self.pins.iter().map(|pin| Step::Pin {
            a: pin.a.map(|a| a as u16),
            b: pin.b as u16,
            at: pair(pin.at),
        });
        let setup = [settings].into_iter().chain(statics).chain(bodies);
        Plan {
            tiles: self.tiles.as_ref().map(grid),
            setup: setup.chain(pins).collect(),
            script: self.script.iter().flat_map(|c| self.steps(c)).collect(),
        }
    }

    fn steps<S: Scalar>(&self, command: &Command) -> impl Iterator<Item = (u32, Step<S>)> {
        let body = command.body as u16;
        let velocity = command.velocity.map(pair);
        let spin = command.spin.filter(|_| self.bodies[command.body].rotation);
        let steps = [
            velocity.map(|velocity| Step::Velocity { body, velocity }),
            spin.map(num).map(|spin| Step::Spin { body, spin }),
            command.remove.then_some(Step::Remove { body }),
        ];
        steps.into_iter().flatten().map(|step| (command.tick, step))
    }
}

fn pair<S: Scalar>(point: Point) -> [S; 2] {
    point.map(num)
}

fn body<S: Scalar>(body: &Body, index: u16) -> Step<S> {
    Step::Body {
        piece: piece(&body.part, index),
        velocity: pair(body.velocity),
        spin: num(body.spin),
        mass: (!body.kinematic).then_some(body.mass as f32),
        rotation: body.rotation,
    }
}

fn piece<S: Scalar>(part: &Part, index: u16) -> Piece<S> {
    let angle = part.pose.angle;
    Piece {
        index,
        outline: outline(&part.geometry),
        position: pair(part.pose.position),
        angle: (angle - (angle / TAU).round() * TAU) as f32,
        restitution: part.restitution as f32,
        friction: part.friction as f32,
        sensor: part.sensor,
        one_way: part.one_way.map(pair),
    }
}

fn outline<S: Scalar>(geometry: &Geometry) -> Outline<S> {
    match *geometry {
        Geometry::Circle { radius } => Outline::Circle(num(radius)),
        Geometry::Box { half } => Outline::Rect(pair(half.map(|half| 2.0 * half))),
        Geometry::Capsule { a, b, radius } => Outline::Capsule(pair(a), pair(b), num(radius)),
        Geometry::Segment { a, b } => Outline::Segment(pair(a), pair(b)),
        Geometry::Polygon { ref points } => Outline::Polygon(std::array::from_fn(|index| {
            pair(points[index.min(points.len() - 1)])
        })),
    }
}

fn grid<S: Scalar>(tiles: &Tiles) -> TileGrid<S, Vec<u8>> {
    TileGrid {
        origin: pair(tiles.origin),
        tile_size: tiles.size as u16,
        finish: [tiles.restitution as f32, tiles.friction as f32].into(),
        columns: tiles.rows.first().map_or(0, String::len) as u16,
        rows: tiles.rows.len() as u16,
        cells: tiles.rows.concat().into_bytes(),
    }
}

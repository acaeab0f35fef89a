//! Reads a scene file, and refuses what is misspelt, out of range or names no body.

use std::path::Path;

use serde::Deserialize;

use super::expect::Line;
use super::limits::{self, count, number, pair};
use super::read_shape::{Defaults, ShapeEntry};
use super::{Command, Pin, Point, Scene, Tiles};
use crate::input::{self, Object, Whole, each, given};
use crate::{Fault, FileError};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SceneFile {
    name: String,
    #[serde(rename = "about")]
    _about: serde::de::IgnoredAny,
    expect: Option<Box<serde_json::value::RawValue>>,
    #[serde(default, deserialize_with = "given")]
    ticks: Option<Whole>,
    gravity: Point,
    restitution: f64,
    friction: f64,
    drag: f64,
    rotation: bool,
    #[serde(default, deserialize_with = "given")]
    sleep: Option<bool>,
    statics: Vec<Object<ShapeEntry>>,
    bodies: Vec<Object<ShapeEntry>>,
    pins: Vec<Object<PinEntry>>,
    script: Vec<Object<ScriptEntry>>,
    tiles: Option<Object<TilesEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PinEntry {
    a: Option<Whole>,
    b: Whole,
    at: Point,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScriptEntry {
    tick: Whole,
    body: Whole,
    #[serde(default, deserialize_with = "given")]
    velocity: Option<Point>,
    #[serde(default, deserialize_with = "given")]
    spin: Option<f64>,
    #[serde(default)]
    remove: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TilesEntry {
    size: f64,
    #[serde(default)]
    origin: Point,
    rows: Vec<String>,
}

impl Scene {
    /// Reads and checks a scene file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let mut scene = input::load(path, Self::parse)?;
        if scene.name.is_empty() {
            scene.name = path.file_stem().unwrap_or_default().display().to_string();
        }
        Ok(scene)
    }

    /// Checks the bytes of a scene file.
    pub fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        let file: SceneFile = input::parse_json(bytes)?;
        let body_count = file.bodies.len();
        count("statics", file.statics.len(), limits::STATICS)?;
        count("bodies", body_count, limits::BODIES)?;
        count("pins", file.pins.len(), limits::PINS)?;
        count("script", file.script.len(), limits::SCRIPT_LINES)?;
        let ticks = file.ticks.map_or(300, |ticks| ticks.0);
        number("ticks", ticks.into(), 0.0..=limits::TICKS.into())?;
        let defaults = Defaults {
            restitution: number("restitution", file.restitution, limits::RESTITUTION)?,
            friction: number("friction", file.friction, limits::FRICTION)?,
            rotation: file.rotation,
        };
        let tiles = file.tiles.map(|tiles| tiles.0.check(defaults));
        let script = each("script", file.script, |line| line.0.check(body_count))?;
        Ok(Self {
            name: file.name,
            ticks,
            gravity: pair("gravity", file.gravity, limits::GRAVITY)?,
            drag: number("drag", file.drag, limits::DRAG)?,
            sleep: file.sleep.unwrap_or(true),
            statics: each("statics", file.statics, |s| s.0.into_static(defaults))?,
            bodies: each("bodies", file.bodies, |body| body.0.into_body(defaults))?,
            pins: each("pins", file.pins, |pin| pin.0.check(body_count))?,
            script: in_running_order(script, body_count)?,
            tiles: tiles.transpose().map_err(|fault| fault.under("tiles"))?,
            expect: file.expect.as_deref().map_or(Ok(Vec::new()), Line::list),
        })
    }
}

/// The body index under `key`, if there is such a body.
pub(crate) fn body_index(key: &str, index: Whole, body_count: usize) -> Result<usize, Fault> {
    let index = index.0 as usize;
    let known = match body_count.checked_sub(1) {
        Some(last) if index <= last => return Ok(index),
        Some(last) => format!("they are numbered 0 to {last}"),
        None => "the scene has none".to_owned(),
    };
    Err(Fault::new(
        key,
        format!("there is no body {index}: {known}"),
    ))
}

impl PinEntry {
    fn check(self, body_count: usize) -> Result<Pin, Fault> {
        if self.a == Some(self.b) {
            return Err(Fault::new("b", "a body cannot be pinned to itself"));
        }
        Ok(Pin {
            a: self.a.map(|a| body_index("a", a, body_count)).transpose()?,
            b: body_index("b", self.b, body_count)?,
            at: pair("at", self.at, limits::COORDINATE)?,
        })
    }
}

impl ScriptEntry {
    fn check(self, body_count: usize) -> Result<Command, Fault> {
        if self.velocity.is_none() && self.spin.is_none() && !self.remove {
            let cause = r#"a script line needs `velocity`, `spin` or `"remove": true`"#;
            return Err(Fault::new("", cause));
        }
        let velocity = self.velocity.map(|v| pair("velocity", v, limits::VELOCITY));
        let spin = self.spin.map(|spin| number("spin", spin, limits::SPIN));
        Ok(Command {
            tick: self.tick.0,
            body: body_index("body", self.body, body_count)?,
            velocity: velocity.transpose()?,
            spin: spin.transpose()?,
            remove: self.remove,
        })
    }
}

/// Sorts the script by tick, and refuses a line whose body an earlier one removes.
fn in_running_order(script: Vec<Command>, body_count: usize) -> Result<Vec<Command>, Fault> {
    let mut numbered: Vec<_> = script.into_iter().enumerate().collect();
    numbered.sort_by_key(|(_, command)| command.tick);
    let mut removed_at = vec![None; body_count];
    for (index, command) in &numbered {
        if let Some(tick) = removed_at[command.body] {
            let cause = format!("body {} was removed at tick {tick}", command.body);
            return Err(Fault::new(format!("script[{index}].body"), cause));
        }
        removed_at[command.body] = command.remove.then_some(command.tick);
    }
    Ok(numbered.into_iter().map(|(_, command)| command).collect())
}

impl TilesEntry {
    fn check(self, defaults: Defaults) -> Result<Tiles, Fault> {
        count("rows", self.rows.len(), limits::TILES_A_SIDE)?;
        let columns = self.rows.iter().map(String::len).max().unwrap_or(0);
        each("rows", &self.rows, |row| {
            let unknown = |(_, tile): &(usize, char)| !r".#-/\".contains(*tile);
            if let Some((column, tile)) = row.char_indices().find(unknown) {
                let cause =
                    format!(r"unknown tile `{tile}` in column {column}, expected . # - / \");
                return Err(Fault::new("", cause));
            }
            count("", row.len(), limits::TILES_A_SIDE)
        })?;
        if self.size.fract() != 0.0 {
            return Err(Fault::new("size", "must be a whole number of pixels"));
        }
        let padded = |row| format!("{row:.<columns$}");
        Ok(Tiles {
            size: number("size", self.size, limits::TILE_SIZE)?,
            origin: pair("origin", self.origin, limits::COORDINATE)?,
            rows: self.rows.iter().map(padded).collect(),
            restitution: defaults.restitution,
            friction: defaults.friction,
        })
    }
}

//! Reads a scene's `expect` lines: what must hold when it runs.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::read::body_index;
use super::{EventKind, Point, Scene};
use crate::Fault;
use crate::input::{self, Whole, each, given};

/// One `expect` line.
#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    /// The tick at which it holds, or `None` for every tick.
    pub tick: Option<u32>,
    /// The body for which it holds, or `None` for every body.
    pub body: Option<usize>,
    /// The tolerance of a claim that gives an exact value.
    pub within: f64,
    /// What holds.
    pub claim: Claim,
}

/// What an `expect` line says. Each is named after its key, which the manual describes.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Claim {
    Position(Point),
    Velocity(Point),
    Angle(f64),
    Spin(f64),
    Asleep(bool),
    Inside([f64; 4]),
    MaxSpeed(f64),
    MaxDrift(f64),
    MaxOverlap(f64),
    MaxPinGap(f64),
    MaxStalled(u32),
    MeanPath(f64),
    Energy {
        share: f64,
        datum: f64,
    },
    Distance {
        length: f64,
        between: [usize; 2],
    },
    Events {
        seen: Vec<EventKind>,
        among: Vec<EventKind>,
    },
}

impl Claim {
    fn is_about_each_body(&self) -> bool {
        use Claim::{Angle, Asleep, Inside, MaxDrift, MaxSpeed, Position, Spin, Velocity};
        matches!(
            self,
            Position(_)
                | Velocity(_)
                | Angle(_)
                | Spin(_)
                | Asleep(_)
                | Inside(_)
                | MaxSpeed(_)
                | MaxDrift(_)
        )
    }
}

/// An `expect` line as it was written.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Line {
    #[serde(default, deserialize_with = "given")]
    tick: Option<Whole>,
    #[serde(default, deserialize_with = "given")]
    body: Option<Whole>,
    #[serde(default)]
    within: f64,
    position: Option<Point>,
    velocity: Option<Point>,
    angle: Option<f64>,
    spin: Option<f64>,
    asleep: Option<bool>,
    inside: Option<[f64; 4]>,
    max_speed: Option<f64>,
    max_drift: Option<f64>,
    max_overlap: Option<f64>,
    max_pin_gap: Option<f64>,
    max_stalled: Option<Whole>,
    mean_path: Option<f64>,
    energy: Option<f64>,
    #[serde(default)]
    datum: f64,
    distance: Option<f64>,
    between: Option<[Whole; 2]>,
    events: Option<Vec<EventKind>>,
    among: Option<Vec<EventKind>>,
}

impl Scene {
    /// Checks the `expect` lines. A fault in them does not stop the scene from running.
    pub fn expectations(&self) -> Result<Vec<Expectation>, Fault> {
        each("expect", self.expect.clone()?, |line| line.check(self))
    }
}

impl Line {
    /// Reads the value of a scene's `expect`.
    pub(super) fn list(json: &RawValue) -> Result<Vec<Self>, Fault> {
        let lines: Vec<&RawValue> = serde_json::from_str(json.get())
            .map_err(|_| Fault::new("expect", "expected a list"))?;
        each("expect", lines, |line| {
            input::deserialize(&mut serde_json::Deserializer::from_str(line.get())).map_err(
                |mut fault| {
                    // It would count from the start of this entry, not of the file.
                    fault
                        .cause
                        .truncate(fault.cause.rfind(" at line ").unwrap_or(usize::MAX));
                    fault
                },
            )
        })
    }

    fn check(self, scene: &Scene) -> Result<Expectation, Fault> {
        let tick = self.tick.map(|tick| tick.0);
        if let Some(tick) = tick.filter(|&tick| tick > scene.ticks) {
            let cause = format!("{tick} is after the last tick, {}", scene.ticks);
            return Err(Fault::new("tick", cause));
        }
        let index = |key, body| body_index(key, body, scene.bodies.len());
        let body = self.body.map(|body| index("body", body)).transpose()?;
        let between = match self.between {
            Some([a, b]) => Some([index("between", a)?, index("between", b)?]),
            None => None,
        };
        let distance = both(("distance", self.distance), ("between", between))?;
        let events = both(("events", self.events), ("among", self.among))?;
        let datum = self.datum;
        let claims = [
            self.position.map(Claim::Position),
            self.velocity.map(Claim::Velocity),
            self.angle.map(Claim::Angle),
            self.spin.map(Claim::Spin),
            self.asleep.map(Claim::Asleep),
            self.inside.map(Claim::Inside),
            self.max_speed.map(Claim::MaxSpeed),
            self.max_drift.map(Claim::MaxDrift),
            self.max_overlap.map(Claim::MaxOverlap),
            self.max_pin_gap.map(Claim::MaxPinGap),
            self.max_stalled.map(|most| Claim::MaxStalled(most.0)),
            self.mean_path.map(Claim::MeanPath),
            self.energy.map(|share| Claim::Energy { share, datum }),
            distance.map(|(length, between)| Claim::Distance { length, between }),
            events.map(|(seen, among)| Claim::Events { seen, among }),
        ];
        let mut claims = claims.into_iter().flatten();
        let (Some(claim), None) = (claims.next(), claims.next()) else {
            let cause = "a line makes exactly one claim, such as `position` or `inside`";
            return Err(Fault::new("", cause));
        };
        if body.is_some() && !claim.is_about_each_body() {
            return Err(Fault::new("body", "this claim is not about one body"));
        }
        if tick.is_some() && matches!(claim, Claim::MeanPath(_) | Claim::Events { .. }) {
            return Err(Fault::new("tick", "this claim is about the whole run"));
        }
        Ok(Expectation {
            tick,
            body,
            within: self.within,
            claim,
        })
    }
}

/// Two keys that are given together or not at all.
fn both<A, B>(a: (&str, Option<A>), b: (&str, Option<B>)) -> Result<Option<(A, B)>, Fault> {
    if a.1.is_some() != b.1.is_some() {
        return Err(Fault::new(
            "",
            format!("`{}` and `{}` go together", a.0, b.0),
        ));
    }
    Ok(a.1.zip(b.1))
}

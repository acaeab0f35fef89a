//! Measures of a scene's quality, in `f64`. They judge any engine's states alike.
//!
//! Each takes the bodies in the file's order, with `None` for a removed one.

use std::collections::HashSet;

use super::geometry::{distance, edges, length, minus};
use super::{BodyState, Part, Point, Pose, Scene};

/// Whether a point lies in the area `[left, top, right, bottom]`. NaN lies in none.
pub fn is_inside([x, y]: Point, [left, top, right, bottom]: [f64; 4]) -> bool {
    (left..=right).contains(&x) && (top..=bottom).contains(&y)
}

/// The indices of the bodies whose position is outside the area `[left, top, right, bottom]`.
pub fn escaped(bodies: &[Option<BodyState>], area: [f64; 4]) -> impl Iterator<Item = usize> {
    let outside = move |body: BodyState| !is_inside(body.position, area);
    (0..bodies.len()).filter(move |&index| bodies[index].is_some_and(outside))
}

/// The energy of motion and of place, which is 0 at `[0, datum]`. Spin is not counted.
pub fn energy(scene: &Scene, bodies: &[Option<BodyState>], datum: f64) -> f64 {
    let present = scene.bodies.iter().zip(bodies);
    present
        .filter_map(|(body, state)| {
            let state = state.as_ref()?;
            let ([x, y], [sideways, down]) = (state.position, scene.gravity);
            let potential = down * (datum - y) - sideways * x;
            Some(body.mass * (length(state.velocity).powi(2) / 2.0 + potential))
        })
        .sum()
}

/// The deepest overlap of a body with a static shape, or with a body that it is not pinned to.
/// Sensors, one-way shapes and tiles are left out.
pub fn max_overlap(scene: &Scene, bodies: &[Option<BodyState>]) -> f64 {
    let moving = scene.bodies.iter().zip(bodies);
    let moving = moving.map(|(body, state)| Solid::new(&body.part, state.as_ref()?.pose()));
    let fixed = scene.statics.iter().map(|part| Solid::new(part, part.pose));
    let solids: Vec<_> = moving.chain(fixed).collect();
    let pins = scene.pins.iter().filter_map(|pin| Some((pin.a?, pin.b)));
    let pinned: HashSet<_> = pins.map(|(a, b)| (a.min(b), a.max(b))).collect();
    let mut deepest = 0.0_f64;
    for (i, one) in solids.iter().enumerate().take(scene.bodies.len()) {
        let Some(one) = one else { continue };
        for (j, other) in solids.iter().enumerate().skip(i + 1) {
            let Some(other) = other else { continue };
            if one.is_near(other) && !pinned.contains(&(i, j)) {
                deepest = deepest.max(one.depth(other));
            }
        }
    }
    deepest
}

/// The widest gap between the two sides of a pin.
pub fn max_pin_gap(scene: &Scene, bodies: &[Option<BodyState>]) -> f64 {
    let carried = |index: Option<usize>, point: Point| {
        let Some(index) = index else {
            return Some(point);
        };
        let (start, mut now) = (scene.bodies[index].part.pose, bodies[index]?.pose());
        now.angle -= start.angle;
        Some(now.place(minus(point, start.position)))
    };
    let gaps = scene.pins.iter().filter_map(|pin| {
        let (a, b) = (carried(pin.a, pin.at)?, carried(Some(pin.b), pin.at)?);
        Some(distance(a, b))
    });
    gaps.fold(0.0, f64::max)
}

/// How far a body moved between two states, on average.
pub fn mean_step(before: &[Option<BodyState>], after: &[Option<BodyState>]) -> f64 {
    let pairs = before.iter().zip(after).filter_map(|(a, b)| a.zip(*b));
    let total: f64 = pairs.map(|(a, b)| distance(a.position, b.position)).sum();
    total / before.len().max(1) as f64
}

/// A solid shape in the world: a convex core and a radius around it.
struct Solid {
    corners: Vec<Point>,
    radius: f64,
    /// How far the shape reaches from its first corner.
    reach: f64,
}

impl Solid {
    fn new(part: &Part, pose: Pose) -> Option<Self> {
        let (corners, radius) = (part.geometry.corners_at(pose), part.geometry.radius());
        let spans = corners.iter().map(|&corner| distance(corner, corners[0]));
        let reach = radius + spans.fold(0.0, f64::max);
        (!part.sensor && part.one_way.is_none()).then_some(Self {
            corners,
            radius,
            reach,
        })
    }

    fn is_near(&self, other: &Self) -> bool {
        let [x, y] = minus(self.corners[0], other.corners[0]);
        x * x + y * y < (self.reach + other.reach).powi(2)
    }

    /// The least overlap of the two shadows, over every axis that can separate the shapes.
    fn depth(&self, other: &Self) -> f64 {
        let corners = self.corners.iter();
        let joins = corners.flat_map(|&p| other.corners.iter().map(move |&q| minus(p, q)));
        let sides = edges(&self.corners).chain(edges(&other.corners));
        let normals = sides.map(|(a, b)| [a[1] - b[1], b[0] - a[0]]);
        let axes = joins.chain(normals).filter(|&axis| axis != [0.0, 0.0]);
        let overlaps = axes.map(|axis| {
            let (mine, theirs) = (self.shadow(axis), other.shadow(axis));
            (mine.1 - theirs.0).min(theirs.1 - mine.0) / length(axis)
        });
        self.radius + other.radius + overlaps.reduce(f64::min).unwrap_or(0.0)
    }

    fn shadow(&self, axis: Point) -> (f64, f64) {
        let along = self.corners.iter().map(|c| c[0] * axis[0] + c[1] * axis[1]);
        along.fold((f64::MAX, f64::MIN), |(low, high), x| {
            (low.min(x), high.max(x))
        })
    }
}

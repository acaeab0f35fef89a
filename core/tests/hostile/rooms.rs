//! Closed rooms full of bodies that start apart. Nothing gets out, or through anything else.

use std::f64::consts::TAU;

use carom::limits::*;
use carom::*;

use crate::dice::Mood;
use crate::outline::{Outline, Vector, pair, plain};
use crate::trial::{Trial, roomy};

/// The stated limit for bodies that touch.
pub const MASS_RATIO: f64 = 1_000.0;

pub struct Room {
    pub trial: Trial,
    /// What the walls enclose.
    inside: Outline,
    /// In the extreme mood, masses run from this to [`MASS_RATIO`] times as much.
    lightest: f64,
}

impl Room {
    /// A room with no walls and no bodies.
    pub fn open(mut trial: Trial) -> Self {
        let dice = &mut trial.dice;
        let lightest = dice.amount(
            (1.0, 100.0),
            (MIN_MASS.into(), f64::from(MAX_MASS) / MASS_RATIO),
        );
        let inside = Outline::of(&Shape::<f32>::rect(3.0 * dice.reach, 3.0 * dice.reach))
            .placed(dice.center, 0.0);
        Self {
            trial,
            inside,
            lightest,
        }
    }

    /// A furnished room. Only if its dice are lively does anything in it add energy.
    pub fn new<S: Scalar>(world: &mut WorldView<S>, trial: Trial) -> Self {
        let mut room = Self::open(trial);
        let trial = &mut room.trial;
        world.set_tick_rate(trial.dice.tick_rate()).unwrap();
        world.set_gravity(trial.dice.gravity()).unwrap();
        world.set_sleeping(!trial.dice.one_in(4));
        if trial.dice.one_in(4) {
            world.set_drag(trial.dice.up_to(2.0, MAX_DRAG)).unwrap();
        }
        room.inside = if trial.dice.one_in(4) {
            trial.add_cave(world).unwrap()
        } else {
            add_walls(world, trial)
        };

        let trial = &mut room.trial;
        for _ in 0..trial.dice.below(4) {
            _ = trial.add_obstacle(world);
        }
        let is_lively = trial.dice.is_lively;
        let kinematics = if is_lively {
            trial.dice.pick(&[0, 0, 1, 2])
        } else {
            0
        };
        let (bodies, joints) = (
            1 + trial.dice.below(8),
            trial.dice.pick(&[0, 0, 0, 1, 2, 4]),
        );
        for index in 0..bodies + kinematics {
            room.spawn(world, index >= bodies);
        }
        let trial = &mut room.trial;
        for _ in 0..joints {
            let (a, b) = (trial.any_body(world), trial.any_body(world));
            _ = trial.join(world, Some(a).filter(|&a| a != b), b, is_lively);
        }
        room
    }

    /// Adds a body in a free place, if a few tries find one.
    pub fn spawn<S: Scalar>(&mut self, world: &mut WorldView<S>, is_kinematic: bool) {
        for _ in 0..8 {
            let trial = &mut self.trial;
            let shape = trial.dice.shape();
            let mut body = trial.body(shape, is_kinematic);
            if trial.dice.mood == Mood::Extreme {
                body = body.mass(self.lightest * trial.dice.amount((1.0, 10.0), (1.0, MASS_RATIO)));
            }
            if trial.dice.one_in(10) {
                body = body.gravity_scale(trial.dice.signed(2.0, MAX_GRAVITY_SCALE));
            }
            let Ok(id) = trial.stage.add(world, body, &shape) else {
                continue;
            };
            for _ in 0..trial.dice.pick(&[0, 0, 0, 0, 1, 2]) {
                _ = trial.extend(world, id);
            }
            if self.is_in_the_clear(world, id) {
                return;
            }
            world.remove(id).unwrap();
        }
    }

    fn is_in_the_clear<S: Scalar>(&self, world: &WorldView<S>, body: BodyId) -> bool {
        let pieces = self.trial.stage.pieces(world);
        let (own, others): (Vec<_>, Vec<_>) =
            pieces.iter().partition(|piece| piece.body() == Some(body));
        own.iter().all(|own| {
            self.holds(own.middle)
                && others
                    .iter()
                    .all(|other| other.is_sensor || own.gap(other) > 0.0)
        })
    }

    fn holds(&self, point: Vector) -> bool {
        self.inside.height_of(point) < 0.0
    }

    /// Runs a judged tick, after which every solid shape of a dynamic body is still inside.
    pub fn tick<S: Scalar>(&mut self, world: &mut WorldView<S>) -> TickReport {
        let report = self.trial.tick(world);
        for piece in &self.trial.pieces {
            let is_confined = piece.is_dynamic() && !piece.is_sensor && !piece.is_one_way;
            assert!(
                !is_confined || self.holds(piece.middle),
                "escaped: {report:?}\n{piece:.3?}\nfrom {:.3?}",
                self.inside
            );
        }
        report
    }

    /// What a game might do between two ticks.
    pub fn play<S: Scalar>(&mut self, world: &mut WorldView<S>) {
        let body = self.trial.any_body(world);
        let dice = &mut self.trial.dice;
        // Kinematic bodies turn back at the walls, so that they keep sweeping the room.
        let strays = world.bodies().filter(BodyRef::is_kinematic).filter(|body| {
            let outward = plain(body.position()) - dice.center;
            outward.length() > dice.reach && outward.dot(plain(body.velocity())) > 0.0
        });
        for (id, velocity) in strays
            .map(|body| (body.id(), body.velocity()))
            .collect::<Vec<_>>()
        {
            world.set_velocity(id, -velocity).unwrap();
        }
        match dice.below(160) {
            0 | 1 => _ = world.set_velocity(body, dice.velocity()),
            2 => _ = world.set_spin(body, dice.spin()),
            3 => _ = world.accelerate(body, dice.vector(20_000.0, 1e7)),
            4 => _ = world.remove(body),
            5 => self.spawn(world, false),
            6 if dice.one_in(2) => world.set_gravity(dice.gravity()).unwrap(),
            _ => {}
        }
    }
}

/// Walls around a convex floor plan, which it returns.
fn add_walls<S: Scalar>(world: &mut WorldView<S>, trial: &mut Trial) -> Outline {
    let dice = &mut trial.dice;
    let (count, turn) = (dice.pick(&[3, 4, 4, 4, 5, 8]), dice.radians() + TAU / 8.0);
    let corner = |index: i32| Vector::from_angle(turn + TAU * f64::from(index) / f64::from(count));
    let corners: Vec<_> = (0..count)
        .map(|index| (dice.center + corner(index) * 1.4 * dice.reach).round())
        .collect();
    let (kind, material) = (dice.below(4), dice.material());
    for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let wall = match kind {
            0 => Shape::capsule(pair(a), pair(b), dice.size()),
            1 => Shape::rect(a.distance(b) + 2.0, 2.0 * dice.size())
                .rotated(Angle::radians((b - a).to_angle()))
                .translated(pair(a.midpoint(b))),
            _ => Shape::segment(pair(a), pair(b)),
        };
        trial
            .stage
            .attach(world, None, Collider::new(wall).material(material), &wall)
            .unwrap();
    }
    Outline {
        corners,
        radius: 0.0,
    }
}

pub fn play_in_a_room<S: Scalar>(world: &mut WorldView<S>, trial: Trial) -> u64 {
    let mut room = Room::new(world, trial);
    for _ in 0..room.trial.dice.pick(&[40, 120, 240]) {
        room.play(world);
        room.tick(world);
    }
    room.trial.finish(world)
}

/// Bodies in a tube too narrow for two abreast. Whatever their paths, their order cannot change.
///
/// They are at least 5 px thick, since smaller ones could pass within the overlaps that are allowed.
pub fn queue_in_a_tube<S: Scalar>(world: &mut WorldView<S>, mut trial: Trial) -> u64 {
    let dice = &mut trial.dice;
    let (half, angle) = (dice.amount((2.0, 10.0), (2.5, 100.0)), dice.radians());
    let (count, pitch) = (2 + dice.below(6), half * dice.pick(&[3.0, 4.0, 8.0]));
    let (length, width) = (pitch * (count + 1) as f64, 1.45 * half);
    let (center, along) = (
        dice.center
            .clamp_length_max((15_500.0 - length).min(12_000.0)),
        Vector::from_angle(angle),
    );
    let place = |x: f64, y: f64| pair(center + along.rotate(Vector::new(x, y)));
    let corners = [
        place(0.0, -width),
        place(length, -width),
        place(length, width),
        place(0.0, width),
    ];
    world.set_gravity(dice.gravity()).unwrap();
    for side in 0..4 {
        let wall = Shape::segment(corners[side], corners[(side + 1) % 4]);
        trial
            .stage
            .attach(
                world,
                None,
                Collider::new(wall).material(dice.material()),
                &wall,
            )
            .unwrap();
    }
    for index in 1..=count {
        let shapes = [
            Shape::circle(half),
            Shape::rect(2.0 * half, 2.0 * half),
            Shape::capsule((-0.4 * half, 0), (0.4 * half, 0), half),
        ];
        let shape = dice.pick(&shapes);
        let body = Body::dynamic(Collider::new(shape).material(dice.material()))
            .at(place(pitch * index as f64, 0.0))
            .angle(Angle::radians(angle))
            .velocity(pair(along * dice.signed(3_000.0, MAX_SPEED)))
            .spin(dice.spin())
            .mass(dice.amount((1.0, 10.0), (1.0, MASS_RATIO)));
        trial.stage.add(world, body, &shape).unwrap();
    }
    for _ in 0..60 {
        let report = trial.tick(world);
        let places: Vec<_> = world
            .bodies()
            .map(|body| along.dot(plain(body.position()) - center))
            .collect();
        let is_inside = places.iter().all(|place| (0.0..length).contains(place));
        assert!(
            places.is_sorted() && is_inside,
            "jumped the queue: {places:.2?} {report:?}"
        );
    }
    trial.finish(world)
}

properties! {
    fn ordinary(seed, percent = 32) {
        let (mut world, trial) = roomy::<S>(seed, Mood::Ordinary);
        play_in_a_room(&mut world, trial)
    }

    fn extreme(seed, percent = 5) {
        let (mut world, trial) = roomy::<S>(seed, Mood::Extreme);
        play_in_a_room(&mut world, trial)
    }

    fn tubes(seed, percent = 2) {
        let (mut world, trial) = roomy::<S>(seed, Mood::of(seed));
        queue_in_a_tube(&mut world, trial)
    }
}

/// They make the same worlds as when they failed, though the engine may now take another path.
#[test]
fn seeds_that_have_found_faults() {
    extreme::case::<carom::Fixed>(843);
    extreme::case::<f32>(1_265);
    extreme::case::<f32>(1_899);
    extreme::case::<f32>(843);
    ordinary::case::<carom::Fixed>(23_612);
    ordinary::case::<f32>(20_329);
}

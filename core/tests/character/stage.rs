//! A world with one character, played as a game would.

use carom::*;

/// Both figures are 10 px wide and 16 px tall.
pub const HALF_HEIGHT: f64 = 8.0;

#[derive(Clone)]
pub struct Stage<S: Scalar> {
    pub world: Box<World<S, 12, 32, 32, 12, 8>>,
    pub hero: Character<S>,
    pub figure: Shape<S>,
}

/// A stage for each figure, with its feet at a place.
pub fn stages<S: Scalar>(x: f64, y: f64) -> [Stage<S>; 2] {
    [Shape::rect(10, 16), Shape::capsule((0, -3), (0, 3), 5)].map(|figure| {
        let mut world = Box::new(World::new());
        world.set_gravity((0, 600)).unwrap();
        let hero = Character::new(&mut world, figure, (x, y - HALF_HEIGHT)).unwrap();
        Stage {
            world,
            hero,
            figure,
        }
    })
}

pub fn block<S: Scalar>(min: (f64, f64), max: (f64, f64)) -> Collider<S> {
    Aabb::from_min_max(min, max).into()
}

impl<S: Scalar> Stage<S> {
    pub fn add(&mut self, collider: impl Into<Collider<S>>) -> ShapeId {
        self.world.add_static(collider).unwrap()
    }

    /// Adds a floor whose top is at y = 0.
    pub fn add_floor(&mut self) {
        self.add(block((-500.0, 0.0), (500.0, 20.0)));
    }

    pub fn feet(&self) -> (f64, f64) {
        let position = self.world.body(self.hero.body()).unwrap().position();
        (position.x.to_f64(), position.y.to_f64() + HALF_HEIGHT)
    }

    #[track_caller]
    pub fn assert_feet(&self, x: f64, y: f64) {
        let feet = self.feet();
        let is_there = (feet.0 - x).abs() < 0.05 && (feet.1 - y).abs() < 0.05;
        assert!(is_there, "{:?} is at {feet:?}, not ({x}, {y})", self.figure);
    }

    pub fn go(&mut self, velocity: impl IntoVec2<S>) -> Movement<S> {
        let movement = self.hero.move_and_slide(&mut self.world, velocity).unwrap();
        self.world.tick();
        movement
    }

    /// One tick under gravity.
    pub fn step(&mut self, speed: f64) -> Movement<S> {
        self.go((speed, self.hero.velocity().y + num(10)))
    }

    pub fn run(&mut self, speed: f64, ticks: u32) -> Movement<S> {
        (0..ticks).map(|_| self.step(speed)).last().unwrap()
    }

    /// Runs, and must stay on the ground and meet nothing.
    #[track_caller]
    pub fn stroll(&mut self, speed: f64, ticks: u32) {
        for _ in 0..ticks {
            let movement = self.step(speed);
            let is_smooth =
                movement.ground.is_some() && movement.wall.is_none() && movement.ceiling.is_none();
            assert!(
                is_smooth,
                "{:?} at {:?} and {speed} px/s: {movement:?}",
                self.figure,
                self.feet()
            );
        }
    }
}

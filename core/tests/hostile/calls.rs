//! Every public call of a world in random order, with stale handles and numbers that are out of
//! range among the good ones.

use std::ops::DerefMut;

use carom::limits::*;
use carom::*;

use crate::capacities::Starved;
use crate::dice::Mood;
use crate::outline::{pair, plain};
use crate::trial::{Roomy, Trial};

#[derive(Clone)]
struct Caller<S: Scalar> {
    trial: Trial,
    hero: Option<Character<S>>,
}

impl<S: Scalar> Caller<S> {
    /// A few calls and a tick.
    fn step(&mut self, world: &mut WorldView<S>) -> (u32, TickReport, Vec<Event<S>>) {
        let calls = if self.trial.ticks == 0 {
            40
        } else {
            self.trial.dice.pick(&[0, 0, 0, 1, 2, 6])
        };
        for _ in 0..calls {
            let before = world.hash();
            if let Err(error) = self.call(world) {
                assert_eq!(
                    world.hash(),
                    before,
                    "a refused call changed the world: {error}"
                );
            }
        }
        let report = self.trial.tick(world);
        (world.hash(), report, world.events().collect())
    }

    fn call(&mut self, world: &mut WorldView<S>) -> Result<(), Error> {
        let trial = &mut self.trial;
        let mut body = trial.any_body(world);
        if trial.dice.one_in(10) && !trial.stage.bodies.is_empty() {
            body = trial.dice.pick(&trial.stage.bodies);
        }
        match trial.dice.below(16) {
            0..5 => self.build(world, body),
            5..7 => self.rearrange(world, body),
            7..11 => self.push(world, body),
            11 => self.drive_a_joint(world),
            12 => self.change_a_setting(world),
            13 => self.walk(world),
            _ => self.ask(world, body),
        }
    }

    fn build(&mut self, world: &mut WorldView<S>, body: BodyId) -> Result<(), Error> {
        let trial = &mut self.trial;
        match trial.dice.below(16) {
            kind @ 0..7 => {
                let shape = if trial.dice.one_in(20) {
                    trial.dice.obstacle()
                } else {
                    trial.dice.shape()
                };
                let new = trial.body(shape, kind == 0);
                trial.stage.add(world, new, &shape).map(drop)
            }
            7..9 => trial.extend(world, body),
            9..13 => trial.add_obstacle(world),
            13 if trial.dice.one_in(3) => {
                trial.referee.start_afresh();
                trial.add_cave(world).map(drop)
            }
            _ => {
                let other = (!trial.dice.one_in(3)).then(|| trial.any_body(world));
                trial.join(world, other, body, true)
            }
        }
    }

    /// Calls after which things may be inside each other through no fault of the engine.
    fn rearrange(&mut self, world: &mut WorldView<S>, body: BodyId) -> Result<(), Error> {
        let Trial {
            dice,
            stage,
            referee,
            ledger,
            ..
        } = &mut self.trial;
        referee.start_afresh();
        let shape = stage.shapes.get(dice.below(stage.shapes.len().max(1)));
        let shape = shape.map(|(id, _)| *id).ok_or(Error::StaleHandle);
        match dice.below(12) {
            0 | 1 => world.remove(body),
            2 => world.teleport(body, pair(dice.place())),
            3 => world.set_pose(body, pair(dice.place()), dice.angle()),
            4 => {
                let onto = world.bodies().last().ok_or(Error::StaleHandle)?.position();
                world.teleport(body, onto)
            }
            5 | 6 => world.remove_shape(shape?),
            7 => world.set_enabled(shape?, dice.one_in(2)),
            8 => world.set_filter(shape?, dice.filter()),
            9 => world.set_material(shape?, dice.material()),
            10 => world.set_tile(dice.below(11) as u16, dice.below(11) as u16, dice.tile()),
            _ => {
                if dice.one_in(8) {
                    world.clear();
                    *ledger = Default::default();
                }
                world.remove_tiles();
                Ok(())
            }
        }
    }

    fn push(&mut self, world: &mut WorldView<S>, body: BodyId) -> Result<(), Error> {
        let dice = &mut self.trial.dice;
        match dice.below(15) {
            0 => world.set_velocity(body, dice.velocity()),
            1 => world.add_velocity(body, dice.velocity()),
            2 => world.set_spin(body, dice.spin()),
            3 => world.add_spin(body, dice.signed(20.0, MAX_SPEED)),
            4 => world.accelerate(body, dice.vector(5_000.0, 1e9)),
            5 => world.apply_impulse(body, dice.vector(3e4, 1e15)),
            6 => world.apply_impulse_at(body, dice.vector(3e4, 1e12), pair(dice.place())),
            7 => world.apply_force(body, dice.vector(1e6, f32::MAX)),
            8 => world.apply_force_at(body, dice.vector(1e6, 1e12), pair(dice.place())),
            9 => world.apply_torque(body, dice.signed(1e6, 1e15)),
            10 => {
                let (least, most) = (MIN_MASS.into(), MAX_MASS.into());
                world.set_mass(body, dice.amount((10.0, 2_000.0), (least, most)))
            }
            11 => world.set_gravity_scale(body, dice.signed(2.0, MAX_GRAVITY_SCALE)),
            12 => world.wake(body),
            13 => {
                let (x, y) = dice.vector(8.0, MAX_SPEED);
                let from = world.body(body)?.position();
                world.move_to(body, (from.x.to_f64() + x, from.y.to_f64() + y))
            }
            _ => world.drop_through(body),
        }
    }

    fn drive_a_joint(&mut self, world: &mut WorldView<S>) -> Result<(), Error> {
        let Trial { dice, stage, .. } = &mut self.trial;
        let joint = stage.joints.get(dice.below(stage.joints.len().max(1)));
        let (joint, _) = *joint.ok_or(Error::StaleHandle)?;
        match dice.below(4) {
            0 => world.set_motor(
                joint,
                dice.signed(10.0, MAX_SPEED),
                dice.up_to(1e7, f32::MAX),
            ),
            1 => world.set_limits(
                joint,
                dice.signed(2.0, 2 * MAX_REACH),
                dice.up_to(2.0, 2 * MAX_REACH),
            ),
            2 => world.drag_to(joint, pair(dice.place())),
            _ => world.remove_joint(joint),
        }
    }

    fn change_a_setting(&mut self, world: &mut WorldView<S>) -> Result<(), Error> {
        let dice = &mut self.trial.dice;
        match dice.below(6) {
            0 | 1 => world.set_gravity(dice.gravity()),
            2 => world.set_drag(dice.up_to(2.0, MAX_DRAG)),
            3 => world.set_tick_rate(dice.tick_rate()),
            4 => world.set_impact_budget(dice.pick(&[
                None,
                None,
                Some(0),
                Some(1),
                Some(8),
                Some(400),
            ])),
            _ => {
                world.set_sleeping(dice.one_in(2));
                Ok(())
            }
        }
    }

    fn walk(&mut self, world: &mut WorldView<S>) -> Result<(), Error> {
        let Trial {
            dice,
            stage,
            referee,
            ..
        } = &mut self.trial;
        match self
            .hero
            .as_mut()
            .filter(|hero| world.body(hero.body()).is_ok())
        {
            Some(hero) if dice.one_in(8) => {
                referee.start_afresh();
                hero.teleport(world, pair(dice.place()))
            }
            Some(hero) => {
                if dice.one_in(8) {
                    hero.drop_through();
                }
                hero.move_and_slide(world, dice.velocity()).map(drop)
            }
            None => {
                let hero = Character::new(world, dice.shape(), pair(dice.place()))?;
                stage.bodies.push(hero.body());
                self.hero = Some(hero);
                Ok(())
            }
        }
    }

    /// Calls that only read. What they find must exist, and their numbers must be numbers.
    fn ask(&mut self, world: &WorldView<S>, body: BodyId) -> Result<(), Error> {
        let dice = &mut self.trial.dice;
        let (probe, filter) = (dice.obstacle(), Filter::ALL.except(body).with_sensors());
        let exists = |part: Part| {
            assert!(
                part.shape.is_none_or(|shape| world.shape(shape).is_ok()),
                "a query found a ghost"
            );
        };
        world.at_point(pair(dice.place()), filter, exists);
        world.overlapping(&probe, filter, exists);
        let ray = world.cast_ray(pair(dice.place()), pair(dice.place()), filter);
        let cast = world.cast_shape(&probe, dice.vector(200.0, 2 * MAX_POSITION), filter);
        for hit in ray.into_iter().chain(cast) {
            exists(hit.part);
            let is_sane = (0.0..=1.0).contains(&hit.time.to_f64()) && plain(hit.point).is_finite();
            assert!(is_sane, "a hit has a bad number: {hit:?}");
        }

        let body = world.body(body)?;
        let mut points = vec![
            body.position_at(dice.up_to(1.0, 1)),
            body.velocity_at(pair(dice.center)),
        ];
        points.extend(world.joints().flat_map(|joint| joint.points));
        points.extend(world.contacts().map(|contact| contact.point));
        assert!(
            points.iter().all(|&point| plain(point).is_finite()),
            "not a number: {points:?}"
        );
        body.shapes().for_each(|shape| _ = shape.shape());
        Ok(())
    }
}

/// Plays random calls, and plays a stretch of them again from a snapshot.
fn call_at_random<S: Scalar>(
    mut world: impl Clone + DerefMut<Target = WorldView<S>>,
    seed: u64,
    mood: Mood,
) -> u64 {
    let mut caller = Caller {
        trial: Trial::new(seed, mood),
        hero: None,
    };
    caller.trial.dice.cheats = true;
    for _ in 0..caller.trial.dice.below(80) {
        caller.step(&mut world);
    }
    let (snapshot, mut replayer) = (world.clone(), caller.clone());
    let first: Vec<_> = (0..20).map(|_| caller.step(&mut world)).collect();
    world.clone_from(&snapshot);
    for outcome in &first {
        assert_eq!(&replayer.step(&mut world), outcome, "the replay differs");
    }
    replayer.trial.finish(&mut world) + first.len() as u64
}

properties! {
    fn ordinary(seed, percent = 4) {
        call_at_random(Roomy::<S>::new(), seed, Mood::Ordinary)
    }

    fn extreme(seed, percent = 2) {
        call_at_random(Roomy::<S>::new(), seed, Mood::Extreme)
    }

    fn starved(seed, percent = 2) {
        call_at_random(Starved::<S>::new(), seed, Mood::of(seed))
    }
}

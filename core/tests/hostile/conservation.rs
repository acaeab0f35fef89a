//! Momentum holds, and energy never grows without a cause.

use carom::limits::MAX_SPEED;
use carom::*;

use crate::dice::Mood;
use crate::outline::{Vector, pair, plain};
use crate::referee::INTO_BODY;
use crate::rooms::Room;
use crate::trial::roomy;

/// The share of all that is in motion by which momentum may drift over a case. A share of mass has
/// 15 bits, so the heavier of a pair adds a step of 2⁻¹⁵ times their mass ratio.
const MOMENTUM_DRIFT: f64 = 0.002;
/// The share of its energy that a scene may gain. Nobody sees a bounce that is 2% higher.
const ENERGY_GAIN: f64 = 0.02;
/// Speeds below this, in px/s, are rounding: the engine takes 1 px/s as standing still.
const UNSEEN_SPEED: f64 = 0.25;

fn mass<S: Scalar>(body: &BodyRef<S>) -> f64 {
    body.mass().into()
}

fn momentum<S: Scalar>(world: &WorldView<S>) -> Vector {
    world
        .bodies()
        .map(|body| plain(body.velocity()) * mass(&body))
        .sum()
}

fn kinetic_energy<S: Scalar>(body: BodyRef<S>) -> f64 {
    let turning = match body.spin().to_f64() {
        0.0 => 0.0,
        spin => f64::from(body.inertia()) * spin * spin,
    };
    (mass(&body) * plain(body.velocity()).length_squared() + turning) / 2.0
}

/// Bodies that fly at each other in open space.
fn keep_momentum<S: Scalar>(seed: u64) -> u64 {
    let (mut world, mut trial) = roomy::<S>(seed, Mood::of(seed));
    trial.dice.is_lively = false;
    (trial.dice.center, trial.dice.reach) = (Vector::ZERO, trial.dice.reach.min(400.0));
    let mut room = Room::open(trial);
    world.set_sleeping(false);
    for _ in 0..2 + room.trial.dice.below(7) {
        room.spawn(&mut world, false);
    }
    let trial = &mut room.trial;
    for _ in 0..trial.dice.pick(&[0, 0, 1, 3]) {
        let (a, b) = (trial.any_body(&world), trial.any_body(&world));
        _ = trial.join(&mut world, Some(a), b, false);
    }
    // The speed limit takes momentum away, so there is too little energy for any body to reach it.
    let masses: Vec<_> = world.bodies().map(|body| mass(&body)).collect();
    let (total, lightest) = (
        masses.iter().sum::<f64>(),
        masses.iter().copied().fold(f64::MAX, f64::min),
    );
    let fastest = f64::from(MAX_SPEED) / 2.0 * (lightest / total).sqrt();
    for id in trial.stage.bodies.clone() {
        let Ok(body) = world.body(id) else { continue };
        let gyration = f64::from(body.inertia() / body.mass()).sqrt();
        let spin = body
            .spin()
            .to_f64()
            .clamp(-fastest / gyration, fastest / gyration);
        let inward = -plain(body.position()).normalize_or_zero() * trial.dice.up_to(600.0, fastest);
        world.set_velocity(id, pair(inward)).unwrap();
        _ = world.set_spin(id, spin);
    }

    let (start, mut in_motion) = (momentum(&world), 0.0f64);
    for _ in 0..40 {
        let speeds = |body: BodyRef<S>| (2.0 * kinetic_energy(body) * mass(&body)).sqrt();
        in_motion = in_motion.max(world.bodies().map(speeds).sum());
        trial.tick(&mut world);
        if world
            .events()
            .any(|event| event.kind == EventKind::OutOfRange)
        {
            break;
        }
        let allowed =
            in_motion * (MOMENTUM_DRIFT + total / lightest / 32_768.0) + total * UNSEEN_SPEED;
        let drift = momentum(&world).distance(start);
        assert!(
            drift <= allowed,
            "momentum changed: by {:.2} times what is allowed\n{world:#?}",
            drift / allowed
        );
    }
    trial.finish(&mut world)
}

/// A room in which nothing drives, and no bounce returns more than it took.
fn gain_no_energy<S: Scalar>(seed: u64) -> u64 {
    let (mut world, mut trial) = roomy::<S>(seed, Mood::of(seed));
    trial.dice.is_lively = false;
    let mut room = Room::new(&mut world, trial);
    for &body in &room.trial.stage.bodies {
        _ = world.set_gravity_scale(body, 1);
    }
    let (gravity, rate) = (plain(world.gravity()), f64::from(world.tick_rate()));
    let total: f64 = world.bodies().map(|body| mass(&body)).sum();
    let (mut ceiling, mut liveliest) = (f64::MAX, 0.0f64);
    for _ in 0..room.trial.dice.pick(&[60, 120, 400]) {
        let kinetic: f64 = world.bodies().map(kinetic_energy).sum();
        let height = |body: BodyRef<S>| -mass(&body) * gravity.dot(plain(body.center_of_mass()));
        let energy = kinetic + world.bodies().map(height).sum::<f64>();
        // A body may be lifted out of an overlap. And a held body's velocity is that of the middle
        // of the tick, so its height is known only to half of a tick's way.
        let unsure = |body: BodyRef<S>| {
            let way = (plain(body.velocity()).length() + gravity.length() / rate) / rate;
            mass(&body) * gravity.length() * (INTO_BODY + way) / 2.0
        };
        let doubt = world.bodies().map(unsure).sum::<f64>() + total * UNSEEN_SPEED.powi(2);
        liveliest = liveliest.max(kinetic);
        let gain = energy - doubt - ceiling;
        assert!(
            gain <= ENERGY_GAIN * liveliest,
            "energy grew: by {:.1}%, {} joints\n{world:?}",
            100.0 * gain / liveliest,
            world.joints().count()
        );
        ceiling = ceiling.min(energy + doubt);
        room.tick(&mut world);
    }
    room.trial.finish(&mut world)
}

properties! {
    fn momentum_holds(seed, percent = 22) {
        keep_momentum::<S>(seed)
    }

    fn energy_never_grows(seed, percent = 18) {
        gain_no_energy::<S>(seed)
    }
}

/// They make the same worlds as when they failed, though the engine may now take another path.
#[test]
fn seeds_that_have_found_faults() {
    energy_never_grows::case::<carom::Fixed>(1_005);
    energy_never_grows::case::<carom::Fixed>(2_001_291);
    energy_never_grows::case::<carom::Fixed>(3_381);
    energy_never_grows::case::<carom::Fixed>(3_507);
    energy_never_grows::case::<carom::Fixed>(7_525);
    energy_never_grows::case::<carom::Fixed>(9_165);
    energy_never_grows::case::<f32>(1_403);
    energy_never_grows::case::<f32>(2_112);
    energy_never_grows::case::<f32>(3_807);
    energy_never_grows::case::<f32>(6_973);
    energy_never_grows::case::<f32>(7_341);
    energy_never_grows::case::<f32>(8_902);
    energy_never_grows::case::<f32>(901);
    momentum_holds::case::<carom::Fixed>(2_010_065);
    momentum_holds::case::<carom::Fixed>(45_387);
    momentum_holds::case::<carom::Fixed>(52_987);
}

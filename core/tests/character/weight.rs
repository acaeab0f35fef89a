//! It has no weight, and its pushes have no reaction. Neither may show.

use carom::*;

use crate::bodies::{add_crate, add_platform, position};
use crate::stage::{Stage, block, stages};

in_both_scalars!(
    rides_a_crate_on_a_lift,
    weighs_nothing_on_a_motor_lift,
    walks_over_a_bridge_of_planks,
    pushes_a_crate_as_fast_on_a_conveyor,
    rides_a_lift_with_a_crate_on_its_head,
    is_shoved_into_a_crate_that_yields,
    cannot_push_the_cart_that_it_stands_in,
    pushes_through_a_hanging_flap,
    is_not_carried_off_by_a_pebble,
);

/// One tick, in which nothing may be crushed.
#[track_caller]
fn step_lightly<S: Scalar>(stage: &mut Stage<S>, speed: f64) {
    assert!(!stage.step(speed).is_crushed);
    assert!(
        stage
            .world
            .events()
            .all(|event| event.kind != EventKind::Crush)
    );
}

fn rides_a_crate_on_a_lift<S: Scalar>() {
    for (speed, height) in [(20, 16.0), (60, 16.0), (60, 50.0), (200, 90.0)] {
        for mut stage in stages::<S>(0.0, -height) {
            let lift = add_platform(&mut stage, block((-50.0, 0.0), (50.0, 8.0)), (0, -speed));
            let load = add_crate(&mut stage, 0, 256.0);
            (0..90).for_each(|_| step_lightly(&mut stage, 0.0));
            let (deck, top) = (position(&stage, lift).1, position(&stage, load).1 - 8.0);
            assert!((top - deck + 16.0).abs() < 0.2, "{top} {deck}");
            stage.assert_feet(0.0, top);
        }
    }
}

fn weighs_nothing_on_a_motor_lift<S: Scalar>() {
    for mut stage in stages::<S>(0.0, 0.0) {
        let lift = stage
            .world
            .add(Body::dynamic(block((-30.0, 0.0), (30.0, 8.0))))
            .unwrap();
        let rail = Joint::slider(None, lift, (0, 4), (0, -1)).motor(40, 1e6);
        stage.world.add_joint(rail).unwrap();
        (0..120).for_each(|_| step_lightly(&mut stage, 0.0));
        let deck = position(&stage, lift).1;
        assert!((deck + 80.0).abs() < 1.0, "{deck}");
        stage.assert_feet(0.0, deck);
    }
}

fn walks_over_a_bridge_of_planks<S: Scalar>() {
    for (sag, speed) in [(0.0, 60.0), (4.0, 40.0), (8.0, 100.0)] {
        for mut stage in stages::<S>(-20.0, 0.0) {
            stage.add(block((-400.0, 0.0), (0.0, 20.0)));
            stage.add(block((96.0, 0.0), (400.0, 20.0)));
            let pin = |index: i32| {
                (
                    f64::from(16 * index),
                    2.0 + sag * f64::from(index * (6 - index)) / 9.0,
                )
            };
            let mut last = None;
            for (from, to) in (0..6).map(|index| (pin(index), pin(index + 1))) {
                let plank =
                    Body::dynamic(Shape::rect(14, 4)).at((from.0 + 8.0, (from.1 + to.1) / 2.0));
                let plank = plank.angle(Angle::radians(((to.1 - from.1) / 16.0).atan()));
                let plank = stage.world.add(plank).unwrap();
                stage
                    .world
                    .add_joint(Joint::hinge(last, plank, from))
                    .unwrap();
                last = Some(plank);
            }
            stage
                .world
                .add_joint(Joint::hinge(None, last.unwrap(), pin(6)))
                .unwrap();
            stage.run(0.0, 120);
            for _ in 0..(12_000.0 / speed) as u32 {
                step_lightly(&mut stage, speed);
                assert!(stage.feet().1 > -2.0, "{:?}", stage.feet());
            }
            assert!((stage.feet().0 - 180.0).abs() < 2.0, "{:?}", stage.feet());
        }
    }
}

fn pushes_a_crate_as_fast_on_a_conveyor<S: Scalar>() {
    for belt in [0.0, 20.0, 60.0, -40.0] {
        for mut stage in stages::<S>(0.0, 0.0) {
            stage.add(block((-900.0, 0.0), (900.0, 20.0)).conveyor(belt));
            add_crate(&mut stage, 16, 256.0);
            stage.run(60.0, 120);
            let (before, _) = stage.feet();
            stage.run(60.0, 60);
            // Friction takes 5 px/s from the crate in each tick.
            let speed = stage.feet().0 - before - belt;
            assert!((speed - 55.0).abs() < 1.0, "{speed} on a belt of {belt}");
        }
    }
}

fn rides_a_lift_with_a_crate_on_its_head<S: Scalar>() {
    for mut stage in stages::<S>(0.0, 0.0) {
        let lift = add_platform(&mut stage, block((-30.0, 0.0), (30.0, 8.0)), (0, 0));
        let hat = Body::dynamic(Shape::rect(8, 8))
            .at((0, -20))
            .lock_rotation();
        let hat = stage.world.add(hat).unwrap();
        stage.run(0.0, 10);
        stage.world.set_velocity(lift, (0, -40)).unwrap();
        (0..90).for_each(|_| step_lightly(&mut stage, 0.0));
        stage.assert_feet(0.0, -60.0);
        assert!((position(&stage, hat).1 + 80.0).abs() < 0.5);
    }
}

fn is_shoved_into_a_crate_that_yields<S: Scalar>() {
    for mut stage in stages::<S>(-20.0, 0.0) {
        stage.add_floor();
        add_platform(&mut stage, block((-45.0, -40.0), (-35.0, 0.0)), (40, 0));
        add_crate(&mut stage, 0, 64.0);
        (0..150).for_each(|_| step_lightly(&mut stage, 0.0));
        stage.assert_feet(70.0, 0.0);
    }
}

fn cannot_push_the_cart_that_it_stands_in<S: Scalar>() {
    for mut stage in stages::<S>(0.0, -4.0) {
        stage.add_floor();
        let cart = stage
            .world
            .add(Body::dynamic(block((-30.0, -4.0), (30.0, 0.0))))
            .unwrap();
        stage
            .world
            .attach(cart, block((26.0, -18.0), (30.0, -4.0)))
            .unwrap();
        assert!(stage.run(60.0, 120).wall.is_some());
        assert!(position(&stage, cart).0.abs() < 0.1);
    }
}

fn pushes_through_a_hanging_flap<S: Scalar>() {
    for speed in [20.0, 30.0, 60.0] {
        for mut stage in stages::<S>(0.0, 0.0) {
            stage.add_floor();
            let flap = stage
                .world
                .add(Body::dynamic(Shape::rect(4, 32)).at((30, -17)))
                .unwrap();
            stage
                .world
                .add_joint(Joint::hinge(None, flap, (30, -33)))
                .unwrap();
            stage.run(speed, (9_000.0 / speed) as u32);
            assert!(stage.feet().0 > 100.0, "{:?} at {speed} px/s", stage.feet());
        }
    }
}

fn is_not_carried_off_by_a_pebble<S: Scalar>() {
    for mut stage in stages::<S>(0.0, 0.0) {
        stage.add_floor();
        let pebble = Body::dynamic(Shape::circle(1.5)).at((30, -1.5));
        stage
            .world
            .add(pebble.velocity((-100, 0)).spin(-66))
            .unwrap();
        stage.run(0.0, 120);
        stage.assert_feet(0.0, 0.0);
    }
}

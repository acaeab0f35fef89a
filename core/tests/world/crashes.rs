//! Crashes in which one pair could raise impact after impact, until its bodies stall.

use crate::kit::*;
use fastrand::Rng;

/// The most impacts of any tick. No body may stall.
#[track_caller]
fn most_impacts<S: Scalar>(world: &mut WorldView<S>, ticks: u32) -> u32 {
    let impacts = |_| {
        let report = world.tick();
        assert_eq!(report.stalled, 0);
        report.impacts
    };
    (0..ticks).map(impacts).max().unwrap_or(0)
}

fn between(dice: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * dice.f64()
}

in_both_scalars! {
    /// It meets the stack after a fifth of the first tick. The lift keeps the stack from counting as still.
    fn a_crate_that_lands_on_a_stack_strikes_once_and_does_not_sink_in() {
        let mut world = falling::<S>();
        world.add(Body::kinematic(Shape::rect(60, 8)).at((0, 4)).velocity((30, 0)))?;
        let mut top = BodyId::NONE;
        for level in 0..4 {
            top = world.add(Body::dynamic(Shape::rect(16, 16)).at((0, -8 - 16 * level)).velocity((30, 0)))?;
        }
        run(&mut world, 30);
        let (x, y) = place(&world, top);
        let load = world.add(Body::dynamic(Shape::rect(16, 16)).at((x, y - 17.0)).velocity((30, 295)).mass(256))?;
        let events = run(&mut world, 1);
        assert_eq!(kinds(&events), [EventKind::Impact, EventKind::Begin]);
        assert_near(events[0].time.to_f64(), 0.2, 0.01);
        assert_near(events[0].impulse.into(), 256.0 * 300.0, 256.0 * 5.0);
        assert_near(place(&world, load).1, y - 16.0, 0.1);
        assert_eq!(run(&mut world, 30).len(), 0);
        assert_at(place(&world, load), (x + 15.5, y - 16.0), 0.25);
    }

    fn a_light_body_that_is_caught_between_heavy_ones_gets_out() {
        for seed in 0..150 {
            let (mut world, dice) = (on_a_floor::<S>(), &mut Rng::with_seed(seed));
            for x in [0, 60] {
                world.add_static(Shape::segment((x, -400), (x, 0)))?;
            }
            for index in 0..15 {
                let shape = if dice.bool() { Shape::circle(6) } else { Shape::rect(12, 9) };
                let at = (f64::from(10 + 18 * (index % 3)) + between(dice, -1.0, 1.0), -14 - 18 * (index / 3));
                world.add(Body::dynamic(shape).at(at).mass(if dice.u8(..4) == 0 { 100 } else { 1 }))?;
            }
            let most = most_impacts(&mut world, 45);
            assert!(most < 60, "{most} with seed {seed}");
        }
    }

    fn a_whirling_box_that_overlaps_a_corner_strikes_it_a_few_times() {
        for seed in 0..600 {
            let (mut world, dice) = (falling::<S>(), &mut Rng::with_seed(seed));
            world.add_static(Collider::new(Aabb::from_min_max((0, 0), (16, 16))).bounciness(0.3))?;
            let (at, turn) = ((between(dice, -4.0, 4.0), -3.75), Angle::radians(between(dice, -0.1, 0.1)));
            let body = Body::dynamic(Shape::rect(10, 7.5)).at(at).angle(turn).velocity((between(dice, -100.0, 100.0), between(dice, 0.0, 100.0)));
            world.add(body.spin(between(dice, -30.0, 30.0)))?;
            let most = most_impacts(&mut world, 10);
            assert!(most <= 8, "{most} with seed {seed}");
        }
    }

    fn crates_that_fall_on_a_taut_bridge_do_not_stall_it() {
        for seed in 0..40 {
            let (mut world, dice, mut last) = (falling::<S>(), &mut Rng::with_seed(seed), None);
            for index in 0..10 {
                let plank = world.add(Body::dynamic(Shape::rect(12, 3)).at((6 + 12 * index, 0)))?;
                world.add_joint(Joint::hinge(last.replace(plank), plank, (12 * index, 0)))?;
            }
            world.add_joint(Joint::hinge(None, last.unwrap(), (120, 0)))?;
            for x in [20.0, 50.0, 80.0] {
                let side = dice.i32(10..20);
                world.add(Body::dynamic(Shape::rect(side, side)).at((x + between(dice, -3.0, 3.0), -40)))?;
            }
            let most = most_impacts(&mut world, 30);
            assert!(most < 30, "{most} with seed {seed}");
        }
    }
}

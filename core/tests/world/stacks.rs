//! Stacks and rows of bodies: how they stand, and how they take a blow.

use crate::kit::*;
use fastrand::Rng;

in_both_scalars! {
    fn a_post_that_overhangs_a_crate_tips_over_at_any_tick_rate() {
        for (rate, overhang) in [30, 60, 240].into_iter().flat_map(|rate| [0.3, 1.0, 2.0].map(|by| (rate, by))) {
            let mut world = on_a_floor::<S>();
            world.set_tick_rate(rate)?;
            world.add(Body::dynamic(Shape::rect(20, 20)).at((-10, -10)))?;
            let post = world.add(Body::dynamic(Shape::rect(8, 40)).at((overhang, -40)))?;
            run(&mut world, 2 * u32::from(rate));
            assert!(place(&world, post).1 > -30.0, "{overhang} px at {rate} Hz");
        }
    }

    fn a_tower_of_tables_on_thin_legs_stands_straight() {
        for rate in [30, 60] {
            let (mut world, mut top) = (on_a_floor::<S>(), BodyId::NONE);
            world.set_tick_rate(rate)?;
            for floor in [0, -28, -56, -84] {
                for x in [-20, 20] {
                    world.add(Body::dynamic(Shape::rect(3, 24)).at((x, floor - 12)))?;
                }
                top = world.add(Body::dynamic(Shape::rect(60, 4)).at((0, floor - 26)))?;
            }
            run(&mut world, 3 * u32::from(rate));
            assert!(world.body(top)?.is_asleep(), "at {rate} Hz");
            assert_at(place(&world, top), (0.0, -110.0), 0.5);
        }
    }

    fn a_ball_bounces_on_a_stack_of_dull_crates_as_on_the_floor() {
        for (crates, mass) in [1, 2, 3, 4, 6, 10].into_iter().flat_map(|crates| [(crates, 25), (crates, 256), (crates, 1_000)]) {
            let (mut world, top) = (on_a_floor::<S>(), -16 * crates - 79);
            for level in 0..crates {
                world.add(Body::dynamic(Shape::rect(16, 16)).at((0, -8 - 16 * level)))?;
            }
            let ball = world.add(Body::dynamic(elastic(Shape::circle(4))).at((0, top)).mass(mass))?;
            run(&mut world, 60);
            assert_near(place(&world, ball).1, top.into(), 8.0);
        }
    }

    fn boxes_that_drop_into_a_tower_neither_hop_nor_topple() {
        for (boxes, seed) in [10, 14, 20].into_iter().flat_map(|boxes| (0..8).map(move |seed| (boxes, seed))) {
            let (mut world, mut dice) = (on_a_floor::<S>(), Rng::with_seed(seed));
            let (step, mut top) = (dice.i32(23..30), BodyId::NONE);
            for level in 1..=boxes {
                let at = (2.0 * dice.f64() - 1.0, 10 - step * level);
                top = world.add(Body::dynamic(Shape::rect(20, 20)).at(at))?;
            }
            for _ in 0..180 {
                run(&mut world, 1);
                assert!(speed(&world, top).1 > -15.0, "{boxes} boxes with seed {seed}");
            }
            assert_at(place(&world, top), (0.0, f64::from(10 - 20 * boxes)), 4.0);
        }
    }

    fn a_leaning_stack_topples_only_beyond_its_limit() {
        for (crates, lean) in [6, 8, 10].into_iter().flat_map(|crates| [(crates, 0.9), (crates, 1.2)]) {
            let (mut world, mut top) = (on_a_floor::<S>(), BodyId::NONE);
            // At a lean of 1, all but the lowest have their centre of mass over its edge.
            for level in 0..crates {
                let at = (lean * f64::from(16 * level) / f64::from(crates), -8 - 16 * level);
                top = world.add(Body::dynamic(Shape::rect(16, 16)).at(at))?;
            }
            run(&mut world, 300);
            let stands = place(&world, top).1 < f64::from(12 - 16 * crates);
            assert_eq!(stands, lean < 1.0, "{crates} crates at {lean}");
            assert!(!stands || world.body(top)?.is_asleep());
        }
    }

    fn a_stack_that_cannot_turn_stops_with_its_platform() {
        for (crates, pace) in (9..13).flat_map(|crates| [(crates, 20), (crates, 40)]) {
            let mut world = falling::<S>();
            let platform = world.add(Body::kinematic(Shape::rect(180, 8)).at((0, 4)))?;
            for level in 0..crates {
                let rough = Collider::new(Shape::rect(16, 16)).friction(1);
                world.add(Body::dynamic(rough).at((0, -8 - 16 * level)).lock_rotation())?;
            }
            for pace in [0, pace, 0] {
                world.set_velocity(platform, (pace, 0))?;
                run(&mut world, 60);
            }
            assert!(world.bodies().all(|body| body.is_asleep()), "{crates} crates at {pace} px/s");
        }
    }

    fn a_cradle_keeps_clicking_at_a_small_swing() {
        for (degrees, arm) in [5.0f64, 8.0].into_iter().flat_map(|d| [(d, 55.0), (d, 70.0)]) {
            let (mut world, mut last) = (falling::<S>(), BodyId::NONE);
            let (sin, cos) = degrees.to_radians().sin_cos();
            for x in [0, 12, 24, 36, 48] {
                let at = if x == 0 { (-arm * sin, arm * cos) } else { (x.into(), arm) };
                last = world.add(Body::dynamic(elastic(Shape::circle(6))).at(at))?;
                world.add_joint(Joint::hinge(None, last, (x, 0)))?;
            }
            run(&mut world, 260);
            let swing = (0..130).map(|_| { run(&mut world, 1); place(&world, last).0 - 48.0 }).fold(0.0, f64::max);
            assert!(swing > 0.8 * arm * sin, "{swing} px from {degrees}° on {arm} px");
        }
    }

    fn a_box_that_lands_nearly_flat_mirrors_its_mirror_image() {
        for tilt in [0.02, 0.05, 0.07, 0.09, 0.15] {
            let mut world = empty::<S>();
            world.add_static(Shape::segment((-100, 0), (100, 0)))?;
            let [left, right] = [-1.0, 1.0].map(|side: f64| {
                let body = Body::dynamic(Collider::new(Shape::rect(16, 8)).bounciness(0.5));
                world.add(body.at((40.0 * side, -5)).angle(Angle::radians(tilt * side)).velocity((0, 200)))
            });
            run(&mut world, 3);
            assert_near(spin(&world, left?), -spin(&world, right?), 0.05);
        }
    }
}

//! The game's own forces.

use std::f64::consts::TAU;

use crate::kit::*;

in_both_scalars! {
    fn a_pull_towards_a_planet_keeps_an_orbit() {
        for rate in [30, 60, 120] {
            let mut world = empty::<S>();
            world.set_tick_rate(rate)?;
            let moon = world.add(Body::dynamic(Shape::circle(2)).at((80, 0)).velocity((0, 100)))?;
            for _ in 0..20 * rate {
                let (x, y) = place(&world, moon);
                let pull = -8e5 / x.hypot(y).powi(3);
                world.accelerate(moon, (pull * x, pull * y))?;
                run(&mut world, 1);
                assert_near(x.hypot(y), 80.0, 2.0);
            }
        }
    }

    fn a_torque_that_follows_the_angle_keeps_its_swing() {
        let mut world = empty::<S>();
        let needle = world.add(Body::dynamic(Shape::rect(20, 2)).angle(Angle::radians(0.5)))?;
        let (inertia, mut widest) = (f64::from(world.body(needle)?.inertia()), 0f64);
        for _ in 0..300 {
            let torque = -inertia * TAU * TAU * angle(&world, needle);
            world.apply_torque(needle, torque)?;
            run(&mut world, 1);
            widest = widest.max(angle(&world, needle));
        }
        assert_near(widest, 0.5, 0.005);
    }

    fn drag_holds_a_steady_push_to_its_top_speed() {
        let mut world = empty::<S>();
        world.set_drag(6)?;
        let tank = world.add(Body::dynamic(Shape::rect(24, 16)))?;
        let inertia = world.body(tank)?.inertia();
        for _ in 0..120 {
            world.accelerate(tank, (600, 0))?;
            world.apply_torque(tank, 12.0 * inertia)?;
            run(&mut world, 1);
        }
        assert_at(speed(&world, tank), (100.0, 0.0), 0.5);
        assert_near(spin(&world, tank), 2.0, 0.01);
    }

    fn a_force_that_cancels_gravity_holds_a_body_still() {
        let mut world = falling::<S>();
        let ball = world.add(Body::dynamic(Shape::circle(2)))?;
        for _ in 0..120 {
            world.accelerate(ball, (0, -600))?;
            run(&mut world, 1);
        }
        assert_at(place(&world, ball), (0.0, 0.0), 0.01);
    }

    fn steering_in_the_air_leaves_a_jump_as_it_is() {
        let mut world = falling::<S>();
        let hero = world.add(Body::dynamic(Shape::rect(8, 8)).velocity((0, -200)))?;
        for _ in 0..20 {
            world.accelerate(hero, (300, 0))?;
            run(&mut world, 1);
        }
        assert_near(place(&world, hero).1, -100.0 / 3.0, 0.01);
        assert_at(speed(&world, hero), (100.0, 0.0), 0.05);
    }

    fn an_elastic_ball_under_a_force_keeps_its_height() {
        for start in 0..8 {
            let mut world = empty::<S>();
            world.add_static(elastic(Shape::segment((50 + start, -9), (50 + start, 9))))?;
            let ball = world.add(Body::dynamic(elastic(Shape::circle(2))))?;
            let mut furthest = f64::MAX;
            for tick in 0..1_200 {
                world.accelerate(ball, (500, 0))?;
                run(&mut world, 1);
                if tick > 1_100 {
                    furthest = furthest.min(place(&world, ball).0);
                }
            }
            assert_near(furthest, 0.0, 0.3);
        }
    }

    fn a_landing_takes_no_more_of_a_force_than_its_tick_has() {
        for height in 0..10 {
            let mut world = on_a_floor::<S>();
            let puck = world.add(Body::dynamic(smooth(Shape::circle(4))).at((0, -20 - height)))?;
            for _ in 0..30 {
                world.accelerate(puck, (600, 0))?;
                run(&mut world, 1);
            }
            assert_at(speed(&world, puck), (300.0, 0.0), 0.1);
        }
    }
}

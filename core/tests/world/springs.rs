//! Springs that are off centre, soft, or among unlike masses.

use std::f64::consts::TAU;

use crate::kit::*;

in_both_scalars! {
    fn a_swing_does_not_lengthen_a_stiff_damper() {
        let mut world = falling::<S>();
        let bob = world.add(Body::dynamic(Shape::circle(6)).at((40, 0)))?;
        world.add_joint(Joint::spring(None, bob, (0, 0), (40, 0), 30, 100))?;
        for _ in 0..300 {
            run(&mut world, 1);
            assert_near(distance(place(&world, bob), (0.0, 0.0)), 40.0, 0.2);
        }
    }

    fn a_sprung_chassis_settles_where_its_springs_bear_it() {
        for mass in [200.0, 900.0, 2_000.0] {
            let mut world = on_a_floor::<S>();
            let chassis = world.add(Body::dynamic(Shape::rect(50, 6)).at((0, -34)).mass(mass))?;
            for x in [-20, 20] {
                let hub = world.add(Body::dynamic(Shape::rect(6, 6)).at((x, -6)).mass(100))?;
                let wheel = world.add(Body::dynamic(Shape::circle(6)).at((x, -6)))?;
                world.add_joint(Joint::hinge(hub, wheel, (x, -6)))?;
                world.add_joint(Joint::slider(chassis, hub, (x, -6), (0, 1)))?;
                world.add_joint(Joint::spring(chassis, hub, (x, -34), (x, -6), 6, 0.7))?;
            }
            run(&mut world, 480);
            let stiffness = (6.0 * TAU).powi(2) / (1.0 / mass + 1.0 / 100.0);
            assert_near(place(&world, chassis).1 + 34.0, mass * 300.0 / stiffness, 0.1);
            assert!(world.body(chassis)?.is_asleep(), "{mass}");
        }
    }

    fn a_spring_beside_a_slider_sags_by_its_frequency() {
        for x in [0, 10, 30] {
            let mut world = falling::<S>();
            let lift = world.add(Body::dynamic(Shape::rect(20, 4)))?;
            world.add_joint(Joint::slider(None, lift, (0, 0), (0, 1)))?;
            world.add_joint(Joint::spring(None, lift, (x, -30), (x, 0), 2, 1))?;
            run(&mut world, 240);
            assert_near(place(&world, lift).1, 600.0 / (2.0 * TAU).powi(2), 0.1);
        }
    }

    fn a_crate_that_whirls_on_an_undamped_spring_gains_no_height() {
        for rate in [30, 60] {
            let mut world = falling::<S>();
            world.set_tick_rate(rate)?;
            let body = world.add(Body::dynamic(Shape::rect(10, 10)).at((0, 15)).velocity((100, 0)))?;
            world.add_joint(Joint::spring(None, body, (5, 0), (5, 10), 3, 0))?;
            for _ in 0..20 * rate {
                run(&mut world, 1);
                assert!(place(&world, body).1 > 15.0 - 100.0 * 100.0 / 1_200.0 - 0.5);
            }
        }
    }

    fn a_very_soft_spring_holds_at_a_high_tick_rate() {
        let mut world = empty::<S>();
        world.set_tick_rate(240)?;
        let ball = world.add(Body::dynamic(Shape::circle(4)).at((0, 300)))?;
        world.add_joint(Joint::spring(None, ball, (0, 0), (0, 300), 0.1, 0).length(200))?;
        run(&mut world, 5 * 240);
        assert_near(place(&world, ball).1, 100.0, 5.0);
    }
}

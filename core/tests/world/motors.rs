//! Motors and brakes against values worked out on paper.

use crate::kit::*;

in_both_scalars! {
    /// The ram runs from 30 px under the boom's pin to 40 px along the boom, and so starts 50 px long.
    fn a_ram_on_a_loaded_boom_has_the_speed_of_its_motor() {
        for (rate, pace) in [(60, 0.0), (60, 5.0), (30, 0.0), (30, 5.0)] {
            let mut world = falling::<S>();
            world.set_tick_rate(rate)?;
            let boom = world.add(Body::dynamic(Shape::rect(100, 6)).at((50, 0)))?;
            let load = world.add(Body::dynamic(Shape::circle(5)).at((100, 0)).mass(1_000))?;
            let barrel = world.add(Body::dynamic(Shape::capsule((0, 30), (16, 18), 2)))?;
            let piston = world.add(Body::dynamic(Shape::capsule((24, 12), (40, 0), 1.5)))?;
            world.add_joint(Joint::hinge(None, boom, (0, 0)))?;
            world.add_joint(Joint::hinge(boom, load, (100, 0)))?;
            world.add_joint(Joint::hinge(None, barrel, (0, 30)))?;
            world.add_joint(Joint::hinge(boom, piston, (40, 0)))?;
            world.add_joint(Joint::slider(barrel, piston, (20, 15), (4, -3)).motor(pace, 1e9))?;
            run(&mut world, 2 * u32::from(rate));
            let (sin, cos) = angle(&world, boom).sin_cos();
            assert_near(distance((40.0 * cos, 40.0 * sin), (0.0, 30.0)), 50.0 + 2.0 * pace, 0.2);
        }
    }

    fn a_long_arm_of_braked_links_stays_level() {
        for (rate, links, sag) in [(60, 6, 1.0), (60, 8, 5.0), (30, 5, 1.0), (30, 6, 3.0)] {
            let mut world = falling::<S>();
            world.set_tick_rate(rate)?;
            let mut last = None;
            for link in 0..links {
                let bone = world.add(Body::dynamic(Shape::rect(30, 4)).at((15 + 30 * link, 0)))?;
                world.add_joint(Joint::hinge(last.replace(bone), bone, (30 * link, 0)).motor(0, 1e10))?;
            }
            run(&mut world, 300);
            assert_near(place(&world, last.unwrap()).1, 0.0, sag);
        }
    }

    fn a_motor_flipper_shoots_alike_at_every_tick_rate() {
        let shot = |rate: u16| -> Result<(f64, f64), Error> {
            let mut world = empty::<S>();
            world.set_tick_rate(rate)?;
            let flipper = world.add(Body::dynamic(Shape::capsule((0, 0), (40, 0), 3)))?;
            let ball = world.add(Body::dynamic(smooth(Shape::circle(4))).at((14, -7)))?;
            world.add_joint(Joint::hinge(None, flipper, (0, 0)).limits(-0.9, 0).motor(-20, 1e9))?;
            run(&mut world, u32::from(rate) / 5);
            assert_near(angle(&world, flipper), -0.9, 0.01);
            Ok(speed(&world, ball))
        };
        let fine = shot(240)?;
        for rate in [60, 120] {
            assert_at(shot(rate)?, fine, 0.15 * distance(fine, (0.0, 0.0)));
        }
    }

    fn a_crank_under_a_heavy_load_has_the_speed_and_strength_of_its_motor() {
        // Half of what holds the load level stalls it 30° from hanging.
        for (strength, want, within) in [(1e9, -3.0, 0.03), (1.35e7, -0.52, 0.05)] {
            let mut world = falling::<S>();
            let crank = world.add(Body::dynamic(Shape::rect(4, 15)).at((0, 7.5)))?;
            let load = world.add(Body::dynamic(Shape::rect(20, 6)).at((0, 215)).mass(3_000))?;
            world.add_joint(Joint::hinge(None, crank, (0, 0)).motor(-0.25, strength))?;
            world.add_joint(Joint::rod(crank, load, (0, 15), (0, 215)))?;
            world.add_joint(Joint::slider(None, load, (0, 215), (0, 1)))?;
            run(&mut world, 720);
            assert_near(angle(&world, crank), want, within);
        }
    }

    fn a_motor_of_endless_strength_stalls_quietly_on_the_floor() {
        for (rate, speed) in [(60, 1), (60, 5), (120, 5)] {
            let mut world = on_a_floor::<S>();
            world.set_tick_rate(rate)?;
            let arm = world.add(Body::dynamic(Shape::rect(40, 5)).at((20, -25)))?;
            world.add_joint(Joint::hinge(None, arm, (0, -25)).motor(speed, f32::INFINITY))?;
            run(&mut world, 2 * u32::from(rate));
            for _ in 0..rate {
                run(&mut world, 1);
                assert_near(spin(&world, arm), 0.0, 0.3);
                assert!(widest_gap(&world) < 0.5);
            }
        }
    }

    fn a_slider_holds_wherever_its_point_is() {
        for point in [(-20, -20), (30, -30), (0, -100)] {
            let mut world = falling::<S>();
            let body = world.add(Body::dynamic(Shape::rect(10, 10)))?;
            world.add_joint(Joint::slider(None, body, point, (1, 0)).limits(-20, 20).motor(-40, 1e8))?;
            run(&mut world, 15);
            assert_at(place(&world, body), (-10.0, 0.0), 0.05);
            run(&mut world, 60);
            assert_at(place(&world, body), (-20.0, 0.0), 0.05);
        }
    }

    fn a_mighty_lift_stops_gently_at_its_limit() {
        for (top, mass) in [(45.63, 800), (30.0, 400), (21.1, 2_000)] {
            let mut world = falling::<S>();
            let lift = world.add(Body::dynamic(Shape::rect(40, 5)))?;
            let load = world.add(Body::dynamic(Shape::rect(10, 10)).at((0, -7.5)).mass(mass))?;
            world.add_joint(Joint::slider(None, lift, (0, 0), (0, 1)).limits(-top, 0).motor(-20, 1e9))?;
            for _ in 0..240 {
                run(&mut world, 1);
                assert!(speed(&world, load).1 > -24.0);
            }
            assert_near(place(&world, load).1, -7.5 - top, 0.2);
        }
    }

    fn a_mighty_flipper_cradles_a_ball_at_its_limit() {
        for x in [12.0, 20.0, 30.0] {
            let mut world = falling::<S>();
            let flipper = world.add(Body::dynamic(Shape::capsule((0, 0), (36, 0), 3)).angle(Angle::radians(0.5)))?;
            world.add_joint(Joint::hinge(None, flipper, (0, 0)).limits(-0.5, 0).motor(-20, 1e10))?;
            run(&mut world, 30);
            let ball = world.add(Body::dynamic(Shape::circle(5)).at((x, -9)))?;
            for _ in 0..120 {
                run(&mut world, 1);
                assert!(place(&world, ball).1 > -9.01);
            }
            assert_at(place(&world, ball), (x, -8.0), 0.5);
        }
    }

    /// A torque τ gives a disc the spin τ·t / I, until it reaches the motor's speed.
    fn a_hinge_motor_accelerates_with_its_torque_up_to_its_speed() {
        let mut world = empty::<S>();
        let wheel = world.add(Body::dynamic(Shape::circle(10)).mass(2))?;
        let hinge = world.add_joint(Joint::hinge(None, wheel, (0, 0)).motor(6, 400))?;
        run(&mut world, 60);
        assert_near(spin(&world, wheel), 4.0, 0.01);
        run(&mut world, 60);
        assert_near(spin(&world, wheel), 6.0, 0.01);
        world.set_motor(hinge, 0, 1200)?;
        run(&mut world, 15);
        assert_near(spin(&world, wheel), 3.0, 0.01);
    }

    fn a_strong_motor_keeps_its_speed_under_a_load() {
        for (shape, reach) in [(Shape::rect(40, 4), 20), (Shape::circle(6), 20), (Shape::circle(6), 9), (Shape::rect(8, 8), 60)] {
            for turn in [0.0, -0.1, 0.05] {
                let mut world = falling::<S>();
                let arm = world.add(Body::dynamic(shape).at((reach, 0)))?;
                world.add_joint(Joint::hinge(None, arm, (0, 0)).motor(turn, 1e8))?;
                run(&mut world, 600);
                assert_near(angle(&world, arm), 10.0 * turn, 0.01);
            }
        }
    }

    /// About its pin, a disc has the inertia m·(r²/2 + reach²).
    fn a_weak_motor_turns_a_long_arm_with_its_torque() {
        for (reach, is_first) in [2.0, 9.0, 20.0, 300.0].into_iter().flat_map(|reach| [(reach, false), (reach, true)]) {
            let mut world = empty::<S>();
            let (bob, base) = (Body::dynamic(Shape::circle(6)).mass(10), Body::kinematic(Shape::circle(1)));
            let (bob, base) = (world.add(bob.at((reach, 0)))?, world.add(base)?);
            let hinge = if is_first { Joint::hinge(Some(bob), base, (0, 0)) } else { Joint::hinge(Some(base), bob, (0, 0)) };
            world.add_joint(hinge.motor(50, 10.0 * (18.0 + reach * reach) as f32))?;
            run(&mut world, 60);
            assert_near(spin(&world, bob), if is_first { -1.0 } else { 1.0 }, 0.01);
        }
    }

    fn a_braked_car_stays_on_its_slope() {
        for (mass, pull) in [200, 400, 800, 1_200, 4_000].into_iter().flat_map(|mass| [50, 104, 200].map(|pull| (mass, pull))) {
            let mut world = on_a_floor::<S>();
            world.set_gravity((pull, 591))?;
            let car = world.add(Body::dynamic(Shape::rect(40, 10)).at((0, -14)).mass(mass))?;
            for x in [-18, 18] {
                let wheel = world.add(Body::dynamic(Shape::circle(6)).at((x, -6)))?;
                world.add_joint(Joint::hinge(car, wheel, (x, -6)).motor(0, 1e10))?;
            }
            run(&mut world, 600);
            assert_near(place(&world, car).0, 0.0, 0.1);
        }
    }

    fn an_arm_of_braked_links_does_not_sink() {
        let mut world = falling::<S>();
        let mut last = None;
        for link in 0..3 {
            let bone = world.add(Body::dynamic(Shape::rect(30, 4)).at((15 + 30 * link, 0)))?;
            world.add_joint(Joint::hinge(last.replace(bone), bone, (30 * link, 0)).motor(0, 1e9))?;
        }
        run(&mut world, 1_200);
        assert_at(place(&world, last.unwrap()), (75.0, 0.0), 1.0);
    }

    fn a_brake_meets_a_blow_with_the_strength_that_it_has() {
        for (is_hinge, strength, back) in [(true, 1e12, -300.0), (false, 1e12, -300.0), (false, 0.0, -102.5)] {
            let mut world = empty::<S>();
            let door = world.add(Body::dynamic(Shape::rect(40, 4)).at((20, 0)))?;
            let joint = if is_hinge { Joint::hinge(None, door, (0, 0)) } else { Joint::slider(None, door, (20, 0), (0, 1)) };
            world.add_joint(joint.motor(0, strength))?;
            let ball = world.add(Body::dynamic(elastic(Shape::circle(5))).at((35.0, -29.5)).velocity((0, 300)))?;
            run(&mut world, 10);
            assert_at(speed(&world, ball), (0.0, back), 4.0);
            assert!(strength == 0.0 || distance(place(&world, door), (20.0, 0.0)) < 0.1);
        }
    }

    fn a_fast_flipper_stops_at_its_limits() {
        let mut world = falling::<S>();
        let flipper = world.add(Body::dynamic(Shape::capsule((0, 0), (30, 0), 2)))?;
        let hinge = world.add_joint(Joint::hinge(None, flipper, (0, 0)).limits(-0.6, 0.3))?;
        for (motor, end) in [(-25, -0.6), (25, 0.3), (-25, -0.6)] {
            world.set_motor(hinge, motor, 1e8)?;
            for _ in 0..20 {
                run(&mut world, 1);
                assert!((-0.62..0.32).contains(&angle(&world, flipper)) && widest_gap(&world) < 1.5, "{world:?}");
            }
            assert_near(angle(&world, flipper), end, 0.003);
        }
    }

    /// A force of 700 against a weight of 600 lifts a mass of 1 at 100 px/s².
    fn a_slider_motor_lifts_with_what_its_force_has_left() {
        let mut world = falling::<S>();
        let lift = world.add(Body::dynamic(Shape::rect(8, 4)).mass(1))?;
        world.add_joint(Joint::slider(None, lift, (0, 0), (0, -1)).motor(80, 700))?;
        run(&mut world, 30);
        assert_at(speed(&world, lift), (0.0, -50.0), 0.1);
        run(&mut world, 30);
        assert_at(speed(&world, lift), (0.0, -80.0), 0.1);
    }
}

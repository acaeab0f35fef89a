//! The stated ranges, at their ends.

use crate::kit::*;

in_both_scalars! {
    fn a_ball_at_its_top_spin_can_take_a_far_shape() {
        let mut world = empty::<S>();
        let ball = world.add(Body::dynamic(Shape::circle(1)).spin(30_000))?;
        world.attach(ball, Shape::rect(20, 20).translated((50, 50)))?;
        run(&mut world, 1);
        assert!(distance(speed(&world, ball), (0.0, 0.0)) < f64::from(limits::MAX_SPEED + 4));
    }

    fn the_longest_rope_holds() {
        let mut world = empty::<S>();
        let ball = world.add(Body::dynamic(Shape::circle(4)).at((8_180, 0)).velocity((120, 0)))?;
        world.add_joint(Joint::rope(None, ball, (0, 0), (8_180, 0)).length(8_190))?;
        run(&mut world, 60);
        assert_near(place(&world, ball).0, 8_190.0, 1.0);
    }

    fn the_largest_box_lands_on_its_corner() {
        let mut world = empty::<S>();
        world.add_static(Shape::segment((-100, 0), (100, 0)))?;
        let slab = Body::dynamic(Shape::rect(8_000, 8_000)).angle(Angle::degrees(45)).lock_rotation();
        let slab = world.add(slab.at((0, -5_700)).velocity((0, 120)))?;
        run(&mut world, 60);
        assert_near(place(&world, slab).1, -4_000.0 * 2f64.sqrt(), 1.0);
    }

    fn a_tiny_fast_ball_bounces_exactly_anywhere_on_a_long_slanted_wall() {
        // The wall runs along (0.8, 0.6), so its normal is (0.6, -0.8).
        for along in [-3990.0, -1234.0, 0.0, 3000.0, 3990.0] {
            let mut world = empty::<S>();
            world.add_static(Shape::segment((9_000, -15_000), (15_400, -10_200)))?;
            let foot = (12_200.0 + 0.8 * along, -12_600.0 + 0.6 * along);
            let above = |height: f64| (foot.0 + 0.6 * height, foot.1 - 0.8 * height);
            let ball = Body::dynamic(elastic(Shape::circle(0.5))).at(above(400.5)).velocity((-18_000, 24_000));
            let ball = world.add(ball)?;
            run(&mut world, 1);
            assert_at(place(&world, ball), above(100.5), 0.04);
            assert_at(speed(&world, ball), (18_000.0, -24_000.0), 2.0);
        }
    }

    fn huge_balls_meet_exactly() {
        let mut world = empty::<S>();
        let ball = Body::dynamic(elastic(Shape::circle(1000)));
        let first = world.add(ball.at((-15_000, 15_000)).velocity((2400, -1800)))?;
        let second = world.add(ball.at((-13_380, 13_785)))?;
        let events = run(&mut world, 1);
        assert_at(place(&world, first), (-14_980.0, 14_985.0), 0.05);
        assert_at(place(&world, second), (-13_360.0, 13_770.0), 0.05);
        assert_near(events[0].impulse.into(), 3000.0 * std::f64::consts::PI * 1e6, 1e6);
    }

    fn a_grain_rolls_off_a_boulder_without_sinking() {
        let mut world = falling::<S>();
        world.add_static(Shape::circle(1000).translated((0, 1000)))?;
        let grain = world.add(Body::dynamic(Shape::circle(0.5)).at((30, -1)))?;
        for _ in 0..200 {
            run(&mut world, 1);
            assert!(distance(place(&world, grain), (0.0, 1000.0)) > 1000.4);
        }
        assert!(place(&world, grain).0 > 100.0);
    }

    fn momentum_holds_at_a_mass_ratio_of_1000() {
        for friction in [0.0, 0.5] {
            let mut world = empty::<S>();
            let ball = Body::dynamic(elastic(Shape::circle(4)).friction(friction));
            let light = world.add(ball.velocity((20_020, 0)).mass(1))?;
            let heavy = world.add(ball.at((100, 0)).mass(1000))?;
            run(&mut world, 1);
            assert_at(speed(&world, light), (-19_980.0, 0.0), 1.0);
            assert_at(speed(&world, heavy), (40.0, 0.0), 0.01);
        }
    }

    fn forces_impulses_and_torques_work_at_every_size() {
        for radius in [0.5, 8.0, 1000.0] {
            let mut world = empty::<S>();
            let ball = world.add(Body::dynamic(Shape::circle(radius)))?;
            let (mass, inertia) = (world.body(ball)?.mass(), world.body(ball)?.inertia());
            assert_near((mass / (radius * radius)).into(), std::f64::consts::PI, 1e-5);
            assert_near((inertia / (mass * radius * radius)).into(), 0.5, 1e-5);
            world.apply_impulse(ball, (mass * 100.0, 0))?;
            for _ in 0..60 {
                world.apply_force(ball, (0, mass * 600.0))?;
                world.apply_torque(ball, inertia * 3.0)?;
                world.tick();
            }
            // Each tick's force comes before its move: 600 · (1 + 2 + … + 60) / 60².
            assert_at(place(&world, ball), (100.0, 305.0), 0.05);
            assert_near(spin(&world, ball), 3.0, 0.01);
            world.add_velocity(ball, (-100, -600))?;
            world.add_spin(ball, -1)?;
            assert_at(speed(&world, ball), (0.0, 0.0), 0.05);
            assert_near(spin(&world, ball), 2.0, 0.01);
        }
    }

    fn a_body_stops_at_the_edge_and_is_reported_once() {
        let mut world = falling::<S>();
        let ball = world.add(Body::dynamic(Shape::circle(1000)).at((15_000, 15_000)).velocity((20_000, 20_000)))?;
        let events = run(&mut world, 200);
        assert_eq!(kinds(&events), [EventKind::OutOfRange]);
        assert_eq!(events[0].a.body, Some(ball));
        assert_near(place(&world, ball).1, limits::MAX_POSITION.into(), 0.1);
        assert_eq!(speed(&world, ball), (0.0, 0.0));
    }

    fn a_bumper_cannot_take_a_ball_past_the_top_speed() {
        let mut world = empty::<S>();
        add_room(&mut world, 500);
        let ball = world.add(Body::dynamic(smooth(Shape::circle(2)).bounciness(2)).velocity((20_000, 9_000)))?;
        run(&mut world, 100);
        assert_near(distance(speed(&world, ball), (0.0, 0.0)), limits::MAX_SPEED.into(), 3.0);
        assert!(place(&world, ball).0.abs().max(place(&world, ball).1.abs()) <= 498.05);
    }

    fn no_force_takes_a_body_past_the_speed_limits() {
        let mut world = empty::<S>();
        let body = world.add(Body::dynamic(Shape::rect(4, 4)))?;
        world.apply_force(body, (1e12, 0))?;
        world.apply_torque(body, 1e12)?;
        world.set_tick_rate(30)?;
        world.tick();
        assert_near(speed(&world, body).0, limits::MAX_SPEED.into(), 1.0);
        assert_near(spin(&world, body), limits::MAX_SPIN.into(), 1.0);
    }

    fn a_centre_of_mass_may_lie_beyond_the_corner_of_the_range() {
        let mut world = empty::<S>();
        let corner = (limits::MAX_POSITION, limits::MAX_POSITION);
        let body = world.add(Body::dynamic(Shape::circle(4).translated((900, 900))).at(corner).velocity((60, 60)))?;
        assert_eq!(kinds(&run(&mut world, 2)), [EventKind::OutOfRange]);
        assert_at(place(&world, body), (16_200.0, 16_200.0), 0.01);
    }

    fn a_sensor_far_out_on_a_whirling_grain_overflows_nothing() {
        let mut world = empty::<S>();
        world.set_tick_rate(30)?;
        let grain = world.add(Body::dynamic(Shape::rect(1, 1)).velocity((1, 0)).spin(limits::MAX_SPIN))?;
        world.attach(grain, Collider::new(Shape::circle(4).translated((4_000, 0))).sensor())?;
        run(&mut world, 30);
        assert_at(place(&world, grain), (1.0, 0.0), 0.01);
    }
}

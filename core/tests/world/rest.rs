//! Bodies that lie still, whether or not they may sleep, and what must set them moving.

use crate::kit::*;

in_both_scalars! {
    fn a_pin_holds_however_long_its_body_has_slept() {
        let mut world = Box::<World<S, 1, 1, 0, 1>>::default();
        world.set_gravity((0, 600))?;
        let sign = world.add(Body::dynamic(Shape::circle(4)).at((0, 10)))?;
        world.add_joint(Joint::hinge(None, sign, (0, 0)))?;
        // Past the wrap of a 16-bit count.
        run(&mut world, 65_500);
        for _ in 0..200 {
            let mut woken = world.clone();
            woken.wake(sign)?;
            run(&mut woken, 1);
            assert_at(speed(&woken, sign), (0.0, 0.0), 0.1);
            run(&mut world, 1);
        }
    }

    fn setting_the_same_limits_again_wakes_nothing() {
        let mut world = empty::<S>();
        let door = world.add(Body::dynamic(Shape::rect(40, 4)).at((20, 0)))?;
        let hinge = world.add_joint(Joint::hinge(None, door, (0, 0)))?;
        for _ in 0..60 {
            world.set_limits(hinge, 0, 1)?;
            run(&mut world, 1);
        }
        assert!(world.body(door)?.is_asleep());
    }

    fn a_still_stack_follows_its_lift_from_the_first_tick() {
        for may_sleep in [true, false] {
            let mut world = falling::<S>();
            world.set_sleeping(may_sleep);
            let lift = world.add(Body::kinematic(Shape::rect(60, 8)).at((0, 4)))?;
            world.add(Body::dynamic(Shape::rect(16, 16)).at((0, -8)))?;
            let top = world.add(Body::dynamic(Shape::rect(16, 16)).at((0, -24)))?;
            run(&mut world, 90);
            world.set_velocity(lift, (0, 3))?;
            run(&mut world, 1);
            assert_at(speed(&world, top), (0.0, 3.0), 0.25);
            run(&mut world, 119);
            assert_at(place(&world, top), (0.0, -18.0), 0.1);
        }
    }

    fn heaps_of_boxes_without_friction_do_not_keep_swaying() {
        let (mut dice, mut swaying) = (fastrand::Rng::with_seed(0), 0.0);
        for width in (43..67).step_by(2) {
            let mut world = falling::<S>();
            for (a, b) in [((0, -300), (0, 0)), ((0, 0), (width, 0)), ((width, 0), (width, -300))] {
                world.add_static(smooth(Shape::segment(a, b)))?;
            }
            for index in 0..20 {
                let place = (dice.i32(8..14) + index % 2 * (width - 22), -12 - 22 * (index / 2));
                let body = Body::dynamic(smooth(Shape::rect(10, 10))).at(place);
                world.add(body.angle(Angle::degrees(dice.i32(0..90))))?;
            }
            run(&mut world, 1_200);
            let speeds = world.bodies().map(|body| body.velocity().length().to_f64());
            swaying += speeds.fold(0.0, f64::max) / 12.0;
        }
        assert!(swaying < 1.5, "the fastest box of a heap moves at {swaying} px/s on average");
    }

    fn a_still_box_falls_when_its_floor_goes() {
        for may_sleep in [true, false] {
            let mut world = falling::<S>();
            world.set_sleeping(may_sleep);
            let floor = world.add_static(Shape::segment((-50, 0), (50, 0)))?;
            let body = world.add(Body::dynamic(Shape::rect(16, 16)).at((0, -8)))?;
            run(&mut world, 90);
            world.remove_shape(floor)?;
            run(&mut world, 6);
            assert_at(speed(&world, body), (0.0, 60.0), 0.1);
        }
    }

    fn a_still_box_falls_when_its_platform_slides_away() {
        for platform in [Body::kinematic(smooth(Shape::rect(60, 6))), Body::dynamic(smooth(Shape::rect(60, 6)))] {
            let mut world = falling::<S>();
            world.add_static(smooth(Shape::segment((-100, 6), (400, 6))))?;
            let hero = world.add(Body::dynamic(Shape::rect(10, 16)).at((0, -8)).lock_rotation())?;
            world.add(platform.at((0, 3)).velocity((40, 0)))?;
            run(&mut world, 90);
            assert_at(place(&world, hero), (0.0, -2.0), 0.1);
        }
    }

    fn a_still_ball_rolls_on_when_its_gate_lifts() {
        for wait in 15..35 {
            let mut world = falling::<S>();
            world.add_static(smooth(Shape::segment((-300, -225), (300, 225))))?;
            let ball = world.add(Body::dynamic(smooth(Shape::circle(5))).at((3, -4)))?;
            let gate = world.add(Body::kinematic(smooth(Shape::rect(4, 80))).at((10, -4)))?;
            run(&mut world, wait);
            world.set_velocity(gate, (0, -300))?;
            run(&mut world, 60);
            assert!(place(&world, ball).0 > 50.0, "after {wait} ticks");
        }
    }

    fn a_bouncy_ball_comes_to_rest_where_a_slope_or_a_pin_presses_it_to_a_wall() {
        for (degrees, bounciness) in [10, 27, 55].into_iter().flat_map(|d| [(d, 0.2), (d, 0.5), (d, 0.9)]) {
            let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
            for is_pinned in [false, true] {
                let mut world = falling::<S>();
                world.add_static(smooth(Shape::segment((-4, -200), (-4, 200))))?;
                let at = (8.0 * cos, -8.0 * sin);
                let ball = world.add(Body::dynamic(smooth(Shape::circle(4)).bounciness(bounciness)).at(at))?;
                if is_pinned {
                    world.add_joint(Joint::hinge(None, ball, (-40.0 * sin - 8.0, -40.0 * cos)))?;
                } else {
                    let slope = Shape::segment((-90.0 * cos, 90.0 * sin), (90.0 * cos, -90.0 * sin));
                    world.add_static(smooth(slope.translated((4.0 * sin, 4.0 * cos))))?;
                }
                run(&mut world, 900);
                assert!(world.body(ball)?.is_asleep(), "{degrees}°, {bounciness} and {is_pinned}");
            }
        }
    }

    fn a_bouncy_ball_that_is_pushed_along_a_floor_comes_to_rest_at_a_wall() {
        for bounciness in [0.3, 0.6, 0.9] {
            let mut world = on_a_floor::<S>();
            world.add_static(Shape::segment((10, -50), (10, 0)))?;
            let ball = world.add(Body::dynamic(smooth(Shape::circle(4)).bounciness(bounciness)).at((0, -4)))?;
            for tick in 0..600 {
                world.accelerate(ball, (400.0, 0.0))?;
                let impacts = count(&run(&mut world, 1), EventKind::Impact);
                assert!(tick < 400 || impacts == 0, "in tick {tick} at {bounciness}");
            }
        }
    }

    fn a_weak_pull_sets_a_still_box_moving_at_any_tick_rate() {
        for rate in [30, 60, 120, 240] {
            let mut world = on_a_floor::<S>();
            world.set_tick_rate(rate)?;
            let body = world.add(Body::dynamic(smooth(Shape::rect(12, 12))).at((0, -6)))?;
            run(&mut world, rate.into());
            world.set_gravity((7, 600))?;
            run(&mut world, 2 * u32::from(rate));
            assert_near(speed(&world, body).0, 14.0, 1.0);
        }
    }

    fn a_still_body_enters_a_sensor_once_their_pair_finds_room() {
        let mut world = Box::<World<S, 2, 4, 2>>::default();
        world.set_gravity((0, 600))?;
        world.set_sleeping(false);
        world.add_static(Shape::segment((-50, 0), (50, 0)))?;
        let other = world.add(Body::dynamic(Shape::circle(4)).at((30, -4)))?;
        world.add(Body::dynamic(Shape::circle(4)).at((0, -4)))?;
        run(&mut world, 2);
        world.add_static(Collider::new(Shape::circle(10)).sensor())?;
        assert!((0..30).all(|_| world.tick().contacts_refused > 0));
        world.remove(other)?;
        assert_eq!(count(&run(&mut world, 1), EventKind::Enter), 1);
    }

    fn a_creeping_paddle_moves_a_still_ball() {
        for (may_sleep, bounciness) in [(true, 0), (true, 1), (false, 0), (false, 1)] {
            let mut world = on_a_floor::<S>();
            world.set_sleeping(may_sleep);
            let ball = world.add(Body::dynamic(smooth(Shape::circle(4))).at((0, -4)))?;
            let paddle = smooth(Shape::rect(8, 6)).bounciness(bounciness);
            let paddle = world.add(Body::kinematic(paddle).at((-8.2, -4)))?;
            run(&mut world, 60);
            world.set_velocity(paddle, (0.2, 0))?;
            for tick in 0..600 {
                run(&mut world, 1);
                let gap = place(&world, ball).0 - place(&world, paddle).0 - 8.0;
                assert!(gap > -0.1, "{gap} px in tick {tick}, with {may_sleep} and {bounciness}");
            }
        }
    }
}

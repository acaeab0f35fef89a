//! Balls: forces, bounces, rest and the impact budget.

use crate::kit::*;

in_both_scalars! {
    fn a_ball_that_barely_reaches_a_ceiling_does_not_enter_it() {
        for pace in (5_400..5_700).step_by(3) {
            let mut world = empty::<S>();
            world.set_gravity((0, 30_000))?;
            world.add_static(Shape::segment((-50, 0), (50, 0)))?;
            let ball = Body::dynamic(smooth(Shape::circle(1)).bounciness(0.05));
            let ball = world.add(ball.at((0, 400)).velocity((0, -pace)))?;
            for _ in 0..12 {
                run(&mut world, 1);
                assert!(place(&world, ball).1 > 0.9, "{pace}");
            }
        }
    }

    fn drag_decays_exponentially_and_ends_in_sleep() {
        let mut world = empty::<S>();
        world.set_drag(1.5)?;
        let ball = world.add(Body::dynamic(Shape::circle(4)).velocity((300, -300)))?;
        run(&mut world, 60);
        let left = 300.0 * (-1.5f64).exp();
        assert_at(speed(&world, ball), (left, -left), 0.05);
        assert_at(place(&world, ball), ((300.0 - left) / 1.5, (left - 300.0) / 1.5), 0.05);
        run(&mut world, 300);
        assert!(world.body(ball)?.is_asleep());
        assert_at(place(&world, ball), (200.0, -200.0), 0.5);
    }

    fn a_slow_ball_in_empty_space_never_sleeps() {
        let mut world = empty::<S>();
        let ball = world.add(Body::dynamic(Shape::circle(4)).velocity((0.25, 0)))?;
        run(&mut world, 600);
        assert_at(place(&world, ball), (2.5, 0.0), 0.01);
    }

    fn gravity_scale_makes_a_balloon_and_a_stone() {
        let mut world = falling::<S>();
        let balloon = world.add(Body::dynamic(Shape::circle(4)).gravity_scale(-0.25))?;
        let stone = world.add(Body::dynamic(Shape::circle(4)).at((50, 0)).gravity_scale(2))?;
        run(&mut world, 60);
        assert_at(place(&world, balloon), (0.0, -75.0), 0.05);
        assert_at(place(&world, stone), (50.0, 600.0), 0.05);
    }

    /// A disc slows at 2/3 of the resistance times gravity, so it rolls for 90² / (2·20) px.
    fn a_rolling_ball_comes_to_an_exact_stop() {
        let mut world = on_a_floor::<S>();
        let collider = Collider::new(Shape::circle(5)).rolling_resistance(0.05);
        let ball = world.add(Body::dynamic(collider).at((0, -5)).velocity((90, 0)).spin(18))?;
        run(&mut world, 360);
        assert_at(place(&world, ball), (202.5, -5.0), 1.5);
        assert_eq!((speed(&world, ball), spin(&world, ball)), ((0.0, 0.0), 0.0));
    }

    fn a_ball_pushed_against_a_bouncy_wall_comes_to_rest() {
        let mut world = empty::<S>();
        world.add_static(Collider::new(Shape::segment((20, -50), (20, 50))).bounciness(0.6))?;
        let ball = world.add(Body::dynamic(Shape::circle(5)))?;
        for _ in 0..180 {
            world.accelerate(ball, (500, 0))?;
            world.tick();
        }
        assert_at(place(&world, ball), (15.0, 0.0), 0.07);
        assert_at(speed(&world, ball), (0.0, 0.0), 0.1);
    }

    fn a_slow_roller_bounces_off_a_cushion_under_gravity() {
        let mut world = on_a_floor::<S>();
        world.add_static(elastic(Shape::segment((10, -50), (10, 0))))?;
        let ball = world.add(Body::dynamic(smooth(Shape::circle(5))).at((0, -5)).velocity((5, 0)))?;
        run(&mut world, 120);
        assert_at(speed(&world, ball), (-5.0, 0.0), 0.05);
        assert_at(place(&world, ball), (0.0, -5.0), 0.05);
    }

    fn a_cradle_works_on_a_floor() {
        let mut world = on_a_floor::<S>();
        let mut ball = |x: i32, speed: i32| {
            world.add(Body::dynamic(smooth(Shape::circle(5)).bounciness(1)).at((x, -5)).velocity((speed, 0)))
        };
        let balls = [ball(-30, 120)?, ball(0, 0)?, ball(10, 0)?, ball(20, 0)?];
        run(&mut world, 40);
        for (ball, (x, speed_x)) in balls.into_iter().zip([(-10.0, 0.0), (0.0, 0.0), (10.0, 0.0), (80.0, 120.0)]) {
            assert_at(place(&world, ball), (x, -5.0), 0.05);
            assert_at(speed(&world, ball), (speed_x, 0.0), 0.1);
        }
    }

    fn a_ball_1000_times_heavier_lands_and_sleeps_on_light_ones() {
        for (lights, bounciness) in [(1, 0.0), (1, 0.5), (3, 0.0), (3, 0.3)] {
            let mut world = on_a_floor::<S>();
            for x in [-5.25, 5.25] {
                world.add_static(smooth(Shape::segment((x, -500), (x, 0))))?;
            }
            let ball = Body::dynamic(smooth(Shape::circle(5)).bounciness(bounciness));
            let lowest = world.add(ball.at((0, -5)).mass(1))?;
            for level in 1..lights {
                world.add(ball.at((0, -5 - 10 * level)).mass(1))?;
            }
            let heavy = world.add(ball.at((0, -80)).mass(1000))?;
            for _ in 0..400 {
                world.tick();
                assert!(place(&world, lowest).1 < -4.5);
            }
            assert_at(place(&world, heavy), (0.0, -5.0 - 10.0 * f64::from(lights)), 0.4);
            assert!(world.body(heavy)?.is_asleep(), "{lights} lights, bounciness {bounciness}: {world:?}");
        }
    }

    fn an_impact_reports_its_time_place_and_strength() {
        let mut world = empty::<S>();
        let fast = world.add(Body::dynamic(elastic(Shape::circle(2))).velocity((1200, 0)).mass(3).tag(7))?;
        let still = world.add(Body::dynamic(elastic(Shape::circle(3))).at((10, 0)).mass(1))?;
        let [event] = run(&mut world, 1)[..] else { panic!() };
        assert_eq!((event.kind, event.a.body, event.a.tag, event.b.body), (EventKind::Impact, Some(fast), 7, Some(still)));
        assert_near(event.time.to_f64(), 0.25, 1e-4);
        assert_at(plain(event.point), (7.0, 0.0), 0.01);
        assert_at(plain(event.normal), (1.0, 0.0), 1e-4);
        assert_near(event.speed.to_f64(), 1200.0, 0.01);
        assert_near(event.impulse.into(), 2.0 * 1200.0 * 0.75, 0.1);
    }

    fn mirrored_scenes_stay_mirrored_to_the_bit() {
        let mut worlds = [falling::<S>(), falling::<S>()];
        for (world, side) in worlds.iter_mut().zip([1, -1]) {
            world.set_drag(0.3)?;
            add_room(world, 60);
            world.add_static(Shape::segment((side * 50, -60), (side * 55, 60)))?;
            world.add_static(Shape::segment((side * -58, -60), (side * -51, 60)))?;
            for i in 0..5 {
                let ball = Body::dynamic(Collider::new(Shape::circle(4 + i)).bounciness(0.9).friction(0.2));
                world.add(ball.at((side * (20 * i - 43), 7 * i - 30)).velocity((side * (170 - 90 * i), 40 * i)))?;
            }
            run(world, 150);
        }
        for (one, other) in worlds[0].bodies().zip(worlds[1].bodies()) {
            assert_eq!((one.position().x, one.position().y), (-other.position().x, other.position().y));
            assert_eq!(one.spin(), -other.spin());
        }
    }

    fn out_of_budget_bodies_stall_and_keep_their_velocity() {
        let mut world = empty::<S>();
        add_room(&mut world, 10);
        world.set_impact_budget(Some(2))?;
        let ball = world.add(Body::dynamic(elastic(Shape::circle(2))).velocity((6000, 0)))?;
        let report = world.tick();
        assert_eq!((report.impacts, report.stalled), (2, 1));
        assert_at(place(&world, ball), (8.0, 0.0), 0.02);
        assert_at(speed(&world, ball), (6000.0, 0.0), 0.1);
    }

    fn a_bullet_in_a_gap_of_its_own_size_does_not_starve_others() {
        let mut world = empty::<S>();
        for x in [-2, 2, 110] {
            world.add_static(Shape::segment((x, -500), (x, 500)))?;
        }
        let stuck = world.add(Body::dynamic(elastic(Shape::circle(2))).velocity((9000, 60)))?;
        let other = world.add(Body::dynamic(elastic(Shape::circle(2))).at((100, 0)).velocity((600, 0)))?;
        run(&mut world, 2);
        assert_at(place(&world, stuck), (0.0, 2.0), 0.05);
        assert_at(place(&world, other), (96.0, 0.0), 0.05);
    }

    fn a_pile_holds_with_no_room_for_contacts() {
        let mut world = Box::<World<S, 9, 13, 0>>::default();
        world.set_gravity((0, 600))?;
        add_room(&mut world, 16);
        for i in 0..9 {
            world.add(Body::dynamic(Shape::circle(4.5)).at((i % 3 * 10 - 10 + i / 3, i / 3 * 10 - 10)))?;
        }
        assert!((0..600).map(|_| world.tick().contacts_refused).sum::<u32>() > 0);
        for body in world.bodies() {
            let (x, y) = plain(body.position());
            assert!(x.abs().max(y.abs()) < 11.7, "{body:?}");
        }
    }

    fn other_tick_rates_give_the_same_flight() {
        for rate in [30, 120, 240] {
            let mut world = falling::<S>();
            let ball = world.add(Body::dynamic(Shape::circle(2)).velocity((90, -300)).spin(2))?;
            world.set_tick_rate(rate)?;
            run(&mut world, rate.into());
            assert_at(place(&world, ball), (90.0, 0.0), 0.2);
            assert_near(angle(&world, ball), 2.0, 0.001);
        }
    }

    fn a_new_tick_rate_changes_no_event_and_no_move_that_is_due() {
        for rate in [30, 240] {
            let mut world = empty::<S>();
            world.add_static(elastic(Shape::segment((10, 40), (10, 60))))?;
            world.add(Body::dynamic(elastic(Shape::circle(2))).at((0, 50)).velocity((960, 0)).mass(2))?;
            let bat = world.add(Body::kinematic(Shape::rect(4, 4)))?;
            run(&mut world, 1);
            world.move_to(bat, (10, 0))?;
            world.set_tick_rate(rate)?;
            let impact = world.event(0).unwrap();
            assert_near(impact.speed.to_f64(), 960.0, 0.1);
            assert_near(impact.impulse.into(), 3_840.0, 0.5);
            run(&mut world, 3);
            assert_at(place(&world, bat), (10.0, 0.0), 0.001);
        }
    }

    fn drawing_can_interpolate_between_ticks() {
        let mut world = empty::<S>();
        let plank = world.add(Body::dynamic(Shape::rect(8, 2)).velocity((240, 0)).spin(6))?;
        run(&mut world, 2);
        assert_at(plain(world.body(plank)?.position_at(0.25)), (5.0, 0.0), 0.001);
        assert_near(world.body(plank)?.angle_at(0.25).to_radians::<f32>().into(), 0.125, 0.001);
        world.teleport(plank, (100, 100))?;
        assert_at(plain(world.body(plank)?.position_at(0)), (100.0, 100.0), 0.0);
    }

    fn a_push_out_of_an_overlap_adds_no_momentum_in_an_impact() {
        let mut world = empty::<S>();
        world.add(Body::dynamic(smooth(Shape::circle(8))).mass(1))?;
        world.add(Body::dynamic(smooth(Shape::circle(8))).at((15, 0)).mass(1))?;
        world.add(Body::dynamic(elastic(Shape::circle(2))).at((0, -12)).velocity((0, 240)).mass(0.01))?;
        run(&mut world, 3);
        let momentum = world.bodies().map(|body| f64::from(body.mass()) * body.velocity().x.to_f64());
        assert_near(momentum.sum(), 0.0, 0.05);
    }

    fn a_sleeping_ball_wakes_when_a_younger_one_strikes_it() {
        let mut world = empty::<S>();
        let sleeper = world.add(Body::dynamic(elastic(Shape::circle(4))))?;
        run(&mut world, 60);
        assert!(world.body(sleeper)?.is_asleep());
        world.add(Body::dynamic(elastic(Shape::circle(4))).at((-18, 0)).velocity((120, 0)))?;
        run(&mut world, 30);
        assert_at(place(&world, sleeper), (50.0, 0.0), 0.1);
    }
}

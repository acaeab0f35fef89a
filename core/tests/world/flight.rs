//! Free flight, in which a body looks around only now and then.

use crate::kit::*;

in_both_scalars! {
    /// Its sides pass the peg, and its corners do not.
    fn a_spinning_crate_that_has_flown_far_strikes_a_peg_with_a_corner() {
        for (gravity, drag) in [(0, 0.0), (0, 0.2), (20, 0.0)] {
            for start in 0..30 {
                let mut world = empty::<S>();
                world.set_gravity((gravity, 0))?;
                world.set_drag(drag)?;
                let peg = Shape::circle(1).translated((80, 13.5));
                world.add_static(peg)?;
                let block = Body::dynamic(Shape::rect(20, 20)).at((start, 0));
                let block = world.add(block.velocity((30, 0)).spin(12))?;
                let mut impacts = 0;
                for _ in 0..240 {
                    impacts += count(&run(&mut world, 1), EventKind::Impact);
                    let depth = world.body(block)?.shape().shape().contact(&peg).map(|touch| touch.depth);
                    assert!(depth.is_none_or(|depth| depth.to_f64() < 0.375), "{depth:?} from {start}");
                }
                assert!(impacts > 0, "from {start}");
            }
        }
    }

    /// They close at 120 px/s, so the blow is 1.5 · 120 · 3/4. Friction takes a fifth of that.
    fn boxes_that_cannot_turn_share_an_off_centre_blow_by_their_masses() {
        let mut world = empty::<S>();
        let block = Collider::new(Shape::rect(10, 10)).bounciness(0.5).friction(0.2);
        let block = Body::dynamic(block).lock_rotation();
        let light = world.add(block.mass(1).velocity((120, 60)))?;
        let heavy = world.add(block.mass(3).at((31, 17.5)))?;
        let events = run(&mut world, 20);
        assert_eq!(kinds(&events), [EventKind::Impact]);
        assert_at(plain(events[0].point), (26.0, 14.0), 0.01);
        assert_near(events[0].impulse.into(), 135.0, 0.1);
        assert_at(speed(&world, light), (-15.0, 33.0), 0.05);
        assert_at(speed(&world, heavy), (45.0, 9.0), 0.05);
    }

    fn a_square_or_round_ball_keeps_its_speed_and_slope_among_tiles() {
        static ROOM: AsciiTiles =
            AsciiTiles::new(&["######", "#....#", "#....#", "#....#", "######"]).material(Material::new().friction(0.0));
        for shape in [Shape::rect(4, 4), Shape::circle(2)] {
            for start in 20..40 {
                let mut world = empty::<S>();
                world.set_tiles(&ROOM, (0, 0), 16)?;
                let ball = Body::dynamic(elastic(shape)).lock_rotation();
                let ball = world.add(ball.at((start, 32)).velocity((300, 240)))?;
                assert!(count(&run(&mut world, 120), EventKind::Impact) >= 20);
                let (across, down) = speed(&world, ball);
                assert_at((across.abs(), down.abs()), (300.0, 240.0), 0.01);
            }
        }
    }

    fn a_thrown_ball_meets_a_peg_that_it_barely_reaches_anywhere_on_its_arc() {
        for tick in 3..40 {
            let time = f64::from(tick) / 60.0;
            let (x, y) = (90.0 * time, -200.0 * time + 300.0 * time * time);
            let (across, down) = (90.0, -200.0 + 600.0 * time);
            // On the outside of the arc, where the chord of any stretch stays furthest from it.
            let outwards = |by: f64| (x + by * down / f64::hypot(across, down), y - by * across / f64::hypot(across, down));
            for (apart, impacts) in [(2.9, 1), (3.1, 0)] {
                let mut world = falling::<S>();
                world.add_static(elastic(Shape::circle(1).translated(outwards(apart))))?;
                world.add(Body::dynamic(elastic(Shape::circle(2))).velocity((90, -200)))?;
                assert_eq!(count(&run(&mut world, 45), EventKind::Impact), impacts, "in tick {tick}");
            }
        }
    }

    fn a_ball_under_drag_meets_a_peg_at_the_true_time() {
        for drag in [0.5f64, 4.0, 20.0] {
            let mut world = empty::<S>();
            world.set_drag(drag)?;
            world.add_static(elastic(Shape::circle(1).translated((43, 0))))?;
            world.add(Body::dynamic(elastic(Shape::circle(2))).velocity((80.0 * drag, 0)))?;
            let ticks = (1..200).find(|_| !run(&mut world, 1).is_empty()).unwrap();
            // It would go 80 px in all, and the peg is half way.
            let time = f64::from(ticks - 1) + world.event(0).unwrap().time.to_f64();
            assert_near(time, 60.0 * 2f64.ln() / drag, 0.1);
        }
    }

    fn a_weak_drag_keeps_a_slow_path_straight() {
        for (rate, drag) in [(60, 0.01f64), (60, 0.1), (240, 0.02), (240, 0.3)] {
            let mut world = empty::<S>();
            world.set_tick_rate(rate)?;
            world.set_drag(drag)?;
            let ball = world.add(Body::dynamic(Shape::circle(2)).velocity((10, -1)))?;
            run(&mut world, 10 * u32::from(rate));
            let seconds = (1.0 - (-10.0 * drag).exp()) / drag;
            assert_at(place(&world, ball), (10.0 * seconds, -seconds), 0.1);
        }
    }

    fn a_paddle_meets_a_ball_that_drag_has_held_back() {
        // Without drag the ball would be far past the paddle's line by then.
        for (drag, tick) in [(1.0f64, 30), (2.0, 17), (2.0, 40), (6.0, 14)] {
            let time = f64::from(tick) / 60.0;
            let x = 240.0 * (1.0 - (-drag * time).exp()) / drag;
            for shape in [Shape::circle(1), Shape::rect(2, 2)] {
                let mut world = empty::<S>();
                world.set_drag(drag)?;
                world.add(Body::kinematic(elastic(shape)).at((x, -120.0 * time)).velocity((0, 120)))?;
                world.add(Body::dynamic(elastic(Shape::circle(1))).velocity((240, 0)))?;
                assert_eq!(count(&run(&mut world, tick - 2), EventKind::Impact), 0);
                assert!(count(&run(&mut world, 2), EventKind::Impact) > 0, "{drag} and {tick}");
            }
        }
    }

    fn a_paddle_catches_up_with_the_ball_that_it_struck() {
        let mut world = empty::<S>();
        world.set_drag(4)?;
        let paddle = world.add(Body::kinematic(elastic(Shape::circle(4))).velocity((60, 0)))?;
        let ball = world.add(Body::dynamic(elastic(Shape::circle(4))).at((12, 0)))?;
        for _ in 0..200 {
            run(&mut world, 1);
            assert!(place(&world, ball).0 - place(&world, paddle).0 > 7.9);
        }
    }

    fn balls_under_drag_meet_where_they_would_without_it() {
        for (aside, impacts) in [(3.9, 1), (4.1, 0)] {
            for drag in [0.0, 0.1, 1.0] {
                let mut world = empty::<S>();
                world.set_drag(drag)?;
                world.add(Body::dynamic(elastic(Shape::circle(2))).velocity((100, 30)))?;
                world.add(Body::dynamic(elastic(Shape::circle(2))).at((90, aside)).velocity((-20, 30)))?;
                assert_eq!(count(&run(&mut world, 200), EventKind::Impact), impacts, "{drag}");
            }
        }
    }

    fn a_flying_ball_turns_by_its_spin_and_drag_slows_that() {
        for drag in [0.0f64, 1.5] {
            let mut world = falling::<S>();
            world.set_drag(drag)?;
            let ball = world.add(Body::dynamic(Shape::circle(4)).velocity((100, 0)).spin(3))?;
            run(&mut world, 30);
            let left = 3.0 * (-drag / 2.0).exp();
            let turned = if drag == 0.0 { 1.5 } else { (3.0 - left) / drag };
            assert_near(spin(&world, ball), left, 0.005);
            assert_near(angle(&world, ball), turned, 0.005);
            let before = world.body(ball)?.angle_at(0).to_radians::<f32>();
            assert_near(before.into(), turned - left / 60.0, 0.005);
        }
    }

    fn a_spinning_plank_strikes_what_only_its_ends_can_reach() {
        for start in 0..20 {
            let mut world = empty::<S>();
            world.add_static(Shape::segment((0, 9), (400, 9)))?;
            world.add(Body::dynamic(Shape::rect(20, 2)).at((-30 - start, 0)).velocity((60, 0)).spin(4))?;
            assert!(count(&run(&mut world, 150), EventKind::Impact) > 0, "from {start}");
        }
    }

    fn a_body_forgets_one_that_lay_in_its_way_and_is_now_across_the_world() {
        for shape in [Shape::circle(4), Shape::rect(8, 8)] {
            let mut world = empty::<S>();
            let corner = |at: i32| (at, at);
            let block = Body::dynamic(Shape::rect(8, 8)).angle(Angle::degrees(45));
            let block = world.add(block.at(corner(-15_980)))?;
            let body = world.add(Body::dynamic(shape).at(corner(-16_000)).velocity((60, 60)))?;
            run(&mut world, 4);
            world.teleport(block, corner(16_000))?;
            assert!(run(&mut world, 26).is_empty());
            assert_at(place(&world, body), (-15_970.0, -15_970.0), 0.05);
        }
    }

    fn a_ball_that_the_top_speed_holds_back_is_struck_again() {
        let mut world = empty::<S>();
        let bat = world.add(Body::kinematic(elastic(Shape::circle(8))).at((0, -100)).velocity((0, 31_000)))?;
        let ball = world.add(Body::dynamic(elastic(Shape::circle(8))).at((1, 0)))?;
        world.tick();
        assert!(place(&world, ball).1 > 300.0);
        assert!(distance(place(&world, ball), place(&world, bat)) > 15.5);
    }
}

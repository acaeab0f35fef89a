//! Events, sensors, filters and crushing.

use EventKind::*;

use crate::kit::*;

fn gate<S: Scalar>(x: i32) -> Collider<S> {
    Collider::new(Shape::rect(2, 40).translated((x, 0))).sensor()
}

in_both_scalars! {
    fn a_contact_begins_once_outlasts_sleep_and_ends_with_its_body() {
        let mut world = on_a_floor::<S>();
        let id = world.add(Body::dynamic(Shape::rect(8, 8)).at((0, -20)).tag(3))?;
        assert_eq!(kinds(&run(&mut world, 120)), [Impact, Begin]);
        assert!(world.body(id)?.is_asleep());
        assert_eq!(world.contacts().count(), 1);
        world.set_velocity(id, (0, -100))?;
        assert_eq!(kinds(&run(&mut world, 120)), [End, Impact, Begin]);
        world.remove(id)?;
        let events = run(&mut world, 2);
        assert_eq!(kinds(&events), [End]);
        assert_eq!((events[0].a.body, events[0].a.tag), (Some(id), 3));
    }

    fn a_dull_hit_is_an_impact_even_at_the_very_end_of_a_tick() {
        for (pace, gap) in [60, 180, 300, 1_200].into_iter().flat_map(|pace| (0..21).map(move |gap| (pace, gap))) {
            let mut world = on_a_floor::<S>();
            let wall = world.add_static(Shape::rect(16, 16).translated((8, -8)))?;
            world.add(Body::dynamic(smooth(Shape::rect(16, 16))).at((-8 - gap, -8)).velocity((pace, 0)))?;
            let events = run(&mut world, 25);
            let hits = events.iter().filter(|event| event.kind == EventKind::Impact && event.b.shape == Some(wall));
            assert_eq!(hits.map(|hit| (hit.speed.round_px(), (hit.impulse / 256.0).round() as i32)).collect::<Vec<_>>(), [(pace, pace)], "{gap}");
        }
    }

    fn a_sensor_before_a_wall_reports_twice_and_one_behind_it_never() {
        let mut world = empty::<S>();
        let before = world.add_static(gate(20))?;
        world.add_static(Shape::segment((40, -50), (40, 50)))?;
        world.add_static(gate(50))?;
        world.add(Body::dynamic(elastic(Shape::circle(1))).velocity((6000, 0)))?;
        let events = run(&mut world, 1);
        assert_eq!(kinds(&events), [Enter, Exit, Impact, Enter, Exit]);
        assert_eq!(events[0].a.shape, Some(before));
        for (event, time) in events.iter().zip([0.18, 0.22, 0.39, 0.56, 0.60]) {
            assert_near(event.time.to_f64(), time, 0.001);
        }
    }

    fn a_bounce_inside_a_sensor_is_one_visit() {
        let mut world = empty::<S>();
        world.add_static(Collider::new(Shape::circle(15).translated((40, 0))).sensor())?;
        world.add_static(Shape::segment((40, -50), (40, 50)))?;
        world.add(Body::dynamic(elastic(Shape::rect(2, 2))).velocity((6000, 0)))?;
        assert_eq!(kinds(&run(&mut world, 3)), [Enter, Impact, Exit]);
    }

    fn a_hitbox_rides_on_its_body_and_can_be_switched() {
        let mut world = empty::<S>();
        let fighter = world.add(Body::kinematic(Shape::rect(8, 16)))?;
        let fist = world.attach(fighter, gate(12).tag(9))?;
        let dummy = world.add(Body::dynamic(Shape::circle(3)).at((15, 0)))?;
        world.set_enabled(fist, false)?;
        assert_eq!(kinds(&run(&mut world, 60)), []);
        world.set_enabled(fist, true)?;
        let events = run(&mut world, 60);
        assert_eq!(kinds(&events), [Enter]);
        assert_eq!((events[0].a.tag, events[0].b.body), (9, Some(dummy)));
        world.set_enabled(fist, false)?;
        world.set_enabled(fist, true)?;
        assert_eq!(kinds(&run(&mut world, 1)), [Exit, Enter]);
        world.set_velocity(fighter, (-600, 0))?;
        assert_eq!(kinds(&run(&mut world, 5)), [Exit]);
        assert_at(place(&world, dummy), (15.0, 0.0), 0.0);
    }

    fn a_swung_sensor_finds_what_it_sweeps_over() {
        let mut world = empty::<S>();
        world.add(Body::kinematic(Collider::new(Shape::segment((0, 0), (40, 0))).sensor()).spin(60))?;
        world.add(Body::dynamic(Shape::circle(1)).at((30, 15)))?;
        assert_eq!(kinds(&run(&mut world, 2)), [Enter, Exit]);
    }

    fn a_visitor_from_deep_inside_a_zone_exits_on_time() {
        for (pace, is_zone_moving) in [7.0, 130.0, 2_000.0].into_iter().flat_map(|pace| [(pace, false), (pace, true)]) {
            let mut world = empty::<S>();
            let (own, zones) = if is_zone_moving { (0.0, -pace) } else { (pace, 0.0) };
            world.add(Body::kinematic(Collider::new(Shape::rect(96, 96)).sensor()).velocity((zones, 0)))?;
            world.add(Body::dynamic(Shape::circle(2)).velocity((own, 0)))?;
            let mut exits = (0..600).flat_map(|tick| run(&mut world, 1).into_iter().map(move |event| (tick, event)));
            let (tick, exit) = exits.find(|(_, event)| event.kind == EventKind::Exit).unwrap();
            assert_near((f64::from(tick) + exit.time.to_f64()) * pace / 60.0, 50.0, 0.05);
        }
    }

    fn teleports_and_removals_end_a_visit_once() {
        let mut world = empty::<S>();
        let zone = world.add_static(gate(0))?;
        let ball = world.add(Body::dynamic(Shape::circle(3)))?;
        assert_eq!(kinds(&run(&mut world, 60)), [Enter]);
        world.teleport(ball, (0, 5))?;
        assert_eq!(kinds(&run(&mut world, 1)), []);
        world.teleport(ball, (16_000, -16_000))?;
        assert_eq!(kinds(&run(&mut world, 1)), [Exit]);
        world.teleport(ball, (0, 0))?;
        assert_eq!(kinds(&run(&mut world, 60)), [Enter]);
        world.remove_shape(zone)?;
        assert_eq!(kinds(&run(&mut world, 2)), [Exit]);
    }

    fn filters_choose_what_collides_and_what_is_sensed() {
        let mut world = empty::<S>();
        world.add_static(gate(10).filter(Filter::DEFAULT.only(2)))?;
        world.add_static(Collider::new(Shape::segment((20, -50), (20, 50))).filter(Filter::on(4)))?;
        let ball = |y: i32, filter| Body::dynamic(elastic(Shape::circle(1)).filter(filter)).at((0, y)).velocity((1800, 0));
        let (ghost, solid) = (world.add(ball(-9, Filter::on(2).ignoring(4)))?, world.add(ball(9, Filter::DEFAULT))?);
        let events = run(&mut world, 1);
        assert_eq!(kinds(&events), [Enter, Exit, Impact]);
        assert_eq!((events[0].b.body, events[2].a.body), (Some(ghost), Some(solid)));
    }

    fn a_full_event_buffer_is_reported() {
        let mut world = World::<S, 1, 5, 0, 0, 0, 2>::new();
        add_room(&mut world, 10);
        world.add(Body::dynamic(elastic(Shape::circle(2))).velocity((6000, 0)))?;
        assert_eq!((world.tick().events_lost, world.events().count()), (4, 2));
    }

    fn a_press_crushes_once_and_drives_nothing_through_the_floor() {
        let shapes = [Shape::rect(8, 8), Shape::circle(4), Shape::capsule((-3, 0), (3, 0), 4)];
        for (shape, height, press_speed) in [(0, 1, 5), (0, 1, 3000), (0, 2, 60), (1, 1, 60), (2, 1, 400), (0, 3, 600)] {
            let mut world = on_a_floor::<S>();
            let pile: Vec<_> = (0..height).map(|level| world.add(Body::dynamic(shapes[shape]).at((0, -4 - 8 * level))).unwrap()).collect();
            let press = world.add(Body::kinematic(Shape::rect(40, 8)).at((0, -6 - 8 * height)).velocity((0, press_speed)))?;
            let mut events = Vec::new();
            while place(&world, press).1 < 0.0 {
                events.extend(run(&mut world, 1));
                assert!(pile.iter().all(|&id| place(&world, id).1 < -3.5));
            }
            for id in pile {
                let crushes = events.iter().filter(|event| event.kind == Crush && event.other_than(id).is_some());
                assert_eq!(crushes.map(|event| event.b.body).collect::<Vec<_>>(), [Some(press)], "{shape} {height} {press_speed}");
            }
        }
    }

    fn pushing_a_row_of_heavy_crates_is_no_crush() {
        let mut world = on_a_floor::<S>();
        for (i, mass) in [1, 100, 1, 1000].into_iter().enumerate() {
            world.add(Body::dynamic(Shape::rect(16, 8)).at((17 * i, -4)).mass(mass))?;
        }
        world.add(Body::kinematic(Shape::rect(4, 7)).at((-12, -4)).velocity((60, 0)))?;
        assert_eq!(count(&run(&mut world, 120), Crush), 0);
        assert!(world.bodies().all(|body| plain(body.position()).0 > 100.0));
    }

    fn a_whirling_body_that_ends_a_tick_inside_a_sensor_has_entered_it() {
        for turns in (200..480).step_by(7) {
            let mut world = empty::<S>();
            let zone = Shape::rect(6, 6).translated((14, 0));
            world.add_static(Collider::new(zone).sensor())?;
            let blade = world.add(Body::dynamic(Shape::rect(30, 2)).angle(Angle::degrees(90)).spin(turns))?;
            let mut visits = 0;
            for _ in 0..30 {
                let events = run(&mut world, 1);
                visits = visits + count(&events, Enter) - count(&events, Exit);
                if world.body(blade)?.shape().shape().overlaps(&Shape::rect(5.6, 5.6).translated((14, 0))) {
                    assert_eq!(visits, 1, "at {turns} rad/s");
                }
            }
        }
    }
}

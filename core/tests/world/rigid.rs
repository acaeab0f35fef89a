//! Turning bodies, stacks, kinematic bodies and sleep.

use crate::kit::*;

fn tower<S: Scalar>(world: &mut WorldView<S>, x: i32, height: i32) -> Vec<BodyId> {
    (0..height)
        .map(|level| {
            world
                .add(Body::dynamic(Shape::rect(16, 16)).at((x, -8 - 16 * level)))
                .unwrap()
        })
        .collect()
}

in_both_scalars! {
    /// Friction of 0.5 speeds it up by 300 px/s² for as long as it slips.
    fn a_wheel_that_is_teleported_in_every_tick_still_grips() {
        for rate in [60, 240] {
            let mut world = on_a_floor::<S>();
            world.set_tick_rate(rate)?;
            let wheel = world.add(Body::dynamic(Shape::circle(8)).at((0, -8)).spin(30))?;
            for _ in 0..rate / 6 {
                let (x, y) = place(&world, wheel);
                world.teleport(wheel, (x + 1.0, y))?;
                run(&mut world, 1);
            }
            assert_near(speed(&world, wheel).0, 50.0, 1.0);
        }
    }

    fn shapes_have_their_textbook_mass_and_inertia() {
        let pi = std::f64::consts::PI;
        let capsule = 80.0 * (400.0 + 16.0) / 12.0 + 4.0 * pi * (2.0 + 100.0 + 20.0 * 8.0 / (3.0 * pi));
        for (shape, mass, inertia, center) in [
            (Shape::rect(6, 8), 48.0, 400.0, (0.0, 0.0)),
            (Shape::capsule((0, -10), (0, 10), 2), 80.0 + 4.0 * pi, capsule, (0.0, 0.0)),
            (Shape::triangle((0, 0), (12, 0), (0, 9))?, 54.0, 54.0 * 225.0 / 18.0, (4.0, 3.0)),
        ] {
            let mut world = empty::<S>();
            let body = world.add(Body::dynamic(shape))?;
            let body = world.body(body)?;
            assert_near(body.mass().into(), mass, 1e-3);
            assert_near(body.inertia().into(), inertia, 0.05);
            assert_at(plain(body.center_of_mass()), center, 1e-3);
        }
    }

    fn a_dumbbell_turns_about_its_centre_of_mass() {
        let mut world = empty::<S>();
        let body = world.add(Body::dynamic(Shape::rect(2, 2)))?;
        let far = world.attach(body, Shape::rect(2, 2).translated((20, 0)))?;
        world.attach(body, Collider::new(Shape::circle(30)).sensor())?;
        assert_near(world.body(body)?.inertia().into(), 8.0 * (100.0 + 8.0 / 12.0), 0.05);
        world.set_spin(body, std::f32::consts::PI)?;
        run(&mut world, 60);
        assert_at(place(&world, body), (20.0, 0.0), 0.01);
        world.remove_shape(far)?;
        assert_at(plain(world.body(body)?.center_of_mass()), (20.0, 0.0), 0.01);
    }

    fn an_impulse_at_a_point_turns_all_but_a_locked_body() {
        let mut world = empty::<S>();
        let plank = Body::dynamic(Shape::rect(6, 8)).mass(12);
        let (free, locked) = (world.add(plank)?, world.add(plank.at((100, 0)).lock_rotation().spin(5))?);
        world.apply_impulse_at(free, (0, 120), (3, 0))?;
        world.apply_impulse_at(locked, (0, 120), (103, 0))?;
        assert_at(speed(&world, free), (0.0, 10.0), 0.001);
        assert_near(spin(&world, free), 3.6, 0.001);
        assert_eq!(spin(&world, locked), 0.0);
    }

    fn a_tower_of_ten_stands_for_twenty_seconds_awake() {
        for stagger in [0.0, 0.7] {
            let mut world = on_a_floor::<S>();
            world.set_sleeping(false);
            let start = |level: u8| (stagger * f64::from(level % 3), -8.0 - 16.0 * f64::from(level));
            let boxes: Vec<_> = (0..10).map(|level| world.add(Body::dynamic(Shape::rect(16, 16)).at(start(level))).unwrap()).collect();
            for _ in 0..1200 {
                run(&mut world, 1);
                (0..).zip(&boxes).for_each(|(level, &id)| assert_at(place(&world, id), start(level), 1.5));
            }
        }
    }

    fn a_heavy_crate_lands_and_rests_on_a_light_one() {
        for mass in [100, 1000] {
            let mut world = on_a_floor::<S>();
            let light = world.add(Body::dynamic(Shape::rect(16, 16)).at((0, -8)).mass(1))?;
            let heavy = world.add(Body::dynamic(Shape::rect(24, 24)).at((2, -70)).mass(mass))?;
            run(&mut world, 240);
            assert_at(place(&world, light), (0.0, -8.0), 0.5);
            assert_at(place(&world, heavy), (2.0, -28.0), 0.75);
            assert!(world.body(heavy)?.is_asleep());
        }
    }

    fn a_heavy_crate_drags_a_light_plank_along_ice_at_their_common_speed() {
        for (mass, drop) in [(12.0, 0), (50.0, 0), (100.0, 20)] {
            let mut world = falling::<S>();
            world.add_static(smooth(Shape::segment((-500, 0), (2_000, 0))))?;
            let plank = world.add(Body::dynamic(Shape::rect(400, 8)).at((0, -4)).mass(1))?;
            world.add(Body::dynamic(Shape::rect(20, 6)).at((0, -11 - drop)).mass(mass).velocity((120, 0)))?;
            run(&mut world, 120);
            assert_at(speed(&world, plank), (120.0 * mass / (mass + 1.0), 0.0), 1.0);
        }
    }

    fn a_light_sled_brakes_a_heavy_load_by_its_friction() {
        let mut world = falling::<S>();
        world.add_static(Collider::new(Shape::segment((-500, 0), (500, 0))).friction(0.0625))?;
        let rough = |width, height| Body::dynamic(Collider::new(Shape::rect(width, height)).friction(1)).velocity((200, 0));
        world.add(rough(60, 8).at((0, -4)).mass(1))?;
        let load = world.add(rough(20, 12).at((0, -14)).mass(80))?;
        run(&mut world, 40);
        assert_at(speed(&world, load), (100.0, 0.0), 3.0);
    }

    fn a_thin_plank_that_flies_and_spins_stays_in_its_room() {
        for (bounciness, spin) in [(1.0, 60), (1.0, 400), (0.5, -150), (0.0, 200)] {
            let mut world = falling::<S>();
            add_room(&mut world, 50);
            let collider = Collider::new(Shape::rect(60, 1)).bounciness(bounciness).friction(0.1);
            let plank = world.add(Body::dynamic(collider).velocity((5000, 3100)).spin(spin))?;
            for _ in 0..600 {
                world.tick();
                let ((x, y), (sin, cos)) = (place(&world, plank), angle(&world, plank).sin_cos());
                assert!(x.abs() + 30.0 * cos.abs() < 50.3 && y.abs() + 30.0 * sin.abs() < 50.3, "{world:?}");
            }
        }
    }

    fn an_elastic_box_keeps_its_energy() {
        let mut world = empty::<S>();
        add_room(&mut world, 40);
        let id = world.add(Body::dynamic(elastic(Shape::rect(20, 8))).velocity((400, 250)).spin(3))?;
        let energy = |world: &WorldView<S>| {
            distance(speed(world, id), (0.0, 0.0)).powi(2) + spin(world, id).powi(2) * 464.0 / 12.0
        };
        let before = energy(&world);
        assert!(count(&run(&mut world, 600), EventKind::Impact) > 50);
        assert_near(energy(&world) / before, 1.0, 0.005);
    }

    fn two_fast_boxes_meet_exactly() {
        let mut world = empty::<S>();
        let left = world.add(Body::dynamic(elastic(Shape::rect(4, 4))).at((-30, 0)).velocity((9000, 0)))?;
        world.add(Body::dynamic(elastic(Shape::rect(4, 4))).at((30, 0)).velocity((-9000, 0)))?;
        run(&mut world, 1);
        assert_at(place(&world, left), (-124.0, 0.0), 0.05);
        assert_near(spin(&world, left), 0.0, 0.05);
    }

    fn a_kinematic_platform_carries_its_load_and_keeps_its_course() {
        let mut world = falling::<S>();
        let platform = world.add(Body::kinematic(Shape::rect(60, 8)).at((0, 4)))?;
        let boxes = tower(&mut world, 0, 2);
        run(&mut world, 60);
        assert!(world.bodies().all(|body| body.is_asleep()));
        world.set_velocity(platform, (20, -30))?;
        run(&mut world, 120);
        assert_at(place(&world, platform), (40.0, -56.0), 0.01);
        assert_at(speed(&world, boxes[1]), (20.0, -30.0), 0.5);
        assert_at(place(&world, boxes[1]), (40.0, -84.0), 1.5);
    }

    fn a_kinematic_body_that_is_sent_somewhere_hits_on_the_way_and_stops_there() {
        let mut world = empty::<S>();
        let bat = world.add(Body::kinematic(Shape::rect(4, 30)))?;
        let ball = world.add(Body::dynamic(elastic(Shape::circle(3))).at((10, 0)))?;
        run(&mut world, 60);
        world.move_to(bat, (10, 0))?;
        run(&mut world, 5);
        assert_at(place(&world, bat), (10.0, 0.0), 0.0);
        assert_at(speed(&world, ball), (1200.0, 0.0), 0.1);

        let before = world.hash();
        assert_eq!(world.move_to(ball, (0, 0)), Err(Error::NotKinematic));
        assert_eq!(world.move_to(bat, (-16_000, 0)), Err(Error::OutOfRange(Quantity::Speed)));
        assert_eq!(world.move_to(bat, (f32::NAN, 0)), Err(Error::OutOfRange(Quantity::Position)));
        assert_eq!(world.hash(), before);

        // The later of two calls holds.
        world.move_to(bat, (0, 0))?;
        world.set_velocity(bat, (0, 60))?;
        run(&mut world, 3);
        assert_at(place(&world, bat), (10.0, 3.0), 0.001);
    }

    fn a_bat_that_is_sent_somewhere_hits_as_hard_at_any_time_in_the_tick() {
        for (shape, x) in [Shape::circle(3), Shape::rect(6, 6)].into_iter().flat_map(|shape| (6..15).map(move |x| (shape, x))) {
            let mut world = empty::<S>();
            let bat = world.add(Body::kinematic(Shape::rect(4, 30)))?;
            let ball = world.add(Body::dynamic(elastic(shape)).at((x, 0)))?;
            world.move_to(bat, (10, 0))?;
            assert_near(run(&mut world, 1)[0].speed.to_f64(), 600.0, 0.1);
            assert_at(speed(&world, ball), (1200.0, 0.0), 0.5);
        }
    }

    fn a_creeping_lift_keeps_its_load_awake() {
        let mut world = falling::<S>();
        world.add(Body::kinematic(Shape::rect(60, 8)).at((0, 4)).velocity((0, 0.5)))?;
        let load = tower(&mut world, 0, 1)[0];
        run(&mut world, 600);
        assert_at(place(&world, load), (0.0, -3.0), 0.1);
    }

    fn a_kinematic_body_wakes_and_shoves_a_sleeper() {
        let mut world = on_a_floor::<S>();
        let sleeper = tower(&mut world, 0, 1)[0];
        world.add(Body::kinematic(Shape::rect(4, 12)).at((-70, -7)).velocity((30, 0)))?;
        run(&mut world, 60);
        assert!(world.body(sleeper)?.is_asleep());
        run(&mut world, 120);
        assert_at(place(&world, sleeper), (30.0, -8.0), 0.3);
    }

    fn islands_sleep_and_wake_together() {
        let mut world = on_a_floor::<S>();
        let (near, far) = (tower(&mut world, 0, 4), tower(&mut world, 100, 2));
        let asleep = |world: &WorldView<S>, ids: &[BodyId]| ids.iter().filter(|&&id| world.body(id).unwrap().is_asleep()).count();
        run(&mut world, 60);
        assert_eq!((asleep(&world, &near), asleep(&world, &far)), (4, 2));
        world.add(Body::dynamic(Shape::circle(2)).at((0, -80)).velocity((0, 3000)))?;
        for tick in 0..240 {
            run(&mut world, 1);
            assert!(asleep(&world, &near) == 0 || asleep(&world, &near) == 4 && tick > 20);
            assert_eq!(asleep(&world, &far), 2);
        }
        assert_eq!(asleep(&world, &near), 4);
    }

    fn sleepers_fall_when_their_support_goes() {
        type Change<S> = fn(&mut WorldView<S>, BodyId, ShapeId) -> Result<(), Error>;
        let changes: [Change<S>; 5] = [
            |world, body, _| world.remove(body),
            |world, body, _| world.teleport(body, (500, 0)),
            |world, body, _| world.set_velocity(body, (0, 3000)),
            |world, _, shape| world.set_enabled(shape, false),
            |world, _, shape| world.set_filter(shape, Filter::DEFAULT.only(0)),
        ];
        for change in changes {
            let mut world = falling::<S>();
            let shelf = world.add(Body::kinematic(Shape::rect(60, 8)).at((0, 4)))?;
            let top = tower(&mut world, 0, 3)[2];
            run(&mut world, 60);
            assert!(world.body(top)?.is_asleep());
            let shape = world.body(shelf)?.shape().id();
            change(&mut world, shelf, shape)?;
            run(&mut world, 30);
            assert_at(place(&world, top), (0.0, 35.0), 3.0);
        }
    }

    fn every_shape_settles_on_every_other() {
        let shapes = [
            Shape::circle(6),
            Shape::rect(14, 10),
            Shape::capsule((-5, 0), (5, 0), 4),
            Shape::triangle((-8, 5), (8, 5), (1, -8))?,
            Shape::polygon(&[(-7, -3), (0, -7), (7, -3), (5, 6), (-5, 6)])?,
        ];
        let mut world = falling::<S>();
        add_room(&mut world, 45);
        for i in 0..15 {
            let collider = Collider::new(shapes[i as usize % 5]).rolling_resistance(0.1);
            world.add(Body::dynamic(collider).at((i % 4 * 21 - 33 + i / 4, i / 4 * 21 - 33)).angle(Angle::degrees(i * 50)))?;
        }
        run(&mut world, 600);
        assert!(world.bodies().all(|body| body.is_asleep()), "{world:?}");
        for (one, other) in world.shapes().flat_map(|one| world.shapes().map(move |other| (one, other))) {
            if one.id() < other.id() {
                assert!(one.shape().contact(&other.shape()).is_none_or(|overlap| overlap.depth.to_f64() < 0.15));
            }
        }
    }
}

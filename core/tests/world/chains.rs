//! Chains and bridges stay whole.

use crate::kit::*;

/// Links of 10 px in a level row, hinged to the world at the origin. Returns the last.
pub fn chain<S: Scalar>(world: &mut WorldView<S>, links: i32) -> BodyId {
    let mut last = None;
    for link in 0..links {
        let body = world
            .add(Body::dynamic(Shape::capsule((-4, 0), (4, 0), 2)).at((10 * link + 5, 0)))
            .unwrap();
        world
            .add_joint(Joint::hinge(last, body, (10 * link, 0)))
            .unwrap();
        last = Some(body);
    }
    last.unwrap()
}

in_both_scalars! {
    fn a_taut_bridge_between_moving_posts_throws_no_load() {
        for (links, mass, pace) in [(8, 150, (0, -3)), (11, 300, (3, 0)), (14, 150, (3, 0)), (15, 300, (0, -3))] {
            let mut world = falling::<S>();
            let [first, post] = [-5, 10 * links + 5].map(|x| world.add(Body::kinematic(Shape::circle(1)).at((x, 0)).velocity(pace)).unwrap());
            let mut last = first;
            for link in 0..links {
                let plank = world.add(Body::dynamic(Shape::capsule((-4, 0), (4, 0), 2)).at((10 * link + 5, 0)))?;
                world.add_joint(Joint::hinge(std::mem::replace(&mut last, plank), plank, (10 * link, 0)))?;
            }
            world.add_joint(Joint::hinge(post, last, (10 * links, 0)))?;
            let load = world.add(Body::dynamic(Shape::rect(16, 10)).at((5 * links, -8)).mass(mass))?;
            for _ in 0..300 {
                run(&mut world, 1);
                let rise = place(&world, post).1 - 8.0 - place(&world, load).1;
                assert!(rise < 1.0, "{links} links throw it {rise} px");
            }
        }
    }

    fn a_taut_bridge_with_weak_motors_stays_whole() {
        for (strength, mass) in [(10.0, 1_500), (1e5, 700), (1e6, 3_000)] {
            let mut world = falling::<S>();
            let last = chain(&mut world, 11);
            for hinge in world.joints().collect::<Vec<_>>() {
                world.set_motor(hinge.id, 0.01, strength)?;
            }
            world.add_joint(Joint::hinge(None, last, (110, 0)))?;
            world.add(Body::dynamic(Shape::rect(16, 10)).at((55, -8)).mass(mass))?;
            for _ in 0..300 {
                run(&mut world, 1);
                assert!(widest_gap(&world) < 1.5, "{strength}: {}", widest_gap(&world));
            }
        }
    }

    fn a_chain_that_is_cut_and_joined_again_holds() {
        let mut world = falling::<S>();
        let last = chain(&mut world, 6);
        run(&mut world, 10);
        let cut = world.joints().nth(3).unwrap();
        world.remove_joint(cut.id)?;
        // This takes the slot of the joint that was cut, and holds the loose piece by its other end.
        let pin = place(&world, last);
        world.add_joint(Joint::hinge(None, last, pin))?;
        for tick in 0..120 {
            if tick == 60 {
                world.set_mass(last, 2_000)?;
            }
            run(&mut world, 1);
            assert!(widest_gap(&world) < 1.0, "{}", widest_gap(&world));
        }
    }

    fn a_taut_bridge_with_a_lamp_on_a_spring_throws_no_load() {
        for mass in [700, 1_500, 3_000] {
            let mut world = falling::<S>();
            let last = chain(&mut world, 14);
            world.add_joint(Joint::hinge(None, last, (140, 0)))?;
            let load = world.add(Body::dynamic(Shape::rect(16, 10)).at((70, -8)).mass(mass))?;
            let lamp = world.add(Body::dynamic(Shape::circle(4)).at((135, 30)))?;
            world.add_joint(Joint::spring(last, lamp, (135, 0), (135, 30), 2, 1))?;
            for _ in 0..300 {
                run(&mut world, 1);
                assert_near(place(&world, load).1, -3.0, 7.0);
            }
        }
    }

    fn a_motor_car_crosses_a_taut_bridge() {
        for mass in [400.0, 1_000.0, 2_000.0] {
            let mut world = falling::<S>();
            let last = chain(&mut world, 12);
            world.add_joint(Joint::hinge(None, last, (120, 0)))?;
            for x in [-200, 122] {
                world.add_static(Shape::capsule((x, 0), (x + 198, 0), 2))?;
            }
            let car = world.add(Body::dynamic(Shape::rect(24, 6)).at((-30, -12)).mass(mass))?;
            for x in [-39, -21] {
                let wheel = world.add(Body::dynamic(Shape::circle(5)).at((x, -7)).mass(mass / 4.0))?;
                world.add_joint(Joint::hinge(car, wheel, (x, -7)).motor(8, 2_000.0 * mass))?;
            }
            for _ in 0..420 {
                run(&mut world, 1);
                assert!((-15.0..2.0).contains(&place(&world, car).1), "{mass}: {:?}", place(&world, car));
            }
            assert!(place(&world, car).0 > 150.0, "{mass}: {:?}", place(&world, car));
        }
    }

    fn a_chain_holds_when_a_bullet_strikes_it() {
        let mut world = empty::<S>();
        chain(&mut world, 6);
        world.add(Body::dynamic(elastic(Shape::circle(2))).at((43, -100)).velocity((0, 1500)))?;
        let mut impacts = 0;
        for _ in 0..90 {
            impacts += count(&run(&mut world, 1), EventKind::Impact);
            assert!(widest_gap(&world) < 1.0, "{}", widest_gap(&world));
        }
        assert!(impacts > 0);
    }

    fn a_chain_swings_a_heavy_ball() {
        for mass in [500, 5000] {
            let mut world = falling::<S>();
            let last = chain(&mut world, 8);
            let ball = world.add(Body::dynamic(Shape::circle(8)).at((88, 0)).mass(mass))?;
            world.add_joint(Joint::hinge(last, ball, (80, 0)))?;
            for _ in 0..600 {
                world.tick();
                let weighed = |value: fn(BodyRef<S>) -> f64| world.bodies().map(|body| f64::from(body.mass()) * value(body)).sum::<f64>();
                let height = weighed(|body| -body.position().y.to_f64()) / weighed(|_| 1.0);
                assert!(widest_gap(&world) < 1.0 && height < 1.0, "{mass}: gap {}, height {height}", widest_gap(&world));
            }
        }
    }

    fn forty_links_swing_without_tearing() {
        let mut world = Box::<World<S, 40, 40, 160, 40, 0, 256>>::default();
        world.set_gravity((0, 600))?;
        chain(&mut world, 40);
        for _ in 0..600 {
            world.tick();
            assert!(widest_gap(&world) < 1.0, "{}", widest_gap(&world));
        }
    }

    fn a_bridge_carries_a_crate_of_twenty_planks() {
        let mut world = falling::<S>();
        // Twelve planks of 10 px, laid in a V between posts 96 px apart.
        let pin = |index: i32| (8 * index, 6 * index.min(12 - index));
        let mut last = None;
        for index in 0..12 {
            let (from, to) = (pin(index), pin(index + 1));
            let plank = Shape::capsule((0, 0), (to.0 - from.0, to.1 - from.1), 2);
            let plank = world.add(Body::dynamic(plank).at(from).mass(40))?;
            world.add_joint(Joint::hinge(last, plank, from))?;
            last = Some(plank);
        }
        world.add_joint(Joint::hinge(None, last.unwrap(), pin(12)))?;
        let load = world.add(Body::dynamic(Shape::rect(16, 16)).at((45, 0)).mass(800))?;
        for _ in 0..480 {
            world.tick();
            assert!(widest_gap(&world) < 1.0, "{}", widest_gap(&world));
        }
        assert_at(place(&world, load), (48.0, 20.0), 8.0);
        assert_at(speed(&world, load), (0.0, 0.0), 10.0);
    }

    fn a_stalled_body_holds_back_what_is_joined_to_it() {
        let mut world = empty::<S>();
        world.set_impact_budget(Some(1))?;
        let ball = |at: (i32, i32)| Body::dynamic(elastic(Shape::circle(2))).at(at).velocity((6_000, 0));
        // The first uses up the budget, so the second stalls at the wall.
        let [_, front, back] = [(0, -40), (-20, 0), (-70, 0)].map(|at| world.add(ball(at)).unwrap());
        world.add_static(Shape::segment((10, -100), (10, 100)))?;
        world.add_joint(Joint::rod(front, back, (-20, 0), (-70, 0)))?;
        assert_eq!(world.tick().stalled, 2);
        assert_at(place(&world, front), (8.0, 0.0), 0.05);
        assert_at(place(&world, back), (-42.0, 0.0), 0.05);
    }
}

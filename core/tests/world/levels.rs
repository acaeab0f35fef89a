//! Few bodies in a level of many shapes.

use crate::kit::*;

/// A row of posts that no test's body comes near.
fn add_far_posts<S: Scalar>(world: &mut WorldView<S>) {
    for post in 0..60 {
        let (x, y) = (100 * post - 3_000, 5_000);
        world
            .add_static(Shape::segment((x, y), (x, y + 20)))
            .unwrap();
    }
}

in_both_scalars! {
    fn a_body_gets_out_of_a_tile_that_is_put_over_it() {
        static FLOOR: AsciiTiles = AsciiTiles::new(&[".....", ".....", "#####"]);
        for (size, x) in [4, 8, 12].into_iter().flat_map(|size| (33..48).map(move |x| (size, x))) {
            for shape in [Shape::rect(size, size), Shape::rect(12, size), Shape::circle(size / 2)] {
                let mut world = falling::<S>();
                world.set_tiles(&FLOOR, (0, 0), 16)?;
                let body = world.add(Body::dynamic(shape).at((x, 32 - size / 2)))?;
                run(&mut world, 60);
                world.set_tile(2, 1, Tile::SOLID)?;
                for _ in 0..90 {
                    world.tick();
                }
                let (x, y) = place(&world, body);
                let is_out = (x - 40.0).abs() > 7.5 + f64::from(size / 2) || y < 16.0;
                assert!(is_out && y < 32.0, "{shape:?} is at ({x}, {y})");
            }
        }
    }

    fn far_shapes_change_nothing() {
        let mut worlds = [falling::<S>(), falling()];
        add_far_posts(&mut worlds[1]);
        worlds.iter_mut().for_each(|world| add_room(world, 100));
        for tick in 0..400 {
            for world in &mut worlds {
                if tick % 25 == 0 {
                    let shape = if tick % 50 == 0 { Shape::circle(5) } else { Shape::rect(12, 8) };
                    let collider = Collider::new(shape).bounciness(0.75);
                    world.add(Body::dynamic(collider).at((tick / 5 - 40, -80)).velocity((700, 2 * tick)))?;
                }
                run(world, 1);
            }
            let [alone, among] = worlds.each_ref().map(|world| world.bodies().map(|body| body.position()).collect::<Vec<_>>());
            assert_eq!(alone, among, "in tick {tick}");
        }
    }

    fn a_bullet_meets_a_wall_far_from_where_the_bodies_were() {
        let mut world = empty::<S>();
        add_far_posts(&mut world);
        world.add_static(Shape::segment((3_002, -10), (3_002, 10)))?;
        let bullet = world.add(Body::dynamic(elastic(Shape::circle(2))).velocity((3_000, 0)))?;
        run(&mut world, 120);
        assert_at(place(&world, bullet), (0.0, 0.0), 0.1);
    }

    fn a_ball_meets_each_of_many_walls_that_are_added_before_it() {
        let mut world = empty::<S>();
        add_far_posts(&mut world);
        let ball = world.add(Body::dynamic(elastic(Shape::circle(2))).velocity((60, 0)))?;
        run(&mut world, 2);
        // Each is nearer than the last on its side, and they soon fill the arena.
        for wall in 0..50 {
            let x = if wall % 2 == 0 { 1.0 } else { -1.0 } * (2.0 + f64::from(50 - wall) / 32.0) + 2.0;
            world.add_static(Shape::segment((x, -10.0), (x, 10.0)))?;
            world.teleport(ball, (2, 0))?;
            world.set_velocity(ball, (if wall % 2 == 0 { 120 } else { -120 }, 0))?;
            let reach = (x - 2.0).abs() - 2.0;
            let events = run(&mut world, 1);
            let first = events.iter().find(|event| event.kind == EventKind::Impact).unwrap();
            assert_near(first.time.to_f64(), reach / 2.0, 0.005);
        }
    }
}

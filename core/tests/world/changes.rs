//! What the game changes about a body that is already moving.

use crate::kit::*;

in_both_scalars! {
    fn a_teleport_to_where_a_body_is_changes_nothing() {
        let mut world = on_a_floor::<S>();
        let ball = world.add(Body::dynamic(Shape::circle(6)).at((0, -6)).velocity((90, 0)))?;
        run(&mut world, 3);
        let (before, at) = (world.hash(), world.body(ball)?.position());
        world.teleport(ball, at)?;
        assert_eq!(world.hash(), before);
    }

    fn a_top_heavy_stack_falls_at_once_when_its_floor_goes() {
        for (rate, mass) in [(60, 2_000), (120, 2_000), (60, 20_000)] {
            let mut world = falling::<S>();
            world.set_tick_rate(rate)?;
            let floor = world.add_static(Shape::segment((-50, 0), (50, 0)))?;
            let mut add = |y: i32, mass: i32| world.add(Body::dynamic(Shape::rect(16, 12)).at((0, y)).mass(mass));
            let top = add(-6, 200).and(add(-18, 200)).and(add(-30, mass))?;
            run(&mut world, u32::from(rate) * 2 / 5);
            world.remove_shape(floor)?;
            run(&mut world, u32::from(rate) / 2);
            assert_at(speed(&world, top), (0.0, 300.0), 1.0);
        }
    }

    fn a_floor_that_turns_to_ice_brakes_no_more() {
        let rough = Material::new().friction(0.5).rolling_resistance(0.1);
        for (shape, ice) in [(Shape::rect(8, 8), rough.friction(0.0)), (Shape::circle(4), rough.rolling_resistance(0.0))] {
            let mut world = falling::<S>();
            let floor = world.add_static(Shape::segment((-9, 0), (2_000, 0)))?;
            world.set_material(floor, rough)?;
            let body = world.add(Body::dynamic(shape).at((0, -4)).velocity((300, 0)))?;
            run(&mut world, 30);
            world.set_material(floor, ice)?;
            let before = speed(&world, body);
            run(&mut world, 120);
            assert_at(speed(&world, body), before, 0.5);
        }
    }

    fn the_shapes_that_stay_on_a_spinning_body_keep_their_motion() {
        let mut world = empty::<S>();
        let body = world.add(Body::dynamic(Shape::rect(20, 20)).velocity((0, -40)).spin(4))?;
        let half = world.attach(body, Shape::rect(20, 20).translated((20, 0)))?;
        assert_at(plain(world.body(body)?.velocity_at((0, 0))), (0.0, -40.0), 0.02);
        world.set_velocity(body, (0, 0))?;
        world.remove_shape(half)?;
        assert_at(speed(&world, body), (0.0, -40.0), 0.02);
        assert_near(spin(&world, body), 4.0, 0.01);
    }
}

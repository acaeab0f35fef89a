//! What the game changes about a body that is already moving.

use crate::kit::*;

in_both_scalars! {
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

//! Light bodies that carry heavy ones, against values worked out on paper.

use crate::kit::*;

in_both_scalars! {
    fn a_mighty_piston_that_jams_a_ball_stands_still() {
        for rate in [30, 60] {
            let mut world = on_a_floor::<S>();
            world.set_tick_rate(rate)?;
            world.add_static(Shape::segment((60, -50), (60, 0)))?;
            let piston = world.add(Body::dynamic(Shape::rect(20, 10)).at((0, -8)))?;
            world.add_joint(Joint::slider(None, piston, (0, -8), (1, 0)).motor(60, 1e9))?;
            world.add(Body::dynamic(Shape::circle(6)).at((30, -6)))?;
            run(&mut world, 6 * u32::from(rate));
            assert_at(place(&world, piston), (38.0, -8.0), 0.25);
            assert_at(speed(&world, piston), (0.0, 0.0), 0.25);
        }
    }

    /// Nothing pushes sideways, so the centre of mass stays where it is.
    fn a_light_trolley_and_its_load_stay_over_one_spot() {
        for (mass, at, is_welded) in [10.0, 20.0, 50.0].into_iter().flat_map(|mass| [(mass, (30, 40), false), (mass, (20, -10), true)]) {
            let mut world = falling::<S>();
            let trolley = world.add(Body::dynamic(Shape::rect(10, 10)).mass(1))?;
            let load = world.add(Body::dynamic(Shape::rect(10, 10)).mass(mass).at(at))?;
            world.add_joint(Joint::slider(None, trolley, (0, 0), (1, 0)))?;
            world.add_joint(if is_welded { Joint::weld(trolley, load, at) } else { Joint::hinge(trolley, load, (0, 0)) })?;
            run(&mut world, 300);
            let center = (place(&world, trolley).0 + mass * place(&world, load).0) / (1.0 + mass);
            assert_near(center, mass * f64::from(at.0) / (1.0 + mass), 0.5);
        }
    }

    /// A roller goes half as fast as the plank, and so adds 3/8 of its mass to it.
    fn a_heavy_plank_spins_up_light_rollers() {
        for mass in [10.0, 20.0, 50.0, 300.0] {
            let mut world = on_a_floor::<S>();
            for x in [-40, 0, 40] {
                world.add(Body::dynamic(Shape::circle(5)).mass(1).at((x, -5)))?;
            }
            let plank = world.add(Body::dynamic(Shape::rect(200, 6)).mass(mass).at((0, -13)).velocity((60, 0)))?;
            run(&mut world, 40);
            assert_near(speed(&world, plank).0, 60.0 * mass / (mass + 3.0 * 0.375), 0.6);
        }
    }

    /// On a slope of α the wedge gains g·M·sin α·cos α / (m + M·sin² α).
    fn a_heavy_ball_squeezes_out_a_light_wedge() {
        for mass in [20.0, 100.0, 1_000.0] {
            let mut world = falling::<S>();
            world.add_static(smooth(Shape::segment((-4_000, 0), (4_000, 0))))?;
            let wedge = smooth(Shape::polygon(&[(-60, 0), (60, 0), (-60, -60)])?);
            let wedge = world.add(Body::dynamic(wedge).mass(1).lock_rotation())?;
            let rise = 5f64.sqrt();
            world.add(Body::dynamic(smooth(Shape::circle(5))).mass(mass).at((rise - 40.0, -50.0 - 2.0 * rise)))?;
            run(&mut world, 12);
            assert_near(-speed(&world, wedge).0, 0.2 * 600.0 * mass * 0.4 / (1.0 + mass * 0.2), 0.5);
        }
    }

    /// A wheel's inertia adds half of its mass.
    fn light_wheels_drive_a_heavy_car_with_their_torque() {
        for mass in [50.0, 100.0, 300.0] {
            let mut world = on_a_floor::<S>();
            let car = world.add(Body::dynamic(Shape::rect(40, 10)).at((0, -14)).mass(mass))?;
            for x in [-18, 18] {
                let wheel = world.add(Body::dynamic(Shape::circle(6)).mass(1).at((x, -6)))?;
                world.add_joint(Joint::hinge(car, wheel, (x, -6)).motor(100, (mass + 3.0) * 50.0 * 3.0))?;
            }
            run(&mut world, 120);
            assert_near(speed(&world, car).0, 100.0, 1.0);
        }
    }

    fn a_load_that_is_dropped_on_a_table_leaves_it_standing() {
        for (mass, x) in [4, 8, 20, 100].into_iter().flat_map(|mass| [-14, 5, 11].map(|x| (mass, x))) {
            let mut world = on_a_floor::<S>();
            for leg in [-20, 20] {
                world.add(Body::dynamic(Shape::rect(6, 24)).mass(1).at((leg, -12)))?;
            }
            world.add(Body::dynamic(Shape::rect(60, 4)).mass(1).at((0, -26)))?;
            let load = world.add(Body::dynamic(Shape::rect(16, 16)).mass(mass).at((x, -86)))?;
            run(&mut world, 300);
            assert_at(place(&world, load), (x.into(), -36.0), 0.3);
        }
    }

    fn an_arm_of_braked_links_holds_a_heavy_hand() {
        for mass in [10, 20] {
            let (mut world, mut last) = (falling::<S>(), None);
            for (link, mass) in (0..).zip([1, 1, mass]) {
                let body = world.add(Body::dynamic(Shape::rect(20, 4)).mass(mass).at((10 + 20 * link, 0)))?;
                world.add_joint(Joint::hinge(last.replace(body), body, (20 * link, 0)).motor(0, 1e10))?;
            }
            run(&mut world, 600);
            assert_at(place(&world, last.unwrap()), (50.0, 0.0), 2.0);
        }
    }
}

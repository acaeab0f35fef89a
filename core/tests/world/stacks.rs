//! Blows on stacks, and on the sides of boxes.

use crate::kit::*;
use fastrand::Rng;

in_both_scalars! {
    fn a_ball_bounces_on_a_stack_of_dull_crates_as_on_the_floor() {
        for (crates, mass) in (1..5).flat_map(|crates| [(crates, 25), (crates, 256), (crates, 1_000)]) {
            let (mut world, top) = (on_a_floor::<S>(), -16 * crates - 79);
            for level in 0..crates {
                world.add(Body::dynamic(Shape::rect(16, 16)).at((0, -8 - 16 * level)))?;
            }
            let ball = world.add(Body::dynamic(elastic(Shape::circle(4))).at((0, top)).mass(mass))?;
            run(&mut world, 60);
            assert_near(place(&world, ball).1, top.into(), 8.0);
        }
    }

    fn boxes_that_drop_into_a_tower_neither_hop_nor_topple() {
        for (boxes, seed) in [10, 14, 20].into_iter().flat_map(|boxes| (0..8).map(move |seed| (boxes, seed))) {
            let (mut world, mut dice) = (on_a_floor::<S>(), Rng::with_seed(seed));
            let (step, mut top) = (dice.i32(23..30), BodyId::NONE);
            for level in 1..=boxes {
                let at = (2.0 * dice.f64() - 1.0, 10 - step * level);
                top = world.add(Body::dynamic(Shape::rect(20, 20)).at(at))?;
            }
            for _ in 0..180 {
                run(&mut world, 1);
                assert!(speed(&world, top).1 > -15.0, "{boxes} boxes with seed {seed}");
            }
            assert_at(place(&world, top), (0.0, f64::from(10 - 20 * boxes)), 4.0);
        }
    }

    fn a_box_that_lands_nearly_flat_mirrors_its_mirror_image() {
        for tilt in [0.02, 0.05, 0.07, 0.09, 0.15] {
            let mut world = empty::<S>();
            world.add_static(Shape::segment((-100, 0), (100, 0)))?;
            let [left, right] = [-1.0, 1.0].map(|side: f64| {
                let body = Body::dynamic(Collider::new(Shape::rect(16, 8)).bounciness(0.5));
                world.add(body.at((40.0 * side, -5)).angle(Angle::radians(tilt * side)).velocity((0, 200)))
            });
            run(&mut world, 3);
            assert_near(spin(&world, left?), -spin(&world, right?), 0.05);
        }
    }
}

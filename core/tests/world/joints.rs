//! Each joint against a value worked out on paper.

use std::f64::consts::{PI, TAU};

use crate::chains::chain;
use crate::kit::*;

/// The mean time between the moments at which `value` rises through zero.
fn period<S: Scalar>(
    world: &mut WorldView<S>,
    ticks: u32,
    value: impl Fn(&WorldView<S>) -> f64,
) -> f64 {
    let mut crossings = Vec::new();
    for tick in 0..ticks {
        let before = value(world);
        run(world, 1);
        if before < 0.0 && value(world) >= 0.0 {
            crossings.push((f64::from(tick) + before / (before - value(world))) / 60.0);
        }
    }
    (crossings[crossings.len() - 1] - crossings[0]) / (crossings.len() - 1) as f64
}

in_both_scalars! {
    fn welds_that_stop_a_hard_spin_add_none() {
        for (pace, size) in [300, 900, 2_000].into_iter().flat_map(|pace| [12, 18, 24].map(|size| (pace, size))) {
            let mut world = empty::<S>();
            let square = Body::dynamic(Shape::rect(size, size));
            let upright = world.add(square.at((-129, -23)).mass(234).lock_rotation())?;
            let middle = world.add(square.mass(386).velocity((-pace / 4, pace / 8)))?;
            let end = world.add(square.at((-37, 59)).mass(235).velocity((pace / 8, -pace / 2)))?;
            world.add_joint(Joint::weld(upright, middle, (0, 0)))?;
            world.add_joint(Joint::weld(end, middle, (0, 0)))?;
            for _ in 0..30 {
                world.tick();
                assert_near(spin(&world, middle), 0.0, f64::from(pace) / 100.0);
            }
        }
    }

    fn a_rod_or_rope_of_no_length_leaves_its_body_at_rest() {
        for (is_rope, reach) in [(false, 0), (true, 0), (false, 6), (true, 40)] {
            let mut world = falling::<S>();
            let ball = world.add(Body::dynamic(Shape::circle(4)).at((0, reach)))?;
            let tie = if is_rope { Joint::rope } else { Joint::rod };
            let tie = world.add_joint(tie(None, ball, (0, 0), (0, 0)))?;
            for _ in 0..20 {
                run(&mut world, 1);
                assert_at(speed(&world, ball), (0.0, 0.0), 0.1);
                assert_at(place(&world, ball), (0.0, reach.into()), 0.01);
            }
            assert_eq!(world.set_motor(tie, 1, 1), Err(Error::WrongJointKind));
        }
    }

    fn a_joint_that_was_held_open_closes_once_it_can() {
        let mut world = falling::<S>();
        let sign = world.add(Body::dynamic(Shape::rect(30, 4)).at((0, 20)))?;
        world.add_joint(Joint::hinge(None, sign, (0, 0)))?;
        let shelf = world.add_static(Shape::segment((-50, 26), (50, 26)))?;
        world.teleport(sign, (0, 28))?;
        run(&mut world, 180);
        assert!(widest_gap(&world) > 7.0);
        world.remove_shape(shelf)?;
        run(&mut world, 180);
        assert!(widest_gap(&world) < 0.7, "{}", widest_gap(&world));
    }

    fn a_joint_closes_wherever_its_anchor_is_teleported() {
        for to in [(30, -30), (100, 0), (-100, -100), (80, 40), (0, -900)] {
            let mut world = falling::<S>();
            let hook = world.add(Body::kinematic(Shape::circle(2)))?;
            let lamp = world.add(Body::dynamic(Shape::rect(10, 10)).at((0, 30)))?;
            world.add_joint(Joint::hinge(hook, lamp, (0, 0)))?;
            run(&mut world, 60);
            world.teleport(hook, to)?;
            run(&mut world, 300);
            assert!(widest_gap(&world) < 0.5, "{} px with the hook at {to:?}", widest_gap(&world));
        }
    }

    fn a_joint_closes_whenever_its_anchor_is_teleported() {
        for wait in 25..35 {
            let mut world = falling::<S>();
            let hook = world.add(Body::kinematic(Shape::circle(1)))?;
            let lamp = world.add(Body::dynamic(Shape::rect(3, 10)).at((0, 6)))?;
            world.add_joint(Joint::hinge(hook, lamp, (0, 0)))?;
            run(&mut world, wait);
            world.teleport(hook, (50, -20))?;
            run(&mut world, 120);
            assert!(widest_gap(&world) < 0.5, "after {wait} ticks");
        }
    }

    fn a_ball_that_is_held_off_centre_against_the_floor_lies_still() {
        for (grip, depth) in [((2, -8), 2), ((4, -8), 40), ((2, -3), 10), ((2, -3), 40)] {
            let mut world = on_a_floor::<S>();
            let ball = world.add(Body::dynamic(Shape::circle(8)).at((0, -8)))?;
            let pointer = world.add_joint(Joint::drag(ball, grip))?;
            world.drag_to(pointer, (0, depth))?;
            run(&mut world, 600);
            assert_at(speed(&world, ball), (0.0, 0.0), 1.0);
        }
    }

    fn a_door_that_is_slammed_stays_at_its_limit() {
        for (spin, limit, half) in [(5.0, 1.43, 22.0), (5.0, 1.75, 16.0), (11.0, 1.65, 15.0), (3.0, 0.94, 37.0), (8.0, 1.49, 32.0)] {
            let mut world = empty::<S>();
            let door = world.add(Body::dynamic(Shape::rect(2.0 * half, 4)).at((half, 0)))?;
            world.add_joint(Joint::hinge(None, door, (0, 0)).limits(-limit, limit))?;
            world.set_spin(door, spin)?;
            world.set_velocity(door, (0.0, spin * half))?;
            run(&mut world, 240);
            assert_near(angle(&world, door), limit, 0.02);
        }
    }

    fn a_long_door_stays_at_its_limit_at_a_high_tick_rate() {
        for half in [10.0, 20.0, 30.0, 40.0, 50.0] {
            for spin in [2.0, 7.0, 13.0] {
                let mut world = empty::<S>();
                world.set_tick_rate(240)?;
                let door = world.add(Body::dynamic(Shape::rect(2.0 * half, 4)).at((half, 0)).velocity((0.0, spin * half)).spin(spin))?;
                world.add_joint(Joint::hinge(None, door, (0, 0)).limits(-1, 1))?;
                run(&mut world, 1_200);
                assert_near(angle(&world, door), 1.0, 0.03);
            }
        }
    }

    fn a_door_turns_to_its_new_limit_and_stays_there() {
        for most in [-0.1, -0.5, -1.5] {
            let mut world = empty::<S>();
            let door = world.add(Body::dynamic(Shape::rect(40, 4)).at((20, 0)))?;
            let hinge = world.add_joint(Joint::hinge(None, door, (0, 0)).limits(0, 0))?;
            run(&mut world, 60);
            world.set_limits(hinge, most - 0.5, most)?;
            run(&mut world, 600);
            assert_near(angle(&world, door), most, 0.02);
        }
    }

    /// A plank of length l that hangs from its end has the period 2π·√(2l / 3g).
    fn a_hinged_plank_swings_with_its_period() {
        let mut world = falling::<S>();
        let tilt = Angle::radians(0.1);
        let plank = world.add(Body::dynamic(Shape::rect(1, 90).translated((0, 45))).angle(tilt))?;
        world.add_joint(Joint::hinge(None, plank, (0, 0)))?;
        assert_near(period(&mut world, 600, |world| angle(world, plank)), TAU * 0.1f64.sqrt() * (1.0 + 0.01 / 16.0), 0.004);
    }

    fn a_wide_swing_keeps_its_height() {
        for is_rod in [false, true] {
            let mut world = falling::<S>();
            let bob = world.add(Body::dynamic(Shape::circle(1)).at((80, 0)))?;
            world.add_joint(if is_rod { Joint::rod(None, bob, (0, 0), (80, 0)) } else { Joint::hinge(None, bob, (0, 0)) })?;
            run(&mut world, 500);
            let mut highest = f64::MAX;
            for _ in 0..200 {
                run(&mut world, 1);
                highest = highest.min(place(&world, bob).1);
                assert_near(distance(place(&world, bob), (0.0, 0.0)), 80.0, 0.1);
            }
            assert_near(highest, 0.0, 2.0);
        }
    }

    fn a_loaded_bridge_with_stiff_hinges_falls_asleep() {
        for (brake, x) in [0, 5_000, 20_000, 200_000].into_iter().flat_map(|brake| (38..48).map(move |x| (brake, x))) {
            let mut world = falling::<S>();
            let (hinge, mut last) = (|index: i32| (17 * index, index * (5 - index)), None);
            for index in 0..5 {
                let plank = world.add(Body::dynamic(Shape::capsule(hinge(index), hinge(index + 1), 2)).mass(150))?;
                world.add_joint(Joint::hinge(last.replace(plank), plank, hinge(index)).motor(0, brake))?;
            }
            world.add_joint(Joint::hinge(None, last.unwrap(), hinge(5)))?;
            world.add(Body::dynamic(Shape::rect(14, 14)).at((x, -4)))?;
            world.add(Body::dynamic(Shape::rect(12, 12)).at((x, -17)))?;
            run(&mut world, 600);
            assert!(world.bodies().all(|body| body.is_asleep()), "{brake} {x}");
        }
    }

    fn a_cart_rolls_on_at_its_speed() {
        for (pace, mass) in [10.0, 60.0].into_iter().flat_map(|pace| [50, 128, 300].map(|mass| (pace, mass))) {
            let mut world = on_a_floor::<S>();
            let cart = world.add(Body::dynamic(Shape::rect(32, 4)).mass(mass).at((0, -4)).velocity((pace, 0)))?;
            for x in [-16, 16] {
                let wheel = Body::dynamic(Shape::circle(4)).at((x, -4));
                let wheel = world.add(wheel.velocity((pace, 0)).spin(pace / 4.0))?;
                world.add_joint(Joint::hinge(cart, wheel, (x, -4)))?;
            }
            run(&mut world, 600);
            assert_near(speed(&world, cart).0, pace, 0.05 * pace);
        }
    }

    fn a_long_pendulum_keeps_a_small_swing() {
        for length in [60.0, 200.0, 400.0] {
            let mut world = falling::<S>();
            let (sin, cos) = 0.03f64.sin_cos();
            let bob = world.add(Body::dynamic(Shape::circle(8)).at((length * sin, length * cos)))?;
            world.add_joint(Joint::hinge(None, bob, (0, 0)))?;
            run(&mut world, 1_200);
            let widest = (0..360).fold(0.0, |widest: f64, _| {
                run(&mut world, 1);
                widest.max(place(&world, bob).0)
            });
            assert_near(widest / (length * sin), 1.0, 0.02);
        }
    }

    /// Two equal balls share the momentum of one along the rod.
    fn a_rod_shares_momentum() {
        let mut world = empty::<S>();
        let (a, b) = (world.add(Body::dynamic(Shape::circle(2)).velocity((-100, 0)))?, world.add(Body::dynamic(Shape::circle(2)).at((50, 0)))?);
        world.add_joint(Joint::rod(a, b, (0, 0), (50, 0)))?;
        run(&mut world, 30);
        assert_at(speed(&world, b), (-50.0, 0.0), 0.1);
        assert_near(distance(place(&world, a), place(&world, b)), 50.0, 0.02);
    }

    fn a_rope_is_slack_until_it_is_taut() {
        let mut world = falling::<S>();
        let ball = world.add(Body::dynamic(Shape::circle(2)).at((0, 10)))?;
        world.add_joint(Joint::rope(None, ball, (0, 0), (0, 10)).length(100))?;
        run(&mut world, 30);
        assert_near(place(&world, ball).1, 10.0 + 75.0, 2.6);
        for _ in 0..60 {
            run(&mut world, 1);
            assert!(place(&world, ball).1 < 100.05);
        }
        assert_at(place(&world, ball), (0.0, 100.0), 0.02);
    }

    /// A spring of frequency f stretches by g / (2πf)² under its load.
    fn a_spring_has_its_frequency_and_its_sag() {
        let mut world = falling::<S>();
        let (bouncy, damped) = (world.add(Body::dynamic(Shape::circle(2)).at((0, 50)))?, world.add(Body::dynamic(Shape::circle(9)).at((90, 50)))?);
        world.add_joint(Joint::spring(None, bouncy, (0, 0), (0, 50), 1, 0))?;
        world.add_joint(Joint::spring(None, damped, (90, 0), (90, 50), 1, 1))?;
        let rest = 50.0 + 600.0 / (TAU * TAU);
        assert_near(period(&mut world, 600, |world| place(world, bouncy).1 - rest), 1.0, 0.002);
        assert_near(place(&world, bouncy).1, 50.0, 0.2);
        assert_near(place(&world, damped).1, rest, 0.1);
    }

    /// Along a slope of 3 in 5 a slider gains 3/5 of gravity.
    fn a_slider_slides_down_its_line_to_its_limit() {
        let mut world = falling::<S>();
        let cart = world.add(Body::dynamic(Shape::rect(8, 4)))?;
        world.add_joint(Joint::slider(None, cart, (3, 1), (4, 3)).limits(-10, 100))?;
        run(&mut world, 30);
        assert_at(speed(&world, cart), (144.0, 108.0), 0.3);
        run(&mut world, 60);
        assert_at(place(&world, cart), (80.0, 60.0), 0.05);
        assert_near(angle(&world, cart), 0.0, 0.002);
    }

    /// Two welded 10 px squares are one 20 by 10 plank, of inertia m·500/12.
    fn welded_bodies_move_as_one() {
        let mut world = empty::<S>();
        let square = Body::dynamic(Shape::rect(10, 10)).mass(6);
        let (left, right) = (world.add(square.at((-5, 0)))?, world.add(square.at((5, 0)))?);
        world.add_joint(Joint::weld(left, right, (0, 0)))?;
        world.apply_impulse(right, (0, 100.0 * PI))?;
        run(&mut world, 30);
        assert_near(spin(&world, left), PI, 0.02);
        assert_near(angle(&world, right), PI / 2.0, 0.02);
        assert_at(place(&world, left), (0.0, 50.0 * PI / 12.0 - 5.0), 0.15);
    }

    fn a_drag_joint_follows_its_point_but_not_through_a_wall() {
        let mut world = on_a_floor::<S>();
        let ball = world.add(Body::dynamic(Shape::circle(5)).at((0, -5)))?;
        let grip = world.add_joint(Joint::drag(ball, (0, -5)))?;
        world.drag_to(grip, (60, -90))?;
        run(&mut world, 60);
        assert_at(place(&world, ball), (60.0, -90.0), 0.1);
        world.drag_to(grip, (60, 500))?;
        run(&mut world, 60);
        assert_at(place(&world, ball), (60.0, -5.0), 0.3);
    }

    fn removing_a_body_removes_its_joints() {
        let mut world = falling::<S>();
        let last = chain(&mut world, 2);
        let joints: Vec<_> = world.joints().collect();
        world.remove(joints[0].b)?;
        assert_eq!(world.joints().count(), 0);
        assert_eq!(world.remove_joint(joints[1].id), Err(Error::StaleHandle));
        run(&mut world, 60);
        assert_at(place(&world, last), (15.0, 300.0), 0.05);
    }

    fn joined_bodies_of_very_different_mass_keep_their_momentum() {
        for masses in [&[700.0, 10.0][..], &[700.0, 10.0, 700.0]] {
            let (mut world, mut last) = (empty::<S>(), None);
            for (index, &mass) in (0..).zip(masses) {
                let body = Body::dynamic(Shape::rect(8, 4)).at((index * 30, index * 9)).mass(mass);
                let body = world.add(body.velocity((if index == 1 { 600 } else { 0 }, 0)))?;
                if last.is_some() {
                    world.add_joint(Joint::weld(last, body, (index * 30 - 15, 20)))?;
                }
                last = Some(body);
            }
            run(&mut world, 10);
            let momentum = world.bodies().map(|body| f64::from(body.mass()) * body.velocity().x.to_f64());
            assert_near(momentum.sum(), 6_000.0, 30.0);
        }
    }

    fn a_torn_joint_closes_without_flinging_its_body() {
        let mut world = empty::<S>();
        let ends = [0, 20].map(|x| world.add(Body::dynamic(Shape::rect(20, 4)).at((x, 0))).unwrap());
        world.add_joint(Joint::hinge(ends[0], ends[1], (10, 0)))?;
        world.teleport(ends[1], (26, 8))?;
        run(&mut world, 60);
        assert!(widest_gap(&world) < 0.5);
        for id in ends {
            assert_at(speed(&world, id), (0.0, 0.0), 1.0);
            assert_near(spin(&world, id), 0.0, 0.1);
        }
    }

    fn a_weld_holds_however_far_off_its_point_is() {
        let mut world = empty::<S>();
        let a = world.add(Body::dynamic(Shape::rect(6, 4)).velocity((0, 200)))?;
        let b = world.add(Body::dynamic(Shape::rect(8, 8)).at((60, 0)))?;
        world.add_joint(Joint::weld(a, b, (20, 150)))?;
        for _ in 0..120 {
            run(&mut world, 1);
            assert_near(distance(place(&world, a), place(&world, b)), 60.0, 0.5);
        }
    }
}

#[test]
fn joints_take_no_memory_until_they_have_capacity() {
    let size_with = [
        size_of::<World<Fixed, 8, 8, 8, 0>>(),
        size_of::<World<Fixed, 8, 8, 8, 2>>(),
        size_of::<World<Fixed, 8, 8, 8, 4>>(),
    ];
    assert!(size_with[1] > size_with[0]);
    assert_eq!(size_with[2] - size_with[1], size_with[1] - size_with[0]);
}

//! Among things that move.

use carom::*;

use crate::stage::{Stage, block, stages};

in_both_scalars!(
    rides_a_platform_that_changes_course,
    rides_a_turning_platform,
    is_picked_up_by_a_rising_one_way_platform,
    is_caught_by_a_platform_at_any_speed,
    drops_through_a_sinking_platform,
    falls_when_its_platform_is_removed,
    is_shoved_but_never_through_a_wall,
    pushes_a_crate_up_to_a_wall,
    cannot_push_what_is_too_heavy,
    bats_a_ball_that_comes_at_it,
    stands_on_a_crate,
    is_not_shoved_by_a_crate_that_leans_on_it,
    characters_block_each_other,
    sensors_notice_it,
    filters_let_it_through,
    a_copy_replays_the_same,
);

pub fn add_platform<S: Scalar>(
    stage: &mut Stage<S>,
    collider: Collider<S>,
    velocity: (i32, i32),
) -> BodyId {
    stage
        .world
        .add(Body::kinematic(collider).velocity(velocity))
        .unwrap()
}

pub fn add_crate<S: Scalar>(stage: &mut Stage<S>, x: i32, mass: f32) -> BodyId {
    stage
        .world
        .add(Body::dynamic(Shape::rect(16, 16)).at((x, -8)).mass(mass))
        .unwrap()
}

pub fn position<S: Scalar>(stage: &Stage<S>, body: BodyId) -> (f64, f64) {
    let position = stage.world.body(body).unwrap().position();
    (position.x.to_f64(), position.y.to_f64())
}

fn rides_a_platform_that_changes_course<S: Scalar>() {
    for is_one_way in [false, true] {
        for mut stage in stages::<S>(0.0, 0.0) {
            let deck = block((-20.0, 0.0), (20.0, 4.0));
            let platform = add_platform(
                &mut stage,
                if is_one_way {
                    deck.one_way((0, -1))
                } else {
                    deck
                },
                (0, 0),
            );
            stage.step(0.0);
            for velocity in [(70, 0), (0, -900), (0, 900), (-200, 130), (45, -33), (0, 0)] {
                stage.world.set_velocity(platform, velocity).unwrap();
                for _ in 0..20 {
                    stage.stroll(0.0, 1);
                    let (x, y) = position(&stage, platform);
                    stage.assert_feet(x, y);
                }
            }
        }
    }
}

fn rides_a_turning_platform<S: Scalar>() {
    for spin in [-0.5, 0.5] {
        for mut stage in stages::<S>(40.0, 0.0) {
            let plank = Body::kinematic(block((-60.0, 0.0), (60.0, 4.0)));
            let plank = stage.world.add(plank).unwrap();
            stage.step(0.0);
            stage.world.set_spin(plank, spin).unwrap();
            stage.stroll(0.0, 60);
            let (x, y) = stage.feet();
            assert!(
                (x - 40.0 * f64::cos(spin)).abs() < 3.0 && (y - 40.0 * f64::sin(spin)).abs() < 4.0,
                "{x} {y}"
            );
        }
    }
}

fn is_picked_up_by_a_rising_one_way_platform<S: Scalar>() {
    for mut stage in stages::<S>(0.0, 0.0) {
        stage.add_floor();
        add_platform(
            &mut stage,
            block((-20.0, 31.0), (20.0, 33.0)).one_way((0, -1)),
            (0, -240),
        );
        stage.run(0.0, 30);
        stage.assert_feet(0.0, -89.0);
    }
}

fn is_caught_by_a_platform_at_any_speed<S: Scalar>() {
    for (speed, height) in [900, 1_500, 9_000]
        .into_iter()
        .flat_map(|speed| (100..140).map(move |height| (speed, height)))
    {
        for mut stage in stages::<S>(0.0, -f64::from(height)) {
            let platform = add_platform(&mut stage, block((-50.0, 0.0), (50.0, 4.0)), (0, -speed));
            stage.run(0.0, 12);
            stage.assert_feet(0.0, position(&stage, platform).1);
        }
    }
}

fn drops_through_a_sinking_platform<S: Scalar>() {
    for mut stage in stages::<S>(0.0, -1.0) {
        let deck = block((-20.0, 0.0), (20.0, 2.0)).one_way((0, -1));
        let platform = add_platform(&mut stage, deck, (0, 90));
        assert!(stage.run(0.0, 60).ground.is_some());
        stage.hero.drop_through();
        assert!(stage.run(0.0, 30).ground.is_none());
        assert!(stage.feet().1 > position(&stage, platform).1 + 30.0);
    }
}

fn falls_when_its_platform_is_removed<S: Scalar>() {
    for mut stage in stages::<S>(0.0, 0.0) {
        let platform = add_platform(&mut stage, block((-20.0, 0.0), (20.0, 4.0)), (60, 0));
        stage.stroll(0.0, 5);
        stage.world.remove(platform).unwrap();
        add_platform(&mut stage, block((-20.0, 900.0), (20.0, 904.0)), (-600, 0));
        let (x, _) = stage.feet();
        assert!(stage.run(0.0, 10).ground.is_none());
        assert_eq!(stage.feet().0, x);
    }
}

fn is_shoved_but_never_through_a_wall<S: Scalar>() {
    for mut stage in stages::<S>(0.0, 0.0) {
        stage.add_floor();
        stage.add(Shape::segment((65, -99), (65, 0)));
        add_platform(&mut stage, block((-45.0, -30.0), (-15.0, 0.0)), (120, 0));
        assert!(!stage.run(0.0, 30).is_crushed);
        stage.assert_feet(50.0, 0.0);
        assert!(stage.run(0.0, 7).is_crushed);
        stage.assert_feet(60.0, 0.0);
        stage.run(0.0, 60);
        assert!(
            stage.feet().0 < 60.05 && stage.feet().1 < 0.05,
            "{:?}",
            stage.feet()
        );
    }
}

fn pushes_a_crate_up_to_a_wall<S: Scalar>() {
    for mut stage in stages::<S>(0.0, 0.0) {
        stage.add_floor();
        stage.add(block((120.0, -99.0), (130.0, 0.0)));
        let load = add_crate(&mut stage, 20, 256.0);
        stage.run(0.0, 90);
        assert_eq!(stage.run(60.0, 60).wall.unwrap().part.body, Some(load));
        assert!(stage.feet().0 > 50.0, "{:?}", stage.feet());
        for _ in 0..200 {
            assert!(!stage.step(60.0).is_crushed);
            assert!(
                stage
                    .world
                    .events()
                    .all(|event| event.kind != EventKind::Crush)
            );
        }
        let (x, y) = position(&stage, load);
        assert!((x - 112.0).abs() < 0.5 && (y + 8.0).abs() < 0.5, "{x} {y}");
        assert!((stage.feet().0 - 99.0).abs() < 0.5);
    }
}

fn cannot_push_what_is_too_heavy<S: Scalar>() {
    for mut stage in stages::<S>(0.0, 0.0) {
        stage.add_floor();
        let load = add_crate(&mut stage, 20, 5000.0);
        stage.run(60.0, 120);
        assert!(
            position(&stage, load).0 < 20.5,
            "{:?}",
            position(&stage, load)
        );
    }
}

fn bats_a_ball_that_comes_at_it<S: Scalar>() {
    for x in 20..60 {
        for mut stage in stages::<S>(0.0, 0.0) {
            stage.add_floor();
            let ball = Collider::new(Shape::circle(3)).bounciness(1).friction(0);
            let ball = Body::dynamic(ball).gravity_scale(0).at((x, -8));
            let ball = stage.world.add(ball.velocity((-100, 0))).unwrap();
            let mut blows = Vec::new();
            for _ in 0..30 {
                stage.step(120.0);
                blows.extend(
                    stage
                        .world
                        .events()
                        .map(|event| (event.kind, event.speed.round_px())),
                );
            }
            assert_eq!(blows, [(EventKind::Impact, 220)], "{x}");
            assert_eq!(stage.world.body(ball).unwrap().velocity().x.round_px(), 340);
        }
    }
}

fn stands_on_a_crate<S: Scalar>() {
    for mut stage in stages::<S>(2.0, -60.0) {
        stage.add_floor();
        let load = add_crate(&mut stage, 0, 256.0);
        stage.run(0.0, 60);
        stage.stroll(0.0, 120);
        let ((x, y), feet) = (position(&stage, load), stage.feet());
        assert!(
            x.abs() < 0.1 && (y + 8.0).abs() < 0.2 && (feet.1 + 16.0).abs() < 0.2,
            "{x} {y} {feet:?}"
        );
        assert!(stage.world.body(load).unwrap().is_asleep());
    }
}

fn is_not_shoved_by_a_crate_that_leans_on_it<S: Scalar>() {
    for mut stage in stages::<S>(0.0, 0.0) {
        stage.add(block((-500.0, 0.0), (500.0, 20.0)).friction(0));
        let crate_on_ice = Body::dynamic(Collider::new(Shape::rect(8, 8)).friction(0));
        let crate_on_ice = crate_on_ice.at((-10, -4)).velocity((100, 0));
        stage.world.add(crate_on_ice).unwrap();
        stage.run(0.0, 300);
        let (x, _) = stage.feet();
        assert!(x.abs() < 0.5, "{:?} is at {x}", stage.figure);
    }
}

fn characters_block_each_other<S: Scalar>() {
    for mut stage in stages::<S>(-20.5, 0.0) {
        stage.add_floor();
        let mut rival = Character::new(&mut stage.world, stage.figure, (20, -8)).unwrap();
        for tick in 0..60 {
            rival.move_and_slide(&mut stage.world, (-60, 10)).unwrap();
            stage.step(60.0);
            if tick > 20 {
                stage.assert_feet(-5.5, 0.0);
                assert!((position(&stage, rival.body()).0 - 4.5).abs() < 0.6);
            }
        }
    }
}

fn sensors_notice_it<S: Scalar>() {
    for speed in [60.0, 6000.0] {
        for mut stage in stages::<S>(0.0, 0.0) {
            stage.add_floor();
            stage.add(Collider::new(Shape::circle(3).translated((30, -8))).sensor());
            let mut kinds = Vec::new();
            for _ in 0..(6000.0 / speed) as u32 {
                stage.stroll(speed, 1);
                kinds.extend(stage.world.events().map(|event| event.kind));
            }
            assert_eq!(kinds, [EventKind::Enter, EventKind::Exit]);
        }
    }
}

fn filters_let_it_through<S: Scalar>() {
    for mut stage in stages::<S>(0.0, 0.0) {
        stage.add_floor();
        stage.add(block((20.0, -99.0), (30.0, 0.0)).filter(Filter::on(2).ignoring(1)));
        stage.stroll(60.0, 60);
        stage.assert_feet(60.0, 0.0);
    }
}

fn a_copy_replays_the_same<S: Scalar>() {
    for mut stage in stages::<S>(0.0, 0.0) {
        stage.add_floor();
        add_crate(&mut stage, 30, 100.0);
        stage.run(50.0, 30);
        let mut copy = stage.clone();
        assert_eq!(stage.run(70.0, 60), copy.run(70.0, 60));
        assert_eq!(stage.world.hash(), copy.world.hash());
    }
}

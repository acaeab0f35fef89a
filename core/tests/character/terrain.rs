//! Among things that stand still.

use carom::*;

use crate::stage::{block, stages};

in_both_scalars!(
    reports_ground_wall_and_ceiling,
    crosses_floor_seams,
    slides_down_wall_seams,
    follows_tile_slopes,
    climbs_only_up_to_the_slope_limit,
    slides_down_a_steep_slope_and_stands_in_a_crevice,
    takes_steps_up_to_its_step_height,
    falls_off_a_ledge,
    jumps_up_and_drops_down_through_one_way_platforms,
    walks_from_a_one_way_tile_down_a_slope,
    is_carried_by_conveyors,
    passes_through_nothing_at_full_speed,
    gets_out_of_an_overlap,
    slides_along_every_wall_when_seen_from_above,
);

static ROOM: AsciiTiles = AsciiTiles::new(&[
    r"####################",
    r"#..................#",
    r"#..................#",
    r"#..................#",
    r"####################",
]);

pub static HILLS: AsciiTiles = AsciiTiles::new(&[
    r"########################",
    r"#......................#",
    r"#..---.............##..#",
    r"#......................#",
    r"#....../##\............#",
    r"#...../####\/\../\.....#",
    r"########################",
]);

fn reports_ground_wall_and_ceiling<S: Scalar>() {
    for mut stage in stages::<S>(40.0, 50.0) {
        stage.world.set_tiles(&ROOM, (0, 0), 16).unwrap();
        assert!(stage.step(0.0).ground.is_none());
        let ground = stage.run(0.0, 30).ground.unwrap();
        assert_eq!(
            (ground.normal, ground.part.tile),
            (vec2(0, -1), Some((2, 4)))
        );
        assert!(stage.hero.is_on_ground());

        let movement = stage.run(-90.0, 30);
        assert_eq!(
            (movement.wall.unwrap().normal, movement.velocity),
            (vec2(1, 0), Vec2::ZERO)
        );
        stage.assert_feet(21.0, 64.0);

        let movement = stage.go((60, -3000));
        assert_eq!(
            (movement.ceiling.unwrap().normal, movement.velocity),
            (vec2(0, 1), vec2(60, 0))
        );
        assert!(!stage.hero.is_on_ground());
        stage.assert_feet(22.0, 32.0);
    }
}

fn crosses_floor_seams<S: Scalar>() {
    for (speed, left, top) in [
        (7.0, 0.0, 0.0),
        (60.0, 0.0, 0.0),
        (233.0, -0.3, 0.7),
        (120.0, 15_000.0, -16_000.0),
    ] {
        for mut stage in stages::<S>(left + 40.0, top + 64.0) {
            stage.world.set_tiles(&ROOM, (left, top), 16).unwrap();
            for speed in [speed, -speed] {
                let (start, _) = stage.feet();
                for _ in 0..60 {
                    stage.stroll(speed, 1);
                    stage.assert_feet(stage.feet().0, top + 64.0);
                }
                stage.assert_feet(start + speed, top + 64.0);
            }
        }
    }
}

fn slides_down_wall_seams<S: Scalar>() {
    for mut stage in stages::<S>(21.0, 32.0) {
        stage.world.set_tiles(&ROOM, (0, 0), 16).unwrap();
        for tick in 1..32 {
            let movement = stage.go((-200, 60));
            assert!(
                movement.wall.is_some() && movement.ground.is_none(),
                "{movement:?}"
            );
            stage.assert_feet(21.0, 32.0 + f64::from(tick));
        }
    }
}

fn follows_tile_slopes<S: Scalar>() {
    for (speed, ticks) in [(20.0, 840), (60.0, 280), (140.0, 120), (420.0, 40)] {
        for mut stage in stages::<S>(60.0, 96.0) {
            stage.world.set_tiles(&HILLS, (0, 0), 16).unwrap();
            stage.stroll(speed, ticks);
            stage.assert_feet(340.0, 96.0);
            stage.stroll(-speed, ticks);
            stage.assert_feet(60.0, 96.0);
        }
    }
}

fn ramp<S: Scalar>(degrees: f64) -> Shape<S> {
    Shape::segment((0, 0), (400, 0)).rotated(Angle::degrees(-degrees))
}

fn climbs_only_up_to_the_slope_limit<S: Scalar>() {
    for (degrees, limit) in [
        (10.0, 50),
        (49.0, 50),
        (51.0, 50),
        (80.0, 50),
        (31.0, 30),
        (69.0, 70),
    ] {
        for mut stage in stages::<S>(-20.0, 0.0) {
            stage.hero = stage.hero.slope_limit(Angle::degrees(limit)).step_height(0);
            stage.add_floor();
            stage.add(ramp(degrees));
            if degrees > f64::from(limit) {
                assert!(stage.run(60.0, 90).wall.is_some());
                assert!(
                    stage.feet().1 > -0.05 && stage.hero.is_on_ground(),
                    "{degrees} {:?}",
                    stage.feet()
                );
                continue;
            }
            stage.stroll(60.0, 90);
            let (x, y) = stage.feet();
            assert!((x - 70.0).abs() < 0.05 && y < -10.0, "{degrees}: {x} {y}");
            stage.stroll(0.0, 120);
            stage.assert_feet(x, y);
            stage.stroll(-180.0, 30);
            stage.assert_feet(-20.0, 0.0);
        }
    }
}

fn slides_down_a_steep_slope_and_stands_in_a_crevice<S: Scalar>() {
    for mut stage in stages::<S>(30.0, -150.0) {
        stage.add(ramp(70.0));
        stage.add(ramp(110.0));
        assert!(stage.run(100.0, 25).ground.is_none());
        assert!(stage.run(100.0, 60).ground.is_some());
        assert!(stage.feet().0.abs() < 0.05, "{:?}", stage.feet());
    }
}

fn takes_steps_up_to_its_step_height<S: Scalar>() {
    for speed in [15.0, 60.0, 300.0] {
        for (height, headroom, is_taken) in [
            (1.0, 99.0, true),
            (4.0, 99.0, true),
            (4.2, 99.0, false),
            (3.0, 17.0, true),
            (3.0, 15.0, false),
        ] {
            for mut stage in stages::<S>(-10.0, 0.0) {
                stage.add_floor();
                stage.add(block((0.0, -height), (99.0, 0.0)));
                stage.add(block((0.0, -200.0), (99.0, -height - headroom)));
                stage.step(0.0);
                let ticks = (1800.0 / speed) as u32;
                if is_taken {
                    stage.stroll(speed, ticks);
                    stage.assert_feet(20.0, -height);
                    stage.stroll(-speed, ticks);
                    stage.assert_feet(-10.0, 0.0);
                } else {
                    let movement = stage.run(speed, ticks);
                    assert!(
                        movement.wall.or(movement.ceiling).is_some()
                            && movement.velocity.x == S::ZERO,
                        "{movement:?}"
                    );
                    assert!(stage.feet().0 < 0.0, "{height} {speed} {:?}", stage.feet());
                }
            }
        }
    }
}

fn falls_off_a_ledge<S: Scalar>() {
    for mut stage in stages::<S>(490.0, 0.0) {
        stage.add_floor();
        stage.stroll(60.0, 13);
        assert!(stage.run(60.0, 30).ground.is_none());
        assert!(stage.feet().1 > 40.0);
    }
}

fn walks_from_a_one_way_tile_down_a_slope<S: Scalar>() {
    static RAMP: AsciiTiles = AsciiTiles::new(&[r"--\...", r"...###"]);
    for mut stage in stages::<S>(20.0, 0.0) {
        stage.world.set_tiles(&RAMP, (0, 0), 16).unwrap();
        stage.hero = stage.hero.snap_distance(1);
        stage.run(0.0, 2);
        stage.stroll(12.0, 200);
        stage.assert_feet(60.0, 16.0);
    }
}

fn jumps_up_and_drops_down_through_one_way_platforms<S: Scalar>() {
    static LEDGE: AsciiTiles = AsciiTiles::new(&["------"]);
    for is_tile in [true, false] {
        for mut stage in stages::<S>(-20.0, 0.0) {
            stage.add_floor();
            if is_tile {
                stage.world.set_tiles(&LEDGE, (0, -10), 16).unwrap();
            } else {
                stage.add(block((0.0, -10.0), (96.0, -6.0)).one_way((0, -1)));
            }
            stage.stroll(60.0, 40);
            // A jump that falls short is not nudged up.
            stage.go((60, -100));
            stage.run(60.0, 24);
            stage.assert_feet(45.0, 0.0);

            assert!(stage.go((0, -200)).ceiling.is_none());
            stage.run(0.0, 50);
            stage.stroll(60.0, 30);
            stage.assert_feet(75.0, -10.0);
            // In the air there is nothing to drop through.
            stage.go((0, -100));
            while !stage.hero.is_on_ground() {
                stage.hero.drop_through();
                stage.step(0.0);
            }
            stage.assert_feet(75.0, -10.0);
            for _ in 0..2 {
                stage.hero.drop_through();
                stage.run(0.0, 30);
                stage.assert_feet(75.0, 0.0);
            }
        }
    }
}

fn is_carried_by_conveyors<S: Scalar>() {
    static BELT: AsciiTiles =
        AsciiTiles::new(&["########"]).material(Material::new().conveyor(30.0));
    for is_tile in [true, false] {
        for mut stage in stages::<S>(20.0, 0.0) {
            if is_tile {
                stage.world.set_tiles(&BELT, (0, 0), 16).unwrap();
            } else {
                stage.add(block((0.0, 0.0), (128.0, 16.0)).conveyor(30));
            }
            stage.add(block((80.0, -50.0), (90.0, 0.0)));
            stage.stroll(0.0, 61);
            stage.assert_feet(50.0, 0.0);
            stage.stroll(-30.0, 60);
            stage.assert_feet(50.0, 0.0);
            stage.run(0.0, 90);
            stage.assert_feet(75.0, 0.0);
        }
    }
}

fn passes_through_nothing_at_full_speed<S: Scalar>() {
    for mut stage in stages::<S>(0.0, -300.0) {
        stage.add(Shape::segment((-900, 0), (900, 0)));
        stage.add(Shape::segment((400, -900), (400, 900)));
        stage.go((22_000, 22_000));
        stage.go((30_000, 0));
        stage.assert_feet(395.0, 0.0);
    }
}

fn gets_out_of_an_overlap<S: Scalar>() {
    for (x, y) in [(40.0, 66.0), (48.0, 74.0), (44.0, 67.0), (18.0, 66.0)] {
        for mut stage in stages::<S>(x, y) {
            stage.world.set_tiles(&ROOM, (0, 0), 16).unwrap();
            assert!(!stage.run(0.0, 20).is_crushed);
            let (end, height) = stage.feet();
            assert!(
                (height - 64.0).abs() < 0.05 && (end - x).abs() < 4.0,
                "{x} {y}: {end} {height}"
            );
        }
    }
}

fn slides_along_every_wall_when_seen_from_above<S: Scalar>() {
    for mut stage in stages::<S>(40.0, 60.0) {
        stage.hero = stage.hero.top_down();
        stage.world.set_tiles(&ROOM, (0, 0), 16).unwrap();
        for _ in 0..20 {
            assert!(stage.go((60, 60)).ground.is_none());
        }
        stage.assert_feet(60.0, 64.0);
        assert_eq!(stage.go((60, 60)).velocity, vec2(60, 0));
        stage.go((30_000, 600));
        stage.assert_feet(299.0, 64.0);
    }
}

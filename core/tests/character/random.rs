//! Seeded random moves, which must never end inside a wall.

use carom::*;
use fastrand::Rng;

use crate::stage::stages;
use crate::terrain::HILLS;

in_both_scalars!(
    random_play_stays_out_of_the_walls,
    wild_moves_never_enter_a_shape,
);

fn random_play_stays_out_of_the_walls<S: Scalar>() {
    for mut stage in stages::<S>(60.0, 96.0) {
        stage.world.set_tiles(&HILLS, (0, 0), 16).unwrap();
        stage.add(Shape::circle(9).translated((40, 99)));
        stage.add(
            Shape::rect(40, 4)
                .rotated(Angle::degrees(-25))
                .translated((340, 88)),
        );
        let (mut rng, mut speed, mut columns) = (Rng::with_seed(5), 0.0, 0u32);
        for _ in 0..20_000 {
            if rng.u8(..25) == 0 {
                speed = (rng.f64() - 0.5) * [60.0, 400.0, 4000.0][rng.usize(..3)];
            }
            let movement = match rng.u8(..40) {
                0 if stage.hero.is_on_ground() => stage.go((speed, -rng.f64() * 500.0)),
                _ => stage.step(speed),
            };
            let (x, y) = stage.feet();
            assert!(
                !movement.is_crushed && movement.velocity.y < num(900),
                "{x} {y} {movement:?}"
            );
            let core = Shape::capsule((x, y - 11.0), (x, y - 5.0), 4.95);
            stage
                .world
                .overlapping(&core, Filter::ALL.except(stage.hero.body()), |part| {
                    let tile = part.tile.map(|(column, row)| HILLS.tile(column, row).shape);
                    assert_eq!(
                        tile,
                        Some(TileShape::OneWay),
                        "{:?} at {x} {y}",
                        stage.figure
                    );
                });
            columns |= 1 << (x / 16.0) as u32;
        }
        assert_eq!(columns, (1 << 23) - 2);
    }
}

fn wild_moves_never_enter_a_shape<S: Scalar>() {
    let mut rng = Rng::with_seed(6);
    for round in 0..150 {
        let (x, y) = [(0.0, 0.0), (-15_800.0, 15_800.0)][round % 2];
        for mut stage in stages::<S>(x, y) {
            stage.hero = stage
                .hero
                .slope_limit(Angle::degrees(rng.u8(..=85)))
                .step_height(rng.u8(..20));
            if round % 5 == 0 {
                stage.hero = stage.hero.top_down();
            }
            // A ring of long walls that it must not leave, with rubble inside.
            let mut shapes = Vec::new();
            for index in 0..24 {
                let (size, reach) = (rng.u8(1..30), rng.u8(50..110));
                let shape = match index {
                    0..6 => Shape::segment((-250, 120), (250, 120)),
                    _ if index % 3 == 0 => Shape::circle(size).translated((0, reach)),
                    _ if index % 3 == 1 => Shape::rect(size, 9).translated((0, reach)),
                    _ => Shape::triangle((0, 0), (size, 3), (4, 20))
                        .unwrap()
                        .translated((0, reach)),
                };
                let degrees = index * 60
                    + if index < 6 {
                        round
                    } else {
                        rng.usize(..2) * rng.usize(..60)
                    };
                shapes.push(shape.rotated(Angle::degrees(degrees)).translated((x, y)));
                stage.add(shapes[index]);
            }
            for _ in 0..60 {
                let speed = [100.0, 1000.0, 22_000.0][rng.usize(..3)];
                let movement = stage.go((
                    (rng.f64() * 2.0 - 1.0) * speed,
                    (rng.f64() * 1.3 - 0.3) * speed,
                ));
                let feet = stage.feet();
                let figure = stage.figure.translated((feet.0, feet.1 - 8.0));
                let depths = shapes.iter().filter_map(|shape| figure.contact(shape));
                let depth =
                    depths.fold(0.0, |deepest, contact| contact.depth.to_f64().max(deepest));
                assert!(
                    depth < 0.125 && !movement.is_crushed,
                    "round {round}: {depth} deep"
                );
                assert!(
                    f64::hypot(feet.0 - x, feet.1 - y) < 150.0,
                    "round {round}: {feet:?}"
                );
            }
        }
    }
}

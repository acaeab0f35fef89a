//! What a move does in an empty world, and what it refuses.

use carom::*;

use crate::stage::stages;

in_both_scalars!(
    stays_put_unless_it_is_moved,
    stops_at_the_edge_of_the_range,
    bad_input_is_refused,
);

fn stays_put_unless_it_is_moved<S: Scalar>() {
    for mut stage in stages::<S>(0.0, 0.0) {
        stage.go((600, 60));
        stage.world.tick();
        stage.assert_feet(10.0, 1.0);
    }
}

fn stops_at_the_edge_of_the_range<S: Scalar>() {
    for mut stage in stages::<S>(-16_000.0, 16_000.0) {
        for _ in 0..3 {
            stage.go((-20_000, 20_000));
        }
        stage.assert_feet(-16_199.0, 16_207.0);
        // Or the game's gravity would speed it up until it is refused.
        assert_eq!(stage.run(0.0, 5).velocity, carom::Vec2::ZERO);
    }
}

fn bad_input_is_refused<S: Scalar>() {
    let [mut stage, _] = stages::<S>(0.0, 0.0);
    let (hero, hash) = (stage.hero, stage.world.hash());
    for (mut hero, speed, quantity) in [
        (hero, f64::NAN, Quantity::Speed),
        (hero, 1e9, Quantity::Speed),
        (hero.step_height(-1), 0.0, Quantity::Size),
        (hero.snap_distance(f64::NAN), 0.0, Quantity::Size),
        (
            hero.slope_limit(Angle::degrees(90)),
            0.0,
            Quantity::Direction,
        ),
        (hero.strength(f32::NAN), 0.0, Quantity::Force),
    ] {
        assert_eq!(
            hero.move_and_slide(&mut stage.world, (speed, 0)),
            Err(Error::OutOfRange(quantity))
        );
    }
    assert_eq!(stage.world.hash(), hash);
    stage.world.remove(hero.body()).unwrap();
    assert_eq!(
        stage.hero.move_and_slide(&mut stage.world, (0, 0)),
        Err(Error::StaleHandle)
    );
}

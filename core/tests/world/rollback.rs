//! The same inputs give the same bits: after a restore, at any frame rate, with any capacities.

use crate::kit::*;

fn build<S: Scalar>(world: &mut WorldView<S>) -> Result<BodyId, Error> {
    world.set_gravity((0, 400))?;
    add_room(world, 60);
    world.add_static(Collider::new(Shape::rect(20, 20)).sensor())?;
    let shapes = [
        Shape::circle(5),
        Shape::rect(12, 8),
        Shape::capsule((-4, 0), (4, 0), 3),
        Shape::triangle((-6, 4), (6, 4), (0, -6))?,
    ];
    let mut last = BodyId::NONE;
    for i in 0..12 {
        let collider = Collider::new(shapes[i % 4])
            .bounciness(0.3)
            .rolling_resistance(0.1);
        last = world.add(Body::dynamic(collider).at((i as i32 % 6 * 19 - 48, i / 6 * 20 + i)))?;
    }
    let bob = world.add(Body::dynamic(Shape::circle(4)).at((30, -50)))?;
    world.add_joint(Joint::rope(None, bob, (0, -55), (30, -50)))?;
    Ok(last)
}

/// A game's tick: an input that depends on the events, as a player's would.
fn play<S: Scalar>(world: &mut WorldView<S>, player: BodyId, tick: u32) -> u32 {
    if tick % 150 == 40 {
        world
            .add_velocity(player, (-100 - world.events().count() as i32, -250))
            .unwrap();
    }
    world.tick();
    world.hash()
}

in_both_scalars! {
    fn a_restored_snapshot_replays_the_same() {
        let (mut world, mut saved) = (empty::<S>(), empty::<S>());
        let player = build(&mut world)?;
        let mut has_slept = false;
        for start in (0..600).step_by(50) {
            saved.clone_from(&world);
            let first: Vec<_> = (start..start + 50).map(|tick| (play(&mut world, player, tick), world.events().collect::<Vec<_>>())).collect();
            world.clone_from(&saved);
            let second: Vec<_> = (start..start + 50).map(|tick| (play(&mut world, player, tick), world.events().collect())).collect();
            assert_eq!(first, second);
            has_slept |= world.bodies().any(|body| body.is_asleep());
        }
        assert!(has_slept);
    }

    fn capacities_and_earlier_use_change_nothing() {
        let (mut large, mut small) = (Box::<World<S, 200, 300, 400, 9, 9, 99>>::default(), World::<S, 13, 18, 48, 1, 3, 64>::new());
        let player = build(&mut large)?;
        (0..99).for_each(|tick| _ = play(&mut large, player, tick));
        large.clear();
        let players = [build(&mut large)?, build(&mut small)?];
        for tick in 0..400 {
            assert_eq!(play(&mut large, players[0], tick), play(&mut small, players[1], tick));
        }
    }

    fn the_frame_rate_changes_nothing() {
        let paces: [&[u32]; 5] = [&[41_667], &[33_333], &[16_667], &[6_944], &[1_000, 49_000, 16_000, 7, 23_456]];
        let hashes = paces.map(|frames| {
            let (mut world, mut clock, mut hashes) = (empty::<S>(), Clock::new(60), Vec::new());
            let player = build(&mut world).unwrap();
            for &micros in frames.iter().cycle() {
                for _ in 0..clock.advance(micros) {
                    hashes.push(play(&mut world, player, hashes.len() as u32));
                }
                if hashes.len() >= 240 {
                    break;
                }
            }
            hashes[239]
        });
        assert_eq!(hashes, [hashes[0]; 5]);
    }

    fn the_hash_notices_how_a_joint_was_made() {
        let (hinge, slider) = (|body| Joint::hinge(None, body, (0, 0)), |body, axis: (i32, i32)| Joint::slider(None, body, (0, 0), axis));
        let mut hashes: Vec<_> = (0..5).map(|kind| {
            let mut world = empty::<S>();
            let body = world.add(Body::dynamic(Shape::circle(4))).unwrap();
            let joints = [hinge(body), hinge(body).collides(true), hinge(body).limits(0, 0), slider(body, (1, 0)), slider(body, (0, 1))];
            world.add_joint(joints[kind]).unwrap();
            world.hash()
        }).collect();
        hashes.sort();
        hashes.dedup();
        assert_eq!(hashes.len(), 5);
    }

    fn the_hash_notices_one_bit() {
        let mut worlds = [empty::<S>(), empty::<S>()];
        for (world, x) in worlds.iter_mut().zip([1.0, 1.0 + 1.0 / 65536.0]) {
            world.add(Body::dynamic(Shape::circle(4)).at((x, 0)))?;
        }
        assert_ne!(worlds[0].hash(), worlds[1].hash());
    }
}

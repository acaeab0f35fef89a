//! Queries and edits of a world, at places all over a room of 240 px.

use super::{Dice, measure};
use crate::each_tier;
use crate::on_chip::free_ram;
use carom::{Body, Character, Filter, Scalar, Shape, Vec2, World, WorldView, vec2};
use core::hint::black_box;

pub fn measure_all<S: Scalar>(world: &mut WorldView<S>, tier: usize) {
    queries(world);
    controls(world);
    edits(world);
    character(world);
    // SAFETY: `world` is of this tier, and is not used again.
    unsafe { each_tier!(snapshot, S)[tier]() }
}

fn place<S: Scalar>(_: &mut WorldView<S>, dice: &mut Dice) -> Vec2<S> {
    dice.point(120, 110)
}

fn queries<S: Scalar>(world: &mut WorldView<S>) {
    let all = Filter::ALL;
    let ray = |world: &mut _, dice: &mut _| (place(world, dice), place(world, dice));
    let moving = |shape: Shape<S>| {
        move |world: &mut _, dice: &mut Dice| {
            (shape.translated(place(world, dice)), dice.point::<S>(0, 32))
        }
    };
    let (circle, rect) = (moving(Shape::circle(8)), moving(Shape::rect(16, 16)));
    measure(["world: at_point", ""], world, place, |world, &point| {
        world.at_point(point, all, |part| _ = black_box(part))
    });
    measure(["world: cast_ray", ""], world, ray, |world, &(from, to)| {
        world.cast_ray(from, to, all)
    });
    for (kind, case) in [(", circle", circle), (", box", rect)] {
        measure(
            ["world: overlapping", kind],
            world,
            case,
            |world, (shape, _)| world.overlapping(shape, all, |part| _ = black_box(part)),
        );
        measure(
            ["world: cast_shape", kind],
            world,
            case,
            |world, (shape, by)| world.cast_shape(shape, *by, all),
        );
    }
    measure(["world: hash", ""], world, place, |world, _| world.hash());
}

/// What a game may call for each of its bodies in each tick.
fn controls<S: Scalar>(world: &mut WorldView<S>) {
    let first = world.bodies().next().expect("there are balls");
    let (ball, home, velocity) = (first.id(), first.position(), first.velocity());
    measure(
        ["world: body", ", its position and velocity"],
        world,
        place,
        |world, _| {
            world
                .body(ball)
                .map(|ball| (ball.position(), ball.velocity()))
        },
    );
    let push = |_: &mut _, dice: &mut Dice| dice.point::<f32>(0, 1_000);
    measure(["world: apply_force", ""], world, push, |world, &force| {
        assert!(world.apply_force(ball, force).is_ok())
    });
    measure(
        ["world: apply_impulse_at", ""],
        world,
        push,
        |world, &impulse| {
            assert!(
                world
                    .apply_impulse_at(ball, impulse, home + vec2(1, 2))
                    .is_ok()
            )
        },
    );
    measure(
        ["world: add_velocity", ""],
        world,
        place,
        |world, &change| assert!(world.add_velocity(ball, change).is_ok()),
    );
    measure(
        ["world: set_velocity", ""],
        world,
        place,
        |world, &velocity| assert!(world.set_velocity(ball, velocity).is_ok()),
    );
    measure(["world: teleport", ""], world, place, |world, &place| {
        assert!(world.teleport(ball, place).is_ok())
    });
    assert!(world.teleport(ball, home).is_ok() && world.set_velocity(ball, velocity).is_ok());
}

/// Each removal is undone, and each addition has a removal before it, so the count stays the same.
fn edits<S: Scalar>(world: &mut WorldView<S>) {
    let count = world.bodies().count();
    let ball = |at: Vec2<S>| Body::dynamic(Shape::circle(3)).at(at);
    let any_body = |world: &mut WorldView<S>, dice: &mut Dice| {
        if world.bodies().count() < count {
            assert!(world.add(ball(dice.point(120, 110))).is_ok());
        }
        let body = world.bodies().nth(dice.below(count as u32) as usize);
        body.map(|body| body.id()).expect("the world is full again")
    };
    let make_room = |world: &mut WorldView<S>, dice: &mut Dice| {
        let body = any_body(world, dice);
        assert!(world.remove(body).is_ok());
        ball(place(world, dice))
    };
    measure(["world: remove", ""], world, any_body, |world, &body| {
        assert!(world.remove(body).is_ok())
    });
    measure(["world: add", ""], world, make_room, |world, &ball| {
        assert!(world.add(ball).is_ok())
    });
}

/// It takes the place of a ball, and pushes those in its way.
fn character<S: Scalar>(world: &mut WorldView<S>) {
    let ball = world.bodies().next().expect("there are balls").id();
    assert!(world.remove(ball).is_ok());
    let Ok(hero) = Character::new(world, Shape::rect(10, 16), (20, 120)) else {
        panic!("there is room for it");
    };
    measure(
        ["world: move_and_slide", ", top down"],
        &mut (world, hero.top_down()),
        |(world, _), _| _ = world.tick(),
        |(world, hero), ()| assert!(hero.move_and_slide(world, (120, 30)).is_ok()),
    );
}

/// # Safety
/// The world in free RAM must be of this tier, and not in use.
unsafe fn snapshot<
    S: Scalar,
    const BODIES: usize,
    const SHAPES: usize,
    const CONTACTS: usize,
    const JOINTS: usize,
    const POLYGONS: usize,
    const EVENTS: usize,
>() {
    let world = free_ram::<World<S, BODIES, SHAPES, CONTACTS, JOINTS, POLYGONS, EVENTS>>();
    // SAFETY: the emulator has RAM for a second world, and zero bits are a valid one.
    let (world, copy) = unsafe {
        world.add(1).write_bytes(0, 1);
        (&*world, &mut *world.add(1))
    };
    let name = ["world: clone_from", ", a snapshot"];
    measure(
        name,
        copy,
        |_, _| world,
        |copy, world| copy.clone_from(world),
    );
}

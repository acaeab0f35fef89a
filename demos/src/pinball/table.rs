//! The parts of the table that never move.

use carom::{Aabb, Collider, Error, Shape, WorldView};

// Tags.
pub const RAIL: u16 = 1;
pub const GATE: u16 = 2;
pub const BUMPER: u16 = 3;
pub const SLING: u16 = 4;
pub const TARGET: u16 = 5;
pub const LAMP: u16 = 6;
pub const DRAIN: u16 = 7;

/// The outer wall, clockwise from the bottom left.
#[rustfmt::skip]
pub const OUTLINE: [(i32, i32); 14] = [
    (6, 260), (6, 56), (9, 38), (18, 22), (33, 10), (52, 5), (90, 4),
    (128, 5), (144, 9), (157, 17), (168, 29), (174, 44), (176, 60), (176, 260),
];

/// Further rails: the plunger's lane, the ways to the flippers, and the lamps' lanes.
const RAILS: [&[(i32, i32)]; 8] = [
    &[(162, 62), (162, 260)],
    &[(6, 168), (50, 195)],
    &[(162, 168), (118, 195)],
    &[(6, 72), (20, 94), (6, 106)],
    &[(54, 26), (54, 38)],
    &[(74, 26), (74, 38)],
    &[(94, 26), (94, 38)],
    &[(114, 26), (114, 38)],
];

/// The corners of the triangles above the flippers. The first two end the side that kicks.
pub const SLINGS: [[(i32, i32); 3]; 2] = [
    [(24, 146), (42, 176), (24, 165)],
    [(144, 146), (126, 176), (144, 165)],
];

pub fn build(world: &mut WorldView) -> Result<(), Error> {
    let rail = |a, b| {
        let rail = Collider::new(Shape::capsule(a, b, 1));
        rail.bounciness(0.4).tag(RAIL)
    };
    for line in RAILS.into_iter().chain([&OUTLINE[..]]) {
        for &[from, to] in line.array_windows() {
            world.add_static(rail(from, to))?;
        }
    }
    for [top, tip, heel] in SLINGS {
        world.add_static(rail(top, tip).tag(SLING))?;
        world.add_static(rail(tip, heel))?;
        world.add_static(rail(heel, top))?;
    }
    // The ball leaves the plunger's lane through this, and cannot come back.
    let gate = Collider::new(Shape::segment((162, 62), (175, 48)));
    world.add_static(gate.one_way((-1, -1)).tag(GATE))?;

    for center in [(58, 72), (110, 72), (84, 102)] {
        let bumper = Collider::new(Shape::circle(11).translated(center));
        world.add_static(bumper.bounciness(0.6).tag(BUMPER))?;
    }
    for y in [84, 100, 116] {
        let target = Collider::new(Shape::capsule((160, y - 4), (160, y + 4), 3));
        world.add_static(target.bounciness(0.6).tag(TARGET))?;
    }
    for x in [64, 84, 104] {
        let lamp = Collider::new(Shape::circle(4).translated((x, 32)));
        world.add_static(lamp.sensor().tag(LAMP))?;
    }
    let drain = Aabb::from_min_max((0, 236), (180, 260));
    world.add_static(Collider::new(drain).sensor().tag(DRAIN))?;
    Ok(())
}

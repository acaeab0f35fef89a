//! World queries, against the toolkit run on every shape in turn, and on their awkward cases.

#[macro_use]
mod scalars;

use carom::*;
use fastrand::Rng;

in_both_scalars!(
    queries_agree_with_the_toolkit,
    short_casts_agree_with_it_on_every_side_of_the_origin,
    filters_choose_what_is_found,
    queries_follow_moves_and_removals,
    rays_name_the_tile_and_find_no_seam,
    a_ray_that_starts_on_a_buried_seam_is_inside,
    one_way_surfaces_stop_casts_from_one_side,
    the_longest_ray_finds_a_grain,
    input_out_of_range_finds_nothing,
);

type Level<S> = World<S, 80, 160, 320, 0, 160, 16, 4>;

static MAP: AsciiTiles = AsciiTiles::new(&[
    r"#..........#",
    r"#..##......#",
    r"#..##...#..#",
    r"#..........#",
    r"#....../#\.#",
    r"############",
]);

fn number(rng: &mut Rng, reach: f64) -> f64 {
    (rng.f64() * 2.0 - 1.0) * reach
}

fn point<S: Scalar>(rng: &mut Rng, reach: f64) -> Vec2<S> {
    vec2(number(rng, reach), number(rng, reach))
}

fn shape<S: Scalar>(rng: &mut Rng, size: f64) -> Shape<S> {
    let (long, thick) = (2.0 + rng.f64() * size, 1.0 + rng.f64() * 8.0);
    let shape = match rng.u8(..4) {
        0 => Shape::circle(thick),
        1 => Shape::rect(long, thick),
        2 => Shape::capsule((-long, 0), (long, 0), thick),
        _ => Shape::triangle((0, 0), (long.min(60.0), 2), (2, thick + 2.0)).unwrap(),
    };
    shape.rotated(Angle::degrees(if rng.bool() { 0 } else { rng.u16(..360) }))
}

/// Where a part is: the shape in the world, or the tile.
type Place = (Option<ShapeId>, Option<(u16, u16)>);

fn every_shape<S: Scalar>(world: &WorldView<S>, origin: Vec2<S>) -> Vec<(Place, Shape<S>)> {
    let mut all: Vec<_> = world
        .shapes()
        .map(|shape| ((Some(shape.id()), None), shape.shape()))
        .collect();
    for (column, row) in (0..12).flat_map(|column| (0..6).map(move |row| (column, row))) {
        let shape = match MAP.tile(column, row).shape {
            TileShape::Solid => Aabb::from_corner((0, 0), (20, 20)).into(),
            TileShape::SlopeUp => Shape::triangle((0, 20), (20, 20), (20, 0)).unwrap(),
            TileShape::SlopeDown => Shape::triangle((0, 20), (20, 20), (0, 0)).unwrap(),
            _ => continue,
        };
        all.push((
            (None, Some((column, row))),
            shape.translated(origin + vec2(column * 20, row * 20)),
        ));
    }
    all
}

fn queries_agree_with_the_toolkit<S: Scalar>() {
    let (mut rng, mut hits, mut finds) = (Rng::with_seed(4), 0, 0);
    for reach in [150.0, 400.0, 2000.0] {
        let (mut world, origin) = (Box::new(Level::<S>::new()), vec2(-120.5, -60.25));
        world.set_tiles(&MAP, origin, 20).unwrap();
        for index in 0..70 {
            let size = if index % 20 == 0 { 2.0 * reach } else { 20.0 };
            world
                .add_static(shape(&mut rng, size).translated(point::<S>(&mut rng, reach)))
                .unwrap();
            let body = Body::kinematic(shape(&mut rng, 20.0)).at(point::<S>(&mut rng, reach));
            world
                .add(
                    body.velocity(point::<S>(&mut rng, 200.0))
                        .spin(number(&mut rng, 3.0)),
                )
                .unwrap();
        }
        for _ in 0..20 {
            world.tick();
            let all = every_shape(&world, origin);
            for round in 0..60 {
                let (at, by) = (point::<S>(&mut rng, reach), point::<S>(&mut rng, reach));
                let by = if round % 5 == 0 { vec2(by.x, 0) } else { by };
                let probe = shape(&mut rng, 30.0).translated(at);
                for probe in [probe, Shape::circle(0).translated(at)] {
                    finds += check_finds(&world, &all, &probe);
                    hits += usize::from(check_cast(&world, &all, &probe, by));
                }
            }
        }
    }
    assert!(hits > 2000 && finds > 1000, "{hits} {finds}");
}

fn short_casts_agree_with_it_on_every_side_of_the_origin<S: Scalar>() {
    let (mut rng, mut hits) = (Rng::with_seed(5), 0);
    for origin in [(-300.0, -200.0), (-120.5, -60.25), (40.0, 30.0)] {
        let (mut world, origin) = (Box::new(Level::<S>::new()), vec2(origin.0, origin.1));
        world.set_tiles(&MAP, origin, 20).unwrap();
        let somewhere = |rng: &mut Rng| origin + vec2(rng.f64() * 240.0, rng.f64() * 120.0);
        for _ in 0..20 {
            let shape = shape(&mut rng, 10.0).translated(somewhere(&mut rng));
            world.add_static(shape).unwrap();
        }
        let all = every_shape(&world, origin);
        for _ in 0..1_500 {
            let (at, by) = (somewhere(&mut rng), point::<S>(&mut rng, 8.0));
            for probe in [shape(&mut rng, 8.0), Shape::circle(0)] {
                hits += usize::from(check_cast(&world, &all, &probe.translated(at), by));
            }
        }
    }
    assert!(hits > 500, "{hits}");
}

fn as_point<S: Scalar>(probe: &Shape<S>) -> Option<Vec2<S>> {
    match *probe {
        Shape::Circle { center, radius } if radius == S::ZERO => Some(center),
        _ => None,
    }
}

fn check_finds<S: Scalar>(
    world: &WorldView<S>,
    all: &[(Place, Shape<S>)],
    probe: &Shape<S>,
) -> usize {
    let mut found = Vec::new();
    let note = |part: Part| found.push((part.shape, part.tile));
    match as_point(probe) {
        Some(at) => world.at_point(at, Filter::ALL, note),
        None => world.overlapping(probe, Filter::ALL, note),
    }
    for (place, shape) in all {
        let contact = probe.contact(shape);
        let margin = contact.map_or(probe.distance(shape), |contact| contact.depth);
        let count = found.iter().filter(|&found| found == place).count();
        assert!(
            count == usize::from(contact.is_some()) || margin.to_f64() < 0.05,
            "{probe:?} {shape:?}"
        );
    }
    found.len()
}

fn check_cast<S: Scalar>(
    world: &WorldView<S>,
    all: &[(Place, Shape<S>)],
    probe: &Shape<S>,
    by: Vec2<S>,
) -> bool {
    let hit = match as_point(probe) {
        Some(from) => world.cast_ray(from, from + by, Filter::ALL),
        None => world.cast_shape(probe, by, Filter::ALL),
    };
    let free_way = |shape: &Shape<S>| probe.cast(by, shape).map(|hit| hit.distance().to_f64());
    let first = all
        .iter()
        .filter_map(|(_, shape)| free_way(shape))
        .reduce(f64::min);
    assert_eq!(
        hit.is_some(),
        first.is_some(),
        "{probe:?} by {by:?}: {hit:?} {first:?}"
    );
    let (Some(hit), Some(first)) = (hit, first) else {
        return false;
    };
    // The world's copy of a turned shape is rounded differently, which a shallow hit magnifies.
    let tolerance = 0.1 / hit.normal.dot(by.normalized().unwrap()).to_f64().abs();
    assert!(
        (hit.distance().to_f64() - first).abs() < tolerance,
        "{probe:?} by {by:?}: {hit:?} {first}"
    );
    let (_, shape) = all
        .iter()
        .find(|(place, _)| *place == (hit.part.shape, hit.part.tile))
        .unwrap();
    assert!(
        first == 0.0 || shape.distance_to_point(hit.point).to_f64() < 0.1,
        "{hit:?}"
    );
    first > 0.0
}

fn filters_choose_what_is_found<S: Scalar>() {
    let mut world = Box::new(Level::<S>::new());
    let at = |x: i32, tag: u16| Collider::new(Shape::circle(4).translated((x, 0))).tag(tag);
    let own = world.add(Body::dynamic(at(0, 1))).unwrap();
    world.add_static(at(20, 2).sensor()).unwrap();
    world.add_static(at(40, 3).filter(Filter::on(2))).unwrap();
    world
        .add_static(at(60, 4).filter(Filter::on(4).ignoring(8)))
        .unwrap();

    let others = Filter::ALL.except(own);
    for (filter, tags) in [
        (Filter::ALL.into(), &[1, 3, 4][..]),
        (others, &[3, 4]),
        (others.with_sensors(), &[2, 3, 4]),
        (Filter::ALL.only(4).into(), &[4]),
        (Filter::on(8).only(4).into(), &[]),
    ] {
        let hit = world.cast_ray((0, 0), (99, 0), filter);
        assert_eq!(hit.map(|hit| hit.part.tag), tags.first().copied());
        let mut found = Vec::new();
        world.overlapping(&Shape::rect(200, 2), filter, |part| found.push(part.tag));
        assert_eq!(found, tags);
    }
}

fn queries_follow_moves_and_removals<S: Scalar>() {
    let mut world = Box::new(Level::<S>::new());
    let ball = world
        .add(Body::dynamic(Shape::circle(3)).velocity((6000, 0)))
        .unwrap();
    let body_at = |world: &WorldView<S>, x: i32| {
        let hit = world.cast_ray((x, -50), (x, 50), Filter::ALL);
        hit.and_then(|hit| hit.part.body)
    };
    assert_eq!(body_at(&world, 0), Some(ball));
    world.tick();
    assert_eq!(
        (body_at(&world, 0), body_at(&world, 100)),
        (None, Some(ball))
    );
    world.teleport(ball, (-3000, 0)).unwrap();
    assert_eq!(
        (body_at(&world, 100), body_at(&world, -3000)),
        (None, Some(ball))
    );
    world.remove(ball).unwrap();
    assert_eq!(body_at(&world, -3000), None);
}

fn rays_name_the_tile_and_find_no_seam<S: Scalar>() {
    let mut world = Box::new(Level::<S>::new());
    world.set_tiles(&MAP, (0, 0), 16).unwrap();
    for lean in -12..=12 {
        let from = vec2::<S>(64 + lean, 70);
        let hit = world
            .cast_ray(from, from.lerp((64, 80), 30), Filter::ALL)
            .unwrap();
        assert!(hit.point.distance((64, 80)).to_f64() < 0.01);
        assert_eq!(hit.normal, vec2(0, -1));
        std::assert_matches!(hit.part.tile, Some((3 | 4, 5)));

        let from = vec2::<S>(26, 48 + lean);
        let hit = world
            .cast_ray(from, from.lerp((16, 48), 30), Filter::ALL)
            .unwrap();
        assert_eq!((hit.point.x, hit.normal), (num(16), vec2(1, 0)));
    }
    let tile_below = |world: &WorldView<S>| {
        world
            .cast_ray((56, -900), (56, 900), Filter::ALL)
            .unwrap()
            .part
            .tile
    };
    assert_eq!(tile_below(&world), Some((3, 1)));
    world.set_tile(3, 1, Tile::EMPTY).unwrap();
    assert_eq!(tile_below(&world), Some((3, 2)));
}

fn a_ray_that_starts_on_a_buried_seam_is_inside<S: Scalar>() {
    let mut world = Box::new(Level::<S>::new());
    world.set_tiles(&MAP, (0, 0), 16).unwrap();
    let ways = [(40, 0), (-40, 0), (0, 40), (0, -40), (30, -30)];
    let time = |(x, y): (i32, i32), (across, down): (i32, i32)| {
        let hit = world.cast_ray((x, y), (x + across, y + down), Filter::ALL);
        hit.map(|hit| hit.time)
    };
    // In a block of four, between two in the floor, and under a slope.
    for from in [(64, 32), (56, 32), (64, 24), (32, 88), (128, 76), (120, 80)] {
        for way in ways {
            assert_eq!(time(from, way), Some(S::ZERO), "{from:?} {way:?}");
        }
    }
    // Where a seam meets the surface, a ray can still slide or leave.
    for way in [(12, 0), (-12, 0), (0, -12)] {
        assert_eq!(time((64, 80), way), None, "{way:?}");
    }
    // One that follows the seam in from there is stopped at once.
    for (from, way) in [
        ((64, 80), (0, 90)),
        ((16, 48), (-90, 0)),
        ((64, 48), (0, -9)),
    ] {
        assert_eq!(time(from, way), Some(S::ZERO), "{from:?} {way:?}");
    }
}

fn one_way_surfaces_stop_casts_from_one_side<S: Scalar>() {
    static LEDGE: AsciiTiles = AsciiTiles::new(&["-"]);
    let mut world = Box::new(Level::<S>::new());
    world.set_tiles(&LEDGE, (-8, 0), 16).unwrap();
    world
        .add_static(Collider::new(Shape::rect(16, 4).translated((100, 2))).one_way((0, -1)))
        .unwrap();
    for x in [0, 100] {
        let cast = |from: (i32, i32), by: (i32, i32)| {
            let ball = Shape::circle(2).translated((x + from.0, from.1));
            world
                .cast_shape(&ball, by, Filter::ALL)
                .map(|hit| hit.offset)
        };
        assert_eq!(cast((0, -12), (0, 40)), Some(vec2(0, 10)));
        assert_eq!(cast((0, 20), (0, -40)), None);
        assert_eq!(cast((-30, 1), (60, 0)), None);
        assert_eq!(cast((0, 0), (0, 40)), None);
    }
}

fn the_longest_ray_finds_a_grain<S: Scalar>() {
    let mut world = Box::new(Level::<S>::new());
    world
        .add_static(Shape::circle(0.5).translated((16_000, 16_000)))
        .unwrap();
    let hit = world
        .cast_ray((-16_200, -16_200), (16_200, 16_200), Filter::ALL)
        .unwrap();
    assert!(
        hit.point.distance((15_999.646, 15_999.646)).to_f64() < 0.02,
        "{hit:?}"
    );
    let wide = Shape::rect(32_000, 32_000)
        .rotated(Angle::degrees(45))
        .translated((-16_000, -16_000));
    assert!(
        world
            .cast_shape(&wide, (32_400, 32_400), Filter::ALL)
            .is_some()
    );
    assert!(
        world
            .cast_shape(&wide, (-32_400, -32_400), Filter::ALL)
            .is_none()
    );
}

fn input_out_of_range_finds_nothing<S: Scalar>() {
    let mut world = Box::new(Level::<S>::new());
    world.add_static(Shape::rect(32_400, 32_400)).unwrap();
    for bad in [f64::NAN, f64::INFINITY, -1e9] {
        world.at_point((bad, 0), Filter::ALL, |part| panic!("{part:?}"));
        world.overlapping(&Shape::circle(bad), Filter::ALL, |part| panic!("{part:?}"));
        assert_eq!(world.cast_ray((0, 0), (0, bad), Filter::ALL), None);
        assert_eq!(
            world.cast_shape(&Shape::circle(1), (bad, 0), Filter::ALL),
            None
        );
    }
}

//! Tile maps, seams, one-way platforms and conveyors.

use crate::kit::*;

const ICE: Material = Material::new().friction(0.0);

/// The floor's top is at y = 0 when the map's origin is at y = -32.
struct Plain(Material);

impl TileMap for Plain {
    fn size(&self) -> (u16, u16) {
        (256, 256)
    }

    fn tile(&self, column: u16, row: u16) -> Tile {
        if row >= 2 {
            Tile::SOLID.material(self.0).tag(column)
        } else {
            Tile::EMPTY
        }
    }
}

static HILL: AsciiTiles =
    AsciiTiles::new(&[r"...../##\......", r"..../####\.....", r"###############"]).material(ICE);

fn sliders<S: Scalar>() -> [Shape<S>; 4] {
    [
        Shape::rect(8, 8),
        Shape::circle(4),
        Shape::capsule((-3, 0), (3, 0), 4),
        Shape::rect(40, 8),
    ]
}

fn ledge<S: Scalar>(y: i32) -> Collider<S> {
    Collider::new(Shape::rect(60, 4).translated((0, y + 2))).one_way((0, -1))
}

/// Lays a smooth floor at y = 0 of tiles, blocks or segments. Each kind has a seam at x = 16.
fn pave<S: Scalar>(world: &mut WorldView<S>, kind: usize) -> Result<(), Error> {
    if kind == 0 {
        return world.set_tiles(&Plain(ICE), (-2048, -32), 16);
    }
    for x in (-60..20).map(|block| block * 32) {
        world.add_static(smooth(if kind == 1 {
            Shape::rect(32, 16).translated((x, 8))
        } else {
            Shape::segment((x - 16, 0), (x + 16, 0))
        }))?;
    }
    Ok(())
}

in_both_scalars! {
    fn a_crush_ends_when_a_slow_press_has_passed() {
        let mut world = on_a_floor::<S>();
        world.add(Body::dynamic(Shape::circle(5)).at((0, -5)))?;
        let press = world.add(Body::kinematic(Shape::rect(30, 60)).at((0, -45)).velocity((0, 40)))?;
        let mut events = run(&mut world, 180);
        events.retain(|event| event.other_than(press).is_some());
        let counts = [EventKind::Crush, EventKind::Begin, EventKind::End].map(|kind| count(&events, kind));
        assert_eq!(counts, [1; 3]);
    }

    fn a_table_stands_on_a_one_way_ramp() {
        for tilt in [-0.3, 0.02, 0.1, 0.3] {
            let mut world = falling::<S>();
            let ramp = Collider::new(Shape::rect(300, 4).rotated(Angle::radians(tilt)));
            world.add_static(ramp.friction(1).one_way((0, -1)))?;
            let table = world.add(Body::dynamic(Shape::rect(30, 4)).at((0, -30)))?;
            for x in [-13, 13] {
                world.attach(table, Shape::rect(4, 8).translated((x, 6)))?;
            }
            run(&mut world, 120);
            assert_near(place(&world, table).1, -12.0, 2.0);
        }
    }

    fn each_runner_of_a_sled_stays_on_a_hill_of_one_way_segments() {
        for (rise, pace) in [(2, 79), (4, 106), (7, 39), (30, 150), (-3, 60), (-25, 90)] {
            let mut world = falling::<S>();
            for &[from, to] in [(-40, 0), (60, 0), (160, -rise), (900, -rise)].array_windows() {
                let ground = Collider::new(Shape::segment(from, to));
                world.add_static(ground.friction(0).one_way((0, -1)))?;
            }
            let sled = world.add(Body::dynamic(Shape::circle(4).translated((-10, 0))).at((0, -4)))?;
            world.attach(sled, Shape::circle(4).translated((10, 0)))?;
            for _ in 0..300 * 60 / pace {
                let fall = speed(&world, sled).1;
                world.set_velocity(sled, (pace, fall))?;
                run(&mut world, 1);
            }
            assert_near(place(&world, sled).1, f64::from(-rise - 4), 0.1);
        }
    }

    fn a_body_of_two_shapes_passes_a_one_way_platform_whole_or_not_at_all() {
        static LEDGE: AsciiTiles = AsciiTiles::new(&["--------"]);
        for (is_tiled, x) in [(false, 0), (true, 0), (true, 6), (true, 8)] {
            let mut world = falling::<S>();
            if is_tiled {
                world.set_tiles(&LEDGE, (-64, 0), 16)?;
            } else {
                world.add_static(Collider::new(Shape::rect(100, 4).translated((0, 2))).one_way((0, -1)))?;
            }
            let hero = world.add(Body::dynamic(Shape::circle(5)).at((x, -5)).lock_rotation())?;
            world.attach(hero, Shape::rect(16, 10).translated((0, -10)))?;
            run(&mut world, 60);
            assert_near(place(&world, hero).1, -5.0, 0.1);
            world.drop_through(hero)?;
            run(&mut world, 30);
            assert!(place(&world, hero).1 > 50.0, "{is_tiled} at {x}");
            // This jump takes only the torso over the platform.
            world.teleport(hero, (x, 30))?;
            world.set_velocity(hero, (0, -190))?;
            run(&mut world, 60);
            assert!(place(&world, hero).1 > 50.0, "{is_tiled} at {x}");
        }
    }

    fn shapes_cross_the_seams_of_tiles_blocks_and_segments() {
        for (floor, shape, speed_x) in (0..3).flat_map(|floor| sliders().into_iter().flat_map(move |shape| [17, 250, -1900].map(|speed| (floor, shape, speed)))) {
            let mut world = falling::<S>();
            pave(&mut world, floor)?;
            let id = world.add(Body::dynamic(shape).at((9, -9)).velocity((speed_x, 0)))?;
            run(&mut world, 10);
            for _ in 0..45 {
                run(&mut world, 1);
                assert_near(place(&world, id).1, -4.0, 0.07);
                assert_at(speed(&world, id), (speed_x.into(), 0.0), 0.5);
            }
        }
    }

    fn a_bouncing_bullet_never_feels_a_seam() {
        let mut world = empty::<S>();
        world.set_tiles(&Plain(ICE), (0, -32), 16)?;
        world.add_static(Shape::segment((0, -20), (4096, -20)))?;
        let ball = world.add(Body::dynamic(elastic(Shape::circle(2))).at((8, -10)).velocity((3000, 3000)))?;
        let events = run(&mut world, 70);
        assert_near(speed(&world, ball).0, 3000.0, 0.01);
        for event in events.iter().filter(|event| event.b.shape.is_none()) {
            let (column, row) = event.b.tile.unwrap();
            assert_eq!((row, event.b.tag), (2, column));
            assert_near(event.point.x.to_f64(), 16.0 * f64::from(column) + 8.0, 8.01);
        }
    }

    fn a_ball_that_lands_a_hair_from_a_seam_bounces_true() {
        for (floor, radius, hair) in (0..3).flat_map(|floor| [0.5, 2.0, 9.0].into_iter().flat_map(move |radius| (-24..=24).map(move |hair| (floor, radius, hair)))) {
            for (across, down) in [(-5000.0, 700.0), (-700.0, 9000.0), (0.0, 700.0), (310.0, 120.0), (700.0, 700.0)] {
                let mut world = empty::<S>();
                pave(&mut world, floor)?;
                let start = (16.0 + f64::from(hair).powi(3) / 32_768.0 - 2.9 * across / down, -2.9 - radius);
                let ball = world.add(Body::dynamic(elastic(Shape::circle(radius))).at(start).velocity((across, down)))?;
                run(&mut world, 2);
                assert_at(speed(&world, ball), (across, -down), 0.01);
            }
        }
    }

    fn a_capsule_that_lands_a_hair_from_a_seam_bounces_true() {
        for (floor, hair) in (0..3).flat_map(|floor| (-40..=40).map(move |hair| (floor, hair))) {
            let mut world = empty::<S>();
            pave(&mut world, floor)?;
            let capsule = Body::dynamic(elastic(Shape::capsule((0, -1), (0, 1), 1))).lock_rotation();
            let capsule = world.add(capsule.at((f64::from(hair) / 512.0 - 24.0, -22)).velocity((1200, 600)))?;
            run(&mut world, 4);
            assert_at(speed(&world, capsule), (1200.0, -600.0), 0.05);
        }
    }

    fn round_shapes_gain_no_speed_at_the_seams_of_a_floor() {
        for (floor, shape) in (0..3).flat_map(|floor| [Shape::<S>::circle(2), Shape::circle(6), Shape::capsule((0, -3), (0, 3), 3)].map(|shape| (floor, shape))) {
            for pace in [2.0, 15.0, 31.0, 45.0, -87.0] {
                let mut world = falling::<S>();
                pave(&mut world, floor)?;
                let body = Body::dynamic(shape).lock_rotation().at((num::<S>(13.03), -shape.bounds().max().y));
                let body = world.add(body.velocity((pace, 0)))?;
                run(&mut world, 600);
                assert_at(speed(&world, body), (pace, 0.0), 0.05);
            }
        }
    }

    fn a_flat_shape_that_bounces_across_a_seam_stays_flat() {
        for (floor, shape) in (0..3).flat_map(|floor| [Shape::rect(16, 16), Shape::rect(40, 6), Shape::capsule((-8, 0), (8, 0), 4)].map(|shape| (floor, shape))) {
            for x in 8..24 {
                let mut world = falling::<S>();
                pave(&mut world, floor)?;
                let body = world.add(Body::dynamic(smooth(shape).bounciness(0.8)).at((x, -56)))?;
                run(&mut world, 200);
                assert!(angle(&world, body).abs() < 0.02, "{floor} {shape:?} {x}");
            }
        }
    }

    fn a_crate_falls_into_a_hole_of_its_own_width() {
        let mut world = falling::<S>();
        world.set_tiles(&Plain(ICE), (0, -32), 16)?;
        let body = world.add(Body::dynamic(Shape::rect(16, 16)).at((24, -8)))?;
        run(&mut world, 60);
        world.set_tile(1, 2, Tile::EMPTY)?;
        run(&mut world, 60);
        assert_at(place(&world, body), (24.0, 8.0), 0.1);
    }

    /// With no friction and no bounce, each inner corner keeps cos 45° of the speed.
    fn a_ball_climbs_a_slope_of_tiles_and_comes_back() {
        for (start, heading) in [(40.0, 1.0), (184.0, -1.0)] {
            let mut world = falling::<S>();
            world.set_tiles(&HILL, (0, -32), 16)?;
            let ball = world.add(Body::dynamic(Shape::circle(3)).at((start, -3)).velocity((240.0 * heading, 0)))?;
            let mut highest = 0.0f64;
            for _ in 0..58 {
                run(&mut world, 1);
                highest = highest.max(-3.0 - place(&world, ball).1);
            }
            assert_near(highest, 24.0, 1.5);
            assert_at(speed(&world, ball), (-120.0 * heading, 0.0), 6.0);
        }
    }

    fn a_changed_tile_wakes_what_rests_on_it_and_a_snapshot_holds_it() {
        let mut world = falling::<S>();
        world.set_tiles(&const { Plain(Material::new()) }, (0, -32), 16)?;
        let id = world.add(Body::dynamic(Shape::rect(8, 8)).at((24, -4)))?;
        run(&mut world, 60);
        let (before, original) = (world.clone(), world.tile(1, 2));
        world.set_tile(1, 2, Tile::EMPTY)?;
        assert_eq!(kinds(&run(&mut world, 60)), [EventKind::End, EventKind::Impact, EventKind::Begin]);
        assert_at(place(&world, id), (24.0, 12.0), 0.07);
        assert_eq!((world.tile(1, 2), before.tile(1, 2)), (Tile::EMPTY, original));

        (10..17).try_for_each(|column| world.set_tile(column, 0, Tile::SOLID))?;
        assert_eq!(world.set_tile(17, 0, Tile::SOLID), Err(Error::Full(Capacity::TileEdits)));
        world.set_tile(10, 0, Tile::EMPTY)?;
        world.set_tile(17, 0, Tile::SOLID)?;
        assert_eq!(world.set_tile(256, 0, Tile::SOLID), Err(Error::NoSuchTile));
    }

    fn a_jump_that_falls_short_of_a_one_way_platform_is_not_nudged() {
        for (shape, short) in sliders().into_iter().zip([0.3f64, 1.0, 3.0, 0.5]) {
            let mut world = falling::<S>();
            world.add_static(ledge(0))?;
            let jump = -(1200.0 * (48.0 - short)).sqrt();
            let id = world.add(Body::dynamic(shape).at((0, 44)).velocity((0, jump)))?;
            assert_eq!(kinds(&run(&mut world, 48)), []);
            assert_at(place(&world, id), (0.0, 44.0 + 0.8 * jump + 192.0), 0.05);
        }
    }

    fn dropping_through_passes_one_platform_only() {
        static LEDGES: AsciiTiles = AsciiTiles::new(&["----", "----"]);
        for uses_tiles in [false, true] {
            let mut world = falling::<S>();
            if uses_tiles {
                world.set_tiles(&LEDGES, (-32, 0), 16)?;
            } else {
                world.add_static(ledge(0))?;
                world.add_static(ledge(16))?;
            }
            let id = world.add(Body::dynamic(Shape::rect(8, 8)).at((0, -30)).lock_rotation())?;
            run(&mut world, 90);
            assert_at(place(&world, id), (0.0, -4.0), 0.07);
            world.drop_through(id)?;
            run(&mut world, 60);
            assert_at(place(&world, id), (0.0, 12.0), 0.07);
        }
    }

    fn a_rising_one_way_platform_lifts_from_above_and_passes_from_below() {
        let mut world = empty::<S>();
        let (above, below) = (world.add(Body::dynamic(Shape::circle(4)).at((-10, -20)))?, world.add(Body::dynamic(Shape::circle(4)).at((10, 20)))?);
        let lift = world.add(Body::kinematic(ledge(0)).velocity((0, 120)))?;
        run(&mut world, 10);
        world.set_velocity(lift, (0, -120))?;
        run(&mut world, 30);
        assert_at(place(&world, above), (-10.0, -44.0), 0.07);
        assert_at(place(&world, below), (10.0, 20.0), 0.0);
    }

    /// Friction of 0.5 brings a box to the belt's 60 px/s in 0.2 s, in which it lags 6 px.
    fn a_conveyor_carries_by_friction() {
        const BELT: Material = Material::new().conveyor(60.0);
        for uses_tiles in [false, true] {
            let mut world = falling::<S>();
            if uses_tiles {
                world.set_tiles(&Plain(BELT), (-2048, -32), 16)?;
            } else {
                world.add_static(Collider::new(Shape::rect(1000, 8).translated((0, 4))).material(BELT))?;
            }
            let id = world.add(Body::dynamic(Shape::rect(12, 8)).at((0, -4)))?;
            run(&mut world, 120);
            assert_at(speed(&world, id), (60.0, 0.0), 0.2);
            assert_at(place(&world, id), (114.0, -4.0), 0.7);
        }
    }

    fn a_wedge_that_rests_a_hair_deep_in_a_tile_floor_stops_at_a_tile_wall() {
        static CORNER: AsciiTiles = AsciiTiles::new(&["....#", "#####"]).material(Material::new().friction(0.0));
        let wedge = Shape::triangle((-8, 0), (8, 0), (-8, -10))?;
        for (shape, speed) in [(wedge, 20), (wedge, 300), (Shape::rect(16, 10).translated((0, -5)), 300)] {
            let mut world = falling::<S>();
            world.set_tiles(&CORNER, (0, -16), 16)?;
            let body = world.add(Body::dynamic(shape).at((20, 0.03)).velocity((speed, 0)).lock_rotation())?;
            run(&mut world, 180);
            assert_at(place(&world, body), (56.0, 0.0), 0.4);
        }
    }

    fn a_spike_that_lands_across_a_seam_sinks_no_deeper() {
        static FLOOR: AsciiTiles = AsciiTiles::new(&["####"]);
        for sideways in [-40, -10, 10, 40] {
            let mut world = empty::<S>();
            world.set_tiles(&FLOOR, (-32, 0), 16)?;
            let spike = Body::dynamic(Shape::triangle((0, 0), (-4, -20), (4, -20))?).lock_rotation();
            let spike = world.add(spike.at((-0.002 * f64::from(sideways), 0.2)).velocity((sideways, 240)))?;
            run(&mut world, 1);
            assert!(place(&world, spike).1 < 0.4, "{:?}", place(&world, spike));
        }
    }
}

//! Floors and slopes that are made of pieces, without friction: nothing may slow a body along them.

use crate::kit::*;
use carom::{Material, Tile, TileMap, TileShape};
use fastrand::Rng;

/// Tiles along a line through the middle of the map, which falls by `fall` rows in each column.
struct Surface {
    top: TileShape,
    fall: i32,
}

impl TileMap for Surface {
    fn size(&self) -> (u16, u16) {
        (1_000, 1_000)
    }

    fn tile(&self, column: u16, row: u16) -> Tile {
        let top = (i32::from(column) - 500) * self.fall + self.fall.min(0);
        let shape = match i32::from(row) - 500 - top {
            0 => self.top,
            1.. if self.top != TileShape::OneWay => TileShape::Solid,
            _ => TileShape::Empty,
        };
        Tile::new(shape).material(Material::new().friction(0.0))
    }
}

static SURFACES: [Surface; 4] = [
    Surface {
        top: TileShape::Solid,
        fall: 0,
    },
    Surface {
        top: TileShape::OneWay,
        fall: 0,
    },
    Surface {
        top: TileShape::SlopeDown,
        fall: 1,
    },
    Surface {
        top: TileShape::SlopeUp,
        fall: -1,
    },
];

fn on_tiles<S: Scalar>(surface: &'static Surface, size: u16) -> Box<Roomy<S>> {
    let (mut world, corner) = (falling(), -500 * i32::from(size));
    world.set_tiles(surface, (corner, corner), size).unwrap();
    world
}

/// A shape of any kind, that is thrown along a surface.
fn thrown<S: Scalar>(dice: &mut Rng, fall: i32) -> Body<S> {
    let (a, b, speed) = (dice.i32(3..12), dice.i32(2..9), dice.i32(-400..400));
    let shape = match dice.u8(..3) {
        0 => Shape::rect(2 * a, 2 * b),
        1 => Shape::capsule((-a, 0), (a, 0), b),
        _ => Shape::triangle((-a, b), (a, b), (0, -b)).unwrap(),
    };
    Body::dynamic(smooth(shape).bounciness(0.4 * f32::from(dice.u8(..2))))
        .at((0, -dice.i32(30..50)))
        .angle(Angle::degrees(dice.i32(0..360)))
        .velocity((speed, speed * fall))
        .spin(dice.i32(-20..20))
}

/// Whether a body stays above a surface, and speeds up along it by gravity alone.
fn slides_freely<S: Scalar>(world: &mut WorldView<S>, body: Body<S>, fall: i32) -> bool {
    let (body, fall) = (world.add(body).unwrap(), f64::from(fall));
    let along = |(x, y): (f64, f64)| x + y * fall;
    let wanted = along(speed(world, body)) + 600.0 * fall;
    run(world, 60);
    let (x, y) = place(world, body);
    y < x * fall && (along(speed(world, body)) - wanted).abs() < 6.0 + 0.02 * wanted.abs()
}

in_both_scalars! {
    /// Pressed to a thin wall, its tip is a hair outside when it reaches the next.
    fn a_sliver_that_slides_along_a_wall_does_not_thread_the_joint_to_the_next() {
        // The first are rare throws that get its tip well past the joint.
        for seed in [17_155, 41_953, 86_932, 125_095, 128_011, 143_483].into_iter().chain(0..200) {
            let (mut world, mut dice) = (empty::<S>(), fastrand::Rng::with_seed(seed));
            let mut between = |low: f32, high: f32| low + (high - low) * dice.f32();
            let (sin, cos) = between(0.3, 1.5).sin_cos();
            world.add_static(Shape::segment((-300, 0), (0, 0)))?;
            world.add_static(Shape::segment((0, 0), (300.0 * cos, 300.0 * sin)))?;
            let sliver = Shape::triangle((9, 0), (-9, 0), (between(-8.0, 0.0), between(0.55, 1.0)))?;
            let sliver = Body::dynamic(Collider::new(sliver).friction(0)).angle(Angle::radians(between(-0.05, 0.05)));
            let velocity = (between(1_000.0, 4_000.0), -between(20.0, 600.0));
            let sliver = world.add(sliver.at((-between(20.0, 60.0), between(0.5, 1.5))).velocity(velocity).spin(between(-10.0, 10.0)))?;
            for _ in 0..4 {
                world.tick();
                let (x, y) = plain(world.body(sliver)?.center_of_mass());
                assert!(y > 0.0 && y * f64::from(cos) > x * f64::from(sin), "seed {seed}");
            }
        }
    }

    fn a_box_that_is_dropped_flat_with_its_centre_at_a_seam_does_not_spin() {
        for hundredths in -8..=8 {
            let mut world = falling::<S>();
            world.set_tiles(&SURFACES[0], (-8_000, -8_000), 16)?;
            let body = Body::dynamic(smooth(Shape::rect(8, 16)).bounciness(0.9));
            let body = world.add(body.at((f64::from(hundredths) / 100.0, -57)))?;
            run(&mut world, 40);
            assert_near(spin(&world, body), 0.0, 0.02);
        }
    }

    fn tumbling_bodies_cross_every_seam_between_tiles() {
        for (surface, seed) in SURFACES.iter().flat_map(|surface| (0..200).map(move |seed| (surface, seed))) {
            let mut dice = Rng::with_seed(seed);
            let mut world = on_tiles::<S>(surface, 8 << dice.u8(..3));
            let body = thrown(&mut dice, surface.fall);
            assert!(slides_freely(&mut world, body, surface.fall), "{:?}, seed {seed}", surface.top);
        }
    }

    fn a_box_with_its_corner_on_the_tip_of_a_slope_slides_down() {
        for surface in &SURFACES[2..] {
            for half in [3.0, 3.2221, 10.6574] {
                let body = Body::dynamic(smooth(Shape::rect(2.0 * half, 2.0 * half))).lock_rotation();
                let body = body.at((half * f64::from(surface.fall), -half));
                assert!(slides_freely(&mut on_tiles::<S>(surface, 16), body, surface.fall), "{half}");
            }
        }
    }

    fn the_underside_of_a_bare_slope_is_no_seam() {
        static STAIRS: carom::AsciiTiles = carom::AsciiTiles::new(&[r"\..", r".\.", r"..\"]);
        let mut world = empty::<S>();
        world.set_tiles(&STAIRS, (0, 0), 16)?;
        let body = world.add(Body::dynamic(smooth(Shape::rect(4, 4))).at((24, 40)).velocity((0, -60)))?;
        run(&mut world, 7);
        assert_at(place(&world, body), (24.0, 34.0), 0.01);
    }

    fn a_box_slides_up_a_ramp_that_starts_level_with_its_floor() {
        let ramps = [Shape::segment((60, 0), (140, -60)), Shape::triangle((60, 0), (140, -60), (140, 0))?];
        for (ramp, start) in ramps.into_iter().flat_map(|ramp| [0.0, 0.03, 0.06].map(|sunk| (ramp, sunk - 5.0))) {
            let mut world = on_a_floor::<S>();
            world.add_static(smooth(ramp))?;
            let body = Body::dynamic(smooth(Shape::rect(10, 10))).lock_rotation();
            let body = world.add(body.at((0, start)).velocity((250, 0)))?;
            run(&mut world, 20);
            // It meets the ramp after 0.22 s, keeps 4/5 of its speed, and loses 360 px/s².
            assert_at(speed(&world, body), (127.4, -95.5), 5.0);
        }
    }

    fn a_box_slides_up_a_ramp_with_ground_under_it() {
        for (way, start) in [-1, 1].into_iter().flat_map(|way| (20..50).map(move |start| (way, start))) {
            let mut world = falling::<S>();
            world.add_static(Shape::rect(100, 40).translated((-50 * way, 20)))?;
            world.add_static(Shape::polygon(&[(0, 0), (100 * way, -5), (100 * way, 40), (0, 40)])?)?;
            let body = Body::dynamic(smooth(Shape::rect(16, 16))).at((-start * way, -8));
            let body = world.add(body.velocity((120 * way, 0)))?;
            run(&mut world, 40);
            assert_near(speed(&world, body).0, f64::from(105 * way), 10.0);
        }
    }

    fn a_ball_meets_the_brow_of_a_tile_slope_at_its_corner() {
        static BROW: carom::AsciiTiles = carom::AsciiTiles::new(&[r"#\", r"##"]);
        let mut world = empty::<S>();
        world.set_tiles(&BROW, (-16, 0), 16)?;
        let ball = world.add(Body::dynamic(smooth(Shape::circle(10))).at((2.8, -12)).velocity((0, 100)))?;
        run(&mut world, 2);
        assert_at(speed(&world, ball), (26.88, 7.84), 0.5);
    }

    /// It keeps the cosine of the bend of its speed.
    fn a_round_shape_runs_off_the_foot_of_a_ramp() {
        for (shape, rise) in [Shape::<S>::circle(4), Shape::capsule((0, -1), (0, 1), 1)].into_iter().flat_map(|shape| [0.05f64, 0.1, 0.3].map(|rise| (shape, rise))) {
            for x in (40..110).map(f64::from) {
                let mut world = falling::<S>();
                world.add_static(Shape::segment((-900, 0), (0, 0)))?;
                world.add_static(Shape::segment((0, 0), (200, -200.0 * rise)))?;
                let (low, radius) = (shape.bounds().max().y.to_f64(), shape.bounds().max().x.to_f64());
                let height = x * rise + radius * (f64::hypot(1.0, rise) - 1.0);
                let body = world.add(Body::dynamic(smooth(shape)).lock_rotation().at((x, -height - low)))?;
                run(&mut world, 180);
                let pace = f64::sqrt(1_200.0 * height) / f64::hypot(1.0, rise);
                assert_at(speed(&world, body), (-pace, 0.0), 0.02 * pace);
            }
        }
    }

    fn a_ball_that_starts_near_a_crest_goes_over_it() {
        for (step, pace) in (1..30).flat_map(|step| [5.0, 8.0, 20.0].map(|pace| (step, pace))) {
            let mut world = falling::<S>();
            world.add_static(Shape::segment((-100, 0), (0, 0)))?;
            world.add_static(Shape::segment((0, 0), (100, 50)))?;
            let ball = world.add(Body::dynamic(smooth(Shape::circle(4))).at((-0.1 * f64::from(step), -4)).velocity((pace, 0)))?;
            for _ in 0..45 {
                run(&mut world, 1);
                assert!(speed(&world, ball).0 > pace - 0.1, "{step} {pace}");
            }
        }
    }

    fn tumbling_bodies_seldom_catch_where_static_boxes_meet() {
        let is_caught = |&seed: &u64| {
            let mut world = falling::<S>();
            for index in -16..16 {
                world.add_static(smooth(Shape::rect(32, 16).translated((32 * index + 16, 8)))).unwrap();
            }
            !slides_freely(&mut world, thrown(&mut Rng::with_seed(seed), 0), 0)
        };
        let caught: Vec<_> = (0..600).filter(is_caught).collect();
        assert!(caught.len() <= 12, "{caught:?}");
    }
}

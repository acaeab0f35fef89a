extern crate std;

use super::*;
use crate::{Angle, Shape};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle, StyledDrawable};
use std::{boxed::Box, string::String, vec::Vec};

const INK: Color = rgb(0xffffff);
static FLAG: Sprite<11, 2> = Sprite::new(["oooo.oooooo", "o.........o"], &[('o', 0xffffff)]);

struct Drawing<F>(F);

impl<F: Fn(&mut Canvas<'_>)> Game for Drawing<F> {
    fn update(&mut self, _: Input) {}

    fn draw(&self, canvas: &mut Canvas<'_>) {
        self.0(canvas);
    }
}

fn whole(draw: impl Fn(&mut Canvas<'_>)) -> Box<Frame> {
    let mut frame = Box::new([1; WIDTH * HEIGHT]);
    render(&Drawing(draw), &mut frame);
    frame
}

/// Checks the screen's top left corner, and that nothing else is drawn.
#[track_caller]
fn looks_like(expected: &[&str], draw: impl Fn(&mut Canvas<'_>)) {
    let frame = whole(draw);
    let symbol = |&pixel: &u16| if pixel == 0 { '.' } else { '#' };
    let rows = frame.chunks(WIDTH).zip(expected);
    let rows = rows.map(|(row, like)| row[..like.len()].iter().map(symbol).collect());
    assert_eq!(rows.collect::<Vec<String>>(), expected);
    let inked = frame.iter().filter(|&&pixel| pixel != 0).count();
    assert_eq!(inked, expected.concat().matches('#').count());
}

struct Random(u32);

impl Random {
    fn below(&mut self, limit: i32) -> i32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((u64::from(self.0) * limit as u64) >> 32) as i32
    }

    /// Mostly on or near the screen, and now and then as far off as can be.
    fn coordinate(&mut self) -> i32 {
        match self.below(24) {
            0 => [i32::MIN, i32::MAX][self.below(2) as usize],
            1 | 2 => self.below(40_000) - 20_000,
            _ => self.below(300) - 30,
        }
    }

    fn point(&mut self) -> Point {
        Point::new(self.coordinate(), self.coordinate())
    }

    fn near_point(&mut self) -> Point {
        Point::new(self.below(400) - 80, self.below(400) - 80)
    }
}

fn draw_something(canvas: &mut Canvas<'_>, seed: u32, nudge: i32) {
    let mut random = Random(seed);
    let (mut a, b, c) = (random.point(), random.point(), random.point());
    a.x = a.x.saturating_add(nudge);
    let (size, color) = (random.below(30) - 2, rgb(random.below(1 << 24) as u32));
    match random.below(12) {
        0 => canvas.rect(a, (b.x, b.y), color),
        1 => canvas.disc(a, size, color),
        2 => canvas.ring(a, b.x, size, color),
        3 => canvas.line(a, b, color),
        4 => canvas.capsule(a, b, size / 3, color),
        5 => canvas.polygon(
            [a, b, c, random.point()]
                .into_iter()
                .take(size as usize % 5),
            color,
        ),
        6 => canvas.sprite(a, &FLAG),
        7 => canvas.text(
            a,
            seed,
            TextStyle::new(color).scale(size as u8 % 4).centered(),
        ),
        8 => {
            let plank: Shape = Shape::rect(70, 9).rotated(Angle::degrees(size * 13 + nudge));
            canvas.shape(&plank.translated(random.near_point()), color);
        }
        9 => {
            let circle = Circle::new(random.near_point() + Point::new(nudge, 0), 9);
            let Ok(()) = circle.draw_styled(&PrimitiveStyle::with_stroke(color, 2), canvas);
        }
        10 => canvas.tiles(16, |canvas, column, row, at| {
            if column.wrapping_mul(row) % 7 == 3 {
                canvas.rect(at, (16, 16), color);
            }
        }),
        _ if size < 4 => canvas.background(color),
        _ if size < 8 => canvas.set_camera(a),
        _ => canvas.capsule(a, b, c.x.saturating_sub(270), color),
    }
}

#[test]
fn patches_always_add_up_to_the_whole_picture() {
    let (mut random, mut renderer) = (Random(1), Renderer::new());
    let mut display = Box::new([1; WIDTH * HEIGHT]);
    let mut items: Vec<(u32, i32)> = Vec::new();
    for turn in 0..3_000 {
        let pick = random.below(items.len() as i32) as usize;
        match random.below(4) {
            _ if items.len() < 6 => items.insert(pick, (random.below(i32::MAX) as u32, 0)),
            0 => items[pick].1 += 1,
            1 => items.swap(pick, 5),
            _ => _ = items.remove(pick),
        }
        let draw = |canvas: &mut Canvas<'_>| {
            items
                .iter()
                .for_each(|&(seed, nudge)| draw_something(canvas, seed, nudge));
        };
        renderer.frame(&Drawing(draw), |patch| {
            for (y, row) in patch.y.clone().zip(patch.rows()) {
                assert!(row.as_ptr().cast::<u32>().is_aligned());
                display[y * WIDTH..][patch.x.clone()].copy_from_slice(row);
            }
        });
        assert!(display == whole(draw), "in turn {turn}, with {items:?}");
    }
}

#[test]
fn only_cells_near_a_change_are_sent() {
    let mut renderer = Renderer::new();
    let mut cells_sent = |ball: i32, aim: i32, score: u32| {
        let draw = |canvas: &mut Canvas<'_>| {
            canvas.background(rgb(0x004000));
            canvas.disc((ball, 20), 4, INK);
            canvas.line((0, 0), (239, aim), INK);
            canvas.text((2, 232), score, INK);
        };
        let mut cells = 0;
        renderer.frame(&Drawing(draw), |patch| cells += patch.x.len() / 8);
        cells
    };
    assert_eq!(cells_sent(20, 239, 10), 900);
    assert_eq!(cells_sent(20, 239, 10), 0);
    assert_eq!(cells_sent(21, 239, 10), 2);
    assert_eq!(cells_sent(21, 239, 11), 1);
    assert!(cells_sent(21, 238, 11) <= 90);
}

/// Checks every pixel whose centre is clearly inside or outside, by its signed distance.
fn agrees_with(distance: impl Fn(f64, f64) -> f64, margin: f64, frame: &Frame) {
    for (index, &pixel) in frame.iter().enumerate() {
        let (x, y) = ((index % WIDTH) as f64 + 0.5, (index / WIDTH) as f64 + 0.5);
        let outside = distance(x, y);
        assert!(
            outside.abs() <= margin || (outside < 0.0) == (pixel != 0),
            "{x}, {y}: {outside}"
        );
    }
}

#[test]
fn round_shapes_cover_the_pixels_whose_centres_they_hold() {
    let mut random = Random(2);
    for turn in 0..60 {
        let (a, radius) = (random.near_point(), 1 + random.below(60));
        let b = if turn % 3 == 0 {
            a + Point::new(turn % 2, 1)
        } else {
            random.near_point()
        };
        let [ax, ay, dx, dy, r] = [a.x, a.y, b.x - a.x, b.y - a.y, radius].map(f64::from);
        let disc = |x: f64, y: f64| (x - ax).hypot(y - ay) - r;
        agrees_with(disc, 0.0, &whole(|canvas| canvas.disc(a, radius, INK)));
        let capsule = |x: f64, y: f64| {
            let along = (((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
            disc(x - along * dx, y - along * dy)
        };
        agrees_with(
            capsule,
            0.2,
            &whole(|canvas| canvas.capsule(a, b, radius, INK)),
        );
    }
}

#[test]
fn triangles_of_any_size_cover_the_pixels_whose_centres_they_hold() {
    let mut random = Random(3);
    for turn in 0..90 {
        let (far, margin) = if turn % 3 == 0 { (45, 0.25) } else { (1, 0.01) };
        let corners = [
            random.near_point(),
            random.near_point(),
            random.near_point() * far,
        ];
        let beyond = |side: usize, x: f64, y: f64| {
            let (from, edge) = (corners[side], corners[(side + 1) % 3] - corners[side]);
            let [fx, fy, ex, ey] = [from.x, from.y, edge.x, edge.y].map(f64::from);
            (ex * (y - fy) - ey * (x - fx)) / (ex * ex + ey * ey).sqrt()
        };
        let outward = -beyond(0, corners[2].x.into(), corners[2].y.into()).signum();
        let distance = |x, y| {
            (0..3)
                .map(|side| outward * beyond(side, x, y))
                .fold(f64::MIN, f64::max)
        };
        agrees_with(
            distance,
            margin,
            &whole(|canvas| canvas.polygon(corners, INK)),
        );
    }
}

#[test]
#[rustfmt::skip]
fn lines_are_thin_and_include_their_ends() {
    looks_like(&["##......",
                 "..####..",
                 "......##"], |canvas| canvas.line((7, 2), (0, 0), INK));
    looks_like(&[".#",
                 ".#",
                 "#.",
                 "#."], |canvas| canvas.line((1, 0), (0, 3), INK));
    looks_like(&[".###"], |canvas| canvas.line((3, 0), (1, 0), INK));
    looks_like(&[".#"], |canvas| canvas.line((1, 0), (1, 0), INK));
}

#[test]
#[rustfmt::skip]
fn rings_boxes_sprites_and_text() {
    looks_like(&[".####.",
                 "##..##",
                 "#....#",
                 "#....#",
                 "##..##",
                 ".####."], |canvas| canvas.ring((3, 3), 3, 1, INK));
    let upright: Shape = Shape::rect(2, 4).rotated(Angle::degrees(90)).translated((103, 51));
    looks_like(&[".####",
                 ".####"], |canvas| { canvas.set_camera((100, 50)); canvas.shape(&upright, INK) });
    looks_like(&["#####.####",
                 ".........#"], |canvas| canvas.sprite((-1, 0), &FLAG.mirrored()));
    looks_like(&["#####..###.",
                 "..#...#...#",
                 "..#.......#",
                 "..#......#.",
                 "..#.....#..",
                 "..#........",
                 "..#.....#.."],
        |canvas| canvas.text((11, 0), "Té", TextStyle::new(INK).right_aligned()));
}

#[test]
fn a_box_beyond_the_range_of_its_scalar_draws_nothing() {
    for far in [(40_000, 0), (-40_000, 0), (0, 40_000), (-40_000, -40_000)] {
        let shape: Shape = Shape::rect(10, 10).translated(far);
        looks_like(&[], |canvas| canvas.shape(&shape, INK));
    }
}

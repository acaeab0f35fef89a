//! Draws shapes of any size. The work depends on what is visible, not on how large they are.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle, Rectangle};

use super::{Paint, Style};
use crate::geometry::{Aabb, Shape, rect_corners, sides};
use crate::num::{Angle, Fixed, Kernel, Scalar, Vec2};

/// A circle that is wider than this, in pixels, is drawn as a polygon, which can be clipped.
const LARGEST_CIRCLE: i32 = 512;
const MOST_SIDES_OF_A_CAP: u8 = 32;
/// Only this far from the target's origin is anything drawn.
const REACH: i32 = 1 << 14;

type Corners = heapless::Vec<Point, { 2 * (MOST_SIDES_OF_A_CAP as usize + 1) }>;

/// A target, seen through a camera.
pub(super) struct Pen<'a, D> {
    target: &'a mut D,
    top_left: Vec2,
    zoom: i64,
    /// The first and the last pixel of the target.
    view: [Point; 2],
}

impl<'a, D: DrawTarget> Pen<'a, D> {
    pub fn new(target: &'a mut D, style: &Style<D::Color>) -> Self {
        let reach = Rectangle::with_corners(Point::new_equal(-REACH), Point::new_equal(REACH));
        let view = target.bounding_box().intersection(&reach);
        Self {
            target,
            top_left: style.top_left,
            zoom: style.zoom.to_bits().into(),
            view: [view.top_left, view.bottom_right().unwrap_or(view.top_left)],
        }
    }

    /// The part of the world that the target shows, and a pixel more.
    pub fn visible<S: Scalar>(&self) -> Aabb<S> {
        let unzoom = |pixel: i32, origin: Fixed| {
            let bits = (i64::from(pixel) << 32) / self.zoom + i64::from(origin.to_bits());
            S::from_q16(bits.clamp((-i32::MAX).into(), i32::MAX.into()) as i32)
        };
        let origin = self.top_left;
        let point = |at: Point| Vec2::new(unzoom(at.x, origin.x), unzoom(at.y, origin.y));
        let margin = Point::new_equal(1);
        Aabb::from_min_max(point(self.view[0] - margin), point(self.view[1] + margin))
    }

    pub fn shape<S: Scalar>(
        &mut self,
        shape: &Shape<S>,
        paint: Paint<D::Color>,
    ) -> Result<(), D::Error> {
        let corners: Corners = match *shape {
            Shape::Circle { center, radius } if self.length(radius) <= LARGEST_CIRCLE / 2 => {
                return self.circle(self.pixel(center), self.length(radius), paint);
            }
            Shape::Circle { center, radius } => self.caps(center, center, radius),
            Shape::Capsule { a, b, radius } => self.caps(a, b, radius),
            Shape::Segment { a, b } => return self.line(a, b, paint.outline),
            Shape::Rect {
                center,
                half_size,
                angle,
            } => rect_corners(center, half_size, angle)
                .into_iter()
                .map(|corner| self.pixel(corner))
                .collect(),
            Shape::Polygon(polygon) => polygon.corners().iter().map(|&c| self.pixel(c)).collect(),
        };
        if let Some(color) = paint.fill {
            self.fill(&corners, color)?;
        }
        sides(&corners).try_for_each(|(a, b)| self.clipped_line([a, b], paint.outline))
    }

    pub fn line<S: Scalar>(
        &mut self,
        from: Vec2<S>,
        to: Vec2<S>,
        color: D::Color,
    ) -> Result<(), D::Error> {
        self.clipped_line([self.pixel(from), self.pixel(to)], color)
    }

    /// Draws a mark that keeps its size at any zoom: a path of pixels around a point.
    pub fn mark<S: Scalar>(
        &mut self,
        at: Vec2<S>,
        path: &[(i8, i8)],
        color: D::Color,
    ) -> Result<(), D::Error> {
        let origin = self.pixel(at);
        let place = |(x, y): (i8, i8)| origin + Point::new(x.into(), y.into());
        path.array_windows()
            .try_for_each(|&[from, to]| self.clipped_line([place(from), place(to)], color))
    }

    /// A length of the world in whole pixels.
    pub fn length<S: Scalar>(&self, length: S) -> i32 {
        self.zoomed(length.to_q16().into())
    }

    fn pixel<S: Scalar>(&self, point: Vec2<S>) -> Point {
        let along = |at: S, origin: Fixed| i64::from(at.to_q16()) - i64::from(origin.to_q16());
        let (x, y) = (
            along(point.x, self.top_left.x),
            along(point.y, self.top_left.y),
        );
        Point::new(self.zoomed(x), self.zoomed(y))
    }

    fn zoomed(&self, q16: i64) -> i32 {
        ((q16 * self.zoom + (1 << 31)) >> 32) as i32
    }

    fn circle(
        &mut self,
        center: Point,
        radius: i32,
        paint: Paint<D::Color>,
    ) -> Result<(), D::Error> {
        let reach = Point::new_equal(radius);
        if !self.may_show([center - reach, center + reach]) {
            return Ok(());
        }
        let mut style = PrimitiveStyle::with_stroke(paint.outline, 1);
        style.fill_color = paint.fill;
        let circle = Circle::with_center(center, 2 * radius.unsigned_abs() + 1);
        circle.into_styled(style).draw(self.target)
    }

    /// The outline of a capsule: half a circle around each end.
    fn caps<S: Scalar>(&self, a: Vec2<S>, b: Vec2<S>, radius: S) -> Corners {
        // With this many sides, a chord strays from the arc by under half a pixel.
        let wanted = 2 * self.length(radius).unsigned_abs().isqrt() + 2;
        let count = wanted.min(MOST_SIDES_OF_A_CAP.into()) as u8;
        let step = Angle::degrees(180.0 / f32::from(count));
        let mut angle = Angle::of(b.plus(-a).perp());
        let mut corners = Corners::new();
        for center in [a, b] {
            corners.extend((0..=count).map(|_| {
                let arm = Vec2::new(radius, S::ZERO).rotated(angle);
                angle += step;
                self.pixel(center.plus(arm))
            }));
            angle -= step;
        }
        corners
    }

    /// Fills a convex polygon, one visible row at a time.
    fn fill(&mut self, corners: &[Point], color: D::Color) -> Result<(), D::Error> {
        let [first, last] = self.view;
        let rows = || corners.iter().map(|corner| corner.y);
        let top = rows().min().unwrap_or(0).max(first.y);
        for y in top..=rows().max().unwrap_or(0).min(last.y) {
            let crossing = sides(corners).filter(|(a, b)| (a.y <= y) != (b.y <= y));
            let (left, right) = crossing
                .map(|(a, b)| column_at([a, b], y))
                .fold((i32::MAX, i32::MIN), |span, x| {
                    (span.0.min(x), span.1.max(x))
                });
            // The ends of the row belong to the outline.
            let (left, right) = (left.saturating_add(1).max(first.x), right.min(last.x + 1));
            if left < right {
                let row = Rectangle::new(Point::new(left, y), Size::new(right.abs_diff(left), 1));
                self.target.fill_solid(&row, color)?;
            }
        }
        Ok(())
    }

    fn clipped_line(&mut self, ends: [Point; 2], color: D::Color) -> Result<(), D::Error> {
        let flip = |points: [Point; 2]| points.map(|point| Point::new(point.y, point.x));
        let Some([from, to]) = within_rows(ends, self.view)
            .and_then(|ends| within_rows(flip(ends), flip(self.view)))
            .map(flip)
        else {
            return Ok(());
        };
        let pixels = Line::new(from, to).points();
        self.target.draw_iter(pixels.map(|at| Pixel(at, color)))
    }

    fn may_show(&self, [min, max]: [Point; 2]) -> bool {
        let [first, last] = self.view;
        min.x <= last.x && min.y <= last.y && max.x >= first.x && max.y >= first.y
    }
}

/// The part of a line that lies in the rows of `view`.
fn within_rows(ends: [Point; 2], [first, last]: [Point; 2]) -> Option<[Point; 2]> {
    let [a, b] = ends;
    (a.y.min(b.y) <= last.y && a.y.max(b.y) >= first.y).then(|| {
        ends.map(|end| match end.y.clamp(first.y, last.y) {
            y if y == end.y => end,
            y => Point::new(column_at(ends, y), y),
        })
    })
}

/// The nearest column to where a line that is not level crosses row `y`.
fn column_at([a, b]: [Point; 2], y: i32) -> i32 {
    let (a, b) = if a.y < b.y { (a, b) } else { (b, a) };
    let rise = i64::from(b.y - a.y);
    a.x + (i64::from(b.x - a.x) * i64::from(y - a.y) + rise / 2).div_euclid(rise) as i32
}

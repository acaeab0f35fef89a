//! Draws the engine's shapes.

use super::canvas::Canvas;
use super::raster::SUBPIXELS;
use super::{Color, Point};
use crate::geometry::rect_corners;
use crate::limits::MAX_CORNERS;
use crate::{Scalar, Shape, Vec2};
use embedded_graphics::pixelcolor::IntoStorage;

impl Canvas<'_> {
    /// Fills a shape where it lies. A segment is a line one pixel thick.
    ///
    /// ```
    /// use carom::game::{Canvas, rgb};
    /// use carom::{Angle, Shape};
    ///
    /// fn draw(canvas: &mut Canvas) {
    ///     let plank: Shape = Shape::rect(60, 6).rotated(Angle::degrees(20));
    ///     canvas.shape(&plank.translated((120, 200)), rgb(0xc08040));
    /// }
    /// ```
    pub fn shape<S: Scalar>(&mut self, shape: &Shape<S>, color: Color) {
        match *shape {
            Shape::Circle { center, radius } => self.disc(center, radius.round_px().max(1), color),
            Shape::Segment { a, b } => self.line(a, b, color),
            Shape::Capsule { a, b, radius } => self.capsule(a, b, radius.round_px().max(1), color),
            Shape::Rect {
                center,
                half_size,
                angle,
            } => self.corners(&rect_corners(center, half_size, angle), color),
            Shape::Polygon(ref polygon) => self.corners(polygon.corners(), color),
        }
    }

    pub(super) fn corners<S: Scalar>(&mut self, corners: &[Vec2<S>], color: Color) {
        const SUBPIXEL: i32 = (1 << 16) / SUBPIXELS;
        let fraction = |value: S| ((value.to_q16() & 0xffff) + SUBPIXEL / 2) / SUBPIXEL;
        let fine = |corner: &Vec2<S>| {
            let whole = self.on_screen(Point::new(corner.x.floor_px(), corner.y.floor_px()));
            whole * SUBPIXELS + Point::new(fraction(corner.x), fraction(corner.y))
        };
        let corners: heapless::Vec<Point, MAX_CORNERS> = corners.iter().map(fine).collect();
        self.fine_polygon(&corners, color.into_storage());
    }
}

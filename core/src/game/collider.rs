//! Draws a world's shapes from the engine's own form of them, with no floats and no angles.

use super::bounds::Bounds;
use super::canvas::Canvas;
use super::{Color, Point};
use crate::collision::{Form, Hull};
use crate::geometry::box_corners;
use crate::limits::MAX_CORNERS;
use crate::{Scalar, ShapeRef, Vec2};

impl Canvas<'_> {
    /// Fills a world's shape where it now is. On a chip it is far cheaper than
    /// [`shape`](Self::shape) with [`ShapeRef::shape`], which works out a box's angle.
    ///
    /// ```
    /// use carom::WorldView;
    /// use carom::game::{Canvas, rgb};
    ///
    /// fn draw(world: &WorldView, canvas: &mut Canvas) {
    ///     for shape in world.shapes() {
    ///         canvas.collider(shape, rgb(0xc08040));
    ///     }
    /// }
    /// ```
    pub fn collider<S: Scalar>(&mut self, shape: ShapeRef<'_, S>, color: Color) {
        if let Some(hull) = self.hull_in_view(shape) {
            self.hull(&hull, S::ZERO, color);
        }
    }

    /// As [`collider`](Self::collider), with an edge of about a pixel that tells it from the
    /// shapes that it touches.
    pub fn edged_collider<S: Scalar>(&mut self, shape: ShapeRef<'_, S>, fill: Color, edge: Color) {
        if let Some(hull) = self.hull_in_view(shape) {
            self.hull(&hull, S::ZERO, edge);
            self.hull(&hull, S::ONE, fill);
        }
    }

    fn hull_in_view<'w, S: Scalar>(&self, shape: ShapeRef<'w, S>) -> Option<Hull<'w, S>> {
        let hull = shape.hull();
        let center = self.on_screen(hull.form.center.into());
        // Two more pixels cover all rounding.
        let margin = hull.form.radius.floor_px() + 2;
        let half = Point::from(hull.form.core_bounds());
        self.shows(Bounds::around(center - half, center + half, margin))
            .then_some(hull)
    }

    /// Fills all of a hull but the outermost `inset` px.
    fn hull<S: Scalar>(&mut self, hull: &Hull<'_, S>, inset: S, color: Color) {
        let Form {
            center,
            axis,
            half,
            radius,
        } = hull.form;
        if let Some(last) = hull.corners.last() {
            let mut before = last.normal;
            let corners = hull.corners.iter().map(|corner| {
                let inwards = before.times(inset) + corner.normal.times(inset);
                before = corner.normal;
                center + axis.rotate(corner.point - inwards)
            });
            let corners: heapless::Vec<Vec2<S>, MAX_CORNERS> = corners.collect();
            return self.corners(&corners, color);
        }
        let thickness = (radius - inset).round_px().max(1);
        if hull.form.is_point() {
            self.disc(center, thickness, color);
        } else if hull.corner_count() == 2 {
            let along = axis.rotate(half);
            match radius > S::ZERO {
                true => self.capsule(center - along, center + along, thickness, color),
                false => self.line(center - along, center + along, color),
            }
        } else {
            let half = half.map(|half| (half - inset).at_least(S::ZERO));
            let sides = [axis.times(half.x), axis.perp().times(half.y)];
            self.corners(&box_corners(center, sides), color);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::game::{Canvas, HEIGHT, WIDTH, rgb};
    use crate::{Angle, Body, Fixed, Shape, World};

    #[test]
    fn a_collider_covers_the_pixels_of_its_shape() {
        let shapes = [
            Shape::circle(9),
            Shape::rect(30, 12),
            Shape::capsule((-10, 0), (10, 0), 5),
            Shape::triangle((-12, 8), (12, 8), (0, -16)).unwrap(),
        ];
        for (shape, degrees) in shapes.into_iter().flat_map(|s| [(s, 0), (s, 35), (s, 200)]) {
            let mut world = World::<Fixed, 1, 1, 0, 0, 1>::new();
            let body = Body::dynamic(shape).angle(Angle::degrees(degrees));
            let body = world.add(body.at((4, 100))).unwrap();
            let (shape, white) = (world.body(body).unwrap().shape(), rgb(0xffffff));
            let [mut plain, mut direct, mut edged] = [[0; WIDTH * HEIGHT]; 3];
            Canvas::new(&mut plain).shape(&shape.shape(), white);
            Canvas::new(&mut direct).collider(shape, white);
            Canvas::new(&mut edged).edged_collider(shape, white, rgb(0xff0000));
            assert!(plain == direct && plain.contains(&0xffff), "{shape:?}");
            assert!(edged.contains(&0xffff) && edged.contains(&0xf800));
            assert!(plain.iter().zip(edged).all(|(&a, b)| (a == 0) == (b == 0)));
        }
    }
}

//! The one form that every shape takes inside the engine: a convex core plus a radius.
//!
//! Points, segments and boxes are all boxes, some with sides of no length. So circles, capsules
//! and boxes share closed forms, and only polygons need a list of corners.

use crate::geometry::{Polygon, Shape, sides};
use crate::limits::MAX_CORNERS;
use crate::num::{Angle, Dir, Fine, Frac, Scalar, Vec2};
use crate::tuning::{LEVEL, LONG, SEAM_LEAN};

/// A rounded box, and its place. For a polygon it is the box around it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Form<S> {
    pub center: Vec2<S>,
    pub axis: Dir<S>,
    pub half: Vec2<S>,
    pub radius: S,
}

/// A polygon's corner in its form's frame, and the outward normal of the side that starts there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Corner<S> {
    pub point: Vec2<S>,
    pub normal: Dir<S>,
}

/// A polygon's corners, clockwise on screen. Other shapes have none.
pub(crate) type Outline<S> = heapless::Vec<Corner<S>, MAX_CORNERS>;

/// A shape in its place, ready for the narrow phase.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull<'a, S> {
    pub form: Form<S>,
    pub corners: &'a [Corner<S>],
}

/// A side of a core, in the hull's frame. It runs from `start` to `end` along `normal.perp()`.
#[derive(Clone, Copy)]
pub(crate) struct Side<S> {
    pub normal: Dir<S>,
    pub start: Vec2<S>,
    pub end: Vec2<S>,
}

/// How a moving point stands to a side of a box.
pub(crate) struct Approach<S> {
    pub distance: S,
    pub closing: S,
    /// Whether the side is level, if the box is level or upright.
    pub is_level: bool,
    /// Its place and speed along the side, and half of the side's length.
    place: S,
    speed: S,
    half: S,
}

impl<S: Scalar> Approach<S> {
    /// Whether it is over the side after `time`, and not past an end.
    #[inline(always)]
    pub fn is_over_side(&self, time: Frac<S>) -> bool {
        self.place.magnitude() + self.speed.magnitude() <= self.half
            || (self.place + time * self.speed).magnitude() <= self.half
    }
}

impl<S: Scalar> Form<S> {
    /// The form of a valid shape. A polygon's corners are put into `outline`.
    pub fn of(shape: &Shape<S>, outline: &mut Outline<S>) -> (Self, Fine) {
        let mut form = Self {
            axis: Dir::x_axis(),
            ..Self::default()
        };
        let mut fine = Fine::default();
        match *shape {
            Shape::Circle { center, radius } => (form.center, form.radius) = (center, radius),
            Shape::Segment { a, b } => fine = form.span(a, b),
            Shape::Capsule { a, b, radius } => (fine, form.radius) = (form.span(a, b), radius),
            Shape::Rect {
                center,
                half_size,
                angle,
            } => {
                (form.center, form.half) = (center, half_size);
                if form.is_long() && angle != Angle::ZERO {
                    (form.axis, fine) = Dir::split(angle.fine_axis());
                } else {
                    form.axis = angle.axis();
                }
            }
            Shape::Polygon(ref polygon) => {
                let bounds = polygon.bounds();
                (form.center, form.half) = (bounds.center(), bounds.half_size());
                outline.extend(sides(polygon.corners()).map(|(start, end)| Corner {
                    point: start - form.center,
                    normal: -Dir::polar(end - start).1.perp(),
                }));
            }
        }
        (form, fine)
    }

    /// Lays the form along a segment.
    fn span(&mut self, a: Vec2<S>, b: Vec2<S>) -> Fine {
        let half = (b - a).halved();
        self.center = (a + b).halved();
        (self.half.x, self.axis) = Dir::polar(half);
        if !self.is_long() || half.x == S::ZERO || half.y == S::ZERO {
            return Fine::default();
        }
        let (half, length) = (half.to_f32(), self.half.x.to_f32());
        let fine;
        (self.axis, fine) = Dir::split(half.map(|part| part / length));
        fine
    }

    #[inline(always)]
    pub fn is_point(&self) -> bool {
        self.half == Vec2::ZERO
    }

    /// Whether the form needs [`Form::crop`] before it meets a smaller one.
    pub fn is_long(&self) -> bool {
        self.half.x.at_least(self.half.y) > S::of(LONG)
    }

    /// Cuts away what lies more than `window` from `near`, along the form's own axes.
    ///
    /// The part that is left is placed with a precise direction, and is too short to need one.
    pub fn crop(&mut self, fine: Fine, near: Vec2<S>, window: S) {
        let local = self.axis.unrotate(near - self.center);
        let nearest = local.zip(self.half, S::within);
        let low = nearest.zip(self.half, |at, half| (at - window).at_least(-half));
        let high = nearest.zip(self.half, |at, half| (at + window).at_most(half));
        self.half = (high - low).halved();
        self.center += self.axis.rotate_finely(fine, low + self.half);
    }

    /// How a moving point stands to the side of the form's box that it is furthest beyond.
    #[inline(always)]
    pub fn approach(&self, point: &Vec2<S>, velocity: &Vec2<S>) -> Approach<S> {
        let (mut place, mut velocity, mut half) = (*point - self.center, *velocity, self.half);
        if self.axis.x.is_zero() {
            half = Vec2::new(half.y, half.x);
        } else if !self.axis.y.is_zero() {
            (place, velocity) = (self.axis.unrotate(place), self.axis.unrotate(velocity));
        }
        let beyond = place.abs() - half;
        let is_level = beyond.y >= beyond.x;
        let (beyond, side, outwards, place, speed, half) = if is_level {
            (beyond.y, place.y, velocity.y, place.x, velocity.x, half.x)
        } else {
            (beyond.x, place.x, velocity.x, place.y, velocity.y, half.y)
        };
        Approach {
            distance: beyond - self.radius,
            closing: if side < S::ZERO { outwards } else { -outwards },
            is_level,
            place,
            speed,
            half,
        }
    }

    /// [`Self::core_bounds`], if its axis is upright.
    #[inline(always)]
    pub fn upright_half(&self) -> Vec2<S> {
        if self.axis.y.is_zero() {
            self.half
        } else {
            Vec2::new(self.half.y, self.half.x)
        }
    }

    /// Half of the size of the axis-aligned box around the core.
    #[inline]
    pub fn core_bounds(&self) -> Vec2<S> {
        bounds(self.axis, self.half)
    }

    /// An upper bound on the distance from the centre to a corner of the core.
    #[inline]
    pub fn core_reach(&self) -> S {
        let Vec2 { x, y } = self.half;
        x.at_least(y) + x.at_most(y).halved(1)
    }
}

/// Half of the size of the axis-aligned box around a rotated box.
#[inline(never)]
pub(super) fn bounds<S: Scalar>(axis: Dir<S>, half: Vec2<S>) -> Vec2<S> {
    let (cos, sin) = (axis.x.abs(), axis.y.abs());
    if sin.is_zero() || half == Vec2::ZERO {
        return half;
    }
    if half.y == S::ZERO {
        return Vec2::new(cos * half.x, sin * half.x);
    }
    Vec2::new(
        Dir { x: cos, y: sin }.dot(half),
        Dir { x: sin, y: cos }.dot(half),
    )
}

impl<S: Scalar> Hull<'_, S> {
    /// How far out the side that faces `toward` lies, and from where to where it runs along that.
    #[inline(always)]
    pub fn stretch_facing(&self, toward: Dir<S>) -> (S, S, S) {
        let Vec2 { x, y } = self.form.half;
        if !self.corners.is_empty() {
            let side = self.side_facing(toward);
            let start = side.normal.unrotate(side.start);
            (start.x, start.y, side.normal.perp().dot(side.end))
        } else if toward.x.abs() > toward.y.abs() {
            (x, -y, y)
        } else {
            (y, -x, x)
        }
    }

    /// The side of the core whose normal is closest to `toward`. Both are in the hull's frame.
    #[inline(never)]
    pub fn side_facing(&self, toward: Dir<S>) -> Side<S> {
        if let Some(first) = self.corners.first() {
            let mut best = (
                -Frac::of(2.0),
                Side {
                    normal: toward,
                    start: first.point,
                    end: first.point,
                },
            );
            for (start, end) in sides(self.corners) {
                // The cosine alone cannot tell sides that are almost in line apart.
                let alignment = start.normal.cos(toward) - start.normal.perp().cos(toward).abs();
                if alignment > best.0 {
                    best = (
                        alignment,
                        Side {
                            normal: start.normal,
                            start: start.point,
                            end: end.point,
                        },
                    );
                }
            }
            return best.1;
        }
        let Vec2 { x, y } = self.form.half;
        let (side, forwards) = if toward.x.abs() > toward.y.abs() {
            (
                Side {
                    normal: Dir::x_axis(),
                    start: Vec2::new(x, -y),
                    end: Vec2::new(x, y),
                },
                toward.x,
            )
        } else {
            (
                Side {
                    normal: Dir::x_axis().perp(),
                    start: Vec2::new(x, y),
                    end: Vec2::new(-x, y),
                },
                toward.y,
            )
        };
        if forwards < Frac::ZERO {
            Side {
                normal: -side.normal,
                start: -side.start,
                end: -side.end,
            }
        } else {
            side
        }
    }

    /// The normal of a side that is within [`LEVEL`] of `outward`, if there is one. Both are in the
    /// world.
    #[inline(never)]
    pub fn flat_side(&self, outward: Dir<S>) -> Option<Dir<S>> {
        if self.form.is_point() {
            return None;
        }
        let outward = self.form.axis.unturn(outward);
        let side = self.side_facing(outward).normal;
        (side.perp().cos(outward).abs() < Frac::of(LEVEL)).then(|| self.form.axis.turn(side))
    }

    /// The normal of a corner that faces something of `radius` with `outward`. Within `overrun` of a
    /// side, or [`SEAM_LEAN`] of its normal, it is that side's.
    #[inline(never)]
    pub fn corner_normal(&self, outward: Dir<S>, radius: S, overrun: S) -> Dir<S> {
        let local = self.form.axis.unturn(outward);
        let side = self.side_facing(local);
        let lean = side.normal.perp().cos(local).abs();
        let is_near = lean <= Frac::of(SEAM_LEAN) || lean * (radius + self.form.radius) < overrun;
        if is_near && side.start != side.end {
            self.form.axis.turn(side.normal)
        } else {
            outward
        }
    }

    /// The corner that reaches furthest along `outward`, as a hull of its own. Where a side faces that
    /// way, it is the end of that side that is further `up`.
    #[inline(never)]
    pub fn corner_facing(&self, outward: Dir<S>, up: Dir<S>) -> Self {
        let [outward, up] = [outward, up].map(|way| self.form.axis.unturn(way));
        let side = self.side_facing(outward);
        let mut lean = side.normal.perp().cos(outward);
        if lean.abs() <= Frac::of(LEVEL) {
            lean = side.normal.perp().cos(up);
        }
        let corner = if lean > Frac::ZERO {
            side.end
        } else {
            side.start
        };
        let form = Form {
            center: self.form.center + self.form.axis.rotate(corner),
            half: Vec2::ZERO,
            ..self.form
        };
        Self { form, corners: &[] }
    }

    /// The number of the core's corners.
    #[inline]
    pub fn corner_count(&self) -> usize {
        match self.corners.len() {
            0 if self.form.is_point() => 1,
            0 if self.form.half.y == S::ZERO => 2,
            0 => 4,
            count => count,
        }
    }

    /// Visits the core's corners, turned by `turn`.
    #[inline(always)]
    pub fn each_corner(&self, turn: Dir<S>, mut visit: impl FnMut(Vec2<S>)) {
        if !self.corners.is_empty() {
            return self
                .corners
                .iter()
                .for_each(|corner| visit(turn.rotate(corner.point)));
        }
        let Vec2 { x, y } = self.form.half;
        let (along, across) = (
            turn.times(x),
            if y == S::ZERO {
                Vec2::ZERO
            } else {
                turn.perp().times(y)
            },
        );
        visit(along + across);
        if !self.form.is_point() {
            visit(-along - across);
        }
        if y != S::ZERO {
            visit(along - across);
            visit(across - along);
        }
    }

    /// How far the core reaches from its centre, along a direction in the world.
    #[inline(never)]
    pub fn extent(&self, direction: Dir<S>) -> S {
        let local = self.form.axis.unturn(direction);
        if self.corners.is_empty() {
            return Dir {
                x: local.x.abs(),
                y: local.y.abs(),
            }
            .dot(self.form.half);
        }
        let reaches = self.corners.iter().map(|corner| local.dot(corner.point));
        reaches.fold(-self.form.core_reach(), S::at_least)
    }

    /// The shape that this hull stands for.
    pub fn to_shape(self, fine: Fine) -> Shape<S> {
        let Form {
            center,
            axis,
            half,
            radius,
        } = self.form;
        let place = |point: Vec2<S>| center + axis.rotate_finely(fine, point);
        if !self.corners.is_empty() {
            return Shape::Polygon(Polygon::from_convex(
                self.corners.iter().map(|corner| place(corner.point)),
            ));
        }
        match (self.corner_count(), radius > S::ZERO) {
            (1, true) => Shape::Circle { center, radius },
            (1 | 2, false) => Shape::Segment {
                a: place(-half),
                b: place(half),
            },
            (2, true) => Shape::Capsule {
                a: place(-half),
                b: place(half),
                radius,
            },
            _ => Shape::Rect {
                center,
                half_size: half,
                angle: Angle::of(axis.to_vec2()),
            },
        }
    }
}

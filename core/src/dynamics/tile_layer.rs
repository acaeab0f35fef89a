//! A tile map in a world: where its tiles lie, and which of their sides are seams.

use super::Key;
use super::{Tile, TileMap, TileShape};
use crate::collision::{Bounds, Corner, Form, Hull};
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::tuning::SEAM_LEAN;

/// A tile that differs from the map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileEdit {
    pub key: Key,
    pub tile: Tile,
}

/// Where a tile map lies in the world.
#[derive(Clone, Copy)]
pub(crate) struct TileLayer<S> {
    pub map: Option<&'static dyn TileMap>,
    pub columns: u16,
    pub rows: u16,
    pub origin: Vec2<S>,
    /// The side of a tile, in whole px.
    pub size: u16,
    /// The corners of [`TileShape::SlopeUp`]. The other slope is a quarter turn of it.
    slope: [Corner<S>; 3],
}

impl<S: Scalar> TileLayer<S> {
    pub const NONE: Self = Self {
        map: None,
        columns: 0,
        rows: 0,
        origin: Vec2::ZERO,
        size: 0,
        slope: [Corner {
            point: Vec2::ZERO,
            normal: Dir::NONE,
        }; 3],
    };

    pub fn new(map: &'static dyn TileMap, origin: Vec2<S>, size: u16) -> Self {
        let (half, right) = (S::from_int(size.into()).halved(1), Dir::x_axis());
        let diagonal = -Frac::of(core::f32::consts::FRAC_1_SQRT_2);
        let slope = [
            Corner {
                point: Vec2::new(half, -half),
                normal: right,
            },
            Corner {
                point: Vec2::new(half, half),
                normal: right.perp(),
            },
            Corner {
                point: Vec2::new(-half, half),
                normal: Dir {
                    x: diagonal,
                    y: diagonal,
                },
            },
        ];
        let (columns, rows) = map.size();
        Self {
            map: Some(map),
            columns,
            rows,
            origin,
            size,
            slope,
        }
    }
}

/// A tile map with its edits.
#[derive(Clone, Copy)]
pub(crate) struct Tiles<'a, S> {
    pub layer: &'a TileLayer<S>,
    /// In order of key.
    pub edits: &'a [TileEdit],
}

impl<'a, S: Scalar> Tiles<'a, S> {
    /// Empty outside the map.
    #[inline(never)]
    pub fn get(&self, column: u16, row: u16) -> Tile {
        let Some(map) = self
            .layer
            .map
            .filter(|_| column < self.layer.columns && row < self.layer.rows)
        else {
            return Tile::EMPTY;
        };
        match self.edits {
            [] => map.tile(column, row),
            edits => edited(edits, map, column, row),
        }
    }

    /// The columns and the rows that `bounds` may overlap.
    pub fn cells(&self, bounds: &Bounds) -> [core::ops::Range<u16>; 2] {
        let range = |axis: usize, origin: S, count: u16| {
            let (origin, size) = (origin.to_q16(), u32::from(self.layer.size.max(1)));
            let low = i32::from(bounds.min[axis]) - ((origin + 0xFFFF) >> 16);
            let high = i32::from(bounds.max[axis]) - (origin >> 16);
            let end = u32::try_from(high).map_or(0, |high| high / size + 1);
            (low.max(0) as u32 / size) as u16..end.min(count.into()) as u16
        };
        [
            range(0, self.layer.origin.x, self.layer.columns),
            range(1, self.layer.origin.y, self.layer.rows),
        ]
    }

    /// The column and row of the tile whose solid part holds a point that is in range, if any does.
    #[inline(never)]
    pub fn filling(&self, point: Vec2<S>) -> Option<(u16, u16)> {
        let size = u32::from(self.layer.size.max(1));
        let split = |at: S, origin: S| {
            let along = u32::try_from(at.plus(-origin).to_q16()).ok()?;
            let cell = (along >> 16) / size;
            Some((cell as u16, along - ((cell * size) << 16)))
        };
        let ((column, x), (row, y)) = (
            split(point.x, self.layer.origin.x)?,
            split(point.y, self.layer.origin.y)?,
        );
        let is_filled = match self.get(column, row).shape {
            TileShape::Empty | TileShape::OneWay => false,
            TileShape::Solid => true,
            TileShape::SlopeUp => x + y >= size << 16,
            TileShape::SlopeDown => y >= x,
        };
        is_filled.then_some((column, row))
    }

    /// The hull of a tile that is not empty.
    #[inline(never)]
    pub fn hull(&self, column: u16, row: u16, shape: TileShape) -> Hull<'a, S> {
        let size = i32::from(self.layer.size);
        let half = S::from_q16(size << 15);
        let middle = |index: u16| S::from_q16((i32::from(index) * size) << 16) + half;
        let center = self.layer.origin + Vec2::new(middle(column), middle(row));
        let mut form = Form {
            center,
            axis: Dir::x_axis(),
            half: Vec2::new(half, half),
            radius: S::ZERO,
        };
        let mut corners: &[Corner<S>] = &[];
        match shape {
            TileShape::Empty | TileShape::Solid => {}
            TileShape::OneWay => (form.center.y, form.half.y) = (center.y - half, S::ZERO),
            TileShape::SlopeUp => corners = &self.layer.slope,
            TileShape::SlopeDown => (corners, form.axis) = (&self.layer.slope, form.axis.perp()),
        }
        Hull { form, corners }
    }

    /// Whether a normal out of a tile leans into a neighbour that covers that side. Such a side
    /// or corner is inside the ground, and would be a seam to trip on.
    #[inline(always)]
    pub fn hides(&self, column: u16, row: u16, normal: Dir<S>) -> bool {
        self.is_covered(&self.get(column, row), [column, row], normal)
    }

    /// Whether a normal out of a tile is [hidden](Self::hides), or points where its surface
    /// [runs on](Self::runs_on).
    #[inline(never)]
    pub fn is_seam(&self, column: u16, row: u16, normal: Dir<S>) -> bool {
        let own = &self.get(column, row);
        self.is_covered(own, [column, row], normal) || self.runs_on(own, [column, row], normal)
    }

    #[inline(always)]
    fn is_covered(&self, own: &Tile, cell: [u16; 2], normal: Dir<S>) -> bool {
        let (x, y) = (lean(normal.x), lean(normal.y));
        x != 0 && self.joins(own, cell, x, 0) || y != 0 && self.joins(own, cell, 0, y)
    }

    /// Whether a tile and its neighbour at `(x, y)` are solid along the whole side between them.
    #[inline(never)]
    fn joins(&self, own: &Tile, [column, row]: [u16; 2], x: i16, y: i16) -> bool {
        fills_side(own.shape, x, y) && {
            let neighbour = self.get(column.wrapping_add_signed(x), row.wrapping_add_signed(y));
            fills_side(neighbour.shape, -x, -y) && neighbour.filter == own.filter
        }
    }

    /// Whether a normal out of a tile leans round the end of a one-way tile or the tip of a slope,
    /// where the next tile goes on with the surface.
    #[inline(always)]
    fn runs_on(&self, own: &Tile, [column, row]: [u16; 2], normal: Dir<S>) -> bool {
        // The rows that the surface falls by in a column, and the normal along it and out of it.
        let Dir { x, y } = normal;
        let (fall, along, out) = match own.shape {
            TileShape::Empty | TileShape::Solid => return false,
            TileShape::OneWay => (0, x, Frac::one()),
            TileShape::SlopeUp => (-1, x - y, -x - y),
            TileShape::SlopeDown => (1, x + y, x - y),
        };
        let way = lean(along);
        way != 0 && out > Frac::ZERO && {
            let next = self.get(
                column.wrapping_add_signed(way),
                row.wrapping_add_signed(way * fall),
            );
            (next.shape == own.shape || fills_side(next.shape, -way, 0))
                && next.filter == own.filter
        }
    }
}

/// It is apart from [`Tiles::get`], which then needs next to no registers.
#[inline(never)]
fn edited(edits: &[TileEdit], map: &dyn TileMap, column: u16, row: u16) -> Tile {
    let edit = edits.binary_search_by_key(&Key::of_tile(column, row), |edit| edit.key);
    edit.ok()
        .and_then(|index| edits.get(index))
        .map_or_else(|| map.tile(column, row), |edit| edit.tile)
}

/// The sign of a part of a normal, or 0 if that is only rounding.
fn lean<S: Scalar>(part: Frac<S>) -> i16 {
    i16::from(part > Frac::of(SEAM_LEAN)) - i16::from(part < -Frac::of(SEAM_LEAN))
}

/// Whether a tile is solid along the whole side that faces `(x, y)`.
fn fills_side(shape: TileShape, x: i16, y: i16) -> bool {
    match shape {
        TileShape::Empty | TileShape::OneWay => false,
        TileShape::Solid => true,
        TileShape::SlopeUp => x > 0 || y > 0,
        TileShape::SlopeDown => x < 0 || y > 0,
    }
}

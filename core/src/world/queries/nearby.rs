//! The shapes and tiles near a place, from the broad phase and the tile map.

use super::QueryFilter;
use crate::collision::{Bounds, Footprint};
use crate::dynamics::{BodyFlags, BodyState, Fixture, Key, Link, Slots, SurfaceFlags, TileShape};
use crate::num::{Dir, Fine, Frac, Scalar, Vec2};
use crate::toolkit::Placed;
use crate::tuning::TOUCH;
use crate::world::Scene;

/// A one-way surface stops what meets it within the angle of this cosine from its solid side.
const ONE_WAY_COSINE: f32 = 0.5;

/// Where a search takes bodies to be.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Moment {
    Now,
    /// Kinematic bodies are where the next tick will leave them, if that is within so many px.
    AfterTick(i16),
}

/// A shape or a tile, in its place in the world.
#[derive(Clone, Copy)]
pub(crate) struct Found<'a, S> {
    pub key: Key,
    pub body: Link,
    /// The only side from which it blocks, if it is one-way.
    pub solid_side: Option<Dir<S>>,
    pub placed: Placed<'a, S>,
}

impl Moment {
    /// The box in which the broad phase has the bodies that may be within `bounds`.
    #[inline(always)]
    pub(super) fn lookout(self, bounds: &Bounds) -> Bounds {
        match self {
            Self::Now | Self::AfterTick(0) => *bounds,
            Self::AfterTick(lookout) => bounds.grown(lookout),
        }
    }
}

impl<S: Scalar> BodyState<S> {
    /// Whether it will move in the next tick whatever it meets.
    #[inline]
    pub(crate) fn is_on_its_way(&self) -> bool {
        let is_moving = self.motion.linear != Vec2::ZERO || self.motion.rim != S::ZERO;
        self.is(BodyFlags::KINEMATIC) && is_moving
    }
}

impl<S: Scalar> Found<'_, S> {
    /// Takes it from its body's frame into the world.
    #[inline(never)]
    fn carry(&mut self, body: &BodyState<S>, moment: Moment) {
        let has_moved = moment != Moment::Now && body.is_on_its_way();
        let time = if has_moved { Frac::one() } else { Frac::ZERO };
        let path = body.carry(&self.placed.hull.form, &[], time);
        self.placed.hull.form = path.hull.form;
        self.solid_side = self.solid_side.map(|side| body.axis_at(time).turn(side));
    }
}

impl<'a, S: Scalar> Scene<'a, S> {
    /// Visits all that may touch `probe`.
    #[inline(never)]
    pub(super) fn each_near(
        &self,
        probe: &Placed<S>,
        filter: &QueryFilter,
        visit: &mut dyn FnMut(&Found<'a, S>),
    ) {
        // The margin brings in what only touches, and covers a long hull's rounded direction.
        let half = probe
            .half_size()
            .map(|half| half + half.halved(12) + S::of(1.0 / 64.0));
        let bounds = Bounds::swept(probe.hull.form.center, half, Vec2::ZERO);
        self.each_fixture(&bounds, |link, fixture| {
            if self.is_within_reach(fixture, &bounds) && self.admits(filter, fixture) {
                visit(&self.found_fixture(link, fixture, Moment::Now));
            }
        });
        if self.level.tiles.layer.map.is_some() {
            let [columns, rows] = self.level.tiles.cells(&bounds);
            for row in rows {
                for column in columns.clone() {
                    let tile = self.level.tiles.get(column, row);
                    if filter.admits_tile(&tile) {
                        visit(&self.found_tile(column, row, tile.shape));
                    }
                }
            }
        }
    }

    /// A tile that a point lies in, if tiles are all around it. On a seam it would only touch each.
    #[inline(never)]
    pub(super) fn burying_tile(&self, point: Vec2<S>, filter: &QueryFilter) -> Option<Key> {
        let (tiles, step) = (&self.level.tiles, S::of(2.0 * TOUCH));
        let beside = |x: S, y: S| {
            let (column, row) = tiles.filling(point + Vec2::new(x, y))?;
            filter
                .admits_tile(&tiles.get(column, row))
                .then_some(Key::of_tile(column, row))
        };
        beside(-step, -step)
            .and_then(|_| beside(step, -step))
            .and_then(|_| beside(-step, step))
            .and_then(|_| beside(step, step))
    }

    /// Visits the fixtures whose boxes in the broad phase overlap `bounds`.
    #[inline(always)]
    pub fn each_fixture(&self, bounds: &Bounds, mut visit: impl FnMut(Link, &'a Fixture<S>)) {
        let (footprint, count) = (Footprint::of(bounds), self.fixtures.len());
        let search = self.strips.search(footprint, count);
        for page in 0..count.div_ceil(32) {
            for index in self.strips.candidates(&search, page) {
                if let Some(fixture) = self
                    .fixtures
                    .get(index)
                    .filter(|fixture| footprint.overlaps(&fixture.footprint))
                {
                    visit(Link::to(index), fixture);
                }
            }
        }
    }

    #[inline(always)]
    pub fn is_within_reach(&self, fixture: &Fixture<S>, bounds: &Bounds) -> bool {
        let Some((center, reach)) = fixture.circle(self.bodies) else {
            return true;
        };
        let reaches = |axis: usize| {
            let (min, max) = (i32::from(bounds.min[axis]), i32::from(bounds.max[axis]));
            (center[axis] + reach + 2) >> 2 >= min && (center[axis] - reach - 2) >> 2 <= max
        };
        reaches(0) && reaches(1)
    }

    #[inline]
    pub fn admits(&self, filter: &QueryFilter, fixture: &Fixture<S>) -> bool {
        let surface = &fixture.surface;
        let unseen = if filter.finds_sensors {
            SurfaceFlags::OFF
        } else {
            SurfaceFlags::OFF | SurfaceFlags::SENSOR
        };
        let is_excepted = filter
            .except
            .is_some_and(|id| id.link == surface.body && self.body_id(id.link) == Some(id));
        !is_excepted && !surface.is(unseen) && filter.layers.meets(surface.filter)
    }

    #[inline(always)]
    pub(super) fn found_fixture(
        &self,
        link: Link,
        fixture: &Fixture<S>,
        moment: Moment,
    ) -> Found<'a, S> {
        let surface = &fixture.surface;
        let mut found = Found {
            key: Key::of(link),
            body: surface.body,
            solid_side: surface
                .is(SurfaceFlags::ONE_WAY)
                .then(|| surface.solid_side()),
            placed: Placed {
                hull: self.level.hull(fixture),
                fine: fixture.fine(),
            },
        };
        match self.bodies.at(surface.body) {
            Some(body)
                if body.is(BodyFlags::ROUND) && (moment == Moment::Now || body.is_dynamic()) =>
            {
                found.placed.hull.form.center = body.position
            }
            Some(body) => found.carry(body, moment),
            None => {}
        }
        found
    }

    #[inline(always)]
    pub fn found_tile(&self, column: u16, row: u16, shape: TileShape) -> Found<'a, S> {
        Found {
            key: Key::of_tile(column, row),
            body: Link::NONE,
            solid_side: (shape == TileShape::OneWay).then(|| -Dir::x_axis().perp()),
            placed: Placed {
                hull: self.level.tiles.hull(column, row, shape),
                fine: Fine::default(),
            },
        }
    }

    /// A fixture in use, or a tile that is not empty.
    #[inline(never)]
    pub fn found(&self, key: Key, moment: Moment) -> Found<'a, S> {
        match key.tile() {
            Some((column, row)) => {
                self.found_tile(column, row, self.level.tiles.get(column, row).shape)
            }
            None => self.found_fixture(key.fixture(), &self.fixtures[key.fixture()], moment),
        }
    }

    /// Whether a surface with this normal can be met: it is no seam between tiles, and not the
    /// open side of something one-way.
    #[inline(always)]
    pub fn is_exposed(&self, found: &Found<S>, normal: Dir<S>) -> bool {
        match (found.solid_side, found.key.tile()) {
            (Some(side), _) => side.cos(normal) > Frac::of(ONE_WAY_COSINE),
            (None, Some((column, row))) => !self.level.tiles.hides(column, row, normal),
            (None, None) => true,
        }
    }
}

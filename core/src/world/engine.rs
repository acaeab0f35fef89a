//! The world's tables as the engine's code sees them, and how to find things in them.

use super::events::Record;
use super::storage::State;
use crate::collision::{Corner, Hull, Outline, Pair, Path, Strips};
use crate::dynamics::{
    BodyId, BodyState, Contact, Fixture, JointId, JointState, Key, Link, Material, ShapeId, Slots,
    Surface, SurfaceFlags, TileEdit, TileLayer, Tiles,
};
use crate::error::Error;
use crate::num::{Frac, Scalar};
use crate::tuning::{LEASE_REACH, LONG_LEASE_REACH};

/// The geometry that a tick never changes, so that hulls can borrow it while bodies change.
#[derive(Clone, Copy)]
pub(crate) struct Level<'a, S> {
    pub outlines: &'a [Outline<S>],
    pub tiles: Tiles<'a, S>,
}

impl<'a, S> Level<'a, S> {
    #[inline(always)]
    pub fn new(outlines: &'a [Outline<S>], layer: &'a TileLayer<S>, edits: &'a [TileEdit]) -> Self {
        Self {
            outlines,
            tiles: Tiles { layer, edits },
        }
    }
}

/// A world, for reading.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a, S: Scalar> {
    pub state: &'a State<S>,
    pub bodies: &'a [BodyState<S>],
    pub fixtures: &'a [Fixture<S>],
    pub contacts: &'a [Contact<S>],
    pub joints: &'a [JointState<S>],
    pub strips: &'a Strips,
    pub events: &'a [Record<S>],
    pub level: Level<'a, S>,
}

/// A world, for changing.
pub(crate) struct Engine<'a, S: Scalar> {
    pub state: &'a mut State<S>,
    pub bodies: &'a mut [BodyState<S>],
    pub fixtures: &'a mut [Fixture<S>],
    pub contacts: &'a mut [Contact<S>],
    pub joints: &'a mut [JointState<S>],
    pub strips: &'a mut Strips,
    pub events: &'a mut [Record<S>],
    pub level: Level<'a, S>,
}

impl<'a, S: Scalar> Level<'a, S> {
    /// A fixture's hull as it is stored: in the world if it is static, else in its body's frame.
    #[inline(always)]
    pub fn hull(&self, fixture: &Fixture<S>) -> Hull<'a, S> {
        Hull {
            form: fixture.form,
            corners: self.corners(fixture),
        }
    }

    #[inline(always)]
    pub fn corners(&self, fixture: &Fixture<S>) -> &'a [Corner<S>] {
        self.outlines
            .at(fixture.outline)
            .map_or(&[], |outline| outline)
    }

    /// Where a fixture or a tile is at a time in this tick, as a path that does not turn. One
    /// that is long and static is cut down to what `visitor` can reach during its lease.
    #[inline(always)]
    pub fn path(
        &self,
        key: Key,
        time: Frac<S>,
        visitor: Key,
        fixtures: &[Fixture<S>],
        bodies: &[BodyState<S>],
    ) -> Path<'a, S> {
        let Some(fixture) = fixtures.get(key.index()) else {
            return self.tile_path(key);
        };
        match bodies.at(fixture.surface.body) {
            Some(body) => body.carry(&fixture.form, self.corners(fixture), time),
            None if fixture.surface.is(SurfaceFlags::LONG) => {
                self.cropped_path(fixture, time, fixtures.get(visitor.index()), bodies)
            }
            None => Path::straight(self.hull(fixture), crate::Vec2::ZERO),
        }
    }

    #[inline(never)]
    fn cropped_path(
        &self,
        long: &Fixture<S>,
        time: Frac<S>,
        visitor: Option<&Fixture<S>>,
        bodies: &[BodyState<S>],
    ) -> Path<'a, S> {
        let mut hull = self.hull(long);
        if let Some(Fixture { form, surface, .. }) = visitor
            && let Some(body) = bodies.at(surface.body)
        {
            let reach = form.center.taxicab() + form.core_reach() + form.radius;
            let window =
                reach + body.motion.linear.taxicab() + S::of(LONG_LEASE_REACH + LEASE_REACH);
            hull.form.crop(
                long.fine(),
                body.position_at(time),
                window.at_most(S::of(12_000.0)),
            );
        }
        Path::straight(hull, crate::Vec2::ZERO)
    }

    #[inline(never)]
    fn tile_path(&self, key: Key) -> Path<'a, S> {
        let (column, row) = key.tile().unwrap_or_default();
        Path::straight(
            self.tiles
                .hull(column, row, self.tiles.get(column, row).shape),
            crate::Vec2::ZERO,
        )
    }

    #[inline(never)]
    pub fn surface(&self, key: Key, fixtures: &[Fixture<S>]) -> Surface {
        match key.tile() {
            Some((column, row)) => self.tiles.get(column, row).surface(),
            None => fixtures[key.fixture()].surface,
        }
    }
}

impl<'a, S: Scalar> Scene<'a, S> {
    /// A body, or the ground for [`Link::NONE`].
    pub fn body(&self, link: Link) -> &'a BodyState<S> {
        self.bodies.at(link).unwrap_or(&self.state.ground)
    }

    /// Where a fixture or a tile is between ticks.
    #[inline(never)]
    pub fn path(&self, key: Key, visitor: Key) -> Path<'a, S> {
        self.level
            .path(key, Frac::ZERO, visitor, self.fixtures, self.bodies)
    }

    /// Where two things are that are near each other. Only the second may be long and static.
    pub fn pair(&self, [a, b]: [Key; 2]) -> Pair<'a, S> {
        Pair {
            a: self.path(a, Key::NONE),
            b: self.path(b, a),
        }
    }

    pub fn find_body(&self, id: BodyId) -> Result<&'a BodyState<S>, Error> {
        self.bodies
            .at(id.link)
            .filter(|body| body.generation == id.generation)
            .ok_or(Error::StaleHandle)
    }

    pub fn find_shape(&self, id: ShapeId) -> Result<&'a Fixture<S>, Error> {
        self.fixtures
            .at(id.link)
            .filter(|fixture| fixture.generation == id.generation)
            .ok_or(Error::StaleHandle)
    }

    pub fn find_joint(&self, id: JointId) -> Result<&'a JointState<S>, Error> {
        self.joints
            .at(id.link)
            .filter(|joint| joint.generation == id.generation)
            .ok_or(Error::StaleHandle)
    }

    pub fn body_id(&self, link: Link) -> Option<BodyId> {
        self.bodies.at(link).map(|body| BodyId {
            link,
            generation: body.generation,
        })
    }
}

impl<'a, S: Scalar> Engine<'a, S> {
    /// A body, or the ground for [`Link::NONE`].
    #[inline(always)]
    pub fn body(&self, link: Link) -> &BodyState<S> {
        self.bodies.at(link).unwrap_or(&self.state.ground)
    }

    #[inline(always)]
    pub fn carrier(&self, key: Key) -> Link {
        key.carrier(self.fixtures)
    }

    #[inline(always)]
    pub fn surface(&self, key: Key) -> Surface {
        self.level.surface(key, self.fixtures)
    }

    #[inline(never)]
    pub fn material(&self, key: Key) -> Material {
        self.fixtures.get(key.index()).map_or_else(
            || self.surface(key).material,
            |fixture| fixture.surface.material,
        )
    }

    #[inline(never)]
    pub fn path(&self, key: Key, time: Frac<S>, visitor: Key) -> Path<'a, S> {
        self.level
            .path(key, time, visitor, self.fixtures, self.bodies)
    }

    /// As [`Scene::pair`], at a time in this tick. It needs [`Self::add_turning`] to be swept.
    /// One call for both would copy the pair.
    #[inline(always)]
    pub fn placed(&self, [a, b]: [Key; 2], time: Frac<S>) -> Pair<'a, S> {
        Pair {
            a: self.path(a, time, Key::NONE),
            b: self.path(b, time, a),
        }
    }

    #[inline(never)]
    pub fn add_turning(&self, pair: &mut Pair<S>, keys: [Key; 2]) {
        for (path, key) in [(&mut pair.a, keys[0]), (&mut pair.b, keys[1])] {
            if let Some(body) = self.bodies.at(self.carrier(key)) {
                body.add_turning(path);
            }
        }
    }

    /// A pair's keys in the order that contacts and events use: a dynamic body before a kinematic
    /// one before what is static, and otherwise by index.
    pub fn ordered(&self, [one, other]: [Key; 2]) -> [Key; 2] {
        let (body, other_body) = (self.carrier(one), self.carrier(other));
        if other_body.is_none() {
            return [one, other];
        }
        let is_first = match (
            self.body(body).is_dynamic(),
            self.body(other_body).is_dynamic(),
        ) {
            (is_dynamic, other_is_dynamic) if is_dynamic != other_is_dynamic => is_dynamic,
            _ => body.is_some() && one < other,
        };
        if is_first { [one, other] } else { [other, one] }
    }
}

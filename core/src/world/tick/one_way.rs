//! One-way surfaces: which side of them a body is on.

use crate::collision::{Bounds, Gap, Pair};
use crate::dynamics::{BodyFlags, Key, Link, Slots, Surface, SurfaceFlags, TileShape};
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::tuning::{CONTACT_GAP, SKIN, SUNKEN};
use crate::world::Engine;

impl<S: Scalar> Engine<'_, S> {
    /// Whether the gap is on the solid side of each one-way surface of a pair.
    #[inline(never)]
    pub(super) fn faces_solid_side(&self, keys: [Key; 2], gap: &Gap<S>, now: Frac<S>) -> bool {
        [
            (keys[0], keys[1], gap.normal),
            (keys[1], keys[0], -gap.normal),
        ]
        .into_iter()
        .all(|(key, visitor, outward)| {
            let surface = self.surface(key);
            !surface.is(SurfaceFlags::ONE_WAY)
                || self.solid_side(&surface, now).cos(outward) > Frac::of(0.5)
                    && !self.body(self.carrier(visitor)).is(BodyFlags::DROPPING)
                    && !self.hangs_through(visitor, key, &surface, now)
        })
    }

    /// Whether another shape of a visitor's body is in or under a one-way surface. The body is then
    /// still on its way through.
    #[inline(never)]
    fn hangs_through(&self, visitor: Key, platform: Key, surface: &Surface, now: Frac<S>) -> bool {
        let mut cursor = self.body(self.carrier(visitor)).first_fixture;
        while let Some(fixture) = self.fixtures.at(cursor) {
            let key = Key::of(core::mem::replace(&mut cursor, fixture.next));
            let is_solid = !fixture.surface.is(SurfaceFlags::SENSOR);
            if key == visitor || !is_solid || !fixture.surface.meets(surface) {
                continue;
            }
            // A row of tiles is one platform.
            let nearest = platform.tile().and_then(|(_, row)| {
                let middle = self.path(key, now, Key::NONE).hull.form.center;
                let [columns, _] =
                    self.level
                        .tiles
                        .cells(&Bounds::swept(middle, Vec2::ZERO, Vec2::ZERO));
                let is_in_row = self.level.tiles.get(columns.start, row).shape == TileShape::OneWay;
                is_in_row.then(|| Key::of_tile(columns.start, row))
            });
            let gap = self
                .placed([key, nearest.unwrap_or(platform)], now)
                .exact_gap(S::ZERO);
            // Beyond an end it may well stand on the next piece.
            let is_under = self.solid_side(surface, now).cos(gap.normal) > Frac::of(0.5);
            if !gap.at_corner && (is_under || gap.distance < -S::of(SUNKEN)) {
                return true;
            }
        }
        false
    }

    /// The solid side of a one-way surface, in the world.
    fn solid_side(&self, surface: &Surface, now: Frac<S>) -> Dir<S> {
        let side = surface.solid_side();
        self.bodies
            .at(surface.body)
            .map_or(side, |body| body.axis_at(now).turn(side))
    }

    /// Whether a hit on a one-way surface counts. At a corner, the way it comes decides.
    #[inline(never)]
    pub(super) fn comes_from_solid_side(
        &self,
        keys: [Key; 2],
        pair: &Pair<S>,
        hit: &Gap<S>,
        now: Frac<S>,
    ) -> bool {
        let approaches = |(key, velocity)| {
            let surface = self.surface(key);
            let side = self.solid_side(&surface, now);
            let coming = side.unrotate(velocity);
            !surface.is(SurfaceFlags::ONE_WAY)
                || -coming.x >= coming.y.magnitude()
                || side.cos(hit.normal).abs() > Frac::of(0.97)
        };
        self.faces_solid_side(keys, hit, now)
            && (!hit.at_corner
                || [(keys[0], pair.velocity()), (keys[1], -pair.velocity())]
                    .into_iter()
                    .all(approaches))
    }

    /// Whether a body is already inside a one-way surface. One that drops stays so until it is.
    #[inline(never)]
    pub(super) fn is_passing_through(&mut self, bodies: [Link; 2], gap: &Gap<S>) -> bool {
        for link in bodies {
            if let Some(body) = self
                .bodies
                .at_mut(link)
                .filter(|body| body.is(BodyFlags::DROPPING))
                && gap.distance > -S::of(2.0 * SKIN)
                && gap.distance < S::of(CONTACT_GAP)
            {
                body.flags |= BodyFlags::IN_PLATFORM;
            }
        }
        // One that has a contact, or may have had one in the last tick, may have sunk into the
        // piece before.
        let is_held = |link: Link| {
            let body = self.body(link);
            body.is_dynamic()
                && (body.first_contact.is_some() || body.is(BodyFlags::MOVED | BodyFlags::STIRRED))
        };
        let deepest = if bodies.into_iter().any(is_held) {
            S::of(SUNKEN)
        } else {
            S::of(SKIN)
        };
        gap.distance < -deepest
    }
}

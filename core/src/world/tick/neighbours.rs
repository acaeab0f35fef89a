//! Finding what lies near a surveyor's path, and dismissing most of it at a glance.

use super::survey::Surveyor;
use crate::collision::{Approach, Footprint, Form, LARGE, NEVER, ticks_apart, ticks_to_close};
use crate::dynamics::{BodyFlags, Fixture, Key, Link, Slots, SurfaceFlags, TileShape};
use crate::num::{Scalar, Vec2};
use crate::world::Engine;

impl<S: Scalar> Surveyor<S> {
    /// How many ticks it surely stays apart from a circle.
    #[inline(never)]
    fn ticks_from_circle(&self, radius: u32, place: &Vec2<S>, velocity: &Vec2<S>) -> u32 {
        ticks_apart(
            *place - self.origin,
            *velocity - self.lease_velocity,
            radius,
        )
    }

    /// How many ticks it surely stays apart from the box of a static shape.
    #[inline(never)]
    fn ticks_from_box(&self, form: &Form<S>) -> u32 {
        let Approach {
            distance, closing, ..
        } = form.approach(self.origin, self.lease_velocity);
        match distance.to_q16().checked_sub((self.orbit << 9) as i32) {
            Some(room @ 1..) => ticks_to_close(room, closing.to_q16(), 0, 0),
            _ => 0,
        }
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// How many ticks a neighbour surely stays apart, or [`NEVER`] if it needs no look.
    #[inline(always)]
    fn glance(&self, me: &Surveyor<S>, other: &Fixture<S>) -> u32 {
        let mut radius = me.orbit + u32::from(other.reach) * 8;
        let (place, velocity) = match self.bodies.at(other.surface.body) {
            Some(body)
                if body.is(me.skipped) || other.link == me.left_behind && body.is_steady() =>
            {
                return NEVER;
            }
            Some(body) => {
                radius += u32::from(body.wobble) * 2;
                (&body.position, &body.lease_velocity)
            }
            None if other.link == me.left_behind => return NEVER,
            None if other.form.is_point() => {
                (&other.form.center, &self.state.ground.lease_velocity)
            }
            // The short cut for sides has a better answer, and a long slope too rough a direction.
            None if me.is_ball && me.is_steady || other.surface.is(SurfaceFlags::LONG) => return 0,
            None => return me.ticks_from_box(&other.form),
        };
        if radius >= LARGE {
            0
        } else {
            me.ticks_from_circle(radius, place, velocity)
        }
    }

    /// Looks at all that overlaps the footprint of the surveyor's fixture.
    #[inline(always)]
    pub(super) fn look_around(&mut self, me: &Surveyor<S>, is_scanned: bool) {
        if !is_scanned {
            self.look_in_strips(me);
        } else if self.is_small() {
            self.look_at_run(me, 0, self.fixtures.len());
        } else {
            self.look_in_arena(me);
        }
        if self.level.tiles.layer.map.is_some() {
            self.look_at_tiles(me);
        }
    }

    /// Looks among the fixtures with indices from `first` up to `end`.
    #[inline(never)]
    fn look_at_run(&mut self, me: &Surveyor<S>, mut first: usize, end: usize) {
        while let Some((link, ticks)) = self.first_sighting(me, first, end) {
            self.attend(me, link, ticks);
            first = link.index() + 1;
        }
    }

    /// A wall that has been attended to may have cut the footprint short, so this reads it anew.
    #[inline(always)]
    fn first_sighting(&self, me: &Surveyor<S>, first: usize, end: usize) -> Option<(Link, u32)> {
        let footprint = self.fixtures[me.fixture].footprint;
        let mut others = self.fixtures.get(first..end)?;
        while let [other, rest @ ..] = others {
            if let Some(sighting) = self.sight(me, footprint, other) {
                return Some(sighting);
            }
            others = rest;
        }
        None
    }

    #[inline(never)]
    fn look_in_arena(&mut self, me: &Surveyor<S>) {
        let mut index = 0;
        while let Some(&[first, end]) = self.state.arena.runs().get(index) {
            self.look_at_run(me, first.into(), end.into());
            index += 1;
        }
    }

    #[inline(never)]
    fn look_in_strips(&mut self, me: &Surveyor<S>) {
        let (footprint, shapes) = (self.fixtures[me.fixture].footprint, self.fixtures.len());
        let search = self.strips.search(footprint, shapes);
        for page in 0..shapes.div_ceil(32) {
            let mut candidates = self.strips.candidates(&search, page);
            if page == me.fixture.index() / 32 {
                candidates.bits &= !(1 << (me.fixture.index() % 32));
            }
            for index in candidates {
                if let Some(other) = self.fixtures.get(index)
                    && let Some((link, ticks)) = self.sight(me, footprint, other)
                {
                    self.attend(me, link, ticks);
                }
            }
        }
    }

    /// A fixture that the surveyor may meet, and in how many ticks.
    #[inline(always)]
    fn sight(
        &self,
        me: &Surveyor<S>,
        footprint: Footprint,
        other: &Fixture<S>,
    ) -> Option<(Link, u32)> {
        if !footprint.overlaps(&other.footprint) || other.surface.body == me.body {
            return None;
        }
        let ticks = self.glance(me, other);
        (ticks != NEVER).then_some((other.link, ticks))
    }

    /// Looks at one fixture that was near the surveyor's path. It may be anywhere by now.
    #[inline(always)]
    pub(super) fn look_at(&mut self, me: &Surveyor<S>, link: Link) {
        let other = &self.fixtures[link];
        if self.fixtures[me.fixture]
            .footprint
            .overlaps(&other.footprint)
            && !self.body(other.surface.body).is(me.skipped)
        {
            self.attend(me, link, 0);
        }
    }

    /// Deals with a neighbour that stays apart for only `ticks`.
    #[inline(never)]
    fn attend(&mut self, me: &Surveyor<S>, link: Link, ticks: u32) {
        let fixture = &self.fixtures[link];
        if ticks != 0 {
            // One that coasts is sure to look around when its lease ends.
            let other = self.body(fixture.surface.body);
            if !other.is(BodyFlags::COASTING) || ticks <= other.ticks_left() {
                self.look_again_before(me.body, Key::of(link), ticks);
            }
        } else if !me.is_ball || !fixture.surface.suits_balls() {
            self.consider(me, Key::of(link));
        } else if fixture.form.is_point() {
            self.consider_ball(me, link);
        } else {
            self.consider_side(me, link);
        }
    }

    #[inline(never)]
    fn look_at_tiles(&mut self, me: &Surveyor<S>) {
        let own = &self.fixtures[me.fixture];
        if !self.bodies[me.body].is_dynamic() && !own.surface.is(SurfaceFlags::SENSOR) {
            return;
        }
        let [columns, rows] = self.level.tiles.cells(&own.footprint.bounds());
        for row in rows {
            for column in columns.clone() {
                if self.level.tiles.get(column, row).shape != TileShape::Empty {
                    self.consider(me, Key::of_tile(column, row));
                }
            }
        }
    }
}

//! Finding what lies near a surveyor's path, and dismissing most of it at a glance.

use core::ptr;

use super::survey::Surveyor;
use crate::collision::{Approach, Footprint, Form, LARGE, NEVER, ticks_apart, ticks_to_close};
use crate::dynamics::{BodyFlags, BodyState, Fixture, Key, Link, Slots, SurfaceFlags, TileShape};
use crate::num::{Frac, Scalar, Vec2};
use crate::tuning::LONGEST_DRAGGED_LEASE;
use crate::world::Engine;
use crate::world::settings::Air;

/// A surveyor, and the path that its lease promises.
#[repr(C)]
pub(super) struct Lookout<S: Scalar> {
    pub me: Surveyor<S>,
    /// What it has just bounced off, if it cannot bend back. It is only compared.
    pub left_behind: *const Fixture<S>,
    /// Whether it is a coasting ball, whose footprint is laid again if its lease is cut short.
    pub shrinks: bool,
    is_coasting: bool,
    pub air: Air,
    pub footprint: Footprint,
    /// The radius of a circle that holds it while it follows its lease, in 128ths of a px.
    reach: u32,
    /// The same with room for the rounding of a pair's test, until the first lease ends.
    orbit: u32,
    /// Its body's `position` and `lease_velocity`.
    origin: Vec2<S>,
    velocity: Vec2<S>,
}

impl<S: Scalar> Lookout<S> {
    /// It has no footprint yet.
    #[inline(always)]
    pub fn new(me: Surveyor<S>, body: &BodyState<S>, own: &Fixture<S>, air: Air) -> Self {
        let reach = u32::from(own.reach) * 8 + u32::from(body.wobble) * 2;
        Self {
            me,
            left_behind: ptr::null(),
            shrinks: false,
            is_coasting: body.is(BodyFlags::COASTING),
            air,
            footprint: Footprint::POINT,
            reach,
            orbit: reach + body.ticks_left().min(LONGEST_DRAGGED_LEASE.into()) * 7 / 4 + 4,
            origin: body.position,
            velocity: body.lease_velocity,
        }
    }

    /// Takes on the footprint of its fixture, which may be too large for `reach` to count.
    #[inline(always)]
    pub fn cover(&mut self, own: &Fixture<S>) {
        self.footprint = own.footprint;
        if own.reach == u16::MAX {
            self.reach *= 2;
        }
    }

    /// Whether its lease may come near the edge of the range. From within ±8,192 px none does.
    #[inline(always)]
    pub fn is_near_edge(&self) -> bool {
        let from_corner = |place: S| (place.to_q16() as u32).wrapping_add(1 << 29);
        (from_corner(self.origin.x) | from_corner(self.origin.y)) >> 30 != 0
    }

    /// Covers its way from now `until` a time in 256ths of a tick, if it is not near the edge.
    #[inline(never)]
    pub fn lay_footprint(&mut self, until: u32) {
        let half = (self.reach << 9) as i32;
        self.footprint = Footprint::along(self.origin, self.velocity, self.me.now, until, half);
    }

    /// How many ticks it surely stays apart from the box of a static shape.
    #[inline(never)]
    fn ticks_from_box(&self, form: &Form<S>) -> u32 {
        let Approach {
            distance, closing, ..
        } = form.approach(&self.origin, &self.velocity);
        match distance.to_q16() - (self.reach << 9) as i32 {
            room @ 1.. => ticks_to_close(room, closing.to_q16(), 0, 0),
            _ => 0,
        }
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// How many ticks a neighbour surely stays apart, or [`NEVER`] if it needs no look. It is
    /// compiled apart for [`Air::Dragging`], which would cost other worlds registers.
    #[inline(never)]
    fn glance<const IS_DRAGGED: bool>(&self, lookout: &Lookout<S>, other: &Fixture<S>) -> u32 {
        let (body, place) = match self.bodies.at(other.surface.body) {
            Some(body) if body.is(lookout.me.skipped) => return NEVER,
            Some(body) => (body, &body.position),
            None if ptr::eq(other, lookout.left_behind) => return NEVER,
            None if other.form.is_point() => (&self.state.ground, &other.form.center),
            // A long slope has too rough a direction.
            None if other.surface.is(SurfaceFlags::LONG) => return 0,
            None => return lookout.ticks_from_box(&other.form),
        };
        let mut velocity = &body.lease_velocity;
        if IS_DRAGGED {
            if !body.flies_straight_at_lease(lookout.is_coasting, &lookout.velocity, Air::Dragging)
            {
                return 0;
            }
            // What coasts has slowed since its lease began.
            if body.is(BodyFlags::COASTING) {
                velocity = &body.motion.linear;
            }
        }
        if ptr::eq(other, lookout.left_behind) && body.is_steady() {
            return NEVER;
        }
        let radius = lookout.orbit + u32::from(other.reach) * 8 + u32::from(body.wobble) * 2;
        if radius >= LARGE {
            core::hint::cold_path();
            return 0;
        }
        let ticks = ticks_apart(
            *place - lookout.origin,
            *velocity - lookout.velocity,
            radius,
        );
        // One that coasts is sure to look around when its lease ends.
        if ticks == NEVER || body.is(BodyFlags::COASTING) && ticks > body.ticks_left() {
            NEVER
        } else {
            ticks
        }
    }

    /// Looks at all that overlaps the footprint.
    #[inline(always)]
    pub(super) fn look_around(&mut self, lookout: &mut Lookout<S>, is_scanned: bool) {
        if !is_scanned {
            self.look_in_strips(lookout);
        } else if self.is_small() {
            self.look_at_run(lookout, 0, self.fixtures.len());
        } else {
            self.look_in_arena(lookout);
        }
        if self.level.tiles.layer.map.is_some() {
            self.look_at_tiles(lookout);
        }
    }

    /// Looks among the fixtures with indices from `first` up to `end`.
    #[inline(never)]
    fn look_at_run(&mut self, lookout: &mut Lookout<S>, mut first: usize, end: usize) {
        while let Some((link, ticks)) = self.first_sighting(lookout, first, end) {
            self.attend(lookout, link, ticks);
            first = link.index() + 1;
        }
    }

    #[inline(always)]
    fn first_sighting(
        &self,
        lookout: &Lookout<S>,
        first: usize,
        end: usize,
    ) -> Option<(Link, u32)> {
        let mut others = self.fixtures.get(first..end)?;
        while let [other, rest @ ..] = others {
            let ticks = self.sight(lookout, other);
            if ticks != NEVER {
                core::hint::cold_path();
                return Some((Link::to(end - others.len()), ticks));
            }
            others = rest;
        }
        None
    }

    #[inline(never)]
    fn look_in_arena(&mut self, lookout: &mut Lookout<S>) {
        let mut index = 0;
        while let Some(&[first, end]) = self.state.arena.runs().get(index) {
            self.look_at_run(lookout, first.into(), end.into());
            index += 1;
        }
    }

    #[inline(never)]
    fn look_in_strips(&mut self, lookout: &mut Lookout<S>) {
        let shapes = self.fixtures.len();
        let search = self.strips.search(lookout.footprint, shapes);
        for page in 0..shapes.div_ceil(32) {
            for index in self.strips.candidates(&search, page) {
                let other = self.fixtures.get(index);
                let ticks = other.map_or(NEVER, |other| self.sight(lookout, other));
                if ticks != NEVER {
                    core::hint::cold_path();
                    self.attend(lookout, Link::to(index), ticks);
                }
            }
        }
    }

    /// In how many ticks the surveyor may meet a fixture.
    #[inline(always)]
    fn sight(&self, lookout: &Lookout<S>, other: &Fixture<S>) -> u32 {
        if lookout.footprint.overlaps(&other.footprint) && other.surface.body != lookout.me.body {
            if lookout.air == Air::Dragging {
                self.glance::<true>(lookout, other)
            } else {
                self.glance::<false>(lookout, other)
            }
        } else {
            NEVER
        }
    }

    /// Deals with a neighbour that stays apart for only `ticks`.
    #[inline(never)]
    fn attend(&mut self, lookout: &mut Lookout<S>, link: Link, ticks: u32) {
        if ticks == 0 {
            self.look_closely(&lookout.me, link);
            // A ball whose lease has ended looks around again at its impact, or else in the next tick.
            let body = &self.bodies[lookout.me.body];
            if body.ticks_left() == 0 && lookout.shrinks {
                let until = body
                    .outlook
                    .prediction()
                    .map_or(Frac::one(), |first| first.time);
                lookout.lay_footprint((until.to_q15() as u32 >> 7) + 1);
            }
            return;
        }
        self.look_again_before(lookout.me.body, Key::of(link), ticks);
        // In calm air the lease ends with the tick in which a side is reached. The footprint shrinks
        // to match, which hides the surveyor and what lies beyond from each other.
        let fixture = &self.fixtures[link];
        let is_side = fixture.surface.body.is_none() && !fixture.form.is_point();
        if is_side && lookout.shrinks && lookout.air == Air::Calm {
            let body = &mut self.bodies[lookout.me.body];
            body.look_again_after(ticks, Link::NONE);
            lookout.lay_footprint(body.lease_end());
        }
    }

    /// Takes a close look at a neighbour, by a short cut if one serves.
    #[inline(always)]
    pub(super) fn look_closely(&mut self, me: &Surveyor<S>, link: Link) {
        let fixture = &self.fixtures[link];
        let is_settled = me.is_ball
            && fixture.surface.suits_balls()
            && if fixture.form.is_point() {
                self.consider_ball(me, link)
            } else {
                me.predicts() && self.consider_side(me, link)
            };
        if !is_settled {
            self.consider(me, Key::of(link));
        }
    }

    #[inline(never)]
    fn look_at_tiles(&mut self, lookout: &Lookout<S>) {
        let me = &lookout.me;
        let own = &self.fixtures[me.fixture];
        if !self.bodies[me.body].is_dynamic() && !own.surface.is(SurfaceFlags::SENSOR) {
            return;
        }
        let [columns, rows] = self.level.tiles.cells(&lookout.footprint.bounds());
        for row in rows {
            for column in columns.clone() {
                let shape = self.level.tiles.get(column, row).shape;
                if shape == TileShape::Empty {
                    continue;
                }
                let key = Key::of_tile(column, row);
                match lookout.ticks_from_box(&self.level.tiles.hull(column, row, shape).form) {
                    NEVER => {}
                    0 => self.consider(me, key),
                    ticks => self.look_again_before(me.body, key, ticks),
                }
            }
        }
    }
}

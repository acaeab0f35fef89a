//! The first thing on a way. A long way is walked in stretches, so that the boxes in which the
//! broad phase is asked stay small, and the walk ends soon after the first hit.

use super::corridor::{Corridor, quarters};
use super::{Found, Moment, QueryFilter};
use crate::collision::{Bounds, Footprint};
use crate::dynamics::{BodyFlags, Key, Link, Slots};
use crate::num::Scalar;
use crate::toolkit::{Cast, Stop};
use crate::tuning::TOUCH;
use crate::world::Scene;

/// On a way shorter than this, in px, the box around it fits as closely as a corridor would.
const SHORT: f32 = 16.0;

/// In a world of up to this many times 32 shapes, a walk remembers which it has tried.
const PAGES: usize = 8;

/// Says where something stops the mover, if it does.
pub(crate) type Judge<'w, 'a, S> = dyn FnMut(&Found<'a, S>) -> Option<Stop<S>> + 'w;

/// A search along the way of a cast.
pub(crate) struct Walk<'w, 'a, S: Scalar> {
    pub scene: &'w Scene<'a, S>,
    pub cast: &'w Cast<'w, S>,
    pub filter: &'w QueryFilter,
    pub moment: Moment,
    /// `None` for the rules of a query.
    pub judge: Option<&'w mut Judge<'w, 'a, S>>,
    pub first: Option<(Key, Stop<S>)>,
}

impl<'a, S: Scalar> Walk<'_, 'a, S> {
    /// Finds the first stop. `clear` is a box that is known to hold nothing but tiles.
    #[inline(always)]
    pub fn run(&mut self, clear: Option<&Bounds>) {
        if self.cast.length >= S::of(SHORT) {
            return self.in_stretches();
        }
        let bounds = self.swept_bounds();
        if let Some(cells) = self.cells(&bounds) {
            self.among_tiles(&cells, &mut None, None);
        }
        let lookout = self.moment.lookout(&bounds);
        if !clear.is_some_and(|clear| clear.contains(&lookout)) {
            self.among_fixtures(&bounds, &lookout, None);
        }
    }

    /// The box around the way. What a solid mover only slides along or leaves is outside it,
    /// which spares a walker the floor.
    #[inline(never)]
    fn swept_bounds(&self) -> Bounds {
        let (form, by) = (&self.cast.mover.hull.form, self.cast.by);
        let half = self.cast.mover.half_size();
        let is_solid = form.axis.is_upright() && half.x.at_most(half.y) > S::of(4.0 * TOUCH);
        let ahead = S::of(4.0 * TOUCH) + half.taxicab().halved(13);
        let behind = if is_solid { -S::of(TOUCH / 2.0) } else { ahead };
        let range = |center: S, half: S, by: S| {
            let reach = |by: S| half + if by > S::ZERO { by + ahead } else { behind };
            let pixel = |at: S| (at.to_q16() >> 16) as i16;
            (
                pixel(center.plus(-reach(-by))),
                pixel(center.plus(reach(by))),
            )
        };
        let (x, y) = (
            range(form.center.x, half.x, by.x),
            range(form.center.y, half.y, by.y),
        );
        Bounds {
            min: [x.0, y.0],
            max: [x.1, y.1],
        }
    }

    #[inline(never)]
    fn in_stretches(&mut self) {
        let mut corridor = Corridor::new(self.cast);
        let (mut last_cells, mut tried) = (None, [0; PAGES]);
        let pages = self.scene.fixtures.len().div_ceil(32);
        let mut tried = tried
            .get_mut(..pages)
            .filter(|_| self.moment == Moment::Now);
        while let Some(bounds) = corridor.next_stretch() {
            if let Some(cells) = self.cells(&bounds) {
                self.among_tiles(&cells, &mut last_cells, Some(&mut corridor));
            }
            match &mut tried {
                Some(tried) => self.among_untried(&bounds, tried, &mut corridor),
                None => {
                    self.among_fixtures(&bounds, &self.moment.lookout(&bounds), Some(&mut corridor))
                }
            }
        }
    }

    /// The quick search. `tried` has a bit for each fixture that has been tried on the whole way.
    #[inline(always)]
    fn among_untried(&mut self, bounds: &Bounds, tried: &mut [u32], corridor: &mut Corridor) {
        let Scene {
            strips,
            fixtures,
            bodies,
            ..
        } = *self.scene;
        let search = strips.search(Footprint::of(bounds), fixtures.len());
        for (page, tried) in tried.iter_mut().enumerate() {
            let mut candidates = strips.candidates(&search, page);
            candidates.bits &= !*tried;
            *tried |= candidates.bits;
            for index in candidates {
                if let Some(fixture) = fixtures.get(index)
                    && corridor.may_meet_fixture(fixture, bodies)
                {
                    self.try_fixture(Link::to(index), Some(corridor));
                }
            }
        }
    }

    /// Tries what is static within `bounds`, and the bodies that may come from within `lookout`.
    #[inline(never)]
    fn among_fixtures(
        &mut self,
        bounds: &Bounds,
        lookout: &Bounds,
        mut corridor: Option<&mut Corridor>,
    ) {
        let (scene, footprint) = (self.scene, Footprint::of(bounds));
        scene.each_fixture(lookout, |link, fixture| {
            let is_coming =
                self.moment != Moment::Now && scene.body(fixture.surface.body).is_on_its_way();
            let is_near = || {
                footprint.overlaps(&fixture.footprint)
                    && scene.is_within_reach(fixture, bounds)
                    && corridor
                        .as_ref()
                        .is_none_or(|corridor| corridor.may_meet_fixture(fixture, scene.bodies))
            };
            if is_coming || is_near() {
                self.try_fixture(link, corridor.as_deref_mut());
            }
        });
    }

    #[inline(never)]
    fn try_fixture(&mut self, link: Link, corridor: Option<&mut Corridor>) {
        let (scene, fixture) = (self.scene, &self.scene.fixtures[link]);
        if !scene.admits(self.filter, fixture) {
            return;
        }
        match scene.bodies.at(fixture.surface.body) {
            Some(ball) if self.judge.is_none() && ball.is(BodyFlags::ROUND) => {
                if let Some(stop) = self.cast.against_circle(ball.position, fixture.form.radius) {
                    self.keep_if_first(Key::of(link), &stop, corridor);
                }
            }
            _ => self.try_out(&scene.found(Key::of(link), self.moment), corridor),
        }
    }

    /// The first and the last column and row that `bounds` may overlap.
    #[inline(always)]
    fn cells(&self, bounds: &Bounds) -> Option<Bounds> {
        let tiles = &self.scene.level.tiles;
        tiles.layer.map?;
        let [columns, rows] = tiles.cells(bounds);
        (!columns.is_empty() && !rows.is_empty()).then(|| Bounds {
            min: [columns.start as i16, rows.start as i16],
            max: [(columns.end - 1) as i16, (rows.end - 1) as i16],
        })
    }

    /// Goes through the cells in the order of the way, since a hit rules out those behind it.
    /// Those in `last` have been tried already.
    #[inline(never)]
    fn among_tiles(
        &mut self,
        cells: &Bounds,
        last: &mut Option<Bounds>,
        mut corridor: Option<&mut Corridor>,
    ) {
        let (layer, by) = (self.scene.level.tiles.layer, self.cast.by);
        let order = |axis: usize, by: S| {
            let (low, high) = (i32::from(cells.min[axis]), i32::from(cells.max[axis]));
            if by < S::ZERO {
                (high, low - 1, -1)
            } else {
                (low, high + 1, 1)
            }
        };
        let ((first_column, past_columns, right), (mut row, past_rows, down)) =
            (order(0, by.x), order(1, by.y));
        while row != past_rows {
            let mut column = first_column;
            while column != past_columns {
                let cell = [column as i16, row as i16];
                let is_worth_a_try = corridor.as_ref().is_none_or(|corridor| {
                    corridor.crosses(layer, cell)
                        && !last.is_some_and(|last| {
                            last.contains(&Bounds {
                                min: cell,
                                max: cell,
                            })
                        })
                });
                if is_worth_a_try {
                    self.try_tile(column as u16, row as u16, corridor.as_deref_mut());
                }
                column += right;
            }
            row += down;
        }
        *last = Some(*cells);
    }

    #[inline(never)]
    fn try_tile(&mut self, column: u16, row: u16, corridor: Option<&mut Corridor>) {
        let tile = self.scene.level.tiles.get(column, row);
        if self.filter.admits_tile(&tile) {
            self.try_out(&self.scene.found_tile(column, row, tile.shape), corridor);
        }
    }

    #[inline(never)]
    fn try_out(&mut self, found: &Found<'a, S>, corridor: Option<&mut Corridor>) {
        let stop = match &mut self.judge {
            Some(judge) => judge(found),
            None => self.cast.against(&found.placed).filter(|stop| {
                if stop.depth > S::ZERO {
                    found.solid_side.is_none()
                } else {
                    self.scene.is_exposed(found, stop.normal)
                }
            }),
        };
        if let Some(stop) = &stop {
            self.keep_if_first(found.key, stop, corridor);
        }
    }

    /// Keeps a stop if it is the first so far, and ends the corridor there.
    #[inline(always)]
    fn keep_if_first(&mut self, key: Key, stop: &Stop<S>, corridor: Option<&mut Corridor>) {
        // Of two at the same place the more level wins, so that a floor counts before a wall.
        let is_first = self.first.as_ref().is_none_or(|(_, first)| {
            let lead = first.offset.halved().taxicab() - stop.offset.halved().taxicab();
            lead > S::of(TOUCH) || (lead >= -S::of(TOUCH) && stop.normal.y < first.normal.y)
        });
        if is_first {
            self.first = Some((key, *stop));
            if let Some(corridor) = corridor {
                corridor.end_at(quarters(stop.offset));
            }
        }
    }
}

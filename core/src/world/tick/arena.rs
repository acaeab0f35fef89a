//! The part of a large level in which its few bodies are.
//!
//! While that holds no more shapes than a small world, a survey scans them and costs what it would
//! in one. It is only a short cut: whatever reaches beyond it searches the strips.

use crate::collision::{Bounds, Footprint};
use crate::dynamics::{Link, Slots};
use crate::num::Scalar;
use crate::tuning::{ARENA_MARGIN, ARENA_RUNS, ARENA_TICKS, SMALL_WORLD};
use crate::world::Engine;

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Arena {
    /// While there are too many shapes it is a point, which holds no shape's footprint.
    footprint: Footprint,
    shapes: u16,
    used_runs: u16,
    /// Ranges of slots, with every shape of a body and every static one that overlaps `footprint`.
    runs: [[u16; 2]; ARENA_RUNS],
}

impl Arena {
    pub const CLOSED: Self = Self {
        footprint: Footprint::POINT,
        shapes: 0,
        used_runs: 0,
        runs: [[0; 2]; ARENA_RUNS],
    };

    /// Whether all that can overlap `footprint` is among its shapes.
    #[inline(always)]
    pub fn holds(&self, footprint: Footprint) -> bool {
        self.footprint.contains(footprint)
    }

    #[inline(always)]
    pub fn runs(&self) -> &[[u16; 2]] {
        self.runs.get(..self.used_runs.into()).unwrap_or_default()
    }

    /// Takes in a shape, or closes if it is full. Returns whether it had room.
    #[inline(never)]
    pub fn admit(&mut self, link: Link) -> bool {
        let (slot, used) = (link.index() as u16, usize::from(self.used_runs));
        if self
            .runs()
            .iter()
            .any(|&[first, end]| (first..end).contains(&slot))
        {
            return true;
        }
        let continued = self.runs().iter().position(|&[_, end]| end == slot);
        let run = self.runs.get_mut(continued.unwrap_or(used));
        let Some(run) = run.filter(|_| usize::from(self.shapes) < SMALL_WORLD) else {
            self.footprint = Footprint::POINT;
            return false;
        };
        if continued.is_none() {
            (run[0], self.used_runs) = (slot, self.used_runs + 1);
        }
        (run[1], self.shapes) = (slot + 1, self.shapes + 1);
        true
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// Lays the arena around the bodies again, every so many ticks from the first.
    #[inline(always)]
    pub(super) fn tend_arena(&mut self) {
        if self.state.tick % ARENA_TICKS == 1 && !self.is_small() {
            self.lay_out_arena();
        }
    }

    #[inline(never)]
    fn lay_out_arena(&mut self) {
        let arena = &mut self.state.arena;
        *arena = Arena::CLOSED;
        if usize::from(self.state.bodies.count) > SMALL_WORLD {
            return;
        }
        let mut bounds = Bounds::NOWHERE;
        for body in self.bodies.iter().filter(|body| body.is_in_use()) {
            let mut cursor = body.first_fixture;
            while let Some(fixture) = self.fixtures.at(cursor) {
                (bounds, cursor) = (bounds.with(&fixture.footprint.bounds()), fixture.next);
            }
        }
        let footprint = Footprint::of(&bounds.grown(ARENA_MARGIN));
        let mut near = (self.fixtures.iter().enumerate())
            .filter(|(_, fixture)| footprint.overlaps(&fixture.footprint));
        if near.all(|(index, _)| arena.admit(Link::to(index))) {
            arena.footprint = footprint;
        }
    }
}

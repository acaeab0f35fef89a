//! Keeping a moving shape's place in the broad phase.

use crate::collision::{Bounds, Footprint, Strips};
use crate::dynamics::{BodyFlags, Fixture, Link, SurfaceFlags};
use crate::num::{Frac, Scalar, Vec2};
use crate::tuning::SMALL_WORLD;
use crate::world::Engine;

impl<S: Scalar> Engine<'_, S> {
    /// Files a moving fixture for its body's lease from `now` on. Its surface strays by up to
    /// `wobble`.
    #[inline(never)]
    pub(in crate::world) fn file_core(
        &mut self,
        link: Link,
        now: Frac<S>,
        wobble: S,
    ) -> &Fixture<S> {
        let (fixture, is_small) = (&self.fixtures[link], self.is_small());
        let body = &self.bodies[fixture.surface.body];
        let (center, half) = if body.is(BodyFlags::TURNS_FREELY | BodyFlags::ROUND) {
            // In 64ths of a px.
            let reach = S::from_q16((i32::from(fixture.reach) * 4 + i32::from(body.wobble)) << 10);
            (body.position_at(now), Vec2::new(reach, reach))
        } else {
            let form = body.carry(&fixture.form, &[], now).hull.form;
            (
                form.center,
                form.core_bounds()
                    .map(|half| half.plus(form.radius + wobble)),
            )
        };
        let fixture = &mut self.fixtures[link];
        let footprint = Footprint::of(&Bounds::swept(center, half, body.lease_travel()));
        fixture.refile(
            link,
            self.strips,
            &footprint,
            is_small || self.state.arena.holds(footprint),
        );
        fixture
    }

    /// Whether looking at every shape's box costs less than keeping the strips up to date.
    #[inline(always)]
    pub(super) fn is_small(&self) -> bool {
        self.fixtures.len() <= SMALL_WORLD
    }
}

impl<S: Scalar> Fixture<S> {
    /// Gives it a new footprint. Where surveys scan, it stays in all of the strips.
    #[inline(always)]
    pub(super) fn refile(
        &mut self,
        link: Link,
        strips: &mut Strips,
        footprint: &Footprint,
        is_scanned: bool,
    ) {
        if is_scanned != self.surface.is(SurfaceFlags::EVERYWHERE) {
            self.change_filing(link, strips, footprint);
        } else if !is_scanned {
            strips.update(link.index(), &self.footprint, footprint);
        }
        self.footprint = *footprint;
    }

    #[cold]
    #[inline(never)]
    fn change_filing(&mut self, link: Link, strips: &mut Strips, footprint: &Footprint) {
        strips.toggle(link.index(), *self.filed_footprint());
        self.surface.flags.toggle(SurfaceFlags::EVERYWHERE);
        self.footprint = *footprint;
        strips.toggle(link.index(), *self.filed_footprint());
    }
}

//! Large mass ratios.
//!
//! A light body that is pinched by a heavy one passes on only a sliver of an impulse in each pass,
//! so the solver would need thousands. It barely moves, though, so its mass hardly matters to the
//! answer. What the first passes leave unsolved is solved as if such bodies were nearly as heavy.

use super::group::Group;
use super::sleep::Partners;
use super::solver::Struck;
use crate::dynamics::{BodyFlags, BodyState, Contact, Edge, Link, Pass, Slots};
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::tuning::{BALLAST_RATIO, LEVEL};
use crate::world::Engine;

impl<S> Group<S> {
    /// The inverse mass above which a body of the group is light, if it has such a body.
    #[inline]
    pub(super) fn light_limit(&self) -> Option<f32> {
        let [least, most] = self.inverse_masses;
        let limit = least + (BALLAST_RATIO.ilog2() << 23);
        (most > limit + (1 << 23)).then(|| f32::from_bits(limit))
    }
}

/// A change of masses: ballast goes on the `BALLASTED` bodies, or comes off them.
#[derive(Clone, Copy)]
pub(crate) struct Weights {
    /// The inverse mass of a body with ballast.
    light_limit: f32,
    goes_on: bool,
}

impl Weights {
    /// The most inverse mass of a `BALLASTED` body from now on.
    pub fn limit(self) -> f32 {
        if self.goes_on {
            self.light_limit
        } else {
            f32::MAX
        }
    }

    /// An edge's new share, and the factor that brings its impulses into the new units, if the mass
    /// of either end changes.
    #[inline(never)]
    pub fn of<S: Scalar>(self, edge: &Edge, bodies: &[BodyState<S>]) -> Option<(Frac<S>, f32)> {
        let weigh = |link: Link| match bodies.at(link) {
            Some(body) if body.is(BodyFlags::BALLASTED) && self.goes_on => {
                (body.inverse_mass, self.light_limit)
            }
            Some(body) if body.is(BodyFlags::BALLASTED) => (self.light_limit, body.inverse_mass),
            Some(body) => (body.inverse_mass, body.inverse_mass),
            None => (0.0, 0.0),
        };
        let ((old_a, new_a), (old_b, new_b)) = (weigh(edge.a), weigh(edge.b));
        (old_a.to_bits() != new_a.to_bits() || old_b.to_bits() != new_b.to_bits()).then(|| {
            (
                Frac(S::share(new_a, new_b)),
                (new_a + new_b) / (old_a + old_b),
            )
        })
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// Goes on with a solve that its first passes have not ended. Returns as
    /// [`Self::run_passes`] does.
    #[inline(never)]
    pub(super) fn solve_with_ballast(
        &mut self,
        group: &Group<S>,
        pass: Pass<S>,
        mut struck: Option<&mut Struck<S>>,
        light_limit: f32,
        last: Pass<S>,
        passes: u8,
    ) -> Option<Pass<S>> {
        let pair = struck
            .as_ref()
            .map(|struck| [struck.contact.edge.a, struck.contact.edge.b]);
        if !self.mark_pinched(group, pair, light_limit, last.number) {
            return self.run_passes(group, pass, struck, passes);
        }
        let drift = self.drift(group);
        let blow = struck
            .as_ref()
            .map(|struck| struck.contact.points.map(|row| row.impulse));
        // Or a floor would have to stop the ballast too, and rub all the harder.
        self.solve_walls(group, last, struck.as_deref_mut());
        let weights = |goes_on: bool| Weights {
            light_limit,
            goes_on,
        };
        self.reweigh(group, struck.as_deref_mut(), weights(true));
        let carried = self
            .floor(group, struck.as_deref(), false)
            .map(|_| self.carried_by_ballast(group, light_limit));
        let unsolved = self.run_passes(group, pass, struck.as_deref_mut(), passes);
        self.reweigh(group, struck.as_deref_mut(), weights(false));
        // A floor that the group slides on resists nothing along it.
        if !group.is_anchored() {
            self.restore_drift(group, drift - self.drift(group));
        } else if let Some(before) = carried
            && let Some(floor) = self.floor(group, struck.as_deref(), true)
        {
            let (taken, along) = (
                self.carried_by_ballast(group, light_limit) - before,
                floor.perp(),
            );
            self.restore_drift(group, along.times(along.dot(taken)));
        }
        // What ballast takes back of a blow hardly moves a light body, which so keeps what it took
        // at its own mass.
        if let Some((struck, blow)) = struck.zip(blow) {
            for (row, taken) in struck.contact.normal_rows().iter_mut().zip(blow) {
                row.impulse = row.impulse.at_least(taken);
            }
        }
        unsolved
    }

    /// The momentum of a group's ballast, as a velocity of the group without it.
    #[inline(never)]
    fn carried_by_ballast(&self, group: &Group<S>, light_limit: f32) -> Vec2<S> {
        let mass: f32 = self
            .members(group)
            .map(|body| 1.0 / body.inverse_mass)
            .sum();
        let ballasted = self
            .members(group)
            .filter(|body| body.is(BodyFlags::BALLASTED));
        ballasted.fold(Vec2::ZERO, |carried, body| {
            let share = (1.0 / light_limit - 1.0 / body.inverse_mass) / mass;
            carried.plus(body.motion.linear.map(|speed| speed.times_float(share)))
        })
    }

    /// The normal of the one floor that holds a group, if nothing else that cannot give does.
    #[inline(never)]
    fn floor(
        &self,
        group: &Group<S>,
        struck: Option<&Struck<S>>,
        must_slip: bool,
    ) -> Option<Dir<S>> {
        if group.is_pinned {
            return None;
        }
        let contacts = core::iter::successors(self.contacts.at(group.contacts), |contact| {
            self.contacts.at(contact.edge.next_in_group)
        });
        let mut floor: Option<Dir<S>> = None;
        for contact in contacts
            .chain(struck.map(|struck| &*struck.contact))
            .filter(|contact| {
                !self.body(contact.edge.b).is_dynamic() && contact.pressure() > S::ZERO
            })
        {
            let along = floor.get_or_insert(contact.normal).perp();
            if must_slip && !contact.slips() || along.cos(contact.normal).abs() > Frac::of(LEVEL) {
                return None;
            }
        }
        floor
    }

    /// Whether a body has two different partners, among its edges and the pair that is `struck`.
    fn is_pinched(&self, link: Link, struck: Option<[Link; 2]>) -> bool {
        let mut first = struck
            .filter(|ends| ends.contains(&link))
            .map(|[a, b]| if a == link { b } else { a });
        let mut partners = Partners::of(link, &self.bodies[link]);
        core::iter::from_fn(|| partners.next(self))
            .any(|other| *first.get_or_insert(other) != other)
    }

    /// Marks the light bodies that are pinched, and that the pass `last` still changed, as
    /// `BALLASTED`. Returns whether there are any.
    #[inline(always)]
    fn mark_pinched(
        &mut self,
        group: &Group<S>,
        struck: Option<[Link; 2]>,
        light_limit: f32,
        last: u8,
    ) -> bool {
        let (mut cursor, mut has_any) = (group.bodies, false);
        while let Some(body) = self.bodies.at(cursor) {
            let link = core::mem::replace(&mut cursor, body.next_in_group);
            let is_ballasted = body.changed_in_pass > last
                && body.inverse_mass.to_bits() > light_limit.to_bits()
                && self.is_pinched(link, struck);
            self.bodies[link]
                .flags
                .set(BodyFlags::BALLASTED, is_ballasted);
            has_any |= is_ballasted;
        }
        has_any
    }

    #[inline(never)]
    fn reweigh(&mut self, group: &Group<S>, struck: Option<&mut Struck<S>>, weights: Weights) {
        let reweigh = |contact: &mut Contact<S>| {
            if let Some(change) = weights.of(&contact.edge, self.bodies) {
                contact.reweigh(change);
            }
        };
        if let Some(struck) = struck {
            reweigh(struck.contact);
        }
        let mut cursor = group.contacts;
        while let Some(contact) = self.contacts.at_mut(cursor) {
            reweigh(contact);
            cursor = contact.edge.next_in_group;
        }
        if let Some(solver) = self.state.solver_of(group.joints) {
            solver.reweigh(self, group, weights);
        }
    }
}

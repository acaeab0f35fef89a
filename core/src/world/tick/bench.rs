//! One visit of the solver to an edge.

use crate::dynamics::{BodyState, Contact, Link, Motion, Pass, Slots};
use crate::num::Scalar;

/// The bodies that the solver works on, and its present pass.
pub(crate) struct Bench<'a, S: Scalar> {
    pub pass: Pass<S>,
    /// The largest step of the pass so far.
    pub worst: S,
    pub bodies: &'a mut [BodyState<S>],
    pub ground: &'a mut BodyState<S>,
}

impl<'a, S: Scalar> Bench<'a, S> {
    #[inline(always)]
    pub fn new(
        pass: Pass<S>,
        bodies: &'a mut [BodyState<S>],
        ground: &'a mut BodyState<S>,
    ) -> Self {
        Self {
            pass,
            worst: S::ZERO,
            bodies,
            ground,
        }
    }

    /// Runs `solve` on the bodies of an edge, unless neither has changed since the last pass. It
    /// returns the largest step that it took.
    #[inline(always)]
    pub fn visit(
        &mut self,
        (a, b): (Link, Link),
        solve: impl FnOnce(&mut Motion<S>, &mut Motion<S>, &Pass<S>) -> S,
    ) {
        let (first, second, pass) = (a.index(), b.index(), &self.pass);
        let (a, b) = if first < second {
            two_bodies(self.bodies, self.ground, first, second)
        } else {
            let (b, a) = two_bodies(self.bodies, self.ground, second, first);
            (a, b)
        };
        if a.changed_in_pass < pass.number && b.changed_in_pass < pass.number {
            return;
        }
        let step = solve(&mut a.motion, &mut b.motion, pass);
        if step > pass.tolerated {
            self.worst = self.worst.at_least(step);
            a.note_change(pass.number);
            b.note_change(pass.number);
        }
    }

    /// Visits each contact in a list.
    #[inline(never)]
    pub fn solve_contacts(&mut self, contacts: &mut [Contact<S>], mut cursor: Link) {
        while let Some(contact) = contacts.at_mut(cursor) {
            cursor = contact.edge.next_in_group;
            self.visit((contact.edge.a, contact.edge.b), |a, b, pass| {
                contact.solve(a, b, pass)
            });
        }
    }

    /// Visits one contact. Its friction may draw on `bounced` too.
    #[inline(never)]
    pub fn solve_contact(&mut self, contact: &mut Contact<S>, bounced: S) {
        let next = core::mem::take(&mut contact.edge.next_in_group);
        self.pass.bounced = bounced;
        self.solve_contacts(core::slice::from_mut(contact), Link::to(0));
        (contact.edge.next_in_group, self.pass.bounced) = (next, S::ZERO);
    }

    // Impulses that do not depend on the speeds are not noted as changes.

    #[inline(always)]
    pub fn warm_contact(&mut self, contact: &mut Contact<S>) {
        self.visit((contact.edge.a, contact.edge.b), |a, b, _| {
            contact.warm_start(a, b);
            S::ZERO
        });
    }
}

/// The bodies at a lower and a higher index. The higher may be the ground's.
#[inline(always)]
fn two_bodies<'a, S: Scalar>(
    bodies: &'a mut [BodyState<S>],
    ground: &'a mut BodyState<S>,
    low: usize,
    high: usize,
) -> (&'a mut BodyState<S>, &'a mut BodyState<S>) {
    if high >= bodies.len() {
        return (&mut bodies[Link::to(low)], ground);
    }
    let (before, after) = bodies.split_at_mut(high);
    (&mut before[Link::to(low)], &mut after[Link::to(0)])
}

impl<S: Scalar> BodyState<S> {
    #[inline(always)]
    fn note_change(&mut self, pass: u8) {
        if self.is_dynamic() {
            self.changed_in_pass = pass + 1;
        }
    }
}

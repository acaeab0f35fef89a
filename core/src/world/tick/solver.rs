//! Passes over a group's contacts and joints, until they change nothing.

use super::bench::Bench;
use super::group::Group;
use crate::dynamics::{Contact, Pass, Slots};
use crate::num::{Frac, Scalar};
use crate::tuning::{
    CRASH_PASSES, FEWEST_PASSES, GENTLE, HEAP, LARGEST_EXACT_STEP, LARGEST_TALL, MOST_PASSES,
    ROUGHLY_SOLVED, SOLVED, SOLVED_SHARE, SOLVER_WORK, TALL, TUMBLING_HEAP,
};
use crate::world::Engine;

/// The contact of an impact, which may have no place in the world.
pub(crate) struct Struck<'a, S: Scalar> {
    pub contact: &'a mut Contact<S>,
    /// The pressure of the bounce, which friction may draw on afterwards.
    pub bounced: S,
}

impl<S: Scalar> Pass<S> {
    pub(super) fn new(is_impact: bool, has_friction: bool) -> Self {
        Self {
            number: 1,
            skips_friction: !has_friction,
            relaxation: Frac::one(),
            ignored: S::ZERO,
            tolerated: S::of(SOLVED),
            bounced: S::ZERO,
            has_friction,
            is_impact,
        }
    }
}

impl<S: Scalar> Group<S> {
    /// How many passes it gets for some visits of the solver.
    #[inline(never)]
    pub(super) fn passes(&self, work: u32) -> u8 {
        (work / (self.size + 1)).clamp(FEWEST_PASSES, MOST_PASSES) as u8
    }

    /// Whether many contacts stand on few. A load takes many passes to reach the ground, and what
    /// they left would run up and down as a wave. A heap that still tumbles hides that.
    #[inline(never)]
    pub(super) fn is_tall(&self) -> bool {
        (TALL * u32::from(self.anchors)..=LARGEST_TALL).contains(&self.size)
            && self.tumblers < TUMBLING_HEAP
            && self.is_anchored()
            && self.joints.is_none()
    }

    /// Whether it has joints and very unlike masses. A joint's load is a lever's, so what a rough
    /// solve left would add up to a sag.
    #[inline(always)]
    fn is_delicate(&self) -> bool {
        self.joints.is_some() && self.light_limit().is_some()
    }
}

/// The over-relaxation of a pass. It rises while a group stays unsolved, since what is left then is
/// a long chain or a tall stack. The last pass does not overshoot.
fn relaxation<S: Scalar>(pass: u8, is_last: bool) -> Frac<S> {
    /// In 128ths above 1.
    const RAMP: [u8; 16] = [
        0, 16, 42, 55, 64, 71, 77, 81, 85, 89, 94, 98, 102, 106, 110, 113,
    ];
    let above = if is_last {
        0
    } else {
        RAMP[usize::from(pass).min(RAMP.len() - 1)]
    };
    Frac::from_q15((128 + i32::from(above)) << 8)
}

impl<S: Scalar> Engine<'_, S> {
    /// Solves a group. Returns whether it came within the tolerance.
    ///
    /// At the start of a tick it keeps the impulses for the next.
    #[inline(never)]
    pub(super) fn solve_group(
        &mut self,
        group: &Group<S>,
        mut pass: Pass<S>,
        mut struck: Option<&mut Struck<S>>,
    ) -> bool {
        let light_limit = group.light_limit().filter(|_| group.size > 0);
        let work = if group.is_delicate() {
            pass.tolerated = S::of(SOLVED);
            SOLVER_WORK / 2
        } else if group.is_tall() {
            // The errors of all its contacts add up at its top.
            if !pass.is_impact {
                pass.tolerated = pass.tolerated.halved(4);
            }
            SOLVER_WORK
        } else if pass.is_impact {
            SOLVER_WORK / 4
        } else if pass.tolerated >= S::of(ROUGHLY_SOLVED / 8.0) {
            // What moves briskly hides small errors, and is different in the next tick anyway.
            SOLVER_WORK / 8
        } else {
            SOLVER_WORK
        };
        // Ballast is not exact, so it only ends what the true masses leave.
        let is_shared = light_limit.is_some() && !group.is_delicate();
        let passes = group.passes(if is_shared { work / 2 } else { work });
        if pass.is_impact {
            self.each_member(group, &|body| body.changed_in_pass = 1);
        }
        let mut unsolved = self.run_passes(group, pass, struck.as_deref_mut(), passes);
        if !pass.is_impact {
            if let Some(solver) = self.state.solver_of(group.joints) {
                solver.keep_impulses(self, group);
            }
            // Those of contacts wait for `settle_contacts`, unless ballast is about to change them.
            if light_limit.is_some() {
                self.each_contact(group, &Contact::keep_impulses);
            }
        }
        if let Some((limit, last)) = light_limit.zip(unsolved) {
            unsolved = self.solve_with_ballast(
                group,
                pass,
                struck.as_deref_mut(),
                limit,
                last,
                group.passes(work),
            );
        }
        if let Some(last) = unsolved {
            self.solve_walls(group, last, struck);
        }
        unsolved.is_none()
    }

    /// Visits the contacts with static shapes once more, so that what a `last` pass has left
    /// unsolved is not left with them.
    #[inline(never)]
    pub(super) fn solve_walls(
        &mut self,
        group: &Group<S>,
        last: Pass<S>,
        struck: Option<&mut Struck<S>>,
    ) {
        let mut bench = Bench::new(
            Pass { number: 0, ..last },
            self.bodies,
            &mut self.state.ground,
        );
        let mut cursor = group.contacts;
        while let Some(contact) = self.contacts.at_mut(cursor) {
            if contact.edge.b.is_none() {
                bench.solve_contact(contact, S::ZERO);
            }
            cursor = contact.edge.next_in_group;
        }
        if let Some(Struck { contact, bounced }) =
            struck.filter(|struck| struck.contact.edge.b.is_none())
        {
            bench.solve_contact(contact, *bounced);
        }
    }

    /// Returns the last pass, unless the group is solved.
    #[inline(never)]
    pub(super) fn run_passes(
        &mut self,
        group: &Group<S>,
        pass: Pass<S>,
        mut struck: Option<&mut Struck<S>>,
        passes: u8,
    ) -> Option<Pass<S>> {
        let is_rough = group.size > 0 && !group.is_delicate() && !group.is_tall();
        let joint_solver = self.state.solver_of(group.joints);
        let mut bench = Bench::new(pass, self.bodies, &mut self.state.ground);
        // The first pass mends even the smallest errors, or resting bodies would creep.
        bench.pass.ignored = if pass.is_impact {
            S::ZERO
        } else {
            (pass.tolerated.halved(2) - S::of(SOLVED / 4.0)).at_least(S::ZERO)
        };
        // A heap is slow to converge, so it overshoots from its first pass on.
        let is_heap = group.size >= HEAP && group.joints.is_none() && !pass.is_impact;
        let mut is_crashing = false;
        for number in 0..MOST_PASSES as u8 {
            let is_last = number + 1 >= passes && !is_crashing;
            self.state
                .work
                .spend(group.size + u32::from(group.knots) + 1);
            (bench.pass.number, bench.worst) = (number + 1, S::ZERO);
            if group.size > 0 {
                bench.pass.relaxation =
                    relaxation(if is_heap { number + 2 } else { number }, is_last);
            }
            if let Some(Struck { contact, bounced }) = &mut struck {
                bench.solve_contact(contact, *bounced);
            }
            let is_direct = joint_solver
                .is_some_and(|solver| solver.solve(&mut bench, self.joints, group))
                && struck.is_none();
            bench.solve_contacts(self.contacts, group.contacts);

            let (worst, pass) = (bench.worst, &mut bench.pass);
            if worst == S::ZERO || is_direct && worst < S::of(LARGEST_EXACT_STEP) {
                return None;
            }
            // A large first error allows a larger last one.
            if number == 0 && is_rough {
                pass.tolerated = pass
                    .tolerated
                    .at_least(worst.halved(SOLVED_SHARE).at_most(S::of(ROUGHLY_SOLVED)));
            }
            pass.ignored = pass.tolerated;
            if is_last {
                break;
            }
            // What a crash leaves unsolved would come back as impacts, which cost more than passes.
            is_crashing = is_heap && worst > S::of(GENTLE) && number + 2 < CRASH_PASSES;
            // In a large group, friction keeps up on every other pass.
            if group.size > 8 && is_rough && pass.tolerated > S::of(4.0 * SOLVED) {
                pass.skips_friction = !pass.has_friction || number % 2 == 0;
            }
        }
        Some(bench.pass)
    }
}

//! The start of a tick for bodies that touch or are joined: forces, and the solver.

use super::bench::Bench;
use super::group::Group;
use crate::dynamics::{BodyFlags, BodyState, ContactFlags, Link, Motion, Outlook, Pass, Slots};
use crate::num::{Scalar, Vec2};
use crate::tuning::{CHATTERING, MOTIONLESS, QUIET, ROUGHLY_SOLVED, SOLVED, TUMBLING};
use crate::world::Engine;
use crate::world::settings::PerTick;

/// What an island's contacts show once they are solved.
#[derive(Default)]
struct Settled {
    /// Some pair overlaps by more than the slop.
    is_overlapping: bool,
    /// Some body lies flat on another or on the ground.
    has_seats: bool,
}

impl<S: Scalar> BodyState<S> {
    /// Notes how much the solve has sped up a slow body that the ground or a joint holds.
    #[inline(always)]
    fn note_gain(&mut self) {
        self.gained = match &self.outlook {
            Outlook::Changing(before) if !self.is(BodyFlags::PILED | BodyFlags::FREE) => {
                self.motion.gain_since(before)
            }
            _ => 0,
        };
        self.outlook = Outlook::Clear;
    }

    /// Settles its motion once its island is solved. Returns whether it must predict.
    #[inline(always)]
    fn leave_island(&mut self, has_pushes: bool, must_move: bool, per_tick: &PerTick<S>) -> bool {
        // A pile's solve is rougher, and leaves its bodies more to jitter with.
        let (motionless, unmoved) = if self.is(BodyFlags::PILED) {
            (S::of(2.0 * MOTIONLESS), S::of(MOTIONLESS))
        } else {
            (S::of(MOTIONLESS), S::of(MOTIONLESS / 4.0))
        };
        if self.is(BodyFlags::BALANCED) {
            if self.motion.speed() < unmoved && self.offset.linear == Vec2::ZERO {
                self.motion = Motion::ZERO;
                self.flags -= BodyFlags::RESTLESS;
                return self.start_lease_tick();
            }
            self.unbalance();
        }
        // A held body takes its forces all before the move, and a free one gives half back.
        if has_pushes || !self.is(BodyFlags::FREE) || self.first_joint.is_some() {
            self.flags -= BodyFlags::FREE;
            if !has_pushes {
                self.offset = Motion::ZERO;
            } else if self.offset != Motion::ZERO {
                self.flags |= BodyFlags::PUSHED;
            }
        }
        self.note_gain();
        if self.is(BodyFlags::FREE) {
            self.motion = self.motion - self.offset;
            self.take_lead();
        }

        let is_held = !self.is(BodyFlags::FREE | BodyFlags::PUSHED) && self.first_joint.is_none();
        if must_move {
            self.end_rest();
        } else if is_held && self.motion.speed() < motionless {
            self.held_ticks += 1;
            if self.held_ticks >= per_tick.held_ticks {
                (self.motion, self.held_ticks) = (Motion::ZERO, 0);
                self.flags |= BodyFlags::BALANCED;
            }
        } else {
            self.held_ticks = 0;
        }
        if self.is(BodyFlags::SEATED) {
            self.motion = Motion::ZERO;
        }
        if self.is(BodyFlags::PUSHED) {
            self.motion = self.motion - self.offset;
        }
        self.limit_speed(per_tick);
        let is_restless = self.is(BodyFlags::RESTLESS);
        self.flags -= BodyFlags::RESTLESS | BodyFlags::SEATED;
        self.start_lease_tick()
            || is_restless
            || self.motion.linear.taxicab() + self.swinging() > S::of(QUIET)
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// Gives the island of `first` its motion for this tick. Returns the list `changed`, with those
    /// of its bodies added that must predict.
    #[inline(never)]
    pub(super) fn solve_island(&mut self, first: Link, mut changed: Link) -> Link {
        let mut island = Group::EMPTY;
        self.enrol(&mut island, first);
        self.gather(&mut island, Link::NONE);
        let Some(fastest_rim) = self.start_island(&mut island) else {
            return changed;
        };

        // Errors matter less where much is going on. In a pile that settles they would keep it
        // creeping, a cart would bob on its wheels, and an arm that sags would collapse.
        let is_cart = island.joints.is_some() && island.contacts.is_some() && !island.is_pinned;
        let is_arm = island.is_pinned && island.contacts.is_none() && island.size > 1;
        let lively = if is_cart || is_arm {
            S::ZERO
        } else {
            fastest_rim.halved(6).at_most(S::of(ROUGHLY_SOLVED))
        };
        let pass = Pass {
            tolerated: lively.at_least(S::of(SOLVED)),
            ..Pass::new(false, true)
        };
        let joints = self
            .state
            .solver_of(island.joints)
            .map(|solver| (solver, solver.prepare(self, &mut island)));
        let may_gain = match joints {
            Some((_, strain)) => strain.may_gain(&island),
            // A solve that does not end is left with what its start adds, most of all among unlike
            // masses.
            None => island.is_hard_pressed || island.light_limit().is_some(),
        };
        let energy = if may_gain {
            self.first_ledger(&island)
        } else {
            None
        };
        self.warm_start(&island);
        let is_solved = self.solve_group(&island, pass, None);
        if island.joints.is_none()
            && let Some(energy) = energy
        {
            self.shed_energy(&island, energy.with_margin());
        }
        let Settled {
            is_overlapping,
            has_seats,
        } = self.settle_contacts(&island);
        if has_seats && island.size > 1 {
            self.seat_stacks(&island);
        }

        let is_mended = joints.is_some_and(|(solver, strain)| {
            solver.settle(self, &mut island, energy, strain, is_solved)
        });
        if is_mended {
            self.each_member(&island, &|body| {
                // What was not pushed has had its forces already.
                body.offset = body.taken_back();
                body.motion = body.motion + body.offset;
            });
        } else if is_overlapping {
            self.each_member(&island, &|body| body.offset = Motion::ZERO);
        }
        if is_overlapping {
            self.push_apart(&island);
        }
        // A tower that tips hardly moves near its foot, so none of it rests before all of it does.
        let is_lively = |body: &BodyState<S>| body.motion.speed() >= S::of(MOTIONLESS);
        let must_move =
            island.is_driven() || island.is_tall() && self.members(&island).any(is_lively);
        let mut cursor = first;
        while let Some(body) = self.bodies.at_mut(cursor) {
            let link = core::mem::replace(&mut cursor, body.next_in_group);
            if body.leave_island(
                is_overlapping || is_mended,
                must_move,
                &self.state.settings.per_tick,
            ) {
                body.flags |= BodyFlags::CHANGED;
                body.next_in_group = core::mem::replace(&mut changed, link);
            }
        }
        changed
    }

    /// Applies the forces, and returns the fastest `rim`. An island that is still dozes off
    /// instead.
    #[inline(never)]
    fn start_island(&mut self, island: &mut Group<S>) -> Option<S> {
        let (mut is_still, mut cursor) = (!island.is_driven(), island.bodies);
        while is_still && let Some(body) = self.bodies.at(cursor) {
            (is_still, cursor) = (
                body.still_ticks >= self.state.settings.per_tick.still_ticks,
                body.next_in_group,
            );
        }
        let (per_tick, mut cursor, mut fastest_rim) =
            (&self.state.settings.per_tick, island.bodies, S::ZERO);
        while let Some(body) = self.bodies.at_mut(cursor) {
            cursor = body.next_in_group;
            body.remember_pose();
            body.flags = body.flags.difference(BodyFlags::GROUPED) | BodyFlags::SOLVED;
            if is_still {
                body.doze();
                continue;
            }
            body.changed_in_pass = 0;
            if island.is_driven() {
                body.unbalance();
            }
            if body.is(BodyFlags::BALANCED) {
                continue;
            }
            body.changed_in_pass = 1;
            if !body.is(BodyFlags::PILED) && body.motion.linear.taxicab() < S::of(CHATTERING) {
                body.start_change();
            }
            // It counts as free until a contact or a joint turns out to hold it.
            body.flags =
                body.flags.difference(BodyFlags::PILED | BodyFlags::WEDGED) | BodyFlags::FREE;
            let rim = body.motion.rim.magnitude();
            fastest_rim = fastest_rim.at_least(rim);
            island.tumblers += u16::from(rim > S::of(TUMBLING));
            if body.has_forces(per_tick) {
                body.take_half_of_forces(per_tick);
                body.limit_speed(per_tick);
                body.motion = body.motion + body.offset;
            }
        }
        (!is_still).then_some(fastest_rim)
    }

    #[inline(never)]
    fn warm_start(&mut self, island: &Group<S>) {
        let solver = self.state.solver_of(island.joints);
        let mut bench = Bench::new(Pass::new(false, true), self.bodies, &mut self.state.ground);
        if let Some(solver) = solver {
            solver.warm(&mut bench, self.joints, island);
        }
        let mut cursor = island.contacts;
        while let Some(contact) = self.contacts.at_mut(cursor) {
            cursor = contact.edge.next_in_group;
            if contact.is_loaded() {
                bench.warm_contact(contact);
            } else {
                contact.unload();
            }
        }
        // A balanced body has had no weight, so it must not keep what its neighbours' contacts gave
        // it.
        let mut cursor = island.bodies;
        while let Some(body) = bench.bodies.at_mut(cursor) {
            cursor = body.next_in_group;
            if body.is(BodyFlags::BALANCED) {
                body.motion = Motion::ZERO;
            }
        }
    }

    /// Notes which bodies the contacts hold.
    #[inline(never)]
    fn settle_contacts(&mut self, island: &Group<S>) -> Settled {
        let (contacts, bodies) = (&mut *self.contacts, &mut *self.bodies);
        let (mut settled, mut cursor) = (Settled::default(), island.contacts);
        let slight = self.state.settings.per_tick.gravity.taxicab().halved(2);
        let (is_kept, is_tall) = (island.light_limit().is_some(), island.is_tall());
        while let Some(contact) = contacts.at_mut(cursor) {
            cursor = contact.edge.next_in_group;
            match (is_kept, is_tall) {
                (true, _) => {}
                (_, true) => contact.keep_load(),
                _ => contact.keep_impulses(),
            }
            let is_pressing = contact.settle();
            settled.has_seats |= contact.is(ContactFlags::SEAT);
            let mut added = BodyFlags::empty();
            if contact.is_deep() {
                (settled.is_overlapping, added) = (true, BodyFlags::RESTLESS);
            } else if contact.rest_speed < S::of(4.0 * QUIET) {
                added = BodyFlags::RESTLESS;
            }
            if is_pressing && let Some(b) = bodies.at_mut(contact.edge.b).filter(|b| b.is_dynamic())
            {
                b.press(contact.grips());
                // The balls of a cradle touch, but make no pile.
                if contact.pressure() > slight {
                    b.flags |= BodyFlags::PILED;
                    added |= BodyFlags::PILED;
                }
            }
            let a = &mut bodies[contact.edge.a];
            a.flags |= added;
            if is_pressing {
                a.press(contact.grips());
            }
        }
        settled
    }
}

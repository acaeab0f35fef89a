//! Keeping stacks still.
//!
//! The solver bends a tall stack a little in every tick, since it cannot finish, and gravity would
//! feed that sway. But a body that lies flat on the ground, presses at both ends and does not slip
//! cannot move at all, and neither can one that lies so on it. So such bodies are simply stopped.
//! Their impulses go on converging, and let go when the stack really is out of balance.

use super::group::Group;
use crate::dynamics::{BodyFlags, BodyState, ContactFlags, Motion, Slots};
use crate::num::Scalar;
use crate::tuning::GENTLE;
use crate::world::Engine;

impl<S: Scalar> Engine<'_, S> {
    /// Marks the bodies of a solved island that are `SEATED`.
    #[inline(never)]
    pub(super) fn seat_stacks(&mut self, island: &Group<S>) {
        let bodies = &mut *self.bodies;
        let is_firm = |body: Option<&BodyState<S>>| {
            body.is_none_or(|body| body.is(BodyFlags::SEATED | BodyFlags::BALANCED))
        };
        let mut has_spread = true;
        while core::mem::take(&mut has_spread) {
            let mut cursor = island.contacts;
            while let Some(contact) = self.contacts.at(cursor) {
                let edge = &contact.edge;
                cursor = edge.next_in_group;
                if !contact.is(ContactFlags::SEAT) {
                    continue;
                }
                let loose = match (is_firm(bodies.at(edge.a)), is_firm(bodies.at(edge.b))) {
                    (false, true) => &mut bodies[edge.a],
                    (true, false) => &mut bodies[edge.b],
                    _ => continue,
                };
                // Whatever it has along the normal is the solver's error.
                let Motion { linear, rim } = loose.motion;
                let sway =
                    contact.normal.perp().dot(linear).magnitude() + rim.magnitude().halved(2);
                if sway < S::of(GENTLE) && loose.is_dynamic() {
                    loose.flags |= BodyFlags::SEATED;
                    has_spread = true;
                }
            }
        }
    }
}

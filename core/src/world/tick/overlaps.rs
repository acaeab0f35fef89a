//! Pushing overlapping pairs apart.
//!
//! A push is swept like any motion, so it cannot put a body through a wall. It is taken back after
//! the move, so it adds no velocity.

use super::group::Group;
use crate::dynamics::{BodyState, Contact, Link, Slots};
use crate::num::{Frac, Scalar, Vec2};
use crate::tuning::{LARGEST_PUSH, SLOP};
use crate::world::Engine;

impl<S: Scalar> Engine<'_, S> {
    /// Finds the pushes for an island, and leaves their opposites in `offset`.
    #[inline(never)]
    pub(super) fn push_apart(&mut self, island: &Group<S>) {
        let (contacts, bodies, first) = (&*self.contacts, &mut *self.bodies, island.contacts);
        let mut round = |among| push_each(contacts, bodies, first, among);
        round(Among::Deep);
        // Up to two rounds spread the pushes through a heap, and static shapes have the last word.
        if round(Among::All) && round(Among::All) {
            round(Among::Static);
        }
    }
}

/// The contacts that a round of pushes looks at.
#[derive(Clone, Copy)]
enum Among {
    All,
    Deep,
    Static,
}

/// Returns whether it added to any push.
#[inline(never)]
fn push_each<S: Scalar>(
    contacts: &[Contact<S>],
    bodies: &mut [BodyState<S>],
    mut cursor: Link,
    among: Among,
) -> bool {
    let mut has_pushed = false;
    while let Some(contact) = contacts.at(cursor) {
        cursor = contact.edge.next_in_group;
        let counts = match among {
            Among::All => true,
            Among::Deep => contact.is_deep(),
            Among::Static => contact.edge.b.is_none(),
        };
        if !counts {
            continue;
        }
        let mut back = bodies[contact.edge.a].offset.linear;
        if let Some(b) = bodies.at(contact.edge.b).filter(|b| b.is_dynamic()) {
            back -= b.offset.linear;
        }
        if back.taxicab() > contact.distance + contact.slop() {
            has_pushed |= push_further(contact, bodies, back);
        }
    }
    has_pushed
}

/// Adds what a pair lacks, if the pushes so far part it by `back`. Returns whether it lacked any.
#[inline(always)]
fn push_further<S: Scalar>(
    contact: &Contact<S>,
    bodies: &mut [BodyState<S>],
    back: Vec2<S>,
) -> bool {
    // A pair that was left at the slop would be too deep again in the next tick.
    let (slop, margin) = (contact.slop(), contact.slop().halved(2));
    let aim = if contact.is_deep() {
        margin
    } else {
        slop - margin
    };
    let missing = (-contact.distance - aim).at_most(S::of(LARGEST_PUSH)) - contact.normal.dot(back);
    if missing <= S::of(SLOP / 16.0) {
        return false;
    }
    let mut push = contact.normal.times(missing.at_most(S::of(LARGEST_PUSH)));
    // Masses count for little here, or a heavy body would hold a light one in the floor.
    if let Some(b) = bodies.at_mut(contact.edge.b).filter(|b| b.is_dynamic()) {
        let of_a = contact
            .share_a
            .get()
            .max(Frac::of(0.25))
            .min(Frac::of(0.75))
            * push;
        b.offset.linear -= push - of_a;
        push = of_a;
    }
    bodies[contact.edge.a].offset.linear += push;
    true
}

//! The work of pushes that lift a jointed group against gravity.
//!
//! A group pays for it with its motion, or one that a push holds up would gather speed for ever. A
//! group at rest cannot pay, and is lifted only as far as closing its joints can account for.

use crate::dynamics::BodyState;
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::tuning::{JOINT_PLAY, JOINT_TEAR};
use crate::world::Engine;
use crate::world::tick::group::Group;

impl<S: Scalar> Engine<'_, S> {
    /// Has an anchored group pay for its pushes, which take its widest gap from `before` to
    /// `after`.
    #[inline(never)]
    pub(super) fn pay_for_pushes(&mut self, group: &Group<S>, before: S, after: S) {
        if !group.is_anchored() || self.pay_for_lifting(group) {
            return;
        }
        // A joint that something has held open must close, and each moves all that hangs from it.
        let is_closing = before > S::of(JOINT_PLAY) && {
            let movers = S::from_int(self.members(group).count() as i32 + 1);
            !self.has_pushes_over(group, (before - after).times(movers))
        };
        if !is_closing && !self.stays_low(group) {
            self.each_member(group, &BodyState::drop_push);
            let gap = self.final_gap(group);
            self.hold_back(group, gap);
            if self.pay_for_lifting(group) {
                return;
            }
        }
        if let Some(ledger) = self.ledger(group).filter(|ledger| ledger.energy > 0.0) {
            self.slow(group, &ledger, Vec2::ZERO, 0.0, true);
        }
    }

    /// Slows a group by the work of its pushes, if it has the energy. Returns whether it had.
    #[inline(never)]
    fn pay_for_lifting(&mut self, group: &Group<S>) -> bool {
        let lift = |body: &BodyState<S>| {
            body.gravity(&self.state.settings.per_tick)
                .dot(body.taken_back().linear)
                .to_f32()
                / body.inverse_mass
        };
        let left = Frac::<S>::one() - group.now();
        // In the ledger's units.
        let work =
            self.members(group).map(lift).sum::<f32>() * (left.to_q15() as f32 * (4.0 * 65_536.0));
        let Some(ledger) = (work > 0.0).then(|| self.ledger(group)).flatten() else {
            return true;
        };
        if work <= ledger.energy {
            self.slow(group, &ledger, Vec2::ZERO, ledger.energy - work, true);
        }
        work <= ledger.energy
    }

    /// Whether a group's jointed bodies end the tick within a tear of the lowest that they have
    /// been. Pushes could otherwise creep up along a way that the joints leave free.
    #[inline(never)]
    fn stays_low(&mut self, group: &Group<S>) -> bool {
        let down = Dir::polar(self.state.settings.per_tick.gravity).1;
        let (mut mass, mut depth, mut fall) = (0.0, 0.0, 0.0);
        for body in self
            .members(group)
            .filter(|body| body.first_joint.is_some())
        {
            let own = 1.0 / body.inverse_mass;
            mass += own;
            depth += own * down.dot(body.position).to_f32();
            fall += own * down.dot(body.motion.linear).to_f32();
        }
        let lowest = &mut self.joints[group.joints].lowest;
        *lowest = lowest.max(depth / mass);
        (depth + fall) / mass > *lowest - JOINT_TEAR
    }
}

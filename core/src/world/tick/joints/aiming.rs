//! Readying a group's joints for the solver, and settling them after it.

use crate::dynamics::{
    Aim, BodyState, Contact, JointKind, JointState, JointTraits, Link, Motion, Setting, Slots,
};
use crate::num::{Frac, Scalar};
use crate::tuning::{
    BADLY_SOLVED, JOINT_GRACE, JOINT_PLAY, JOINT_RECOVERY, JOINT_STRAIN, JOINT_TEAR,
    LARGEST_RECOVERY, LOOK_WORK,
};
use crate::world::Engine;
use crate::world::tick::conservation::Ledger;
use crate::world::tick::group::Group;
use crate::world::tick::solver::Struck;

/// What aiming a group's joints found.
#[derive(Clone, Copy)]
pub(crate) struct Strain<S> {
    /// The fastest that any must close a gap.
    fastest: S,
    /// The widest that any is open, in px.
    pub(super) widest: S,
    /// Whether any has [`grace`](JointState::grace).
    has_grace: bool,
}

impl<S: Scalar> Strain<S> {
    /// Whether the solve of an island under this strain may add energy.
    #[inline(always)]
    pub fn may_gain(&self, island: &Group<S>) -> bool {
        self.fastest > S::of(JOINT_STRAIN) || !(island.is_one_chain || island.is_pendulum)
    }
}

impl<S: Scalar> Group<S> {
    /// What its joints aim at before its solve.
    #[inline(always)]
    pub(super) fn aim(&self) -> Aim<S> {
        // A gap that closes in what is taut between pins lifts its load as a bowstring would. While
        // something drives it, little else calms that.
        let is_strung = self.rigid_pins >= 2 && self.is_driven();
        match self.impact {
            Some(now) => Aim::Impact { now },
            None if is_strung => Aim::Tick {
                gain: Frac::of(JOINT_RECOVERY / 2.0),
            },
            None => Aim::Tick {
                gain: Frac::of(JOINT_RECOVERY),
            },
        }
    }
}

impl<S: Scalar> Engine<'_, S> {
    #[inline(never)]
    pub(super) fn aim_joints(&mut self, group: &Group<S>, aim: Aim<S>) -> Strain<S> {
        self.state.work.spend(group.size * LOOK_WORK);
        let body = |link: Link| self.bodies.at(link).unwrap_or(&self.state.ground);
        let (mut fastest, mut grace, mut cursor) = (S::ZERO, 0, group.joints);
        let mut setting = Setting::new(aim, &self.state.ground);
        while let Some(joint) = self.joints.at_mut(cursor) {
            (setting.a, setting.b) = (body(joint.edge.a), body(joint.edge.b));
            fastest = fastest.at_least(joint.prepare(&mut setting));
            (grace, cursor) = (grace | joint.grace, joint.edge.next_in_group);
        }
        Strain {
            has_grace: grace != 0,
            fastest,
            widest: setting.widest.get(),
        }
    }

    /// Notes the speeds from which the work of a group's motors and springs is counted.
    #[inline(always)]
    pub(super) fn note_paces(&mut self, group: &Group<S>) {
        let before = |link: Link| match self.bodies.at(link) {
            // A tick's forces, which are twice `offset`, have been added already.
            Some(body) if group.impact.is_none() && body.is_dynamic() => {
                body.motion - body.offset - body.offset
            }
            Some(body) => body.motion,
            None => Motion::ZERO,
        };
        let mut cursor = group.joints;
        while let Some(joint) = self.joints.at_mut(cursor) {
            cursor = joint.edge.next_in_group;
            if joint.is(JointTraits::POWERED) {
                let [a, b] = [joint.edge.a, joint.edge.b].map(before);
                joint.paces = joint.paces_at(&a, &b);
            }
        }
    }

    #[inline(never)]
    pub(super) fn ready_chains(&mut self, group: &mut Group<S>, is_tick: bool) {
        self.steady_links(group, is_tick);
        let is_exact = self.factor_chains(group);
        let first = self
            .joints
            .at_mut(group.chains)
            .and_then(JointState::knot_mut);
        group.is_one_chain = is_exact
            && group.size == u32::from(group.knots)
            && first.is_some_and(|knot| knot.next_chain.is_none());
        let joint = &self.joints[group.joints];
        group.is_pendulum = group.size == 1
            && group.is_pinned
            && matches!(joint.kind, JointKind::Hinge | JointKind::Tie)
            && !joint.has_limits;
    }

    /// Takes from a solved island what it has gained over `energy`, and mends its joints. Returns
    /// whether that left pushes.
    #[inline(always)]
    pub(super) fn settle_joints(
        &mut self,
        island: &mut Group<S>,
        energy: Option<Ledger<S>>,
        strain: Strain<S>,
        is_solved: bool,
    ) -> bool {
        let lost = energy.and_then(|energy| self.shed_energy(island, energy));
        if strain.has_grace && self.spend_grace(island, strain.widest) {
            return lost.is_some();
        }
        let may_tear = lost.is_some_and(|share| share > BADLY_SOLVED);
        if may_tear && self.has_pushes_over(island, S::of(2.0 * JOINT_RECOVERY * LARGEST_RECOVERY))
        {
            self.start_afresh(island);
        }
        // The joints allowed for the arcs of the old spins, which the solve may have stopped.
        let is_doubtful = may_tear || !is_solved || strain.fastest > S::of(JOINT_TEAR);
        let mended = self.mend_joints(island, None, is_doubtful, strain.widest);
        let has_pushes = mended.is_some_and(|mended| mended.has_pushes);
        if let Some(mended) = mended.filter(|_| has_pushes || may_tear) {
            self.pay_for_pushes(island, strain.widest, mended.gap);
        }
        has_pushes || lost.is_some()
    }

    /// Returns whether the game has opened the joints, to `widest`. Their own recovery then closes
    /// them, which the guards against a runaway would only hold back.
    #[inline(never)]
    fn spend_grace(&mut self, island: &Group<S>, widest: S) -> bool {
        let is_opened = widest > S::of(JOINT_PLAY);
        let most = if is_opened {
            JOINT_GRACE + widest.floor_px() as u16
        } else {
            0
        };
        self.each_joint(island, |joint| {
            joint.grace = joint.grace.saturating_sub(1).min(most)
        });
        is_opened
    }

    /// Mends the joints of an impact's group.
    #[inline(always)]
    pub(super) fn settle_struck_joints(
        &mut self,
        group: &mut Group<S>,
        struck: Struck<S>,
        strain: Strain<S>,
        is_solved: bool,
    ) {
        // A fast swing is whole only at the ends of a tick, and the blow may have stopped it
        // between.
        let may_tear = !is_solved || strain.widest > S::of(JOINT_TEAR);
        let mended = self.mend_joints(group, Some(struck), may_tear, strain.widest);
        if let Some(mended) = mended.filter(|mended| mended.has_pushes) {
            self.pay_for_pushes(group, strain.widest, mended.gap);
        }
    }

    pub(super) fn has_pushes_over(&self, group: &Group<S>, most: S) -> bool {
        self.members(group)
            .any(|body| body.taken_back().speed() > most)
    }

    /// Drops the pushes and the impulses of a solve that ran away, or the next would run on from
    /// there.
    #[inline(never)]
    fn start_afresh(&mut self, island: &Group<S>) {
        self.each_member(island, &BodyState::drop_push);
        self.each_contact(island, &Contact::unload);
        self.keep_joint_impulses(island, S::ZERO);
    }
}

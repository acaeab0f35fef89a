//! Keeping a group's joints whole to the end of a tick.
//!
//! Where bodies turn fast, the solver's guess at their arcs is not enough. This looks at where the
//! joints would be at the end of the tick, and corrects the motion by Newton's method. If that
//! fails, the group moves less far. Either is a push, which `offset` takes back after the move.

use crate::dynamics::{Aim, BodyFlags, BodyState, Contact, Motion, Pass, Slots};
use crate::num::{Frac, Scalar};
use crate::tuning::{JOINT_MENDINGS, JOINT_PLAY, JOINT_SLOWINGS, JOINT_TEAR};
use crate::world::Engine;
use crate::world::tick::group::Group;
use crate::world::tick::solver::Struck;

/// What came of a look at a group's joints.
#[derive(Clone, Copy)]
pub(super) struct Mended<S> {
    /// The widest gap that they will end the tick with.
    pub gap: S,
    pub has_pushes: bool,
}

impl<S: Scalar> BodyState<S> {
    /// Has it move by `change` of its motion, and go on afterwards as it would have.
    #[inline(always)]
    fn push(&mut self, change: Motion<S>) {
        (self.motion, self.offset) = (self.motion + change, self.taken_back() - change);
        self.flags = self.flags.difference(BodyFlags::FREE) | BodyFlags::PUSHED;
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// Mends the joints if the group `may_tear`, or if any of them swings fast. Otherwise it
    /// returns `None`. Their widest gap is now `present`.
    #[inline(never)]
    pub(super) fn mend_joints(
        &mut self,
        group: &mut Group<S>,
        struck: Option<Struck<S>>,
        mut may_tear: bool,
        present: S,
    ) -> Option<Mended<S>> {
        let mut cursor = group.joints;
        while !may_tear && let Some(joint) = self.joints.at(cursor) {
            may_tear = joint.may_tear(self.body(joint.edge.a), self.body(joint.edge.b));
            cursor = joint.edge.next_in_group;
        }
        let first = may_tear.then(|| self.final_gap(group))?;
        if first < S::of(JOINT_TEAR) {
            return Some(Mended {
                gap: first,
                has_pushes: false,
            });
        }

        // What is taut between anchors must give in order to bear a load. Steps to close that gap
        // would only drive it into its load.
        let is_standing = group.is_pinned && first < present + S::of(JOINT_TEAR / 4.0);
        let gap = if is_standing {
            first
        } else {
            self.close_gaps(group, struck, first)
        };
        Some(Mended {
            gap: self.hold_back(group, gap),
            has_pushes: true,
        })
    }

    /// Newton's method, for joints that would end the tick `first` apart. Returns the gap then.
    #[inline(always)]
    fn close_gaps(&mut self, group: &mut Group<S>, mut struck: Option<Struck<S>>, first: S) -> S {
        let (mut gap, mut least) = (first, S::of(32_000.0));
        for _ in 0..JOINT_MENDINGS {
            if gap < least {
                least = gap;
                self.take_newton_step(group, struck.as_mut());
            } else {
                // It overshot, as it does where a chain is nearly straight.
                self.each_member(group, &|body| {
                    body.push(body.offset.map(|speed| speed.halved(1)))
                });
            }
            gap = self.final_gap(group);
            if gap < S::of(JOINT_TEAR) {
                break;
            }
        }
        if gap < first {
            return gap;
        }
        self.each_member(group, &BodyState::drop_push);
        self.final_gap(group)
    }

    /// Aims the joints at the widest gap that they would end the tick with, and returns it.
    #[inline(never)]
    pub(super) fn final_gap(&mut self, group: &Group<S>) -> S {
        let (now, per_tick) = (group.now(), self.state.settings.per_tick);
        self.each_member(group, &|body| {
            body.limit_speed(&per_tick);
            body.rebase(now);
        });
        self.aim_joints(
            group,
            Aim::Mend {
                left: Frac::one() - now,
            },
        )
        .widest
    }

    /// Adds a push that closes the gaps which the joints aim at.
    #[inline(always)]
    fn take_newton_step(&mut self, group: &mut Group<S>, struck: Option<&mut Struck<S>>) {
        // While the solver works, `offset` holds the motion to come back to.
        self.each_member(group, &|body| {
            body.push(Motion::ZERO);
            body.offset = body.offset + body.motion;
        });
        self.ready_chains(group, false);
        self.each_contact(group, &Contact::start_impulses);
        let pass = Pass {
            tolerated: S::of(JOINT_TEAR / 8.0),
            ..Pass::new(true, false)
        };
        self.solve_group(group, pass, struck);
        self.each_member(group, &|body| body.offset = body.offset - body.motion);
    }

    /// Halves a group's way in this tick until its joints, which would end `gap` apart, open no
    /// further than they may. Returns the gap then.
    #[inline(never)]
    pub(super) fn hold_back(&mut self, group: &Group<S>, mut gap: S) -> S {
        // What drives a group does not wait for it.
        if gap <= S::of(JOINT_PLAY) || group.is_driven() {
            return gap;
        }
        let present = self
            .aim_joints(group, Aim::Impact { now: group.now() })
            .widest;
        let (allowed, drift) = (present.at_least(S::of(JOINT_PLAY)), self.drift(group));
        for slowing in (0..JOINT_SLOWINGS).rev() {
            if gap <= allowed {
                break;
            }
            // The last leaves no way at all.
            self.each_member(group, &|body| {
                let own = Motion {
                    linear: drift - body.motion.linear,
                    rim: -body.motion.rim,
                };
                if body.first_joint.is_some() {
                    body.push(own.map(|speed| speed.halved(slowing.min(1))));
                }
            });
            gap = self.final_gap(group);
        }
        gap
    }
}

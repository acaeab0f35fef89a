//! Gathering the bodies, contacts and joints that are solved together.

use crate::dynamics::{BodyFlags, BodyState, Contact, ContactFlags, Link, Motion, Slots};
use crate::num::{Frac, Scalar};
use crate::tuning::{HARD_PRESSED, LARGEST_IMPACT_GROUP, QUIET, STALE_DRIFT};
use crate::world::Engine;

/// An island at the start of a tick, or what holds the bodies of an impact.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Group<S> {
    /// Whether a conveyor, a bumper or a moving kinematic body acts on it. Their work is not known.
    pub is_carried: bool,
    /// Whether a motor runs in it.
    pub has_motor: bool,
    /// Whether a motor, a spring or a drag joint trades energy with it.
    pub is_powered: bool,
    /// About how many of its bodies something that cannot give holds, or has struck.
    pub anchors: u8,
    /// Whether a joint is among what holds it so, and how many of those cannot stretch.
    pub is_pinned: bool,
    pub rigid_pins: u8,
    /// Whether it takes in the contacts that have had an impact in this tick.
    pub spreads: bool,
    /// Whether its impact does not bounce.
    pub is_dull: bool,
    /// Whether its impact is bouncier than [`DULL`](crate::tuning::DULL).
    pub is_bouncy: bool,
    /// Whether some contact starts from a large impulse.
    pub is_hard_pressed: bool,
    /// Whether it is a single chain and nothing else, which one sweep solves.
    pub is_one_chain: bool,
    /// Whether it is one body that swings on a pin, which one pass solves. A check of its energy
    /// would only take the rounding of a long arm out of its swing.
    pub is_pendulum: bool,
    /// How many bodies of an island turn faster than [`TUMBLING`](crate::tuning::TUMBLING).
    pub tumblers: u16,
    /// The starts of three lists that are threaded through `next_in_group`.
    pub bodies: Link,
    pub contacts: Link,
    pub joints: Link,
    /// The first knot of its first chain, and the number of knots.
    pub chains: Link,
    pub knots: u16,
    last_body: Link,
    /// The number of contacts and joints.
    pub size: u32,
    /// The bits of its least and its most inverse mass, which are in the same order as the values.
    pub inverse_masses: [u32; 2],
    /// The time of the impact, if it is one's group.
    pub impact: Option<Frac<S>>,
}

impl<S: Scalar> Group<S> {
    pub const EMPTY: Self = Self {
        is_carried: false,
        has_motor: false,
        is_powered: false,
        anchors: 0,
        is_pinned: false,
        rigid_pins: 0,
        spreads: false,
        is_dull: false,
        is_bouncy: false,
        is_hard_pressed: false,
        is_one_chain: false,
        is_pendulum: false,
        tumblers: 0,
        bodies: Link::NONE,
        contacts: Link::NONE,
        joints: Link::NONE,
        chains: Link::NONE,
        knots: 0,
        last_body: Link::NONE,
        size: 0,
        inverse_masses: [u32::MAX, 0],
        impact: None,
    };

    #[inline(always)]
    pub fn is_anchored(&self) -> bool {
        self.anchors > 0
    }

    /// Whether something keeps it moving.
    #[inline(always)]
    pub fn is_driven(&self) -> bool {
        self.is_carried || self.has_motor
    }

    /// The time in the tick at which it is solved.
    #[inline(always)]
    pub fn now(&self) -> Frac<S> {
        self.impact.unwrap_or_default()
    }

    pub fn for_impact(now: Frac<S>) -> Self {
        Self {
            impact: Some(now),
            ..Self::EMPTY
        }
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// Adds a body to a group, if it is not in it yet.
    #[inline(never)]
    pub(super) fn enrol(&mut self, group: &mut Group<S>, link: Link) {
        let mut body = &mut self.bodies[link];
        if body.is(BodyFlags::GROUPED) {
            return;
        }
        if group.impact.is_some() || !body.is_wide_awake() {
            body = self.disturb_member(group, link);
        }
        body.flags |= BodyFlags::GROUPED;
        (body.next_in_group, body.changed_in_pass) = (Link::NONE, 0);
        let ([least, most], own) = (group.inverse_masses, body.inverse_mass.to_bits());
        group.inverse_masses = [least.min(own), most.max(own)];
        let last = core::mem::replace(&mut group.last_body, link);
        *self
            .bodies
            .at_mut(last)
            .map_or(&mut group.bodies, |last| &mut last.next_in_group) = link;
    }

    /// Wakes a new member, and readies it for the group's impact if it has one.
    #[inline(never)]
    fn disturb_member(&mut self, group: &Group<S>, link: Link) -> &mut BodyState<S> {
        self.wake(link);
        if let Some(now) = group.impact {
            if self.bodies[link].is(BodyFlags::SENSING) {
                self.trace_sensors_of(link, now);
            }
            let body = &mut self.bodies[link];
            body.stop_coasting();
            body.unbalance();
            body.start_change();
            // A push is not a velocity, and must not take part in a bounce.
            body.drop_push();
        }
        &mut self.bodies[link]
    }

    /// The bodies of a group.
    pub(super) fn members(&self, group: &Group<S>) -> impl Iterator<Item = &BodyState<S>> {
        core::iter::successors(self.bodies.at(group.bodies), |body| {
            self.bodies.at(body.next_in_group)
        })
    }

    /// Changes each body of a group. For the paths that are not hot.
    #[inline(never)]
    pub(super) fn each_member(&mut self, group: &Group<S>, change: &dyn Fn(&mut BodyState<S>)) {
        let mut cursor = group.bodies;
        while let Some(body) = self.bodies.at_mut(cursor) {
            cursor = body.next_in_group;
            change(body);
        }
    }

    /// The same for its contacts.
    #[inline(never)]
    pub(super) fn each_contact(&mut self, group: &Group<S>, change: &dyn Fn(&mut Contact<S>)) {
        let mut cursor = group.contacts;
        while let Some(contact) = self.contacts.at_mut(cursor) {
            cursor = contact.edge.next_in_group;
            change(contact);
        }
    }

    /// Starts a round of gathering, in which each edge is looked at once. All islands share one.
    #[inline]
    pub(super) fn start_gathering(&mut self) {
        if self.state.gathering == u16::MAX {
            self.forget_gatherings();
        }
        self.state.gathering += 1;
    }

    /// Or an edge that has slept through all the others would count as seen.
    #[cold]
    #[inline(never)]
    fn forget_gatherings(&mut self) {
        self.state.gathering = 0;
        self.contacts
            .iter_mut()
            .for_each(|contact| contact.visited_in = 0);
        self.joints
            .iter_mut()
            .for_each(|joint| joint.visited_in = 0);
    }

    /// Follows joints and contacts out from the group's bodies, breadth first. It leaves out the
    /// contact `struck`.
    #[inline(never)]
    pub(super) fn gather(&mut self, group: &mut Group<S>, struck: Link) {
        let stamp = self.state.gathering;
        if let Some(struck) = self.contacts.at_mut(struck) {
            struck.visited_in = stamp;
        }
        let mut member = group.bodies;
        if let Some(solver) = self.state.joint_solver {
            solver.gather(self, group, member);
        }
        while let Some(body) = self.bodies.at(member) {
            let (flags, mut cursor, anchors) = (body.flags, body.first_contact, group.anchors);
            while let Some(contact) = self.contacts.at_mut(cursor) {
                let (link, other) = (cursor, contact.edge.from(member).0);
                cursor = contact.edge.from(member).1;
                if core::mem::replace(&mut contact.visited_in, stamp) == stamp {
                    continue;
                }
                let other_flags = self
                    .bodies
                    .at(other)
                    .map_or(BodyFlags::empty(), |other| other.flags);
                let is_plain = group.impact.is_none() && contact.is_current(flags | other_flags);
                let contact = if is_plain {
                    Some(contact)
                } else {
                    self.admit(group, link, flags | other_flags)
                };
                let Some(contact) = contact else { continue };
                contact.edge.next_in_group = core::mem::replace(&mut group.contacts, link);
                group.size += 1;
                if contact.points[0].kept > S::of(HARD_PRESSED) {
                    group.is_hard_pressed = true;
                }
                if contact.sliding.target != S::ZERO {
                    group.is_carried = true;
                }
                if self.reach(group, other, other_flags) {
                    self.enrol(group, other);
                    if let Some(solver) = self.state.solver_of(self.bodies[other].first_joint) {
                        solver.gather(self, group, other);
                    }
                }
            }
            group.anchors = group.anchors.min(anchors.saturating_add(1));
            member = self.bodies[member].next_in_group;
        }
    }

    /// Brings a contact up to date, and returns it if the group solves it. `flags` are its bodies'.
    #[inline(always)]
    fn admit(&mut self, group: &Group<S>, link: Link, flags: BodyFlags) -> Option<&mut Contact<S>> {
        let counts = match group.impact {
            None => self.refresh_contact(link, flags),
            Some(_) => {
                group.size < LARGEST_IMPACT_GROUP
                    && !flags.contains(BodyFlags::STALLED)
                    && self.holds_in_impact(&self.contacts[link], group)
            }
        };
        self.contacts.at_mut(link).filter(|_| counts)
    }

    /// Notes the far end of an edge. Returns whether it must be enrolled.
    #[inline(always)]
    pub(super) fn reach(&self, group: &mut Group<S>, other: Link, flags: BodyFlags) -> bool {
        if flags.contains(BodyFlags::KINEMATIC) {
            group.is_carried |= self.bodies[other].motion != Motion::ZERO;
        } else if other.is_some() {
            return !flags.contains(BodyFlags::GROUPED);
        }
        group.anchors = group.anchors.saturating_add(1);
        false
    }

    /// Whether a contact is solved together with an impact on one of its bodies: it is a support
    /// that cannot give, or it has had an impact of its own in this tick. So a group grows only as
    /// far as a blow travels, and the balls of a cradle still meet one after the other.
    ///
    /// What stands still takes a dull blow as one. Passed on from body to body, the blow would
    /// tilt each in turn, and a load that is dropped on a table would knock it over. So does what
    /// lies stacked under a bouncy blow, or the bounce would be lost on its way to the ground.
    #[inline(never)]
    fn holds_in_impact(&self, contact: &Contact<S>, group: &Group<S>) -> bool {
        if contact.is(ContactFlags::IDLE) {
            return false;
        }
        let (a, b) = (self.body(contact.edge.a), self.body(contact.edge.b));
        let is_still = |body: &BodyState<S>| body.motion.speed() < S::of(QUIET);
        let is_borne = group.is_dull || group.is_bouncy && contact.bears_weight();
        let is_firm = !b.is_dynamic() || is_borne && is_still(a) && is_still(b);
        let (is_support, now) = (is_firm && contact.is_loaded(), group.now());
        let is_level = contact.share_a.get() == Frac::of(0.5);
        if !is_support && (!contact.is(ContactFlags::STRUCK) || is_level && !group.spreads) {
            return false;
        }
        let apart = contact
            .normal
            .dot(b.motion.linear - a.motion.linear)
            .at_least(S::ZERO);
        let sliding = (b.motion.linear - a.motion.linear).taxicab() + a.swinging();
        let is_current = a.drift.get() + b.drift.get() + now * sliding < S::of(STALE_DRIFT);
        is_current
            || contact.is(ContactFlags::STRUCK)
                && contact.distance.at_most(S::ZERO) + now * apart < S::of(STALE_DRIFT / 4.0)
                && now * sliding < S::of(8.0 * STALE_DRIFT)
    }
}

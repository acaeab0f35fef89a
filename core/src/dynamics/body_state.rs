//! A body, as the world stores it.

use super::{Link, Motion, Outlook, Slot};
use crate::num::{Angle, Dir, Frac, Scalar, Tiny, Vec2};
use crate::tuning::{FASTEST_SWING, MOST_DRIFT, NOTICE_GAP};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct BodyFlags: u32 {
        /// Waiting for its contacts to be checked, after its motion changed.
        const CHANGED = 1 << 0;
        /// Waiting for a survey of its neighbours.
        const UNLEASED = 1 << 1;
        /// A member of the group that is being solved.
        const GROUPED = 1 << 2;
        /// In the list of predictions.
        const QUEUED = 1 << 3;
        /// Stopped for the rest of this tick. `offset` holds its velocity.
        const STALLED = 1 << 4;
        /// Being pushed out of an overlap. `offset` takes the push back.
        const PUSHED = 1 << 5;
        /// To be put to sleep at the end of this tick.
        const DROWSY = 1 << 6;
        /// Its contacts must be measured again.
        const MOVED = 1 << 7;
        /// Its island has been solved in this tick.
        const SOLVED = 1 << 8;
        /// Still level with the platform that it drops through.
        const IN_PLATFORM = 1 << 9;

        /// In the list of awake bodies.
        const AWAKE = 1 << 10;
        /// Held by no contact and no joint. `offset` is the second half of its forces.
        const FREE = 1 << 11;
        /// Pressed against another dynamic body.
        const PILED = 1 << 12;
        /// New or teleported: it may touch things without having met them.
        const FRESH = 1 << 13;
        /// Has a sensor pair among its contacts.
        const SENSING = 1 << 14;
        /// Passing down through one-way platforms.
        const DROPPING = 1 << 15;
        /// Has been reported at the edge of the range.
        const AT_EDGE = 1 << 16;

        const KINEMATIC = 1 << 17;
        /// One circle around its centre of mass: turning moves no surface, and `axis` is not kept.
        const ROUND = 1 << 18;
        /// The game's forces act along x in this tick.
        const FORCED_X = 1 << 19;
        /// Its mass was given, and does not follow its area.
        const WEIGHED = 1 << 20;
        /// Counts as heavy while the solver finishes a group with a large mass ratio.
        const BALLASTED = 1 << 21;
        /// Flying freely with nothing to note, which takes a short cut through a tick.
        const COASTING = 1 << 22;
        /// Has a contact that needs checking even if it hardly moves.
        const RESTLESS = 1 << 23;
        /// Has one shape, which is no sensor.
        const SINGLE = 1 << 24;
        /// Needs no look from the body that is surveying. No group exists during a survey.
        const KNOWN = Self::GROUPED.bits();
        /// Its lease holds however it turns, as it does until something comes close.
        const TURNS_FREELY = 1 << 25;
        /// Awake and motionless. Its contacts' kept impulses cancel its weight, so a tick applies
        /// neither, until something about it changes.
        const BALANCED = 1 << 26;
        /// The same as `FORCED_X`, along y.
        const FORCED_Y = 1 << 27;
        const FORCED = Self::FORCED_X.bits() | Self::FORCED_Y.bits();
        /// Lies flat and unslipping on the ground, or on such a body. It is known only once its
        /// island is gathered.
        const SEATED = Self::GROUPED.bits();
        /// Waiting for a look at `appointed`.
        const DUE = 1 << 28;

        /// Has one shape, whose frame is its own.
        const CENTERED = 1 << 29;
        /// Moved in one stroke in the last tick, so its contacts can be reckoned on from its
        /// motion.
        const STIRRED = 1 << 30;

        /// Pressed by two or more contacts that grip in the last solve.
        const WEDGED = 1 << 31;

        /// What is cleared at the end of each tick.
        const FOR_ONE_TICK = ((1 << 10) - 1) | Self::STIRRED.bits() | Self::FORCED.bits();
    }
}

/// The fields are in order of size, which keeps them within the Cortex-M0+'s short load offsets.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct BodyState<S: Scalar> {
    pub flags: BodyFlags,
    /// How many ticks after this one its lease lasts.
    pub lease_ticks: u8,
    /// If not 0, its lease ends only to look at `appointed`, and then goes on for this many ticks.
    pub spare_ticks: u8,
    /// How far its centre of mass may be from the line of its lease, and [`NOTICE_GAP`]
    /// more, in 64ths of a px. It is 0 if it keeps to that line.
    pub wobble: u8,
    /// What this tick has added to its speed while it is slow, held and in no pile, in 128ths of a px a
    /// tick.
    pub gained: u8,
    /// How many ticks it has been still.
    pub still_ticks: u8,
    /// How many ticks its contacts have held it motionless.
    pub held_ticks: u8,
    /// How many impacts it has had in quick succession.
    pub streak: u8,
    /// The last solver pass that changed it.
    pub changed_in_pass: u8,
    /// Counts changes of motion, to tell stale predictions.
    pub version: u16,
    pub first_fixture: Link,
    pub first_contact: Link,
    pub first_joint: Link,
    pub next_awake: Link,
    pub next_in_group: Link,
    pub next_queued: Link,
    /// The time of its last impact in this tick, in Q15.
    pub struck_at: u16,
    pub generation: u16,
    pub tag: u16,
    /// The top half of its angle before the last tick.
    pub previous_angle: i16,
    pub appointed: Link,
    /// How much further it may stray from the line of its lease.
    pub leeway: Tiny<S>,
    /// How far it has moved without its contacts knowing, up to [`MOST_DRIFT`].
    pub drift: Tiny<S>,
    pub outlook: Outlook<S>,

    /// Its centre of mass is at `position + motion·t`. A change of motion shifts `position`.
    pub position: Vec2<S>,
    /// How it moves through this tick.
    pub motion: Motion<S>,
    /// What is added to `motion` at the end of the tick. Between ticks, the game's forces.
    pub offset: Motion<S>,
    /// The velocity that its lease expects.
    pub lease_velocity: Vec2<S>,
    /// The speed of its farthest corner, for a `rim` of 1.
    pub swing: S,
    pub gravity_scale: S,
    /// 0 if nothing can push it.
    pub inverse_mass: f32,
    /// 0 if it cannot turn.
    pub inverse_arm: f32,
    pub angle: Angle,
    pub previous_position: Vec2<S>,
    pub axis: Dir<S>,
    /// From the origin of its shapes to its centre of mass, in its own frame.
    pub center_of_mass: Vec2<S>,
}

impl<S: Scalar> BodyState<S> {
    /// Also stands for the static world in a pair.
    pub const ZERO: Self = Self {
        flags: BodyFlags::empty(),
        lease_ticks: 0,
        still_ticks: 0,
        streak: 0,
        changed_in_pass: 0,
        version: 0,
        first_fixture: Link::NONE,
        first_contact: Link::NONE,
        first_joint: Link::NONE,
        next_awake: Link::NONE,
        next_in_group: Link::NONE,
        next_queued: Link::NONE,
        struck_at: 0,
        generation: 0,
        tag: 0,
        previous_angle: 0,
        held_ticks: 0,
        spare_ticks: 0,
        appointed: Link::NONE,
        wobble: 0,
        gained: 0,
        position: Vec2::ZERO,
        motion: Motion::ZERO,
        offset: Motion::ZERO,
        lease_velocity: Vec2::ZERO,
        leeway: Tiny::ZERO,
        drift: Tiny::ZERO,
        swing: S::ZERO,
        gravity_scale: S::ZERO,
        inverse_mass: 0.0,
        inverse_arm: 0.0,
        angle: Angle::ZERO,
        axis: Dir::NONE,
        outlook: Outlook::Clear,
        previous_position: Vec2::ZERO,
        center_of_mass: Vec2::ZERO,
    };

    #[inline(always)]
    pub fn is(&self, flags: BodyFlags) -> bool {
        self.flags.intersects(flags)
    }

    #[inline(always)]
    pub fn is_dynamic(&self) -> bool {
        self.inverse_mass.to_bits() != 0
    }

    #[inline(always)]
    pub fn can_turn(&self) -> bool {
        self.inverse_arm.to_bits() != 0
    }

    #[inline(always)]
    pub fn is_in_use(&self) -> bool {
        self.generation % 2 == 1
    }

    /// Whether it has any contact or joint.
    #[inline(always)]
    pub fn has_edges(&self) -> bool {
        self.first_contact.is_some() || self.first_joint.is_some()
    }

    /// Where its centre of mass is at a time in this tick.
    #[inline(always)]
    pub fn position_at(&self, time: Frac<S>) -> Vec2<S> {
        if time.is_zero() {
            self.position
        } else {
            self.position + time * self.motion.linear
        }
    }

    /// How it is turned at a time in this tick.
    #[inline]
    pub fn axis_at(&self, time: Frac<S>) -> Dir<S> {
        if time.is_zero() || self.motion.rim == S::ZERO {
            return if self.is(BodyFlags::ROUND) {
                self.angle.axis()
            } else {
                self.axis
            };
        }
        (self.angle + Angle::swept(time * self.motion.rim, self.inverse_arm)).axis()
    }

    /// In radians a tick.
    #[inline(always)]
    pub fn spin(&self) -> S {
        self.motion.rim.times_float_below_one(self.inverse_arm)
    }

    /// The `rim` of a spin in radians a second. It is 0 if it cannot turn.
    #[inline]
    pub fn rim_of(&self, spin: S, rate: u16) -> f32 {
        if self.can_turn() {
            spin.to_f32() / (self.inverse_arm * f32::from(rate))
        } else {
            0.0
        }
    }

    /// The most speed that a spin of `rim` adds to a corner of its shapes' cores.
    #[inline(always)]
    pub fn swing_of(&self, rim: S) -> S {
        if self.swing == S::ZERO || rim == S::ZERO {
            S::ZERO
        } else {
            swing_speed(self.swing, rim)
        }
    }

    /// [`Self::swing_of`] its own spin.
    #[inline(always)]
    pub fn swinging(&self) -> S {
        self.swing_of(self.motion.rim)
    }

    /// The most that its surface moves in a tick, in whole px.
    #[inline(never)]
    pub fn step(&self) -> i16 {
        (self.motion.linear.taxicab() + self.swinging()).floor_px() as i16 + 1
    }

    /// How fast its surface leaves the path that its lease expects.
    #[inline(always)]
    pub fn straying(&self) -> S {
        (self.motion.linear - self.lease_velocity).taxicab() + self.swinging()
    }

    #[inline]
    pub fn turn_by(&mut self, rim: S) {
        if rim != S::ZERO {
            self.set_angle(self.angle + Angle::swept(rim, self.inverse_arm));
        }
    }

    #[inline]
    pub fn set_angle(&mut self, angle: Angle) {
        self.angle = angle;
        if !self.is(BodyFlags::ROUND) {
            self.axis = angle.axis();
        }
    }

    /// Notes the pose that drawing interpolates from.
    #[inline(always)]
    pub fn remember_pose(&mut self) {
        self.previous_position = self.position;
        self.remember_angle();
    }

    #[inline(always)]
    pub fn remember_angle(&mut self) {
        self.previous_angle = (self.angle.to_bits() >> 16) as i16;
    }

    /// Whether nothing bends its path while its lease lasts.
    #[inline(always)]
    pub fn is_steady(&self) -> bool {
        self.wobble == 0
    }

    /// Whether its path is known for as long as its lease lasts.
    #[inline(always)]
    pub fn is_foreseen(&self) -> bool {
        self.is_steady() || self.is(BodyFlags::COASTING)
    }

    /// Notes how far its centre of mass may be from the line of its lease.
    #[inline(always)]
    pub fn set_wobble(&mut self, wobble: S) {
        self.wobble = ((wobble + S::of(NOTICE_GAP)).to_q16() >> 10) as u8 + 1;
    }

    /// Has it look around as soon as its motion changes, or the tick ends.
    #[inline(always)]
    pub fn end_lease(&mut self) {
        (self.lease_ticks, self.spare_ticks) = (0, 0);
    }

    /// Notes a contact that presses on it.
    #[inline(always)]
    pub fn press(&mut self, grips: bool) {
        if self.is(BodyFlags::FREE) {
            self.flags -= BodyFlags::FREE;
        } else if grips {
            self.flags |= BodyFlags::WEDGED;
        }
    }

    /// Has its weight and its contacts worked out again.
    #[inline(always)]
    pub fn unbalance(&mut self) {
        if self.is(BodyFlags::BALANCED) {
            (self.flags, self.held_ticks) = (self.flags.difference(BodyFlags::BALANCED), 0);
        }
    }

    /// What takes its push back after the move, if it has one.
    #[inline(always)]
    pub fn taken_back(&self) -> Motion<S> {
        if self.is(BodyFlags::PUSHED) {
            self.offset
        } else {
            Motion::ZERO
        }
    }

    /// Its motion without its push.
    #[inline(always)]
    pub fn own_motion(&self) -> Motion<S> {
        self.motion + self.taken_back()
    }

    /// Goes on at the velocity that it would have after its push, if it has one.
    #[inline(never)]
    pub fn drop_push(&mut self) {
        if self.is(BodyFlags::PUSHED) {
            self.take_offset();
        }
    }

    /// Takes now what it would have at the end of the tick.
    #[inline(never)]
    pub fn take_offset(&mut self) {
        self.motion = self.motion + core::mem::take(&mut self.offset);
    }

    /// Leaves the short cut, before anything changes its motion.
    #[inline(always)]
    pub fn stop_coasting(&mut self) {
        if self.is(BodyFlags::COASTING) {
            self.flags -= BodyFlags::COASTING;
            // Its lease counts on its coasting.
            self.end_lease();
            // After an impact, that has been noted already.
            if self.streak == 0 {
                self.remember_pose();
            }
        }
    }

    /// Notes its motion before a solve changes it.
    #[inline(always)]
    pub fn start_change(&mut self) {
        // In two steps, or the copy would be a call.
        self.outlook = Outlook::Changing(Motion::ZERO);
        if let Outlook::Changing(before) = &mut self.outlook {
            *before = self.motion;
        }
    }

    /// Mends `position` and `angle` after the motion changed at `time`, so that the body does not
    /// jump.
    #[inline(never)]
    pub fn rebase(&mut self, time: Frac<S>) {
        let Outlook::Changing(old) = &mut self.outlook else {
            return;
        };
        let old = core::mem::replace(old, self.motion);
        self.version = self.version.wrapping_add(1);
        if time.is_zero() {
            return;
        }
        let lost = old - self.motion;
        let shift = time * lost.linear;
        self.position += shift;
        let mut drift = shift.taxicab();
        if lost.rim != S::ZERO {
            let turn = time * lost.rim;
            self.turn_by(turn);
            drift += self.swing_of(turn).at_most(S::of(1024.0));
        }
        self.drift = Tiny::of((self.drift.get() + drift).at_most(S::of(MOST_DRIFT)));
    }
}

#[inline(never)]
fn swing_speed<S: Scalar>(swing: S, rim: S) -> S {
    if swing < S::ONE {
        rim.magnitude().scale_inline(Frac::from_scalar(swing).0)
    } else {
        swing.times(rim.magnitude()).at_most(S::of(FASTEST_SWING))
    }
}

impl<S: Scalar> Slot for BodyState<S> {
    fn next_vacant(&mut self) -> &mut Link {
        &mut self.next_awake
    }
}

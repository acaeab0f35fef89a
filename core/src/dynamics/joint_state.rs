//! A joint, as the world stores it, and how it is set up.

use core::f32::consts::PI;

use super::joint_row::JointRow;
use super::{BodyState, Edge, HasEdge, Joint, JointKind, Knot, Motion, Motor, Relative};
use crate::error::{Error, Quantity};
use crate::limits::{MAX_POSITION, MAX_REACH, MAX_SPEED, MAX_SPIN};
use crate::num::{Angle, Dir, Frac, Portion, Scalar, Vec2};

/// Below this many px, rounding decides which way a joint's length runs.
pub(super) const SHORTEST_LENGTH: f32 = 1.0 / 16.0;

bitflags::bitflags! {
    /// What [tuning](JointState::tune) has found, so that no tick works it out again.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(crate) struct JointTraits: u8 {
        /// It moves its bodies, however slowly, so that they must not sleep.
        const DRIVING = 1 << 0;
        /// It is meant to stretch.
        const SOFT = 1 << 1;
        /// It may add energy.
        const POWERED = Self::DRIVING.bits() | Self::SOFT.bits();
        /// A pin that is a knot and nothing more.
        const PLAIN = 1 << 2;
        /// Its `axis` is fixed to `b` rather than to `a`.
        const AXIS_ON_B = 1 << 3;
        /// The chains through its bodies have been laid out since it was tuned.
        const THREADED = 1 << 4;
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct JointState<S: Scalar> {
    pub edge: Edge,
    pub kind: JointKind,
    pub traits: JointTraits,
    /// The game may have opened it. For this many more ticks it closes at no cost in energy.
    pub grace: u16,
    /// The last gathering that looked at it.
    pub visited_in: u16,
    pub generation: u16,
    pub collides: bool,
    pub has_limits: bool,
    pub hold: Hold<S>,
    /// Around each body's centre of mass, or in the world for no body.
    pub anchors: [Vec2<S>; 2],
    pub share_a: Frac<S>,
    /// A slider's direction. For a pin, the direction of its first row.
    pub axis: Dir<S>,
    /// The angle from `a` to `b` when they were joined.
    pub reference: Angle,
    /// The limits, or a length twice.
    pub range: [S; 2],
    /// A spring keeps its frequency as the speed and its damping as the strength.
    pub motor: Motor<S>,
    /// Rows that only turn measure the angle as an arc of this radius.
    pub turn_radius: f32,
    pub turn_levers: [Portion<S>; 2],
    /// If not 0, a hinge's motor and limits push its body at the centre of percussion, which moves
    /// this many times as fast as that arc. The pin feels no such push, so the two need no passes to
    /// agree. For a slider, the [`neutral_point`](BodyState::neutral_point) at which its rows push.
    pub gearing: S,
    /// The motor's speed in px a tick, or a spring's frequency in radians a tick.
    pub drive: S,
    /// The motor's strength as a row's impulse, or a spring's damping as that for a speed of 1.
    pub effort: S,
    /// The `rim` of each body above which its anchor's arc may tear the joint.
    pub whipping: [S; 2],
    /// The direction that its rows lie along or across, in the world.
    pub frame: Dir<S>,
    /// For a motor or for steadying, and for limits or a fixed angle.
    pub driven: JointRow<S>,
    pub limited: JointRow<S>,
    /// The speeds of the rows that do work, before this solve and this tick's forces.
    pub paces: [S; 2],
    /// What its island's solves have lost of their energy, and may gain again.
    pub credit: f32,
    /// How far down its island has been, in px along gravity. A stale value only makes it slower to
    /// close gaps within [`JOINT_PLAY`](crate::tuning::JOINT_PLAY).
    pub lowest: f32,
}

/// What holds a joint's anchors to each other.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Hold<S: Scalar> {
    /// A row along its frame, and one across.
    Rows([JointRow<S>; 2]),
    Knot(Knot<S>),
}

impl<S: Scalar> Default for Hold<S> {
    fn default() -> Self {
        Self::Rows(Default::default())
    }
}

impl<S: Scalar> JointState<S> {
    /// The `grace` of a joint that the game has just changed. The next tick cuts it to what its gap
    /// needs.
    pub const FULL_GRACE: u16 = u16::MAX;

    #[inline(always)]
    pub fn is(&self, traits: JointTraits) -> bool {
        self.traits.intersects(traits)
    }

    #[inline(always)]
    pub fn knot_mut(&mut self) -> Option<&mut Knot<S>> {
        match &mut self.hold {
            Hold::Knot(knot) => Some(knot),
            Hold::Rows(_) => None,
        }
    }

    /// Visits the rows that it has in use.
    #[inline(always)]
    pub fn each_row(&mut self, mut visit: impl FnMut(&mut JointRow<S>)) {
        // A loop, so that the code of `visit` is there once.
        for index in 0.. {
            let row = match (index, &mut self.hold) {
                (0, _) => &mut self.driven,
                (1, _) => &mut self.limited,
                (2 | 3, Hold::Rows(rows)) => &mut rows[index - 2],
                _ => return,
            };
            if row.is_used() {
                visit(row);
            }
        }
    }

    /// Whether any row is in use.
    #[inline(always)]
    pub fn has_rows(&self) -> bool {
        !self.is(JointTraits::PLAIN)
            && (matches!(self.hold, Hold::Rows(_))
                || self.driven.is_used()
                || self.limited.is_used())
    }
}

impl<S: Scalar> HasEdge for JointState<S> {
    fn edge(&mut self) -> &mut Edge {
        &mut self.edge
    }
}

impl<S: Scalar> BodyState<S> {
    /// In proportion to the inverse of its inertia.
    #[inline(never)]
    pub(super) fn ease_of_turning(&self) -> f32 {
        self.inverse_mass * self.inverse_arm * self.inverse_arm
    }

    /// For two bodies that turn as one, the point where a joint's rows do not disturb each other:
    /// how far it is from the centre of `b` to that of `a`. There is none if neither can turn.
    pub(super) fn neutral_point(a: &Self, b: &Self) -> Option<f32> {
        let (of_a, of_b) = (a.ease_of_turning(), b.ease_of_turning());
        (of_a + of_b > 0.0).then(|| of_a / (of_a + of_b))
    }
}

impl<S: Scalar> JointState<S> {
    /// Checks a joint and converts it. It must be [tuned](Self::tune) before use.
    pub fn new(joint: &Joint<S>, a: &BodyState<S>, b: &BodyState<S>) -> Result<Self, Error> {
        let (kind, collides) = (joint.kind, joint.collides);
        let mut state = Self {
            kind,
            collides,
            grace: Self::FULL_GRACE,
            reference: b.angle - a.angle,
            ..Self::default()
        };
        for ((local, anchor), body) in state.anchors.iter_mut().zip(joint.anchors).zip([a, b]) {
            Quantity::Position.require_within(anchor, MAX_POSITION)?;
            *local = anchor;
            if body.is_in_use() {
                Quantity::Size.require_within(anchor - body.position, MAX_REACH)?;
                *local = body.angle.axis().unrotate(anchor - body.position);
            }
        }

        if kind == JointKind::Weld {
            state.center_weld(a, b);
        }
        if kind.has_length() {
            let length = joint
                .length
                .unwrap_or_else(|| Dir::polar(joint.anchors[1] - joint.anchors[0]).0);
            Quantity::JointLimit
                .require(length >= S::ZERO && length <= S::from_int(2 * MAX_REACH))?;
            state.range = [length; 2];
            if length < S::of(SHORTEST_LENGTH) && kind != JointKind::Spring {
                state.kind = JointKind::Tie;
            }
        } else if joint.length.is_some() {
            return Err(Error::WrongJointKind);
        }
        if kind == JointKind::Spring {
            let [hertz, damping] = joint.spring;
            let is_sane = |value: S| value >= S::ZERO && value <= S::of(1_000.0);
            Quantity::Spring.require(hertz > S::ZERO && is_sane(hertz) && is_sane(damping))?;
            state.motor = Motor {
                speed: hertz,
                strength: damping.to_f32(),
            };
        }
        if kind == JointKind::Slider {
            Quantity::Direction
                .require(joint.axis != Vec2::ZERO && joint.axis.is_within(S::of(32_000.0)))?;
            state.axis = a.angle.axis().unturn(Dir::polar(joint.axis).1);
        }
        joint
            .limits
            .map_or(Ok(()), |limits| state.set_limits(limits))?;
        joint.motor.map_or(Ok(()), |motor| state.set_motor(motor))?;
        Ok(state)
    }

    pub fn is_in_use(&self) -> bool {
        self.generation % 2 == 1
    }

    /// A weld holds the same at any point. This moves it to the neutral one, or a distant point
    /// would take hundreds of passes.
    fn center_weld(&mut self, a: &BodyState<S>, b: &BodyState<S>) {
        if let Some(part) = BodyState::neutral_point(a, b) {
            let point = b.position + (a.position - b.position).map(|way| way.times_float(part));
            self.anchors = [a, b].map(|body| body.angle.axis().unrotate(point - body.position));
        }
    }

    /// The most that a hinge's or a slider's setting may be.
    fn hinge_or_slider(&self, for_hinge: S, for_slider: S) -> Result<S, Error> {
        match self.kind {
            JointKind::Hinge => Ok(for_hinge),
            JointKind::Slider => Ok(for_slider),
            _ => Err(Error::WrongJointKind),
        }
    }

    pub fn set_limits(&mut self, [least, most]: [S; 2]) -> Result<(), Error> {
        let widest = self.hinge_or_slider(S::of(PI + 1e-4), S::from_int(2 * MAX_REACH))?;
        Quantity::JointLimit.require(-widest <= least && least <= most && most <= widest)?;
        (self.has_limits, self.range, self.grace) = (true, [least, most], Self::FULL_GRACE);
        Ok(())
    }

    pub fn set_motor(&mut self, motor: Motor<S>) -> Result<(), Error> {
        let fastest = self.hinge_or_slider(S::from_int(MAX_SPIN), S::from_int(MAX_SPEED))?;
        Quantity::Speed.require(motor.speed >= -fastest && motor.speed <= fastest)?;
        Quantity::Force.require(motor.strength >= 0.0)?;
        self.motor = motor;
        Ok(())
    }

    /// The rows of its motor, its spring or its drag.
    #[inline(always)]
    fn powered_rows(&self) -> &[JointRow<S>] {
        match (self.is(JointTraits::SOFT), &self.hold) {
            (true, Hold::Rows(rows)) => rows,
            _ => core::slice::from_ref(&self.driven),
        }
    }

    /// The speeds of those rows.
    #[inline(never)]
    pub fn paces_at(&self, a: &Motion<S>, b: &Motion<S>) -> [S; 2] {
        let (relative, mut paces) = (Relative::of(&self.frame, a, b), [S::ZERO; 2]);
        for (pace, own) in paces.iter_mut().zip(self.powered_rows()) {
            *pace = own.speed(&relative);
        }
        paces
    }

    /// Twice the work that they have done in this solve, with speeds in px a tick.
    #[inline(always)]
    pub fn work(&self, a: &BodyState<S>, b: &BodyState<S>) -> f32 {
        let (after, mut work) = (self.paces_at(&a.motion, &b.motion), 0.0);
        for ((own, before), after) in self.powered_rows().iter().zip(&self.paces).zip(&after) {
            work += own.row.impulse.to_f32() * after.plus(*before).to_f32();
        }
        work / (a.inverse_mass + b.inverse_mass)
    }

    /// Changes the masses, as [`Row::reweigh`](super::Row::reweigh) does.
    #[inline(never)]
    pub fn reweigh(&mut self, weights: (Frac<S>, f32)) {
        self.share_a = weights.0;
        self.each_row(|row| row.reweigh(weights));
    }

    /// Keeps its impulses for the next tick, up to `most`. Of what a knot has beyond `whole`, it
    /// gives up the share that `halvings` leave.
    #[inline(always)]
    pub fn keep_impulses(&mut self, most: S, whole: S, halvings: u32) {
        let bounded = |impulse: S| impulse.within(most);
        if !self.is(JointTraits::PLAIN) {
            self.each_row(|own| own.row.kept = bounded(own.row.impulse));
        }
        if let Some(knot) = self.knot_mut() {
            knot.kept = knot
                .impulse
                .map(|part| bounded(part - (part - part.within(whole)).halved(halvings)));
        }
    }

    /// What it carries from tick to tick.
    pub fn memory(&self) -> [S; 4] {
        let [first, second] = match &self.hold {
            Hold::Rows(rows) => rows.map(|own| own.row.kept),
            Hold::Knot(knot) => [knot.kept.x, knot.kept.y],
        };
        [self.driven.row.kept, self.limited.row.kept, first, second]
    }
}

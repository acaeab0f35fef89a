//! What follows for a joint from its bodies' masses and the tick rate.

use core::f32::consts::TAU;

use super::joint_state::Hold;
use super::knot::LONGEST_LEVER;
use super::mass::square;
use super::{BodyState, JointKind, JointState, JointTraits, Knot, Pairing, SWING_UNIT, UPPER};
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::tuning::{JOINT_TEAR, MOST_KEPT};

/// The pull of a drag joint, in px/s².
const DRAG_ACCELERATION: f32 = 20_000.0;

/// The most that a hinge's motor accelerates its arm, in px/s². A mightier one would never finish
/// pressing on what stalls it, and would thrash. Slow ticks allow no more than 1,024 px a tick.
const MIGHTIEST_HINGE: f32 = 1.8e6;

/// A spring of more radians a tick is as good as rigid, and their square would not fit.
const STIFFEST_STEP: f32 = 64.0;

impl<S: Scalar> JointState<S> {
    /// Sets `gearing`. Returns the speed of the motor's row over that of the arc.
    fn gear(&mut self, a: &BodyState<S>, b: &BodyState<S>) -> f32 {
        let is_on_b = self.is(JointTraits::AXIS_ON_B);
        let body = if is_on_b { b } else { a };
        let arm = Dir::polar(self.anchors[usize::from(is_on_b)]).0.to_f32();
        let share = body.inverse_mass / (a.inverse_mass + b.inverse_mass);
        let ease = share * (SWING_UNIT * body.inverse_arm) * (SWING_UNIT * body.inverse_arm);
        // What turning adds to the pin's give. Where that is little, a plain torque does as well.
        let give = ease * arm * arm;
        let gearing = (1.0 + give) / (ease * arm * self.turn_radius);
        if give > 0.25 && gearing < 4_096.0 {
            self.gearing = S::from_float(gearing);
            -self.gearing.to_f32()
        } else {
            self.gearing = S::ZERO;
            1.0
        }
    }

    /// Works out what depends on the bodies' masses and on the tick rate.
    pub fn tune(&mut self, a: &BodyState<S>, b: &BodyState<S>, rate: u16) {
        self.share_a = Pairing::share(a, b);
        (self.lowest, self.traits) = (f32::MIN, JointTraits::empty());
        let tick = 1.0 / f32::from(rate);

        // The radius suits the body that turns most easily, within what the other's lever allows.
        let ease = BodyState::ease_of_turning;
        let (nimble, other) = if ease(a) > ease(b) { (a, b) } else { (b, a) };
        let share = nimble.inverse_mass / (a.inverse_mass + b.inverse_mass);
        let suited = 4.0 * nimble.inverse_arm * crate::num::Kernel::root(share);
        self.turn_radius = 1.0
            / suited
                .max(nimble.inverse_arm.max(other.inverse_arm) / 1.9)
                .max(1.0 / 4096.0);
        for (lever, body) in self.turn_levers.iter_mut().zip([a, b]) {
            *lever = Frac::from_scalar(S::from_float(body.inverse_arm * self.turn_radius));
        }

        if self.kind == JointKind::Slider {
            self.gearing = S::from_float(BodyState::neutral_point(a, b).unwrap_or(0.0));
        } else {
            // A pin's rows run along and across the arm that matters most, where they barely interact.
            let leverage = |body: &BodyState<S>, arm: Vec2<S>| ease(body) * square(arm.to_f32());
            let is_on_b =
                !a.is_in_use() || leverage(b, self.anchors[1]) >= leverage(a, self.anchors[0]);
            self.traits.set(JointTraits::AXIS_ON_B, is_on_b);
            self.axis = Dir::polar(self.anchors[usize::from(is_on_b)]).1;
        }
        let lever =
            |body: &BodyState<S>, arm: Vec2<S>| Dir::polar(arm).0.times_float(body.inverse_arm);
        let is_knot = matches!(
            self.kind,
            JointKind::Hinge | JointKind::Weld | JointKind::Rod | JointKind::Tie
        ) && lever(a, self.anchors[0]).at_least(lever(b, self.anchors[1]))
            <= S::of(LONGEST_LEVER);
        match (&self.hold, is_knot) {
            (Hold::Rows(_), true) => {
                self.hold = Hold::Knot(Knot::between(self.edge.a, self.edge.b))
            }
            (Hold::Knot(_), false) => self.hold = Hold::default(),
            _ => {}
        }
        let (first, share_a, anchors) = (self.edge.a, self.share_a, self.anchors);
        if let Some(knot) = self.knot_mut() {
            let kink = |body: &BodyState<S>, arm: Vec2<S>, share: Frac<S>| {
                share * Frac::from_scalar(lever(body, arm).times_float(body.inverse_arm))
            };
            knot.kinks = [
                kink(a, anchors[0], share_a),
                kink(b, anchors[1], Frac::one() - share_a),
            ];
            if knot.ends[UPPER] != first {
                knot.kinks.reverse();
            }
        }
        // An end leaves its tangent by half of its arm times the square of its spin.
        for ((rim, body), anchor) in self.whipping.iter_mut().zip([a, b]).zip(self.anchors) {
            let spin =
                crate::num::Kernel::root(JOINT_TEAR / anchor.taxicab().to_f32().max(1.0 / 4096.0));
            *rim = S::from_float((spin.max(1.0 / 32.0) / body.inverse_arm).min(16_000.0));
        }

        let (speed, strength) = (self.motor.speed.to_f32(), self.motor.strength);
        let impulse = strength * tick * tick * (a.inverse_mass + b.inverse_mass);
        let (drive, effort) = match self.kind {
            JointKind::Hinge => {
                let radius = self.turn_radius * self.gear(a, b);
                let most = (MIGHTIEST_HINGE * tick * tick).min(1_024.0);
                (speed * tick * radius, (impulse / radius.abs()).min(most))
            }
            JointKind::Drag => (0.0, DRAG_ACCELERATION * tick * tick),
            JointKind::Spring => {
                let step = (TAU * speed * tick).min(STIFFEST_STEP);
                (step, 2.0 * strength * step)
            }
            // Near the most that it keeps from tick to tick, it would never finish pressing.
            _ => (speed * tick, impulse.min(MOST_KEPT / 2.0)),
        };
        self.drive = S::from_float(drive).within(S::of(4_096.0));
        self.effort = S::from_float(effort.min(8_192.0));
        if matches!(self.kind, JointKind::Spring | JointKind::Drag) {
            self.traits |= JointTraits::SOFT;
        } else if self.effort > S::ZERO {
            self.traits.set(JointTraits::DRIVING, self.drive != S::ZERO);
        } else if is_knot
            && matches!(self.kind, JointKind::Hinge | JointKind::Tie)
            && !self.has_limits
        {
            self.traits |= JointTraits::PLAIN;
            self.driven.release();
        }
    }
}

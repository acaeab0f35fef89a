//! What follows for a joint from its bodies' masses and the tick rate.

use core::f32::consts::TAU;

use super::joint_state::Hold;
use super::knot::LONGEST_LEVER;
use super::{
    BodyState, Edge, JointKind, JointState, JointTraits, Knot, LOWER, Pairing, SWING_UNIT,
};
use crate::num::{Dir, Frac, Kernel, Portion, Scalar};
use crate::tuning::{JOINT_TEAR, MOST_KEPT};

/// The pull of a drag joint, in px/s².
const DRAG_ACCELERATION: f32 = 20_000.0;

/// The most that a hinge's motor accelerates its arm, in px/s². A mightier one would never finish
/// pressing on what stalls it, and would thrash. Slow ticks allow no more than 1,024 px a tick.
const MIGHTIEST_HINGE: f32 = 1.8e6;

/// A spring of more radians a tick is as good as rigid, and their square would not fit.
const STIFFEST_STEP: f32 = 64.0;

/// The way from a body's centre of mass to its anchor.
struct Arm<S> {
    length: f32,
    way: Dir<S>,
    /// In proportion to what turning adds to the anchor's give.
    leverage: f32,
    /// Its [stiffness](Knot::kinks) for a whole impulse, if it is short enough for a knot.
    kink: Option<Frac<S>>,
}

impl<S: Scalar> JointState<S> {
    /// Works out what depends on the bodies' masses and on the tick rate.
    pub fn tune(&mut self, a: &BodyState<S>, b: &BodyState<S>, rate: u16) {
        self.share_a = Pairing::share(a, b);
        (self.lowest, self.traits) = (f32::MIN, JointTraits::empty());
        let inverse_masses = a.inverse_mass + b.inverse_mass;

        // The radius suits the body that turns most easily, within what the other's lever allows.
        let is_a_nimbler = a.ease_of_turning() > b.ease_of_turning();
        let nimble = if is_a_nimbler { a } else { b };
        let suited = 4.0 * nimble.inverse_arm * Kernel::root(nimble.inverse_mass / inverse_masses);
        let allowed = a.inverse_arm.max(b.inverse_arm) / 1.9;
        self.turn_radius = 1.0 / suited.max(allowed).max(1.0 / 4096.0);

        let (of_a, of_b) = (self.tune_end(0, a), self.tune_end(1, b));
        // A pin's rows run along and across the arm that matters most, where they barely interact.
        let is_on_b = !a.is_in_use() || of_b.leverage >= of_a.leverage;
        let (main, body) = if is_on_b { (&of_b, b) } else { (&of_a, a) };
        if self.kind == JointKind::Slider {
            self.gearing = S::from_float(BodyState::neutral_point(a, b).unwrap_or(0.0));
        } else {
            self.traits.set(JointTraits::AXIS_ON_B, is_on_b);
            self.axis = main.way;
        }
        self.choose_hold(&of_a, &of_b);

        let tick = 1.0 / f32::from(rate);
        let (speed, tick_squared) = (self.motor.speed.to_f32() * tick, tick * tick);
        let impulse = self.motor.strength * tick_squared * inverse_masses;
        let (drive, effort) = match self.kind {
            JointKind::Hinge => {
                let radius = self.gear(body.ease_of_turning() / inverse_masses, main.length);
                let most = (MIGHTIEST_HINGE * tick_squared).min(1_024.0);
                (speed * radius, (impulse / radius.abs()).min(most))
            }
            JointKind::Drag => (0.0, DRAG_ACCELERATION * tick_squared),
            JointKind::Spring => {
                let step = (TAU * speed).min(STIFFEST_STEP);
                (step, 2.0 * self.motor.strength * step)
            }
            // Near the most that it keeps from tick to tick, it would never finish pressing.
            _ => (speed, impulse.min(MOST_KEPT / 2.0)),
        };
        self.drive = S::from_float(drive).within(S::of(4_096.0));
        self.effort = S::from_float(effort).at_most(S::of(8_192.0));
        self.note_traits();
    }

    /// Tunes what concerns the end at an index alone.
    #[inline(never)]
    fn tune_end(&mut self, end: usize, body: &BodyState<S>) -> Arm<S> {
        let (anchor, inverse_arm) = (self.anchors[end], body.inverse_arm);
        let turn_lever = S::from_float(inverse_arm * self.turn_radius);
        self.turn_levers[end] = Portion::of(Frac::from_scalar(turn_lever));
        // An end leaves its tangent by half of its arm times the square of its spin.
        let reach = anchor.taxicab().at_least(S::of(1.0 / 4096.0));
        let spin = Kernel::root(JOINT_TEAR / reach.at_most(S::of(JOINT_TEAR * 1_024.0)).to_f32());
        self.whipping[end] = S::from_float(spin / inverse_arm).at_most(S::of(16_000.0));

        let (length, way) = Dir::polar(anchor);
        let (lever, length) = (length.times_float(inverse_arm), length.to_f32());
        Arm {
            length,
            way,
            leverage: body.ease_of_turning() * length * length,
            kink: (lever <= S::of(LONGEST_LEVER))
                .then(|| Frac::from_scalar(lever.times_float(inverse_arm))),
        }
    }

    /// Makes it a knot if it can be one, and otherwise rows.
    #[inline(always)]
    fn choose_hold(&mut self, of_a: &Arm<S>, of_b: &Arm<S>) {
        let is_rigid = matches!(
            self.kind,
            JointKind::Hinge | JointKind::Weld | JointKind::Rod | JointKind::Tie
        );
        let Some((of_a, of_b)) = of_a.kink.zip(of_b.kink).filter(|_| is_rigid) else {
            if self.knot_mut().is_some() {
                self.hold = Hold::default();
            }
            return;
        };
        let (Edge { a, b, .. }, share_a) = (self.edge, self.share_a);
        if self.knot_mut().is_none() {
            self.hold = Hold::Knot(Knot::between(a, b));
        }
        if let Some(knot) = self.knot_mut() {
            let end_of_a = usize::from(knot.ends[LOWER] == a);
            knot.kinks[end_of_a] = Portion::of(share_a * of_a);
            knot.kinks[1 - end_of_a] = Portion::of((Frac::one() - share_a) * of_b);
        }
    }

    /// Sets the `gearing` for a body with this share of the `ease` of turning, at an `arm` of some
    /// px. Returns the speed of the motor's row for a spin of 1.
    #[inline(always)]
    fn gear(&mut self, ease: f32, arm: f32) -> f32 {
        let spin = SWING_UNIT * SWING_UNIT * ease * arm;
        // What turning adds to the pin's give. Where that is little, a plain torque does as well.
        let give = spin * arm;
        let gearing = (1.0 + give) / (spin * self.turn_radius);
        if give > 0.25 && gearing < 4_096.0 {
            self.gearing = S::from_float(gearing);
            -self.gearing.to_f32() * self.turn_radius
        } else {
            self.gearing = S::ZERO;
            self.turn_radius
        }
    }

    #[inline(always)]
    fn note_traits(&mut self) {
        let is_pin = matches!(self.kind, JointKind::Hinge | JointKind::Tie);
        if matches!(self.kind, JointKind::Spring | JointKind::Drag) {
            self.traits |= JointTraits::SOFT;
        } else if self.effort > S::ZERO {
            self.traits.set(JointTraits::DRIVING, self.drive != S::ZERO);
        } else if is_pin && !self.has_limits && self.knot_mut().is_some() {
            self.traits |= JointTraits::PLAIN;
            self.driven.release();
        }
    }
}

//! The rows on a joint's angle: a hinge's limits and motor, and the lock of a weld or a slider.

use super::joint_aim::Span;
use super::joint_row::Law;
use super::{BodyState, JointState, JointTraits, Line, Setting};
use crate::num::{Angle, Frac, Scalar, Vec2};
use crate::tuning::JOINT_TEAR;

impl<S: Scalar> JointState<S> {
    /// The least and the most that a hinge's limits let it turn in a tick, as an arc. If they
    /// stop the one body that spins, this takes that much out of its `curve`.
    #[inline(never)]
    pub(super) fn allowed_turns(&self, curve: &mut Vec2<S>, setting: &Setting<S>) -> [S; 2] {
        let [least, most] = self.range;
        // Measured from the middle of the range, so that the angle wraps far from both limits.
        let off = self.twist(setting, (least + most).halved(1));
        let half = (most - least).halved(1).times_float(self.turn_radius);
        let (mut down, mut up) = (setting.allowed(half + off), setting.allowed(half - off));
        let (of_a, of_b) = (setting.a.motion.rim, setting.b.motion.rim);
        if of_a == S::ZERO || of_b == S::ZERO {
            let turn = self.turn_levers[1].get() * of_b - self.turn_levers[0].get() * of_a;
            let (room, turn) = (
                if turn > S::ZERO { &mut up } else { &mut down },
                turn.magnitude(),
            );
            // A flipper must strike at full speed to the end of its stroke. Mending stops it there.
            let is_stroke = || {
                !setting.is_mend
                    && self.is(JointTraits::DRIVING)
                    && self.may_tear(setting.a, setting.b)
            };
            if *room > S::of(JOINT_TEAR / 8.0) && turn > *room + S::of(JOINT_TEAR) && is_stroke() {
                *room = turn;
            } else if *room < turn {
                let share = Frac::ratio(room.at_least(S::ZERO), turn.at_least(S::from_q16(1)));
                *curve = share * share * *curve;
            }
        }
        [-down, up]
    }

    /// A hinge's limits and its motor. With [`gearing`](Self::gearing) their row is the pin's row
    /// across the arm, less that much of the turn.
    #[inline(never)]
    pub(super) fn aim_turn(&mut self, span: &Span<S>, turns: Option<[S; 2]>, setting: &Setting<S>) {
        let (mut line, mut bias, mut gearing) = (Line::Spare, S::ZERO, S::ONE);
        let mut levers = Vec2::new(
            self.turn_levers[0].get().to_scalar(),
            self.turn_levers[1].get().to_scalar(),
        );
        if self.gearing != S::ZERO {
            self.turn_frame(setting);
            let span = span.seen_from(self.frame);
            (line, gearing) = (Line::Across, -self.gearing);
            levers = span.across() + levers.map(|lever| lever.times(gearing));
            bias = setting.closing(span.offset.y) - span.curve.y;
        }
        let mut speed = self.drive + bias;
        if let Some(turns) = turns {
            let [one, other] = turns.map(|turn| bias.plus(turn.times(gearing)));
            let (slowest, fastest) = (one.at_most(other), one.at_least(other));
            self.limited
                .along(line, levers, self.share_a)
                .obey(Law::Between, slowest, fastest);
            speed = self.limited.allow(speed);
        }
        if self.effort == S::ZERO {
            return self.driven.release();
        }
        self.driven
            .along(line, levers, self.share_a)
            .drive(speed, self.effort, setting);
    }

    /// Keeps the angle between the bodies as it is.
    #[inline(never)]
    pub(super) fn lock_twist(&mut self, setting: &Setting<S>) {
        let off = self.twist(setting, S::ZERO);
        self.limited
            .turning(self.turn_levers, self.share_a)
            .hold(off, S::ZERO, setting);
    }

    /// How far `b` has turned on `a` beyond `middle`, as an arc.
    #[inline(never)]
    fn twist(&self, setting: &Setting<S>, middle: S) -> S {
        let angle_at = |body: &BodyState<S>| {
            body.angle + Angle::swept(setting.now * body.motion.rim, body.inverse_arm)
        };
        let twist =
            angle_at(setting.b) - angle_at(setting.a) - self.reference - Angle::swept(middle, 1.0);
        twist.to_rough_radians::<S>().times_float(self.turn_radius)
    }
}

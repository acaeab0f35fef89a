//! One row of a joint, and the laws that it can obey.

use super::{Line, Pairing, Relative, Row, Setting};
use crate::num::{Frac, Portion, Scalar, Vec2};
use crate::tuning::{JOINT_STRAIN, SOLVED};

/// What a row's impulse and speed must obey. Some laws have a `param`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Law {
    #[default]
    Unused,
    /// The speed is the target.
    Equal,
    /// The speed is from the target up to `param`.
    Between,
    /// The speed is the target, as far as an impulse of `param` goes.
    Motor,
    /// The target is the spring's pull, and `param` the part of the speed that it damps.
    Spring,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct JointRow<S: Scalar> {
    pub(super) law: Law,
    /// The whole row has been halved this often, to keep its levers fractions.
    pub(super) halvings: u8,
    line: Line,
    pub(super) param: S,
    pub row: Row<S>,
}

impl<S: Scalar> JointRow<S> {
    #[inline(always)]
    pub(super) fn is_used(&self) -> bool {
        self.law != Law::Unused
    }
}

impl<S: Scalar> JointRow<S> {
    /// Makes this a row along `line`, with a lever for each body.
    #[inline(never)]
    pub(super) fn along(&mut self, line: Line, mut levers: Vec2<S>, share_a: Frac<S>) -> &mut Self {
        let mut halvings = 0;
        while !levers.is_within(S::of(1.9)) {
            (levers, halvings) = (levers.halved(), halvings + 1);
        }
        if self.halvings != halvings {
            (self.halvings, self.row.kept) = (halvings, S::ZERO);
        }
        self.line = line;
        let levers = [Frac::from_scalar(levers.x), Frac::from_scalar(levers.y)];
        self.row.aim(levers, share_a, self.linear());
        self
    }

    /// Makes this a row that only turns.
    pub(super) fn turning(&mut self, [of_a, of_b]: [Portion<S>; 2], share_a: Frac<S>) -> &mut Self {
        (self.line, self.halvings) = (Line::Spare, 0);
        self.row.aim([of_a.get(), of_b.get()], share_a, Frac::ZERO);
        self
    }

    /// The squared length of its direction.
    #[inline(always)]
    fn linear(&self) -> Frac<S> {
        match (self.line, self.halvings) {
            (Line::Spare, _) => Frac::ZERO,
            (_, 0) => Frac::one(),
            (_, halvings) => Frac::one().halved(2 * u32::from(halvings)),
        }
    }

    /// Whether the row runs whole along its line. Others borrow the spare one.
    #[inline(always)]
    fn is_plain(&self) -> bool {
        self.halvings == 0 && self.line != Line::Spare
    }

    /// The speed of the centres along the row.
    #[inline(always)]
    fn linear_speed(&self, relative: &mut Relative<S>) -> S {
        match self.line {
            Line::Spare => S::ZERO,
            line => relative.on(line).halved(self.halvings.into()),
        }
    }

    #[inline(never)]
    pub(super) fn speed(&self, &(mut relative): &Relative<S>) -> S {
        *relative.on(Line::Spare) = self.linear_speed(&mut relative);
        self.row.speed(Line::Spare, &relative)
    }

    /// Turns a target into a change of the present speed.
    pub(super) fn aim_from(&mut self, relative: &Relative<S>) {
        if matches!(self.law, Law::Equal | Law::Between) {
            let speed = self.speed(relative);
            let shifted = |target: S| (target + speed).within(Row::fastest());
            (self.row.target, self.param) = (shifted(self.row.target), shifted(self.param));
        }
    }

    pub(super) fn reweigh(&mut self, weights: (Frac<S>, f32)) {
        let mass = self.row.mass.0.to_f32() * weights.1;
        self.row.reweigh(self.linear(), weights);
        if self.law == Law::Motor {
            self.param = self.param.times_float(weights.1).at_most(Row::unbounded());
        } else if self.law == Law::Spring {
            // It must pull and damp with the same forces as before.
            let (share, damped) = (mass / self.row.mass.0.to_f32(), self.param.to_f32());
            let gain = share / (1.0 - damped + share * damped);
            self.row.target = self.row.target.times_float(gain).within(Row::fastest());
            self.param = self.param.times_float(gain).at_most(S::ONE);
        }
    }

    #[inline(always)]
    pub(super) fn obey(&mut self, law: Law, target: S, param: S) {
        let scaled = |speed: S| match (speed.within(Row::fastest()), self.halvings) {
            (speed, 0) => speed,
            (speed, halvings) => speed.halved(halvings.into()),
        };
        (self.law, self.row.target) = (law, scaled(target));
        self.param = if law == Law::Between {
            scaled(param)
        } else {
            param
        };
    }

    /// Holds a joint whose `error` would grow by `curve` in a tick.
    #[inline(never)]
    pub(super) fn hold(&mut self, error: S, curve: S, setting: &Setting<S>) {
        self.obey(Law::Equal, setting.recovery(error) - curve, S::ZERO);
    }

    /// Runs at `speed` with at most `effort` in a tick. An impact meets what the tick has left of
    /// that, and a mending none.
    #[inline(never)]
    pub(super) fn drive(&mut self, speed: S, mut effort: S, setting: &Setting<S>) {
        effort = effort
            .at_most(Row::<S>::unbounded().halved(self.halvings.into()))
            .doubled(self.halvings.into());
        if setting.is_mend {
            effort = S::ZERO;
        } else if !setting.is_tick {
            effort = (effort - self.row.kept.magnitude()).at_least(S::ZERO);
        }
        self.obey(Law::Motor, speed, effort);
    }

    /// Pulls as a spring that is too long by `stretch`, to which a swing adds `curve` in a tick.
    /// `step` is its frequency in radians a tick, and `damping` its impulse for a speed of 1.
    ///
    /// The pull is explicit, which keeps its energy. Only what would be unstable is implicit. Its
    /// stiffness must not follow the row's mass, or a turning body would pump it.
    #[inline(never)]
    pub(super) fn spring(&mut self, stretch: S, curve: S, step: S, damping: S) {
        let mass = self
            .row
            .mass
            .to_scalar()
            .halved(2 * u32::from(self.halvings));
        let whole = damping + mass.at_least(step.times(step)).at_least(S::from_q16(2));
        let pull = stretch
            .times(step.times_float(1.0 / whole.to_f32()))
            .times(step);
        let damped = Frac::one() - Frac::ratio(mass, whole);
        self.obey(
            Law::Spring,
            (-pull).plus(-(damped * curve)),
            damped.to_scalar(),
        );
    }

    /// The speed nearest to a motor's that a limit's row allows. A motor that pushed into its
    /// limit would leave the solver two huge impulses to cancel.
    #[inline(never)]
    pub(super) fn allow(&self, speed: S) -> S {
        let whole = |own: S| own.doubled(self.halvings.into());
        speed
            .at_least(whole(self.row.target))
            .at_most(whole(self.param))
    }

    /// Keeps a joint within limits that are `below` and `above` away.
    #[inline(never)]
    pub(super) fn confine(&mut self, below: S, above: S, curve: S, setting: &Setting<S>) {
        self.obey(
            Law::Between,
            (-setting.allowed(below)).plus(-curve),
            setting.allowed(above).plus(-curve),
        );
    }

    /// Makes the row resist changes of its speed, as `inertia` times its own mass would.
    ///
    /// A taut chain of light links is a stiff spring against kinks, too stiff for steps of a whole
    /// tick. Inertia in proportion to the tension keeps it stable. Changing inertia can
    /// pump a swing, so a quarter of it is friction.
    #[inline(never)]
    pub(super) fn steady(&mut self, inertia: S, relative: &Relative<S>) {
        let part = Frac::ratio(inertia, inertia.plus(S::ONE));
        let speed = self.speed(relative);
        (self.law, self.row.target, self.param, self.row.kept) = (
            Law::Spring,
            part * (speed - speed.halved(2)).within(Row::fastest()),
            part.to_scalar(),
            S::ZERO,
        );
    }

    pub(super) fn release(&mut self) {
        self.law = Law::Unused;
        self.row.unload();
    }

    /// How fast the row must close a gap.
    #[inline(always)]
    pub(super) fn urgency(&self) -> S {
        match self.law {
            Law::Equal => self.row.target.magnitude(),
            // Nothing stops what leaves a limit, so even a slow return must be a push.
            Law::Between => match self.row.target.at_least(-self.param) {
                speed if speed > S::of(SOLVED) => speed.at_least(S::of(2.0 * JOINT_STRAIN)),
                _ => S::ZERO,
            },
            _ => S::ZERO,
        }
    }

    /// Has it obey its law, or with `is_recalled` applies its last impulse again.
    #[inline(always)]
    pub fn solve(&mut self, pairing: &mut Pairing<S>, is_recalled: bool) {
        if self.law == Law::Equal
            && !is_recalled
            && self.is_plain()
            && self.row.mass > Frac::of(0.25)
        {
            return pairing.hold(self.line, &mut self.row, Row::unbounded());
        }
        *pairing.relative.on(Line::Spare) = self.linear_speed(&mut pairing.relative);
        let impulse = self.row.impulse;
        if is_recalled {
            let kept = self.row.kept;
            pairing.take(Line::Spare, &mut self.row, kept);
        } else {
            self.obey_law(pairing);
        }
        let step = self.row.impulse - impulse;
        if step == S::ZERO {
            return;
        }
        pairing
            .relative
            .speed_up(self.line, step.halved(self.halvings.into()));
        // At a long lever a small impulse is a large change of speed, and no sign of an end.
        let change = Frac::ratio(
            step.magnitude(),
            self.row.mass.to_scalar().at_least(S::from_q16(2)),
        )
        .to_scalar();
        pairing.largest_step = pairing
            .largest_step
            .at_least(change.doubled(self.halvings.min(12).into()));
    }

    /// Works on it as a row along the spare line.
    #[inline(always)]
    fn obey_law(&mut self, pairing: &mut Pairing<S>) {
        let (row, unbounded) = (&mut self.row, Row::<S>::unbounded());
        match self.law {
            Law::Equal => return pairing.hold(Line::Spare, row, unbounded),
            Law::Spring if pairing.pass.is_impact => return,
            Law::Motor => return pairing.hold(Line::Spare, row, self.param),
            _ => {}
        }
        let speed = row.speed(Line::Spare, &pairing.relative);
        let total = if self.law == Law::Between {
            let towards = |target: S| row.impulse + row.step(target - speed, &pairing.pass);
            towards(row.target).at_least(S::ZERO) + towards(self.param).at_most(S::ZERO)
        } else {
            let damped = Frac::from_scalar(self.param);
            row.mass * (row.target - damped * speed).within(unbounded) + damped * row.impulse
        };
        let step = total.within(unbounded) - row.impulse;
        pairing.take(Line::Spare, row, step);
    }
}

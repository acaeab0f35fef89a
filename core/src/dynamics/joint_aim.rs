//! Turns a joint into rows for the solver.
//!
//! A body moves along a chord in each tick, so a row aims at the speed that leaves the joint whole
//! at the end of the tick (as in the SHAKE method). That keeps a swing's energy, which projecting
//! the velocity onto the tangent would drain.

use core::cell::Cell;

use super::joint_end::{End, Ends, curve};
use super::joint_row::Law;
use super::joint_state::{Hold, SHORTEST_LENGTH};
use super::{BodyState, JointKind, JointState, JointTraits, Line, Relative, Row, UPPER};
use crate::limits::MAX_REACH;
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::tuning::{JOINT_TEAR, LARGEST_RECOVERY};

/// What a joint's rows are for.
#[derive(Clone, Copy)]
pub(crate) enum Aim<S> {
    /// To be whole at the end of the tick, as far as the present spins foretell. Of a gap
    /// that is there already, it closes the share `gain`.
    Tick { gain: Frac<S> },
    /// To pass on a blow.
    Impact { now: Frac<S> },
    /// To close, in the time that is `left`, the gap that the present motion would end the tick with.
    Mend { left: Frac<S> },
}

/// A joint's two bodies, and what its [`Aim`] asks of them.
#[repr(C)]
pub(crate) struct Setting<'a, S: Scalar> {
    pub(super) is_tick: bool,
    pub(super) is_mend: bool,
    pub a: &'a BodyState<S>,
    pub b: &'a BodyState<S>,
    pub(super) now: Frac<S>,
    /// The share of an error that a tick removes.
    gain: Frac<S>,
    /// The widest that any joint so far is open, in px.
    pub widest: Cell<S>,
    ends: Ends<S>,
}

impl<'a, S: Scalar> Setting<'a, S> {
    /// Both ends are `ground` at first.
    #[inline(always)]
    pub fn new(aim: Aim<S>, ground: &'a BodyState<S>) -> Self {
        let (now, gain) = match aim {
            Aim::Tick { gain } => (Frac::ZERO, gain),
            Aim::Impact { now } => (now, Frac::ZERO),
            Aim::Mend { left } => (Frac::one(), Frac::ratio(S::ONE, left.to_scalar())),
        };
        Self {
            a: ground,
            b: ground,
            ends: Ends::default(),
            now,
            gain,
            is_tick: matches!(aim, Aim::Tick { .. }),
            is_mend: matches!(aim, Aim::Mend { .. }),
            widest: Cell::new(S::ZERO),
        }
    }

    /// [`Self::closing`], which also notes how wide the error is.
    #[inline(never)]
    pub(super) fn recovery(&self, error: S) -> S {
        self.widest
            .set(self.widest.get().at_least(error.magnitude()));
        self.closing(error)
    }

    /// [`Self::recovery`] along both axes.
    #[inline(always)]
    fn recovery_of_both(&self, mut error: Vec2<S>) -> Vec2<S> {
        let width = error.x.magnitude().at_least(error.y.magnitude());
        self.widest.set(self.widest.get().at_least(width));
        if width > S::of(LARGEST_RECOVERY) {
            error = error.map(|part| part.within(S::of(LARGEST_RECOVERY)));
        }
        -(self.gain * error)
    }

    /// The fastest that a joint may near a limit that is `room` away.
    #[inline(always)]
    pub(super) fn allowed(&self, room: S) -> S {
        if room < S::ZERO {
            -self.recovery(room)
        } else {
            room
        }
    }

    /// The speed that closes an error.
    #[inline(always)]
    pub(super) fn closing(&self, error: S) -> S {
        -(self.gain * error.within(S::of(LARGEST_RECOVERY)))
    }
}

/// How a joint's two anchors stand to each other.
#[derive(Clone, Copy)]
pub(super) struct Span<S> {
    pub offset: Vec2<S>,
    /// What the bodies' turning adds to the offset in a tick, beyond its speed.
    pub curve: Vec2<S>,
    /// The velocity of the anchor of `a` and of `b`, for a `rim` of 1.
    levers: [Vec2<S>; 2],
}

impl<S: Scalar> Span<S> {
    #[inline(never)]
    pub(super) fn seen_from(&self, frame: Dir<S>) -> Self {
        let seen = |vector: Vec2<S>| frame.unrotate(vector);
        Self {
            offset: seen(self.offset),
            curve: seen(self.curve),
            levers: [seen(self.levers[0]), seen(self.levers[1])],
        }
    }

    /// The levers of `a` and `b` for a row along the frame.
    fn along(&self) -> Vec2<S> {
        Vec2::new(self.levers[0].x, self.levers[1].x)
    }

    pub(super) fn across(&self) -> Vec2<S> {
        Vec2::new(self.levers[0].y, self.levers[1].y)
    }
}

impl<S: Scalar> JointState<S> {
    /// Builds the knot and the rows. Returns the fastest that one must close its gap.
    #[inline(always)]
    pub fn prepare(&mut self, setting: &mut Setting<S>) -> S {
        setting
            .ends
            .take_up(self, [setting.a, setting.b], setting.now, setting.is_tick);
        let (setting, [of_a, of_b]) = (&*setting, &setting.ends.of);
        let mut span = Span {
            offset: of_b
                .point
                .plus(-of_a.point)
                .map(|part| part.within(S::from_int(2 * MAX_REACH + 256))),
            curve: of_b.curve - of_a.curve,
            levers: [of_a.levers, of_b.levers],
        };
        let turns = (self.has_limits && self.kind == JointKind::Hinge)
            .then(|| self.allowed_turns(&mut span.curve, setting));
        let mut fastest = S::ZERO;
        match (self.kind, &self.hold) {
            (JointKind::Hinge | JointKind::Weld | JointKind::Tie, Hold::Knot(_)) => {
                let closing = setting.recovery_of_both(span.offset);
                fastest = self.aim_knot(&span, closing - span.curve, setting);
                if self.is(JointTraits::PLAIN) {
                    return fastest;
                }
            }
            (JointKind::Hinge | JointKind::Weld | JointKind::Tie | JointKind::Drag, _) => {
                self.aim_pin(&span, setting)
            }
            (JointKind::Slider, _) => self.aim_slider(&span, setting),
            _ => fastest = self.aim_length(&span, setting),
        }
        match self.kind {
            JointKind::Weld => self.lock_twist(setting),
            JointKind::Hinge => self.aim_turn(&span, turns, setting),
            _ => {}
        }
        self.finish_rows(setting).at_least(fastest)
    }

    fn relative(&self, setting: &Setting<S>) -> Relative<S> {
        Relative::of(&self.frame, &setting.a.motion, &setting.b.motion)
    }

    /// Starts the rows from no impulse. Returns the fastest that any must close its gap.
    #[inline(never)]
    fn finish_rows(&mut self, setting: &Setting<S>) -> S {
        let (mut fastest, relative) = (S::ZERO, setting.is_mend.then(|| self.relative(setting)));
        self.each_row(|row| {
            (fastest, row.row.impulse) = (fastest.at_least(row.urgency()), S::ZERO);
            if let Some(relative) = &relative {
                row.aim_from(relative);
            }
        });
        fastest
    }

    /// Has the knot bring the velocity of `b`'s anchor, as `a`'s sees it, to `target`.
    #[inline(never)]
    fn aim_knot(&mut self, span: &Span<S>, target: Vec2<S>, setting: &Setting<S>) -> S {
        let Hold::Knot(knot) = &mut self.hold else {
            return S::ZERO;
        };
        let lever = |Vec2 { x, y }: Vec2<S>| Dir {
            x: Frac::from_scalar(x),
            y: Frac::from_scalar(y),
        };
        let (of_a, of_b) = (lever(span.levers[0]), lever(span.levers[1]));
        let is_flipped = knot.ends[UPPER] != self.edge.a;
        (knot.levers, knot.target) = if is_flipped {
            ([of_b, of_a], -target)
        } else {
            ([of_a, of_b], target)
        };
        if setting.is_mend {
            let (upper, lower) = if is_flipped {
                (setting.b, setting.a)
            } else {
                (setting.a, setting.b)
            };
            knot.target += knot.speed(&upper.motion, &lower.motion);
        }
        knot.impulse = Vec2::ZERO;
        knot.target = knot.target.map(|part| part.within(Row::fastest()));
        target.x.magnitude().at_least(target.y.magnitude())
    }

    /// Sets the frame to the joint's `axis`.
    pub(super) fn turn_frame(&mut self, setting: &Setting<S>) {
        let owner = if self.is(JointTraits::AXIS_ON_B) {
            setting.b
        } else {
            setting.a
        };
        self.frame = if owner.is_in_use() {
            owner.axis_at(setting.now).turn(self.axis)
        } else {
            self.axis
        };
    }

    /// For a drag joint, and a pin that is too far from a body to be a knot.
    #[inline(never)]
    fn aim_pin(&mut self, span: &Span<S>, setting: &Setting<S>) {
        self.turn_frame(setting);
        let (span, Hold::Rows([first, second])) = (span.seen_from(self.frame), &mut self.hold)
        else {
            return;
        };
        first.along(Line::Along, span.along(), self.share_a);
        second.along(Line::Across, span.across(), self.share_a);
        if self.kind != JointKind::Drag {
            first.hold(span.offset.x, span.curve.x, setting);
            second.hold(span.offset.y, span.curve.y, setting);
            return;
        }
        let effort = if setting.is_tick {
            self.effort
        } else {
            S::ZERO
        };
        // No faster than it can stop again.
        let (distance, away) = Dir::polar(span.offset);
        let target = away.times(-distance.halved(2).at_most(distance.times(effort).root()));
        // At its limit it pulls one way as a whole. A limit for each row would turn with the body,
        // and shake one that something holds back.
        let (wanted, way) = Dir::polar(target + Vec2::new(first.row.kept, second.row.kept));
        let share = |part: Frac<S>| {
            if wanted > effort {
                part.abs() * effort
            } else {
                effort
            }
        };
        first.obey(Law::Motor, target.x, share(way.x));
        second.obey(Law::Motor, target.y, share(way.y));
        // Without a little friction a body that is held off centre would swing for ever.
        self.driven.turning(self.turn_levers, self.share_a).obey(
            Law::Spring,
            S::ZERO,
            S::of(1.0 / 16.0),
        );
    }

    #[inline(never)]
    fn aim_slider(&mut self, &(mut span): &Span<S>, setting: &Setting<S>) {
        let (a, b) = (setting.a, setting.b);
        // The two turn as one, so any point would do. At this one the rows do not disturb each other.
        let way = (a.position_at(setting.now).plus(-b.position_at(setting.now)))
            .map(|part| part.within(S::from_int(3 * MAX_REACH)));
        let to_point = way * self.gearing;
        span.levers = [a.levers(to_point - way), b.levers(to_point)];
        // The line rides on `a`.
        if setting.is_tick && a.is_in_use() {
            span.curve -= curve(span.offset, a.spin());
        }
        self.turn_frame(setting);
        self.lock_twist(setting);
        let (span, Hold::Rows([first, second])) = (span.seen_from(self.frame), &mut self.hold)
        else {
            return;
        };
        let [least, most] = self.range;
        if self.has_limits {
            first
                .along(Line::Along, span.along(), self.share_a)
                .confine(
                    span.offset.x - least,
                    most - span.offset.x,
                    span.curve.x,
                    setting,
                );
        }
        second
            .along(Line::Across, span.across(), self.share_a)
            .hold(span.offset.y, span.curve.y, setting);
        if self.effort > S::ZERO {
            let speed = if self.has_limits {
                first.allow(self.drive)
            } else {
                self.drive
            };
            self.driven
                .along(Line::Along, span.along(), self.share_a)
                .drive(speed, self.effort, setting);
        } else {
            self.driven.release();
        }
    }

    /// Returns how fast a knot must close its gap.
    #[inline(never)]
    fn aim_length(&mut self, in_world: &Span<S>, setting: &Setting<S>) -> S {
        let length;
        (length, self.frame) = Dir::polar(in_world.offset);
        let (span, relative, frame) = (
            in_world.seen_from(self.frame),
            self.relative(setting),
            self.frame,
        );
        let (stretch, length) = (
            length - self.range[1],
            length.at_least(S::of(SHORTEST_LENGTH)),
        );
        let tension = match &mut self.hold {
            Hold::Rows([first, _]) => first.row.kept,
            Hold::Knot(knot) => {
                let tension = frame.dot(knot.kept);
                knot.kept = frame.times(tension);
                tension
            }
        };
        let inertia = Frac::ratio(tension.magnitude().halved(3), length)
            .to_scalar()
            .doubled(4)
            - S::ONE;
        let (sideways, mut curve) = (&mut self.driven, span.curve.x);
        sideways
            .along(Line::Across, span.across(), self.share_a)
            .release();
        if setting.is_tick && sideways.halvings == 0 {
            // Sideways speed lengthens the joint by its square over twice the length.
            let speed = sideways.speed(&relative).within(length);
            curve += (Frac::ratio(speed, length) * speed).halved(1);
        }
        if inertia > S::ZERO && setting.is_tick && setting.a.is_dynamic() && setting.b.is_dynamic()
        {
            sideways.steady(inertia, &relative);
        }
        let Hold::Rows([first, _]) = &mut self.hold else {
            return self.aim_knot(
                in_world,
                frame.times(setting.recovery(stretch) - curve),
                setting,
            );
        };
        let row = first.along(Line::Along, span.along(), self.share_a);
        match self.kind {
            JointKind::Rod => row.hold(stretch, curve, setting),
            JointKind::Rope => row.confine(S::of(4_096.0), -stretch, curve, setting),
            _ => row.spring(stretch, curve, self.drive, self.effort),
        }
        S::ZERO
    }

    /// Whether the bodies swing so fast that the joint may end the tick visibly apart.
    #[inline]
    pub fn may_tear(&self, a: &BodyState<S>, b: &BodyState<S>) -> bool {
        let is_slung = || {
            let speed = (b.motion.linear - a.motion.linear).taxicab();
            speed > S::ONE && speed.times(speed) > self.range[1].times(S::of(JOINT_TEAR))
        };
        a.motion.rim.magnitude() > self.whipping[0]
            || b.motion.rim.magnitude() > self.whipping[1]
            || (self.kind.has_length() || self.kind == JointKind::Slider) && is_slung()
    }

    /// Where each end is in the world, between ticks.
    pub fn points(&self, a: &BodyState<S>, b: &BodyState<S>) -> [Vec2<S>; 2] {
        [(a, self.anchors[0]), (b, self.anchors[1])].map(|(body, anchor)| {
            let mut end = End::default();
            end.place(body, &anchor, Frac::ZERO, false);
            end.point
        })
    }
}

//! Turns the measurement of a contact into rows for the solver, and follows it until the next.

use core::f32::consts::SQRT_2;

use super::twin::Twin;
use super::{BodyFlags, BodyState, Contact, ContactFlags, Link, Row, SWING_UNIT};
use crate::collision::{Form, Gap, Manifold, Pair};
use crate::num::{Coarse, Frac, Scalar, Vec2};
use crate::tuning::{HARD_FLOOR, PARTING_GAP, RESTING_GAP, SECOND_POINT_GAP, SLOP};

impl<S: Scalar> Contact<S> {
    /// [`Self::measure`] for a ball that has been measured before. Its levers never change.
    #[inline(always)]
    pub fn measure_ball(&mut self, gap: &Gap<S>) {
        (self.normal, self.distance) = (gap.normal, gap.distance);
        (self.gaps[0], self.trust_left) = (gap.distance, self.trust);
        self.aim();
    }

    /// Lets each point close the gap that it has, and no more.
    #[inline(never)]
    fn aim(&mut self) {
        let [first, second] = self.gaps;
        if self.is(ContactFlags::DOUBLE) {
            // Measured from the deeper point, so that a tilted box settles flat within the slop.
            let level = first.at_most(second).at_most(S::ZERO);
            self.points[0].target = allowed_closing(first - level);
            self.points[1].target = allowed_closing(second - level);
        } else {
            self.points[0].target = allowed_closing(first.at_least(S::ZERO));
        }
    }

    /// Moves the gaps on by the bodies' last tick. Returns whether that serves for a measurement,
    /// as it does until the pair has moved so far that its normal or its levers may have changed.
    #[inline(always)]
    pub fn reckon(&mut self, a: &BodyState<S>, b: &BodyState<S>) -> bool {
        // Levers that lag would feed the rocking of a body that one point holds, and the sway of
        // flat sides that slip on each other.
        let cannot_rock = |body: &BodyState<S>| {
            body.is(BodyFlags::WEDGED | BodyFlags::ROUND | BodyFlags::KINEMATIC) || !body.can_turn()
        };
        let is_steady = cannot_rock(a) && (cannot_rock(b) || self.edge.b.is_none())
            || self.is(ContactFlags::SEAT)
            || self.is(ContactFlags::DOUBLE) && self.edge.b.is_none()
            || !self.is_loaded();
        if !is_steady {
            return false;
        }
        let Vec2 { x, y } = (b.position - b.previous_position) - (a.position - a.previous_position);
        let travel = x.magnitude() + y.magnitude() + a.swinging() + b.swinging();
        // Rounding adds up too, so even a pair that moves as one is measured now and then.
        let Ok(left) = u8::try_from(i32::from(self.trust_left) - (travel.to_q16() >> 10) - 2)
        else {
            return false;
        };
        self.trust_left = left;
        let parting = S::scale_sum_small(x, y, self.normal.x.0, self.normal.y.0);
        let mut change = parting + self.points[0].turning_speed(a.motion.rim, b.motion.rim);
        if self.is(ContactFlags::DOUBLE) {
            let [first, second] = self.gaps;
            self.gaps = [
                first + change,
                second + parting + self.points[1].turning_speed(a.motion.rim, b.motion.rim),
            ];
            change = self.gaps[0].at_most(self.gaps[1]) - first.at_most(second);
        } else {
            self.gaps[0] += change;
        }
        self.distance += change;
        self.aim();
        self.distance <= S::of(PARTING_GAP) && -change <= self.rest_speed.halved(1)
    }

    /// Builds the rows from a manifold.
    #[inline(never)]
    pub fn measure(
        &mut self,
        manifold: &Manifold<S>,
        pair: &Pair<S>,
        a: &BodyState<S>,
        b: &BodyState<S>,
    ) {
        let normal = manifold.gap.normal;
        (self.normal, self.distance) = (normal, manifold.gap.distance);
        let touches = manifold.touches();
        let (of_a, of_b) = (
            Leverage::new(a, pair.a.pivot, manifold, true),
            Leverage::new(b, pair.b.pivot, manifold, false),
        );
        let before = self.points[0].levers;
        let (was_double, is_double) = (self.is(ContactFlags::DOUBLE), touches.len() == 2);
        self.flags -= ContactFlags::SHORT_A | ContactFlags::SHORT_B;
        self.flags.set(ContactFlags::DOUBLE, is_double);
        for ((row, gap), touch) in self.points.iter_mut().zip(&mut self.gaps).zip(touches) {
            let levers = [
                of_a.for_pressing(touch.offset),
                of_b.for_pressing(touch.offset),
            ];
            row.aim(levers, self.share_a.get(), Frac::one());
            *gap = touch.distance;
        }
        self.aim();
        let radii = pair.a.hull.form.radius + pair.b.hull.form.radius;
        let races = |form: &Form<S>, body: &BodyState<S>| {
            body.swing != S::ZERO
                && !form.is_point()
                && radii.halved(2) > form.half.x.at_least(form.half.y)
        };
        let is_blunt = manifold.is_partial
            || !is_double && (races(&pair.a.hull.form, a) || races(&pair.b.hull.form, b));
        self.flags.set(ContactFlags::BLUNT, is_blunt);
        if !(pair.a.hull.corners.is_empty() && pair.b.hull.corners.is_empty()) {
            self.flags |= ContactFlags::FACETED;
        }
        self.trust_left =
            if is_blunt || manifold.gap.at_corner && (radii == S::ZERO || self.edge.b.is_none()) {
                0
            } else {
                self.trust
            };
        let deepest = match touches {
            [first, second] if second.distance < first.distance => second.offset,
            _ => touches.first().map_or(Vec2::ZERO, |touch| touch.offset),
        };
        let grip = [
            Coarse::of(of_a.for_sliding(deepest)),
            Coarse::of(of_b.for_sliding(deepest)),
        ];
        if grip[0] != self.sliding.levers[0]
            || grip[1] != self.sliding.levers[1]
            || self.sliding.mass.is_zero()
        {
            self.sliding.levers = grip;
            self.sliding.weigh(self.share_a.get(), Frac::one());
        }

        if is_double {
            self.twin = Twin::of(&self.points, self.share_a.get());
        }
        if was_double != is_double {
            self.hand_over(before, is_double);
        }
        let rolls = !is_double && self.rolling != 0;
        self.flags.set(ContactFlags::ROLLING, rolls);
        if rolls {
            let radius = pair.a.hull.form.radius.at_least(pair.b.hull.form.radius);
            let levers = [lever(radius, a.inverse_arm), lever(radius, b.inverse_arm)];
            self.points[1].aim(levers, self.share_a.get(), Frac::ZERO);
            self.points[1].target = S::ZERO;
        }
    }

    /// Scales the levers of one of its bodies by `share`, once for each measurement. What that
    /// hides of the body's `rim` goes into the targets.
    #[inline(always)]
    pub fn shorten_levers(&mut self, body: Link, rim: S, share: Frac<S>) {
        let end = usize::from(self.edge.b == body);
        let is_short = [ContactFlags::SHORT_A, ContactFlags::SHORT_B][end];
        if self.is(ContactFlags::IDLE | is_short) {
            return;
        }
        let hidden = (Frac::one() - share) * if end == 0 { -rim } else { rim };
        for row in self.normal_rows() {
            row.target = (row.target - row.levers[end].get() * hidden).within(Row::fastest());
        }
        for row in self.rows() {
            row.levers[end] = Coarse::of(share * row.levers[end].get());
        }
        self.reweigh((self.share_a.get(), 1.0));
        // Its rows no longer tell how its gaps change.
        (self.flags, self.trust_left) = (self.flags | is_short | ContactFlags::BLUNT, 0);
    }

    /// Whether the rows show that no point sinks past the slack in this tick. They stand for the
    /// whole pair only while it turns and slides so little that no other corner can come down.
    #[inline(never)]
    pub fn is_vouched_for(&self, a: &BodyState<S>, b: &BodyState<S>) -> bool {
        let swing = a.swinging() + b.swinging();
        let sliding = (a.motion.linear - b.motion.linear).taxicab();
        if swing == S::ZERO
            || swing > S::of(SECOND_POINT_GAP / 2.0)
            || swing > S::of(SLOP) && self.is(ContactFlags::FACETED)
            || sliding > S::of(2.0)
            || self.is(ContactFlags::BLUNT)
            || self.usual_floor() > -S::of(HARD_FLOOR)
        {
            return false;
        }
        // What turning bends the paths of the points by.
        let bend = (a.spin().magnitude() + b.spin().magnitude()).times(swing + sliding);
        let closing = self.closing(&a.motion, &b.motion);
        !self.is_fast(closing)
            && self.distance - a.drift.get() - b.drift.get() - bend - closing.at_least(S::ZERO)
                > -self.slack()
    }

    /// Carries the last tick's impulses over when the number of points changes.
    fn hand_over(&mut self, before: [Coarse<S>; 2], is_double: bool) {
        let [first, second] = &mut self.points;
        let kept = core::mem::take(&mut second.kept);
        let change = |row: &Row<S>, end: usize| (row.levers[end].get() - before[end].get()).abs();
        let moved = |row: &Row<S>| change(row, 0) + change(row, 1);
        if !is_double {
            first.kept = (first.kept + kept).at_most(Row::unbounded());
        } else if moved(second) < moved(first) {
            second.kept = core::mem::take(&mut first.kept);
        }
    }
}

/// The target of a point that has a gap to close. Closing a hair's gap at once would be a jolt that
/// keeps a stack awake.
#[inline(always)]
fn allowed_closing<S: Scalar>(gap: S) -> S {
    if gap < S::of(RESTING_GAP) {
        -gap.halved(3)
    } else {
        -gap.at_most(Row::fastest())
    }
}

impl<S: Scalar> BodyState<S> {
    /// The lever for friction of a ball, or of what cannot turn. A disc's radius is √2 radii of
    /// gyration.
    #[inline(always)]
    pub fn rim_lever(&self) -> Frac<S> {
        if self.can_turn() {
            Frac::of(SQRT_2 / SWING_UNIT)
        } else {
            Frac::ZERO
        }
    }
}

/// Gives a body's levers for the points of a manifold.
enum Leverage<S> {
    /// No point turns it by pressing, and this is its lever for friction.
    Constant(Frac<S>),
    /// From its centre of mass to the manifold's origin, and its inverse arm.
    Turning(Vec2<S>, f32),
}

impl<S: Scalar> Leverage<S> {
    #[inline(always)]
    fn new(body: &BodyState<S>, pivot: Vec2<S>, manifold: &Manifold<S>, is_first: bool) -> Self {
        if !body.can_turn() || body.is(BodyFlags::ROUND) {
            return Self::Constant(if is_first {
                body.rim_lever()
            } else {
                -body.rim_lever()
            });
        }
        let arm = manifold.origin - pivot;
        Self::Turning(
            if arm == Vec2::ZERO {
                arm
            } else {
                manifold.gap.normal.unrotate(arm)
            },
            body.inverse_arm,
        )
    }

    #[inline(always)]
    fn for_pressing(&self, offset: Vec2<S>) -> Frac<S> {
        match *self {
            Self::Constant(_) => Frac::ZERO,
            Self::Turning(arm, inverse_arm) => lever(-(arm.y + offset.y), inverse_arm),
        }
    }

    #[inline(always)]
    fn for_sliding(&self, offset: Vec2<S>) -> Frac<S> {
        match *self {
            Self::Constant(lever) => lever,
            Self::Turning(arm, inverse_arm) => lever(arm.x + offset.x, inverse_arm),
        }
    }
}

#[inline(never)]
fn lever<S: Scalar>(length: S, inverse_arm: f32) -> Frac<S> {
    Frac::from_scalar(length.times_float_below_one(inverse_arm).within(S::of(1.9)))
}

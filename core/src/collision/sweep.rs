//! The time of impact of two hulls that move in straight lines.
//!
//! The distance between convex shapes is a convex function of time. So Newton's method never
//! overshoots the first touch, and between flat sides it lands there in a few steps.

use super::{Gap, Hull, Manifold};
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::tuning::{LAST_STEP, QUADRATIC_RANGE, SWEEP_STEPS, TOUCH};

/// A hull, and how it moves in one unit of time.
#[derive(Clone, Copy)]
pub(crate) struct Path<'a, S> {
    pub hull: Hull<'a, S>,
    pub velocity: Vec2<S>,
    /// In radians. Zero where turning moves no surface, as for a plain ball.
    pub spin: S,
    /// The point that it turns about.
    pub pivot: Vec2<S>,
    /// The most speed that turning adds to a corner of the core.
    pub swing: S,
}

/// Two paths, starting at the same moment.
#[derive(Clone, Copy)]
pub(crate) struct Pair<'a, S> {
    pub a: Path<'a, S>,
    pub b: Path<'a, S>,
}

/// What a search for an impact found. Times count from the start of the paths.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sweep<S> {
    Clear,
    /// The time of the impact, and the gap just before it.
    Hit(Frac<S>, Gap<S>),
    /// The search ran out of steps. There is no impact before this time.
    Unfinished(Frac<S>),
}

impl<'a, S: Scalar> Path<'a, S> {
    /// A path that does not turn.
    pub fn straight(hull: Hull<'a, S>, velocity: Vec2<S>) -> Self {
        Self {
            hull,
            velocity,
            spin: S::ZERO,
            pivot: hull.form.center,
            swing: S::ZERO,
        }
    }
}

impl<S: Scalar> Pair<'_, S> {
    /// The gap, made exact between rounded corners if it is less than `matters_below`.
    #[inline(never)]
    pub fn exact_gap(&self, matters_below: S) -> Gap<S> {
        let (a, b) = (&self.a.hull, &self.b.hull);
        let gap = Gap::between(a, b);
        let is_exact =
            a.form.is_point() || b.form.is_point() || a.form.radius + b.form.radius == S::ZERO;
        if is_exact || gap.distance >= matters_below {
            gap
        } else {
            Manifold::across(gap, a, b).gap
        }
    }

    /// How far `b` lies beyond `a` along a direction.
    #[inline(never)]
    pub fn distance_along(&self, direction: Dir<S>) -> S {
        let (a, b) = (&self.a.hull, &self.b.hull);
        direction.dot(b.form.center - a.form.center)
            - a.extent(direction)
            - b.extent(-direction)
            - a.form.radius
            - b.form.radius
    }

    /// Whether the hulls are too far apart to be measured, as after a teleport.
    pub fn is_far_apart(&self) -> bool {
        !self
            .b
            .hull
            .form
            .center
            .plus(-self.a.hull.form.center)
            .is_within(S::of(12_000.0))
    }

    /// The velocity of `b` as seen from `a`.
    #[inline(always)]
    pub fn velocity(&self) -> Vec2<S> {
        self.b.velocity - self.a.velocity
    }

    #[inline(always)]
    pub fn swing(&self) -> S {
        self.a.swing + self.b.swing
    }

    /// Finds when the distance first falls to `target`, within `span`. `gap` is the gap now.
    ///
    /// Hulls that start in touch can slide along each other or part. The pair is left where the
    /// search ended, up to a shift that both share.
    #[inline]
    pub fn sweep(&mut self, gap: Gap<S>, target: S, span: Frac<S>) -> Sweep<S> {
        if self.swing() == S::ZERO {
            self.sweep_straight(gap, target, span)
        } else {
            self.sweep_turning(gap, target, span)
        }
    }

    #[inline(never)]
    fn sweep_straight(&mut self, mut gap: Gap<S>, target: S, span: Frac<S>) -> Sweep<S> {
        let (velocity, start) = (self.velocity(), self.b.hull.form.center);
        let speed = velocity.taxicab();
        // What the rounding of a normal can add to the speed along it.
        let noise = speed.halved(14);
        let mut time = Frac::ZERO;
        for _ in 0..SWEEP_STEPS {
            let (room, closing) = (gap.distance - target, -gap.normal.dot(velocity));
            let forgiven = if room <= S::of(TOUCH) {
                S::of(TOUCH) + noise
            } else {
                S::ZERO
            };
            if closing <= S::ZERO || (span - time) * closing < room + forgiven {
                return Sweep::Clear;
            }
            if room <= S::ZERO {
                return Sweep::Hit(time, gap);
            }
            let reach = self.a.hull.form.radius + self.b.hull.form.radius + target;
            if self.a.hull.form.is_point()
                && self.b.hull.form.is_point()
                && room + reach < S::of(QUADRATIC_RANGE)
            {
                return match balls_meet(
                    self.b.hull.form.center - self.a.hull.form.center,
                    velocity,
                    reach,
                ) {
                    Some(step) if step <= span - time => Sweep::Hit(time + step, gap),
                    _ => Sweep::Clear,
                };
            }
            let step = Frac::ratio(room, closing);
            if step <= Frac::from_q15(2) || step * speed <= S::of(LAST_STEP) {
                return Sweep::Hit((time + step).min(span), gap);
            }
            // Stop a little short, since a thin hull looks the same from just beyond it.
            let short = room - room.halved(1).at_most(S::of(TOUCH / 16.0));
            time = time + Frac::ratio(short, closing + noise) - Frac::from_q15(1);
            self.b.hull.form.center = start + time * velocity;
            gap = self.exact_gap(target + S::ONE);
        }
        Sweep::Unfinished(time)
    }
}

/// When a point at `offset` that moves by `velocity` comes within `reach` of the origin.
///
/// This is the smaller root of |offset + velocity·t|² = reach², in the frame of the velocity,
/// where it needs no fourth powers.
#[inline(never)]
pub(crate) fn balls_meet<S: Scalar>(
    offset: Vec2<S>,
    velocity: Vec2<S>,
    reach: S,
) -> Option<Frac<S>> {
    let (speed, heading) = Dir::polar(velocity);
    let aside = heading.perp().dot(offset).magnitude();
    let ahead = -heading.dot(offset);
    if aside >= reach || ahead <= S::ZERO {
        return None;
    }
    let half_chord = (reach - aside).times(reach + aside).root();
    Some(Frac::ratio((ahead - half_chord).at_least(S::ZERO), speed))
}

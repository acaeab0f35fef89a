//! The part of a hinge, a weld or a rod that holds its anchors together, as one block of a direct
//! solve.
//!
//! Knots that follow each other from body to body form a chain, whose equations are block
//! tridiagonal. One sweep down it and one back solve it exactly, where passes over single rows
//! would need the square of its length. Each knot works in the units of its lower body, in which
//! the inverse of its block is at most 1, so all its products are with fractions.

use super::pairing::TURN_GAIN;
use super::{Link, Motion};
use crate::num::{Dir, Frac, Portion, Scalar, Vec2};

/// The ends of a knot, in the order in which its chain is swept.
pub(crate) const UPPER: usize = 0;
pub(crate) const LOWER: usize = 1;

/// The longest lever that a knot takes: 5.6 radii of gyration. Other joints are made of rows.
pub(super) const LONGEST_LEVER: f32 = 0.7;

/// The most that one sweep changes a speed, in px a tick. It keeps every sum within Q16.16.
const MOST_CHANGE: f32 = 512.0;

/// A symmetric 2×2 matrix, in the bits of fractions.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Matrix<S> {
    xx: S,
    xy: S,
    yy: S,
}

impl<S: Scalar> Matrix<S> {
    /// How a point of a free body gives way to an impulse. `eased` is its `lever` times its ease.
    #[inline(always)]
    pub fn of_body(lever: Dir<S>, eased: Dir<S>) -> Self {
        let one = Frac::<S>::one().0;
        Self {
            xx: one + gained(lever.x, eased.x),
            xy: gained(lever.x, eased.y),
            yy: one + gained(lever.y, eased.y),
        }
    }

    /// The inverse of a matrix that is at least the identity.
    #[inline(always)]
    fn inverse(self) -> Self {
        let is_swapped = self.yy > self.xx;
        let (major, minor) = if is_swapped {
            (self.yy, self.xx)
        } else {
            (self.xx, self.yy)
        };
        let one = Frac::<S>::one().0;
        let slope = Frac::ratio(self.xy.within(major), major.at_least(one));
        let of_minor = Frac((minor - slope * self.xy).at_least(one).frac_inverse());
        let xy = -(slope * of_minor);
        let of_major = (major.at_least(one).frac_inverse() - (slope * xy).0).at_most(one);
        let (xx, yy) = if is_swapped {
            (of_minor.0, of_major)
        } else {
            (of_major, of_minor.0)
        };
        Self { xx, xy: xy.0, yy }
    }

    /// The inverse for impulses along one line only.
    #[inline(never)]
    fn inverse_along(self, line: Dir<S>) -> Self {
        let image = Vec2::new(
            line.dot(Vec2::new(self.xx, self.xy)),
            line.dot(Vec2::new(self.xy, self.yy)),
        );
        let mass = Frac(line.dot(image).at_least(Frac::<S>::one().0).frac_inverse());
        let (x, y) = (mass * line.x, mass * line.y);
        Self {
            xx: (x * line.x).0,
            xy: (x * line.y).0,
            yy: (y * line.y).0,
        }
    }

    /// The product of an inverse with a vector.
    #[inline(always)]
    fn times(&self, Vec2 { x, y }: Vec2<S>) -> Vec2<S> {
        let Self { xx, xy, yy } = *self;
        if S::are_small(x, y) {
            Vec2::new(
                S::scale_sum_small(x, y, xx, xy),
                S::scale_sum_small(x, y, xy, yy),
            )
        } else {
            Vec2::new(S::scale_sum(x, y, xx, xy), S::scale_sum(x, y, xy, yy))
        }
    }
}

/// What turning adds to the speed at one lever, for a unit impulse at another.
#[inline(always)]
fn gained<S: Scalar>(lever: Frac<S>, other: Frac<S>) -> S {
    lever.0.scale_small_doubled(other.0, TURN_GAIN)
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Knot<S: Scalar> {
    /// Whether its bodies have one mass, so that `ratio` is 1.
    pub is_even: bool,
    /// Whether their masses are near enough for one sweep.
    pub is_exact: bool,
    /// Whether it was the group's first way to a body, so that it closes no loop.
    pub is_branch: bool,
    /// How often the chain has halved the lower body's mass, to bring it near the upper's.
    pub halvings: u8,
    /// The body at each end, and the knot that the chain goes on with there.
    pub ends: [Link; 2],
    pub mates: [Link; 2],
    /// If it starts a chain, the start of the group's next.
    pub next_chain: Link,
    /// The share of a torque that turns the lower body. See [`KINKING`](crate::tuning::KINKING).
    pub ease: Portion<S>,
    /// The velocity of each anchor for a `rim` of 1.
    pub levers: [Dir<S>; 2],
    /// For each end, a 64th of its stiffness against turning under an impulse of 1.
    pub kinks: [Portion<S>; 2],
    /// The velocity of the lower anchor as the upper should see it.
    pub target: Vec2<S>,
    /// The relative velocity that it has added in this solve, and in the last tick's.
    pub impulse: Vec2<S>,
    pub kept: Vec2<S>,
    /// Between the sweeps, what the lower body would take if the chain ended there.
    pull: Vec2<S>,
    inverse: Matrix<S>,
    /// The upper body's inverse mass over the lower's, as the chain reckons them.
    pub ratio: f32,
}

impl<S: Scalar> Knot<S> {
    pub fn between(a: Link, b: Link) -> Self {
        Self {
            ends: [a, b],
            ..Self::default()
        }
    }

    /// Turns it end for end.
    pub fn flip(&mut self) {
        self.ends.reverse();
        self.mates.reverse();
        self.kinks.reverse();
        self.kept = -self.kept;
    }

    /// The knot that the chain goes on with at one of its bodies.
    #[inline(always)]
    pub fn mate_at(&mut self, body: Link) -> &mut Link {
        &mut self.mates[usize::from(self.ends[LOWER] == body)]
    }

    /// About how hard it pulled in the last tick.
    #[inline(always)]
    pub fn tension(&self) -> S {
        let Vec2 { x, y } = self.kept.abs();
        x.at_least(y) + x.at_most(y).halved(1)
    }

    /// The velocity of the lower anchor as the upper sees it.
    #[inline(always)]
    pub fn speed(&self, upper: &Motion<S>, lower: &Motion<S>) -> Vec2<S> {
        let [of_upper, of_lower] = self.levers;
        let x = S::scale_sum(lower.rim, -upper.rim, of_lower.x.0, of_upper.x.0);
        let y = S::scale_sum(lower.rim, -upper.rim, of_lower.y.0, of_upper.y.0);
        lower.linear - upper.linear + Vec2::new(x, y)
    }

    /// What is left of a change to the lower body's `rim`, at its `ease`.
    #[inline(always)]
    fn eased(&self, rim: S) -> S {
        let ease = self.ease.get();
        if ease == Frac::one() { rim } else { ease * rim }
    }

    /// Takes in how the chain above gives way at this knot, and turns that into how the chain down
    /// to the lower body gives way at `next`, a lever of that body. A rod acts along a `line` only.
    #[inline(always)]
    pub fn eliminate(&mut self, above: &mut Matrix<S>, next: &Dir<S>, line: Option<&Dir<S>>) {
        let (lever, ease) = (self.levers[LOWER], self.ease.get());
        let eased = if ease == Frac::one() {
            lever
        } else {
            Dir {
                x: ease * lever.x,
                y: ease * lever.y,
            }
        };
        let own = Matrix::of_body(lever, eased);
        if !self.is_even {
            let weighed = |part: S| part.times_float(self.ratio);
            (above.xx, above.xy, above.yy) =
                (weighed(above.xx), weighed(above.xy), weighed(above.yy));
        }
        let block = Matrix {
            xx: own.xx + above.xx,
            xy: own.xy + above.xy,
            yy: own.yy + above.yy,
        };
        self.inverse = line.map_or_else(|| block.inverse(), |line| block.inverse_along(*line));

        // Twice the lever keeps one more bit through the products.
        let Matrix { xx, xy, yy } = self.inverse;
        let (x, y) = (eased.x.0.doubled(1), eased.y.0.doubled(1));
        let taken = Dir {
            x: Frac(S::scale_sum_small(x, y, xx, xy)),
            y: Frac(S::scale_sum_small(x, y, xy, yy)),
        };
        let one = Frac::<S>::one().0;
        let held = (gained(lever.x, taken.x) + gained(lever.y, taken.y)).halved(1);
        let free = ease * Frac((one - held).within(one));
        let (x, y) = (free * next.x - taken.x, free * next.y - taken.y);
        *above = Matrix {
            xx: (one - xx + gained(next.x, x)).at_least(S::ZERO),
            xy: (gained(next.x, y) + gained(next.y, x)).halved(1) - xy,
            yy: (one - yy + gained(next.y, y)).at_least(S::ZERO),
        };
    }

    /// The sweep down. `upper` is the upper body's motion if the chain ended there, and becomes the
    /// same for the lower body.
    #[inline(always)]
    pub fn descend(&mut self, upper: &mut Motion<S>, lower: &Motion<S>, relaxation: Frac<S>) {
        let mut error = self.target - self.speed(upper, lower);
        if !S::are_small(error.x, error.y) {
            error = error.map(|part| part.within(S::of(MOST_CHANGE)));
        }
        self.pull = self.inverse.times(error);
        upper.linear = lower.linear + self.pull;
        upper.rim = lower.rim + self.eased(turned(self.levers[LOWER], self.pull));
        if relaxation != Frac::one() {
            self.pull = relaxation * self.pull;
        }
    }

    /// Has the sweep back apply the last tick's impulse again.
    #[inline(always)]
    pub fn recall(&mut self) {
        self.pull = if self.is_even {
            self.kept.halved()
        } else {
            Frac(S::share(1.0, self.ratio)) * self.kept
        };
    }

    /// The sweep back. `below` is what the next knot does to the lower body, and becomes what this
    /// one does to the upper body, both before their ease. Returns the lower's whole change.
    #[inline(always)]
    pub fn ascend(&mut self, below: &mut Motion<S>, is_recalled: bool) -> Motion<S> {
        let (lever, mut pull) = (self.levers[LOWER], self.pull);
        if !is_recalled {
            pull -= self
                .inverse
                .times(below.linear + lever.times(self.eased(below.rim)));
        }
        let mut back = pull;
        if !self.is_even || pull.taxicab() > S::of(MOST_CHANGE) {
            (pull, back) = self.share_out(pull);
        }
        self.impulse =
            (self.impulse + pull + back).map(|part| part.within(S::of(16.0 * MOST_CHANGE)));
        let own = Motion {
            linear: below.linear + pull,
            rim: self.eased(below.rim + turned(lever, pull)),
        };
        *below = Motion {
            linear: -back,
            rim: -turned(self.levers[UPPER], back),
        };
        match self.halvings {
            0 => own,
            halvings => own.map(|speed| speed.halved(halvings.into())),
        }
    }

    /// What a pull does to the lower body and to the upper. It is halved until both can take it,
    /// which keeps its direction and their momentum.
    #[inline(always)]
    fn share_out(&self, mut pull: Vec2<S>) -> (Vec2<S>, Vec2<S>) {
        loop {
            let back = pull.map(|part| part.times_float(self.ratio));
            let larger = if self.ratio.to_bits() > 1f32.to_bits() {
                back
            } else {
                pull
            };
            if larger.is_within(S::of(MOST_CHANGE)) {
                return (pull, back);
            }
            pull = pull.halved();
        }
    }
}

/// The `rim` that a change of velocity at `lever` brings with it.
#[inline(always)]
fn turned<S: Scalar>(lever: Dir<S>, change: Vec2<S>) -> S {
    if S::are_small(change.x, change.y) {
        change.x.scale_small_doubled(lever.x.0, TURN_GAIN)
            + change.y.scale_small_doubled(lever.y.0, TURN_GAIN)
    } else {
        lever.dot(change).within(S::of(128.0)).doubled(TURN_GAIN)
    }
}

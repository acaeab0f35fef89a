//! A pair of shapes that touch, or nearly do.

use super::twin::Twin;
use super::{BodyState, Edge, HasEdge, Key, Line, Link, Material, Motion, Relative, Row};
use crate::num::{Dir, Frac, Portion, Scalar};
use crate::tuning::{GENTLE, POINT_SLOP, RATCHET, RESTING_GAP, SLIPPERY, SLOP};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(crate) struct ContactFlags: u16 {
        /// Closing too fast for the solver: the impact loop has it.
        const DEFERRED = 1 << 0;
        /// A kinematic body has crushed `a`, and passes through it until they part.
        const CRUSHED = 1 << 1;
        /// A sensor and its visitor. It has no rows.
        const SENSOR = 1 << 2;
        /// Touches at two points.
        const DOUBLE = 1 << 3;
        /// Its second row resists rolling.
        const ROLLING = 1 << 4;
        /// Its begin or enter event has been sent.
        const BEGUN = 1 << 5;
        /// Two dynamic bodies that were put inside each other. They only get pushed apart.
        const TANGLED = 1 << 6;
        /// One of its surfaces is one-way.
        const ONE_WAY = 1 << 7;
        /// Must be measured at the start of the next tick, even if its bodies have not moved. A
        /// sensor pair's may have been teleported.
        const NEW = 1 << 8;

        /// Pressed flat and unslipping in the last solve.
        const SEAT = 1 << 9;
        /// Its row says little about the rest of the pair, since a slight turn takes their point of
        /// touch far along a side, or the row is that of a side beside a seam.
        const BLUNT = 1 << 10;
        /// Has had an impact in this tick.
        const STRUCK = 1 << 11;
        /// A shape is a polygon, whose next side may be almost in line with the one that touches.
        const FACETED = 1 << 12;

        /// The levers of `a`, or of `b`, are shorter than they were measured.
        const SHORT_A = 1 << 13;
        const SHORT_B = 1 << 14;
        /// A landing has left its blow to the solver.
        const LANDED = 1 << 15;

        /// What the measurement at the start of a tick clears.
        const UNTIL_MEASURED =
            Self::NEW.bits() | Self::DEFERRED.bits() | Self::STRUCK.bits() | Self::LANDED.bits();
        /// What the solver leaves alone.
        const IDLE = Self::DEFERRED.bits() | Self::CRUSHED.bits() | Self::SENSOR.bits();
    }
}

/// Body `a` is dynamic, unless the pair is a sensor's.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Contact<S: Scalar> {
    pub edge: Edge,
    pub flags: ContactFlags,
    /// The last gathering that looked at it.
    pub visited_in: u16,
    /// The first of its [`keys`](Self::keys), which is never a tile.
    pub shape: Link,
    /// The rolling resistance, in Q15.
    pub rolling: u16,
    /// In Q14.
    pub bounciness: u16,
    /// How far the pair may move between two measurements, and how much of that is left. In 64ths
    /// of a px.
    pub trust: u8,
    pub trust_left: u8,
    /// The depths of [`Self::usual_floor`] and [`Self::slack`], in 128ths of a px.
    pub depths: [u8; 2],
    pub share_a: Portion<S>,
    /// An eighth of the friction.
    pub friction: Portion<S>,
    pub twin: Twin<S>,
    pub other: Key,
    /// From `a` to `b`.
    pub normal: Dir<S>,
    /// The distance at the start of the tick, give or take the bodies' `drift`. For a sensor's
    /// visitor, the most that it can be.
    pub distance: S,
    /// The same at each point. A sensor pair has none, and keeps in the first how far into this tick
    /// it has been traced.
    pub gaps: [S; 2],
    /// The distance that it never sinks below.
    pub floor: S,
    /// A bounce slower than this is swallowed.
    pub rest_speed: S,
    pub sliding: Row<S>,
    pub points: [Row<S>; 2],
}

impl<S: Scalar> HasEdge for Contact<S> {
    fn edge(&mut self) -> &mut Edge {
        &mut self.edge
    }
}

impl<S: Scalar> Contact<S> {
    pub const BLANK: Self = Self {
        edge: Edge::NONE,
        flags: ContactFlags::empty(),
        visited_in: 0,
        shape: Link::NONE,
        rolling: 0,
        bounciness: 0,
        trust: 0,
        trust_left: 0,
        other: Key::NONE,
        normal: Dir::NONE,
        share_a: Portion::ZERO,
        friction: Portion::ZERO,
        distance: S::ZERO,
        gaps: [S::ZERO; 2],
        floor: S::ZERO,
        depths: [0; 2],
        rest_speed: S::ZERO,
        sliding: Row::ZERO,
        points: [Row::ZERO; 2],
        twin: Twin::NONE,
    };

    #[inline(always)]
    pub fn is(&self, flags: ContactFlags) -> bool {
        self.flags.intersects(flags)
    }

    /// What `a` and `b` touch with.
    #[inline(always)]
    pub fn keys(&self) -> [Key; 2] {
        [Key::of(self.shape), self.other]
    }

    pub fn is_in_use(&self) -> bool {
        self.shape.is_some()
    }

    pub fn is_between(&self, one: Key, other: Key) -> bool {
        // Written out, since arrays are compared in a loop.
        let [first, second] = self.keys();
        first == one && second == other || first == other && second == one
    }

    /// Takes on what the two materials make of the pair.
    pub fn dress(&mut self, a: &Material, b: &Material, rate: u16) {
        self.friction = Portion::of(a.pair_friction(b));
        self.rolling = a.pair_rolling::<S>(b).to_q15() as u16;
        self.bounciness = (a.pair_bounciness::<S>(b).to_q15() / 2) as u16;
        self.sliding.target = a.pair_conveyor(b, rate);
        // The solver skips a row that has no grip, and so would never take its impulse back.
        if self.friction.get().is_zero() {
            self.sliding.unload();
        }
        if self.rolling == 0 && self.is(ContactFlags::ROLLING) {
            self.points[1].unload();
        }
    }

    /// What `floor` rises to, if the pair began deeper than that.
    #[inline(always)]
    pub fn usual_floor(&self) -> S {
        -S::from_q16(i32::from(self.depths[0]) << 9)
    }

    /// The depth at which it raises an impact.
    #[inline(always)]
    pub fn slack(&self) -> S {
        S::from_q16(i32::from(self.depths[1]) << 9)
    }

    /// Whether closing at this speed is an impact.
    #[inline]
    pub fn is_fast(&self, closing: S) -> bool {
        is_fast(closing, self.distance, self.rest_speed, || {
            self.bounciness()
        })
    }

    #[inline(always)]
    pub fn bounciness(&self) -> Frac<S> {
        Frac::from_q15(i32::from(self.bounciness) * 2)
    }

    /// The overlap that is left alone.
    #[inline(always)]
    pub fn slop(&self) -> S {
        if self.edge.b.is_none() || self.is(ContactFlags::DOUBLE) {
            S::of(SLOP)
        } else {
            S::of(POINT_SLOP)
        }
    }

    #[inline(always)]
    pub fn is_deep(&self) -> bool {
        self.distance < -S::of(SLOP) && self.distance < -self.slop()
    }

    /// The distance at which a pair that is `distance` apart raises an impact.
    ///
    /// A fast one that overlaps is only just past it, or a search among turning shapes would take
    /// each of its steps for an impact. A slow one that is near its slack has half of the way to
    /// its floor, or each slight nudge would be one.
    #[inline(never)]
    pub fn impact_distance(&self, distance: S, is_fast: bool) -> S {
        let target = if is_fast {
            (distance + S::of(RATCHET / 2.0)).at_most(S::ZERO)
        } else {
            let step = (distance - self.floor).halved(1).at_least(S::of(RATCHET));
            (distance - step).at_most(-self.slack())
        };
        target.at_least(self.floor)
    }

    /// Which of its points touch, in an impact.
    #[inline(never)]
    pub fn touching(&self) -> [bool; 2] {
        let [first, second] = self.gaps;
        let reach = first.at_most(second).at_least(S::ZERO) + S::of(RESTING_GAP);
        [
            !self.is(ContactFlags::DOUBLE) || first < reach,
            self.is(ContactFlags::DOUBLE) && second < reach,
        ]
    }

    /// The rows that keep the pair apart.
    #[inline(always)]
    pub fn normal_rows(&mut self) -> &mut [Row<S>] {
        let count = 1 + usize::from(self.is(ContactFlags::DOUBLE));
        &mut self.points[..count]
    }

    /// How hard the pair presses together in this solve.
    #[inline(always)]
    pub fn pressure(&self) -> S {
        let [first, second] = &self.points;
        if self.is(ContactFlags::DOUBLE) {
            first.impulse + second.impulse
        } else {
            first.impulse
        }
    }

    /// Whether the pair presses at two points that touch, and friction holds it with some to spare.
    #[inline(always)]
    fn is_flat_and_stuck(&self) -> bool {
        let holds = |row: &Row<S>| row.impulse > S::ZERO && row.target > -S::of(RESTING_GAP / 8.0);
        holds(&self.points[0])
            && holds(&self.points[1])
            && self.sliding.target == S::ZERO
            && !self.slips()
    }

    /// Whether its friction has nothing to spare in this solve.
    #[inline(never)]
    pub fn slips(&self) -> bool {
        self.sliding.impulse.magnitude().halved(3) + S::from_q16(2)
            >= self.friction.get() * self.pressure().at_most(Row::unbounded())
    }

    /// Whether its friction is enough to calm a body that sways.
    #[inline(always)]
    pub fn grips(&self) -> bool {
        self.friction.get() > Frac::of(SLIPPERY / 8.0)
    }

    /// Whether the pair pressed together in the last tick.
    #[inline(always)]
    pub fn is_loaded(&self) -> bool {
        self.points[0].kept > S::ZERO || self.points[1].kept > S::ZERO
    }

    /// Whether it pressed with a good part of what forces add to its pair's closing speed.
    #[inline(always)]
    pub fn bears_weight(&self) -> bool {
        self.points[0].kept + self.points[1].kept > self.rest_speed.halved(4)
    }

    pub(super) fn rows(&mut self) -> [&mut Row<S>; 3] {
        let [first, second] = &mut self.points;
        [&mut self.sliding, first, second]
    }

    #[inline(always)]
    pub fn keep_impulses(&mut self) {
        let [first, second] = &mut self.points;
        (self.sliding.kept, first.kept, second.kept) =
            (self.sliding.impulse, first.impulse, second.impulse);
    }

    /// [`Self::keep_impulses`], less what stopped a fall. Applied again, that would throw a tall
    /// stack back up. So a load grows by about twice a body's weight in a tick.
    #[inline(always)]
    pub fn keep_load(&mut self) {
        let most = self.rest_speed.halved(1);
        let [first, second] = &mut self.points;
        self.sliding.kept = self.sliding.impulse;
        first.kept = first.impulse.at_most(first.kept + most);
        second.kept = second.impulse.at_most(second.kept + most);
    }

    /// Starts its impulses from nothing, and leaves the kept ones alone.
    #[inline(never)]
    pub fn start_impulses(&mut self) {
        for row in self.rows() {
            row.impulse = S::ZERO;
        }
    }

    /// Forgets the impulses of the last tick.
    pub fn unload(&mut self) {
        for row in self.rows() {
            row.unload();
        }
    }

    /// Forgets its last measurement too.
    pub fn forget(&mut self) {
        self.unload();
        (self.normal, self.flags) = (Dir::NONE, self.flags | ContactFlags::NEW);
    }

    /// How fast the pair closes: at its nearest point, or at another that would touch in a tick.
    #[inline(never)]
    pub fn closing(&self, a: &Motion<S>, b: &Motion<S>) -> S {
        let [first, second] = &self.points;
        let relative = Relative::of(&self.normal, a, b);
        let closing = |row: &Row<S>| -row.speed(Line::Along, &relative);
        if !self.is(ContactFlags::DOUBLE) {
            return closing(first);
        }
        let (near, far) = if first.target >= second.target {
            (first, second)
        } else {
            (second, first)
        };
        match closing(far) {
            speed if speed > -far.target => speed.at_least(closing(near)),
            _ => closing(near),
        }
    }

    /// About the impulse that stops the pair. A flat hit is taken as a square one.
    #[inline(always)]
    pub fn stopping(&self, closing: S) -> S {
        if self.is(ContactFlags::DOUBLE) {
            closing
        } else {
            self.points[0].mass * closing
        }
    }

    /// Lets a pair that began too deep, or was crushed, become an ordinary one as it parts.
    #[inline(never)]
    pub fn recover(&mut self, a: &BodyState<S>, b: &BodyState<S>) {
        self.floor = self
            .floor
            .at_least(self.distance - S::of(SLOP))
            .at_most(self.usual_floor());
        if self.floor == self.usual_floor() {
            self.flags -= ContactFlags::TANGLED;
        }
        if self.distance > -S::of(SLOP) && self.closing(&a.motion, &b.motion) < S::ZERO {
            self.flags -= ContactFlags::CRUSHED;
        }
    }

    /// Changes the masses, as [`Row::reweigh`] does.
    #[inline(never)]
    pub fn reweigh(&mut self, weights: (Frac<S>, f32)) {
        let second = if self.is(ContactFlags::ROLLING) {
            Frac::ZERO
        } else {
            Frac::one()
        };
        self.share_a = Portion::of(weights.0);
        self.sliding.reweigh(Frac::one(), weights);
        self.points[0].reweigh(Frac::one(), weights);
        self.points[1].reweigh(second, weights);
        self.twin = Twin::of(&self.points, self.share_a.get());
    }

    /// Takes in the solver's result, and returns whether the pair presses. A point that does has
    /// closed its gap, even if the pair moves too little to be measured.
    #[inline(always)]
    pub fn settle(&mut self) -> bool {
        let close = |row: &mut Row<S>| {
            let is_pressing = row.impulse > S::ZERO;
            if is_pressing {
                row.target = S::ZERO;
            }
            is_pressing
        };
        if !self.is(ContactFlags::DOUBLE) {
            self.flags -= ContactFlags::SEAT;
            return close(&mut self.points[0]);
        }
        self.flags.set(ContactFlags::SEAT, self.is_flat_and_stuck());
        close(&mut self.points[0]) | close(&mut self.points[1])
    }
}

/// Whether a pair closes too fast for the solver: it would bounce, or meet visibly early.
#[inline]
pub(crate) fn is_fast<S: Scalar>(
    closing: S,
    distance: S,
    rest_speed: S,
    bounciness: impl FnOnce() -> Frac<S>,
) -> bool {
    closing > rest_speed.halved(1)
        && (bounciness() * closing > rest_speed
            || distance > S::of(RESTING_GAP) && closing > rest_speed.doubled(1) + S::of(GENTLE))
}

//! The cast that works for any two hulls, over any distance.
//!
//! A time has only 15 bits. So a long cast strides up to the target by conservative advancement,
//! and then sweeps a short stretch, whose own time is fine enough.

use super::cast::{Cast, STRETCH, Stop, rounding};
use super::frame::{Frame, scratch};
use super::placed::Placed;
use crate::collision::{Gap, Hull, Pair, Path, Sweep};
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::tuning::TOUCH;

/// A sweep forgives a touch just before its end, so each looks this many stretches ahead.
const LOOK_AHEAD: f32 = 1.5;

/// The most sweeps that close in on one hit.
const SWEEPS: u32 = 4;

/// Where a sweep along one stretch has ended.
struct Touch<S> {
    part: Frac<S>,
    /// Towards the target.
    normal: Dir<S>,
    /// The move that closes the gap which the rounding of `part` has left.
    rest: Vec2<S>,
}

impl<S: Scalar> Touch<S> {
    fn at(part: Frac<S>, gap: &Gap<S>) -> Self {
        Self {
            part,
            normal: gap.normal,
            rest: gap.normal.times(gap.distance),
        }
    }
}

impl<S: Scalar> Cast<'_, S> {
    #[inline(never)]
    pub(super) fn advance_on(&self, target: &Placed<S>) -> Option<Stop<S>> {
        let stretch = Frac::one().halved(self.halvings);
        let (mut time, mut depth) = (Frac::ZERO, S::ZERO);
        while time < Frac::one() {
            let (slack, mut scratch) = (S::of(STRETCH * LOOK_AHEAD), scratch());
            let mut frame = Frame::new(self.mover, time * self.by, target, slack, &mut scratch);
            let (gap, tolerance) = (frame.gap(), frame.tolerance());
            let starts_in_touch = time.is_zero() && gap.distance <= tolerance;
            if starts_in_touch {
                depth = (-gap.distance).at_least(S::ZERO);
                if depth > tolerance {
                    return Some(Stop::in_overlap(-gap.normal, frame.outward(depth)));
                }
            } else if gap.distance < -(depth + tolerance + S::of(TOUCH)) {
                // The approach was too slow for a sweep to see.
                return self.stop(&frame, time, &Touch::at(Frac::ZERO, &gap));
            }

            // Halved, since the longest moves are longer than the largest number.
            let half_way = self.by.map(|part| frame.inward(part)).halved();
            let closing = gap.normal.dot(half_way);
            let noise = rounding(gap.normal, half_way);
            if closing
                <= if starts_in_touch {
                    noise + S::of(TOUCH / 2.0)
                } else {
                    -noise
                }
            {
                return None;
            }
            let room = gap.distance - gap.distance.halved(12) - tolerance;
            if self.halvings > 0 && room > S::ZERO {
                let free = Frac::ratio(room.halved(1), closing + noise).to_q15() - 1;
                if free >= stretch.halved(1).to_q15() {
                    time = time + Frac::from_q15(free);
                    continue;
                }
            }

            let step = self.stretch().map(|part| frame.inward(part));
            if !self.passes_by(&frame, tolerance, starts_in_touch)
                && let Some(touch) = close_in(&mut frame, gap, depth, step)
            {
                return self.stop(&frame, time, &touch);
            }
            time = time + stretch;
        }
        None
    }

    fn stretch(&self) -> Vec2<S> {
        self.by.map(|part| part.halved(self.halvings))
    }

    /// The stop for a touch on the stretch that starts at `start`, unless the move ends before it.
    #[inline(never)]
    fn stop(&self, frame: &Frame<S>, start: Frac<S>, touch: &Touch<S>) -> Option<Stop<S>> {
        let time = start.to_scalar() + touch.part.to_scalar().halved(self.halvings);
        let mut offset = Vec2::ZERO;
        if !start.is_zero() || !touch.part.is_zero() {
            let rest = touch.rest.map(|part| frame.outward(part));
            offset = (start * self.by).plus(touch.part * self.stretch() + rest);
        }
        if time >= S::ONE {
            // The place says more precisely than the time whether the move gets there.
            let doubt = if touch.normal.is_upright() {
                S::ZERO
            } else {
                S::of(TOUCH)
            };
            let beyond = offset.minus(self.by);
            if !beyond.is_within(S::of(2.0 * TOUCH)) || touch.normal.dot(beyond) > doubt {
                return None;
            }
        }
        Some(Stop {
            time: time.at_most(S::ONE),
            offset,
            normal: -touch.normal,
            depth: S::ZERO,
        })
    }

    /// Whether the line of the move misses the target, or only brushes it.
    ///
    /// A ray that brushes a shape hits it, or it would slip through the seam between two.
    #[inline(never)]
    fn passes_by(&self, frame: &Frame<S>, tolerance: S, starts_in_touch: bool) -> bool {
        let (aside, offset) = (
            self.heading.perp(),
            frame.b.form.center - frame.a.form.center,
        );
        let reaches = |hull: &Hull<S>| {
            let extent = |side| {
                if hull.form.is_point() {
                    S::ZERO
                } else {
                    hull.extent(side)
                }
            };
            let right = extent(aside);
            let left = if hull.corners.is_empty() {
                right
            } else {
                extent(-aside)
            };
            (left + hull.form.radius, right + hull.form.radius)
        };
        let ((a_left, a_right), (b_left, b_right)) = (reaches(&frame.a), reaches(&frame.b));
        let beside = aside.dot(offset);
        let clearance = (beside - a_right - b_left).at_least(-beside - a_left - b_right);
        let tolerance = tolerance + rounding(aside, offset);
        let is_thin = |width: S| width <= tolerance.doubled(1);
        let is_parallel = is_thin(b_left + b_right) && !frame.b.form.is_point();
        let must_not_slip = is_thin(a_left + a_right) && !is_parallel && !starts_in_touch;
        clearance >= if must_not_slip { tolerance } else { -tolerance }
    }
}

/// Moves `frame.a` along `step` until it is `depth` deep.
#[inline(never)]
fn close_in<S: Scalar>(
    frame: &mut Frame<S>,
    mut gap: Gap<S>,
    depth: S,
    step: Vec2<S>,
) -> Option<Touch<S>> {
    let (start, target) = (frame.a.form.center, -depth);
    let is_round = frame.a.form.radius + frame.b.form.radius > S::of(TOUCH);
    let mut part = Frac::ZERO;
    for _ in 0..SWEEPS {
        let mut pair = Pair {
            a: Path::straight(frame.a, step),
            b: Path::straight(frame.b, Vec2::ZERO),
        };
        let (further, before) = match pair.sweep(gap, target, Frac::of(LOOK_AHEAD) - part) {
            Sweep::Clear => return None,
            Sweep::Hit(time, before) => (time, before),
            Sweep::Unfinished(time) => (time, gap),
        };
        part = part + further;
        frame.a.form.center = start + part * step;
        gap = frame.gap();
        if !is_round && gap.normal.cos(before.normal) < -Frac::of(0.999) {
            // Rounding has carried it through something thin.
            let distance = -gap.distance.magnitude();
            return Some(Touch::at(part, &Gap { distance, ..before }));
        }
        if gap.distance <= S::of(TOUCH) {
            let normal = if is_round {
                gap.normal
            } else {
                side_normal(frame, &before, step)
            };
            return Some(Touch {
                normal,
                ..Touch::at(part, &gap)
            });
        }
    }
    Some(Touch::at(part, &gap))
}

/// The normal of a sharp hit. Where a point meets a corner, it is that of the nearest side.
/// Where two corners meet, it is that of the side which would be the way out a little further on.
fn side_normal<S: Scalar>(frame: &Frame<S>, gap: &Gap<S>, step: Vec2<S>) -> Dir<S> {
    let side_of = |hull: &Hull<S>, outward: Dir<S>| {
        let mut toward = hull.form.axis.unturn(outward);
        if hull.corner_count() == 2 && !toward.y.is_zero() {
            toward.x = Frac::ZERO;
        }
        hull.form.axis.turn(hull.side_facing(toward).normal)
    };
    match (
        gap.at_corner,
        frame.a.form.is_point(),
        frame.b.form.is_point(),
    ) {
        (true, true, false) => -side_of(&frame.b, -gap.normal),
        (true, false, true) => side_of(&frame.a, gap.normal),
        (true, false, false) => {
            let (mut further, nudge) = (frame.a, Dir::polar(step).1.times(S::of(4.0 * TOUCH)));
            further.form.center += nudge;
            let Gap {
                distance, normal, ..
            } = Gap::between(&further, &frame.b);
            let is_in_the_way =
                normal.dot(step) > step.taxicab().halved(6) && normal.cos(gap.normal) >= Frac::ZERO;
            let is_touched = distance + normal.dot(nudge) >= -S::of(TOUCH / 2.0);
            if is_in_the_way && is_touched {
                normal
            } else {
                gap.normal
            }
        }
        _ => gap.normal,
    }
}

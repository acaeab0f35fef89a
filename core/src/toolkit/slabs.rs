//! The cast of a ray or an unturned shape against an unturned box or polygon, in closed form.
//!
//! The places where the mover's centre meets the target form a convex region. The way enters it
//! when it has crossed all the borders that face it, if it has not left by another.

use super::cast::{Cast, Stop, rounding};
use crate::collision::Hull;
use crate::limits::MAX_CORNERS;
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::tuning::{LONG, TOUCH};

/// The largest target, in px from its middle, with which no sum overflows.
const LARGEST: f32 = 10_000.0;

/// How many more bits a [`Time`] has than a [`Frac`].
const FINE_BITS: u32 = 8;

/// One side of the region.
#[derive(Clone, Copy)]
struct Border<S> {
    normal: Dir<S>,
    /// How far outside it the way starts.
    height: S,
    /// How much nearer it ends.
    closing: S,
}

/// A time that is precise enough for a long way.
#[derive(Clone, Copy, Default)]
struct Time<S> {
    coarse: Frac<S>,
    fine: Frac<S>,
}

impl<S: Scalar> Time<S> {
    #[inline(never)]
    fn of(self, whole: S) -> S {
        if whole == S::ZERO || (self.coarse.is_zero() && self.fine.is_zero()) {
            S::ZERO
        } else if self.fine.is_zero() {
            self.coarse * whole
        } else {
            self.coarse * whole + (self.fine * whole).halved(FINE_BITS)
        }
    }
}

/// Whether a mover is a ray, or unturned and thick enough to tell sliding from sinking in.
#[inline(always)]
pub(super) fn suits_slabs<S: Scalar>(mover: &Hull<S>) -> bool {
    let form = &mover.form;
    let is_thick = form.half.x.at_most(form.half.y) + form.radius > S::of(2.0 * TOUCH);
    let is_ray = form.is_point() && form.radius == S::ZERO;
    mover.corners.is_empty() && form.axis.is_upright() && (is_thick || is_ray)
}

impl<S: Scalar> Cast<'_, S> {
    #[inline(always)]
    pub(super) fn has_slabs(&self, target: &Hull<S>) -> bool {
        let (from, to) = (&self.mover.hull.form, &target.form);
        let size = to.half.x + to.half.y;
        // Slanted sides have rounded normals, which serve only nearby.
        let is_precise = if target.corners.is_empty() {
            size <= S::of(LARGEST)
        } else {
            self.halvings == 0
                && size + from.half.x + from.half.y + from.radius <= S::of(LONG / 2.0)
        };
        to.axis.is_upright() && size + to.radius > S::ZERO && is_precise
    }

    /// Where a hull is round, so are the region's corners, which the borders do not cut. If a stop
    /// lies beyond an end of its border, this is the centre of that corner, from the target's.
    #[inline(never)]
    pub(super) fn corner_by(&self, target: &Hull<S>, stop: &Stop<S>) -> Option<Vec2<S>> {
        let (mover, form, normal) = (&self.mover.hull.form, &target.form, stop.normal);
        let (place, half) = (
            mover.center + stop.offset - form.center,
            mover.upright_half(),
        );
        if target.corners.is_empty() {
            let core = half + form.upright_half();
            let outside = place.abs() - core;
            return (outside.x > S::ZERO && outside.y > S::ZERO)
                .then(|| place.zip(core, S::within));
        }
        let local = form.axis.unturn(normal);
        let side = target.side_facing(local);
        let (first, last) = match side.normal.perp().cos(local) {
            lean if lean > Frac::from_q15(2) => (side.end, side.end),
            lean if lean < -Frac::from_q15(2) => (side.start, side.start),
            _ => (side.start, side.end),
        };
        let beyond = |end: Vec2<S>, along: Dir<S>| {
            let reach = |half: S, out: Frac<S>, along: Frac<S>| {
                if (if out.is_zero() { along } else { out }) < Frac::ZERO {
                    -half
                } else {
                    half
                }
            };
            let corner = form.axis.rotate(end)
                + Vec2::new(
                    reach(half.x, normal.x, along.x),
                    reach(half.y, normal.y, along.y),
                );
            (along.dot(place - corner) > S::ZERO).then_some(corner)
        };
        beyond(first, -normal.perp()).or_else(|| beyond(last, normal.perp()))
    }

    #[inline(never)]
    pub(super) fn against_slabs(&self, target: &Hull<S>) -> Option<Stop<S>> {
        let (mover, touch) = (&self.mover.hull.form, S::of(TOUCH));
        let (start, half) = (mover.center - target.form.center, mover.upright_half());
        let reach = (half + target.form.upright_half())
            .map(|reach| reach + mover.radius + target.form.radius);
        let is_ray = mover.is_point() && mover.radius == S::ZERO;

        // Of the two borders across each axis, only the nearer can be crossed inwards.
        let nearer = |axis: Dir<S>, start: S, reach: S, by: S| {
            if start < S::ZERO || (start == S::ZERO && by > S::ZERO) {
                Border {
                    normal: -axis,
                    height: -start - reach,
                    closing: by,
                }
            } else {
                Border {
                    normal: axis,
                    height: start - reach,
                    closing: -by,
                }
            }
        };
        let across = nearer(Dir::x_axis(), start.x, reach.x, self.by.x);
        let down = nearer(Dir::x_axis().perp(), start.y, reach.y, self.by.y);
        let stays_out = |border: &Border<S>| {
            let lowest = border.height - border.closing.at_least(S::ZERO);
            lowest > touch || (!is_ray && border.height >= -touch && border.closing <= S::ZERO)
        };
        if stays_out(&across) || stays_out(&down) {
            return None;
        }
        let mut borders = heapless::Vec::<Border<S>, { 2 + MAX_CORNERS }>::new();
        _ = (borders.push(across), borders.push(down));
        for corner in target
            .corners
            .iter()
            .filter(|corner| !corner.normal.is_upright())
        {
            let normal = target.form.axis.turn(corner.normal);
            let extent = Dir {
                x: normal.x.abs(),
                y: normal.y.abs(),
            }
            .dot(half);
            let height =
                normal.dot(start) - corner.normal.dot(corner.point) - extent - mover.radius;
            _ = borders.push(Border {
                normal,
                height,
                closing: -normal.dot(self.by),
            });
        }

        let mut highest = &across;
        for border in &borders {
            if border.height >= highest.height {
                highest = border;
            }
        }
        if highest.height < -touch {
            return Some(Stop::in_overlap(highest.normal, -highest.height));
        }
        // A ray that brushes a shape hits it, or it would slip through the seam between two.
        let may_slide = !is_ray || highest.height <= touch;
        let is_parallel = |reach: S, by: S| reach == S::ZERO && by == S::ZERO;
        if is_parallel(reach.x, self.by.x) || is_parallel(reach.y, self.by.y) {
            return None;
        }
        let (time, normal, rest) = self.enter(&borders, may_slide)?;

        let offset = self.by.map(|part| time.of(part));
        let margin = if is_ray { touch } else { -touch };
        let outside = (start + offset).abs() - reach;
        let has_left = |outside: S, place: S, by: S| {
            outside > margin && by != S::ZERO && (place < S::ZERO) == (by < S::ZERO)
        };
        let has_left_by = |border: &Border<S>| {
            border.closing <= S::ZERO && border.height - time.of(border.closing) > margin
        };
        let is_past = has_left(outside.x, start.x + offset.x, self.by.x)
            || has_left(outside.y, start.y + offset.y, self.by.y)
            || borders.iter().skip(2).any(has_left_by);
        (!is_past).then(|| Stop {
            time: time.coarse.to_scalar(),
            offset: if rest == S::ZERO {
                offset
            } else {
                offset - normal.times(rest)
            },
            normal,
            depth: S::ZERO,
        })
    }

    /// When the way has crossed all borders that face it. Also the normal of the last, and the
    /// height above it that rounding leaves.
    #[inline(always)]
    fn enter(&self, borders: &[Border<S>], may_slide: bool) -> Option<(Time<S>, Dir<S>, S)> {
        let touch = S::of(TOUCH);
        let (mut time, mut entry) = (Time::default(), None);
        for border in borders.iter().filter(|border| border.height >= -touch) {
            let end = border.height - border.closing;
            let is_flush = may_slide && border.height <= touch;
            if is_flush && end >= -touch - rounding(border.normal, self.by) {
                return None;
            }
            if border.closing <= S::ZERO {
                continue;
            }
            if end > S::ZERO {
                return None;
            }
            let mut height = border.height - time.of(border.closing);
            if height > S::ZERO {
                time = self.time_to_cross(border);
                height = border.height - time.of(border.closing);
            }
            // At a corner the later border wins: a floor over a wall, and a slope over both.
            if height >= -touch {
                let has_moved = !time.coarse.is_zero() || !time.fine.is_zero();
                entry = Some((border.normal, if has_moved { height } else { S::ZERO }));
            }
        }
        entry.map(|(normal, rest)| (time, normal, rest))
    }

    #[inline(never)]
    fn time_to_cross(&self, border: &Border<S>) -> Time<S> {
        let coarse = Frac::ratio(border.height, border.closing);
        let mut fine = Frac::ZERO;
        if self.length > S::of(LONG / 4.0) {
            let rest = border.height - coarse * border.closing;
            fine = Frac::ratio(rest.doubled(FINE_BITS), border.closing);
        }
        Time { coarse, fine }
    }
}

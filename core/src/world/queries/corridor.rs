//! A rough outline of a long way, in whole quarters of a px. It rules out most of what the broad
//! phase offers, at a few 32-bit multiplies each.

use crate::collision::Bounds;
use crate::dynamics::{BodyState, Fixture, Slots, TileLayer};
use crate::num::{Scalar, Vec2};
use crate::toolkit::Cast;

/// The width of a stretch's box, in which the broad phase offers little that is off the way: 50 px.
const NARROW: i32 = 200;

/// The length of a stretch for a mover that leaves no room in that, unless it is larger: 64 px.
const STRETCH: i32 = 256;

/// The bits of the heading with which things are tested. Their offsets have up to 19.
const BITS: u32 = 11;

/// A fixture that reaches further, in sixteenths of a px, is left to its box: 128 px.
const ROUGH_REACH: u16 = 2_048;

pub(super) struct Corridor {
    heading: [i32; 2],
    /// The cross and the dot product of `origin` and `heading`.
    line: i32,
    start: i32,
    /// How far the mover reaches from its centre, and a margin for the rounding.
    reach: i32,
    /// How far along the way anything can still matter.
    length: i32,
    /// How far along the way the next stretch starts.
    next: i32,
    stretch: i32,
    half_size: [i32; 2],
    origin: [i32; 2],
    /// The heading in Q15, from which the stretches are laid out.
    fine_heading: [i32; 2],
}

/// A point in whole quarters of a px.
#[inline(always)]
pub(super) fn quarters<S: Scalar>(point: Vec2<S>) -> [i32; 2] {
    [point.x.to_q16() >> 14, point.y.to_q16() >> 14]
}

/// The box with these sides, which are in quarters.
#[inline(always)]
fn bounds([left, top]: [i32; 2], [right, bottom]: [i32; 2]) -> Bounds {
    let with = |pixel: fn(i32) -> i16| Bounds {
        min: [pixel(left), pixel(top)],
        max: [pixel(right), pixel(bottom)],
    };
    const EDGE: i32 = 4 << 15;
    if ((left + EDGE) | (top + EDGE) | (right + EDGE) | (bottom + EDGE)) as u32 >= 2 * EDGE as u32 {
        return with(clamped_pixel);
    }
    with(|side| (side >> 2) as i16)
}

#[cold]
#[inline(never)]
fn clamped_pixel(quarters: i32) -> i16 {
    (quarters >> 2).clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

impl<S: Scalar> Fixture<S> {
    /// The centre and the radius of a circle around it, in quarters of a px, unless it is large.
    /// A body's box in the broad phase covers its whole lease, so this is a much closer fit.
    #[inline(always)]
    pub(super) fn circle(&self, bodies: &[BodyState<S>]) -> Option<([i32; 2], i32)> {
        if self.reach >= ROUGH_REACH {
            return None;
        }
        let center = match bodies.at(self.surface.body) {
            Some(body) => quarters(body.position),
            None => quarters(self.form.center),
        };
        Some((center, i32::from(self.reach >> 2)))
    }
}

impl Corridor {
    #[inline(always)]
    pub fn new<S: Scalar>(cast: &Cast<S>) -> Self {
        let form = &cast.mover.hull.form;
        let fine_heading = [cast.heading.x.to_q15(), cast.heading.y.to_q15()];
        let (origin, heading) = (
            quarters(form.center),
            [
                fine_heading[0] >> (15 - BITS),
                fine_heading[1] >> (15 - BITS),
            ],
        );
        let reach = ((form.core_reach() + form.radius).to_q16() + 0x3FFF) >> 14;
        let half_size = quarters(cast.mover.half_size());
        let room = NARROW - 2 * half_size[0].max(half_size[1]);
        let steepest = fine_heading[0]
            .unsigned_abs()
            .max(fine_heading[1].unsigned_abs());
        let mut corridor = Self {
            heading,
            line: origin[0] * heading[1] - origin[1] * heading[0],
            start: origin[0] * heading[0] + origin[1] * heading[1],
            reach,
            length: 0,
            next: 0,
            stretch: if room >= NARROW / 2 {
                ((room as u32 * (1 << 15)) / steepest.max(1)) as i32
            } else {
                STRETCH.max(reach)
            } & !3,
            half_size,
            origin,
            fine_heading,
        };
        corridor.end_at(quarters(cast.by));
        // Positions and reaches are rounded down, and a heading strays over a long way.
        let far = corridor.length + reach;
        corridor.reach += 3 + (far >> 10);
        let margin = 3 + (far >> 13);
        corridor.half_size = [half_size[0] + margin, half_size[1] + margin];
        corridor
    }

    /// Cuts the way off at this offset from its start.
    #[inline(always)]
    pub fn end_at(&mut self, [x, y]: [i32; 2]) {
        let length = (x * self.heading[0] + y * self.heading[1]) >> BITS;
        self.length = (length + (length >> 9) + 8) & !3;
    }

    /// Goes on to the next stretch, and gives the box around it.
    #[inline(always)]
    pub fn next_stretch(&mut self) -> Option<Bounds> {
        let begin = self.next;
        if begin >= self.length {
            return None;
        }
        self.next += self.stretch;
        let range = |axis: usize| {
            let at =
                |along: i32| self.origin[axis] + (((along >> 2) * self.fine_heading[axis]) >> 13);
            let (from, to, half) = (
                at(begin),
                at(self.next.min(self.length)),
                self.half_size[axis],
            );
            let (low, high) = if from < to { (from, to) } else { (to, from) };
            (low - half, high + half)
        };
        let (x, y) = (range(0), range(1));
        Some(bounds([x.0, y.0], [x.1, y.1]))
    }

    #[inline(always)]
    pub fn may_meet_fixture<S: Scalar>(
        &self,
        fixture: &Fixture<S>,
        bodies: &[BodyState<S>],
    ) -> bool {
        fixture
            .circle(bodies)
            .is_none_or(|circle| self.may_meet(circle))
    }

    /// Whether a circle may be in the way.
    #[inline(always)]
    fn may_meet(&self, ([x, y], reach): ([i32; 2], i32)) -> bool {
        let ([cos, sin], reach) = (self.heading, reach + self.reach);
        // As unsigned, one comparison tests both ends of a range.
        let is_within = |product: i32, length: i32| {
            ((product >> BITS) + reach) as u32 <= (length + 2 * reach) as u32
        };
        is_within(x * sin - y * cos - self.line, 0)
            && is_within(x * cos + y * sin - self.start, self.length)
    }

    /// Whether the way may cross the tile in a column and a row.
    #[inline(always)]
    pub fn crosses<S: Scalar>(&self, layer: &TileLayer<S>, cell: [i16; 2]) -> bool {
        let (half, origin) = (2 * i32::from(layer.size), quarters(layer.origin));
        let middle = |axis: usize| origin[axis] + (2 * i32::from(cell[axis]) + 1) * half;
        let reach =
            ((half * (self.heading[0].abs() + self.heading[1].abs())) >> BITS) + (half >> 9);
        self.may_meet(([middle(0), middle(1)], reach))
    }
}

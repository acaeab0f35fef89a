//! Seams: the sides and corners of tiles and static shapes that their neighbours cover.
//!
//! A seam stops nothing, or bodies would trip on a level floor. But a sharp corner that rests a
//! hair deep in the floor meets a wall's tile at a seam too, and must still be stopped by the wall.

use crate::collision::{Gap, Manifold, Pair, Sweep};
use crate::dynamics::{Contact, ContactFlags, Key, Slots};
use crate::num::{Dir, Frac, Scalar};
use crate::tuning::{
    BURIED, HARD_FLOOR, LAST_STEP, OVERRUN, RATCHET, RESTING_GAP, SEAM_LEAN, SKIN, SLACK, SUNKEN,
    TOUCH,
};
use crate::world::Engine;

impl<S: Scalar> Engine<'_, S> {
    /// Whether `normal` points at a seam of a pair's second shape.
    #[inline(never)]
    pub(super) fn is_hidden(&self, keys: [Key; 2], pair: &Pair<S>, normal: Dir<S>) -> bool {
        let is_seam = |(column, row)| self.level.tiles.is_seam(column, row, -normal);
        self.carrier(keys[1]).is_none()
            && (keys[1].tile().is_some_and(is_seam) || self.is_flush(keys, pair, normal))
    }

    /// Whether a static shape reaches no higher than a surface that the body touches, and `normal`
    /// leans from that surface's. It is then in the way only as far as the body has sunk in.
    #[inline(always)]
    fn is_flush(&self, keys: [Key; 2], pair: &Pair<S>, normal: Dir<S>) -> bool {
        let body = self.carrier(keys[0]);
        let mut cursor = self.body(body).first_contact;
        while let Some(contact) = self.contacts.at(cursor) {
            cursor = contact.edge.from(body).1;
            let is_surface = contact.edge.b.is_none()
                && contact.other != keys[1]
                && !contact.is(ContactFlags::SENSOR);
            if is_surface
                && contact.normal.perp().cos(normal).abs() > Frac::of(SEAM_LEAN)
                && self.lies_under(contact, keys[0], pair, normal)
            {
                return true;
            }
        }
        false
    }

    /// Whether a pair's second shape is level with the body's underside, and no higher than what
    /// the body has a `contact` with. If the body glides along that, neither turning nor sunk in,
    /// only the part that `normal` points at counts, as at the foot of a ramp.
    #[inline(never)]
    fn lies_under(&self, contact: &Contact<S>, own: Key, pair: &Pair<S>, normal: Dir<S>) -> bool {
        // What one wheel stands on does not carry the other: that needs the ground under itself.
        let is_ground = || {
            contact.normal.cos(normal) > Frac::of(0.5) && pair.b.hull.flat_side(-normal).is_some()
        };
        if contact.keys()[0] != own && is_ground() {
            return false;
        }
        let mut probe = Pair {
            a: pair.a,
            b: self.path(contact.other, Frac::ZERO, contact.keys()[0]),
        };
        let touched = probe.distance_along(contact.normal);
        // A fast body may have left that surface far behind.
        if touched < -S::of(BURIED) {
            return false;
        }
        let glides = touched > -S::of(SKIN)
            && self.bodies[contact.edge.a].swinging() < S::of(RESTING_GAP)
            && Gap::between(&pair.a.hull, &pair.b.hull).distance > -S::of(SKIN);
        probe.b.hull = if glides {
            pair.b.hull.corner_facing(-normal, -contact.normal)
        } else {
            pair.b.hull
        };
        let distance = probe.distance_along(contact.normal);
        distance.magnitude() < S::of(SUNKEN) && distance > touched - S::of(RESTING_GAP)
    }

    /// Whether a pair only brushes corners, as at the seam of a floor.
    #[inline]
    pub(super) fn grazes(&self, keys: [Key; 2], pair: &Pair<S>, gap: &Gap<S>) -> bool {
        gap.at_corner
            && gap.grazes(
                &pair.a.hull,
                &pair.b.hull,
                pair.velocity(),
                pair.swing(),
                &|normal| self.is_hidden(keys, pair, normal),
            )
    }

    /// How long a hit waits for others at the same instant. A side goes before the corner next to
    /// it. Of the tiles that a plank lands on, the one under its centre goes first, or it would
    /// tip.
    #[inline(never)]
    pub(super) fn precedence(&self, other: Key, pair: &Pair<S>, hit: &Gap<S>) -> Frac<S> {
        let (a, b) = (&pair.a.hull, &pair.b.hull);
        let corner = Frac::from_q15(hit.at_corner.into());
        if a.form.is_point() || self.carrier(other).is_some() || pair.a.swing > S::of(RESTING_GAP) {
            return corner;
        }
        match off_center(pair, hit.normal) {
            aside if aside <= S::ZERO => return corner,
            // Rounding may have put its centre beside both tiles of a seam.
            aside if aside <= S::of(LAST_STEP) => return Frac::from_q15(2),
            _ => {}
        }
        // Its centre lands later by what rounding has tilted it.
        let closing = -hit.normal.dot(pair.velocity());
        let wait = match (a.flat_side(hit.normal), b.flat_side(-hit.normal)) {
            (Some(own), Some(ground)) if closing > S::ZERO => {
                let lead = own.perp().cos(ground).abs() * a.form.core_reach().doubled(1);
                Frac::ratio(lead.at_most(S::of(SKIN / 2.0)), closing).min(Frac::one())
            }
            _ => Frac::ZERO,
        };
        wait + Frac::from_q15(3)
    }

    /// Where a pair touches. One that has sunk in at a seam is measured from the open side. A round
    /// shape counts as on a static side up to [`OVERRUN`] past its end.
    #[inline(never)]
    pub(super) fn manifold(&self, keys: [Key; 2], pair: &Pair<S>) -> Manifold<S> {
        let mut manifold = Manifold::between(&pair.a.hull, &pair.b.hull);
        if self.is_hidden(keys, pair, manifold.gap.normal)
            && let Some(open) = self.open_side(keys, pair)
            && open.gap.distance < -S::of(SKIN)
        {
            manifold = open;
        }
        if self.carrier(keys[1]).is_some() {
            return manifold;
        }
        let (gap, radius) = (&mut manifold.gap, pair.a.hull.form.radius);
        if gap.at_corner && radius > S::ZERO && gap.distance > -S::of(SKIN) {
            gap.normal = -pair
                .b
                .hull
                .corner_normal(-gap.normal, radius, S::of(OVERRUN));
        }
        if gap.along_b {
            return manifold;
        }
        if let Some(side) = pair.b.hull.flat_side(-manifold.gap.normal) {
            // A box that slides fast would hop on every seam if its own slightest tilt set the
            // normal.
            manifold.gap.normal = -side;
        } else if manifold.gap.at_corner
            && let Some(ramp) = self.ramp(keys, pair, &manifold.gap)
        {
            manifold = Manifold::across(ramp, &pair.a.hull, &pair.b.hull);
        }
        manifold
    }

    /// [`Self::manifold`] at an impact. Rounding its time can carry a body from a tile's side just onto
    /// a seam.
    #[inline(never)]
    pub(super) fn struck_manifold(&self, keys: [Key; 2], pair: &Pair<S>) -> Manifold<S> {
        let mut manifold = self.manifold(keys, pair);
        if self.is_hidden(keys, pair, manifold.gap.normal)
            && let Some(open) = self.open_side(keys, pair)
        {
            manifold = open;
        }
        manifold
    }

    /// The normal of a round body's contact with a static corner. In the tick after it has left a side
    /// that is still the side's, since it may not have found the next piece of floor yet.
    #[inline(never)]
    pub(super) fn overrun_normal(
        contact: &Contact<S>,
        Pair { a, b }: &Pair<S>,
        normal: Dir<S>,
    ) -> Dir<S> {
        let overrun = a.velocity.taxicab() + S::of(OVERRUN);
        let side = -b.hull.corner_normal(-normal, a.hull.form.radius, overrun);
        // How far the body is below that side, where it would run into the corner unseen.
        let drop = (Frac::one() - side.cos(normal)) * (a.hull.form.radius + b.hull.form.radius);
        if side == contact.normal && drop < S::of(SKIN) {
            side
        } else {
            normal
        }
    }

    /// Where a body's corner meets a static one across `gap`, the gap along the static shape's own
    /// side, unless that is more in the way. Or a ramp's tip would stop a box dead.
    #[inline(never)]
    fn ramp(&self, keys: [Key; 2], pair: &Pair<S>, gap: &Gap<S>) -> Option<Gap<S>> {
        let is_no_side = |normal: Dir<S>| {
            pair.b.hull.flat_side(-normal).is_none() || self.is_hidden(keys, pair, normal)
        };
        let parting = |gap: &Gap<S>| gap.normal.dot(pair.velocity());
        Gap::along_open_side(&pair.a.hull, &pair.b.hull, &is_no_side).filter(|ramp| {
            ramp.distance > gap.distance - S::of(SKIN)
                && parting(ramp) > parting(gap) - S::of(TOUCH)
        })
    }

    /// For a pair that meets at a seam: how soon after `now` it strikes, or else must be looked at
    /// again. The flag is set for a strike. It is `None` for a body that is passing through.
    #[inline(never)]
    pub(super) fn pass_seam(
        &self,
        keys: [Key; 2],
        now: Frac<S>,
        is_one_way: bool,
    ) -> Option<(Frac<S>, bool)> {
        let (pair, left) = (&mut self.placed(keys, now), Frac::one() - now);
        self.add_turning(pair, keys);
        let is_on_top =
            |gap: Gap<S>| gap.distance > -S::of(SUNKEN) && self.faces_solid_side(keys, &gap, now);
        if is_one_way && !self.open_gap(keys, pair).is_some_and(is_on_top) {
            return None;
        }
        let floor = self
            .surface(keys[0])
            .half_thickness::<S>()
            .halved(1)
            .at_most(S::of(HARD_FLOOR));
        // Any deeper in a one-way surface, and a body with no contact would count as passing
        // through.
        let slack = floor.at_most(if is_one_way {
            S::of(SKIN / 2.0)
        } else {
            S::of(SLACK)
        });
        let speed = pair.velocity().taxicab().plus(pair.swing());
        let mut outcome = (Frac::ratio(S::of(SLACK), speed).min(Frac::one()), false);
        if let Some(open) = self.open_side(keys, pair) {
            for touch in open.touches() {
                let room = (touch.distance + slack).at_least(S::ZERO);
                let closing = pair.closing_at(open.place(touch.offset), open.gap.normal);
                if left * closing > room + S::of(TOUCH) && outcome.0 * closing >= room {
                    outcome = (Frac::ratio(room, closing), true);
                }
            }
        }
        // A sharp tip can reach a tile by its seams alone, but sinks into it no deeper than
        // elsewhere.
        let deepest = -floor - S::of(RATCHET / 2.0);
        Some(
            match pair.sweep(pair.exact_gap(S::ONE), deepest, outcome.0.min(left)) {
                Sweep::Clear => outcome,
                Sweep::Hit(time, _) => (time, true),
                Sweep::Unfinished(time) => (time, false),
            },
        )
    }

    /// Where a pair touches if its seams are left out, unless it only seems deep from there.
    #[inline(never)]
    pub(super) fn open_side(&self, keys: [Key; 2], pair: &Pair<S>) -> Option<Manifold<S>> {
        let mut open = Manifold::across(self.open_gap(keys, pair)?, &pair.a.hull, &pair.b.hull);
        open.is_partial = true;
        // Only what lies over this shape counts, not a corner that hangs past the ground's end.
        open.gap.distance = open
            .touches()
            .iter()
            .fold(S::ONE, |least, touch| least.at_most(touch.distance));
        let is_beside =
            pair.a.hull.form.is_point() && off_center(pair, open.gap.normal) > S::of(LAST_STEP);
        // What was put inside a tile leaves by an open side, however far that is.
        let is_buried = || {
            keys[1].tile().is_some()
                && Gap::between(&pair.a.hull, &pair.b.hull).distance < -S::of(BURIED)
        };
        ((open.gap.distance > -S::of(BURIED) || is_buried())
            && !is_beside
            && !self.is_hidden(keys, pair, open.gap.normal))
        .then_some(open)
    }

    #[inline(never)]
    fn open_gap(&self, keys: [Key; 2], pair: &Pair<S>) -> Option<Gap<S>> {
        Gap::along_open_side(&pair.a.hull, &pair.b.hull, &|normal| {
            self.is_hidden(keys, pair, normal)
        })
    }
}

/// How far the first shape's centre lies beside the second, as seen along `normal`.
#[inline(never)]
fn off_center<S: Scalar>(Pair { a, b }: &Pair<S>, normal: Dir<S>) -> S {
    let along = normal.perp();
    let aside = along.dot(a.pivot - b.hull.form.center);
    aside.magnitude() - b.hull.extent(if aside < S::ZERO { -along } else { along })
}

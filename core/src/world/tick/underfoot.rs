//! The dynamic bodies that a character walks on.
//!
//! A character's body is kinematic, and so would weigh more than any lift can raise. So its ground
//! takes no notice of it, and its next move sets it on top again.

use crate::collision::{Gap, Pair};
use crate::dynamics::{BodyFlags, Key, SurfaceFlags};
use crate::num::{Dir, Frac, Scalar};
use crate::world::Engine;
use crate::world::events::meeting_place;

impl<S: Scalar> Engine<'_, S> {
    /// Whether one of a pair is a character, and the other a held body that is under its feet. What
    /// flies freely bounces off them.
    #[inline(never)]
    pub(super) fn is_underfoot(&self, keys: [Key; 2], pair: &Pair<S>, gap: &Gap<S>) -> bool {
        let flags = |key: Key| {
            self.fixtures
                .get(key.index())
                .map_or(SurfaceFlags::empty(), |fixture| fixture.surface.flags)
        };
        let (walker, ground, [own, key], down) = if flags(keys[0]).contains(SurfaceFlags::WALKER) {
            (&pair.a.hull, &pair.b.hull, keys, gap.normal.y)
        } else if flags(keys[1]).contains(SurfaceFlags::WALKER) {
            (
                &pair.b.hull,
                &pair.a.hull,
                [keys[1], keys[0]],
                -gap.normal.y,
            )
        } else {
            return false;
        };
        let (body, center) = (self.body(self.carrier(key)), walker.form.center.y);
        let height = walker.extent(Dir::x_axis().perp()) + walker.form.radius;
        let is_below = down > Frac::of(0.5);
        let is_ground = || match body.first_joint.is_some() {
            // The straight way up a step cuts its corner.
            true => is_below || meeting_place(pair).0.y > center + height.halved(1),
            // A pebble must not roll in under a round foot.
            false => is_below && !flags(own).contains(SurfaceFlags::SURE_FOOTED),
        };
        !body.is(BodyFlags::FREE) && (ground.form.center.y > center + height || is_ground())
    }
}

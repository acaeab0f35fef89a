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
        let walks = |key: Key| {
            let fixture = self.fixtures.get(key.index());
            fixture.is_some_and(|fixture| fixture.surface.is(SurfaceFlags::WALKER))
        };
        let (walker, ground, key, down) = if walks(keys[0]) {
            (&pair.a.hull, &pair.b.hull, keys[1], gap.normal.y)
        } else if walks(keys[1]) {
            (&pair.b.hull, &pair.a.hull, keys[0], -gap.normal.y)
        } else {
            return false;
        };
        let (body, center) = (self.body(self.carrier(key)), walker.form.center.y);
        let height = walker.extent(Dir::x_axis().perp()) + walker.form.radius;
        // The straight way up a step cuts its corner.
        let is_step = || {
            ground.form.center.y > center + height
                || body.first_joint.is_some() && meeting_place(pair).0.y > center + height.halved(1)
        };
        !body.is(BodyFlags::FREE) && (down > Frac::of(0.5) || is_step())
    }
}

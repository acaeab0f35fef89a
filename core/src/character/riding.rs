//! How platforms carry a character, and how other kinematic bodies shove it.

use super::mover::Mover;
use crate::collision::Bounds;
use crate::dynamics::{BodyState, Key, Link, Slots};
use crate::num::{Scalar, Vec2};
use crate::toolkit::Cast;
use crate::world::Moment;

/// How far it looks around, in px, unless a kinematic body may come further in one tick.
const LOOKOUT: i16 = 16;

/// The longest move that the world gives a character in one tick, in px along each axis.
const LONGEST_RIDE: f32 = 1_024.0;

impl<S: Scalar> Mover<'_, '_, S> {
    /// Lets the world move the character, which then means to go `own_way`. Gives what its ground
    /// added, in px a tick.
    #[inline(never)]
    pub fn ride(&mut self, own_way: Vec2<S>) -> Vec2<S> {
        let (scene, ground) = (self.scene, self.last_ground());
        let carried = scene
            .bodies
            .at(ground)
            .map_or(Vec2::ZERO, |body| self.carried_by(body));

        // Most moves on a tile map are far from any shape, and need no second look for one.
        let lookout = LOOKOUT.max(scene.state.longest_step);
        let reach = self
            .half_size
            .map(|half| half + S::from_int(lookout.into()));
        let around = Bounds::swept(self.place(), reach, carried + own_way);
        let (mut way, mut is_clear, mut is_calm) = (carried, true, true);
        if scene.body(ground).is_dynamic() {
            way.y = S::ZERO;
        } else {
            self.floor_speed = carried;
        }
        scene.each_fixture(&around, |link, fixture| {
            if scene.admits(&self.filter, fixture) {
                is_clear = false;
                if scene.body(fixture.surface.body).is_on_its_way() {
                    is_calm = false;
                    if fixture.surface.body != ground {
                        way = self.shoved(way, link);
                    }
                }
            }
        });
        self.clear = is_clear.then_some(around);
        if way != Vec2::ZERO {
            (self.moment, self.forced) = (Moment::Now, Vec2::new(way.x - carried.x, way.y));
            self.glide(way, false);
        }
        let lookout = if is_calm {
            0
        } else {
            lookout + way.taxicab().floor_px() as i16
        };
        self.moment = Moment::AfterTick(lookout);
        carried
    }

    #[inline(never)]
    fn carried_by(&self, body: &BodyState<S>) -> Vec2<S> {
        let arm = Vec2::new(self.place().x, self.feet()).minus(body.position);
        let step = limited(body.motion.linear.plus(arm.perp() * body.spin()));
        if body.is_dynamic() {
            // It may land within the tick, so it is not followed down.
            Vec2::new(step.x, step.y.at_most(S::ZERO))
        } else if body.is_on_its_way() {
            step
        } else {
            Vec2::ZERO
        }
    }

    /// A dynamic body is met where it is now, so what stands on one rises with it after its move.
    #[inline(always)]
    pub fn rise_with(&mut self, ground: &BodyState<S>) {
        self.sweep(Vec2::new(S::ZERO, self.carried_by(ground).y));
    }

    /// Adds to `way` what it takes to keep ahead of a kinematic body's fixture.
    #[inline(never)]
    fn shoved(&self, way: Vec2<S>, fixture: Link) -> Vec2<S> {
        let found = self.scene.found(Key::of(fixture), Moment::Now);
        let cast = Cast::new(
            &self.figure,
            way - self.scene.body(found.body).motion.linear,
        );
        match self.meet(&cast, &found) {
            Some(stop) if stop.depth == S::ZERO => {
                limited(way + stop.normal.times(stop.normal.dot(stop.offset - cast.by)))
            }
            _ => way,
        }
    }

    /// A character that leaves a platform keeps the platform's velocity. It keeps a downward one
    /// only to drop through, since that would take away from a jump.
    pub fn step_off(&mut self, carried: Vec2<S>) {
        if self.footing.is_none() && carried != Vec2::ZERO {
            let fall = if self.character.is_dropping {
                carried.y
            } else {
                carried.y.at_most(S::ZERO)
            };
            let kept = Vec2::new(carried.x, fall).map(|part| part.times_int(self.rate));
            self.movement.velocity = self.movement.velocity.plus(kept);
        }
    }
}

fn limited<S: Scalar>(way: Vec2<S>) -> Vec2<S> {
    way.map(|part| part.within(S::of(LONGEST_RIDE)))
}

//! How a character goes along floors, walls and ceilings, and up and down steps.

use super::mover::{Blocker, Mover, up};
use super::{Footing, Obstacle};
use crate::dynamics::{Key, TileShape};
use crate::num::{Dir, Frac, Scalar, Vec2};
use crate::tuning::{SLOP, TOUCH};
use crate::world::Part;

/// The most surfaces that one move slides along. What is left of it after that is dropped.
const SLIDES: u32 = 6;

/// The most that a slope takes a walk up or down in one tick, in px: about the top speed.
const LONGEST_CLIMB: f32 = 512.0;

/// How far a drop goes at once, in px: too deep to stand on the platform again.
const DROP: f32 = 1.0 / 8.0;

impl<S: Scalar> Mover<'_, '_, S> {
    /// Slides along everything alike. `is_own_move` says whether to push and report what it meets.
    #[inline(never)]
    pub fn glide(&mut self, mut way: Vec2<S>, is_own_move: bool) {
        let wish = way;
        for _ in 0..SLIDES {
            let Some(blocker) = self.sweep(way) else {
                return;
            };
            let normal = blocker.1.normal;
            if is_own_move {
                let excess = normal.dot(self.movement.velocity) + self.press(&blocker);
                self.movement.velocity -= normal.times(excess.at_most(S::ZERO));
                self.movement.wall = self.obstacle(blocker.0, normal);
            }
            way = along(way - blocker.1.offset, normal);
            // In a corner, each wall would turn the move back into the other.
            if is_spent(way) || way.dot(wish) < S::ZERO {
                return;
            }
        }
    }

    /// A move under gravity, where floors differ from walls and ceilings.
    #[inline(never)]
    pub fn travel(&mut self, mut way: Vec2<S>) {
        let (character, start) = (self.character, self.place());
        let is_rising = self.movement.velocity.y < S::ZERO;
        let footing = self
            .last_footing()
            .copied()
            .filter(|footing| !footing.is_wedge && !is_rising);
        let mut is_walking = footing.is_some();
        if let Some(Footing { normal, belt, .. }) = footing {
            let belt = if belt == S::ZERO {
                belt
            } else {
                -normal.y * belt.over_int(self.rate)
            };
            self.floor_speed.x += belt;
            way = on_slope(way.x + belt, normal);
            if character.is_dropping && self.sweep(Vec2::new(S::ZERO, S::of(DROP))).is_none() {
                is_walking = false;
            } else {
                // The ground takes its fall, which must not weaken a push.
                self.movement.velocity.y = S::ZERO;
            }
        }
        let stride = way.x.magnitude();

        let mut last_wall = Frac::ZERO;
        for _ in 0..SLIDES {
            if is_walking && way == Vec2::ZERO {
                break;
            }
            let Some(blocker) = self.sweep(way) else {
                break;
            };
            let normal = blocker.1.normal;
            way -= blocker.1.offset;
            let floor = if is_walking {
                self.is_level(normal).then_some(normal)
            } else {
                self.floor(&blocker)
            };
            if let Some(floor) = floor {
                (way, is_walking) = (on_slope(way.x, floor), !is_rising);
            } else if self.is_level(-normal)
                && !(is_walking && self.dynamic_body(blocker.0).is_some())
            {
                self.movement.ceiling = self.obstacle(blocker.0, normal);
                self.movement.velocity.y = self.movement.velocity.y.at_least(-self.press(&blocker));
                way = along(way, normal);
                if is_walking {
                    (way, self.movement.velocity.x) = (Vec2::ZERO, S::ZERO);
                }
            } else if is_walking && way.x.magnitude() <= S::of(TOUCH) && blocker.1.time > S::ZERO {
                // It has only just reached what may be a step, which the next move will try.
                break;
            } else if let Some(rest) = is_walking.then(|| self.step_up(&blocker, way.x)).flatten() {
                way = Vec2::new(rest, S::ZERO);
            } else {
                way = self.meet_wall(&blocker, if is_walking { Vec2::ZERO } else { way });
                let is_opposite =
                    !last_wall.is_zero() && (last_wall < Frac::ZERO) != (normal.x < Frac::ZERO);
                if is_opposite && normal.y < Frac::ZERO && way.y > S::ZERO {
                    return self.stand_on(blocker.0, up(), true);
                }
                last_wall = normal.x;
            }
            if is_spent(way) {
                break;
            }
        }
        if is_walking {
            let rise = (start.y - self.place().y).at_least(S::ZERO);
            self.snap(character.snap_distance + rise + stride.doubled(1));
        }
    }

    /// Stops the part of the move that goes into a wall, and gives what is left. So a character
    /// neither climbs a steep slope nor clings to it.
    #[inline(never)]
    fn meet_wall(&mut self, blocker: &Blocker<S>, mut way: Vec2<S>) -> Vec2<S> {
        let normal = blocker.1.normal;
        let (giving_way, speed) = (self.press(blocker), self.movement.velocity.x);
        (self.movement.velocity.x, way.x) = if normal.x < Frac::ZERO {
            (speed.at_most(giving_way), way.x.at_most(S::ZERO))
        } else {
            (speed.at_least(-giving_way), way.x.at_least(S::ZERO))
        };
        self.movement.wall = self.obstacle(blocker.0, normal);
        along(way, normal)
    }

    /// Lifts the character, moves it on and sets it down. If that ends on a floor, it gives what
    /// is left of `stride`.
    #[inline(never)]
    fn step_up(&mut self, (wall, _): &Blocker<S>, stride: S) -> Option<S> {
        let (start, feet) = (self.place(), self.feet());
        let hull = &self.scene.found(*wall, self.moment).placed.hull;
        // Even with no step height, it gets over the lips that rounding leaves.
        let highest = self.character.step_height + S::of(SLOP / 2.0);
        let top = hull
            .form
            .center
            .y
            .plus(-hull.extent(up()) - hull.form.radius);
        let height = feet.plus(-top);
        // A loose thing on the floor is pushed. One that is joined or sunk in is part of the ground.
        let is_loose = hull.form.center.y <= feet
            && self
                .dynamic_body(*wall)
                .is_some_and(|body| body.first_joint.is_none());
        if is_loose || (height > highest && wall.tile().is_some()) {
            return None;
        }
        self.sweep(up().times(height.at_most(highest)));
        self.sweep(Vec2::new(stride, S::ZERO));
        let moved = self.place() - start;
        let landing = self.sweep(Vec2::new(S::ZERO, S::of(SLOP) - moved.y));
        // A round foot can rest on an edge that is higher than the foot has been lifted.
        let is_a_step = |landing: &Blocker<S>| {
            self.floor(landing).is_some()
                && (!self.is_round() || feet - self.touch(landing).y <= highest + S::of(SLOP / 2.0))
        };
        if moved.x.magnitude() >= stride.magnitude().at_most(S::of(TOUCH))
            && landing.as_ref().is_none_or(is_a_step)
        {
            return Some(stride - moved.x);
        }
        self.figure.hull.form.center = start;
        None
    }

    /// Sets the character down on a floor within `depth` below it, if there is one.
    #[inline(never)]
    fn snap(&mut self, depth: S) {
        if !self.character.is_dropping && self.keep_footing().is_some() {
            return;
        }
        let start = self.place();
        // It stood on a one-way tile as its box would. A slope is further from its round foot.
        let is_one_way =
            |(column, row)| self.scene.level.tiles.get(column, row).shape == TileShape::OneWay;
        let rounding = match self.last_footing().and_then(|footing| footing.key.tile()) {
            Some(tile) if is_one_way(tile) => self.figure.hull.form.radius,
            _ => S::ZERO,
        };
        let depth = depth + S::of(SLOP);
        if let Some(blocker) = self.sweep(Vec2::new(S::ZERO, depth + rounding))
            && let Some(normal) = self.floor(&blocker)
            && (rounding == S::ZERO || blocker.1.offset.y <= depth + normal.x.abs() * rounding)
        {
            return self.stand_on(blocker.0, normal, false);
        }
        self.figure.hull.form.center = start;
        self.movement.velocity.y = S::ZERO;
    }

    /// Mostly the tile that it stood on, or the next one on a level floor, is right under it. Then
    /// nothing can be nearer.
    #[inline(always)]
    fn keep_footing(&mut self) -> Option<()> {
        let Footing { key, normal, .. } = *self.character.footing.as_ref()?;
        let (column, row) = key.tile()?;
        self.settle_on(column, row, normal).or_else(|| {
            let ahead = if self.place().x < self.start.x { -1 } else { 1 };
            let next = column
                .checked_add_signed(ahead)
                .filter(|_| normal.x.is_zero())?;
            self.settle_on(next, row, normal)
        })
    }

    /// Stands on a tile, if that has a floor with this normal right under its foot.
    #[inline(never)]
    fn settle_on(&mut self, column: u16, row: u16, normal: Dir<S>) -> Option<()> {
        let tile = self.scene.level.tiles.get(column, row);
        let figure = &self.figure.hull;
        if !self.filter.admits_tile(&tile)
            || !figure.corners.is_empty()
            || !figure.form.axis.is_upright()
        {
            return None;
        }
        // Each floor of a tile runs through its middle, or along its top.
        let floor = self.scene.level.tiles.hull(column, row, tile.shape).form;
        let place = figure.form.center.minus(floor.center);
        let half = self.half_size.map(|half| half - figure.form.radius);
        let (foot, height) = match tile.shape {
            _ if !place.is_within(S::of(8_000.0)) => return None,
            TileShape::Solid | TileShape::OneWay if normal.x.is_zero() => {
                let nearest = (place.x.magnitude() - half.x).at_least(S::ZERO);
                (nearest, -place.y - self.half_size.y - floor.half.y)
            }
            TileShape::SlopeUp | TileShape::SlopeDown if normal == slope_normal(tile.shape) => {
                let uphill = if normal.x < Frac::ZERO {
                    place.x
                } else {
                    -place.x
                };
                let rounding = -normal.y * figure.form.radius;
                let foot = Vec2::new(uphill + half.x + rounding, place.y + half.y + rounding);
                (foot.x.magnitude(), -foot.x - foot.y)
            }
            _ => return None,
        };
        let is_underfoot = foot < floor.half.x - S::of(TOUCH) && height.magnitude() <= S::of(TOUCH);
        is_underfoot.then(|| {
            self.advance(Vec2::new(S::ZERO, height));
            self.stand_on(Key::of_tile(column, row), normal, false);
        })
    }

    #[inline(never)]
    fn stand_on(&mut self, key: Key, normal: Dir<S>, is_wedge: bool) {
        let (part, belt) = match key.tile() {
            Some((column, row)) => {
                let tile = self.scene.level.tiles.get(column, row);
                (
                    Part {
                        tile: Some((column, row)),
                        tag: tile.tag,
                        ..Part::default()
                    },
                    tile.surface().material.conveyor_speed(),
                )
            }
            None => (
                self.scene.part(key),
                self.scene.fixtures[key.fixture()]
                    .surface
                    .material
                    .conveyor_speed(),
            ),
        };
        let generation = part.shape.map_or(0, |shape| shape.generation);
        self.footing = Some(Footing {
            key,
            generation,
            normal,
            belt,
            is_wedge,
        });
        self.movement.ground = Some(Obstacle {
            part,
            normal: normal.to_vec2(),
        });
        self.movement.velocity.y = S::ZERO;
    }

    /// Whether a surface is level enough to stand on.
    fn is_level(&self, normal: Dir<S>) -> bool {
        -normal.y >= self.character.least_level
    }

    /// The normal of the floor that the character has come down on, if it is one.
    #[inline]
    fn floor(&self, blocker: &Blocker<S>) -> Option<Dir<S>> {
        match blocker.1.normal {
            normal if self.is_level(normal) => Some(normal),
            normal if self.is_round() && normal.y < -Frac::of(1.0 / 16.0) => self.ledge(blocker),
            _ => None,
        }
    }

    /// A round foot meets the edge of a floor at a steep angle, and can stand there all the same.
    #[inline(never)]
    fn ledge(&self, blocker: &Blocker<S>) -> Option<Dir<S>> {
        let (hull, touch) = (
            &self.scene.found(blocker.0, self.moment).placed.hull,
            self.touch(blocker),
        );
        let top = hull
            .form
            .axis
            .turn(hull.side_facing(hull.form.axis.unturn(up())).normal);
        let below_top = hull.extent(top) + hull.form.radius - top.dot(touch - hull.form.center);
        let is_underfoot = self.feet() - touch.y <= self.character.step_height + S::of(SLOP);
        (self.is_level(top) && below_top <= S::of(SLOP) && is_underfoot).then_some(top)
    }

    /// Where the character touches what has just stopped it.
    fn touch(&self, (key, _): &Blocker<S>) -> Vec2<S> {
        self.figure
            .touch(Vec2::ZERO, &self.scene.found(*key, self.moment).placed)
    }
}

fn slope_normal<S: Scalar>(slope: TileShape) -> Dir<S> {
    let part = Frac::of(core::f32::consts::FRAC_1_SQRT_2);
    Dir {
        x: if slope == TileShape::SlopeUp {
            -part
        } else {
            part
        },
        y: -part,
    }
}

fn is_spent<S: Scalar>(way: Vec2<S>) -> bool {
    way.is_within(S::of(TOUCH / 16.0))
}

/// `way` without the part that goes into a surface. It leans outwards by more than the rounding
/// of the normal, which would otherwise run it into the same surface again.
#[inline(never)]
fn along<S: Scalar>(way: Vec2<S>, normal: Dir<S>) -> Vec2<S> {
    let lean = if normal.is_upright() {
        S::ZERO
    } else {
        way.taxicab().halved(13)
    };
    way + normal.times((lean - normal.dot(way)).at_least(S::ZERO))
}

/// The move along a floor that goes `stride` px to the right. It leans upwards, as [`along`] does.
#[inline]
fn on_slope<S: Scalar>(stride: S, normal: Dir<S>) -> Vec2<S> {
    if normal.x.is_zero() {
        return Vec2::new(stride, S::ZERO);
    }
    // A fraction holds an eighth of the steepest slope.
    let eighth = Frac::ratio(normal.x.to_scalar(), -normal.y.to_scalar().doubled(3));
    let way = Vec2::new(
        stride,
        (eighth * stride).doubled(3) - stride.magnitude().halved(11),
    );
    match way.y.magnitude() {
        climb if climb > S::of(LONGEST_CLIMB) => Frac::ratio(S::of(LONGEST_CLIMB), climb) * way,
        _ => way,
    }
}

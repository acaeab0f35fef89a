//! One move in the making: where the character has got to, and what blocks it from there.

use super::{Character, Footing, Movement, Obstacle};
use crate::collision::Bounds;
use crate::dynamics::{BodyState, Key, Link, Slots};
use crate::limits::MAX_POSITION;
use crate::num::{Angle, Dir, Fine, Scalar, Vec2};
use crate::toolkit::{Cast, Placed, Stop};
use crate::tuning::{GENTLE, POINT_SLOP, RATCHET, TOUCH};
use crate::world::{Found, Moment, QueryFilter, Scene, Walk};

/// The most pushes out of overlaps in one move.
const ESCAPES: u32 = 4;

/// An overlap that is left deeper than this, in px, is a crush.
const CRUSH_DEPTH: f32 = 0.5;

/// How deep a dynamic body may come to rest in the character, in px.
const LEANING_DEPTH: f32 = POINT_SLOP + RATCHET;

/// A one-way platform that turns or bobs keeps its rider up to this deep in it, in px.
const ONE_WAY_GRIP: f32 = 2.0;

pub(super) struct Mover<'m, 'a, S: Scalar> {
    pub scene: &'m Scene<'a, S>,
    pub character: &'m Character<S>,
    pub filter: QueryFilter,
    /// The character's shape, where it has got to.
    pub figure: Placed<'a, S>,
    pub start: Vec2<S>,
    /// Half of the size of the box around the figure.
    pub half_size: Vec2<S>,
    pub rate: u16,
    /// Where the things in its way are taken to be.
    pub moment: Moment,
    /// The move out of the deepest overlap that a sweep has started in.
    pub overlap: Option<(Dir<S>, S)>,
    pub footing: Option<Footing<S>>,
    pub movement: &'m mut Movement<S>,
    /// A box around it in which there is nothing but tiles.
    pub clear: Option<Bounds>,
    pub push: Option<Push<S>>,
    /// How a platform or a conveyor carries it, in px a tick. It pushes on top of that. A dynamic
    /// ground does not count, since nothing would push back at what a push speeds up.
    pub floor_speed: Vec2<S>,
    /// How a kinematic body lifts or shoves it. Loose things in that way must yield.
    pub forced: Vec2<S>,
}

/// What a move does to a dynamic body. Speeds are in px a tick.
#[derive(Clone, Copy)]
pub(super) struct Push<S> {
    pub shape: Key,
    /// Out of the body.
    pub normal: Dir<S>,
    pub change: S,
    /// How fast the two met, if the body came at the character.
    pub blow: Option<S>,
}

/// Something in the way, and where.
pub(super) type Blocker<S> = (Key, Stop<S>);

pub(super) fn up<S: Scalar>() -> Dir<S> {
    -Dir::x_axis().perp()
}

impl<'m, 'a, S: Scalar> Mover<'m, 'a, S> {
    #[inline]
    pub fn new(
        scene: &'m Scene<'a, S>,
        character: &'m Character<S>,
        body: &BodyState<S>,
        movement: &'m mut Movement<S>,
    ) -> Self {
        let fixture = &scene.fixtures[body.first_fixture];
        let mut figure = Placed {
            hull: scene.level.hull(fixture),
            fine: Fine::default(),
        };
        if body.angle == Angle::ZERO {
            figure.hull.form.center += body.position;
        } else {
            figure = scene.found(Key::of(body.first_fixture), Moment::Now).placed;
        }
        Self {
            scene,
            character,
            filter: fixture.surface.filter.except(character.body),
            figure,
            start: figure.hull.form.center,
            half_size: figure.half_size(),
            rate: scene.state.settings.rate(),
            moment: Moment::Now,
            overlap: None,
            footing: None,
            movement,
            clear: None,
            push: None,
            floor_speed: Vec2::ZERO,
            forced: Vec2::ZERO,
        }
    }

    /// First the world moves the character, and then it moves itself through the world as the
    /// tick will leave it. Returns whether it ends on ground that is not dynamic.
    pub fn run(&mut self) -> bool {
        let way = self.movement.velocity.map(|part| part.over_int(self.rate));
        let carried = self.ride(way);
        if self.character.is_top_down {
            self.glide(way, true);
        } else {
            self.travel(way);
            self.step_off(carried);
        }
        if self.overlap.is_some() {
            self.escape();
        }
        let Some(footing) = self.footing else {
            return false;
        };
        let ground = self.dynamic_body(footing.key);
        if let Some(ground) = ground {
            self.rise_with(ground);
        }
        ground.is_none()
    }

    pub fn place(&self) -> Vec2<S> {
        self.figure.hull.form.center
    }

    pub fn advance(&mut self, by: Vec2<S>) {
        self.figure.hull.form.center += by;
    }

    /// The y of its lowest point.
    pub fn feet(&self) -> S {
        self.place().y + self.half_size.y
    }

    /// The whole move, for a body at `position`. It stops short of the edge of the range.
    pub fn finish(&mut self, position: Vec2<S>) -> Vec2<S> {
        let (wanted, edge) = (self.place() - self.start, S::from_int(MAX_POSITION - 1));
        let step = wanted.zip(position, |step, at| {
            step.at_most((edge - at).at_least(S::ZERO))
                .at_least((-edge - at).at_most(S::ZERO))
        });
        let unless_cut = |speed: S, cut: S| if cut == S::ZERO { speed } else { S::ZERO };
        self.movement.velocity = self.movement.velocity.zip(wanted - step, unless_cut);
        step
    }

    /// Moves by `by`, or up to the first thing in the way.
    #[inline(never)]
    pub fn sweep(&mut self, by: Vec2<S>) -> Option<Blocker<S>> {
        let (cast, scene, mut overlap) = (&Cast::new(&self.figure, by), self.scene, self.overlap);
        let judge = &mut |found: &Found<S>| {
            if self.moment == Moment::Now && scene.body(found.body).is_on_its_way() {
                return None;
            }
            let stop = self.meet(cast, found)?;
            let is_dynamic = scene.body(found.body).is_dynamic();
            let yields = is_dynamic && stop.normal.dot(self.forced) < -S::of(TOUCH);
            if yields && self.moment == Moment::Now {
                return None;
            }
            if stop.depth == S::ZERO {
                return Some(stop);
            }
            // Where the nearest way out of a tile leads into the next, all that is left is up.
            let is_exposed = scene.is_exposed(found, stop.normal);
            let depth = if is_exposed { stop.depth } else { S::ZERO };
            // A body that leans on the character rests a little way in, and must not shove it along.
            let is_leaning = yields || is_dynamic && depth < S::of(LEANING_DEPTH);
            if !is_leaning && overlap.is_none_or(|(_, deepest)| depth > deepest) {
                overlap = Some((stop.normal, depth));
            }
            (is_exposed && stop.normal.dot(by) < -S::of(TOUCH)).then_some(stop)
        };
        let mut walk = Walk {
            scene,
            cast,
            filter: &self.filter,
            moment: self.moment,
            judge: Some(judge),
            first: None,
        };
        walk.run(self.clear.as_ref());
        let blocker = walk.first;
        self.overlap = overlap;
        self.advance(blocker.as_ref().map_or(by, |(_, stop)| stop.offset));
        blocker
    }

    /// Where `cast` meets something, by the rules for seams and one-way surfaces.
    #[inline(never)]
    pub fn meet(&self, cast: &Cast<S>, found: &Found<S>) -> Option<Stop<S>> {
        let is_one_way = found.solid_side.is_some();
        if is_one_way && (self.character.is_dropping || self.started_in(found)) {
            return None;
        }
        let stop = if is_one_way && found.key.tile().is_some() && self.is_round() {
            // A round end that is partly through one tile would catch on the end of the next.
            let square = Placed::upright(self.place(), self.half_size, S::ZERO);
            Cast::new(&square, cast.by).against(&found.placed)?
        } else {
            cast.against(&found.placed)?
        };
        let is_real = match (stop.depth > S::ZERO, is_one_way) {
            (true, false) => true,
            (true, true) if stop.depth > S::of(ONE_WAY_GRIP) || !self.stood_on(found.key) => false,
            _ => self.scene.is_exposed(found, stop.normal),
        };
        is_real.then_some(stop)
    }

    /// Whether the move began inside a moving platform, which the tick may take clear of it.
    fn started_in(&self, found: &Found<S>) -> bool {
        if !self.scene.body(found.body).is_on_its_way() || self.stood_on(found.key) {
            return false;
        }
        let (platform, mut figure) = (self.scene.found(found.key, Moment::Now), self.figure);
        figure.hull.form.center = self.start;
        figure.distance(&platform.placed) < -S::of(2.0 * TOUCH)
    }

    fn stood_on(&self, key: Key) -> bool {
        key.tile().is_none()
            && self
                .last_footing()
                .is_some_and(|footing| footing.key == key)
    }

    /// What it stood on after its last move, unless that is a shape which has been removed.
    pub fn last_footing(&self) -> Option<&'m Footing<S>> {
        let fixtures = self.scene.fixtures;
        let is_there = |footing: &&Footing<S>| {
            footing.key.tile().is_some()
                || fixtures
                    .at(footing.key.fixture())
                    .is_some_and(|fixture| fixture.generation == footing.generation)
        };
        self.character.footing.as_ref().filter(is_there)
    }

    /// The body that it stood on after its last move, or [`Link::NONE`].
    pub fn last_ground(&self) -> Link {
        self.last_footing().map_or(Link::NONE, |footing| {
            footing.key.carrier(self.scene.fixtures)
        })
    }

    /// The body that carries a shape, if that is dynamic.
    pub fn dynamic_body(&self, key: Key) -> Option<&'a BodyState<S>> {
        self.scene
            .bodies
            .at(key.carrier(self.scene.fixtures))
            .filter(|body| body.is_dynamic())
    }

    pub fn is_round(&self) -> bool {
        self.figure.hull.form.radius > S::ZERO
    }

    /// Pushes the character out of what it overlaps, but through nothing else.
    #[cold]
    fn escape(&mut self) {
        for attempt in 0..=ESCAPES {
            self.overlap = None;
            self.sweep(Vec2::ZERO);
            let Some((normal, depth)) = self.overlap else {
                return;
            };
            let is_buried = depth == S::ZERO;
            if attempt == ESCAPES {
                self.movement.is_crushed = is_buried || depth > S::of(CRUSH_DEPTH);
            } else {
                self.glide(
                    if is_buried {
                        up().times(self.half_size.y)
                    } else {
                        normal.times(depth)
                    },
                    false,
                );
            }
        }
    }

    #[inline(never)]
    pub fn obstacle(&self, key: Key, normal: Dir<S>) -> Option<Obstacle<S>> {
        Some(Obstacle {
            part: self.scene.part(key),
            normal: normal.to_vec2(),
        })
    }

    /// Pushes what is in the way if it is dynamic. Gives the speed, in px/s, at which it then
    /// gives way.
    #[inline(never)]
    pub fn press(&mut self, (key, stop): &Blocker<S>) -> S {
        let (scene, normal) = (self.scene, stop.normal);
        let link = key.carrier(scene.fixtures);
        let body = scene.body(link);
        // It cannot push the cart that it stands in.
        if !body.is_dynamic() || link == self.last_ground() {
            return S::ZERO;
        }
        let wanted = (-normal.dot(self.movement.velocity)).over_int(self.rate);
        let speed = -normal.dot(body.motion.linear - self.floor_speed);
        let most = self.character.strength * body.inverse_mass / f32::from(self.rate * self.rate);
        let most = S::from_float(most);
        // A flap takes only a part of a push, and would fall back by more than a slow walk gives.
        let lift = if body.first_joint.is_some() && wanted > S::ZERO {
            scene.state.settings.per_tick.gravity.taxicab().doubled(1)
        } else {
            S::ZERO
        };
        // What comes at it bounces as it would in the tick, and to stop that takes no strength.
        let blow = (speed < -S::of(GENTLE)).then(|| wanted.at_most(most).at_least(S::ZERO) - speed);
        let change = blow.map_or(
            (wanted + lift - speed).at_most(most).at_least(S::ZERO),
            |closing| {
                let own = scene.body(self.character.body.link).first_fixture;
                let [a, b] =
                    [own, key.fixture()].map(|shape| &scene.fixtures[shape].surface.material);
                closing + a.pair_bounciness::<S>(b) * closing
            },
        );
        if self.push.is_none() && change > S::ZERO {
            self.push = Some(Push {
                shape: *key,
                normal,
                change,
                blow,
            });
        }
        (speed + change)
            .at_most(wanted)
            .at_least(S::ZERO)
            .times_int(self.rate)
    }
}

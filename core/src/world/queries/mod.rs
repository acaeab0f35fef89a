//! Asking the world what is where.

mod corridor;
mod filter;
mod nearby;
mod walk;

pub use filter::QueryFilter;
pub(crate) use nearby::{Found, Moment};
pub(crate) use walk::Walk;

use super::{Part, WorldView};
use crate::collision::Outline;
use crate::geometry::Shape;
use crate::num::{Fixed, IntoVec2, Scalar, Vec2};
use crate::toolkit::{Cast, Placed, Stop, is_a_move, is_a_position, ray};
use crate::tuning::TOUCH;

/// What a ray or a moving shape meets first in a world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct WorldHit<S = Fixed> {
    /// The shape or tile.
    pub part: Part,
    /// The part of the way that is free, from 0 to 1.
    pub time: S,
    /// The move up to the hit. On a long way it is more precise than `time` can be.
    pub offset: Vec2<S>,
    /// Where the two touch.
    pub point: Vec2<S>,
    /// The unit vector out of what was hit.
    pub normal: Vec2<S>,
}

impl<S: Scalar> WorldHit<S> {
    /// The distance travelled up to the hit.
    pub fn distance(&self) -> S {
        self.offset.length()
    }
}

impl<S: Scalar> WorldView<S> {
    /// Calls `found` for each shape and tile that holds the point, edges included.
    ///
    /// ```
    /// use carom::{Body, Filter, Fixed, Shape, World};
    ///
    /// let mut world = World::<Fixed, 1, 1, 0>::new();
    /// let ball = world.add(Body::dynamic(Shape::circle(8)).at((40, 40)))?;
    /// let mut picked = None;
    /// world.at_point((43, 44), Filter::ALL, |part| picked = part.body);
    /// assert_eq!(picked, Some(ball));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn at_point(
        &self,
        point: impl IntoVec2<S>,
        filter: impl Into<QueryFilter>,
        mut found: impl FnMut(Part),
    ) {
        let point = point.into_vec2();
        if is_a_position(point) {
            self.report(&Placed::point(point), &filter.into(), true, &mut found);
        }
    }

    /// Calls `found` for each shape and tile that overlaps `shape`. Touching does not count.
    pub fn overlapping(
        &self,
        shape: &Shape<S>,
        filter: impl Into<QueryFilter>,
        mut found: impl FnMut(Part),
    ) {
        if let Some(probe) = Placed::of(shape, &mut Outline::new()) {
            self.report(&probe, &filter.into(), false, &mut found);
        }
    }

    /// The first thing on the ray from `from` to `to`. A ray that starts inside something hits it
    /// at time 0, so leave out the body that it comes from with
    /// [`Filter::except`](crate::Filter::except).
    ///
    /// ```
    /// use carom::{Body, Filter, Fixed, Shape, World, vec2};
    ///
    /// let mut world = World::<Fixed, 1, 2, 0>::new();
    /// let wall = world.add_static(Shape::segment((90, 0), (90, 240)))?;
    /// let guard = world.add(Body::dynamic(Shape::circle(8)).at((40, 40)))?;
    /// let hit = world.cast_ray((40, 40), (200, 40), Filter::ALL.except(guard)).unwrap();
    /// assert_eq!((hit.part.shape, hit.point), (Some(wall), vec2(90, 40)));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn cast_ray(
        &self,
        from: impl IntoVec2<S>,
        to: impl IntoVec2<S>,
        filter: impl Into<QueryFilter>,
    ) -> Option<WorldHit<S>> {
        let from = from.into_vec2();
        self.first_hit(
            &Placed::point(from),
            ray(from, to.into_vec2())?,
            &filter.into(),
        )
    }

    /// The first thing that `shape` meets as it moves by `by`, under the rules of [`Shape::cast`].
    pub fn cast_shape(
        &self,
        shape: &Shape<S>,
        by: impl IntoVec2<S>,
        filter: impl Into<QueryFilter>,
    ) -> Option<WorldHit<S>> {
        let by = Some(by.into_vec2()).filter(|&by| is_a_move(by))?;
        self.first_hit(&Placed::of(shape, &mut Outline::new())?, by, &filter.into())
    }

    #[inline(never)]
    fn report(
        &self,
        probe: &Placed<S>,
        filter: &QueryFilter,
        touching_counts: bool,
        report: &mut dyn FnMut(Part),
    ) {
        let scene = self.scene();
        scene.each_near(probe, filter, &mut |found| {
            let distance = probe.distance(&found.placed);
            if distance < S::ZERO || (touching_counts && distance == S::ZERO) {
                report(scene.part(found.key));
            }
        });
    }

    #[inline(never)]
    fn first_hit(
        &self,
        mover: &Placed<S>,
        by: Vec2<S>,
        filter: &QueryFilter,
    ) -> Option<WorldHit<S>> {
        let (scene, cast) = (&self.scene(), &Cast::new(mover, by));
        let mut walk = Walk {
            scene,
            cast,
            filter,
            moment: Moment::Now,
            judge: None,
            first: None,
        };
        walk.run(None);
        // On a seam between tiles, a ray or a segment overlaps none of them. It may start buried
        // there, or follow the seam in from the surface.
        if !walk.first.is_some_and(|(_, stop)| stop.depth > S::ZERO)
            && mover.hull.corners.is_empty()
            && scene.level.tiles.layer.map.is_some()
        {
            let (start, step) = (mover.hull.form.center, S::of(4.0 * TOUCH));
            let is_clear = walk
                .first
                .is_none_or(|(_, stop)| !stop.offset.is_within(step));
            let is_entering = is_clear && cast.length > step;
            let entered = || {
                is_entering.then(|| scene.burying_tile(start + cast.heading.times(step), filter))?
            };
            if let Some(key) = scene.burying_tile(start, filter).or_else(entered) {
                walk.first = Some((key, Stop::in_overlap(-cast.heading, S::ZERO)));
            }
        }
        let (key, stop) = walk.first.as_ref()?;
        Some(WorldHit {
            part: scene.part(*key),
            time: stop.time,
            offset: stop.offset,
            point: cast.point(stop, || scene.found(*key, Moment::Now).placed),
            normal: stop.normal.to_vec2(),
        })
    }
}

//! What happened in a tick.

mod record;

pub(super) use record::meeting_place;
pub(crate) use record::{Place, Record, Strength};

use super::WorldView;
use crate::dynamics::{BodyId, ShapeId};
use crate::error::Error;
use crate::num::{Fixed, Scalar, Vec2};

/// What kind of thing happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum EventKind {
    /// Two shapes struck each other.
    Impact,
    /// Two shapes came to rest on each other, or began to slide or roll.
    Begin,
    /// They parted, or one was removed. Each `Begin` has exactly one `End`. Sleep ends nothing.
    End,
    /// `b` entered the sensor `a`.
    Enter,
    /// `b` left the sensor `a`, or one was removed or switched off. Each `Enter` has exactly one.
    Exit,
    /// The kinematic `b` pressed `a` against something that would not give. It passes through `a`
    /// until they part.
    Crush,
    /// `a` reached [`MAX_POSITION`](crate::limits::MAX_POSITION) and stopped. `b` names nothing.
    OutOfRange,
}

/// A shape or a tile that took part in an event, or that a query found.
///
/// After a removal its handles are stale, and still equal to those that the game holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(align(4))]
pub struct Part {
    /// The shape, unless it is a tile.
    pub shape: Option<ShapeId>,
    /// The body that carries the shape, unless it is static.
    pub body: Option<BodyId>,
    /// The column and row, if it is a tile.
    pub tile: Option<(u16, u16)>,
    /// The tag of the shape or tile, or of the body if that is 0.
    pub tag: u16,
}

/// Something that happened in the last tick.
///
/// ```
/// use carom::{Body, EventKind, Fixed, Shape, World};
///
/// let mut world = World::<Fixed, 1, 2, 1>::new();
/// world.add_static(Shape::segment((10, -50), (10, 50)))?;
/// let ball = world.add(Body::dynamic(Shape::circle(2)).velocity((960, 0)))?;
/// world.tick();
/// let hit = world.events().find(|event| event.kind == EventKind::Impact).unwrap();
/// assert_eq!((hit.a.body, hit.time, hit.speed), (Some(ball), carom::num(0.5), carom::num(960)));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Event<S = Fixed> {
    /// What happened.
    pub kind: EventKind,
    /// When, as a part of the tick from 0 to 1.
    pub time: S,
    /// A dynamic body's shape, or the sensor.
    pub a: Part,
    /// What it met.
    pub b: Part,
    /// Where.
    pub point: Vec2<S>,
    /// The direction from `a` to `b`.
    pub normal: Vec2<S>,
    /// How fast an impact closed, in px/s: its strength whatever the masses. 0 for other kinds.
    pub speed: S,
    /// An impact's impulse along the normal, in mass·px/s. 0 for other kinds.
    pub impulse: f32,
}

impl<S: Scalar> Event<S> {
    /// What `body` met, if it took part.
    pub fn other_than(&self, body: BodyId) -> Option<Part> {
        self.sorted_by(|part| part.body == Some(body))
            .map(|(_, other)| other)
    }

    /// The part with this tag and then the other, if one has it.
    pub fn with_tag(&self, tag: u16) -> Option<(Part, Part)> {
        self.sorted_by(|part| part.tag == tag)
    }

    fn sorted_by(&self, is_first: impl Fn(&Part) -> bool) -> Option<(Part, Part)> {
        [(self.a, self.b), (self.b, self.a)]
            .into_iter()
            .find(|(first, _)| is_first(first))
    }
}

impl<S: Scalar> WorldView<S> {
    /// The events of the last tick, in time order. Those that calls cause, such as the end of a
    /// removed body's contacts, open the next tick's.
    ///
    /// The iterator borrows the world. To change the world as you go, use
    /// [`handle_events`](Self::handle_events).
    pub fn events(&self) -> impl Iterator<Item = Event<S>> {
        (0..).map_while(|index| self.event(index))
    }

    /// Hands each event of the last tick to `handle`, with the world, which it may change.
    ///
    /// ```
    /// # let mut world = carom::World::<carom::Fixed, 1, 1, 1>::new();
    /// # const COIN: u16 = 1;
    /// world.handle_events(|world, event| {
    ///     if let Some(coin) = event.with_tag(COIN).and_then(|(coin, _)| coin.shape) {
    ///         world.set_enabled(coin, false)?;
    ///     }
    ///     Ok(())
    /// })?;
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first that `handle` returns. The events after it are not handled.
    pub fn handle_events(
        &mut self,
        mut handle: impl FnMut(&mut Self, Event<S>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut index = 0;
        while let Some(event) = self.event(index) {
            handle(self, event)?;
            index += 1;
        }
        Ok(())
    }

    /// One event of the last tick, or `None` after the last one.
    pub fn event(&self, index: usize) -> Option<Event<S>> {
        let scene = self.scene();
        let record = scene
            .events
            .get(index)
            .filter(|_| index < usize::from(scene.state.published))?;
        Some(record.unpack(scene.state.settings.rate()))
    }
}

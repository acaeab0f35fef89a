//! What happened in a tick.

use super::{Engine, Scene, WorldView};
use crate::collision::{Manifold, Pair};
use crate::dynamics::{BodyId, BodyState, Fixture, Key, Link, ShapeId, Slots, Tiles};
use crate::error::Error;
use crate::num::{Coarse, Dir, Fixed, Frac, Scalar, Vec2};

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

/// A [`Part`], packed. A tile has no handles, and keeps the halves of its key as their generations.
#[derive(Clone, Copy, Debug, Default)]
struct Party {
    shape: ShapeId,
    body: BodyId,
    tag: u16,
}

impl Party {
    const NOBODY: Self = Self {
        shape: ShapeId::NONE,
        body: BodyId::NONE,
        tag: 0,
    };

    #[inline(always)]
    fn name<S: Scalar>(
        &mut self,
        key: Key,
        fixtures: &[Fixture<S>],
        bodies: &[BodyState<S>],
        tiles: &Tiles<S>,
    ) {
        let Some(fixture) = fixtures.get(key.index()) else {
            *self = Self::NOBODY;
            (self.shape.generation, self.body.generation) = (key.0 as u16, (key.0 >> 16) as u16);
            self.tag = key
                .tile()
                .map_or(0, |(column, row)| tiles.get(column, row).tag);
            return;
        };
        (self.shape.link, self.shape.generation) = (Link::to(key.index()), fixture.generation);
        (self.body.link, self.tag) = (fixture.surface.body, fixture.surface.tag);
        if let Some(body) = bodies.at(fixture.surface.body) {
            self.body.generation = body.generation;
            if self.tag == 0 {
                self.tag = body.tag;
            }
        }
    }

    fn unpack(&self) -> Part {
        let key = Key(u32::from(self.body.generation) << 16 | u32::from(self.shape.generation));
        Part {
            shape: self.shape.link.is_some().then_some(self.shape),
            body: self.body.link.is_some().then_some(self.body),
            tile: key.tile().filter(|_| self.shape.link.is_none()),
            tag: self.tag,
        }
    }
}

/// Where something happened, and the direction from its first part to its second.
pub(crate) type Place<S> = (Vec2<S>, Dir<S>);

/// How hard an impact was. The conversions to seconds and mass wait until a game reads it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Strength<S> {
    pub closing: S,
    /// The change of the lighter body's velocity.
    pub kick: S,
    pub inverse_mass: f32,
}

/// An [`Event`], packed.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub(crate) struct Record<S: Scalar> {
    kind: EventKind,
    /// In Q15.
    time: u16,
    parties: [Party; 2],
    normal: [Coarse<S>; 2],
    point: Vec2<S>,
    strength: Strength<S>,
}

impl<S: Scalar> Record<S> {
    pub const BLANK: Self = Self {
        kind: EventKind::Impact,
        time: 0,
        parties: [Party::NOBODY; 2],
        point: Vec2::ZERO,
        normal: [Coarse::ZERO; 2],
        strength: Strength {
            closing: S::ZERO,
            kick: S::ZERO,
            inverse_mass: 0.0,
        },
    };
}

impl<S: Scalar> Scene<'_, S> {
    /// Names a fixture or a tile to the game.
    pub fn part(&self, key: Key) -> Part {
        let mut party = Party::NOBODY;
        party.name(key, self.fixtures, self.bodies, &self.level.tiles);
        party.unpack()
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// Records an event after all others.
    #[inline(never)]
    pub(super) fn emit(
        &mut self,
        kind: EventKind,
        keys: [Key; 2],
        time: Frac<S>,
        place: &Place<S>,
        strength: &Strength<S>,
    ) {
        let (index, time) = (usize::from(self.state.recorded), time.to_q15() as u16);
        let Some(record) = self.events.get_mut(index) else {
            self.state.report.events_lost += 1;
            return;
        };
        self.state.recorded += 1;
        (record.kind, record.time, record.strength) = (kind, time, *strength);
        (record.point, record.normal) = (place.0, [Coarse::of(place.1.x), Coarse::of(place.1.y)]);
        record.parties[0].name(keys[0], self.fixtures, self.bodies, &self.level.tiles);
        record.parties[1].name(keys[1], self.fixtures, self.bodies, &self.level.tiles);
    }

    /// Sensors are traced after the fact, so their events may belong earlier.
    #[inline(never)]
    fn sort_last_event(&mut self, time: u16) {
        let pending = self
            .events
            .get_mut(usize::from(self.state.published)..usize::from(self.state.recorded))
            .unwrap_or_default();
        let mut index = pending.len();
        while let Some([before, new]) = pending.get_mut(index.wrapping_sub(2)..index)
            && before.time > time
        {
            core::mem::swap(before, new);
            index -= 1;
        }
    }

    /// Records an event of a contact or a sensor pair, where its shapes are nearest.
    #[inline(always)]
    pub(super) fn emit_for(&mut self, kind: EventKind, contact: Link, time: Frac<S>) {
        self.emit_at(kind, contact, time, None, &Strength::default());
    }

    /// The same, for a caller that may know the place.
    #[inline(never)]
    pub(super) fn emit_at(
        &mut self,
        kind: EventKind,
        contact: Link,
        time: Frac<S>,
        place: Option<&Place<S>>,
        strength: &Strength<S>,
    ) {
        if usize::from(self.state.recorded) == self.events.len() {
            self.state.report.events_lost += 1;
            return;
        }
        let mut keys = self.contacts[contact].keys();
        let mut place = place
            .copied()
            .unwrap_or_else(|| meeting_place(&self.placed(keys, time)));
        let is_sensed = matches!(kind, EventKind::Enter | EventKind::Exit);
        if is_sensed
            && !self
                .surface(keys[0])
                .is(crate::dynamics::SurfaceFlags::SENSOR)
        {
            (keys, place.1) = ([keys[1], keys[0]], -place.1);
        }
        self.emit(kind, keys, time, &place, strength);
        if is_sensed {
            self.sort_last_event(time.to_q15() as u16);
        }
    }

    /// Drops the last tick's events, and keeps those that calls have caused since.
    pub(super) fn retire_events(&mut self) {
        let published = usize::from(core::mem::take(&mut self.state.published));
        let pending = usize::from(self.state.recorded) - published;
        // Swapped, since a copy would link `memmove`, which is 1.3 KB of flash.
        for index in 0..pending {
            if let Some([target, .., source]) = self.events.get_mut(index..=index + published) {
                core::mem::swap(target, source);
            }
        }
        self.state.recorded = pending as u16;
    }
}

/// Where two shapes are nearest, and the direction from the first to the second.
#[inline(never)]
pub(super) fn meeting_place<S: Scalar>(pair: &Pair<S>) -> Place<S> {
    if pair.is_far_apart() {
        return (pair.a.pivot, Dir::x_axis());
    }
    let manifold = Manifold::between(&pair.a.hull, &pair.b.hull);
    (manifold.point(), manifold.gap.normal)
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
        let (
            rate,
            Strength {
                closing,
                kick,
                inverse_mass,
            },
        ) = (scene.state.settings.rate(), record.strength);
        let [across, down] = record.normal.map(|part| part.get().to_scalar());
        Some(Event {
            kind: record.kind,
            time: Frac::<S>::from_q15(record.time.into()).to_scalar(),
            a: record.parties[0].unpack(),
            b: record.parties[1].unpack(),
            point: record.point,
            normal: Vec2::new(across, down),
            speed: closing.times_int(rate),
            impulse: if kick == S::ZERO {
                0.0
            } else {
                kick.to_f32() * f32::from(rate) / inverse_mass
            },
        })
    }
}

//! How the engine records events, in the least room and time.

use super::{Event, EventKind, Part};
use crate::collision::{Manifold, Pair};
use crate::dynamics::{BodyId, BodyState, Fixture, Key, Link, ShapeId, Slots, Tiles};
use crate::num::{Coarse, Dir, Frac, Scalar, Vec2};
use crate::world::{Engine, Scene};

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

    /// The event, in a world with this tick rate.
    pub(super) fn unpack(&self, rate: u16) -> Event<S> {
        let Strength {
            closing,
            kick,
            inverse_mass,
        } = self.strength;
        let [across, down] = self.normal.map(|part| part.get().to_scalar());
        Event {
            kind: self.kind,
            time: Frac::<S>::from_q15(self.time.into()).to_scalar(),
            a: self.parties[0].unpack(),
            b: self.parties[1].unpack(),
            point: self.point,
            normal: Vec2::new(across, down),
            speed: closing.times_int(rate),
            impulse: if kick == S::ZERO {
                0.0
            } else {
                kick.to_f32() * f32::from(rate) / inverse_mass
            },
        }
    }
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
    pub(in crate::world) fn emit(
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
    pub(in crate::world) fn emit_for(&mut self, kind: EventKind, contact: Link, time: Frac<S>) {
        self.emit_at(kind, contact, time, None, &Strength::default());
    }

    /// The same, for a caller that may know the place.
    #[inline(never)]
    pub(in crate::world) fn emit_at(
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

    /// Keeps the events' speeds, which are in px a tick, as ticks become `stretch` times as long.
    pub(in crate::world) fn stretch_events(&mut self, stretch: f32) {
        for record in self.events.iter_mut().take(self.state.recorded.into()) {
            let Strength { closing, kick, .. } = &mut record.strength;
            (*closing, *kick) = (closing.times_float(stretch), kick.times_float(stretch));
        }
    }

    /// Drops the last tick's events, and keeps those that calls have caused since.
    pub(in crate::world) fn retire_events(&mut self) {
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
pub(in crate::world) fn meeting_place<S: Scalar>(pair: &Pair<S>) -> Place<S> {
    if pair.is_far_apart() {
        return (pair.a.pivot, Dir::x_axis());
    }
    let manifold = Manifold::between(&pair.a.hull, &pair.b.hull);
    (manifold.point(), manifold.gap.normal)
}

//! Adding, changing and removing shapes, static or on a body.

use super::{Engine, WorldView};
use crate::collision::{Bounds, Footprint, Outline};
use crate::dynamics::{
    BodyId, Collider, Filter, Fixture, Key, Link, Material, ShapeId, Slots, SurfaceFlags,
};
use crate::error::{Capacity, Error, Quantity};
use crate::limits::{MAX_REACH, MIN_RADIUS};
use crate::num::{Fine, Scalar, Vec2};

impl<S: Scalar> WorldView<S> {
    /// Adds a shape that never moves.
    ///
    /// # Errors
    /// [`Error::Full`] or [`Error::OutOfRange`].
    pub fn add_static(&mut self, collider: impl Into<Collider<S>>) -> Result<ShapeId, Error> {
        self.add_shape(&collider.into(), Link::NONE)
    }

    /// Gives a body one more shape, placed relative to the body. The mass, unless it was given, and
    /// the centre of mass and the inertia follow.
    ///
    /// # Errors
    /// [`Error::StaleHandle`], [`Error::Full`], [`Error::OutOfRange`] or [`Error::TooThinToMove`].
    pub fn attach(
        &mut self,
        body: BodyId,
        collider: impl Into<Collider<S>>,
    ) -> Result<ShapeId, Error> {
        self.scene().find_body(body)?;
        self.add_shape(&collider.into(), body.link)
    }

    #[inline(never)]
    fn add_shape(&mut self, collider: &Collider<S>, body: Link) -> Result<ShapeId, Error> {
        let link = self.store_fixture(collider, body.is_some())?;
        let mut engine = self.engine();
        if body.is_some() {
            engine.mount(link, body);
        } else {
            engine.disturb(Key::of(link));
        }
        Ok(ShapeId {
            link,
            generation: engine.fixtures[link].generation,
        })
    }

    /// Removes a shape, and wakes what touched it.
    ///
    /// # Errors
    /// [`Error::StaleHandle`], or [`Error::LastShape`] for a body's only shape.
    pub fn remove_shape(&mut self, shape: ShapeId) -> Result<(), Error> {
        let scene = self.scene();
        let fixture = scene.find_shape(shape)?;
        let body = fixture.surface.body;
        if scene.body(body).first_fixture == shape.link && fixture.next.is_none() {
            return Err(Error::LastShape);
        }
        self.discard_fixture(shape.link);
        if body.is_some() {
            let mut engine = self.engine();
            engine.balance(body);
            engine.place_anew(body);
        }
        Ok(())
    }

    /// Switches a shape on or off, as an attack does with its hitbox. One that is off meets
    /// nothing, and keeps its mass.
    ///
    /// # Errors
    /// [`Error::StaleHandle`].
    pub fn set_enabled(&mut self, shape: ShapeId, is_enabled: bool) -> Result<(), Error> {
        if self
            .scene()
            .find_shape(shape)?
            .surface
            .is(SurfaceFlags::OFF)
            == is_enabled
        {
            let mut engine = self.engine();
            engine.fixtures[shape.link]
                .surface
                .flags
                .set(SurfaceFlags::OFF, !is_enabled);
            engine.reconsider(Key::of(shape.link));
        }
        Ok(())
    }

    /// Changes what a shape meets.
    ///
    /// # Errors
    /// [`Error::StaleHandle`].
    pub fn set_filter(&mut self, shape: ShapeId, filter: Filter) -> Result<(), Error> {
        if self.scene().find_shape(shape)?.surface.filter != filter {
            let mut engine = self.engine();
            engine.fixtures[shape.link].surface.filter = filter;
            engine.reconsider(Key::of(shape.link));
        }
        Ok(())
    }

    /// Changes what a shape is made of.
    ///
    /// # Errors
    /// [`Error::StaleHandle`] or [`Error::OutOfRange`].
    pub fn set_material(&mut self, shape: ShapeId, material: Material) -> Result<(), Error> {
        material.validate()?;
        if self.scene().find_shape(shape)?.surface.material != material {
            let mut engine = self.engine();
            engine.fixtures[shape.link].surface.material = material;
            engine.reconsider(Key::of(shape.link));
        }
        Ok(())
    }

    /// Checks a collider and stores it as a static fixture. It fails before it changes anything.
    #[inline(never)]
    pub(super) fn store_fixture(
        &mut self,
        collider: &Collider<S>,
        will_move: bool,
    ) -> Result<Link, Error> {
        let mut outline = Outline::new();
        let mut fixture = Fixture::new(collider, &mut outline)?;
        let (form, reach) = (&fixture.form, S::from_int(MAX_REACH));
        if will_move {
            Quantity::Size.require_within(form.center.abs().plus(form.core_bounds()), MAX_REACH)?;
            if !collider.is_sensor && fixture.surface.thickness < (MIN_RADIUS * 16.0) as u8 {
                return Err(Error::TooThinToMove);
            }
        } else if outline.is_empty()
            && form.is_long()
            && (fixture.fine() != Fine::default() || !form.half.is_within(reach))
        {
            fixture.surface.flags |= SurfaceFlags::LONG;
        }
        let shelves = self.storage.shelves();
        if !shelves.state.fixtures.has_room(shelves.fixtures.capacity()) {
            return Err(Error::Full(Capacity::Shapes));
        }
        if !outline.is_empty() {
            let outlines = shelves.outlines;
            let vacant = outlines.iter().position(|outline| outline.is_empty());
            let index = vacant.unwrap_or(outlines.len());
            if vacant.is_none() && outlines.push(Outline::new()).is_err() {
                return Err(Error::Full(Capacity::Polygons));
            }
            fixture.outline = Link::to(index);
            outlines.as_mut_slice()[fixture.outline].extend(outline.iter().copied());
        }

        let link = shelves
            .state
            .fixtures
            .take_or_grow(shelves.fixtures, || fixture)
            .ok_or(Error::Full(Capacity::Shapes))?;
        let engine = self.engine();
        let half = fixture
            .form
            .core_bounds()
            .map(|part| part + fixture.form.radius);
        fixture.footprint = Footprint::of(&Bounds::swept(fixture.form.center, half, Vec2::ZERO));

        fixture.generation = engine.fixtures[link].generation.wrapping_add(1);
        engine.strips.toggle(link.index(), fixture.footprint);
        engine.state.arena.admit(link);
        engine.fixtures[link] = fixture;
        Ok(link)
    }

    /// Takes a fixture out of the world, and off its body.
    #[inline(never)]
    pub(super) fn discard_fixture(&mut self, link: Link) {
        let mut engine = self.engine();
        engine.fixtures[link].surface.flags |= SurfaceFlags::OFF;
        engine.review_contacts_of(Key::of(link));
        let fixture = &mut engine.fixtures[link];
        fixture.generation = fixture.generation.wrapping_add(1);
        engine
            .strips
            .toggle(link.index(), *fixture.filed_footprint());
        fixture.footprint = Footprint::NOWHERE;

        let (outline, after) = (fixture.outline, fixture.next);
        if let Some(body) = engine.bodies.at_mut(fixture.surface.body) {
            let mut next = &mut body.first_fixture;
            while *next != link {
                let following = *next;
                next = &mut engine.fixtures[following].next;
            }
            *next = after;
        }
        engine.state.fixtures.give_back(engine.fixtures, link);
        if let Some(outline) = self.storage.shelves().outlines.at_mut(outline) {
            outline.clear();
        }
    }
}

impl<S: Scalar> Engine<'_, S> {
    /// Puts a stored fixture on a body, after its other shapes.
    pub(super) fn mount(&mut self, link: Link, body: Link) {
        let (fixture, state) = (&mut self.fixtures[link], &mut self.bodies[body]);
        (fixture.surface.body, fixture.next) = (body, Link::NONE);
        fixture.form.center -= state.center_of_mass;
        let mut next = &mut state.first_fixture;
        while next.is_some() {
            let following = *next;
            next = &mut self.fixtures[following].next;
        }
        *next = link;
        self.balance(body);
        self.place_anew(body);
    }
}

//! Giving a world a tile map, and changing its tiles.

use super::{Engine, WorldView};
use crate::collision::{Bounds, Footprint};
use crate::dynamics::{Key, Link, Tile, TileEdit, TileLayer, TileMap, TileShape};
use crate::error::{Capacity, Error, Quantity};
use crate::limits::{MAX_POSITION, MAX_TILE_SIZE, MIN_TILE_SIZE};
use crate::num::{IntoVec2, Scalar, Vec2};

impl<S: Scalar> WorldView<S> {
    /// Lays a tile map into the world, with its top left corner at `origin` and tiles of `size` px.
    /// It replaces the last map and its edits.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the size, or a corner of the map, is out of range.
    pub fn set_tiles(
        &mut self,
        map: &'static dyn TileMap,
        origin: impl IntoVec2<S>,
        size: u16,
    ) -> Result<(), Error> {
        let (origin, (columns, rows)) = (origin.into_vec2(), map.size());
        Quantity::Size.require((MIN_TILE_SIZE..=MAX_TILE_SIZE).contains(&i32::from(size)))?;
        super::bodies::check_position(origin)?;
        let fits = |start: S, count: u16| {
            start.floor_px() + i32::from(count) * i32::from(size) <= MAX_POSITION
        };
        Quantity::Position.require(fits(origin.x, columns) && fits(origin.y, rows))?;
        self.replace_tiles(TileLayer::new(map, origin, size));
        Ok(())
    }

    /// Takes the tile map and its edits out of the world.
    pub fn remove_tiles(&mut self) {
        self.replace_tiles(TileLayer::NONE);
    }

    /// The tile in a column and a row, edits included. It is empty outside the map.
    pub fn tile(&self, column: u16, row: u16) -> Tile {
        self.scene().level.tiles.get(column, row)
    }

    /// Changes a tile, and wakes what touches it. Changing it back frees its edit.
    ///
    /// # Errors
    /// [`Error::NoSuchTile`], [`Error::Full`], or [`Error::OutOfRange`] for a bad material.
    pub fn set_tile(&mut self, column: u16, row: u16, tile: Tile) -> Result<(), Error> {
        tile.material.validate()?;
        let (key, level) = (Key::of_tile(column, row), self.storage.shelves());
        let map = level
            .layer
            .map
            .filter(|_| column < level.layer.columns && row < level.layer.rows);
        let is_original = map.ok_or(Error::NoSuchTile)?.tile(column, row) == tile;
        let place = level.edits.binary_search_by_key(&key, |edit| edit.key);
        if place.is_err() && !is_original && level.edits.is_full() {
            return Err(Error::Full(Capacity::TileEdits));
        }
        if self.tile(column, row) == tile {
            return Ok(());
        }

        let mut engine = self.engine();
        engine.break_tile_contacts(|other| other == key);
        // The neighbours' hidden sides change too.
        let square = engine.level.tiles.hull(column, row, TileShape::Solid).form;
        engine.disturb_within(Footprint::of(&Bounds::swept(
            square.center,
            square.half.map(|half| half + S::ONE),
            Vec2::ZERO,
        )));

        let edits = self.storage.shelves().edits;
        if let Ok(index) = place {
            edits.remove(index);
        }
        if !is_original {
            _ = edits.insert(place.unwrap_or_else(|index| index), TileEdit { key, tile });
        }
        Ok(())
    }

    fn replace_tiles(&mut self, layer: TileLayer<S>) {
        let mut engine = self.engine();
        engine.break_tile_contacts(|other| other.tile().is_some());
        engine.disturb_within(Footprint::EVERYWHERE);
        let level = self.storage.shelves();
        level.edits.clear();
        *level.layer = layer;
    }
}

impl<S: Scalar> Engine<'_, S> {
    fn break_tile_contacts(&mut self, is_changing: impl Fn(Key) -> bool) {
        for link in (0..self.state.contacts.used()).map(Link::to) {
            if is_changing(self.contacts[link].other) {
                self.break_contact(link);
            }
        }
    }
}

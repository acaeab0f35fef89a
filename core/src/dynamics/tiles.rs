//! Tile maps, read in place.

use super::{Filter, Material, Surface, SurfaceFlags};

/// What part of its square a tile fills.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum TileShape {
    /// Nothing.
    #[default]
    Empty,
    /// All of it.
    Solid,
    /// Its top edge, which is solid only from above.
    OneWay,
    /// The half under a slope that rises to the right: `/`.
    SlopeUp,
    /// The half under a slope that falls to the right: `\`.
    SlopeDown,
}

impl TileShape {
    /// The shape that a character of an [`AsciiTiles`] stands for.
    pub const fn from_ascii(character: u8) -> Self {
        match character {
            b'#' => Self::Solid,
            b'-' => Self::OneWay,
            b'/' => Self::SlopeUp,
            b'\\' => Self::SlopeDown,
            _ => Self::Empty,
        }
    }
}

/// A kind of tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Tile {
    /// What it fills.
    pub shape: TileShape,
    /// What it is made of. A material that is out of range counts as the default one.
    pub material: Material,
    /// What it meets.
    pub filter: Filter,
    /// A number of your own, which events and queries give back.
    pub tag: u16,
}

impl Tile {
    /// No tile.
    pub const EMPTY: Self = Self::new(TileShape::Empty);

    /// A full square.
    pub const SOLID: Self = Self::new(TileShape::Solid);

    /// A tile of the default material and filter.
    pub const fn new(shape: TileShape) -> Self {
        Self {
            shape,
            material: Material::new(),
            filter: Filter::DEFAULT,
            tag: 0,
        }
    }

    /// The same, of another material.
    #[must_use]
    pub const fn material(self, material: Material) -> Self {
        Self { material, ..self }
    }

    /// The same, with another filter.
    #[must_use]
    pub const fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// The same, with a tag.
    #[must_use]
    pub const fn tag(self, tag: u16) -> Self {
        Self { tag, ..self }
    }

    pub(crate) fn surface(&self) -> Surface {
        let flags = if self.shape == TileShape::OneWay {
            SurfaceFlags::ONE_WAY
        } else {
            SurfaceFlags::empty()
        };
        let material = if self.material.validate().is_ok() {
            self.material
        } else {
            Material::new()
        };
        Surface {
            flags,
            side: [0, -64],
            filter: self.filter,
            material,
            tag: self.tag,
            ..Surface::default()
        }
    }
}

/// A grid of tiles that the world reads where it lies, usually in flash.
///
/// It must always give the same answers. To change a tile, call
/// [`set_tile`](crate::WorldView::set_tile), so that snapshots hold the change.
pub trait TileMap: Sync {
    /// The number of columns and of rows.
    fn size(&self) -> (u16, u16);

    /// The tile at a place within [`size`](TileMap::size).
    fn tile(&self, column: u16, row: u16) -> Tile;
}

/// A [`TileMap`] drawn as text: `#` is solid, `-` is one-way, and `/` and `\` are slopes.
/// Every other byte is empty, so letters can mark where things start.
///
/// ```
/// use carom::{AsciiTiles, TileMap, TileShape};
///
/// static LEVEL: AsciiTiles = AsciiTiles::new(&[
///     r"..--....",
///     r"...../#\",
///     r"########",
/// ]);
/// assert_eq!(LEVEL.tile(5, 1).shape, TileShape::SlopeUp);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct AsciiTiles {
    rows: &'static [&'static str],
    columns: u16,
    material: Material,
    legend: &'static [(u8, Tile)],
}

impl AsciiTiles {
    /// A map from its rows, top first. Short rows end in empty tiles.
    pub const fn new(rows: &'static [&'static str]) -> Self {
        let (mut columns, mut row) = (0, 0);
        while row < rows.len() {
            if rows[row].len() > columns {
                columns = rows[row].len();
            }
            row += 1;
        }
        Self {
            rows,
            columns: saturated(columns),
            material: Material::new(),
            legend: &[],
        }
    }

    /// Sets the material of the four built-in tiles.
    #[must_use]
    pub const fn material(self, material: Material) -> Self {
        Self { material, ..self }
    }

    /// Gives bytes a tile of your own, such as `(b'~', ICE)`.
    #[must_use]
    pub const fn legend(self, legend: &'static [(u8, Tile)]) -> Self {
        Self { legend, ..self }
    }
}

const fn saturated(count: usize) -> u16 {
    if count > 0xFFFF { 0xFFFF } else { count as u16 }
}

impl TileMap for AsciiTiles {
    fn size(&self) -> (u16, u16) {
        (self.columns, saturated(self.rows.len()))
    }

    fn tile(&self, column: u16, row: u16) -> Tile {
        let line = self
            .rows
            .get(usize::from(row))
            .map_or(&[][..], |line| line.as_bytes());
        let byte = line.get(usize::from(column)).copied().unwrap_or(b'.');
        if let Some(&(_, tile)) = self.legend.iter().find(|(known, _)| *known == byte) {
            return tile;
        }
        Tile::new(TileShape::from_ascii(byte)).material(self.material)
    }
}

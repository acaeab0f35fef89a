//! The world: its storage, the calls that a game makes, and the tick.

mod bodies;
mod control;
mod disturb;
mod engine;
mod events;
mod hash;
mod inspect;
mod joints;
mod mass;
mod push;
mod queries;
mod settings;
mod shapes;
mod storage;
mod tick;
mod tiles;

use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};

pub(crate) use bodies::check_velocity;
pub(crate) use engine::{Engine, Scene};
pub use events::{Event, EventKind, Part};
pub use inspect::{BodyRef, ContactRef, JointRef, ShapeRef};
pub(crate) use queries::{Found, Moment, Walk};
pub use queries::{QueryFilter, WorldHit};
use storage::{Storage, Tables};
pub use tick::TickReport;

use crate::num::{Fixed, Scalar};

/// A world of bodies, with all of its memory inside it.
///
/// All methods are on [`WorldView`], to which a world dereferences.
///
/// | parameter | how many | when it runs out |
/// |---|---|---|
/// | `S` | [`Fixed`] or `f32` | |
/// | `BODIES` | dynamic and kinematic bodies | [`Error::Full`](crate::Error::Full) |
/// | `SHAPES` | static shapes, and the shapes of all bodies | the same |
/// | `CONTACTS` | pairs that rest on each other or overlap a sensor: about 3 for each body in a pile | [`TickReport::contacts_refused`] |
/// | `JOINTS` | joints | `Error::Full` |
/// | `POLYGONS` | shapes that are triangles or polygons (boxes are not) | the same |
/// | `EVENTS` | events in one tick, and the ends that calls cause after it | [`TickReport::events_lost`] |
/// | `TILE_EDITS` | tiles that differ from the map | `Error::Full` |
///
/// A clone is a snapshot. [`Clone::clone_from`] takes or restores one without using the stack.
///
/// ```
/// use carom::{Body, Fixed, Shape, World};
///
/// let mut world = World::<Fixed, 4, 8, 4>::new();
/// let ball = world.add(Body::dynamic(Shape::circle(4)).velocity((60, 0)))?;
/// let saved = world.clone();
/// world.tick();
/// assert_eq!(world.body(ball)?.position().x, 1);
/// world.clone_from(&saved);
/// assert_eq!(world.body(ball)?.position().x, 0);
/// # Ok::<(), carom::Error>(())
/// ```
pub struct World<
    S: Scalar,
    const BODIES: usize,
    const SHAPES: usize,
    const CONTACTS: usize,
    const JOINTS: usize = 0,
    const POLYGONS: usize = 0,
    const EVENTS: usize = 16,
    const TILE_EDITS: usize = 0,
>(WorldView<S, Tables<S, BODIES, SHAPES, CONTACTS, JOINTS, POLYGONS, EVENTS, TILE_EDITS>>);

/// A [`World`] of any capacities. Take `&mut WorldView` to write a function that serves them all.
///
/// ```
/// use carom::{Error, Fixed, Shape, World, WorldView};
///
/// fn add_floor(world: &mut WorldView) -> Result<(), Error> {
///     world.add_static(Shape::segment((0, 240), (240, 240)))?;
///     Ok(())
/// }
///
/// add_floor(&mut World::<Fixed, 8, 16, 8>::new())?;
/// # Ok::<(), Error>(())
/// ```
pub struct WorldView<S: Scalar = Fixed, T: ?Sized = dyn Storage<S>> {
    scalar: PhantomData<S>,
    storage: T,
}

impl<S: Scalar> WorldView<S> {
    #[inline]
    pub(crate) fn scene(&self) -> Scene<'_, S> {
        self.storage.scene()
    }

    #[inline]
    pub(crate) fn engine(&mut self) -> Engine<'_, S> {
        self.storage.engine()
    }
}

impl<S: Scalar> core::fmt::Debug for WorldView<S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_list().entries(self.bodies()).finish()
    }
}

/// Implements a block for worlds of all capacities.
macro_rules! for_every_world {
    ($($name:path)?, $block:tt) => {
        impl<S: Scalar, const B: usize, const H: usize, const C: usize, const J: usize, const P: usize, const E: usize, const T: usize>
            $($name for)? World<S, B, H, C, J, P, E, T> $block
    };
}

for_every_world!(, {
    /// An empty world with no gravity. It is all zero bits, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self(WorldView { scalar: PhantomData, storage: Tables::new() })
    }
});

for_every_world!(Default, {
    fn default() -> Self {
        Self::new()
    }
});

for_every_world!(Clone, {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.storage.copy_from(&source.0.storage);
    }
});

for_every_world!(core::fmt::Debug, {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        (**self).fmt(f)
    }
});

for_every_world!(Deref, {
    type Target = WorldView<S>;

    #[inline]
    fn deref(&self) -> &WorldView<S> {
        &self.0
    }
});

for_every_world!(DerefMut, {
    #[inline]
    fn deref_mut(&mut self) -> &mut WorldView<S> {
        &mut self.0
    }
});

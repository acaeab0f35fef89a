//! Indices into the world's tables, the handles made of them, and the lists threaded through them.

use core::ops::{Index, IndexMut};

use heapless::VecView;

/// A slot's index plus one, so that zeroed memory is an empty list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Link(pub u16);

impl Link {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn to(index: usize) -> Self {
        Self(index as u16 + 1)
    }

    /// Out of every table's range for [`Link::NONE`], so a bounds check also ends a list.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0).wrapping_sub(1)
    }

    #[inline(always)]
    pub fn is_none(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn is_some(self) -> bool {
        self.0 != 0
    }
}

/// One shared call keeps a message and a location for each index out of flash.
#[cold]
#[inline(never)]
fn broken_link() -> ! {
    unreachable!("a link inside the world leads nowhere")
}

impl<T> Index<Link> for [T] {
    type Output = T;

    #[inline(always)]
    fn index(&self, link: Link) -> &T {
        if link.index() < self.len() {
            &self[link.index()]
        } else {
            broken_link()
        }
    }
}

impl<T> IndexMut<Link> for [T] {
    #[inline(always)]
    fn index_mut(&mut self, link: Link) -> &mut T {
        if link.index() < self.len() {
            &mut self[link.index()]
        } else {
            broken_link()
        }
    }
}

/// Look-ups that give `None` for [`Link::NONE`].
pub(crate) trait Slots<T> {
    fn at(&self, link: Link) -> Option<&T>;
    fn at_mut(&mut self, link: Link) -> Option<&mut T>;
}

impl<T> Slots<T> for [T] {
    #[inline(always)]
    fn at(&self, link: Link) -> Option<&T> {
        self.get(link.index())
    }

    #[inline(always)]
    fn at_mut(&mut self, link: Link) -> Option<&mut T> {
        self.get_mut(link.index())
    }
}

/// Something that lives in a [`Pool`].
pub(crate) trait Slot {
    /// A link that the slot does not need while it is vacant.
    fn next_vacant(&mut self) -> &mut Link;
}

/// The bookkeeping of one table: its vacant slots, and how many are in use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pool {
    first_vacant: Link,
    /// How many slots have ever been taken.
    used: u16,
    pub count: u16,
}

impl Pool {
    pub const EMPTY: Self = Self {
        first_vacant: Link::NONE,
        used: 0,
        count: 0,
    };

    /// The slots from this index on have never been taken.
    #[inline(always)]
    pub fn used(&self) -> usize {
        self.used.into()
    }

    #[inline(always)]
    pub fn has_room(&self, capacity: usize) -> bool {
        usize::from(self.count) < capacity
    }

    /// [`Self::take`] for a table that grows by `blank`.
    #[inline]
    pub fn take_or_grow<T: Slot>(
        &mut self,
        table: &mut VecView<T>,
        blank: impl FnOnce() -> T,
    ) -> Option<Link> {
        if self.first_vacant.is_none() {
            table.push(blank()).ok()?;
        }
        self.take(table)
    }

    /// Takes a slot as its last user left it.
    #[inline]
    pub fn take<T: Slot>(&mut self, table: &mut [T]) -> Option<Link> {
        let mut link = self.first_vacant;
        if let Some(slot) = table.at_mut(link) {
            self.first_vacant = *slot.next_vacant();
        } else if self.used() < table.len() {
            link = Link::to(self.used());
            self.used += 1;
        } else {
            return None;
        }
        self.count += 1;
        Some(link)
    }

    pub fn give_back<T: Slot>(&mut self, table: &mut [T], link: Link) {
        *table[link].next_vacant() = self.first_vacant;
        self.first_vacant = link;
        self.count -= 1;
    }

    /// Vacates every slot, so that they are handed out in the same order as in a new table.
    pub fn vacate<T: Slot>(&mut self, table: &mut [T]) {
        *self = Self {
            first_vacant: Link::NONE,
            used: table.len() as u16,
            count: table.len() as u16,
        };
        for index in (0..table.len()).rev() {
            self.give_back(table, Link::to(index));
        }
    }
}

/// What joins two bodies, as a node in the list of each. No body stands for the static world.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Edge {
    pub a: Link,
    pub b: Link,
    pub next_of_a: Link,
    pub next_of_b: Link,
    /// The next edge of the group that is being solved.
    pub next_in_group: Link,
}

impl Edge {
    pub const NONE: Self = Self {
        a: Link::NONE,
        b: Link::NONE,
        next_of_a: Link::NONE,
        next_of_b: Link::NONE,
        next_in_group: Link::NONE,
    };

    /// The body at the other end, and the next edge in `body`'s list.
    #[inline(always)]
    pub fn from(&self, body: Link) -> (Link, Link) {
        if self.a == body {
            (self.b, self.next_of_a)
        } else {
            (self.a, self.next_of_b)
        }
    }

    fn next_mut(&mut self, body: Link) -> &mut Link {
        if self.a == body {
            &mut self.next_of_a
        } else {
            &mut self.next_of_b
        }
    }

    /// Puts the edge `link` at the front of `body`'s list, which starts at `first`.
    pub fn enlist(table: &mut [impl HasEdge], link: Link, body: Link, first: &mut Link) {
        *table[link].edge().next_mut(body) = core::mem::replace(first, link);
    }

    /// Takes the edge `link` out of `body`'s list, which starts at `first`.
    pub fn delist(table: &mut [impl HasEdge], link: Link, body: Link, first: &mut Link) {
        let after = *table[link].edge().next_mut(body);
        let mut cursor = *first;
        if cursor == link {
            *first = after;
            return;
        }
        while let Some(node) = table.at_mut(cursor) {
            let next = node.edge().next_mut(body);
            cursor = *next;
            if cursor == link {
                *next = after;
                return;
            }
        }
    }
}

/// A contact or a joint.
pub(crate) trait HasEdge {
    fn edge(&mut self) -> &mut Edge;
}

impl<T: HasEdge> Slot for T {
    fn next_vacant(&mut self) -> &mut Link {
        &mut self.edge().next_in_group
    }
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        ///
        /// It goes stale when that is removed, even if something else takes the slot. It stays
        /// valid in copies of the world.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        pub struct $name {
            pub(crate) link: Link,
            /// Odd while the slot is in use.
            pub(crate) generation: u16,
        }

        impl $name {
            /// A handle that is always stale, to fill a field before the world is built.
            pub const NONE: Self = Self { link: Link::NONE, generation: 0 };

            /// The slot, below the world's capacity. Use it to index a table of your own.
            pub fn index(self) -> usize {
                self.link.index()
            }
        }
    )*};
}

handles! {
    /// Names a body.
    BodyId,
    /// Names a shape, static or on a body.
    ShapeId,
    /// Names a joint.
    JointId,
}

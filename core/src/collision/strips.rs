//! The broad phase. Each 16 px column and row of the world holds a bit set of shapes.
//!
//! A shape is in the strips that it overlaps, and in the [`TAIL`] after them. So it overlaps a run
//! of strips if it is in the run's last and in the one a tail after its first: two words for each
//! axis, however wide the run. A shape that moves changes only the strips that its sides have
//! crossed.
//!
//! A page holds the bits of 32 shapes, and its strips wrap every 512 px. A second, coarse level
//! says which pages have anything in a region.

use super::Footprint;

/// 32 columns, then 32 rows.
type Page = [u32; 64];

const STRIPS: u32 = 32;
const STRIP_SHIFT: u32 = 4;
const REGIONS: u32 = 16;
const REGION_SHIFT: u32 = 9;

/// Boxes up to this many strips wide, and one more, are looked up in one step.
const TAIL: u32 = 7;

/// With this few pages, searching them all costs less than asking the coarse level.
const FEW_PAGES: usize = 8;

impl Footprint {
    /// The first and the last strip or region along `axis`.
    #[inline(always)]
    fn span(self, axis: u32, shift: u32) -> (u32, u32) {
        let part = |corner: u32| corner << (16 - 16 * axis) >> (16 + shift);
        (part(self.min), part(self.max))
    }

    /// Visits the words of the regions that it overlaps along `axis`.
    #[inline(always)]
    fn each_region(self, axis: u32, mut visit: impl FnMut(usize)) {
        let (first, last) = self.span(axis, REGION_SHIFT);
        for region in first..(last + 1).min(first + REGIONS) {
            visit((axis * REGIONS + region % REGIONS) as usize);
        }
    }
}

/// The two words whose common bits are the shapes in a run of strips that is at most a tail long.
#[inline(always)]
fn words(axis: u32, (first, last): (u32, u32)) -> [usize; 2] {
    [word(axis, last), word(axis, first + TAIL)]
}

#[inline(always)]
fn word(axis: u32, strip: u32) -> usize {
    (axis * STRIPS + strip % STRIPS) as usize
}

#[inline(always)]
fn common(page: &Page, [one, other]: [usize; 2]) -> u32 {
    page[one % 64] & page[other % 64]
}

/// The shapes of a page that may overlap a footprint of any size.
#[inline(never)]
fn wide_members(page: &Page, footprint: Footprint) -> u32 {
    let mut members = u32::MAX;
    for axis in 0..2 {
        let (mut any, (mut first, last)) = (0, footprint.span(axis, STRIP_SHIFT));
        let last = last.min(first + STRIPS - 1);
        while first <= last {
            any |= common(page, words(axis, (first, last.min(first + TAIL))));
            first += TAIL + 1;
        }
        members &= any;
    }
    members
}

/// Flips a bit in the strips between two edges.
#[inline(always)]
fn flip(page: &mut Page, axis: u32, one: u32, other: u32, bit: u32) {
    if one != other {
        let (mut strip, end) = if one < other {
            (one, other)
        } else {
            (other, one)
        };
        while strip != end {
            page[word(axis, strip)] ^= bit;
            strip += 1;
        }
    }
}

/// Flips a bit in the strips that a corner crosses on its way, or those `lag` strips further on.
#[inline(always)]
fn move_corner(page: &mut Page, bit: u32, old: u32, new: u32, lag: u32) {
    let way = Footprint { min: old, max: new };
    let mut along = |axis: u32| {
        let (from, to) = way.span(axis, STRIP_SHIFT);
        flip(page, axis, from + lag, to + lag, bit);
    };
    along(0);
    along(1);
}

/// The index of the lowest bit that is set, by a de Bruijn sequence. The Cortex-M0+ has no `ctz`.
#[inline(always)]
fn lowest_bit(bits: u32) -> usize {
    const SEQUENCE: u32 = 0x07C4_ACDD;
    const PLACES: [u8; 32] = {
        let (mut places, mut bit) = ([0; 32], 0);
        while bit < 32 {
            places[((u32::MAX >> (31 - bit)).wrapping_mul(SEQUENCE) >> 27) as usize] = bit;
            bit += 1;
        }
        places
    };
    PLACES[((bits ^ (bits - 1)).wrapping_mul(SEQUENCE) >> 27) as usize].into()
}

/// The storage of the broad phase, for `SHAPES` shapes.
pub(crate) struct StripTables<Later: ?Sized> {
    first: Page,
    /// 16 columns and 16 rows of 512 px, with a bit for each page. Bits are never cleared.
    regions: [u32; 2 * REGIONS as usize],
    /// Two words a shape make a whole page for each 32, and `first` takes the remainder.
    later: Later,
}

/// The broad phase, whatever its capacity.
pub(crate) type Strips = StripTables<[[u32; 2]]>;

impl<const SHAPES: usize> StripTables<[[u32; 2]; SHAPES]> {
    pub const fn new() -> Self {
        Self {
            first: [0; 64],
            regions: [0; 32],
            later: [[0; 2]; SHAPES],
        }
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.first.copy_from_slice(&source.first);
        self.regions.copy_from_slice(&source.regions);
        self.later.copy_from_slice(&source.later);
    }
}

impl Strips {
    pub fn clear(&mut self) {
        (self.regions, self.first) = ([0; 32], [0; 64]);
        self.later.fill([0; 2]);
    }

    #[inline(always)]
    fn page(&self, number: usize) -> &Page {
        let later = self.later.as_flattened().as_chunks().0;
        later.get(number.wrapping_sub(1)).unwrap_or(&self.first)
    }

    #[inline(always)]
    fn page_mut(&mut self, number: usize) -> &mut Page {
        let later = self.later.as_flattened_mut().as_chunks_mut().0;
        later
            .get_mut(number.wrapping_sub(1))
            .unwrap_or(&mut self.first)
    }

    /// Puts a shape in, or takes it out again if it is in with the same footprint.
    #[inline(never)]
    pub fn toggle(&mut self, shape: usize, footprint: Footprint) {
        for axis in 0..2 {
            let (first, last) = footprint.span(axis, STRIP_SHIFT);
            flip(
                self.page_mut(shape / 32),
                axis,
                first,
                (last + TAIL + 1).min(first + STRIPS),
                1 << (shape % 32),
            );
            // The last bit stands for all remaining pages.
            footprint.each_region(axis, |word| {
                self.regions[word % 32] |= 1 << (shape / 32).min(31)
            });
        }
    }

    /// Moves a shape that is in with the footprint `old`.
    #[inline(never)]
    pub fn update(&mut self, shape: usize, old: &Footprint, new: &Footprint) {
        let from = |shift: u32| (0xFFFF >> shift << shift) * 0x1_0001;
        let (changed, sizes) = (
            (old.min ^ new.min) | (old.max ^ new.max),
            (old.max - old.min) | (new.max - new.min),
        );
        // A shape of half a region or more may wrap onto its own tail.
        if changed & from(REGION_SHIFT) | sizes & from(REGION_SHIFT - 1) != 0 {
            self.toggle(shape, *old);
            return self.toggle(shape, *new);
        }
        let (page, bit) = (self.page_mut(shape / 32), 1 << (shape % 32));
        move_corner(page, bit, old.min, new.min, 0);
        move_corner(page, bit, old.max, new.max, TAIL + 1);
    }

    #[inline(never)]
    fn pages_near(&self, footprint: Footprint) -> u32 {
        let along = |axis: u32| {
            let mut any = 0;
            footprint.each_region(axis, |word| any |= self.regions[word % 32]);
            any
        };
        along(0) & along(1)
    }

    /// Readies a search for what may overlap `footprint`, among the first `shapes` shapes.
    #[inline(always)]
    pub fn search(&self, footprint: Footprint, shapes: usize) -> Search {
        let (columns, rows) = (
            footprint.span(0, STRIP_SHIFT),
            footprint.span(1, STRIP_SHIFT),
        );
        let is_narrow = (columns.1.wrapping_sub(columns.0) | rows.1.wrapping_sub(rows.0)) <= TAIL;
        Search {
            words: [words(0, columns), words(1, rows)],
            unsure: if is_narrow { 0 } else { u32::MAX },
            footprint,
            pages: if shapes > 32 * FEW_PAGES {
                self.pages_near(footprint)
            } else {
                u32::MAX
            },
        }
    }

    /// The candidates of one page.
    #[inline(always)]
    pub fn candidates(&self, search: &Search, number: usize) -> Candidates {
        let page = self.page(number);
        let mut bits =
            common(page, search.words[0]) & common(page, search.words[1]) | search.unsure;
        if bits != 0 && (search.unsure | !search.pages) != 0 {
            core::hint::cold_path();
            if search.pages >> number.min(31) & 1 == 0 {
                bits = 0;
            } else if search.unsure != 0 {
                bits = wide_members(page, search.footprint);
            }
        }
        Candidates {
            first: 32 * number,
            bits,
        }
    }
}

/// What is looked for. It borrows nothing, so the world can change during a search.
pub(crate) struct Search {
    words: [[usize; 2]; 2],
    /// All ones if the footprint is too wide for `words`.
    unsure: u32,
    footprint: Footprint,
    /// A bit for each page that may hold candidates. The last stands for all the rest.
    pages: u32,
}

/// Some shapes of one page, as their indices in order.
pub(crate) struct Candidates {
    /// The index of the page's first shape.
    first: usize,
    pub bits: u32,
}

impl Iterator for Candidates {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.bits == 0 {
            return None;
        }
        let index = self.first + lowest_bit(self.bits);
        self.bits &= self.bits - 1;
        Some(index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collision::Bounds;

    const SHAPES: usize = 300;

    /// Mostly small and near the origin, and now and then of any size or anywhere.
    fn footprint(dice: &mut fastrand::Rng) -> Footprint {
        let (far, large) = (
            if dice.u8(..8) == 0 { 20_000 } else { 300 },
            if dice.u8(..8) == 0 { 700 } else { 40 },
        );
        let min = [dice.i16(-far..far), dice.i16(-far..far)];
        Footprint::of(&Bounds {
            min,
            max: min.map(|low| low + dice.i16(0..large)),
        })
    }

    #[test]
    fn a_search_finds_all_that_overlaps_and_little_else_however_shapes_move() {
        let (mut dice, strips): (_, &mut Strips) = (
            fastrand::Rng::with_seed(0),
            &mut StripTables::<[_; SHAPES]>::new(),
        );
        let mut filed = [(); SHAPES].map(|()| footprint(&mut dice));
        filed
            .iter()
            .enumerate()
            .for_each(|(shape, &at)| strips.toggle(shape, at));
        let mut offered = 0;
        for _ in 0..4_000 {
            let (shape, new, probe) = (
                dice.usize(..SHAPES),
                footprint(&mut dice),
                footprint(&mut dice),
            );
            strips.update(shape, &core::mem::replace(&mut filed[shape], new), &new);
            let (search, mut is_found) = (strips.search(probe, SHAPES), [false; SHAPES]);
            for shape in (0..SHAPES.div_ceil(32)).flat_map(|page| strips.candidates(&search, page))
            {
                (is_found[shape], offered) = (true, offered + 1);
            }
            assert!((0..SHAPES).all(|shape| is_found[shape] || !probe.overlaps(&filed[shape])));
        }
        assert!(offered < 4_000 * SHAPES / 8, "{offered}");
        filed
            .iter()
            .enumerate()
            .for_each(|(shape, &at)| strips.toggle(shape, at));
        assert!((0..SHAPES.div_ceil(32)).all(|page| *strips.page(page) == [0; 64]));
    }
}

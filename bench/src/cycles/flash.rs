//! The engine's share of a probe's flash.

use crate::chip::{FLASH, Image, Symbol};
use anyhow::Result;
use std::collections::HashSet;

/// Parts of the names of the only functions that are not charged to the engine: the start-up
/// code and the decoder of scenes.
const NOT_THE_ENGINE: [&str; 4] = ["postcard::", "serde", "on_chip::link::", "Reset"];

/// Parts of the names of what the probe has once for each capacity tier. A game has one world,
/// so only the largest of each is charged.
const FOR_EACH_TIER: [&str; 2] = ["storage::Tables ", "::place_world"];

/// A probe's flash, by what it holds.
pub struct Flash<'a> {
    /// The functions that are charged to the engine, largest first. The runtime's routines and
    /// the probe's own calls, into which engine code may be inlined, are among them.
    pub functions: Vec<&'a Symbol>,
    /// Constants and padding. All are charged to the engine.
    pub constants: u64,
}

impl<'a> Flash<'a> {
    /// Divides up everything that follows the vector table.
    pub fn of(image: &'a Image) -> Result<Self> {
        let start = image.symbol("_stext")?.address - FLASH;
        let all = image.functions();
        let is_engine = |f: &&Symbol| !NOT_THE_ENGINE.iter().any(|part| f.name.contains(part));
        let mut functions: Vec<_> = all.iter().filter(is_engine).collect();
        functions.sort_by_key(|function| std::cmp::Reverse(function.size));
        let mut seen = HashSet::new();
        functions.retain(|&function| {
            let name = &function.name;
            seen.insert(name) || !FOR_EACH_TIER.iter().any(|part| name.contains(part))
        });
        Ok(Self {
            functions,
            constants: image.flash().len() as u64 - u64::from(start) - size(all),
        })
    }

    /// The engine's bytes.
    pub fn engine(&self) -> u64 {
        size(self.functions.iter().copied()) + self.constants
    }
}

fn size<'a>(functions: impl IntoIterator<Item = &'a Symbol>) -> u64 {
    functions.into_iter().map(|f| u64::from(f.size)).sum()
}

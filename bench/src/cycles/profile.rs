//! Reports of cycles and bytes by function.

use super::Flash;
use crate::chip::{Cost, Image, Profile, RAM, short_name};
use crate::table::{count, table};
use anyhow::Result;

/// Rows that cost less than this share of their table's whole are left out.
pub(super) const SMALLEST_SHARE: f64 = 0.002;

/// A function with this many cache misses in a mean tick is shown, however little it costs.
const FEWEST_MISSES: f64 = 0.01;

/// A profile, and what it was taken of.
#[derive(Clone, Copy)]
pub struct Profiled<'a> {
    /// The program.
    pub image: &'a Image,
    /// Its costs.
    pub profile: &'a Profile,
    /// How many ticks they cover.
    pub ticks: usize,
}

impl Profiled<'_> {
    pub(super) fn each_tick(&self, total: u64) -> f64 {
        total as f64 / self.ticks.max(1) as f64
    }

    pub(super) fn cycles_a_tick(&self, total: u64) -> String {
        count(self.each_tick(total).round() as u64)
    }

    /// Each function's cycles, calls and cache misses a tick, and its size.
    pub fn by_function(&self) -> String {
        let share = |cycles| cycles as f64 / self.profile.cycles() as f64;
        let functions = self.profile.by_function(self.image);
        let shown = |cost: Cost| {
            share(cost.total()) >= SMALLEST_SHARE || self.each_tick(cost.misses) >= FEWEST_MISSES
        };
        let rows = functions.iter().filter(|f| shown(f.cost)).map(|f| {
            vec![
                short_name(&f.function.name),
                format!("{:.1}%", 100.0 * share(f.cost.cycles)),
                self.cycles_a_tick(f.cost.cycles),
                self.cycles_a_tick(f.cost.total()),
                format!("{:.1}", self.each_tick(f.calls)),
                count(f.cost.cycles / f.calls.max(1)),
                format!("{:.2}", self.each_tick(f.cost.misses)),
                count(f.function.size.into()),
            ]
        });
        let header = [
            "function",
            "share",
            "self",
            "with callees",
            "calls",
            "self a call",
            "misses",
            "bytes",
        ];
        table(&header, 1, rows)
    }
}

/// The engine's flash by function.
pub fn sizes(image: &Image) -> Result<String> {
    let flash = Flash::of(image)?;
    let functions = flash.functions.iter();
    let rows = functions.map(|function| {
        let home = if function.address < RAM {
            "flash"
        } else {
            "RAM"
        };
        (short_name(&function.name), home, function.size.into())
    });
    let sums = [
        ("constants", "", flash.constants),
        ("all", "", flash.engine()),
        ("of which copied to RAM", "RAM", image.code_in_ram().into()),
    ];
    let rows = rows.chain(sums.map(|(name, home, bytes)| (name.into(), home, bytes)));
    let rows = rows.map(|(name, home, bytes)| vec![name, home.into(), count(bytes)]);
    Ok(table(&["function", "runs from", "bytes"], 2, rows))
}

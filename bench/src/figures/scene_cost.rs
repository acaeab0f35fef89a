//! What a scene costs on the chip, and the budgets that it is held to.

use super::{Figure, Record};
use crate::table::{count, kib, table};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

/// A scene's name, and its budgets: thousands of cycles a tick, and KiB of RAM.
const BUDGETS: [(&str, u64, u64); 9] = [
    ("gas32", 12, 9),
    ("gas128", 75, 32),
    ("bullets16", 20, 7),
    ("break16", 6, 10),
    ("pachinko24", 20, 17),
    ("pile64", 300, 43),
    ("pyramid21", 200, 20),
    ("tumble24", 120, 21),
    ("chain10", 40, 8),
];
/// Under half a frame.
const WORST_TICK: u64 = 1_000_000;
const FLASH: u64 = 40_000;
const MISSES: u64 = 200;

/// What a scene costs on the chip.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SceneCost {
    /// The scene's name.
    pub scene: String,
    /// Mean cycles a tick.
    pub mean: u64,
    /// The cycles of the worst tick.
    pub worst: u64,
    /// Bytes of world and stack, in the smallest tier that holds the scene.
    pub ram: u64,
    /// Bytes of code that run from RAM. They are not in `ram`, and are in `flash`.
    pub code_in_ram: u64,
    /// The engine's bytes of flash, in a program that can run any scene.
    pub flash: u64,
    /// Mean flash cache misses a tick.
    pub misses: u64,
    /// The most flash cache misses of any tick.
    pub most_misses: u64,
    /// The last state's hash, as a trace prints it.
    pub hash: String,
}

impl Record for SceneCost {
    const FILE: &str = "scenes.jsonl";
}

impl SceneCost {
    /// The budget for the mean cycles a tick of a benchmark scene.
    pub fn budget(scene: &str) -> Option<u64> {
        Self::budgets(scene).map(|(mean, _)| mean)
    }

    fn budgets(scene: &str) -> Option<(u64, u64)> {
        let (_, mean, ram) = BUDGETS.into_iter().find(|&(name, ..)| name == scene)?;
        Some((mean * 1000, ram * 1024))
    }

    /// One row for each scene.
    pub fn table(costs: &[Self]) -> String {
        let row = |cost: &Self| {
            vec![
                cost.scene.clone(),
                count(cost.mean),
                Self::budget(&cost.scene).map(count).unwrap_or_default(),
                count(cost.worst),
                kib(cost.ram),
                kib(cost.code_in_ram),
                count(cost.flash),
                count(cost.misses),
                count(cost.most_misses),
                cost.hash.clone(),
            ]
        };
        let header = [
            "scene",
            "mean",
            "budget",
            "worst",
            "RAM, KiB",
            "code in RAM, KiB",
            "flash",
            "misses",
            "most misses",
            "hash",
        ];
        table(&header, 1, costs.iter().map(row))
    }

    /// Each number of `costs` as a figure of its own, with its budget.
    pub fn figures(costs: &[Self]) -> Vec<Figure> {
        let of_scene = |cost: &Self| {
            let (mean, ram) = Self::budgets(&cost.scene).unzip();
            let figure = |name, value| Figure::new(&cost.scene, name, value);
            [
                figure("mean cycles", cost.mean).at_most(mean),
                figure("worst tick", cost.worst).at_most(WORST_TICK),
                figure("bytes of RAM", cost.ram).at_most(ram),
                figure("cache misses", cost.misses).at_most(MISSES),
            ]
        };
        let of_engine = |cost: &Self| {
            [
                Figure::new("engine", "bytes of flash", cost.flash).at_most(FLASH),
                Figure::new("engine", "bytes of code in RAM", cost.code_in_ram),
            ]
        };
        let each = costs.iter().flat_map(of_scene);
        each.chain(costs.iter().take(1).flat_map(of_engine))
            .collect()
    }

    /// Fails if any tick has too many cache misses, whatever the committed figures say.
    pub fn check_misses(costs: &[Self]) -> Result<()> {
        let over = costs.iter().filter(|cost| cost.most_misses >= MISSES);
        let over: Vec<_> = over
            .map(|cost| format!("{}: {}", cost.scene, cost.most_misses))
            .collect();
        ensure!(
            over.is_empty(),
            "a tick must have under {MISSES} flash cache misses. `--profile` shows where they are, \
             and firmware/link/tick-in-ram.x says what runs from RAM:\n  {}",
            over.join("\n  ")
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_tick_of_200_misses_fails_whatever_the_mean() {
        let check = |most_misses| {
            SceneCost::check_misses(&[SceneCost {
                scene: "gas32".into(),
                misses: 1,
                most_misses,
                ..SceneCost::default()
            }])
        };
        assert!(check(199).is_ok());
        assert!(check(200).unwrap_err().to_string().ends_with("gas32: 200"));
    }
}

//! The figures that the README repeats.

use crate::figures::{ChipRun, Figure, Record, SceneCost};
use crate::table::{count, kib, table};
use anyhow::{Context, Result};

const SCENES: [(&str, &str); 4] = [
    ("gas32", "32 elastic balls"),
    ("bullets16", "16 bullets between thin walls"),
    ("pile64", "64 balls that settle into a heap"),
    ("chain10", "A swinging chain"),
];

pub fn headline() -> Result<String> {
    let (costs, peers, figures) = (SceneCost::load()?, ChipRun::load()?, Figure::load()?);
    let cost = |scene: &str| {
        costs
            .iter()
            .find(|cost| cost.scene == scene)
            .with_context(|| format!("{scene} is not recorded"))
    };
    let row = |&(scene, about): &(&str, &str)| {
        let own = cost(scene)?.mean;
        let best = ChipRun::best(&peers, scene)
            .with_context(|| format!("no peer ran {scene}"))?
            .mean;
        Ok(vec![
            about.into(),
            count(own),
            count(best),
            super::ratio(best, own),
        ])
    };
    let most = |name: &str| {
        figures
            .iter()
            .find(|figure| figure.name == name)
            .map(|figure| figure.value)
            .with_context(|| format!("{name} are not recorded"))
    };
    let header = [
        "scene",
        "mean cycles a tick",
        "best of Chipmunk2D and Box2D",
        "ratio",
    ];
    let rows: Vec<_> = SCENES.iter().map(row).collect::<Result<_>>()?;
    let gas = cost("gas32")?;
    Ok(format!(
        "{}\n\nThe 32 balls take {} KiB of RAM, and the engine {} KiB of flash at `opt-level = \"s\"`. With every\n\
         tick inside its frame, one RP2040 core runs {} balls in flight, or a heap of {} balls or {} boxes.",
        table(&header, 1, rows),
        kib(gas.ram),
        kib(gas.flash),
        most("balls in flight")?,
        most("balls in a heap")?,
        most("boxes in a heap")?,
    ))
}

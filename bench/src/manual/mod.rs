//! Writes the committed figures into the manual and the README.
//!
//! A table replaces what lies between `<!-- table: NAME -->` and the next `<!-- end -->`.

mod chart;
mod headline;

use crate::chip::workspace_root;
use crate::figures::{ChipRun, DesktopRun, Figure, Record, SceneCost};
use crate::table::{count, kib, table};
use crate::width::Group;
use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;

const PAGES: [&str; 3] = ["docs/performance.md", "docs/tick.md", "README.md"];
const START: &str = "<!-- table: ";
const END: &str = "<!-- end -->";

/// Rewrites the pages' tables and the chart.
pub fn write() -> Result<()> {
    let root = workspace_root();
    for page in PAGES {
        let text = std::fs::read_to_string(root.join(page))
            .with_context(|| format!("cannot read {page}"))?;
        std::fs::write(root.join(page), fill(&text, table_named)?)?;
    }
    let chart = chart::chart(&SceneCost::load()?, &ChipRun::load()?);
    Ok(svg::save(root.join("docs/performance.svg"), &chart)?)
}

fn fill(mut rest: &str, table: impl Fn(&str) -> Result<String>) -> Result<String> {
    let mut page = String::new();
    while let Some((before, marked)) = rest.split_once(START) {
        let (name, old) = marked
            .split_once(" -->")
            .context("a marker is not closed")?;
        let (_, after) = old
            .split_once(END)
            .with_context(|| format!("table {name} has no end"))?;
        page += &format!("{before}{START}{name} -->\n{}\n{END}", table(name)?);
        rest = after;
    }
    Ok(page + rest)
}

fn table_named(name: &str) -> Result<String> {
    Ok(match name {
        "headline" => headline::headline()?,
        "ratios" => ratios(&SceneCost::load()?, &ChipRun::load()?),
        "scenes" => SceneCost::table(&SceneCost::load()?),
        "peers" => ChipRun::table(&ChipRun::load()?),
        "desktop" => DesktopRun::table(&DesktopRun::load()?),
        _ => group(name)?,
    })
}

/// The table of a group of `cargo cycles --width`.
fn group(name: &str) -> Result<String> {
    let group = Group::from_str(name, false).map_err(|_| anyhow!("there is no table `{name}`"))?;
    let mut figures = Figure::load()?;
    figures.retain(|figure| figure.group == name);
    if figures.is_empty() {
        return Ok(format!("Not recorded. Run `cargo cycles --width {name}`."));
    }
    let row = |f: &Figure| vec![f.name.clone(), count(f.value), f.against_budget()];
    Ok(match group {
        Group::Toolkit | Group::World | Group::Tiles => grid("call", &figures),
        Group::Everyday | Group::Worst => grid("scene", &figures),
        _ => table(&["", "value", "budget"], 1, figures.iter().map(row)),
    })
}

fn ratio(peer: u64, own: u64) -> String {
    format!("{:.1}×", peer as f64 / own as f64)
}

/// Carom beside the cheapest run of any peer that lost no body.
pub fn ratios(costs: &[SceneCost], peers: &[ChipRun]) -> String {
    let row = |cost: &SceneCost| {
        let best = ChipRun::best(peers, &cost.scene)?;
        Some(vec![
            cost.scene.clone(),
            best.engine.clone(),
            count(best.mean),
            count(cost.mean),
            ratio(best.mean, cost.mean),
            kib(best.memory),
            kib(cost.ram),
            kib(cost.code_in_ram),
        ])
    };
    let header = [
        "scene",
        "best peer",
        "its cycles",
        "Carom's",
        "ratio",
        "its heap, KiB",
        "Carom's RAM",
        "and its code in RAM",
    ];
    table(&header, 2, costs.iter().filter_map(row))
}

/// Figures that are named `row; column`, as a grid whose rows are each a `subject`.
fn grid(subject: &str, figures: &[Figure]) -> String {
    let (mut rows, mut columns, mut cells) = (Vec::new(), vec![subject], Vec::new());
    for figure in figures {
        let (row, column) = figure
            .name
            .split_once("; ")
            .unwrap_or((&figure.name, "cycles"));
        for (list, name) in [(&mut rows, row), (&mut columns, column)] {
            if !list.contains(&name) {
                list.push(name);
            }
        }
        cells.push(((row, column), figure.value));
    }
    let line = |&row: &&str| {
        let cell = |&column: &&str| {
            let found = cells.iter().find(|(place, _)| *place == (row, column));
            found.map(|&(_, value)| count(value)).unwrap_or_default()
        };
        let cells = columns[1..].iter().map(cell);
        [row.to_owned()].into_iter().chain(cells).collect()
    };
    table(&columns, 1, rows.iter().map(line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_lies_between_markers_is_replaced() {
        let page = |table| format!("a\n<!-- table: t -->\n{table}\n<!-- end -->\nb");
        let filled = fill(&page("old"), |name| Ok(format!("new {name}")));
        assert_eq!(filled.unwrap(), page("new t"));
        assert!(fill("<!-- table: t -->", |_| Ok(String::new())).is_err());
    }

    #[test]
    fn the_pages_show_the_committed_figures() {
        for page in PAGES {
            let text = std::fs::read_to_string(workspace_root().join(page))
                .unwrap()
                .replace("\r\n", "\n");
            assert!(
                fill(&text, table_named).unwrap() == text,
                "run `cargo cycles --docs` for {page}"
            );
        }
    }
}

//! `cargo cycles`.

use anyhow::Result;
use carom_bench::cycles::profile::{self, Profiled};
use carom_bench::cycles::{self, Probe, Program, Watch};
use carom_bench::figures::{Figure, Record, SceneCost, check, json_lines};
use carom_bench::{manual, print, scenes, search, width};
use clap::{ArgGroup, Parser, ValueEnum};
use rayon::prelude::*;
use std::path::PathBuf;
use std::process::ExitCode;

/// Runs scenes on an emulated RP2040 and counts their cycles, RAM and flash.
#[derive(Parser)]
#[command(bin_name = "cargo cycles")]
#[command(group(ArgGroup::new("custom").multiple(true).args(["files", "scalar"])))]
#[command(group(ArgGroup::new("output").args([
    "json", "profile", "inside", "asm", "sizes", "check", "bless", "docs", "search",
])))]
struct Options {
    /// Scene files [default: the nine in sim/scenes/bench]
    files: Vec<PathBuf>,
    /// The engine's number type
    #[arg(long, default_value = "fixed")]
    scalar: Program,
    /// Print one line of JSON for each scene or figure
    #[arg(long)]
    json: bool,
    /// Show cycles, calls and cache misses a tick by function
    #[arg(long)]
    profile: bool,
    /// Show a function's callers, and its cycles a tick by line and inlined call
    #[arg(long, value_name = "PART_OF_NAME")]
    inside: Option<String>,
    /// Show a function's cycles a tick by instruction (needs arm-none-eabi-objdump)
    #[arg(long, value_name = "PART_OF_NAME")]
    asm: Option<String>,
    /// Show the engine's flash by function
    #[arg(long, conflicts_with = "files")]
    sizes: bool,
    /// Measure what the nine scenes do not cover: these groups, or all
    #[arg(long, value_name = "GROUP", num_args = 0..)]
    #[arg(conflicts_with_all = ["custom", "profile", "inside", "asm", "sizes", "docs"])]
    width: Option<Vec<width::Group>>,
    /// Show the budgets. Fail if a figure is over 3% worse than in bench/figures, or a tick has 200
    /// cache misses
    #[arg(long, conflicts_with = "custom")]
    check: bool,
    /// Write the figures to bench/figures
    #[arg(long, conflicts_with = "custom")]
    bless: bool,
    /// Write the tables and the chart of docs/performance.md and the README from bench/figures
    #[arg(long, conflicts_with = "custom")]
    docs: bool,
    /// Search for the dearest tick of 16 bodies and 16 hinges, and write its scene
    #[arg(long, value_name = "FILE", conflicts_with_all = ["custom", "width"])]
    search: Option<PathBuf>,
    /// The search's seed
    #[arg(long, value_name = "N", default_value_t = 0, requires = "search")]
    seed: u64,
    /// The changes that the search tries on each scene that it starts from
    #[arg(long, value_name = "N", default_value_t = 500, requires = "search")]
    rounds: u32,
}

fn main() -> ExitCode {
    carom_bench::command(|| run(&Options::parse()))
}

fn run(options: &Options) -> Result<()> {
    if let Some(file) = &options.search {
        let probe = Probe::build(options.scalar)?;
        return print(&search::search(&probe, options.seed, options.rounds, file)?);
    }
    match &options.width {
        Some(groups) if groups.is_empty() => run_width(width::Group::value_variants(), options),
        Some(groups) => run_width(groups, options),
        None if options.docs => manual::write(),
        None if options.sizes => print(&profile::sizes(&Probe::build(options.scalar)?.image)?),
        None => run_scenes(options),
    }
}

fn run_scenes(options: &Options) -> Result<()> {
    let scenes = scenes::load(&options.files)?;
    let probe = Probe::build(options.scalar)?;
    let watch = Watch {
        profile: options.profile || options.inside.is_some() || options.asm.is_some(),
        ..Watch::default()
    };
    let runs = scenes.par_iter().map(|scene| probe.run(scene, watch));
    let runs: Vec<_> = runs.collect::<Result<_>>()?;
    let mut costs = Vec::new();
    for (scene, run) in scenes.iter().zip(&runs) {
        costs.push(probe.cost(scene, run)?);
        let Some(profile) = &run.profile else {
            continue;
        };
        let profiled = Profiled {
            image: &probe.image,
            profile,
            ticks: run.ticks.len(),
        };
        let report = match (&options.inside, &options.asm) {
            (Some(part), _) => cycles::inside(profiled, part)?,
            (_, Some(part)) => cycles::disassembly(profiled, part)?,
            _ => profiled.by_function(),
        };
        let (name, world, stack) = (&scene.name, run.world, run.stack);
        print(&format!(
            "{name}, each tick (world {world} bytes, stack {stack})\n\n{report}\n"
        ))?;
    }
    if options.check {
        SceneCost::check_misses(&costs)?;
        let committed = SceneCost::load()?;
        return compare(&SceneCost::figures(&costs), &SceneCost::figures(&committed));
    }
    if options.bless {
        SceneCost::save(&costs)?;
    }
    print(&if options.json {
        json_lines(&costs)?
    } else {
        SceneCost::table(&costs)
    })
}

fn run_width(groups: &[width::Group], options: &Options) -> Result<()> {
    let figures = width::measure(groups)?;
    if options.check {
        return compare(&figures, &Figure::load()?);
    }
    if options.bless {
        let mut all = Figure::load()?;
        all.retain(|old| figures.iter().all(|new| new.group != old.group));
        all.extend(figures.iter().cloned());
        all.sort_by(|a, b| a.group.cmp(&b.group));
        Figure::save(&all)?;
    }
    print(&if options.json {
        json_lines(&figures)?
    } else {
        Figure::table(&figures)
    })
}

fn compare(now: &[Figure], committed: &[Figure]) -> Result<()> {
    print(&check::comparison(now, committed))?;
    check::verdict(now, committed)
}

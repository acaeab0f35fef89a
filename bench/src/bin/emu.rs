//! `cargo emu`: plays recordings on the real firmware, on the emulated board.

use anyhow::{Context, Result, ensure};
use carom_bench::board::{self, Board, Hardware, Outcome, Script};
use carom_bench::chip::{Image, Profile, workspace_root};
use carom_demos::{Demos, NAMES, menu, menu_path};
use carom_sim::{Fault, Recording};
use clap::Parser;
use rayon::prelude::*;
use serde::Serialize;
use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// A demo's own recording must be this long to vouch for it.
const ENOUGH_FRAMES: u32 = 600;

/// Builds the demos' firmware and plays recordings on the emulated board.
///
/// It fails on a fault, a hang, a late frame or a picture that differs from the simulator's.
#[derive(Parser)]
#[command(bin_name = "cargo emu")]
struct Options {
    /// Demos by name, or files of recordings [default: every demo]
    recordings: Vec<String>,
    /// pico-lcd or picosystem
    #[arg(long, default_value = "pico-lcd", value_parser = Hardware::named)]
    board: &'static Hardware,
    /// Print one line of JSON for each recording, and no log
    #[arg(long)]
    json: bool,
    /// Where to write each last screen, as DEMO-BOARD.png [default: target/emu]
    #[arg(long, value_name = "FOLDER")]
    png: Option<PathBuf>,
    /// Play no more than this many ticks of each recording
    #[arg(long)]
    ticks: Option<usize>,
    /// Start the chip's timer so that its 32 bits wrap half way
    #[arg(long)]
    wrap_timer: bool,
    /// Halt the chip for ten seconds half way
    #[arg(long)]
    pause: bool,
    /// Print cycles a frame by function
    #[arg(long, conflicts_with = "json")]
    profile: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    demo: &'a str,
    board: &'a str,
    #[serde(flatten)]
    outcome: &'a Outcome,
    /// Statics, and the stack at its deepest.
    ram: u32,
    /// The bytes of code that run from RAM, which `ram` leaves out.
    code_in_ram: u32,
    /// Flash cache misses in a mean frame. They add no time here, and do on hardware.
    cache_misses: u64,
}

fn main() -> ExitCode {
    carom_sim::exit_code(run(&Options::parse()))
}

fn run(options: &Options) -> Result<()> {
    let mut names: Vec<&str> = options.recordings.iter().map(String::as_str).collect();
    if names.is_empty() {
        names.extend(NAMES);
    }
    let scripts = names.iter().map(|name| load(name, options));
    let scripts = scripts.collect::<Result<Vec<_>>>()?;
    let image = options.board.build_demos()?;
    let play_one = |(demo, script): &(String, Script)| {
        let mut report = String::new();
        let verdict = play(demo, script, &image, options, &mut report);
        (
            report,
            verdict.with_context(|| format!("{demo} on {}", options.board.name)),
        )
    };
    let (reports, verdicts): (String, Vec<_>) = scripts.par_iter().map(play_one).unzip();
    let printed = io::stdout().write_all(reports.as_bytes());
    verdicts.into_iter().collect::<Result<()>>()?;
    Ok(printed?)
}

fn load(name: &str, options: &Options) -> Result<(String, Script)> {
    let path = match NAMES.contains(&name) {
        true => workspace_root().join(format!("demos/recordings/{name}.json")),
        false => PathBuf::from(name),
    };
    let Recording { game, mut buttons } = Recording::load(&path)?;
    let lead_in = match menu_path(&game) {
        Some(path) => path.collect(),
        None if game == menu::NAME => Vec::new(),
        None => {
            let fault = Fault::new("game", format!("the firmware has no game called `{game}`"));
            return Err(fault.in_file(&path).into());
        }
    };
    // Two recordings may be of one game, and must not share a picture.
    let stem = path.file_stem().unwrap_or_default();
    buttons.truncate(options.ticks.unwrap_or(usize::MAX));
    let (wrap_timer, pause) = (options.wrap_timer, options.pause);
    Ok((
        stem.to_string_lossy().into_owned(),
        Script {
            lead_in,
            buttons,
            wrap_timer,
            pause,
        },
    ))
}

/// Plays one script. The log and the screen are kept even if it fails, when they matter most.
fn play(
    demo: &str,
    script: &Script,
    image: &Image,
    options: &Options,
    report: &mut String,
) -> Result<()> {
    let mut board = Board::new(options.board, image)?;
    if options.profile {
        board.chip.profile = Some(Profile::default());
    }
    let outcome = board::play(&mut board, Demos::new(), script);
    let folder = options
        .png
        .clone()
        .unwrap_or_else(|| workspace_root().join("target/emu"));
    let png = folder.join(format!("{demo}-{}.png", options.board.name));
    let cannot_write = || format!("cannot write {}", png.display());
    std::fs::create_dir_all(&folder).with_context(cannot_write)?;
    board.picture().save(&png).with_context(cannot_write)?;
    if !options.json {
        for line in board.log()? {
            writeln!(report, "{demo}: {line}")?;
        }
        writeln!(report, "{demo}: the last screen is in {}", png.display())?;
    }
    let outcome = outcome.with_context(|| board.last_words())?;
    let frames = u64::from(outcome.frames.max(1));
    let line = Line {
        demo,
        board: options.board.name,
        outcome: &outcome,
        ram: image.statics()? + board.chip.stack_used(),
        code_in_ram: image.code_in_ram(),
        cache_misses: board.chip.cache_misses() / frames,
    };
    if let Some(profile) = &board.chip.profile {
        for cost in profile.by_function(image).iter().take(25) {
            let (cycles, name) = (cost.cost.cycles / frames, &cost.function.name);
            writeln!(report, "{cycles:>9}  {name}")?;
        }
    }
    writeln!(report, "{}", serde_json::to_string(&line)?)?;
    ensure!(
        outcome.matches_sim,
        "the display differs from the simulator's picture"
    );
    ensure!(outcome.late == 0, "{} frames were late", outcome.late);
    let is_full_check = options.recordings.is_empty() && options.ticks.is_none();
    ensure!(
        !is_full_check || outcome.frames >= ENOUGH_FRAMES,
        "its recording is shorter than {ENOUGH_FRAMES} frames"
    );
    Ok(())
}

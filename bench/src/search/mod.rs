//! Searches for the dearest tick, by climbing from the written scenes of `sim/scenes/worst/`.
//!
//! It changes a scene at random, and keeps the change if the worst tick takes the desktop longer.
//! The emulator is hundreds of times slower, so it only judges where each climb ends. A seed fixes
//! the changes, but times are noisy, so two searches can end in different scenes.

mod change;
mod file;

use crate::cycles::{Probe, Watch};
use crate::dice::Dice;
use crate::scenes;
use crate::table::{count, table};
use anyhow::{Context, Result};
use carom::Fixed;
use carom_sim::scene::{Scene, Simulation};
use cpu_time::ThreadTime;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::Path;

const STARTS: [&str; 4] = [
    "balls_at_one_point",
    "boxes_as_bullets",
    "boxes_at_one_point",
    "bullet_in_its_own_size",
];
/// The first tick finds the contacts, and the second starts with them.
const TICKS: u32 = 2;

/// Tries `rounds` changes on each written scene, and saves the dearest scene of all in `path`.
/// Gives a table of where each climb ended.
pub fn search(probe: &Probe, seed: u64, rounds: u32, path: &Path) -> Result<String> {
    let cannot_write = || format!("cannot write {}", path.display());
    // A bad path is found before the search, not after it.
    let opened = File::options().append(true).create(true).open(path);
    opened.with_context(cannot_write)?;
    let from = |name: &&str| {
        let scene = climb(start(name)?, rounds, &mut Dice::new(seed), desktop_time)?;
        let run = probe.run(&scene, Watch::default());
        let run = run.with_context(|| file::text(&scene, "The chip failed on it."))?;
        Ok((run.worst(), scene))
    };
    let mut peaks: Vec<_> = STARTS.par_iter().map(from).collect::<Result<_>>()?;
    peaks.sort_by_key(|&(cycles, _)| Reverse(cycles));
    let about = format!("Found by `cargo cycles --search FILE --seed {seed} --rounds {rounds}`.");
    fs::write(path, file::text(&peaks[0].1, &about)).with_context(cannot_write)?;
    let row = |(cycles, scene): (u64, Scene)| vec![scene.name, count(cycles)];
    let header = ["climbing from", "worst tick"];
    Ok(table(&header, 1, peaks.into_iter().map(row)))
}

fn start(name: &str) -> Result<Scene> {
    let mut scene = scenes::in_folder("worst", name)?;
    scene.ticks = TICKS;
    Ok(scene)
}

/// The nanoseconds of the worst tick. The thread's own clock does not count other programs' work.
fn desktop_time(scene: &Scene) -> Result<u128> {
    let mut simulation = Simulation::<Fixed>::new(scene)?;
    (0..scene.ticks).try_fold(0, |worst, _| {
        let start = ThreadTime::now();
        simulation.tick()?;
        Ok(start.elapsed().as_nanos().max(worst))
    })
}

/// The dearest scene that `rounds` changes lead to.
fn climb(
    mut best: Scene,
    rounds: u32,
    dice: &mut Dice,
    cost: impl Fn(&Scene) -> Result<u128>,
) -> Result<Scene> {
    let mut record = cost(&best)?;
    for _ in 0..rounds {
        let scene = change::changed(&best, dice);
        let mut measured = cost(&scene)?;
        // Noise only ever adds time, so a win is measured again.
        if measured > record {
            measured = measured.min(cost(&scene)?);
        }
        if measured > record {
            (best, record) = (scene, measured);
        }
    }
    Ok(best)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A cost with no noise.
    fn impacts(scene: &Scene) -> Result<u128> {
        let frames = Simulation::<Fixed>::new(scene)?.frames(scene.ticks);
        frames.map(|frame| Ok(u128::from(frame?.impacts))).sum()
    }

    #[test]
    fn a_climb_rises_and_its_seed_repeats_it() {
        let start = start("balls_at_one_point").unwrap();
        let from = |seed| climb(start.clone(), 20, &mut Dice::new(seed), impacts).unwrap();
        let [one, again, other] = [1, 1, 2].map(from);
        assert!(one == again && one != other);
        assert!(impacts(&one).unwrap() > impacts(&start).unwrap());
    }

    #[test]
    fn every_changed_scene_fits_the_capacity_and_its_file_builds_the_same_world() {
        let mut dice = Dice::new(0);
        for name in STARTS {
            let mut scene = start(name).unwrap();
            for _ in 0..100 {
                scene = change::changed(&scene, &mut dice);
                assert!(scene.bodies.len() <= change::BODIES && scene.pins.len() <= change::PINS);
                let mut read = Scene::parse(file::text(&scene, "").as_bytes()).unwrap();
                assert_eq!(read.plan::<Fixed>(), scene.plan());
                read.ticks = 0;
                crate::cycles::desktop_world::<Fixed>(&read).unwrap();
            }
        }
    }
}

//! What the nine scenes do not cover: single calls, scale, sleep, other seeds, other kinds
//! of scene, and capacity.

mod capacity;
mod generate;
mod reseed;

use crate::cycles::{Call, Probe, Program, Run, Watch};
use crate::figures::{Figure, SceneCost};
use crate::scenes;
use anyhow::Result;
use carom_sim::scene::Scene;
use clap::ValueEnum;
use rayon::prelude::*;

/// A group of figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Group {
    /// One call of each toolkit query
    Toolkit,
    /// One call of each query and edit of a world, among 16 and among 128 bodies
    World,
    /// A character and a ray on a small and a large tile map
    Tiles,
    /// 16 to 1,024 balls at equal density
    Scale,
    /// Sleeping bodies, and static shapes far from the action
    Idle,
    /// Other seeds of the nine scenes
    Seeds,
    /// Scenes with what the nine lack: unlike masses, polygons, tiles, sensors and loaded joints
    Everyday,
    /// The dearest tick of scenes that were made to be dear
    Worst,
    /// The nine scenes in f32
    F32,
    /// How many balls and boxes fit 60 Hz
    Capacity,
}

/// The most cycles that a call may take on average, by the start of its name.
const CALL_BUDGETS: [(&str, u64); 3] = [
    ("world: cast_ray", 5000),
    ("world: at_point", 5000),
    ("tiles: character", 10_000),
];
/// The scenes in `sim/scenes/everyday/`.
const EVERYDAY: [&str; 10] = [
    "unlike_sizes",
    "unlike_masses",
    "polygons",
    "ragdoll",
    "bridge",
    "tile_level",
    "coins",
    "blocks",
    "asteroids",
    "sliders",
];
/// The scenes in `sim/scenes/worst/`, each with what it is.
const WORST: [(&str, &str); 5] = [
    ("balls_at_one_point", "16 balls added at one point"),
    (
        "bullet_in_its_own_size",
        "A bullet at 29,000 px/s in a gap 1/8 px wider than itself",
    ),
    ("boxes_at_one_point", "16 boxes added at one point"),
    (
        "boxes_as_bullets",
        "16 elastic boxes with friction, at about 20,000 px/s in a room that just holds them",
    ),
    (
        "searched",
        "The dearest that the search found, with 16 bodies and 16 hinges",
    ),
];
const SEEDS: std::ops::RangeInclusive<u64> = 1..=3;

impl Group {
    /// Its name on the command line and in figures.
    pub fn name(self) -> String {
        let value = self.to_possible_value().expect("no group is hidden");
        value.get_name().into()
    }

    fn program(self) -> Program {
        match self {
            Self::Toolkit | Self::World | Self::Tiles => Program::Calls,
            Self::F32 => Program::F32,
            _ => Program::Fixed,
        }
    }

    fn measure(self) -> Result<Vec<Figure>> {
        let bench = Bench {
            group: self.name(),
            probe: Probe::build(self.program())?,
        };
        match self {
            Self::Toolkit | Self::Tiles => bench.calls(16, ""),
            Self::World => Ok([
                bench.calls(16, "; 16 bodies")?,
                bench.calls(128, "; 128 bodies")?,
            ]
            .concat()),
            Self::Scale => bench.scale(),
            Self::Idle => bench.idle(),
            Self::Seeds => bench.seeds(),
            Self::Everyday => bench.everyday(),
            Self::Worst => bench.worst(),
            Self::F32 => bench.nine_scenes(),
            Self::Capacity => capacity::measure(&bench),
        }
    }
}

/// The figures of `groups`, in their order.
pub fn measure(groups: &[Group]) -> Result<Vec<Figure>> {
    let figures: Result<Vec<_>> = groups.iter().map(|group| group.measure()).collect();
    Ok(figures?.concat())
}

struct Bench {
    group: String,
    probe: Probe,
}

impl Bench {
    fn figure(&self, name: impl Into<String>, value: u64) -> Figure {
        Figure::new(&self.group, name, value)
    }

    fn run(&self, scene: &Scene) -> Result<Run> {
        self.probe.run(scene, Watch::default())
    }

    fn means(&self, scenes: &[Scene]) -> Result<Vec<u64>> {
        let mean = |scene| Ok(self.run(scene)?.mean());
        scenes.par_iter().map(mean).collect()
    }

    /// The mean cycles of each of this group's calls, with this many balls in a room of 240 px.
    fn calls(&self, balls: usize, case: &str) -> Result<Vec<Figure>> {
        let calls = self.run(&generate::gas(balls, 240.0, 2)?)?.calls;
        let figure = |samples: &[Call]| {
            let full_name = &samples[0].name;
            let name = full_name.strip_prefix(&self.group)?.strip_prefix(": ")?;
            let total: u64 = samples.iter().map(|call| call.cycles).sum();
            let budget = CALL_BUDGETS
                .iter()
                .find(|(of, _)| full_name.starts_with(of));
            let figure = self.figure([name, case].concat(), total / samples.len() as u64);
            Some(figure.at_most(budget.map(|&(_, cycles)| cycles)))
        };
        Ok(calls
            .chunk_by(|a, b| a.name == b.name)
            .filter_map(figure)
            .collect())
    }

    fn scale(&self) -> Result<Vec<Figure>> {
        let counts = [16, 32, 64, 128, 256, 512, 1024];
        let scenes = counts.map(|balls| generate::dense_gas(balls, 120));
        let means = self.means(&scenes.into_iter().collect::<Result<Vec<_>>>()?)?;
        let budget = 2 * means[0] / counts[0] as u64;
        let figure = |(balls, mean): (usize, u64)| {
            let name = format!("{balls} balls, cycles a tick for each");
            self.figure(name, mean / balls as u64).at_most(budget)
        };
        Ok(counts.into_iter().zip(means).map(figure).collect())
    }

    fn idle(&self) -> Result<Vec<Figure>> {
        let sleepers = generate::resting_boxes(128)?;
        let asleep = self.run(&sleepers)?.mean_from(sleepers.ticks as usize - 60);
        let near = scenes::named("gas32")?;
        let far = generate::with_far_pegs(&near, 500);
        let means = self.means(&[near, far])?;
        let asleep = self.figure("128 sleeping boxes", asleep);
        let far = self.figure("gas32 with 500 far static shapes", means[1]);
        Ok(vec![asleep.at_most(2000), far.at_most(means[0] * 11 / 10)])
    }

    fn seeds(&self) -> Result<Vec<Figure>> {
        let figure = |name: &&str| {
            let scene = scenes::named(name)?;
            let others: Result<Vec<_>> = SEEDS.map(|seed| reseed::reseed(&scene, seed)).collect();
            let dearest = self.means(&others?)?.into_iter().fold(0, u64::max);
            let figure = self.figure(format!("{name}, dearest of {}", SEEDS.count()), dearest);
            Ok(figure.at_most(SceneCost::budget(name).map(|budget| budget * 115 / 100)))
        };
        scenes::NAMES.par_iter().map(figure).collect()
    }

    fn everyday(&self) -> Result<Vec<Figure>> {
        let figures = |name: &&str| {
            let run = self.run(&scenes::in_folder("everyday", name)?)?;
            Ok([
                self.figure(format!("{name}; mean"), run.mean()),
                self.figure(format!("{name}; worst"), run.worst()),
            ])
        };
        let figures: Result<Vec<_>> = EVERYDAY.par_iter().map(figures).collect();
        Ok(figures?.concat())
    }

    fn worst(&self) -> Result<Vec<Figure>> {
        let figure = |(name, about): &(&str, &str)| {
            let run = self.run(&scenes::in_folder("worst", name)?)?;
            Ok(self.figure(format!("{about}; worst tick"), run.worst()))
        };
        WORST.par_iter().map(figure).collect()
    }

    fn nine_scenes(&self) -> Result<Vec<Figure>> {
        let means = scenes::NAMES.iter().zip(self.means(&scenes::load(&[])?)?);
        Ok(means.map(|(name, mean)| self.figure(*name, mean)).collect())
    }
}

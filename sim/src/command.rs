//! The commands that work on scene files.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use carom::{Fixed, Scalar};
use clap::{Subcommand, ValueEnum};

use crate::fault::printable;
use crate::scene::{Scene, Simulation};
use crate::{Options, view};

/// Something to do with scene files.
#[derive(Clone, Debug, Subcommand)]
pub enum SceneCommand {
    /// Show a scene, and reload it when its file changes. The mouse drags bodies
    View {
        /// The scene file
        file: PathBuf,
        /// The number type to run in
        #[arg(long, default_value = "fixed")]
        scalar: ScalarType,
        /// Show it as a 128x64 monochrome OLED would
        #[arg(long)]
        oled: bool,
        /// How to show it.
        #[command(flatten)]
        options: Options,
    },
    /// Print a scene's state at each tick, as one line of JSON
    Trace {
        /// The scene file
        file: PathBuf,
        /// The number type to run in
        #[arg(long, default_value = "fixed")]
        scalar: ScalarType,
    },
    /// Run scenes, and check their `expect` lines
    Check {
        /// The scene files
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// The number type to run in [default: both]
        #[arg(long)]
        scalar: Option<ScalarType>,
    },
}

/// The engine's number types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum ScalarType {
    /// Fixed point with 16 bits of fraction
    Fixed,
    /// Floating point
    F32,
}

impl SceneCommand {
    /// Carries the command out.
    pub fn run(&self) -> Result<()> {
        use ScalarType as Type;
        match self {
            Self::View {
                file,
                scalar,
                oled,
                options,
            } => match scalar {
                Type::Fixed => view::view::<Fixed>(file, *oled, options),
                Type::F32 => view::view::<f32>(file, *oled, options),
            },
            Self::Trace { file, scalar } => match scalar {
                Type::Fixed => trace::<Fixed>(file),
                Type::F32 => trace::<f32>(file),
            },
            Self::Check { files, scalar } => check(files, *scalar),
        }
    }
}

fn trace<S: Scalar>(path: &Path) -> Result<()> {
    let scene = Scene::load(path)?;
    let simulation = Simulation::<S>::new(&scene).map_err(|fault| fault.in_file(path))?;
    let mut output = BufWriter::new(io::stdout().lock());
    for frame in simulation.frames(scene.ticks) {
        let frame = frame.map_err(|fault| fault.in_file(path))?;
        serde_json::to_writer(&mut output, &frame).map_err(io::Error::from)?;
        writeln!(output)?;
    }
    Ok(output.flush()?)
}

fn check(paths: &[PathBuf], only: Option<ScalarType>) -> Result<()> {
    let (mut passed, mut failed) = (0, 0);
    // The verdict is the exit status, so it is reached even if nobody reads the report.
    let mut report = Ok(());
    let mut print = |line: String| report = writeln!(io::stdout(), "{line}");
    for path in paths {
        let scene = Scene::load(path)?;
        for (scalar, name, check) in [
            (
                ScalarType::Fixed,
                "fixed",
                Scene::check::<Fixed> as fn(_) -> _,
            ),
            (ScalarType::F32, "f32", Scene::check::<f32>),
        ] {
            if only.is_some_and(|only| only != scalar) {
                continue;
            }
            let misses = check(&scene).map_err(|fault| fault.in_file(path))?;
            for miss in &misses {
                print(format!("{} ({name}): {miss}", printable(path.display())));
            }
            *(if misses.is_empty() {
                &mut passed
            } else {
                &mut failed
            }) += 1;
        }
    }
    print(format!("{passed} passed, {failed} failed"));
    ensure!(failed == 0, "some `expect` lines do not hold");
    Ok(report?)
}

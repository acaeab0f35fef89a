//! Measured figures, and the files in `bench/figures/` that keep them.

pub mod check;
mod figure;
mod peers;
mod scene_cost;

pub use figure::Figure;
pub use peers::{ChipRun, DesktopRun, Quality};
pub use scene_cost::SceneCost;

use crate::chip::workspace_root;
use anyhow::{Context, Result};
use serde::{Serialize, de::DeserializeOwned};
use std::path::PathBuf;

/// One line of a figures file.
pub trait Record: Serialize + DeserializeOwned {
    /// The file's name.
    const FILE: &'static str;

    /// The committed figures.
    fn load() -> Result<Vec<Self>> {
        let path = path::<Self>();
        let read = || -> Result<Vec<Self>> {
            let text = std::fs::read_to_string(&path)?;
            let lines = serde_json::Deserializer::from_str(&text).into_iter();
            Ok(lines.collect::<Result<_, _>>()?)
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    /// Replaces the committed figures.
    fn save(records: &[Self]) -> Result<()> {
        let path = path::<Self>();
        std::fs::write(&path, json_lines(records)? + "\n")
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

fn path<R: Record>() -> PathBuf {
    workspace_root().join("bench/figures").join(R::FILE)
}

/// One line of JSON for each record.
pub fn json_lines<R: Serialize>(records: &[R]) -> Result<String> {
    let lines: Result<Vec<_>, _> = records.iter().map(serde_json::to_string).collect();
    Ok(lines?.join("\n"))
}

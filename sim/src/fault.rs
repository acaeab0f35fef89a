//! What is wrong with a file that people hand to the simulator.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// What is wrong in a scene or a recording, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}{}{cause}", if place.is_empty() { "" } else { ": " })]
pub struct Fault {
    /// The path to the value, such as `bodies[3].radius`. It is empty for the whole file.
    pub place: String,
    /// What is wrong with the value.
    pub cause: String,
}

impl Fault {
    /// A fault at `place`, a path of keys, which may be empty.
    pub fn new(place: impl Display, cause: impl Display) -> Self {
        Self {
            place: printable(place),
            cause: printable(cause),
        }
    }

    /// Names the file that has this fault.
    pub fn in_file(self, path: &Path) -> FileError {
        FileError {
            path: path.to_owned(),
            fault: self,
        }
    }

    /// Puts a key or an index in front of the place.
    pub(crate) fn under(self, parent: impl Display) -> Self {
        let dot = if self.place.is_empty() { "" } else { "." };
        Self {
            place: format!("{parent}{dot}{}", self.place),
            ..self
        }
    }
}

/// A file that cannot be used. Its message gives the file, the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {fault}", printable(path.display()))]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub fault: Fault,
}

/// Text from a file as one short line that cannot steer a terminal.
pub(crate) fn printable(text: impl Display) -> String {
    const KEPT_AT_EACH_END: usize = 200;
    let mut shown = Vec::new();
    for character in text.to_string().chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    if shown.len() > 2 * KEPT_AT_EACH_END {
        shown.splice(KEPT_AT_EACH_END..shown.len() - KEPT_AT_EACH_END, ['…']);
    }
    shown.into_iter().collect()
}

//! Runs [Carom](carom) games and scene files on the desktop.
//!
//! [`run`] gives any game a window with pause, single step, slow motion and rewind, and a command
//! line for recordings, PNGs and GIFs.
//!
//! ```no_run
//! use carom::game::{Canvas, Game, Input, rgb};
//!
//! #[derive(Clone)]
//! struct Dot(i32);
//!
//! impl Game for Dot {
//!     fn update(&mut self, input: Input) {
//!         self.0 += input.horizontal();
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         canvas.disc((self.0, 120), 8, rgb(0xffc040));
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     carom_sim::run("dot", Dot(120))
//! }
//! ```
//!
//! [`Recording`] replays a session in a test, and [`scene`] reads, runs and judges scene files.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod command;
mod console;
mod fault;
mod game;
mod input;
mod picture;
mod player;
mod recording;
pub mod scene;
mod view;

pub use command::{ScalarType, SceneCommand};
pub use console::exit_code;
pub use fault::{Fault, FileError};
pub use game::{GameOptions, play, run};
pub use input::MAX_FILE_BYTES;
pub use player::Options;
pub use recording::Recording;

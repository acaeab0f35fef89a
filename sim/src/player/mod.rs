//! Plays a game or a scene, in a window or without one, and saves pictures of it.

mod capture;
mod controls;
mod gif;
mod interactive;
mod timeline;
mod window;

use std::path::PathBuf;

use anyhow::Result;
use carom::game::Buttons;
use image::RgbImage;

use crate::console::say;
use capture::Capture;
pub(crate) use capture::{check_writable, saved};
pub(crate) use timeline::{Advance, Timeline};
use window::Window;

/// How to show a game or a scene, and which pictures to save.
#[derive(Clone, Debug, clap::Args)]
pub struct Options {
    /// Run as fast as possible, with no window
    #[arg(long)]
    pub headless: bool,
    /// Stop after this many ticks [default with no window: the file's length, or 300]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(crate::scene::limits::TICKS)))]
    pub ticks: Option<u32>,
    /// Save the last picture
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// Save the run as an animation
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// Enlarge the window and the pictures
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=8))]
    pub scale: u32,
    /// Show contacts, velocities and impact counts
    #[arg(long)]
    pub overlay: bool,
}

/// What the person at the window does in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hands {
    pub buttons: Buttons,
    /// The pixel of the picture that the mouse is at, while its button is down.
    pub mouse: Option<[f32; 2]>,
}

/// Something to play: a game or a scene.
pub(crate) trait Show {
    fn name(&self) -> &str;

    /// One line on how to play it.
    fn hint(&self) -> &str;

    /// How many ticks to run when nobody watches.
    fn length(&self) -> u32;

    /// How many ticks led to the present state.
    fn tick(&self) -> u32;

    fn advance(&mut self, hands: Hands);

    fn rewind(&mut self);

    /// Moves the camera, if it has one. Unlike the world, that goes on during a pause.
    fn steer(&mut self, _buttons: Buttons) {}

    /// The present state, always in the same size.
    fn picture(&self, overlay: bool) -> RgbImage;

    /// Follows changes to its file, and returns a message if there was one.
    fn refresh(&mut self) -> Option<String> {
        None
    }
}

/// Plays until the window is closed or the ticks have run.
pub(crate) fn play(show: &mut dyn Show, options: &Options) -> Result<()> {
    let mut capture = Capture::new(show, options)?;
    if options.headless {
        unwatched(show, options, &mut capture)?;
        return capture.finish(show);
    }
    match Window::open(show.name(), show.picture(false).dimensions()) {
        Ok(window) => interactive::play(show, window, options.ticks, &mut capture)?,
        Err(error) => {
            say(format_args!(
                "No display, so running without a window. ({error})"
            ));
            capture.ensure_a_picture();
            unwatched(show, options, &mut capture)?;
        }
    }
    capture.finish(show)
}

fn unwatched(show: &mut dyn Show, options: &Options, capture: &mut Capture) -> Result<()> {
    for _ in 0..options.ticks.unwrap_or(show.length()) {
        show.advance(Hands::default());
        capture.after_tick(show)?;
    }
    Ok(())
}

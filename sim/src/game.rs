//! Runs a [`Game`], and records or replays its buttons.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use carom::game::{self, Buttons, Canvas, Color, Game, HEIGHT, Input, WIDTH};
use clap::Parser;
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::{OutputSettingsBuilder, SimulatorDisplay};
use image::RgbImage;

use crate::console::{exit_code, say};
use crate::picture::picture;
use crate::player::{self, Advance, Hands, Options, Show, Timeline, check_writable, saved};
use crate::{Fault, Recording};

/// How long a game runs with no window and no recording.
const UNWATCHED_TICKS: u32 = 300;

/// Plays a game in a window. `--help` lists the options.
#[derive(Clone, Debug, Parser)]
pub struct GameOptions {
    /// Save the buttons of each tick
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Play saved buttons. In a window, the keyboard takes over at their end
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// How to show the game.
    #[command(flatten)]
    pub player: Options,
}

/// Runs a game as the program's command line says: by default, in a window.
///
/// `name` goes in the window's title and in recordings. Rewinding works by cloning the game.
pub fn run(name: &str, game: impl Game + Clone) -> ExitCode {
    let options = GameOptions::parse();
    exit_code(play(&options, name, |wanted| {
        (wanted == name).then_some(game)
    }))
}

/// Runs one of several games: the one that the recording names, or else the one called `name`.
///
/// `start` gives the game with a name, if there is one.
pub fn play<G: Game + Clone>(
    options: &GameOptions,
    name: &str,
    start: impl FnOnce(&str) -> Option<G>,
) -> Result<()> {
    let replay = options.replay.as_ref().map(Recording::load).transpose()?;
    let name = replay.as_ref().map_or(name, |replay| &replay.game);
    let Some(game) = start(name) else {
        let fault = Fault::new("game", format!("this program has no game called `{name}`"));
        return Err(match &options.replay {
            Some(path) => fault.in_file(path).into(),
            None => fault.into(),
        });
    };
    options.record.as_deref().map(check_writable).transpose()?;
    let mut show = GameShow {
        name,
        replay: replay.as_ref().map(|replay| &replay.buttons[..]),
        timeline: Timeline::new(Running {
            game,
            input: Input::NONE,
        }),
        scale: options.player.scale,
    };
    let played = player::play(&mut show, &options.player);
    // A start that fails must not replace a file with an empty recording.
    let has_started = played.is_ok() || !show.timeline.inputs().is_empty();
    if let Some(path) = options.record.as_ref().filter(|_| has_started) {
        say(saved(path, show.recording().save(path))?);
    }
    played
}

#[derive(Clone)]
struct Running<G> {
    game: G,
    input: Input,
}

impl<G: Game + Clone> Advance for Running<G> {
    type Input = Buttons;

    fn advance(&mut self, held: Buttons) {
        self.input = self.input.next(held);
        self.game.update(self.input);
    }
}

struct GameShow<'a, G: Game + Clone> {
    name: &'a str,
    replay: Option<&'a [Buttons]>,
    timeline: Timeline<Running<G>>,
    scale: u32,
}

impl<G: Game + Clone> GameShow<'_, G> {
    fn replayed(&self) -> Option<Buttons> {
        self.replay?.get(self.timeline.inputs().len()).copied()
    }

    fn recording(&self) -> Recording {
        let mut buttons = self.timeline.inputs().to_vec();
        if buttons.len() > Recording::MAX_TICKS {
            say("A recording holds an hour, so the rest is left out.");
            buttons.truncate(Recording::MAX_TICKS);
        }
        let game = self.name.to_owned();
        Recording { game, buttons }
    }
}

impl<G: Game + Clone> Show for GameShow<'_, G> {
    fn name(&self) -> &str {
        self.name
    }

    fn hint(&self) -> &str {
        match self.replayed() {
            Some(_) => "Replaying. The keyboard takes over at the end.",
            None => "Pad: arrows   Buttons: A B X Y, or A S D F   Space is A too",
        }
    }

    fn length(&self) -> u32 {
        self.replay.map_or(UNWATCHED_TICKS, |all| all.len() as u32)
    }

    fn tick(&self) -> u32 {
        self.timeline.inputs().len() as u32
    }

    fn advance(&mut self, hands: Hands) {
        let buttons = self.replayed().unwrap_or(hands.buttons);
        self.timeline.advance(buttons);
    }

    fn rewind(&mut self) {
        self.timeline.rewind();
    }

    fn picture(&self, overlay: bool) -> RgbImage {
        let game = &self.timeline.now().game;
        let mut frame = [0; WIDTH * HEIGHT];
        game::render(game, &mut frame);
        if overlay {
            let mut canvas = Canvas::new(&mut frame);
            canvas.set_camera(game.camera());
            game.draw_overlay(&mut canvas);
        }
        let mut display = SimulatorDisplay::new(Size::new(WIDTH as u32, HEIGHT as u32));
        let colors = frame.iter().map(|&word| Color::from(RawU16::new(word)));
        let Ok(()) = display.fill_contiguous(&display.bounding_box(), colors);
        picture(
            &display,
            &OutputSettingsBuilder::new().scale(self.scale).build(),
        )
    }
}

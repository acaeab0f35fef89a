//! The loop behind the window: pace, pause, single steps, slow motion and rewinding.

use std::time::{Duration, Instant};

use anyhow::Result;
use carom::Clock;
use carom::game::TICKS_PER_SECOND;

use super::capture::Capture;
use super::controls::{COMMANDS_HINT, Command};
use super::window::Window;
use super::{Hands, Show};
use crate::console::say;

/// How many times slower than real time each press of the key makes it.
const SLOWDOWNS: [u32; 3] = [1, 4, 16];
const MESSAGE_LASTS: Duration = Duration::from_secs(6);
/// The picture is shown this often even when it is still, for a window that was covered.
const REPAINT_AFTER: Duration = Duration::from_millis(200);

struct Session<'a> {
    show: &'a mut dyn Show,
    capture: &'a mut Capture,
    window: Window,
    last_tick: u32,
    paused: bool,
    slowdown: usize,
    message: Option<(String, Instant)>,
}

/// Plays until the window is closed or `last_tick` has run.
pub(super) fn play(
    show: &mut dyn Show,
    window: Window,
    last_tick: Option<u32>,
    capture: &mut Capture,
) -> Result<()> {
    let mut session = Session {
        show,
        capture,
        window,
        last_tick: last_tick.unwrap_or(u32::MAX),
        paused: false,
        slowdown: 0,
        message: None,
    };
    let mut clock = Clock::new(TICKS_PER_SECOND);
    let (mut polled, mut painted) = (Instant::now(), Instant::now());
    while session.window.is_open() && session.show.tick() < session.last_tick {
        if let Some(message) = session.show.refresh() {
            session.tell(Ok(message));
        }
        let commands = session.window.keyboard.take_commands();
        commands.iter().for_each(|&command| session.obey(command));

        let now = Instant::now();
        let elapsed = (now - polled) / SLOWDOWNS[session.slowdown];
        polled = now;
        let due = clock.advance(elapsed.as_micros().try_into().unwrap_or(u32::MAX));
        for _ in 0..due {
            session.show.steer(session.window.keyboard.held_buttons());
            if !session.paused || session.window.keyboard.rewinds() {
                session.step();
            }
        }

        if due > 0 || !commands.is_empty() || now - painted > REPAINT_AFTER {
            painted = now;
            session.present()?;
        } else {
            session.window.poll();
        }
    }
    Ok(())
}

impl Session<'_> {
    fn obey(&mut self, command: Command) {
        match command {
            Command::Pause => self.paused ^= true,
            Command::Step if self.paused => self.step(),
            Command::Step => self.paused = true,
            Command::Slow => self.slowdown = (self.slowdown + 1) % SLOWDOWNS.len(),
            Command::Overlay => self.capture.overlay ^= true,
            Command::Screenshot => self.tell(self.capture.screenshot(self.show)),
            Command::Gif => {
                let outcome = self.capture.toggle_gif(self.show);
                self.tell(outcome);
            }
            Command::Quit => self.last_tick = 0,
        }
    }

    /// Runs one tick, forwards or backwards.
    fn step(&mut self) {
        let keyboard = &self.window.keyboard;
        if keyboard.rewinds() {
            self.show.rewind();
        } else if self.show.tick() < self.last_tick {
            let (buttons, mouse) = (keyboard.buttons(), self.window.mouse());
            self.show.advance(Hands { buttons, mouse });
        }
        keyboard.end_tick();
        if let Err(error) = self.capture.after_tick(self.show) {
            self.tell(Err(error));
        }
    }

    /// Shows a message. A picture that cannot be saved does not end the session.
    fn tell(&mut self, outcome: Result<String>) {
        let message = outcome.unwrap_or_else(|error| format!("error: {error:#}"));
        say(&message);
        self.message = Some((message, Instant::now()));
    }

    fn present(&mut self) -> Result<()> {
        self.message.take_if(|(_, at)| at.elapsed() > MESSAGE_LASTS);
        let slow = format!("1/{} speed", SLOWDOWNS[self.slowdown]);
        let notes = [
            self.paused.then_some("paused"),
            (self.slowdown > 0).then_some(&slow),
            self.window.keyboard.rewinds().then_some("rewinding"),
            self.capture.is_filming().then_some("GIF"),
            self.message.as_ref().map(|(message, _)| message.as_str()),
        ];
        let notes: Vec<_> = notes.into_iter().flatten().collect();
        let status = format!("tick {:<6} {}", self.show.tick(), notes.join("  "));
        let picture = self.show.picture(self.capture.overlay);
        let lines = [&status, self.show.hint(), COMMANDS_HINT];
        Ok(self.window.present(&picture, lines)?)
    }
}

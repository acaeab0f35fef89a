//! What the keys do.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use carom::game::Buttons;
use minifb::{InputCallback, Key};

/// Each of A, B, X and Y is on the key with its letter, and also on a row under the left hand.
const BUTTONS: [(Buttons, &[Key]); 8] = [
    (Buttons::UP, &[Key::Up]),
    (Buttons::DOWN, &[Key::Down]),
    (Buttons::LEFT, &[Key::Left]),
    (Buttons::RIGHT, &[Key::Right]),
    (Buttons::A, &[Key::A, Key::Space, Key::Enter]),
    (Buttons::B, &[Key::B, Key::S]),
    (Buttons::X, &[Key::X, Key::D]),
    (Buttons::Y, &[Key::Y, Key::F]),
];

pub(super) const COMMANDS_HINT: &str =
    "P pause  N step  M slow  R rewind  O overlay  I picture  G GIF  Esc quit";

/// What a key asks of the simulator. Rewinding lasts while its key is held, and is not one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Pause,
    Step,
    Slow,
    Overlay,
    Screenshot,
    Gif,
    Quit,
}

#[derive(Default)]
struct Keys {
    down: HashSet<Key>,
    /// Went down since the last tick. A tap that is shorter than a tick still counts for one.
    tapped: HashSet<Key>,
    commands: Vec<Command>,
}

/// The keyboard. The window writes to one clone, and the player reads from another.
#[derive(Clone, Default)]
pub(super) struct Keyboard(Rc<RefCell<Keys>>);

impl Keyboard {
    /// The commands since the last call, in order.
    pub fn take_commands(&self) -> Vec<Command> {
        std::mem::take(&mut self.0.borrow_mut().commands)
    }

    /// Whether the next tick runs backwards.
    pub fn rewinds(&self) -> bool {
        self.counts(Key::R) || self.counts(Key::Backspace)
    }

    /// The buttons for the next tick.
    pub fn buttons(&self) -> Buttons {
        buttons_of(|key| self.counts(key))
    }

    /// The same without taps, which a pause keeps for the next tick.
    pub fn held_buttons(&self) -> Buttons {
        buttons_of(|key| self.0.borrow().down.contains(&key))
    }

    pub fn end_tick(&self) {
        self.0.borrow_mut().tapped.clear();
    }

    fn counts(&self, key: Key) -> bool {
        let keys = self.0.borrow();
        keys.down.contains(&key) || keys.tapped.contains(&key)
    }
}

fn buttons_of(counts: impl Fn(Key) -> bool) -> Buttons {
    let down = BUTTONS
        .iter()
        .filter(|(_, keys)| keys.iter().any(|&key| counts(key)));
    down.fold(Buttons::NONE, |all, &(button, _)| all | button)
}

impl InputCallback for Keyboard {
    fn add_char(&mut self, _character: u32) {}

    fn set_key_state(&mut self, key: Key, down: bool) {
        let mut keys = self.0.borrow_mut();
        if !down {
            keys.down.remove(&key);
        } else if keys.down.insert(key) {
            keys.tapped.insert(key);
            keys.commands.extend(command(key));
        }
    }
}

fn command(key: Key) -> Option<Command> {
    Some(match key {
        Key::P => Command::Pause,
        Key::N => Command::Step,
        Key::M => Command::Slow,
        Key::O => Command::Overlay,
        Key::I => Command::Screenshot,
        Key::G => Command::Gif,
        Key::Escape => Command::Quit,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_ticks_counts_for_one_tick() {
        let mut keyboard = Keyboard::default();
        keyboard.set_key_state(Key::Left, true);
        keyboard.set_key_state(Key::Space, true);
        keyboard.set_key_state(Key::Space, false);
        assert_eq!(keyboard.held_buttons(), Buttons::LEFT);
        assert_eq!(keyboard.buttons(), Buttons::LEFT | Buttons::A);
        keyboard.end_tick();
        assert_eq!(keyboard.buttons(), Buttons::LEFT);
    }

    #[test]
    fn a_held_key_gives_its_command_once() {
        let mut keyboard = Keyboard::default();
        keyboard.set_key_state(Key::P, true);
        keyboard.set_key_state(Key::P, true);
        assert_eq!(keyboard.take_commands(), [Command::Pause]);
        assert_eq!(keyboard.take_commands(), []);
    }
}

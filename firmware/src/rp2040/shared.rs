//! State that the frame loop shares with an interrupt.

use core::cell::RefCell;
use critical_section::Mutex;

/// It is empty until the board is set up.
pub(super) struct Shared<T>(Mutex<RefCell<Option<T>>>);

impl<T> Shared<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(RefCell::new(None)))
    }

    pub fn set(&self, value: T) {
        critical_section::with(|section| self.0.replace(section, Some(value)));
    }

    pub fn with<R>(&self, action: impl FnOnce(&mut T) -> R) -> R {
        critical_section::with(|section| {
            let mut value = self.0.borrow_ref_mut(section);
            action(value.as_mut().expect("used before set-up"))
        })
    }

    /// Takes the value, unless it is in use or has not been set.
    pub fn try_take(&self) -> Option<T> {
        critical_section::with(|section| self.0.borrow(section).try_borrow_mut().ok()?.take())
    }

    /// Sleeps until `ready` gives a value.
    pub fn wait_for<R>(&self, mut ready: impl FnMut(&mut T) -> Option<R>) -> R {
        loop {
            // A masked interrupt still ends `wfi`, so none can slip in between look and sleep.
            let found = self.with(|value| {
                ready(value).or_else(|| {
                    cortex_m::asm::wfi();
                    None
                })
            });
            if let Some(found) = found {
                return found;
            }
        }
    }
}

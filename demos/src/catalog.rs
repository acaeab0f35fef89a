//! The list of demos, from which the menu and [`Screen`] are made.

use core::fmt::Write;

use carom::game::{Canvas, Input};
use carom::{Error, WorldView};

use crate::menu::Menu;
use crate::{Demo, ui};

/// What the menu knows about a demo.
pub(crate) struct Entry {
    pub title: &'static str,
    pub shows: &'static str,
    pub controls: ui::Controls,
    pub start: fn(&mut WorldView) -> Result<Screen, Error>,
}

macro_rules! catalog {
    ($($module:ident::$game:ident, $shows:literal;)+) => {
        /// The demos, in the menu's order.
        pub const NAMES: &[&str] = &[$(stringify!($module)),+];

        pub(crate) const CATALOG: &[Entry] = &[$(Entry {
            title: stringify!($game),
            shows: $shows,
            controls: crate::$module::CONTROLS,
            start: |world| crate::$module::$game::new(world).map(Screen::$game),
        }),+];

        /// The menu or a demo, with all of its state that is not in the world.
        #[derive(Clone, Debug)]
        pub enum Screen {
            /// The menu.
            Menu(Menu),
            $(#[doc = $shows] $game(crate::$module::$game),)+
            /// The engine refused a call, and the screen says why.
            Failed(Error),
        }

        impl Screen {
            pub(crate) fn demo(&self) -> &dyn Demo {
                match self {
                    Self::Menu(menu) => menu,
                    $(Self::$game(game) => game,)+
                    Self::Failed(error) => error,
                }
            }

            pub(crate) fn demo_mut(&mut self) -> &mut dyn Demo {
                match self {
                    Self::Menu(menu) => menu,
                    $(Self::$game(game) => game,)+
                    Self::Failed(error) => error,
                }
            }
        }
    };
}

catalog! {
    playground::Playground, "Every shape, at any speed";
    kickoff::Kickoff, "State machines and sensors";
    pinball::Pinball, "Flippers that never miss";
    pool::Pool, "Exact impacts and shape casts";
    platformer::Platformer, "Tiles and the character mover";
    topple::Topple, "Stacks and joints";
}

impl Demo for Error {
    fn update(&mut self, _: &mut WorldView, _: Input) -> Result<(), Error> {
        Ok(())
    }

    fn draw(&self, _: &WorldView, canvas: &mut Canvas<'_>) {
        let mut message = heapless::String::<80>::new();
        // What does not fit is left out.
        _ = write!(message, "{self}");
        canvas.text((120, 90), "Error", ui::centered(ui::GOLD).scale(2));
        for (top, line) in [114, 126].into_iter().zip(ui::two_lines(&message)) {
            canvas.text((120, top), line, ui::centered(ui::WHITE));
        }
    }
}

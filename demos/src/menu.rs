//! The menu. Its title is a Newton's cradle.

use carom::game::{Buttons, Canvas, Input, Point, TextStyle, rgb};
use carom::{Body, Collider, Error, Shape, WorldView};

use crate::Demo;
use crate::catalog::CATALOG;
use crate::ui::{Controls, GOLD, GREY, INK, Paint, WHITE, centered, paint};

/// What a recording that starts at power-on calls its game.
pub const NAME: &str = "menu";

pub(crate) const CONTROLS: Controls = &[("^v", "choose"), ("A", "play"), ("Y", "back here")];

/// The height of an entry. Six fill the room above the caption.
const ROW: i32 = 132 / CATALOG.len() as i32;
const RADIUS: i32 = 15;
const LETTERS: [(char, Paint); 5] = [
    ('C', paint(0xff5860)),
    ('A', paint(0xffa030)),
    ('R', paint(0x48c868)),
    ('O', paint(0x40a0ff)),
    ('M', paint(0xb070f8)),
];

/// The menu.
#[derive(Clone, Debug)]
pub struct Menu {
    /// The place in [`NAMES`](crate::NAMES) of the demo that it points at.
    pub selected: usize,
}

impl Menu {
    pub(crate) const fn new(selected: usize) -> Self {
        Self { selected }
    }
}

fn add_title(world: &mut WorldView) -> Result<(), Error> {
    for x in [8, 232] {
        world.add_static(Shape::segment((x, 0), (x, 72)))?;
    }
    let ball = Collider::new(Shape::circle(RADIUS)).bounciness(1);
    for index in 0..LETTERS.len() as u16 {
        let x = 60 + 2 * RADIUS * i32::from(index);
        let speed = if index == 0 { -70 } else { 0 };
        let letter = Body::dynamic(ball).at((x, 32)).velocity((speed, 0));
        world.add(letter.tag(index))?;
    }
    Ok(())
}

impl Demo for Menu {
    fn update(&mut self, world: &mut WorldView, input: Input) -> Result<(), Error> {
        if world.bodies().next().is_none() {
            add_title(world)?;
        }
        if input.pressed(Buttons::DOWN) {
            self.selected = (self.selected + 1) % CATALOG.len();
        }
        if input.pressed(Buttons::UP) {
            self.selected = (self.selected + CATALOG.len() - 1) % CATALOG.len();
        }
        world.tick();
        Ok(())
    }

    fn draw(&self, world: &WorldView, canvas: &mut Canvas<'_>) {
        canvas.background(rgb(0x1c2238));
        for x in [4, 232] {
            canvas.rect((x, 16), (4, 32), GREY);
        }
        for ball in world.bodies() {
            let (letter, paint) = LETTERS[usize::from(ball.tag())];
            let center = Point::from(ball.position());
            canvas.disc(center, RADIUS, paint.fill);
            canvas.disc(center, RADIUS - 5, WHITE);
            canvas.text(center - Point::new(0, 7), letter, centered(INK).scale(2));
        }
        canvas.text((120, 54), "2D physics for small chips", centered(GREY));
        for (index, entry) in CATALOG.iter().enumerate() {
            let (top, is_selected) = (72 + ROW * index as i32, index == self.selected);
            if is_selected {
                canvas.capsule((52, top + 10), (188, top + 10), 10, GOLD);
                canvas.text((120, 212), entry.shows, centered(GOLD));
            }
            let style = TextStyle::new(if is_selected { INK } else { WHITE });
            canvas.text((120, top + 3), entry.title, style.scale(2).centered());
        }
    }
}

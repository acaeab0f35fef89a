//! The look that all demos share.

use core::fmt::Display;

use carom::ShapeRef;
use carom::game::{Canvas, Color, Point, TextStyle, rgb};

pub const INK: Color = rgb(0x10121c);
pub const WHITE: Color = rgb(0xf8f8f0);
pub const GREY: Color = rgb(0x8c94b0);
pub const GOLD: Color = rgb(0xffc838);

/// Where a demo's picture ends and its controls begin.
pub const BOTTOM: i32 = 228;

/// Buttons, each with what it does.
pub type Controls = &'static [(&'static str, &'static str)];

/// Draws the line of controls.
pub fn controls(canvas: &mut Canvas<'_>, controls: Controls) {
    let width = |text: &str| text.len() as i32 * TextStyle::CHARACTER_WIDTH;
    let room = |(button, action): &(&str, &str)| width(button) + width(action) + 10;
    canvas.rect((0, BOTTOM), (240, 240 - BOTTOM), INK);
    let mut x = 124 - (controls.iter().map(room).sum::<i32>() >> 1);
    for control @ (button, action) in controls {
        canvas.text((x, BOTTOM + 3), button, GOLD);
        canvas.text((x + width(button) + 3, BOTTOM + 3), action, GREY);
        x += room(control);
    }
}

/// Draws a message across the screen.
pub fn banner(canvas: &mut Canvas<'_>, top: i32, title: &str, detail: impl Display) {
    canvas.rect((40, top), (160, 44), GOLD);
    canvas.rect((41, top + 1), (158, 42), INK);
    canvas.text((120, top + 8), title, centered(GOLD).scale(2));
    canvas.text((120, top + 29), detail, centered(WHITE));
}

/// Breaks a message after the last word that fits across the screen.
pub fn two_lines(message: &str) -> [&str; 2] {
    const COLUMNS: usize = (240 / TextStyle::CHARACTER_WIDTH) as usize;
    let last_space = message.get(..COLUMNS).and_then(|line| line.rfind(' '));
    last_space.map_or([message, ""], |at| [&message[..at], &message[at + 1..]])
}

pub const fn centered(color: Color) -> TextStyle {
    TextStyle::new(color).centered()
}

/// A colour, and a darker one for edges.
#[derive(Clone, Copy)]
pub struct Paint {
    pub fill: Color,
    pub edge: Color,
}

pub const fn paint(hex: u32) -> Paint {
    Paint {
        fill: rgb(hex),
        edge: rgb((hex >> 1 & 0x7f7f7f) + (hex >> 3 & 0x1f1f1f)),
    }
}

/// Draws a shaded ball.
pub fn ball(canvas: &mut Canvas<'_>, center: impl Into<Point>, radius: i32, paint: Paint) {
    let (center, half) = (center.into(), radius >> 1);
    canvas.disc(center, radius, paint.edge);
    canvas.disc(center, radius - 1, paint.fill);
    canvas.rect(center - Point::new(half, half), (2, 2), WHITE);
}

/// Draws a shape with an edge, so that it stands out from those that it touches.
pub fn solid(canvas: &mut Canvas<'_>, shape: ShapeRef<'_>, paint: Paint) {
    canvas.edged_collider(shape, paint.fill, paint.edge);
}

#[test]
fn a_long_message_breaks_between_words() {
    assert_eq!(
        two_lines("the polygon is concave"),
        ["the polygon is concave", ""]
    );
    assert_eq!(
        two_lines("the polygon is flat: it needs three corners that are not in line"),
        [
            "the polygon is flat: it needs three",
            "corners that are not in line"
        ]
    );
}

//! The desktop window: a picture, with a few lines of text below it.

use embedded_graphics::mono_font::{MonoTextStyle, iso_8859_1::FONT_6X13};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};
use embedded_graphics_simulator::SimulatorDisplay;
use image::RgbImage;
use minifb::{MouseButton, MouseMode, WindowOptions};

use super::controls::Keyboard;

const LINES: usize = 3;
const LINE_HEIGHT: usize = 14;
const MARGIN: usize = 4;
const BAR_HEIGHT: usize = LINES * LINE_HEIGHT + 2 * MARGIN;
/// Room for the text, however small the picture is.
const MIN_WIDTH: usize = 480;
const BAR: Rgb888 = Rgb888::new(0x1c, 0x1f, 0x26);
const BRIGHT: Rgb888 = Rgb888::new(0xff, 0xd8, 0x70);
const DIM: Rgb888 = Rgb888::new(0x98, 0xa0, 0xb0);
/// Twice the tick rate, so that no tick waits long for its frame.
const POLLS_PER_SECOND: usize = 120;

pub(super) struct Window {
    pub keyboard: Keyboard,
    window: minifb::Window,
    width: usize,
    pixels: Vec<u32>,
}

impl Window {
    pub fn open(name: &str, (width, height): (u32, u32)) -> minifb::Result<Self> {
        let (width, height) = (MIN_WIDTH.max(width as usize), height as usize + BAR_HEIGHT);
        let title = format!("Carom: {}", crate::fault::printable(name));
        let mut window = minifb::Window::new(&title, width, height, WindowOptions::default())?;
        let keyboard = Keyboard::default();
        window.set_input_callback(Box::new(keyboard.clone()));
        window.set_target_fps(POLLS_PER_SECOND);
        Ok(Self {
            keyboard,
            window,
            width,
            pixels: vec![0; width * height],
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    /// Where the mouse is, while its left button is down.
    pub fn mouse(&self) -> Option<[f32; 2]> {
        let place = self.window.get_mouse_pos(MouseMode::Clamp)?;
        (self.window.get_mouse_down(MouseButton::Left)).then_some(place.into())
    }

    /// Waits a moment, and reads the keyboard and the mouse.
    pub fn poll(&mut self) {
        self.window.update();
    }

    /// Like [`poll`](Self::poll), with something new to show. The first line of text stands out.
    pub fn present(&mut self, picture: &RgbImage, lines: [&str; LINES]) -> minifb::Result<()> {
        let height = self.pixels.len() / self.width;
        let (above, below) = self.pixels.split_at_mut((height - BAR_HEIGHT) * self.width);
        for (row, source) in above.chunks_mut(self.width).zip(picture.rows()) {
            for (pixel, color) in row.iter_mut().zip(source) {
                *pixel = u32::from_be_bytes([0, color[0], color[1], color[2]]);
            }
        }
        let size = Size::new(self.width as u32, BAR_HEIGHT as u32);
        let mut bar = SimulatorDisplay::with_default_color(size, BAR);
        for (index, line) in lines.into_iter().enumerate() {
            let style = MonoTextStyle::new(&FONT_6X13, if index == 0 { BRIGHT } else { DIM });
            let corner = Point::new(MARGIN as i32, (MARGIN + index * LINE_HEIGHT) as i32);
            let Ok(_) = Text::with_baseline(line, corner, style, Baseline::Top).draw(&mut bar);
        }
        for (pixel, point) in below.iter_mut().zip(bar.bounding_box().points()) {
            *pixel = bar.get_pixel(point).into_storage();
        }
        self.window
            .update_with_buffer(&self.pixels, self.width, height)
    }
}

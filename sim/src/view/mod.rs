//! Shows a scene file, and follows changes to it.

mod framing;
mod stage;

use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;
use carom::Scalar;
use carom::draw::Style;
use carom::game::Buttons;
use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::{
    BinaryColorTheme, OutputSettings, OutputSettingsBuilder, SimulatorDisplay,
};
use image::RgbImage;

use crate::picture::picture;
use crate::player::{self, Hands, Show, Timeline};
use crate::scene::{Scene, Simulation};
use crate::{FileError, Options};
use framing::Framing;
use stage::{Grip, Stage};

const OLED_SIZE: [u32; 2] = [128, 64];
/// The side of the colour picture at scale 1.
const SIDE: u32 = 240;
const BACKGROUND: Rgb888 = Rgb888::new(0x10, 0x14, 0x1c);
/// How near the mouse catches a body, in pixels of the window.
const REACH: f64 = 8.0;

pub(crate) fn view<S: Scalar>(path: &Path, oled: bool, options: &Options) -> Result<()> {
    let screen = Screen {
        oled,
        scale: options.scale,
    };
    player::play(&mut SceneShow::<S>::load(path, screen)?, options)
}

#[derive(Clone, Copy)]
struct Screen {
    oled: bool,
    scale: u32,
}

impl Screen {
    /// In colour the scene is drawn at the window's own resolution, so that lines stay thin.
    fn size(self) -> [u32; 2] {
        if self.oled {
            OLED_SIZE
        } else {
            [SIDE * self.scale; 2]
        }
    }

    /// Pixels of the picture for one of the screen.
    fn pitch(self) -> u32 {
        if self.oled { 2 * self.scale } else { 1 }
    }

    fn framing(self, scene: &Scene) -> Framing {
        let scale = f64::from(self.scale);
        match self.oled {
            true => Framing::fit(scene, self.size(), 0.0, 1.0),
            false => Framing::fit(scene, self.size(), 8.0 * scale, 1.5 * scale),
        }
    }

    fn settings(self) -> OutputSettings {
        let settings = OutputSettingsBuilder::new();
        match self.oled {
            true => settings
                .theme(BinaryColorTheme::OledBlue)
                .scale(self.pitch() - 1)
                .pixel_spacing(1),
            false => settings,
        }
        .build()
    }
}

struct SceneShow<'a, S: Scalar> {
    path: &'a Path,
    stamp: Option<Stamp>,
    scene: Scene,
    screen: Screen,
    framing: Framing,
    timeline: Timeline<Stage<S>>,
}

/// When a file was last changed, and its length.
type Stamp = (SystemTime, u64);

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok().filter(|file| file.is_file())?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl<'a, S: Scalar> SceneShow<'a, S> {
    fn load(path: &'a Path, screen: Screen) -> Result<Self, FileError> {
        // Taken first, so that a change during the read leads to another.
        let stamp = stamp(path);
        let scene = Scene::load(path)?;
        let simulation = Simulation::new(&scene).map_err(|fault| fault.in_file(path))?;
        Ok(Self {
            path,
            stamp,
            screen,
            framing: screen.framing(&scene),
            scene,
            timeline: Timeline::new(Stage::new(simulation)),
        })
    }

    fn draw<C>(&self, overlay: bool) -> RgbImage
    where
        C: PixelColor + From<Rgb888> + Into<Rgb888>,
    {
        let size = self.screen.size().into();
        let mut display = SimulatorDisplay::<C>::with_default_color(size, BACKGROUND.into());
        let world = self.timeline.now().simulation.world();
        let style = Style::new().camera(self.framing.to_world([0.0; 2]), self.framing.zoom);
        let Ok(()) = world.draw(
            &mut display,
            &if overlay { style.with_marks() } else { style },
        );
        if overlay {
            let Ok(()) = world.draw_counts(&mut display);
        }
        picture(&display, &self.screen.settings())
    }
}

impl<S: Scalar> Show for SceneShow<'_, S> {
    fn name(&self) -> &str {
        &self.scene.name
    }

    fn hint(&self) -> &str {
        "The mouse drags bodies   Arrows pan   A and S zoom   Saving the file restarts"
    }

    fn length(&self) -> u32 {
        self.scene.ticks
    }

    fn tick(&self) -> u32 {
        self.timeline.inputs().len() as u32
    }

    fn steer(&mut self, buttons: Buttons) {
        self.framing.steer(buttons);
    }

    fn advance(&mut self, hands: Hands) {
        let pitch = f64::from(self.screen.pitch());
        self.timeline.advance(hands.mouse.map(|mouse| Grip {
            at: self.framing.to_world(mouse.map(|at| f64::from(at) / pitch)),
            reach: REACH / pitch / self.framing.zoom,
        }));
    }

    fn rewind(&mut self) {
        self.timeline.rewind();
    }

    fn picture(&self, overlay: bool) -> RgbImage {
        match self.screen.oled {
            true => self.draw::<BinaryColor>(overlay),
            false => self.draw::<Rgb888>(overlay),
        }
    }

    /// A file with a fault leaves the last good scene running.
    fn refresh(&mut self) -> Option<String> {
        // Some editors remove a file for a moment while they save it.
        let stamp = stamp(self.path)?;
        if self.stamp.replace(stamp) == Some(stamp) {
            return None;
        }
        Some(match Self::load(self.path, self.screen) {
            Ok(reloaded) => {
                *self = reloaded;
                format!("Reloaded {}", self.path.display())
            }
            Err(error) => format!("error: {error}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const SCREEN: Screen = Screen {
        oled: false,
        scale: 1,
    };
    const BALL: &str = r#"{"bodies": [{"shape": "circle", "radius": 8}]}"#;

    #[test]
    fn a_changed_file_restarts_the_scene_unless_it_has_a_fault() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, BALL).unwrap();
        let mut show = SceneShow::<f32>::load(file.path(), SCREEN).unwrap();
        show.advance(Hands::default());
        assert_eq!(show.refresh(), None);

        fs::write(&file, r#"{"bodys": []}"#).unwrap();
        assert!(show.refresh().unwrap().contains("unknown field `bodys`"));
        assert_eq!((show.refresh(), show.tick()), (None, 1));

        fs::write(&file, "{}").unwrap();
        assert!(show.refresh().unwrap().starts_with("Reloaded"));
        assert_eq!((show.scene.bodies.len(), show.tick()), (0, 0));
    }

    #[test]
    fn the_mouse_drags_a_body_and_rewinding_puts_it_back() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, BALL).unwrap();
        let mut show = SceneShow::<carom::Fixed>::load(file.path(), SCREEN).unwrap();
        let frame = |show: &SceneShow<_>| show.timeline.now().simulation.frame();
        let start = frame(&show);
        for tick in 0..120 {
            let mouse = Some([if tick == 0 { 119.5 } else { 179.5 }, 119.5]);
            show.advance(Hands {
                mouse,
                ..Hands::default()
            });
        }
        let [x, y] = frame(&show).bodies[0].unwrap().position;
        assert!((x - 40.0).hypot(y) < 1.0, "the ball is at {x}, {y}");
        (0..120).for_each(|_| show.rewind());
        assert_eq!(frame(&show), start);
    }
}

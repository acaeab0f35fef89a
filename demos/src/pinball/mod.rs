//! Pinball: kinematic flippers and a plunger that hit whatever they sweep through.

mod art;
mod table;

use carom::game::{Buttons, Canvas, Input};
use carom::{Angle, Body, BodyId, Collider, Error, Event, EventKind, Fixed, Shape, ShapeId};
use carom::{WorldView, num};

use crate::Demo;
use crate::ui::Controls;
use table::{BUMPER, DRAIN, LAMP, SLING, TARGET};

pub(crate) const CONTROLS: Controls = &[
    ("<", "flip"),
    (">B", "flip"),
    ("A", "hold: launch"),
    ("Y", "menu"),
];

/// Where each flipper is hinged, and which way it points.
const FLIPPERS: [((i32, i32), i32); 2] = [((52, 198), 1), ((116, 198), -1)];
/// How far a flipper turns up and down from level, in radians.
const SWING: f32 = 0.45;
/// In rad/s.
const FLIP_SPEED: i32 = 20;
const PLUNGER: (i32, i32) = (169, 200);
const LONGEST_PULL: i32 = 18;
const BALL_RADIUS: i32 = 4;

/// A game of three balls.
#[derive(Clone, Debug)]
pub struct Pinball {
    /// The ball in play, until the game is over.
    pub ball: Option<BodyId>,
    /// The balls that are left, with the one in play.
    pub balls: u8,
    /// The score.
    pub score: u32,
    best: u32,
    /// What each point counts for. Lighting all lamps raises it.
    multiplier: u32,
    flippers: [BodyId; 2],
    plunger: BodyId,
    /// The bumper or sling that was last struck, and for how many more ticks it flashes.
    flash: (Option<ShapeId>, u8),
}

impl Pinball {
    pub(crate) fn new(world: &mut WorldView) -> Result<Self, Error> {
        world.clear();
        world.set_gravity((0, 260))?;
        world.set_drag(0.15)?;
        table::build(world)?;
        let [left, right] = FLIPPERS.map(|(pivot, way)| {
            let blade = Shape::capsule((0, 0), (26 * way, 0), 3);
            world.add(Body::kinematic(Collider::new(blade).bounciness(0.45)).at(pivot))
        });
        Ok(Self {
            flippers: [left?, right?],
            plunger: world.add(Body::kinematic(Shape::rect(10, 4)).at(PLUNGER))?,
            ball: Some(serve(world)?),
            balls: 3,
            score: 0,
            best: 0,
            multiplier: 1,
            flash: (None, 0),
        })
    }

    /// Each part gets the speed that takes it towards where the buttons want it.
    fn drive(&self, world: &mut WorldView, input: Input) -> Result<(), Error> {
        let buttons = [Buttons::LEFT, Buttons::RIGHT | Buttons::B];
        for ((flipper, (_, way)), button) in self.flippers.into_iter().zip(FLIPPERS).zip(buttons) {
            let swing = if input.held(button) { -SWING } else { SWING };
            let turn = Angle::radians(swing * way as f32) - world.body(flipper)?.angle();
            let spin = turn.to_radians::<Fixed>() * 60;
            world.set_spin(flipper, spin.clamp(num(-FLIP_SPEED), num(FLIP_SPEED)))?;
        }
        let pull = world.body(self.plunger)?.position().y - num::<Fixed>(PLUNGER.1);
        let speed = match input.held(Buttons::A) {
            true if pull < LONGEST_PULL => num(30),
            true => num(0),
            false => pull * -30,
        };
        world.set_velocity(self.plunger, (0, speed))
    }

    fn answer(&mut self, world: &mut WorldView, event: Event) -> Result<(), Error> {
        let (Some(ball), Some(part)) = (self.ball, self.ball.and_then(|b| event.other_than(b)))
        else {
            return Ok(());
        };
        let points = match (event.kind, part.tag, part.shape) {
            (EventKind::Impact, BUMPER | SLING, shape) => {
                world.add_velocity(ball, event.normal * -130)?;
                self.flash = (shape, 6);
                if part.tag == BUMPER { 100 } else { 10 }
            }
            (EventKind::Impact, TARGET, Some(target)) => {
                if knock_out(world, target, TARGET)? {
                    2_500
                } else {
                    250
                }
            }
            // On the way out, or a lamp that is restored with the ball in it would light again.
            (EventKind::Exit, LAMP, Some(lamp)) => {
                if knock_out(world, lamp, LAMP)? {
                    self.multiplier = (self.multiplier + 1).min(9);
                }
                50
            }
            (EventKind::Enter, DRAIN, _) => {
                world.remove(ball)?;
                (self.balls, self.multiplier) = (self.balls - 1, 1);
                self.ball = (self.balls > 0).then(|| serve(world)).transpose()?;
                0
            }
            _ => 0,
        };
        self.score = (self.score + points * self.multiplier).min(9_999_999);
        self.best = self.best.max(self.score);
        Ok(())
    }
}

fn serve(world: &mut WorldView) -> Result<BodyId, Error> {
    let ball = Collider::new(Shape::circle(BALL_RADIUS)).friction(0.02);
    world.add(Body::dynamic(ball).at((PLUNGER.0, PLUNGER.1 - 20)))
}

/// Switches off one of a bank of shapes. After the last, it restores the bank and returns `true`.
fn knock_out(world: &mut WorldView, shape: ShapeId, bank: u16) -> Result<bool, Error> {
    world.set_enabled(shape, false)?;
    let members = || world.shapes().filter(|shape| shape.tag() == bank);
    if members().any(|shape| shape.is_enabled()) {
        return Ok(false);
    }
    let members: heapless::Vec<ShapeId, 4> = members().map(|shape| shape.id()).collect();
    for member in members {
        world.set_enabled(member, true)?;
    }
    Ok(true)
}

impl Demo for Pinball {
    fn update(&mut self, world: &mut WorldView, input: Input) -> Result<(), Error> {
        if self.ball.is_none() && input.pressed(Buttons::A) {
            let best = self.best;
            *self = Self {
                best,
                ..Self::new(world)?
            };
        }
        self.flash.1 = self.flash.1.saturating_sub(1);
        self.drive(world, input)?;
        world.tick();
        world.handle_events(|world, event| self.answer(world, event))
    }

    fn draw(&self, world: &WorldView, canvas: &mut Canvas<'_>) {
        art::draw(self, world, canvas);
    }
}

#[test]
fn each_multiplier_takes_three_lamps() -> Result<(), Error> {
    let world = &mut *carom::World::<carom::Fixed, 8, 64, 16, 0, 8>::new();
    let mut game = Pinball::new(world)?;
    let ball = game.ball.ok_or(Error::StaleHandle)?;
    for (lamps, x) in (1..=7).zip([64, 84, 104].into_iter().cycle()) {
        world.teleport(ball, (x, 22))?;
        world.set_velocity(ball, (0, 120))?;
        for _ in 0..10 {
            game.update(world, Input::NONE)?;
        }
        assert_eq!(game.multiplier, 1 + lamps / 3);
    }
    Ok(())
}

//! A cannon fires every kind of shape, and very fast bullets, among lines and pegs.

mod art;

use carom::game::{Buttons, Canvas, Input, Point};
use carom::{Angle, Body, BodyId, Collider, Error, EventKind, Fixed, Joint, Material};
use carom::{Shape, Vec2, WorldView, num, vec2};
use heapless::Deque;

use crate::Demo;
use crate::ui::Controls;

pub(crate) const CONTROLS: Controls = &[
    ("<>", "aim"),
    ("A", "lob"),
    ("B", "shoot"),
    ("X^v", "set"),
    ("Y", "menu"),
];

const CANNON: Point = Point::new(120, 44);
const SLOW: i32 = 170;
/// 100 px in a tick, against lines that have no thickness.
const FAST: i32 = 6_000;
/// A further shot takes the place of the oldest.
const MOST_PIECES: usize = 12;

// The tags of the scenery. A piece's tag is its kind of shape.
const WALL: u16 = 10;
const PEG: u16 = 11;
const MOVER: u16 = 12;

/// A setting's name, and the label and value of each of its steps.
type Setting = (&'static str, [(&'static str, i32); 6]);

// Places in `SETTINGS`.
const SHAPE: usize = 0;
const GRAVITY: usize = 1;
const DRAG: usize = 2;
const BOUNCE: usize = 3;

/// The shape setting that takes each kind in turn.
const MIXED: i32 = 5;
#[rustfmt::skip]
const SETTINGS: [Setting; 4] = [
    ("shape", [("ball", 0), ("box", 1), ("capsule", 2), ("triangle", 3), ("hexagon", 4), ("mixed", MIXED)]),
    ("gravity", [("-200", -200), ("0", 0), ("100", 100), ("300", 300), ("600", 600), ("1200", 1200)]),
    // These two are in hundredths.
    ("drag", [("0", 0), ("0.1", 10), ("0.3", 30), ("1", 100), ("3", 300), ("8", 800)]),
    ("bounce", [("0", 0), ("0.3", 30), ("0.6", 60), ("0.8", 80), ("0.9", 90), ("1", 100)]),
];

/// The playground.
#[derive(Clone, Debug)]
pub struct Playground {
    /// Where the cannon points, as a unit vector.
    pub aim: Vec2,
    /// Oldest first.
    pub pieces: Deque<BodyId, MOST_PIECES>,
    /// The step that each setting is at.
    steps: [usize; 4],
    selected: usize,
    next_kind: u16,
    /// Where the newest piece has been, bounces within a tick included.
    trail: Deque<Point, 8>,
}

impl Playground {
    pub(crate) fn new(world: &mut WorldView) -> Result<Self, Error> {
        add_scenery(world)?;
        let mut playground = Self {
            aim: Angle::degrees(150).direction(),
            pieces: Deque::new(),
            steps: [5, 3, 1, 2],
            selected: 0,
            next_kind: 0,
            trail: Deque::new(),
        };
        playground.apply_settings(world)?;
        for x in [24, 58, 88, 160, 204] {
            let piece = playground.next_piece()?;
            playground.add(world, piece, vec2(x, 44), vec2((120 - x) / 4, 0))?;
        }
        Ok(playground)
    }

    fn value(&self, setting: usize) -> i32 {
        SETTINGS[setting].1[self.steps[setting]].1
    }

    fn material(&self) -> Material {
        let bounciness = self.value(BOUNCE) as f32 / 100.0;
        Material::new()
            .bounciness(bounciness)
            .rolling_resistance(0.02)
    }

    fn apply_settings(&self, world: &mut WorldView) -> Result<(), Error> {
        world.set_gravity((0, self.value(GRAVITY)))?;
        world.set_drag(num::<Fixed>(self.value(DRAG)) / 100)?;
        for &piece in &self.pieces {
            world.set_material(world.body(piece)?.shape().id(), self.material())?;
        }
        Ok(())
    }

    /// The kind and shape that the settings ask for.
    fn next_piece(&mut self) -> Result<(u16, Shape), Error> {
        let kind = match self.value(SHAPE) {
            MIXED => self.next_kind,
            kind => kind as u16,
        };
        self.next_kind = (kind + 1) % MIXED as u16;
        let shape = match kind {
            0 => Shape::circle(7),
            1 => Shape::rect(14, 12),
            2 => Shape::capsule((-6, 0), (6, 0), 4),
            3 => Shape::triangle((-9, 5), (9, 5), (0, -10))?,
            _ => Shape::polygon(&[(-8, 0), (-4, -7), (4, -7), (8, 0), (4, 7), (-4, 7)])?,
        };
        Ok((kind, shape))
    }

    fn add(
        &mut self,
        world: &mut WorldView,
        (kind, shape): (u16, Shape),
        at: Vec2,
        velocity: Vec2,
    ) -> Result<(), Error> {
        let collider = Collider::new(shape).material(self.material());
        let piece = world.add(Body::dynamic(collider).at(at).velocity(velocity).tag(kind))?;
        if let Some(oldest) = push_out(&mut self.pieces, piece) {
            world.remove(oldest)?;
        }
        self.trail.clear();
        push_out(&mut self.trail, at.into());
        Ok(())
    }
}

/// Adds to a queue, and returns the oldest item if it had to make room.
fn push_out<T, const N: usize>(queue: &mut Deque<T, N>, item: T) -> Option<T> {
    let oldest = queue.is_full().then(|| queue.pop_front()).flatten();
    queue.push_back(item).err().or(oldest)
}

fn add_scenery(world: &mut WorldView) -> Result<(), Error> {
    let room = [(2, 26), (237, 26), (237, 225), (2, 225), (2, 26)];
    let ramps = [[(2, 76), (52, 96)], [(237, 150), (190, 172)]];
    for &[from, to] in room.array_windows().chain(&ramps) {
        world.add_static(Collider::new(Shape::segment(from, to)).tag(WALL))?;
    }
    let wedge = Shape::triangle((2, 190), (40, 225), (2, 225))?;
    world.add_static(Collider::new(wedge).tag(WALL))?;
    for peg in [
        (84, 104),
        (120, 104),
        (30, 136),
        (66, 136),
        (102, 136),
        (138, 136),
    ] {
        world.add_static(Collider::new(Shape::circle(4).translated(peg)).tag(PEG))?;
    }
    let mill = Body::kinematic(Shape::capsule((-20, 0), (20, 0), 3));
    world.add(mill.at((188, 96)).spin(-2).tag(MOVER))?;
    let seesaw = world.add(Body::dynamic(Shape::rect(84, 6)).at((116, 184)).tag(MOVER))?;
    world.add_joint(Joint::hinge(None, seesaw, (116, 184)).limits(-0.4, 0.4))?;
    Ok(())
}

impl Demo for Playground {
    fn update(&mut self, world: &mut WorldView, input: Input) -> Result<(), Error> {
        if input.horizontal() != 0 {
            // The cannon hangs, so right turns it anticlockwise.
            let turn = Angle::degrees(-2 * input.horizontal());
            self.aim = (Angle::of(self.aim) + turn).direction();
        }
        if input.pressed(Buttons::X) {
            self.selected = (self.selected + 1) % SETTINGS.len();
        }
        if input.pressed(Buttons::UP | Buttons::DOWN) {
            let step = &mut self.steps[self.selected];
            *step = (*step as i32 - input.vertical()).rem_euclid(6) as usize;
            self.apply_settings(world)?;
        }
        if input.pressed(Buttons::B) {
            // A whole piece at this speed would scatter the heap for longer than a frame has.
            let bullet = (0, Shape::circle(2));
            self.add(world, bullet, CANNON.into(), self.aim * FAST)?;
        } else if input.pressed(Buttons::A) {
            let piece = self.next_piece()?;
            self.add(world, piece, CANNON.into(), self.aim * SLOW)?;
        }

        world.tick();

        if let Some(&newest) = self.pieces.back() {
            for event in world.events() {
                if event.kind == EventKind::Impact && event.other_than(newest).is_some() {
                    push_out(&mut self.trail, event.point.into());
                }
            }
            push_out(&mut self.trail, world.body(newest)?.position().into());
        }
        Ok(())
    }

    fn draw(&self, world: &WorldView, canvas: &mut Canvas<'_>) {
        art::draw(self, world, canvas);
    }
}

//! The world's tables, and the one place that knows their capacities.

// The trait is `pub` only because `WorldView` names it. Nothing outside the crate can reach it.
#![allow(private_interfaces)]

use heapless::{Vec, VecView};

use super::engine::{Engine, Level, Scene};
use super::events::Record;
use super::settings::Settings;
use super::tick::{Arena, JointSolver, TickReport, Work};
use crate::collision::{Outline, StripTables};
use crate::dynamics::{
    BodyState, Contact, Fixture, JointState, Key, Link, Pool, TileEdit, TileLayer,
};
use crate::num::Scalar;

/// All that is not a table.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct State<S: Scalar> {
    pub first_awake: Link,
    /// The list of bodies that may have a prediction.
    pub first_queued: Link,
    /// Counts ticks and gatherings of groups, to stamp what each has seen.
    pub tick: u32,
    pub gathering: u16,
    /// How many events there are.
    pub recorded: u16,
    /// How many of the events belong to the last tick. Later ones wait for the next.
    pub published: u16,
    pub sensor_pairs: u16,
    /// The most that the surface of any kinematic body will move in the next tick, in px.
    pub longest_step: i16,
    /// Whether some body is `FRESH`.
    pub has_fresh: bool,
    /// Whether something disturbed a body that was about to sleep.
    pub is_sleep_cancelled: bool,
    /// The pair that has just bounced, while its bodies predict again.
    pub parted: [Key; 2],
    pub work: Work,
    /// Set by the first joint.
    pub joint_solver: Option<&'static dyn JointSolver<S>>,
    pub bodies: Pool,
    pub fixtures: Pool,
    pub contacts: Pool,
    pub joints: Pool,
    pub report: TickReport,
    pub settings: Settings<S>,
    /// The other end of a pair with the static world.
    pub ground: BodyState<S>,
    pub arena: Arena,
}

impl<S: Scalar> State<S> {
    pub const EMPTY: Self = Self {
        first_awake: Link::NONE,
        first_queued: Link::NONE,
        tick: 0,
        gathering: 0,
        recorded: 0,
        published: 0,
        sensor_pairs: 0,
        longest_step: 0,
        has_fresh: false,
        is_sleep_cancelled: false,
        parted: [Key::NONE; 2],
        work: Work::NONE,
        joint_solver: None,
        bodies: Pool::EMPTY,
        fixtures: Pool::EMPTY,
        contacts: Pool::EMPTY,
        joints: Pool::EMPTY,
        report: TickReport::EMPTY,
        settings: Settings::DEFAULT,
        ground: BodyState::ZERO,
        arena: Arena::CLOSED,
    };

    /// The solver of a list of joints, unless that is empty.
    #[inline(always)]
    pub fn solver_of(&self, first_joint: Link) -> Option<&'static dyn JointSolver<S>> {
        if first_joint.is_some() {
            self.joint_solver
        } else {
            None
        }
    }
}

/// The tables that only the game adds to.
pub(crate) struct Shelves<'a, S: Scalar> {
    pub state: &'a mut State<S>,
    pub bodies: &'a mut VecView<BodyState<S>>,
    pub fixtures: &'a mut VecView<Fixture<S>>,
    pub joints: &'a mut VecView<JointState<S>>,
    /// A vacant outline has no corners.
    pub outlines: &'a mut VecView<Outline<S>>,
    pub layer: &'a mut TileLayer<S>,
    pub edits: &'a mut VecView<TileEdit>,
}

/// Hides the capacities, so that one copy of the engine serves every world.
pub trait Storage<S: Scalar>: Send + Sync {
    fn scene(&self) -> Scene<'_, S>;
    fn engine(&mut self) -> Engine<'_, S>;
    fn shelves(&mut self) -> Shelves<'_, S>;
}

pub struct Tables<
    S: Scalar,
    const B: usize,
    const H: usize,
    const C: usize,
    const J: usize,
    const P: usize,
    const E: usize,
    const T: usize,
> {
    state: State<S>,
    layer: TileLayer<S>,
    bodies: Vec<BodyState<S>, B>,
    fixtures: Vec<Fixture<S>, H>,
    strips: StripTables<[[u32; 2]; H]>,
    contacts: [Contact<S>; C],
    joints: Vec<JointState<S>, J>,
    outlines: Vec<Outline<S>, P>,
    events: [Record<S>; E],
    edits: Vec<TileEdit, T>,
}

impl<
    S: Scalar,
    const B: usize,
    const H: usize,
    const C: usize,
    const J: usize,
    const P: usize,
    const E: usize,
    const T: usize,
> Tables<S, B, H, C, J, P, E, T>
{
    pub(super) const fn new() -> Self {
        const {
            assert!(
                (B | H | C | J | P | E | T) < 1 << 15,
                "a world's capacities must be below 32,768"
            )
        };
        Self {
            state: State::EMPTY,
            layer: TileLayer::NONE,
            bodies: Vec::new(),
            fixtures: Vec::new(),
            strips: StripTables::new(),
            contacts: [Contact::BLANK; C],
            joints: Vec::new(),
            outlines: Vec::new(),
            events: [Record::BLANK; E],
            edits: Vec::new(),
        }
    }

    /// Copies only what is in use, table by table.
    pub(super) fn copy_from(&mut self, source: &Self) {
        fn overwrite<T: Copy>(target: &mut [T], source: &[T]) {
            for (target, source) in target.iter_mut().zip(source) {
                *target = *source;
            }
        }
        fn copy<T: Copy>(target: &mut VecView<T>, source: &[T]) {
            target.truncate(source.len());
            overwrite(target, source);
            // The two have the same capacity.
            _ = target.extend_from_slice(&source[target.len()..]);
        }
        (self.state, self.layer) = (source.state, source.layer);
        self.strips.copy_from(&source.strips);
        copy(&mut self.bodies, &source.bodies);
        copy(&mut self.fixtures, &source.fixtures);
        overwrite(&mut self.contacts, source.scene().contacts);
        copy(&mut self.joints, &source.joints);
        self.outlines.clone_from(&source.outlines);
        overwrite(
            &mut self.events,
            &source.events[..source.state.recorded.into()],
        );
        copy(&mut self.edits, &source.edits);
    }
}

impl<
    S: Scalar,
    const B: usize,
    const H: usize,
    const C: usize,
    const J: usize,
    const P: usize,
    const E: usize,
    const T: usize,
> Storage<S> for Tables<S, B, H, C, J, P, E, T>
{
    fn scene(&self) -> Scene<'_, S> {
        Scene {
            state: &self.state,
            bodies: &self.bodies,
            fixtures: &self.fixtures,
            contacts: self
                .contacts
                .get(..self.state.contacts.used())
                .unwrap_or_default(),
            joints: &self.joints,
            strips: &self.strips,
            events: &self.events,
            level: Level::new(&self.outlines, &self.layer, &self.edits),
        }
    }

    fn engine(&mut self) -> Engine<'_, S> {
        Engine {
            state: &mut self.state,
            bodies: &mut self.bodies,
            fixtures: &mut self.fixtures,
            contacts: &mut self.contacts,
            joints: &mut self.joints,
            strips: &mut self.strips,
            events: &mut self.events,
            level: Level::new(&self.outlines, &self.layer, &self.edits),
        }
    }

    fn shelves(&mut self) -> Shelves<'_, S> {
        Shelves {
            state: &mut self.state,
            bodies: &mut self.bodies,
            fixtures: &mut self.fixtures,
            joints: &mut self.joints,
            outlines: &mut self.outlines,
            layer: &mut self.layer,
            edits: &mut self.edits,
        }
    }
}

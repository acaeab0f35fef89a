//! What a body knows of its next impact.

use super::{Key, Link, Motion};
use crate::num::Frac;

/// The earliest thing that will happen to a body in this tick, if its partner keeps its motion.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prediction<S> {
    pub own: Link,
    pub partner_version: u16,
    /// [`Key::NONE`] for the edge of the range.
    pub other: Key,
    pub time: Frac<S>,
}

/// What a prediction foresees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u16)]
pub(crate) enum Meeting {
    /// The pair must be looked at again.
    Review,
    Impact,
    /// A plain ball's impact on a static side that is upright.
    Wall,
    /// The same on one that is level.
    Floor,
}

/// What lies ahead of a body in this tick.
#[derive(Clone, Copy, Debug)]
#[repr(u16)]
pub(crate) enum Outlook<S> {
    Clear,
    Foreseen(Meeting, Prediction<S>),
    /// Nothing is known while a solve changes its motion, which was this.
    Changing(Motion<S>),
}

impl<S> Outlook<S> {
    #[inline(always)]
    pub fn prediction(&self) -> Option<&Prediction<S>> {
        match self {
            Self::Foreseen(_, prediction) => Some(prediction),
            Self::Clear | Self::Changing(_) => None,
        }
    }
}

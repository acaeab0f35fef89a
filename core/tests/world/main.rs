//! The world through its public interface, in both scalar types.

#[macro_use]
mod kit;

mod balls;
mod chains;
mod changes;
mod crashes;
mod energy;
mod errors;
mod events;
mod flight;
mod forces;
mod joints;
mod levels;
mod masses;
mod motors;
mod platforms;
mod ranges;
mod rest;
mod rigid;
mod rollback;
mod seams;
mod springs;
mod stacks;

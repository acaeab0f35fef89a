//! The character mover, with a box and a capsule, in both scalar types.

#[macro_use]
#[path = "../scalars/mod.rs"]
mod scalars;

mod bodies;
mod calls;
mod random;
mod stage;
mod terrain;
mod weight;

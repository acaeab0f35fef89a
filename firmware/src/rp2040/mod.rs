//! Everything that touches the chip, and the frame loop.
//!
//! Two interrupts keep time for the loop. The timer's reads the buttons and queues one input for
//! each tick. DMA's starts the next patch of pixels, so sending goes on while the game runs.

mod display;
mod divider;
mod panic;
mod pins;
mod report;
mod sender;
mod setup;
mod shared;
mod ticker;

use crate::boards::Board;
use carom::game::{Game, Input, Renderer};
use defmt_rtt as _;
use report::{FrameCost, Report};
use setup::set_up;
use shared::Shared;

/// The frame loop's, until a panic ends the loop and takes it over.
static mut RENDERER: Renderer = Renderer::new();

/// Sets the board up and plays `game` for ever. [`main!`](crate::main) calls it.
///
/// # Panics
/// If the board's pins are impossible, or if the chip's peripherals have already been taken.
pub fn run(board: &Board, game: &mut dyn Game) -> ! {
    let timer = set_up(board);
    let now = || timer.get_counter_low();
    let renderer = &raw mut RENDERER;
    // SAFETY: `set_up` succeeds only once, so no other frame loop has this reference.
    let renderer = unsafe { &mut *renderer };
    let mut report = Report::new(now());
    let mut input = Input::NONE;
    loop {
        let inputs = ticker::wait_for_ticks();
        let start = now();
        for &buttons in &inputs {
            input = input.next(buttons);
            game.update(input);
        }
        let updated = now();
        let (mut pixels, mut waited) = (0, 0);
        renderer.frame(game, |patch| {
            pixels += (patch.x.len() * patch.y.len()) as u32;
            waited += sender::send(&patch, &timer);
        });
        let end = now();
        let cost = FrameCost {
            ticks: inputs.len() as u32,
            pixels,
            physics: updated.wrapping_sub(start),
            drawing: end.wrapping_sub(updated) - waited,
            whole: end.wrapping_sub(start),
        };
        report.add(cost, end);
    }
}

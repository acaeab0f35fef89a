//! From reset to a board whose clocks, display and buttons run.

use super::{display, pins, sender, ticker};
use crate::boards::Board;
use rp2040_hal::{Timer, Watchdog, clocks, pac};

const CRYSTAL_HZ: u32 = 12_000_000;

#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

pub(super) fn set_up(board: &Board) -> Timer {
    guard_stack();
    let port = board.spi_port();
    let port = port.unwrap_or_else(|reason| panic!("{}: {reason}", board.name));
    let mut chip = pac::Peripherals::take().expect("the peripherals are already taken");
    let clocks = clocks::init_clocks_and_plls(
        CRYSTAL_HZ,
        chip.XOSC,
        chip.CLOCKS,
        chip.PLL_SYS,
        chip.PLL_USB,
        &mut chip.RESETS,
        &mut Watchdog::new(chip.WATCHDOG),
    )
    .expect("the clocks did not start");
    // By default the timer stands still while a probe holds either core, even the unused one.
    let mut timer = Timer::new(chip.TIMER, &mut chip.RESETS, &clocks);
    // SAFETY: the HAL's timer never touches this register.
    let pause = unsafe { pac::TIMER::steal() };
    pause
        .dbgpause()
        .write(|w| w.dbg0().clear_bit().dbg1().clear_bit());
    defmt::info!("Carom on the {=str}", board.name);

    power_up(&chip.RESETS);
    pins::set_up(board);
    let display = display::Display::new(board, port, &mut timer);
    sender::start(display, chip.DMA, timer);
    ticker::start(board.buttons, timer);
    timer
}

/// Forbids the 16 MB below RAM, where an overflowing stack goes. Those addresses belong to the
/// flash interface, which is not promised to fault by itself.
fn guard_stack() {
    const BASE: u32 = 0x1f00_0000;
    const NO_ACCESS_TO_16_MB: u32 = 1 << 28 | 23 << 1 | 1;
    const ENABLE_OVER_DEFAULT_MAP: u32 = 0b101;
    // SAFETY: nothing else uses the MPU, and no memory or register lies in the region.
    unsafe {
        let mpu = &*pac::MPU::PTR;
        mpu.rnr.write(0);
        mpu.rbar.write(BASE);
        mpu.rasr.write(NO_ACCESS_TO_16_MB);
        mpu.ctrl.write(ENABLE_OVER_DEFAULT_MAP);
    }
}

/// Resets the peripherals that we drive without the HAL. A probe may have left them running.
fn power_up(resets: &pac::RESETS) {
    for held in [true, false] {
        resets.reset().modify(|_, w| {
            w.io_bank0().bit(held).pads_bank0().bit(held);
            w.spi0().bit(held).spi1().bit(held).dma().bit(held)
        });
    }
    loop {
        let done = resets.reset_done().read();
        let all = [
            done.io_bank0(),
            done.pads_bank0(),
            done.spi0(),
            done.spi1(),
            done.dma(),
        ];
        if all.iter().all(|one| one.bit_is_set()) {
            return;
        }
    }
}

//! One core of an emulated RP2040.
//!
//! `rp2040-emu` executes instructions and models the peripherals. The loop around it is ours: it
//! counts Cortex-M0+ cycles with no wait states, counts flash cache misses, follows the stack,
//! and lets a [`Wiring`] watch and drive the pins.
//!
//! ```no_run
//! use carom_bench::chip::{self, Chip};
//!
//! let image = chip::build(&["--package", "carom-firmware"])?;
//! let mut chip = Chip::new(&image, ());
//! chip.run_for(chip::CLOCK_HZ)?;
//! println!("{} bytes of stack in the first second", chip.stack_used());
//! # anyhow::Ok(())
//! ```

mod bus;
mod cache;
mod cargo;
mod fault;
mod image;
mod mpu;
mod names;
mod profile;
mod quirks;
#[cfg(test)]
mod tests;
mod timing;
mod wiring;

pub use cargo::{build, workspace_root};
pub use fault::{Cause, Fault};
pub use image::{Image, Symbol};
pub use names::{plain_name, short_name};
pub use profile::{Cost, FunctionCost, Profile};
pub use rp2040_emu::Bus;
pub use wiring::{Pins, Spi, Wiring};

use bus::TappedBus;
use rp2040_emu::{Config, CortexM0Plus, Emulator, Memory};

/// The system clock that the firmware sets.
pub const CLOCK_HZ: u64 = 125_000_000;
/// Where flash is mapped.
pub const FLASH: u32 = 0x1000_0000;
/// Where RAM is mapped.
pub const RAM: u32 = 0x2000_0000;
/// The chip's RAM in bytes.
pub const RAM_SIZE: u32 = 264 * 1024;

/// The vector table follows the second-stage boot loader, which is not run.
const VECTOR_TABLE: u32 = 0x100;
const SP: usize = 13;
const LR: usize = 14;
const BRANCH_TO_SELF: u16 = 0xE7FE;
const BKPT: u16 = 0xBE;

/// Why a run ended without a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The cycles that were asked for have passed.
    TimeUp,
    /// The program ran `bkpt` with this number. It resumes at the next instruction.
    Breakpoint(u8),
}

/// The chip, with a program in its flash and `W` on its pins.
pub struct Chip<'a, W: Wiring = ()> {
    image: &'a Image,
    core: CortexM0Plus,
    bus: TappedBus<W>,
    cycles: u64,
    stack_start: u32,
    stack_low: u32,
    /// While this is `Some`, every instruction's cost is added to it.
    pub profile: Option<Profile>,
}

impl<'a, W: Wiring> Chip<'a, W> {
    /// Loads `image` and stands at its reset handler.
    pub fn new(image: &'a Image, wiring: W) -> Self {
        let mut emulator = Emulator::new(Config::default());
        emulator.load_flash(image.flash());
        emulator.direct_boot_from_flash(VECTOR_TABLE);
        let core = quirks::take_core(&mut emulator);
        let stack = core.reg(SP);
        Self {
            image,
            core,
            bus: TappedBus::new(emulator, wiring),
            cycles: 0,
            stack_start: stack,
            stack_low: stack,
            profile: None,
        }
    }

    /// Before a run, gives the chip 4 MiB of RAM, to time what would not fit a real one.
    pub fn with_more_ram(mut self) -> Self {
        self.bus.ram_size = 4 << 20;
        self.bus().memory = Memory::with_sizes(0, self.bus.ram_size as usize);
        self.bus.emulator.load_flash(self.image.flash());
        self
    }

    /// Runs for `cycles`, or up to a breakpoint if one comes first.
    pub fn run_for(&mut self, cycles: u64) -> Result<Stop, Fault> {
        let end = self.cycles.saturating_add(cycles);
        while self.cycles < end {
            let slice_end = end.min(self.cycles + self.bus.slice());
            let breakpoint = self.run_slice(slice_end)?;
            self.bus.catch_up(self.cycles);
            if let Some(number) = breakpoint {
                return Ok(Stop::Breakpoint(number));
            }
        }
        Ok(Stop::TimeUp)
    }

    /// Runs to the next breakpoint and gives its number. None within `patience` cycles is a hang.
    pub fn run_to_breakpoint(&mut self, patience: u64) -> Result<u8, Fault> {
        match self.run_for(patience)? {
            Stop::Breakpoint(number) => Ok(number),
            Stop::TimeUp => Err(self.fault(Cause::Hang)),
        }
    }

    /// Runs the core alone, until `end`, a breakpoint or something the peripherals must see.
    fn run_slice(&mut self, end: u64) -> Result<Option<u8>, Fault> {
        if self.core.is_halted() && self.bus.interrupt_pending() {
            self.core.wake();
        }
        while self.cycles < end {
            if self.core.is_halted() || self.bus.take_wait_for_event() {
                self.cycles = end;
                break;
            }
            let pc = self.core.regs.pc();
            let opcode = self.bus.opcode(pc);
            if opcode >> 8 == BKPT {
                self.core.regs.set_pc(pc + 2);
                return Ok(Some(opcode as u8));
            }
            self.step(pc, opcode)
                .map_err(|cause| self.fault_at(cause, pc))?;
            if self.bus.must_catch_up {
                break;
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn step(&mut self, pc: u32, opcode: u16) -> Result<(), Cause> {
        if opcode == BRANCH_TO_SELF && self.bus.interrupts_disabled() {
            return Err(Cause::Hang);
        }
        let misses = self.bus.cache.misses();
        self.bus.fetch(pc, opcode);
        let reported = self.core.step(&mut self.bus);
        if let Some(cause) = self.bus.take_fault() {
            return Err(cause);
        }
        if self.core.is_in_hardfault() {
            return Err(Cause::HardFault);
        }
        let next = self.core.regs.pc();
        let cycles = match quirks::exception_cycles(reported) {
            Some(cycles) => cycles,
            None => timing::cycles(opcode, next != pc + 2).wrapping_add_signed(self.bus.wait),
        };
        self.cycles += u64::from(cycles);
        self.stack_low = self.stack_low.min(self.core.reg(SP));
        if let Some(profile) = &mut self.profile {
            profile.record(pc, cycles, self.bus.cache.misses() - misses);
            profile.follow(pc, opcode, next, self.core.reg(LR));
        }
        Ok(())
    }

    /// A fault at the instruction where the core now stands.
    pub fn fault(&self, cause: Cause) -> Fault {
        self.fault_at(cause, self.core.regs.pc())
    }

    #[cold]
    fn fault_at(&self, cause: Cause, pc: u32) -> Fault {
        Fault {
            cause,
            pc,
            function: self.image.function_at(pc).map(|f| f.name.clone()),
            cycle: self.cycles,
        }
    }

    /// Lets `cycles` pass for the timer alone, as if the core had been halted.
    pub fn skip_time(&mut self, cycles: u64) {
        self.bus.skipped += cycles;
    }

    /// Cycles since reset.
    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    /// Flash cache misses since reset. They are counted, and add no cycles.
    pub fn cache_misses(&self) -> u64 {
        self.bus.cache.misses()
    }

    /// The deepest that the stack has been, in bytes, since reset or [`Self::mark_stack`].
    pub fn stack_used(&self) -> u32 {
        self.stack_start - self.stack_low
    }

    /// Measures the stack afresh, from its present depth.
    pub fn mark_stack(&mut self) {
        self.stack_start = self.core.reg(SP);
        self.stack_low = self.stack_start;
    }

    /// The value of `r0` to `r15`.
    pub fn register(&self, number: usize) -> u32 {
        self.core.reg(number)
    }

    /// Sets one of `r0` to `r12`.
    pub fn set_register(&mut self, number: usize, value: u32) {
        self.core.set_reg(number, value);
    }

    /// Reads RAM or flash as a debug probe would, at no cost to the program.
    pub fn read(&self, address: u32, length: u32) -> Vec<u8> {
        let memory = &self.bus.emulator.bus.memory;
        (0..length).map(|i| memory.peek8(address + i)).collect()
    }

    /// Writes RAM as a debug probe would.
    pub fn write(&mut self, address: u32, bytes: &[u8]) {
        for (address, &byte) in (address..).zip(bytes) {
            self.bus.emulator.bus.memory.poke8(address, byte);
        }
    }

    /// The emulator's own bus, to look at peripherals.
    pub fn bus(&mut self) -> &mut Bus {
        &mut self.bus.emulator.bus
    }

    /// What is on the pins.
    pub fn wiring(&mut self) -> &mut W {
        &mut self.bus.wiring
    }
}

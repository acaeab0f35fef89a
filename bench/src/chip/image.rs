//! A program for the chip, read from its ELF file.

use super::names::{VENEER, plain_name};
use super::{FLASH, RAM};
use anyhow::{Context, Result, ensure};
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{Architecture, LittleEndian, Object, ObjectSection, ObjectSymbol};
use object::{SectionKind, SymbolKind, elf};
use std::ops::Range;
use std::path::{Path, PathBuf};

const FLASH_SIZE: usize = 2 << 20;

/// How the linker's name for a veneer starts. A call between flash and RAM is too far for `bl`,
/// and goes through one.
const LINKERS_VENEER: &str = "__Thumbv6MABSLongThunk_";
/// Where in a veneer the address of its target is.
const VENEER_TARGET: u32 = 8;

/// A function or a static.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// Its name, demangled.
    pub name: String,
    /// Where it starts.
    pub address: u32,
    /// Its size in bytes.
    pub size: u32,
}

/// Bytes that flash holds, and that start-up code may copy to RAM.
#[derive(Clone)]
struct Segment {
    /// Where the running program has them.
    addresses: Range<u32>,
    /// Where they start in flash.
    offset: usize,
}

/// What goes into flash, and the names of its parts.
#[derive(Clone, Default)]
pub struct Image {
    path: PathBuf,
    elf: Vec<u8>,
    flash: Vec<u8>,
    segments: Vec<Segment>,
    /// The sections that hold code.
    code: Vec<Range<u32>>,
    /// In order of address, one for each address.
    functions: Vec<Symbol>,
    symbols: Vec<Symbol>,
}

impl Image {
    /// Reads an ELF file that is linked for the RP2040's flash.
    pub fn load(path: &Path) -> Result<Self> {
        Self::read(path).with_context(|| format!("cannot load {}", path.display()))
    }

    fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path)?;
        let file = ElfFile32::<LittleEndian>::parse(&*bytes)?;
        ensure!(
            file.architecture() == Architecture::Arm,
            "it is not for Arm"
        );
        let mut image = Self::default();
        image.load_segments(&file)?;
        let code = file.sections().filter(|s| s.kind() == SectionKind::Text);
        let code = code.map(|s| s.address() as u32..(s.address() + s.size()) as u32);
        image.code = code.collect();
        for symbol in file.symbols() {
            let is_function = symbol.kind() == SymbolKind::Text;
            let symbol = Symbol {
                name: readable(symbol.name()?),
                // The lowest bit of a function's address only says that it is Thumb code.
                address: symbol.address() as u32 & !u32::from(is_function),
                size: symbol.size() as u32,
            };
            if is_function {
                image.functions.push(symbol.clone());
            }
            image.symbols.push(symbol);
        }
        tidy(&mut image.functions, &image.code);
        image.path = path.to_owned();
        image.elf = bytes;
        Ok(image)
    }

    fn load_segments(&mut self, file: &ElfFile32<LittleEndian>) -> Result<()> {
        for segment in file.elf_program_headers() {
            let data = segment.data(LittleEndian, file.data());
            let data = data.ok().context("a segment is cut off")?;
            if segment.p_type(LittleEndian) != elf::PT_LOAD || data.is_empty() {
                continue;
            }
            let address = segment.p_paddr(LittleEndian);
            let offset = address.wrapping_sub(FLASH) as usize;
            let end = offset + data.len();
            ensure!(end <= FLASH_SIZE, "{address:#010x} is not in flash");
            self.flash.resize(self.flash.len().max(end), 0xFF);
            self.flash[offset..end].copy_from_slice(data);
            let start = segment.p_vaddr(LittleEndian);
            let addresses = start..start.saturating_add(data.len() as u32);
            self.segments.push(Segment { addresses, offset });
        }
        Ok(())
    }

    /// An image with no symbols.
    #[cfg(test)]
    pub(super) fn from_flash(flash: Vec<u8>) -> Self {
        let addresses = FLASH..FLASH + flash.len() as u32;
        Self {
            segments: vec![Segment {
                addresses,
                offset: 0,
            }],
            flash,
            ..Self::default()
        }
    }

    /// Puts `data` in the flash that follows the program, and gives its address.
    pub fn append(&mut self, data: &[u8]) -> Result<u32> {
        let start = self.flash.len().next_multiple_of(8);
        ensure!(
            start + data.len() <= FLASH_SIZE,
            "{} bytes of data do not fit the chip's flash",
            data.len()
        );
        self.flash.resize(start, 0);
        self.flash.extend(data);
        Ok(FLASH + start as u32)
    }

    /// Where the ELF file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The ELF file itself.
    pub fn elf(&self) -> &[u8] {
        &self.elf
    }

    /// The used part of flash.
    pub fn flash(&self) -> &[u8] {
        &self.flash
    }

    /// The bytes of code, with its tables, that run from RAM. They take flash as well.
    pub fn code_in_ram(&self) -> u32 {
        let in_ram = self.code.iter().filter(|section| section.start >= RAM);
        in_ram.map(|section| section.end - section.start).sum()
    }

    /// The bytes of RAM that statics take.
    pub fn statics(&self) -> Result<u32> {
        let (start, end) = (self.symbol("__sdata")?, self.symbol("__euninit")?);
        Ok(end.address - start.address - self.code_in_ram())
    }

    /// Every function, in order of address.
    pub fn functions(&self) -> &[Symbol] {
        &self.functions
    }

    /// The function that holds `address`.
    pub fn function_at(&self, address: u32) -> Option<&Symbol> {
        let after = self.functions.partition_point(|f| f.address <= address);
        let function = self.functions[..after].last()?;
        (address - function.address < function.size).then_some(function)
    }

    /// The word that the program starts with at `address`.
    fn word(&self, address: u32) -> Option<u32> {
        let mut segments = self.segments.iter();
        let segment = segments.find(|segment| segment.addresses.contains(&address))?;
        let offset = segment.offset + (address - segment.addresses.start) as usize;
        Some(u32::from_le_bytes(*self.flash[offset..].first_chunk()?))
    }

    /// Where the instruction at `address` goes, past any veneer, if it is a `bl`.
    pub fn call_target(&self, address: u32) -> Option<u32> {
        let word = self.word(address)?;
        if word & 0xF800_F800 != 0xF800_F000 {
            return None;
        }
        // Within 4 MiB, the two halves each hold 11 bits of a signed count of halfwords.
        let halfwords = (word << 21 | (word >> 16 & 0x7FF) << 10) as i32 >> 10;
        let target = address.wrapping_add_signed(4 + 2 * halfwords);
        match self.function_at(target) {
            Some(f) if f.name.starts_with(VENEER) => Some(self.word(target + VENEER_TARGET)? & !1),
            _ => Some(target),
        }
    }

    /// The symbol of this name.
    pub fn symbol(&self, name: &str) -> Result<&Symbol> {
        let found = self.symbols.iter().find(|symbol| symbol.name == name);
        found.with_context(|| format!("{} has no symbol {name}", self.path.display()))
    }
}

fn readable(name: &str) -> String {
    match name.strip_prefix(LINKERS_VENEER) {
        Some(target) => format!("{VENEER}{}", readable(target)),
        None => plain_name(name),
    }
}

/// Sorts and drops aliases. An assembly routine that states no size reaches to the next function,
/// or to the end of its section of `code`.
fn tidy(functions: &mut Vec<Symbol>, code: &[Range<u32>]) {
    functions.sort_by_key(|f| (f.address, f.size == 0, f.name.len()));
    functions.dedup_by_key(|f| f.address);
    let mut next = u32::MAX;
    for function in functions.iter_mut().rev() {
        let section = code.iter().find(|s| s.contains(&function.address));
        if let (0, Some(section)) = (function.size, section) {
            function.size = next.min(section.end) - function.address;
        }
        next = function.address;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn function(name: &str, address: u32) -> Symbol {
        Symbol {
            name: readable(name),
            address,
            size: 0,
        }
    }

    #[test]
    fn a_routine_of_no_size_does_not_reach_from_flash_to_ram() {
        let mut functions = [RAM, FLASH + 8, FLASH].map(|at| function("f", at)).into();
        tidy(&mut functions, &[FLASH..FLASH + 20, RAM..RAM + 4]);
        let sizes: Vec<_> = functions.iter().map(|f| f.size).collect();
        assert_eq!(sizes, [8, 12, 4]);
    }

    #[test]
    fn a_call_in_ram_is_followed_through_its_veneer() {
        // bl veneer; veneer: push {r0, r1}; ldr r0, [pc, #4]; str r0, [sp, #4]; pop {r0, pc}
        let code = [0xF800_F000, 0x4801_B403, 0xBD01_9001, FLASH + 0x201];
        let mut image = Image::from_flash(
            [[0; 4], code]
                .concat()
                .iter()
                .flat_map(|w: &u32| w.to_le_bytes())
                .collect(),
        );
        let (addresses, offset) = (RAM..RAM + 16, 16);
        image.code.push(addresses.clone());
        image.segments.push(Segment { addresses, offset });
        assert_eq!(image.call_target(RAM), Some(RAM + 4));

        image
            .functions
            .push(function("__Thumbv6MABSLongThunk__ZN1a1bE", RAM + 4));
        tidy(&mut image.functions, &image.code);
        assert_eq!(image.functions[0].name, "veneer to a::b");
        assert_eq!(image.call_target(RAM), Some(FLASH + 0x200));
        assert_eq!(image.code_in_ram(), 16);
    }
}

//! Reports on one function: who calls it, and its cycles by inlined call and by instruction.

use super::profile::{Profiled, SMALLEST_SHARE};
use crate::chip::{Cost, FunctionCost, Symbol, plain_name, short_name, workspace_root};
use crate::table::table;
use addr2line::Loader;
use anyhow::{Context, Result, anyhow, ensure};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::process::Command;

/// A line of a function, which may be an inlined call with lines of its own.
#[derive(Default)]
struct Node {
    cost: Cost,
    /// By file and line, and by the inlined function that the line calls.
    children: BTreeMap<(String, u32, String), Node>,
}

/// The function with the most cycles among those whose name, whole or short, contains `part`.
fn find<'a>(run: Profiled<'a>, part: &str) -> Result<FunctionCost<'a>> {
    let is_meant = |name: &str| name.contains(part) || short_name(name).contains(part);
    let mut functions = run.profile.by_function(run.image).into_iter();
    let found = functions.find(|f| is_meant(&f.function.name));
    found.with_context(|| format!("no function that ran has `{part}` in its name"))
}

/// The callers of the function that `part` names, and a tree of its lines and inlined calls.
pub fn inside(run: Profiled, part: &str) -> Result<String> {
    let function = find(run, part)?.function;
    let debug_info = Loader::new(run.image.path()).map_err(|error| anyhow!("{error}"))?;
    let mut root = Node::default();
    for (address, cost) in run.profile.instructions(function) {
        let mut node = &mut root;
        node.cost += cost;
        for place in places(&debug_info, address)? {
            node = node.children.entry(place).or_default();
            node.cost += cost;
        }
    }
    let mut rows = Vec::new();
    let least = (root.cost.total() as f64 * 2.0 * SMALLEST_SHARE) as u64;
    add_rows(run, &root, 0, least, &mut rows);
    let lines = table(
        &["line, and what it inlines", "self", "with callees"],
        1,
        rows,
    );
    let callers = callers(run, function, &debug_info)?;
    Ok(format!("{}\n\n{callers}\n\n{lines}", function.name))
}

/// The lines of the project that an instruction stands for, outermost first.
fn places(debug_info: &Loader, address: u32) -> Result<Vec<(String, u32, String)>> {
    let frames = debug_info.find_frames(address.into());
    let mut frames = frames.map_err(|error| anyhow!("{error}"))?;
    let (mut places, mut callee) = (Vec::new(), String::new());
    while let Some(frame) = frames.next()? {
        let (file, line) = frame.location.map_or((None, None), |at| (at.file, at.line));
        let file = Path::new(file.unwrap_or(""));
        if file.starts_with(workspace_root()) {
            let name = file.file_name().unwrap_or_default().display().to_string();
            places.push((name, line.unwrap_or(0), callee.clone()));
        }
        if let Some(function) = frame.function {
            callee = short_name(&plain_name(&function.raw_name()?));
        }
    }
    places.reverse();
    Ok(places)
}

fn add_rows(run: Profiled, node: &Node, depth: usize, least: u64, rows: &mut Vec<Vec<String>>) {
    for ((file, line, callee), child) in &node.children {
        if child.cost.total() > least {
            rows.push(vec![
                format!("{}{file}:{line} {callee}", ". ".repeat(depth)),
                run.cycles_a_tick(child.cost.cycles),
                run.cycles_a_tick(child.cost.total()),
            ]);
            add_rows(run, child, depth + 1, least, rows);
        }
    }
}

fn callers(run: Profiled, function: &Symbol, debug_info: &Loader) -> Result<String> {
    let mut sites = Vec::new();
    for caller in run.image.functions() {
        let instructions = run.profile.instructions(caller);
        let calls = |&(at, _): &(u32, Cost)| run.image.call_target(at) == Some(function.address);
        sites.extend(instructions.filter(calls).map(|site| (caller, site)));
    }
    sites.sort_by_key(|(_, (_, cost))| std::cmp::Reverse(cost.total()));
    let mut rows = Vec::new();
    for (caller, (address, cost)) in sites.into_iter().take(12) {
        let places = places(debug_info, address)?.into_iter();
        let places: Vec<_> = places.map(|(file, n, _)| format!("{file}:{n}")).collect();
        rows.push(vec![
            format!("{} at {}", short_name(&caller.name), places.join(" > ")),
            format!("{:.1}", run.each_tick(cost.runs)),
            run.cycles_a_tick(cost.total()),
        ]);
    }
    Ok(table(&["called from", "calls", "cycles"], 1, rows))
}

/// The function that `part` names, with each instruction's runs and cycles a tick before it.
pub fn disassembly(run: Profiled, part: &str) -> Result<String> {
    const OBJDUMP: &str = "arm-none-eabi-objdump";
    let function = find(run, part)?.function;
    let output = Command::new(OBJDUMP)
        .args(["--disassemble", "--demangle", "--no-show-raw-insn"])
        .arg(format!("--start-address={}", function.address))
        .arg(format!(
            "--stop-address={}",
            function.address + function.size
        ))
        .arg(run.image.path())
        .output()
        .with_context(|| format!("cannot run {OBJDUMP}"))?;
    ensure!(output.status.success(), "{OBJDUMP} failed");
    let costs: HashMap<_, _> = run.profile.instructions(function).collect();
    let annotate = |line: &str| {
        let address = u32::from_str_radix(line.split_once(':')?.0, 16).ok()?;
        let cost = costs.get(&address).copied().unwrap_or_default();
        let (runs, cycles) = (run.each_tick(cost.runs), run.each_tick(cost.total()));
        Some(format!("{runs:8.1} {cycles:8.0}  {line}\n"))
    };
    let listing = String::from_utf8(output.stdout)?;
    let lines: String = listing.lines().filter_map(annotate).collect();
    Ok(format!("{}\n    runs   cycles\n{lines}", function.name))
}

//! The names of functions, as people read them.

pub(super) const VENEER: &str = "veneer to ";
const LONGEST_NAME: usize = 72;

/// A symbol's name, demangled and without its generic arguments. Those of `Fixed` alone fill a line.
pub fn plain_name(symbol: &str) -> String {
    let (mut name, mut depth, mut last) = (String::new(), 0, ' ');
    for character in format!("{:#}", rustc_demangle::demangle(symbol)).chars() {
        // Any other `<` starts a qualified path, as in `<Type as Trait>`.
        let opens = character == '<' && (depth > 0 || last.is_alphanumeric() || last == ':');
        if opens && depth == 0 {
            name.truncate(name.trim_end_matches(':').len());
        }
        depth += usize::from(opens);
        if depth == 0 {
            name.push(character);
        } else if character == '>' && last != '-' {
            depth -= 1;
        }
        last = character;
    }
    name
}

/// A [plain name](plain_name) cut to its function, and its type or else its module.
pub fn short_name(name: &str) -> String {
    if let Some(target) = name.strip_prefix(VENEER) {
        return format!("{VENEER}{}", short_name(target));
    }
    let path = match name
        .strip_prefix('<')
        .and_then(|rest| rest.rsplit_once('>'))
    {
        Some((owner, rest)) => [owner.split(" as ").next().unwrap_or(owner), rest].concat(),
        None => name.into(),
    };
    let parts = 2 + path.matches("::{").count();
    let start = path
        .rmatch_indices("::")
        .nth(parts - 1)
        .map_or(0, |(at, _)| at + 2);
    path[start..].chars().take(LONGEST_NAME).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_keep_what_tells_them_apart() {
        for (whole, short) in [
            (
                "<carom::world::WorldView<fixed::FixedI32<U<B1>>>>::tick",
                "WorldView::tick",
            ),
            (
                "<fixed::FixedI32<U> as carom::num::Kernel>::root",
                "FixedI32::root",
            ),
            (
                "carom::tick::coasting::plan_each::<f32, fn() -> u8>",
                "coasting::plan_each",
            ),
            (
                "<carom::world::Engine<f32>>::slow::{closure#0}",
                "Engine::slow::{closure#0}",
            ),
            (
                "veneer to <carom::Strips>::toggle",
                "veneer to Strips::toggle",
            ),
            ("__aeabi_lmul", "__aeabi_lmul"),
        ] {
            assert_eq!(short_name(&plain_name(whole)), short);
        }
    }
}

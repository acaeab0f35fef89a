//! Tables in Markdown, for the terminal and the manual alike.

use comfy_table::{CellAlignment, Table, presets};

/// A table whose first `labels` columns are text, and whose others are numbers.
pub fn table(
    header: &[&str],
    labels: usize,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN);
    table.set_header(header).add_rows(rows);
    for column in table.column_iter_mut().skip(labels) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table.to_string()
}

/// A count, with its thousands set apart.
pub fn count(value: u64) -> String {
    thousands::Separable::separate_with_commas(&value)
}

/// Bytes as KiB.
pub fn kib(bytes: u64) -> String {
    format!("{:.1}", bytes as f64 / 1024.0)
}

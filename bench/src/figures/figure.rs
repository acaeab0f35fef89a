//! One measured number, and its budget.

use super::Record;
use crate::table::{count, table};
use serde::{Deserialize, Serialize};

/// One measured number.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Figure {
    /// What it belongs with.
    pub group: String,
    /// What it counts.
    pub name: String,
    /// The number.
    pub value: u64,
    /// The most that it should be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<u64>,
    /// Whether it is a capacity, where most figures are costs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub more_is_better: bool,
}

impl Record for Figure {
    const FILE: &str = "width.jsonl";
}

impl Figure {
    /// A cost with no budget.
    pub fn new(group: &str, name: impl Into<String>, value: u64) -> Self {
        Self {
            group: group.into(),
            name: name.into(),
            value,
            budget: None,
            more_is_better: false,
        }
    }

    /// The same with a budget.
    pub fn at_most(self, budget: impl Into<Option<u64>>) -> Self {
        let budget = budget.into();
        Self { budget, ..self }
    }

    /// The budget, and how far over it the figure is.
    pub fn against_budget(&self) -> String {
        match self.budget {
            Some(budget) if self.value > budget => {
                let times = self.value as f64 / budget as f64;
                format!("{times:.2}× of {}", count(budget))
            }
            Some(budget) => format!("within {}", count(budget)),
            None => String::new(),
        }
    }

    /// One row for each figure.
    pub fn table(figures: &[Self]) -> String {
        let row = |f: &Self| {
            vec![
                f.group.clone(),
                f.name.clone(),
                count(f.value),
                f.against_budget(),
            ]
        };
        table(
            &["", "figure", "value", "budget"],
            2,
            figures.iter().map(row),
        )
    }
}

//! The chart of cycles a tick: Carom and each peer at its cheapest, on a logarithmic axis.

use crate::cycles::FRAME;
use crate::figures::{ChipRun, SceneCost};
use crate::table::count;
use svg::node::element::{Circle, Line, Rectangle, Text};
use svg::{Document, Node};

const ENGINES: [(&str, &str); 3] = [
    ("Carom", "#0072b2"),
    ("Chipmunk2D", "#e69f00"),
    ("Box2D", "#cc79a7"),
];
const WIDTH: f64 = 760.0;
const LEFT: f64 = 100.0;
const TOP: f64 = 92.0;
const ROW: f64 = 30.0;
/// The axis runs over the powers of ten from 10³ to 10⁷.
const POWERS: std::ops::RangeInclusive<u32> = 3..=7;
const POWER_WIDTH: f64 = 145.0;

fn x_of(cycles: u64) -> f64 {
    (LEFT + POWER_WIDTH * ((cycles as f64).log10() - f64::from(*POWERS.start()))).round()
}

fn text(x: f64, y: f64, anchor: &str, words: impl Into<String>) -> Text {
    let text = Text::new(words).set("x", x).set("y", y);
    text.set("text-anchor", anchor)
}

fn line([x1, y1]: [f64; 2], [x2, y2]: [f64; 2], colour: &str) -> Line {
    let line = Line::new().set("x1", x1).set("y1", y1);
    line.set("x2", x2).set("y2", y2).set("stroke", colour)
}

fn dot(x: f64, y: f64, colour: &str) -> Circle {
    let dot = Circle::new().set("cx", x).set("cy", y);
    dot.set("r", 6).set("fill", colour)
}

pub fn chart(costs: &[SceneCost], peers: &[ChipRun]) -> Document {
    let bottom = TOP + ROW * (costs.len() as f64 - 0.5);
    let mut chart = frame(bottom);
    for (row, cost) in costs.iter().enumerate() {
        let y = TOP + ROW * row as f64;
        chart.append(text(LEFT - 12.0, y + 4.0, "end", &cost.scene));
        if let Some(best) = ChipRun::best(peers, &cost.scene) {
            let ratio = super::ratio(best.mean, cost.mean);
            chart.append(line([x_of(cost.mean), y], [x_of(best.mean), y], "#888"));
            chart.append(text(WIDTH - 16.0, y + 4.0, "end", ratio));
        }
        for (engine, colour) in &ENGINES[1..] {
            let runs = peers.iter().filter(|run| run.engine == *engine);
            if let Some(best) = ChipRun::best(runs, &cost.scene) {
                chart.append(dot(x_of(best.mean), y, colour));
            }
        }
        chart.append(dot(x_of(cost.mean), y, ENGINES[0].1));
    }
    chart
}

/// The background, title, legend and axis.
fn frame(bottom: f64) -> Document {
    let (top, height) = (TOP - ROW / 2.0, bottom + 32.0);
    let paper = Rectangle::new().set("width", WIDTH).set("height", height);
    let title =
        "Mean cycles a tick on an emulated RP2040; peers at their cheapest that loses no body";
    let mut chart = Document::new()
        .set("viewBox", (0, 0, WIDTH, height))
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .add(paper.set("fill", "white"))
        .add(text(16.0, 24.0, "start", title).set("font-weight", "bold"));
    for ((engine, colour), x) in ENGINES.into_iter().zip([LEFT, LEFT + 80.0, LEFT + 200.0]) {
        chart.append(dot(x, 50.0, colour));
        chart.append(text(x + 11.0, 54.0, "start", engine));
    }
    for cycles in POWERS.map(|power| 10_u64.pow(power)) {
        let x = x_of(cycles);
        chart.append(line([x, top], [x, bottom], "#ddd"));
        chart.append(text(x, bottom + 18.0, "middle", count(cycles)));
    }
    let x = x_of(FRAME);
    chart
        .add(line([x, top], [x, bottom], "#444").set("stroke-dasharray", "4 3"))
        .add(text(x, top - 7.0, "middle", "all of 1/60 s"))
        .add(text(WIDTH - 16.0, top - 7.0, "end", "ratio"))
}

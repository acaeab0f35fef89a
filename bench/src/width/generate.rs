//! Scenes of any size, from fixed seeds.

use super::reseed::scatter;
use crate::dice::Dice;
use anyhow::Result;
use carom_sim::scene::{Geometry, Part, Pose, Scene};
use serde_json::{Value, json};

/// `settings` with four walls and these bodies.
fn room(mut settings: Value, [width, height]: [f64; 2], bodies: Vec<Value>) -> Result<Scene> {
    let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
    let wall = |i: usize| json!({"shape": "segment", "a": corners[i], "b": corners[(i + 1) % 4]});
    settings["statics"] = (0..4).map(wall).collect();
    settings["name"] = format!("a generated scene of {} bodies", bodies.len()).into();
    settings["bodies"] = bodies.into();
    Ok(Scene::parse(settings.to_string().as_bytes())?)
}

/// Elastic balls in a square room, of the size and speeds of those in `gas128`.
pub fn gas(balls: usize, side: f64, ticks: u32) -> Result<Scene> {
    let mut dice = Dice::new(0);
    let ball = |_| {
        let speed = dice.between(60.0, 240.0);
        json!({"shape": "circle", "radius": 3, "velocity": dice.heading(speed)})
    };
    let settings = json!({"ticks": ticks, "restitution": 1});
    let mut scene = room(settings, [side; 2], (0..balls).map(ball).collect())?;
    scatter(
        &mut scene,
        |_| [4.0, 4.0, side - 4.0, side - 4.0],
        &mut dice,
    )?;
    Ok(scene)
}

/// A gas as dense as `gas128`.
pub fn dense_gas(balls: usize, ticks: u32) -> Result<Scene> {
    gas(
        balls,
        (240.0 * (balls as f64 / 128.0).sqrt()).round(),
        ticks,
    )
}

/// Balls like those of `pile64`, dropped into a bin.
pub fn heap_of_balls(count: usize, seed: u64) -> Result<Scene> {
    heap(count, seed, json!({"shape": "circle", "radius": 5}))
}

/// Boxes of 10 px, dropped into a bin.
pub fn heap_of_boxes(count: usize, seed: u64) -> Result<Scene> {
    heap(count, seed, json!({"shape": "box", "half": [5, 5]}))
}

/// A heap about 6 bodies deep, whatever their number. It never sleeps.
fn heap(count: usize, seed: u64, body: Value) -> Result<Scene> {
    let settings = json!({
        "ticks": 180, "gravity": [0, 400], "restitution": 0.125, "friction": 0.375,
        "rotation": true, "sleep": false,
    });
    let width = (count as f64 * 10.0 / 6.0).round().max(40.0);
    let mut scene = room(settings, [width, 240.0], vec![body; count])?;
    scatter(
        &mut scene,
        |_| [6.0, 6.0, width - 6.0, 234.0],
        &mut Dice::new(seed),
    )?;
    Ok(scene)
}

/// Boxes in stacks of two on a floor, with two seconds to fall asleep and one more after that.
pub fn resting_boxes(count: usize) -> Result<Scene> {
    let place = |i: usize| [10 + 12 * (i / 2), 236 - 8 * (i % 2)];
    let one = |i| json!({"shape": "box", "half": [4, 4], "position": place(i)});
    let settings = json!({"ticks": 180, "gravity": [0, 400], "friction": 0.5, "rotation": true});
    let size = [place(count)[0] as f64 + 10.0, 240.0];
    room(settings, size, (0..count).map(one).collect())
}

/// `scene` with pegs strewn over a level of 8,000 px a side, all at least 700 px from its room.
pub fn with_far_pegs(scene: &Scene, pegs: usize) -> Scene {
    let mut dice = Dice::new(0);
    let places = std::iter::repeat_with(|| [(); 2].map(|()| dice.between(0.0, 8000.0)));
    let peg = |position| Part {
        geometry: Geometry::Circle { radius: 4.0 },
        pose: Pose {
            position,
            angle: 0.0,
        },
        ..scene.statics[0].clone()
    };
    let far = places.filter(|[x, y]| x.max(*y) > 1000.0);
    let mut wider = scene.clone();
    wider.statics.extend(far.take(pegs).map(peg));
    wider
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::width::reseed::overlap;

    #[test]
    fn generated_scenes_have_their_bodies_and_none_overlap() {
        for count in [1, 16, 128] {
            let gas = dense_gas(count, 1);
            for scene in [
                gas,
                heap_of_balls(count, 0),
                heap_of_boxes(count, 0),
                resting_boxes(count),
            ] {
                let scene = scene.unwrap();
                assert_eq!((scene.bodies.len(), overlap(&scene)), (count, 0.0));
            }
        }
    }
}

//! Turns a scene into a probe's job, and rehearses that on the desktop.

use anyhow::{Context, Result, bail};
use carom::{Error, Scalar, TickReport, World, WorldView};
use carom_probe::{Job, Order, each_tier};
use carom_sim::scene::Scene;
use carom_sim::scene::step::{Step, TileGrid};
use serde::Serialize;
use std::ops::DerefMut;

/// A job for the chip, and how it must end.
pub struct Rehearsed {
    pub bytes: Vec<u8>,
    pub hash: u32,
    tier: u8,
}

/// A world of some tier, on the heap.
pub type AnyWorld<S> = Box<dyn DerefMut<Target = WorldView<S>>>;
type Tiles<S> = TileGrid<S, Vec<u8>>;

/// Finds the smallest tier in which nothing of `scene` is refused.
pub fn rehearse<S: Scalar + Serialize>(scene: &Scene) -> Result<Rehearsed> {
    let plan = scene.plan::<S>();
    let tiles = plan.tiles.map(for_ever);
    let orders = orders(plan.setup, plan.script, scene.ticks);
    for (new_world, tier) in each_tier!(new_world, S).into_iter().zip(0..) {
        let hash = match obey(&mut new_world(), tiles, &orders) {
            Ok(Some(hash)) => hash,
            Ok(None) | Err(Error::Full(_)) => continue,
            Err(error) => return Err(error).context("the engine refuses the scene"),
        };
        let mut bytes = postcard::to_vec(&Job { tier, tiles })?;
        for order in &orders {
            postcard::to_extend(order, &mut bytes)?;
        }
        return Ok(Rehearsed { bytes, hash, tier });
    }
    bail!("the largest capacity tier does not hold it")
}

/// The world of `scene` at tick 0, in the tier that the chip would use.
pub fn desktop_world<S: Scalar + Serialize>(scene: &Scene) -> Result<AnyWorld<S>> {
    let tier = rehearse::<S>(scene)?.tier;
    let mut world = each_tier!(new_world, S)[usize::from(tier)]();
    let plan = scene.plan::<S>();
    let orders = orders(plan.setup, Vec::new(), 0);
    obey(&mut world, plan.tiles.map(for_ever), &orders)?;
    Ok(world)
}

/// A world reads its tile map in place, as from flash, and so borrows it for ever.
fn for_ever<T>(tiles: T) -> &'static T {
    Box::leak(Box::new(tiles))
}

/// The script's lines for the last tick are left out, as the trace's last hash comes before them.
fn orders<T>(setup: Vec<T>, script: Vec<(u32, T)>, ticks: u32) -> Vec<Order<T>> {
    let mut orders: Vec<_> = setup.into_iter().map(Order::Step).collect();
    let mut now = 0;
    for (tick, step) in script.into_iter().take_while(|&(tick, _)| tick < ticks) {
        orders.extend([Order::Ticks(tick - now), Order::Step(step)]);
        now = tick;
    }
    orders.extend([Order::Ticks(ticks - now), Order::Finish]);
    orders
}

/// The last hash, or `None` if a contact or an event found no room.
fn obey<S: Scalar>(
    world: &mut WorldView<S>,
    tiles: Option<&'static Tiles<S>>,
    orders: &[Order<Step<S>>],
) -> Result<Option<u32>, Error> {
    tiles.map_or(Ok(()), |tiles| tiles.install(world))?;
    for order in orders {
        match *order {
            Order::Step(step) => step.apply(world)?,
            Order::Ticks(count) if (0..count).any(|_| ran_out(world.tick())) => {
                return Ok(None);
            }
            Order::Ticks(_) | Order::Finish => {}
        }
    }
    Ok(Some(world.hash()))
}

fn ran_out(report: TickReport) -> bool {
    report.contacts_refused > 0 || report.events_lost > 0
}

fn new_world<
    S: Scalar,
    const BODIES: usize,
    const SHAPES: usize,
    const CONTACTS: usize,
    const JOINTS: usize,
    const POLYGONS: usize,
    const EVENTS: usize,
>() -> AnyWorld<S> {
    Box::new(World::<S, BODIES, SHAPES, CONTACTS, JOINTS, POLYGONS, EVENTS>::new())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chip::workspace_root;
    use carom::Fixed;
    use carom_sim::scene::Simulation;
    use serde_json::json;

    #[test]
    fn a_rehearsal_ends_with_the_hash_of_the_trace() {
        for file in ["games/removed_in_sensor", "games/tile_seams", "bench/gas32"] {
            let path = workspace_root().join(format!("sim/scenes/{file}.json"));
            let scene = Scene::load(path).unwrap();
            let frames = Simulation::<Fixed>::new(&scene)
                .unwrap()
                .frames(scene.ticks);
            let traced = frames.last().unwrap().unwrap().hash;
            assert_eq!(rehearse::<Fixed>(&scene).unwrap().hash, traced, "{file}");
        }
    }

    #[test]
    fn a_tier_that_refuses_contacts_is_passed_over() {
        // Sixteen balls fit the first tier, but not when nearly every pair overlaps.
        let tier = |pitch: usize| {
            let place = |i: usize| [pitch * (i % 4), pitch * (i / 4)];
            let one = |i| json!({"shape": "circle", "radius": 8, "position": place(i)});
            let scene = json!({"ticks": 2, "bodies": (0..16).map(one).collect::<Vec<_>>()});
            let scene = Scene::parse(scene.to_string().as_bytes()).unwrap();
            rehearse::<Fixed>(&scene).unwrap().tier
        };
        assert_eq!(tier(40), 0);
        assert!(tier(4) > 0);
    }
}

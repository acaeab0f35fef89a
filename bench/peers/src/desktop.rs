//! Engines on this machine, with their default settings.

use crate::c_peer::PEERS;
use crate::job::Settings;
use crate::quality::{self, History};
use crate::rapier;
use anyhow::Result;
use carom::Fixed;
use carom_bench::cycles::desktop_world;
use carom_bench::figures::DesktopRun;
use carom_sim::scene::{BodyState, Scene};
use std::time::{Duration, Instant};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// The engines take turns, and each tick keeps its fastest time, so that other load matters little.
const ROUNDS: usize = 9;

/// A scene's world in some engine.
pub trait Engine {
    fn tick(&mut self);
    fn bodies(&self) -> Vec<Option<BodyState>>;
}

type Start = fn(&Scene) -> Result<Box<dyn Engine>>;

fn c_peer<const INDEX: usize>() -> (&'static str, Start) {
    let start: Start = |scene| Ok(Box::new(PEERS[INDEX].start(scene, Settings::default())));
    (PEERS[INDEX].name, start)
}

fn engines() -> [(&'static str, Start); 5] {
    [
        ("Carom f32", |s| Ok(Box::new(desktop_world::<f32>(s)?))),
        ("Carom Fixed", |s| Ok(Box::new(desktop_world::<Fixed>(s)?))),
        c_peer::<0>(),
        c_peer::<1>(),
        ("Rapier", |s| Ok(Box::new(rapier::World::new(s)))),
    ]
}

pub fn record(engine: &mut dyn Engine, ticks: u32) -> History {
    let tick = |_| {
        engine.tick();
        engine.bodies()
    };
    (0..ticks).map(tick).collect()
}

pub fn measure(scene: &Scene) -> Result<Vec<DesktopRun>> {
    let system = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    let system = System::new_with_specifics(system)?;
    let processor = system.cpus().first().map_or("", |cpu| cpu.brand());
    let mut fastest = engines().map(|_| vec![Duration::MAX; scene.ticks as usize]);
    for _ in 0..ROUNDS {
        for (ticks, (_, start)) in fastest.iter_mut().zip(engines()) {
            let mut engine = start(scene)?;
            for tick in ticks {
                let started = Instant::now();
                engine.tick();
                *tick = started.elapsed().min(*tick);
            }
        }
    }
    let run = |(ticks, (engine, start)): (Vec<Duration>, (&str, Start))| {
        Ok(DesktopRun {
            scene: scene.name.clone(),
            engine: engine.into(),
            micros: 1e6 * ticks.iter().sum::<Duration>().as_secs_f32() / scene.ticks as f32,
            processor: processor.into(),
            quality: quality::judge(scene, &record(&mut *start(scene)?, scene.ticks))?,
        })
    };
    fastest.into_iter().zip(engines()).map(run).collect()
}

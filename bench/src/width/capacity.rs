//! How many bodies one core can run at 60 Hz.

use super::{Bench, SEEDS, generate, reseed};
use crate::chip::RAM_SIZE;
use crate::cycles::{FRAME, Watch};
use crate::figures::Figure;
use anyhow::Result;
use carom_sim::scene::Scene;
use rayon::prelude::*;

/// Makes a scene from a number of bodies and a seed.
type Family = fn(usize, u64) -> Result<Scene>;

const FAMILIES: [(&str, Family); 3] = [
    ("balls in flight", |count, seed| {
        reseed::reseed(&generate::dense_gas(count, 120)?, seed)
    }),
    ("balls in a heap", generate::heap_of_balls),
    ("boxes in a heap", generate::heap_of_boxes),
];
const MOST: usize = 1024;

pub fn measure(bench: &Bench) -> Result<Vec<Figure>> {
    let watch = Watch {
        give_up_above: Some(FRAME),
        ..Watch::default()
    };
    let room = u64::from(RAM_SIZE - bench.probe.image.code_in_ram());
    let figure = |&(name, family): &(&str, Family)| {
        let most = largest(|count| {
            for seed in SEEDS {
                let run = bench.probe.run(&family(count, seed)?, watch)?;
                if run.worst() > FRAME || run.ram() > room {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        Ok(Figure {
            more_is_better: true,
            ..bench.figure(name, most as u64)
        })
    };
    FAMILIES.par_iter().map(figure).collect()
}

/// The largest count up to [`MOST`] that `fits`, to about 3%.
fn largest(fits: impl Fn(usize) -> Result<bool>) -> Result<usize> {
    let (mut good, mut bad) = (0, 16);
    while fits(bad)? {
        if bad == MOST {
            return Ok(MOST);
        }
        (good, bad) = (bad, 2 * bad);
    }
    while bad - good > (good / 32).max(1) {
        let middle = good.midpoint(bad);
        *if fits(middle)? { &mut good } else { &mut bad } = middle;
    }
    Ok(good)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_ends_just_under_the_limit() {
        for limit in [0, 1, 15, 16, 100, 777, 1023, 1024, 5000] {
            let found = largest(|count| Ok(count <= limit)).unwrap();
            let limit = limit.min(MOST);
            assert!(
                found <= limit && 100 * found >= 96 * limit,
                "{found} for {limit}"
            );
        }
    }
}

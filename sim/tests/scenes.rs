//! Every scene under `scenes/` meets its `expect` lines, in both scalar types.

use std::fs;
use std::path::Path;

use carom::{Fixed, Scalar};
use carom_sim::scene::Scene;

fn check<S: Scalar>(folder: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("scenes")
        .join(folder);
    let (mut scenes, mut misses) = (0, Vec::new());
    for entry in fs::read_dir(folder).unwrap() {
        let scene = Scene::load(entry.unwrap().path()).unwrap();
        let name = &scene.name;
        assert_ne!(scene.expectations().unwrap(), [], "{name} expects nothing");
        let found = scene.check::<S>().unwrap_or_else(|fault| vec![fault]);
        misses.extend(found.iter().map(|miss| format!("{name}: {miss}")));
        scenes += 1;
    }
    misses.sort();
    assert!(scenes > 0 && misses.is_empty(), "\n{}", misses.join("\n"));
}

macro_rules! folders {
    ($($folder:ident),*) => {$(
        mod $folder {
            #[test]
            fn fixed() {
                super::check::<super::Fixed>(stringify!($folder));
            }

            #[test]
            fn f32() {
                super::check::<f32>(stringify!($folder));
            }
        }
    )*};
}

folders!(balls, bench, everyday, examples, games, rigid, worst);

//! The judge and its measures, on runs that are written out by hand.

use carom_sim::scene::{BodyState, Event, EventKind, Frame, Judge, Scene, measure};
use serde_json::{Value, json};

fn scene(file: Value) -> Scene {
    Scene::parse(file.to_string().as_bytes()).unwrap()
}

fn start(scene: &Scene) -> Vec<Option<BodyState>> {
    scene.bodies.iter().map(|body| Some(body.into())).collect()
}

/// Judges one tick in which a pinned ball leaves its pin, and ends 1 px deep in another.
fn misses(line: &Value) -> usize {
    let scene = scene(json!({
        "ticks": 1,
        "bodies": [
            {"shape": "circle", "radius": 3, "velocity": [1, 0]},
            {"shape": "circle", "radius": 3, "position": [3, 9]},
        ],
        "pins": [{"a": null, "b": 0, "at": [0, 0]}],
        "expect": [line],
    }));
    let mut frame = Frame {
        bodies: start(&scene),
        ..Frame::default()
    };
    let mut judge = Judge::new(&scene).unwrap();
    judge.watch(&frame);
    assert_eq!(judge.misses()[0].place, "ticks");
    (frame.tick, frame.stalled) = (1, 2);
    frame.bodies[0] = Some(BodyState {
        position: [3.0, 4.0],
        velocity: [0.0, 2.0],
        angle: 7.0,
        spin: 8.0,
        asleep: true,
    });
    frame.events.push(Event {
        kind: EventKind::Impact,
        a: None,
        b: None,
        time: 0.0,
        point: [0.0; 2],
        normal: [0.0; 2],
        speed: 0.0,
    });
    judge.watch(&frame);
    judge.misses().len()
}

#[test]
fn every_kind_of_line_can_hold_and_can_fail() {
    let last = json!({"tick": 1, "body": 0, "within": 0.01});
    let end = json!({"tick": 1, "within": 0.01});
    let pair = json!({"tick": 1, "between": [0, 1]});
    let among = json!({"among": ["impact"]});
    let always = json!({});
    for (base, key, right, wrong) in [
        (&last, "position", json!([3, 4]), json!([3, 4.02])),
        (&last, "velocity", json!([0, 2]), json!([0, 2.02])),
        (&last, "angle", json!(7), json!(7.02)),
        (&last, "spin", json!(8), json!(7.98)),
        (&last, "asleep", json!(true), json!(false)),
        (&end, "energy", json!(4), json!(1)),
        (&pair, "distance", json!(5), json!(5.01)),
        (&among, "events", json!(["impact"]), json!([])),
        (&always, "inside", json!([0, 0, 3, 9]), json!([0, 0, 3, 8])),
        (&always, "max_speed", json!(2), json!(1.99)),
        (&always, "max_drift", json!(5), json!(4.99)),
        (&always, "max_overlap", json!(1), json!(0.99)),
        (&always, "max_pin_gap", json!(5), json!(4.99)),
        (&always, "max_stalled", json!(2), json!(1)),
        (&always, "mean_path", json!(2.5), json!(2.49)),
    ] {
        for (value, expected) in [(right, 0), (wrong, 1)] {
            let mut line = base.clone();
            line[key] = value;
            assert_eq!(misses(&line), expected, "{line}");
        }
    }
}

#[test]
fn a_line_that_could_never_be_judged_is_a_fault() {
    for (line, place) in [
        (json!({"max_sped": 1}), "expect[0].max_sped"),
        (json!({"tick": 1}), "expect[0]"),
        (json!({"spin": 1, "angle": 1}), "expect[0]"),
        (json!({"events": []}), "expect[0]"),
        (json!({"tick": 301, "spin": 1}), "expect[0].tick"),
        (json!({"body": 1, "spin": 1}), "expect[0].body"),
        (json!({"tick": null, "spin": 1}), "expect[0].tick"),
        (json!({"body": 0, "mean_path": 1}), "expect[0].body"),
        (json!({"body": 0, "max_overlap": 1}), "expect[0].body"),
        (json!({"tick": 1, "mean_path": 1}), "expect[0].tick"),
    ] {
        let ball = json!({"shape": "circle", "radius": 1});
        let scene = scene(json!({"bodies": [ball], "expect": [line]}));
        assert_eq!(scene.expectations().unwrap_err().place, place);
    }
    let twice = Scene::parse(br#"{"expect": [{"spin": 1, "spin": 2}]}"#).unwrap();
    let fault = twice.expectations().unwrap_err();
    assert_eq!(fault.to_string(), "expect[0]: duplicate field `spin`");
}

#[test]
fn a_fall_keeps_its_energy_whichever_way_gravity_points() {
    let scene = scene(json!({
        "ticks": 60,
        "gravity": [100, -40],
        "bodies": [{"shape": "circle", "radius": 1, "velocity": [30, 0]}],
        "expect": [{"energy": 1, "within": 0.001}],
    }));
    assert_eq!(scene.check::<f32>(), Ok(Vec::new()));
}

#[test]
fn overlap_follows_a_turned_box() {
    let scene = scene(json!({
        "statics": [{"shape": "segment", "a": [-50, 10], "b": [50, 10]}],
        "bodies": [{"shape": "box", "half": [10, 10], "angle": std::f64::consts::FRAC_PI_4}],
    }));
    let depth = measure::max_overlap(&scene, &start(&scene));
    assert!((depth - (200_f64.sqrt() - 10.0)).abs() < 1e-9, "{depth}");
}

#[test]
fn a_body_at_nan_has_escaped_and_a_removed_one_has_not() {
    let at = |x| BodyState {
        position: [x, 0.0],
        ..BodyState::default()
    };
    let bodies = [Some(at(1.0)), None, Some(at(f64::NAN)), Some(at(3.0))];
    let escaped: Vec<_> = measure::escaped(&bodies, [0.0, 0.0, 2.0, 2.0]).collect();
    assert_eq!(escaped, [2, 3]);
}

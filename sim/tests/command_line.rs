//! The `carom-sim` program, run as a user runs it.

#![cfg(feature = "demos")]

use std::f64::consts::TAU;
use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use image::RgbImage;
use serde_json::{Value, json};

/// An empty folder, on a machine with no display.
struct Folder(tempfile::TempDir);

struct Outcome {
    status: i32,
    printed: String,
    said: String,
}

impl Folder {
    fn with(name: &str, contents: impl ToString) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.0.path().join(name), contents.to_string()).unwrap();
        folder
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_carom-sim"));
        command.args(arguments.split_whitespace());
        command.current_dir(&self.0).env_remove("DISPLAY");
        command
    }

    fn run(&self, arguments: &str) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            printed: String::from_utf8(output.stdout).unwrap(),
            said: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    fn succeed(&self, arguments: &str) -> Outcome {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, 0, "{}", outcome.said);
        outcome
    }

    fn picture(&self, name: &str) -> RgbImage {
        image::open(self.0.path().join(name)).unwrap().into_rgb8()
    }
}

fn trace(scene: Value) -> Vec<Value> {
    let printed = Folder::with("s.json", scene)
        .succeed("trace s.json")
        .printed;
    printed.lines().map(|line| line.parse().unwrap()).collect()
}

fn ball(x: u32, y: u32, speed: u32) -> Value {
    json!({"shape": "circle", "radius": 2, "position": [x, y], "velocity": [speed, 0]})
}

fn parties(frame: &Value) -> Vec<String> {
    let event = &frame["events"][0];
    let names = ["a", "b"].map(|side| event[side].as_str().unwrap().to_owned());
    std::collections::BTreeSet::from(names)
        .into_iter()
        .collect()
}

#[test]
fn a_script_line_acts_after_its_tick_is_printed() {
    let frames = trace(json!({
        "ticks": 3,
        "bodies": [ball(0, 0, 0), ball(0, 50, 0)],
        "script": [
            {"tick": 2, "body": 0, "remove": true},
            {"tick": 0, "body": 1, "velocity": [60, 0]},
        ],
    }));
    let x = |frame: &Value, body: usize| frame["bodies"][body]["position"][0].as_f64();
    let seen: Vec<_> = frames
        .iter()
        .map(|f| (x(f, 0).is_some(), x(f, 1).unwrap()))
        .collect();
    assert_eq!(seen, [(true, 0.0), (true, 1.0), (true, 2.0), (false, 3.0)]);
    assert_eq!(frames[0]["bodies"][1]["velocity"], json!([0.0, 0.0]));
    assert_eq!(frames[3]["bodies"][0], Value::Null);
    assert_eq!(frames[3]["hash"].as_str().unwrap().len(), 8);
}

#[test]
fn events_name_bodies_static_shapes_and_tiles() {
    let wall = |x| json!({"shape": "segment", "a": [x, -9], "b": [x, 9]});
    let frames = trace(json!({
        "ticks": 2,
        "restitution": 1,
        "statics": [wall(-99), wall(7)],
        "tiles": {"size": 16, "origin": [0, 84], "rows": ["..", ".#"]},
        "bodies": [ball(0, 108, 600), ball(0, 0, 600)],
    }));
    assert_eq!(parties(&frames[1]), ["body:1", "static:1"]);
    assert_eq!(parties(&frames[2]), ["body:0", "tile:1,1"]);
}

#[test]
fn an_angle_counts_whole_turns_from_the_files_value() {
    let top = json!({"shape": "box", "half": [2, 2], "angle": 3.0 * TAU, "spin": -300});
    let frames = trace(json!({"ticks": 60, "rotation": true, "bodies": [top]}));
    for (tick, frame) in frames.iter().enumerate() {
        let angle = frame["bodies"][0]["angle"].as_f64().unwrap();
        assert!(
            (angle - 3.0 * TAU + 5.0 * tick as f64).abs() < 0.1,
            "{frame}"
        );
    }
}

#[test]
fn the_largest_scene_runs_out_of_nothing() {
    let count = carom_sim::scene::limits::BODIES as u32;
    let bodies: Vec<_> = (0..count)
        .map(|i| ball(i % 64 * 4, i / 64 * 4, 0))
        .collect();
    let floor = json!({"shape": "segment", "a": [-99, 126], "b": [999, 126]});
    let scene = json!({"ticks": 5, "gravity": [0, 400], "statics": [floor], "bodies": bodies});
    for frame in trace(scene) {
        assert_eq!(frame["bodies"].as_array().unwrap().len(), count as usize);
        assert_eq!([&frame["contacts_refused"], &frame["events_lost"]], [0, 0]);
    }
}

#[test]
fn a_bad_file_gets_status_2_and_one_message() {
    let thin = json!({"bodies": [ball(0, 0, 0), {"shape": "box", "half": [9, 0.01]}]});
    let stranger = json!({"version": 1, "game": "chess", "inputs": []});
    for (arguments, contents, message) in [
        ("trace f", json!({"drag": -1}), "f: drag: -1.0 is outside"),
        ("trace f", thin, "f: bodies[1]: a shape that moves must be"),
        ("trace missing", json!({}), "missing: "),
        ("view f", json!({"sleep": 1}), "f: sleep: invalid type"),
        ("check f", json!({"expect": [{}]}), "f: expect[0]: a line"),
        ("--replay f", stranger, "f: game: this program has no game"),
    ] {
        let outcome = Folder::with("f", contents).run(arguments);
        assert_eq!((outcome.status, &*outcome.printed), (2, ""), "{arguments}");
        assert!(
            outcome.said.starts_with(&format!("error: {message}")),
            "{}",
            outcome.said
        );
        assert_eq!(outcome.said.lines().count(), 1);
    }
}

#[test]
fn a_closed_pipe_ends_a_trace_quietly() {
    let folder = Folder::with("s.json", json!({"ticks": 10_000_000}));
    let mut command = folder.command("trace s.json");
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn check_fails_on_a_line_that_does_not_hold() {
    let scene = |most| json!({"bodies": [ball(0, 0, 60)], "expect": [{"max_speed": most}]});
    let outcome = Folder::with("s", scene(61)).succeed("check s");
    assert_eq!(outcome.printed, "2 passed, 0 failed\n");
    let outcome = Folder::with("s", scene(59)).run("check s --scalar f32");
    assert_eq!(outcome.status, 1);
    assert!(
        outcome
            .printed
            .starts_with("s (f32): expect[0]: tick 0: body 0: speed is 60")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_and_writes_a_new_picture() {
    let folder = Folder::with("carom.png", "somebody's own file");
    assert!(
        folder
            .succeed("--scale 1 --ticks 5")
            .said
            .starts_with("No display")
    );
    assert_eq!(folder.picture("carom-2.png").dimensions(), (240, 240));
}

#[test]
fn a_replay_shows_what_the_game_draws_and_records_the_same_buttons() {
    let inputs = json!([[20, "right"], [3, "a"], [40, ""]]);
    let folder = Folder::with(
        "r",
        json!({"version": 1, "game": "playground", "inputs": inputs}),
    );
    folder.succeed("--replay r --record again --headless --scale 1 --png last.png");
    let load = |name| carom_sim::Recording::load(folder.0.path().join(name)).unwrap();
    assert_eq!(load("again"), load("r"));
    folder.run("--replay r --record again --headless --gif nowhere/r.gif");
    assert_eq!(load("again"), load("r"));

    let mut game = carom_demos::Demos::start("playground").unwrap();
    load("r").play(&mut game);
    let mut frame = [0; 240 * 240];
    carom::game::render(&game, &mut frame);
    let word = |[r, g, b]: [u16; 3]| (r >> 3) << 11 | (g >> 2) << 5 | b >> 3;
    let picture = folder.picture("last.png");
    assert!(
        picture
            .pixels()
            .map(|pixel| word(pixel.0.map(u16::from)))
            .eq(frame)
    );
}

#[test]
fn a_gif_plays_in_real_time_and_ends_on_the_last_picture() {
    let folder = Folder::with("s", json!({"ticks": 58, "bodies": [ball(0, 0, 30)]}));
    folder.succeed("view s --headless --scale 1 --gif s.gif --png s.png");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let file = fs::File::open(folder.0.path().join("s.gif")).unwrap();
    let (mut shown, mut hundredths) = (RgbImage::new(240, 240), 0);
    for frame in options.read_info(file).unwrap() {
        let frame = frame.unwrap();
        let [left, top, width] = [frame.left, frame.top, frame.width].map(u32::from);
        for (index, &[red, green, blue, alpha]) in (0..).zip(frame.buffer.as_chunks().0) {
            if alpha != 0 {
                shown[(left + index % width, top + index / width)].0 = [red, green, blue];
            }
        }
        hundredths += frame.delay;
    }
    assert_eq!(hundredths, 100);
    assert!(shown == folder.picture("s.png"));
}

#[test]
fn an_oled_has_128_by_64_pixels_with_gaps_between_them() {
    let folder = Folder::with("s", json!({"bodies": [ball(0, 0, 0)]}));
    folder.succeed("view s --oled --headless --scale 1 --png s.png");
    let picture = folder.picture("s.png");
    assert_eq!(picture.dimensions(), (2 * 128 - 1, 2 * 64 - 1));
    let colors: std::collections::HashSet<_> = picture.pixels().collect();
    assert_eq!(colors.len(), 2);
}

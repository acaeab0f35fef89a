//! The firmware on the emulated board, under load and with mistakes. These need the Arm target:
//! `cargo test --release -p carom-bench --test board -- --ignored`

#[path = "../../firmware/examples/trials/games.rs"]
mod games;

use anyhow::Result;
use carom::game::Buttons;
use carom_bench::board::{self, Board, Hardware, Outcome, Script};
use carom_bench::chip::{self, Cause, Fault, Image, RAM};
use games::{Picture, Trial};
use std::sync::LazyLock;

static FIRMWARE: LazyLock<Image> =
    LazyLock::new(|| chip::build(&["--package", "carom-firmware", "--example", "trials"]).unwrap());

fn board_for(trial: Trial) -> Board<'static> {
    let mut board = Board::new(Hardware::PICO_LCD, &FIRMWARE).unwrap();
    board
        .chip
        .write(FIRMWARE.symbol("TRIAL").unwrap().address, &[trial as u8]);
    board
}

/// Buttons that change in every tick.
fn mashing(ticks: u32) -> Script {
    let buttons = (1..=ticks).map(|tick| Buttons::from_bits((tick * tick * 37 / 5) as u8));
    Script {
        buttons: buttons.collect(),
        ..Script::default()
    }
}

fn play(trial: Trial, script: &Script) -> (Board<'static>, Result<Outcome>) {
    let mut board = board_for(trial);
    let outcome = board::play(&mut board, Picture::new(trial), script);
    println!(
        "{trial:?}: {outcome:?}\n{}",
        board.log().unwrap().join("\n")
    );
    (board, outcome)
}

fn plays_well(trial: Trial, script: &Script) -> (Board<'static>, Outcome) {
    let (board, outcome) = play(trial, script);
    let outcome = outcome.unwrap();
    assert!(outcome.matches_sim && outcome.late == 0 && outcome.compared > 0);
    (board, outcome)
}

fn cause(outcome: Result<Outcome>) -> Cause {
    outcome.unwrap_err().downcast::<Fault>().unwrap().cause
}

#[test]
#[ignore = "needs the Arm target"]
fn bouncing_buttons_reach_their_own_tick_and_the_log_has_a_line_a_second() {
    let (board, outcome) = plays_well(Trial::Buttons, &mashing(150));
    assert_eq!(
        (outcome.frames, outcome.compared, outcome.half_rate),
        (150, 149, 0)
    );
    let log = board.log().unwrap();
    assert_eq!(
        log.iter().filter(|line| line.contains("sending")).count(),
        2
    );
}

#[test]
#[ignore = "needs the Arm target"]
fn a_crowd_runs_at_60_frames_a_second_beside_8_ms_of_physics() {
    let script = Script {
        lead_in: vec![Buttons::NONE; 4],
        ..mashing(130)
    };
    let (_, outcome) = plays_well(Trial::CrowdWith8MsPhysics, &script);
    assert_eq!(outcome.frames, outcome.ticks);
}

#[test]
#[ignore = "needs the Arm target"]
fn scrolling_runs_at_30_frames_a_second_beside_7_ms_of_physics_a_tick() {
    let (_, outcome) = plays_well(Trial::ScrollingWith7MsPhysics, &mashing(130));
    assert!(outcome.frames >= 65);
}

#[test]
#[ignore = "needs the Arm target"]
fn a_game_that_is_too_slow_is_late_and_loses_no_input() {
    let outcome = play(Trial::CrowdWith17MsPhysics, &mashing(30)).1.unwrap();
    assert!(outcome.matches_sim && outcome.late >= outcome.frames - 1);
}

#[test]
#[ignore = "needs the Arm target"]
fn play_goes_on_through_the_timers_wrap() {
    const TIMER_HIGH_WORD: u32 = 0x4005_4024;
    let script = Script {
        wrap_timer: true,
        ..mashing(90)
    };
    let (mut board, outcome) = plays_well(Trial::Buttons, &script);
    assert_eq!(
        (outcome.frames, board.chip.bus().read32(TIMER_HIGH_WORD)),
        (90, 1)
    );
    assert!(board.log().unwrap()[1].contains(" 60 ticks"));
}

#[test]
#[ignore = "needs the Arm target"]
fn a_pause_of_ten_seconds_is_not_caught_up() {
    const TIMER_LOW_WORD: u32 = 0x4005_4028;
    let script = Script {
        pause: true,
        ..mashing(40)
    };
    let (mut board, outcome) = plays_well(Trial::Buttons, &script);
    assert_eq!((outcome.frames, outcome.ticks), (40, 40));
    assert!(board.chip.bus().read32(TIMER_LOW_WORD) > 10_000_000);
}

#[test]
#[ignore = "needs the Arm target"]
fn wrong_display_settings_show() {
    use Trial::*;
    for trial in [
        WrongRotation,
        WrongInversion,
        WrongColorOrder,
        WrongBacklightPin,
    ] {
        assert!(!play(trial, &mashing(3)).1.unwrap().matches_sim);
    }
    let error = play(WrongSpiPort, &mashing(3)).1.unwrap_err();
    assert_eq!(error.to_string(), "the display gets no pixels");
}

#[test]
#[ignore = "needs the Arm target"]
fn a_button_without_its_pull_up_reads_as_held() {
    const PAD_OF_A: u32 = 0x4001_c004 + 4 * 15;
    const INPUT_WITH_NO_PULL: u32 = 0x40;
    for (pad, matches) in [(None, true), (Some(INPUT_WITH_NO_PULL), false)] {
        let mut board = board_for(Trial::Buttons);
        board.run_micros(100_000).unwrap();
        if let Some(pad) = pad {
            board.chip.bus().write32(PAD_OF_A, pad);
        }
        let outcome = board::play(&mut board, Picture::new(Trial::Buttons), &mashing(0));
        assert_eq!(outcome.unwrap().matches_sim, matches);
    }
}

#[test]
#[ignore = "needs the Arm target"]
fn a_panic_is_logged_and_shown() {
    let (mut board, outcome) = play(Trial::Panic, &mashing(20));
    assert_eq!(cause(outcome), Cause::HardFault);
    assert!(
        board
            .last_words()
            .contains("the ball left the table in tick 1")
    );
    let picture = board.picture();
    picture
        .save(concat!(env!("CARGO_TARGET_TMPDIR"), "/panic.png"))
        .unwrap();
    let count = |color| picture.pixels().filter(|pixel| pixel.0 == color).count();
    let (text, background) = (count([255; 3]), count([132, 0, 0]));
    assert!(text > 1_000 && text + background == 240 * 240);
}

#[test]
#[ignore = "needs the Arm target"]
fn a_stack_overflow_faults_below_all_statics() {
    let cause = cause(play(Trial::StackOverflow, &mashing(20)).1);
    std::assert_matches!(cause, Cause::Protected(address) if (RAM - 512..RAM).contains(&address));
    let address = |name| FIRMWARE.symbol(name).unwrap().address;
    assert!(address("_stack_start") <= address("__sdata"));
    assert!(address("__euninit") - FIRMWARE.code_in_ram() <= RAM + 96 * 1024);
}

#[test]
#[ignore = "needs the Arm target"]
fn the_tick_and_its_routines_run_from_ram_and_the_rest_from_flash() {
    let demos = Hardware::PICO_LCD.build_demos().unwrap();
    for (start, in_ram) in [
        ("carom::world::tick::", true),
        ("carom::world::engine::Engine>::survey", true),
        ("carom::world::storage::", true),
        ("carom::collision::", true),
        ("compiler_builtins::", true),
        ("__aeabi_", true),
        ("_rphal_", true),
        ("carom::game::", false),
        ("carom::toolkit::", false),
        ("carom::world::WorldView>::add", false),
        ("carom::world::queries::", false),
    ] {
        let mut functions = demos.functions().to_vec();
        functions.retain(|function| function.name.trim_start_matches('<').starts_with(start));
        assert!(!functions.is_empty(), "no function is in {start}");
        for function in functions {
            assert_eq!(function.address >= RAM, in_ram, "{}", function.name);
        }
    }
}

#[test]
#[ignore = "needs the Arm target"]
fn a_hang_is_an_error() {
    assert_eq!(cause(play(Trial::Hang, &mashing(20)).1), Cause::Hang);
}

use carom::game::{Buttons, Game, HEIGHT, Renderer, WIDTH, render};
use carom_demos::{Demos, NAMES, Screen};

use crate::seat::Seat;

#[test]
fn each_demo_is_entered_and_left() {
    let mut seat = Seat::at("menu");
    for (index, name) in NAMES.iter().enumerate() {
        seat.tap(Buttons::A);
        let screen = format!("{:?}", seat.demos.screen());
        assert!(screen.to_lowercase().starts_with(name), "{screen}");
        seat.tap(Buttons::Y);
        std::assert_matches!(seat.demos.screen(), Screen::Menu(menu) if menu.selected == index);
        seat.tap(Buttons::DOWN);
    }
    assert!(Demos::start("chess").is_none());
}

/// The board sends only what changed, so this also finds drawing that differs between calls.
#[test]
fn any_buttons_draw_the_same_whole_and_in_patches() {
    let (mut seat, mut random) = (Seat::at("menu"), fastrand::Rng::with_seed(2));
    let (mut renderer, mut patched, mut whole) =
        (Renderer::new(), [0; WIDTH * HEIGHT], [0; WIDTH * HEIGHT]);
    for round in 0..300 {
        let leave = if round % 10 == 0 {
            0
        } else {
            Buttons::Y.bits()
        };
        seat.hold(
            Buttons::from_bits(random.u8(..) & !leave),
            random.usize(1..30),
        );
        renderer.frame(&seat.demos, |patch| {
            for (y, row) in patch.y.clone().zip(patch.rows()) {
                patched[y * WIDTH..][patch.x.clone()].copy_from_slice(row);
            }
        });
        render(&seat.demos, &mut whole);
        assert!(
            patched == whole,
            "round {round}, at {:?}",
            seat.demos.camera()
        );
    }
}

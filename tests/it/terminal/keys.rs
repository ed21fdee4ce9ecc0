//! Keys, as terminals and slow links deliver them.

use super::*;

#[test]
fn a_long_burst_of_keys_is_not_lost() {
    let burst = format!("{}j10", "\x1b[B\x1b[A".repeat(500));
    let mut window = Window::open(GAME, &[]);
    assert_eq!(
        window.expect("Your turn").press(&burst).expect("Target J10").press("\x03").ends_cleanly(),
        0
    );
}

#[test]
fn alt_enter_does_not_fire_and_esc_pauses() {
    let mut window = Window::open(GAME, &[]);
    window.expect("Your turn").press("e\x1b\r5\r").expect("You fire at E5");
    assert!(!window.parser.screen().contents().contains("You fire at E1"));
    assert_eq!(window.press("\x1b").expect("Paused").press("\x03").ends_cleanly(), 0);
}

#[test]
fn a_paste_that_stalls_fires_nothing() {
    let mut window = Window::open(GAME, &[]);
    window.expect("Your turn").press("\x1b[200~a1\r");
    thread::sleep(std::time::Duration::from_secs(4));
    window.press("b2\r\x1b[201~").expect("a1 b2").press("\x15e5\r").expect("You fire at E5");
    assert_eq!(window.press("\x03").ends_cleanly(), 0);
    assert_eq!(window.home.saves()[0].matches("shot 1 ").count(), 1);
}

#[test]
fn ctrl_c_says_that_the_game_is_saved_only_if_there_is_one() {
    let line = "Your game is saved. To go on, run: battleship resume";
    for (arguments, words, printed) in [(GAME, "Your turn", line), ("play", "Place your", "")] {
        let mut window = Window::open(arguments, &[]);
        assert_eq!(window.expect(words).press("\x03").ends_cleanly(), 0);
        assert_eq!(window.parser.screen().contents().trim(), printed);
        assert_eq!(window.home.saves().is_empty(), printed.is_empty());
    }
}

#[test]
fn every_frame_is_a_synchronized_update() {
    let mut window = Window::open(GAME, &[]);
    window.expect("Your turn").press("e5").expect("Target E5").press("\x03").ends_cleanly();
    let written = String::from_utf8_lossy(&window.written);
    let frames = Vec::from_iter(written.split("\x1b[?2026h").skip(1));
    assert!(frames.len() > 1 && frames.iter().all(|frame| frame.contains("\x1b[?2026l")));
}

#[test]
fn ctrl_c_quits_on_a_russian_layout() {
    assert_eq!(Window::open(GAME, &[]).expect("Your turn").press("\x1b[1089;5u").ends_cleanly(), 0);
}

#[test]
fn ctrl_l_repaints() {
    let mut window = Window::open(GAME, &[]);
    window.expect("Your turn").parser.process(b"\x1b[2J");
    assert_eq!(window.press("\x0c").expect("Your turn").press("\x03").ends_cleanly(), 0);
}

#[test]
fn a_resize_redraws_even_after_an_unknown_key() {
    let mut window = Window::open(GAME, &[]);
    window.expect("Your turn").press("e5\x1b[E").expect("Target E5").press("\x1b[E");
    for (cols, words) in [(40, "This needs"), (80, "Your turn")] {
        window.master.resize(PtySize { cols, ..PtySize::default() }).unwrap();
        window.expect(words);
    }
    assert_eq!(window.press("\x03").ends_cleanly(), 0);
}

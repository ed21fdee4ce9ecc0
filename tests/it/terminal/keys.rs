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
fn an_escape_sequence_in_two_parts_is_one_key_and_esc_alone_still_pauses() {
    let mut window = Window::open(GAME, &[]);
    window.expect("Your turn").press("e5").expect("Target E5");
    // crossterm reads a doubled ESC as one whole Esc, which splits the sequence without a race.
    window.press("\x1b\x1b[B").expect("Target E6").press("\x1b").expect("Paused");
    assert_eq!(window.press("\x03").ends_cleanly(), 0);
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

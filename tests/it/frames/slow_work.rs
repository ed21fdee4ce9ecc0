//! Keys that arrive while work is running.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::Screen;

impl Screen {
    /// Presses keys, and leaves whatever they ask for unanswered.
    pub(super) fn hurry(&mut self, keys: impl IntoIterator<Item = KeyCode>) -> &mut Self {
        keys.into_iter().for_each(|key| self.app.interrupt(Event::Key(key.into())));
        self.draw()
    }

    pub(super) fn stall(&mut self, milliseconds: u64) -> &mut Self {
        self.app.stall(Duration::from_millis(milliseconds));
        self.draw()
    }
}

#[test]
fn work_that_lasts_half_a_second_shows_a_sign_and_ctrl_c_does_not_wait_for_it() {
    let mut screen = Screen::still("play");
    screen.hurry([KeyCode::Char('1')]).stall(400).hides("Working").stall(100).shows("Working");
    screen.app.interrupt(Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)));
    assert!(screen.app.has_quit());
    screen.wait(0).hides("Working");
}

#[test]
fn keys_wait_for_an_answer_that_decides_what_they_mean() {
    let mut screen = Screen::still("play");
    screen.hurry([KeyCode::Char('1'), KeyCode::Enter]).shows("0 of 5").wait(0).shows("Your turn");
}

#[test]
fn an_answer_for_a_screen_that_was_left_reaches_no_other() {
    let mut screen = Screen::still("play --seed 1 --layout random");
    let to_the_menu = [KeyCode::Esc, KeyCode::End, KeyCode::Up, KeyCode::Enter];
    screen.hurry([KeyCode::Enter]).hurry(to_the_menu).hurry([KeyCode::Home, KeyCode::Enter]);
    screen.wait(0).shows("0 of 5").press("1 Enter").shows("Turn 1").hides("fires at");
}

#[test]
fn a_shot_is_shown_once_it_is_saved_and_the_crosshair_does_not_wait() {
    let mut screen = Screen::still("play --seed 1 --layout random");
    screen.hurry([KeyCode::Enter, KeyCode::Right]).shows("F5").hides("You fire at");
    screen.wait(0).shows("You fire at E5");
    assert!(screen.home.saves()[0].contains("shot 1 E5"));
}

#[test]
fn a_disk_that_stalls_lets_the_game_go_on_marked() {
    let mut screen = Screen::still("play --seed 1 --layout random");
    screen.hurry([KeyCode::Enter]).stall(1000).shows("You fire at E5").shows("not being saved");
    screen.wait(0).fire(["b1"]).hides("NOT SAVED");
}

//! A game on paper, on the full screen.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use insta::assert_snapshot;
use proptest::prelude::*;

use super::properties::seeded;
use super::{STILL, Screen};
use crate::support::{Home, output};

impl Screen {
    /// Types each line, which are parted by slashes, and Enter after it.
    fn answer(&mut self, lines: &str) -> &mut Self {
        lines.split('/').for_each(|line| _ = self.type_in(line).press("Enter"));
        self
    }

    /// The answers in all the saves.
    fn kept(&self) -> String {
        let saves = self.home.saves().concat();
        saves.lines().filter_map(|line| line.strip_prefix("shot 1 ")).collect::<Vec<_>>().join("/")
    }
}

#[test]
fn answers_are_marked_with_one_key_undone_and_kept() {
    let mut screen = Screen::still("");
    screen.click_on("Paper game").shows("Show the odds").hides("Best").press("Down Enter");
    screen.shows("Best: E5").press("Enter").answer("a1 hit").press("Space");
    assert_snapshot!(screen.text());
    screen.press("Backspace").answer("a2 h").press("a3 Tab").shows("Which ship?").press("Esc");
    screen.shows("A3 was not recorded");
    let mut screen = screen.reopen(STILL);
    screen.click_on("Paper game").hides("Show the odds").shows("3 shots").shows("assisted");
    screen.press("a3 Tab").click_on("A1-A3 Cruiser").shows("~~~");
    screen.press(&"Backspace ".repeat(4)).shows("0 shots").shows("Target E5");
    screen.press("Backspace").shows("no answer to take back");
}

#[test]
fn a_double_click_on_miss_does_not_answer_the_next_square_too() {
    let mut screen = Screen::still("assist --rules mini");
    let button = screen.find("Miss ");
    screen.click(button.x, button.y).wait(100).click(button.x, button.y).shows("1 shot");
    screen.wait(600).click(button.x, button.y).shows("2 shots");
}

#[test]
fn a_clash_offers_to_change_the_earlier_answers() {
    let mut screen = Screen::still("assist --rules mini");
    screen.answer("a1 hit/d4 miss/a2 miss").press("b1").click_on("Miss ");
    assert_snapshot!(screen.text());
    screen.press("Enter").shows("B1 was not recorded").answer("b1 m").click_on("A2 hit, not miss");
    assert_eq!(screen.kept(), "A1 hit/D4 miss/A2 hit/B1 miss");
}

#[test]
fn arrows_and_enter_play_a_whole_game_without_the_odds() {
    let mut screen = Screen::still("assist --size 4x4 --fleet 2 --no-odds");
    screen.hides("Best").hides("assisted").press("Up Left Enter").shows("Enter change");
    screen.press("Down Enter Enter").shows("Change A2 miss?").press("Down Enter");
    screen.press("Down Enter Enter Down Down Enter");
    assert_eq!(screen.kept(), "A1 miss/A2 hit/A3 sunk A2-A3 Destroyer");
    assert_snapshot!(screen.wait(2000).text());

    screen.click_on("Undo").shows("2 shots").press("Down Tab").wait(2000);
    screen.click_on("Review").shows("on paper").press("Esc").click_on("Menu");
    screen.click_on("Past games").shows("on paper").shows("Won in 3 shots");
}

#[test]
fn a_new_game_or_an_end_can_be_undone() {
    let mut screen = Screen::still("assist --rules mini");
    screen.answer("a1 hit").press("Home").shows("0 shots").shows("brings the last one back");
    screen.press("Backspace").shows("1 shot").press("Esc").click_on("End the game");
    screen.shows("2 ships afloat").wait(2000).press("Backspace").answer("c2 miss/new/undo");
    assert_eq!(screen.shows("2 shots").kept(), "A1 hit/C2 miss");
}

#[test]
fn a_typed_line_is_shown_and_read_whole() {
    let mut screen = Screen::still("assist");
    screen.type_in("e5 miss").shows("e5 miss_").hides("Space hit").press("Enter");
    screen.answer("a1 hit/b1 sunk/fix e5 hit/x");
    assert_eq!(screen.shows("is not a report").kept(), "E5 hit/A1 hit/B1 sunk A1-B1 Destroyer");
    screen.press("?").shows("fix e5").hides("Hide your fleet");
}

#[test]
fn a_change_appears_once_it_is_saved_or_the_disk_has_stalled() {
    let mut screen = Screen::still("assist --no-odds");
    screen.answer("a1 miss/e5").press("Down").hurry([KeyCode::Enter]).wait(0).shows("E5 hit");
    screen.hurry([KeyCode::Backspace]).shows("2 shots").hides("Took back");
    screen.stall(1000).shows("Took back E5 hit").shows("not being saved");
    screen.wait(0).answer("b2 miss").hides("NOT SAVED");
    assert_eq!(screen.kept(), "A1 miss/B2 miss");
}

#[test]
fn quitting_waits_for_the_save() {
    let mut screen = Screen::still("assist --no-odds");
    screen.hurry([KeyCode::Enter]).app.interrupt(ctrl_c());
    assert!(!screen.app.has_quit() && screen.wait(0).app.has_quit());
    assert_eq!(screen.kept(), "E5 miss");
}

#[test]
fn ctrl_c_does_not_wait_for_answers_that_were_typed_ahead() {
    let mut screen = Screen::still("assist --rules mini");
    screen.hurry([KeyCode::Enter; 20]).stall(500).shows("Working").app.interrupt(ctrl_c());
    assert!(screen.app.has_quit());
}

#[test]
fn no_key_waits_for_the_odds() {
    let mut screen = Screen::still("assist --no-odds");
    screen.type_in("odds").hurry([KeyCode::Enter, KeyCode::Right]).shows("Working out the odds");
    screen.hurry([KeyCode::Char('j')]).shows("j_").wait(0).press("Esc").shows("Target J5");
}

fn ctrl_c() -> Event {
    Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_typed_line_does_what_it_does_in_plain_mode_and_no_more(
        is_asking in any::<bool>(),
        line in "(fix |undo )?[a-e][1-5]? ?(miss|hit|sunk|m|x|s|q|\\?)?|[a-z][a-z0-9 ?:>./]{0,8}|q|new",
    ) {
        const ARGUMENTS: &str = "assist --rules mini --no-odds";
        let mut screen = Screen::still(ARGUMENTS);
        screen.answer(if is_asking { "a1 hit/a2 miss/b1 miss" } else { "a1 hit/a2 miss" });
        screen.type_in(&line).hides("How to play");
        prop_assert!(!screen.app.has_quit());
        prop_assert_eq!(screen.kept(), "A1 hit/A2 miss");

        screen.press("Enter");
        prop_assert_eq!(screen.app.has_quit(), matches!(line.trim(), "q" | "quit"));
        let plain = Home::new();
        output(plain.battleship(ARGUMENTS).write_stdin(format!("a1 hit\na2 miss\n{line}")));
        prop_assert_eq!(screen.home.saves(), plain.saves());
    }
}

use insta::assert_snapshot;

use super::{STILL, Screen};

#[test]
fn answers_are_marked_with_one_key_undone_and_kept() {
    let mut screen = Screen::still("");
    screen
        .click_on("Paper game")
        .shows("Best: ")
        .press("e5 Enter a1 Space hit Enter a2 Space hit Enter");
    assert_snapshot!(screen.text());
    screen.press("a3 Tab").shows("Which ship?").press("Esc");
    let mut screen = screen.reopen(&format!("assist {STILL}"));
    screen.shows("3 shots").press("a3 Tab").click_on("A1-A3 Cruiser").shows("4 afloat");
    screen.press(&"Backspace ".repeat(4)).shows("0 shots").shows("Target E5");
    screen.press("Backspace").shows("no report to take back");
}

#[test]
fn an_impossible_answer_shows_the_earlier_ones_that_it_clashes_with() {
    let mut screen = Screen::still("assist --rules mini");
    screen.press("a1 Space hit Enter d4 Enter a2 Enter b1").click_on("Miss ");
    assert_snapshot!(screen.text());
    screen.press("Home").shows("3 shots").press("Home").shows("0 shots").shows("Mini rules");
}

#[test]
fn a_sinking_that_is_clear_asks_nothing() {
    Screen::still("assist").press("a1 Space hit Enter b1 Tab").shows("B1 sunk A1-B1 Destroyer");
}

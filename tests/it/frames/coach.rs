//! Hints, the end of a game, the review's words and the drills.

use std::fs;
use std::time::Duration;

use crossterm::event::{Event, KeyCode};
use insta::assert_snapshot;

use super::{STILL, Screen};
use crate::support::Home;

/// A deck with one position. Whichever way it is turned, the corners and the middle are all wrong.
const DECK: &str = "battleship drills 1\n\ndrill own dropped 0.80\ngame 4x4\nship 3 Cruiser\n\
    shot A2 miss\nshot A1 hit\n";
const CORNERS: [&str; 4] = ["a1", "d1", "a4", "d4"];

/// A classic game, won after leaving a hit for three corners.
fn won() -> Screen {
    let mut screen = Screen::still("play --seed 3 --bot captain --layout tight");
    let ships = screen.home.enemy_squares();
    screen.fire(&ships[..2]).fire(["a1", "j10", "a10"]).fire(&ships[2..]).wait(1000);
    screen
}

fn in_a_drill() -> Screen {
    let home = Home::new();
    home.write("games.drills", DECK);
    let mut screen = Screen::open_in(home, STILL);
    screen.click_on("Drills").shows("Position 1 of 5").shows("a game of yours");
    screen
}

fn deck(screen: &Screen) -> String {
    fs::read_to_string(screen.home.path().join("games.drills")).unwrap()
}

/// The square that follows these words on the screen.
fn square_after(words: &str, screen: &Screen) -> String {
    let text = screen.text();
    text.split_once(words).unwrap().1.chars().take_while(char::is_ascii_alphanumeric).collect()
}

#[test]
fn a_hint_asks_before_it_marks_the_game_even_in_a_volley() {
    let mut screen = Screen::still("play --layout random --turn volley");
    screen.press("e5 Enter Tab").shows("Tab agrees").press("Down Tab").hides("Best");
    assert!(screen.home.saves().iter().all(|save| !save.contains("assisted")));
    screen.press("Tab").shows("Best: F5").shows("1 of 5 chosen");
    screen.press("Tab").hides("Best").press("Tab").shows("Best");
}

#[test]
fn the_review_opens_with_words_and_the_worst_shot() {
    let mut screen = won();
    let frames = ["", "Right Enter", ">", "?"].map(|keys| screen.press(keys).text());
    assert_snapshot!("review", frames.join("\n"));
    screen.press("Esc 2").shows("You: shot ").shows("Wasted 0.");
}

#[test]
fn the_end_screen_gets_its_words_even_if_the_review_was_opened_first() {
    let mut screen = Screen::still("play --seed 3 --bot captain --layout tight");
    screen.fire(('a'..='j').flat_map(|column| [1, 10].map(|row| format!("{column}{row}"))));
    screen.press("Esc").click_on("Resign").press("Down");
    screen.app.interrupt(Event::Key(KeyCode::Enter.into()));
    screen.app.stall(Duration::from_secs(1));
    screen.draw().shows("Rematch").hides("You aimed");
    for key in [KeyCode::Right, KeyCode::Enter] {
        screen.app.interrupt(Event::Key(key.into()));
    }
    screen.draw().shows("Reviewing").wait(0).shows("You aimed");
    screen.press("Esc").shows("Rematch").shows("You aimed").shows("Next time");
}

#[test]
fn a_finished_game_is_judged_once_for_the_statistics_and_the_drills() {
    let mut screen = won();
    let grades = || fs::read_to_string(screen.home.path().join("games.summaries")).unwrap();
    let kept = grades();
    // The three corners are one mistake made three times, so they make one drill.
    assert_eq!(deck(&screen).matches("drill own").count(), 1);
    assert!(kept.contains("="), "the grade names a kind of mistake: {kept}");
    screen.press("Esc").hides("Paused").click_on("Statistics").shows("last game");
    assert_eq!(fs::read_to_string(screen.home.path().join("games.summaries")).unwrap(), kept);
}

#[test]
fn a_scrolled_board_can_be_looked_round_at_the_end() {
    let mut screen = Screen::still("play --size 26x5 --fleet 2 --layout random");
    screen.resize(46, 19).fire(["a1"]).press("Esc").click_on("Resign").press("Down Enter");
    screen.wait(1000).shows("Tab lets").press("Tab").press(&"Right ".repeat(26)).shows("Y Z");
    screen
        .press(&"Left ".repeat(26))
        .shows("A B")
        .press("Enter Right Enter")
        .shows("Too few shots");
}

#[test]
fn in_a_hot_seat_each_players_mistakes_are_their_own() {
    let home = Home::new();
    let shots = "shot 1 A1 hit\nshot 2 D4 miss\nshot 1 D4 miss\nshot 2 B2 miss\nshot 1 B1 hit\n\
        shot 2 C3 miss\nshot 1 C1 sunk A1-C1 Cruiser";
    home.write(
        "game.txt",
        format!(
            "battleship save 1\ngame 4x4\nship 3 Cruiser\nplayer 1 Ann\nplayer 2 Bob\nhotseat\n\
         fleet 1 A1-C1\nfleet 2 A1-C1\n{shots}\nend"
        ),
    );
    let file = home.path().join("game.txt");
    let mut screen = Screen::start(home, &["replay", file.to_str().unwrap()]);
    screen.shows("Ann wasted").shows("Ann's worst").shows("D4");
    screen.press("Enter").shows("Position 1 of 1").shows("from Ann's game").press("Esc");
    screen.press(">").shows("Bob's aim").hides("Ann's worst");
}

#[test]
fn a_missed_drill_gets_a_second_try_and_then_the_reason_and_is_kept() {
    let mut screen = in_a_drill();
    let is_untried = |at: &&str| !in_a_drill().fire([at]).says("Already fired");
    let wrong: Vec<&str> = CORNERS.into_iter().filter(is_untried).collect();
    assert!(["B2", "C2", "B3", "C3"].contains(&&*square_after("Target ", &screen)));
    let mut frames = vec![screen.text()];
    frames.push(screen.fire(&wrong[..1]).shows("Try once more").hides("best").text());
    screen.press("Enter").shows("choose another square");
    frames.push(screen.fire(&wrong[1..2]).shows("The best is").text());
    assert_snapshot!("drill", frames.join("\n"));
    assert!(deck(&screen).contains("drill own dropped 0.80 2026-03-01\n"), "{}", deck(&screen));
    screen.press("Enter").shows("Position 2 of 5").shows("A weak bot");
    screen.press("Esc").click_on("Drills").hides("a game of yours").hides("missed this");
}

#[test]
fn a_solved_drill_retires() {
    // The same seed turns the board the same way, so a first sitting gives the answer.
    let mut first = in_a_drill();
    let best = square_after("The best is ", first.fire(["b2", "c3"]));
    let mut screen = in_a_drill();
    screen.fire([best]).shows("Yes!").shows("100%");
    assert!(!deck(&screen).contains("drill own"));
}

//! Hints, the end of a game, the review's words and the drills.

use std::fs;
use std::time::Duration;

use crossterm::event::{Event, KeyCode};
use insta::assert_snapshot;
use ratatui::layout::Rect;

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
    screen.press("e5 Enter Tab").shows("Press Tab again").press("Down Tab").hides("Best");
    assert!(screen.home.saves().iter().all(|save| !save.contains("assisted")));
    screen.press("Tab").shows("Best: F5").shows("1 of 5 chosen");
    screen.press("Tab").hides("Best").press("Tab").shows("Best");
}

#[test]
fn the_review_opens_on_the_race_and_steps_on_from_the_shot_that_it_shows() {
    let mut screen = won();
    let frames = ["", "Right Enter", "Right", "?"].map(|keys| screen.press(keys).text());
    assert_snapshot!("review", frames.join("\n"));
    let shown: usize =
        frames[1].split_once("Shot ").unwrap().1.split(':').next().unwrap().parse().unwrap();
    screen.press("Esc Left").shows(&format!("Shot {shown}: ")).shows("You fire at");
    screen.press("Home Down").shows("Shot 3:").press("Down Down").shows("Shot 5:");
    screen.press("Right").shows("Your shot 6 of 20").press("Up").shows("Shot 5:");
    screen
        .press(">")
        .shows("Captain's shot 5 of 19")
        .hides("best")
        .press("> Home Left")
        .shows("decided it");
    screen.click(79, 15).shows("Your shot 20 of 20");
}

#[test]
fn the_race_is_drawn_by_the_pixel() {
    let mut screen = won().reopen("replay --theme dark");
    assert_snapshot!("race", screen.shows("Your lead, in shots").picture(Rect::new(48, 12, 32, 9)));
}

#[test]
fn the_admiral_owns_up_at_the_end_and_in_a_later_review() {
    let mut screen = Screen::still("play --rules mini --bot admiral");
    for game in 0..4 {
        screen.fire(["a1-c1", "a3-b3"]).press("Enter");
        for square in
            ('a'..='d').flat_map(|column| (1..=4).map(move |row| format!("{column}{row}")))
        {
            if !screen.says("Rematch") {
                screen.fire([square]);
            }
        }
        if game < 3 {
            screen.wait(1000).click_on("Rematch");
        }
    }
    screen.shows("Admiral: \"You had used this very layout before.\"");
    screen.reopen(&format!("replay {STILL}")).shows("very layout before").hides("Admiral's luck");
}

#[test]
fn the_end_screen_gets_its_words_even_if_the_review_was_opened_first() {
    let mut screen = Screen::still("play --seed 3 --bot captain --layout tight");
    screen.fire(('a'..='j').flat_map(|column| [1, 10].map(|row| format!("{column}{row}"))));
    screen.press("Esc").click_on("Resign").press("Down");
    screen.app.interrupt(Event::Key(KeyCode::Enter.into()));
    screen.app.stall(Duration::from_secs(1));
    screen.draw().shows("Rematch").hides("Your aim scored");
    for key in [KeyCode::Right, KeyCode::Enter] {
        screen.app.interrupt(Event::Key(key.into()));
    }
    screen.draw().shows("Reviewing").wait(0).shows("Your aim scored");
    screen.press("Esc").shows("Rematch").shows("Your aim scored").shows("Next time");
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
        .shows("too few to judge");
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
    screen.shows("Bob needed 3 more hits").shows("Bob's lead").press(">").shows("Ann's lead");
    screen.shows("Shot 2: D4").press("Enter").shows("Position 1 of 1").shows("from Ann's game");
    // The sea that is spoken of is the large one, whoever fired.
    screen.press("Esc Home").shows("Ann fires at A1").shows("Ann's shot 1").shows("A     B");
    screen.press(">").shows("Bob fires at D4").shows("Bob's shot 1").shows("A     B");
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

//! The daily and challenges. The date is always 1 March 2026.

use std::collections::HashSet;

use crossterm::event::Event;
use insta::assert_snapshot;

use super::{STILL, Screen};

/// Sinks the fleet of the newest save, in which A1 has been fired at.
fn sink(screen: &mut Screen) -> &mut Screen {
    let ships = screen.home.enemy_squares();
    screen.fire(ships.iter().filter(|&at| at != "A1"))
}

#[test]
fn the_first_try_is_resumed_and_counted_and_the_next_is_practice() {
    let mut screen = Screen::still("daily");
    screen.shows("Daily 2026-03-01").shows("Par is").fire(["a1"]);
    let mut screen = screen.reopen(&format!("daily {STILL}"));
    sink(screen.shows("You fire at A1")).shows("under par");
    let mut screen = screen.reopen(&format!("daily {STILL}"));
    screen.shows("under par").click_on("Practise").shows("2026-03-01, practice").fire(["a1"]);
    let saves = screen.home.saves();
    assert_eq!(
        Vec::from_iter(saves.iter().map(|save| save.contains("\npractice\n"))),
        [false, true]
    );
}

#[test]
fn the_lines_for_a_friend_are_on_the_screen_and_the_menu_has_the_result_and_the_streak() {
    let mut screen = Screen::still("daily --date 2026-02-28");
    sink(screen.fire(["a1"])).hides("streak");
    // As if that had been played on its day.
    let yesterday = screen.home.saves().remove(0).replace("practice\n", "");
    screen.home.write("games/0.txt", yesterday);
    let mut screen = screen.reopen(STILL);
    screen.shows("1-day streak").click_on("Daily fleet").fire(["a1"]).shows("Par ");
    assert_snapshot!("daily_over", sink(&mut screen).text());
    screen.resize(46, 19).shows("x #");
    screen.resize(80, 24).press("Esc").shows(" under").press("Down Down Down Down");
    screen.shows("Today: 18 shots, ").shows("2-day streak.");
}

#[test]
fn the_grid_of_shots_is_in_colour() {
    let mut screen = Screen::open("daily --theme dark --no-animation");
    sink(screen.fire(["a1"])).shows("You beat the Admiral by");
    let squares = screen.buffer().content.iter().filter(|cell| cell.symbol() == "■");
    let colours = Vec::from_iter(squares.map(|cell| cell.fg));
    assert_eq!((colours.len(), HashSet::<_>::from_iter(colours).len()), (18, 3));
}

#[test]
fn a_challenge_is_sent_and_taken_from_the_main_menu() {
    let mut maker = Screen::still("");
    maker.click_on("Challenge").shows("Send a challenge").press("Enter 1 Enter");
    assert_snapshot!("challenge_made", maker.text());
    let text = maker.text();
    let line = text.lines().find(|line| line.contains("battleship challenge")).unwrap();

    let take = |screen: &mut Screen| {
        screen.wait(600).click_on("Challenge").press("Right Down").send(Event::Paste(line.into()));
        screen.press("Enter").shows("Par is").text()
    };
    assert!(!take(&mut Screen::still("")).contains(", practice"));
    assert!(take(maker.press("Esc")).contains(", practice"));
}

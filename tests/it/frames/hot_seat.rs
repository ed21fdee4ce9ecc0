use crossterm::event::{Event, KeyCode};
use insta::assert_snapshot;

use super::{STILL, Screen};
use crate::support::Home;

const GAME: &str = "play --hotseat --rules mini --name Ann --name Bob";
const ROWS: [&str; 2] = ["a1-c1", "a3-b3"];
const COLUMNS: [&str; 2] = ["b1-b3", "a1-a2"];

/// A game in which the last Enter has just put the second fleet down.
fn placed(flags: &str, ann: [&str; 2], bob: [&str; 2]) -> Screen {
    let mut screen = Screen::open(&format!("{GAME} {flags}"));
    screen.fire(ann).press("Enter").wait(800).press("Enter").fire(bob).press("Enter");
    screen
}

#[test]
fn only_placing_is_handed_over_and_a_shot_is_one_enter() {
    let mut screen = Screen::still("play --hotseat --name Ann --name Bob --seed 1");
    screen.shows("Place your fleet, Ann").press("1 Enter Enter Enter");
    assert_snapshot!("handover", screen.text());
    screen.wait(800).press("Enter").shows("Place your fleet, Bob").press("1 Enter");
    screen.shows("Your turn, Ann.").fire(["e5"]).shows("Bob's turn").press("Right Down Enter");
    assert_snapshot!("side_by_side", screen.fire(["f6"]).text());
}

#[test]
fn a_doubled_or_held_enter_never_fires_the_other_players_shot() {
    let mut screen = placed(STILL, ROWS, ROWS);
    screen.press("Enter").hides("fires at").fire(["d4"]);
    for gap in [0, 100, 300, 660, 30, 30, 30, 900] {
        screen.wait(gap).press("Enter").shows("Bob's turn").hides("Bob fires");
    }
    screen.wait(1000).press("Enter").shows("Bob fires at B2: miss.").shows("Ann's turn");
}

#[test]
fn a_glance_at_the_pause_menu_does_not_end_the_handover() {
    let mut screen = placed(STILL, ROWS, ROWS);
    screen.fire(["d4"]).press("Esc").shows("Paused").press("Enter Enter");
    screen.wait(300).shows("Bob's turn").hides("Bob fires");
}

#[test]
fn keys_pressed_while_a_shot_is_saved_go_to_whoever_is_next() {
    let mut screen = placed(STILL, ROWS, ROWS);
    for key in "d4\n\nc4\n".chars() {
        let code = if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) };
        screen.app.interrupt(Event::Key(code.into()));
    }
    screen.wait(0).shows("Ann fires at D4").shows("Bob fires at C4").shows("Ann's turn");
    screen.wait(2000).shows("Ann's turn").hides("already");
}

#[test]
fn a_streak_and_a_volley_pass_only_when_they_end() {
    let mut screen = placed("--turn streak", ROWS, ROWS);
    screen.fire(["a1"]).shows("Ann's turn").fire(["d4"]).shows("Bob's turn");
    let mut screen = placed("--turn volley", ROWS, ROWS);
    screen.shows("Enter pick").fire(["a1", "d4"]).shows("Enter fire").press("Enter Enter");
    screen
        .wait(300)
        .shows("Ann fires at A1: hit.")
        .shows("Ann fires at D4: miss.")
        .shows("Bob's turn")
        .shows("Choose 2 squares");
}

#[test]
fn one_board_shows_the_shot_land_and_then_whose_turn_it_is() {
    let mut screen = Screen::still("play --hotseat --layout random --seed 1");
    screen.resize(46, 19).shows("Player 1's turn").fire(["e5"]);
    screen.shows("Player 1's shots").shows("Your turn, Player 2.");
    assert_snapshot!("one_board", screen.wait(1000).text());
    screen.press(">").shows("Player 1's shots").press("Enter").shows("Player 2's turn");
    screen.fire(["a1"]).shows("Player 2's shots").press("Down").shows("Player 1's turn");
}

#[test]
fn a_fleet_is_shown_only_once_the_other_has_been_asked_to_look_away() {
    let mut screen = placed(STILL, ROWS, COLUMNS);
    let before = screen.fire(["b1"]).wait(1000).text();
    screen.press("Esc Down Enter Enter").shows("Look away, Ann!").wait(800).press("Enter");
    assert_snapshot!("own_fleet", screen.text());
    assert_eq!(screen.press("Enter Enter").text(), before);
    assert_eq!(screen.press("Esc Down Enter Esc").text(), before);
}

#[test]
fn two_games_with_the_same_reports_draw_the_same_frames() {
    let frames = |ann, bob| {
        let (mut screen, mut frames) = (placed("", ann, bob), Vec::new());
        // Under these fleets, B1 and A1 are hits on different ships.
        let keys = "a1 Enter b1 Enter d4 Space Enter > > ? Esc c4 Enter Esc Down Enter Esc";
        for (key, (width, height)) in
            keys.split(' ').zip([(80, 24), (46, 19), (120, 30)].into_iter().cycle())
        {
            frames.push(screen.resize(width, height).press(key).buffer().clone());
            frames.push(screen.wait(300).buffer().clone());
        }
        screen.shows("Your turn, Ann.").shows("Turn 3");
        frames
    };
    assert_eq!(frames(ROWS, ROWS), frames(COLUMNS, COLUMNS));
}

#[test]
fn a_rematch_swaps_who_starts() {
    let mut screen = Screen::still(&format!("{GAME} --layout random"));
    screen
        .fire(["a1"])
        .press("Esc")
        .click_on("Resign")
        .shows("Resign, Bob?")
        .press("Down Enter")
        .shows("Bob resigned");
    screen.wait(800).click_on("Rematch").shows("Bob against Ann").shows("Bob's turn");
}

#[test]
fn the_end_screen_says_whose_fleet_it_shows_and_keeps_the_score_apart_from_the_names() {
    let mut screen = Screen::still("play --hotseat --layout random");
    screen.fire(["a1"]).press("Esc").click_on("Resign").press("Down Enter");
    screen.shows("Player 1's fleet").shows("(Player 1: 1, Player 2: 0)");
    screen.resize(70, 24).shows("Player 1: 1, Player 2: 0");
}

#[test]
fn names_are_remembered_for_the_next_game() {
    let mut screen = Screen::still(GAME).reopen("play --hotseat");
    screen.shows("Ann against Bob");
    let mut screen = screen.reopen("play --hotseat --name Bob");
    screen.shows("Bob against Ann");
    let mut screen = screen.reopen("");
    screen
        .click_on("Two players")
        .shows("Bob")
        .press("Down Down ie Enter")
        .shows("Bob against Annie");
    screen.reopen("play --hotseat").shows("Bob against Annie");
}

#[test]
fn saves_of_earlier_releases_resume_side_by_side() {
    let save = include_str!("../../saves/version-1-hot-seat-unfinished.txt");
    let resume = |save: &str| {
        let home = Home::new();
        home.write("game.txt", save);
        Screen::resume(home, "game.txt")
    };
    resume(save)
        .shows("Sam fires at D1: hit.")
        .fire(["b1"])
        .wait(300)
        .shows("Sam (2) fires at B1: hit.");
    let half_placed = format!("{}end", save.split_once("fleet 2").unwrap().0);
    resume(&half_placed)
        .shows("Pass the keyboard")
        .wait(800)
        .press("Enter 1 Enter")
        .shows("Sam's turn");
}

use std::fs;

use insta::assert_snapshot;

use super::{STILL, Screen, WIN};
use crate::running::Running;
use crate::support::Home;

/// A mini game, won after two poor shots.
fn won() -> Screen {
    let mut screen = Screen::still("play --rules mini --bot random --layout random --seed 5");
    let ships = screen.home.enemy_squares();
    let corners =
        ["A1", "D4", "A4", "D1"].into_iter().filter(|at| !ships.contains(&at.to_string()));
    screen.fire(&ships[..1]).fire(corners.take(2)).fire(&ships[1..]).shows(WIN);
    screen
}

#[test]
fn a_game_is_replayed_with_its_review() {
    let mut screen = won();
    screen.shows("decided it");
    assert_snapshot!("overview", screen.settle().press("Right Enter").text());
    screen.press("End Right").shows("Your shot 7 of 7");
    screen
        .press("Space")
        .shows("Your shot 1 of")
        .wait(700)
        .press("Space")
        .wait(700)
        .shows("Shot 2:");
    assert_snapshot!("replay", screen.text());
    assert_snapshot!("replay_odds", screen.press("Tab").text());
    screen.press("Esc").shows("Rematch");
}

#[test]
fn past_games_are_listed_counted_and_continued() {
    let mut screen = won();
    screen.wait(1000).press("Enter").fire(["b2"]).press("Esc").click_on("Main menu");
    assert_snapshot!("past_games", screen.click_on("Past games").text());
    screen.press("Down Enter").shows("decided it").press("Esc Esc");
    assert_snapshot!("statistics", screen.click_on("Statistics").text());
    screen.press("Esc Home Down Enter").shows("You fire at B2").shows("Your turn");
}

#[test]
fn the_enemys_fleet_is_hidden_until_the_last_shot() {
    let mut screen = Screen::still("play --rules mini --bot random --layout random --seed 5");
    screen.fire(["a1", "d4"]).press("Esc").click_on("Resign").press("Down Enter");
    let mut screen = screen.reopen(&format!("replay {STILL}"));
    // Each ship has one stern.
    let ships = |screen: &mut Screen| screen.text().matches('■').count();
    assert_eq!(ships(screen.press("Home")), 0);
    assert_eq!(ships(screen.press(">")), 2, "the player's own");
    assert!(ships(screen.press("> End")) > 0);
}

#[test]
fn a_daily_is_reviewed_with_one_shooter_and_its_aim_is_charted() {
    let mut screen = Screen::still("daily");
    screen.fire(["a1"]);
    let ships = screen.home.enemy_squares();
    screen.fire(ships.iter().filter(|&at| at != "A1")).shows("You beat the Admiral by");
    screen.click_on(" Review ").shows("Shots ahead of par").shows("Your aim scored").hides("swap");
    screen.press("Home").shows("You fire at A1").hides("Your fleet").press("Esc");
    screen
        .click_on(" Menu ")
        .click_on("Statistics")
        .shows("Your aim score is 4")
        .shows("1-day streak");
}

#[test]
fn the_admiral_says_what_it_has_studied_and_can_be_told_not_to() {
    let mut screen = won().reopen("play --rules mini --bot admiral");
    screen.shows("The Admiral has studied 1 fleet of yours.");
    screen.reopen("play --rules mini --bot admiral --no-learning").hides("studied");
}

#[test]
fn a_first_win_is_an_occasion_and_offers_the_next_level() {
    let mut screen = won();
    screen
        .shows("Against Random:")
        .shows("1 won, 0 lost.")
        .shows("Your first win over the Random!");
    screen.click_on("Try the Rookie").shows("Mini, against Rookie");
    screen.fire(screen.home.enemy_squares()).shows("Your first win over the Rookie!");
    screen.wait(1000).press("Enter");
    screen.fire(screen.home.enemy_squares()).shows("2 won").hides("first win");
    screen
        .click_on(" Menu ")
        .shows("Rookie *")
        .press("Down Down Right")
        .shows("‹ Hunter ›")
        .shows("*Rookie      2-0");
}

/// This many games, which the cache says were classic ones with these aims.
fn with_aims(aims: &[u8]) -> Screen {
    let screen = won();
    let (save, cache) = (screen.home.saves().remove(0), screen.home.path().join("games.summaries"));
    for number in 1..aims.len() {
        screen.home.write(&format!("games/2020-01-01-000000-000-{number:08}.txt"), &save);
    }
    let screen = screen.reopen(STILL);
    let text = fs::read_to_string(&cache).unwrap();
    let (heading, lines) = text.split_once('\n').unwrap();
    let mut lines: Vec<&str> = lines.lines().collect();
    lines.sort_unstable();
    let graded = lines.iter().zip(aims).map(|(line, aim)| {
        let mut fields: Vec<String> = line.split('\t').map(String::from).collect();
        (fields[4], fields[12]) = ("e-c-".into(), format!("1 {aim} dropped=2/1.6"));
        fields.join("\t") + "\n"
    });
    fs::write(&cache, format!("{heading}\n{}", String::from_iter(graded))).unwrap();
    screen.reopen(STILL)
}

#[test]
fn the_statistics_answer_three_questions_and_lead_to_the_drills() {
    let mut screen = with_aims(&[60, 57, 67, 46, 56, 51, 45, 46, 46]);
    assert_snapshot!("improving", screen.click_on("Statistics").text());
    screen.press(">").shows("Opponent");
    screen.press("Enter").shows("Drill").press("Esc").shows("Statistics");
}

#[test]
fn one_odd_game_does_not_flatten_the_chart() {
    let mut screen = with_aims(&[54, 52, 55, 95, 48, 47, 46, 46, 45]);
    assert_snapshot!("odd_game", screen.click_on("Statistics").text());
}

#[test]
fn past_games_show_their_aim_and_are_paged() {
    let mut screen = with_aims(&Vec::from_iter(41..=70));
    screen.click_on("Past games").shows("1 of 30").shows("Aim 70").hides("Aim 41");
    screen.press("PageDown").shows("13 of 30").press("End").shows("30 of 30").hides("Aim 70");
    screen.press("PageUp").shows("18 of 30").press("Home").shows(" 1 of 30");
}

#[test]
fn the_third_loss_in_a_row_offers_an_easier_level() {
    let mut screen = Screen::still("play --rules mini --bot captain --layout random");
    for _ in 0..3 {
        screen.hides("Try the").wait(1000);
        if screen.text().contains("Rematch") {
            screen.click_on("Rematch");
        }
        screen.press("Esc").click_on("Resign").press("Down Enter");
    }
    screen.wait(1000).click_on("Try the Commander").shows("Mini, against Commander");
}

#[test]
fn the_daily_is_in_the_menu_and_the_menu_starts_on_an_unfinished_game() {
    let mut screen = Screen::still("");
    screen.click_on("Daily fleet").shows("Par is").fire(["a1", "b1"]).hides(" fires at");
    screen.reopen(STILL).press("Enter").shows("You fire at B1");
}

#[test]
fn a_folder_that_cannot_be_read_is_not_called_empty() {
    Screen::still("").click_on("Past games").shows("No games yet");
    let home = Home::new();
    home.write("games", "a file where the folder should be");
    let mut screen = Screen::open_in(home, STILL);
    screen.click_on("Past games").press("Enter").shows("Cannot read ").hides("No games yet");
    screen.press("Esc").click_on("Statistics").shows("Cannot read ");
}

/// A game that cannot be saved until `games` is removed.
fn unsaved(arguments: &str) -> Screen {
    let home = Home::new();
    home.write("games", "a file where the folder should be");
    Screen::open_in(home, &format!("{arguments} {STILL}"))
}

#[test]
fn every_way_out_of_a_game_that_is_not_saved_asks_first() {
    const QUESTION: &str = "This game is not saved";
    let mut screen = unsaved("play --rules mini --layout random");
    screen.fire(["a1"]).press("Esc").click_on("Main menu").shows(QUESTION).press("Enter");
    screen.hides(QUESTION).press("Esc").click_on("Quit").shows(QUESTION).press("Esc");
    screen.press("Esc").click_on("Resign").press("Down Enter").wait(1000);
    screen.press("Esc").shows(QUESTION).press("Esc").click_on("Rematch").shows(QUESTION);

    fs::remove_file(screen.home.path().join("games")).unwrap();
    screen.press("Enter").hides("NOT SAVED").press("Enter").hides(QUESTION).hides("Rematch");
    assert!(screen.home.saves()[0].contains("resigned 1"));

    let mut paper = unsaved("assist --no-odds");
    paper.fire(["a1 Space miss", "new"]).shows(QUESTION).click_on("Leave it anyway");
    paper.hides(QUESTION).hides("A1 miss").hides("NOT SAVED");
}

#[test]
fn a_second_window_cannot_continue_a_game_until_the_first_leaves_it() {
    let mut screen = Screen::still("play --rules mini --layout random");
    screen.fire(["a1"]).press("Esc").click_on("Main menu");
    let mut other = Running::start(&screen.home, "resume");
    other.type_in("b2").expect("You fire at B2");
    screen.click_on("Continue").shows("This game is open in another window");
    other.quit();
    screen.click_on("Past games").press("Enter").shows("You fire at B2");
}

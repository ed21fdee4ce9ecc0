use battleship::game::Rules;
use insta::assert_snapshot;
use ratatui::layout::Rect;

use super::{LOSE, Screen, WIN};
use crate::support::Home;

const GAME: &str = "play --seed 3 --bot captain --layout tight";

/// A game some way in, with a sinking, an open hit and some misses.
fn under_way(mut screen: Screen) -> Screen {
    let ships = screen.home.enemy_squares();
    let water = ["E5", "F6", "C8", "H3", "J9", "B4"]
        .into_iter()
        .filter(|at| !ships.contains(&at.to_string()));
    screen.fire(water).fire(&ships[15..]).fire(&ships[..1]).settle();
    screen
}

#[test]
fn a_hit_a_sinking_and_a_win() {
    let mut screen = Screen::still(GAME);
    let ships = screen.home.enemy_squares();
    assert_snapshot!("first_turn", screen.text());
    assert_snapshot!("hit", screen.fire(&ships[..1]).text());
    assert_snapshot!("sinking", screen.fire(&ships[1..5]).text());
    screen.fire(&ships[5..16]).shows("One hit to win!").hides(WIN);
    assert_snapshot!("win", screen.fire(&ships[16..]).text());
}

#[test]
fn the_story_is_shown_in_windows_with_few_rows_under_the_boards() {
    let mut screen = Screen::still(GAME);
    let ships = screen.home.enemy_squares();
    screen.fire(ships);
    for (width, height) in [(80, 22), (100, 30), (120, 30)] {
        screen.resize(width, height).shows(WIN).shows("decided it").shows("Rematch");
    }
}

#[test]
fn a_loss_reveals_the_enemy_fleet() {
    let mut screen = Screen::still(GAME);
    let mut squares = Rules::classic().size().squares();
    while !screen.text().contains(LOSE) {
        screen.fire([squares.next().unwrap().to_string()]);
    }
    assert_snapshot!("loss", screen.text());
}

#[test]
fn a_held_enter_does_not_skip_the_result() {
    let mut screen = Screen::still(GAME);
    screen.fire(screen.home.enemy_squares()).wait(600);
    for _ in 0..50 {
        screen.press("Enter").wait(30).shows(WIN);
    }
    screen.wait(300).press("Enter").shows("Turn 1").shows("Your turn");
    assert_eq!(screen.home.saves().len(), 2);
}

#[test]
fn a_refused_shot_costs_nothing() {
    let mut screen = Screen::still(GAME);
    screen.fire(["a10"]).shows("You fire at A10").shows("Turn 2");
    screen.press("a Space 10 Enter").shows("Already fired at A10.");
    screen
        .fire(["a11"])
        .shows("A11 is off the board")
        .fire(["b"])
        .shows("not a square")
        .shows("Turn 2");
}

#[test]
fn a_click_aims_and_a_second_fires() {
    let mut screen = Screen::still(GAME);
    screen.click(3, 2).shows("Target A1").click(20, 11).shows("Target E5").hides("You fire");
    screen.click(20, 11).shows("You fire at E5");
}

#[test]
fn a_hint_shows_the_odds_and_marks_the_game_assisted() {
    let mut screen = under_way(Screen::still(GAME));
    assert_snapshot!("hint", screen.press("j10 Esc Space Tab Tab d5").text());
    assert!(screen.home.saves()[0].contains("marks 1 J10\nassisted 1\n"));
}

#[test]
fn large_windows_get_large_squares() {
    assert_snapshot!("large", under_way(Screen::still(GAME)).resize(120, 36).text());
    let mut screen = under_way(Screen::open(GAME));
    assert_snapshot!("large_in_colour", screen.resize(120, 24).picture(Rect::new(0, 2, 87, 20)));
}

#[test]
fn the_crosshair_hides_nothing_of_a_hit_a_miss_or_a_wreck() {
    for flags in ["--size 10x10", "--size 12x12"] {
        let mut screen = Screen::open(&format!("{GAME} --no-animation {flags}"));
        let ships = screen.home.enemy_squares();
        screen.fire(["e5"]).fire(&ships[15..]).fire(&ships[..1]);
        for square in [&ships[0], &ships[16], "e5"] {
            let at = screen.press(square).press("Esc").terminal.get_cursor_position().unwrap();
            let look =
                |screen: &Screen| (screen.buffer()[at].symbol().to_owned(), screen.buffer()[at].fg);
            let aimed_at = look(&screen);
            let away = if at.x < 12 { "Right Right" } else { "Left Left" };
            assert_eq!(look(screen.press(away)), aimed_at, "{flags} {square}");
        }
    }
}

#[test]
fn the_legend_shows_glyphs_only_while_the_board_does() {
    let mut screen = Screen::open(GAME);
    screen.press("?").hides(" O ").shows("▀").shows("miss");
    screen.resize(80, 23).shows(" O ").shows("miss");
}

#[test]
fn a_large_board_without_colour_and_its_legend_show_a_wreck_and_a_hit_alike() {
    let mut screen = under_way(Screen::still(GAME));
    screen.shows("▒▒▒").shows("✕✕✕").press("?").shows("▒▒▒").shows("✕✕✕");
}

#[test]
fn the_colours_of_a_battle_in_a_small_window() {
    assert_snapshot!("dark", under_way(Screen::open(GAME)).resize(72, 19).styled());
    assert_snapshot!("mono", under_way(Screen::still(GAME)).resize(72, 19).styled());
}

#[test]
fn small_squares_show_the_odds_in_tens_of_per_cent() {
    let mut screen = Screen::still("play --rules mini --layout random");
    // The corners are under 30% and the middle over 40%, so no square deserves a 9.
    screen.resize(46, 19).press("Tab Tab").shows("A 3 means 30 to 39%").hides(" 9 ").shows(" 1 2 ");
}

#[test]
fn a_short_game_has_one_style_from_placing_to_the_battle() {
    let mut screen = Screen::still("play --rules quick");
    screen.shows("A   B   C").press("1 Enter");
    assert_eq!(screen.text().matches("A   B   C").count(), 2);
}

#[test]
fn the_widest_board_and_the_russian_fleet_fit_the_usual_window() {
    let screen = Screen::still(&format!("{GAME} --size 12x10 --turn salvo --sinking name"));
    assert_snapshot!("wide", under_way(screen).text());
    let screen = Screen::still("play --seed 3 --layout random --rules russian --ascii");
    assert_snapshot!("russian_in_ascii", under_way(screen).text());
}

#[test]
fn a_game_that_cannot_be_saved_goes_on_and_is_marked_until_it_can() {
    let home = Home::new();
    home.write("games", "a file where the folder should be");
    let mut screen = Screen::open_in(home, &format!("{GAME} --no-animation"));
    screen
        .shows("This game is not being saved")
        .fire(["a1", "b1"])
        .shows("Turn 3")
        .hides("not being saved")
        .shows("NOT SAVED");
    screen.press("Esc").click_on("Resign").press("Down Enter").wait(800).press("Enter");
    screen.click_on("Leave it anyway").shows("This game is not being saved");
    std::fs::remove_file(screen.home.path().join("games")).unwrap();
    screen.fire(["a1"]).hides("NOT SAVED");
    assert!(screen.home.saves()[0].contains("shot 1 A1"));
}

#[test]
fn a_volley_can_be_changed_until_it_is_fired() {
    let mut screen = Screen::still(&format!("{GAME} --turn volley"));
    screen.shows("5 shots at once").fire(["a1", "b2", "c3", "b2"]).shows("2 of 5 chosen");
    screen
        .shows("Enter pick")
        .fire(["d4", "e5", "f6"])
        .shows("All 5 chosen")
        .hides("Enter pick")
        .fire(["g7"])
        .shows("5 shots at once, not 6");
    screen.press("Backspace").shows("4 of 5").fire(["h8"]);
    assert!(!screen.home.saves()[0].contains("shot"));
    screen.press("Enter").shows("Turn 2");
    let save = screen.home.saves().remove(0);
    let fired: Vec<_> =
        save.lines().filter_map(|line| line.strip_prefix("shot 1 ")?.get(..2)).collect();
    assert_eq!(fired, ["A1", "C3", "D4", "E5", "H8"]);
    assert_eq!(save.matches("shot 2 ").count(), 5);
}

#[test]
fn named_hits_and_chosen_shots_show_on_the_board_and_in_the_panel() {
    let mut screen = Screen::still(&format!("{GAME} --hits named --turn volley --sinking none"));
    let ships = screen.home.enemy_squares();
    screen.fire(&ships[..2]).fire(&ships[14..]).press("Enter").fire(["a1", "j10"]);
    assert_snapshot!("newer_rules", screen.press("Up").text());
}

#[test]
fn letters_on_the_rows_turn_the_picture_and_the_arrows_but_not_the_names() {
    let mut screen = Screen::still(&format!("{GAME} --size 8x12 --letters rows"));
    screen.press("a1 Esc Down Right Right").shows("Target B3").press("Enter");
    assert_snapshot!("letters_on_rows", screen.text());
    assert!(screen.home.saves()[0].contains("game 8x12 "));
    let at = screen.terminal.get_cursor_position().unwrap();
    screen.click(at.x + 16, at.y).shows("Target B11");
}

#[test]
fn a_window_of_100x30_has_both_boards_large() {
    assert_snapshot!("both_large", under_way(Screen::still(GAME)).resize(100, 30).text());
    let mut screen = Screen::still(GAME);
    let ships = screen.home.enemy_squares();
    screen.resize(120, 30).fire(ships).shows(WIN).shows("Rematch");
}

#[test]
fn a_whole_volley_can_be_typed_while_the_computer_pauses() {
    let mut screen = Screen::open("play --rules mini --turn volley --sinking none --layout random");
    screen.fire(["a1", "b1"]).press("Enter").wait(250).shows("is aiming");
    screen.fire(["a2"]).fire(["b2"]).press("Enter").hides("lready");
    assert!(screen.home.saves()[0].contains("shot 1 B2"));
}

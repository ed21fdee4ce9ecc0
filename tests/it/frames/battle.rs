use battleship::game::Rules;
use insta::assert_snapshot;

use super::{LOSE, Screen, WIN};
use crate::support::Home;

const GAME: &str = "play --seed 3 --bot captain --layout tight";

/// A game some way in, with a sinking, an open hit and some misses.
fn under_way(mut screen: Screen) -> Screen {
    let ships = screen.home.enemy_squares();
    let water = ["E5", "F6", "C8", "H3", "J9", "B4"]
        .into_iter()
        .filter(|at| !ships.contains(&at.to_string()));
    screen.fire(water).fire(&ships[15..]).fire(&ships[..1]).wait(2000).wait(2000);
    screen
}

#[test]
fn a_hit_a_sinking_and_a_win() {
    let mut screen = Screen::still(GAME);
    let ships = screen.home.enemy_squares();
    assert_snapshot!("first_turn", screen.text());
    assert_snapshot!("hit", screen.fire(&ships[..1]).text());
    assert_snapshot!("sinking", screen.fire(&ships[1..5]).text());
    screen.fire(&ships[5..16]).shows("1 afloat").hides(WIN);
    assert_snapshot!("win", screen.fire(&ships[16..]).text());
}

#[test]
fn the_aim_is_shown_in_windows_with_few_rows_under_the_boards() {
    let mut screen = Screen::still(GAME);
    let ships = screen.home.enemy_squares();
    screen.fire(ships);
    for (width, height) in [(80, 22), (100, 30), (120, 30)] {
        screen.resize(width, height).shows(WIN).shows("You aimed ").shows("Rematch");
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
fn the_computer_waits_a_beat_but_no_key_waits_for_it() {
    let mut screen = Screen::open(GAME);
    assert!(!screen.is_moving());
    screen.fire(["a1"]).shows("Captain is aiming").wait(300).hides("Captain fires");
    screen.wait(300).shows("Captain fires").shows("Your turn");
    screen.fire(["b1", "c1", "d1"]).shows("You fire at D1").shows("Turn 4");
    screen.wait(1000).wait(1000);
    assert!(!screen.is_moving());
    assert!(!Screen::still(GAME).fire(["a1"]).is_moving());
}

#[test]
fn a_click_aims_and_a_second_fires() {
    let mut screen = Screen::still(GAME);
    screen.click(33, 4).shows("Target A1").click(41, 8).shows("Target E5").hides("You fire");
    screen.click(41, 8).shows("You fire at E5");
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
    assert_snapshot!("large_in_colour", under_way(Screen::open(GAME)).resize(120, 36).styled());
}

#[test]
fn the_crosshair_keeps_its_colour_over_hits_misses_wrecks_and_odds() {
    let mut screen = under_way(Screen::open(GAME));
    let ships = screen.home.enemy_squares();
    for (width, height) in [(120, 30), (160, 45)] {
        screen.resize(width, height);
        for keys in [&ships[0], &ships[16], "e5", "j10", "Tab", "Tab"] {
            let buffer = screen.press(keys).buffer();
            let corner = buffer.content.iter().find(|cell| cell.symbol() == "┏").unwrap();
            let accent = buffer[(0, 0)].bg;
            assert_eq!(corner.bg, accent, "the title's accent, after {keys}");
            let top_edge = buffer.content.iter().skip_while(|cell| cell.symbol() != "┏").skip(1);
            let mut top_edge = top_edge.take_while(|cell| cell.symbol() != "┓");
            let is_number = |symbol: &str| symbol.parse::<u8>().is_ok();
            assert!(
                top_edge
                    .all(|cell| cell.fg == accent || is_number(cell.symbol()) || cell.bg == accent),
                "{keys}"
            );
        }
    }
}

#[test]
fn the_legend_shows_glyphs_only_while_the_board_does() {
    let mut screen = Screen::open(GAME);
    screen.press("?").shows("●").shows("miss");
    screen.resize(120, 30).hides("●").shows("▀").shows("miss");
}

#[test]
fn a_large_board_without_colour_and_its_legend_show_a_wreck_and_a_hit_alike() {
    let mut screen = under_way(Screen::still(GAME));
    screen.resize(120, 30).shows("░#░").shows("✕✕✕").hides("~");
    screen.press("?").shows("░#░").shows("✕✕✕");
}

#[test]
fn the_colours_of_a_battle() {
    assert_snapshot!("dark", under_way(Screen::open(GAME)).styled());
    assert_snapshot!("mono", under_way(Screen::still(GAME)).styled());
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
    screen.press("Down Right Right").shows("Target B3").press("Enter");
    assert_snapshot!("letters_on_rows", screen.text());
    assert!(screen.home.saves()[0].contains("game 8x12 "));
    screen.click(55, 5).shows("Target B11");
}

#[test]
fn short_and_narrow_windows_still_get_large_boards() {
    assert_snapshot!("one_large_board", under_way(Screen::still(GAME)).resize(100, 30).text());
    let mut screen = Screen::still(GAME);
    let ships = screen.home.enemy_squares();
    screen.resize(120, 30).fire(ships).shows(WIN).shows("Rematch");
}

#[test]
fn a_whole_volley_can_be_typed_while_the_computer_pauses() {
    let mut screen = Screen::open("play --rules mini --turn volley --sinking none --layout random");
    screen.fire(["a1", "b1"]).press("Enter").shows("is aiming");
    screen.fire(["a2"]).fire(["b2"]).press("Enter").hides("lready");
    assert!(screen.home.saves()[0].contains("shot 1 B2"));
}

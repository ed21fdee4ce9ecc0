//! Windows with room for one board, or for a part of one.

use crossterm::event::MouseEventKind;
use insta::assert_snapshot;

use super::{LOSE, STILL, Screen};

const GAME: &str = "play --seed 3 --bot captain --layout tight";
const LARGE_GAME: &str = "play --seed 3 --bot hunter --size 26x26 --layout random";

fn smallest(arguments: &str) -> Screen {
    let mut screen = Screen::still(arguments);
    screen.resize(46, 19);
    screen
}

fn won() -> Screen {
    let mut screen = smallest(GAME);
    let ships = screen.home.enemy_squares();
    screen.fire(["a1", "j10"]).fire(&ships[..1]).fire(["a10"]).fire(&ships[1..]).wait(1000);
    screen
}

/// The frames that each of these keys leads to, one under another.
fn tour(screen: &mut Screen, steps: &[&str]) -> String {
    steps.iter().map(|keys| screen.press(keys).text()).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_battle_has_the_boards_that_fit() {
    let mut screen = Screen::still(GAME);
    screen.fire(&screen.home.enemy_squares()[..6]);
    let frames = [(80, 20), (60, 24), (46, 19)].map(|(x, y)| screen.resize(x, y).text());
    assert_snapshot!("battle", frames.join("\n"));
}

#[test]
fn your_own_board_is_a_key_away_and_nothing_is_fired_from_it() {
    let mut screen = smallest(GAME);
    assert_snapshot!("own_board", screen.fire(["e5"]).press("Down >").text());
    screen.press("Right Enter").shows("Enemy waters").shows("Target E6").shows("Turn 2");
    screen.click_on("swap").shows("Your fleet").press("b2").shows("Enemy waters").shows("B2");
}

#[test]
fn there_is_nothing_to_swap_while_both_boards_show() {
    Screen::still(GAME).hides("swap").press("> Enter").shows("You fire at E5");
}

#[test]
fn a_short_log_tells_of_every_shot_of_the_enemys_turn() {
    let mut screen = smallest(&format!("{GAME} --turn salvo"));
    screen.fire(["a1", "b1", "c1", "d1", "e1"]).shows("You: 5 missed.").shows("Captain: ");
}

#[test]
fn the_menus_fit() {
    let mut screen = smallest("");
    let steps = ["", "Down Down Down Enter", "Esc End Enter", "?", "Esc Esc ?", ">", ">"];
    assert_snapshot!("menus", tour(&mut screen, &steps));
    screen.press(">").shows("1 of 3");
}

#[test]
fn a_hot_seat_is_played_through() {
    let mut screen = smallest("play --rules mini --hotseat");
    assert_snapshot!("hot_seat", tour(&mut screen, &["", "1 Enter"]));
    screen.wait(1000).press("Enter 1 Enter").shows(" Player 1    Player 2").fire(["a1"]);
    screen.wait(1000).shows("Your turn, Player 2.");
}

#[test]
fn a_game_on_paper_fits() {
    assert_snapshot!("assist", smallest("assist").press("Enter a1 Space hit Enter").text());
}

#[test]
fn the_end_of_a_game_and_its_review_fit() {
    let steps = ["", ">", "Right Enter", "Right", "Down", ">"];
    assert_snapshot!("review", tour(&mut won(), &steps));
}

#[test]
fn a_replay_has_large_boards_in_a_window_of_thirty_rows() {
    assert_snapshot!(
        "wide_replay",
        won().press("Right Enter Right Right Right").resize(100, 30).text()
    );
}

#[test]
fn past_games_and_statistics_fit() {
    let mut screen = won().reopen(STILL);
    let steps = ["Up Up Up Enter", "Esc Down Enter", ">", ">"];
    assert_snapshot!("history", tour(screen.resize(46, 19), &steps));
}

#[test]
fn a_large_board_scrolls_with_the_crosshair() {
    let mut screen = Screen::still(LARGE_GAME);
    assert_snapshot!("scrolled", screen.resize(60, 24).press("r20").text());
    screen.press("Esc z26").shows("Y Z").hides("→─").press("Esc a1").shows("[·]").shows("A B");
}

#[test]
fn a_scrolled_board_holds_still_between_two_clicks() {
    let mut screen = smallest(LARGE_GAME);
    // The first square in view, and then the last.
    screen.press("z26").click(3, 2).shows("Target Q18").click(3, 2).shows("You fire at Q18");
    screen.press("a1").click(21, 10).shows("Target J9").click(21, 10).shows("You fire at J9");
}

#[test]
fn a_click_on_a_scroll_bar_goes_that_far() {
    smallest(LARGE_GAME).click(22, 11).shows("Target Z13").click(23, 10).shows("Target Z26");
    let mut turned = smallest(&format!("{LARGE_GAME} --letters rows"));
    turned.press("a1").click(22, 11).shows("Target A26").click(3, 3).shows("Target B17");
}

#[test]
fn a_ship_in_hand_is_kept_in_view_but_not_dragged_from_under_the_mouse() {
    let mut screen = smallest("play --size 26x26");
    screen.press("p20").shows("■▪▪▪▪▪▪▪►").press("Down a1");
    screen.mouse(MouseEventKind::Moved, 19, 3).shows("I2-M2").shows("A B C");
    screen.click(19, 3).shows("1 of 5 placed");
}

#[test]
fn a_large_result_that_just_fits_keeps_its_last_column() {
    let mut screen = Screen::still("play --layout random");
    screen.fire(["a1"]).press("Esc").click_on("Resign").press("Down Enter");
    screen.resize(54, 20).shows("█ █ █▀█ █ █").shows(LOSE);
}

use crossterm::event::MouseEventKind;
use insta::assert_snapshot;

use super::Screen;

#[test]
fn a_refused_drop_says_why() {
    let mut screen = Screen::still("play");
    assert_snapshot!("placement", screen.text());
    screen.press("Enter Right Space").shows("Battleship at B1-B4 overlaps the Aircraft Carrier");
    assert_snapshot!("refused_drop", screen.press("Enter").text());
    screen.press("Down Enter").shows("2 of 5 placed");
}

#[test]
fn a_ship_stops_at_the_edge_and_is_nudged_back_when_turned() {
    let mut screen = Screen::still("play");
    screen.press("Up Left").shows("A1-E1").press(&"Right Down ".repeat(12)).shows("F10-J10");
    screen.press("Space").shows("F6-F10").press("Up r").shows("F5-J5");
}

#[test]
fn ships_can_be_typed() {
    for (keys, expected) in [
        ("e7", "E7-I7"),
        ("e Space 7", "E7-I7"),
        ("j1 Space", "J1-J5"),
        ("b2 Space c2", "B2-F2"),
        ("e7 Space e6", "E3-E7"),
        ("a10-e10", "A10-E10"),
        ("e1 Space d1 Space c1 Space b1 Space a1", "A1-E1"),
        ("C3,C4,C5,C6,C7", "C3-C7"),
        ("a12 Backspace", "A1-E1"),
    ] {
        let mut screen = Screen::still("play");
        screen
            .press(keys)
            .shows(expected)
            .press("Enter Tab")
            .shows(&format!("Carrier at {expected}"));
    }
}

#[test]
fn a_mistyped_ship_is_refused_with_the_cause() {
    for (keys, cause) in [
        ("a1-c1", "wrong length"),
        ("a1 Space b2", "not in a line"),
        ("a1,b1,c1,d1,f1", "a gap"),
        ("k1", "K1 is off the board"),
        ("h1 Space i1", "L1 is off the board"),
    ] {
        Screen::still("play").press(keys).press("Enter").shows(cause).shows("0 of 5 placed");
    }
}

#[test]
fn a_suggestion_replaces_the_ship_in_hand_and_stays_editable() {
    let mut screen = Screen::still("play --seed 1");
    assert_snapshot!("suggested", screen.press("Enter Down 2").text());
    screen
        .press("Tab")
        .shows("Aircraft Carrier at")
        .press("Tab")
        .shows("Battleship at")
        .shows("4 of 5");
    screen.press("Enter Backspace Backspace").shows("3 of 5 placed");
    screen.press("3 Enter").shows("Your turn");
}

#[test]
fn a_mode_that_cannot_be_met_says_so() {
    Screen::still("play --no-touch").press("2").shows("A tight fleet needs ships that touch");
}

#[test]
fn a_player_who_boxes_a_ship_out_is_told() {
    let mut screen = Screen::still("play --size 4x4 --fleet 1,1,4 --no-touch");
    screen.press("b2 Enter d4 Enter").shows("No room is left for the Battleship");
    screen.press("Backspace d2 Enter a4 Enter").shows("All ships are placed");
}

#[test]
fn the_mouse_carries_turns_drops_and_picks_up() {
    let mut screen = Screen::still("play");
    screen.mouse(MouseEventKind::Moved, 7, 5).shows("B2-F2");
    screen.mouse(MouseEventKind::ScrollDown, 7, 5).shows("B2-B6");
    screen.click(9, 6).shows("1 of 5 placed").click(9, 8).shows("Aircraft Carrier at C3-C7");
}

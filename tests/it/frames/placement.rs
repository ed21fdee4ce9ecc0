use crossterm::event::MouseEventKind;
use insta::assert_snapshot;

use super::Screen;

#[test]
fn a_refused_drop_says_why() {
    let mut screen = Screen::still("play");
    assert_snapshot!("placement", screen.text());
    screen.press("Enter Up Right Space").shows("Battleship at B1-B4 overlaps the Aircraft Carrier");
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
        ("j1 Esc Space", "J1-J5"),
        ("b2 Space c2", "B2-F2"),
        ("e7 Space e6", "E3-E7"),
        ("a10-e10", "A10-E10"),
        ("e1 Space d1 Space c1 Space b1 Space a1", "A1-E1"),
        ("C3,C4,C5,C6,C7", "C3-C7"),
        ("a12 Backspace", "A1-E1"),
        ("3c", "C3-G3"),
        ("10a", "A10-E10"),
        ("c3 Space down", "C3-C7"),
        ("a1 Space h", "A1-E1"),
        ("A1 Space vertical", "A1-A5"),
        ("b2 Space right", "B2-F2"),
        ("f1 Space left", "B1-F1"),
        ("a2 Space to Space e2", "A2-E2"),
        ("A1,A5", "A1-A5"),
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
    screen.mouse(MouseEventKind::Moved, 7, 4).shows("B2-F2");
    screen.mouse(MouseEventKind::ScrollDown, 7, 4).shows("B2-B6");
    screen.click(11, 6).shows("1 of 5 placed").click(11, 8).shows("Aircraft Carrier at C3-C7");
}

const TWO_SHIPS: &str = "c2-g2 Enter j4-j7 Enter";

/// The columns of the frame that hold the board.
fn board(screen: &Screen) -> String {
    screen.strip(0..43).split("Your fleet").next().unwrap().into()
}

#[test]
fn backspace_brings_back_what_suggestions_replaced() {
    for slip in ["1", "2 3 1", "1 Tab Down"] {
        let mut screen = Screen::still("play");
        let before = screen.press(TWO_SHIPS).text();
        screen.press(slip).shows("Backspace brings back the ships you placed");
        assert_eq!(screen.press("Backspace").text(), before, "{slip}");
    }
    let mut screen = Screen::still("play");
    let before = screen.press(TWO_SHIPS).text();
    assert_eq!(screen.click_on("Sparse").shows("5 of 5").press("Backspace").text(), before);
    Screen::still("play").press("1").hides("brings back").press("Backspace").shows("4 of 5");
}

#[test]
fn ships_placed_by_hand_outlast_an_edited_suggestion() {
    let mut screen = Screen::still("play");
    let before = screen.press(TWO_SHIPS).text();
    let edited = screen.press("1 Tab Enter").hides("brings back").text();
    assert_eq!(screen.press("2 Backspace").text(), edited);
    screen.press(&"Backspace ".repeat(5)).shows("brings back");
    assert_eq!(screen.press("Backspace").text(), before);
}

#[test]
fn backspace_puts_a_ship_back_where_it_was_picked_up() {
    let mut screen = Screen::still("play");
    screen.press(TWO_SHIPS).press("Tab Down Down Backspace").shows("2 of 5");
    screen.press("Tab").shows("Carrier at C2-G2");
}

#[test]
fn q_does_not_throw_away_ships_placed_by_hand() {
    Screen::still("play").press(TWO_SHIPS).press("q").shows("Type on").shows("2 of 5");
}

#[test]
fn a_digit_that_starts_a_square_undoes_its_suggestion() {
    for (keys, place) in
        [("3c", "C3-C5"), ("10a", "A10-A12"), ("12b", "B12-B14"), ("20b", "B20-B22")]
    {
        let mut screen = Screen::still("play --size 10x22");
        screen.resize(80, 40);
        screen.press(TWO_SHIPS).press(keys).shows("2 of 5").shows(&format!("Submarine at {place}"));
        screen.press("Enter").shows("3 of 5").hides("brings back");
    }
}

#[test]
fn a_square_typed_when_every_ship_is_down_moves_none() {
    for keys in ["c3", "3c", "а1"] {
        let mut screen = Screen::still("play");
        let before = board(screen.press(TWO_SHIPS).press("Enter Enter Enter").shows("5 of 5"));
        assert_eq!(board(screen.press(keys)), before, "{keys}");
    }
}

#[test]
fn a_letter_of_another_alphabet_is_named_as_the_cause() {
    let cause = "another alphabet; columns are Latin letters";
    let mut screen = Screen::still("play");
    screen.press(TWO_SHIPS).press("а1").shows(cause).shows("2 of 5");
    screen.press("Enter").shows("another alphabet").shows("2 of 5");
    screen.press("ф1 Esc a1").shows("Submarine at A1-A3");
    screen
        .press("Enter 1 Enter Е5")
        .shows("another alphabet")
        .press("Enter")
        .shows("another alphabet");
}

#[test]
fn the_next_ship_appears_at_the_nearest_free_place() {
    Screen::still("play").press("Enter").shows("Battleship at A2-D2: Enter drops");
    Screen::still("play").press("j1 Space down Enter").shows("Battleship at I1-I4: Enter drops");
    Screen::still("play --no-touch").press("Enter").shows("Battleship at A3-D3: Enter drops");
    Screen::still("play").press(&"Enter ".repeat(5)).shows("All ships are placed");
}

#[test]
fn the_status_promises_a_drop_exactly_when_enter_makes_it() {
    let typings =
        ["c3 Space down", "h9 Space down", "a1-c1", "a2 Space up", "k1", "c1,c2,c4", "7b"];
    for typing in typings {
        let keys: Vec<String> = (typing.split(' '))
            .flat_map(|word| match word {
                "Space" => vec![word.to_owned()],
                _ => word.chars().map(String::from).collect(),
            })
            .collect();
        for count in 1..=keys.len() {
            let mut screen = Screen::still("play");
            screen.press("Enter").press(&keys[..count].join(" "));
            let promised = screen.says("Enter drops it here");
            let dropped = screen.press("Enter").text().contains("2 of 5");
            assert_eq!(promised, dropped, "{:?}", &keys[..count]);
        }
    }
}

#[test]
fn a_ship_of_one_square_is_at_that_square() {
    Screen::still("play --fleet 1,1")
        .press("c7")
        .shows("Patrol Boat at C7: Enter")
        .press("Enter")
        .hides("-C7");
}

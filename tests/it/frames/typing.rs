//! Typing is typing, in every field and at every board.

use battleship::game::Square;
use proptest::prelude::*;
use proptest::sample::select;

use super::Screen;
use super::properties::seeded;

const BATTLE: &str = "play --seed 1 --layout random";
const TO_YOUR_NAME: &str = "End Enter Down Down Down Down";

#[test]
fn a_field_has_the_keys_of_a_shell() {
    let mut screen = Screen::still("");
    screen.press(TO_YOUR_NAME).press("Smaa Left Left Delete").shows("  Sma  ");
    screen.press("Home").type_in("Dr ").press("End").type_in(" who?").shows("Dr Sma who?_");
    screen.control('w').shows("Dr Sma _").control('u').hides("Sma").press("Sam Esc");
    screen.reopen("").press(TO_YOUR_NAME).shows("Sam_");
}

#[test]
fn a_line_at_a_board_is_shown_edited_and_cancelled() {
    let mut screen = Screen::still(BATTLE);
    screen.type_in("e5 quick?").shows("e5 quick?_").shows("Esc cancel").hides("Space mark");
    screen.press("Esc").hides("quick").hides("Paused").shows("Space mark");
    screen.type_in("x b 2").press("Home Delete Delete Enter").shows("You fire at B2");
    screen.press("e5 Right Enter").shows("You fire at F5");
}

#[test]
fn q_quits_at_a_board_only_as_the_whole_line() {
    for line in ["q", "Quit"] {
        let mut screen = Screen::still(BATTLE);
        assert!(!screen.type_in(line).shows("Enter quit").app.has_quit());
        assert!(screen.press("Enter").app.has_quit());
    }
}

#[test]
fn a_square_typed_after_the_end_does_not_start_another_game() {
    let mut screen = Screen::still(BATTLE);
    screen.fire(screen.home.enemy_squares()).wait(1000).fire(["d3", "review"]).shows("Rematch");
    screen.press("Enter").hides("Rematch");
}

#[test]
fn a_volley_can_be_typed_as_one_line() {
    let mut screen = Screen::still(&format!("{BATTLE} --rules quick --turn volley"));
    screen.type_in("a1 b2 c3").press("Enter").shows("All 3 chosen").press("Enter").shows("Turn 2");
}

/// How to reach each screen that takes text: its arguments, and then its keys.
const SCREENS: [(&str, &str); 7] = [
    (BATTLE, ""),
    ("play --seed 1 --size 20x10 --layout random", ""),
    ("play --seed 1", "Enter"),
    ("", TO_YOUR_NAME),
    ("", "Down Down Down Enter Down Down Down"),
    ("", "Down Down Down Down Down Enter Down"),
    ("", "Down Down Down Down Down Enter Left Down"),
];

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn no_typed_line_quits_fires_or_marks_but_as_the_whole_of_it_says(
        (arguments, keys) in select(SCREENS.to_vec()),
        line in "[a-z][0-9]? ?[0-9]?|[a-z]([0-9] )?(quit|miss|x|[a-z0-9 ?:>./]{0,8})",
    ) {
        let mut screen = Screen::still(arguments);
        let saves = screen.press(keys).home.saves();
        screen.type_in(&line);
        prop_assert!(!screen.app.has_quit());
        prop_assert_eq!(&screen.home.saves(), &saves);
        screen.hides("Paused").hides("How to play");

        if arguments.contains("--layout") {
            screen.press("Enter");
            let save = screen.home.saves().concat();
            let fired = save.lines().find_map(|line| line.strip_prefix("shot 1 ")?.split(' ').next());
            let said = line.parse::<Square>().ok().map(|square| square.to_string());
            prop_assert!(fired.is_none_or(|fired| Some(fired) == said.as_deref()), "{save}");
            prop_assert!(!save.contains("marks") && !save.contains("assisted"));
            prop_assert_eq!(screen.app.has_quit(), matches!(line.trim(), "q" | "quit"));
        }
    }
}

#[test]
fn an_answer_that_is_typed_over_a_question_says_what_was_dropped() {
    let mut screen = Screen::still("assist --rules mini --no-odds");
    for (line, said) in [
        ("a1 hit", "Marked A1 hit."),
        ("a2 miss", "Marked A2 miss."),
        ("b1 miss", "Did your friend slip?"),
        ("d4 miss", "B1 was not recorded. Marked D4 miss."),
        ("b1 miss", "Did your friend slip?"),
        ("b1 hit", "Marked B1 hit."),
    ] {
        screen.type_in(line).press("Enter").shows(said);
    }
    screen.hides("not recorded");
}

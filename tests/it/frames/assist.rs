use insta::assert_snapshot;

use super::{STILL, Screen};
use crate::support::Home;

#[test]
fn answers_are_marked_with_one_key_undone_and_kept() {
    let mut screen = Screen::still("");
    screen
        .click_on("Paper game")
        .shows("Best: ")
        .press("e5 Enter a1 Space hit Enter a2 Space hit Enter");
    assert_snapshot!(screen.text());
    screen.press("a3 Tab").shows("Which ship?").press("Esc");
    let mut screen = screen.reopen(&format!("assist {STILL}"));
    screen.shows("3 shots").press("a3 Tab").click_on("A1-A3 Cruiser").shows("4 afloat");
    screen.press(&"Backspace ".repeat(4)).shows("0 shots").shows("Target E5");
    screen.press("Backspace").shows("no report to take back");
}

#[test]
fn an_impossible_answer_shows_the_earlier_ones_that_it_clashes_with() {
    let mut screen = Screen::still("assist --rules mini");
    screen.press("a1 Space hit Enter d4 Enter a2 Enter b1").click_on("Miss ");
    assert_snapshot!(screen.text());
    screen.press("Home").shows("3 shots").press("Home").shows("0 shots").shows("Mini rules");
}

/// What `battleship odds` makes of a text.
fn odds(rules: &str, text: &str) -> assert_cmd::assert::Assert {
    Home::new().battleship(&format!("odds --json {rules}")).write_stdin(text).assert()
}

#[test]
fn the_enemys_board_can_be_copied_from_the_screen() {
    let small = "--size 10x10 --fleet 3,2";
    let views = [
        (small, "--theme dark"),
        (small, "--theme mono --ascii"),
        (small, "--theme mono --letters rows"),
        ("--rules mini", "--theme mono"),
    ];
    for (rules, view) in views {
        let mut screen = Screen::open(&format!(
            "play --bot random --seed 1 --layout random --no-animation {rules} {view}"
        ));
        let ships = screen.home.enemy_squares();
        let water =
            ["D4", "A4", "D1", "A1"].into_iter().find(|at| !ships.contains(&at.to_string()));
        screen.fire([water.unwrap(), &ships[0], &ships[3], &ships[4]]);
        let save = screen.home.saves().pop().unwrap();
        let log: Vec<_> = save.lines().filter_map(|line| line.strip_prefix("shot 1 ")).collect();
        let expected = odds(rules, &log.join("\n")).success().get_output().stdout.clone();
        odds(rules, &screen.text()).success().stdout(expected);
    }
}

#[test]
fn a_board_that_was_painted_in_colour_is_refused_with_the_cause() {
    let mut screen = Screen::open("play --rules mini --layout random --theme dark --no-animation");
    let refusal = odds("--rules mini", &screen.fire(["a1"]).text()).failure();
    let cause = String::from_utf8_lossy(&refusal.get_output().stderr);
    assert!(cause.contains("drawn in colour, which a copy loses"), "{cause}");
}

#[test]
fn a_sinking_that_is_clear_asks_nothing() {
    Screen::still("assist").press("a1 Space hit Enter b1 Tab").shows("B1 sunk A1-B1 Destroyer");
}

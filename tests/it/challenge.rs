//! Challenges, in plain mode.

use crate::support::{Home, failure, output};

/// Every later version must read these, unchanged.
const SAVE: &str = include_str!("../saves/version-1-challenge.txt");
const OWN_CHALLENGES: &str = include_str!("../saves/version-1-games.challenges");

const LINE: &str = "battleship challenge 4WHP-YKRK-YXN3";
const SHIPS: &str = "A1 B1 C1 D1 E1 A3 B3 C3 D3 A5 B5 C5 A7 B7 C7 A9 B9";

/// Each word is typed as a line.
fn play(home: &Home, arguments: &str, typed: &str) -> String {
    output(home.battleship(arguments).write_stdin(typed.replace(' ', "\n")))
}

fn take(home: &Home, typed: &str) -> String {
    play(home, &LINE.replace("battleship", "--no-boards"), typed)
}

#[test]
fn a_friend_sinks_the_fleet_and_only_their_first_try_counts() {
    let (maker, friend) = (Home::new(), Home::new());
    let made = play(&maker, "challenge", "a1-e1 a3-d3 a5-c5 a7-c7 a9-b9");
    assert!(made.contains(&format!("\n{LINE}\n")), "{made}");
    assert!(maker.saves().is_empty());
    assert!(take(&maker, "").contains("4WHP-YKRK-YXN3, practice."));

    assert!(take(&friend, "j10").contains("YXN3.\nNobody fires back."));
    let end = take(&friend, SHIPS);
    let share = end.split_once("To send to a friend:\n").unwrap().1;
    assert!(share.starts_with("Battleship Challenge 4WHP-YKRK-YXN3\n18 shots, "), "{share}");
    assert!(share.contains(" under par\n.xxxx#xxx#\nxx#xx#x#\n"), "{share}");
    assert!(take(&friend, "p a1").contains("4WHP-YKRK-YXN3, practice."));
}

#[test]
fn the_lines_have_coloured_squares_unless_they_must_be_ascii() {
    let (home, arguments) = (Home::new(), LINE.replace("battleship", ""));
    assert!(play(&home, &arguments, &format!("j10 {SHIPS}")).contains("\n🟦🟨🟨🟨🟨🟥🟨🟨🟨🟥\n"));
    assert!(play(&home, &format!("{arguments} --ascii"), "").contains("\n.xxxx#xxx#\n"));
}

#[test]
fn a_suggested_fleet_makes_a_line_that_the_menu_takes() {
    let made = play(&Home::new(), "challenge --layout sparse", "");
    let line = made.lines().find(|line| line.starts_with("battleship challenge ")).unwrap();
    let taken = output(Home::new().battleship("").write_stdin(format!("`{line}`.\n")));
    assert!(taken.contains("Nobody fires back."), "{taken}");
}

#[test]
fn a_mistyped_code_is_refused() {
    let refused = |code| failure(&mut Home::new().battleship(&format!("challenge {code}")), 2);
    assert!(refused("4WHP-YKRK-YX3N").contains("a wrong or swapped character"));
    assert!(refused("4WHP-YKRK").contains("12 letters and digits, not 8"));
}

#[test]
fn the_samples_open() {
    let home = Home::new();
    home.write("sent.txt", SAVE);
    assert!(play(&home, "resume sent.txt", "").contains("Par is 44."));
    home.write("games.challenges", OWN_CHALLENGES);
    assert!(take(&home, "").contains(", practice."));
}

//! A game on paper, in plain mode.

use std::fs;

use insta::assert_snapshot;

use crate::running::Running;
use crate::support::{Home, failure, json, output};

const WHOLE_GAME: &str = "a4 m/a1 h/b1 sunk/d4 m/b3 h/c3 h/d3 sunk";

/// What is printed for some lines, which are parted by slashes.
fn assist(home: &Home, arguments: &str, lines: &str) -> String {
    output(home.battleship(&format!("assist {arguments}")).write_stdin(lines.replace('/', "\n")))
}

/// The answers in each save.
fn kept(home: &Home) -> Vec<String> {
    let answers = |save: &String| {
        save.lines().filter_map(|line| line.strip_prefix("shot 1 ")).collect::<Vec<_>>().join("/")
    };
    home.saves().iter().map(answers).collect()
}

#[test]
fn it_takes_an_answer_a_line_and_carries_on_next_time() {
    let home = Home::new();
    assert_snapshot!(assist(&home, "--rules mini", "a1 hit/a2 m/b1 water/e9/undo"));
    assert!(assist(&home, "--hits named", "").contains("is kept under Past games"));
    assert!(assist(&home, "--no-boards", "status").contains("Open hits: A1."));

    home.write("log.txt", "1. A1 hit\n2. A2 hit\n");
    let text = assist(&home, "log.txt --no-boards", "a3 sunk/j9 m/a3 sunk/2");
    assert!(text.contains("A3 was not recorded."));
    assert_eq!(kept(&home), ["A1 hit", "A1 hit/A2 hit/J9 miss/A3 sunk A1-A3 Cruiser"]);
}

#[test]
fn a_slip_of_new_costs_nothing_after_quitting() {
    let home = Home::new();
    assist(&home, "--no-odds", "a1 hit/b1 hit/new");
    let carried_on = output(&mut home.battleship("assist"));
    assert!(
        carried_on.contains("2 answers so far") && !carried_on.contains("Best"),
        "{carried_on}"
    );
}

#[test]
fn a_game_that_only_keeps_the_score_ends_and_is_reviewed_like_any_other() {
    let home = Home::new();
    assist(&home, "--rules mini --no-odds", "c1 m");
    let text = assist(&home, "--no-boards", &format!("hint/{WHOLE_GAME}/a2 m/review"));
    assert!(!text.contains("Best:"), "{text}");
    assert_snapshot!(text);
    let review = json(&mut home.battleship("review --json"));
    let player = &review["players"][0];
    assert_eq!((&player["won"], &player["assisted"]), (&true.into(), &false.into()));
    assert_eq!(player["shots"].as_array().unwrap().len(), 8);
    assert!(assist(&home, "", "").contains("0 answers so far"));
}

#[test]
fn a_game_with_the_odds_stays_assisted() {
    let home = Home::new();
    assist(&home, "--rules mini", "c1 m");
    assert!(!assist(&home, "--no-odds", "c2 m/end").contains("Best:"));
    assert_eq!(json(&mut home.battleship("review --json"))["players"][0]["assisted"], true);
    assert!(output(&mut home.battleship("review")).contains("Assisted by the odds."));
    assert_eq!(kept(&home), ["C1 miss/C2 miss"]);
}

#[test]
fn an_answer_is_fixed_or_mended_and_those_after_it_are_kept() {
    let home = Home::new();
    assist(&home, "--no-odds", "e5 hit/a2 m/b1 m/fix e5 miss/a1 hit/3");
    assert_eq!(kept(&home), ["E5 miss/A2 hit/B1 miss/A1 hit"]);
}

/// The squares of the shots that the review of a save judges.
fn judged(home: &Home, file: &str) -> Vec<String> {
    let review = json(&mut home.battleship(&format!("review {file} --json")));
    let shots = review["players"][0]["shots"].as_array().unwrap();
    shots.iter().map(|shot| shot["square"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_shots_between_a_wrong_answer_and_its_correction_are_not_judged() {
    let home = Home::new();
    assist(&home, "--no-odds", "j1 m/e5 m/a1 m/c3 m/h8 m/undo/fix e5 hit");
    let text = assist(&home, "", "e6 m/end");
    assert!(text.contains("wrong answer and its correction are not judged"), "{text}");
    assert_eq!(judged(&home, ""), ["J1", "E5", "E6"]);

    let home = Home::new();
    assist(&home, "--no-odds", "e5 m/a1 m/undo e5/c3 m/fix c3 hit/end");
    assert_eq!(judged(&home, ""), ["C3"]);

    home.write("save.txt", include_str!("../saves/version-1-misled.txt"));
    assert_eq!(judged(&home, "save.txt"), ["A1", "B1"]);
}

#[test]
fn a_boxed_game_counts_towards_progress() {
    let home = Home::new();
    let ships = [
        ("carrier", 1, 5),
        ("battleship", 3, 4),
        ("sub", 5, 3),
        ("cruiser", 7, 3),
        ("destroyer", 9, 2),
    ];
    let answers = ships.into_iter().flat_map(|(ship, row, length)| {
        let outcome = move |at| if at == length { "sunk" } else { "hit" };
        (1..=length)
            .zip('a'..)
            .map(move |(at, column)| format!("{column}{row} {} {ship}", outcome(at)))
    });
    assist(&home, "--rules boxed --no-odds", &Vec::from_iter(answers).join("/"));
    let stats = output(&mut home.battleship("stats"));
    assert!(
        stats.contains("Your aim score is") && stats.contains("1 game: 0 won, 0 lost, 1 on paper."),
        "{stats}"
    );
}

#[test]
fn a_new_game_can_be_undone_and_never_takes_the_last_ones_file() {
    let home = Home::new();
    assist(&home, "--rules mini", "a1 hit/new/new/no odds/undo/c2 m");
    assert_eq!(kept(&home), ["A1 hit/C2 miss"]);
    let text = assist(&home, "", "new/d4 m/undo/undo/d3 m");
    assert!(text.contains("There is no answer to take back."), "{text}");
    assert_eq!(kept(&home), ["A1 hit/C2 miss", "D3 miss"]);
    assert!(home.saves()[0].contains("resigned 1"), "the first game has ended");
}

#[test]
fn a_text_without_a_report_replaces_nothing() {
    let home = Home::new();
    assist(&home, "--rules mini", "a1 hit");
    home.write("notes.txt", "# C2 miss\n");
    let cause = failure(&mut home.battleship("assist notes.txt --rules mini"), 1);
    assert!(cause.starts_with("notes.txt: no report was found"), "{cause}");
    home.write("notes.txt", "\n");
    let text = assist(&home, "notes.txt --rules mini", "");
    assert!(
        text.contains("notes.txt holds no report") && text.contains("1 answer so far"),
        "{text}"
    );
    assert_eq!(kept(&home), ["A1 hit"]);
}

#[test]
fn the_shots_of_a_grid_are_not_judged() {
    let home = Home::new();
    home.write("grid.txt", "XX..\n..M.\n....\n....\n");
    let text = assist(&home, "grid.txt --rules mini", "b3 h/c3 h/d3 sunk");
    assert!(text.contains("Taken as sunk: the Submarine") && text.contains("began from a grid"));
    let review = json(&mut home.battleship("review --json"));
    assert_eq!(review["players"][0]["shots"][0]["square"], "B3");
}

#[test]
fn a_second_window_is_told_and_no_answer_is_lost() {
    let home = Home::new();
    assist(&home, "--rules mini", "a1 hit");
    let mut first = Running::start(&home, "assist");
    first.type_line("c2 miss").expect("Marked C2 miss");
    let cause = failure(home.battleship("assist").write_stdin("d4 miss\n"), 1);
    assert!(cause.starts_with("this game is open in another window"), "{cause}");
    first.type_line("c4 miss").expect("Marked C4 miss");
    // It is killed as the answer appears.
    drop(first);
    assert_eq!(kept(&home), ["A1 hit/C2 miss/C4 miss"]);
    assert!(output(&mut home.battleship("resume")).contains("3 answers so far"));
}

#[test]
fn a_disk_that_fails_lets_the_game_go_on() {
    let home = Home::new();
    home.write("games", "");
    let run = home.battleship("assist --no-odds").write_stdin("a1 hit\nc2 miss").assert().code(1);
    let text = String::from_utf8_lossy(&run.get_output().stdout);
    assert!(text.contains("not being saved") && text.contains("Marked C2 miss"), "{text}");
}

#[test]
fn the_assist_txt_of_earlier_releases_opens_and_a_damaged_one_is_left_alone() {
    let home = Home::new();
    home.write("assist.txt", "notes");
    assert!(assist(&home, "", "").contains("assist.txt: it does not hold a position"));
    assert_eq!(fs::read_to_string(home.path().join("assist.txt")).unwrap(), "notes");

    home.write("assist.txt", include_str!("../saves/position-1.txt"));
    assert!(assist(&home, "", "d4 miss").contains("4 answers so far"));
    assert!(assist(&home, "", "").contains("5 answers so far"));
    assert_eq!(home.saves().len(), 1);
}

#[test]
fn the_frozen_save_resumes() {
    let home = Home::new();
    home.write("save.txt", include_str!("../saves/version-1-paper.txt"));
    let text = output(home.battleship("resume save.txt").write_stdin("d4 miss"));
    assert!(text.contains("3 answers so far") && text.contains("Best:"), "{text}");
    assert!(home.saves()[0].contains("paper\nodds\nunordered 2\n"));
}

//! `battleship odds`.

use serde_json::Value;

use crate::support::{Home, failure, json, output};

const POSITION: &str = "A1 hit\nB1 sunk A1-B1 Submarine\nC3 hit\nC4 miss\n";

/// The answer without what it says was skipped, so that two forms of one position compare equal.
fn odds(flags: &str, reports: impl Into<Vec<u8>>) -> Value {
    let mut odds =
        json(Home::new().battleship(&format!("odds --json {flags}")).write_stdin(reports));
    odds["skipped"].take();
    odds
}

#[test]
fn the_empty_classic_board_has_the_known_odds() {
    let advice = odds("", "");
    assert_eq!(advice["layouts"], 30_093_975_536_u64);
    assert_eq!(advice["best"], "E5");
    let percent = |square: &str| format!("{:.2}", 100.0 * advice["odds"][square].as_f64().unwrap());
    assert_eq!([percent("A1"), percent("E5")], ["8.00", "21.36"]);
}

#[test]
fn the_grid_shows_reports_chances_and_the_best_shot() {
    let grid = output(Home::new().battleship("odds --rules mini").write_stdin(POSITION));
    insta::assert_snapshot!(grid);
}

#[test]
fn only_squares_not_yet_shot_have_odds() {
    let advice = odds("--rules mini", POSITION);
    assert_eq!(advice["odds"].as_object().unwrap().len(), 12);
    assert_eq!((advice["odds"].get("C3"), &advice["odds"]["D4"]), (None, &0.0.into()));
}

#[test]
fn a_finished_game_has_no_best_shot() {
    let advice = odds("--size 4x4 --fleet 'Boat #1:1'", "A1 sunk A1 Boat #1");
    assert_eq!((&advice["best"], &advice["layouts"]), (&Value::Null, &1.into()));
}

#[test]
fn sampled_odds_say_so_and_are_never_certain() {
    // B1 must be a ship, and B2 must be water.
    let reports = "A1 hit\nA2 miss";
    let advice = odds("--rules russian", reports);
    let number = |value: &Value| value.as_f64().unwrap();
    assert_eq!(advice["layouts"], Value::Null);
    assert!(number(&advice["margin"]) > 0.0);
    assert!(number(&advice["odds"]["B1"]) < 1.0 && number(&advice["odds"]["B2"]) > 0.0);

    let grid = output(Home::new().battleship("odds --rules russian").write_stdin(reports));
    assert!(grid.contains("Sampled") && grid.contains("Best shot: B1 (about >99%)"), "{grid}");
    assert!(!grid.contains("100"), "{grid}");
}

#[test]
fn a_file_is_read_as_people_type_and_save_it() {
    let typed = "\u{FEFF}# Against Sam\r\n a-1: HIT\r\n\r\nb1 sunk b1 a1 submarine\r\nＣ３ hit # aha\r\n4c\tmiss";
    let home = Home::new();
    home.write("shots.txt", typed.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let mut advice = json(&mut home.battleship("odds shots.txt --rules mini --json"));
    assert_eq!(advice["skipped"].take(), serde_json::json!(["line 1 (\"# Against Sam\")"]));
    assert_eq!(advice, odds("--rules mini", POSITION));
}

#[test]
fn a_report_that_cannot_be_is_an_error_that_names_its_line() {
    let cases: [(&[u8], &str); 6] = [
        (b"A1 hit\n\nA1 miss", "line 3: already fired at A1"),
        (b"# start\nE1 hit", "line 2: E1 is off the board"),
        (b"A1 splash", "line 1: \"A1 splash\" is not a report"),
        (b"A1 hit\nB1 \xFF", "line 2 is not text"),
        (b"A2 miss\nB1 miss\n\nA1 hit\nD4 miss", "line 4: no fleet agrees with \"A1 hit\""),
        (b"A1 hit\nD1 hit\nB4 hit\nD4 hit", "line 3: no fleet agrees with \"B4 hit\""),
    ];
    for (reports, cause) in cases {
        let line = failure(Home::new().battleship("odds --rules mini").write_stdin(reports), 1);
        assert!(line.contains(cause), "{line}");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    let home = Home::new();
    home.write("huge.txt", "\n".repeat((1 << 20) + 1));
    let cause = failure(&mut home.battleship("odds huge.txt"), 1);
    assert_eq!(cause, "cannot read huge.txt: it is larger than 1048576 bytes");
    let cause = failure(&mut home.battleship("odds absent.txt"), 1);
    assert!(cause.starts_with("cannot read absent.txt: "), "{cause}");
}

#[test]
fn an_impossible_line_names_the_lines_that_it_clashes_with() {
    let refused = |reports| failure(Home::new().battleship("odds").write_stdin(reports), 1);
    assert_eq!(
        refused("A2 miss\n# Sam's turn\nE5 hit\nB1 miss\nA1 hit\nJ1 miss"),
        "line 5: no fleet agrees with \"A1 hit\"; it clashes with line 1 (A2 miss) and line 4 (B1 miss)"
    );
    assert_eq!(
        refused("J1 miss\nA1 hit\nA1 miss"),
        "line 3: already fired at A1; it clashes with line 2 (A1 hit)"
    );
}

#[test]
fn named_hits_and_secret_sinkings_are_read() {
    let named = odds("--rules mini --hits named", "A1 hit Submarine\nA2 miss\nC1 hit Cruiser");
    assert_eq!((&named["layouts"], &named["odds"]["C3"]), (&1.into(), &1.0.into()));
    let secret = odds("--size 4x4 --fleet 2 --sinking none", "A1 hit\nB1 hit");
    assert_eq!((&secret["layouts"], &secret["best"]), (&1.into(), &Value::Null));
}

#[test]
fn a_board_is_read_back_as_odds_and_plain_mode_print_it() {
    let printed = output(Home::new().battleship("odds --rules mini").write_stdin(POSITION));
    assert_eq!(odds("--rules mini", printed), odds("--rules mini", POSITION));

    let side_by_side = "You fire at C4: miss.
Hunter fires at D2: miss.

   Your fleet      Enemy waters
   A B C D         A B C D
 1 S H S .       1 X X . .
 2 . . . M       2 . . . .
 3 S S . .       3 . . H .
 4 . . M M       4 . . M .
Your turn.";
    assert_eq!(odds("--rules mini", side_by_side), odds("--rules mini", POSITION));
}

#[test]
fn the_answer_says_how_a_doubtful_text_was_taken() {
    let grid = "XX..\n....\n....\n....";
    let answer = output(Home::new().battleship("odds --rules mini").write_stdin(grid));
    assert!(answer.starts_with("Taken as sunk: the Submarine at A1-B1."), "{answer}");
    assert_eq!(odds("--rules mini", grid)["sunk"], serde_json::json!(["Submarine"]));
    let answer = output(Home::new().battleship("odds --rules mini").write_stdin("Sam\nA1 hit"));
    assert!(answer.starts_with("Skipped: line 1 (\"Sam\")."), "{answer}");
    let cause = failure(Home::new().battleship("odds --rules mini").write_stdin("# A1 hit"), 1);
    assert!(cause.starts_with("no report was found"), "{cause}");
}

#[test]
fn a_log_is_read_from_a_spreadsheet() {
    let sheet = "shot;square;result\n1;a1;H\n2;b1;sunk\n3;c3;hit!\n4;c4;water\n";
    assert_eq!(odds("--rules mini", sheet), odds("--rules mini", POSITION));
}
